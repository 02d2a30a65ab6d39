"""Builds expressions as `notation` would parse them, and prints expressions as text.

`node("<=", call("sum", named("N")), 700)` is printed as `sum(N) <= 700`, and is what that text is
parsed to. A `Resolver` gives it its meaning, so no text is needed on the way.
"""

from collections.abc import Iterable

from judge._inputs.language.expressions import constant
from judge._inputs.language.model import Expr

Term = Expr | int | str  # a string is a text, and never a name

_COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(3, 9)
_PRECEDENCE = {
    "or": 1,
    "and": 2,
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "!=", "in"), _COMPARISON),
    **dict.fromkeys("+-", _SUM),
    **dict.fromkeys("*/%", _PRODUCT),
    "neg": _SIGN,
    "^": _POWER,
}


def term(value: Term) -> Expr:
    """Makes a constant of a number or a text, and leaves an expression as it is."""
    return value if isinstance(value, Expr) else constant(value)


def named(name: str) -> Expr:
    """Makes the name of a variable."""
    return Expr("name", value=name)


def node(op: str, *args: Term) -> Expr:
    """Makes an operation, such as `<=` or `element`."""
    return Expr(op, tuple(map(term, args)))


def call(function: str, *args: Term) -> Expr:
    """Makes a call of a function."""
    return Expr("call", tuple(map(term, args)), function)


def among(subject: Expr, values: Iterable[Term]) -> Expr:
    """Makes the condition that something is one of some listed values."""
    return node("in", subject, node("options", *values))


def quoted(text: str) -> str:
    """Writes text in quotation marks."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _operand(expr: Expr, least: int) -> str:
    """Prints part of an expression, in brackets if its precedence is below `least`."""
    is_negative = expr.op == "constant" and expr.kind != "text" and expr.value < 0
    precedence = _SIGN if is_negative else _PRECEDENCE.get(expr.op, _ATOM)
    return printed(expr) if precedence >= least else f"({printed(expr)})"


def printed(expr: Expr) -> str:
    """Writes an expression with no more brackets than it needs, as in `N*(N - 1)/2`."""
    op, args = expr.op, expr.args
    if op == "constant":
        return quoted(expr.value) if expr.kind == "text" else str(expr.value)
    if op == "name":
        return str(expr.value)
    if op in ("list", "cells"):  # which resolving adds, and the notation does not write
        return printed(args[0])
    if op == "element":
        return f"{printed(args[0])}[{printed(args[1])}]"
    if op == "neg":
        return "-" + _operand(args[0], _SIGN)
    if op not in _PRECEDENCE:
        function = {"call": expr.value, "options": ""}.get(op, op)
        return f"{function}({', '.join(map(printed, args))})"
    own, (first, *others) = _PRECEDENCE[op], args
    # `a - b - c` groups to the left, but `a^b^c` does not, and `a < b < c` is a chain.
    left = _operand(first, own + 1 if own in (_POWER, _COMPARISON) else own)
    sign = op if op in "*/^" else f" {op} "
    return sign.join([left, *(_operand(each, own + 1) for each in others)])
