"""Times how soon `judge check --watch` tells of the last counterexample after a save."""

import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.workbench import JUDGE, ROOT, against, medians, scratch, seconds, show

SAVES = 5
WRONG_PYTHON = (ROOT / "docs/first/swea1952.py").read_text()
WRONG_CPP = """#include <cstdio>
int main() {
    int tests;
    std::scanf("%d", &tests);
    for (int test = 1; test <= tests; test++) std::printf("#%d 10\\n", test);
}
"""


def _delays(program: Path, text: str, comment: str) -> Iterator[float]:
    """Saves a wrong program again and again, and yields how long each took to be told of."""
    program.write_text(text)
    command = [JUDGE, "check", program.name, "--watch", "--seconds", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=program.parent, text=True, **pipes) as watching:
        try:
            for save in range(SAVES):
                next(line for line in watching.stdout if "Watching" in line)
                start = time.perf_counter()
                program.write_text(f"{text}{comment} {save}\n")
                next(line for line in watching.stdout if "still fails" in line)
                yield time.perf_counter() - start
        finally:
            watching.terminate()


def after_save() -> None:
    """Prints the delay for Python, and for C++ beside its compile."""
    python, cpp = scratch() / "swea1952.py", scratch() / "swea1952.cpp"
    found = {
        "Python": statistics.median(_delays(python, WRONG_PYTHON, "#")),
        "C++": statistics.median(_delays(cpp, WRONG_CPP, "//")),
    }
    compiling = ["g++", "-O2", "-static", cpp, "-o", scratch() / "wrong"]
    found |= medians({"its compile": lambda: seconds(compiling)})
    verdicts = (
        against(found["Python"], "s for Python", most=0.5),
        against(found["C++"] - found["its compile"], "s beyond the compile", most=0.5),
    )
    show("Told of the last counterexample after a save", found, "s", " | ".join(verdicts))
