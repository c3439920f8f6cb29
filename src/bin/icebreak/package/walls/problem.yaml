# The puzzle is that of Baekjoon 16946. The statement, tests and programs come from icebreak.
name: One Wall at a Time
uuid: cd967871-2b4e-469e-8639-9656ce129684
limits:
  memory: 512
