"""Derives from the constraints how each variable can be drawn, given those before it.

Variables are taken from the last to the first, as in Fourier-Motzkin elimination. Each lower bound
of one has to be no more than each of its upper bounds, which becomes a constraint on earlier ones.
So an earlier value leaves room for the later ones: `N <= K <= 50` gives K its limits, and passes
`N <= 50` on to N.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NoReturn

from judge._inputs.analysis.inequalities import (
    ZERO,
    at_most,
    inequalities_in,
    isolated,
    may_be_empty,
    narrow,
    shave,
    tightest,
    unmet,
)
from judge._inputs.analysis.intervals import (
    ANYTHING,
    Box,
    is_endless,
    length_of,
    may_hold,
    must_hold,
)
from judge._inputs.analysis.plan import NumberBounds, VariablePlan
from judge._inputs.analysis.structures import (
    bounds_for_inequality,
    implied_by,
    needs_of,
    note_ends,
    note_remainders,
    note_structure,
    room_for_remainder,
    row_rule,
)
from judge._inputs.language.expressions import Unaligned, build, combined, constant, listed
from judge._inputs.language.model import Constraint, Description, Expr, Variable
from judge._inputs.language.notation import too_large
from judge._model.errors import InputError
from judge._model.text import Msg

_MOST_DERIVED, _MOST_NAMES_IN_DERIVED = 300, 12
_UNNAMED_REPEATS = (1, 100)


@dataclass(frozen=True)
class Derivation:
    """All that follows from a description's constraints."""

    by_name: dict[str, VariablePlan]
    box: Box
    inequalities: tuple[Constraint, ...]


def _unbounded(variable: Variable, lacks_low: bool) -> NoReturn:
    """Refuses a variable that could be as large, or as small, as one likes."""
    example = f"1 <= {variable.name} <= 100"
    values = {"name": variable.name, "example": example}
    if lacks_low:
        cause = Msg("{name} has no lower bound. After 'where', add one as in: {example}", **values)
    else:
        cause = Msg("{name} has no upper bound. After 'where', add one as in: {example}", **values)
    raise InputError(variable.line, cause)


def _safely(conditions: Iterator[Expr]) -> list[Expr]:
    """Lists conditions that follow from others, up to the first that cannot be written down."""
    found = []
    with suppress(ArithmeticError, Unaligned):
        for condition in conditions:
            found.append(condition)
    return found


def _mentioned(expr: Expr) -> Iterator[str]:
    """Yields the variables that have to be known before an expression can be worked out."""
    yield from expr.names
    yield from (name for part in expr.walk() for axis in part.axes for name in axis.names)


