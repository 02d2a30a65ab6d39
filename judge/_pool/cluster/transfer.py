"""Packs a task for a machine that shares no files with this one.

Sources, cases and the problem's folder are taken out of the pickle as blobs, which are named
by their hashes so that each need reach a worker only once.
"""

import io
import os
import pickle
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from judge._files.folders import cache_folder, session_folder
from judge._files.reading import read_bytes
from judge._files.writing import write_file
from judge._formats.catalog import siblings_of
from judge._jury.contents import codes_of, problem_contents
from judge._model.problem import Command, Problem

_INLINE_BYTES = 128  # hardly longer than a hash
_MOST_FILE_MB = 1024
_KEPT_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True)
class PackedTask:
    """A pickled task in which hashes take the place of files and long bytes."""

    pickled: bytes
    digests: frozenset[str]  # of the blobs that it cannot be opened without


def _digest(data: bytes) -> str:
    """Returns the hash that names a blob."""
    return sha256(data).hexdigest()


class Packer:
    """Packs tasks on the judge's side.

    It keeps every blob at hand, in case a worker asks for it.
    """

    def __init__(self) -> None:
        self._blobs: dict[str, bytes | Path] = {}
        self._problems: set[Path | None] = set()
        self._paths: dict[Path, tuple[str, str, str]] = {}

    def blob(self, digest: str) -> bytes:
        """Returns the blob with this hash."""
        kept = self._blobs[digest]
        return read_bytes(kept, _MOST_FILE_MB) if isinstance(kept, Path) else kept

    def _keep(self, data: bytes, path: Path | None = None) -> str:
        """Remembers a blob, by its path if it has one, and returns its hash."""
        digest = _digest(data)
        self._blobs[digest] = path or data
        return digest

    def _archive(self, problem: Problem) -> None:
        """Keeps a problem's files as one blob, and notes where each of its paths lies in that."""
        places = [problem.folder, problem.root, *(group.folder for group in problem.inputs.groups)]
        places += [code.path for code in codes_of(problem) if isinstance(code, Command)]
        if not (known := [place for place in places if place]):
            return
        related = (problem, *siblings_of(problem))
        files = sorted({file for each in related for file in problem_contents(each).files})
        base = os.path.commonpath([os.path.abspath(path.parent) for path in known + files])
        members = [
            (os.path.relpath(path, base), read_bytes(path, _MOST_FILE_MB), os.access(path, os.X_OK))
            for path in files
        ]
        folders = sorted(os.path.relpath(place, base) for place in known if place.is_dir())
        digest = self._keep(pickle.dumps((folders, members)))
        self._paths |= {place: ("tree", digest, os.path.relpath(place, base)) for place in known}

    def _reference(self, value: object) -> tuple[str, str, str] | None:
        """Returns what replaces a value in the pickle, or None to pickle it as usual.

        A reference is (kind, hash, path inside the blob). The kind is "bytes", "file" or "tree".
        """
        # A problem is met before the paths inside it.
        if isinstance(value, Problem) and value.folder not in self._problems:
            self._problems.add(value.folder)
            self._archive(value)
        elif isinstance(value, bytes) and len(value) > _INLINE_BYTES:
            return "bytes", self._keep(value), ""
        elif isinstance(value, Path):
            if value not in self._paths:
                self._paths[value] = "file", self._keep(read_bytes(value, _MOST_FILE_MB), value), ""
            return self._paths[value]
        return None

    def pack(self, task: object) -> PackedTask:
        """Pickles a task, noting the blobs that it needs."""
        digests = set()
        stream = io.BytesIO()
        refer = self._reference

        class Pickler(pickle.Pickler):
            def persistent_id(self, value: object) -> object:
                if reference := refer(value):
                    digests.add(reference[1])
                return reference

        Pickler(stream, protocol=5).dump(task)
        return PackedTask(stream.getvalue(), frozenset(digests))


_intact: set[str] = set()  # the stored blobs whose hashes this process has checked


def _stored(digest: str) -> Path:
    """Returns where a worker keeps the blob with this hash."""
    return cache_folder("received") / digest


def store(blobs: Mapping[str, bytes]) -> None:
    """Saves received blobs in the worker's cache."""
    for digest, data in blobs.items():
        write_file(_stored(digest), data)


def lacking(packed: PackedTask) -> set[str]:
    """Returns the hashes of the task's blobs that this machine does not hold, or holds damaged."""
    for digest in packed.digests:
        try:
            os.utime(_stored(digest))  # so that forget_old_blobs spares it
            if digest not in _intact and _digest(_stored(digest).read_bytes()) == digest:
                _intact.add(digest)
        except OSError:
            _intact.discard(digest)
    return set(packed.digests - _intact)


def forget_old_blobs() -> None:
    """Removes the blobs that no task has needed for a week."""
    for path in cache_folder("received").iterdir():
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                path.unlink()


@cache
def _tree(digest: str) -> Path:
    """Unpacks a problem's files into the session folder, once, and returns where they are."""
    base = session_folder() / f"problem-{digest[:12]}"
    folders, members = pickle.loads(_stored(digest).read_bytes())
    for name in folders:
        (base / name).mkdir(parents=True, exist_ok=True)
    for name, data, executable in members:
        write_file(base / name, data)
        (base / name).chmod(0o700 if executable else 0o600)
    return base


class _Unpickler(pickle.Unpickler):
    """An unpickler that turns each reference back into bytes or a path on this machine."""

    def persistent_load(self, reference: tuple[str, str, str]) -> bytes | Path:
        kind, digest, name = reference
        if kind == "tree":
            return _tree(digest) / name
        return _stored(digest) if kind == "file" else _stored(digest).read_bytes()


def unpack(packed: PackedTask) -> Any:
    """Rebuilds a task from the blobs that this machine holds."""
    return _Unpickler(io.BytesIO(packed.pickled)).load()
