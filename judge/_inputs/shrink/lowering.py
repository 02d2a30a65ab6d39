"""Makes values simpler without changing how many there are."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, pairwise
from typing import Any

from judge._inputs.analysis.roles import roles_of
from judge._inputs.language.evaluation import present
from judge._inputs.language.model import Description, Values, Variable, flat
from judge._inputs.shrink.halving import spans, towards
from judge._inputs.shrink.resizing import mapped

_MOST_SYMBOLS = 4  # of the simplest letters, so many are tried in the place of another


def cells_of(values: Values, variable: Variable) -> list[Any]:
    """Lists all the numbers, letters or listed words of a variable."""
    return list(present(flat(values[variable.name], len(variable.axes))))


class Lowering:
    """The ways to simplify the cells of one variable, or of several that hold whole numbers.

    Steps that change one cell or one value are tried for at `most` so many of them.
    """

    def __init__(
        self, description: Description, values: Values, variables: Sequence[Variable], most: int
    ) -> None:
        roles = roles_of(description)
        self._values, self._variables, self._most = values, variables, most
        self._cells = [cell for each in variables for cell in cells_of(values, each)]
        self._symbols = roles.symbols[variables[0].name]
        goals = [roles.simplest(each.name) for each in variables]
        self._goal = goals[0] if self._symbols else min(goals, key=abs)

    def _with(self, cells: Sequence[Any]) -> Values:
        """Gives the values with all the cells replaced."""
        left, values = iter(cells), self._values
        return values | {
            each.name: mapped(values[each.name], len(each.axes), lambda _: next(left))
            for each in self._variables
        }

    def _with_places(self, changes: Mapping[int, Any]) -> Values:
        """Gives the values with the cells at some places replaced."""
        cells = self._cells.copy()
        for place, cell in changes.items():
            cells[place] = cell
        return self._with(cells)

    def _with_values(self, changes: Mapping[Any, Any]) -> Values:
        """Gives the values with some of them replaced wherever they are."""
        return self._with([changes.get(cell, cell) for cell in self._cells])

    def _simpler(self, cell: Any) -> list[Any]:
        """Lists what could stand in the place of a cell, simplest first."""
        if self._symbols:
            return self._symbols[: min(self._symbols.index(cell), _MOST_SYMBOLS)]
        simpler = list(towards(int(cell), self._goal))
        if cell != int(cell):
            simpler += [int(cell), round(cell), round(cell, 1)]
        return [*simpler, -cell] if cell < 0 else simpler

    def _ranks(self) -> dict[Any, Any]:
        """Maps the values to the simplest ones that are in the same order."""
        used = set(self._cells)
        if self._symbols:
            in_order = (symbol for symbol in self._symbols if symbol in used)
            return dict(zip(in_order, self._symbols, strict=False))
        above = sorted(cell for cell in used if cell > self._goal)
        below = sorted((cell for cell in used if cell < self._goal), reverse=True)
        start = self._goal + (self._goal in used or not self._goal)
        ranks = {cell: start + rank for rank, cell in enumerate(above)}
        return ranks | {cell: self._goal - rank for rank, cell in enumerate(below, 1)}

    def _unsettled(self) -> list[int]:
        """Lists the places of the cells that are not yet the simplest."""
        return [place for place, cell in enumerate(self._cells) if cell != self._goal]

    def all_at_once(self) -> Iterator[Values]:
        """Yields steps that change every cell: to the simplest, to ranks, and to halves."""
        if not self._unsettled():
            return
        yield self._with([self._goal] * len(self._cells))
        yield self._with_values(self._ranks())
        if not self._symbols:
            yield self._with(list(map(int, self._cells)))
            yield self._with([(int(cell) + self._goal + (cell < 0)) // 2 for cell in self._cells])

    def by_spans(self) -> Iterator[Values]:
        """Yields steps that make a span of cells the simplest."""
        places = self._unsettled()
        for span in spans(len(places), len(places) // 2, self._most):
            yield self._with_places(dict.fromkeys(places[span.start : span.stop], self._goal))

    def equal_together(self) -> Iterator[Values]:
        """Yields steps that simplify one value wherever it is."""
        for cell in islice(dict.fromkeys(self._cells), self._most):
            yield from (self._with_values({cell: simpler}) for simpler in self._simpler(cell))

    def singly(self) -> Iterator[Values]:
        """Yields steps that simplify one cell."""
        for place in self._unsettled()[: self._most]:
            for simpler in self._simpler(self._cells[place]):
                yield self._with_places({place: simpler})

    def in_pairs(self) -> Iterator[Values]:
        """Yields steps that lower a number and keep its sum with another, or its difference."""
        if self._symbols:
            return
        for one, other in islice(combinations(self._unsettled(), 2), self._most):
            first, second = self._cells[one], self._cells[other]
            for sign in (1, -1):
                for simpler in self._simpler(first):
                    yield self._with_places(
                        {one: simpler, other: second + sign * (first - simpler)}
                    )

    def nudged(self) -> Iterator[Values]:
        """Yields steps that move one cell to the value next to it, either way."""
        for place, cell in enumerate(self._cells[: self._most]):
            near = [cell + 1, cell - 1] if not self._symbols else self._symbols[:_MOST_SYMBOLS]
            yield from (self._with_places({place: other}) for other in near if other != cell)

    def reordered(self) -> Iterator[Values]:
        """Yields the cells sorted, and then with two neighbours swapped."""
        key: Any = self._symbols.index if self._symbols else abs
        yield self._with(sorted(self._cells, key=key))
        pairs = enumerate(pairwise(self._cells))
        falls = (place for place, (one, other) in pairs if key(other) < key(one))
        for place in islice(falls, self._most):
            yield self._with_places({place: self._cells[place + 1], place + 1: self._cells[place]})
