"""The kinds of value that an argument may take, whether it is typed or passed from Python."""

import math
import os
from collections.abc import Callable, Sequence
from numbers import Integral, Real
from pathlib import Path
from typing import Any, NamedTuple


def _text(value: Any) -> str:
    """Reads a string."""
    return str.__str__(value)  # refuses any other type, and makes a subclass plain


def _name(value: Any) -> str:
    """Reads a string that could be a word of a command line."""
    name = _text(value)
    if not name or b"\0" in os.fsencode(name):
        raise ValueError
    return name


def _path_or_line(value: Any) -> str:
    """Reads a path, or a line that has a path and arguments."""
    return _name(os.fspath(value))


def _problem(value: Any) -> str:
    """Reads a problem's name or path. A path object is never taken for a bundled problem's name."""
    if isinstance(value, os.PathLike):
        return os.path.join(os.curdir, Path(_path_or_line(value)))
    if isinstance(value, Integral):
        return str(whole(0).from_python(value))
    return _name(value)


def _switch(value: Any) -> bool:
    """Reads True or False. A string such as "no" would count as true, so it is refused."""
    if value not in (True, False):
        raise ValueError
    return bool(value)


def _real(value: Any) -> Real:
    """Reads a number, which True and False are not."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError
    return value


def _integral(value: Any) -> Real:
    """Reads a whole number."""
    if not isinstance(value, Integral):
        raise TypeError
    return _real(value)


class ValueReader(NamedTuple):
    """One kind of value. Reading raises TypeError or ValueError for a value that is refused."""

    kind: type  # of the result
    admit: Callable[[Any], Any]  # refuses an object of the wrong type
    metavar: str | None  # stands for the value in help
    low: int | None = None
    high: int | None = None
    allows: Callable[[Any], bool] | None = None
    complaint: str = ""  # about a value that `allows` refuses

    def convert(self, given: Any) -> Any:
        """Reads a word of a command line, or an object that has been admitted."""
        value = self.kind(given)
        is_too_low = self.low is not None and value < self.low
        is_too_high = self.high is not None and value > self.high
        if is_too_low or is_too_high or (self.allows and not self.allows(value)):
            raise ValueError(self.complaint)
        return value

    def from_python(self, given: Any) -> Any:
        """Gives a plain value, which another process can unpickle without the caller's modules."""
        return self.convert(self.admit(given))


def word(metavar: str) -> ValueReader:
    """Makes the reader of a string."""
    return ValueReader(str, _name, metavar)


def path(metavar: str) -> ValueReader:
    """Makes the reader of a path."""
    return ValueReader(Path, _path_or_line, metavar)


def whole(low: int | None = None, high: int | None = None, metavar: str = "N") -> ValueReader:
    """Makes the reader of a whole number within bounds."""
    return ValueReader(int, _integral, metavar, low, high)


def seconds(metavar: str) -> ValueReader:
    """Makes the reader of a length of time, which refuses NaN and one that is absurdly long."""
    complaint = "must be a number above 0"
    return ValueReader(float, _real, metavar, allows=lambda s: 0 < s <= 10**6, complaint=complaint)


def choice(metavar: str, names: Sequence[str], may_be_empty: bool = False) -> ValueReader:
    """Makes the reader of one of a few names."""
    allowed = (*names, "") if may_be_empty else names
    complaint = f"choose from {', '.join(names)}"
    return ValueReader(
        str, _name, metavar, allows=lambda name: name in allowed, complaint=complaint
    )


SWITCH = ValueReader(bool, _switch, None)
NAME, FILE, FOLDER = word("NAME"), path("FILE"), path("DIR")
PROBLEM = ValueReader(str, _problem, "PROBLEM")
INPUT_TEXT = ValueReader(str, _text, None)
PROGRAM_CALL = ValueReader(str, _path_or_line, '"FILE [ARGS]"')
TOLERANCE = ValueReader(
    float,
    _real,
    "E",
    allows=lambda error: 0 <= error < math.inf,
    complaint="must be a number that is not negative",
)
