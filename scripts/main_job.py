"""The main job as a user runs it: a directory of inputs is solved, and its answers are written."""

import filecmp
import itertools
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import workloads
from timing import Command, Programs, peak_megabytes, print_head, print_line, seconds
from workloads import CONTEST_SIDE, DEFAULT_SIZE

FILES_OF_CASES = 10


class Times(NamedTuple):
    """The best of several runs, in seconds."""

    icebreak: float
    one_thread: float
    copy: float
    baseline: float


def write_cases(icebreak: Path, directory: Path, total_bytes: int, puzzle: str, size: str) -> None:
    """Files of many cases each, with the families of `gen` mixed and no file like another."""
    sample = workloads.generate(icebreak, puzzle, size, 1000 if "-" in size else 1, None)
    case_bytes = len(sample) / len(workloads.each_case(sample))
    count = max(1, round(total_bytes / FILES_OF_CASES / case_bytes))
    for seed in range(1, FILES_OF_CASES + 1):
        flags = ["--size", size, "--count", str(count), "--seed", str(seed)]
        subprocess.run(
            [icebreak, "gen", puzzle, *flags, "-o", directory / puzzle / f"{seed}.in"], check=True
        )


def write_suites(icebreak: Path, directory: Path, total_bytes: int) -> None:
    """The suites of both puzzles for one seed after another, without their answers."""
    for seed in itertools.count(1):
        for puzzle in CONTEST_SIDE:
            flags: Command = ["--seed", str(seed), "--suite", directory / puzzle / str(seed)]
            subprocess.run([icebreak, "gen", puzzle, *flags], stderr=subprocess.DEVNULL, check=True)
        for answer in list(directory.rglob("*.ans")):
            answer.unlink()
        if size_of(directory) >= total_bytes:
            return


def inputs_of(directory: Path) -> list[Path]:
    """Each path is relative to `directory`, and starts with the name of its puzzle."""
    return [path.relative_to(directory) for path in directory.rglob("*.in")]


def size_of(directory: Path) -> int:
    return sum((directory / path).stat().st_size for path in inputs_of(directory))


def run_baseline(baseline: Path, inputs: Path, answers: Path) -> float:
    """Runs it on one file after another, as a shell loop would, and returns the seconds."""
    start = time.perf_counter()
    for path in inputs_of(inputs):
        answer = answers / path.with_suffix(".ans")
        answer.parent.mkdir(parents=True, exist_ok=True)
        with answer.open("wb") as file:
            subprocess.run([baseline, path.parts[0], inputs / path], stdout=file, check=True)
    return time.perf_counter() - start


def measure(programs: Programs, inputs: Path, runs: int) -> tuple[Times, float]:
    """Returns the times, and icebreak's peak memory in megabytes."""
    output, ours = inputs.with_name("output"), inputs.with_name("ours")
    solve: Command = [programs.icebreak, "solve", "--quiet", inputs, "-o"]
    contestants: list[Callable[[], float]] = [
        lambda: seconds([*solve, output]),
        lambda: seconds([*solve, output, "-j1"]),
        lambda: seconds(["cp", "-r", "--reflink=never", inputs, output]),
        lambda: run_baseline(programs.baseline, inputs, output),
    ]

    def from_rest(contestant: Callable[[], float]) -> float:
        shutil.rmtree(output, ignore_errors=True)
        # Writing back what the last run left would disturb this one.
        os.sync()
        return contestant()

    peak = peak_megabytes([*solve, ours])
    # A program's runs follow one another, so each finds the pages that the last one freed. On a
    # virtual machine, any others take twice as long to fill.
    times = Times(*(min(from_rest(each) for _ in range(runs)) for each in contestants))
    # The baseline ran last, so the output is its own.
    for answer in (path.with_suffix(".ans") for path in inputs_of(inputs)):
        if not filecmp.cmp(ours / answer, output / answer, shallow=False):
            sys.exit(f"the answers differ: {answer}")
    return times, peak


def print_table(
    programs: Programs, scratch: Path, total_bytes: int, runs: int, only: str
) -> dict[str, Times]:
    """Returns the times of each workload that was run, by its name."""
    root, found = scratch / "job", {}
    sizes = {"large": "{0}x{0}", "small": DEFAULT_SIZE}
    names = [f"{puzzle} {size}" for size in sizes for puzzle in CONTEST_SIDE] + ["contest suites"]
    print_head(
        "Seconds", ["icebreak", "-j 1", "cp -r", "Baseline", "Scaling", "Peak MB", "Input MB"], 8
    )
    for name in (name for name in names if only in f"job-{name.replace(' ', '-')}"):
        inputs, (puzzle, kind) = root / "inputs", name.split()
        if kind in sizes:
            write_cases(
                programs.icebreak,
                inputs,
                total_bytes,
                puzzle,
                sizes[kind].format(CONTEST_SIDE[puzzle]),
            )
        else:
            write_suites(programs.icebreak, inputs, total_bytes)
        times, peak = measure(programs, inputs, runs)
        cells = [f"{figure:.2f}" for figure in (*times, times.one_thread / times.icebreak)]
        print_line(name, [*cells, f"{peak:.0f}", f"{size_of(inputs) / 1e6:,.0f}"], 8)
        found[name] = times
        shutil.rmtree(root)
    return found
