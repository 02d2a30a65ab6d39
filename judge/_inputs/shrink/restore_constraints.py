"""Restores the constraints that a shrinking step has broken, where there is a plain way to."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from judge._inputs.analysis.roles import roles_of
from judge._inputs.language.evaluation import ABSENT, evaluate, failures
from judge._inputs.language.expressions import indexed, starts_with, variable_in
from judge._inputs.language.model import Description, Expr, Path, Values, at, parts, replaced
from judge._inputs.language.predicates import border_cells
from judge._inputs.shrink.resizing import resized

_MOST_PASSES = 5  # one repair may call for another, as along l <= r <= N
_MOST_MOVED_SYMBOLS = 100
Changes = dict[Path, Any]  # the new parts of one variable
Repair = tuple[str, Changes] | None


def _reranked(row: Sequence[int]) -> Changes:
    """Gives the changes that make numbers a permutation, keeping their order."""
    places = sorted(range(len(row)), key=row.__getitem__)
    return {(place,): rank for rank, place in enumerate(places, 1)}


def _sorted(row: Sequence[Any], reverse: bool = False) -> Changes:
    """Gives the changes that put values in order."""
    return {(place,): cell for place, cell in enumerate(sorted(row, reverse=reverse))}


def _mirrored(grid: Sequence[Sequence[Any]]) -> Changes:
    """Gives the changes that make a grid symmetric, by its upper half."""
    return {(r, c): grid[c][r] for r in range(len(grid)) for c in range(r)}


_ARRAY_REPAIRS: dict[str, Callable[..., Changes]] = {
    "permutation": _reranked,
    "sorted": _sorted,
    "descending": partial(_sorted, reverse=True),
    "symmetric": _mirrored,
    "border": lambda grid, value: dict.fromkeys(border_cells(len(grid), len(grid[0])), value),
    "ends": lambda row, value: {(0,): value, (len(row) - 1,): value},
    "diagonal": lambda grid, value: {(i, i): value for i in range(len(grid))},
}


class _Restorer:
    """Repairs the values after one step. `before` are the values that the step was taken from."""

    def __init__(self, description: Description, values: Values, before: Values) -> None:
        self.values, self._before = values, before
        self._description, self._roles = description, roles_of(description)

    def _value(self, expr: Expr, path: Path) -> Any:
        """Works out an expression at a path."""
        return evaluate(expr, self.values, path[: len(expr.axes)])

    def _array(self, condition: Expr, path: Path) -> Repair:
        """Repairs a condition on a whole array or grid."""
        array = condition.args[0]
        is_of_columns = len(condition.args) > 1 and condition.args[1].rank
        if is_of_columns or array.op != "list" or not (name := variable_in(array)):
            return None
        changes = _ARRAY_REPAIRS[condition.op](*(self._value(arg, path) for arg in condition.args))
        return name, {path[: len(array.axes)] + place: new for place, new in changes.items()}

    def _last_seen(self, name: str, path: Path, symbol: Any) -> Path:
        """Finds where in an array or grid a symbol was before the step."""
        depth = self._depth(name) - len(path)
        cells = parts(at(self._before[name], path), depth)
        return next((place for place, cell in cells if cell == symbol), (0,) * depth)

    def _count(self, count: Expr, wanted: int, path: Path) -> Repair:
        """Takes symbols away, or puts them on the free cells nearest to where they were."""
        if not (name := variable_in(count.args[0])):
            return None
        path, symbol = path[: len(count.args[0].axes)], self._value(count.args[1], path)
        grid, background = at(self.values[name], path), self._roles.simplest(name)
        depth = self._depth(name) - len(path)
        cells = {place: cell for place, cell in parts(grid, depth) if cell is not ABSENT}
        held = [place for place, cell in cells.items() if cell == symbol]
        if wanted < len(held):
            return name, {path + place: background for place in held[wanted:]}
        if wanted - len(held) > _MOST_MOVED_SYMBOLS or not cells:
            return None
        if name in self._roles.borders:
            edge = border_cells(len(grid), len(grid[0])) if depth == 2 else [(0,), (len(grid) - 1,)]
            for place in edge:
                cells.pop(place, None)
        taken = {symbol, *self._roles.counted[name]} - {background}
        home = self._last_seen(name, path, symbol)
        free = [place for place, cell in cells.items() if cell not in taken and cell != symbol]
        free.sort(key=lambda place: sum(abs(a - b) for a, b in zip(place, home, strict=True)))
        return name, {path + place: symbol for place in free[: wanted - len(held)]}

    def _sum(self, array: Expr, wanted: Any, path: Path) -> Repair:
        """Changes the last element of an array, so that the sum is the one that is wanted."""
        if array.op != "list" or not (name := variable_in(array)):
            return None
        *others, _ = self._value(array, path) or [0]
        return name, {(*path[: len(array.axes)], len(others)): wanted - sum(others)}

    def _set(self, target: Expr, wanted: Any, path: Path) -> Repair:
        """Gives a variable, a cell or the count of a symbol the value that is wanted."""
        if target.op == "count":
            return self._count(target, wanted, path)
        if target.op == "name":
            return target.value, {path[: len(target.axes)]: wanted}
        target, places = indexed(target)
        indexes = tuple(self._value(place, path) for place in places)
        name = variable_in(target)
        if name and indexes and target.op == "list" and min(indexes) >= 0:
            return name, {path[: len(target.axes)] + indexes: wanted}
        return None

    def _comparison(self, condition: Expr, path: Path) -> Repair:
        """Lowers the lesser side of an order to its bound, or makes one side equal to the other."""
        one, other = condition.args
        gap = int(condition.op == "<")
        if one.kind != other.kind and (one.kind, other.kind) != ("real", "whole"):
            return None
        if condition.op != "==" and one.kind == "text":
            return None
        if condition.op == "==" and one.op == "sum" and other.op != "name":
            return self._sum(one.args[0], self._value(other, path), path)
        if one.op in ("name", "count", "element") and starts_with(one.axes, other.axes):
            bound = self._value(other, path)
            return self._set(one, bound - gap if gap else bound, path)
        if other.op == "count" or (condition.op == "==" and other.op in ("name", "element")):
            bound = self._value(one, path)
            return self._set(other, bound + gap if gap else bound, path)
        return None

    def repair(self, condition: Expr, paths: list[Path]) -> bool:
        """Repairs a condition at the paths at which it fails, and says whether anything changed."""
        if condition.op not in (*_ARRAY_REPAIRS, "<", "<=", "=="):
            return False
        method = self._array if condition.op in _ARRAY_REPAIRS else self._comparison
        name, changes = "", Changes()
        try:
            for path in paths:
                if not (repair := method(condition, path)):
                    return False
                name = repair[0]
                changes |= repair[1]
            if not changes or any(len(path) != self._depth(name) for path in changes):
                return False
            if not all(self._can_hold(name, new) for new in changes.values()):
                return False
            if any(at(self.values[name], path) is ABSENT for path in changes):
                return False
            values = self.values | {name: replaced(self.values[name], changes)}
        except (TypeError, LookupError):  # a part of it is undefined
            return False
        fitted = resized(self._description, values, [name])
        self.values = fitted or self.values
        return fitted is not None

    def _can_hold(self, name: str, value: Any) -> bool:
        """Says whether a value is defined, and can be written as one element of a variable."""
        variable = self._description.variables[name]
        if variable.kind == "text":
            return value in self._roles.symbols[name]
        return isinstance(value, int | Fraction)

    def _depth(self, name: str) -> int:
        """Counts the axes of a variable."""
        return len(self._description.variables[name].axes)


def restored(description: Description, values: Values, before: Values) -> Values | None:
    """Gives values that meet every constraint, as they are or repaired; or else None."""
    restorer = _Restorer(description, values, before)
    for _ in range(_MOST_PASSES):
        is_broken = is_repaired = False
        for constraint in description.constraints:
            condition = constraint.condition
            if paths := list(failures(condition, restorer.values)):
                is_broken = True
                is_repaired |= restorer.repair(condition, paths)
        if not is_broken:
            return restorer.values
        if not is_repaired:
            break
    return None
