"""Lists the ways in which the beginning of a layout could go on, each with its cost."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

from judge._inputs.infer.samples import costs
from judge._inputs.infer.samples.formulas import GROWING, LENGTHS_OF_ONE, LENGTHS_OF_TWO, SAME
from judge._inputs.infer.samples.layout import (
    ChoiceShape,
    Field,
    Item,
    Layout,
    LineShape,
    RepeatShape,
    Scope,
    Size,
)
from judge._inputs.infer.samples.matching import Sample

_MOST_SINGLE_VALUES, _MOST_BEFORE_ARRAY = 12, 4
_MOST_COUNTS, _MOST_CONSTANT_REPEATS = 8, 100


@dataclass(frozen=True)
class Cursor:
    """How far one input has been read."""

    sample: Sample
    row: int
    scope: Scope

    @property
    def words(self) -> tuple[str, ...]:
        """Gives the words of the next line, if there is one."""
        return self.sample.rows[self.row] if self.rows_left else ()

    @property
    def rows_left(self) -> int:
        """Counts the lines that are still to be read."""
        return len(self.sample.rows) - self.row


@dataclass(frozen=True)
class Partial:
    """The beginning of a layout, up to some line of a block that is still open."""

    cost: float
    items: Layout  # of the open block
    cursors: tuple[Cursor, ...]  # in the inputs that enter that block
    counts: tuple[str, ...] = ()  # the keys of the values that could be counts
    keys: int = 0  # how many have been given out
    block: RepeatShape | None = None
    outer: "Partial | None" = None  # as it was before the block
    place: tuple[object, ...] = ()  # the numbers of repeats of the open blocks

    @cached_property
    def rows_left(self) -> int:
        """Counts the lines that are still to be read, in all its inputs."""
        return sum(cursor.rows_left for cursor in self.cursors)

    def blocks(self) -> Iterator[RepeatShape]:
        """Yields the open blocks, the innermost first."""
        if self.block and self.outer:
            yield self.block
            yield from self.outer.blocks()


def _sizes(counts: Sequence[str]) -> Iterator[tuple[float, Size]]:
    """Yields the sizes that some values could give. An earlier value is slightly likelier."""
    for place, key in enumerate(counts):
        for formula in LENGTHS_OF_ONE:
            yield formula.cost + 0.02 * place, Size(formula, (key,))
    for pair in combinations(counts[-4:], 2):
        for formula in LENGTHS_OF_TWO:
            yield formula.cost, Size(formula, pair)


@lru_cache(maxsize=1024)
def _sizes_by_length(counts: tuple[tuple[str, str], ...]) -> dict[int, list[tuple[float, Size]]]:
    """Groups the sizes that some values, each with its key, could give by what they come to."""
    scope, found = dict(counts), defaultdict(list)
    for cost, size in _sizes(list(scope)):
        found[size.within(scope)].append((cost, size))
    return dict(found)


def _earlier_sizes(partial: Partial, cursor: Cursor) -> dict[int, list[tuple[float, Size]]]:
    """Groups the sizes that the values on earlier lines could give by what they come to."""
    keys = partial.counts[-_MOST_COUNTS:]
    return _sizes_by_length(tuple((key, cursor.scope[key]) for key in keys))


def _lengths(
    partial: Partial, cursor: Cursor, before: Sequence[str], length: int
) -> list[tuple[float, Size]]:
    """Lists the sizes that come to a length, for an array that has some keys before it."""
    earlier = _earlier_sizes(partial, cursor).get(length, [])
    if not before:
        return earlier
    own = _sizes_by_length(tuple(zip(before, cursor.words, strict=False))).get(length, [])
    found = [(cost + costs.COUNT_ELSEWHERE, size) for cost, size in earlier if size.formula is SAME]
    if partial.block and partial.block.count and len(before) == 1 and not length:
        found.append((GROWING.cost, Size(GROWING, (partial.block.key,))))
    return own + found


def _arrays(partial: Partial) -> Iterator[tuple[float, LineShape]]:
    """Yields the lines with an array that the first input with a line left could go on with."""
    cursor = max(partial.cursors, key=lambda each: bool(each.words))
    width, widest = len(cursor.words), max(len(each.words) for each in partial.cursors)
    keys = [str(partial.keys + place) for place in range(_MOST_BEFORE_ARRAY + 2)]
    shapes = [
        (before, width - before - after, after)
        for before in range(min(width, _MOST_BEFORE_ARRAY) + 1)
        for after in (0, 1)
        if width > before + after or (width == before and not after)
    ]
    if width and len(partial.cursors) > 1:
        shapes.append((0, 0, 0))  # an empty array has no line
    for before, length, after in shapes:
        for cost, size in _lengths(partial, cursor, keys[:before], length):
            fields = [Field(key) for key in keys[: before + 1 + after]]
            fields[before] = Field(keys[before], size)
            others = costs.BEFORE_ARRAY * before + costs.AFTER_ARRAY * after
            others += costs.SHORT_ARRAY * (widest < 3)
            yield costs.ARRAY + cost + others, LineShape(tuple(fields))


def surcharge(partial: Partial, item: Item) -> float:
    """Gives what an item costs for where it stands, beyond what it costs anywhere."""
    last = partial.items[-1] if partial.items else None
    cost = 0.0
    if partial.outer and last and (partial.outer.block or partial.outer.keys > 1):
        cost += costs.LONG_BODY
    cost += costs.AFTER_CHOICE * isinstance(last, ChoiceShape)
    if isinstance(item, RepeatShape) and partial.block:
        keys = item.count.keys if item.count else ()
        cost += costs.COUNT_FROM_OUTSIDE * any(int(key) < int(partial.block.key) for key in keys)
        cost += costs.BLOCK_FIRST * (not last) + costs.THIRD_LEVEL * (len(partial.place) > 1)
    if isinstance(item, LineShape) and isinstance(last, LineShape):
        is_plain = not any(field.length for field in (*item.fields, *last.fields))
        cost += costs.LINE_AGAIN * (is_plain and len(item.fields) == len(last.fields) > 1)
    return cost


def next_lines(partial: Partial) -> Iterator[tuple[float, LineShape | ChoiceShape]]:
    """Yields the lines that could come next."""
    words, key = partial.cursors[0].words, str(partial.keys)
    yield from _arrays(partial)
    if not words:
        return
    if len(words) <= _MOST_SINGLE_VALUES:
        fields = (Field(str(partial.keys + place)) for place in range(len(words)))
        yield costs.of_single_values(len(words)), LineShape(tuple(fields))
    if len(words) > 3:
        yield costs.CONSTANT_ARRAY, LineShape((Field(key, Size(constant=len(words))),))
    if partial.block and not partial.items:
        yield costs.CHOICE, ChoiceShape(key)
    yield costs.of_text(words), LineShape((Field(key, is_text=True),))


def last_lines(samples: Sequence[Sample]) -> list[tuple[str, ...]]:
    """Lists the lines that all the inputs have, and that look as if they end something."""
    shared = set.intersection(*(set(sample.rows) for sample in samples))
    found = filter(costs.looks_final, shared)
    return sorted(found, key=lambda row: (row != samples[0].rows[-1], row))[:3]


def _constant_counts(cursor: Cursor) -> Iterator[tuple[float, Size]]:
    """Yields the height of a square grid, and the number of lines that are as wide as the next."""
    rows = cursor.sample.rows[cursor.row : cursor.row + _MOST_CONSTANT_REPEATS + 1]
    alike = next((i for i, row in enumerate(rows) if len(row) != len(rows[0])), len(rows))
    if 3 <= alike <= _MOST_CONSTANT_REPEATS:
        yield costs.CONSTANT_REPEAT, Size(constant=alike)
    side = len(rows[0][0] if len(rows[0]) == 1 else rows[0]) if rows else 0
    is_square = all(len(row[0] if len(row) == 1 else row) == side for row in rows[:side])
    if 3 <= side <= alike and is_square:
        yield costs.SQUARE, Size(constant=side)


def next_blocks(
    partial: Partial, endings: Sequence[tuple[str, ...]]
) -> Iterator[tuple[float, RepeatShape]]:
    """Yields the blocks that could be opened next. `endings` are lines that may end one."""
    key, first = str(partial.keys), partial.cursors[0]
    taken = {key for each in partial.blocks() if each.count for key in each.count.keys}
    for number, sizes in _earlier_sizes(partial, first).items():
        if 0 <= number <= first.rows_left:
            for cost, size in sizes:
                yield (
                    cost + costs.OWN_COUNT * len(taken.intersection(size.keys)),
                    RepeatShape(key, size),
                )
    for line in endings:
        is_last = not partial.block and line == first.sample.rows[-1]
        yield (
            costs.UNTIL_LAST_LINE + costs.NESTED_UNTIL * (not is_last),
            RepeatShape(key, None, line),
        )
    if not partial.block:
        yield costs.UNTIL_END + costs.LATE_UNTIL * bool(partial.items), RepeatShape(key)
    for cost, size in _constant_counts(first):
        yield cost, RepeatShape(key, size)
