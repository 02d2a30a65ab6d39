"""Writes files and folders whole or not at all."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from judge._model.errors import JudgeError
from judge._model.text import Msg
from judge._platform import locks
from judge._platform.signals import interrupts_held

_NAME_CHARACTERS = 40  # kept in a partial file's name, which must not get too long


def cannot_write(path: object, error: OSError) -> JudgeError:
    """Builds the error that tells the user of a failed write."""
    cause = error.strerror or str(error)
    return JudgeError(Msg("cannot write {path}: {cause}", path=str(path), cause=cause))


def _partial_path(path: Path) -> Path:
    """Returns a new hidden name beside `path`, for a copy that is not in use."""
    return path.with_name(f".{path.name[:_NAME_CHARACTERS]}-{os.urandom(6).hex()}.partial")


def _discard(path: Path) -> None:
    """Removes a file or a folder, and ignores any failure."""
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


def write_file(path: Path, data: bytes) -> None:
    """Writes a file under another name and then renames it, so that nobody reads half of it.

    A file that is replaced keeps its mode. A path among the user's files goes through `guard`.
    """
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout
            path.write_bytes(data)
            return
        path = path.resolve()  # write through a link, not over it
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = _partial_path(path)
        try:
            with partial.open("xb") as file:
                if path.exists():
                    shutil.copymode(path, partial)
                file.write(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from None


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes files by their paths in a folder from `new_folder`, which nobody reads yet."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yields an empty folder, which gets the name `path` if the block ends well.

    It raises JudgeError, and removes nothing, if by then there are files under that name.
    """
    partial = _partial_path(path)
    try:
        partial.mkdir(parents=True)
        yield partial
        if path.is_dir():
            shutil.copymode(path, partial)
        partial.rename(path)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with interrupts_held():
            _discard(partial)


def _lock_of(path: Path) -> Path:
    """Returns the file that a judge locks while it writes `path`."""
    return path.with_name(f".{path.name}.busy")


def _open_lock(path: Path) -> int:
    """Opens a lock file, making it if need be, and returns its descriptor."""
    try:
        return os.open(path, os.O_CREAT | os.O_RDWR, 0o666)
    except OSError:
        if not path.exists():
            raise
        return os.open(path, os.O_RDONLY)  # left by another user, as after sudo


def _clear_leftovers(path: Path) -> None:
    """Removes the partial copies of `path`, and of any neighbour that nobody is writing.

    The caller holds the lock of `path`.
    """
    # The pattern matches what _partial_path gives: its 6 random bytes are 12 digits.
    for leftover in path.parent.glob(f".?*-{'?' * 12}.partial"):
        name = leftover.name[1:].rpartition("-")[0]
        if name == path.name[:_NAME_CHARACTERS]:
            _discard(leftover)
            continue
        with suppress(OSError, ValueError), _lock_of(path.with_name(name)).open("rb") as lock:
            locks.lock(lock.fileno(), wait=False)
            _discard(leftover)


def fill_once(folder: Path, is_ready: Callable[[], object], fill: Callable[[Path], None]) -> None:
    """Has `fill` write a folder of the cache, unless it is ready or another judge makes it so."""
    if not is_ready():
        with sole_writer(folder):
            if not is_ready():
                with new_folder(folder) as fresh:
                    fill(fresh)
                    _discard(folder)  # a damaged one


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Waits until no other judge is writing `path`, and clears what a killed one left."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = _open_lock(_lock_of(path))
    except OSError as error:
        raise cannot_write(path, error) from None
    try:
        locks.lock(lock)
        _clear_leftovers(path)
        yield
    finally:
        locks.unlock(lock)
        os.close(lock)
