"""Finds the submissions in the files and folders that a user names."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge._files.decoding import decode
from judge._formats.folder import natural_order
from judge._model.errors import UsageError, located
from judge._model.text import Msg
from judge._programs.given_drivers import users_file
from judge._programs.languages.table import language_of

_NOT_SUBMISSIONS = ("__pycache__", "__MACOSX", "node_modules", "venv", "CMakeFiles")
_PROJECT_FILES = ("__init__.py", "module-info.java", "package-info.java", "pch.cpp", "stdafx.cpp")


def _is_source(name: str) -> bool:
    """Says whether a file of this name is a submission."""
    has_language = language_of(name) or language_of(name.removesuffix(".txt"))
    return bool(has_language) and name[0] not in ".~" and name not in _PROJECT_FILES


def _is_worth_entering(folder: Path, top: Path) -> bool:
    """Says whether a folder beneath `top` may hold submissions."""
    if folder.name[0] == "." or folder.name in _NOT_SUBMISSIONS:
        return False
    # A link at the top is the caller's. A deeper one is a member's, and may lead anywhere.
    return not folder.is_symlink() or (
        folder.parent == top and not top.resolve().is_relative_to(folder.resolve())
    )


def _sources_in(top: Path) -> Iterator[Path]:
    """Lists the sources in a folder. What cannot be read is listed too, so nobody goes missing."""
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        try:
            entries = list(folder.iterdir())
        except OSError as error:
            if folder is top:
                raise UsageError(located(top, None, error.strerror or str(error))) from None
            yield folder
            continue
        for entry in entries:
            if not os.path.isdir(entry):
                if _is_source(entry.name) and (os.path.isfile(entry) or not os.path.exists(entry)):
                    yield entry
            elif _is_worth_entering(entry, top):
                waiting.append(entry)


def find_sources(paths: Sequence[Path]) -> list[Path]:
    """Lists the named files, and the sources in the named folders."""
    found: list[Path] = []
    for path in paths:
        inside = [path]
        if os.path.isdir(path):
            inside = sorted(_sources_in(path), key=lambda each: natural_order(str(each)))
        if not inside:
            raise UsageError(located(path, None, Msg("no source files in this folder")))
        found += inside
    return list(dict.fromkeys(map(users_file, found)))


def folders_without_sources(paths: Sequence[Path], sources: Sequence[Path]) -> list[str]:
    """Names the folders directly in a class's folder that hold no source, and so get no row."""
    used = {parent for source in sources for parent in (source, *source.parents)}
    return sorted(
        readable(entry.name)
        for top in filter(os.path.isdir, paths)
        for entry in top.iterdir()
        if os.path.isdir(entry) and entry not in used and _is_worth_entering(entry, top)
    )


def readable(name: str) -> str:
    """Decodes a file's name. A zip made on Korean Windows unpacks to names in CP949."""
    return unicodedata.normalize("NFC", decode(os.fsencode(name)).text)


def short_names(paths: Sequence[Path]) -> list[str]:
    """Names each file by its path from the folder that they all share."""
    shared = os.path.commonpath([os.path.dirname(os.path.abspath(path)) for path in paths])
    return ["/".join(map(readable, os.path.relpath(path, shared).split("/"))) for path in paths]
