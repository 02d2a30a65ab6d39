"""Lists the rules that a validator may be enforcing, since no valid input has broken them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from judge._inputs.infer.samples.columns import Column, Table
from judge._inputs.infer.samples.formulas import ONE_LESS, PAIRS
from judge._inputs.infer.samples.guess import Fit
from judge._inputs.infer.samples.layout import Names
from judge._inputs.infer.samples.ranges import column_bounds
from judge._inputs.infer.samples.relations import relations_of
from judge._inputs.language.evaluation import holds
from judge._inputs.language.meaning import Resolver
from judge._inputs.language.model import Description, Expr, Values
from judge._inputs.language.syntax import call, node
from judge._model.errors import InputError

_MOST_SUSPECTS, _LARGEST_PRIME = 120, 10**9
# Where several rules explain the same refusals, these go first, in this order.
_STRUCTURES = ("tree", "permutation", "simple", "connected", "symmetric", "diagonal", "border")


def _found(table: Table, names: Names) -> Iterator[Expr]:
    """Yields the relations of the tightest description, each range as its two ends."""
    for relation in relations_of(table, names, Fit.TIGHT):
        if isinstance(relation, Expr):
            yield relation
            if relation.op == "<":  # the validator may be less strict than the generators
                yield from (replace(relation, op=op) for op in ("<=", "!="))
            continue
        subject, low, high = relation.subject, relation.low, relation.high
        assert isinstance(low, int) and isinstance(high, int)  # it is the count of a symbol
        if low == high:
            yield node("==", subject, low)
        else:
            yield from (node(">=", subject, low), node("<=", subject, high))


def _of_cells(column: Column, names: Names) -> Iterator[Expr]:
    """Yields that the first or the last place of a word, an array or a grid is always the same."""
    name, width = names[column.key], column.field.length or column.width
    if not width and not column.field.length and "0" in "".join(column.words):
        is_one_digit = node("==", call("len", name), 1)
        yield node("or", is_one_digit, node("!=", node("element", name, 0), "0"))
    if not width or not column.words:
        return
    if column.width and not column.is_grid:
        for letter in sorted(set(column.words[0])):
            if all(word.count(letter) == 1 for word in column.words):
                yield node("==", call("count", name, letter), 1)
    sizes = [column.blocks[-1].count, width] if column.is_grid else [width]
    first = last = name
    for size in filter(None, sizes):
        first, last = (
            node("element", first, 0),
            node("element", last, ONE_LESS.of(size.expr(names))),
        )
    for cell, end in ((first, 0), (last, -1)):
        if column.field.length and column.kind == "whole":
            yield node("==", cell, column.numbers[end])
            yield node("==", call("count", name, column.numbers[end]), 1)
        elif column.width:
            yield node("==", cell, column.words[end][end])


def _of_pairs(column: Column, names: Names) -> Iterator[Expr]:
    """Yields rules that tie a whole number to one or two before it."""
    name = names[column.key]
    before = [other for other in column.earlier[-3:] if other.kind == "whole"]
    for other in before:
        earlier = names[other.key]
        if other.line is column.line and column.blocks and not column.field.length:
            for rule in ("distinct", "simple", "acyclic", "sorted"):
                yield call(rule, earlier, name)
        if not column.field.length and other.blocks == column.blocks:
            yield from (node(">=", name, ONE_LESS.of(earlier)), node("<=", name, PAIRS.of(earlier)))
    for first, second in combinations((names[other.key] for other in before), 2):
        yield node("<=", name, node("*", first, second))
        yield node("<=", node("+", first, second), name)
        yield node("<=", node("+", second, name), first)


def _of_range(column: Column, table: Table, names: Names) -> Iterator[Expr]:
    """Yields that a whole number keeps to less than its stated range."""
    name, least, most = names[column.key], min(column.numbers), max(column.numbers)
    yield from (node(">=", name, low) for low in sorted({min(least, 1), min(least, 2), least}))
    if least < 0 < most:
        yield node("!=", name, 0)
    if least > 1 and most < _LARGEST_PRIME:
        yield call("prime", name)
    if column.key not in table.counts:
        seen = next(column_bounds(column, table, names, Fit.TIGHT))
        yield (
            seen if isinstance(seen, Expr) else node("<=", name, most)
        )  # listed values, or a range


def _rules(table: Table, names: Names) -> Iterator[Expr]:
    """Yields the rules that are worth checking, the likelier first."""
    yield from _found(table, names)
    columns = [column for column in table.columns.values() if column.words]
    wholes = [column for column in columns if column.kind == "whole"]
    lengths = [call("len", names[c.key]) for c in columns if c.kind == "text" and not c.width]
    for first, second in combinations(lengths[:3], 2):
        yield from (node(sign, first, second) for sign in ("==", "<=", ">="))
    yield from (rule for column in columns for rule in _of_cells(column, names))
    yield from (rule for column in wholes for rule in _of_pairs(column, names))
    yield from (rule for column in wholes for rule in _of_range(column, table, names))


def _rank(rule: Expr) -> int:
    """Gives a rule's place among the structures, or the place after them."""
    head = rule.args[0] if rule.op == "==" else rule
    name = head.value if head.op == "call" else None
    return _STRUCTURES.index(name) if name in _STRUCTURES else len(_STRUCTURES)


class Suspects:
    """The rules that all accepted inputs obey. They are not worked out until one is asked for."""

    def __init__(
        self, table: Table, names: Names, description: Description, accepted: Sequence[Values]
    ) -> None:
        self._table, self._names, self._accepted = table, names, accepted
        self._resolver = Resolver(description.variables, 0)
        self._conditions: dict[Expr, Expr] | None = None
        self._checked = 0

    def _resolved(self) -> dict[Expr, Expr]:
        """Resolves the rules, and leaves out those that do not suit the types of their values."""
        rules = list(dict.fromkeys(_rules(self._table, self._names)))
        conditions = {}
        for rule in sorted(rules[:_MOST_SUSPECTS], key=_rank):
            with suppress(InputError):
                conditions[rule] = self._resolver.condition(rule)
        return conditions

    def broken_by(self, values: Values) -> list[Expr]:
        """Lists those that an input breaks, the likelier first."""
        left = self._resolved() if self._conditions is None else self._conditions
        for accepted in self._accepted[self._checked :]:
            left = {rule: each for rule, each in left.items() if holds(each, accepted)}
        self._conditions, self._checked = left, len(self._accepted)
        return [rule for rule, each in left.items() if not holds(each, values)]
