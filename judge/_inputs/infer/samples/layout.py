"""Defines a layout that is being tried. Its values have keys, but no names or types yet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from judge._inputs.infer.samples.formulas import Formula, value_of
from judge._inputs.language.model import Expr
from judge._inputs.language.syntax import term

# What has been read in a block and in those around it, by key: a word, or an array's words.
Scope = dict[str, Any]
Names = Mapping[str, Expr]  # what stands for each key in a description

_LONGEST_COUNT = 8


@dataclass(frozen=True)
class Size:
    """The length of an array or the number of repeats: a constant, or a formula of some values."""

    formula: Formula | None = None
    keys: tuple[str, ...] = ()
    constant: int = 0

    def within(self, scope: Scope) -> int:
        """Works out the size. It is negative if the values are no counts."""
        if not self.formula:
            return self.constant
        counts = []
        for key in self.keys:
            word = scope[key]
            if len(word) > _LONGEST_COUNT or not (word.isascii() and word.isdigit()):
                return -1
            counts.append(int(word))
        return value_of(self.formula, *counts)

    def expr(self, names: Names) -> Expr:
        """Gives the size as a description has it."""
        if not self.formula:
            return term(self.constant)
        return self.formula.of(*(names[key] for key in self.keys))


@dataclass(frozen=True)
class Field:
    """One word of a line, an array of words, or all the text of a line."""

    key: str
    length: Size | None = None
    is_text: bool = False


@dataclass(frozen=True)
class LineShape:
    """A line of the input."""

    fields: tuple[Field, ...]


@dataclass(frozen=True)
class ChoiceShape:
    """A line whose first word says how many more it has. The kinds are learned while reading."""

    key: str

    def line(self, first: str, width: int) -> LineShape:
        """Gives the fields after the first word, in one kind of line."""
        return LineShape(tuple(Field(f"{self.key} {first} {place}") for place in range(1, width)))


@dataclass(frozen=True)
class RepeatShape:
    """A block that is repeated a number of times, up to a last line, or else to the end."""

    key: str  # under which a scope has the index of the repeat
    count: Size | None = None
    last_line: tuple[str, ...] | None = None
    body: tuple["Item", ...] = ()


Item = LineShape | ChoiceShape | RepeatShape
Layout = tuple[Item, ...]
FREE_LINES: Layout = (RepeatShape("0", body=(LineShape((Field("1", is_text=True),)),)),)


def items_in(layout: Layout) -> Iterator[Item]:
    """Yields the items of a layout at every depth, in order."""
    for item in layout:
        yield item
        if isinstance(item, RepeatShape):
            yield from items_in(item.body)
