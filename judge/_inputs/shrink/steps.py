"""Offers smaller inputs that are valid by a description, and orders those of equal weight.

`removal`, `lowering` and `double_steps` propose steps. `restore_constraints` mends or refuses each.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from typing import Any

from judge._inputs.analysis.roles import roles_of
from judge._inputs.language.model import Description, Values, Variable
from judge._inputs.shrink.double_steps import nudged_removals, paired_removals, reshaped_grids
from judge._inputs.shrink.lowering import Lowering, cells_of
from judge._inputs.shrink.removal import ENDS_ONLY, removals
from judge._inputs.shrink.restore_constraints import restored
from judge._inputs.shrink.shrinker import weight
from judge._inputs.text.reading import read
from judge._inputs.text.validation import first_breach
from judge._inputs.text.writing import write
from judge._model.errors import InputError

# A step costs about as much as the input has characters, so a long input is given fewer of them.
_STEP_OVERHEAD = 500  # in characters
_WORK_PER_KIND = 200_000  # in characters, for the spans of one length or the cells of one variable
_MOST_WASTED_WORK = 4_000_000  # in characters, on a run of refused steps of one kind
_LEAST_PATIENCE = 4  # refused steps in a row
_MOST_DOUBLE_STEPS = 60  # of each kind


def _order_of(description: Description, values: Values, text: str) -> tuple[Any, ...]:
    """Gives the sort key of an input that has been read."""
    roles, fractions, costs = roles_of(description), 0, list[Any]()
    for name, variable in description.variables.items():
        cells = cells_of(values, variable)
        if variable.kind == "text":
            ranks = {symbol: rank for rank, symbol in enumerate(roles.symbols[name])}
            costs += [ranks.get(cell, len(ranks)) for cell in cells]
        else:
            costs += map(abs, cells)
        if variable.kind == "real":
            fractions += sum(cell.denominator > 1 for cell in cells)
    return False, fractions, sum(costs), costs, text


def order(description: Description, text: str) -> tuple[Any, ...]:
    """Gives the sort key among inputs of equal weight. One that cannot be read comes last.

    Whole numbers come before fractions; then numbers nearer to 0, and background or earlier
    symbols, come first.
    """
    try:
        return _order_of(description, read(description, text), text)
    except InputError:
        return True, 0, 0, [], text


def _free(description: Description) -> list[Variable]:
    """Lists the variables that can change while the input keeps its shape."""
    written = (each for each in description.variables.values() if not each.is_unwritten)
    return [each for each in written if each.name not in description.counts]


def _kinds_of_step(
    description: Description, values: Values, most: int
) -> Iterator[Iterator[Values | None]]:
    """Yields the steps of each kind, boldest first."""
    for spans_per_length in dict.fromkeys((ENDS_ONLY, most)):
        for variable in description.variables.values():
            yield removals(description, values, variable, spans_per_length)
    free = _free(description)
    each = [Lowering(description, values, [variable], most) for variable in free]
    wholes = [variable for variable in free if variable.kind == "whole" and not variable.options]
    joint = [Lowering(description, values, wholes, most)] if len(wholes) > 1 else []
    yield from map(Lowering.all_at_once, joint + each)
    yield from map(Lowering.by_spans, each)
    yield from map(Lowering.equal_together, joint + each)
    yield from map(Lowering.singly, each)
    yield from map(Lowering.reordered, each)
    yield from map(Lowering.in_pairs, each + joint)


def _double_steps(
    description: Description, values: Values, most: int
) -> Iterator[Iterator[Values | None]]:
    """Yields the kinds of step that make two changes at once. They are many, and seldom work."""
    yield paired_removals(description, values, most)
    yield reshaped_grids(description, values, most)
    yield nudged_removals(description, values, _free(description), most)


def _until_refused(texts: Iterator[str | None], patience: int) -> Iterator[str]:
    """Yields the steps that came to a text, until so many in a row have not."""
    refused = 0
    for text in texts:
        refused = 0 if text else refused + 1
        if text:
            yield text
        elif refused == patience:
            return


def smaller(description: Description, text: str) -> Iterator[str]:
    """Yields valid inputs that are lighter than a valid one, or as heavy and earlier in `order`."""
    try:
        values = read(description, text)
    except InputError:
        return
    if first_breach(description, values):
        return
    own_weight, seen = weight(text.encode()), {hash(text)}
    own_order = cache(partial(_order_of, description, values, text))

    def written(step: Values | None) -> str | None:
        """Makes a step valid and writes it, if that gives a new input that is smaller."""
        if step is None or (step := restored(description, step, values)) is None:
            return None
        new = write(description, step)
        if hash(new) in seen:
            return None
        seen.add(hash(new))
        if (new_weight := weight(new.encode())) != own_weight:
            return new if new_weight < own_weight else None
        return new if _order_of(description, step, new) < own_order() else None

    cost = len(text) + _STEP_OVERHEAD
    patience = max(_MOST_WASTED_WORK // cost, _LEAST_PATIENCE)
    most = max(_WORK_PER_KIND // cost, ENDS_ONLY)
    for steps in _kinds_of_step(description, values, most):
        yield from _until_refused(map(written, steps), patience)
    for steps in _double_steps(description, values, most):
        texts = _until_refused(map(written, steps), min(most, patience))
        yield from islice(texts, min(most, _MOST_DOUBLE_STEPS))
