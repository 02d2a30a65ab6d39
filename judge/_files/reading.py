"""Reads users' files, within limits on their size."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from judge._model.data import LongData
from judge._model.errors import UsageError, located
from judge._model.runs import MB
from judge._model.text import Msg

MAX_SOURCE_MB = 4
MAX_INPUT_MB = 64
MAX_PLAIN_CASE_MB = 1024  # for ASCII text, which is never read whole
MAX_YAML_MB = 1
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\s+(?:ext-.*\s+)*oid sha256:")
_LEAST_POINTER_BYTES, _POINTER_BYTES = 120, 1024


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """Turns a failure to read a file into a UsageError."""
    try:
        yield
    except FileNotFoundError:
        raise UsageError(located(path, None, Msg("no such file"))) from None
    except IsADirectoryError:
        raise UsageError(located(path, None, Msg("this is a folder, not a file"))) from None
    except OSError as error:
        raise UsageError(located(path, None, error.strerror or str(error))) from None


def _too_large(name: object, limit_mb: int) -> UsageError:
    """Makes the error for a file that is over a limit."""
    return UsageError(located(name, None, Msg("larger than the limit of {mb} MB", mb=limit_mb)))


def read_bytes(path: Path, limit_mb: int) -> bytes:
    """Reads a whole file. Raises UsageError if it cannot be read or is over the limit."""
    with _reading(path), open(path, "rb") as file:
        data = read_stream(file, path, limit_mb)
    if len(data) < _POINTER_BYTES and _LFS_POINTER.match(data):
        cause = Msg(
            "this is only a Git LFS pointer. Clone the repository yourself, run git lfs pull in "
            "it, and use that folder."
        )
        raise UsageError(located(path, None, cause))
    return data


def refuse_pointer(path: Path) -> None:
    """Raises UsageError if a file is a Git LFS pointer, in place of what it should hold."""
    if os.path.isfile(path) and _LEAST_POINTER_BYTES < path.stat().st_size < _POINTER_BYTES:
        read_bytes(path, MAX_INPUT_MB)


def open_within(path: Path, limit_mb: int) -> LongData:
    """Opens a file to be read in pieces. Raises UsageError as `read_bytes` does."""
    with _reading(path):
        data = LongData(os.open(path, os.O_RDONLY))
    if len(data) > limit_mb * MB:
        raise _too_large(path, limit_mb)
    return data


def read_stream(file: BinaryIO, name: object, limit_mb: int) -> bytes:
    """Reads an open file or pipe to its end. Raises UsageError if it is over the limit."""
    status = os.fstat(file.fileno())
    size = status.st_size if stat.S_ISREG(status.st_mode) else 0  # a pipe's is unknown
    limit = limit_mb * MB
    # Asking for one byte more than is allowed shows whether there is too much.
    data = b"" if size > limit else file.read((size or limit) + 1)
    if max(size, len(data)) > limit:
        raise _too_large(name, limit_mb)
    return data
