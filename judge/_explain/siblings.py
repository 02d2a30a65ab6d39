"""Notices a program that solves a neighbouring problem with the same input."""

from contextlib import suppress
from dataclasses import replace

from judge._explain.inquiry import Inquiry
from judge._formats.catalog import siblings_of
from judge._judging.runner import Runner
from judge._jury.checkers.check import check
from judge._jury.jury import Jury
from judge._model.errors import InputError
from judge._model.problem import Problem, content
from judge._model.progress import unwatched
from judge._model.results import Trial
from judge._model.runs import Verdict
from judge._pool.choose import Workers
from judge._suites.selection import select_cases


def _is_right_for(sibling: Jury, trial: Trial) -> bool:
    """Says whether the trial's output would be accepted by the sibling."""
    if trial.verdict not in (Verdict.AC, Verdict.WA):
        return False
    try:
        answer = sibling.solve(sibling.clean(trial.input))
    except InputError:
        return False
    return check(sibling, trial.input, answer, trial.output)[0] is Verdict.AC


def _refutation(runner: Runner, sibling: Problem) -> Trial | None:
    """Runs the program on the sibling's own suite, and gives the first case that it gets wrong."""
    jury = Jury(sibling)
    cases, _ = select_cases(sibling, None, (), Workers(1), unwatched)
    for case in cases:
        trial = runner.run_warm(content(case.input), answer=content(case.answer))
        if not _is_right_for(jury, trial):
            return trial
    return None


def find_sibling(inquiry: Inquiry) -> Inquiry:
    """Looks for a sibling whose whole suite the program passes.

    The cases that rule a sibling out are kept. They are where the program differs from a near
    miss, so they can rule out a known mistake too.
    """
    if not inquiry.problem.teaching.siblings or not inquiry.may_have_a_name:
        return inquiry
    runner = inquiry.runner
    for sibling in siblings_of(inquiry.problem):
        if _is_right_for(Jury(sibling), inquiry.smallest):
            trial = _refutation(runner, sibling)
            if not trial:
                return inquiry.found(sibling=sibling.id)
            with suppress(InputError):
                own_trial = runner.run_warm(inquiry.jury.clean(trial.input))
                inquiry = replace(inquiry, refutations=(*inquiry.refutations, own_trial))
    return inquiry
