"""The orders in which shrinking tries spans and numbers: the boldest first, then by halves."""

from collections.abc import Iterator

# Sizes up to this one are all tried, since a count may have to stay even, say.
_SMALL_SPAN = 3


def spans(count: int, longest: int, most: int | None = None) -> Iterator[range]:
    """Yields ever shorter spans of `count` items: of each length, at `most` so many.

    The first and the last span of a length come before those between them.
    """
    length = longest
    while length > 0:
        last = count - length
        between = range(length, last, length) if length > _SMALL_SPAN else range(1, last)
        yield range(length)
        if last:
            yield range(last, count)
        if most is None or most > 2:
            stride = 1 if most is None else last // between.step // (most - 2) + 1
            yield from (range(start, start + length) for start in between[::stride])
        length = length - 1 if length <= _SMALL_SPAN else (length + 1) // 2


def towards(value: int, goal: int) -> Iterator[int]:
    """Yields the goal and its neighbour, then the number half of the way there, a quarter, etc."""
    gap, sign = abs(value - goal), 1 if value > goal else -1
    moves = [gap, gap - 1, *(gap >> shift for shift in range(1, gap.bit_length()))]
    return (value - sign * move for move in dict.fromkeys(moves) if move > 0)
