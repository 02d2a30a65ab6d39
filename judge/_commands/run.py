"""The recipe for `judge run`: find the programs, choose the cases, judge, and explain."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from judge._commands.ready import ready
from judge._formats.rights import refuse_unconfined
from judge._judging.as_saved import judge_both_ways
from judge._judging.building import build_program
from judge._judging.discovery import find_sources, folders_without_sources, short_names
from judge._judging.file_access import FileAccess
from judge._judging.grading import notes_on_time
from judge._judging.members import Members
from judge._judging.session import Entry, open_session
from judge._judging.settings import Options, RunPlan, setup_for
from judge._model.errors import UsageError
from judge._model.problem import Case, Problem
from judge._model.progress import Progress, unwatched
from judge._model.results import UNKNOWN_LANGUAGE, RunResult, SubmissionResult
from judge._model.runs import Verdict
from judge._model.scores import score_without_cases
from judge._model.text import Msg
from judge._programs.languages.table import language_named, language_of
from judge._programs.recipes import read_source
from judge._suites.selection import select_cases, usual_cases


def _options_in_folder(path: Path, options: Options) -> Options:
    """Limits --language to its own kind of file: pypy is not meant for a class's Java."""
    own = language_of(path.name.removesuffix(".txt"))
    if options.language and own and own.family != language_named(options.language).family:
        return replace(options, language=None)
    return options


def _read_entry(
    problem: Problem, path: Path, name: str, is_named: bool, plan: RunPlan, access: FileAccess
) -> Entry | SubmissionResult:
    """Reads one program. One in a folder that cannot be read is that member's CE."""
    options = plan.options if is_named else _options_in_folder(path, plan.options)
    try:
        source = access.with_own_files(path, read_source(path, options.language))
    except UsageError as error:
        if is_named:
            raise
        unread = SubmissionResult(str(path), name, UNKNOWN_LANGUAGE, problem.limits, total=0)
        return replace(unread, rejected=Verdict.CE, reason=error.message, finished=True)
    return Entry(str(path), name, setup_for(problem, source, options, path.parent, plan.cases), ())


def _untested_groups(problem: Problem) -> Iterator[Msg]:
    """Tells of what an accepted program has not been judged on, such as an optional group."""
    if problem.calls:
        yield Msg("The statement has only a few examples. judge stress tries thousands of inputs.")
    for group in problem.inputs.groups:
        if group.optional:
            what = (
                Msg(group.tests.replace("{", "{{").replace("}", "}}"))
                if group.tests
                else group.name
            )
            yield Msg(
                "Not tested here: {what}. Add --group {name} to test that.",
                what=what,
                name=group.name,
            )


def _with_repairs(
    result: RunResult, entries: list[Entry], cases: list[Case], plan: RunPlan, progress: Progress
) -> RunResult:
    """Seeks a fix for each failing program. It has to pass the problem's usual cases too."""
    from judge._commands.repairs import Tests, with_repair

    submissions, interrupted = list(result.submissions), False
    try:
        if plan.cases or plan.groups:
            usual = usual_cases(result.problem, plan.workers, progress)[0]
            others = (case for case in usual if case not in cases)
            cases = [*cases, *(replace(case, name=f"usual/{case.name}") for case in others)]
    except KeyboardInterrupt:
        interrupted = True
    for index, entry in enumerate(entries):
        if not interrupted:
            submissions[index], interrupted = with_repair(
                entry.setup, submissions[index], Tests(cases), plan.workers, progress
            )
    return replace(result, submissions=submissions, interrupted=interrupted)


def _scored_suite(
    problem: Problem, cases: list[Case], plan: RunPlan, progress: Progress
) -> list[str]:
    """Names the cases that a score is over: none under --cases, and all even under --group."""
    if not problem.scoring or plan.cases:
        return []
    whole = select_cases(problem, None, (), plan.workers, progress)[0] if plan.groups else cases
    return [case.name for case in whole]


def _with_score(problem: Problem, submission: SubmissionResult) -> SubmissionResult:
    """Gives a program that was not scored on the suite what score it can have."""
    if submission.score or not problem.scoring:
        return submission
    return replace(submission, score=score_without_cases(problem.scoring, submission.rejected))


def _with_notes_on_time(problem: Problem, submission: SubmissionResult) -> SubmissionResult:
    """Says how time was counted where that matters, and warns beside an AC near the limit."""
    if submission.verdict not in (Verdict.AC, Verdict.TLE) or not submission.cases:
        return submission
    slowest_ms = max(case.cpu_ms for case in submission.cases)
    return submission.with_notes(notes_on_time(slowest_ms, submission.limits, problem))


