"""Measures how a program's time grows with the size of its input.

It climbs to a size that takes a fraction of a second, times some sizes below that, and fits a line
to the logarithms. Each time is CPU time, and the least of two runs, so load changes it little.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import linear_regression

from judge._explain.cost.ladders import RUNGS_PER_DOUBLING, Ladder
from judge._judging.runner import Runner
from judge._model.budget import Budget
from judge._model.costs import TimedSize, TimeGrowth
from judge._model.runs import Verdict

_EXPONENTIAL_POWER = 5.5  # no polynomial method in a contest is so steep
_MOST_SCATTER = 0.3  # of a point from the line, as a natural logarithm
_LEAST_POWER, _LEAST_SHARE_OF_LIMIT = 0.4, 0.7
_MOST_MS = 1e15
_POINTS = 4
_STEEP_FALL = 8  # times less, which no noise gives


@dataclass(frozen=True)
class _Timing:
    """What is long enough to measure in some runtime, in milliseconds."""

    least: float
    enough: float
    most: float


_NATIVE, _SCRIPT, _JUST_IN_TIME = (
    _Timing(6, 90, 700),
    _Timing(15, 150, 900),
    _Timing(200, 1000, 3500),
)
_OF_A_REFERENCE_MS = 1.5

Timer = Callable[[bytes], float | None]  # gives None for a run that does not end well


def _fit(sizes: Sequence[float], points: Sequence[TimedSize]) -> tuple[float, float]:
    """Fits a line to the logarithms of the times. Gives its slope, and the worst distance."""
    times = [math.log(each.milliseconds) for each in points]
    slope, offset = linear_regression(sizes, times)
    return slope, max(abs(offset + slope * x - y) for x, y in zip(sizes, times, strict=True))


def _power(points: Sequence[TimedSize]) -> tuple[float, float]:
    """Gives the power of the size that fits some times best, and their scatter."""
    return _fit([math.log(each.size) for each in points], points)


class _Climb:
    """Times one program on the rungs of a ladder."""

    def __init__(self, ladder: Ladder, timer: Timer, timing: _Timing, budget: Budget) -> None:
        self._ladder, self._timer, self._timing, self._budget = ladder, timer, timing, budget
        self._times: dict[int, float] = {}
        self._start_ms = math.inf

    def _timed(self, rung: int) -> float | None:
        """Times a rung once more. Gives its least time beyond start-up, or None with no input."""
        data = self._ladder.input_at(self._ladder.sizes[rung])
        if data is None:
            return None
        milliseconds = self._timer(data)
        milliseconds = math.inf if milliseconds is None else milliseconds
        self._times[rung] = min(milliseconds, self._times.get(rung, math.inf))
        self._start_ms = min(self._start_ms, milliseconds)
        return self._times[rung] - self._start_ms if milliseconds < math.inf else math.inf

    def _point(self, rung: int) -> TimedSize:
        """Gives what is known of a rung that has been timed."""
        size = self._ladder.sizes[rung]
        length = len(self._ladder.input_at(size) or b"")
        milliseconds = self._times[rung] - self._start_ms
        return TimedSize(size if self._ladder.variable else length, length, milliseconds)

    def _top(self) -> int | None:
        """Finds a rung that takes long enough to measure, and not too long."""
        last, rung, quick, slow = len(self._ladder.sizes) - 1, 0, None, None
        self._timed(rung)
        while self._budget.has_time():
            milliseconds = self._timed(rung)
            if milliseconds == math.inf:
                slow = rung
            elif milliseconds is not None and milliseconds >= self._timing.enough:
                return rung
            elif milliseconds is not None:
                quick = rung
            if slow is None and rung < last:
                rung = min(rung + RUNGS_PER_DOUBLING, last)
            elif slow is None or quick is None or milliseconds is None or slow - quick < 2:
                break
            else:
                rung = (quick + slow) // 2
        return quick

    def points(self) -> list[TimedSize]:
        """Times the top rung, and some below it that each take about half as long as the last."""
        rung, rungs, stride = self._top(), list[int](), 2
        while rung is not None and rung >= 0 and len(rungs) < _POINTS:
            if rung not in self._times:
                self._timed(rung)
            milliseconds = self._timed(rung)
            if milliseconds is not None and milliseconds < math.inf:
                if milliseconds < self._timing.least:
                    # So steep a fall shows an exponential, although this time is only rough.
                    top_ms = self._point(rungs[0]).milliseconds if len(rungs) == 1 else 0
                    if 1 <= milliseconds <= top_ms / _STEEP_FALL:
                        rungs.append(rung)
                    break
                if rungs:
                    drop = self._point(rungs[-1]).milliseconds / milliseconds
                    stride = round(stride * math.log(2) / math.log(max(drop, 1.1)))
                    stride = min(max(stride, 1), RUNGS_PER_DOUBLING)
                rungs.append(rung)
            rung -= stride
        points = {point.size: point for point in map(self._point, rungs)}
        return sorted(points.values(), key=lambda point: point.size)


def _growth(ladder: Ladder, points: list[TimedSize]) -> TimeGrowth | None:
    """Reads a steady power or an exponential from some times, if they show either."""
    if len(points) < 2:
        return None
    power, scatter = _power(points)
    top, full = points[-1], ladder.sizes[-1]
    if not ladder.variable:
        full = max(len(ladder.input_at(full) or b""), top.size)
    own_size = next(n for n in ladder.sizes if n == top.size) if ladder.variable else None
    middling = ladder.input_at(own_size) if own_size else None
    growth = TimeGrowth(ladder.variable, tuple(points), full, None, None, 0, middling or b"")
    if power >= _EXPONENTIAL_POWER:
        if any(one.milliseconds >= other.milliseconds for one, other in pairwise(points)):
            return None
        rate = _fit([each.size for each in points], points)[0]
        factor = math.exp(min(rate * (full - top.size), math.log(_MOST_MS)))
        return replace(growth, full_ms=min(top.milliseconds * factor, _MOST_MS))
    if len(points) < 3 or scatter > _MOST_SCATTER or power < _LEAST_POWER:
        return None
    of_length = power  # of a few numbers, whose length says nothing
    if top.length >= 1.2 * points[0].length:
        of_length = _fit([math.log(each.length) for each in points], points)[0]
    full_ms = min(top.milliseconds * (full / top.size) ** power, _MOST_MS)
    return replace(growth, power=power, power_of_length=of_length, full_ms=full_ms)


def _with_reference(runner: Runner, ladder: Ladder, growth: TimeGrowth) -> TimeGrowth:
    """Adds the reference's time at full size, and its power if it is slow enough to show one."""
    times: list[float] = []
    sizes = [ladder.sizes[max(rung, 0)] for rung in (0, *_reference_rungs(ladder))]
    inputs = list(map(ladder.input_at, sizes))
    for data in inputs:
        first = runner.reference_ms(data) if data else None
        if first is None or not data:
            return growth
        repeats = 3 if first < _NATIVE.enough else 0
        times.append(
            min(first, *(runner.reference_ms(data) or first for _ in range(repeats)), first)
        )
    start, lesser, full = times
    growth = replace(growth, reference_ms=full - start)
    if min(lesser, full) - start < _OF_A_REFERENCE_MS / 2 or full - start < _OF_A_REFERENCE_MS:
        return growth
    low, high = sizes[1:] if ladder.variable else [len(each or b"") for each in inputs[1:]]
    if high <= low:
        return growth
    power = math.log((full - start) / (lesser - start)) / math.log(high / low)
    return replace(growth, reference_power=power if power >= _LEAST_POWER else None)


