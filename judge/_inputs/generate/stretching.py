"""Grows an input whose text has a grammar that no description states, such as balanced brackets.

One word of a valid input is made long, in ways that keep most grammars, and a validator says how
far that may go. `(())` becomes `(())(())(())` or `(((((())))))`.
"""

import re
from collections.abc import Callable, Iterator, Sequence

# The lengths at which statements usually stop.
_LENGTHS = (10**6, 500_000, 200_000, 10**5, 50_000, 10**4, 5000, 2000, 1000, 500, 200, 100)
_MOST_WORDS = 4


def _repeated(word: bytes, length: int) -> bytes:
    """Writes a word again and again."""
    return word * (length // len(word))


def _nested(word: bytes, length: int) -> bytes:
    """Repeats a word's first and last letters equally often."""
    count = (length - len(word)) // 2
    return word[:1] * count + word + word[-1:] * count


SHAPES = {"repeated": _repeated, "nested": _nested}


def _longest_words(inputs: Sequence[bytes]) -> Iterator[re.Match[bytes]]:
    """Yields the longest word of each input, unless that is a number."""
    for data in inputs:
        word = max(re.finditer(rb"\S+", data), key=lambda each: len(each[0]), default=None)
        if word and len(word[0]) > 1 and not re.fullmatch(rb"-?[\d.]+", word[0]):
            yield word


def _with_word(old: re.Match[bytes], new: bytes) -> Iterator[bytes]:
    """Yields the input with a word replaced, and then with a number that gave its length too."""
    before, after = old.string[: old.start()], old.string[old.end() :]
    yield before + new + after
    counted = re.sub(rb"(?<!\S)%d(?!\S)" % len(old[0]), b"%d" % len(new), before, count=1)
    if counted != before:
        yield counted + new + after


def stretched(
    inputs: Sequence[bytes], shape: str, is_valid: Callable[[bytes], bool]
) -> bytes | None:
    """Gives the longest valid input that a shape makes of some short ones, if it makes any."""
    words = list(_longest_words(inputs))[:_MOST_WORDS]
    for length in _LENGTHS:
        for word in (each for each in words if 2 * len(each[0]) <= length):
            for data in _with_word(word, SHAPES[shape](word[0], length)):
                if is_valid(data):
                    return data
    return None


def with_more_tests(data: bytes, times: int) -> Iterator[bytes]:
    """Yields an input with its tests repeated: after a count, before a last line, or to the end."""
    first, _, rest = data.partition(b"\n")
    if first.isdigit():
        yield b"%d\n%b" % (int(first) * times, rest * times)
    body, _, last = data.rstrip(b"\n").rpartition(b"\n")
    yield (body + b"\n") * times + last + b"\n"
    yield data * times
