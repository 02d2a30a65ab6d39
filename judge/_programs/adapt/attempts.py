"""One way to build a source. Adapters offer several, least changed first."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from judge._model.text import Msg
from judge._programs.languages import Language

# An unlikely name, because it is replaced by the user's own in every message.
STEM = "banrye_source"
MARK = "_banrye_own"  # ends a renamed name, and is taken out of every message
RUNTIME = Path(__file__).parent.parent / "runtime"


@dataclass(frozen=True)
class Attempt:
    language: Language
    main: str  # the user's file, as it is named in the build folder
    files: Mapping[str, bytes]
    sources: tuple[str, ...] = ()  # compiled along with `main`
    flags: tuple[str, ...] = ()
    notes: tuple[Msg, ...] = field(default=())


def plain(language: Language, data: bytes, *notes: Msg, extension: str = "") -> Attempt:
    main = STEM + (extension or next(iter(language.extensions), ""))
    return Attempt(language, main, {main: data}, notes=notes)


@cache
def runtime_file(name: str) -> bytes:
    return (RUNTIME / name).read_bytes()


def without_marks(message: str) -> str:
    """Also shortens the line that underlines a quoted one, so that it points at the same word."""
    lines = [*message.split("\n"), ""]
    for index, line in enumerate(lines):
        while (at := line.rfind(MARK)) >= 0:
            lines[index] = line = line[:at] + line[at + len(MARK) :]
            if not (below := lines[index + 1]).strip(" \t|^~"):
                lines[index + 1] = below[:at] + below[at + len(MARK) :]
    return "\n".join(lines[:-1])
