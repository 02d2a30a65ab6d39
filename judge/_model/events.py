"""Defines what a job tells of its results before it has ended."""

from dataclasses import dataclass
from enum import StrEnum

from judge._model.results import StressResult
from judge._model.text import Msg


class Stage(StrEnum):
    """What has just become known."""

    PROBLEM = "problem"
    LAST = "last"  # how the program does on its last counterexample
    SAMPLES = "samples"
    CASES = "cases"  # it has passed them all
    FAILURE = "failure"  # with its smallest input and its cause; a fix is still to be sought


@dataclass(frozen=True)
class News:
    """One result on the way."""

    stage: Stage
    message: Msg
    result: StressResult | None = None  # so far, once there is a failure


def untold(news: News) -> None:
    """Tells nobody."""
