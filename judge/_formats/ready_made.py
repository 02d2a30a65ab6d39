"""Gives a problem.yaml the cases that are kept beside it, where it does not build a suite."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge._formats.folder import list_cases, read_cases
from judge._jury.contents import codes_of
from judge._model.errors import UsageError
from judge._model.problem import Case, Command, Problem
from judge._model.text import Msg


def _folders_without_cases(problem: Problem, folder: Path) -> set[Path]:
    """Lists the folders that hold solutions, an old suite, the problem's code or other problems."""
    programs = (code.path for code in codes_of(problem) if isinstance(code, Command))
    others = (manifest.parent for manifest in folder.glob("*/**/problem.yaml"))
    return {folder / "submissions", folder / "suite", *programs, *others}


def with_ready_made_cases(problem: Problem) -> Problem:
    """Adds the cases in the groups' folders, or with no groups, all in the problem's folder."""
    if not problem.inputs.groups:
        folder = problem.manifest.parent
        apart_from = _folders_without_cases(problem, folder)
        if (
            problem.inputs.description and problem.inputs.description.path
        ):  # it may be called input.txt
            apart_from.add(problem.inputs.description.path)
        listing = list_cases(folder, apart_from)
        return replace(problem, warnings=listing.warnings).with_inputs(cases=listing.cases)
    cases: list[Case] = []
    warnings: list[Msg] = []
    for group in problem.inputs.groups:
        assert group.folder
        listing = read_cases(group.folder)
        cases += [replace(case, name=f"{group.name}/{case.name}") for case in listing.cases]
        warnings += listing.warnings
    return replace(problem, warnings=tuple(warnings)).with_inputs(cases=tuple(cases))


def pinned_warnings(problem: Problem) -> tuple[Msg, ...]:
    """Tells of the files that are left out of the pinned groups of a suite."""
    warnings: list[Msg] = []
    for group in problem.inputs.groups:
        with suppress(UsageError):  # building the suite reports it, and other commands need none
            warnings += list_cases(group.folder).warnings if group.folder else ()
    return tuple(warnings)
