"""Works out the least and the greatest value of an expression from those of its variables.

The result may be wider than the truth, but never narrower. A condition counts as 0 or 1.
"""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor
from typing import Any

from judge._inputs.language.expressions import combined
from judge._inputs.language.model import MOST_BITS, Expr

Span = tuple[Any, Any]
Box = dict[str, Span]  # of each variable that is a number

ENDLESS = 1 << (MOST_BITS + 1000)  # stands for infinity, which a long number cannot be mixed with
ANYTHING = (-ENDLESS, ENDLESS)
_EITHER = (0, 1)


def is_endless(end: Any) -> bool:
    """Says whether an end of a span is no bound at all."""
    return bool(abs(end) > 1 << MOST_BITS)


def length_of(items: Expr) -> Expr:
    """Gives the number of elements in an expression that is a list."""
    if items.op == "cells":
        return length_of(items.args[0])
    if items.op == "element":  # a row of a grid
        return items.args[0].args[0].axes[-1]
    inner = items.args[0]
    return combined("*", inner.axes[len(items.axes) :])


def _around(*values: Any) -> Span:
    """Gives the span that holds some values."""
    return max(min(*values, ENDLESS), -ENDLESS), min(max(*values, -ENDLESS), ENDLESS)


def _product(one: Span, other: Span) -> Span:
    """Multiplies two spans."""
    return _around(*(a * b for a in one for b in other))


def _ratio(top: Span, bottom: Span) -> Span:
    """Divides two spans exactly."""
    if bottom[0] <= 0 <= bottom[1]:
        return ANYTHING
    signs = [1 if end > 0 else -1 for end in bottom]
    ends = [a * sign for a in top if is_endless(a) for sign in signs]
    return _around(*ends, *(Fraction(a, b) for a in top if not is_endless(a) for b in bottom))


def _remainder(top: Span, bottom: Span) -> Span:
    """Gives the span of a remainder."""
    if bottom[0] <= 0:
        return ANYTHING
    if bottom[0] == bottom[1] and top[0] // bottom[0] == top[1] // bottom[0]:
        return top[0] % bottom[0], top[1] % bottom[0]
    return 0, bottom[1]


def _power(base: Span, exponent: Span) -> Span:
    """Raises a span to a span of powers."""
    if exponent[0] < 0 or any(end.denominator != 1 for end in (*base, *exponent)):
        return ANYTHING
    if base[0] < 0 and exponent[0] != exponent[1]:
        return ANYTHING

    def raised(number: int, times: int) -> Any:
        if (abs(number).bit_length() - 1) * times > MOST_BITS:
            return -ENDLESS if number < 0 and times % 2 else ENDLESS
        return number**times

    bases = (*base, 0) if base[0] < 0 < base[1] else base
    return _around(*(raised(int(a), int(b)) for a in bases for b in exponent))


def _equal(one: Span, other: Span) -> Span:
    """Says whether two spans must be equal, and whether they may be."""
    return one[0] == one[1] == other[0] == other[1], one[0] <= other[1] and other[0] <= one[1]


def _negation(truth: Span) -> Span:
    """Gives the opposite of a condition's span."""
    return 1 - truth[1], 1 - truth[0]


_OPERATIONS: dict[str, Callable[..., Span]] = {
    "+": lambda a, b: (a[0] + b[0], a[1] + b[1]),
    "-": lambda a, b: (a[0] - b[1], a[1] - b[0]),
    "*": _product,
    "/": _ratio,
    "ratio": _ratio,
    "%": _remainder,
    "^": _power,
    "neg": lambda a: (-a[1], -a[0]),
    "abs": lambda a: (max(a[0], -a[1], 0), max(-a[0], a[1])),
    "floor": lambda a: (floor(a[0]), floor(a[1])),
    "ceil": lambda a: (ceil(a[0]), ceil(a[1])),
    "gcd": lambda a, b: (0, max(map(abs, (*a, *b)))),
    "min": lambda *spans: (min(a[0] for a in spans), min(a[1] for a in spans)),
    "max": lambda *spans: (max(a[0] for a in spans), max(a[1] for a in spans)),
    "<": lambda a, b: (a[1] < b[0], a[0] < b[1]),
    "<=": lambda a, b: (a[1] <= b[0], a[0] <= b[1]),
    "==": _equal,
    "!=": lambda a, b: _negation(_equal(a, b)),
    "not": _negation,
    "and": lambda a, b: (min(a[0], b[0]), min(a[1], b[1])),
    "or": lambda a, b: (max(a[0], b[0]), max(a[1], b[1])),
}


def span_of(expr: Expr, box: Box) -> Span:
    """Gives the least and the greatest value that an expression can have."""
    op = expr.op
    if expr.kind == "text":
        return ANYTHING
    if op == "constant":
        return expr.value, expr.value
    if op == "name":
        return box.get(expr.value, ANYTHING)
    if op in ("list", "cells", "element"):
        return span_of(expr.args[0], box)
    if op == "index":
        return 0, max(span_of(expr.axes[-1], box)[1] - 1, 0)
    if op in ("sum", "count"):
        shortest, longest = span_of(length_of(expr.args[0]), box)
        each = span_of(expr.args[0], box) if op == "sum" else _EITHER
        return _product((max(shortest, 0), max(longest, 0)), each)
    if op not in _OPERATIONS:
        return _EITHER if expr.kind == "truth" else (0, ENDLESS)
    low, high = _OPERATIONS[op](*(span_of(arg, box) for arg in expr.args))
    return (floor(low), floor(high)) if op == "/" and expr.kind == "whole" else (low, high)


def may_hold(condition: Expr, box: Box) -> bool:
    """Says whether a condition could hold somewhere in a box."""
    return bool(span_of(condition, box)[1])


def must_hold(condition: Expr, box: Box) -> bool:
    """Says whether a condition is sure to hold everywhere in a box."""
    return bool(span_of(condition, box)[0])


def greatest(low: int, high: int, is_fine: Callable[[int], bool]) -> int:
    """Finds the greatest number up to `high` that is fine, given that all up to it are."""
    if is_fine(high):
        return high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if is_fine(middle) else (low, middle)
    return low
