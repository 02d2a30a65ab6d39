"""Converts between a binary tree's array, as LeetCode writes it, and two plain lists.

The lists give each node, from left to right, a value and a rank. The leftmost node of least rank
is the root, and so on down each side (a Cartesian tree). Any two lists are a tree, so they can be
drawn and shrunk freely, and the tree is a search tree just when its values are sorted.

    [2, 1, 3, null, null, null, 4]   <->   values [1, 2, 3, 4], ranks [1, 0, 1, 2]
"""

from collections.abc import Sequence
from typing import Any


def in_order(array: Sequence[Any]) -> tuple[list[Any], list[int]]:
    """Gives the values from left to right, with their depths as ranks."""
    children: dict[int, tuple[int, int]] = {}
    for place, value in enumerate(array):
        if value is not None:
            children[place] = 2 * len(children) + 1, 2 * len(children) + 2
    values, depths = [], []
    waiting: list[tuple[int, int]] = []
    place = depth = 0
    while waiting or place in children:
        if place in children:
            waiting.append((place, depth))
            place = children[place][0]
        else:
            place, depth = waiting.pop()
            values.append(array[place])
            depths.append(depth)
            place = children[place][1]
        depth += 1
    return values, depths


def level_order(values: Sequence[Any], ranks: Sequence[int]) -> list[Any]:
    """Gives the array: level by level, with null for a missing child, and none at the end."""
    left: dict[int, int] = {}
    right: dict[int, int] = {}
    spine: list[int] = []  # from the root down to the latest node
    for node, rank in enumerate(ranks):
        while spine and ranks[spine[-1]] > rank:
            left[node] = spine.pop()
        if spine:
            right[spine[-1]] = node
        spine.append(node)
    nodes: list[int | None] = [*spine[:1]]
    for parent in nodes:
        if parent is not None:
            nodes += [left.get(parent), right.get(parent)]
    while nodes and nodes[-1] is None:
        nodes.pop()
    return [None if each is None else values[each] for each in nodes]
