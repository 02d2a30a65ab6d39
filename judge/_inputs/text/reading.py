"""Reads an input into values by its layout. The constraints are not looked at here."""

import json
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NoReturn

from judge._inputs.language.evaluation import ABSENT, evaluate
from judge._inputs.language.model import (
    Choice,
    Description,
    Expr,
    Item,
    Line,
    Path,
    Repeat,
    Values,
    Variable,
    at,
    variables_in,
)
from judge._inputs.text.calls import CallReader
from judge._model.errors import InputError
from judge._model.text import Msg, clip

_WHOLE = r"(?:-?[1-9][0-9]{0,1299}+|0)"
_REAL = r"(?:-?[0-9]{1,1300}+(?:\.[0-9]{1,100}+)?+)"
_TO_COMMAS = str.maketrans(" \n", ",,")
_NUMBERS = {
    "whole": re.compile(f"(?:{_WHOLE} )*+"),
    "real": re.compile(f"(?:{_REAL} )*+"),
}


def lines_of(text: str) -> list[str]:
    """Splits text into lines, whichever system saved it."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def printable(text: str) -> str:
    """Shortens an input's text for a message, and spells out what cannot be seen."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in clip(text))


def _converted(variable: Variable, words: list[str]) -> list[Any] | None:
    """Converts words to a variable's kind, or gives None if one is not of it."""
    if variable.kind == "text" or not words:
        return words
    if not _NUMBERS[variable.kind].fullmatch(" ".join(words) + " "):
        return None
    return list(map(int if variable.kind == "whole" else Fraction, words))


def _columns_of(fields: Sequence[Variable], rows: list[str]) -> list[list[Any] | None]:
    """Converts rows that each hold one value of every field. A column that is amiss is None."""
    width, text = len(fields), "\n".join(rows)
    plain_rows = f"(?:{' '.join([_WHOLE] * width)}\n)*+"
    if all(each.kind == "whole" for each in fields) and re.fullmatch(plain_rows, text + "\n"):
        numbers = json.loads(f"[{text.translate(_TO_COMMAS)}]")  # twice as quick as split and int
        return [numbers[place::width] for place in range(width)]
    if set(map(len, map(str.split, rows))) != {width}:
        return [None]
    words = text.split()
    return [_converted(each, words[place::width]) for place, each in enumerate(fields)]


