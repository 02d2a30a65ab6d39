"""The recipe for `judge grade`: match a folder's files to problems, and judge each problem's."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge._commands.assignment import Assigned, Loader, MatchRules, assign, folder_name, unusable
from judge._commands.overrides import Overrides, overridden
from judge._commands.run import empty_folder_warnings, judge_sources
from judge._formats.folder import natural_order
from judge._formats.rights import refuse_unconfined
from judge._judging.discovery import find_sources
from judge._judging.file_access import FileAccess
from judge._judging.members import Members
from judge._judging.resume import ResumeFile
from judge._judging.settings import RunPlan
from judge._model.errors import JudgeError, UsageError, located
from judge._model.grades import GradeResult, Unjudged
from judge._model.problem import Problem
from judge._model.progress import Progress, unwatched
from judge._model.results import UNKNOWN_LANGUAGE, RunResult, SubmissionResult
from judge._model.text import Msg
from judge._process.client import close_launchers
from judge._programs.languages.table import language_named, language_of

_MOST_NAMED = 20  # members, in a warning


def _check_plan(plan: RunPlan) -> None:
    """Raises now any error that every problem would meet, and that is none of theirs."""
    if plan.options.language:
        language_named(plan.options.language)
    if plan.resume:
        ResumeFile(plan.resume).close()
    if plan.workers.cluster:
        with plan.workers.open():
            pass


def _by_problem(files: Sequence[Assigned]) -> list[tuple[Problem, list[Assigned]]]:
    """Groups the matched files by problem, in the order of the ids."""
    groups: dict[tuple[str, str], tuple[Problem, list[Assigned]]] = {}
    for file in files:
        if isinstance(problem := file.problem, Problem):
            # Each member has a copy of a statement, and those with the same examples are one.
            key = (
                problem.id,
                ascii(problem.inputs.cases)
                if problem.calls
                else os.path.realpath(problem.manifest),
            )
            groups.setdefault(key, (problem, []))[1].append(file)
    return sorted(groups.values(), key=lambda group: natural_order(group[0].id))


def _not_begun(problem: Problem, files: Sequence[Assigned]) -> RunResult:
    """Gives the result of a problem that Ctrl-C came before."""
    submissions = []
    for file in files:
        language = language_of(file.path.name.removesuffix(".txt"))
        name = language.id if language else UNKNOWN_LANGUAGE
        submissions.append(SubmissionResult(str(file.path), file.name, name, problem.limits, 0))
    return RunResult(problem, submissions, interrupted=True)


def _with_members(run: RunResult, files: Sequence[Assigned]) -> RunResult:
    """Gives each submission of a run its member."""
    members = {str(file.path): file.member for file in files}
    submissions = [replace(each, member=members[each.file]) for each in run.submissions]
    return replace(run, submissions=submissions)


def _unclear_member_warnings(files: Sequence[Assigned]) -> list[Msg]:
    """Warns of the rows that the paths do not show to be one person each."""
    members = sorted({file.member for file in files if file.is_member_unclear}, key=natural_order)
    if not members:
        return []
    shown = members if len(members) <= _MOST_NAMED else [*members[:_MOST_NAMED], "..."]
    return [
        Msg(
            "It is unclear from the paths whether each of these rows is a different member:"
            " {members}. Use --member to say whose the files are.",
            members=shown,
        )
    ]


def _labelled(progress: Progress, problem: Problem, number: int, count: int) -> Progress:
    """Makes a problem's progress say which of how many it is."""

    def tell(what: Msg, done: float, total: float) -> None:
        place = f"{problem.id} ({number}/{count})"
        progress(located(place, None, what), done, total)

    return tell


def grade_folder(
    folder: Path,
    rules: MatchRules,
    plan: RunPlan,
    load: Loader,
    compare: str | None = None,
    progress: Progress = unwatched,
) -> GradeResult:
    """Judges each file of a folder on its own problem. Ctrl-C gives the result so far."""
    if not os.path.isdir(folder):
        raise UsageError(located(folder, None, Msg("no such folder")))
    sources = find_sources([folder])
    assigned = assign(folder, sources, rules, load)
    _check_plan(plan)
    if not (plan.options.trust or plan.workers.cluster):
        refuse_unconfined(str(folder))
    # All the sources count here, so that no program can include one for another problem.
    members = Members([folder], sources, {file.path: file.member for file in assigned})
    left = {file.path: file for file in assigned if isinstance(file.problem, Msg)}
    groups = _by_problem(assigned)
    runs: list[RunResult] = []
    for number, (problem, files) in enumerate(groups, 1):
        if not problem.arbiter:  # which alone decides what is right
            problem = overridden(problem, Overrides(compare=compare), plan.options)
        run = _not_begun(problem, files)
        if not (runs and runs[-1].interrupted):
            access = FileAccess(problem, members, plan.options)
            names = {file.path: file.name for file in files}
            told = _labelled(progress, problem, number, len(groups))
            try:
                run = judge_sources(problem, names, (), access, plan, told)
                left = {path: left[path] for path in left if not access.is_part_of_another(path)}
            except KeyboardInterrupt:
                run = replace(run, interrupted=True)
            except JudgeError as error:
                reason = unusable(problem.id, error)
                left |= {file.path: replace(file, problem=reason, is_fault=True) for file in files}
                continue
            finally:
                close_launchers()  # each of a problem's programs has one, and they would pile up
        runs.append(_with_members(run, files))
    unjudged = [
        Unjudged(str(file.path), file.name, file.member, file.problem, file.is_fault)
        for file in filter(None, map(left.get, sources))
        if isinstance(file.problem, Msg)
    ]
    warnings = empty_folder_warnings([folder], sources) + _unclear_member_warnings(assigned)
    return GradeResult(folder_name(folder), runs, unjudged, warnings)
