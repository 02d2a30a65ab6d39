"""Picks a few inputs that between them do all that a larger set does."""

from collections.abc import Hashable, Mapping, Set
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def cover(effects: Mapping[bytes, Set[T]]) -> dict[bytes, set[T]]:
    """Takes the input that does the most of what is left, the shortest of equals, until none is.

    Each comes with the part that no earlier one does.
    """
    left = {each for done in effects.values() for each in done}
    chosen = {}
    while left:
        best = min(effects, key=lambda data: (-len(left & effects[data]), len(data), data))
        chosen[best] = left.intersection(effects[best])
        left -= chosen[best]
    return chosen
