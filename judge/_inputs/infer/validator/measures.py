"""Lists the counts and totals of an input that a validator may have a bound on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from operator import add, mul
from typing import Any

from judge._inputs.language.model import Description, Values, Variable, flat


@dataclass(frozen=True)
class Measure:
    """Something about an input that is a number."""

    subject: str  # as a description writes it
    of: Callable[[Values], int]  # the greatest that it is anywhere in an input
    is_size: bool  # it says how long the input is
    is_total: bool = False  # it is made of several values


def _numbers(variable: Variable, values: Values) -> list[int]:
    """Lists all the values of a whole number, or all the lengths of a word."""
    found: list[Any] = flat(values[variable.name], len(variable.axes) - variable.is_word)
    if variable.is_word:
        return [len(each) if isinstance(each, str) else 0 for each in found]
    return [each if isinstance(each, int) else 0 for each in found]


def _greatest(variable: Variable, values: Values) -> int:
    """Gives the greatest of a variable's numbers."""
    return max(_numbers(variable, values), default=0)


def _total(variable: Variable, values: Values) -> int:
    """Adds up a variable's numbers."""
    return sum(_numbers(variable, values))


def _joined(
    pair: tuple[Variable, Variable], join: Callable[[int, int], int], is_sum: bool, values: Values
) -> int:
    """Joins the numbers of two variables side by side, and gives their sum or their greatest."""
    joined = list(map(join, _numbers(pair[0], values), _numbers(pair[1], values)))
    return sum(joined) if is_sum else max(joined, default=0)


def measures_of(description: Description) -> Iterator[Measure]:
    """Yields each number and each length, their sums, and what pairs of counts come to."""
    counts = []
    for name, variable in description.variables.items():
        is_length = variable.is_unwritten and not name.isidentifier()
        if is_length or not (variable.is_word or variable.kind == "whole"):
            continue
        subject = f"len({name})" if variable.is_word else name
        is_size = variable.is_word or name in description.counts
        yield Measure(subject, partial(_greatest, variable), is_size)
        if len(variable.axes) - variable.is_word == 1:
            yield Measure(f"sum({subject})", partial(_total, variable), is_size, is_total=True)
        if name in description.counts and name != description.tests:
            counts.append(variable)
    for first, second in combinations(counts[:4], 2):
        for sign, join in (("*", mul), (" + ", add)) if first.axes == second.axes else ():
            subject, pair = first.name + sign + second.name, (first, second)
            yield Measure(subject, partial(_joined, pair, join, False), True, True)
            if len(first.axes) == 1:
                yield Measure(f"sum({subject})", partial(_joined, pair, join, True), True, True)