class _Derivation:
    """Sorts the constraints into the rules of their latest variables."""

    def __init__(self, description: Description) -> None:
        self._variables = description.variables
        self._places = {name: place for place, name in enumerate(self._variables)}
        self._rules = {name: VariablePlan(variable) for name, variable in self._variables.items()}
        self.box: Box = {}
        for name, variable in self._variables.items():
            if variable.kind != "text":
                options = variable.options
                self.box[name] = (options[0], options[-1]) if options else ANYTHING
            if variable.is_nameless and name in description.counts:
                self.box[name] = _UNNAMED_REPEATS
        self._inequalities: list[Constraint] = []
        self._seen: set[Expr] = set()
        self._others: list[Constraint] = []
        self._sources: dict[str, Constraint] = {}  # a constraint on each variable, to blame
        self._room = _MOST_DERIVED
        self._sort(description.constraints)

    def _latest(self, condition: Expr) -> str:
        """Names the variable of a condition that is drawn last, if it has any."""
        return max(_mentioned(condition), key=self._places.__getitem__, default="")

    def _add(self, condition: Expr, source: Constraint) -> None:
        """Adds a condition that is stated by a constraint, or follows from it."""
        if condition.op == "constant":
            if not condition.value:
                unmet(source)
            return
        parts = inequalities_in(condition)
        for part in parts or [condition]:
            if part.op == "constant":
                self._add(part, source)
            elif part not in self._seen:
                self._seen.add(part)
                kept = self._inequalities if parts else self._others
                kept.append(replace(source, condition=part))

    def _sort(self, constraints: tuple[Constraint, ...]) -> None:
        """Tells structures, inequalities and other conditions apart."""
        for each in constraints:
            latest = self._latest(each.condition)
            if latest and note_structure(each.condition, self._rules, latest):
                self._sources[latest] = each
            else:
                self._sources.setdefault(latest, each)
                self._add(each.condition, each)
        for each in constraints:
            for implied in _safely(implied_by(each.condition, self._rules)):
                if implied.op == "constant" or len(set(implied.args)) > 1:
                    self._add(implied, each)
        stated = [each.condition for each in self._inequalities]
        for each in constraints:
            self._derive(bounds_for_inequality(each.condition, stated), each)
        conditions = [each.condition for each in constraints]
        for rule in self._rules.values():
            note_ends(rule, conditions, self._rules)
        latest_names = list(map(self._latest, conditions))
        for name, rule in self._rules.items():
            own = [c for c, last in zip(conditions, latest_names, strict=True) if last == name]
            note_remainders(rule, own, self._rules)

    def _derive(self, conditions: Iterator[Expr], source: Constraint) -> None:
        """Adds conditions on earlier variables, unless they say nothing new or are too many."""
        for condition in _safely(conditions):
            is_short = len(condition.names) <= _MOST_NAMES_IN_DERIVED
            if self._room and is_short and not must_hold(condition, self.box):
                self._room -= 1
                self._add(condition, source)

    def _ends(self, rule: VariablePlan) -> tuple[list[Expr], list[Expr]]:
        """Gives all the lower and all the upper bounds of a number."""
        low, high = self.box[rule.variable.name]
        lows = [] if is_endless(low) else [constant(low)]
        highs = [] if is_endless(high) else [constant(high)]
        return lows + rule.limits.lows, highs + rule.limits.highs

    def _room_between(self, rule: VariablePlan) -> Iterator[Expr]:
        """Yields the conditions under which a number has a value within its bounds."""
        lows, highs = self._ends(rule)
        for condition in (at_most(low, high) for low in lows for high in highs):
            axes = rule.variable.axes[len(condition.axes) :]
            if not must_hold(condition, self.box):
                empty = [at_most(axis, ZERO) for axis in may_be_empty(axes, self.box)]
                yield combined("or", [*empty, condition])

    def _room_for_totals(self, rule: VariablePlan) -> Iterator[Expr]:
        """Yields the conditions under which a row's sum can be within its bounds."""
        axes = rule.variable.axes

        def total(bound: Expr) -> Expr:
            if len(bound.axes) == rule.depth + 1 == len(axes):
                return build("sum", listed(bound))
            return combined("*", [bound, *axes[rule.depth :]])

        lows, highs = self._ends(rule) if rule.has_total else ([], [])
        yield from (at_most(total(low), most) for low in lows for most in rule.total.highs)
        yield from (at_most(least, total(high)) for high in highs for least in rule.total.lows)
        for limits in (rule.total, *rule.tallies.values()):
            yield from (at_most(low, high) for low in limits.lows for high in limits.highs)

    def _place(self, rule: VariablePlan, constraint: Constraint) -> None:
        """Makes an inequality a limit of its latest variable, or else a condition to check."""
        name = rule.variable.name
        solved = isolated(constraint.condition, name, self.box)
        side, bound, is_upper = solved or (ZERO, ZERO, True)
        bound = tightest(bound, is_upper, side.axes)
        is_whole_row = side.op in ("sum", "count") and row_rule(side.args[0], self._rules) is rule
        if side.op == "name":
            if bound.op != "constant":  # which the box has taken in already
                rule.limits.add(bound, is_upper)
        elif is_whole_row and side.op == "sum" and not rule.variable.options:
            rule.total.add(bound, is_upper)
        elif is_whole_row and side.op == "count" and len(side.axes) == rule.depth:
            rule.tallies.setdefault(side.args[1], NumberBounds()).add(bound, is_upper)
        elif side.op == "sum" and is_upper and side.args[0].op == "list" and not is_whole_row:
            # Such as sum(N*M): each term keeps to an equal share.
            items = side.args[0]
            share = (at_most(each, build("/", bound, length_of(items))) for each in items.args)
            self._derive(share, constraint)
        else:
            self._others.append(constraint)

    def _eliminate(self, rule: VariablePlan) -> None:
        """Gives a variable its limits, and passes what they need on to earlier variables."""
        name = rule.variable.name
        source = self._sources.get(name) or Constraint(ZERO, name, rule.variable.line)
        for constraint in self._inequalities:  # to which placing one may add
            if name in constraint.condition.names and self._latest(constraint.condition) == name:
                narrow(self._variables, [constraint], self.box)
                self._place(rule, constraint)
        if name in self.box:
            self._derive(self._room_between(rule), source)
        self._derive(self._room_for_totals(rule), source)
        self._derive(room_for_remainder(rule, self.box), source)
        self._derive(needs_of(rule, self._rules, self.box), source)

    def _shave(self) -> None:
        """Narrows whole numbers by the conditions that could not be solved for them."""
        for constraint in (*self._inequalities, *self._others):
            condition = constraint.condition
            names = set(condition.names)
            name = self._latest(condition)
            is_alone = names == {name} and condition.axes == self._variables[name].axes
            if is_alone and self._variables[name].kind == "whole":
                shave(name, constraint, self.box)
            elif not may_hold(condition, self.box) and not may_be_empty(condition.axes, self.box):
                unmet(constraint)

    def _check_bounds(self) -> None:
        """Refuses the first variable that lacks a bound."""
        for name, (low, high) in self.box.items():
            if is_endless(low) or is_endless(high):
                limits = self._rules[name].limits
                if (limits.highs and is_endless(high)) or (limits.lows and is_endless(low)):
                    too_large(self._sources.get(name, self._variables[name]).line)
                _unbounded(self._variables[name], lacks_low=not is_endless(high))

    def _keep_counts_from_negative(self) -> None:
        """Asks that no axis is shorter than nothing."""
        for variable in self._variables.values():
            for axis in variable.axes:
                if any(is_endless(self.box[name][0]) for name in axis.names if name in self.box):
                    continue  # a missing bound is not to be made up
                self._add(at_most(ZERO, axis), Constraint(ZERO, variable.name, variable.line))

    def rules(self) -> Derivation:
        """Derives the rules, or raises InputError."""
        narrow(self._variables, self._inequalities, self.box)
        self._keep_counts_from_negative()
        self._shave()
        narrow(self._variables, self._inequalities, self.box)
        for rule in reversed(self._rules.values()):
            self._eliminate(rule)
        self._shave()
        narrow(self._variables, self._inequalities, self.box)
        self._check_bounds()
        for constraint in self._others:
            self._rules[self._latest(constraint.condition)].take(constraint, self.box)
        for name, rule in self._rules.items():
            rule.settle(self.box)
            if rule.low > rule.high:
                unmet(self._sources[name])
        return Derivation(self._rules, self.box, tuple(self._inequalities))


@lru_cache(maxsize=64)
def rules_of(description: Description) -> Derivation:
    """Gives a description's rules. Raises InputError if a bound is missing or cannot be met."""
    return _Derivation(description).rules()


def bounds_of(description: Description) -> Box:
    """Gives the lowest and highest value of each number, word length and number of repeats."""
    return dict(rules_of(description).box)


def known_bounds(description: Description) -> Box:
    """Gives as much of `bounds_of` as can be derived, even if inputs cannot be generated."""
    derivation = _Derivation(description)
    with suppress(InputError):
        derivation.rules()
    return derivation.box
