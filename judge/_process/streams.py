"""A run's standard streams, and the files that it leaves."""

import errno
import fcntl
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from judge._files.folders import session_folder
from judge._files.writing import cannot_write

KEPT_BYTES = 32 * 1024


def new_stream() -> int:
    """A file in memory: unlike a pipe it can be sized, mapped and reopened as /dev/stdin."""
    if hasattr(os, "memfd_create"):
        return os.memfd_create("stream", os.MFD_CLOEXEC | os.MFD_ALLOW_SEALING)
    with tempfile.TemporaryFile(dir=session_folder()) as file:
        return os.dup(file.fileno())


def sealed_stream(data: bytes) -> int:
    fd = new_stream()
    os.pwrite(fd, data, 0)
    if hasattr(os, "memfd_create"):
        fcntl.fcntl(fd, fcntl.F_ADD_SEALS, fcntl.F_SEAL_WRITE | fcntl.F_SEAL_GROW)
    return fd


def read_stream(fd: int, most: int) -> bytes:
    head = os.pread(fd, 4096, 0)
    return head if len(head) < 4096 else os.pread(fd, min(most, os.fstat(fd).st_size), 0)


def read_ends(fd: int) -> bytes:
    """A compiler's first words matter most, and a crash's last."""
    head = read_stream(fd, 2 * KEPT_BYTES)
    if len(head) < 2 * KEPT_BYTES:
        return head
    tail = os.pread(fd, KEPT_BYTES, os.fstat(fd).st_size - KEPT_BYTES)
    return head[:KEPT_BYTES] + b"\n...\n" + tail


def files_in(folder: Path, most: int) -> tuple[tuple[str, bytes], ...]:
    with suppress(OSError):
        files = [path for path in folder.iterdir() if path.is_file() and not path.is_symlink()]
        if sum(path.stat().st_size for path in files) <= most:
            return tuple((path.name, path.read_bytes()) for path in files)
    return ()


def require_space(folder: Path) -> None:
    """A program that failed on a full disk may have done nothing wrong."""
    disk = os.statvfs(folder)
    free = disk.f_bfree if os.geteuid() == 0 else disk.f_bavail
    if (disk.f_blocks and not free) or (disk.f_files and not disk.f_favail):
        raise cannot_write(folder, OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)))
