"""Builds each source once. The cache is keyed by source, flags and compiler version."""

import json
import logging
import os
import shutil
import time
import zlib
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from judge._files.folders import cache_folder, remove_tree
from judge._files.writing import new_folder, sole_writer
from judge._model.text import Msg
from judge._programs.languages import languages
from judge._programs.program import JVM_FAMILIES, CompileError, Program
from judge._programs.recipes import Recipe
from judge._programs.toolchains import MissingToolchain, toolchain_for

_RECORD = "banrye-build.json"
_KEPT_BUILDS = 500
_log = logging.getLogger(__name__)
_built: dict[str, Program] = {}


@cache
def _adapters_version() -> int:
    folders = (Path(__file__).parent / name for name in (".", "adapt", "runtime"))
    files = sorted(path for folder in folders for path in folder.iterdir() if path.is_file())
    return zlib.crc32(b"".join(path.read_bytes() for path in files))


def build_key(recipe: Recipe) -> str:
    language = recipe.source.language
    parts: list[object] = [recipe.digest, _adapters_version(), toolchain_for(language)]
    if language.id == "c":  # it may turn out to be C++
        with suppress(MissingToolchain):
            parts += [languages()["cpp"], toolchain_for(languages()["cpp"])]
    return sha256(ascii(parts).encode()).hexdigest()[:32]


def _checksums(folder: Path) -> dict[str, int]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != _RECORD)
    return {str(path.relative_to(folder)): zlib.crc32(path.read_bytes()) for path in files}


def _load(recipe: Recipe, folder: Path) -> Program | None:
    """The cached build, unless it is missing or damaged."""
    try:
        saved = json.loads((folder / _RECORD).read_bytes())
        if saved["checksums"] != _checksums(folder):
            return None
        if (folder / "program").exists() and not os.access(folder / "program", os.X_OK):
            return None
        notes = tuple(Msg(template, **values) for template, values in saved["notes"])
        return Program(
            recipe, languages()[saved["language"]], folder, saved["file"], saved["main"], notes
        )
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _compile(recipe: Recipe, folder: Path) -> None:
    from judge._programs.compiler import compile_into
    from judge._programs.entry_class import entry_class, explained

    try:
        attempt = compile_into(folder, recipe)
    except CompileError as error:
        raise explained(recipe, error) from None
    main, notes = attempt.main, list(attempt.notes)
    if attempt.language.family in JVM_FAMILIES:
        main, about_classes = entry_class(recipe, folder)
        notes += about_classes
    for litter in (".cache", ".config"):  # Go's
        shutil.rmtree(folder / litter, ignore_errors=True)
    for runnable in ("program", "run"):  # a confined linker cannot set modes
        with suppress(FileNotFoundError):
            (folder / runnable).chmod(0o755)
    record = {
        "language": attempt.language.id,
        "file": attempt.main,
        "main": main,
        "notes": [(note.template, note.values) for note in notes],
        "checksums": _checksums(folder),
    }
    (folder / _RECORD).write_text(json.dumps(record))


def _forget_old_builds(parent: Path) -> None:
    with suppress(OSError):
        entries = sorted(parent.iterdir(), key=lambda entry: entry.stat().st_mtime)
        for entry in entries[: -2 * _KEPT_BUILDS]:  # each build has a lock file beside it
            if entry.stat().st_mtime < time.time() - 24 * 3600:
                remove_tree(entry) if entry.is_dir() else entry.unlink()


def build(recipe: Recipe) -> Program:
    """Raises CompileError for the source's faults, and JudgeError for any other."""
    if recipe.digest in _built:
        return _built[recipe.digest]
    folder = cache_folder("builds") / build_key(recipe)
    if program := _load(recipe, folder):
        _log.info("using the cached build of %s", recipe.source.name)
        with suppress(OSError):
            os.utime(folder)
    else:
        with sole_writer(folder):
            if not _load(recipe, folder):
                with new_folder(folder) as fresh:
                    _compile(recipe, fresh)
        _forget_old_builds(folder.parent)
        program = _load(recipe, folder)
    assert program
    _built[recipe.digest] = program
    return program
