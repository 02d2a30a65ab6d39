"""Says which function recurses too deeply, and whether it would ever have come back."""

import re
from dataclasses import replace

from judge._judging.runner import Runner
from judge._model.costs import Cost, CostlyLine, Resource
from judge._model.results import Trial
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._programs.profiles import profile

_LEAST_DEPTH = 100  # with less, it is a local array that fills the stack
_MORE_STACK, _MOST_MB, _MOST_SECONDS = 4, 1024, 3
_MEASURED_STACK_MB = 64


def _is_out_of_proportion(depth: int, data: bytes) -> bool:
    """Says whether a recursion is deeper than any grid or table that an input could describe."""
    numbers = (int(digits[:20]) for digits in re.findall(rb"\d+", data))
    return depth > 4 * max(len(data), *numbers, 1) ** 2


def depth_cost(runner: Runner, trial: Trial, source: tuple[str, ...]) -> Cost:
    """Measures a recursion that overflowed its stack, and tries it with more room."""
    limits, is_python = runner.setup.limits, runner.program.language.family == "python"
    memory_mb = max(min(limits.memory_mb * _MORE_STACK, _MOST_MB), limits.memory_mb)
    roomy = replace(limits, seconds=_MOST_SECONDS, memory_mb=memory_mb, stack_mb=None, clock=None)
    watched = roomy if is_python else replace(roomy, stack_mb=min(limits.stack, _MEASURED_STACK_MB))
    sampled = profile(runner.program, trial.input, watched, "depth")
    deepest = max(sampled.samples, key=lambda each: each.depth, default=None)
    if not deepest or deepest.depth < _LEAST_DEPTH or deepest.line > len(source):
        return Cost(Resource.DEPTH, source)
    outcome = sampled.outcome if is_python else runner.run_unanswered(trial.input, roomy).outcome
    depth = int(float(f"{deepest.depth:.2g}"))
    facts = {"function": deepest.function, "depth": depth}
    remark = Msg("Calls of {function} were about {depth:,} deep, and going deeper.", **facts)
    sentences = []
    if outcome.verdict is Verdict.AC and is_python:
        remark = Msg("Calls of {function} go about {depth:,} deep on this input.", **facts)
        sentences.append(
            Msg(
                "The recursion does end, but Python's limit is too low for it. That is 1,000, "
                "unless sys.setrecursionlimit raises it."
            )
        )
    elif outcome.verdict is Verdict.AC:
        sentences.append(
            Msg("With more stack the recursion ends. Use a loop, and a stack of your own.")
        )
    elif _is_out_of_proportion(deepest.depth, trial.input):
        sentences.append(
            Msg(
                "No limit would be enough, on an input this small. Look for a base case that is "
                "missing or never met, or a place that is visited again."
            )
        )
    return Cost(Resource.DEPTH, source, (CostlyLine(deepest.line, 1, remark),), tuple(sentences))
