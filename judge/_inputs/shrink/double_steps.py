"""Removes an item and makes a second change with it, for when neither would do alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import Any

from judge._inputs.language.model import Description, Path, Values, Variable, at, parts
from judge._inputs.shrink.lowering import Lowering
from judge._inputs.shrink.removal import removals
from judge._inputs.shrink.resizing import picked, with_part
from judge._inputs.shrink.restore_constraints import restored


def _without_one(
    description: Description, values: Values, count: Variable, most: int
) -> Iterator[Values]:
    """Yields the values with each of a count's items removed in turn. They may be invalid."""
    return filter(None, removals(description, values, count, most, longest=1))


def paired_removals(description: Description, values: Values, most: int) -> Iterator[Values]:
    """Yields the values with an item of each of two counts removed, such as a row and a column."""
    counts = [each for each in description.variables.values() if each.name in description.counts]
    for one, other in combinations(counts, 2):
        if one.axes == other.axes:
            for step in _without_one(description, values, one, most):
                yield from _without_one(description, step, other, most)


def _with_middle_doubled(items: Sequence[Any]) -> Any:
    """Gives a list or a word with its middle item twice, which leaves a border as it is."""
    return picked(items, sorted([*range(len(items)), len(items) // 2]))


def _grown(values: Values, grid: Variable, path: Path, side: Variable) -> Values:
    """Gives the values with one more row or column in a grid: `side` is the count that rises."""
    rows = at(values[grid.name], path)
    if side.name == grid.axes[-2].value:
        rows = _with_middle_doubled(rows)
    else:
        rows = [_with_middle_doubled(row) for row in rows]
    values = with_part(values, side.name, path, at(values[side.name], path) + 1)
    return with_part(values, grid.name, path, rows)


def reshaped_grids(description: Description, values: Values, most: int) -> Iterator[Values]:
    """Yields the values with a row of a grid traded for a column, or a column for a row."""
    variables = description.variables
    uses = Counter(name for each in variables.values() for axis in each.axes for name in axis.names)
    for grid in variables.values():
        if grid.dimensions != 2 or any(axis.op != "name" for axis in grid.axes[-2:]):
            continue
        (path, rows), *others = parts(values[grid.name], len(grid.block_axes)) or [((), [])]
        if others or not any(rows):
            continue
        for lowered, raised in permutations(variables[axis.value] for axis in grid.axes[-2:]):
            # Anything else that the count measures would have to grow as well.
            if uses[raised.name] == 1 and raised.axes == grid.block_axes:
                grown = _grown(values, grid, path, raised)
                yield from _without_one(description, grown, lowered, most)


def nudged_removals(
    description: Description, values: Values, free: Sequence[Variable], most: int
) -> Iterator[Values]:
    """Yields the values with an item removed, and one of the `free` variables' cells nudged."""
    for variable in free:
        for count in description.variables.values():
            for step in _without_one(description, values, count, most):
                if valid := restored(description, step, values):
                    yield from Lowering(description, valid, [variable], most).nudged()
