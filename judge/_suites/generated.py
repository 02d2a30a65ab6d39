"""Defines what making a suite comes to."""

from collections.abc import Mapping
from dataclasses import dataclass

from judge._model.errors import JudgeError, Overflowed, Stalled
from judge._model.problem import Case


@dataclass(frozen=True)
class Generated:
    """The cases of a suite, and what it lacks."""

    cases: list[Case]
    dropped: list[str]  # the cases that the reference could not answer
    has_overflowed: bool = False  # it did, on one of those
    is_cut_short: bool = False  # by the clock, so that another try may give more


def generated(cases: list[Case], left_out: Mapping[str, JudgeError]) -> Generated:
    """Sums up a suite, from its cases and the reason why each of the others is left out."""
    reasons = left_out.values()
    return Generated(
        cases,
        dropped=list(left_out),
        has_overflowed=any(isinstance(each, Overflowed) for each in reasons),
        is_cut_short=any(isinstance(each, Stalled) for each in reasons),
    )
