"""Decides how far counts and values reach at each size from 1 to 100."""

from collections.abc import Mapping, Sequence
from decimal import Context, Decimal
from functools import lru_cache, partial
from math import prod

from judge._inputs.analysis.derivation import rules_of
from judge._inputs.analysis.intervals import Box, greatest, may_hold, span_of
from judge._inputs.analysis.plan import VariablePlan
from judge._inputs.generate.families import tests_in
from judge._inputs.language.model import Description
from judge._model.errors import InputError
from judge._model.text import Msg

FULL_SIZE = 100
_MOST_MEGABYTES = 64
# An input is kept to about two million numbers, or six times as many letters.
_USUAL_WEIGHT, _NUMBER_WEIGHT, _LETTER_WEIGHT = 25_000_000, 12, 2
_ALWAYS_WHOLE = 10  # a range of so few values is used whole at every size
Caps = Mapping[str, int]


def _grown(span: int, size: int, power: int) -> int:
    """Gives span^(t^power), where t is the size's share of 100. Floats would vary by machine."""
    if size >= FULL_SIZE or span < 2:
        return span
    context = Context(prec=12)
    exponent = context.divide(Decimal(size**power), Decimal(FULL_SIZE**power))
    return int(context.power(context.create_decimal(span), exponent))


def _width(rule: VariablePlan, box: Box) -> int:
    """Gives the most bytes that one value of a variable takes."""
    variable = rule.variable
    if variable.is_unwritten:
        return 0
    if variable.kind == "text":
        gap = 0 if variable.letters else 1
        return max(len(each.encode()) for each in rule.coding.options) + gap
    digits = max(len(str(int(end))) for end in box[variable.name])
    return digits + 1 + (variable.decimals and variable.decimals + 1)


class Sizes:
    """The reach of each variable of one description, at any size."""

    def __init__(self, description: Description) -> None:
        self._rules = rules_of(description)
        by_name = self._rules.by_name
        graphs = (rule.graph for rule in by_name.values() if rule.graph)
        vertices = {name for graph in graphs if graph.vertices for name in graph.vertices.names}
        self.counts = [name for name in by_name if name in description.counts | vertices]
        self.counts = [name for name in self.counts if by_name[name].variable.kind == "whole"]
        self.tests = tests_in(description)
        self._widths = {name: _width(rule, self._rules.box) for name, rule in by_name.items()}
        self._weights = {
            name: max(self._widths[name], _LETTER_WEIGHT if each.letters else _NUMBER_WEIGHT)
            for name, each in description.variables.items()
        }
        self._inequalities = [
            each.condition
            for each in self._rules.inequalities
            if len(each.condition.names) > 1 or each.condition.args[0].op == "sum"
        ]
        inner = [name for name in self.counts if name != self.tests]
        # Which count is raised first, if not all can be at their tops. None raises all alike.
        self.favourites: list[str | None] = [None, *inner] if len(inner) > 1 else [None]
        self.reaches = lru_cache(maxsize=None)(self._reaches)
        self.caps = lru_cache(maxsize=None)(self._caps)

    def _reaches(self, size: int) -> dict[str, int]:
        """Gives how far each variable may be from its plainest value, in codes."""
        reaches = {}
        for name, rule in self._rules.by_name.items():
            span = rule.high - rule.low
            if name in self.counts:
                reaches[name] = max(1 + size // 4, _grown(span, size, 4))
            else:
                least = span if span < _ALWAYS_WHOLE else 2 + size // 4
                reaches[name] = max(least, _grown(span, size, 2))
        return reaches

    def _raised(self, floors: Caps) -> Box | None:
        """Gives the spans that are left if some counts are at least so large, if any are."""
        box = dict(self._rules.box)
        for name in self.counts:
            low, high = box[name]
            lows = (span_of(each, box)[0] for each in self._rules.by_name[name].limits.lows)
            box[name] = max(low, floors.get(name, low), *lows), high
            if box[name][0] > high:
                return None
        return box if all(may_hold(each, box) for each in self._inequalities) else None

    def _volume(self, box: Box, weights: Caps) -> int:
        """Weighs the shortest input that some spans allow."""
        return sum(
            weights[name] * prod(max(span_of(axis, box)[0], 1) for axis in rule.variable.axes)
            for name, rule in self._rules.by_name.items()
        )

    def _fits(self, floors: Caps, most: int) -> bool:
        """Says whether the counts can all be so large in an input of some weight."""
        box = self._raised(floors)
        return box is not None and self._volume(box, self._weights) <= most

    def _raise_together(
        self, floors: dict[str, int], names: Sequence[str], tops: Caps, most: int
    ) -> None:
        """Raises some counts to the same level, or to their tops, as far as they fit."""

        def at(level: int) -> dict[str, int]:
            return {**floors, **{n: max(floors[n], min(level, tops[n])) for n in names}}

        levels = min(floors[name] for name in names), max(tops[name] for name in names)
        floors.update(at(greatest(*levels, lambda level: self._fits(at(level), most))))

    def _caps(self, size: int, favourite: str | None) -> Caps:
        """Gives the value that each count is held to, if it cannot have its full reach."""
        floors = {name: self._rules.box[name][0] for name in self.counts}
        tops = {}
        for name in self.counts:
            rule = self._rules.by_name[name]
            [tops[name]] = rule.coding.values_of(
                [min(rule.high, rule.low + self.reaches(size)[name])]
            )
        if self._fits(tops, _USUAL_WEIGHT):
            return {}
        inner = [name for name in self.counts if name != self.tests]
        raise_together = partial(self._raise_together, floors, tops=tops)
        if first := favourite or (inner[0] if len(inner) == 1 else None):
            raise_together([first], most=_NUMBER_WEIGHT * _MOST_MEGABYTES << 20)
        box = self._raised(floors)
        most = max(_USUAL_WEIGHT, self._volume(box, self._weights) if box else 0)
        for names in filter(None, (inner, *([name] for name in reversed(self.counts)))):
            raise_together(names, most=most)
        return {name: floor for name, floor in floors.items() if floor < tops[name]}

    def check(self) -> None:
        """Raises InputError if one count by itself can make an input too long."""
        variables = {name: rule.variable for name, rule in self._rules.by_name.items()}
        for name in (None, *self.counts):
            box = self._raised({name: self._rules.box[name][1]} if name else {})
            if box and self._volume(box, self._widths) > _MOST_MEGABYTES << 20:
                longest = max(variables, key=lambda n: self._volume(box, _only(n, self._widths)))
                cause = Msg(
                    "{name} can take more than the {limit} MB that an input may have. "
                    "Lower the bound of its length.",
                    name=longest,
                    limit=_MOST_MEGABYTES,
                )
                raise InputError(variables[longest].line, cause)


def _only(name: str, weights: Caps) -> Caps:
    """Gives weights by which only one variable counts."""
    return {**dict.fromkeys(weights, 0), name: weights[name] or 1}


@lru_cache(maxsize=64)
def sizes_of(description: Description) -> Sizes:
    """Gives the sizes of a description, which are worked out once."""
    return Sizes(description)
