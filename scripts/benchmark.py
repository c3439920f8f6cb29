#!/usr/bin/env python3
"""Build icebreak and the C++ baseline, check that they agree, and print tables of their speed.

Needs Linux, cargo, g++ and GNU time. Run it with nothing else running.
"""

import argparse
import os
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import chart
import main_job
import workloads
from timing import (
    SCRIPTS,
    Command,
    Programs,
    build,
    digest,
    machine,
    print_head,
    print_line,
    seconds,
)
from workloads import CONTEST_SIDE, DEFAULT_SIZE, DRAWN, PATTERNS, SIZES

FILES_IN_A_DIRECTORY = 20_000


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
        headings = ["Baseline", "1 thread", "Reading"]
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
            [[self.programs.baseline, puzzle, clean], solve("--stdout", "-j1")],
            [[self.programs.read_only, ours]],
        )
        return [f"{each / clean.stat().st_size * 1e9:.2f}" for each in best]

    def print_labels(self) -> None:
        """The commands that print JSON, beside `solve`."""
        headings = ["solve", "pick", "show", "show, all", "Scaling"]
        print_head("Nanoseconds a byte", headings, 9)
        for puzzle in CONTEST_SIDE:
            for kind, size in {"large": self.large_size(puzzle), "small": DEFAULT_SIZE}.items():
                if self.only in f"{puzzle}-{kind}-json":
                    print_line(f"{puzzle} {kind} JSON", self.label_times(puzzle, size), 9)

    def label_times(self, puzzle: str, size: str) -> list[str]:
        file = self.write_cases(puzzle, size, None)
        pick: Command = [self.programs.icebreak, "pick", "--json", "-j1", file]
        show: Command = [self.programs.icebreak, "show", "--json", file]
        show_one, show_all, *others = self.best_seconds(
            [[*show, "-j1"], show], [self.solve(file, "--stdout", "-j1"), pick]
        )
        file_bytes = file.stat().st_size
        cells = [f"{each / file_bytes * 1e9:.2f}" for each in (*others, show_one, show_all)]
        return [*cells, f"{show_one / show_all:.1f}"]

    def print_files(self) -> None:
        """A directory of files that hold one small case each."""
        print_head("Files a second", ["1 thread", "All", "To disk"], 8)
        for puzzle in (each for each in CONTEST_SIDE if self.only in f"{each}-files"):
            icebreak, count = self.programs.icebreak, FILES_IN_A_DIRECTORY
            text = workloads.generate(icebreak, puzzle, DEFAULT_SIZE, count, None)
            joined, directory = self.scratch / "cases.in", self.scratch / puzzle
            joined.write_bytes(text)
            directory.mkdir()
            for number, case in enumerate(workloads.each_case(text)):
                (directory / f"{number}.in").write_bytes(case)
            printing = [self.solve(directory, "--stdout", "-j1"), self.solve(directory, "--stdout")]
            _, *best = self.best_seconds(
                [[self.programs.baseline, puzzle, joined], *printing],
                [self.solve(directory, "-o", self.scratch / "answers")],
            )
            print_line(f"{puzzle} files", [f"{round(count / each, -3):,.0f}" for each in best], 8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, help="of large cases (default: the contest's limit)")
    parser.add_argument("--mb", type=int, default=32, help="size of each file (default: 32)")
    parser.add_argument(
        "--job-mb",
        type=int,
        default=1000,
        help="size of each directory of the main job (default: 1000)",
    )
    parser.add_argument("--chart", type=Path, help="draw the main job's times in this SVG file")
    parser.add_argument("--runs", type=int, default=3, help="take the best of these (default: 3)")
    parser.add_argument(
        "--only", default="", help="a part of a name, such as job or swan-64x64-maze"
    )
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("there is nothing to run")

    target = SCRIPTS.parent / "target"
    target.mkdir(exist_ok=True)
    # Not the system's temporary directory, which may be no disk.
    with tempfile.TemporaryDirectory(dir=target) as directory:
        scratch = Path(directory)
        programs = build(target, scratch)
        benchmark = Benchmark(programs, scratch, args.side, args.mb * 10**6, args.runs, args.only)
        print(f"{machine()}.")
        jobs = main_job.print_table(programs, scratch, args.job_mb * 10**6, args.runs, args.only)
        if args.chart and jobs:
            title = f"Seconds to solve {args.job_mb / 1000:g} GB of cases and write the answers"
            args.chart.write_text(chart.draw(title, machine(), jobs))
        benchmark.print_map()
        benchmark.print_times()
        benchmark.print_labels()
        benchmark.print_files()


if __name__ == "__main__":
    main()
