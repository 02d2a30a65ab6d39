"""Finds the grids of an input, for a report to draw."""

from judge._inputs.language.model import Description
from judge._inputs.text.reading import read
from judge._inputs.text.writing import real_text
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
        found = [values[name]]
        for level in range(len(variable.block_axes)):
            if level == 0 and description.tests:
                found = found[0][-1:]
            else:
                found = [part for repeats in found for part in repeats]
        for grid in found:
            if variable.kind == "real":
                rows = [[real_text(variable.decimals, cell) for cell in row] for row in grid]
            else:
                rows = [list(map(str, row)) for row in grid]
            if any(rows):
                grids.append((name, rows))
    return grids
