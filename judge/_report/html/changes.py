"""Lays out a fix for the page: numbered lines, with the part of each that changes marked."""

import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from judge._model.results import Fix
from judge._report import repairs
from judge._report.repairs import DiffLine

# A word or an operator is marked whole, since half of `>=` is easily missed.
_TOKEN = re.compile(r"\w+|[ \t]+|[-+*/%<>=!&|^]+|.|\n")

Part = tuple[str, bool]  # some text, and whether it is marked


@dataclass(frozen=True)
class ChangeRow:
    """One line of a fix, as the page shows it."""

    sign: str
    margin: str  # its number before the fix, its number after it, and its sign
    parts: Sequence[Part]


def _parts_by_line(tokens: Sequence[str], marked: set[int]) -> Iterator[list[Part]]:
    """Yields each line's parts. Neighbouring tokens that are marked alike make one part."""
    parts: list[Part] = []
    for index, token in enumerate(tokens):
        is_marked = index in marked
        if token == "\n":
            yield parts
            parts = []
        elif parts and parts[-1][1] == is_marked:
            parts[-1] = (parts[-1][0] + token, is_marked)
        else:
            parts.append((token, is_marked))


def _compared(lines: Sequence[DiffLine]) -> list[list[Part]]:
    """Splits removed lines, and the added ones that follow them, where the two differ."""
    old = _TOKEN.findall("".join(f"{line.text}\n" for line in lines if line.sign == "-"))
    new = _TOKEN.findall("".join(f"{line.text}\n" for line in lines if line.sign == "+"))
    gone: set[int] = set()
    come: set[int] = set()
    if old and new:  # or else whole lines go or come, which their signs say
        steps = difflib.SequenceMatcher(None, old, new).get_opcodes()
        for kind, start, stop, new_start, new_stop in steps:
            if kind != "equal":
                gone.update(range(start, stop))
                come.update(range(new_start, new_stop))
    return [*_parts_by_line(old, gone), *_parts_by_line(new, come)]


def _rows(hunk: Sequence[DiffLine], digits: int) -> Iterator[ChangeRow]:
    """Yields a row for each line of a hunk."""
    for is_kept, neighbours in groupby(hunk, key=lambda line: line.sign == " "):
        lines = list(neighbours)
        split = [[(line.text, False)] for line in lines] if is_kept else _compared(lines)
        for line, parts in zip(lines, split, strict=True):
            old = "" if line.sign == "+" else line.old_number
            new = "" if line.sign == "-" else line.new_number
            yield ChangeRow(line.sign, f"{old:>{digits}} {new:>{digits}} {line.sign}", parts)


def hunks(fix: Fix) -> list[list[ChangeRow]]:
    """Gives the rows of each stretch of the program that a fix changes."""
    # The diff has the lines as they were saved, perhaps with characters that do not compile.
    program = dict(enumerate(fix.text.split("\n"), 1))
    found = []
    for hunk in repairs.hunks(fix.diff):
        lines = [
            line if line.sign == "-" else replace(line, text=program.get(line.new_number, ""))
            for line in hunk
        ]
        digits = len(str(max(lines[-1].old_number, lines[-1].new_number)))
        found.append(list(_rows(lines, digits)))
    return found
