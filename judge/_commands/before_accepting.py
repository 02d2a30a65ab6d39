"""Gives each program that has passed a collection's suite its own worst case, before it is AC."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

from judge._explain.inquiry import step_failed
from judge._judging.session import JudgedEntry, Session
from judge._model.problem import Case
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._stress.last_checks import last_checks

_SEEKING = Msg("Seeking the worst case")


def _with_case(session: Session, judged: JudgedEntry, case: Case) -> JudgedEntry:
    """Judges one more case, and adds it to a result."""
    [last] = session.judge([replace(judged.entry, cases=[case], suite=())], fail_fast=True)
    verdict, result = last.result.verdict, judged.result
    # Where the reference is unsure, the input may be outside the statement, and so may a crash.
    is_excused = case.answer is None and verdict not in (Verdict.AC, Verdict.TLE, Verdict.MLE)
    if is_excused or verdict in (Verdict.JE, None) or last.result.rejected:
        return judged
    result = replace(
        result,
        cases=(*result.cases, *last.result.cases),
        total=result.total + 1,
        failure=last.result.failure,
    )
    entry = replace(judged.entry, cases=[*judged.entry.cases, case])
    return replace(judged, entry=entry, result=result, first_failure=last.first_failure)


def with_worst_cases(session: Session, judged: Sequence[JudgedEntry]) -> list[JudgedEntry]:
    """Gives the entries, with the worst case of each accepted one judged too."""
    results = list(judged)
    accepted = [n for n, each in enumerate(judged) if each.result.verdict is Verdict.AC]
    tasks = []
    for index in accepted:
        entry, slowest = (
            judged[index].entry,
            max(judged[index].result.cases, key=attrgetter("cpu_ms")),
        )
        tasks.append(partial(last_checks, entry.setup, entry.cases, slowest))
    with session.until_interrupted():
        session.progress(_SEEKING, 0, len(tasks))
        for position, checks in list(session.pool.each_or_error(tasks)):
            each = results[accepted[position]]
            if isinstance(checks, Exception):
                notes: Sequence[Msg] = [step_failed(_SEEKING, checks)]
            else:
                each = _with_case(session, each, checks.case) if checks.case else each
                notes = checks.notes if each.result.verdict is Verdict.AC else ()
            results[accepted[position]] = replace(each, result=each.result.with_notes(notes))
    return results
