"""Steps to a smaller input for a problem that has none of its own: lines, words and numbers.

The steps guess at the layout: a count that announces words, lines or test cases is lowered as
they are removed. With no validator to refuse a bad guess, numbers also keep their order among
themselves, so that a sorted list, a permutation, a range or a tree stays one.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

Rows = list[list[bytes]]
Place = tuple[int, int]
_NUMBER = re.compile(rb"0|-?[1-9]\d{0,29}")
_HEADER_WORDS = 4
_MOST_HEADERS = 6


@dataclass(frozen=True)
class _Count:
    place: Place
    items: int
    without: Callable[[Rows, range], Rows]  # the rows, less those items


def _spans(count: int) -> Iterator[range]:
    """Halves, then quarters, and so on down to single items."""
    size = count
    while size > 1:
        size = (size + 1) // 2
        yield from (range(start, min(start + size, count)) for start in range(0, count, size))


def _value(word: bytes) -> int | None:
    return int(word) if _NUMBER.fullmatch(word) else None


def _with(rows: Rows, place: Place, value: int) -> Rows:
    row, column = place
    changed = [*rows[row][:column], b"%d" % value, *rows[row][column + 1 :]]
    return [*rows[:row], changed, *rows[row + 1 :]]


def _cut(words: list[bytes], span: range, letters: bool) -> list[bytes]:
    if letters:
        return [words[0][: span.start] + words[0][span.stop :]]
    return words[: span.start] + words[span.stop :]


def _across(place: Place, items: int, wide: set[int], letters: bool) -> _Count:
    def without(rows: Rows, span: range) -> Rows:
        return [_cut(row, span, letters) if at in wide else row for at, row in enumerate(rows)]

    return _Count(place, items, without)


def _down(place: Place, items: int, start: int) -> _Count:
    return _Count(
        place, items, lambda rows, span: rows[: start + span.start] + rows[start + span.stop :]
    )


def _square(across: _Count, down: _Count) -> _Count:
    return _Count(
        down.place, down.items, lambda rows, span: down.without(across.without(rows, span), span)
    )


def _runs(rows: Rows, first: int) -> list[range]:
    """Stretches of lines that have as many words as one another, and then all the lines."""
    starts = [
        at for at in range(first, len(rows)) if at == first or len(rows[at]) != len(rows[at - 1])
    ]
    ends = [*starts[1:], len(rows)]
    whole = [range(start, len(rows)) for start in starts[:2]]
    return list(dict.fromkeys([*map(range, starts, ends), *whole]))


def _counts_at(rows: Rows, place: Place, count: int, taken: set[range]) -> Iterator[_Count]:
    below = range(place[0] + 1, len(rows))
    wide = {at for at in below if len(rows[at]) == count}
    long = {at for at in below if len(rows[at]) == 1 and len(rows[at][0]) == count}
    if len(rows[place[0]]) > 1 and len(wide) > 2 and count <= _HEADER_WORDS and not taken:
        wide = set()  # the lines are more likely edges or queries, which have that width by chance
    across = _across(place, count, wide or long, not wide) if wide or long else None
    runs = _runs(rows, below.start)
    if count < len(below) and len(rows[place[0]]) > 1 and runs[0] == below:
        runs += [range(below.start, below.start + count), range(len(rows) - count, len(rows))]
    exact = [run for run in runs if len(run) == count and run not in taken]
    # A tree has one edge fewer than it has vertices.
    edges = [run for run in runs if len(run) == count - 1 and len(rows[run.start]) in (2, 3)]
    edges = [run for run in edges if len(rows[place[0]]) == 1 and {run.start} != wide]
    down = next((_down(place, len(run), run.start) for run in exact or edges), None)
    taken.update(exact[:1] if len(rows[place[0]]) > 1 else ())
    if across and down and exact and len(rows[place[0]]) == 1 and len(wide or long) == count:
        yield _square(across, down)
    yield from filter(None, (down, across))


def _counts(rows: Rows) -> list[_Count]:
    headers = [
        at
        for at, row in enumerate(rows[:-1])
        if len(row) <= _HEADER_WORDS
        and (at == 0 or len(row) != len(rows[at - 1]) or (at == 1 and len(row) == 1))
        and (at == 0 or len(row) != len(rows[at + 1]) or len(row) == 1)
    ]
    found: list[_Count] = []
    for row in headers[:_MOST_HEADERS]:
        taken: set[range] = set()
        for column, word in enumerate(rows[row]):
            if (count := _value(word) or 0) > 0:
                found += _counts_at(rows, (row, column), count, taken)
    return found


def _tests(rows: Rows) -> list[Rows] | None:
    """The test cases, if the first line is their number."""
    count = _value(rows[0][0]) if len(rows[0]) == 1 and len(rows) > 1 else None
    if not count or count < 1:
        return None
    # Each has a fixed number of lines, and perhaps as many more as a number on its first says.
    for column, fixed in product((None, *range(len(rows[1][:_HEADER_WORDS]))), range(5)):
        tests, at = list[Rows](), 1
        while at < len(rows) and len(rows[at]) == len(rows[1]):
            lines = fixed + (0 if column is None else _value(rows[at][column]) or 0)
            if lines < 2 or at + lines > len(rows):
                break
            tests.append(rows[at : at + lines])
            at += lines
        if at == len(rows) and len(tests) == count:
            return tests
    return None


def _values(rows: Rows, fixed: set[Place]) -> set[int]:
    cells = (((r, c), word) for r, row in enumerate(rows) for c, word in enumerate(row))
    return {value for at, word in cells if at not in fixed and (value := _value(word))}


def _mapped(rows: Rows, fixed: set[Place], changes: dict[int, int]) -> Rows:
    words = {b"%d" % old: b"%d" % new for old, new in changes.items()}
    return [
        [word if (r, c) in fixed else words.get(word, word) for c, word in enumerate(row)]
        for r, row in enumerate(rows)
    ]


def _ranks(values: set[int]) -> dict[int, int]:
    return {
        sign * size: sign * rank
        for sign in (1, -1)
        for rank, size in enumerate(sorted(sign * v for v in values if sign * v > 0), 1)
    }


def _removals(rows: Rows, counts: list[_Count], validated: bool) -> Iterator[Rows]:
    fixed = {count.place for count in counts}
    for count in counts:
        row, column = count.place
        before = int(rows[row][column])
        are_indexes = before >= max(_values(rows[row + 1 :], set()), default=before + 1) and (
            column == 0
        )
        for span in _spans(count.items):
            after = before - len(span)
            step = _with(count.without(rows, span), count.place, after)
            if validated:
                yield step
            for other, word in enumerate(rows[row]):  # such as a K that is at most N
                if (
                    (row, other) not in fixed
                    and other > column
                    and after < (_value(word) or 0) <= before
                ):
                    step = _with(step, (row, other), after)
            if are_indexes:
                head, body = step[: row + 1], step[row + 1 :]
                if max(values := _values(body, set()), default=0) > after:
                    if len(values) > after:
                        continue
                    step = head + _mapped(body, set(), _ranks(values))
            yield step


def _uncounted(rows: Rows, validated: bool) -> Iterator[Rows]:
    if validated or _value(rows[0][0]) is None or len(rows) > 2:
        yield from (rows[: span.start] + rows[span.stop :] for span in _spans(len(rows)))
    for at, words in enumerate(rows):
        letters = len(words) == 1 and _value(words[0]) is None
        if validated or letters or len(words) > _HEADER_WORDS:
            for span in _spans(len(words[0]) if letters else len(words)):
                yield [*rows[:at], _cut(words, span, letters), *rows[at + 1 :]]


def _towards(value: int, goal: int) -> Iterator[int]:
    """The goal, then half of the way there, a quarter, and so on."""
    gap, sign = abs(value - goal), 1 if value > goal else -1
    return (value - sign * (gap >> shift) for shift in range(gap.bit_length()))


def _lowered_in_order(rows: Rows, fixed: set[Place]) -> Iterator[Rows]:
    values = _values(rows, fixed)
    if any(old != new for old, new in _ranks(values).items()):
        yield _mapped(rows, fixed, _ranks(values))
    for sign in (1, -1):
        sizes = sorted(sign * value for value in values if sign * value > 0)
        for below, size in zip([0, *sizes], sizes, strict=False):
            for lower in _towards(size, below + 1):
                yield _mapped(rows, fixed, {sign * size: sign * lower})


def _lowered_singly(rows: Rows) -> Iterator[Rows]:
    for row, words in enumerate(rows):
        for column, word in enumerate(words):
            if value := _value(word):
                goals = [0, *_towards(value, 1 if value > 0 else -1)]
                yield from (_with(rows, (row, column), goal) for goal in goals)


def _steps(rows: Rows, validated: bool) -> Iterator[Rows]:
    counts = _counts(rows)
    yield from _removals(rows, counts, validated)
    if validated or not counts:
        yield from _uncounted(rows, validated)
    yield from _lowered_in_order(rows, {count.place for count in counts})
    if validated:
        yield from _lowered_singly(rows)


def _steps_by_test(tests: list[Rows], validated: bool) -> Iterator[Rows]:
    def joined(kept: list[Rows]) -> Rows:
        return [[b"%d" % len(kept)], *(row for test in kept for row in test)]

    yield from (joined(tests[: span.start] + tests[span.stop :]) for span in _spans(len(tests)))
    for at, test in enumerate(tests):
        yield from (
            joined([*tests[:at], step, *tests[at + 1 :]]) for step in _steps(test, validated)
        )


def text_steps(data: bytes, validated: bool) -> Iterator[bytes]:
    if not (rows := [line.split() for line in data.splitlines() if line.strip()]):
        return
    tests = _tests(rows)
    for steps in (
        _steps_by_test(tests, validated) if tests else (),
        _steps(rows, validated) if validated or not tests else (),
    ):
        yield from (b"".join(b" ".join(words) + b"\n" for words in step) for step in steps)
