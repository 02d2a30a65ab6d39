"""Describes a function's parameters, as far as its examples show them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from judge._model.problem import Shape

INDEXES = r"(?:\[[^\[\]]*\])*"
_ROW = r"(?:\[[a-z]\] ?==? ?|\S* (?:\S+ ){0,2}?(?:원소|행)[은는]? (?:[^\[.]{0,30} )?)"


@dataclass(frozen=True)
class Reading:
    """What one sentence says."""

    sentence: str
    facts: tuple[str, ...] = ()
    is_understood: bool = True  # nothing in it limits the inputs, besides those facts
    needs_one: bool = False  # it does not say whom its facts are about, so one has to hold


@dataclass(frozen=True)
class Parameter:
    """A parameter, with its value in each example."""

    name: str
    shape: Shape
    examples: tuple[Any, ...]
    columns: tuple[str, ...] = ()  # what the statement calls the items of each row

    def parts(self, level: int) -> list[list[Any]]:
        """Lists, for each example, what lies so many levels down."""
        found = [[each] for each in self.examples]
        for _ in range(level):
            found = [[item for part in own for item in part] for own in found]
        return found

    @cached_property
    def depth(self) -> int:
        """Counts its levels of lists."""
        level = 0
        while True:
            items = [item for own in self.parts(level) for item in own]
            if not items or not all(isinstance(item, list) for item in items):
                return level
            level += 1

    @cached_property
    def leaves(self) -> list[Any]:
        """Lists its single values. Only a tree may have gaps."""
        items = [item for own in self.parts(self.depth) for item in own]
        return [item for item in items if item is not None or self.shape is not Shape.TREE]

    @cached_property
    def kind(self) -> type | None:
        """Gives the type of its single values, or None if they have no one type."""
        kinds = set(map(type, self.leaves)) or {int}
        if kinds == {int, float}:
            return float
        return kinds.pop() if len(kinds) == 1 and kinds <= {int, float, str, bool} else None

    @property
    def has_length(self) -> bool:
        """Says whether it is a list or a string."""
        return bool(self.depth) or self.kind is str

    @property
    def is_nodes(self) -> bool:
        """Says whether it is a linked list or a tree."""
        return self.shape in (Shape.LINKED_LIST, Shape.TREE)

    def is_ragged(self, level: int) -> bool:
        """Says whether lists at a level differ in length within one example."""
        return any(len(set(map(len, own))) > 1 for own in self.parts(level))

    def fixed_length(self, level: int) -> int | None:
        """Gives the length that every list at a level has, if there is one."""
        lengths = {len(item) for own in self.parts(level) for item in own}
        return lengths.pop() if len(lengths) == 1 else None


def columns_of(parameter: Parameter, sentences: Iterable[str]) -> tuple[str, ...]:
    """Finds the names of a row's items, as in `edges[i] = [u, v]`."""
    if parameter.depth not in (1, 2):
        return ()
    row = _ROW + r"|(?:\[i\])?[은는] (?:[^\[(.]{0,50} )?" if parameter.depth == 2 else " ?==? ?"
    start = rf"(?<!\w){re.escape(parameter.name)}(?:{row})"
    for sentence in sentences:
        for listed in re.findall(start + r"[\[(]([^\[\]()]+)[\])]", sentence):
            names = tuple(each.strip(' "') for each in listed.split(","))
            are_names = all(re.fullmatch(r"[^\W\d][\w ]*", name) for name in names)
            if are_names and len(set(names)) == parameter.fixed_length(parameter.depth - 1):
                return names
    return ()


def reference_pattern(parameters: Sequence[Parameter]) -> str:
    """Gives a pattern for a parameter or a column, with any indexes and `.length` after it."""
    names = {name for each in parameters for name in (each.name, *each.columns)}
    choices = "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name))))
    return rf"(?<![\w.\"'])(?:{choices})(?![A-Za-z0-9_]){INDEXES}(?:\.length)?"


def base_of(reference: str) -> str:
    """Gives the name that a reference starts with."""
    return re.split(r"[\[.]", reference)[0]
