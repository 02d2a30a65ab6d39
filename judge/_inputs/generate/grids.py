"""Lays out the cells of a grid or an array, which are held as one list of codes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from judge._inputs.generate.numbers import Stuck, picks, sample, uniform
from judge._inputs.language.predicates import border_cells, patch_starts
from judge._model.rng import Rng


@dataclass(frozen=True)
class Tally:
    """How often a code has to occur."""

    code: int
    least: int
    most: int


def _maze(rng: Rng, height: int, width: int, margin: int) -> list[bool]:
    """Digs a maze by depth-first search, and says which cells are open. It has no loops."""
    is_open = [False] * (height * width)
    if min(height, width) <= 2 * margin:
        return is_open
    trail = [(margin, margin)]
    is_open[margin * width + margin] = True
    while trail:
        row, column = trail[-1]
        ways = [
            (r, c)
            for r, c in ((row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2))
            if margin <= r < height - margin and margin <= c < width - margin
            if not is_open[r * width + c]
        ]
        if not ways:
            trail.pop()
            continue
        r, c = rng.choice(ways)
        is_open[r * width + c] = is_open[(r + row) // 2 * width + (c + column) // 2] = True
        trail.append((r, c))
    return is_open


def shaped(
    rng: Rng, shape: str, height: int, width: int, codes: Sequence[int], has_border: bool
) -> list[int]:
    """Draws a sparse, full or maze-like grid. The first two codes are its floor and its wall."""
    floor, wall, *_ = codes
    if shape == "maze":
        return [floor if each else wall for each in _maze(rng, height, width, int(has_border))]
    usual = floor if shape == "sparse" else wall
    cells = [usual] * (height * width)
    others = [code for code in codes if code != usual]
    places = uniform(rng, rng.between(0, (len(cells) + 4) // 8), 0, len(cells) - 1)
    for place, code in zip(places, picks(rng, len(places), others), strict=True):
        cells[place] = code
    return cells


def mirror(cells: list[int], side: int) -> None:
    """Makes a square grid symmetric."""
    for row in range(side):
        cells[row * side : row * side + row] = cells[row : row * side : side]


def join(cells: list[int], width: int, code: int) -> None:
    """Digs from each patch of a code, up and then sideways, to the patches before it."""
    first, *others = list(patch_starts(cells, width, code)) or [0]
    for place in others:
        while True:
            if place // width > first // width:
                place -= width
            else:
                place += 1 if place < first else -1
            if cells[place] == code:
                break
            cells[place] = code


def places_of(pattern: str, height: int, width: int) -> list[int]:
    """Lists the places of a grid's border or diagonal, or of an array's ends."""
    if pattern == "border":
        return [row * width + column for row, column in border_cells(height, width)]
    if pattern == "diagonal":
        return [row * width + row for row in range(min(height, width))]
    return [0, width - 1] if width else []


def _some_of(rng: Rng, places: Sequence[int], count: int) -> list[int]:
    """Draws different places."""
    return [places[choice] for choice in sample(rng, count, 0, len(places) - 1)]


def meet_tallies(
    rng: Rng,
    cells: list[int],
    tallies: Sequence[Tally],
    fixed: Mapping[int, int],
    fillers: Sequence[int],
) -> None:
    """Changes cells that are not fixed, to the fillers or from them, until the tallies are met."""
    for tally in tallies:
        if cells.count(tally.code) > tally.most:
            own = [i for i, code in enumerate(cells) if code == tally.code and i not in fixed]
            stuck = cells.count(tally.code) - len(own)
            others = [code for code in fillers if code != tally.code]
            if not others or max(tally.least, stuck) > tally.most:
                raise Stuck
            kept = _some_of(rng, own, rng.between(max(tally.least, stuck), tally.most) - stuck)
            for place, code in zip(own, picks(rng, len(own), others), strict=True):
                cells[place] = code
            for place in kept:
                cells[place] = tally.code
    for tally in tallies:
        if (lacking := tally.least - cells.count(tally.code)) > 0:
            needed = {t.code for t in tallies if t.least and cells.count(t.code) <= t.most}
            free = [i for i, code in enumerate(cells) if code not in needed and i not in fixed]
            if len(free) < lacking:
                free += _spare_places(cells, tallies, fixed)
            for place in _some_of(rng, free, lacking):
                cells[place] = tally.code


def _spare_places(
    cells: list[int], tallies: Sequence[Tally], fixed: Mapping[int, int]
) -> list[int]:
    """Lists places that hold a code which is needed, but more often than it is."""
    spare = []
    for tally in tallies:
        if tally.least:
            own = [i for i, code in enumerate(cells) if code == tally.code and i not in fixed]
            spare += own[: max(cells.count(tally.code) - tally.least, 0)]
    return spare
