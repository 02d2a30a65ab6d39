"""Gathers all the values that each field of a layout took, and tells their type."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from judge._inputs.infer.samples.formulas import LENGTHS_OF_ONE, SAME
from judge._inputs.infer.samples.layout import (
    ChoiceShape,
    Field,
    Layout,
    LineShape,
    RepeatShape,
    Scope,
    Size,
    items_in,
)
from judge._inputs.infer.samples.matching import Matcher

_WHOLES = re.compile(r"(?:(?:-?[1-9][0-9]{0,199}+|0) )*+")
_REALS = re.compile(r"(?:-?[0-9]{1,30}+(?:\.[0-9]{1,18}+)?+ )*+")
_BITS = re.compile(r"[01 ]*")
_NEAREST = 6  # how many earlier values are tried as the length of a word


@dataclass(frozen=True, eq=False)
class Column:
    """A field, with its place in the layout and its values in all the inputs."""

    field: Field
    line: LineShape
    blocks: tuple[RepeatShape, ...]  # that it is in, the outermost first
    earlier: tuple["Column", ...]  # the single values that are known when it is read
    scopes: Sequence[Scope]
    is_in_choice: bool = False

    @property
    def key(self) -> str:
        """Gives the field's key."""
        return self.field.key

    @cached_property
    def words(self) -> list[str]:
        """Lists all its values as they were written."""
        values = [scope[self.key] for scope in self.scopes]
        return [word for array in values for word in array] if self.field.length else values

    @cached_property
    def numbers(self) -> list[int]:
        """Lists all its values, which have to be whole numbers."""
        return list(map(int, self.words))

    @cached_property
    def has_digits_only(self) -> bool:
        """Says whether its values are all made of digits."""
        return "".join(self.words).isdigit()

    @cached_property
    def width(self) -> Size | None:
        """Finds the earlier value that says how many characters each of its words has."""
        if self.field.length or self.field.is_text or self.is_in_choice or not self.words:
            return None
        longest = max(map(len, self.words))
        if longest < 2 or (self.has_digits_only and not self._may_be_digit_rows(longest)):
            return None
        if "." in self.words[0] and _REALS.fullmatch(" ".join(self.words) + " "):
            return None
        if not self.has_digits_only and _WHOLES.fullmatch(" ".join(self.words) + " "):
            return None
        counted = {key for block in self.blocks if block.count for key in block.count.keys}
        nearest = sorted(self.earlier[-_NEAREST:], key=lambda each: each.key in counted)
        is_varied = len(set(map(len, self.words))) > 1
        for formula in LENGTHS_OF_ONE if is_varied and not self.has_digits_only else (SAME,):
            for other in nearest:
                size = Size(formula, (other.key,))
                if all(size.within(scope) == len(scope[self.key]) for scope in self.scopes):
                    return size if other.kind == "whole" else None
        return None

    def _may_be_digit_rows(self, longest: int) -> bool:
        """Says whether words of digits are too odd, as numbers, for their length to be chance."""
        if any(word[0] == "0" and len(word) > 1 for word in self.words):
            return True
        return len(self.line.fields) == 1 and longest >= 3 and longest + len(self.words) >= 6

    @cached_property
    def kind(self) -> Literal["whole", "real", "text"]:
        """Tells what its values are."""
        joined = " ".join([*self.words, ""])
        if self.field.is_text or self.width:
            return "text"
        if _WHOLES.fullmatch(joined):
            is_binary = _BITS.fullmatch(joined) and any(
                len(word) > 3 and "1" in word[1:] for word in self.words
            )
            return "text" if is_binary else "whole"
        return "real" if "." in joined and _REALS.fullmatch(joined) else "text"

    @property
    def is_grid(self) -> bool:
        """Says whether it is a row, and all there is in a block that has a count."""
        row = self.field.length or self.width
        if not row or not self.blocks or len(self.line.fields) > 1:
            return False
        block = self.blocks[-1]
        return bool(block.count) and block.body == (self.line,) and block.key not in row.keys


def lines_of(choice: ChoiceShape, matcher: Matcher) -> dict[str, LineShape]:
    """Gives each kind of line that was seen, by its first word."""
    widths = matcher.kinds[choice.key]
    return {first: choice.line(first, widths[first]) for first in sorted(widths)}


def _columns(
    layout: Layout, matcher: Matcher, blocks: tuple[RepeatShape, ...], earlier: tuple[Column, ...]
) -> Iterator[Column]:
    """Yields the columns of one block and of those in it."""
    for item in layout:
        if isinstance(item, RepeatShape):
            yield from _columns(item.body, matcher, (*blocks, item), earlier)
            continue
        is_choice = isinstance(item, ChoiceShape)
        for line in lines_of(item, matcher).values() if isinstance(item, ChoiceShape) else [item]:
            known = earlier
            for field in line.fields:
                column = Column(field, line, blocks, known, matcher.scopes[field.key], is_choice)
                known = known if field.length else (*known, column)
                yield column
            earlier = earlier if is_choice else known


class Table:
    """All the values of some inputs, as a layout divides them."""

    def __init__(self, layout: Layout, matcher: Matcher) -> None:
        self.layout, self.matcher = layout, matcher
        self.columns = {column.key: column for column in _columns(layout, matcher, (), ())}

    @cached_property
    def sizes(self) -> list[Size]:
        """Lists the sizes of the blocks, the arrays and the rows of letters."""
        blocks = [item.count for item in items_in(self.layout) if isinstance(item, RepeatShape)]
        rows = [column.field.length or column.width for column in self.columns.values()]
        return [size for size in (*blocks, *rows) if size]

    @cached_property
    def counts(self) -> set[str]:
        """Gives the keys of the values that say how long something is."""
        return {key for size in self.sizes for key in size.keys if key in self.columns}

    @cached_property
    def tests(self) -> RepeatShape | None:
        """Finds the block of test cases: the only use of a count that stands alone before it."""
        first, block = self.layout[0], self.layout[-1]
        if (
            len(self.layout) != 2
            or not isinstance(first, LineShape)
            or not isinstance(block, RepeatShape)
        ):
            return None
        key = first.fields[0].key
        uses = sum(key in size.keys for size in self.sizes)
        is_counted = len(first.fields) == 1 and block.count == Size(SAME, (key,))
        return block if is_counted and uses == 1 else None

    def is_test_count(self, column: Column) -> bool:
        """Says whether a value is the number of blocks in an input that is nothing else."""
        return self.tests is not None and not column.blocks
