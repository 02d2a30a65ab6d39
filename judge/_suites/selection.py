"""Chooses the cases that a run judges on."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from judge._formats.folder import read_cases
from judge._jury.jury import Jury
from judge._model.errors import UsageError, located, suggestion
from judge._model.groups import Group
from judge._model.problem import Case, Problem
from judge._model.progress import Progress
from judge._model.text import Msg
from judge._pool.choose import Workers
from judge._suites.typed_cases import as_typed


def _in_groups(cases: list[Case], names: Sequence[str]) -> list[Case]:
    """Keeps the cases of the named groups."""
    groups = [Group(name) for name in names]
    for group in groups:
        if not any(group.holds(case.name) for case in cases):
            known = dict.fromkeys(case.group for case in cases if case.group)
            hint = suggestion(group.name, known)
            raise UsageError(Msg("unknown group '{name}'. {hint}", name=group.name, hint=hint))
    return [case for case in cases if any(group.holds(case.name) for group in groups)]


def _ready_made(
    problem: Problem, saved: Sequence[Case], as_saved: bool
) -> tuple[list[Case], list[Msg]]:
    """Cleans a problem's own cases, holding each to the constraints of its group."""
    cases, warnings = [], []
    for within, members in groupby(
        saved, lambda case: problem.within(case.name).inputs.narrowed_to
    ):
        clean, notes = as_typed(Jury(problem.within(within or "")), list(members), as_saved)
        cases += clean
        warnings += notes
    return cases, warnings


def select_cases(
    problem: Problem,
    folder: Path | None,
    groups: Sequence[str],
    workers: Workers,
    progress: Progress,
    as_saved: bool = False,
) -> tuple[list[Case], list[Msg]]:
    """Gives the cases in `folder`, or else the problem's, and warnings about any left out.

    With `as_saved`, as under --strict, an input that a person saved is not cleaned.
    """
    warnings: list[Msg] = []
    if folder:
        listing = read_cases(folder)
        cases, warnings = as_typed(Jury(problem), listing.cases, as_saved)
        warnings += listing.warnings
    elif problem.inputs.cases is None:
        from judge._suites.store import ensure_suite

        suite = ensure_suite(problem.as_loaded or problem, workers, progress)
        cases, warnings = suite.cases, suite.warnings
    elif problem.inputs.cases_are_exact:
        cases = list(problem.inputs.cases)
    elif not problem.inputs.cases and problem.provenance.doubts_inputs:
        cause = Msg("{problem} has no cases to judge on", problem=problem.id)
        raise UsageError(Msg("{reason}\n{output}", reason=cause, output=list(problem.warnings)))
    elif not problem.inputs.cases:
        cause = Msg("it has no 'generators', and no cases beside it, such as 1.in with 1.out")
        raise UsageError(located(problem.manifest, None, cause))
    elif (
        problem.package.read_input_tests
    ):  # a package's inputs are validated by `judge verify` alone
        unchecked = problem.with_inputs(validators=(), constraints=())
        cases, warnings = as_typed(Jury(unchecked), problem.inputs.cases, as_saved)
    else:
        cases, warnings = _ready_made(problem, problem.inputs.cases, as_saved)
    if groups:
        cases = _in_groups(cases, groups)
    elif not folder:
        cases = [case for case in cases if not problem.is_optional(case.name)]
    if not cases:
        raise UsageError(Msg("{problem} has no cases to judge on", problem=problem.id))
    return cases, warnings


def usual_cases(
    problem: Problem, workers: Workers, progress: Progress, as_saved: bool = False
) -> tuple[list[Case], list[Msg]]:
    """Gives the problem's own cases, if it has any, with warnings about those left out."""
    own = problem.as_loaded or problem
    has_suite = (
        own.inputs.cases is None and own.folder and own.answers.reference and own.can_make_cases
    )
    is_answered = own.answers.reference or any(
        case.answer is not None for case in own.inputs.cases or ()
    )
    if not has_suite and not (own.inputs.cases and is_answered):
        return [], []
    return select_cases(problem, None, (), workers, progress, as_saved)
