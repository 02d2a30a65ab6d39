"""Sends an output to whichever checker its problem has."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Real

from judge._jury.checkers.awards import Ruling, awarded
from judge._jury.checkers.comparison import compare
from judge._jury.checkers.flags import SEVERAL_ANSWERS, parse_flags
from judge._jury.checkers.hints import leniency_notes, near_miss
from judge._jury.functions import not_text
from judge._jury.jury import Jury
from judge._model.data import Data
from judge._model.errors import InputError, JudgeError
from judge._model.problem import Command
from judge._model.runs import Outcome, Verdict
from judge._model.subtasks import Award
from judge._model.text import Msg

_SECONDS = 10
NEEDS_CHECKER = Msg(
    "The statement allows several answers, so a checker is needed to tell a wrong one. Give it "
    "with --checker."
)


def rule_on(jury: Jury, data: Data, answer: Data, output: Data, args: Sequence[str] = ()) -> Ruling:
    """Judges an output. Gives AC, WA, or JE if the checker itself fails, with any award."""
    problem = jury.problem
    checker = problem.answers.checker
    args = (*problem.answers.checker_args, *args)
    if isinstance(checker, Command):
        from judge._jury.checkers.external import ask_checker

        return ask_checker(checker, data, answer, output, args, problem.scoring)
    if checker is None:
        reason = compare(answer, output, args).reason
        if reason and SEVERAL_ANSWERS in args:
            return Ruling(Verdict.JE, NEEDS_CHECKER)
        return Ruling(Verdict.WA, reason) if reason else Ruling(Verdict.AC)
    jury.functions.resolve(checker)
    try:
        said = jury.functions.call(checker, data[:], answer[:], output[:], seconds=_SECONDS)
    except JudgeError as error:
        return Ruling(Verdict.JE, error.message)
    except InputError as error:
        return Ruling(Verdict.WA, error.cause)
    if said is None or said is True:
        return Ruling(Verdict.AC)
    if said is False or isinstance(said, str | Msg):
        return Ruling(Verdict.WA, said or "")
    if isinstance(said, Real) and problem.scoring:
        return awarded(checker, problem.scoring, Award(float(said)))
    return Ruling(Verdict.JE, not_text(checker, said).message)


def check(
    jury: Jury, data: Data, answer: Data, output: Data, args: Sequence[str] = ()
) -> tuple[Verdict, Msg | str]:
    """Gives the verdict on an output, with the reason."""
    ruled = rule_on(jury, data, answer, output, args)
    return ruled.verdict, ruled.reason


def checked(
    jury: Jury, data: Data, answer: Data, outcome: Outcome, args: Sequence[str] = ()
) -> Outcome:
    """Gives a run that ended well its verdict, with any hint about the way of comparing."""
    problem, output = jury.problem, outcome.run.whole_output
    if outcome.verdict is not Verdict.AC:
        return outcome
    # A package or a statement says for itself how to compare.
    if problem.arbiter or problem.inputs.cases_are_exact or problem.calls:
        return rule_on(jury, data, answer, output, args).applied_to(outcome)
    args = (*problem.answers.checker_args, *args)
    compared = compare(answer, output, args)
    if compared.reason:
        hint = near_miss(answer, output, args)
        return replace(outcome, verdict=Verdict.WA, reason=compared.reason, hint=hint)
    notes = leniency_notes(compared)
    if notes and not parse_flags(args).is_chosen:
        return replace(outcome, notes=(*outcome.notes, *notes))
    return outcome
