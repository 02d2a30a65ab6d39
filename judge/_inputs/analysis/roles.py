"""Finds the part that each variable plays in shrinking: its simplest value, and what it indexes."""

import math
from functools import lru_cache
from typing import Any

from judge._inputs.analysis.derivation import known_bounds
from judge._inputs.analysis.intervals import is_endless
from judge._inputs.language.expressions import variable_in
from judge._inputs.language.model import Description, Expr, Variable

_USUAL_BACKGROUNDS = (".", "0", "_")
_KEPT_DESCRIPTIONS = 8


class Roles:
    """What the constraints of a description say of its variables, whatever the input is."""

    def __init__(self, description: Description) -> None:
        self._variables = description.variables
        conditions = [each.condition for each in description.constraints]
        spans = known_bounds(description).items()
        self.lowest = {name: low for name, (low, _) in spans if not is_endless(low)}
        self.highest = {name: high for name, (_, high) in spans if not is_endless(high)}
        # For each count, the variables that number its items, each with the first item's number.
        self.indexes: dict[str, dict[str, int]] = {name: {} for name in self._variables}
        self.graphs: dict[str, tuple[str, str]] = {}  # the edges' ends, by the number of vertices
        self.borders: dict[str, Any] = {}
        self.counted: dict[str, set[Any]] = {name: set() for name in self._variables}
        for condition in conditions:
            self._note_shape(condition)
        orders = [each for each in conditions if each.op in ("<", "<=")]
        for _ in range(len(self._variables)):  # each pass follows chains one link further
            for condition in orders:
                self._note_index(condition)
        self.symbols = {name: self._symbols(each) for name, each in self._variables.items()}

    def _note_shape(self, condition: Expr) -> None:
        """Notes a graph, a border, or symbols that are counted."""
        names = [variable_in(arg) or "" for arg in condition.args]
        if condition.op in ("tree", "connected") and all(names):
            count, start, end = names
            self.graphs[count] = start, end
            self.indexes[count] |= {start: 1, end: 1}
        elif condition.op in ("border", "ends"):
            self.borders[names[0]] = condition.args[1].value
        for part in condition.walk():
            if part.op == "count" and (name := variable_in(part.args[0])):
                self.counted[name].add(part.args[1].value)

    def _note_index(self, condition: Expr) -> None:
        """Notes that `u <= N` makes u an index into N items, and then that `v <= u` makes v one."""
        low, high = condition.args
        if low.op != "name" or low.kind != "whole" or len(high.names) != 1:
            return
        if high.op not in ("name", "-"):
            return
        index, [count] = low.value, high.names
        is_below = (condition.op == "<" and high.kind == "whole") or high.op == "-"
        self.indexes[count][index] = 0 if is_below and self.lowest.get(index, 0) < 1 else 1
        for indexes in self.indexes.values():
            if count in indexes:
                indexes.setdefault(index, indexes[count])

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
