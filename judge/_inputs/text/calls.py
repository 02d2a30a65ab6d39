"""Reads and writes an input that is a function's arguments, one JSON value a line."""

import json
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from judge._inputs.language.evaluation import evaluate
from judge._inputs.language.model import (
    CallArgument,
    Description,
    Path,
    Values,
    Variable,
    flat,
    parts,
)
from judge._inputs.text.trees import in_order, level_order
from judge._model.errors import InputError
from judge._model.text import Msg

_TYPES: dict[str, set[type]] = {"whole": {int}, "real": {int, Fraction}, "text": {str}}


def _mapped(change: Callable[..., Any], depth: int, *nested: Any) -> Any:
    """Applies a function `depth` levels down in some nested lists of one shape."""
    if not depth:
        return change(*nested)
    if depth == 1:
        return list(map(change, *nested))
    return [_mapped(change, depth - 1, *rows) for rows in zip(*nested, strict=True)]


def _is_list_of_letters(argument: CallArgument, variable: Variable) -> bool:
    """Says whether JSON has a list of characters where the values have one string."""
    return bool(variable.letters) and not variable.is_word and argument.form != "string"


def _as_json(description: Description, argument: CallArgument, values: Values) -> Any:
    """Puts one argument together from its variables."""
    own = [values[name] for name in argument.variables]
    first = description.variables[argument.variables[0]]
    if argument.form == "columns":
        depth = len(first.block_axes)
        for place, offset in enumerate(argument.offsets):
            if offset:
                own[place] = _mapped((-offset).__add__, depth, own[place])
        return _mapped(lambda *row: row, depth, *own)
    if argument.form == "tree":
        return level_order(*own)
    if argument.form == "bool":
        return _mapped(bool, len(first.axes), *own)
    if _is_list_of_letters(argument, first):
        return _mapped(list, len(first.axes) - 1, *own)
    return own[0]


def as_line(value: Any) -> str:
    """Writes a value as inputs and answers hold it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=float) + "\n"


def write_call(description: Description, values: Values) -> str:
    """Writes a whole input."""
    return "".join(as_line(_as_json(description, each, values)) for each in description.arguments)


def _cell(offsets: tuple[int, ...], place: int, row: Any) -> Any:
    """Gives one column's value in a row, or raises ValueError if that is not as wide."""
    if not isinstance(row, list) or len(row) != len(offsets):
        raise ValueError
    return row[place] + offsets[place] if offsets[place] else row[place]


class CallReader:
    """Reads one input. It has the members of `reading.Reader` that validation uses."""

    def __init__(self, description: Description, lines: list[str]) -> None:
        self.values: Values = {}
        self.lines: dict[tuple[str, Path], int] = {}
        self.path: Path = ()
        self._description = description
        self._rows = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]

    def line_number(self, row: int) -> int:
        """Gives the number of an argument's line."""
        return self._rows[row][0]

    def _split(self, argument: CallArgument, value: Any) -> list[Any]:
        """Gives the value of each of an argument's variables."""
        first = self._description.variables[argument.variables[0]]
        if argument.form == "columns":
            cells = (partial(_cell, argument.offsets, n) for n in range(len(argument.offsets)))
            return [_mapped(cell, len(first.block_axes), value) for cell in cells]
        if argument.form == "tree":
            return list(in_order(value))
        if argument.form == "bool":
            return [_mapped([False, True].index, len(first.axes), value)]
        if _is_list_of_letters(argument, first):
            if any(len(letter) != 1 for letter in flat(value, len(first.axes))):
                raise ValueError
            return [_mapped("".join, len(first.axes) - 1, value)]
        return [value]

    def _check_types(self, variable: Variable) -> None:
        """Raises TypeError unless a variable is lists down to values of its kind."""
        depth = len(variable.axes) - bool(variable.letters)
        for level in range(depth + 1):
            wanted = _TYPES[variable.kind] if level == depth else {list}
            if not set(map(type, flat(self.values[variable.name], level))) <= wanted:
                raise TypeError

    def _note_counts(self, variable: Variable) -> None:
        """Works out the counts that only the lengths of a variable give."""
        value = self.values[variable.name]
        for level, axis in enumerate(variable.axes):
            unknown = [name for name in axis.names if name not in self.values]
            lists = flat(value, level)
            if unknown and axis.axes:
                self.values[unknown[0]] = _mapped(len, level, value)
            elif len(unknown) == 1:  # which may have a number added to it, as in n - 1
                added = evaluate(axis, {**self.values, unknown[0]: 0}, ())
                self.values[unknown[0]] = len(lists[0]) - added if lists else 0

    def _check_lengths(self, variable: Variable) -> None:
        """Raises ValueError unless every list of a variable is as long as its axis."""
        value = self.values[variable.name]
        for level, axis in enumerate(variable.axes):
            if axis.axes:
                lists = parts(value, level)
                if any(len(each) != evaluate(axis, self.values, path) for path, each in lists):
                    raise ValueError
            elif set(map(len, flat(value, level))) - {evaluate(axis, self.values, ())}:
                raise ValueError

    def read(self) -> Values:
        """Reads the whole input, or raises InputError."""
        arguments, variables = self._description.arguments, self._description.variables
        if len(self._rows) != len(arguments):
            names = [each.name for each in arguments]
            raise InputError(None, Msg("it needs a line for each of: {names}", names=names))
        rows = {name: row for row, each in enumerate(arguments) for name in each.variables}
        row = 0
        try:
            for row, argument in enumerate(arguments):
                own = self._split(argument, json.loads(self._rows[row][1], parse_float=Fraction))
                self.values.update(zip(argument.variables, own, strict=True))
            for step in (self._check_types, self._note_counts, self._check_lengths):
                for name in rows:
                    row = rows[name]
                    step(variables[name])
        except (ValueError, TypeError, LookupError, RecursionError):
            name = arguments[row].name
            cause = Msg("{name} is not a JSON value of the type and length described", name=name)
            raise InputError(self.line_number(row), cause) from None
        for name, row in rows.items():
            counts = (count for axis in variables[name].axes for count in axis.names)
            self.lines = {(each, ()): row for each in (name, *counts)} | self.lines
        return self.values
