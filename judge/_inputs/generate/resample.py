"""Draws again just those places of a row that break a condition."""

from collections.abc import Iterator, Sequence

from judge._inputs.generate.numbers import Stuck
from judge._inputs.generate.rows import Row
from judge._model.rng import Rng

_MOST_ROUNDS, _ROUNDS_ALONE = 60, 4
_MOST_WORK = 4_000_000  # places that are looked at
_LONG_ROW = 200


def _repeats(columns: Sequence[Row]) -> list[int]:
    """Lists the places whose codes, side by side, have come before."""
    keys = list(zip(*(column.codes for column in columns), strict=True))
    firsts = {key: place for place, key in reversed(list(enumerate(keys)))}
    return [place for place, key in enumerate(keys) if firsts[key] != place]


def _faults(rows: Sequence[Row], columns: dict[str, Row]) -> set[int]:
    """Finds the places at which some rows, side by side, break a condition or are not distinct."""
    places: set[int] = set()
    for row in rows:
        for constraint in row.rule.of_elements:
            places.update(row.places_breaking(constraint.condition))
        for names in row.rule.distinct:
            places.update(_repeats([columns[name] for name in names]))
    return places


def _another(rng: Rng, code: int, low: int, high: int, spread: int) -> int:
    """Draws a code that is within `spread` of the last, or now and then of some other point."""
    if spread > 16 and rng.chance(0.3):
        code = rng.choice((low, high, 0))
        spread = 1 << rng.below((high - low).bit_length() + 1)
    code = min(max(code, low), high)
    return rng.between(max(low, code - spread), min(high, code + spread))


def _redraw(rng: Rng, row: Row, places: set[int], number: int) -> set[int]:
    """Draws some places of a row again, more widely each round. Gives those with no room."""
    lows, highs = row.bounds_of_each()
    codes, cramped = list(row.codes), set()
    # In a long row, a value that was right elsewhere is the best guess.
    is_copied = row.length > _LONG_ROW and not row.rule.distinct and number % 2
    good = [code for i, code in enumerate(codes) if i not in places] if is_copied else []
    spread = (2 + (len(places) if row.rule.distinct else 0)) << 2 * number
    for place in sorted(places):
        low, high = lows[place], highs[place]
        if low > high:
            cramped.add(place)
        elif good and low <= (copy := rng.choice(good)) <= high:
            codes[place] = copy
        else:
            codes[place] = _another(rng, codes[place], low, high, spread)
    row.put(codes)
    return cramped


def resample(
    rng: Rng, row: Row, columns: dict[str, Row], loose: Sequence[Row], cramped: set[int]
) -> Iterator[int]:
    """Resamples a row, if need be with the `loose` rows beside it.

    This is the method of Moser and Tardos: for `u != v`, only the places where the two are equal
    are drawn again. Before each round, it yields how many values that round is to draw.
    `columns` are all the rows that its conditions name, and `cramped` its places with no room.
    """
    rows = [row]
    for number in range(min(_MOST_ROUNDS, _ROUNDS_ALONE + _MOST_WORK // (row.length + 1))):
        if not (places := cramped | _faults(rows, columns)):
            return
        if number >= _ROUNDS_ALONE or cramped or (number and row.rule.distinct):
            rows = [*loose, row]
        yield len(places) * len(rows)
        cramped = set().union(*(_redraw(rng, each, places, number) for each in rows))
    raise Stuck
