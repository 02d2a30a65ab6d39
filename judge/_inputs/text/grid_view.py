"""Finds the grids of an input, for a report to draw."""

from judge._inputs.language.model import Description, flat
from judge._inputs.text.reading import read
from judge._inputs.text.writing import speller
from judge._model.errors import InputError


def grids_of(description: Description, text: str) -> list[tuple[str, list[list[str]]]]:
    """Gives the name and the rows of cells of each grid in the input's last test case."""
    try:
        values = read(description, text)
    except InputError:
        return []
    grids = []
    for name, variable in description.variables.items():
        if variable.dimensions != 2:
            continue
        last = values[name][-1:] if description.tests else values[name]
        for grid in flat(last, len(variable.block_axes)):
            rows = [list(map(speller(variable), row)) for row in grid]
            if any(rows):
                grids.append((name, rows))
    return grids
