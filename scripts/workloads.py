"""The files that the benchmark times: made by `icebreak gen`, or drawn here."""

import subprocess
from collections.abc import Callable
from pathlib import Path

CONTEST_SIDE = {"swan": 1500, "walls": 1000}
DEFAULT_SIZE = "4-24x4-24"
FAMILIES = ["noise", "blobs", "maze", "spiral", "stripes", "solid", "open"]
# A range is as `gen` takes it: each case has a size of its own.
SIZES = [
    "1-3x2-3",
    "4x4",
    "4-24x4-24",
    "32x32",
    "64x64",
    "128x127",
    "250x60",
    "1x5000",
    "5000x1",
    "2x5000",
    "5000x3",
]
# Generated cases fill a pool of this size, which is repeated. It is too large for a branch
# predictor to learn.
POOL_BYTES = 4 * 10**6

# Whether the cell at a row and column is water or open, in a case with some number of columns.
Pattern = Callable[[int, int, int], bool]


def serpent(row: int, column: int, columns: int) -> bool:
    """One corridor, along every other row, that turns at each end."""
    turn = 0 if row % 4 == 3 else columns - 1
    return row % 2 == 0 or column == turn


def zigzag(row: int, column: int, columns: int) -> bool:
    """One corridor that goes up and down in every other column of a band of three rows."""
    band, within = divmod(row, 4)
    if within == 3:
        last_even_column = columns - 2 + columns % 2
        return column == (0 if band % 2 else last_even_column)
    return column % 2 == 0 or within == (0 if column % 4 == 3 else 2)


def stairs(row: int, column: int, _: int) -> bool:
    """Diagonal corridors, side by side."""
    return (row + column) % 3 < 2


def squares(row: int, column: int, _: int) -> bool:
    """The most regions that are not tiny, many of them astride the edges of tiles."""
    return ((row + 1) // 2 + (column + 1) // 2) % 2 == 0


DRAWN: dict[str, Pattern] = {each.__name__: each for each in (serpent, zigzag, stairs, squares)}
PATTERNS = [*FAMILIES, *DRAWN]


def generate(icebreak: Path, puzzle: str, size: str, count: int, family: str | None) -> bytes:
    words = ["gen", puzzle, "--size", size, "--count", str(count)]
    words += ["--family", family] if family else []
    return subprocess.run([icebreak, *words], stdout=subprocess.PIPE, check=True).stdout


def draw(puzzle: str, pattern: Pattern, rows: int, columns: int) -> bytes:
    """A lake's swans stand on its first cell and on its last cell of water."""
    blocked, free = "X." if puzzle == "swan" else "10"
    grid = "\n".join(
        "".join(free if pattern(row, column, columns) else blocked for column in range(columns))
        for row in range(rows)
    )
    if puzzle == "swan":
        last = grid.rfind(free) if free in grid[1:] else len(grid) - 1
        grid = f"L{grid[1:last]}L{grid[last + 1 :]}"
    return f"{rows} {columns}\n{grid}\n".encode()


def cases(icebreak: Path, puzzle: str, size: str, pattern: str | None, total_bytes: int) -> bytes:
    """About `total_bytes` of cases. Without a `pattern`, the families of `gen` are mixed."""
    rows, columns = (int(side.split("-")[-1]) for side in size.split("x"))
    if pattern in DRAWN:
        pool = draw(puzzle, DRAWN[pattern], rows, columns)
    else:
        count = max(6, POOL_BYTES // (rows * (columns + 1) + 4))
        pool = generate(icebreak, puzzle, size, count, pattern)
    return pool * max(1, total_bytes // len(pool))


def spaced(text: bytes) -> bytes:
    lines = text.decode().splitlines()
    return "".join(f"{line if ' ' in line else ' '.join(line)}\n" for line in lines).encode()


def each_case(text: bytes) -> list[bytes]:
    lines, found, start = text.splitlines(keepends=True), [], 0
    while start < len(lines):
        end = start + 1 + int(lines[start].split()[0])
        found.append(b"".join(lines[start:end]))
        start = end
    return found
