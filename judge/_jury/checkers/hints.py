"""Notices a verdict that hangs on how outputs are compared, and names the flag for that."""

from collections.abc import Sequence

from judge._jury.checkers import pieces
from judge._jury.checkers.comparison import Comparison, compare, number_in
from judge._jury.checkers.flags import JSON, parse_flags, tolerances_in
from judge._model.data import Data
from judge._model.text import Msg

_IGNORED_CASE = Msg(
    "Its output differs from the answer in letter case, which is ignored by default. "
    "If the site minds, add --compare lines."
)
_IGNORED_LAYOUT = Msg(
    "Its output differs from the answer in spaces or line breaks, which are ignored by default. "
    "If the site minds, add --compare lines."
)
LENIENCY_NOTES = (_IGNORED_CASE, _IGNORED_LAYOUT)
_USUAL_TOLERANCES = ("1e-6", "1e-5", "1e-4", "1e-3", "1e-2")
_SMALL_ERROR = 1e-4
_LEAST_DECIMALS = 2


def leniency_notes(comparison: Comparison) -> tuple[Msg, ...]:
    """Says what the default comparison let through in an output that it accepted."""
    notes = [_IGNORED_CASE] if comparison.ignored_case else []
    if comparison.ignored_layout:
        notes.append(_IGNORED_LAYOUT)
    return tuple(notes)


def _rounding_error(expected: bytes, printed: bytes) -> float | None:
    """Gives the lesser of the absolute and relative errors, if only the last digits differ."""
    wanted, given = number_in(expected), number_in(printed)
    if wanted is None or given is None or printed.endswith(b"."):  # which is a full stop
        return None
    # A whole number is exact, so a near miss on one is an overflow or a lost digit.
    if b"." not in expected and b"." not in printed:
        return None
    gap = abs(given - wanted)
    if b"." not in expected and gap >= _SMALL_ERROR:
        return None
    error = gap / max(1, abs(wanted))
    decimals = min(len(word.partition(b".")[2]) for word in (expected, printed))
    is_rounding = decimals >= _LEAST_DECIMALS and gap <= 1.001 * 10**-decimals
    return error if error <= _SMALL_ERROR or is_rounding else None


def _tolerance_hint(answer: Data, output: Data) -> Msg | None:
    """Names a tolerance that would accept the output, if its numbers differ in last digits only."""
    worst = None
    for _, expected, printed in pieces.unequal(pieces.words(answer, 0), pieces.words(output, 0)):
        error = _rounding_error(expected or b"", printed or b"")
        if error is None:
            return None
        worst = max(worst or 0, error)
    enough = (each for each in _USUAL_TOLERANCES if worst is not None and worst <= float(each))
    if not (tolerance := next(enough, None)):
        return None
    return Msg(
        "On the failing input, its numbers differ from the answer's only in their last digits. "
        "If the problem allows an error, give it, as in --tolerance {tolerance}.",
        tolerance=tolerance,
    )


def near_miss(answer: Data, output: Data, args: Sequence[str]) -> Msg | None:
    """Says how a rejected output would be accepted, if little is wrong with it."""
    if JSON in args:
        return None
    flags = parse_flags(args)
    is_strict = flags.case_sensitive or flags.space_change_sensitive
    if is_strict and not compare(answer, output, ("tokens", *tolerances_in(args))).reason:
        return Msg(
            "On the failing input, only letter case, spaces or line breaks differ from the "
            "answer. --compare tokens ignores those."
        )
    return None if flags.has_tolerance else _tolerance_hint(answer, output)
