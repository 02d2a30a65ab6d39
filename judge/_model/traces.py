"""Defines a trace: what a program did on one input, line by line."""

from dataclasses import dataclass
from enum import StrEnum

from judge._model.text import Msg


class StepKind(StrEnum):
    """How a step's line came to run."""

    LINE = "line"
    CALL = "call"  # a function starts, and its changes are its arguments
    RETURN = "return"  # a line goes on, after a function that it called


@dataclass(frozen=True)
class TraceStep:
    """One line as it ran."""

    line: int
    kind: StepKind
    call: int  # numbers the call of a function that it is in, from 0
    depth: int
    function: str
    changes: tuple[tuple[str, str], ...] = ()  # each variable, with the text of its new value
    printed: str = ""
    seen: tuple[tuple[str, str], ...] = ()  # other variables that it names, with their values


@dataclass(frozen=True)
class Parting:
    """A nearly equal input that the program passes, and where its run first goes another way."""

    input: bytes
    line: int  # of the decision
    failing_next: int  # the line that follows it on the failing input
    passing_next: int


@dataclass(frozen=True)
class ProgramTrace:
    """The steps of one run."""

    source: tuple[str, ...]  # its lines
    steps: tuple[TraceStep, ...]
    global_names: tuple[str, ...] = ()
    is_cut_short: bool = False  # the program ran on past the last step
    folded_lines: tuple[int, ...] = ()  # that ran so often that only their first steps are kept
    telling: tuple[int, ...] = ()  # the indexes of the few steps that a failure came from
    parting: Parting | None = None
    notes: tuple[Msg, ...] = ()
