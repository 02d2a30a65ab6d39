"""Says which of a description's bounds an input reaches."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from judge._inputs.analysis.derivation import rules_of
from judge._inputs.analysis.inequalities import inequalities_in
from judge._inputs.language.evaluation import all_values
from judge._inputs.language.expressions import Unaligned, build, each_of
from judge._inputs.language.model import Description, Expr, Values
from judge._inputs.language.syntax import printed

Number = int | Fraction
_NEAR = Fraction(1, 100)  # of its range, within which a real number counts as at its bound
_IN_TOTALS = ("name", "constant", "list", "cells", "sum", "count", "*", "+")


@dataclass(frozen=True)
class Quantity:
    """A variable or a total, with its bounds. One of None is not stated."""

    name: str
    value: Expr
    low: Number | None
    high: Number | None
    lows: tuple[Expr, ...] = ()  # in terms of other variables; meeting one of these will do too
    highs: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class Reach:
    """How far one input takes a quantity."""

    least: Number
    most: Number
    is_at_low: bool
    is_at_high: bool


def _stated_inequalities(description: Description) -> list[tuple[Expr, ...]]:
    """Lists the lesser and the greater side of each inequality that the description states."""
    conditions = (constraint.condition for constraint in description.constraints)
    return [each.args for stated in conditions for each in inequalities_in(stated) if each.args]


def _variables(description: Description) -> Iterator[Quantity]:
    """Yields the numbers and the lengths that can vary.

    A count has to reach its very bound. For `1 <= u <= N`, it is enough that u is N in some case.
    """
    stated = _stated_inequalities(description)
    for name, rule in rules_of(description).by_name.items():
        variable, own = rule.variable, each_of(rule.variable)
        if variable.kind == "text" or variable.is_nameless or rule.low >= rule.high:
            continue
        low, high = rule.coding.values_of([rule.low, rule.high])
        is_count = name in description.counts
        has_low = is_count or any(b == own and a.op == "constant" for a, b in stated)
        has_high = is_count or any(a == own and b.op == "constant" for a, b in stated)
        lows = [] if has_low else rule.limits.lows
        highs = [] if has_high else rule.limits.highs
        yield Quantity(name, own, low, high, tuple(lows), tuple(highs))


def _totals(description: Description) -> Iterator[Quantity]:
    """Yields the totals, such as sum(N), that have a constant upper bound of their own."""
    stated = _stated_inequalities(description)
    for lesser, greater in stated:
        is_fixed = (greater, lesser) in stated
        is_total = lesser.op in ("sum", "count") and greater.op == "constant"
        if is_total and not is_fixed and all(part.op in _IN_TOTALS for part in lesser.walk()):
            yield Quantity(printed(lesser), lesser, None, greater.value)


@lru_cache(maxsize=8)
def quantities_of(description: Description) -> list[Quantity]:
    """Lists all that has bounds for a suite to reach."""
    return [*_variables(description), *_totals(description)]


def _meets(quantity: Quantity, bounds: tuple[Expr, ...], values: Values) -> bool:
    """Says whether a quantity somewhere equals one of some bounds."""
    for bound in bounds:
        with suppress(ArithmeticError, Unaligned):
            if any(all_values(build("==", quantity.value, bound), values)):
                return True
    return False


def reach_of(quantity: Quantity, values: Values) -> Reach | None:
    """Measures a quantity in one input. Gives None if the input has no such value."""
    if not (numbers := all_values(quantity.value, values)):
        return None
    least, most, low, high = min(numbers), max(numbers), quantity.low, quantity.high
    slack: Number = 0
    if quantity.value.kind == "real" and high is not None:
        slack = (high - (low or 0)) * _NEAR
    return Reach(
        least,
        most,
        is_at_low=low is None or least <= low + slack or _meets(quantity, quantity.lows, values),
        is_at_high=high is None or most >= high - slack or _meets(quantity, quantity.highs, values),
    )
