"""Shrinks an input of unknown layout. Most steps are invalid, so a validator must vet them."""

import re
from collections.abc import Iterator

from judge._inputs.shrink.halving import spans, towards

_NUMBER = re.compile(rb"(?<!\S)-?[0-9]{1,30}(?!\S)")


def text_steps(data: bytes) -> Iterator[bytes]:
    """Yields the input without spans of its lines, words or letters, then with a number lowered."""
    lines = data.splitlines(keepends=True)
    for span in spans(len(lines), len(lines) - 1):
        yield b"".join(lines[: span.start] + lines[span.stop :])
    for line in re.finditer(rb"[^\r\n]+", data):
        words = line[0].split()
        for span in spans(len(words), len(words) - 1):
            kept = b" ".join(words[: span.start] + words[span.stop :])
            yield data[: line.start()] + kept + data[line.end() :]
    for word in re.finditer(rb"\S+", data):
        if not _NUMBER.fullmatch(word[0]):
            for span in spans(len(word[0]), len(word[0]) - 1):
                yield data[: word.start() + span.start] + data[word.start() + span.stop :]
    for number in _NUMBER.finditer(data):
        for lower in towards(int(number[0]), 0):
            yield b"%s%d%s" % (data[: number.start()], lower, data[number.end() :])
