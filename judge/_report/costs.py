"""Puts into words where a program's time, memory or stack went, for every kind of report."""

from judge._model.costs import Cost, CostlyLine, Resource
from judge._model.text import Msg

_MOST_LINES, _LEAST_SHARE = 3, 0.1


def lines_to_show(cost: Cost) -> list[CostlyLine]:
    """Picks the costliest line, and any others that matter."""
    others = [line for line in cost.lines[1:_MOST_LINES] if line.share >= _LEAST_SHARE]
    return [*cost.lines[:1], *others]


def about_line(cost: Cost, line: CostlyLine) -> list[Msg]:
    """Gives a line's share, and what is known of the reason."""
    percent, remarks = round(100 * line.share), [line.remark] if line.remark else []
    if cost.resource is Resource.TIME:
        return [Msg("{percent}% of the time is spent here.", percent=percent), *remarks]
    if cost.resource is Resource.MEMORY and percent < 100:
        return [Msg("{percent}% of the memory is taken here.", percent=percent), *remarks]
    return remarks


def text_of(cost: Cost, line: CostlyLine) -> str:
    """Gives a costly line as the user wrote it."""
    return cost.source[line.number - 1].strip()
