"""Compares a function's result with the answer, as JSON values."""

import json
from collections.abc import Sequence
from typing import Any

from judge._jury.checkers.flags import ANY_INNER_ORDER, ANY_ORDER, Flags, parse_flags
from judge._model.text import Msg, clip

_NOTHING = Msg("it ended without returning")
_WRONG_VALUE = Msg("the result{place} is {returned}, not {expected}").template


def _sort_key(value: Any) -> tuple[int, Any]:
    """Orders values of any types, so that equal lists come out alike."""
    if isinstance(value, list):
        return 2, list(map(_sort_key, value))
    return (0, value) if isinstance(value, int | float) else (1, str(value))


def _in_order(value: Any, levels: int) -> Any:
    """Sorts the outer levels of a nested list."""
    if not levels or not isinstance(value, list):
        return value
    return sorted((_in_order(each, levels - 1) for each in value), key=_sort_key)


def _is_same(expected: Any, returned: Any, flags: Flags) -> bool:
    """Compares two single values. 2.0 is 2, but neither true nor "2" is."""
    kinds = {type(expected), type(returned)}
    if flags.has_tolerance and kinds <= {int, float}:
        allowed = max(flags.absolute or 0, (flags.relative or 0) * abs(expected))
        return bool(abs(returned - expected) <= allowed)
    return bool(expected == returned) and (len(kinds) == 1 or bool not in kinds)


def _difference(expected: Any, returned: Any, flags: Flags, place: str) -> Msg | None:
    """Says where two values first differ."""
    if isinstance(expected, list) and isinstance(returned, list):
        for index, pair in enumerate(zip(expected, returned, strict=False)):
            if reason := _difference(*pair, flags, f"{place}[{index}]"):
                return reason
        if len(expected) == len(returned):
            return None
        return Msg(
            "the result{place} has {returned:item|items}, not {expected:,}",
            place=place,
            returned=len(returned),
            expected=len(expected),
        )
    if _is_same(expected, returned, flags):
        return None
    ours, theirs = (clip(json.dumps(each, ensure_ascii=False)) for each in (expected, returned))
    return Msg(_WRONG_VALUE, place=place, returned=theirs, expected=ours)


def difference_in_values(answer: bytes, output: bytes, args: Sequence[str]) -> Msg | None:
    """Says how a result differs from the answer, or returns None if it is right."""
    if answer == output:
        return None
    if not output.strip():
        return _NOTHING
    try:
        expected, returned = (
            json.loads(each.decode(errors="replace")) for each in (answer, output)
        )
        levels = (ANY_ORDER in args) + (ANY_INNER_ORDER in args)
        expected, returned = _in_order(expected, levels), _in_order(returned, levels)
        return _difference(expected, returned, parse_flags(args), "")
    except (ValueError, OverflowError, RecursionError):
        ours, theirs = (
            clip(each[:200].decode(errors="replace").strip()) for each in (answer, output)
        )
        return Msg(_WRONG_VALUE, place="", returned=theirs, expected=ours)
