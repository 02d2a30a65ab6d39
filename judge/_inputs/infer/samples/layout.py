"""Defines a layout that is being tried. Its values have keys, but no names or types yet."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

# What has been read in a block and in those around it, by key: a word, or an array's words.
Scope = dict[str, Any]

_LONGEST_COUNT, _LARGEST_EXPONENT = 8, 24


@dataclass(frozen=True, eq=False)
class Formula:
    """A way to work out a length from earlier values."""

    text: str  # with {0} and {1} for their names
    apply: Callable[..., int]
    cost: float  # the rarer it is in contest problems, the higher


def _power_of_two(exponent: int) -> int:
    """Raises 2 to a power, or gives a length that nothing has if that would be huge."""
    return 1 << exponent if exponent <= _LARGEST_EXPONENT else -1


SAME = Formula("{0}", lambda n: n, 0.5)
ONE_LESS = Formula("{0} - 1", lambda n: n - 1, 3)
OF_ONE_VALUE = (
    SAME,
    ONE_LESS,
    Formula("{0} + 1", lambda n: n + 1, 5),
    Formula("2*{0}", lambda n: 2 * n, 4.5),
    Formula("2^{0}", _power_of_two, 6),
    Formula("{0}*{0}", lambda n: n * n, 6.5),
    Formula("3*{0}", lambda n: 3 * n, 7),
    Formula("2^{0} - 1", lambda n: _power_of_two(n) - 1, 7.5),
    Formula("{0}*({0} - 1)/2", lambda n: n * (n - 1) // 2, 7.5),
    Formula("2*{0} - 1", lambda n: 2 * n - 1, 8),
    Formula("2*{0} + 1", lambda n: 2 * n + 1, 8),
    Formula("{0} - 2", lambda n: n - 2, 8),
)
OF_TWO_VALUES = (
    Formula("{0}*{1}", lambda n, m: n * m, 6),
    Formula("{0} + {1}", lambda n, m: n + m, 4.8),
)
# What follows the first value in a triangle's row, from the row's index.
GROWING = Formula("{0}", lambda index: index, 1.5)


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
        return self.formula.apply(*counts)

    def text(self, names: Mapping[str, str]) -> str:
        """Writes the size as a description does."""
        if not self.formula:
            return str(self.constant)
        return self.formula.text.format(*(names[key] for key in self.keys))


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
