"""Puts messages into the user's language, and makes any text safe to show."""

import logging
import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from string import Formatter

from judge._model.problem import Problem
from judge._model.runs import Verdict
from judge._model.text import Msg, render

LANGUAGES = ("en", "ko")
# Controls, direction overrides and lone surrogates, none of which is text.
_NOT_TEXT = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)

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
_language = "en"
_catalogues = [Path(__file__).with_name("locale")]


def choose_language(name: str | None) -> None:
    """With no name, as gettext does: by the first of these variables that is set."""
    global _language
    settings = (
        os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    )
    preferences = (name or next(filter(None, settings), "")).lower().split(":")
    codes = (re.split("[_.@-]", locale)[0] for locale in preferences)
    _language = next((code for code in codes if code in LANGUAGES), "en")


def language() -> str:
    return _language


def use_catalogue_of(problem: Problem) -> None:
    """A problem set translates its own messages."""
    if problem.root and problem.folder:
        places = (problem.folder / "locale", problem.root / "reference" / "locale")
        _catalogues.extend(place for place in places if place not in _catalogues)


def placeholders(template: str) -> set[str]:
    """Raises ValueError if its braces do not pair."""
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


@cache
def _translations(path: Path) -> dict[str, str]:
    """What is damaged stays in English, since a report matters more than its language."""
    import polib

    try:
        entries = polib.pofile(str(path)).translated_entries() if path.is_file() else []
    except Exception as error:  # polib has no error of its own, and lets several kinds through
        _log.warning("%s is not used: %s", path, error)
        return {}
    table = {}
    for entry in entries:
        with suppress(ValueError):
            if entry.msgstr and placeholders(entry.msgstr) <= placeholders(entry.msgid):
                table[entry.msgid] = entry.msgstr
                continue
        _log.warning("%s: the translation of %r does not fit it", path, entry.msgid)
    return table


@cache
def _translator(code: str, catalogues: tuple[Path, ...]) -> Callable[[str], str]:
    if code == "en":
        return str
    table: dict[str, str] = {}
    for folder in catalogues:
        table |= _translations(folder / f"{code}.po")
    return lambda template: table.get(template, template)


def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    code -= 0xDC00 if 0xDC80 <= code <= 0xDCFF else 0  # a byte of a name that is not UTF-8
    return f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}"


def as_text(data: bytes | str) -> str:
    """With everything that could drive a terminal or break a document spelled out."""
    text = data.decode(errors="surrogateescape") if isinstance(data, bytes) else data
    return _NOT_TEXT.sub(_escape, text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return as_text(text).replace("\n", "\\n").replace("\t", "\\t")


def say(text: Msg | str) -> str:
    if not isinstance(text, Msg):
        return as_text(str(text))
    try:
        return as_text(render(text, _translator(_language, tuple(_catalogues))))
    except (ValueError, TypeError, LookupError, AttributeError):  # a format that suits no value
        return as_text(str(text))


def excerpt(data: bytes | str) -> str:
    """Someone else's text for a report file: safe, and without its middle if it is long."""
    ends = _EXCERPT_LENGTH // 2
    text = data.decode(errors="surrogateescape") if isinstance(data, bytes) else data
    if len(text) > _EXCERPT_LENGTH + 100:
        gap = Msg("... {count:character|characters} left out ...", count=len(text) - 2 * ends)
        text = f"{text[:ends]}\n{say(gap)}\n{text[-ends:]}"
    return as_text(text).rstrip("\n")


def duration(ms: float) -> str:
    return f"{ms:.1f} ms" if ms < 10 else f"{ms:.0f} ms" if ms < 1000 else f"{ms / 1000:.2f} s"


def memory(kb: float) -> str:
    return f"{kb / 1024:.1f} MB"
