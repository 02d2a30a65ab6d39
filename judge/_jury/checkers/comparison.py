"""Compares an output with the answer as bytes: by words as the ICPC does, or more strictly."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from judge._jury.checkers import pieces
from judge._jury.checkers.flags import JSON, NUMBER, Flags, parse_flags
from judge._model.data import Data, line_at
from judge._model.text import Msg, clip

_MOST_RECODED_BYTES = 16 << 20
_WRONG_WORD = Msg("word {number} is '{printed}', not '{expected}'").template


@dataclass(frozen=True)
class Comparison:
    """What comparing two outputs found. With no `reason`, the output is right."""

    reason: Msg | None = None
    offsets: tuple[int, int] = (0, 0)  # of the first difference, in the answer and in the output
    ignored_case: bool = False  # it is right only because letter case does not count
    ignored_layout: bool = False  # the same, of inner spaces and line breaks


def number_in(word: bytes) -> float | None:
    """Reads a word as a finite number, if it is one."""
    value = float(word) if NUMBER.fullmatch(word) else math.nan
    return value if math.isfinite(value) else None


def _is_close(expected: bytes, printed: bytes, flags: Flags) -> bool | None:
    """Says whether two numbers are within the tolerance, or None if that does not apply."""
    wanted = number_in(expected) if flags.has_tolerance else None
    if wanted is None:
        return None
    given = number_in(printed)
    allowed = max(flags.absolute or 0, (flags.relative or 0) * abs(wanted))
    return given is not None and abs(given - wanted) <= allowed


def _shared_start(one: bytes, other: bytes) -> bytes:
    """Gives what two pieces start with alike. They may be long, so it halves its way there."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        if one[low:middle] == other[low:middle]:
            low = middle
        else:
            high = middle - 1
    return one[:low]


def _quoted(word: bytes) -> str:
    """Cuts a word down for a message. Only its start is decoded, since it may be huge."""
    return clip(word[:200].decode(errors="replace"))


def _wrong_word(number: int, expected: bytes | None, printed: bytes | None) -> Msg:
    """Describes a word that is wrong, missing or one too many."""
    if expected is None:
        return Msg(
            "the output goes on after the answer, with '{printed}'", printed=_quoted(printed or b"")
        )
    if printed is None:
        return Msg("the output ends where '{expected}' should be", expected=_quoted(expected))
    return Msg(_WRONG_WORD, number=number, printed=_quoted(printed), expected=_quoted(expected))


def _compare_words(answer: Data, output: Data, start: int, flags: Flags) -> Comparison:
    """Compares the words from `start` on, whatever is between them."""
    ignored_case = False
    differing = pieces.unequal(pieces.words(answer, start), pieces.words(output, start))
    for index, expected, printed in differing:
        inside = 0
        if expected and printed:
            is_close = _is_close(expected, printed, flags)
            if is_close:
                continue
            if (
                is_close is None
                and not flags.case_sensitive
                and expected.lower() == printed.lower()
            ):
                ignored_case = True
                continue
            inside = len(_shared_start(expected, printed))
        reason = _wrong_word(pieces.count_words(answer, start) + index + 1, expected, printed)
        ours, theirs = (pieces.span_of_word(data, start, index)[0] for data in (answer, output))
        return Comparison(reason, (ours + inside, theirs + inside))
    return Comparison(ignored_case=ignored_case)


def _first_unequal_gap(
    answer: Data, output: Data, start: int, cut: Callable[[Data, int], Iterator[bytes]]
) -> tuple[int, int] | None:
    """Finds where the whitespace first differs: after how many words, and how many line breaks."""
    expected, printed = (pieces.gaps(cut(data, start)) for data in (answer, output))
    for index, ours, theirs in pieces.unequal(expected, printed):
        return index, _shared_start(ours or b"", theirs or b"").count(b"\n")
    return None


def _first_wrong_gap(
    answer: Data, output: Data, start: int, flags: Flags
) -> tuple[int, int] | None:
    """Finds the first whitespace that is wrong by these flags, as `_first_unequal_gap` gives it."""
    if not flags.break_is_space:
        cut = pieces.trimmed_lines if flags.ignores_line_ends else pieces.stretches
        return _first_unequal_gap(answer, output, start, cut)
    # Baekjoon reads both texts in two ways, and either may make them equal.
    readings = (pieces.breaks_as_spaces, pieces.less_a_space_before_breaks)
    gaps = [_first_unequal_gap(answer, output, start, cut) for cut in readings]
    return None if None in gaps else max(filter(None, gaps))


def _offset_of_gap(data: Data, start: int, words: int, breaks: int) -> int:
    """Gives the offset that is so many words, and then so many line breaks, past `start`."""
    offset = pieces.span_of_word(data, start, words - 1)[1] if words else start
    if not breaks:
        return offset
    after_breaks = next(pieces.stretches(data, offset)).split(b"\n", breaks)
    return offset + sum(len(line) + 1 for line in after_breaks[:-1])


def _compare_bytes(answer: Data, output: Data, args: Sequence[str]) -> Comparison:
    """Compares an output with the answer. Each stage is slower than the last, and seldom needed."""
    start = None if answer == output else pieces.common_start(answer, output)
    if start is None:
        return Comparison()
    flags = parse_flags(args)
    if flags.ignores_line_ends:
        cut = pieces.less_a_space_before_breaks if flags.break_is_space else pieces.trimmed_lines
        lines = (cut(data, start) for data in (answer, output))
        if all(ours == theirs for ours, theirs in pieces.aligned(*lines)):
            return Comparison()
    by_words = _compare_words(answer, output, start, flags)
    if by_words.reason or (flags.is_chosen and not flags.space_change_sensitive):
        return by_words
    gap = _first_wrong_gap(answer, output, start, flags)
    if gap is None or not flags.space_change_sensitive:
        return Comparison(ignored_case=by_words.ignored_case, ignored_layout=gap is not None)
    ours, theirs = (_offset_of_gap(data, start, *gap) for data in (answer, output))
    line = line_at(output, theirs)
    return Comparison(
        Msg("the spaces or line breaks differ, on line {line:,}", line=line), (ours, theirs)
    )


def _in_cp949(output: Data) -> bytes | None:
    """Writes a short output that has other letters than ASCII's in CP949, if that can be done."""
    if len(output) > _MOST_RECODED_BYTES or output[:].isascii():
        return None
    try:
        return output[:].decode().encode("cp949")
    except UnicodeError:
        return None


def compare(answer: Data, output: Data, args: Sequence[str] = ()) -> Comparison:
    """Compares an output with the answer.

    A few Korean words in CP949, such as 짝, are valid UTF-8 too, so that nothing shows how their
    answer file was saved. An output that has the file's bytes in CP949 is therefore right.
    """
    if JSON in args:
        from judge._jury.checkers.values import difference_in_values

        start = pieces.common_start(answer, output) or 0
        return Comparison(difference_in_values(answer[:], output[:], args), (start, start))
    compared = _compare_bytes(answer, output, args)
    if compared.reason and (recoded := _in_cp949(output)):
        # Half of a CP949 letter may be an ASCII one, whose case must then count.
        again = _compare_bytes(answer, recoded, (*args, "case_sensitive"))
        return compared if again.reason else again
    return compared


def difference(answer: Data, output: Data, args: Sequence[str] = ()) -> Msg | None:
    """Says where an output first differs from the answer. Returns None if it is right."""
    return compare(answer, output, args).reason


def is_wrong_word(reason: Msg | str) -> bool:
    """Says whether a reason only points at a word that `compare` found to be wrong."""
    return isinstance(reason, Msg) and reason.template == _WRONG_WORD
