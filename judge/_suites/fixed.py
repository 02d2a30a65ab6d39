"""Makes the inputs that a problem lists one by one, as files or as generator lines."""

import shlex
from functools import partial
from pathlib import Path

from judge._jury.given_inputs import fixed_data
from judge._jury.jury import Jury
from judge._model.errors import InputError, JudgeError
from judge._model.problem import FixedInput, Problem
from judge._model.progress import Progress
from judge._model.text import Msg
from judge._pool.base import Pool


def _clean_input(problem: Problem, fixed: FixedInput) -> bytes:
    """Reads or generates one input, and holds it to the constraints of its group."""
    jury, source = Jury(problem.within(fixed.name)), fixed.source
    if isinstance(source, Path):
        return jury.clean_file(fixed_data(fixed), source)
    line = shlex.join((str(source), *source.args))
    try:
        return jury.clean(fixed_data(fixed))
    except InputError as error:
        cause = Msg(
            "the generator '{name}' made an invalid input: {cause}", name=line, cause=str(error)
        )
    except JudgeError as error:
        cause = error.message
    raise JudgeError(Msg("{case} cannot be made: {cause}", case=fixed.name, cause=cause))


def fixed_inputs(problem: Problem, pool: Pool, progress: Progress) -> dict[str, bytes]:
    """Gives the clean form of every fixed input, by name and in order."""
    if not problem.inputs.fixed:
        return {}
    tasks = [partial(_clean_input, problem, fixed) for fixed in problem.inputs.fixed]
    made = pool.in_order(tasks, partial(progress, Msg("Generating {problem}", problem=problem.id)))
    return {fixed.name: data for fixed, data in zip(problem.inputs.fixed, made, strict=True)}
