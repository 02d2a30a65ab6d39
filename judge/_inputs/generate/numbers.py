"""Draws many whole numbers at once, in the styles that the families ask for."""

import sys
from array import array
from collections.abc import MutableSequence, Sequence
from math import isqrt
from operator import add, mod, sub
from typing import Literal, TypeVar

from judge._model.rng import Rng

T = TypeVar("T")
Style = Literal[
    "random",
    "upper",
    "near-top",
    "top",
    "bottom",
    "ends",
    "few",
    "equal",
    "rising",
    "falling",
    "palindrome",
]
_WORD = 1 << 64
_LONG, _DEALS = 5000, 3
_MOST_SHARED = 100_000


class Stuck(Exception):
    """The values that have been drawn so far leave no way to go on."""


def _words(rng: Rng, count: int) -> Sequence[int]:
    """Draws numbers of 64 bits. They stay packed, which takes a fifth of the memory of a list."""
    words = array("Q", rng.bytes(8 * count))
    if sys.byteorder == "big":
        words.byteswap()
    return words


def uniform(rng: Rng, count: int, low: int, high: int) -> list[int]:
    """Draws numbers from `low` to `high`."""
    span = high - low + 1
    if span == 1:
        return [low] * count
    if count < 3 or span > _WORD >> 2:
        return [low + rng.below(span) for _ in range(count)]
    if span < min(count, _MOST_SHARED):  # equal numbers then share one object
        numbers = list(range(low, high + 1))
        return [numbers[word % span] for word in _words(rng, count)]
    return [low + word % span for word in _words(rng, count)]


def each_below(rng: Rng, bounds: Sequence[int]) -> list[int]:
    """Draws a number from 0 up to each bound, which is left out."""
    if bounds and max(bounds) > _WORD >> 2:
        return list(map(rng.below, bounds))
    return list(map(mod, _words(rng, len(bounds)), bounds))


def picks(rng: Rng, count: int, options: Sequence[T]) -> list[T]:
    """Draws one of the options, many times."""
    return list(map(options.__getitem__, uniform(rng, count, 0, len(options) - 1)))


def _dealt(rng: Rng, columns: Sequence[Sequence[int]]) -> Sequence[MutableSequence[int]]:
    """Mixes long columns alike, by dealing them into piles that are picked up in any order."""
    count = len(columns[0])
    decks = [array("i", column) for column in columns]
    for _ in range(_DEALS):
        piles = permutation(rng, rng.between(isqrt(count), 2 * isqrt(count)))
        cut = rng.below(count)
        for place, deck in enumerate(decks):
            deck, decks[place] = deck[cut:] + deck[:cut], array("i")
            for pile in piles:
                decks[place] += deck[pile :: len(piles)]
    return decks


def shuffled_alike(rng: Rng, *columns: Sequence[int]) -> Sequence[MutableSequence[int]]:
    """Puts columns of 32-bit numbers into the same random order."""
    if len(columns[0]) > _LONG:
        return _dealt(rng, columns)
    order = permutation(rng, len(columns[0]))
    return [[column[place] for place in order] for column in columns]


def permutation(rng: Rng, count: int) -> Sequence[int]:
    """Gives the numbers from 0 in a random order, more quickly than `Rng.shuffled` does."""
    if count > _LONG:
        return _dealt(rng, [range(count)])[0]
    result = list(range(count))
    for place, word in enumerate(_words(rng, len(result))):
        other = word % (place + 1)
        result[place], result[other] = result[other], result[place]
    return result


def shuffled(rng: Rng, items: Sequence[T]) -> list[T]:
    """Gives the items in a random order."""
    return list(map(items.__getitem__, permutation(rng, len(items))))


