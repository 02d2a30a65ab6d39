"""A problem of a user's own that is quick to judge: print twice the number."""

import os
import subprocess
from contextlib import contextmanager

from helpers import JUDGE, write

RIGHT = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); }\n'
WRONG_FROM_3 = RIGHT.replace("2 * n", "2 * n + (n >= 3)")
LOOPS = "int main() { for (;;); }\n"
_MANIFEST = """\
reference: rules.py:solve
generators: rules.py:generate
checker: rules.py:check
groups:
  random: {files: 4}
"""
_RULES = """\
def solve(text):
    return 2 * int(text)

def generate(rng, size):
    return rng.between(1, 1000)

def check(given, answer, output):
    return output.split() == answer.split()
"""


def write_problem(folder):
    write(folder / "rules.py", _RULES)
    return write(folder / "problem.yaml", _MANIFEST).parent


def write_cases(folder, count):
    for number in range(1, count + 1):
        write(folder / f"{number}.in", f"{number}\n")
        write(folder / f"{number}.ans", f"{2 * number}\n")
    return folder


@contextmanager
def judge_in_background(*args, output):
    """Both of its streams go to the file `output`."""
    with output.open("wb") as file:
        process = subprocess.Popen(
            [*JUDGE, *map(str, args)],
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
            env=os.environ,
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()
