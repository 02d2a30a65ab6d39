"""Checks the arguments of a call from Python, as Typer checks those of a command.

Each reader gives a plain value, which another process can unpickle without the caller's modules.
It raises TypeError or ValueError for a value that it refuses.
"""

import math
import os
from collections.abc import Callable, Collection, Mapping
from functools import partial
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from judge._jury.checkers.flags import MODES
from judge._model.errors import UsageError, suggestion
from judge._model.text import Msg, clip

_MOST_SECONDS = 10**6


def _text(value: Any) -> str:
    """Reads a string."""
    return str.__str__(value)  # refuses any other type, and makes a subclass plain


def _name(value: Any) -> str:
    """Reads a string that could be a word of a command line."""
    name = _text(value)
    if not name or b"\0" in os.fsencode(name):
        raise ValueError
    return name


def _path(value: Any) -> Path:
    """Reads a path."""
    return Path(_name(os.fspath(value)))


def _problem(value: Any) -> str:
    """Reads a problem's name or path. A path object is never taken for a bundled problem's name."""
    if isinstance(value, os.PathLike):
        return os.path.join(os.curdir, _path(value))
    if isinstance(value, Integral):
        return str(_whole(0, math.inf, value))
    return _name(value)


def _several(read: Callable[[Any], Any], value: Any) -> list[Any]:
    """Reads a list, for which one value may stand."""
    items = [value] if isinstance(value, str | os.PathLike) else value
    return [read(item) for item in items]


def _switch(value: Any) -> bool:
    """Reads True or False. A string such as "no" would count as true, so it is refused."""
    if value not in (True, False):
        raise ValueError
    return bool(value)


def _whole(low: float, high: float, value: Any) -> int:
    """Reads a whole number within bounds."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError
    return int(value)


def _seconds(value: Any) -> float:
    """Reads a length of time."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError
    if not 0 < float(value) <= _MOST_SECONDS:
        raise ValueError
    return float(value)


def _tolerance(value: Any) -> float:
    """Reads an allowed error."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise ValueError
    return float(value)


def _comparison(value: Any) -> str:
    """Reads a way of comparing outputs."""
    if value not in MODES:
        raise ValueError
    return _text(value)


def _command_line(value: Any) -> str:
    """Reads a path, or a line that has a path and arguments."""
    return _name(os.fspath(value))


def _locale(value: Any) -> str:
    """Reads the locale of the reports that are written to files."""
    from judge._report.wording import LANGUAGES

    if value not in LANGUAGES:
        raise ValueError
    return _text(value)


_READERS: dict[str, Callable[[Any], Any]] = {
    "problem": _problem,
    "files": partial(_several, _path),
    "include": partial(_several, _path),
    "define": partial(_several, _name),
    "folder": _path,
    "text": _text,
    "lang": _locale,
    "compare": _comparison,
    "tolerance": _tolerance,
    "gen": _command_line,
    "jobs": partial(_whole, 1, 1024),
    "memory_limit": partial(_whole, 1, 1 << 20),
    "size": partial(_whole, 1, 100),
    "count": partial(_whole, 1, math.inf),
    "seed": partial(_whole, -math.inf, math.inf),
    **dict.fromkeys(("time_limit", "seconds"), _seconds),
    **dict.fromkeys(("language", "cluster", "site"), _name),
    **dict.fromkeys(("group", "family"), partial(_several, _name)),
    **dict.fromkeys(("match", "member", "only", "skip"), partial(_several, _name)),
    **dict.fromkeys(("file", "cases", "against", "checker", "validator", "input"), _path),
    **dict.fromkeys(("resume", "save", "log_file", "csv", "junit", "html", "out"), _path),
    **dict.fromkeys(("strict", "sanitize", "no_shrink", "cold", "require_sandbox"), _switch),
    **dict.fromkeys(("fail_fast", "all_cases", "fix", "trust"), _switch),
}


def refusal(name: str, value: object) -> UsageError:
    """Makes the error for a value that an argument cannot take."""
    return UsageError(Msg("{key} cannot be {value}", key=name, value=clip(repr(value))))


def _read(name: str, value: object) -> Any:
    """Reads one argument."""
    try:
        return _READERS[name](value)
    except (TypeError, ValueError, OverflowError):
        raise refusal(name, value) from None


def checked(
    flags: Mapping[str, object], known: Collection[str], **required: object
) -> dict[str, Any]:
    """Gives a call's arguments in the form that its job takes, without the flags that are None."""
    for name in flags:
        if name not in known:
            hint = suggestion(name, sorted(known))
            raise UsageError(Msg("unknown keyword '{name}'. {hint}", name=name, hint=hint))
    given = {name: value for name, value in flags.items() if value is not None}
    return {name: _read(name, value) for name, value in (required | given).items()}
