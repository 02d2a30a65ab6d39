"""Names the lines that the evidence points to, when no edit mends a program.

A false suspect costs more than silence, so a line is named only for a crash, a loop that does not
end, or a change there that mends most failures and spoils nothing.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from judge._model.results import Suspect
from judge._model.text import Msg, clip
from judge._repair.screening import ProbeScore
from judge._search.variants import Baseline
from judge._source.edit import Edit

MOST_SUSPECTS = 3
_LEAST_PASSING, _LEAST_MENDED = 4, 3  # inputs, with fewer of which a change may help by chance
_LEAST_SHARE = 0.5  # of the failures
_LEAST_LIKELIHOOD = 1e-4  # below which a change is likelier to work around a fault than to be it


@dataclass(frozen=True)
class EditEffect:
    """How much good an edit does, on the probes that it was tried on."""

    edit: Edit
    mended: int
    failing: int
    broken: int
    passing: int
    still_failing: int | None = None  # the index of the first probe that it does not mend

    @property
    def share(self) -> float:
        """Gives a measure from 0 to 1. An edit that was given up on early is trusted less."""
        return self.mended / (self.failing + 0.5) * (1 - self.broken / (self.passing + 1)) ** 3

    @property
    def nearly_works(self) -> bool:
        """Says whether it is a plausible change that mends most failures, and spoils nothing."""
        is_tried = self.passing >= _LEAST_PASSING and self.mended >= _LEAST_MENDED
        is_plausible = self.edit.likelihood >= _LEAST_LIKELIHOOD
        return is_tried and is_plausible and not self.broken and self.share >= _LEAST_SHARE


def effect_of(edit: Edit, score: ProbeScore, baselines: Mapping[int, Baseline]) -> EditEffect:
    """Sets an edit's score against the original's."""
    tried = (score.passed | score.missed) & baselines.keys()
    passing = {index for index in tried if baselines[index].passes}
    failing = tried - passing
    counts = len(failing & score.passed), len(failing), len(passing & score.missed), len(passing)
    return EditEffect(edit, *counts, still_failing=min(score.missed, default=None))


def suspect_at(source: str, line: int, reason: Msg) -> Suspect:
    """Makes a suspect of a line."""
    return Suspect(line, clip(source.split("\n")[line - 1].strip(), 200), reason)


def near_fixes(
    effects: Iterable[EditEffect], describe: Callable[[EditEffect, Msg], Suspect]
) -> list[Suspect]:
    """Names the lines on which a change nearly works, the best first."""
    best: dict[int, EditEffect] = {}
    telling = (each for each in effects if each.nearly_works and each.still_failing is not None)
    for each in sorted(telling, key=lambda each: -(each.share**4) * each.edit.likelihood):
        best.setdefault(each.edit.line, each)
    suspects = []
    for each in list(best.values())[:MOST_SUSPECTS]:
        reason = Msg(
            "This change mends {mended} of the {failing} failing inputs tried, and spoils none of "
            "the {passing} that passed.",
            mended=each.mended,
            failing=each.failing,
            passing=each.passing,
        )
        suspects.append(describe(each, reason))
    return suspects
