"""Draws the grids of a failing input, for a problem that has no drawing of its own."""

from collections import Counter

from judge._explain.inquiry import Inquiry
from judge._model.puzzle import Frame

_MOST_SIDE = 30
_COLOURS = ("red", "blue", "yellow", "green")
_EMPTY = (".", "0")


def _colours_of(cells: list[list[str]]) -> dict[str, str]:
    """Colours the symbols of a grid that has only a few, starting with the rarest."""
    counts = Counter(cell for row in cells for cell in row)
    symbols = sorted(set(counts) - {*_EMPTY, "#"}, key=lambda symbol: (counts[symbol], symbol))
    colours = dict(zip(symbols, _COLOURS, strict=False)) if len(symbols) <= len(_COLOURS) else {}
    return colours | {symbol: "grey" for symbol in _EMPTY if symbol in counts}


def draw_grids(inquiry: Inquiry) -> Inquiry:
    """Adds a picture of each grid that is small enough to take in."""
    if not inquiry.layout or inquiry.problem.teaching.explainer or inquiry.finding.slip:
        return inquiry
    frames = []
    for name, cells in inquiry.layout.grids(inquiry.smallest.input):
        if cells and 0 < len(cells[0]) <= _MOST_SIDE and len(cells) <= _MOST_SIDE:
            caption = f"{name}: {len(cells)} \u00d7 {len(cells[0])}"
            frames.append(Frame(caption, tuple(map(tuple, cells)), (), _colours_of(cells)))
    return inquiry.found(grids=tuple(frames))
