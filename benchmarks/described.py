"""Generating, validating and stress from an input description."""

import json
import time
from collections.abc import Callable
from functools import partial

from benchmarks.workbench import JUDGE, ROOT, SOLUTIONS, against, medians, run, scratch, show
from judge._inputs.generate.generation import generate
from judge._inputs.language.parser import parse
from judge._inputs.text.validation import validate
from judge.kit import Rng

LARGE = {
    "200,000 numbers": "N\nA[N]\nwhere\n N == 200000\n -10^9 <= A <= 10^9",
    "a tree of 200,000": "N\nrepeat N-1:\n u v\nwhere\n N == 200000\n tree(N, u, v)",
}
SMALL = "N K\nA[N]\nwhere\n 1 <= K <= N <= 30\n -1000 <= A <= 1000\n"
REFERENCE = """def solve(text):
    _, k, *numbers = map(int, text.split())
    return sum(numbers[:k])
"""
SOLUTION = """#include <cstdio>
int main() {
    int n, k, sum = 0, x;
    scanf("%d %d", &n, &k);
    while (k-- && scanf("%d", &x)) sum += x;
    printf("%d\\n", sum);
}
"""


def _seconds(step: Callable[[], object]) -> float:
    start = time.perf_counter()
    step()
    return time.perf_counter() - start


def _large_inputs() -> None:
    for name, text in LARGE.items():
        description = parse(text)
        make = partial(generate, description, "random", Rng("bench"), 100)
        steps = {"generating": make, "validating": partial(validate, description, make())}
        found = medians({step: partial(_seconds, call) for step, call in steps.items()}, 5)
        show(name, found, "s", against(sum(found.values()), "s for both", most=0.5))


def _inputs_a_second(*words: object) -> float:
    result = json.loads(run([JUDGE, "stress", *words, "--seconds", 4, "--json"]))
    return result["tried"] / result["seconds"]


def described() -> None:
    _large_inputs()
    folder = scratch() / "described"
    folder.mkdir()
    files = {"input.txt": SMALL, "p.py": REFERENCE, "sol.cpp": SOLUTION}
    files["problem.yaml"] = "input: input.txt\nreference: p.py:solve\n"
    for name, text in files.items():
        (folder / name).write_text(text)
    rates = medians(
        {
            "described": partial(_inputs_a_second, folder, folder / "sol.cpp"),
            "marbles": partial(_inputs_a_second, "13460", SOLUTIONS["C++"]),
        }
    )
    verdict = against(rates["described"] / rates["marbles"], "times as fast", least=0.5)
    show("Stress on a C++ program", rates, "inputs a second", verdict)


def functions() -> None:
    """Sets stress on a function beside stress on the same problem by streams."""
    folder, stairs = scratch() / "functions", ROOT / "docs" / "stairs"
    folder.mkdir()
    (folder / "input.txt").write_text("N\nA[N]\nwhere\n 1 <= N <= 100000\n 0 <= A <= 1000\n")
    function = stairs / "friend.py"
    program = folder / "streams.py"
    reading = "input()\nprint(*solution(list(map(int, input().split()))))\n"
    program.write_text(function.read_text() + reading)
    ways = {
        "function": (stairs, function, "--against", function),
        "streams": ("--input", folder / "input.txt", program, "--against", program),
    }
    rates = medians(
        {way: partial(_inputs_a_second, *words, "--size", 20) for way, words in ways.items()}
    )
    verdict = against(rates["function"] / rates["streams"], "times as fast", least=0.5)
    show("Stress on a Python function", rates, "inputs a second", verdict)
