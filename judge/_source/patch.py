"""Carries an edit of a source's text over to the user's file as it was saved."""

import codecs
import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from judge._files.decoding import decode

_CONTEXT_LINES = 3
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\n")
_ODD_LINE_ENDS = ("\u0085", "\u2028", "\u2029")
# UTF-32's marks come first, since one of them starts with one of UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


@dataclass(frozen=True)
class Patch:
    """An edit, as it applies to the user's file."""

    data: bytes  # the whole file, in which only the changed lines differ
    diff: str  # unified
    lines: tuple[int, ...]  # those changed, and those that new lines go before


@dataclass(frozen=True)
class _Line:
    """A line of the file as it was saved."""

    body: bytes
    end: bytes  # empty if the file stops without one


@dataclass(frozen=True)
class _Change:
    """Some neighbouring lines, and the text that takes their place."""

    start: int  # from 0
    stop: int
    new: list[str]  # each with its LF, if it has one


def patched(name: str, saved: bytes, before: str, after: str) -> Patch:
    """Makes in `saved` the change from `before`, which is its `source_text`, to `after`."""
    decoded = decode(saved)
    mark, encoding = _mark_and_encoding(saved, decoded.encoding)
    # In a file whose lines are mostly parted by odd breaks, `before` counts those as line ends.
    has_odd_ends = before.count("\n") > decoded.text.count("\n")
    ends = _LINE_ENDS + _ODD_LINE_ENDS if has_odd_ends else _LINE_ENDS
    text = saved.removeprefix(mark)
    stop_mark = "\x1a".encode(encoding)
    stop_mark = stop_mark if text.endswith(stop_mark) else b""
    lines = _saved_lines(text.removesuffix(stop_mark), encoding, ends)
    changes = _changes(_split(before), _split(after))
    shown = [line.body.decode(encoding, "replace") + ("\n" if line.end else "") for line in lines]
    return Patch(
        data=mark + _applied(lines, changes, encoding) + stop_mark,
        diff=_unified(name, shown, changes),
        lines=_numbers(changes),
    )


def _mark_and_encoding(saved: bytes, encoding: str) -> tuple[bytes, str]:
    """Gives a file's byte order mark, if it has one, and the encoding of what follows it."""
    for mark, marked in _MARKS.items():
        if saved.startswith(mark) and marked.startswith(encoding.removesuffix("-sig")):
            return mark, marked
    unmarked = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}
    return b"", unmarked.get(encoding, encoding)


def _saved_lines(data: bytes, encoding: str, ends: tuple[str, ...]) -> list[_Line]:
    """Splits bytes into lines without decoding them, so that those that are not text survive."""
    any_end = re.compile(b"|".join(re.escape(end.encode(encoding)) for end in ends))
    width = len("\n".encode(encoding))
    lines = []
    start = position = 0
    while found := any_end.search(data, position):
        if found.start() % width:  # these are parts of two other characters
            position = found.start() + 1
            continue
        lines.append(_Line(data[start : found.start()], found[0]))
        start = position = found.end()
    if start < len(data):
        lines.append(_Line(data[start:], b""))
    return lines


def _split(text: str) -> list[str]:
    """Splits text after each LF, and at nothing else."""
    return re.findall(".*\n|.+", text)


def _shared_start(one: list[str], other: list[str]) -> int:
    """Counts the lines with which two texts both start."""
    differing = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _changes(old: list[str], new: list[str]) -> list[_Change]:
    """Finds the lines that differ."""
    # Left to itself, difflib may pair a changed line with a distant twin, and is slow.
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    steps = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [
        _Change(head + start, head + stop, new[new_start:new_stop])
        for kind, start, stop, new_start, new_stop in steps
        if kind != "equal"
    ]


def _numbers(changes: list[_Change]) -> tuple[int, ...]:
    """Numbers the changed lines from 1. An insertion counts as the line that it goes before."""
    return tuple(
        index + 1
        for change in changes
        for index in range(change.start, max(change.stop, change.start + 1))
    )


def _end_near(lines: list[_Line], index: int, encoding: str) -> bytes:
    """Gives the end of a line, or of the last line before it that has one."""
    ends = (line.end for line in reversed(lines[: index + 1]) if line.end)
    return next(ends, "\n".encode(encoding))


def _applied(lines: list[_Line], changes: list[_Change], encoding: str) -> bytes:
    """Joins the saved lines, with the changes made. A new line ends as the one in its place did."""
    pieces = [line.body + line.end for line in lines]
    for change in reversed(changes):
        written = []
        for offset, text in enumerate(change.new):
            place = max(change.start, min(change.start + offset, change.stop - 1))
            end = _end_near(lines, place, encoding) if text.endswith("\n") else b""
            written.append(text.removesuffix("\n").encode(encoding, "replace") + end)
        pieces[change.start : change.stop] = written
    return b"".join(pieces)


def _hunks(changes: list[_Change]) -> list[list[_Change]]:
    """Groups the changes whose contexts meet."""
    hunks: list[list[_Change]] = []
    for change in changes:
        if hunks and change.start - hunks[-1][-1].stop <= 2 * _CONTEXT_LINES:
            hunks[-1].append(change)
        else:
            hunks.append([change])
    return hunks


def _marked(sign: str, lines: list[str]) -> Iterator[str]:
    """Yields lines as a diff shows them."""
    for line in lines:
        yield sign + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n")


def _span(start: int, length: int) -> str:
    """Writes a range for a hunk's heading. An empty one is named by the line before it."""
    return f"{start + 1 if length else start},{length}"


def _unified(name: str, old: list[str], changes: list[_Change]) -> str:
    """Writes the changes as a unified diff."""
    if not changes:
        return ""
    name_end = "\t" if " " in name else ""  # or `patch` takes the first space as the end
    written = [f"--- a/{name}{name_end}\n", f"+++ b/{name}{name_end}\n"]
    shift = 0
    for hunk in _hunks(changes):
        start = max(0, hunk[0].start - _CONTEXT_LINES)
        stop = min(len(old), hunk[-1].stop + _CONTEXT_LINES)
        growth = sum(len(change.new) - (change.stop - change.start) for change in hunk)
        old_span, new_span = _span(start, stop - start), _span(start + shift, stop - start + growth)
        written.append(f"@@ -{old_span} +{new_span} @@\n")
        position = start
        for change in hunk:
            written += _marked(" ", old[position : change.start])
            written += _marked("-", old[change.start : change.stop])
            written += _marked("+", change.new)
            position = change.stop
        written += _marked(" ", old[position:stop])
        shift += growth
    return "".join(written)
