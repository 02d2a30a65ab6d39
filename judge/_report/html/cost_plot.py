"""Lays out a program's growth curve against its limit, and its source shaded by cost."""

import math
from dataclasses import dataclass

from judge._model.costs import Cost, TimeGrowth

WIDTH, HEIGHT, _MARGIN = 320, 180, 26
_SHADES, _CONTEXT_LINES, _SHORT_SOURCE = 4, 4, 60
_MOST_ABOVE_LIMIT = 1000  # times the limit, at which the plot ends


@dataclass(frozen=True)
class Curve:
    """Places on a plot whose two axes are logarithmic."""

    measured: list[tuple[float, float]]
    predicted: tuple[float, float]  # at full size
    limit_y: float


def curve(growth: TimeGrowth, seconds: float) -> Curve:
    """Places the measured times, the prediction and the limit."""
    limit_ms, first = seconds * 1000, growth.points[0]
    full_ms = min(growth.full_ms, _MOST_ABOVE_LIMIT * limit_ms)
    times = [limit_ms, full_ms, *(each.milliseconds for each in growth.points)]

    def across(size: int) -> float:
        share = math.log(size / first.size) / math.log(growth.full_size / first.size)
        return round(_MARGIN + share * (WIDTH - 2 * _MARGIN), 1)

    def down(milliseconds: float) -> float:
        share = math.log(milliseconds / min(times)) / math.log(max(times) / min(times))
        return round(HEIGHT - _MARGIN - share * (HEIGHT - 2 * _MARGIN), 1)

    measured = [(across(each.size), down(each.milliseconds)) for each in growth.points]
    return Curve(measured, (across(growth.full_size), down(full_ms)), down(limit_ms))


@dataclass(frozen=True)
class ShadedLine:
    """A line of the source, as the page shows it."""

    margin: str  # its share, and its number
    text: str
    shade: int  # from 0, for no cost


def shaded(cost: Cost) -> list[ShadedLine]:
    """Gives the lines of a short source, or those of a long one that are near a costly line."""
    shares, rows = {each.number: each.share for each in cost.lines}, []
    for number, text in enumerate(cost.source, 1):
        is_near = any(abs(number - costly) <= _CONTEXT_LINES for costly in shares)
        if is_near or len(cost.source) <= _SHORT_SOURCE:
            share = shares.get(number, 0)
            percent = f"{share:.0%}" if share else ""
            rows.append(ShadedLine(f"{percent:>4} {number:>3}", text, math.ceil(share * _SHADES)))
    return rows