def _reference_rungs(ladder: Ladder) -> tuple[int, int]:
    """Gives the rungs at about a third of full size, and at full size."""
    last = len(ladder.sizes) - 1
    return next(n for n, size in enumerate(ladder.sizes) if 3 * size >= ladder.sizes[-1]), last


def growth_on(runner: Runner, ladder: Ladder, budget: Budget) -> TimeGrowth | None:
    """Measures a program's growth. Gives None unless that accounts for its running out of time."""
    language, limits = runner.program.language, runner.setup.limits
    timing = _NATIVE if language.kind.starts_quickly else _JUST_IN_TIME
    timing = _SCRIPT if language.id == "python" else timing
    # What a site's clock charges for reading and printing takes no time here, so it may go over.
    seconds = timing.most / 1000

    def timer(data: bytes) -> float | None:
        outcome = runner.run_unanswered(data, replace(limits, seconds=seconds)).outcome
        has_ended = outcome.run.exit_code == 0 and outcome.verdict in (Verdict.AC, Verdict.TLE)
        return outcome.run.cpu_ms if has_ended else None

    growth = _growth(ladder, _Climb(ladder, timer, timing, budget).points())
    if not growth or growth.full_ms < _LEAST_SHARE_OF_LIMIT * limits.seconds * 1000:
        return None
    return _with_reference(runner, ladder, replace(growth, in_proportion=ladder.in_proportion))
