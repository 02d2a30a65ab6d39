"""Chooses how a failing input is made smaller: by the problem's code, or by a description."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, takewhile
from typing import TYPE_CHECKING, Any

from judge._inputs.shrink.shrinker import weight
from judge._jury.draws import authors_inputs, cheap_boards, everyday_families
from judge._jury.jury import Jury
from judge._model.budget import Budget
from judge._model.errors import Stalled
from judge._model.problem import Case, InputDescription, Problem, content
from judge._suites.generation import pinned_cases

if TYPE_CHECKING:
    from judge._jury.described import Described

# A description draws far more cheaply than a generator that may be a program.
_DRAWS, _DESCRIBED_DRAWS = 80, 400
_LARGEST_FRESH = 20
_FIRST_SEEDS = range(501)  # whether one counts from 0 or from 1, these hold the first 500
_MOST_TO_INFER_FROM = 120


@dataclass(frozen=True)
class ShrinkSteps:
    """All that a shrinker needs to know of a problem's inputs."""

    smaller: Callable[[bytes], Iterable[bytes]]
    order: Callable[[bytes], Any]
    fresh: Sequence[bytes]  # small boards that have nothing to do with the failure, lightest first
    layout: "Described | None" = None  # written or inferred
    authors_inputs: Sequence[bytes] = ()  # those of `fresh` that the judge did not make up


def given_inputs(jury: Jury, budget: Budget) -> list[bytes]:
    """Lists a collection's short fixed inputs, and the first that each of its generators makes."""
    inputs: list[bytes] = []
    try:
        if jury.problem.provenance.doubts_inputs:
            inputs += takewhile(lambda _: budget.has_time(), authors_inputs(jury, _FIRST_SEEDS))
    except Stalled:
        budget.cut_short()
    return inputs


def _fresh_boards(jury: Jury) -> list[bytes]:
    """Lists the pinned boards and, unless the problem shrinks by itself, some small new ones."""
    boards = [
        board
        for group in jury.problem.inputs.groups
        if jury.problem.inputs.narrowed_to in (None, group.name)
        for _, data in pinned_cases(jury, group)
        for board in jury.structure.parse(data)
    ]
    if not jury.problem.inputs.shrinker and any(map(jury.has_sizes, jury.families)):
        draws = _DRAWS if jury.problem.inputs.generators else _DESCRIBED_DRAWS
        families = list(filter(jury.has_sizes, everyday_families(jury)))
        boards += (each.data for each in cheap_boards(jury, families, draws, _LARGEST_FRESH))
    return boards


def _vets_layout(problem: Problem) -> bool:
    """Says whether a whole input is validated. A group's validator may check only its own bound."""
    if problem.inputs.narrowed_to and not problem.inputs.description:
        return len(problem.inputs.validators) > 1
    return problem.can_validate


def _inferred(jury: Jury, boards: Sequence[bytes]) -> "Described | None":
    """Describes what all the boards obey. With a validator to ask, the bounds are left wide."""
    from judge._inputs.infer.samples.drafts import obeyed_by
    from judge._jury.described import described

    texts = [board.decode(errors="replace") for board in boards]
    text = obeyed_by(texts, loose=_vets_layout(jury.problem))
    return described(InputDescription(text)) if text else None


def steps_for(
    jury: Jury, failing: Sequence[bytes], others: Sequence[Case], given: Sequence[bytes]
) -> ShrinkSteps:
    """Gives the steps for some failing boards, from further cases and the `given_inputs`."""
    fresh = sorted([*given, *_fresh_boards(jury)], key=weight)
    known = (board for case in others for board in jury.structure.parse(content(case.input)))
    steps = steps_like(jury, chain(failing, given[:_MOST_TO_INFER_FROM] or fresh, known))
    return replace(steps, fresh=fresh, authors_inputs=given)


def steps_like(jury: Jury, examples: Iterable[bytes]) -> ShrinkSteps:
    """Gives the steps alone. The `examples` are read only if a layout has to be inferred."""
    from judge._inputs.shrink.text_steps import text_steps

    problem = jury.problem
    if problem.inputs.shrinker:
        return ShrinkSteps(jury.smaller, jury.structure.order, (), jury.described)
    is_complete = problem.inputs.description and not (
        problem.inputs.description.is_guess and problem.inputs.generators
    )
    layout = jury.described if is_complete else _inferred(jury, list(examples))

    def smaller(board: bytes) -> Iterator[bytes]:
        # Steps that know no layout are safe only where a validator vets each one.
        is_vetted = problem.inputs.validators and _vets_layout(problem)
        blind = text_steps(board) if is_vetted and not is_complete else ()
        return chain(layout.smaller(board) if layout else (), blind)

    order = layout.order if layout and not problem.inputs.shrink_key else jury.structure.order
    return ShrinkSteps(smaller, order, (), layout)
