"""Finds the formula of earlier values that gives a bound, from what it was in some inputs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from judge._inputs.infer.samples.formulas import (
    BOUNDS_OF_ONE,
    BOUNDS_OF_TWO,
    SAME,
    Formula,
    value_of,
)
from judge._inputs.infer.samples.layout import Names, Scope
from judge._inputs.language.model import Expr
from judge._inputs.language.syntax import call, node

_MOST_OFFSET = 2
Sighting = tuple[Scope, int]  # the earlier values, and what the bound was with them


@dataclass(frozen=True)
class FittedBound:
    """One end of a range: a constant, a formula, or the tighter of the two."""

    constant: int | None = None
    formula: Formula | None = None
    keys: tuple[str, ...] = ()
    offset: int = 0  # which is added to the formula
    is_upper: bool = True

    def within(self, scope: Scope) -> int:
        """Works out the bound from earlier values."""
        ends = [] if self.constant is None else [self.constant]
        if self.formula:
            numbers = (int(scope[key]) for key in self.keys)
            ends.append(value_of(self.formula, *numbers) + self.offset)
        return min(ends) if self.is_upper else max(ends)

    def written(self, names: Names) -> int | Expr:
        """Gives the bound as a range holds it."""
        if not self.formula:
            return self.constant or 0
        expr = self.formula.of(*(names[key] for key in self.keys))
        if self.offset:
            expr = node("+" if self.offset > 0 else "-", expr, abs(self.offset))
        if self.constant is None:
            return expr
        return call("min" if self.is_upper else "max", self.constant, expr)


def _formulas(keys: Sequence[str], sighting: Sighting) -> Iterator[FittedBound]:
    """Yields the formulas of some values, the plainest first."""
    yield from (FittedBound(None, formula, (key,)) for formula in BOUNDS_OF_ONE for key in keys)
    yield from (
        FittedBound(None, formula, pair)
        for formula in BOUNDS_OF_TWO
        for pair in permutations(keys, 2)
    )
    scope, end = sighting
    for key in keys:
        if (value := int(scope[key])) and end % value == 0:
            yield FittedBound(None, Formula(node("*", end // value, SAME.expr)), (key,))


def fitting(
    sightings: Sequence[Sighting], keys: Sequence[str], is_upper: bool
) -> Iterator[FittedBound]:
    """Yields the bounds that agree with all the sightings, the plainest first.

    Each formula is shifted to meet one sighting, and checked against the rest. If a bound was 3,
    10 and 400 where N was 3, 5 and 100, that gives `min(400, N*(N - 1)/2)`.
    """
    ends = [end for _, end in sightings]
    loosest = max(ends) if is_upper else min(ends)
    inner = [(scope, end) for scope, end in sightings if end != loosest]
    if not inner:
        yield FittedBound(loosest, is_upper=is_upper)
        return
    for constant in (None, loosest):
        for plain in _formulas(keys, inner[0]):
            offset = inner[0][1] - plain.within(inner[0][0])
            bound = FittedBound(constant, plain.formula, plain.keys, offset, is_upper)
            if abs(offset) <= _MOST_OFFSET and all(bound.within(s) == end for s, end in sightings):
                yield bound
