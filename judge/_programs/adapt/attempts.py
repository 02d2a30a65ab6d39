"""Defines an attempt at building a source. Adapters offer several, least changed first."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from judge._model.text import Msg
from judge._programs.languages.table import Language

# An unlikely name, because it is replaced by the user's own in every message.
STEM = "banrye_source"
MARK = "_banrye_own"  # ends a renamed name, and is taken out of every message
RUNTIME = Path(__file__).parent.parent / "runtime"


@dataclass(frozen=True)
class Attempt:
    """One way to build a source: the files to write, and the notes to show if it builds."""

    language: Language
    main: str  # the user's file, as it is named in the build folder
    files: Mapping[str, bytes]
    sources: tuple[str, ...] = ()  # compiled along with `main`
    flags: tuple[str, ...] = ()
    notes: tuple[Msg, ...] = ()
    standard: tuple[str, ...] = ()  # the flag for a C++ standard other than the language's own


# Each attempt that it yields and that fails to build is answered with the compiler's message, so an
# adapter writes `message = yield attempt`. It is not resumed once an attempt has built.
Attempts = Generator[Attempt, str, None]


def next_attempt(attempts: Attempts, message: str) -> Attempt | None:
    """Tells an adapter why its last attempt failed. Returns its next, or None if it gives up."""
    try:
        return attempts.send(message)
    except StopIteration:
        return None


def plain(language: Language, data: bytes, *notes: Msg, extension: str = "") -> Attempt:
    """Makes an attempt that is a single file."""
    main = STEM + (extension or language.extension)
    return Attempt(language, main, {main: data}, notes=notes)


@cache
def runtime_file(name: str) -> bytes:
    """Reads one of the files in runtime/, which are built or run with a submission."""
    return (RUNTIME / name).read_bytes()


def without_marks(message: str) -> str:
    """Takes MARK out of a compiler's message.

    The line that underlines a quoted one is shortened too, so that it points at the same word.
    """
    lines = [*message.split("\n"), ""]
    for index, line in enumerate(lines):
        while (at := line.rfind(MARK)) >= 0:
            lines[index] = line = line[:at] + line[at + len(MARK) :]
            below = lines[index + 1]
            if not below.strip(" \t|^~"):
                lines[index + 1] = below[:at] + below[at + len(MARK) :]
    return "\n".join(lines[:-1])
