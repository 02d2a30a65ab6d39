"""Reads and writes an open file at a position, which others that share it do not notice."""

import os


def read_at(descriptor: int, start: int, length: int) -> bytes:
    """Reads a stretch of a file."""
    return os.pread(descriptor, length, start)


def replace_content(descriptor: int, data: bytes) -> None:
    """Makes a file hold these bytes and no others."""
    if data:
        os.pwrite(descriptor, data, 0)
    os.ftruncate(descriptor, len(data))
