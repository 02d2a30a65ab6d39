"""Shrinks a failing input with a real program, and confirms the result cold."""

import re
from collections.abc import Iterator
from dataclasses import replace

from judge._model.errors import InputError, JudgeError
from judge._model.results import Finding, Trial
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._workflows.probes import everyday_families, probes
from judge._workflows.shrinking import Boards, Shrinker, weight
from judge._workflows.suite_generation import pinned_cases
from judge._workflows.tester import DIFFERS_WARM, Tester
from judge._workflows.text_steps import text_steps

_TRIES, _SLOW_TRIES = 4000, 300
_SECONDS, _HANG_SECONDS = 15, 5
_HANG_LIMIT_SECONDS = 0.25
_REPEATS = 3
_FRESH_DRAWS = 60
_EXCEPTION = re.compile(rb"\b\w+(?:Error|Exception)\b|(?<=AddressSanitizer: )[\w-]+")
UNSTEADY = Msg(
    "Its output changes from run to run on the same input, so this was not shrunk. "
    "Look for memory that is read before it is set, an index out of bounds, or random numbers."
)
OUT_OF_BUDGET = Msg("Shrinking stopped at its budget, so a smaller input may exist.")


def _manner(trial: Trial) -> object:
    """What two failures share if they are the same failure."""
    if trial.verdict is not Verdict.RE:
        return trial.verdict
    return trial.outcome.reason, _EXCEPTION.findall(trial.outcome.run.errors)[-1:]


def is_steady(tester: Tester, trial: Trial) -> bool:
    repeats = 0 if trial.verdict in (Verdict.TLE, Verdict.MLE, Verdict.OLE) else _REPEATS
    for _ in range(
        repeats * 3 if tester.starts_quickly and not tester.is_warm else min(repeats, 2)
    ):
        again = tester.cold(trial.input, trial.answer)
        if again.verdict is not trial.verdict or (
            trial.verdict is Verdict.WA and again.output != trial.output
        ):
            return False
    return True


def _fresh_boards(tester: Tester) -> Iterator[bytes]:
    jury = tester.jury
    boards = [
        board
        for group in jury.problem.groups
        for _, data in pinned_cases(jury, group)
        for board in jury.split(data)
    ]
    if not jury.problem.shrinker and jury.families:
        boards += probes(jury, everyday_families(jury), _FRESH_DRAWS, largest=10)
    yield from sorted(boards, key=weight)


def _shrink(tester: Tester, failure: Trial, hasty: bool) -> tuple[Shrinker, int]:
    """The shrinker when it has done, and the index of the board at which the failure showed.

    A hasty test takes warm runs at their word, and calls a program hung well before its limit.
    """
    jury, limits = tester.jury, tester.setup.limits
    hangs = failure.verdict is Verdict.TLE
    if hangs and hasty:
        limits = replace(limits, seconds=min(limits.seconds, _HANG_LIMIT_SECONDS))

    def fails(boards: Boards) -> bool:
        try:
            data = jury.clean(jury.join(boards))
            trial = (
                tester.quick(data, limits)
                if hasty and not hangs
                else tester.cold(data, limits=limits)
            )
        except (InputError, JudgeError):  # invalid, or beyond the reference
            return False
        return _manner(trial) == _manner(failure)

    def steps(board: bytes) -> Iterator[bytes]:
        return (
            jury.smaller(board)
            if jury.problem.shrinker
            else text_steps(board, bool(jury.problem.validators))
        )

    tries = _TRIES if tester.starts_quickly else _SLOW_TRIES
    fresh = list(_fresh_boards(tester))  # now, or a slow generator would use up the budget
    shrinker = Shrinker(
        jury.split(failure.input), fails, tries, _HANG_SECONDS if hangs else _SECONDS
    )
    board = shrinker.shortest_prefix() - 1
    shrinker.shrink(steps, fresh, fresh_first=hangs or not jury.problem.shrinker)
    return shrinker, board


def smallest_failure(tester: Tester, failure: Trial) -> tuple[Finding, int | None]:
    jury, notes = tester.jury, []
    for hasty in (True, False):
        shrinker, board = _shrink(tester, failure, hasty)
        smallest = (
            tester.cold(jury.clean(jury.join(shrinker.boards))) if shrinker.steps else failure
        )
        if _manner(smallest) == _manner(failure):
            break
        if tester.is_warm and failure.verdict is not Verdict.TLE:
            notes.append(DIFFERS_WARM)
        tester.go_cold()
    else:
        return Finding(failure, notes=(UNSTEADY,)), None
    if not is_steady(tester, smallest):
        return Finding(failure, notes=(UNSTEADY,)), None
    if shrinker.exhausted:
        notes.append(OUT_OF_BUDGET)
    if shrinker.steps and not jury.problem.validators:
        notes.append(
            Msg("There is no validator, so the shrunk input may be outside the constraints.")
        )
    return Finding(smallest, shrinker.steps, notes=tuple(notes)), board


def why_several(tester: Tester, trial: Trial, boards: Boards) -> Msg:
    stops_early = len(trial.output.split()) < len(trial.answer.split())
    if trial.verdict is Verdict.TLE:
        return Msg("It takes these {count} boards together to run out of time.", count=len(boards))
    if (trial.verdict is Verdict.WA and stops_early) or any(
        tester.cold(board).verdict is not Verdict.AC for board in dict.fromkeys(boards)
    ):
        return Msg(
            "It takes {count} boards to fail in this way. "
            "Check that it answers as many boards as the input has.",
            count=len(boards),
        )
    return Msg(
        "It takes these {count} boards in a row; each passes alone. "
        "Something is left over from one board to the next: reset it for each.",
        count=len(boards),
    )
