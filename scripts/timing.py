"""Building the programs, timing them, and printing the figures as Markdown tables."""

import hashlib
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parent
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
