"""Judges a mended source as any submission is judged. Only what passes here is shown as a fix."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

from judge._judging.building import BuildResult, build_program
from judge._judging.session import Entry, Session
from judge._judging.settings import Setup
from judge._jury.checkers.hints import LENIENCY_NOTES
from judge._model.problem import Case, content
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._programs.sanitizers import FIX_FLAGS, first_fault
from judge._stress.search import StressPlan, search_as_built

_MOST_SANITIZED = 4  # inputs of each kind
_FULL_SIZE = 100
_NOT_AT_FULL_SIZE = Msg(
    "The fix was never compared with a right answer at full size, so it may still overflow or be "
    "wrong on large inputs."
)


@dataclass(frozen=True)
class Passed:
    """A mended source failed on nothing."""

    cases: int
    inputs: int
    slowest_ms: float  # of the cases
    is_untidy: bool  # the comparison let its spaces, line breaks or letter case through
    is_cut_short: bool = False  # the clock ended its stress run
    notes: tuple[Msg, ...] = ()


@dataclass(frozen=True)
class Refuted:
    """A mended source is no fix."""

    case: Case | None = None  # that it fails on, if it does


@dataclass(frozen=True)
class AcceptanceTests:
    """All that a fix has to pass."""

    cases: Sequence[Case]  # the problem's
    failing: Sequence[Case]  # that the original or an earlier candidate failed
    passing: Sequence[Case]  # a few that the original passed
    stress: StressPlan | None
    uses_sanitizers: bool = True  # to see that it does not pass the failing cases by luck


def with_source(setup: Setup, data: bytes) -> Setup:
    """Sets up another text of the same program, whose build stays out of the cache."""
    source = replace(setup.recipe.source, data=data)
    return replace(setup, recipe=replace(setup.recipe, source=source, is_temporary=True))


def _hides_a_fault(mended: Setup, tests: AcceptanceTests, changed: Collection[int]) -> bool:
    """Says whether a C or C++ program, on an input that it failed before, passes only by luck.

    A fault that the sanitizers find on an untouched line is let through if they find it there on
    an input that the original passed too, as it then was never the cause.
    """

    def faulty_lines(cases: Sequence[Case]) -> set[int | None]:
        inputs = (content(case.input) for case in cases[:_MOST_SANITIZED])
        faults = (first_fault(mended.recipe, FIX_FLAGS, data, mended.limits) for data in inputs)
        return {fault.line for fault in faults if fault}

    lines = faulty_lines(tests.failing)
    return bool(lines) and not lines <= faulty_lines(tests.passing).difference(changed)


def confirm(
    session: Session, mended: Setup, tests: AcceptanceTests, changed: Collection[int]
) -> Passed | Refuted:
    """Builds a mended source, and runs it cold on every case and then under stress.

    `changed` are the lines that differ from the original's.
    """
    checks: list[Callable[[], object]] = [partial(build_program, mended.recipe)]
    if mended.recipe.source.language.kind.has_sanitizers and tests.uses_sanitizers:
        checks.append(partial(_hides_a_fault, mended, tests, changed))
    results = dict(session.pool.each(checks))
    built = results[0]
    assert isinstance(built, BuildResult)
    if built.rejected or results.get(1):
        return Refuted()
    # Cases are told apart by their names, and a generated input has none.
    earlier = [replace(case, name=f"failing/{n}") for n, case in enumerate(tests.failing)]
    [judged] = session.judge([Entry("", "", mended, [*earlier, *tests.cases])], fail_fast=True)
    if judged.result.verdict is not Verdict.AC:
        return Refuted(judged.failed_case)
    slowest_ms = max((case.cpu_ms for case in judged.result.cases), default=0)
    is_untidy = any(note in LENIENCY_NOTES for note in judged.result.notes)
    if not tests.stress:
        return Passed(len(tests.cases), 0, slowest_ms, is_untidy)
    tried = search_as_built(session, tests.stress, mended, built).rounds
    if trial := tried.failure:
        return Refuted(Case("", trial.input, trial.answer if trial.is_answered else None))
    passed = Passed(len(tests.cases), tried.tried, slowest_ms, is_untidy, tried.is_cut_short)
    if tried.obstacle or (not tests.cases and 0 < tried.largest_compared < _FULL_SIZE):
        passed = replace(passed, notes=(_NOT_AT_FULL_SIZE,))
    return Refuted() if session.interrupted else passed
