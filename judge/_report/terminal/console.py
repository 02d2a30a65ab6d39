"""Writes lines to a terminal or a pipe: wrapped to fit, and coloured only where that is wanted."""

import os
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import TextIO

from judge._model.text import Msg
from judge._report.wording import as_text, say

_STYLES = {"bold": 1, "grey": 2, "marked": 7, "red": 31, "green": 32, "yellow": 33, "blue": 34}
_STYLE_CODES = re.compile(r"\x1b\[[\d;]*m")
_WIDEST = 100  # longer lines of prose are hard to read
_NARROWEST = 20
_LONGEST_EXCERPT_LINE = 200
COLUMN_GAP = 4  # between columns that are set side by side


class ClosedPipe(Exception):
    """The reader has gone. Unlike a BrokenPipeError, this is never taken for a failed write."""


def width_of(text: str) -> int:
    """Counts the cells that the text takes on a terminal, where Hangul takes two."""
    text = _STYLE_CODES.sub("", text)
    if text.isascii() and text.isprintable():
        return len(text)
    from rich.cells import cell_len  # only now, since start-up time is a target

    # macOS spells a syllable in letters, which take the room of one.
    return cell_len(unicodedata.normalize("NFC", text))


def padded(text: str, width: int, right: bool = False) -> str:
    """Fills text out to a width with spaces, on its left if it is to be aligned `right`."""
    space = " " * (width - width_of(text))
    return space + text if right else text + space


def aligned(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Lays out rows as the lines of a table. The columns in `right` are aligned right."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(padded(cell, widths[i], i in right) for i, cell in enumerate(row)) for row in rows
    ]


def first_few(items: list[str], most: int) -> list[str]:
    """Cuts a list down to `most` items, ending in an ellipsis if any were lost."""
    return [*items[:most], "..."] if len(items) > most else items


class Console:
    """A stream that reports are laid out on.

    A Msg that it is given is translated and made safe. A str must be safe already, by `say` or
    `one_line`, and may be styled.
    """

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.is_terminal = stream.isatty() and os.environ.get("TERM") != "dumb"
        self.has_colour = self.is_terminal and not os.environ.get("NO_COLOR")
        columns = os.environ.get("COLUMNS", "")
        self.width = int(columns) if columns.isdecimal() else 0
        with suppress(OSError, ValueError):
            self.width = self.width or os.get_terminal_size(stream.fileno()).columns
        self.wraps = self.width > 0  # in a pipe a sentence stays on one line, for grep
        self.width = max(self.width or _WIDEST, _NARROWEST)
        self.text_width = min(self.width, _WIDEST)

    def styled(self, text: Msg | str, *styles: str) -> str:
        """Returns text in the named styles, if colour is wanted. An unknown style is ignored."""
        text = say(text) if isinstance(text, Msg) else text
        codes = ";".join(str(_STYLES[style]) for style in styles if style in _STYLES)
        return f"\x1b[{codes}m{text}\x1b[0m" if self.has_colour and codes else text

    def write(self, line: str = "") -> None:
        """Writes a line that is already laid out, without its trailing spaces."""
        self.write_exactly(line.rstrip(" ") + "\n")

    def write_exactly(self, text: str) -> None:
        """Writes text as it is. Raises ClosedPipe if no one is reading."""
        try:
            self.stream.write(text)
        except BrokenPipeError:
            raise ClosedPipe from None

    def _write_wrapped(self, words: Sequence[str], indent: int, gap: str) -> None:
        """Writes words with a gap between them, on as many lines as they need."""
        line = ""
        for word in words:
            if line and indent + width_of(line + gap + word) > self.text_width:
                self.block([line], indent)
                line = word
            else:
                line += gap + word if line else word
        self.block([line], indent)

    def paragraph(self, *parts: Msg | str, indent: int = 0) -> None:
        """Joins the parts that are not empty, and wraps the first line. Others go beneath it."""
        first, *rest = " ".join(self.styled(part) for part in parts if part).split("\n")
        self._write_wrapped(first.split(" ") if self.wraps else [first], indent, gap=" ")
        self.block(rest, indent + 2)

    def heading(self, title: Msg | str, *rest: Msg | str, colour: str = "") -> None:
        """Starts a section with an empty line, and a paragraph that opens with a bold title."""
        self.write()
        self.paragraph(self.styled(title, "bold", colour), *rest)

    def items(self, items: Sequence[str], indent: int = 2) -> None:
        """Writes short items in a row, and wraps only between them."""
        if items:
            self._write_wrapped(items, indent, gap="  ")

    def excerpt(self, data: bytes | str, most: int = 20, tail: int = 0) -> list[str]:
        """Turns someone else's text into safe lines: the first `most`, and the last `tail`."""
        lines = as_text(data).expandtabs(4).rstrip("\n").split("\n")
        if len(lines) > most + tail + 1:
            gap = say(Msg("... {count:more line|more lines}", count=len(lines) - most - tail))
            lines = [*lines[:most], gap, *lines[len(lines) - tail :]]
        longest = _LONGEST_EXCERPT_LINE
        return [line if len(line) <= longest else line[: longest - 3] + "..." for line in lines]

    def block(self, lines: Sequence[str], indent: int = 4) -> None:
        """Writes lines indented, and never wraps them."""
        for line in lines:
            self.write(" " * indent + line)

    def side_by_side(
        self, columns: Sequence[tuple[Msg | str, Sequence[str]]], indent: int = 4
    ) -> None:
        """Writes titled columns, one beneath another if they do not fit."""
        texts = [[self.styled(title, "grey"), *lines] for title, lines in columns]
        widths = [max(map(width_of, text)) + COLUMN_GAP for text in texts]
        if indent + sum(widths) - COLUMN_GAP > self.width:
            for text in texts:
                self.block(text, indent)
            return
        for cells in zip_longest(*texts, fillvalue=""):
            self.write(" " * indent + "".join(map(padded, cells, widths)))

    def fits(self, rows: Sequence[Sequence[str]]) -> bool:
        """Says whether a table of these rows is narrow enough. In a pipe, any is."""
        return not self.wraps or width_of(aligned(rows)[0]) <= self.width

    def table(
        self, header: Sequence[Msg], rows: Sequence[Sequence[str]], right: Sequence[int] = ()
    ) -> None:
        """Writes a table, or a list if that does not fit. Columns in `right` are aligned right."""
        titles = [self.styled(title, "grey") for title in header]
        if self.fits([titles, *rows]):
            self.block(aligned([titles, *rows], right), indent=0)
            return
        for first, *others in rows:
            self.write(first)
            self.items([cell for cell in others if cell])
