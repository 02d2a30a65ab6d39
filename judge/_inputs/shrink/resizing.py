"""Replaces parts of the values, and cuts arrays and blocks down to counts that were lowered."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

from judge._inputs.language.evaluation import ABSENT, evaluate
from judge._inputs.language.expressions import starts_with
from judge._inputs.language.model import Description, Path, Values, Variable, at, replaced


@dataclass(frozen=True)
class Cut:
    """The items of one count that go. In a square grid, the columns may differ from the rows."""

    count: Variable
    path: Path
    before: int  # the count's value
    rows: range
    columns: range

    def start(self, length: int, surplus: int, is_column: bool) -> int:
        """Gives where to cut an axis of this length, which may be `2*N` or `N-1` long."""
        span = self.columns if is_column else self.rows
        start = span.start * surplus // len(span)
        if surplus == len(span):  # in a list of N-1 parents, it is the first item that has none
            start -= max(self.before - length, 0)
        return max(0, min(start, length - surplus))


def shifted(span: range, first: int, index: int) -> int:
    """Gives an index after a span of items has gone. One into the span moves to before it."""
    if index - first >= span.stop:
        return index - len(span)
    return index if index - first < span.start else max(span.start - 1, 0) + first


def mapped(nested: Any, depth: int, change: Callable[[Any], Any]) -> Any:
    """Gives a nested list with each number or letter changed."""
    if not depth:
        return nested if nested is ABSENT else change(nested)
    if isinstance(nested, str):
        return "".join(map(change, nested))
    if depth == 1:
        return [each if each is ABSENT else change(each) for each in nested]
    return [mapped(part, depth - 1, change) for part in nested]


def with_part(values: Values, name: str, path: Path, part: Any) -> Values:
    """Gives the values with one part of one variable replaced."""
    return values | {name: replaced(values[name], {path: part})}


def with_each(values: Values, variable: Variable, path: Path, change: Callable[..., int]) -> Values:
    """Gives the values with each number of a variable, within a path, changed."""
    part = mapped(at(values[variable.name], path), len(variable.axes) - len(path), change)
    return with_part(values, variable.name, path, part)


def picked(items: Any, places: Iterable[int]) -> Any:
    """Gives the items at some places of a list or a word."""
    kept = [items[place] for place in places]
    return "".join(kept) if isinstance(items, str) else kept


def _fitted(
    variable: Variable, part: Any, path: Path, values: Values, levels: list[int], cut: Cut | None
) -> Any:
    """Cuts one part of a variable to length along the axes at `levels`, but lengthens nothing."""
    level = len(path)
    if level in levels:
        axis = variable.axes[level]
        length = evaluate(axis, values, path)
        if length is ABSENT:  # a word that this kind of line does not have
            return part
        if not isinstance(length, int) or not 0 <= length <= len(part):
            raise ValueError("no cut gives this length")
        start, surplus = length, len(part) - length
        if cut and surplus and cut.count.name in axis.names:
            is_column = variable.dimensions == 2 and level == len(variable.axes) - 1
            start = cut.start(len(part), surplus, is_column)
        part = part[:start] + part[start + surplus :]
    if level >= levels[-1]:
        return part
    return [_fitted(variable, each, (*path, i), values, levels, cut) for i, each in enumerate(part)]


def resized(
    description: Description, values: Values, changed: Collection[str], cut: Cut | None = None
) -> Values | None:
    """Cuts all that the changed counts measure, at `cut` or else at its end. None if it cannot."""
    values, names = dict(values), set(changed)
    for name, variable in description.variables.items():
        levels = [i for i, axis in enumerate(variable.axes) if names.intersection(axis.names)]
        if not levels:
            continue
        is_within = cut and starts_with(variable.axes, cut.count.axes)
        path = cut.path if cut and is_within and levels[0] >= len(cut.path) else ()
        try:
            part = _fitted(variable, at(values[name], path), path, values, levels, cut)
        except (ValueError, IndexError):
            return None
        values[name] = replaced(values[name], {path: part})
        names.add(name)
    return values
