"""From a failing input to the smallest one, its explanation and the likely mistake."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from judge._checkers.check import check
from judge._files.folders import cache_folder
from judge._files.writing import write_file
from judge._model.errors import InputError, JudgeError
from judge._model.problem import Case, content
from judge._model.results import Failure, Finding, Trial
from judge._model.runs import Outcome, Run, Stop, Verdict
from judge._model.text import Msg
from judge._workflows.case_runs import describe_failure
from judge._workflows.diagnosis import diagnose
from judge._workflows.probes import everyday_families, probes
from judge._workflows.shrinking import Boards, Shrinker, weight
from judge._workflows.slips import find_slip, solved_sibling
from judge._workflows.suite_generation import pinned_cases
from judge._workflows.tester import DIFFERS_WARM, Setup, Tester, tester_for
from judge._workflows.text_steps import text_steps

_TRIES, _SLOW_TRIES = 4000, 300
_SECONDS, _HANG_SECONDS = 15, 5
_HANG_LIMIT_SECONDS = 0.25
_REPEATS = 3
_FRESH_DRAWS = 60
_KEPT_BYTES = 64 * 1024
_EXCEPTION = re.compile(rb"\b\w+(?:Error|Exception)\b|(?<=AddressSanitizer: )[\w-]+")
_UNSTEADY = Msg(
    "Its output changes from run to run on the same input, so this was not shrunk. "
    "Look for memory that is read before it is set, an index out of bounds, or random numbers."
)
_OUT_OF_BUDGET = Msg("Shrinking stopped at its budget, so a smaller input may exist.")
_log = logging.getLogger(__name__)


def _manner(trial: Trial) -> object:
    """What two failures share if they are the same failure."""
    if trial.verdict is not Verdict.RE:
        return trial.verdict
    return trial.outcome.reason, _EXCEPTION.findall(trial.outcome.run.errors)[-1:]


def _is_steady(tester: Tester, trial: Trial) -> bool:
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


def _smallest(tester: Tester, failure: Trial) -> tuple[Finding, int | None]:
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
        return Finding(failure, notes=(_UNSTEADY,)), None
    if not _is_steady(tester, smallest):
        return Finding(failure, notes=(_UNSTEADY,)), None
    if shrinker.exhausted:
        notes.append(_OUT_OF_BUDGET)
    if shrinker.steps and not jury.problem.validators:
        notes.append(
            Msg("There is no validator, so the shrunk input may be outside the constraints.")
        )
    return Finding(smallest, shrinker.steps, notes=tuple(notes)), board


def _why_several(tester: Tester, trial: Trial, boards: Boards) -> Msg:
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


def _jury_disagrees(tester: Tester, trial: Trial) -> bool:
    """Whether the answer, from a user's file or other program, is not the reference's."""
    jury = tester.jury
    if not jury.problem.reference or jury.problem.interactive or jury.problem.package_format:
        return False
    return check(jury, trial.input, jury.solve(trial.input), trial.answer)[0] is Verdict.WA


def _cut_down(trial: Trial) -> Trial:
    run = replace(trial.outcome.run, output=trial.output[:_KEPT_BYTES], files=())
    return replace(trial, outcome=replace(trial.outcome, run=run))


def investigate(tester: Tester, name: str, trial: Trial) -> tuple[Failure, Finding]:
    jury = tester.jury
    if not _is_steady(tester, trial):
        return describe_failure(jury, name, trial), Finding(_cut_down(trial), notes=(_UNSTEADY,))
    finding, board = _smallest(tester, trial)
    smallest = finding.smallest
    # The original has more ways to go wrong, and the smallest is what the report shows.
    slip = find_slip(tester, trial)
    slip = slip and (find_slip(tester, smallest) or slip)
    failure = describe_failure(jury, name, trial, None if trial.verdict is Verdict.WA else board)
    boards = jury.split(smallest.input)
    finding = replace(finding, smallest=_cut_down(smallest), slip=slip)
    if slip or _UNSTEADY in finding.notes:
        return failure, finding
    if len(boards) > 1 and _OUT_OF_BUDGET not in finding.notes:
        finding = replace(finding, notes=(_why_several(tester, smallest, boards), *finding.notes))
    if smallest.verdict is Verdict.WA:
        finding = replace(finding, frames=tuple(jury.explain(boards[-1])))
    if _jury_disagrees(tester, smallest):
        note = Msg(
            "The problem's own reference disagrees with the expected output here; check that first."
        )
        return failure, replace(finding, notes=(*finding.notes, note))
    if len(boards) > 1 or smallest.verdict not in (Verdict.WA, Verdict.RE):
        return failure, finding
    evidence = [smallest]
    if failure.board and (original := jury.split(trial.input)[failure.board - 1]) != smallest.input:
        evidence.insert(0, tester.quick(original))
    return failure, replace(
        finding,
        diagnosis=diagnose(tester, evidence) if jury.mistakes else None,
        diagnosed=bool(jury.mistakes),
        sibling=solved_sibling(tester, smallest) if jury.problem.siblings else None,
    )


def investigate_case(setup: Setup, case: Case, seen: Failure) -> tuple[Failure, Finding | None]:
    """For a case that has failed. A fault in looking into it takes nothing from the verdict."""
    problem, data, answer = setup.problem, content(case.input), content(case.answer)
    if (
        case.checker_args
        or problem.package_format
        or not (problem.reference or problem.interactive)
    ):
        return seen, None  # nothing can say what is right for a smaller input
    tester = tester_for(setup)
    try:
        if seen.verdict is Verdict.TLE:  # not worth its time a third time over
            run = Run(Stop.CPU, 0, 0, 0, 0, output=seen.printed)
            trial = Trial(data, answer, Outcome(seen.verdict, run, seen.reason))
        else:
            trial = tester.cold(data, answer)
        if trial.verdict is not seen.verdict:
            run = Run(Stop.NONE, 0, 0, 0, 0, output=seen.printed, errors=seen.errors)
            return seen, Finding(
                Trial(data, answer, Outcome(seen.verdict, run, seen.reason)), notes=(_UNSTEADY,)
            )
        if trial.verdict is Verdict.WA and _jury_disagrees(tester, trial):
            note = Msg(
                "The answer file of {case} is not what the reference gives; check it first.",
                case=case.name,
            )
            return seen, Finding(_cut_down(trial), notes=(note,))
        return investigate(tester, case.name, trial)
    except JudgeError as error:
        _log.warning("could not look into %s: %s", case.name, error.message)
        return seen, None
    finally:
        tester.go_cold()


def save_finding(finding: Finding, folder: Path | None) -> Finding:
    """In the cache unless the user names a folder, since theirs is never touched unasked."""
    trial = finding.smallest
    name = sha256(trial.input).hexdigest()[:10]
    with suppress(*(() if folder else (JudgeError,))):
        folder = folder or cache_folder("counterexamples") / name
        write_file(folder / f"{name}.ans", trial.answer)
        write_file(folder / f"{name}.in", trial.input)
        return replace(finding, saved=folder)
    return finding
