"""Walks through two outputs side by side, by words or by gaps, in a bounded amount of memory."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

from judge._model.data import CHUNK_BYTES, Data, chunks_of

Batch = TypeVar("Batch", bytes, list[bytes])
_WORD = re.compile(rb"\S+")


def _whole_words(text: bytes) -> bytes:
    """Cuts text after its last word that is known to be complete, if it has one."""
    if text[-1:].isspace():
        return text.rstrip()
    parts = text.rsplit(None, 1)
    return parts[0] if len(parts) == 2 else b""


def stretches(data: Data, start: int = 0) -> Iterator[bytes]:
    """Cuts data into chunks, of which all but the last end just where a word does."""
    size = CHUNK_BYTES
    while start + size < len(data):
        chunk = _whole_words(data[start : start + size])
        if chunk:
            yield chunk
        start += len(chunk)
        size = CHUNK_BYTES if chunk else 2 * size
    yield data[start:]


def common_start(answer: Data, output: Data) -> int | None:
    """Finds the end of a word, or 0, up to which both are the same. Gives None if they all are."""
    offset = 0
    for expected, printed in zip(chunks_of(answer), chunks_of(output), strict=False):
        if expected != printed:
            break
        offset += len(expected)
    if offset == len(answer) == len(output):
        return None
    before = max(offset - CHUNK_BYTES, 0)
    kept = _whole_words(answer[before:offset])
    return before + len(kept) if kept else 0


def words(data: Data, start: int) -> Iterator[list[bytes]]:
    """Yields the words from `start` on, many at a time."""
    return (chunk.split() for chunk in stretches(data, start))


def trimmed_lines(data: Data, start: int) -> Iterator[bytes]:
    """Yields the text from `start` on, less spaces at the ends of lines and final blank lines."""
    for chunk in stretches(data, start):
        yield b"\n".join(map(bytes.rstrip, chunk.rstrip().split(b"\n")))


def _unended(data: Data, start: int) -> Iterator[bytes]:
    """Yields the text from `start` on, with LF for CRLF, and less the whitespace at its end."""
    for chunk in stretches(data, start):
        yield chunk.rstrip().replace(b"\r\n", b"\n")


def breaks_as_spaces(data: Data, start: int) -> Iterator[bytes]:
    """Yields the text from `start` on as one line, with a space for each line break."""
    return (chunk.replace(b"\n", b" ") for chunk in _unended(data, start))


def less_a_space_before_breaks(data: Data, start: int) -> Iterator[bytes]:
    """Yields the text from `start` on, less one space at the end of any line."""
    return (chunk.replace(b" \n", b"\n") for chunk in _unended(data, start))


def gaps(chunks: Iterator[bytes]) -> Iterator[list[bytes]]:
    """Yields the whitespace before each word, many at a time, and then that after the last."""
    last = b""
    for chunk in chunks:
        *before_words, last = _WORD.split(chunk)
        yield before_words
    yield [last]


def aligned(left: Iterator[Batch], right: Iterator[Batch]) -> Iterator[tuple[Batch, Batch]]:
    """Cuts two streams again into pairs of equal length.

    If one ends first, a last pair has nothing on its side.
    """
    left, right = filter(None, left), filter(None, right)
    ours, theirs = next(left, None), next(right, None)
    while ours and theirs:
        length = min(len(ours), len(theirs))
        yield ours[:length], theirs[:length]
        ours, theirs = ours[length:] or next(left, None), theirs[length:] or next(right, None)
    if ours:
        yield ours, ours[:0]
    elif theirs:
        yield theirs[:0], theirs


def unequal(
    left: Iterator[list[bytes]], right: Iterator[list[bytes]]
) -> Iterator[tuple[int, bytes | None, bytes | None]]:
    """Yields each pair of pieces that differ, with its index. A side that has ended gives None."""
    done = 0
    for ours, theirs in aligned(left, right):
        if not ours or not theirs:
            yield done, ours[0] if ours else None, theirs[0] if theirs else None
        elif ours != theirs:
            for index, (one, other) in enumerate(zip(ours, theirs, strict=True), done):
                if one != other:
                    yield index, one, other
        done += len(ours)


def span_of_word(data: Data, start: int, index: int) -> tuple[int, int]:
    """Finds the word at `index`, counting from `start`. One past the last is where that ends."""
    end_of_last = start
    for chunk in stretches(data, start):
        count = len(chunk.split())
        if index < count:
            word = next(islice(_WORD.finditer(chunk), index, None))
            return start + word.start(), start + word.end()
        if count:
            end_of_last = start + len(chunk.rstrip())
        index -= count
        start += len(chunk)
    return end_of_last, end_of_last


def count_words(data: Data, stop: int) -> int:
    """Counts the words before `stop`, which is the end of one."""
    count = 0
    for chunk in stretches(data):
        count += len(chunk[:stop].split())
        stop -= len(chunk)
        if stop <= 0:
            break
    return count
