"""Steps to a smaller input for a problem that has none of its own: lines, words and numbers."""

import re
from collections.abc import Iterator

Rows = list[list[bytes]]
Place = tuple[int, int]
_NUMBER = re.compile(rb"-?\d{1,30}")
_HEADER_ROWS = 3


def _spans(first: int, end: int) -> Iterator[range]:
    """Halves, then quarters, and so on down to single items."""
    size = end - first
    while size >= 1:
        size = (size + 1) // 2 if size > 1 else 1
        yield from (range(start, min(start + size, end)) for start in range(first, end, size))
        if size == 1:
            return


def _with(rows: Rows, place: Place, word: bytes) -> Rows:
    row, column = place
    return [*rows[:row], [*rows[row][:column], word, *rows[row][column + 1 :]], *rows[row + 1 :]]


def _cut(items: list[bytes], span: range) -> list[bytes]:
    return items[: span.start] + items[span.stop :]


def _counted(rows: Rows) -> Iterator[tuple[Place, Rows]]:
    """Removals that also lower the count which announces the items, each with its place."""
    for row, words in enumerate(rows[:_HEADER_ROWS]):
        for column, word in enumerate(words[:4]):
            count = int(word) if word.isdigit() and len(word) < 9 else 0
            below = range(row + 1, len(rows))
            wide = {index for index in below if len(rows[index]) == count}
            long = {
                index for index in below if len(rows[index]) == 1 and len(rows[index][0]) == count
            } - wide
            for span in _spans(0, count) if (wide or long) and count > 1 else ():
                fewer = _with(rows, (row, column), b"%d" % (count - len(span)))
                yield (
                    (row, column),
                    [
                        _cut(each, span)
                        if index in wide
                        else [each[0][: span.start] + each[0][span.stop :]]
                        if index in long and not wide
                        else each
                        for index, each in enumerate(fewer)
                    ],
                )
            starts = (
                {row + 1, len(rows) - count}
                if 1 < count <= len(below) and (len(below) - count < 3 or len(words) > 1)
                else set()
            )
            for start in sorted(starts):
                for span in _spans(start, start + count):
                    fewer = _with(rows, (row, column), b"%d" % (count - len(span)))
                    yield (row, column), fewer[: span.start] + fewer[span.stop :]


def _uncounted(rows: Rows) -> Iterator[Rows]:
    for span in _spans(0, len(rows)):
        yield rows[: span.start] + rows[span.stop :]
    for row, words in enumerate(rows):
        for span in _spans(0, len(words)) if len(words) > 1 else ():
            yield [*rows[:row], _cut(words, span), *rows[row + 1 :]]


def _lowered(rows: Rows, fixed: set[Place], least: int) -> Iterator[Rows]:
    for row, words in enumerate(rows):
        for column, word in enumerate(words):
            if _NUMBER.fullmatch(word) and (row, column) not in fixed and word == b"%d" % int(word):
                value, sign = abs(int(word)), -1 if word.startswith(b"-") else 1
                closer = (value - (value >> shift) for shift in range(value.bit_length()))
                for lower in sorted({least, *closer}):
                    if least <= lower < value:
                        yield _with(rows, (row, column), b"%d" % (lower * sign))


def text_steps(data: bytes, validated: bool) -> Iterator[bytes]:
    """With no validator to refuse a bad guess, counts are kept true and no zero is brought in."""
    rows = [line.split() for line in data.splitlines()]
    counts: set[Place] = set()

    def steps() -> Iterator[Rows]:
        for place, step in _counted(rows):
            counts.add(place)
            yield step
        if validated or not (counts or (rows and rows[0][:1] == [b"1"])):
            yield from _uncounted(rows)
        least = 0 if validated or b"0" in data.split() else 1
        yield from _lowered(
            rows, set() if validated else counts | {(0, 0)} if len(rows) > 1 else counts, least
        )

    return (b"".join(b" ".join(words) + b"\n" for words in step) for step in steps() if step)
