"""Reads sources, and gathers everything else that decides what one is built into."""

import os
import unicodedata
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from judge._files.reading import MAX_SOURCE_MB, read_bytes
from judge._model.errors import UsageError, located
from judge._model.problem import Calls, Site
from judge._model.text import Msg
from judge._programs.dependencies import dependencies_of
from judge._programs.languages.table import Language, language_named, language_of, languages
from judge._programs.own_files import OwnFiles

MAX_EXECUTABLE_MB = 256
_EXECUTABLE_MARKS = (b"\x7fELF", b"#!", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


@dataclass(frozen=True)
class Source:
    """A program's files, as they were saved."""

    name: str
    data: bytes
    language: Language
    companions: tuple[tuple[str, bytes], ...] = ()  # the other files of a problem's own program
    own: OwnFiles = field(default_factory=OwnFiles)  # a submission's headers or modules
    driver: "Source | None" = None  # a given file that has `main`, and calls this one's functions


@dataclass(frozen=True)
class Recipe:
    """A source, with the choices about how to build it."""

    source: Source
    site: Site = field(default_factory=Site)
    strict: bool = False
    sanitize: bool = False
    is_jurys: bool = False  # a problem's own program, which is not adapted
    # The folders that it may read, besides what any submission may. None if it is not confined.
    confined_to: tuple[str, ...] | None = ()
    is_temporary: bool = False  # it is built for this judge alone, and not into the cache
    hidden: tuple[str, ...] = ()  # folders kept from it even if they are inside a runtime's
    defines: tuple[str, ...] = ()  # macros for C and C++, each NAME or NAME=VALUE
    extra_flags: tuple[str, ...] = ()  # for the compiler, after the site's
    calls: Calls | None = None  # the source is a function, which is built with code that calls it

    def flags_for(self, language: Language) -> tuple[str, ...]:
        """Gives the flags that are added to a language's own."""
        return (*self.site.flags.get(language.id, ()), *self.extra_flags)

    @property
    def is_confined(self) -> bool:
        """Says whether it is kept from the user's files while it is built and run."""
        return self.confined_to is not None

    @cached_property
    def digest(self) -> str:
        """Hashes the source and every choice that decides what is built."""
        source = self.source
        choices = (source.name, source.language, source.companions, self.site, self.hidden)
        switches = (self.strict, self.sanitize, self.is_jurys, self.is_confined, self.is_temporary)
        added = (source.own, source.driver, self.defines, self.extra_flags, self.calls)
        described = ascii((choices, switches, added))
        return sha256(described.encode() + source.data).hexdigest()


def is_executable(path: Path) -> bool:
    """Says whether a file starts as a binary or a #! script does."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4).startswith(_EXECUTABLE_MARKS)


def _detect(path: Path) -> Language:
    """Tells a file's language by its name or its first bytes, or raises UsageError."""
    # Notepad adds .txt to whatever it saves.
    if language := language_of(path.name) or language_of(path.name.removesuffix(".txt")):
        return language
    read_bytes(path, MAX_EXECUTABLE_MB)  # a missing file is called missing, whatever its name
    if is_executable(path):
        return languages()["executable"]
    known = [each.extension for each in languages().values() if each.extension]
    cause = Msg("cannot tell its language. Name it {known}, or use --language.", known=known)
    raise UsageError(located(path, None, cause))


def read_source(path: Path, language_name: str | None = None) -> Source:
    """Reads one file, as the named language or else as the one that it seems to be in."""
    language = language_named(language_name) if language_name else _detect(path)
    limit = MAX_SOURCE_MB if language.kind.is_text else MAX_EXECUTABLE_MB
    return Source(unicodedata.normalize("NFC", path.name), read_bytes(path, limit), language)


def read_project(path: Path, language_name: str | None = None) -> Source:
    """Reads a problem's own program: a file with the headers or modules near it, or a folder."""
    if not path.is_dir():
        source = read_source(path, language_name)
        suffixes = source.language.kind.companion_suffixes
        beside = [p for p in sorted(path.parent.iterdir()) if p.suffix in suffixes and p != path]
        reached = dependencies_of([path], [path.parent]).sources - {path, *beside}
        beneath = sorted(file for file in reached if path.parent in file.parents)
        return _with_companions(source, path.parent, beside + beneath)
    files = sorted(p for p in path.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
    if scripts := [path / name for name in ("build", "run") if (path / name).is_file()]:
        source = Source(scripts[0].name, scripts[0].read_bytes(), languages()["executable"])
        return _with_companions(source, path, files)
    sources = [p for p in files if p.parent == path and language_of(p.name)]
    if not sources:
        raise UsageError(located(path, None, Msg("no source file in a supported language")))
    entry = min(sources, key=lambda p: p.stem.lower() not in ("main", "__main__"))
    return _with_companions(read_source(entry), path, [p for p in files if p != entry])


def _with_companions(source: Source, folder: Path, files: list[Path]) -> Source:
    """Adds the files to a source, named by their paths from `folder`."""
    companions = tuple(
        (os.path.relpath(file, folder), read_bytes(file, MAX_EXECUTABLE_MB))
        for file in files
        if file.is_file()
    )
    return replace(source, companions=companions)
