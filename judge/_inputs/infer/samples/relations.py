"""Finds what values obey beyond their ranges: orders among them, and the rules of lists and grids.

From a few samples, a rule is kept only if it is unlikely to hold by chance, or is common in
statements. From many inputs, every rule that holds is kept.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from judge._inputs.infer.samples.columns import Column, Table
from judge._inputs.infer.samples.formulas import ONE_LESS
from judge._inputs.infer.samples.guess import Claim, Fit, Range
from judge._inputs.infer.samples.layout import Names, Size
from judge._inputs.infer.samples.matching import repeats_in
from judge._inputs.infer.samples.ranges import gaps
from judge._inputs.language.predicates import FAULTS
from judge._inputs.language.syntax import call, node

_MOST_COMPARED = 6  # earlier values that each value is compared with
_MOST_SYMBOLS = 10
_MOST_SEARCHED = 1000  # items of an array that other values are looked up in


def _holds(rule: str, *arguments: Sequence[Any]) -> bool:
    """Says whether a rule of the notation holds for each set of arguments."""
    return all(FAULTS[rule](*each) is None for each in zip(*arguments, strict=True))


class _Relations:
    """Looks for the rules of one table."""

    def __init__(self, table: Table, names: Names, fit: Fit) -> None:
        self._table, self._names, self._is_tight = table, names, fit is Fit.TIGHT

    def _over_repeats(self, column: Column) -> list[list[Any]]:
        """Lists a column's values for each run of the block that it is in."""
        block = column.blocks[-1]
        runs = (repeats_in(scope, block) for scope in self._table.matcher.scopes[block.key])
        return [[self._value(column, each[column.key]) for each in run] for run in runs]

    @staticmethod
    def _value(column: Column, written: Any) -> Any:
        """Converts a word, or an array's words, to numbers if they are whole ones."""
        if column.kind != "whole":
            return written
        return list(map(int, written)) if column.field.length else int(written)

    def _is_listed_by_block(self, column: Column) -> bool:
        """Says whether a single value's repeats make a list, as those of test cases do not."""
        if not column.blocks or column.is_in_choice or any(f.length for f in column.line.fields):
            return False
        return bool(column.blocks[-1].count) and len(column.blocks[-1].body) == 1

    def _is_worth_comparing(self, column: Column, other: Column) -> bool:
        """Says whether an order between two values would be more than chance."""
        if self._is_tight:
            return not self._table.is_test_count(other)
        if other.line is not column.line or column.field.length or column.key in self._table.counts:
            return False
        is_next = other is column.earlier[-1]
        return other.key in self._table.counts or (is_next and len(column.words) >= 4)

    def _orders(self, column: Column) -> Iterator[Claim]:
        """Compares a whole number with earlier ones."""
        name, least, most = self._names[column.key], min(column.numbers), max(column.numbers)
        # Values from a wide range differ by chance.
        may_clash = not column.field.length and most - least <= len(column.words)
        for other in column.earlier[-_MOST_COMPARED:]:
            if other.kind != "whole" or not self._is_worth_comparing(column, other):
                continue
            if self._is_tight and (most < min(other.numbers) or least > max(other.numbers)):
                continue  # their ranges say so already
            bound, room = self._names[other.key], min(gaps(column, other))
            is_strict = self._is_tight or len(column.words) >= 4
            excess = -max(gaps(column, other, from_least=True))
            if room == excess == 0 and is_strict:
                yield node("==", name, bound)
            elif room >= 0:
                yield node("<" if room and is_strict else "<=", name, bound)
            elif excess >= 0 and is_strict:
                yield node("<" if excess else "<=", bound, name)
            elif other.line is column.line and may_clash and all(gaps(column, other)):
                yield node("!=", bound, name)

    def _parity(self, column: Column) -> Iterator[Claim]:
        """Says so if the values are all even or all odd."""
        different = set(column.numbers)
        remainders = {number % 2 for number in different}
        is_round = all(number % 10 == 0 for number in different)  # as samples like to be
        is_enough = len(different) >= 3 if self._is_tight else len(different) >= 7 and not is_round
        if len(remainders) == 1 and is_enough and not self._table.is_test_count(column):
            yield node("==", node("%", self._names[column.key], 2), remainders.pop())

    def _memberships(self, array: Column) -> Iterator[Claim]:
        """Finds the single values that are always one of an array's, as a value to look up is."""
        for single in self._table.columns.values():
            is_known_together = single.blocks[: len(array.blocks)] == array.blocks
            if single.field.length or single.key in self._table.counts or not is_known_together:
                continue
            if (
                single is not array
                and single.words
                and all(scope[single.key] in scope.get(array.key, ()) for scope in single.scopes)
            ):
                yield node("in", self._names[single.key], self._names[array.key])

    def _list_rules(self, column: Column, lists: Sequence[Sequence[Any]]) -> Iterator[Claim]:
        """Finds whether lists are permutations, have no value twice, or are in order."""
        name, longest = self._names[column.key], max(map(len, lists))
        if longest < (2 if self._is_tight else 4):
            return
        if column.kind == "whole" and _holds("permutation", lists):
            yield call("permutation", name)
        elif _holds("distinct", lists):
            pairs = sum(math.comb(len(each), 2) for each in lists)
            span = max(column.numbers) - min(column.numbers) if column.kind == "whole" else math.inf
            if self._is_tight or pairs > 1.5 * span:
                yield call("distinct", name)
        orderings = sum(math.lgamma(len(set(each)) + 1) for each in lists)
        if column.kind == "whole" and orderings > (0 if self._is_tight else math.log(200)):
            rules = (rule for rule in ("sorted", "descending") if _holds(rule, lists))
            yield from (call(rule, name) for rule in rules)

    def _cell_counts(self, column: Column, lists: Sequence[Sequence[Any]]) -> Iterator[Claim]:
        """Finds the symbols that every grid or row has, such as its one start."""
        symbols = sorted({cell for cells in lists for cell in cells})
        if not 1 < len(symbols) <= _MOST_SYMBOLS:
            return
        is_mostly_plain = max(map(len, lists)) >= 2 * len(symbols)
        for symbol in symbols:
            counts = [cells.count(symbol) for cells in lists]
            subject = call("count", self._names[column.key], symbol)
            if min(counts) == max(counts) and (
                self._is_tight or (counts[0] == 1 and is_mostly_plain)
            ):
                yield Range(subject, counts[0], counts[0])
            elif self._is_tight and min(counts):
                yield Range(subject, min(counts), max(counts))

    def _grid_rules(self, column: Column) -> Iterator[Claim]:
        """Finds a grid's border, diagonal, symmetry and special cells."""
        name = self._names[column.key]
        grids = [grid for grid in self._over_repeats(column) if grid and grid[0]]
        cells = [[cell for row in grid for cell in row] for grid in grids]
        corner = grids[0][0][0]
        is_large = any(min(len(grid), len(grid[0])) >= 3 for grid in grids)
        if is_large and len(set(column.words)) > 1:
            is_square = all(len(grid) == len(grid[0]) for grid in grids)
            if _holds("border", grids, [corner] * len(grids)):
                yield node("==", call("border", name), corner)
            elif is_square and column.blocks[-1].count == (column.field.length or column.width):
                if _holds("diagonal", grids, [corner] * len(grids)) and corner in (0, "0", "N"):
                    yield node("==", call("diagonal", name), corner)
                if _holds("symmetric", grids):
                    yield call("symmetric", name)
        if column.kind == "whole" and max(map(len, cells)) > 3 and _holds("distinct", cells):
            if self._is_tight or _holds("permutation", cells):
                yield call("distinct", name)
        else:
            yield from self._cell_counts(column, cells)

    def _graph_rules(self, start: Column, end: Column) -> Iterator[Claim]:
        """Finds whether the first two values of a block's line are the edges of a kind of graph."""
        block, edges = end.blocks[-1], (self._over_repeats(start), self._over_repeats(end))
        pair = self._names[start.key], self._names[end.key]
        if max(map(len, edges[0])) < 2 or not block.count:
            return
        for size in start.earlier:
            if size.kind != "whole" or min(*gaps(start, size), *gaps(end, size)) < 0:
                continue
            name = self._names[size.key]
            vertices = [int(scope[size.key]) for scope in self._table.matcher.scopes[block.key]]
            if block.count == Size(ONE_LESS, (size.key,)) and _holds("tree", vertices, *edges):
                yield call("tree", name, *pair)
                return
            if size.key in block.count.keys:
                continue
            if _holds("connected", vertices, *edges):
                yield call("connected", name, *pair)
            if _holds("simple", *edges):
                yield call("simple", *pair)
                return
            break
        if self._is_tight and _holds("distinct", *edges) and not _holds("distinct", edges[0]):
            yield call("distinct", *pair)

    def _edge_rules(self, column: Column) -> list[Claim]:
        """Lists the rules of a graph, if a column could hold the second ends of its edges."""
        if column.line.fields[1:2] != (column.field,) or not self._is_listed_by_block(column):
            return []
        first = self._table.columns[column.line.fields[0].key]
        return (
            list(self._graph_rules(first, column)) if first.kind == column.kind == "whole" else []
        )

    def of(self, column: Column) -> Iterator[Claim]:
        """Yields the rules that a column obeys, by itself and with earlier ones."""
        if column.kind == "real" or column.field.is_text:
            return
        edge_rules = self._edge_rules(column)
        yield from edge_rules
        if edge_rules and not self._is_tight:
            return  # samples list their edges tidily, whatever the statement allows
        if column.kind == "whole":
            yield from self._orders(column)
            yield from self._parity(column)
        if column.is_grid:
            yield from self._grid_rules(column)
        elif column.field.length or column.width:
            lists = [self._value(column, scope[column.key]) for scope in column.scopes]
            if column.field.length:
                yield from self._list_rules(column, lists)
            if self._is_tight and len(lists) > 1:
                yield from self._cell_counts(column, lists)
            if self._is_tight and len(lists) > 1 and max(map(len, lists)) <= _MOST_SEARCHED:
                yield from self._memberships(column)
        elif self._is_listed_by_block(column):
            yield from self._list_rules(column, self._over_repeats(column))


def relations_of(table: Table, names: Names, fit: Fit) -> Iterator[Claim]:
    """Yields the constraints that tie values to each other."""
    if fit is not Fit.LOOSE:
        relations = _Relations(table, names, fit)
        for column in table.columns.values():
            yield from relations.of(column)