def sample(rng: Rng, count: int, low: int, high: int) -> list[int]:
    """Draws different numbers from `low` to `high`, in a random order."""
    if count > high - low + 1:
        raise Stuck
    if 3 * count > high - low:
        return [low + each for each in permutation(rng, high - low + 1)[:count]]
    found: dict[int, None] = {}
    while len(found) < count:
        found.update(dict.fromkeys(uniform(rng, count - len(found), low, high)))
    return list(found)


def _raised_low(style: Style, low: int, high: int) -> int:
    """Gives the least number that a style draws from a range."""
    if style == "near-top":
        return max(low, high - max((high - low) // 100, 2))
    return (low + high + 1) // 2 if style == "upper" else low


def styled(rng: Rng, style: Style, count: int, low: int, high: int) -> list[int]:
    """Draws numbers from one range in a style."""
    if style in ("top", "bottom"):
        return [high if style == "top" else low] * count
    if style == "equal":
        return [rng.between(low, high)] * count
    if style == "ends":
        return picks(rng, count, (low, high))
    if style == "few":
        return picks(rng, count, uniform(rng, rng.between(2, 3), low, high))
    numbers = uniform(rng, count, _raised_low(style, low, high), high)
    if style == "palindrome":
        return numbers[: (count + 1) // 2] + numbers[: count // 2][::-1]
    if style in ("rising", "falling"):
        numbers.sort(reverse=style == "falling")
    return numbers


def styled_distinct(rng: Rng, style: Style, count: int, low: int, high: int) -> list[int]:
    """Draws different numbers from one range, as nearly in a style as they can be."""
    if count > high - low + 1:
        raise Stuck
    if style == "ends":
        half = rng.between(0, count)
        return shuffled(rng, [*range(low, low + half), *range(high, high - count + half, -1)])
    if style == "bottom":
        return sample(rng, count, low, low + count - 1)
    least = high if style == "top" else _raised_low(style, low, high)
    numbers = sample(rng, count, min(least, high - count + 1), high)
    if style in ("rising", "falling"):
        numbers.sort(reverse=style == "falling")
    return numbers


def clamped(numbers: Sequence[int], lows: Sequence[int], highs: Sequence[int]) -> list[int]:
    """Moves each number into its own range."""
    return [
        low if number < low else high if number > high else number
        for number, low, high in zip(numbers, lows, highs, strict=True)
    ]


def styled_each(rng: Rng, style: Style, lows: list[int], highs: list[int]) -> list[int]:
    """Draws a number from each of many ranges in a style."""
    if style in ("top", "bottom"):
        return list(highs if style == "top" else lows)
    if style == "ends":
        sides = uniform(rng, len(lows), 0, 1)
        return [ends[side] for side, *ends in zip(sides, lows, highs, strict=True)]
    if style in ("few", "equal", "rising", "falling"):
        return clamped(styled(rng, style, len(lows), min(lows), max(highs)), lows, highs)
    if style != "random":
        lows = [_raised_low(style, low, high) for low, high in zip(lows, highs, strict=True)]
    spans = [high - low + 1 for low, high in zip(lows, highs, strict=True)]
    return list(map(add, lows, each_below(rng, spans)))


def moved_to_total(rng: Rng, numbers: list[int], ends: Sequence[int], total: int) -> list[int]:
    """Moves each number towards its end, in proportion, until they have the sum that is asked.

    With ends of 1 and a total of 8, the numbers 9 and 5 each go half of the way, to 5 and 3. What
    rounding leaves over is handed out at random.
    """
    gaps = list(map(sub, ends, numbers))
    room, needed = sum(gaps), total - sum(numbers)
    if abs(needed) > abs(room) or room * needed <= 0:
        raise Stuck
    sign = 1 if needed > 0 else -1
    moved = [n + sign * (abs(gap) * needed // room) for n, gap in zip(numbers, gaps, strict=True)]
    movable = [place for place, number in enumerate(moved) if number != ends[place]]
    for choice in sample(rng, abs(total - sum(moved)), 0, len(movable) - 1):
        moved[movable[choice]] += sign
    return moved
