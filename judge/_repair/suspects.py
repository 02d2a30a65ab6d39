"""Ranks the lines that the evidence points to, when no edit mends a program."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from judge._model.results import Suspect
from judge._model.text import Msg, clip
from judge._repair.screening import ProbeScore
from judge._search.variants import Baseline
from judge._source.edit import Edit

MOST_SUSPECTS = 3
_LEAST_PASSING = 3  # inputs, without which "only on failing ones" says nothing
_LEAST_HELP = 0.2
_CRASH_WEIGHT, _ONLY_FAILING_WEIGHT = 0.9, 0.35


@dataclass(frozen=True)
class EditEffect:
    """How much good an edit does, on the probes that it was tried on."""

    edit: Edit
    mended: int
    failing: int
    broken: int
    passing: int

    @property
    def share(self) -> float:
        """Gives a measure from 0 to 1. An edit that was given up on early is trusted less."""
        return self.mended / (self.failing + 0.5) * (1 - self.broken / (self.passing + 1)) ** 3

    @property
    def is_telling(self) -> bool:
        """Says whether it mends at least half of the failures, and spoils fewer of the rest."""
        is_kind = 2 * self.broken < self.passing or not self.broken
        return 2 * self.mended >= self.failing and is_kind and self.share >= _LEAST_HELP


def effect_of(edit: Edit, score: ProbeScore, baselines: Mapping[int, Baseline]) -> EditEffect:
    """Sets an edit's score against the original's."""
    tried = (score.passed | score.missed) & baselines.keys()
    passing = {index for index in tried if baselines[index].passes}
    failing = tried - passing
    return EditEffect(
        edit, len(failing & score.passed), len(failing), len(passing & score.missed), len(passing)
    )


def _by_edits(helps: Iterable[EditEffect]) -> Iterator[tuple[int, float, Msg]]:
    """Weighs each line by the good that changing it does, and by how likely those changes are."""
    by_line: dict[int, list[EditEffect]] = {}
    for each in helps:
        if each.is_telling:
            by_line.setdefault(each.edit.line, []).append(each)
    for line, own in by_line.items():
        best = max(own, key=lambda each: (each.share, each.mended))
        likelihood = sum(each.edit.likelihood * each.share**4 for each in own)
        reason = Msg(
            "One change here mends {mended} of {failing:failing input|failing inputs} tried, and "
            "spoils {broken} of {passing} that passed. It is not a whole fix.",
            mended=best.mended,
            failing=best.failing,
            broken=best.broken,
            passing=best.passing,
        )
        yield line, best.share + math.log10(1 + likelihood * 1e4) / 10, reason


def _by_coverage(
    baselines: Mapping[int, Baseline], lines: Mapping[int, int]
) -> Iterator[tuple[int, float, Msg]]:
    """Finds the lines that run on most failing inputs, and on no passing one."""
    runs = [
        (each.passes, {lines[p] for p in each.places if p in lines})
        for each in baselines.values()
        if each.has_ended and each.places
    ]
    passing = [reached for passes, reached in runs if passes]
    failing = [reached for passes, reached in runs if not passes]
    if len(passing) < _LEAST_PASSING:
        return
    for line in set().union(*failing).difference(*passing):
        count = sum(line in reached for reached in failing)
        if 2 * count > len(failing):
            reason = Msg(
                "It runs on {count} of {failing:failing input|failing inputs} tried, and on none "
                "of the {passing} that passed.",
                count=count,
                failing=len(failing),
                passing=len(passing),
            )
            yield line, _ONLY_FAILING_WEIGHT * count / len(failing), reason


def ranked_suspects(
    text: str,
    helps: Iterable[EditEffect],
    baselines: Mapping[int, Baseline],
    lines: Mapping[int, int],
    crash_line: int | None,
) -> list[Suspect]:
    """Names up to three lines, each with its weightiest reason. Weak evidence names none."""
    clues = [*_by_edits(helps), *_by_coverage(baselines, lines)]
    if crash_line:
        clues.append((crash_line, _CRASH_WEIGHT, Msg("The crash on the failing input is here.")))
    weights: dict[int, float] = {}
    reasons: dict[int, Msg] = {}
    for line, weight, reason in sorted(clues, key=lambda clue: -clue[1]):
        weights[line] = weights[line] + weight / 3 if line in weights else weight
        reasons.setdefault(line, reason)
    source = text.split("\n")
    best = sorted((n for n in weights if 0 < n <= len(source)), key=lambda n: (-weights[n], n))
    return [Suspect(n, clip(source[n - 1].strip(), 200), reasons[n]) for n in best[:MOST_SUSPECTS]]
