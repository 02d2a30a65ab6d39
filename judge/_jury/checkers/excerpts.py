"""Picks the lines of a long input or output that a report shows."""

from collections.abc import Sequence

from judge._jury.checkers.comparison import compare
from judge._model.data import Data, chunks_of, line_at
from judge._model.problem import Problem
from judge._model.results import Excerpt, Excerpts
from judge._model.runs import Verdict

_INPUT_LINES, _OUTPUT_LINES = 36, 12
_NEIGHBOURS = 3  # lines on each side of the first difference
_LONGEST_LINE = 200
_AROUND = 24  # the bytes of a long line on each side of the first difference
_CUT = b"..."


def _count_lines(data: Data) -> int:
    """Counts the lines, of which the last may have no line break."""
    return line_at(data, len(data) - 1) if len(data) else 0


def _start_of_line(data: Data, offset: int) -> int:
    """Finds where the line that holds an offset starts."""
    while offset:
        start = max(offset - 4096, 0)
        if (found := data[start:offset].rfind(b"\n")) >= 0:
            return start + found + 1
        offset = start
    return 0


def _end_of_line(data: Data, offset: int) -> int:
    """Finds where the line that holds an offset ends."""
    for chunk in chunks_of(data, offset):
        if (found := chunk.find(b"\n")) >= 0:
            return offset + found
        offset += len(chunk)
    return len(data)


def _part(data: Data, line: range, wanted: range) -> bytes:
    """Gives the wanted offsets of a line, with a mark for what is left out on either side."""
    start, stop = max(line.start, wanted.start), min(line.stop, wanted.stop)
    # A cut may fall inside a character.
    text = data[start:stop]
    if (start, stop) != (line.start, line.stop):
        text = text.decode(errors="ignore").encode()
    return (_CUT if start > line.start else b"") + text + (_CUT if stop < line.stop else b"")


def _lines(data: Data, start: int, count: int, difference: int | None) -> tuple[bytes, ...]:
    """Reads lines from an offset on. Where outputs differ, lines are cut to sit side by side."""
    lines: list[bytes] = []
    while len(lines) < count and start < len(data):
        line = range(start, _end_of_line(data, start))
        wanted = range(start, start + (_LONGEST_LINE if difference is None else 2 * _AROUND))
        if difference is not None and wanted.stop - _AROUND < difference <= line.stop:
            wanted = range(difference - _AROUND, difference + _AROUND)
        lines.append(_part(data, line, wanted))
        start = line.stop + 1
    return tuple(lines)


def _is_short(data: Data, most_lines: int) -> bool:
    """Says whether a text can be shown whole."""
    if len(data) > most_lines * _LONGEST_LINE:
        return False
    lines = data[:].splitlines()
    return len(lines) <= most_lines and all(len(line) <= _LONGEST_LINE for line in lines)


def _beginning(data: Data, most_lines: int) -> Excerpt | None:
    """Picks the first lines of a text, unless it is short."""
    if _is_short(data, most_lines):
        return None
    return Excerpt(_lines(data, 0, most_lines, None), 1, _count_lines(data))


def _around(data: Data, offset: int) -> Excerpt | None:
    """Picks the line that holds an offset, with its neighbours."""
    if not len(data):
        return None
    offset = min(offset, len(data) - 1)
    marked, start = line_at(data, offset), _start_of_line(data, offset)
    first = max(marked - _NEIGHBOURS, 1)
    for _ in range(marked - first):
        start = _start_of_line(data, start - 1)
    lines = _lines(data, start, marked - first + 1 + _NEIGHBOURS, offset)
    return Excerpt(lines, first, _count_lines(data), marked)


def excerpts_of(
    problem: Problem,
    data: Data,
    answer: Data,
    output: Data,
    args: Sequence[str] = (),
    verdict: Verdict = Verdict.WA,
) -> Excerpts:
    """Picks what to show of a failure: where the outputs first differ, or else their starts."""
    given = _beginning(data, _INPUT_LINES)
    expected, printed = _beginning(answer, _OUTPUT_LINES), _beginning(output, _OUTPUT_LINES)
    # Under a checker, an output may differ from the answer and be right.
    # And a program that was stopped differs only where its output happens to end.
    if (expected or printed) and not problem.arbiter and verdict is Verdict.WA:
        compared = compare(answer, output, (*problem.answers.checker_args, *args))
        if compared.reason:
            expected, printed = map(_around, (answer, output), compared.offsets)
    return Excerpts(given, expected, printed)
