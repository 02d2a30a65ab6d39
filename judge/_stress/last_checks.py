"""Tries harder inputs on a program that has passed a collection's suite, before it is told AC."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from zlib import crc32

from judge._inputs.generate.stretching import with_more_tests
from judge._inputs.language.model import Repeat
from judge._judging.runner import Runner, runner_for
from judge._judging.settings import Setup
from judge._jury.bounds import with_bounds
from judge._jury.draws import Draw, MadeBy
from judge._jury.oracle import MADE_UP_GROUP
from judge._jury.patterns import WORST_CASE, description_of
from judge._jury.validators import is_valid
from judge._model.errors import Stalled, Unsure
from judge._model.problem import Case, content
from judge._model.results import CaseResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._stress.worst_case import CostliestPattern, at_full_size, costliest_pattern

_TELLING_RATIO = 2.5  # a pattern so much costlier than a random input may grow faster too
_NEAR_SHARE = 0.6  # of the limit
_SLOW_SHARE = 0.1  # of the limit, below which a program is not compared with the reference
_FAR_BEHIND, _FAR_BEHIND_AS_SCRIPT = 10, 200
_MOST_REPEATS, _MOST_REPEATED_BYTES = 1000, 2_000_000


@dataclass(frozen=True)
class LastChecks:
    """One more case to judge a program on, and what to tell it if it passes."""

    case: Case | None = None  # without an answer, only time and memory count on it
    notes: tuple[Msg, ...] = ()


def _is_worth_growing(
    found: CostliestPattern, setup: Setup, slowest_ms: float, cases: Sequence[Case]
) -> bool:
    """Says whether a pattern could cost much more at full size than the suite's cases did."""
    largest = {f"{MADE_UP_GROUP}/full-size-{name}" for name in ("largest", "near-largest")}
    if largest.isdisjoint(case.name for case in cases) or found.ratio >= _TELLING_RATIO:
        return True
    return found.ratio > 1 and found.ratio * slowest_ms > _NEAR_SHARE * setup.limits.seconds * 1000


def _as_case(runner: Runner, drawn: Draw, family: str) -> Case | None:
    """Answers an input. One with no sure answer still serves, if a reference is quick on it."""
    name = f"{WORST_CASE}/{family}-{crc32(drawn.data):08x}"
    try:
        return Case(name, drawn.data, runner.oracle.sure_answer(drawn))
    except (Unsure, Stalled):
        return Case(name, drawn.data, None) if runner.oracle.is_fair_on_time(drawn) else None


def _about_many_tests(runner: Runner, data: bytes) -> Iterator[Msg]:
    """Warns if the program fails with as many tests in an input as the validator allows.

    A statement often gives no such bound, and then the validator's is made up.
    """
    description = description_of(runner.jury)
    block = description.layout[-1] if description else None
    if not (description and isinstance(block, Repeat) and (description.tests or block.is_open)):
        return
    times = min(_MOST_REPEATS, _MOST_REPEATED_BYTES // len(data))
    counts = (each for each in (times, times // 10, times // 100) if each > 1)
    longer = (more for count in counts for more in with_more_tests(data, count))
    if more := next((each for each in longer if is_valid(runner.jury.functions, each)), None):
        verdict = runner.run_unanswered(more).verdict
        if verdict in (Verdict.TLE, Verdict.MLE) and runner.oracle.is_fair_on_time(
            Draw(more, MadeBy.GUESS)
        ):
            yield Msg(
                "It gets {verdict} on an input of very many tests, {lines:,} lines in all. That is "
                "no verdict, since the validator's bound on the tests may not be the statement's.",
                verdict=verdict.value,
                lines=more.count(b"\n"),
            )


def _about_the_reference(runner: Runner, data: bytes, slowest: CaseResult) -> Iterator[Msg]:
    """Tells a program that it is far slower than the reference."""
    if slowest.cpu_ms < _SLOW_SHARE * runner.setup.limits.seconds * 1000:
        return
    is_compiled = runner.program.language.kind.starts_quickly
    reference_ms = runner.reference_ms(data)
    ratio = slowest.cpu_ms / max(reference_ms, 1) if reference_ms is not None else 0
    if ratio >= (_FAR_BEHIND if is_compiled else _FAR_BEHIND_AS_SCRIPT):
        yield Msg(
            "On {case} it takes {ratio:,} times as long as the reference, so a harder test could "
            "stop it.",
            case=slowest.name,
            ratio=round(ratio),
        )


def last_checks(setup: Setup, cases: Sequence[Case], slowest: CaseResult) -> LastChecks:
    """Seeks the worst case for a program that has passed some cases, with the slowest of them."""
    runner = runner_for(replace(setup, problem=with_bounds(setup.problem)))
    data = content(next(case.input for case in cases if case.name == slowest.name)) or b"\n"
    notes = (*_about_the_reference(runner, data, slowest), *_about_many_tests(runner, data))
    found = costliest_pattern(runner)
    if not (found and _is_worth_growing(found, setup, slowest.cpu_ms, cases)):
        return LastChecks(notes=notes)
    drawn = at_full_size(runner.jury, found)
    if not drawn or any(drawn.data == case.input for case in cases):
        return LastChecks(notes=notes)
    return LastChecks(_as_case(runner, drawn, found.pattern.family), notes)
