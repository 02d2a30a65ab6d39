"""Rearranges inequalities, and narrows the spans of variables by them."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NoReturn

from judge._inputs.analysis.intervals import Box, greatest, may_hold, span_of
from judge._inputs.language.expressions import (
    Unaligned,
    build,
    constant,
    listed,
    starts_with,
    variable_in,
)
from judge._inputs.language.model import Axes, Constraint, Expr, Variable
from judge._model.errors import InputError
from judge._model.text import Msg

ZERO, ONE = constant(0), constant(1)
_A_HAIR = constant(Fraction(1, 10**40))  # less than any two real numbers of an input differ by
_MOST_ROUNDS = 12
_LONGEST_SEARCH = 1 << 64


def at_most(lesser: Expr, greater: Expr) -> Expr:
    """Makes the condition that one expression is no more than another."""
    return build("<=", lesser, greater)


def _split(lesser: Expr, greater: Expr) -> Iterator[Expr]:
    """Yields the plain inequalities that make up one with min, max or abs."""
    if lesser.op == "abs":
        yield from _split(lesser.args[0], greater)
        yield from _split(build("neg", greater), lesser.args[0])
    elif lesser.op == "max" and (parts := _compared_parts(lesser, greater)):
        for part in parts:
            yield from _split(part, greater)
    elif greater.op == "min" and (parts := _compared_parts(greater, lesser)):
        for part in parts:
            yield from _split(lesser, part)
    else:
        yield at_most(lesser, greater)


def _compared_parts(extreme: Expr, other: Expr) -> tuple[Expr, ...]:
    """Gives what a min or max is taken of, if each can be compared with the other side."""
    if len(extreme.args) > 1:
        return extreme.args
    items = extreme.args[0]
    items = items.args[0] if items.op == "cells" else items
    return items.args if items.op == "list" and starts_with(items.axes, other.axes) else ()


def inequalities_in(condition: Expr) -> list[Expr]:
    """Restates a comparison of numbers with `<=` alone, as `a + 1 <= b` for `a < b`.

    Gives nothing for any other condition, or if the result cannot be written down.
    """
    if condition.op not in ("<", "<=", "==") or condition.args[0].kind == "text":
        return []
    lesser, greater = condition.args
    try:
        if condition.op == "==":
            return [*_split(lesser, greater), *_split(greater, lesser)]
        if condition.op == "<":
            gap = _A_HAIR if "real" in (lesser.kind, greater.kind) else ONE
            if lesser.op in ("abs", "max") or greater.op == "constant":
                greater = build("-", greater, gap)
            else:
                lesser = build("+", lesser, gap)
        return list(_split(lesser, greater))
    except (ArithmeticError, Unaligned):
        return []


def _quotient(top: Expr, bottom: Expr, rounds_down: bool) -> Expr:
    """Divides two whole numbers, rounding one way or the other."""
    if rounds_down:
        return build("/", top, bottom)
    return build("neg", build("/", build("neg", top), bottom))


def _invert_outer_op(
    side: Expr, bound: Expr, is_upper: bool, name: str, box: Box
) -> tuple[Expr, Expr, bool] | None:
    """Takes one step of solving for `name`: `x + a <= b` becomes `x <= b - a`."""
    if side.op == "neg":
        return side.args[0], build("neg", bound), not is_upper
    if side.op not in ("+", "-", "*", "/"):
        return None
    is_first = name in side.args[0].names
    own, other = side.args if is_first else side.args[::-1]
    if side.op == "+":
        return own, build("-", bound, other), is_upper
    if side.op == "-" and is_first:
        return own, build("+", bound, other), is_upper
    if side.op == "-":
        return own, build("-", other, bound), not is_upper
    least, most = span_of(other, box)
    if least < 0 or most == 0:
        return None
    if side.op == "*" and side.kind == "whole":
        return own, _quotient(bound, other, is_upper), is_upper
    if side.op == "*":
        return own, build("ratio", bound, other), is_upper
    if not is_first:
        return None
    if is_upper and side.kind == "whole":
        return own, build("-", build("*", build("+", bound, ONE), other), ONE), True
    return own, build("*", bound, other), is_upper


def _counts_places_by(expr: Expr, name: str) -> bool:
    """Says whether an expression holds an index that has no value until `name` has one."""
    indexes = (part for part in expr.walk() if part.op == "index")
    return any(name in axis.names for index in indexes for axis in index.axes)


def isolated(inequality: Expr, name: str, box: Box) -> tuple[Expr, Expr, bool] | None:
    """Solves an inequality for the part that holds a name, as far as that can be done.

    Gives that part, its bound, and whether the bound is an upper one. Solving
    `2*sum(A) + 1 <= N` for A gives `sum(A)`, `(N - 1)/2` and True.
    """
    if inequality.op != "<=":
        return None
    lesser, greater = inequality.args
    is_upper = name in lesser.names
    side, bound = (lesser, greater) if is_upper else (greater, lesser)
    if name in bound.names or _counts_places_by(inequality, name):
        return None
    try:
        while True:
            if side.kind == "whole" and bound.kind == "real":
                bound = build("floor" if is_upper else "ceil", bound)
            is_in_one = sum(name in arg.names for arg in side.args) == 1
            step = _invert_outer_op(side, bound, is_upper, name, box) if is_in_one else None
            if not step:
                return side, bound, is_upper
            side, bound, is_upper = step
    except (ArithmeticError, Unaligned):
        return None


def tightest(bound: Expr, is_upper: bool, axes: Axes) -> Expr:
    """Makes one bound of many, if a bound has more axes than what it bounds."""
    while len(bound.axes) > len(axes):
        bound = build("min" if is_upper else "max", listed(bound))
    return bound


def may_be_empty(axes: Sequence[Expr], box: Box) -> list[Expr]:
    """Lists those of some axes that may have no places."""
    return [axis for axis in axes if span_of(axis, box)[0] < 1]


def unmet(constraint: Constraint) -> NoReturn:
    """Refuses a constraint that contradicts the others."""
    cause = Msg(
        "nothing meets {constraint} together with the other constraints. Loosen one of them.",
        constraint=constraint.text,
    )
    raise InputError(constraint.line, cause)


def _narrow_one(variable: Variable, constraint: Constraint, box: Box) -> None:
    """Narrows the span of one variable by one inequality."""
    name = variable.name
    side, bound, is_upper = isolated(constraint.condition, name, box) or (ZERO, ZERO, True)
    is_own_sum = side.op == "sum" and variable_in(side.args[0]) == name
    if side.op != "name" and not (is_own_sum and is_upper and box[name][0] >= 0):
        return
    if may_be_empty(bound.axes[len(side.axes) :], box):
        return
    (low, high), (least, most) = box[name], span_of(bound, box)
    scale = 10**variable.decimals
    if is_upper and most < high:
        high = Fraction(floor(most * scale), scale) if scale > 1 else floor(most)
    elif not is_upper and least > low:
        low = Fraction(ceil(least * scale), scale) if scale > 1 else ceil(least)
    if low > high:
        unmet(constraint)
    box[name] = low, high


def narrow(variables: Mapping[str, Variable], known: Sequence[Constraint], box: Box) -> None:
    """Narrows the spans in a box by some inequalities. Raises InputError if one is left empty.

    This is interval propagation: by `K < N`, K from 1 and N up to 9 become 1 to 8 and 2 to 9.
    """
    for number in range(_MOST_ROUNDS):
        before = dict(box)
        for constraint in reversed(known) if number % 2 else known:
            for name in dict.fromkeys(constraint.condition.names):
                if name in box:
                    _narrow_one(variables[name], constraint, box)
        if box == before:
            return


def shave(name: str, constraint: Constraint, box: Box) -> None:
    """Cuts from the ends of a whole number's span what a condition like N*N <= 99 rules out."""
    low, high = box[name]

    def allows(least: int, most: int) -> bool:
        return may_hold(constraint.condition, {**box, name: (least, most)})

    if not allows(low, high):
        unmet(constraint)
    start, stop = max(low, -_LONGEST_SEARCH), min(high, _LONGEST_SEARCH)
    if start > stop:
        return
    if not allows(stop, high) and allows(start, high):
        high = stop = greatest(start, stop, lambda least: allows(least, box[name][1]))
    if not allows(low, start) and allows(low, stop):
        low = -greatest(-stop, -start, lambda most: allows(box[name][0], -most))
    box[name] = low, high
