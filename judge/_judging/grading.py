"""Turns the records of cases into a submission's result and its groups'. Nothing is run here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from judge._judging.case_runs import CaseRecord
from judge._model.problem import Problem
from judge._model.results import CaseResult, SubmissionResult
from judge._model.runs import Limits, Verdict
from judge._model.text import Msg

_WORRYING_SHARE = 0.25  # real programs that Baekjoon timed out have taken as little here


@dataclass(frozen=True)
class GroupResult:
    """What one submission made of one group of cases."""

    passed: int  # boards
    boards: int  # those that were run
    verdict: Verdict  # of the first failing case
    cut_short: bool  # some cases may not have been run, so the counts are not a score


def grade(
    built: SubmissionResult, records: Sequence[CaseRecord], finished: bool, fail_fast: bool
) -> SubmissionResult:
    """Gives the result of a built submission, from the records that count."""
    notes = [note for record in records for note in record.notes]
    left = built.total - len(records)
    verdicts = [record.result.verdict for record in records]
    if (
        finished
        and left
        and not fail_fast
        and Verdict.TLE in verdicts
        and verdicts[-1] is not Verdict.JE
    ):
        notes.append(
            Msg(
                "{count:case|cases} not run after it kept timing out; --all-cases runs them.",
                count=left,
            )
        )
    return replace(
        built.with_notes(notes),
        cases=tuple(record.result for record in records),
        failure=next((record.failure for record in records if record.failure), None),
        finished=finished,
    )


def notes_on_time(slowest_ms: float, limits: Limits, problem: Problem) -> Iterator[Msg]:
    """Says how a slow program's time was counted, and why the site might yet time it out."""
    share = slowest_ms / 1000 / limits.seconds
    if share >= _WORRYING_SHARE and limits.clock:
        yield Msg(
            "Times are estimates for {site}: this machine's, times {factor:g}, and more for slow "
            "ways of reading and printing. --time-limit turns that off.",
            site=problem.site.name,
            factor=limits.clock.factor,
        )
    if _WORRYING_SHARE <= share <= 1:
        yield Msg(
            "Its slowest run took {percent}% of the time limit. On the site's machine, or on a "
            "harder test, it may run out of time.",
            percent=round(100 * share),
        )
    if problem.limits.seconds < slowest_ms / 1000 <= limits.seconds:
        yield Msg(
            "It needs the extra time that its language is usually given. If the statement says "
            "that there is none (추가 시간 없음), it is too slow."
        )


def by_group(submission: SubmissionResult) -> dict[str, GroupResult]:
    """Adds up a submission's cases for each group that it was run on."""
    members: dict[str, list[CaseResult]] = {}
    for case in submission.cases:
        members.setdefault(case.group, []).append(case)
    groups = {}
    for name, cases in members.items():
        failed = (case.verdict for case in cases if case.verdict is not Verdict.AC)
        # Cases run side by side, so an interrupt can leave a gap in any group.
        may_have_gap = name == submission.cases[-1].group or not submission.finished
        if submission.score and submission.score.subtasks:
            may_have_gap = name in submission.score.unfinished_groups
        groups[name] = GroupResult(
            passed=sum(case.boards_passed for case in cases),
            boards=sum(case.boards for case in cases),
            verdict=next(failed, Verdict.AC),
            cut_short=submission.stopped_early and may_have_gap,
        )
    return groups
