"""Judging and stress beside the bash loop, oj and BAPCtools, on the marbles problem."""

import json
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from benchmarks import peers
from benchmarks.workbench import JUDGE, SOLUTIONS, against, medians, run, seconds, show, tiny_cases
from judge._formats.catalog import find_problem
from judge._jury.draws import everyday_families
from judge._jury.jury import Jury
from judge._model.budget import Budget
from judge._stress.draws import runs_of
from judge._stress.schedule import schedule

STRESS_SECONDS, STRESS_SEED = 10, 1  # as long as `judge stress` runs by default
STRESS_TARGETS = {"C++": (10, 300), "Python": (40, 60), "Java": (60, 30)}  # ratio, peers' boards


def _judge(cases: Path) -> float:
    return seconds([JUDGE, "run", "13460", SOLUTIONS["C++"], "--cases", cases, "-j", 2])


def _each_further_ms(tool: Callable[[Path], float], few: int, many: int) -> float:
    return (tool(tiny_cases(many)) - tool(tiny_cases(few))) / (many - few) * 1000


def judging() -> None:
    tools = {
        "banrye": _judge,
        "bash loop": peers.bash_judging,
        "oj": peers.oj_judging,
        "BAPCtools": peers.bapc_judging,
    }
    for tool in tools.values():
        tool(tiny_cases(100))  # compiles
    most = {"banrye": 2100, "bash loop": 2100, "oj": 400, "BAPCtools": 400}
    peers.bapc_judging(tiny_cases(400))
    found = medians(
        {name: partial(_each_further_ms, tool, 100, most[name]) for name, tool in tools.items()}
    )
    ratio = against(found["banrye"] / found["bash loop"], "of the bash loop's", most=0.5)
    show("Judging tiny C++ cases, 2 workers", found, "ms for each further case", ratio)


def one_case() -> None:
    tools = {"banrye": _judge, "oj": peers.oj_judging, "BAPCtools": peers.bapc_judging}
    measures = {name: lambda tool=tool: 1000 * tool(tiny_cases(1)) for name, tool in tools.items()}
    medians(measures, repeats=1)  # compiles
    found = medians(measures, repeats=9)
    show(
        "One case, already compiled",
        found,
        "ms",
        against(found["banrye"] / found["oj"], "of oj's", most=0.5),
    )


@cache
def _different_share() -> float:
    """Small boards come up again now and then, and a repeat must not count as speed."""
    jury = Jury(find_problem("13460"))
    plan, families = schedule(1, 10_000), everyday_families(jury)
    boards = [
        drawn.data
        for each in filter(None, (*plan.growing, plan.climb, *plan.full_range))
        for drawn in runs_of(jury, families, STRESS_SEED, each, Budget())
    ]
    return len(set(boards)) / len(boards)


def _stress(language: str, *length: str | int) -> float:
    """Different boards a second, over the whole command, start-up included."""
    command = [JUDGE, "stress", "13460", SOLUTIONS[language], *length, "--seed", STRESS_SEED]
    start = time.perf_counter()
    hunt = json.loads(run([*command, "-j", 2, "--json"]))
    return hunt["tried"] / (time.perf_counter() - start) * _different_share()


def stress() -> None:
    print(f"{_different_share():.1%} of the judge's boards are different, and only those count.")
    for language, (target, count) in STRESS_TARGETS.items():
        _stress(language, "--count", 1)  # compiles
        found = medians(
            {
                "banrye": partial(_stress, language, "--seconds", STRESS_SECONDS),
                "bash loop": partial(peers.bash_stress, language, count),
            }
        )
        found |= {
            "oj": peers.oj_stress(language, count),
            "BAPCtools": peers.bapc_stress(language, 3),
        }
        ratio = against(found["banrye"] / found["bash loop"], "times the bash loop", least=target)
        show(f"Stress, {language}", found, "boards a second", ratio)
