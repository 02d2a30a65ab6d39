"""Holds an input or an output that may be too long to keep in memory."""

import os
import weakref
from collections.abc import Iterator

from judge._platform.files import read_at

CHUNK_BYTES = 128 * 1024  # small enough to stay in the processor's cache


class LongData:
    """The bytes of an open file. Like `bytes` it has a length and slices, read on demand."""

    def __init__(self, descriptor: int) -> None:
        """Takes the descriptor over, and closes it when this is no longer used."""
        self.descriptor = descriptor
        self._length = os.fstat(descriptor).st_size
        weakref.finalize(self, os.close, descriptor)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, part: slice) -> bytes:
        start, stop, _ = part.indices(self._length)
        return read_at(self.descriptor, start, max(stop - start, 0))


Data = bytes | LongData


def chunks_of(data: Data, start: int = 0, stop: int | None = None) -> Iterator[bytes]:
    """Yields a stretch of the data in pieces of a bounded size."""
    stop = len(data) if stop is None else stop
    for offset in range(start, stop, CHUNK_BYTES):
        yield data[offset : min(offset + CHUNK_BYTES, stop)]


def line_at(data: Data, offset: int) -> int:
    """Gives the number of the line that an offset is in, from 1."""
    return 1 + sum(chunk.count(b"\n") for chunk in chunks_of(data, stop=offset))
