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
