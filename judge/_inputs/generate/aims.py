"""Turns a family and a size into the style and the range that each row is drawn in."""

from collections.abc import Iterable

from judge._inputs.analysis.plan import VariablePlan
from judge._inputs.generate.families import FAMILIES
from judge._inputs.generate.numbers import Style
from judge._inputs.generate.sizes import FULL_SIZE, sizes_of
from judge._inputs.language.model import Description
from judge._model.rng import Rng

Styles = Iterable[tuple[str, Style]]  # of some variables, in place of their family's
_TINY = 3  # how far the counts of a tiny test reach


class Aim:
    """What one input should look like, as far as its constraints allow."""

    def __init__(
        self,
        description: Description,
        family: str,
        rng: Rng,
        size: int,
        styles: Styles = (),
        ceilings: Iterable[tuple[str, int]] = (),
    ) -> None:
        sizes = self._sizes = sizes_of(description)
        if family == "small":
            size = (size + 3) // 4
        self.family, self._family = family, FAMILIES[family]
        self._reaches = self._reaches_of_huge = sizes.reaches(size)
        self._counts = self._family.counts
        if size == FULL_SIZE and self._counts == "upper":
            self._counts = "top"
        self._styles, self._ceilings = dict(styles), dict(ceilings)
        favourite = rng.in_turn(sizes.favourites)
        self._caps = self._caps_of_huge = sizes.caps(size, favourite)
        self.has_huge_test = False
        if family == "corners" and description.variables:
            ends: tuple[Style, Style] = ("bottom", "top")
            self._styles = {name: rng.choice(ends) for name in description.variables}
            name, end = rng.in_turn([(name, end) for name in description.variables for end in ends])
            self._styles[name] = end
            if name in sizes.counts:
                self._caps = sizes.caps(size, name)
        elif family == "many-tests" and sizes.tests:
            self._caps = sizes.caps(size, sizes.tests)
            tiny = {name: min(_TINY, self._reaches[name]) for name in sizes.counts}
            self._reaches = {**self._reaches, **tiny, sizes.tests: self._reaches[sizes.tests]}
            self._styles = {**dict.fromkeys(sizes.counts, "random"), sizes.tests: "top"}
            self.has_huge_test = rng.chance(0.5)

    def loosen(self) -> None:
        """Keeps the counts as they were meant to be, but lets the values be any."""
        self._family = FAMILIES["random"]
        self._styles = {n: style for n, style in self._styles.items() if n in self._sizes.counts}

    def is_count(self, rule: VariablePlan) -> bool:
        """Says whether a variable decides how long the input is."""
        return rule.variable.name in self._sizes.counts

    def style(self, rule: VariablePlan) -> Style:
        """Gives the style that a variable is drawn in."""
        name = rule.variable.name
        if name in self._styles:
            return self._styles[name]
        if name in self._sizes.counts:
            return self._counts
        if rule.variable.is_unwritten:  # the kinds of line stay mixed
            return "random"
        if self._family.values == "near-top" and rule.limits.highs:
            return "random"  # with K close to N there is often nothing to work out
        return self._family.values

    def window(
        self, rule: VariablePlan, low: int, high: int, is_huge: bool = False
    ) -> tuple[int, int]:
        """Gives the part of a range of codes that the size allows."""
        name = rule.variable.name
        if name in self._ceilings:
            high = max(low, min(high, rule.coding.at_most(self._ceilings[name])))
        reach = (self._reaches_of_huge if is_huge else self._reaches)[name]
        if name in self._sizes.counts:
            caps = self._caps_of_huge if is_huge else self._caps
            if name in caps:
                high = max(low, min(high, rule.coding.at_most(caps[name])))
            return low, min(high, low + reach)
        plainest = min(max(0, low), high)
        return max(low, plainest - reach), min(high, plainest + reach)
