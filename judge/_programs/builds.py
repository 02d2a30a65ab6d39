"""Builds each source once. The cache is keyed by source, flags, libraries and compiler."""

import json
import logging
import os
import shutil
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

from judge._files.folders import cache_folder, remove_tree, session_folder
from judge._files.writing import fill_once
from judge._model.errors import JudgeError
from judge._model.runs import Outcome, Verdict
from judge._model.text import Msg
from judge._programs.dependencies import library_stamps, stamps
from judge._programs.languages.table import Language, languages
from judge._programs.program import BuildFolderLost, CompileError, Program
from judge._programs.recipes import Recipe
from judge._programs.toolchains import MissingToolchain, toolchain_for

_RECORD = "banrye-build.json"
_KEPT_BUILDS = 500
_KEPT_SECONDS = 24 * 3600
_TRIES = 3  # at a build whose cache is deleted under it
_log = logging.getLogger(__name__)
_built: dict[object, Program] = {}


@cache
def _adapters_version() -> int:
    """Hashes this package's own files, since a change to them may change any build."""
    folders = (
        Path(__file__).parent / name for name in (".", "adapt", "calls", "languages", "runtime")
    )
    files = sorted(path for folder in folders for path in folder.iterdir() if path.is_file())
    return zlib.crc32(b"".join(path.read_bytes() for path in files))


def _libraries(recipe: Recipe, language: Language) -> object:
    """Describes the headers and libraries outside the source that building it may read."""
    source = recipe.source
    texts = [source.data, *(data for _, data in (*source.companions, *source.own.files))]
    return library_stamps(language, recipe.flags_for(language), texts)


def build_key(recipe: Recipe) -> str:
    """Hashes everything that decides what a source is built into."""
    language = recipe.source.language
    parts: list[object] = [recipe.digest, _adapters_version(), toolchain_for(language)]
    parts.append(_libraries(recipe, language))
    if language.kind.fallback_language not in ("", language.id):
        fallback = languages()[language.kind.fallback_language]
        with suppress(MissingToolchain):
            parts += [fallback, toolchain_for(fallback), _libraries(recipe, fallback)]
    return sha256(ascii(parts).encode()).hexdigest()[:32]


def _key_in_memory(recipe: Recipe) -> object:
    """Tells apart two problems' programs that share a build, and may read different folders."""
    return recipe.digest, recipe.confined_to


def _folder_of(recipe: Recipe) -> Path:
    """Says where a recipe's build is kept."""
    parent = session_folder() / "builds" if recipe.is_temporary else cache_folder("builds")
    return parent / build_key(recipe)


