"""Searches for the cheapest layout that some inputs have.

A layout is written line by line while the inputs are read by it. A block's lines are chosen from
its first repeat, and closing the block puts them to the test on all the others.
"""

import heapq
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from judge._inputs.infer.samples import costs
from judge._inputs.infer.samples.columns import Table
from judge._inputs.infer.samples.formulas import SAME
from judge._inputs.infer.samples.layout import (
    FREE_LINES,
    Item,
    Layout,
    LineShape,
    RepeatShape,
    Size,
)
from judge._inputs.infer.samples.matching import Matcher, Mismatch, Sample, recorded
from judge._inputs.infer.samples.moves import (
    Cursor,
    Partial,
    last_lines,
    next_blocks,
    next_lines,
    surcharge,
)

_MOST_DEPTH, _MOST_KEYS = 3, 40
# How many layouts are carried on from one line, in blocks of the same counts, and of any.
_MOST_AT_ONE_PLACE, _MOST_AT_ONE_DEPTH = 5, 12
_PULL_TO_THE_END = 3  # how much dearer a layout may be, and go first for having read everything
_MOST_STEPS, _STEPS_FOR_A_LINE = 70_000, 6
_MOST_ROUNDS, _FIRST_SAMPLES, _USUAL_WORDS = 5, 5, 400


