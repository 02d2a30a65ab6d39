"""Searches for the pattern of input on which one program does the most work.

Patterns are compared on inputs of a middling size, where a run takes some milliseconds, and the
costliest is then drawn at full size. Work is measured as time, since a count of the program's
lines would miss all that its library does.
"""

from dataclasses import dataclass, replace

from judge._inputs.generate.numbers import Style
from judge._inputs.generate.patterns import (
    InputPattern,
    changes_of_style,
    one_kind_of_line,
    plain_patterns,
)
from judge._inputs.generate.sizes import FULL_SIZE
from judge._inputs.language.model import Description
from judge._judging.runner import Runner
from judge._jury.draws import Draw
from judge._jury.jury import Jury
from judge._jury.patterns import description_of, draw_pattern
from judge._model.budget import Budget
from judge._model.runs import Verdict

SIZES = (4, 12, 30, 50, 65, 75, 82, 87, 90, 93, 95, 97, FULL_SIZE)
_MIDDLING_BYTES, _MIDDLING_MS = 16_000, 15  # the size stops growing at either
_RUN_SECONDS = 0.5
_MOST_PATTERNS, _SECONDS = 40, 1.5
_NOISE_SHARE, _NOISE_MS = 1.2, 1.0
_LEAST_SIZES = 3  # of the largest, at which the costliest pattern is drawn until one is valid


@dataclass(frozen=True)
class CostliestPattern:
    """What a search found."""

    pattern: InputPattern
    ratio: float  # of its time to a random input's, at the middling size
    size: int  # at which the patterns were compared


def at_full_size(jury: Jury, found: CostliestPattern, seed: object = 0) -> Draw | None:
    """Draws the pattern that was found as large as it can validly be."""
    sizes = (*SIZES[: -_LEAST_SIZES - 1 : -1], found.size)
    return next(filter(None, (draw_pattern(jury, found.pattern, n, seed) for n in sizes)), None)


class _PatternSearch:
    """Climbs from the costliest family, by changing one variable's style at a time."""

    def __init__(self, runner: Runner, description: Description, seed: object) -> None:
        self._runner, self._description, self._seed = runner, description, seed
        seconds = min(runner.setup.limits.seconds, _RUN_SECONDS)
        self._limits = replace(runner.setup.limits, seconds=seconds, clock=None)
        self._seen: set[bytes] = set()

    def _milliseconds(self, drawn: Draw) -> float:
        """Times a run. Running out of memory is as costly as running out of time."""
        trial = self._runner.run_unanswered(drawn.data, self._limits, warm=True)
        if trial.verdict in (Verdict.TLE, Verdict.MLE):
            return self._limits.seconds * 1000
        return trial.outcome.run.cpu_ms

    def _first_valid(
        self, patterns: list[InputPattern], size: int
    ) -> tuple[InputPattern, Draw] | None:
        """Draws the first of some patterns that the validator accepts at a size."""
        for pattern in patterns:
            if drawn := draw_pattern(self._runner.jury, pattern, size, self._seed):
                return pattern, drawn
        return None

    def _middling(self, patterns: list[InputPattern]) -> tuple[int, InputPattern, Draw] | None:
        """Finds the size at which a plain input begins to take time, with that input."""
        found: tuple[int, InputPattern, Draw] | None = None
        least_ms = None
        for size in SIZES:
            valid = self._first_valid(patterns, size)
            if not valid or (found and valid[1].data == found[2].data):
                continue
            found, drawn = (size, *valid), valid[1]
            milliseconds = self._milliseconds(drawn)
            least_ms = min(milliseconds, least_ms or milliseconds)
            if len(drawn.data) > _MIDDLING_BYTES or milliseconds > least_ms + _MIDDLING_MS:
                break
        return found

    def _if_costlier(self, pattern: InputPattern, size: int, best_ms: float) -> float | None:
        """Gives a pattern's time if it beats the best twice over, which chance seldom does."""
        drawn = draw_pattern(self._runner.jury, pattern, size, self._seed)
        if not drawn or drawn.data in self._seen:
            return None
        self._seen.add(drawn.data)
        needed = best_ms * _NOISE_SHARE + _NOISE_MS
        if (first := self._milliseconds(drawn)) < needed:
            return None
        second = self._milliseconds(drawn)
        return min(first, second) if second >= needed else None

    def run(self, budget: Budget) -> CostliestPattern | None:
        """Searches until the patterns or the budget are used up, or one is far too slow."""
        patterns = plain_patterns(self._description)
        # Random commands may break a rule that no description states, as a pop with no push does.
        if not (middling := self._middling(patterns[:4] + one_kind_of_line(self._description))):
            return None
        size, best, plain = middling
        budget = budget.part(_SECONDS, _MOST_PATTERNS)
        plain_ms = best_ms = min(self._milliseconds(plain), self._milliseconds(plain))
        steps: list[InputPattern | tuple[str, Style]] = list(patterns[1:])
        steps += changes_of_style(self._description)
        for step in steps:
            if best_ms >= self._limits.seconds * 1000 or not budget.spend():
                break
            pattern = step if isinstance(step, InputPattern) else best.with_style(*step)
            if milliseconds := self._if_costlier(pattern, size, best_ms):
                best, best_ms = pattern, milliseconds
        return CostliestPattern(best, best_ms / max(plain_ms, _NOISE_MS), size)


def costliest_pattern(runner: Runner, seed: object = 0) -> CostliestPattern | None:
    """Finds the pattern that costs a program most, if its problem has patterns."""
    description = description_of(runner.jury)
    return _PatternSearch(runner, description, seed).run(Budget()) if description else None
