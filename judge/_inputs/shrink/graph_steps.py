"""Takes vertices out of a graph, and renumbers those that are left."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from judge._inputs.language.expressions import starts_with
from judge._inputs.language.model import Description, Path, Values, Variable, at
from judge._inputs.language.predicates import FAULTS
from judge._inputs.shrink.resizing import Cut, picked, resized, shifted, with_each, with_part


@dataclass(frozen=True)
class EdgeList:
    """The edges within one path of an input, and all the variables that name their vertices."""

    description: Description
    values: Values
    count: Variable  # of the vertices
    path: Path
    ends: tuple[str, str]
    indexes: Mapping[str, int]

    @cached_property
    def _edges(self) -> list[tuple[int, int]]:
        """Lists the edges."""
        return list(zip(*(at(self.values[name], self.path) for name in self.ends), strict=True))

    @cached_property
    def _is_simple(self) -> bool:
        """Says whether no edge is a loop or is given twice, which may be an unstated rule."""
        return FAULTS["simple"](*(at(self.values[name], self.path) for name in self.ends)) is None

    @cached_property
    def _is_ascending(self) -> bool:
        """Says whether each edge names its lower vertex first, which may be a rule too."""
        return all(u <= v for u, v in self._edges)

    def _contracted(self, gone: range) -> tuple[dict[int, int], list[int]]:
        """Merges vertices into their neighbours. Gives where each went, and the edges left.

        This is edge contraction with a union-find: without 2, the path 1-2-3 becomes 1-3.
        """
        merged: dict[int, int] = {}

        def leader(vertex: int) -> int:
            """Follows a vertex to the one that it is now part of."""
            while vertex in merged:
                above = merged[vertex]
                merged[vertex] = merged.get(above, above)
                vertex = merged[vertex]
            return vertex

        kept = []
        for place, (u, v) in enumerate(self._edges):
            one, other = leader(u), leader(v)
            if one == other and one in gone:
                continue
            if other in gone:
                merged[other] = one
            elif one in gone:
                merged[one] = other
            else:
                kept.append(place)
        return {vertex: leader(vertex) for vertex in list(merged)}, kept

    def _with_edges(self, values: Values, kept: list[int]) -> Values:
        """Keeps some of the edges with all that is listed beside them, and corrects their count."""
        starts, ends = (at(values[name], self.path) for name in self.ends)
        if self._is_simple:
            pairs = ((starts[place], ends[place], place) for place in reversed(kept))
            firsts = {(u, v) if u < v else (v, u): place for u, v, place in pairs if u != v}
            kept = sorted(firsts.values())
        if self._is_ascending:
            for name, pick in zip(self.ends, (min, max), strict=True):
                values = with_part(values, name, self.path, list(map(pick, starts, ends)))
        axes = self.description.variables[self.ends[0]].axes
        for name, variable in self.description.variables.items():
            if starts_with(variable.axes, axes):
                part = picked(at(values[name], self.path), kept)
                values = with_part(values, name, self.path, part)
        for name in set(axes[-1].names[:1]) - {self.count.name}:
            count_axes = self.description.variables[name].axes
            if len(count_axes) <= len(self.path):
                path = self.path[: len(count_axes)]
                values = with_part(
                    values, name, path, at(values[name], path) - len(starts) + len(kept)
                )
        return values

    def _without(self, cut: Cut, merged: dict[int, int], kept: list[int]) -> Values | None:
        """Takes out some vertices, with each of those in `merged` replaced by its neighbour."""
        first = self.indexes[self.ends[0]]

        def renumbered(vertex: int) -> int:
            """Gives the new number of a vertex."""
            return shifted(cut.rows, first, merged.get(vertex, vertex))

        values = with_part(self.values, self.count.name, self.path, cut.before - len(cut.rows))
        for name in self.indexes:
            values = with_each(values, self.description.variables[name], self.path, renumbered)
        edge_counts = self.description.variables[self.ends[0]].axes[-1].names
        values = self._with_edges(values, kept)
        if not edge_counts and len(at(values[self.ends[0]], self.path)) < len(self._edges):
            return None  # the number of edges is fixed
        changed = [self.count.name, *edge_counts, *self.indexes]
        return resized(self.description, values, changed, cut)

    def without(self, cut: Cut) -> Iterator[Values | None]:
        """Yields the graph with some vertices merged into their neighbours, and then deleted."""
        first = self.indexes[self.ends[0]]
        gone = range(cut.rows.start + first, cut.rows.stop + first)
        yield self._without(cut, *self._contracted(gone))
        kept = [i for i, (u, v) in enumerate(self._edges) if u not in gone and v not in gone]
        yield self._without(cut, {}, kept)
