"""Finds the part that each variable plays in shrinking: its simplest value, and what it indexes."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from judge._inputs.language.expressions import variable_in
from judge._inputs.language.model import Description, Expr, Variable

_USUAL_BACKGROUNDS = (".", "0", "_")
_KEPT_DESCRIPTIONS = 8


def _within(expr: Expr) -> Iterator[Expr]:
    """Yields an expression and all its parts."""
    yield expr
    for arg in expr.args:
        yield from _within(arg)


class Roles:
    """What the constraints of a description say of its variables, whatever the input is."""

    def __init__(self, description: Description) -> None:
        self._variables = description.variables
        self._conditions = [each.condition for each in description.constraints]
        self.lowest: dict[str, Any] = {}
        self.highest: dict[str, Any] = {}
        # For each count, the variables that number its items, each with the first item's number.
        self.indexes: dict[str, dict[str, int]] = {name: {} for name in self._variables}
        self.graphs: dict[str, tuple[str, str]] = {}  # the edges' ends, by the number of vertices
        self.borders: dict[str, Any] = {}
        self.counted: dict[str, set[Any]] = {name: set() for name in self._variables}
        for condition in self._conditions:
            self._note_shape(condition)
        orders = [each for each in self._conditions if each.op in ("<", "<=")]
        for _ in range(len(self._variables)):  # each pass follows chains one link further
            for condition in orders:
                self._note_order(condition)
        self.symbols = {name: self._symbols(each) for name, each in self._variables.items()}

    def _note_shape(self, condition: Expr) -> None:
        """Notes a graph, a border, or symbols that are counted."""
        names = [variable_in(arg) or "" for arg in condition.args]
        if condition.op in ("tree", "connected") and all(names):
            count, start, end = names
            self.graphs[count] = start, end
            self.indexes[count] |= {start: 1, end: 1}
            self.lowest |= {start: 1, end: 1}
        elif condition.op == "permutation":
            self.lowest[names[0]] = 1
        elif condition.op in ("border", "ends"):
            self.borders[names[0]] = condition.args[1].value
        for part in _within(condition):
            if part.op == "count" and (name := variable_in(part.args[0])):
                self.counted[name].add(part.args[1].value)

    def _note_order(self, condition: Expr) -> None:
        """Notes the bounds and the indexes that follow from one `<` or `<=`."""
        low, high = condition.args
        if "text" in (low.kind, high.kind):
            return
        gap = int(condition.op == "<" and low.kind == high.kind == "whole")
        least = low.value if low.op == "constant" else None
        if low.op == "name":
            least = self.lowest.get(low.value)
        if high.op == "name" and least is not None:
            self.lowest[high.value] = max(least + gap, self.lowest.get(high.value, least))
        if low.op != "name":
            return
        if high.op == "constant":
            most = high.value - gap
            self.highest[low.value] = min(most, self.highest.get(low.value, most))
        elif low.kind == "whole" and len(high.names) == 1 and high.op in ("name", "-"):
            is_from_zero = (gap or high.op == "-") and self.lowest.get(low.value, 0) < 1
            self.indexes[high.names[0]][low.value] = 0 if is_from_zero else 1
            for indexes in self.indexes.values():
                if high.names[0] in indexes:
                    indexes.setdefault(low.value, indexes[high.names[0]])

    def _symbols(self, variable: Variable) -> list[Any]:
        """Lists the letters or options of a variable from the simplest, which is the background."""
        if variable.kind != "text":
            return sorted(variable.options, key=abs)
        special = {self.borders.get(variable.name), *self.counted[variable.name]}
        return sorted(
            variable.letters or variable.options,
            key=lambda each: (each not in _USUAL_BACKGROUNDS, each == " ", each in special),
        )

    def simplest(self, name: str) -> Any:
        """Gives a variable's background symbol, or the whole number nearest to 0 in its bounds."""
        if self.symbols[name]:
            return self.symbols[name][0]
        low, high = self.lowest.get(name, 0), self.highest.get(name, 0)
        return math.ceil(low) if low > 0 else min(math.floor(high), 0)


@lru_cache(_KEPT_DESCRIPTIONS)
def roles_of(description: Description) -> Roles:
    """Gives the roles in a description, which are worked out once."""
    return Roles(description)
