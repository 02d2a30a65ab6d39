"""Defines the failures that end a command with a message and no traceback."""

from collections.abc import Iterable

from judge._model.text import Msg


class JudgeError(Exception):
    """The judge, a reference or a checker failed."""

    exit_code = 3

    def __init__(self, message: Msg) -> None:
        super().__init__(message)
        self.message = message


class UsageError(JudgeError):
    """The call, or a file given to the judge, is wrong."""

    exit_code = 2


class OutOfResources(JudgeError):
    """The jury's code ran out of time or memory, as a brute-force reference does on large input."""


class Stalled(OutOfResources):
    """The jury's code was stopped by the clock with CPU time to spare, which may never recur."""


class Unsure(JudgeError):
    """An input has no answer that a verdict could rest on."""


class Overflowed(Unsure):
    """Every reference overflows on an input, or meets another of its traps."""


RANGE_UNTESTED = Msg(
    "The reference overflows, indexes out of bounds or misreads some valid inputs. Its answers to "
    "those do not count, so that part of the range is untested."
)


class InputError(Exception):
    """A validator's complaint that `line` (from 1, or None) of an input breaks the statement."""

    def __init__(self, line: int | None, cause: Msg | str) -> None:
        super().__init__(line, cause)
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}" if self.line else str(self.cause)


def located(file: object, line: int | None, cause: Msg | str) -> Msg:
    """Puts the file, and the line if it is known, in front of a message."""
    if line is None:
        return Msg("{file}: {cause}", file=str(file), cause=cause)
    return Msg("{file}, line {line}: {cause}", file=str(file), line=line, cause=cause)


def suggestion(given: str, known: Iterable[str]) -> Msg:
    """Suggests the known name closest to a mistyped one, or else lists them all."""
    from difflib import get_close_matches

    if not (choices := list(known)):
        return Msg("There are none to choose from.")
    if close := get_close_matches(given, choices, n=1):
        return Msg("Did you mean '{name}'?", name=close[0])
    return Msg("Choose from: {names}.", names=choices)
