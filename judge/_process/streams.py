"""Makes and reads a run's standard streams, and collects the files that it leaves."""

import errno
import fcntl
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from judge._files.folders import session_folder
from judge._files.writing import cannot_write
from judge._model.data import Data, LongData, chunks_of

KEPT_BYTES = 32 * 1024
_SHORT_BYTES = 4096  # most outputs are shorter, and are read without asking for their size
# Linux's own numbers, which not every build of Python has names for.
_CLOSE_ON_EXEC, _ALLOW_SEALING = 1, 2
_ADD_SEALS, _SEAL_GROW, _SEAL_WRITE = 1033, 4, 8


def _memory_file() -> int:
    """Calls memfd_create, which a Python that was built for an old libc, as conda's is, lacks."""
    if hasattr(os, "memfd_create"):
        return os.memfd_create("stream", _CLOSE_ON_EXEC | _ALLOW_SEALING)
    import ctypes

    libc = ctypes.CDLL(None, use_errno=True)
    fd = int(libc.memfd_create(b"stream", _CLOSE_ON_EXEC | _ALLOW_SEALING))
    if fd < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return fd


def new_stream() -> int:
    """Opens a file in memory. Unlike a pipe, it can be sized, mapped and reopened as /dev/stdin."""
    if sys.platform == "linux":
        return _memory_file()
    with tempfile.TemporaryFile(dir=session_folder()) as file:
        return os.dup(file.fileno())


def _copy(data: LongData, fd: int) -> None:
    """Copies a file to the start of a stream."""
    offset = 0
    for chunk in chunks_of(data):
        offset += os.pwrite(fd, chunk, offset)


def sealed_stream(data: Data) -> int:
    """Opens a stream that holds `data` and, on Linux, cannot be written to."""
    fd = new_stream()
    if isinstance(data, bytes):
        os.pwrite(fd, data, 0)
    else:
        _copy(data, fd)
    if sys.platform == "linux":
        fcntl.fcntl(fd, _ADD_SEALS, _SEAL_WRITE | _SEAL_GROW)
    return fd


def read_stream(fd: int, most: int) -> bytes:
    """Reads a stream from its start. A long one is cut at `most` bytes."""
    head = os.pread(fd, _SHORT_BYTES, 0)
    return head if len(head) < _SHORT_BYTES else os.pread(fd, min(most, os.fstat(fd).st_size), 0)


def read_ends(fd: int) -> bytes:
    """Reads a stream, leaving out the middle of a long one.

    A compiler's first words matter most, and a crash's last.
    """
    head = read_stream(fd, 2 * KEPT_BYTES)
    if len(head) < 2 * KEPT_BYTES:
        return head
    tail = os.pread(fd, KEPT_BYTES, os.fstat(fd).st_size - KEPT_BYTES)
    return head[:KEPT_BYTES] + b"\n...\n" + tail


def files_in(folder: Path, most: int) -> tuple[tuple[str, bytes], ...]:
    """Reads the names and bytes of a folder's files, or of none if they exceed `most` bytes."""
    with suppress(OSError):
        files = [path for path in folder.iterdir() if path.is_file() and not path.is_symlink()]
        if sum(path.stat().st_size for path in files) <= most:
            return tuple((path.name, path.read_bytes()) for path in files)
    return ()


def require_space(folder: Path) -> None:
    """Raises an error if the disk is full: a program that failed then may have done no wrong."""
    disk = os.statvfs(folder)
    free = disk.f_bfree if os.geteuid() == 0 else disk.f_bavail
    if (disk.f_blocks and not free) or (disk.f_files and not disk.f_favail):
        raise cannot_write(folder, OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)))
