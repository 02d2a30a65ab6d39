"""Draws the patterns of a problem's description, and has its validator vet them."""

from judge._inputs.generate.generation import in_pattern
from judge._inputs.generate.patterns import InputPattern
from judge._inputs.language.model import Description
from judge._jury.draws import Draw, made_by
from judge._jury.jury import Jury
from judge._jury.validators import own_validation
from judge._model.errors import InputError, JudgeError
from judge._model.rng import Rng

WORST_CASE = "worst-case"  # as a family, and as a group


def description_of(jury: Jury) -> Description | None:
    """Gives the description whose patterns can be drawn, if the problem makes inputs from one."""
    problem = jury.problem
    if problem.inputs.batch or problem.interactor or not jury.large_families:
        return None
    return jury.described.description if jury.described else None


def draw_pattern(jury: Jury, pattern: InputPattern, size: int, seed: object = 0) -> Draw | None:
    """Makes a valid input of a pattern, or gives None."""
    description = description_of(jury)
    text = description and in_pattern(description, pattern, Rng(f"{seed}/{WORST_CASE}", 0), size)
    if not text:
        return None
    try:
        data = own_validation(jury.functions, text.encode())
    except (InputError, JudgeError):
        return None
    return Draw(data, made_by(jury, pattern.family), (WORST_CASE,), size)
