#!/usr/bin/env python3
"""Build icebreak and the C++ baseline, check that they agree, and print a table of their times.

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

from workloads import CONTEST_SIDE, Workload, spaced, workloads

SCRIPTS = Path(__file__).resolve().parent
Command = list[str | Path]
HEADINGS = [
    "Workload",
    "Baseline",
    "1 thread",
    "All threads",
    "Only reading",
    "To disk",
    "Peak MB",
    "Speed-up",
    "Scaling",
]


@dataclass(frozen=True)
class Programs:
    icebreak: Path
    baseline: Path
    read_only: Path


@dataclass(frozen=True)
class Row:
    workload: Workload
    # Nanoseconds for each byte of the clean input, in the order of the headings.
    times: list[float]
    peak_megabytes: float

    @property
    def speed_up(self) -> float:
        return self.times[0] / self.times[1]

    @property
    def scaling(self) -> float:
        return self.times[1] / self.times[2]

    def cells(self) -> list[str]:
        figures = [f"{self.peak_megabytes:.0f}", f"{self.speed_up:.1f}", f"{self.scaling:.2f}"]
        return [self.workload.name, *(f"{each:.2f}" for each in self.times), *figures]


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


def measure(programs: Programs, workload: Workload, file: Path, runs: int) -> Row:
    ours, answers = file, file.with_name("answers")
    if workload.form == "spaced":
        ours = file.with_name("spaced.in")
        ours.write_bytes(spaced(file.read_bytes()))

    def solve(*flags: str | Path) -> Command:
        command: Command = [programs.icebreak, "solve", "--quiet", *flags]
        if workload.form == "stream":
            return ["sh", "-c", 'cat "$0" | "$@" /dev/stdin', ours, *command]
        return [*command, ours]

    printing: list[Command] = [
        [programs.baseline, workload.puzzle, file],
        solve("--stdout", "-j", "1"),
        solve("--stdout"),
    ]
    # The input must be on disk by now, or writing it back would disturb the timings.
    os.sync()
    if len({digest(command) for command in printing}) > 1:
        sys.exit(f"{workload.name}: the answers differ")
    # The commands take turns, so that a slow spell of the machine falls on all of them.
    commands: list[Command] = [*printing, [programs.read_only, ours], solve("-o", answers)]
    rounds = []
    for _ in range(runs):
        rounds.append([seconds(command) for command in commands])
        shutil.rmtree(answers)
    best = [min(times) / file.stat().st_size * 1e9 for times in zip(*rounds, strict=True)]
    return Row(workload, best, peak_megabytes(printing[-1]))


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    facts = {key.strip(): value.strip() for key, _, value in (n.partition(":") for n in lines)}
    flags = facts.get("flags", facts.get("Features", "")).split()
    levels = {"avx512_vbmi2": "AVX-512", "avx2": "AVX2", "sse4_2": "SSE4.2", "asimd": "NEON"}
    level = next((name for flag, name in levels.items() if flag in flags), "baseline SIMD")
    return (
        f"{facts.get('model name', 'Unknown CPU')}, {len(os.sched_getaffinity(0))} cores, {level}"
    )


def print_line(cells: list[str]) -> None:
    figures = (cell.rjust(len(top)) for cell, top in zip(cells[1:], HEADINGS[1:], strict=True))
    print("|", " | ".join([cells[0].ljust(23), *figures]), "|", flush=True)


def print_summary(group: str, rows: list[Row]) -> None:
    worst = min(rows, key=lambda row: row.speed_up)
    print(
        f"- {group.capitalize()}: speed-up {geometric_mean(row.speed_up for row in rows):.1f},",
        f"worst {worst.speed_up:.1f} ({worst.workload.name}),",
        f"scaling {geometric_mean(row.scaling for row in rows):.2f}.",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, help="of large cases (default: the contest's limit)")
    parser.add_argument("--mb", type=int, default=64, help="size of each file (default: 64)")
    parser.add_argument("--runs", type=int, default=5, help="the best of so many (default: 5)")
    parser.add_argument("--only", default="", help="run the workloads whose name has this in it")
    args = parser.parse_args()
    chosen = [w for puzzle in CONTEST_SIDE for w in workloads(puzzle) if args.only in w.name]
    if not chosen or args.runs < 1:
        parser.error("there is nothing to run")

    target = SCRIPTS.parent / "target"
    target.mkdir(exist_ok=True)
    rows = []
    # Not the system's temporary folder, which may be no disk.
    with tempfile.TemporaryDirectory(dir=target) as scratch:
        programs = build(target, Path(scratch))
        print(f"{machine()}. Times are nanoseconds for each byte of input.\n")
        print_line(HEADINGS)
        print_line(["---", *(["--:"] * (len(HEADINGS) - 1))])
        for workload in chosen:
            file = Path(scratch, "workload.in")
            file.write_bytes(workload.text(programs.icebreak, args.side, args.mb * 10**6))
            rows.append(measure(programs, workload, file, args.runs))
            print_line(rows[-1].cells())
    print()
    for group in dict.fromkeys(row.workload.group for row in rows):
        print_summary(group, [row for row in rows if row.workload.group == group])


if __name__ == "__main__":
    main()
