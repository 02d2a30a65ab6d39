"""From a failing input to the smallest one, its explanation and the likely mistake."""

import logging
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from judge._checkers.check import check
from judge._files.folders import cache_folder
from judge._files.writing import write_file
from judge._model.errors import JudgeError
from judge._model.problem import Case, content
from judge._model.results import Failure, Finding, Trial
from judge._model.runs import Outcome, Run, Stop, Verdict
from judge._model.text import Msg
from judge._workflows.case_runs import describe_failure
from judge._workflows.diagnosis import diagnose
from judge._workflows.slips import find_slip, solved_sibling
from judge._workflows.smallest_failure import (
    OUT_OF_BUDGET,
    UNSTEADY,
    is_steady,
    smallest_failure,
    why_several,
)
from judge._workflows.tester import Setup, Tester, tester_for

_KEPT_BYTES = 64 * 1024
_log = logging.getLogger(__name__)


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
    if not is_steady(tester, trial):
        return describe_failure(jury, name, trial), Finding(_cut_down(trial), notes=(UNSTEADY,))
    finding, board = smallest_failure(tester, trial)
    smallest = finding.smallest
    # The original has more ways to go wrong, and the smallest is what the report shows.
    slip = find_slip(tester, trial)
    if slip and finding.steps:
        slip = find_slip(tester, smallest) or slip
    failure = describe_failure(jury, name, trial, None if trial.verdict is Verdict.WA else board)
    boards = jury.split(smallest.input)
    finding = replace(finding, smallest=_cut_down(smallest), slip=slip)
    if slip or UNSTEADY in finding.notes:
        return failure, finding
    if len(boards) > 1 and OUT_OF_BUDGET not in finding.notes:
        finding = replace(finding, notes=(why_several(tester, smallest, boards), *finding.notes))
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
                Trial(data, answer, Outcome(seen.verdict, run, seen.reason)), notes=(UNSTEADY,)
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
