"""Judges one program on some cases. It changes nothing, and returns a record of each."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge._judging.runner import Runner, cut_short, runner_for
from judge._judging.settings import Setup
from judge._jury.checkers.boards import lines_by_board, wrong_boards
from judge._jury.checkers.excerpts import excerpts_of
from judge._jury.jury import Jury
from judge._model.budget import Budget
from judge._model.problem import Case
from judge._model.results import CaseResult, Failure, Trial
from judge._model.runs import Outcome, Stop, Verdict
from judge._model.text import Msg
from judge._pool.identity import worker_name
from judge._process.protocol import CPU_MARGIN

SLICE_SECONDS = 0.2
_SHOWN_BYTES = 8192
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CaseRecord:
    """What is kept of one case: its result and, if it may be the first to fail, the details."""

    result: CaseResult
    failure: Failure | None = None
    notes: tuple[Msg, ...] = ()
    cut_off: bool = False  # stopped by the launcher, and so not merely near a limit
    outcome: Outcome | None = None  # of the failure, with a long output cut short


def _wrong_boards(jury: Jury, trial: Trial) -> dict[int, Msg | str]:
    """Finds the wrong boards of a failing file. A fault in splitting it leaves them unknown."""
    if trial.verdict is Verdict.JE or jury.structure.count(trial.input) == 1:
        return {}
    try:
        return wrong_boards(jury, trial)
    except Exception:
        _log.warning("could not tell the boards apart", exc_info=True)
        return {}


def describe_failure(
    jury: Jury, name: str, trial: Trial, board: int | None = None, args: Sequence[str] = ()
) -> Failure:
    """Cuts a failing trial down to the board at fault, with its own answer, output and reason.

    `board` is that board's index, for a crash or a hang, where the output cannot tell. `args` are
    the case's own flags for the comparison.
    """
    data, expected, printed = trial.input, trial.answer, trial.output
    reason, count = trial.outcome.reason, jury.structure.count(trial.input)
    if trial.verdict is Verdict.WA:
        board, reason = next(iter(_wrong_boards(jury, trial).items()), (None, reason))
    number = None
    if board is not None and count > 1:
        try:
            data = jury.structure.parse(data)[board]
            expected, printed = lines_by_board(jury, trial)[board]
            number = board + 1
        except Exception:
            _log.warning("could not tell the boards apart", exc_info=True)
            reason = trial.outcome.reason
    return Failure(
        case=name,
        verdict=trial.verdict,
        reason=reason,
        input=data[:_SHOWN_BYTES],
        expected=expected[:_SHOWN_BYTES],
        printed=printed[:_SHOWN_BYTES],
        errors=trial.outcome.run.errors,
        board=number,
        boards=count,
        excerpts=trial.excerpts
        or excerpts_of(jury.problem, data, expected, printed, args, trial.verdict),
        hint=trial.outcome.hint,
        is_answered=trial.is_answered,
    )


def _judge(runner: Runner, case: Case, describe: bool) -> CaseRecord:
    """Judges one case. With `describe`, a failure's details are kept too."""
    trial = runner.run_case(case)
    run, jury, name = trial.outcome.run, runner.jury, runner.setup.recipe.source.name
    _log.info("%s on %s: %s in %.1f ms", name, case.name, trial.verdict, run.cpu_ms)
    if run.own_cpu_ms is not None:
        facts = run.own_cpu_ms, run.writes, run.inputs, run.memory_kb
        _log.info("that is %.1f ms here, %d writes, %d calls of input(), and %d kB", *facts)
    passed = boards = jury.structure.count(trial.input)
    if trial.verdict is not Verdict.AC:
        passed -= len(_wrong_boards(jury, trial)) or 1
    result = CaseResult(
        name=case.name,
        verdict=trial.verdict,
        cpu_ms=run.cpu_ms,
        wall_ms=run.wall_ms,
        memory_kb=run.memory_kb,
        boards_passed=passed,
        boards=boards,
        host=worker_name(),
        award=trial.outcome.award,
    )
    # What a site's clock adds for reading and printing is the same on every run.
    is_far_over = run.cpu_ms > CPU_MARGIN * 1000 * runner.setup.limits.seconds
    cut_off = run.stop is not Stop.NONE or is_far_over
    record = CaseRecord(result, notes=trial.outcome.notes, cut_off=cut_off)
    if describe and trial.verdict is not Verdict.AC:
        failure = describe_failure(jury, case.name, trial, args=case.checker_args)
        return replace(record, failure=failure, outcome=cut_short(trial.outcome))
    return record


def judge_cases(setup: Setup, cases: Sequence[Case]) -> list[CaseRecord]:
    """Judges as many of `cases` as fit a slice of time, so that slow ones are shared out."""
    runner, turn = runner_for(setup), Budget(SLICE_SECONDS)
    records: list[CaseRecord] = []
    has_failed = False
    for case in cases:
        records.append(_judge(runner, case, describe=not has_failed))
        if records[-1].result.verdict not in (Verdict.AC, Verdict.TLE):  # a TLE may be overturned
            has_failed = True
        if not turn.has_time():
            break
    return records
