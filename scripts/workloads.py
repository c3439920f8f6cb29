"""The files that the benchmark times: made by `icebreak gen`, or drawn here."""

import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

CONTEST_SIDE = {"swan": 1500, "walls": 1000}
FAMILIES = ["noise", "blobs", "maze", "spiral", "checker", "solid", "open", "moat"]
# With these seeds, the first case of `stripes` is one corridor that runs in that direction.
CORRIDOR_SEEDS = {"across": 14, "down": 4, "diagonal": 12}
THIN_SIZES = ["1x3", "1x5000", "5000x1"]
SMALL_SIDES = [4, 8, 16, 32, 64]
DEFAULT_SIZE = "4-24x4-24"

# Whether the cell at a row and column is water or floor, in a case of some side.
Pattern = Callable[[int, int, int], bool]


def channels(row: int, column: int, side: int) -> bool:
    """Two nets of thin channels, parted by a band of ice: a long shore that moves every day."""
    top, bottom = side // 2 - 14, side // 2 + 14
    on_rim = row in (0, top - 1, bottom, side - 1) or column in (0, side - 1)
    return (on_rim or (row + column) % 33 < 2) and not top <= row < bottom


PATTERNS: dict[str, dict[str, Pattern]] = {
    "swan": {"channels": channels},
    "walls": {
        "dominoes": lambda row, column, _: ((column + 1) // 2 + row) % 2 == 0,
        "stairs": lambda row, column, _: (row + column) % 3 < 2,
        # The slowest input known: regions too large for specks, many of them astride tile edges.
        "squares": lambda row, column, _: ((row + 1) // 2 + (column + 1) // 2) % 2 == 0,
    },
}


@dataclass(frozen=True)
class Workload:
    puzzle: str
    kind: str
    flags: str = ""
    # By default, the contest's largest.
    size: str | None = None
    # Cases are made until the file is full, or else the first is repeated.
    repeats: bool = False
    # How icebreak gets the cases. The baseline always maps the clean file.
    form: Literal["file", "stream", "spaced"] = "file"

    @property
    def name(self) -> str:
        return f"{self.puzzle}-{self.kind}"

    @property
    def group(self) -> str:
        if self.form != "file":
            return "other forms"
        return "small cases" if self.size else "large cases"

    def text(self, icebreak: Path, side: int | None, total_bytes: int) -> bytes:
        side = side or CONTEST_SIDE[self.puzzle]

        def generate(count: int) -> bytes:
            size = self.size or f"{side}x{side}"
            words = f"gen {self.puzzle} --size {size} --count {count} {self.flags}".split()
            return subprocess.run([icebreak, *words], stdout=subprocess.PIPE, check=True).stdout

        pattern = PATTERNS[self.puzzle].get(self.kind)
        if pattern or self.repeats:
            case = draw(self.puzzle, pattern, side) if pattern else generate(1)
            return case * max(1, total_bytes // len(case))
        sample = 1000 if self.size else 1
        return generate(max(1, total_bytes * sample // len(generate(sample))))


def draw(puzzle: str, pattern: Pattern, side: int) -> bytes:
    cells = "X." if puzzle == "swan" else "10"
    rows = ("".join(cells[pattern(r, c, side)] for c in range(side)) for r in range(side))
    grid = "\n".join(rows)
    if puzzle == "swan":
        grid = f"L{grid[1:-1]}L"
    return f"{side} {side}\n{grid}\n".encode()


def spaced(text: bytes) -> bytes:
    lines = text.decode().splitlines()
    return "".join(f"{line if ' ' in line else ' '.join(line)}\n" for line in lines).encode()


def workloads(puzzle: str) -> list[Workload]:
    families = [name for name in FAMILIES if name != "moat" or puzzle == "swan"]
    noise = "--family noise"
    return [
        *(Workload(puzzle, name, f"--family {name}") for name in families),
        *(
            Workload(puzzle, f"corridor-{way}", f"--family stripes --seed {seed}", repeats=True)
            for way, seed in CORRIDOR_SEEDS.items()
        ),
        *(Workload(puzzle, name) for name in PATTERNS[puzzle]),
        *(Workload(puzzle, size, noise, size) for size in THIN_SIZES),
        *(Workload(puzzle, f"{side}x{side}", noise, f"{side}x{side}") for side in SMALL_SIDES),
        Workload(puzzle, "default", size=DEFAULT_SIZE),
        Workload(puzzle, "default-stream", size=DEFAULT_SIZE, form="stream"),
        Workload(puzzle, "default-spaced", size=DEFAULT_SIZE, form="spaced"),
    ]
