"""The recipes for `judge collection`. None of them runs anything that a collection holds."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from judge._commands.solutions import solutions_in
from judge._files.folders import remove_tree
from judge._files.writing import sole_writer
from judge._formats.catalog import is_problem, load_folder
from judge._formats.collections import (
    Collection,
    collections_folder,
    commit_of,
    read_record,
    record_path,
    record_paths,
    write_record,
)
from judge._formats.listed import Listed
from judge._formats.rights import has_functions
from judge._formats.statement import statement_in
from judge._formats.statement.names import names_of
from judge._model.errors import UsageError, located, suggestion
from judge._model.progress import Progress
from judge._model.text import Msg
from judge._platform.signals import interrupts_held
from judge._services.cloning import clone, empty_submodules, shown_source

_URL = re.compile(r"[a-z][\w+.-]*://.+|[\w.-]+@[\w.-]+:.+")
_NAME = re.compile(r"\w[\w.-]{0,63}")
_CLONE = re.compile(r".+\.[0-9a-f]{12}\.clone")
_PASSED_OVER = ("node_modules", "__pycache__", "venv")


@dataclass(frozen=True)
class Indexed:
    """The result of adding or updating a collection."""

    collection: Collection
    faults: tuple[Msg, ...]  # of the problems that could not be read, and are left out
    with_functions: int  # how many of its problems need the user's trust
    submodules: tuple[str, ...]  # that are left out


def _problem_folders(top: Path) -> Iterator[Path]:
    """Yields the problems in and beneath a folder. A link counts only as a problem inside it."""
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        with suppress(OSError, UsageError):  # what cannot be read is no problem
            if folder != top and folder.is_symlink():
                if folder.resolve().is_relative_to(top.resolve()) and is_problem(folder):
                    yield folder
                continue
            is_one = is_problem(folder)
            if is_one:
                yield folder
            # A repository's own README may quote a statement.
            if not is_one or (folder == top and statement_in(folder)):
                names = sorted(os.listdir(folder), key=lambda name: (len(name), name), reverse=True)
                kept = (name for name in names if name[0] != "." and name not in _PASSED_OVER)
                waiting += filter(os.path.isdir, (folder / name for name in kept))


def _indexed(collection: Collection, progress: Progress) -> Indexed:
    """Reads the names of a collection's problems."""
    progress(Msg("Indexing"), 0, 1)
    # Of two problems with one id the nearer counts, since the other is likely a test's fixture.
    folders = sorted(_problem_folders(collection.folder), key=lambda folder: len(folder.parts))
    problems: dict[str, Listed] = {}
    faults, with_functions, with_own_code = [], 0, 0
    for done, folder in enumerate(folders):
        progress(Msg("Indexing"), done, len(folders))
        path = str(folder.relative_to(collection.folder))
        if not os.path.exists(folder / "problem.yaml") and (found := statement_in(folder)):
            # Reading the constraints of thousands of statements would take minutes.
            listed = replace(names_of(folder, *found[1:]), collection=collection.name, path=path)
            problems.setdefault(listed.id, listed)
            continue
        try:
            problem = load_folder(folder)
        except UsageError as error:
            faults.append(error.message)
            continue
        listed = Listed(problem.id, problem.aliases, problem.title, collection.name, path)
        problems.setdefault(problem.id, listed)
        with_functions += has_functions(problem)
        with_own_code += 1
    # A collection of whole problems keeps wrong programs too, so it is not searched.
    has_own_code = len(faults) + with_own_code > 0
    name = re.split(r"[/:]", collection.source.removesuffix(".git").rstrip("/"))[-1]
    solutions = () if has_own_code else tuple(solutions_in(collection.folder, name))
    if not problems and not solutions:
        cause = (
            faults[0]
            if faults
            else Msg(
                "it holds no problem with a problem.yaml, problem.xml, metadata.yaml or statement"
            )
        )
        raise UsageError(located(shown_source(collection.source), None, cause))
    commit = commit_of(collection.folder)
    return Indexed(
        replace(collection, commit=commit, problems=tuple(problems.values()), solutions=solutions),
        tuple(faults),
        with_functions,
        tuple(empty_submodules(collection.folder)),
    )


