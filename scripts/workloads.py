"""The files that the benchmark times, all made by `icebreak gen`."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

CONTEST_SIDE = {"swan": 1500, "walls": 1000}
FAMILIES = ["noise", "blobs", "maze", "spiral", "stripes", "checker", "solid", "open", "moat"]
# With these seeds, the first case of `stripes` is one corridor that runs in that direction.
CORRIDOR_SEEDS = {"across": 14, "down": 4, "diagonal": 12}
TINY_SIZE = "4-24x4-24"
TINY_CASE_BYTES = 215


@dataclass(frozen=True)
class Workload:
    puzzle: str
    kind: str
    flags: str
    # Cases are made until the file is full, or else the first is repeated.
    repeats: bool = False

    @property
    def name(self) -> str:
        return f"{self.puzzle}-{self.kind}"

    def write(self, icebreak: Path, file: Path, side: int | None, total_bytes: int) -> None:
        side = side or CONTEST_SIDE[self.puzzle]
        is_tiny = self.kind == "tiny"
        size = TINY_SIZE if is_tiny else f"{side}x{side}"
        count = max(1, total_bytes // (TINY_CASE_BYTES if is_tiny else side * (side + 1)))
        made, copies = (1, count) if self.repeats else (count, 1)
        arguments = f"gen {self.puzzle} --size {size} --count {made} {self.flags}".split()
        text = subprocess.run([icebreak, *arguments], stdout=subprocess.PIPE, check=True).stdout
        file.write_bytes(text * copies)


def workloads(puzzle: str) -> list[Workload]:
    families = [name for name in FAMILIES if name != "moat" or puzzle == "swan"]
    return [
        *(Workload(puzzle, name, f"--family {name}") for name in families),
        *(
            Workload(puzzle, f"corridor-{way}", f"--family stripes --seed {seed}", repeats=True)
            for way, seed in CORRIDOR_SEEDS.items()
        ),
        Workload(puzzle, "tiny", "--family noise"),
    ]
