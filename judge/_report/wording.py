"""Puts messages into the user's locale, and makes any text safe to show."""

import logging
import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from string import Formatter

from judge._files.folders import BUNDLED_SET
from judge._model.problem import Problem
from judge._model.runs import Verdict
from judge._model.text import Msg, render

LANGUAGES = ("en", "ko")
# Controls, direction overrides and lone surrogates, none of which is text.
_NOT_TEXT = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"

VERDICT_WORDS = {
    Verdict.AC: Msg("Accepted"),
    Verdict.WA: Msg("Wrong answer"),
    Verdict.TLE: Msg("Time limit exceeded"),
    Verdict.MLE: Msg("Memory limit exceeded"),
    Verdict.OLE: Msg("Output limit exceeded"),
    Verdict.RE: Msg("Run-time error"),
    Verdict.CE: Msg("Compile error"),
    Verdict.JE: Msg("Judge error"),
    None: Msg("Not finished"),
}

_EXCERPT_LENGTH = 4000

_log = logging.getLogger(__name__)
_locale = "en"
_catalogues = [Path(__file__).with_name("locale")]


def choose_language(name: str | None) -> None:
    """Sets the locale. With no name, the environment chooses it, as it does for gettext."""
    global _locale
    settings = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    preferences = (name or next(filter(None, settings), "")).lower().split(":")
    codes = (re.split("[_.@-]", preference)[0] for preference in preferences)
    _locale = next((code for code in codes if code in LANGUAGES), "en")


def locale() -> str:
    """Gives the code of the chosen locale."""
    return _locale


def use_catalogue_of(problem: Problem) -> None:
    """Adds the catalogues with which a problem and its set translate their own messages."""
    if problem.root and problem.folder:
        places = (problem.folder / "locale", problem.root / "reference" / "locale")
        _catalogues.extend(place for place in places if place not in _catalogues)


def _placeholders(template: str) -> set[str]:
    """Names the placeholders of a template. Raises ValueError if its braces do not pair."""
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


@cache
def _translations(path: Path) -> dict[str, str]:
    """Reads a catalogue. What is damaged stays in English, since the report matters more."""
    import polib

    try:
        entries = polib.pofile(str(path)).translated_entries() if path.is_file() else []
    except Exception as error:  # polib has no error of its own, and lets several kinds through
        _log.warning("%s is not used: %s", path, error)
        return {}
    table = {}
    for entry in entries:
        with suppress(ValueError):
            if entry.msgstr and _placeholders(entry.msgstr) <= _placeholders(entry.msgid):
                table[entry.msgid] = entry.msgstr
                continue
        _log.warning("%s: the translation of %r does not fit it", path, entry.msgid)
    return table


@cache
def _translator(code: str, catalogues: tuple[Path, ...]) -> Callable[[str], str]:
    """Makes the function that translates a template. A later catalogue overrides an earlier."""
    if code == "en":
        return str
    table: dict[str, str] = {}
    for folder in catalogues:
        table |= _translations(folder / f"{code}.po")
    return lambda template: table.get(template, template)


def _escape(match: re.Match[str]) -> str:
    """Spells out one character as an escape sequence."""
    code = ord(match[0])
    if 0xDC80 <= code <= 0xDCFF:  # a byte that is not UTF-8, as surrogateescape keeps it
        code -= 0xDC00
    return f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}"


def as_text(data: bytes | str) -> str:
    """Decodes text, and spells out whatever could drive a terminal or break a document."""
    text = data.decode(errors="surrogateescape") if isinstance(data, bytes) else data
    if text.isprintable():  # which spares most runs the time to compile the pattern
        return text
    return re.sub(_NOT_TEXT, _escape, text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """Makes text safe, and spells out its line breaks and tabs too."""
    return as_text(text).replace("\n", "\\n").replace("\t", "\\t")


def say(text: Msg | str) -> str:
    """Translates a message, and makes it safe. A plain string is only made safe."""
    if not isinstance(text, Msg):
        return as_text(str(text))
    try:
        return as_text(render(text, _translator(_locale, tuple(_catalogues))))
    except (ValueError, TypeError, LookupError, AttributeError):  # a format that suits no value
        return as_text(str(text))


def excerpt(data: bytes | str) -> str:
    """Makes someone else's text safe for a report file, and drops its middle if it is long."""
    ends = _EXCERPT_LENGTH // 2
    text = data.decode(errors="surrogateescape") if isinstance(data, bytes) else data
    if len(text) > _EXCERPT_LENGTH + 100:  # or the gap's own words would save next to nothing
        gap = Msg("... {count:character|characters} left out ...", count=len(text) - 2 * ends)
        text = f"{text[:ends]}\n{say(gap)}\n{text[-ends:]}"
    return as_text(text).rstrip("\n")


def duration(ms: float) -> str:
    """Writes a time in the unit that suits it."""
    return f"{ms:.1f} ms" if ms < 10 else f"{ms:.0f} ms" if ms < 1000 else f"{ms / 1000:.2f} s"


def memory(kb: float) -> str:
    """Writes an amount of memory in megabytes."""
    return f"{kb / 1024:.1f} MB"


def limits_of(problem: Problem) -> str:
    """Writes a problem's limits, such as "2 s, 512 MB"."""
    return f"{problem.limits.seconds:g} s, {problem.limits.memory_mb} MB"


def unit_of(problem: Problem, count: int | None = None) -> Msg:
    """Gives the user's word for what the engine calls a board. It is plural unless `count` is 1.

    Only the bundled puzzles that draw themselves are known to have real boards.
    """
    if problem.root == BUNDLED_SET and problem.teaching.explainer:
        return Msg("board") if count == 1 else Msg("boards")
    if problem.inputs.batch:
        return Msg("test") if count == 1 else Msg("tests")
    return Msg("input") if count == 1 else Msg("inputs")
