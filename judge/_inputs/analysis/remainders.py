"""Recognizes `x % k == r` and `x % k != r`, which values are built to meet.

If k and r are constants, x is drawn in a coding that has the right values only. If they come from
earlier variables, x is drawn freely and then moved to the nearest right value.
"""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from judge._inputs.analysis.codings import Coding
from judge._inputs.language.expressions import each_of
from judge._inputs.language.model import Expr, Variable


@dataclass(frozen=True)
class Remainder:
    """The remainder that a whole number has to leave, or must not leave."""

    divisor: Expr
    rest: Expr
    is_equal: bool

    @property
    def depth(self) -> int:
        """Counts the axes along which the divisor or the remainder varies."""
        return max(len(self.divisor.axes), len(self.rest.axes))

    @property
    def is_constant(self) -> bool:
        """Says whether the right values are the same in every input."""
        return self.divisor.op == self.rest.op == "constant"

    def coding(self, divisor: object, rest: object) -> Coding | None:
        """Gives the coding of the right values, unless the two numbers leave none or all."""
        if not (isinstance(divisor, int) and isinstance(rest, int) and 0 <= rest < divisor > 1):
            return None
        if self.is_equal:
            return Coding(offset=rest, step=divisor)
        if divisor > sys.maxsize:  # a range so long has no length
            return None
        return Coding(offset=rest + 1, step=divisor, pattern=range(divisor - 1))

    def nearest(self, value: int, divisor: object, rest: object, low: int) -> int:
        """Gives the last right value up to `value`, or the next one if that is below `low`."""
        if not (isinstance(divisor, int) and isinstance(rest, int) and divisor > 0):
            return value
        excess = (value - rest) % divisor
        if self.is_equal:
            return value - excess if value - excess >= low else value - excess + divisor
        if excess:
            return value
        return value - 1 if value > low else value + 1


def remainder_in(condition: Expr, variable: Variable) -> Remainder | None:
    """Reads a condition as one on the remainder of each element of a variable, if it is that."""
    is_of_each = condition.axes == variable.axes and condition.names.count(variable.name) == 1
    if condition.op not in ("==", "!=") or not is_of_each or variable.options:
        return None
    for side, rest in (condition.args, condition.args[::-1]):
        is_whole = side.kind == rest.kind == "whole"
        if is_whole and side.op == "%" and side.args[0] == each_of(variable):
            return Remainder(side.args[1], rest, is_equal=condition.op == "==")
    return None


def constant_coding(remainders: Sequence[Remainder]) -> Coding | None:
    """Gives the coding for those remainders that are constant, if the first of them is."""
    codings = [
        each.coding(each.divisor.value, each.rest.value) if each.is_constant else None
        for each in remainders
    ]
    if not codings or not codings[0]:
        return None
    return reduce(Coding.shared_with, filter(None, codings))
