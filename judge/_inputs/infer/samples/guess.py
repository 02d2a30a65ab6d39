"""Defines an inferred description as data, and writes it as text."""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from itertools import groupby

from judge._inputs.infer.samples.layout import (
    ChoiceShape,
    Field,
    Layout,
    LineShape,
    RepeatShape,
    Size,
)

_INDENT = "    "


class Fit(Enum):
    """How closely the constraints follow the inputs."""

    LIKELY = auto()  # what a few samples suggest of the statement
    TIGHT = auto()  # all that many inputs obey
    LOOSE = auto()  # hardly more than the layout


@dataclass(frozen=True)
class Range:
    """The bounds of a value, or of a measure such as `len(S)`."""

    subject: str
    low: int | Decimal | str
    high: int | Decimal | str  # a string is an expression of earlier values

    def text(self) -> str:
        """Writes the constraint."""
        if self.low == self.high and isinstance(self.low, int):
            return f"{self.subject} == {_number(self.low)}"
        return f"{_number(self.low)} <= {self.subject} <= {_number(self.high)}"


@dataclass(frozen=True)
class Letters:
    """The characters that a word is made of."""

    subject: str
    letters: str  # as a description spells them, with ranges

    def text(self) -> str:
        """Writes the constraint."""
        return f"{self.subject} in {quoted(self.letters)}"


@dataclass(frozen=True)
class ListedValues:
    """The few values that something may have."""

    subject: str
    values: tuple[int | str, ...]

    def text(self) -> str:
        """Writes the constraint."""
        return f"{self.subject} in ({', '.join(map(quoted, self.values))})"


@dataclass(frozen=True)
class Condition:
    """Any other constraint."""

    condition: str

    def text(self) -> str:
        """Writes the constraint."""
        return self.condition


Constraint = Range | Letters | ListedValues | Condition


@dataclass(frozen=True)
class Guess:
    """A layout with its names and constraints."""

    layout: Layout
    names: Mapping[str, str]  # by key
    widths: Mapping[str, Size]  # of the words that have a stated length, by key
    grids: frozenset[str]  # the keys of the rows that are written, with their block, as a grid
    kinds: Mapping[str, Mapping[str, LineShape]]  # of each choice, by key and first word
    bounds: tuple[Constraint, ...]  # which give each value its type and its range
    relations: tuple[Constraint, ...] = ()  # which the description can do without
    repeats: Mapping[str, str] = dataclasses.field(
        default_factory=dict
    )  # names, of blocks with no count


def quoted(value: int | str) -> str:
    """Writes a number as it is, and text in quotation marks."""
    if isinstance(value, int):
        return str(value)
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _number(bound: int | Decimal | str) -> str:
    """Writes a bound, with a power of ten where a statement would have one."""
    if not isinstance(bound, int):
        return bound if isinstance(bound, str) else f"{bound:f}"
    digits = str(bound).rstrip("0")
    zeros = len(str(bound)) - len(digits)
    if zeros < 5 or len(digits.lstrip("-")) > 1:
        return str(bound)
    return f"{digits[:-1]}10^{zeros}" if digits.endswith("1") else f"{digits}*10^{zeros}"


def _field(guess: Guess, field: Field, rows: str = "") -> str:
    """Writes a field. `rows` is the height of a grid, in its brackets."""
    size = field.length or guess.widths.get(field.key)
    return guess.names[field.key] + rows + (f"[{size.text(guess.names)}]" if size else "")


def _block(guess: Guess, block: RepeatShape) -> Iterator[str]:
    """Writes a block, or the grid that it is."""
    first = block.body[0]
    if block.count:
        count = block.count.text(guess.names)
    else:
        count = f"until {quoted(' '.join(block.last_line)) if block.last_line else 'end'}"
        count = f"{guess.repeats.get(block.key, '')} {count}".lstrip()
    if isinstance(first, LineShape) and first.fields[0].key in guess.grids:
        yield _field(guess, first.fields[0], f"[{count}]")
    else:
        yield f"repeat {count}:"
        yield from (_INDENT + line for line in _lines(guess, block.body))


def _lines(guess: Guess, layout: Layout) -> Iterator[str]:
    """Writes the lines of a layout."""
    for item in layout:
        if isinstance(item, RepeatShape):
            yield from _block(guess, item)
        elif isinstance(item, ChoiceShape):
            yield "one of:"
            for first, line in guess.kinds[item.key].items():
                fields = (_field(guess, field) for field in line.fields)
                yield _INDENT + " ".join([quoted(first), *fields])
        else:
            yield " ".join(_field(guess, field) for field in item.fields)


def _merged(constraints: tuple[Constraint, ...]) -> Iterator[Constraint]:
    """Joins neighbouring ranges that have the same bounds, as in `1 <= u, v <= N`."""
    for ends, group in groupby(constraints, key=_ends):
        if ends and ends[0] != ends[1]:
            subjects = (each.subject for each in group if isinstance(each, Range))
            yield Range(", ".join(subjects), *ends)
        else:
            yield from group


def _ends(constraint: Constraint) -> tuple[int | str, int | str] | None:
    """Gives the bounds of a range of whole numbers."""
    if not isinstance(constraint, Range):
        return None
    low, high = constraint.low, constraint.high
    return None if isinstance(low, Decimal) or isinstance(high, Decimal) else (low, high)


def rendered(guess: Guess, comment: str = "") -> str:
    """Writes a description, with the comment after each constraint."""
    constraints = [each.text() for each in (*_merged(guess.bounds), *guess.relations)]
    if comment:
        width = min(max(map(len, constraints), default=0), 40)
        constraints = [f"{text:{width}}  # {comment}" for text in constraints]
    lines = [*_lines(guess, guess.layout), "where", *(_INDENT + text for text in constraints)]
    return "\n".join(lines) + "\n"
