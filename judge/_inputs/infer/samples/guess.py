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
    Names,
    RepeatShape,
    Size,
)
from judge._inputs.language.model import Expr
from judge._inputs.language.syntax import printed, quoted

_INDENT = "    "
End = int | Decimal | Expr


class Fit(Enum):
    """How closely the constraints follow the inputs."""

    LIKELY = auto()  # what a few samples suggest of the statement
    TIGHT = auto()  # all that many inputs obey
    LOOSE = auto()  # hardly more than the layout


@dataclass(frozen=True)
class Range:
    """The bounds of a value, or of a measure such as `len(S)`."""

    subject: Expr
    low: End
    high: End


Claim = Range | Expr  # one line after `where`


@dataclass(frozen=True)
class Guess:
    """A layout with its names and constraints."""

    layout: Layout
    names: Names  # by key
    widths: Mapping[str, Size]  # of the words that have a stated length, by key
    grids: frozenset[str]  # the keys of the rows that are written, with their block, as a grid
    kinds: Mapping[str, Mapping[str, LineShape]]  # of each choice, by key and first word
    bounds: tuple[Claim, ...]  # which give each value its type and its range
    relations: tuple[Claim, ...] = ()  # which the description can do without
    repeats: Names = dataclasses.field(default_factory=dict)  # of the blocks with no count


def _end(bound: End) -> str:
    """Writes a bound, with a power of ten where a statement would have one."""
    if not isinstance(bound, int):
        return printed(bound) if isinstance(bound, Expr) else f"{bound:f}"
    digits = str(bound).rstrip("0")
    zeros = len(str(bound)) - len(digits)
    if zeros < 5 or len(digits.lstrip("-")) > 1:
        return str(bound)
    return f"{digits[:-1]}10^{zeros}" if digits.endswith("1") else f"{digits}*10^{zeros}"


def _field(guess: Guess, field: Field, rows: str = "") -> str:
    """Writes a field. `rows` is the height of a grid, in its brackets."""
    size = field.length or guess.widths.get(field.key)
    length = f"[{printed(size.expr(guess.names))}]" if size else ""
    return printed(guess.names[field.key]) + rows + length


def _block(guess: Guess, block: RepeatShape) -> Iterator[str]:
    """Writes a block, or the grid that it is."""
    first = block.body[0]
    if block.count:
        count = printed(block.count.expr(guess.names))
    else:
        count = f"until {quoted(' '.join(block.last_line)) if block.last_line else 'end'}"
        if block.key in guess.repeats:
            count = f"{printed(guess.repeats[block.key])} {count}"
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


def _claim(claim: Claim, *others: Expr) -> str:
    """Writes a constraint. A range may be that of `others` too, as in `1 <= u, v <= N`."""
    if isinstance(claim, Expr):
        return printed(claim)
    subjects = ", ".join(map(printed, (claim.subject, *others)))
    if claim.low == claim.high and isinstance(claim.low, int):
        return f"{subjects} == {_end(claim.low)}"
    return f"{_end(claim.low)} <= {subjects} <= {_end(claim.high)}"


def _shared_ends(claim: Claim) -> object:
    """Gives a key that is equal for the ranges which can be written on one line."""
    if isinstance(claim, Expr) or claim.low == claim.high or isinstance(claim.low, Decimal):
        return object()
    return claim.low, claim.high


def _bounds(claims: tuple[Claim, ...]) -> Iterator[str]:
    """Writes the bounds, with neighbouring ranges joined if they have the same ends."""
    for _, (first, *others) in groupby(claims, key=_shared_ends):
        yield _claim(first, *(each.subject for each in others if isinstance(each, Range)))


def rendered(guess: Guess, comment: str = "") -> str:
    """Writes a description, with the comment after each constraint."""
    constraints = [*_bounds(guess.bounds), *map(_claim, guess.relations)]
    if comment:
        width = min(max(map(len, constraints), default=0), 40)
        constraints = [f"{text:{width}}  # {comment}" for text in constraints]
    lines = [*_lines(guess, guess.layout), "where", *(_INDENT + text for text in constraints)]
    return "\n".join(lines) + "\n"
