"""Builds trees and other graphs."""

from array import array
from collections.abc import Iterable, Iterator, MutableSequence
from itertools import combinations, compress, islice, pairwise, product
from math import isqrt
from operator import gt

from judge._inputs.analysis.plan import Graph
from judge._inputs.generate.numbers import (
    Stuck,
    each_below,
    permutation,
    sample,
    shuffled_alike,
    uniform,
)
from judge._model.rng import Rng

Column = MutableSequence[int]  # a long one is packed, since a list takes nine times the memory
Edges = tuple[Column, Column]
_ORDERED_SHAPES = ("chain", "reversed-chain", "layers")
_MOST_PACKED = 1 << 31
_LAST_BIT = bytes(byte & 1 for byte in range(256))


def _parents(rng: Rng, shape: str, count: int) -> list[int]:
    """Gives the parent of each vertex of a tree but its root, which is 0."""
    if shape in ("path", *_ORDERED_SHAPES):
        return list(range(count - 1))
    if shape == "star":
        return [0] * (count - 1)
    if shape == "caterpillar":
        spine = (count + 1) // 2
        return [*range(spine - 1), *uniform(rng, count - spine, 0, spine - 1)]
    if rng.chance(0.25):  # a tree in which any earlier vertex may be the parent is shallow
        steps = uniform(rng, count - 1, 0, 3)
        return [max(vertex - step, 0) for vertex, step in enumerate(steps)]
    return each_below(rng, range(1, count))


def _new_pairs(rng: Rng, graph: Graph, count: int, wanted: int, tree: Edges) -> Edges:
    """Draws edges that are not loops, and are neither in the tree nor the same as each other."""
    # The pairs are numbered (0, 1), (0, 2), (1, 2), ... and their reverses follow them.
    pairs = count * (count - 1) // 2
    used = {child * (child - 1) // 2 + parent for parent, child in zip(*tree, strict=True)}
    drawn = sample(rng, wanted + len(used), 0, pairs * (2 if graph.is_directed else 1) - 1)
    codes = [code for code in drawn if code not in used][:wanted]
    ends = [(1 + isqrt(1 + 8 * (code % pairs))) // 2 for code in codes]
    starts = [code % pairs - end * (end - 1) // 2 for code, end in zip(codes, ends, strict=True)]
    _turn(starts, ends, [code >= pairs for code in codes])
    return starts, ends


def _turn(starts: Column, ends: Column, is_turned: Iterable[int]) -> None:
    """Turns some edges round."""
    for place in compress(range(len(starts)), is_turned):
        starts[place], ends[place] = ends[place], starts[place]


def _any_pairs(rng: Rng, graph: Graph, count: int, wanted: int) -> Edges:
    """Draws edges that may repeat."""
    if count < (1 if graph.has_loops else 2):
        raise Stuck
    starts = uniform(rng, wanted, 0, count - 1)
    steps = uniform(rng, wanted, 0 if graph.has_loops else 1, count - 1)
    return starts, [(start + step) % count for start, step in zip(starts, steps, strict=True)]


def _hidden(rng: Rng, tree_first: Edges, count: int, kept: int) -> Edges:
    """Shuffles the edges, and renames all but the first `kept` vertices."""
    starts, ends = tree_first
    if kept < count <= 2 * len(starts) + 2:  # with far more, most would not be used
        names = array("i", permutation(rng, count))  # packed numbers are quicker to look up
        if kept:
            names[names.index(0)], names[0] = names[0], 0
        starts, ends = (array("i", map(names.__getitem__, column)) for column in tree_first)
    starts, ends = shuffled_alike(rng, starts, ends)
    return starts, ends


def _layers(count: int, wanted: int) -> Iterator[tuple[int, int]]:
    """Yields edges that join each layer of vertices to all of the next, a spanning tree first.

    The number of shortest paths from vertex 0 then grows exponentially with the distance.
    """
    width = max(2, -(-wanted // count))
    layers = [range(1), *(range(n, min(n + width, count)) for n in range(1, count, width))]
    for place in range(width):
        for earlier, later in pairwise(layers):
            yield from product(earlier[place : place + 1], later)
    for layer in layers:
        yield from combinations(layer, 2)


def _in_order(graph: Graph, shape: str, count: int, wanted: int) -> Edges | None:
    """Builds a shape whose vertices and edges keep their order, if it can have so many edges."""
    if shape == "layers":
        pairs = list(islice(_layers(count, wanted), wanted))
    else:  # as union-find meets it: each vertex with the next, and then with those further on
        near = ((v, v + step) for step in range(1, count) for v in range(count - step))
        pairs = list(islice(near, wanted))
    if len(pairs) < wanted:
        return None
    starts, ends = map(list, zip(*pairs, strict=True))
    if shape != "reversed-chain":
        return starts, ends
    must_rise = graph.lesser or graph.child or graph.is_acyclic
    return (starts[::-1], ends[::-1]) if must_rise else (ends, starts)


def edges(
    rng: Rng, graph: Graph, shape: str, vertices: range, wanted: int
) -> tuple[list[int], list[int]]:
    """Builds a graph's edges. Those of its spanning tree go from parent to child, unless turned."""
    count = vertices.stop - vertices.start
    if (graph.is_connected and wanted < count - 1) or (graph.is_tree and wanted != count - 1):
        raise Stuck
    if not wanted:
        return [], []
    first = vertices.start
    if shape in _ORDERED_SHAPES and (ordered := _in_order(graph, shape, count, wanted)):
        return [first + start for start in ordered[0]], [first + end for end in ordered[1]]
    in_tree = min(count, wanted + 1) if graph.is_connected or shape else 0
    starts: Column = _parents(rng, shape, in_tree) if in_tree else []
    ends: Column = list(range(1, in_tree))
    if (left := wanted - len(starts)) and graph.is_simple:
        more = _new_pairs(rng, graph, count, left, (starts, ends))
    else:
        more = _any_pairs(rng, graph, count, left) if left else ([], [])
    starts.extend(more[0])
    ends.extend(more[1])
    if graph.is_acyclic:  # every edge leads to a later vertex, until they are renamed
        _turn(starts, ends, list(map(gt, starts, ends)))
    if (in_tree or graph.is_acyclic) and count < _MOST_PACKED:
        # Most solutions start from the first vertex, so a path is deepest from there.
        kept = count if graph.child and graph.lesser else int(bool(shape or graph.child))
        starts, ends = _hidden(rng, (starts, ends), count, kept)
    if graph.lesser:
        _turn(starts, ends, list(map(gt, starts, ends)))
    elif not (graph.is_directed or graph.child or graph.is_acyclic):
        _turn(starts, ends, rng.bytes(wanted).translate(_LAST_BIT))
    return [first + start for start in starts], [first + end for end in ends]
