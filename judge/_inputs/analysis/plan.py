"""Defines what is known of one variable before any value is drawn."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from judge._inputs.analysis.codings import Coding, primes_between
from judge._inputs.analysis.intervals import Box, must_hold
from judge._inputs.analysis.remainders import Remainder, constant_coding
from judge._inputs.language.expressions import each_of, starts_with, variable_in
from judge._inputs.language.model import Constraint, Expr, Variable
from judge._inputs.language.notation import too_large

_LARGEST_PRIME = 1 << 256


@dataclass
class NumberBounds:
    """Bounds on a number, in terms of earlier variables."""

    lows: list[Expr] = field(default_factory=list)
    highs: list[Expr] = field(default_factory=list)

    def add(self, bound: Expr, is_upper: bool) -> None:
        """Adds a bound, unless it is there already."""
        bounds = self.highs if is_upper else self.lows
        if bound not in bounds:
            bounds.append(bound)


@dataclass
class Graph:
    """Two columns that are the ends of edges. The later one's rule holds this."""

    first: str
    vertices: Expr | None = None  # without it, they are what the bounds of the ends allow
    conditions: list[Expr] = field(default_factory=list)  # that it meets as it is built
    is_connected: bool = False
    is_tree: bool = False
    is_simple: bool = False
    is_acyclic: bool = False
    is_directed: bool = False  # an edge and its reverse may both be there
    has_loops: bool = True
    lesser: str | None = None  # the end that has to be the smaller
    child: str | None = None  # the end that has to be distinct


@dataclass
class VariablePlan:
    """How a variable is drawn, a *row* at a time: a whole grid, or else its last axis."""

    variable: Variable
    coding: Coding = field(default_factory=Coding)
    low: int = 0  # the least code, whatever the other variables are
    high: int = 0
    limits: NumberBounds = field(default_factory=NumberBounds)  # on each element
    total: NumberBounds = field(default_factory=NumberBounds)  # on the sum of a row
    tallies: dict[Expr, NumberBounds] = field(default_factory=dict)  # on how often a value occurs
    patterns: dict[str, Expr] = field(default_factory=dict)  # such as the value of the "border"
    pins: list[tuple[tuple[Expr, ...], Expr]] = field(default_factory=list)  # indexes, and value
    distinct: list[tuple[str, ...]] = field(default_factory=list)  # columns that end with this one
    order: tuple[str, ...] = ()  # the columns that are sorted
    is_descending: bool = False
    graph: Graph | None = None
    remainders: list[Remainder] = field(default_factory=list)  # unless the coding meets them
    word_conditions: set[str] = field(default_factory=set)  # such as "distinct", among words
    of_elements: list[Constraint] = field(default_factory=list)  # that are met by drawing again
    of_rows: list[Constraint] = field(default_factory=list)

    @cached_property
    def depth(self) -> int:
        """Counts the axes that lead to one row."""
        return max(len(self.variable.axes) - max(self.variable.dimensions, 1), 0)

    @cached_property
    def has_cells(self) -> bool:
        """Says whether certain cells of a row, or numbers of them, have to hold certain values."""
        return bool(self.tallies or self.patterns or self.pins)

    @cached_property
    def has_total(self) -> bool:
        """Says whether the sum of a row is bounded."""
        return bool(self.total.lows or self.total.highs)

    @cached_property
    def varies(self) -> bool:
        """Says whether the bounds differ from place to place in a row."""
        return any(len(each.axes) > self.depth for each in self.limits.lows + self.limits.highs)

    @property
    def is_distinct(self) -> bool:
        """Says whether the elements of a row all differ."""
        return (self.variable.name,) in self.distinct

    @property
    def remainder(self) -> Remainder | None:
        """Gives the remainder that values are moved to leave. Others are met by drawing again."""
        return self.remainders[0] if self.remainders else None

    def _primes_for(self, constraint: Constraint, box: Box) -> tuple[int, ...]:
        """Lists the primes to draw from, if the constraint is `prime(x)`."""
        condition, own = constraint.condition, each_of(self.variable)
        if condition.op != "prime" or condition.args != (own,):
            return ()
        if self.variable.options or not self.coding.is_plain or self.graph:
            return ()
        if box[own.value][1] > _LARGEST_PRIME:
            too_large(constraint.line)
        return primes_between(*box[own.value])

    def _is_declared(self, condition: Expr) -> bool:
        """Says whether a condition only lists the letters or the options that the variable has."""
        if condition.op not in ("letters", "in") or condition.args[1].op != "constant":
            return False
        own = self.variable.letters or self.variable.options
        is_plain = variable_in(condition.args[0]) == self.variable.name
        return is_plain and bool(own) and set(own) <= set(condition.args[1].value)

    def take(self, constraint: Constraint, box: Box) -> None:
        """Adds a condition that is neither a limit nor a structure."""
        condition, axes = constraint.condition, self.variable.axes
        if self._is_declared(condition) or must_hold(condition, box):
            return
        if primes := self._primes_for(constraint, box):
            self.coding, self.remainders = Coding(primes), []
        elif starts_with(condition.axes, axes):
            self.of_elements.append(constraint)
        elif starts_with(condition.axes, axes[: self.depth]):
            self.of_rows.append(constraint)

    def settle(self, box: Box) -> None:
        """Fixes the coding and the range of codes, once all the conditions have been added."""
        variable, coding = self.variable, constant_coding(self.remainders)
        if listed := variable.letters or variable.options:
            self.coding = Coding(tuple(sorted(listed)))
        elif variable.kind == "real":
            self.coding = Coding(step=Fraction(1, 10**variable.decimals))
        elif coding and (len(coding.pattern) == 1 or not self.has_total):  # sums need even steps
            self.coding, self.remainders = coding, []
        if variable.kind == "text":
            self.low, self.high = 0, len(listed) - 1
        else:
            low, high = box[variable.name]
            self.low, self.high = self.coding.at_least(low), self.coding.at_most(high)