def _remove_unused_clones() -> None:
    """Removes the clones that no record names, such as one that was interrupted."""
    used, damaged = set(), set()
    for path in record_paths():
        try:
            used.add(read_record(path).folder)
        except UsageError:
            damaged.add(path.stem)
    for folder in collections_folder().iterdir():
        is_spared = folder in used or folder.name.rsplit(".", 2)[0] in damaged
        if _CLONE.fullmatch(folder.name) and not is_spared:
            remove_tree(folder)


@contextmanager
def _changing() -> Iterator[None]:
    """Waits for any other change to the collections, and afterwards clears what is left over."""
    with sole_writer(collections_folder() / "records"):
        try:
            yield
        finally:
            with interrupts_held():
                _remove_unused_clones()


def _renewed(collection: Collection, progress: Progress) -> Indexed:
    """Clones and indexes a collection beside its old state, and only then records it."""
    if collection.is_cloned:
        folder = collections_folder() / f"{collection.name}.{os.urandom(6).hex()}.clone"
        clone(collection.source, folder, progress)
        is_same = collection.commit and commit_of(folder) == collection.commit
        if not (is_same and os.path.isdir(collection.folder)):  # suites are kept by their paths
            collection = replace(collection, folder=folder)
    elif not os.path.isdir(collection.folder):
        raise UsageError(located(collection.folder, None, Msg("no such folder")))
    indexed = _indexed(collection, progress)
    write_record(indexed.collection)
    return indexed


def _new_collection(source: str, name: str | None, is_trusted: bool) -> Collection:
    """Tells a URL from a folder, and names the collection after it."""
    is_url, folder = bool(_URL.fullmatch(source)), Path(os.path.abspath(source))
    if not is_url and not os.path.isdir(folder):
        raise UsageError(located(source, None, Msg("this is neither a folder nor a git URL")))
    if not is_url:
        is_url = all(os.path.exists(folder / part) for part in ("HEAD", "objects", "refs"))
        source = folder.as_uri() if is_url else str(folder)  # a bare repository has to be cloned
    last = re.split(r"[/:]", source.removesuffix("/.git").rstrip("/"))[-1].removesuffix(".git")
    name = name or re.sub(r"[^\w.-]+", "-", last).strip(".-")[:64] or "collection"
    if not _NAME.fullmatch(name):
        raise UsageError(
            Msg("'{name}' names a folder, so use only letters, digits, . _ and -", name=name)
        )
    return Collection(name, source, folder, is_url, is_trusted, commit=None, problems=())


def add(source: str, name: str | None, is_trusted: bool, progress: Progress) -> Indexed:
    """Adds a collection, or renews the one that has this source and name."""
    collection = _new_collection(source, name, is_trusted)
    with _changing():
        if record_path(collection.name).exists():
            old = read_record(record_path(collection.name))
            if old.source != collection.source:
                raise UsageError(
                    Msg(
                        "the collection '{name}' is from {source}; choose another name with --name",
                        name=old.name,
                        source=shown_source(old.source),
                    )
                )
            collection = replace(old, is_trusted=is_trusted)
        return _renewed(collection, progress)


def names_of_collections() -> list[str]:
    """Names every collection."""
    return [path.stem for path in record_paths()]


def _record_of(name: str) -> Path:
    """Gives a collection's record, or raises UsageError if there is none."""
    if name not in (names := names_of_collections()):
        hint = suggestion(name, names)
        raise UsageError(Msg("unknown collection '{name}'. {hint}", name=name, hint=hint))
    return record_path(name)


def update(name: str, progress: Progress) -> Indexed:
    """Fetches a collection's newest commit, or indexes its folder again."""
    with _changing():
        return _renewed(read_record(_record_of(name)), progress)


def remove(name: str) -> None:
    """Forgets a collection and deletes its clone. A folder of the user's is left as it is."""
    with _changing():
        _record_of(name).unlink()
