"""Says whether an input is a fair test, for a problem whose own code cannot be relied on.

A validator may allow more than the site's real tests did, and a reference that passed those may
then crash, overflow or be slow. None of that is the contestant's fault.
"""

from dataclasses import replace

from judge._jury.checkers.check import check
from judge._jury.jury import Jury
from judge._jury.overflow import overflow_of, overflows, references_of
from judge._jury.programs import LIMITS, error_for, failure_of, jury_program
from judge._jury.validators import own_validation
from judge._model.errors import InputError, JudgeError, Stalled, Unsure
from judge._model.problem import Allowance, Command
from judge._model.runs import Limits, Stop, Verdict
from judge._model.text import Msg
from judge._programs.outcomes import execute

# A right program may be slower than the reference, and the site's tests gentler than ours.
_SHARE_OF_THE_LIMIT = 0.6
MADE_UP_GROUP = "extreme"  # of a suite
MAY_BE_HARSH = Msg(
    "The judge made this input up, as far as the problem's validator allows, and the reference "
    "passes it. The site's own tests may be gentler."
)


def limits_for(jury: Jury, reference: Command) -> Limits:
    """Gives the limits that a submission in the reference's language would have."""
    problem = jury.problem
    allowance = problem.site.allowances.get(jury_program(reference).language.id, Allowance())
    return replace(allowance.apply(problem.limits), output_mb=LIMITS.output_mb)


def _answer_of(jury: Jury, reference: Command, data: bytes, is_made_up: bool) -> bytes:
    """Runs a reference within the problem's limits."""
    limits = limits_for(jury, reference)
    if is_made_up:
        limits = replace(limits, seconds=limits.seconds * _SHARE_OF_THE_LIMIT)
    outcome = execute(jury_program(reference), data, limits, role=str(reference))
    if outcome.run.stop is Stop.WALL:
        raise error_for(reference, outcome)
    if outcome.verdict is not Verdict.AC:
        raise Unsure(failure_of(reference, outcome))
    return outcome.run.output


def sure_answer(jury: Jury, data: bytes, is_made_up: bool) -> bytes:
    """Gives the answer to a valid input that every reference passes, or raises Unsure.

    More is asked of an input that `is_made_up` by the judge, and not by the problem's authors.
    Those have been validated already.
    """
    problem = jury.problem
    for validator in problem.inputs.validators:
        if isinstance(validator, Command):
            jury_program(validator)  # one that does not compile must not drop every failure
    try:
        if not is_made_up:
            own_validation(jury.functions, data)
    except InputError as error:
        raise Unsure(Msg("{reason}", reason=error.cause)) from None
    except Stalled:
        raise
    except JudgeError as error:  # it crashed, or took too long
        raise Unsure(error.message) from None
    if not isinstance(problem.answers.reference, Command):
        return b""
    answers = {each: _answer_of(jury, each, data, is_made_up) for each in references_of(problem)}
    reference = next((each for each in answers if not overflows(each, data)), None)
    if not reference:
        raise overflow_of(problem.answers.reference)
    answer = answers.pop(reference)
    if problem.answers.checker and check(jury, data, answer, answer)[0] is not Verdict.AC:
        raise Unsure(Msg("the checker does not accept {name}", name=str(reference)))
    for other, output in answers.items():
        if check(jury, data, answer, output)[0] is not Verdict.AC and not overflows(other, data):
            raise Unsure(Msg("{one} and {other} disagree", one=str(reference), other=str(other)))
    return answer


def doubt_about(jury: Jury, data: bytes, is_made_up: bool) -> Msg | None:
    """Says why a failure on this input should not count, if there is a reason."""
    try:
        if jury.problem.provenance.doubts_inputs:
            sure_answer(jury, data, is_made_up)
    except (Unsure, Stalled) as error:
        return error.message
    return None