class _BeamSearch:
    """Carries on the most promising beginnings until none can win, or its steps are used up."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self._samples, self._last_lines = samples, last_lines(samples)
        self._rows = sum(len(sample.rows) for sample in samples)
        self._steps_left = _MOST_STEPS + _STEPS_FOR_A_LINE * self._rows
        self._best, self._best_cost = FREE_LINES, math.inf
        self._waiting: list[tuple[float, int, Partial, Item | None, float]] = []
        self._order, self._visits = count(), Counter[object]()

    def _after(self, partial: Partial, item: Item, cost: float, keys: int) -> Partial | None:
        """Adds an item, if all the inputs go on with it."""
        if cost >= self._best_cost:
            return None
        matcher, cursors = Matcher(), []
        try:
            for cursor in partial.cursors:
                scope = dict(cursor.scope)
                row = matcher.follow((item,), cursor.sample, cursor.row, scope)
                cursors.append(Cursor(cursor.sample, row, scope))
        except Mismatch:
            return None
        finally:
            self._steps_left -= matcher.steps + 5
        fields = item.fields if isinstance(item, LineShape) else ()
        new = [
            field.key
            for field in fields
            if not field.length
            and not field.is_text
            and all(Size(SAME, (field.key,)).within(each.scope) >= 0 for each in cursors)
        ]
        items, counts = (*partial.items, item), (*partial.counts, *new[:5])
        return replace(
            partial, cost=cost, items=items, cursors=tuple(cursors), counts=counts, keys=keys
        )

    def _opened(self, partial: Partial, block: RepeatShape, cost: float) -> Partial | None:
        """Opens a block, if some input enters it and none is too short for it."""
        if cost >= self._best_cost:
            return None
        self._steps_left -= 2 * len(partial.cursors)
        cursors, numbers = [], []
        for cursor in partial.cursors:
            number = int(cursor.words not in ((), block.last_line))
            number = block.count.within(cursor.scope) if block.count else number
            if not 0 <= number <= cursor.rows_left:
                return None
            numbers.append(number)
            if number:
                cursors.append(Cursor(cursor.sample, cursor.row, {**cursor.scope, block.key: "0"}))
        if not cursors:
            return None
        if max(numbers) == 1 and block.count and not partial.block and partial.keys > 1:
            cost += costs.ONE_REPEAT
        place = (*partial.place, (tuple(numbers), block.last_line, block.count is None))
        keys = partial.keys + 1
        return Partial(cost, (), tuple(cursors), partial.counts, keys, block, partial, place)

    def _wait(self, partial: Partial | None, item: Item | None = None, cost: float = 0) -> None:
        """Queues a layout, or an item to add to it, which is not tried until its turn comes."""
        if partial and partial.cost + cost < self._best_cost:
            self._steps_left -= 2
            priority = partial.cost + cost + _PULL_TO_THE_END * partial.rows_left / self._rows
            heapq.heappush(self._waiting, (priority, next(self._order), partial, item, cost))

    def _extended(self, partial: Partial, item: Item, cost: float) -> Partial | None:
        """Adds a line or opens a block, if the inputs allow it."""
        if isinstance(item, RepeatShape):
            return self._opened(partial, item, partial.cost + cost)
        keys = partial.keys + (len(item.fields) if isinstance(item, LineShape) else 1)
        return self._after(partial, item, partial.cost + cost, keys)

    def _carry_on(self, partial: Partial) -> None:
        """Queues each way to go on: closing the open block, a line, or a new block."""
        if partial.block and partial.outer and partial.items:
            block = replace(partial.block, body=partial.items)
            self._wait(self._after(partial.outer, block, partial.cost, partial.keys))
        place = (partial.rows_left, partial.place, bool(partial.items))
        depth = (partial.rows_left, len(partial.place), bool(partial.items))
        is_crowded = (
            self._visits[place] == _MOST_AT_ONE_PLACE or self._visits[depth] == _MOST_AT_ONE_DEPTH
        )
        if is_crowded or partial.keys >= _MOST_KEYS or not partial.rows_left:
            return
        self._visits.update((place, depth))
        self._steps_left -= 20
        for cost, line in next_lines(partial):
            self._wait(partial, line, cost + surcharge(partial, line))
        if len(partial.place) < _MOST_DEPTH:
            for cost, block in next_blocks(partial, self._last_lines):
                self._wait(partial, block, costs.REPEAT + cost + surcharge(partial, block))

    def _consider(self, partial: Partial) -> None:
        """Keeps a whole layout if it is the cheapest so far."""
        self._steps_left -= 50 + sum(3 * len(s.rows) + s.words // 4 for s in self._samples)
        if matcher := recorded(partial.items, self._samples):
            cost = partial.cost + costs.of_values(Table(partial.items, matcher))
            if cost < self._best_cost:
                self._best, self._best_cost = partial.items, cost

    def run(self) -> Layout:
        """Gives the cheapest layout that is found."""
        self._wait(Partial(0, (), tuple(Cursor(sample, 0, {}) for sample in self._samples)))
        while self._waiting and self._steps_left > 0:
            _, _, partial, item, cost = heapq.heappop(self._waiting)
            if item:
                self._wait(self._extended(partial, item, cost))
            elif partial.cost >= self._best_cost:
                continue
            elif partial.rows_left or partial.block:
                self._carry_on(partial)
            else:
                self._consider(partial)
        return self._best


def _some_of(samples: Sequence[Sample]) -> list[Sample]:
    """Picks a few inputs of different sizes to search on, leaving out large ones if it can."""
    ordered = sorted(samples, key=lambda sample: sample.words)
    small = [sample for sample in ordered if sample.words <= _USUAL_WORDS] or ordered[:1]
    return small[:: -math.ceil(len(small) / _FIRST_SAMPLES)]


def as_free_lines(samples: Sequence[Sample]) -> Table:
    """Reads inputs as any number of lines of text."""
    matcher = recorded(FREE_LINES, samples)
    assert matcher
    return Table(FREE_LINES, matcher)


def table_of(samples: Sequence[Sample]) -> Table:
    """Reads inputs by the likeliest layout that they all have. Some input must have a line."""
    chosen = _some_of([sample for sample in samples if sample.rows])
    for _ in range(_MOST_ROUNDS):
        layout, matcher = _BeamSearch(chosen).run(), Matcher(records=True)
        misfit = next((each for each in samples if not matcher.reads(layout, each)), None)
        if not misfit:
            table = Table(layout, matcher)
            if all(table.columns[key].kind == "whole" for key in table.counts):
                return table
            break
        chosen.append(misfit)
    return as_free_lines(samples)
