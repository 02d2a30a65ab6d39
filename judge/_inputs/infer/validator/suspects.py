"""Lists the rules that a validator may be enforcing, since no valid input has broken them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations

from judge._inputs.infer.samples.columns import Column, Table
from judge._inputs.infer.samples.guess import Fit, ListedValues, Range, quoted
from judge._inputs.infer.samples.ranges import column_bounds
from judge._inputs.infer.samples.relations import relations_of
from judge._inputs.infer.validator.trials import Proposal
from judge._inputs.language.evaluation import holds
from judge._inputs.language.model import Expr, Values
from judge._inputs.language.parser import parse
from judge._model.errors import InputError

_MOST_SUSPECTS, _LARGEST_PRIME = 120, 10**9
# Where several rules explain the same refusals, these go first, in this order.
_STRUCTURES = ("tree", "permutation", "simple", "connected", "symmetric", "diagonal", "border")


def _found(table: Table, names: Mapping[str, str]) -> Iterator[str]:
    """Yields the relations of the tightest description, each range as its two ends."""
    for relation in relations_of(table, names, Fit.TIGHT):
        if isinstance(relation, Range) and relation.low != relation.high:
            yield f"{relation.subject} >= {relation.low}"
            yield f"{relation.subject} <= {relation.high}"
            continue
        text = relation.text()
        yield text
        if " < " in text:  # the validator may be less strict than the generators
            yield from (text.replace(" < ", " <= "), text.replace(" < ", " != "))


def _of_cells(column: Column, names: Mapping[str, str]) -> Iterator[str]:
    """Yields that the first or the last place of a word, an array or a grid is always the same."""
    name, width = names[column.key], column.field.length or column.width
    if not width and not column.field.length and "0" in "".join(column.words):
        yield f'len({name}) == 1 or {name}[0] != "0"'
    if not width or not column.words:
        return
    if column.width and not column.is_grid:
        for letter in sorted(set(column.words[0])):
            if all(word.count(letter) == 1 for word in column.words):
                yield f"count({name}, {quoted(letter)}) == 1"
    sizes = [column.blocks[-1].count, width] if column.is_grid else [width]
    first = "[0]" * len(sizes)
    last = "".join(f"[{size.text(names)} - 1]" for size in sizes if size)
    for place, end in ((first, 0), (last, -1)):
        if column.field.length and column.kind == "whole":
            yield f"{name}{place} == {column.numbers[end]}"
            yield f"count({name}, {column.numbers[end]}) == 1"
        elif column.width:
            yield f"{name}{place} == {quoted(column.words[end][end])}"


def _of_pairs(column: Column, names: Mapping[str, str]) -> Iterator[str]:
    """Yields rules that tie a whole number to one or two before it."""
    name = names[column.key]
    before = [other for other in column.earlier[-3:] if other.kind == "whole"]
    for other in before:
        if other.line is column.line and column.blocks and not column.field.length:
            pair = f"{names[other.key]}, {name}"
            yield from (f"{rule}({pair})" for rule in ("distinct", "simple", "acyclic", "sorted"))
        if not column.field.length and other.blocks == column.blocks:
            size = names[other.key]
            yield from (f"{name} >= {size} - 1", f"{name} <= {size}*({size} - 1)/2")
    for first, second in combinations((names[other.key] for other in before), 2):
        yield from (f"{name} <= {first}*{second}", f"{first} + {second} <= {name}")
        yield f"{second} + {name} <= {first}"


def _of_range(column: Column, table: Table, names: Mapping[str, str]) -> Iterator[str]:
    """Yields that a whole number keeps to less than its stated range."""
    name, least, most = names[column.key], min(column.numbers), max(column.numbers)
    yield from (f"{name} >= {low}" for low in sorted({min(least, 1), min(least, 2), least}))
    if least < 0 < most:
        yield f"{name} != 0"
    if least > 1 and most < _LARGEST_PRIME:
        yield f"prime({name})"
    if column.key not in table.counts:
        seen = next(column_bounds(column, table, names, Fit.TIGHT))
        yield seen.text() if isinstance(seen, ListedValues) else f"{name} <= {most}"


def _rules(table: Table, names: Mapping[str, str]) -> Iterator[str]:
    """Yields the rules that are worth checking, the likelier first."""
    yield from _found(table, names)
    columns = [column for column in table.columns.values() if column.words]
    wholes = [column for column in columns if column.kind == "whole"]
    words = [names[c.key] for c in columns if c.kind == "text" and not c.width]
    for first, second in combinations(words[:3], 2):
        yield from (f"len({first}) {sign} len({second})" for sign in ("==", "<=", ">="))
    yield from (rule for column in columns for rule in _of_cells(column, names))
    yield from (rule for column in wholes for rule in _of_pairs(column, names))
    yield from (rule for column in wholes for rule in _of_range(column, table, names))


def _rank(rule: str) -> int:
    """Gives a rule's place among the structures, or the place after them."""
    name = rule.partition("(")[0]
    return _STRUCTURES.index(name) if name in _STRUCTURES else len(_STRUCTURES)


class Suspects:
    """The rules that all accepted inputs obey. They are not worked out until one is asked for."""

    def __init__(self, table: Table, proposal: Proposal, accepted: Sequence[Values]) -> None:
        self._table, self._proposal, self._accepted = table, proposal, accepted
        self._conditions: dict[str, list[Expr]] | None = None
        self._checked = 0

    def _parsed(self) -> dict[str, list[Expr]]:
        """Parses the rules, and leaves out those that do not suit the types of their values."""
        rules = list(dict.fromkeys(_rules(self._table, self._proposal.guess.names)))
        conditions = {}
        for rule in sorted(rules[:_MOST_SUSPECTS], key=_rank):
            with suppress(InputError):
                constraints = parse(self._proposal.with_rules(rule).text).constraints
                conditions[rule] = [each.condition for each in constraints if each.text == rule]
        return conditions

    def broken_by(self, values: Values) -> list[str]:
        """Lists those that an input breaks, the likelier first."""
        left = self._parsed() if self._conditions is None else self._conditions
        for accepted in self._accepted[self._checked :]:
            left = {rule: parts for rule, parts in left.items() if _obeys(accepted, parts)}
        self._conditions, self._checked = left, len(self._accepted)
        return [rule for rule, parts in left.items() if not _obeys(values, parts)]


def _obeys(values: Values, conditions: Sequence[Expr]) -> bool:
    """Says whether an input meets some conditions."""
    return all(holds(condition, values) for condition in conditions)
