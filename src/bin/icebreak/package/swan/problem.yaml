# The puzzle is that of Baekjoon 3197. The statement, tests and programs come from icebreak.
name: Swans on a Melting Lake
uuid: 24681e89-30c9-4157-b8d5-e437ee804e49
limits:
  memory: 256
