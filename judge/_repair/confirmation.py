"""Judges a mended source as any submission is judged. Only what passes here is shown as a fix."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

from judge._judging.building import BuildResult, build_program
from judge._judging.session import Entry, Session
from judge._judging.settings import SANITIZED, Setup
from judge._model.problem import Case, content
from judge._model.runs import Verdict
from judge._programs.builds import build
from judge._programs.outcomes import execute
from judge._programs.program import CompileError
from judge._stress.search import StressPlan, search_as_built

_CHECKED_FLAGS = (
    *("-O0", "-g1", "-fno-sanitize=undefined"),  # most of its checks only slow the build
    "-fsanitize=bounds,signed-integer-overflow,integer-divide-by-zero",
)
_REPORT = re.compile(r"runtime error: |ERROR: AddressSanitizer")
_MOST_SANITIZED = 4  # inputs of each kind


@dataclass(frozen=True)
class Passed:
    """A mended source failed on nothing."""

    cases: int
    inputs: int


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


def with_source(setup: Setup, data: bytes) -> Setup:
    """Sets up another text of the same program, whose build stays out of the cache."""
    source = replace(setup.recipe.source, data=data)
    return replace(setup, recipe=replace(setup.recipe, source=source, is_temporary=True))


def _hides_a_fault(mended: Setup, standard: AcceptanceTests, changed: Collection[int]) -> bool:
    """Says whether a C or C++ program, on an input that it failed before, passes only by luck.

    A fault that the sanitizers find on an untouched line is let through if they find it there on
    an input that the original passed too, as it then was never the cause.
    """
    recipe = mended.recipe
    flags = {name: (*recipe.site.flags.get(name, ()), *_CHECKED_FLAGS) for name in ("c", "cpp")}
    try:
        program = build(replace(recipe, site=replace(recipe.site, flags=flags), sanitize=True))
    except CompileError:  # the sanitizers' libraries are not installed
        return False
    place = re.compile(rf"(?m)(?:^|[ /]){re.escape(recipe.source.name)}:(\d+)")

    def faulty_lines(cases: Sequence[Case]) -> set[int]:
        lines = set()
        for case in cases[:_MOST_SANITIZED]:
            run = execute(program, content(case.input), SANITIZED.apply(mended.limits)).run
            errors = run.errors.decode(errors="replace")
            if _REPORT.search(errors):
                lines.add(int(found[1]) if (found := place.search(errors)) else 0)
        return lines

    lines = faulty_lines(standard.failing)
    return bool(lines) and not lines <= faulty_lines(standard.passing).difference(changed)


def confirm(
    session: Session, mended: Setup, standard: AcceptanceTests, changed: Collection[int]
) -> Passed | Refuted:
    """Builds a mended source, and runs it cold on every case and then under stress.

    `changed` are the lines that differ from the original's.
    """
    checks: list[Callable[[], object]] = [partial(build_program, mended.recipe)]
    if mended.recipe.source.language.kind.has_sanitizers:
        checks.append(partial(_hides_a_fault, mended, standard, changed))
    results = dict(session.pool.each(checks))
    built = results[0]
    assert isinstance(built, BuildResult)
    if built.rejected or results.get(1):
        return Refuted()
    # Cases are told apart by their names, and a generated input has none.
    earlier = [replace(case, name=f"failing/{n}") for n, case in enumerate(standard.failing)]
    [judged] = session.judge([Entry("", "", mended, [*earlier, *standard.cases])], fail_fast=True)
    if judged.result.verdict is not Verdict.AC:
        return Refuted(judged.failed_case)
    if not standard.stress:
        return Passed(len(standard.cases), 0)
    tried = search_as_built(session, standard.stress, mended, built).rounds
    if trial := tried.failure:
        return Refuted(Case("", trial.input, trial.answer if trial.is_answered else None))
    return Refuted() if session.interrupted else Passed(len(standard.cases), tried.tried)
