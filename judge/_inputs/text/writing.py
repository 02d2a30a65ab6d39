"""Writes values as the text of an input."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from judge._inputs.language.declarations import decimals_in
from judge._inputs.language.evaluation import evaluate
from judge._inputs.language.model import (
    Choice,
    Description,
    Item,
    Line,
    Path,
    Repeat,
    Values,
    Variable,
    at,
)
from judge._inputs.text.calls import write_call

_PIECE = 10_000


def real_text(decimals: int, value: Fraction | int) -> str:
    """Writes a real number with so many digits after its point, or more if it needs them."""
    if (value * 10**decimals).denominator != 1:
        decimals = decimals_in(value)
    whole, part = divmod(abs(int(value * 10**decimals)), 10**decimals)
    return f"{'-' * (value < 0)}{whole}" + (f".{part:0{decimals}}" if decimals else "")


def _row(spell: Callable[[Any], str], row: Sequence[Any]) -> str:
    """Writes an array. A long one goes in pieces, since each word takes 60 bytes until joined."""
    if len(row) <= _PIECE:
        return " ".join(map(spell, row))
    return " ".join(_row(spell, row[i : i + _PIECE]) for i in range(0, len(row), _PIECE))


def speller(variable: Variable) -> Callable[[Any], str]:
    """Gives the function that writes one element of a variable."""
    return partial(real_text, variable.decimals) if variable.kind == "real" else str


def _field(variable: Variable, value: Any) -> str:
    """Writes one value of a variable, or one row of it."""
    if variable.dimensions and not variable.letters:
        return _row(speller(variable), value)
    return speller(variable)(value)


def _line(line: Line, values: Values, path: Path) -> Iterator[str]:
    """Writes one line, or the rows of a grid."""
    words = []
    for field in line.fields:
        if isinstance(field, str):
            words.append(field)
        elif field.dimensions == 2:
            yield from (_field(field, row) for row in at(values[field.name], path))
            return
        else:
            words.append(_field(field, at(values[field.name], path)))
    yield " ".join(filter(None, words))


def _repeats(block: Repeat, values: Values, path: Path) -> Iterator[str]:
    """Writes all the repeats of a block. One line of single values is done by columns."""
    [line, *others] = block.body
    fields = line.fields if isinstance(line, Line) and not others else ()
    single = [f for f in fields if isinstance(f, Variable) and f.dimensions == f.is_word]
    if single and len(single) == len(fields):
        if count := evaluate(block.count, values, path):
            words: list[Any] = [None] * (count * len(single))
            for place, each in enumerate(single):
                column = at(values[each.name], path)
                is_real = each.kind == "real"
                words[place :: len(single)] = map(speller(each), column) if is_real else column
            yield "\n".join([" ".join(["%s"] * len(single))] * count) % tuple(words)
    else:
        for index in range(evaluate(block.count, values, path)):
            yield from _lines(block.body, values, (*path, index))
    if block.last_line:
        yield block.last_line


def _lines(items: Sequence[Item], values: Values, path: Path) -> Iterator[str]:
    """Writes the lines of one block, once."""
    for item in items:
        if isinstance(item, Repeat):
            yield from _repeats(item, values, path)
        elif isinstance(item, Choice):
            yield from _line(item.lines[at(values[item.chosen.name], path)], values, path)
        else:
            yield from _line(item, values, path)


def write(description: Description, values: Values) -> str:
    """Writes a whole input."""
    if description.arguments:
        return write_call(description, values)
    return "\n".join(_lines(description.layout, values, ())) + "\n"