def _judge_entries(
    problem: Problem, entries: list[Entry], plan: RunPlan, progress: Progress
) -> RunResult:
    """Judges the programs on the chosen cases, and looks into each one's first failure."""
    cases, warnings = select_cases(
        problem, plan.cases, plan.groups, plan.workers, progress, plan.options.strict
    )
    suite = _scored_suite(problem, cases, plan, progress)
    with open_session(problem, cases, len(entries), plan, progress) as session:
        judged = judge_both_ways(
            session, [replace(each, cases=cases, suite=suite) for each in entries]
        )
        if problem.inputs.seeks_bounds and not (plan.cases or plan.groups or session.interrupted):
            from judge._commands.before_accepting import with_worst_cases

            judged = with_worst_cases(session, judged)
            cases = list({case.name: case for it in judged for case in it.entry.cases}.values())
        results = [each.result for each in judged]
        if any(result.verdict is not Verdict.AC for result in results):
            from judge._explain.submissions import explain_all

            results, faults = explain_all(session, judged)
            warnings += faults
    result = RunResult(problem, results, session.unenforced, session.interrupted, warnings)
    if plan.options.fix and not result.interrupted and any(each.failure for each in results):
        return _with_repairs(result, entries, cases, plan, progress)
    if len(results) == 1 and results[0].finding and not result.interrupted:
        from judge._commands.trace import with_trace

        return replace(
            result, submissions=[with_trace(judged[0].entry.setup, results[0], progress)]
        )
    return result


def _work_beside_builds(
    problem: Problem, named: Collection[Path], access: FileAccess, plan: RunPlan
) -> list[Callable[[], object]]:
    """Lists what a collection's first run would otherwise wait for, one thing after another."""
    if not problem.provenance.doubts_inputs or problem.inputs.cases is not None or plan.cases:
        return []
    from judge._suites.preparation import seek_bounds

    tasks: list[Callable[[], object]] = [partial(seek_bounds, problem)]
    for path in filter(Path.is_file, named):
        entry = _read_entry(problem, path, path.name, True, plan, access)
        tasks += [partial(build_program, entry.setup.recipe)] if isinstance(entry, Entry) else []
    return tasks


def judge_sources(
    problem: Problem,
    names: Mapping[Path, str],
    named: Collection[Path],
    access: FileAccess,
    plan: RunPlan,
    progress: Progress,
) -> RunResult:
    """Judges sources under their names in the table. `named` are those not found in a folder."""
    if problem.calls and not plan.options.fix:  # its examples need no reference to be built
        problem = problem.with_references(())
    if problem.provenance.doubts_inputs and not problem.can_answer:  # so it makes no inputs
        problem = problem.with_inputs(generators=None)
    problem = ready(
        problem,
        plan.workers,
        progress,
        plan.options.time_limit,
        _work_beside_builds(problem, set(named) & set(names), access, plan),
        names,
    )
    warnings = list(problem.warnings)
    read = {
        path: _read_entry(problem, path, name, path in named, plan, access)
        for path, name in names.items()
    }
    rows = [row for path, row in read.items() if not access.is_part_of_another(path)]
    entries = [row for row in rows if isinstance(row, Entry)]
    try:
        result = _judge_entries(problem, entries, plan, progress)
    except KeyboardInterrupt:
        result = RunResult(problem, [entry.unjudged() for entry in entries], interrupted=True)
    judged, total = (
        iter(result.submissions),
        max((each.total for each in result.submissions), default=0),
    )
    submissions = [
        next(judged) if isinstance(row, Entry) else replace(row, total=total) for row in rows
    ]
    submissions = [_with_score(problem, each) for each in submissions]
    if problem.provenance.doubts_inputs and not plan.options.time_limit:
        submissions = [_with_notes_on_time(problem, each) for each in submissions]
    return replace(result, submissions=submissions, warnings=(*warnings, *result.warnings))


def empty_folder_warnings(paths: Sequence[Path], files: Sequence[Path]) -> list[Msg]:
    """Warns of the members' folders that hold no source."""
    empty = folders_without_sources(paths, files)
    return [Msg("No source file was found in: {folders}.", folders=empty[:20])] if empty else []


def judge_files(
    problem: Problem, paths: Sequence[Path], plan: RunPlan, progress: Progress = unwatched
) -> RunResult:
    """Judges the programs in some files and folders. Ctrl-C gives the result so far."""
    files = find_sources(paths)
    folders = [path for path in paths if path.is_dir()]  # which are likely to be a class's
    if folders and not (plan.options.trust or plan.workers.cluster):
        refuse_unconfined(str(folders[0]))
    warnings = empty_folder_warnings(paths, files)
    access = FileAccess(problem, Members(paths, files), plan.options, plan.cases)
    names = dict(zip(files, short_names(files), strict=True))
    result = judge_sources(problem, names, set(paths), access, plan, progress)
    warnings += result.warnings
    is_any_accepted = any(each.verdict is Verdict.AC for each in result.submissions)
    if is_any_accepted and not (plan.cases or plan.groups):
        warnings += _untested_groups(result.problem)
    return replace(result, warnings=tuple(warnings))