class Reader:
    """Reads one input. `values` holds what has been read, even after a failure.

    With `notes_lines`, it also records the line of each value, which is slower.
    """

    def __init__(self, description: Description, text: str, notes_lines: bool = False) -> None:
        self.values: Values = {}
        self.lines: dict[tuple[str, Path], int] = {}
        self.path: Path = ()  # of the line that is being read
        self._description, self._notes_lines = description, notes_lines
        self._all = lines_of(text)
        self._rows = list(filter(None, map(str.strip, self._all)))
        self._next = 0

    def line_number(self, row: int) -> int:
        """Gives the number, blank lines included, of a line that is not blank."""
        numbers = [number for number, line in enumerate(self._all, 1) if line.strip()]
        return numbers[row] if row < len(numbers) else max(numbers, default=0) + 1

    def _fail(self, cause: Msg, row: int | None = None) -> NoReturn:
        """Refuses the input, by default at the line that was read last."""
        raise InputError(self.line_number(self._next - 1 if row is None else row), cause)

    def _ends_before(self, line: Line) -> NoReturn:
        """Refuses an input that is cut short."""
        self._fail(Msg("the input ends before the line '{names}'", names=line.text), self._next)

    def _expected(self, wanted: str | list[Any], word: str) -> NoReturn:
        """Refuses a word that is not the fixed one, or one of them."""
        self._fail(Msg("expected {wanted}, not '{found}'", wanted=wanted, found=printable(word)))

    def _store(self, name: str, path: Path, value: Any) -> None:
        """Adds the next value of a variable."""
        if path:
            at(self.values[name], path[:-1]).append(value)
        else:
            self.values[name] = value
        if self._notes_lines:
            self.lines[name, path] = self._next - 1

    def _length(self, axis: Expr, path: Path) -> int:
        """Works out how long an axis is."""
        length = evaluate(axis, self.values, path)
        if not isinstance(length, int) or length < 0:
            self._fail(Msg("a count that {names} gives is negative or undefined", names=axis.names))
        return length

    def _take(self, line: Line) -> str:
        """Reads the next line that is not blank."""
        if self._next == len(self._rows):
            self._ends_before(line)
        self._next += 1
        return self._rows[self._next - 1]

    def _numbers(self, variable: Variable, words: list[str]) -> list[Any]:
        """Converts words, or refuses the first that is not a number of the right kind."""
        values = _converted(variable, words)
        if values is not None:
            return values
        word = printable(next(word for word in words if _converted(variable, [word]) is None))
        if variable.kind == "real":
            self._fail(
                Msg("{name} should be a number, not '{word}'", name=variable.name, word=word)
            )
        self._fail(
            Msg("{name} should be a whole number, not '{word}'", name=variable.name, word=word)
        )

    def _wrong_count(self, line: Line, wanted: int | None, found: int) -> NoReturn:
        """Refuses a line that has too few or too many values."""
        self._fail(
            Msg(
                "the line '{names}' should have {wanted:value|values}, not {found}",
                names=line.text,
                wanted=wanted or found + 1,
                found=found,
            )
        )

    def _row_of(self, variable: Variable, words: list[str], length: int) -> Any:
        """Converts the words of an array, or of one row of a grid."""
        if not variable.letters:
            return self._numbers(variable, words)
        word = "".join(words)
        if len(word) != length:
            self._fail(
                Msg(
                    "{name} should have {wanted:character|characters} here, not {found}",
                    name=variable.name,
                    wanted=length,
                    found=len(word),
                )
            )
        return word

    def _grid(self, line: Line, grid: Variable, path: Path) -> None:
        """Reads the rows of a grid."""
        height, width = (self._length(axis, path) for axis in grid.axes[-2:])
        if not width and height > len(self._all):
            self._ends_before(line)
        self._store(grid.name, path, [])
        for row in range(height):
            text = self._take(line) if width else ""
            words = [text] if grid.letters else text.split()
            if not grid.letters and len(words) != width:
                self._wrong_count(line, width, len(words))
            self._store(grid.name, (*path, row), self._row_of(grid, words, width))

    def _is_empty(self, line: Line, path: Path) -> bool:
        """Says whether a line holds only arrays with no elements."""
        return all(
            isinstance(field, Variable)
            and field.dimensions > field.is_word
            and not self._length(field.axes[-1], path)
            for field in line.fields
        )

    def _line(self, line: Line, path: Path) -> None:
        """Reads a line of values."""
        self.path, fields = path, line.fields
        if fields and isinstance(fields[0], Variable) and fields[0].dimensions == 2:
            return self._grid(line, fields[0], path)
        text = "" if self._is_empty(line, path) else self._take(line)
        words, used = text.split(), 0
        for field in fields:
            count = length = 1
            if isinstance(field, Variable) and field.dimensions > field.is_word:
                length = self._length(field.axes[-1], path)
                count = min(length, 1) if field.letters else length
            if isinstance(field, Variable) and " " in field.letters and count and used < len(words):
                words[used:] = text.split(None, used)[used:]
            own, used = words[used : used + count], used + count
            if len(own) < count:
                self._wrong_count(line, used + len(fields) - 1 - fields.index(field), len(words))
            if isinstance(field, str):
                if own != [field]:
                    self._expected(f"'{field}'", own[0])
            elif field.is_word:
                self._store(field.axes[-1].value, path, len(own[0]))
                self._store(field.name, path, own[0])
            elif field.dimensions:
                self._store(field.name, path, self._row_of(field, own, length))
            else:
                self._store(field.name, path, self._numbers(field, own)[0])
        if used < len(words):
            self._wrong_count(line, used, len(words))
        return None

    def _choice(self, choice: Choice, path: Path) -> None:
        """Reads a line of whichever kind it is."""
        first = self._take(choice.lines[0]).split()[0]
        firsts = [each.fields[0] for each in choice.lines]
        if first not in firsts:
            self._expected(firsts, first)
        line = choice.lines[firsts.index(first)]
        self._store(choice.chosen.name, path, firsts.index(first))
        self._next -= 1
        self._line(line, path)
        for variable in dict.fromkeys(variables_in(choice.lines)):
            if variable not in line.fields:
                self._store(variable.name, path, "" if variable.is_word else ABSENT)
                if variable.is_word:
                    self._store(variable.axes[-1].value, path, ABSENT)

    def _columns(self, body: Sequence[Item], count: int, path: Path) -> bool:
        """Reads all the repeats of one line of single values at once, if nothing is amiss."""
        [line, *others] = body
        if others or self._notes_lines or not isinstance(line, Line):
            return False
        fields = [
            each for each in line.fields if isinstance(each, Variable) and not each.dimensions
        ]
        rows = self._rows[self._next : self._next + count]
        if len(rows) < count or not fields or len(fields) < len(line.fields):
            return False
        columns = _columns_of(fields, rows)
        if None in columns:
            return False
        for variable, column in zip(fields, columns, strict=True):
            at(self.values[variable.name], path).extend(column)
        self._next += count
        return True

    def _has_ended(self, block: Repeat) -> bool:
        """Says whether a block with no count is over, and passes its last line."""
        if block.last_line is None:
            return self._next == len(self._rows)
        if self._take(Line((), block.last_line)).split() == block.last_line.split():
            return True
        self._next -= 1
        return False

    def _repeat(self, block: Repeat, path: Path) -> None:
        """Reads all the repeats of a block."""
        for name in block.names:
            self._store(name, path, [])
        if not block.is_open:
            count = self._length(block.count, path)
            if not self._columns(block.body, count, path):
                self._counted(block, count, path)
            return
        count = 0
        while not self._has_ended(block):
            before = self._next
            self._items(block.body, (*path, count))
            count += 1
            if self._next == before:  # a block of no lines would never end
                self._fail(Msg("the input goes on after its last line"), self._next)
        self._store(block.count.value, path, count)

    def _counted(self, block: Repeat, count: int, path: Path) -> None:
        """Reads a number of repeats, one by one."""
        for index in range(count):
            if index > len(self._all):  # even an empty repeat takes a line
                self._fail(Msg("the input ends before its last repeat"), len(self._rows))
            self._items(block.body, (*path, index))

    def _items(self, items: Sequence[Item], path: Path) -> None:
        """Reads the lines of one block, once."""
        for item in items:
            if isinstance(item, Line):
                self._line(item, path)
            elif isinstance(item, Choice):
                self._choice(item, path)
            else:
                self._repeat(item, path)

    def read(self) -> Values:
        """Reads the whole input, or raises InputError."""
        self._items(self._description.layout, ())
        if self._next < len(self._rows):
            self._fail(Msg("the input goes on after its last line"), self._next)
        return self.values


def reader_for(
    description: Description, text: str, notes_lines: bool = False
) -> Reader | CallReader:
    """Gives the reader of lines of words, or of a function's arguments."""
    if description.arguments:
        return CallReader(description, lines_of(text))
    return Reader(description, text, notes_lines)


def read(description: Description, text: str) -> Values:
    """Reads an input's values, or raises InputError if it does not have the layout."""
    return reader_for(description, text).read()
