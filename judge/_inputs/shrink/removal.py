"""Removes items by their count, so that all that the count measures or bounds shrinks together."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain, islice, pairwise

from judge._inputs.analysis.roles import roles_of
from judge._inputs.language.evaluation import ABSENT, present
from judge._inputs.language.expressions import starts_with
from judge._inputs.language.model import Description, Path, Values, Variable, at, flat, parts
from judge._inputs.shrink.graph_steps import EdgeList
from judge._inputs.shrink.halving import spans
from judge._inputs.shrink.resizing import Cut, resized, shifted, with_each, with_part

ENDS_ONLY = 2  # so many spans of each length are the first and the last
_FEW, _MANY = 30, 1000
_SMALL_SQUARE = 8  # up to this side, each row is tried with each column


class _Removal:
    """The ways to lower one count, at one path."""

    def __init__(
        self, description: Description, values: Values, count: Variable, path: Path
    ) -> None:
        self._description, self._values, self._count, self._path = description, values, count, path
        self._roles, self._before = roles_of(description), at(values[count.name], path)
        self._within = {
            name: variable
            for name, variable in description.variables.items()
            if starts_with(variable.axes, count.axes) and variable is not count
        }
        stated = self._roles.indexes[count.name]
        self._stated = {name: stated[name] for name in self._within if name in stated}
        self._guessed = self._guessed_indexes() | self._stated
        self._graph = self._find_graph()
        self._is_square = any(
            each.dimensions == 2 and all(count.name in axis.names for axis in each.axes[-2:])
            for each in self._within.values()
        )

    def _guessed_indexes(self) -> dict[str, int]:
        """Finds the variables whose values could all be indexes, though no constraint says so."""
        if self._count.is_unwritten or self._count.name == self._description.tests:
            return {}
        lowest = {}
        for name, variable in self._within.items():
            is_plain = variable.kind == "whole" and variable.dimensions < 2 and not variable.options
            if is_plain and name not in self._description.counts:
                depth = len(variable.axes) - len(self._path)
                numbers = present(flat(at(self._values[name], self._path), depth))
                if numbers and min(numbers) >= 0 and max(numbers) <= self._before:
                    lowest[name] = min(numbers)
        return dict.fromkeys(lowest, int(all(lowest.values())))

    def _find_graph(self) -> EdgeList | None:
        """Finds two columns of indexes that are, or may be, the ends of edges."""
        for indexes in (self._stated, self._guessed):
            pairs = list(pairwise(name for name in self._within if name in indexes))
            if self._count.name in self._roles.graphs:
                pairs = [self._roles.graphs[self._count.name]]
            for one, other in pairs:
                if one in indexes and other in indexes and self._are_columns(one, other):
                    ends = one, other
                    return EdgeList(
                        self._description, self._values, self._count, self._path, ends, indexes
                    )
        return None

    def _are_columns(self, *names: str) -> bool:
        """Says whether variables are listed side by side, with a value at every place."""
        axes = {self._within[name].axes for name in names}
        if len(axes) > 1 or len(axes.pop()) != len(self._path) + 1:
            return False
        columns = (at(self._values[name], self._path) for name in names)
        return all(each is not ABSENT for column in columns for each in column)

    def _cuts(self, most: int, longest: int | None) -> Iterator[Cut]:
        """Yields the spans to remove, longest first."""
        spare = int(self._before - max(self._roles.lowest.get(self._count.name, 0), 0))
        every = spans(self._before, min(spare, longest or spare), most)
        if not longest and spare > self._before - _FEW > _MANY:
            # Halving is slow to find that a few of very many items fail as well.
            every = chain([range(_FEW, self._before)], every)
        for rows in every:
            last = self._before - len(rows)
            starts = [rows.start]
            if self._is_square and most > ENDS_ONLY:
                starts += range(last + 1) if self._before <= _SMALL_SQUARE else (0, last)
            for start in dict.fromkeys(starts):
                columns = range(start, start + len(rows))
                yield Cut(self._count, self._path, self._before, rows, columns)

    def _without(self, cut: Cut, indexes: Mapping[str, int]) -> Values | None:
        """Removes a span, and shifts these indexes to follow their items."""
        values = with_part(self._values, self._count.name, self._path, cut.before - len(cut.rows))
        for place, (name, first) in enumerate(indexes.items()):
            span = cut.columns if place % 2 else cut.rows  # coordinates come as row, column
            shift = partial(shifted, span, first)
            values = with_each(values, self._within[name], self._path, shift)
        return resized(self._description, values, [self._count.name, *indexes], cut)

    def steps(self, most: int, longest: int | None) -> Iterator[Values | None]:
        """Yields each removal with the indexes shifted, and with them left to be clamped."""
        name = self._count.name
        if name not in self._description.counts and not self._graph and not self._stated:
            return
        if name not in self._description.counts and self._before > _FEW:
            most = ENDS_ONLY  # a mere bound may be far larger than the input
        variants = [self._stated]
        if self._stated:
            variants.append({})
        if self._guessed != self._stated:
            variants.append(self._guessed)
        for cut in self._cuts(most, longest):
            if self._graph:
                yield from self._graph.without(cut)
            if not self._graph or name not in self._roles.graphs:
                yield from (self._without(cut, indexes) for indexes in variants)


def _may_count_items(description: Description, count: Variable) -> bool:
    """Says whether a variable is a length, or could be a number of vertices or places."""
    if count.name in description.counts:
        return count.kind == "whole"
    if count.kind != "whole" or count.dimensions:
        return False
    return not count.axes or any(
        len(each.axes) > len(count.axes) and starts_with(each.axes, count.axes)
        for each in description.variables.values()
    )


def removals(
    description: Description, values: Values, count: Variable, most: int, longest: int | None = None
) -> Iterator[Values | None]:
    """Yields the values with spans of a count's items removed: at `most` so many of each length.

    A step may still have to be made valid again, and is None if it came to nothing.
    """
    if not _may_count_items(description, count):
        return
    name = count.name
    least = max(roles_of(description).lowest.get(name, 0), 0)
    sizes = parts(values[name], len(count.axes))
    paths = (path for path, size in sizes if size is not ABSENT and size > least)
    for path in islice(paths, most):
        yield from _Removal(description, values, count, path).steps(most, longest)
