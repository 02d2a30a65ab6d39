"""Finds the formula of earlier values that gives a bound, from what it was in some inputs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from operator import mul

from judge._inputs.infer.samples.layout import SAME, Formula, Scope

_MOST_OFFSET = 2
_OF_ONE = (
    SAME,
    Formula("-{0}", lambda n: -n, 0),
    Formula("{0}*({0} - 1)/2", lambda n: n * (n - 1) // 2, 0),
    Formula("{0}*({0} + 1)/2", lambda n: n * (n + 1) // 2, 0),
    Formula("{0}*({0} - 1)", lambda n: n * (n - 1), 0),
    Formula("{0}*{0}", lambda n: n * n, 0),
    Formula("2*{0}", lambda n: 2 * n, 0),
    Formula("3*{0}", lambda n: 3 * n, 0),
    Formula("{0}/2", lambda n: n // 2, 0),
    Formula("({0} + 1)/2", lambda n: (n + 1) // 2, 0),
    Formula("2^{0}", lambda n: 1 << min(max(n, 0), 200), 0),
)
_OF_TWO = (
    Formula("{0}*{1}", lambda n, m: n * m, 0),
    Formula("{0} + {1}", lambda n, m: n + m, 0),
    Formula("{0} - {1}", lambda n, m: n - m, 0),
    Formula("min({0}, {1})", min, 0),
    Formula("max({0}, {1})", max, 0),
    Formula("min({0}, {1})/2", lambda n, m: min(n, m) // 2, 0),
)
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
            ends.append(self.formula.apply(*(int(scope[key]) for key in self.keys)) + self.offset)
        return min(ends) if self.is_upper else max(ends)

    def written(self, names: Mapping[str, str]) -> int | str:
        """Gives the bound as a range holds it."""
        if not self.formula:
            return self.constant or 0
        text = self.formula.text.format(*(names[key] for key in self.keys))
        if self.offset:
            text += f" {'+' if self.offset > 0 else '-'} {abs(self.offset)}"
        if self.constant is None:
            return text
        return f"{'min' if self.is_upper else 'max'}({self.constant}, {text})"


def _formulas(keys: Sequence[str], sighting: Sighting) -> Iterator[FittedBound]:
    """Yields the formulas of some values, the plainest first."""
    yield from (FittedBound(None, formula, (key,)) for formula in _OF_ONE for key in keys)
    yield from (
        FittedBound(None, formula, pair) for formula in _OF_TWO for pair in permutations(keys, 2)
    )
    scope, end = sighting
    for key in keys:
        if (value := int(scope[key])) and end % value == 0:
            times = end // value
            yield FittedBound(None, Formula(f"{times}*{{0}}", partial(mul, times), 0), (key,))


def fitting(
    sightings: Sequence[Sighting], keys: Sequence[str], is_upper: bool
) -> Iterator[FittedBound]:
    """Yields the bounds that agree with all the sightings, the plainest first."""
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
