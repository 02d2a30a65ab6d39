"""Explains the first failure of each submission, on all workers, and saves the counterexamples."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from itertools import zip_longest
from pathlib import Path

from judge._explain.inquiry import step_failed
from judge._explain.investigation import investigate
from judge._files.folders import cache_folder
from judge._files.guard import write_guarded
from judge._files.writing import write_file
from judge._judging.session import JudgedEntry, Session
from judge._jury.oracle import MADE_UP_GROUP, MAY_BE_HARSH
from judge._jury.patterns import WORST_CASE
from judge._model.errors import JudgeError
from judge._model.groups import Group
from judge._model.problem import Case, size_of
from judge._model.results import Failure, Finding, SubmissionResult, Trial
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._programs.adapt.pasted import doubts_about_encoding

_EVIDENCE_CASES, _SMALL_CASE_BYTES = 30, 64 * 1024
Explained = tuple[Failure, Finding]


def _write_case(folder: Path, name: str, trial: Trial) -> None:
    """Writes a trial's input, and its answer if it has one."""
    write = write_file if folder.is_relative_to(cache_folder("counterexamples")) else write_guarded
    if trial.is_answered:
        write(folder / f"{name}.ans", trial.answer)
    write(folder / f"{name}.in", trial.input)


def _saved(finding: Finding, folder: Path | None) -> Finding:
    """Saves the counterexample: in the cache, unless the user names a folder."""
    if finding.is_given_case:
        return finding
    earlier = finding.earlier and _saved(finding.earlier, folder)
    trial = finding.smallest
    name = sha256(trial.input).hexdigest()[:10]
    try:
        place = folder or cache_folder("counterexamples") / name
        _write_case(place, name, trial)
        if finding.first:
            _write_case(place / "first", name, finding.first)
    except JudgeError as error:
        warning = step_failed(Msg("Saving the counterexample"), error)
        return replace(finding, warnings=(*finding.warnings, warning))
    return replace(finding, earlier=earlier, saved=place)


def _further_evidence(judged: JudgedEntry) -> list[Case]:
    """Picks small cases from all over the suite, wrong and other in turn, as evidence."""
    verdicts = {result.name: result.verdict for result in judged.result.cases}
    small = [
        case
        for case in judged.entry.cases
        if size_of(case.input) + size_of(case.answer or b"") < _SMALL_CASE_BYTES
    ]
    picked = []
    for wanted in ((Verdict.WA,), (Verdict.AC, None)):
        cases = [case for case in small if verdicts.get(case.name) in wanted]
        picked.append(cases[:: len(cases) // _EVIDENCE_CASES + 1])
    return [case for pair in zip_longest(*picked) for case in pair if case]


def _with_doubts(judged: JudgedEntry) -> SubmissionResult:
    """Notes a made-up case, a near miss, or misread files, where the failure may be that."""
    result, recipe, case = judged.result, judged.entry.setup.recipe, judged.failed_case
    failure, source = result.failure, recipe.source
    verdict = failure.verdict if failure else result.rejected
    if verdict in (Verdict.JE, None):
        return result
    is_made_up = case and case.group in (MADE_UP_GROUP, WORST_CASE)
    if is_made_up and judged.entry.setup.problem.inputs.seeks_bounds:
        result = replace(result, notes=(*result.notes, MAY_BE_HARSH))
    if failure and failure.hint:
        return replace(result, notes=(*result.notes, failure.hint))
    shown = failure.input + failure.expected + failure.printed if failure else b""
    if verdict in (Verdict.TLE, Verdict.MLE) or (verdict is Verdict.WA and shown.isascii()):
        return result
    doubts = case.doubts if case else ()
    if source.language.kind.is_text and not recipe.strict:
        doubts += doubts_about_encoding(source.name, source.data, source.language.family)
    return replace(result, notes=(*result.notes, *doubts))


def _investigations(
    session: Session, judged: Sequence[JudgedEntry]
) -> Iterator[tuple[int, Explained | Exception]]:
    """Yields each failing entry's index and explanation, which the resume file may have."""
    resume, waiting, tasks = session.resume, [], []
    for index, each in enumerate(judged):
        case, failure, outcome = each.failed_case, each.result.failure, each.first_failure
        if not (case and failure and outcome) or failure.verdict is Verdict.JE:
            continue
        key = f"{each.resume_key}/{case.name}/{failure.verdict}"
        if resume and (known := next(resume.values(key), None)):
            yield index, known
        else:
            waiting.append((index, key))
            setup, others = each.entry.setup, _further_evidence(each)
            if setup.problem.inputs.constraints and not session.plan.cases:
                setup = replace(setup, problem=setup.problem.within(case.name))
            if group := setup.problem.inputs.narrowed_to:
                others = [other for other in others if Group(group).holds(other.name)]
            tasks.append(partial(investigate, setup, case, failure, outcome, others))
    is_for_cost = all(
        each.result.verdict in (Verdict.TLE, Verdict.MLE, Verdict.AC) for each in judged
    )
    label = Msg("Measuring its time and memory") if is_for_cost else Msg("Shrinking")
    session.progress(label, 0, len(tasks))
    for done, (position, result) in enumerate(session.pool.each_or_error(tasks), 1):
        index, key = waiting[position]
        if resume and not isinstance(result, Exception) and not result[1].warnings:
            resume.add(key, result)
        yield index, result
        session.progress(label, done, len(tasks))


def explain_all(
    session: Session, judged: Sequence[JudgedEntry]
) -> tuple[list[SubmissionResult], list[Msg]]:
    """Gives each result with its finding, and the warnings of the steps that failed."""
    options, results = session.plan.options, list(map(_with_doubts, judged))
    warnings = []
    with session.until_interrupted():
        if not options.no_shrink and not session.interrupted:
            for index, found in _investigations(session, judged):
                if isinstance(found, Exception):
                    warnings.append(step_failed(Msg("Diagnosis"), found))
                else:
                    results[index] = replace(results[index], failure=found[0], finding=found[1])
    for index, result in enumerate(results):
        if result.finding:
            finding = _saved(result.finding, options.save)
            results[index] = replace(result, finding=finding)
            warnings += finding.warnings
    return results, list(dict.fromkeys(warnings))
