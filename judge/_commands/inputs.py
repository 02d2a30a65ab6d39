"""The recipes for `judge gen` and `judge infer`."""

import os
from collections.abc import Sequence
from pathlib import Path

from judge._commands.ready import ready
from judge._files.decoding import typed_data
from judge._files.reading import MAX_INPUT_MB, read_bytes
from judge._formats import statement
from judge._formats.folder import PROB_SUFFIX, read_cases
from judge._jury.bounds import with_bounds
from judge._jury.jury import Jury
from judge._model.errors import UsageError
from judge._model.problem import Case, Problem
from judge._model.progress import unwatched
from judge._model.text import Msg
from judge._pool.choose import Workers

NO_DESCRIPTION = Msg(
    "no description fits the samples. Write one, and give it to judge stress with --input."
)


def with_working_programs(problem: Problem) -> Problem:
    """Sets aside those of a collection's programs that do not work, as judging does."""
    return ready(problem, Workers(), unwatched, problem.limits.seconds)


def family_names(problem: Problem) -> list[str]:
    """Names every family that a problem can make inputs of."""
    return list(Jury(with_bounds(with_working_programs(problem))).families)


def generate(problem: Problem, family: str | None, seed: int | None, size: int) -> bytes:
    """Makes one input. The seed is random by default, and chooses the family by default."""
    problem = with_working_programs(problem)
    jury = Jury(problem)
    if problem.inputs.seeks_bounds and (
        family not in jury.families if family else not jury.families
    ):
        jury = Jury(with_bounds(problem))
    names = list(jury.families)
    if seed is None:
        seed = int.from_bytes(os.urandom(4))
    if not family and names:
        family = names[seed % len(names)]
    jury.check_family(family or "")
    return jury.generate(family or "", "gen", seed, size)


def draft_for(cases: Sequence[Case]) -> str:
    """Drafts a description of some cases' inputs, or raises UsageError if none fits them."""
    from judge._inputs.infer.samples.drafts import draft

    inputs = (case.input for case in cases)
    saved = (read_bytes(each, MAX_INPUT_MB) if isinstance(each, Path) else each for each in inputs)
    samples = [typed_data(data).decode(errors="replace") for data in saved]
    if not any(sample.strip() for sample in samples):
        raise UsageError(Msg("the samples are empty, so there is no input to describe"))
    if text := draft(samples):
        return text
    raise UsageError(NO_DESCRIPTION)


def infer(paths: Sequence[Path]) -> tuple[str, Sequence[Msg]]:
    """Drafts a description of a statement, or of input files and the cases in some folders.

    It comes with whatever is in doubt about a statement.
    """
    first = paths[0]
    folder = first.parent if first.name in statement.FILE_NAMES else first
    if statement.detect(folder, None) and (problem := statement.load(folder, None)).calls:
        if not (description := problem.inputs.description):
            raise UsageError(NO_DESCRIPTION)
        return description.text, description.doubts
    cases: list[Case] = []
    for path in paths:
        holds_cases = path.is_dir() or path.suffix == PROB_SUFFIX
        cases += read_cases(path).cases if holds_cases else [Case(path.name, path, None)]
    return draft_for(cases), ()
