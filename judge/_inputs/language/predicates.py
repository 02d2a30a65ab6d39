"""The conditions on whole arrays, grids and graphs.

Each function gives the path of the first element at fault, or None if the condition holds. The
path is empty if no one element is to blame.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, pairwise
from operator import eq, gt, lt
from typing import Any

from judge._inputs.language.model import Path

Fault = Path | None


def _repeated(*columns: Sequence[Any]) -> Fault:
    """Finds the first value, or row of values, that has been seen before."""
    rows = columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))
    if len(set(rows)) == len(rows):
        return None
    seen = set()
    for index, row in enumerate(rows):
        if row in seen:
            return (index,)
        seen.add(row)
    return None


def _out_of_order(is_wrong: Callable[[Any, Any], bool], *columns: Sequence[Any]) -> Fault:
    """Finds the first value, or row of values, that may not follow the one before it."""
    rows = columns[0] if len(columns) == 1 else zip(*columns, strict=True)
    return next(((i,) for i, pair in enumerate(pairwise(rows), 1) if is_wrong(*pair)), None)


def _outside(count: int, *columns: Sequence[int]) -> Fault:
    """Finds the first row with a value that is not from 1 to `count`."""
    for column in columns:
        if column and (min(column) < 1 or max(column) > count):
            return next((i,) for i, value in enumerate(column) if not 1 <= value <= count)
    return None


def _not_permuted(values: Sequence[int]) -> Fault:
    """Finds a value that keeps these from being 1 to their number, once each."""
    return _outside(len(values), values) or _repeated(values)


def _spare_edges(count: int, starts: Sequence[int], ends: Sequence[int]) -> Iterator[int]:
    """Yields the index of each edge that joins two vertices which earlier edges have joined."""
    # Each vertex holds its leader, or minus the size of the set that it leads. Packed numbers
    # stay in the processor's cache, which makes this several times quicker.
    leader = array("i", [-1]) * (count + 1)
    for index, one, other in zip(range(len(starts)), starts, ends, strict=True):
        while (above := leader[one]) >= 0:
            one = above
        while (beyond := leader[other]) >= 0:
            other = beyond
        if one == other:
            yield index
        elif above <= beyond:
            leader[one], leader[other] = above + beyond, one
        else:
            leader[other], leader[one] = above + beyond, other


def _not_a_tree(count: int, starts: Sequence[int], ends: Sequence[int]) -> Fault:
    """Finds an edge that closes a cycle."""
    if len(starts) != count - 1:
        return ()
    cycles = ((index,) for index in _spare_edges(count, starts, ends))
    return _outside(count, starts, ends) or next(cycles, None)


def _disconnected(count: int, starts: Sequence[int], ends: Sequence[int]) -> Fault:
    """Finds fault with edges that do not join all the vertices."""
    if len(starts) < count - 1:
        return ()
    if outside := _outside(count, starts, ends):
        return outside
    joining = len(starts) - len(list(_spare_edges(count, starts, ends)))
    return None if joining >= count - 1 else ()


def _not_simple(starts: Sequence[int], ends: Sequence[int]) -> Fault:
    """Finds a loop, or an edge that is given twice in either direction."""
    if True in (loops := list(map(eq, starts, ends))):
        return (loops.index(True),)
    span = max(max(starts), max(ends)) - min(min(starts), min(ends)) + 1 if starts else 0
    pairs = zip(starts, ends, strict=True)
    return _repeated([u * span + v if u < v else v * span + u for u, v in pairs])


def _cycle(starts: Sequence[int], ends: Sequence[int]) -> Fault:
    """Finds the last of the directed edges that are on a cycle, or can be reached from one.

    Kahn's topological sort takes away all other edges: of 1-2, 2-3 and 3-2, only the first.
    """
    waiting, leaving = Counter(ends), defaultdict(list)
    for start, end in zip(starts, ends, strict=True):
        leaving[start].append(end)
    free = [vertex for vertex in leaving if not waiting[vertex]]
    for vertex in free:  # which grows meanwhile
        for end in leaving.pop(vertex, ()):
            waiting[end] -= 1
            if not waiting[end]:
                free.append(end)
    return next(((i,) for i in reversed(range(len(starts))) if starts[i] in leaving), None)


def patch_starts(cells: Sequence[Any], width: int, value: Any) -> Iterator[int]:
    """Yields the first place of each patch of neighbouring cells that hold the value."""
    unseen = bytearray(cell == value for cell in cells)
    start = unseen.find(1)
    while start >= 0:
        yield start
        unseen[start], patch = 0, [start]
        for place in patch:  # which grows meanwhile
            left = place - 1 if place % width else -1
            right = place + 1 if (place + 1) % width else -1
            for other in (left, right, place - width, place + width):
                if 0 <= other < len(unseen) and unseen[other]:
                    unseen[other] = 0
                    patch.append(other)
        start = unseen.find(1, start)


def _second_patch(grid: Sequence[Sequence[Any]], value: Any) -> Fault:
    """Finds a cell of the value that cannot be reached from the first one."""
    width = len(grid[0]) if grid else 0
    starts = patch_starts([cell for row in grid for cell in row], width, value)
    return next((divmod(start, width) for start in islice(starts, 1, None)), None)


def border_cells(height: int, width: int) -> Iterator[tuple[int, int]]:
    """Yields the row and column of each cell at the edge of a grid."""
    for row in range(height if width else 0):
        columns = range(width) if row in (0, height - 1) else (0, width - 1)
        yield from ((row, column) for column in columns)


def _broken_border(grid: Sequence[Sequence[Any]], value: Any) -> Fault:
    """Finds a cell at the edge of a grid that does not hold the value."""
    cells = border_cells(len(grid), len(grid[0]) if grid else 0)
    return next(((r, c) for r, c in cells if grid[r][c] != value), None)


def _broken_ends(row: Sequence[Any], value: Any) -> Fault:
    """Finds an end of an array that does not hold the value."""
    return next(((i,) for i in (0, len(row) - 1) if row and row[i] != value), None)


def _broken_diagonal(grid: Sequence[Sequence[Any]], value: Any) -> Fault:
    """Finds a cell on the diagonal that does not hold the value."""
    return next(((i, i) for i, row in enumerate(grid) if row[i] != value), None)


def _asymmetric(grid: Sequence[Sequence[Any]]) -> Fault:
    """Finds a cell that differs from its mirror image across the diagonal."""
    cells = ((r, c) for r in range(len(grid)) for c in range(r))
    return next(((r, c) for r, c in cells if grid[r][c] != grid[c][r]), None)


def _foreign_letter(word: str, letters: str) -> Fault:
    """Finds a character that is not one of the letters."""
    rest = word.lstrip(letters)
    return (len(word) - len(rest),) if rest else None


FAULTS: dict[str, Callable[..., Fault]] = {
    "distinct": _repeated,
    "sorted": partial(_out_of_order, gt),
    "descending": partial(_out_of_order, lt),
    "permutation": _not_permuted,
    "tree": _not_a_tree,
    "connected": _disconnected,
    "simple": _not_simple,
    "acyclic": _cycle,
    "joined": _second_patch,
    "border": _broken_border,
    "ends": _broken_ends,
    "diagonal": _broken_diagonal,
    "symmetric": _asymmetric,
    "letters": _foreign_letter,
}
