"""Carries an edit of a source's text over to the user's file as it was saved."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from judge._files.decoding import LINE_ENDS, Decoded, decode

_CONTEXT_LINES = 3
_ODD_LINE_ENDS = ("\u0085", "\u2028", "\u2029")
# One of difflib's opcodes: its kind, then its range of old lines and its range of new ones.
_Step = tuple[Any, int, int, int, int]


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


def patched(name: str, saved: bytes, before: str, after: str) -> Patch:
    """Makes in `saved` the change from `before`, which is its `source_text`, to `after`."""
    file = decode(saved)
    # In a file whose lines are mostly parted by odd breaks, `before` counts those as line ends.
    has_odd_ends = before.count("\n") > file.text.count("\n")
    lines = _saved_lines(file, LINE_ENDS + _ODD_LINE_ENDS if has_odd_ends else LINE_ENDS)
    new = _split(after)
    matcher = _LineMatcher(_split(before), new)
    changes = [step for step in matcher.get_opcodes() if step[0] != "equal"]
    shown = [line.body.decode(file.codec, "replace") + ("\n" if line.end else "") for line in lines]
    return Patch(
        data=file.mark + _applied(file, lines, new, changes) + file.stop,
        diff="".join(_unified(name, shown, new, matcher)) if changes else "",
        lines=_numbers(changes),
    )


def _saved_lines(file: Decoded, ends: tuple[str, ...]) -> list[_Line]:
    """Splits bytes into lines without decoding them, so that those that are not text survive."""
    any_end = re.compile(b"|".join(re.escape(file.encode(end)) for end in ends))
    data, width = file.body, len(file.encode("\n"))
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


class _LineMatcher(difflib.SequenceMatcher[str]):
    """A comparison of only what lies between the lines with which two texts both start and end.

    Left to itself, difflib may pair a changed line with a distant twin, and is slow.
    """

    def __init__(self, old: list[str], new: list[str]) -> None:
        head = _shared_start(old, new)
        tail = _shared_start(old[head:][::-1], new[head:][::-1])
        old_stop, new_stop = len(old) - tail, len(new) - tail
        self._head = head
        self._last = ("equal", old_stop, len(old), new_stop, len(new))
        super().__init__(None, old[head:old_stop], new[head:new_stop], autojunk=False)

    def get_opcodes(self) -> list[_Step]:
        head = self._head
        between = [
            (kind, head + start, head + stop, head + new_start, head + new_stop)
            for kind, start, stop, new_start, new_stop in super().get_opcodes()
        ]
        return [("equal", 0, head, 0, head), *between, self._last]


def _numbers(changes: list[_Step]) -> tuple[int, ...]:
    """Numbers the changed lines from 1. An insertion counts as the line that it goes before."""
    return tuple(
        index + 1
        for _, start, stop, _, _ in changes
        for index in range(start, max(stop, start + 1))
    )


def _end_near(file: Decoded, lines: list[_Line], index: int) -> bytes:
    """Gives the end of a line, or of the last line before it that has one."""
    ends = (line.end for line in reversed(lines[: index + 1]) if line.end)
    return next(ends, file.encode("\n"))


def _applied(file: Decoded, lines: list[_Line], new: list[str], changes: list[_Step]) -> bytes:
    """Joins the saved lines, with the changes made. A new line ends as the one in its place did."""
    pieces = [line.body + line.end for line in lines]
    for _, start, stop, new_start, new_stop in reversed(changes):
        written = []
        for offset, text in enumerate(new[new_start:new_stop]):
            place = max(start, min(start + offset, stop - 1))
            end = _end_near(file, lines, place) if text.endswith("\n") else b""
            written.append(file.encode(text.removesuffix("\n")) + end)
        pieces[start:stop] = written
    return b"".join(pieces)


def _marked(sign: str, lines: list[str]) -> Iterator[str]:
    """Yields lines as a diff shows them."""
    for line in lines:
        yield sign + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n")


def _span(start: int, stop: int) -> str:
    """Writes a range for a hunk's heading. An empty one is named by the line before it."""
    return f"{start + 1 if stop > start else start},{stop - start}"


def _unified(name: str, old: list[str], new: list[str], matcher: _LineMatcher) -> Iterator[str]:
    """Yields a unified diff. `difflib.unified_diff` would insist on pairing the lines itself."""
    name_end = "\t" if " " in name else ""  # or `patch` takes the first space as the end
    yield f"--- a/{name}{name_end}\n+++ b/{name}{name_end}\n"
    for hunk in matcher.get_grouped_opcodes(_CONTEXT_LINES):
        (_, start, _, new_start, _), (_, _, stop, _, new_stop) = hunk[0], hunk[-1]
        yield f"@@ -{_span(start, stop)} +{_span(new_start, new_stop)} @@\n"
        for kind, start, stop, new_start, new_stop in hunk:
            if kind == "equal":
                yield from _marked(" ", old[start:stop])
            else:
                yield from _marked("-", old[start:stop])
                yield from _marked("+", new[new_start:new_stop])
