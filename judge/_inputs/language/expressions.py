"""Builds expressions: works out their axes and kinds, and folds those that are constant."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from judge._inputs.language.evaluation import OPERATIONS
from judge._inputs.language.model import MOST_BITS, Axes, Expr, Kind, Variable
from judge._inputs.language.predicates import FAULTS

_TRUTHS = {"<", "<=", "==", "!=", "and", "or", "not", "in", "prime", *FAULTS}
_WHOLES = {"ceil", "floor", "gcd", "len", "count"}


class Unaligned(Exception):
    """Two expressions are listed along different axes, so they cannot be taken place by place."""


def constant(value: Any) -> Expr:
    """Makes a constant."""
    kinds: dict[type, Kind] = {str: "text", bool: "truth", Fraction: "real"}
    return Expr("constant", value=value, kind=kinds.get(type(value), "whole"))


def each_of(variable: Variable) -> Expr:
    """Makes the expression that stands for each element of a variable."""
    return Expr("name", value=variable.name, axes=variable.axes, kind=variable.kind)


def listed(expr: Expr, levels: int = 1) -> Expr:
    """Makes one value of an expression's last axes. A word that is so listed is a string."""
    axes = expr.axes[: len(expr.axes) - levels]
    return Expr("list", (expr,), axes=axes, kind=expr.kind, rank=levels)


def starts_with(axes: Axes, start: Axes) -> bool:
    """Says whether some axes begin with the others."""
    return axes[: len(start)] == start


def _kind_of(op: str, args: tuple[Expr, ...]) -> Kind:
    """Gives the kind of an operation's result."""
    if op in _TRUTHS:
        return "truth"
    if op in _WHOLES:
        return "whole"
    if op == "ratio" or any(arg.kind == "real" for arg in args):
        return "real"
    return "text" if args[0].kind == "text" else "whole"


def build(op: str, *args: Expr, rank: int = 0) -> Expr:
    """Makes an operation. Raises Unaligned, or ArithmeticError if a constant has no value."""
    axes = max((arg.axes for arg in args), key=len)
    if not all(starts_with(axes, arg.axes) for arg in args):
        raise Unaligned
    if any(arg.op != "constant" for arg in args):
        return Expr(op, args, axes=axes, kind=_kind_of(op, args), rank=rank)
    value = OPERATIONS[op](*(arg.value for arg in args))
    if max(abs(value.numerator), value.denominator).bit_length() > MOST_BITS:
        raise OverflowError
    # 2.5 * 10^5 is a whole number, but -1.0 is a real one.
    return constant(int(value) if value.denominator == 1 and op not in ("neg", *_TRUTHS) else value)


def combined(op: str, exprs: Iterable[Expr]) -> Expr:
    """Joins one or more expressions by an operation on two."""
    total, *others = exprs
    for other in others:
        total = build(op, total, other)
    return total


def variable_in(expr: Expr) -> str | None:
    """Names the variable that an expression is, element by element or as a whole."""
    while expr.op in ("list", "cells"):
        expr = expr.args[0]
    return str(expr.value) if expr.op == "name" else None


def indexed(expr: Expr) -> tuple[Expr, tuple[Expr, ...]]:
    """Takes `G[r][c]` apart into the grid and its indexes."""
    indexes: tuple[Expr, ...] = ()
    while expr.op == "element":
        expr, indexes = expr.args[0], (expr.args[1], *indexes)
    return expr, indexes
