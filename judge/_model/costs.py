"""Defines what is found out about a program that ran out of time, memory or stack."""

from dataclasses import dataclass
from enum import StrEnum

from judge._model.runs import Outcome, Verdict
from judge._model.text import Msg


class Resource(StrEnum):
    """What a program ran out of."""

    TIME = "time"
    MEMORY = "memory"
    DEPTH = "depth"


def resource_of(outcome: Outcome) -> Resource | None:
    """Says what a run ran out of, if that is how it failed."""
    if outcome.is_stack_overflow:
        return Resource.DEPTH
    return {Verdict.TLE: Resource.TIME, Verdict.MLE: Resource.MEMORY}.get(outcome.verdict)


class Slowness(StrEnum):
    """Why a program is too slow."""

    WORSE_METHOD = "worse-method"
    HEAVY_CONSTANT = "heavy-constant"
    INPUT_OUTPUT = "input-output"
    EXPONENTIAL = "exponential"
    ENDLESS = "endless"


@dataclass(frozen=True)
class TimedSize:
    """The time that a program took on an input of one size, less its start-up."""

    size: int
    length: int  # of the input, in bytes
    milliseconds: float


@dataclass(frozen=True)
class TimeGrowth:
    """How a program's time grows with one variable of the input."""

    variable: str  # "" for the input's length
    points: tuple[TimedSize, ...]  # the smallest first
    full_size: int
    power: float | None  # None if the time is exponential
    power_of_length: float | None
    full_ms: float  # as the curve predicts it
    middling_input: bytes  # on which it takes a fraction of a second
    reference_power: float | None = None
    reference_ms: float | None = None  # at full size
    in_proportion: tuple[str, ...] = ()  # other variables, which rose with that one


@dataclass(frozen=True)
class CostlyLine:
    """A line of the user's source, and its share of the time or the memory."""

    number: int
    share: float
    remark: Msg | None = None  # what it is that costs so much there


@dataclass(frozen=True)
class Cost:
    """Where a program's time, memory or stack went."""

    resource: Resource
    source: tuple[str, ...]  # its lines
    lines: tuple[CostlyLine, ...] = ()  # costliest first
    sentences: tuple[Msg, ...] = ()
    slowness: Slowness | None = None  # None if the figures fit no kind
    growth: TimeGrowth | None = None
    endless_loop: int | None = None  # the line of its head
