"""Reads the flags of the built-in comparison: the ICPC default validator's, and the modes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from judge._model.errors import suggestion
from judge._model.text import Msg

MODES = ("tokens", "lines", "baekjoon", "exact")
# Stands in where no site or setter has chosen. Most sites mind case, and they differ on layout.
CASE_COUNTS = "case_counts_by_default"
_CHOICES = ("case_sensitive", "space_change_sensitive", *MODES)
# For a function's result, which is compared as a value. Its statement sets them.
JSON, ANY_ORDER, ANY_INNER_ORDER = "json", "any_order", "any_inner_order"
SEVERAL_ANSWERS = "several_answers"
OF_VALUES = (JSON, ANY_ORDER, ANY_INNER_ORDER, SEVERAL_ANSWERS)
_SWITCHES = (*_CHOICES, CASE_COUNTS, *OF_VALUES)
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}
# A pattern is needed because float() also takes inf, nan and 1_0.
NUMBER = re.compile(rb"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")


@dataclass(frozen=True)
class Flags:
    """How strictly tokens are compared. A tolerance is None unless it was given."""

    case_sensitive: bool
    space_change_sensitive: bool
    ignores_line_ends: bool  # spaces at the end of a line, and blank lines at the end, never count
    break_is_space: bool  # Baekjoon's rule, in place of that: a line break may stand for a space
    is_chosen: bool  # someone has said whether layout counts
    absolute: float | None
    relative: float | None

    @property
    def has_tolerance(self) -> bool:
        """Says whether numbers are compared by their values."""
        return self.absolute is not None or self.relative is not None


@cache
def parse_flags(words: Sequence[str]) -> Flags:
    """Reads a problem's flags. Raises ValueError, holding a Msg, if one is wrong."""
    tolerances: dict[str, float] = {}
    remaining = iter(words)
    for word in remaining:
        if word in _TOLERANCES:
            value = next(remaining, "")
            if not NUMBER.fullmatch(value.encode()) or float(value) < 0:
                raise ValueError(Msg("{flag} needs a number after it", flag=word))
            if any(kind in tolerances for kind in _TOLERANCES[word]):
                raise ValueError(Msg("{flag} repeats a tolerance that is already set", flag=word))
            tolerances |= dict.fromkeys(_TOLERANCES[word], float(value))
        elif word not in _SWITCHES:
            hint = suggestion(word, [*_CHOICES, *_TOLERANCES])
            raise ValueError(Msg("unknown flag '{flag}'. {hint}", flag=word, hint=hint))
    if len(set(words) & set(MODES)) > 1:
        raise ValueError(Msg("give only one of {names}", names=MODES))
    if "exact" in words and tolerances:
        raise ValueError(Msg("an exact comparison cannot have a tolerance"))
    is_strict = any(mode in words for mode in ("lines", "baekjoon", "exact"))
    return Flags(
        case_sensitive=is_strict or "case_sensitive" in words or CASE_COUNTS in words,
        space_change_sensitive=is_strict or "space_change_sensitive" in words,
        ignores_line_ends="exact" not in words and "space_change_sensitive" not in words,
        break_is_space="baekjoon" in words,
        is_chosen=any(word in _CHOICES for word in words),
        absolute=tolerances.get("absolute"),
        relative=tolerances.get("relative"),
    )


def tolerances_in(words: Sequence[str]) -> tuple[str, ...]:
    """Keeps the flags that set a tolerance, with their values."""
    return tuple(word for word in words if word not in _SWITCHES)


def switches_in(words: Sequence[str]) -> tuple[str, ...]:
    """Keeps the flags that say whether case and layout count."""
    return tuple(word for word in words if word in _SWITCHES)


def as_icpc_flags(words: Sequence[str]) -> tuple[str, ...]:
    """Gives the nearest flags that an ICPC judge knows. It has none quite like our modes."""
    flags = parse_flags(tuple(words))
    switches = ["case_sensitive"] if flags.case_sensitive else []
    if not flags.ignores_line_ends:
        switches.append("space_change_sensitive")
    return (*switches, *tolerances_in(words))
