"""Defines an edit of a source."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True, slots=True)
class Change:
    """Text that takes the place of some bytes of a source. With none, it is inserted."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Edit:
    """One candidate fix: changes that are in order and do not overlap."""

    changes: tuple[Change, ...]
    kind: str  # its row of the table of edits
    likelihood: float  # about the chance that it is the fix, for a program that has one small fault
    line: int  # that a reader would call the faulty one


@dataclass(frozen=True)
class Hints:
    """What is known of a failure and of its problem, which makes some edits likelier."""

    verdict: str = "WA"
    failures: tuple[tuple[str, str, str], ...] = ()  # input, expected and printed; smallest first
    answers: tuple[str, ...] = ()  # of other short inputs
    texts: tuple[str, ...] = ()  # the problem's input description, validator and reference
    crash_line: int | None = None  # at which a sanitizer or a traceback stops
    undefined_name: str = ""  # at which Python stops
    costly_lines: tuple[int, ...] = ()  # on which the time or the memory goes, costliest first


def applied(
    data: bytes, changes: Iterable[Change], start: int = 0, end: int | None = None
) -> bytes:
    """Gives a stretch of a source with some changes made, which have to be in order."""
    parts = []
    for change in changes:
        parts += [data[start : change.start], change.text.encode()]
        start = change.end
    return b"".join([*parts, data[start:end]])


def joined(one: Edit, other: Edit) -> Edit | None:
    """Makes one edit of two, unless they touch the same text."""
    if any(a.start <= b.end and b.start <= a.end for a in one.changes for b in other.changes):
        return None
    changes = tuple(sorted(one.changes + other.changes))
    return Edit(changes, "pair", one.likelihood * other.likelihood, one.line)
