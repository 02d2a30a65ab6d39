"""Asks a validator about inputs, within a budget, and reads what its complaints give away."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from judge._model.budget import Budget

_MOST_WORK, _WORK_OF_A_RUN = 40_000_000, 5000  # in characters that are validated
_LONGEST_KEPT, _LONGEST_COMPLAINT = 5000, 1000
_NUMBER = r"-?(?:(?:\d{1,20}\*)?\d{1,2}\^\d{1,2}|\d{1,40}(?:\.\d{1,40})?(?:e[-+]?\d{1,2})?)"
_RANGE = re.compile(rf"({_NUMBER}),? violates the range \[({_NUMBER}), ({_NUMBER})\]")
_PATTERN = re.compile(r'correspond to pattern "(.*)"')
_PLACE = re.compile(r"\((?:test case \d+, )?stdin, line \d+\)")
_CLASS = re.compile(r"\[([^^](?:\\.|[^\]\\])*)\](?:\{(\d{1,9})(?:, ?(\d{1,9}))?\}|([+*]))?")


class Spent(Exception):
    """The work or the time that the validator may be given is used up."""


class Validator:
    """Runs a problem's validator, and raises Spent once it has had its share."""

    def __init__(self, complaint: Callable[[str], str | None], budget: Budget) -> None:
        self._complaint, self._budget = complaint, budget.part(work=_MOST_WORK)
        self._known: dict[str, str | None] = {}

    def spend(self, work: int) -> None:
        """Counts some work that is about to be done."""
        if not self._budget.spend(work):
            raise Spent

    def complaint(self, text: str) -> str | None:
        """Gives the reason why an input is refused, or None if it is accepted."""
        if text in self._known:
            return self._known[text]
        self.spend(_WORK_OF_A_RUN + len(text))
        complaint = self._complaint(text)
        complaint = complaint and complaint[:_LONGEST_COMPLAINT]
        if len(text) <= _LONGEST_KEPT:
            self._known[text] = complaint
        return complaint


@dataclass(frozen=True)
class StatedRange:
    """A complaint, in testlib's words, that a number is out of range."""

    label: str  # the words that name the number
    value: Decimal
    low: Decimal
    high: Decimal


@dataclass(frozen=True)
class StatedLetters:
    """A pattern that allows any of some characters, some number of times."""

    letters: frozenset[str]
    shortest: int
    longest: int | None


def _value(written: str) -> Decimal:
    """Reads a number, which may be written as `2*10^9`."""
    if "^" not in written:
        return Decimal(written)
    factor, _, power = written.lstrip("-").rpartition("*")
    base, exponent = map(int, power.split("^"))
    return Decimal(int(factor or 1) * base**exponent * (-1 if written[0] == "-" else 1))


def wording(complaint: str | None) -> str | None:
    """Leaves out the numbers and quotations, so that complaints of one cause are equal."""
    return complaint and re.sub(rf'"[^"]*"|{_NUMBER}', "", _PLACE.sub("", complaint)).strip()


def numbers_in(complaint: str) -> list[int]:
    """Lists the whole numbers that a complaint mentions, apart from its line."""
    plain = re.sub(r"(?<=\d)[,_'](?=\d{3}\b)", "", _PLACE.sub("", complaint))
    return [int(_value(written)) for written in re.findall(_NUMBER, plain)]


def stated_range(complaint: str | None) -> StatedRange | None:
    """Finds the range that a complaint states."""
    found = _RANGE.search(complaint or "")
    if not found:
        return None
    return StatedRange(wording(found.string[: found.start()]) or "", *map(_value, found.groups()))


def stated_pattern(complaint: str | None) -> str | None:
    """Finds the pattern that a complaint says a word or a line has to match."""
    found = _PATTERN.search(complaint or "")
    return found[1] if found else None


def words_of(pattern: str) -> tuple[str, ...]:
    """Lists the words of a pattern such as `push|pop`. Any other pattern has none."""
    found = re.fullmatch(r"\(?(\w+(?:\|\w+)+)\)?", pattern)
    return tuple(sorted(found[1].split("|"))) if found else ()


def letters_of(pattern: str) -> StatedLetters | None:
    """Reads a pattern such as `[a-z]{1,100}`, and gives None for one of any other form."""
    found = _CLASS.fullmatch(pattern)
    if not found:
        return None
    inside, least, most, endless = found.groups()
    letters: set[str] = set()
    for first, last in re.findall(r"\\?(.)(?:-\\?(.))?", inside):
        letters.update(map(chr, range(ord(first), ord(last or first) + 1)))
    longest = None if endless else int(most or least or 1)
    return StatedLetters(frozenset(filter(str.isprintable, letters)), int(least or 1), longest)
