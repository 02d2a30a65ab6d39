"""The task that judges cases, and what is kept of each."""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass

from judge._checkers.boards import printed_for_each, wrong_boards
from judge._model.problem import Case, content
from judge._model.results import CaseResult, Failure, Trial
from judge._model.runs import Stop, Verdict
from judge._model.text import Msg
from judge._pool.identity import worker_name
from judge._problems.jury import Jury
from judge._workflows.tester import Setup, Tester, tester_for

SLICE_SECONDS = 0.2
_SHOWN_BYTES = 8192
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Judged:
    result: CaseResult
    failure: Failure | None = None
    notes: tuple[Msg, ...] = ()
    cut_off: bool = False  # stopped by the launcher, and so not merely near a limit


def _board_count(jury: Jury, trial: Trial) -> int:
    return int(trial.input.split(maxsplit=1)[0]) if jury.problem.batch else 1


def _wrong_boards(jury: Jury, trial: Trial) -> list[int]:
    if trial.verdict is Verdict.AC:
        return []
    batch, count = jury.problem.batch, _board_count(jury, trial)
    wrong = wrong_boards(batch, trial.answer, trial.output) if batch else []
    return [index for index in wrong if index < count] or [count - 1]


def describe_failure(jury: Jury, name: str, trial: Trial, board: int | None = None) -> Failure:
    """`board` is the index of the one at fault, where the output cannot tell."""
    data, expected, printed, count = (
        trial.input,
        trial.answer,
        trial.output,
        _board_count(jury, trial),
    )
    if board is None and trial.verdict is Verdict.WA:
        board = _wrong_boards(jury, trial)[0]
    if jury.problem.batch and board is not None and count > 1:
        data = jury.split(data)[board]
        expected, printed = (
            printed_for_each(jury.problem.batch, count, text)[board] for text in (expected, printed)
        )
    return Failure(
        name,
        trial.verdict,
        trial.outcome.reason,
        data[:_SHOWN_BYTES],
        expected[:_SHOWN_BYTES],
        printed[:_SHOWN_BYTES],
        trial.outcome.run.errors,
        board + 1 if board is not None and count > 1 else None,
        count,
    )


def _judge(tester: Tester, case: Case, describe: bool) -> Judged:
    trial = tester.cold(content(case.input), content(case.answer), case.checker_args)
    run, jury = trial.outcome.run, tester.jury
    _log.info(
        "%s on %s: %s in %.1f ms",
        tester.setup.recipe.source.name,
        case.name,
        trial.verdict,
        run.cpu_ms,
    )
    boards = _board_count(jury, trial)
    passed = boards - len(_wrong_boards(jury, trial))
    result = CaseResult(
        case.name,
        trial.verdict,
        run.cpu_ms,
        run.wall_ms,
        run.memory_kb,
        passed,
        boards,
        worker_name(),
    )
    failure = (
        describe_failure(jury, case.name, trial)
        if describe and trial.verdict is not Verdict.AC
        else None
    )
    return Judged(result, failure, trial.outcome.notes, run.stop is not Stop.NONE)


def judge_cases(setup: Setup, cases: Sequence[Case]) -> list[Judged]:
    """Judges as many of `cases` as fit a slice of time, so that slow ones are shared out."""
    tester, deadline = tester_for(setup), time.monotonic() + SLICE_SECONDS
    judged: list[Judged] = []
    described = False
    for case in cases:
        judged.append(_judge(tester, case, describe=not described))
        verdict = judged[-1].result.verdict
        described |= verdict not in (Verdict.AC, Verdict.TLE)  # a TLE may yet be overturned
        if time.monotonic() > deadline:
            break
    return judged
