"""Groups pairs, which is how the paths of a tree are compared with one another."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import TypeVar

_K = TypeVar("_K", bound=Hashable)
_V = TypeVar("_V", bound=Hashable)


def sets_by_key(pairs: Iterable[tuple[_K, _V]]) -> dict[_K, set[_V]]:
    """Gives the values that come with each key. Any other key has an empty set."""
    groups: dict[_K, set[_V]] = defaultdict(set)
    for key, value in pairs:
        groups[key].add(value)
    return groups