def _checksums(folder: Path) -> dict[str, int]:
    """Hashes each file of a build, so that damage to it is noticed."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != _RECORD)
    return {str(path.relative_to(folder)): zlib.crc32(path.read_bytes()) for path in files}


def _load(recipe: Recipe, folder: Path) -> Program | None:
    """Loads the cached build. Returns None if it is missing or damaged."""
    try:
        saved = json.loads((folder / _RECORD).read_bytes())
        if saved["checksums"] != _checksums(folder):
            return None
        if (folder / "program").exists() and not os.access(folder / "program", os.X_OK):
            return None
        notes = tuple(Msg(template, **values) for template, values in saved["notes"])
        return Program(
            recipe=recipe,
            language=languages()[saved["language"]],
            folder=folder,
            file=saved["file"],
            main=saved["main"],
            function=saved["function"],
            notes=notes,
            standard=tuple(saved["standard"]),
            is_unchanged=saved["unchanged"],
            stamps=tuple(stamps([folder])),
        )
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _compile(recipe: Recipe, folder: Path) -> None:
    """Compiles the source into the folder, and writes the record that `_load` reads."""
    from judge._programs.adapt.plan import is_unchanged
    from judge._programs.compiler import compile_into
    from judge._programs.entry_class import entry_class, explained, wrong_class_notes

    try:
        attempt = compile_into(folder, recipe)
    except CompileError as error:
        raise explained(recipe, error) from None
    main = attempt.main
    notes, unchanged = list(attempt.notes), is_unchanged(recipe, attempt)
    function = ""
    if recipe.calls:
        from judge._programs.calls.drivers import JAVA_DRIVER, function_of

        entry = function_of(attempt, recipe.calls)
        function = entry.name
        if attempt.language.kind.runs_on_jvm:
            main = JAVA_DRIVER
            notes += wrong_class_notes(recipe, entry.owner)
    elif attempt.language.kind.runs_on_jvm:
        main, about_classes = entry_class(recipe, folder)
        notes += about_classes
        unchanged = unchanged and not about_classes  # --strict may start another class
    for litter in (".cache", ".config"):  # Go's
        shutil.rmtree(folder / litter, ignore_errors=True)
    for file in folder.rglob("*"):  # a confined compiler or build script cannot set modes
        if not file.is_symlink():
            file.chmod(0o755)
    record = {
        "language": attempt.language.id,
        "file": attempt.main,
        "main": main,
        "function": function,
        "standard": attempt.standard,
        "unchanged": unchanged,
        "notes": [(note.template, note.values) for note in notes],
        "checksums": _checksums(folder),
    }
    (folder / _RECORD).write_text(json.dumps(record))


def _forget_old_builds(parent: Path) -> None:
    """Removes the least recently used builds from a full cache, but none used in the last day."""
    with suppress(OSError):
        entries = sorted(parent.iterdir(), key=lambda entry: entry.stat().st_mtime)
        for entry in entries[: -2 * _KEPT_BUILDS]:  # each build has a lock file beside it
            if entry.stat().st_mtime >= time.time() - _KEPT_SECONDS:
                continue
            if entry.is_dir():
                remove_tree(entry)
            else:
                entry.unlink()


def _unchanged_twin(recipe: Recipe) -> Program | None:
    """Finds the adapted build of a strict recipe, if adapting left the source as it was."""
    if not recipe.strict:
        return None
    twin = _load(recipe, _folder_of(replace(recipe, strict=False)))
    return twin if twin and twin.is_unchanged else None


def _compile_into_cache(recipe: Recipe, folder: Path) -> Program:
    """Compiles the source, and starts again if the cache is deleted meanwhile."""
    for _ in range(_TRIES):
        with suppress(BuildFolderLost):
            fill_once(
                folder, partial(_load, recipe, folder), partial(_compile_while_it_lasts, recipe)
            )
        _forget_old_builds(folder.parent)
        if program := _load(recipe, folder):
            return program
    raise JudgeError(Msg("the cache in {folder} keeps being deleted", folder=str(folder.parent)))


def _compile_while_it_lasts(recipe: Recipe, folder: Path) -> None:
    """Compiles into the folder. A failure is not believed if the folder has gone."""
    try:
        _compile(recipe, folder)
    except (CompileError, JudgeError, OSError):
        if not folder.exists():
            raise BuildFolderLost from None
        raise


def cached_build(recipe: Recipe) -> Program | None:
    """Gives the program for a recipe if it has been built before, and compiles nothing."""
    return _built.get(_key_in_memory(recipe)) or _load(recipe, _folder_of(recipe))


def build(recipe: Recipe) -> Program:
    """Gives the program for a recipe, compiling it unless the cache has it.

    Raises CompileError for the source's faults, and JudgeError for any other.
    """
    if known := _built.get(_key_in_memory(recipe)):
        return known
    folder = _folder_of(recipe)
    program = _load(recipe, folder) or _unchanged_twin(recipe)
    if program:
        _log.info("using the cached build of %s", recipe.source.name)
        with suppress(OSError):
            os.utime(program.folder)
    else:
        program = _compile_into_cache(recipe, folder)
    _built[_key_in_memory(recipe)] = program
    return program


def with_intact_build(program: Program, run: Callable[[Program], Outcome]) -> Outcome:
    """Runs the program. If it fails because its files have left the cache, builds it again."""
    for _ in range(_TRIES):
        program = _built.get(_key_in_memory(program.recipe), program)
        try:
            outcome = run(program)
            if outcome.verdict is Verdict.AC or _is_intact(program):
                return outcome
        except JudgeError:
            if _is_intact(program):
                raise
        _log.warning("the build of %s was lost; building it again", program.recipe.source.name)
        _built.pop(_key_in_memory(program.recipe), None)
        program = build(program.recipe)
    parent = str(program.folder.parent)
    raise JudgeError(Msg("the cache in {folder} keeps being deleted", folder=parent))


def _is_intact(program: Program) -> bool:
    """Says whether the program's files are still those that it was loaded with."""
    return tuple(stamps([program.folder])) == program.stamps
