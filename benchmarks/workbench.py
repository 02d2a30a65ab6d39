"""What the benchmarks share: a scratch folder, built programs, tiny cases and a stopwatch."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from generators.marbles.families import random
from judge.kit import Rng
from reference.marbles.questions import FEWEST

ROOT = Path(__file__).resolve().parent.parent
JUDGE = str(Path(sys.executable).with_name("judge"))
MARBLES = ROOT / "cases/boj-13460/submissions/accepted"
SOLUTIONS = {
    "C++": MARBLES / "level_bfs.cpp",
    "Python": MARBLES / "plain.py",
    "Java": MARBLES / "Main.java",
}
GENERATOR = ROOT / "benchmarks/programs/marbles_gen.cpp"
Command = Sequence[str | int | float | Path]


def scratch() -> Path:
    return Path(os.environ["BANRYE_CACHE"]).parent


def run(command: Command, cwd: Path | None = None, stdin: Path | None = None) -> str:
    with open(stdin or os.devnull) as given:
        done = subprocess.run(
            list(map(str, command)), cwd=cwd, stdin=given, capture_output=True, text=True
        )
    if done.returncode:
        raise SystemExit(f"{command} failed:\n{(done.stdout + done.stderr)[-2000:]}")
    return done.stdout


def seconds(command: Command, cwd: Path | None = None, stdin: Path | None = None) -> float:
    start = time.perf_counter()
    run(command, cwd, stdin)
    return time.perf_counter() - start


def medians(measures: dict[str, Callable[[], float]], repeats: int = 3) -> dict[str, float]:
    """Takes them in turn, so that a slow spell of the machine falls on all alike."""
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(repeats)]
    return {name: statistics.median(each[name] for each in rounds) for name in measures}


@cache
def compiled(source: Path, *flags: str) -> Path:
    program = scratch() / (source.stem + "".join(flags))
    run(["g++", "-O2", *flags, source, "-o", program])
    return program


@cache
def tiny_cases(count: int) -> Path:
    """A folder of marbles cases."""
    folder = scratch() / f"cases-{count}"
    folder.mkdir()
    for index in range(count):
        board = random(Rng("bench", index), 50)
        (folder / f"{index:05}.in").write_text(board)
        (folder / f"{index:05}.ans").write_text(FEWEST.solve(board))
    return folder


def peak_mb(command: Command) -> float:
    """The peak memory of a command's largest process, started from a small parent."""
    script = (
        "import resource, subprocess, sys\n"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(run([sys.executable, "-S", "-c", script, *command])) / 1024


def show(title: str, figures: dict[str, float], unit: str, verdict: str = "") -> None:
    parts = ", ".join(
        f"{name} {value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"
        for name, value in figures.items()
    )
    print(f"{title} ({unit}): {parts}" + (f"\n    {verdict}" if verdict else ""), flush=True)


def against(value: float, what: str, least: float | None = None, most: float | None = None) -> str:
    met = value >= least if least is not None else value <= (most or 0)
    target = f"at least {least:g}" if least is not None else f"at most {most:g}"
    return f"{value:.2f} {what}; target {target}: {'met' if met else 'MISSED'}"
