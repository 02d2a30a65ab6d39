"""Holds one row of a variable while it is drawn, and works out its bounds from earlier values."""

from collections.abc import Sequence
from typing import Any

from judge._inputs.analysis.codings import Coding
from judge._inputs.analysis.plan import VariablePlan
from judge._inputs.generate.grids import Tally, join, meet_tallies, mirror, places_of
from judge._inputs.generate.numbers import Stuck, clamped, moved_to_total
from judge._inputs.language.evaluation import UNDEFINED, evaluate, failures
from judge._inputs.language.model import Expr, Path, Values, at, flat
from judge._model.rng import Rng

_MOST_CELLS = 1 << 26
_MOST_FILLERS = 64


def length_at(axis: Expr, values: Values, path: Path) -> int:
    """Works out how long an axis is."""
    length = evaluate(axis, values, path)
    if not isinstance(length, int) or not 0 <= length <= _MOST_CELLS:
        raise Stuck
    return length


class Row:
    """The codes of a grid, of an array, of a word, of a column of a block, or of one value."""

    def __init__(self, rule: VariablePlan, values: Values, path: Path) -> None:
        self.rule, self.values, self.path = rule, values, path
        axes = rule.variable.axes
        self.is_grid = rule.variable.dimensions == 2
        self.width = length_at(axes[-1], values, path) if axes else 1
        self.height = length_at(axes[-2], values, path) if self.is_grid else 1
        self.length = self.height * self.width
        if self.length > _MOST_CELLS:
            raise Stuck
        self.codes: list[int] = []

    def put(self, codes: list[int]) -> None:
        """Makes these the row's codes, moved to leave any remainder, and stores their values."""
        variable, width = self.rule.variable, self.width
        if (remainder := self.rule.remainder) and codes:
            divisors, rests = self._at_each(remainder.divisor), self._at_each(remainder.rest)
            lows, highs = self.bounds_of_each()
            moved = list(map(remainder.nearest, codes, divisors, rests, lows))
            codes = clamped(moved, lows, highs)
        self.codes = codes
        value: Any = self.rule.coding.values_of(codes)
        if variable.letters:
            value = "".join(value)
        if self.is_grid:
            value = [value[row * width : (row + 1) * width] for row in range(self.height)]
        if self.path:
            at(self.values[variable.name], self.path[:-1])[self.path[-1]] = value
        else:
            self.values[variable.name] = value if variable.axes else value[0]

    def shared_bounds(self) -> tuple[int, int]:
        """Gives the least and the greatest code by the limits that are the same all along."""
        rule = self.rule
        low, high = rule.low, rule.high
        if rule.limits.lows:
            low = max([low, *map(rule.coding.at_least, self._shared(rule.limits.lows))])
        if rule.limits.highs:
            high = min([high, *map(rule.coding.at_most, self._shared(rule.limits.highs))])
        return low, high

    def _value(self, expr: Expr) -> Any:
        """Works out an expression for this row."""
        return evaluate(expr, self.values, self.path)

    def _at_each(self, expr: Expr) -> list[Any]:
        """Works out an expression at each place of this row."""
        levels = max(len(expr.axes) - self.rule.depth, 0)
        found: list[Any] = flat(self._value(expr), levels)
        if self.is_grid and levels == 1:
            return [each for each in found for _ in range(self.width)]
        return found if levels else found * self.length

    def remainder_coding(self) -> Coding | None:
        """Gives the coding of the values that leave the remainder, if it is one for all the row."""
        remainder = self.rule.remainder
        if not remainder or remainder.depth > self.rule.depth:
            return None
        return remainder.coding(self._value(remainder.divisor), self._value(remainder.rest))

    def _bound_of_each(self, bounds: Sequence[Expr], shared: int, is_upper: bool) -> list[int]:
        """Gives the tightest of some bounds at each place, as codes."""
        coding, tightest = self.rule.coding, [shared] * self.length
        code_of = coding.at_most if is_upper else coding.at_least
        for bound in bounds:
            if len(bound.axes) <= self.rule.depth:
                continue
            ends = self._at_each(bound)
            if not coding.is_plain or set(map(type, ends)) != {int}:
                ends = [shared if end is UNDEFINED else code_of(end) for end in ends]
            tightest = list(map(min if is_upper else max, tightest, ends))
        return tightest

    def bounds_of_each(self) -> tuple[list[int], list[int]]:
        """Gives the least and the greatest code at each place."""
        (low, high), limits = self.shared_bounds(), self.rule.limits
        return (
            self._bound_of_each(limits.lows, low, is_upper=False),
            self._bound_of_each(limits.highs, high, is_upper=True),
        )

    def _shared(self, bounds: Sequence[Expr]) -> list[Any]:
        """Works out those of some bounds that have one value for the whole row."""
        ends = [self._value(bound) for bound in bounds if len(bound.axes) <= self.rule.depth]
        return [end for end in ends if end is not UNDEFINED]

    def within_total(self, rng: Rng, codes: list[int]) -> list[int]:
        """Moves codes until the sum of their values is within its limits."""
        coding = self.rule.coding
        if coding.options:
            return codes
        lows, highs = self._shared(self.rule.total.lows), self._shared(self.rule.total.highs)
        offsets = (self.length - 1) * coding.offset
        if highs and sum(codes) > (most := coding.at_most(min(highs) - offsets)):
            return moved_to_total(rng, codes, self.bounds_of_each()[0], most)
        if lows and sum(codes) < (least := coding.at_least(max(lows) - offsets)):
            return moved_to_total(rng, codes, self.bounds_of_each()[1], least)
        return codes

    def code_of(self, expr: Expr) -> int | None:
        """Gives the code of an expression's value, if the variable can have that value."""
        value = self._value(expr)
        return None if value is UNDEFINED else self.rule.coding.code_of(value)

    def _fixed(self, codes: list[int]) -> dict[int, int]:
        """Gives the code that each place has to hold, of those that have to."""
        wanted = [
            (places_of(pattern, self.height, self.width), value)
            for pattern, value in self.rule.patterns.items()
            if pattern not in ("symmetric", "joined")
        ]
        for indexes, value in self.rule.pins:
            row, column = [0, *map(self._value, indexes)][-2:]
            if row is UNDEFINED or column is UNDEFINED:
                raise Stuck
            if not (0 <= row < self.height and 0 <= column < self.width):
                raise Stuck
            wanted.append(([row * self.width + column], value))
        fixed: dict[int, int] = {}
        for places, value in wanted:
            if (code := self.code_of(value)) is None:
                raise Stuck
            if self.rule.is_distinct and places and code in codes:
                codes[codes.index(code)] = codes[places[0]]
                codes[places[0]] = code
            fixed.update(dict.fromkeys(places, code))
        return fixed

    def arrange(self, rng: Rng, codes: list[int]) -> None:
        """Changes codes to meet the border, the pinned cells and the tallies."""
        rule = self.rule
        if "symmetric" in rule.patterns and self.height == self.width:
            mirror(codes, self.width)
        fixed = self._fixed(codes)
        for place, code in fixed.items():
            codes[place] = code
        joined = self.code_of(rule.patterns["joined"]) if "joined" in rule.patterns else None
        if joined is not None:
            join(codes, self.width, joined)
        tallies, capped = [], set()
        for value, limits in rule.tallies.items():
            lows, highs = self._shared(limits.lows), self._shared(limits.highs)
            if (counted := self.code_of(value)) is not None:
                tallies.append(Tally(counted, max([0, *lows]), min([self.length, *highs])))
                capped |= {counted} if highs else set()
        if tallies:
            low, high = self.shared_bounds()
            every = range(low, min(high + 1, low + _MOST_FILLERS))
            meet_tallies(rng, codes, tallies, fixed, [c for c in every if c not in capped] or every)

    def places_breaking(self, condition: Expr) -> list[int]:
        """Lists the places at which a condition on each element does not hold."""
        paths, depth = failures(condition, self.values, self.path), self.rule.depth
        if self.is_grid:
            return [path[depth] * self.width + path[depth + 1] for path in paths]
        return [path[depth] if self.rule.variable.axes else 0 for path in paths]
