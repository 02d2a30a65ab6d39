"""Defines a parsed description, and the form of the values that it describes.

An *axis* is something that values are listed along: the repeats of a block, or a dimension of an
array. It is known by the expression that gives its length. A variable's value is a nested list
with a level for each of its axes, so in `repeat T:` an array `A[N]` is a list of T lists. A *path*
is a tuple of indexes into those levels. The last level of a word or a row of letters is a string.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

Values = dict[str, Any]
Path = tuple[int, ...]
Kind = Literal["whole", "real", "text", "truth"]

MOST_DIGITS = 1200  # of a number in a description
MOST_BITS = 4096  # of one that is computed, which is a little more


@dataclass(frozen=True)
class Expr:
    """An operation on other expressions, or a name or a constant. It has a value for each path."""

    op: str
    args: tuple["Expr", ...] = ()
    value: Any = None  # of a constant; the name of a variable
    axes: tuple["Expr", ...] = ()
    kind: Kind = "whole"
    rank: int = 0  # how many levels of lists each of its values is

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Lists the variables that it uses, once for each use."""
        own = (self.value,) if self.op == "name" else ()
        return own + tuple(name for arg in self.args for name in arg.names)

    def walk(self) -> Iterator["Expr"]:
        """Yields the expression and all its parts."""
        yield self
        for arg in self.args:
            yield from arg.walk()


Axes = tuple[Expr, ...]


@dataclass(frozen=True)
class Variable:
    """A name in the layout, or a count that the input does not spell out."""

    name: str
    line: int  # of the description
    axes: Axes = ()
    dimensions: int = 0  # how many of its last axes are its own, and not a block's
    kind: Kind = "whole"
    letters: str = ""  # if it is made of characters
    options: tuple[Any, ...] = ()  # if its values are listed
    decimals: int = 0  # that are written of a real number
    is_word: bool = False  # its last axis is as long as it happens to be
    is_unwritten: bool = False  # a word's length, a number of repeats, or a kind of line
    is_nameless: bool = False  # it is unwritten, and no constraint can speak of it

    @property
    def block_axes(self) -> Axes:
        """Gives the axes of the blocks that it is in."""
        return self.axes[: len(self.axes) - self.dimensions]


@dataclass(frozen=True)
class Line:
    """A line of the input, or a grid. A field that is a string is written as it stands."""

    fields: tuple[Variable | str, ...]
    text: str


@dataclass(frozen=True)
class Choice:
    """A line that is one of several kinds, which their first words tell apart."""

    chosen: Variable  # the index of the kind
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Repeat:
    """A block of lines that is repeated."""

    count: Expr
    body: tuple["Item", ...]
    names: tuple[str, ...]  # of all the variables within it
    is_open: bool = False  # it runs to its last line, or else to the end of the input
    last_line: str | None = None


Item = Line | Choice | Repeat


@dataclass(frozen=True)
class Constraint:
    """One condition that has to hold for every path along its axes."""

    condition: Expr
    text: str  # the whole line that it is part of
    line: int


def variables_in(items: tuple[Item, ...]) -> Iterator[Variable]:
    """Yields the variables that some lines hold, apart from the unwritten ones."""
    for item in items:
        if isinstance(item, Line):
            yield from (field for field in item.fields if isinstance(field, Variable))
        else:
            yield from variables_in(item.body if isinstance(item, Repeat) else item.lines)


@dataclass(frozen=True)
class CallArgument:
    """One argument of a function, which an input holds as a line of JSON."""

    name: str
    form: str  # "string", "word", "bool", "tree", "columns", or "" for plain lists of values
    variables: tuple[str, ...]  # its own; its columns; or a tree's values and its shape
    offsets: tuple[int, ...] = ()  # by which each column is written lower than its variable


@dataclass(frozen=True, eq=False)
class Description:
    """An input's layout and constraints."""

    layout: tuple[Item, ...]
    variables: Mapping[str, Variable]  # in the order in which their values become known
    constraints: tuple[Constraint, ...]
    arguments: tuple[CallArgument, ...] = ()  # if an input is a call, which `layout` only orders

    @cached_property
    def counts(self) -> frozenset[str]:
        """Names the variables that say how long something is."""
        axes = (axis for variable in self.variables.values() for axis in variable.axes)
        return frozenset(name for axis in axes for name in axis.names)

    @cached_property
    def tests(self) -> str | None:
        """Names the number of test cases, if the input is that many blocks and nothing else."""
        *first, block = self.layout
        if self.arguments or not isinstance(block, Repeat) or block.count.op != "name":
            return None
        name: str = block.count.value
        return name if all(each.name == name for each in variables_in(tuple(first))) else None


def at(nested: Any, path: Path) -> Any:
    """Gives the part of a nested list that a path leads to."""
    for index in path:
        nested = nested[index]
    return nested


def replaced(nested: Any, changes: Mapping[Path, Any]) -> Any:
    """Gives a nested list with some parts replaced. The other parts are shared, not copied."""
    if () in changes:
        return changes[()]
    by_index: dict[int, dict[Path, Any]] = {}
    for path, part in changes.items():
        by_index.setdefault(path[0], {})[path[1:]] = part
    items = list(nested)
    for index, inner in by_index.items():
        items[index] = replaced(items[index], inner)
    return "".join(items) if isinstance(nested, str) else items


def parts(nested: Any, depth: int) -> list[tuple[Path, Any]]:
    """Lists the parts of a nested list that are `depth` levels down, each with its path."""
    found: list[tuple[Path, Any]] = [((), nested)]
    for _ in range(depth):
        found = [((*path, i), item) for path, part in found for i, item in enumerate(part)]
    return found


def flat(nested: Any, depth: int) -> Any:
    """Lists the parts of a nested list that are `depth` levels down."""
    if not depth:
        return [nested]
    for _ in range(depth - 1):
        nested = [item for part in nested for item in part]
    return nested
