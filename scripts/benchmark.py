#!/usr/bin/env python3
"""Build icebreak and the C++ baseline, check that they agree, and print tables of their speed.

Needs Linux, cargo, g++ and GNU time. Run it with nothing else running.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import workloads
from workloads import CONTEST_SIDE, DRAWN, PATTERNS, SIZES

SCRIPTS = Path(__file__).resolve().parent
DEFAULT_SIZE = "4-24x4-24"
FILES_IN_A_DIRECTORY = 20_000
Command = list[str | Path]


@dataclass(frozen=True)
class Programs:
    icebreak: Path
    baseline: Path
    read_only: Path


def build(target: Path, scratch: Path) -> Programs:
    cargo: Command = ["cargo", "build", "--release", "--quiet", "--target-dir", target]
    subprocess.run(cargo, cwd=SCRIPTS.parent, check=True)
    for name in ("baseline", "read_only"):
        source = SCRIPTS / f"{name}.cpp"
        subprocess.run(["g++", "-O3", "-march=native", source, "-o", scratch / name], check=True)
    return Programs(target / "release" / "icebreak", scratch / "baseline", scratch / "read_only")


def digest(command: Command) -> bytes:
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return hashlib.sha256(output).digest()


def seconds(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def peak_megabytes(command: Command) -> float:
    """By GNU time, since a child of this process would inherit its far larger peak."""
    timed: Command = ["time", "--format=%M", *command]
    run = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(run.stderr) * 1024 / 1e6


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    facts = {key.strip(): value.strip() for key, _, value in (n.partition(":") for n in lines)}
    flags = facts.get("flags", facts.get("Features", "")).split()
    levels = {"avx512_vbmi2": "AVX-512", "avx2": "AVX2", "sse4_2": "SSE4.2", "asimd": "NEON"}
    level = next((name for flag, name in levels.items() if flag in flags), "baseline SIMD")
    return (
        f"{facts.get('model name', 'Unknown CPU')}, {len(os.sched_getaffinity(0))} cores, {level}"
    )


def print_line(name: str, cells: list[str], width: int) -> None:
    print(
        "|", " | ".join([name.ljust(21), *(cell.rjust(width) for cell in cells)]), "|", flush=True
    )


def print_head(name: str, headings: list[str], width: int) -> None:
    print()
    print_line(name, headings, width)
    print_line("---", ["--:"] * len(headings), width)


@dataclass(frozen=True)
class Benchmark:
    programs: Programs
    scratch: Path
    side: int | None
    file_bytes: int
    runs: int
    only: str

    def large_size(self, puzzle: str) -> str:
        side = self.side or CONTEST_SIDE[puzzle]
        return f"{side}x{side}"

    def write_cases(self, puzzle: str, size: str, pattern: str | None) -> Path:
        file = self.scratch / "cases.in"
        icebreak = self.programs.icebreak
        file.write_bytes(workloads.cases(icebreak, puzzle, size, pattern, self.file_bytes))
        return file

    def solve(self, path: Path, *flags: str | Path) -> Command:
        return [self.programs.icebreak, "solve", "--quiet", *flags, path]

    def best_seconds(self, printing: list[Command], others: list[Command]) -> list[float]:
        """Checks that the `printing` commands agree, and times them and the `others`."""
        # The input must be on disk by now, or writing it back would disturb the timings.
        os.sync()
        if len({digest(command) for command in printing}) > 1:
            sys.exit(f"the answers differ: {printing}")
        # The commands take turns, so that a slow spell of the machine falls on all of them.
        rounds = []
        for _ in range(self.runs):
            rounds.append([seconds(command) for command in [*printing, *others]])
            shutil.rmtree(self.scratch / "answers", ignore_errors=True)
        return [min(times) for times in zip(*rounds, strict=True)]

    def speed_up(self, puzzle: str, size: str, pattern: str) -> float:
        file = self.write_cases(puzzle, size, pattern)
        baseline: Command = [self.programs.baseline, puzzle, file]
        theirs, ours = self.best_seconds([baseline, self.solve(file, "--stdout", "-j1")], [])
        return theirs / ours

    def print_map(self) -> None:
        print_head("Speed-up, one thread", PATTERNS, 7)
        found: dict[str, float] = {}
        for puzzle in CONTEST_SIDE:
            for size in [*SIZES, self.large_size(puzzle)]:
                # A drawn pattern has one size.
                patterns = [each for each in PATTERNS if each not in DRAWN or "-" not in size]
                names = {pattern: f"{puzzle}-{size}-{pattern}" for pattern in patterns}
                row = {p: self.speed_up(puzzle, size, p) for p in patterns if self.only in names[p]}
                found |= {names[pattern]: ratio for pattern, ratio in row.items()}
                if row:
                    cells = [
                        f"{row[pattern]:.1f}" if pattern in row else "" for pattern in PATTERNS
                    ]
                    print_line(f"{puzzle} {size}", cells, 7)
        if found:
            worst = min(found, key=found.__getitem__)
            print(f"\nGeometric mean {geometric_mean(found.values()):.1f};", end=" ")
            print(f"worst {found[worst]:.1f} ({worst}).")

    def print_times(self) -> None:
        headings = ["Baseline", "1 thread", "All", "Reading", "To disk", "Peak MB", "Scaling"]
        print_head("Nanoseconds a byte", headings, 8)
        for puzzle in CONTEST_SIDE:
            for form in ("large", "small", "stream", "spaced"):
                if self.only in f"{puzzle}-{form}":
                    print_line(f"{puzzle} {form}", self.times(puzzle, form), 8)

    def times(self, puzzle: str, form: str) -> list[str]:
        size = self.large_size(puzzle) if form == "large" else DEFAULT_SIZE
        ours = clean = self.write_cases(puzzle, size, "noise" if form == "large" else None)
        if form == "spaced":
            ours = self.scratch / "spaced.in"
            ours.write_bytes(workloads.spaced(clean.read_bytes()))

        def solve(*flags: str | Path) -> Command:
            if form == "stream":
                piped = self.solve(Path("/dev/stdin"), *flags)
                return ["sh", "-c", 'cat "$0" | "$@"', ours, *piped]
            return self.solve(ours, *flags)

        best = self.best_seconds(
            [[self.programs.baseline, puzzle, clean], solve("--stdout", "-j1"), solve("--stdout")],
            [[self.programs.read_only, ours], solve("-o", self.scratch / "answers")],
        )
        cells = [f"{each / clean.stat().st_size * 1e9:.2f}" for each in best]
        return [*cells, f"{peak_megabytes(solve('--stdout')):.0f}", f"{best[1] / best[2]:.2f}"]

    def print_files(self) -> None:
        """A directory of files that hold one small case each."""
        print_head("Files a second", ["1 thread", "All", "To disk"], 8)
        for puzzle in (each for each in CONTEST_SIDE if self.only in f"{each}-files"):
            icebreak, count = self.programs.icebreak, FILES_IN_A_DIRECTORY
            text = workloads.generate(icebreak, puzzle, DEFAULT_SIZE, count, None)
            joined, folder = self.scratch / "cases.in", self.scratch / puzzle
            joined.write_bytes(text)
            folder.mkdir()
            for number, case in enumerate(workloads.each_case(text)):
                (folder / f"{number}.in").write_bytes(case)
            printing = [self.solve(folder, "--stdout", "-j1"), self.solve(folder, "--stdout")]
            _, *best = self.best_seconds(
                [[self.programs.baseline, puzzle, joined], *printing],
                [self.solve(folder, "-o", self.scratch / "answers")],
            )
            print_line(f"{puzzle} files", [f"{round(count / each, -3):,.0f}" for each in best], 8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, help="of large cases (default: the contest's limit)")
    parser.add_argument("--mb", type=int, default=32, help="size of each file (default: 32)")
    parser.add_argument("--runs", type=int, default=3, help="take the best of these (default: 3)")
    parser.add_argument("--only", default="", help="a part of a name, such as swan-64x64-maze")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("there is nothing to run")

    target = SCRIPTS.parent / "target"
    target.mkdir(exist_ok=True)
    # Not the system's temporary folder, which may be no disk.
    with tempfile.TemporaryDirectory(dir=target) as folder:
        scratch = Path(folder)
        programs = build(target, scratch)
        benchmark = Benchmark(programs, scratch, args.side, args.mb * 10**6, args.runs, args.only)
        print(f"{machine()}.")
        benchmark.print_map()
        benchmark.print_times()
        benchmark.print_files()


if __name__ == "__main__":
    main()
