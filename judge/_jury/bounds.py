"""Describes a problem's inputs up to their true bounds, which its validator is asked for."""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256

from judge import __version__
from judge._files.folders import PACKAGE, cache_folder
from judge._files.writing import write_file
from judge._jury.contents import fingerprint
from judge._jury.draws import authors_inputs
from judge._jury.jury import Jury
from judge._jury.programs import complaint_about, jury_program
from judge._model.budget import Budget
from judge._model.errors import JudgeError, Stalled
from judge._model.problem import Command, InputDescription, Problem
from judge._model.text import Msg
from judge._programs.dependencies import stamps

_INPUTS, _GUARD_SECONDS = 100, 90
CUT_SHORT = Msg(
    "The machine was too slow or too busy to find the inputs' bounds, so overflow and speed may be "
    "little tested. They will be sought again next time."
)
_log = logging.getLogger(__name__)


def _complaint(validator: Command, text: str) -> str | None:
    """Gives what the validator says against an input. One that it crashes on is not valid."""
    try:
        complaint = complaint_about(validator, text.encode())
    except Stalled:
        raise
    except JudgeError as error:
        return str(error)
    return str(complaint.values["said"]) if complaint else None


def _learn(validator: Command, inputs: Iterable[bytes], budget: Budget) -> str:
    """Infers a description from some inputs, and widens it. Gives "" if none fits."""
    from judge._inputs.infer.validator.complaints import Validator
    from judge._inputs.infer.validator.widening import widened

    jury_program(validator)  # so that one which does not compile is not taken to refuse everything
    complaint = partial(_complaint, validator)
    try:
        texts = (data.decode(errors="replace") for data in inputs)
        valid = [text for text in texts if not complaint(text)]
        return widened(valid, Validator(complaint, budget)) or ""
    except Stalled:
        budget.cut_short()
        return ""


def _described(problem: Problem, key: object, learn: Callable[[Budget], str]) -> Problem:
    """Gives a problem the description that was learned for a key, or learns it now.

    One that the clock cut short is not kept, and the problem gets a warning.
    """
    digest = sha256(ascii((key, __version__, stamps([PACKAGE / "_inputs"]))).encode())
    record = cache_folder("bounds") / digest.hexdigest()[:32]
    try:
        text = record.read_text("utf-8")
    except (OSError, ValueError):
        budget = Budget(_GUARD_SECONDS)
        text = learn(budget)
        if budget.is_cut_short:
            problem = problem.with_warnings(CUT_SHORT)
        else:
            with suppress(JudgeError):
                write_file(record, text.encode())
    _log.info("the inputs are taken to be: %s", text)
    return problem.with_inputs(description=InputDescription(text) if text else None)


def described_like(problem: Problem, validator: Command, inputs: Sequence[bytes]) -> Problem:
    """Gives a problem a description of inputs like these, as far as a validator lets them go."""
    key = (jury_program(validator).recipe.source, validator.args, inputs)
    return _described(problem, key, partial(_learn, validator, inputs))


def _learn_from_authors(jury: Jury, budget: Budget) -> str:
    """Learns a description from the fixed inputs, and the first that the generators make."""
    validator = jury.problem.inputs.validators[0]
    assert isinstance(validator, Command)
    seeds = range(1, 1 + _INPUTS // max(len(jury.families), 1))
    return _learn(validator, authors_inputs(jury, seeds), budget)


def with_bounds(problem: Problem) -> Problem:
    """Gives a problem that `seeks_bounds` its description, if one can be found. That is cached."""
    if (
        not problem.inputs.seeks_bounds
        or problem.inputs.description
        or CUT_SHORT in problem.warnings
    ):
        return problem
    return _described(problem, fingerprint(problem), partial(_learn_from_authors, Jury(problem)))
