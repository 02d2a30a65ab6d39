"""Works out the values of expressions, for all paths at once or for one."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import repeat
from typing import Any, NoReturn

from judge._inputs.language.model import MOST_BITS, Expr, Path, Values, at, flat
from judge._inputs.language.predicates import FAULTS

_FAILURES = (TypeError, AttributeError, ValueError, ArithmeticError, LookupError)
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)  # enough for every 64-bit number


class _Missing:
    """Stands where there is no value. Any use of it fails, so quick code need not look for it."""

    def _fail(self, *_: object) -> NoReturn:
        raise TypeError("there is no value here")

    __eq__ = __ne__ = __bool__ = __hash__ = _fail


ABSENT = _Missing()  # of a variable, on a kind of line that does not have it
UNDEFINED = _Missing()  # such as a division by zero, or an index out of range


def _divide(top: Any, bottom: Any) -> Any:
    """Divides, rounding down if both are whole numbers."""
    return top // bottom if isinstance(top, int) and isinstance(bottom, int) else top / bottom


def _power(base: Any, exponent: Any) -> Any:
    """Raises to a whole power, unless the result would be too large to compute."""
    bits = max(abs(base.numerator), base.denominator).bit_length() - 1
    if exponent.denominator != 1 or bits * abs(exponent) > MOST_BITS:
        raise OverflowError
    return base ** int(exponent) if exponent >= 0 else Fraction(base) ** int(exponent)


def _element(items: Sequence[Any], index: int) -> Any:
    """Indexes from 0, and never from the end."""
    if index < 0:
        raise IndexError
    return items[index]


@lru_cache(maxsize=4096)
def _is_prime(number: int) -> bool:
    """Tests a number by the method of Miller and Rabin."""
    if number < 2 or any(number % small == 0 for small in _WITNESSES):
        return number in _WITNESSES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for witness in _WITNESSES:
        power = pow(witness, (number - 1) >> twos, number)
        if power != 1 and all(pow(power, 1 << i, number) != number - 1 for i in range(twos)):
            return False
    return True


def _holds(find_fault: Callable[..., Path | None], *args: Any) -> bool:
    """Says whether a condition on arrays finds no fault."""
    return find_fault(*args) is None


OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "%": operator.mod,
    "^": _power,
    "ratio": Fraction,
    "neg": operator.neg,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.not_,
    "in": lambda value, options: value in options,
    "element": _element,
    "abs": abs,
    "ceil": math.ceil,
    "floor": math.floor,
    "gcd": math.gcd,
    "prime": _is_prime,
    "min": min,
    "max": max,
    "sum": sum,
    "len": len,
    "count": lambda items, value: items.count(value),
    "cells": partial(flat, depth=2),
    **{name: partial(_holds, find_fault) for name, find_fault in FAULTS.items()},
}


def present(items: Any) -> Any:
    """Leaves out the places of a list at which a variable is absent."""
    return [item for item in items if item is not ABSENT] if isinstance(items, list) else items


def _carefully(op: str, *args: Any) -> Any:
    """Applies an operation to values of which some may be missing."""
    if op in ("and", "or") and any(arg is (op == "or") for arg in args):
        return op == "or"
    if any(arg is ABSENT for arg in args):
        return ABSENT
    try:
        return OPERATIONS[op](*map(present, args))
    except _FAILURES:
        return UNDEFINED


def _apply(function: Callable[..., Any], args: Sequence[Any], depths: Sequence[int]) -> Any:
    """Applies a function along nested lists. A shallower argument is used again at each place."""
    deepest = max(depths)
    if not deepest:
        return function(*args)
    columns = [arg if depth else repeat(arg) for arg, depth in zip(args, depths, strict=True)]
    if deepest == 1:
        return list(map(function, *columns))
    inner = [max(depth - 1, 0) for depth in depths]
    return [_apply(function, row, inner) for row in zip(*columns, strict=False)]


def _positions(axes: Sequence[Expr], values: Values, path: Path) -> Any:
    """Gives each place's index along the last of the axes."""
    if len(path) >= len(axes):
        return path[len(axes) - 1]
    length = evaluate(axes[len(path)], values, path)
    return [_positions(axes, values, (*path, index)) for index in range(length)]


def evaluate(expr: Expr, values: Values, path: Path = ()) -> Any:
    """Gives an expression's value at a path: a nested list, if it has more axes than that."""
    op = expr.op
    if op == "constant":
        return expr.value
    if op == "name":
        return at(values[expr.value], path[: len(expr.axes)]) if path else values[expr.value]
    if op == "list":  # its argument's further axes become the levels of one value
        return evaluate(expr.args[0], values, path[: len(expr.axes)])
    if op == "index":
        return _positions(expr.axes, values, path)
    args = [evaluate(arg, values, path) for arg in expr.args]
    depths = [max(len(arg.axes) - len(path), 0) for arg in expr.args]
    try:
        return _apply(OPERATIONS[op], args, depths)
    except _FAILURES:
        return _apply(partial(_carefully, op), args, depths)


def all_values(expr: Expr, values: Values) -> list[Any]:
    """Lists the values that an expression takes in one input, wherever it has one."""
    found = flat(evaluate(expr, values), len(expr.axes))
    return [each for each in found if each is not ABSENT and each is not UNDEFINED]


def _false_places(truths: Any, depth: int, path: Path) -> Iterator[Path]:
    """Yields the path of each result that is false or undefined."""
    if not depth:
        if truths is not True and truths is not ABSENT:
            yield path
        return
    try:
        if depth == 1 and all(truths):
            return
    except TypeError:  # one of them is missing
        pass
    for index, part in enumerate(truths):
        if part is not True:
            yield from _false_places(part, depth - 1, (*path, index))


def _is_within_constant(condition: Expr, values: Values) -> bool:
    """Says quickly that a variable keeps to a constant bound, which most constraints are."""
    if condition.op not in ("<", "<=") or not condition.axes:
        return False
    low, high = condition.args
    try:
        if low.op == "name" and not high.axes:
            pair = max(flat(values[low.value], len(low.axes))), evaluate(high, values)
        elif high.op == "name" and not low.axes:
            pair = evaluate(low, values), min(flat(values[high.value], len(high.axes)))
        else:
            return False
        return bool(OPERATIONS[condition.op](*pair))
    except _FAILURES:
        return False


def failures(condition: Expr, values: Values, path: Path = ()) -> Iterator[Path]:
    """Yields each path, of those that start with `path`, at which a condition does not hold."""
    if not path and _is_within_constant(condition, values):
        return iter(())
    depth = max(len(condition.axes) - len(path), 0)
    return _false_places(evaluate(condition, values, path), depth, path)


def holds(condition: Expr, values: Values, path: Path = ()) -> bool:
    """Says whether a condition holds on every path that starts with `path`."""
    return next(failures(condition, values, path), None) is None
