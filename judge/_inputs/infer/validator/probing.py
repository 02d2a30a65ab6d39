"""Finds each value's range by changing one word of a valid input and asking the validator."""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import Self

from judge._inputs.infer.samples.columns import Column, Table
from judge._inputs.infer.samples.guess import Claim, Fit, Range
from judge._inputs.infer.samples.layout import LineShape, Names, Scope
from judge._inputs.infer.samples.matching import Sample
from judge._inputs.infer.samples.ranges import column_bounds, spelled
from judge._inputs.infer.validator import complaints
from judge._inputs.infer.validator.complaints import (
    Validator,
    stated_pattern,
    stated_range,
    wording,
)
from judge._inputs.infer.validator.fitting import FittedBound, Sighting, fitting
from judge._inputs.infer.validator.thresholds import highest
from judge._inputs.language.model import Expr
from judge._inputs.language.syntax import among, call, node

# Numbers that are out of nearly every range, but still fit in 32 and in 64 bits.
_HUGE_INT, _HUGE_LONG = 2_147_483_646, 9_223_372_036_854_775_806
_MOST_PROBED, _MOST_SEARCHED, _MOST_CHECKED = 8, 4, 300  # places of one value
_MOST_KEYS, _LONGEST_WORD, _USUAL_LENGTH = 7, 2_000_000, 100
_Place = tuple[Scope, "Word"]
_Ends = tuple[Scope, int, int]


class Word(str):
    """A word or a line that knows where it is in an input."""

    text: str
    start: int

    @classmethod
    def of(cls, match: re.Match[str]) -> Self:
        """Makes the word that a pattern has matched."""
        word = cls(match[0])
        word.text, word.start = match.string, match.start()
        return word


class PlacedSample(Sample):
    """An input whose lines and words know their places."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        lines, word = list(re.finditer(r"\S(?:.*\S)?", text)), re.compile(r"\S+")
        self.lines = [Word.of(line) for line in lines]
        self.rows = [tuple(map(Word.of, word.finditer(text, *line.span()))) for line in lines]


def _changed(*changes: tuple[Word, object]) -> str:
    """Gives an input with some of its words replaced. They are listed in their order."""
    text = changes[0][0].text
    for word, new in reversed(changes):
        text = f"{text[: word.start]}{new}{text[word.start + len(word) :]}"
    return text


def _index_key(column: Column) -> str:
    """Gives the key under which a place has the index of an array's element."""
    return f"{column.key} index"


def _places(column: Column) -> list[_Place]:
    """Lists where a column's values are, with one element for each array."""
    places = []
    for number, scope in enumerate(column.scopes):
        if not column.field.length:
            places.append((scope, scope[column.key]))
        elif array := scope[column.key]:
            index = number % len(array)
            places.append(({**scope, _index_key(column): str(index)}, array[index]))
    return places


def _spread(places: Sequence[_Place], most: int) -> list[_Place]:
    """Picks some places from all over a list."""
    count = min(most, len(places))
    return [places[number * len(places) // count] for number in range(count)]


class ValidatorProbes:
    """Asks about the columns of a table of placed samples, in their order."""

    def __init__(self, table: Table, names: Names, validator: Validator) -> None:
        self._table, self._names, self._validator = table, dict(names), validator
        for key, column in table.columns.items():
            if column.field.length and not column.is_grid:
                self._names[_index_key(column)] = call("index", names[key])
        self._tops: dict[str, FittedBound] = {}
        self.labels: dict[Expr, str] = {}  # what the validator calls each value, by name
        self.unknown: list[Expr] = []  # the counts whose bound only a longer input can show
        self.uneven: list[LineShape] = []  # the lines with a range that follows no formula

    def _stated(self, word: Word, *changes: tuple[Word, int]) -> complaints.StatedRange | None:
        """Gives the range that is stated when a word is made huge, after some other changes."""
        for huge in (_HUGE_INT, -_HUGE_INT, _HUGE_LONG, -_HUGE_LONG):
            stated = stated_range(self._validator.complaint(_changed(*changes, (word, huge))))
            if stated and stated.value == huge:
                return stated
        return None

    def _raised(self, column: Column, place: _Place) -> Iterator[_Ends]:
        """Yields the range with the earlier values at their tops, which shows `min(N, 100)`."""
        scope, changes = dict(place[0]), []
        for other in column.earlier:
            if other.key in self._tops:
                top = self._tops[other.key].within(scope)
                changes.append((scope[other.key], top))
                scope[other.key] = str(top)
        if changes and (stated := self._stated(place[1], *changes)):
            yield scope, int(stated.low), int(stated.high)

    def _searched_end(self, word: Word, sign: int) -> int | None:
        """Moves a number until it gets the complaint that a huge one does, if there is any."""
        for huge in (_HUGE_INT, _HUGE_LONG):
            too_far = wording(self._validator.complaint(_changed((word, sign * huge))))
            if too_far is not None:
                break
        else:
            return None

        def allows(number: int) -> bool:
            return wording(self._validator.complaint(_changed((word, sign * number)))) != too_far

        return sign * highest(sign * int(word), huge, allows)

    def _ends(self, column: Column, places: Sequence[_Place]) -> list[_Ends]:
        """Finds the range that a whole number has in some of its places."""
        ends: list[_Ends] = []
        for scope, word in _spread(places, _MOST_PROBED):
            if stated := self._stated(word):
                self.labels[self._names[column.key]] = stated.label
                ends.append((scope, int(stated.low), int(stated.high)))
        if ends:
            return [*ends, *self._raised(column, places[0])]
        for scope, word in _spread(places, _MOST_SEARCHED):
            low, high = self._searched_end(word, -1), self._searched_end(word, 1)
            low = min(column.numbers) if low is None else low
            ends.append((scope, low, max(column.numbers) if high is None else high))
        return ends

    def _bound(self, column: Column, sightings: Sequence[Sighting], is_upper: bool) -> FittedBound:
        """Gives the plainest bound that fits, or else a constant that allows all that was seen."""
        keys = [other.key for other in column.earlier if other.key in self._tops]
        keys = keys if len(keys) <= _MOST_KEYS else [*keys[:3], *keys[3 - _MOST_KEYS :]]
        indexes = [_index_key(column), *(block.key for block in column.blocks[-1:])]
        keys += [key for key in indexes if key in self._names]
        places, sign = _spread(_places(column), _MOST_CHECKED), 1 if is_upper else -1
        for bound in fitting(sightings, keys, is_upper):
            if all(sign * int(word) <= sign * bound.within(scope) for scope, word in places):
                return bound
        self.uneven.append(column.line)
        ends = [*(end for _, end in sightings), *column.numbers]
        return FittedBound(max(ends) if is_upper else min(ends), is_upper=is_upper)

    def _whole(self, column: Column, places: Sequence[_Place]) -> Range:
        """Bounds a whole number."""
        name, ends = self._names[column.key], self._ends(column, places)
        low = self._bound(column, [(scope, end) for scope, end, _ in ends], is_upper=False)
        high = self._bound(column, [(scope, end) for scope, _, end in ends], is_upper=True)
        if column.key in self._table.counts and name not in self.labels:
            seen = min(column.numbers), max(column.numbers)
            if not low.formula:  # an input that is cut short says little about its count
                low = FittedBound(min(seen[0], max(low.within({}), 1)))
            if not high.formula and high.within({}) <= seen[1]:
                self.unknown.append(name)
        if not column.field.length:
            self._tops[column.key] = high
        return Range(name, low.written(self._names), high.written(self._names))

    def _real(self, column: Column, word: Word) -> Iterator[Claim]:
        """Bounds a real number, if the validator states its range."""
        seen, decimals = column_bounds(column, self._table, self._names, Fit.TIGHT)
        huge = f"{_HUGE_INT}{''.join(word.partition('.')[1:])}"
        stated = stated_range(self._validator.complaint(_changed((word, huge))))
        if stated and stated.low < stated.high < _HUGE_INT:
            seen = Range(self._names[column.key], stated.low, stated.high)
        yield from (seen, decimals)

    def _longest(self, words: Sequence[Word]) -> int:
        """Finds how long a word may be, by repeating its own letters."""
        word = max(words, key=len)
        more = "".join(word.split())

        def allows(length: int) -> bool:
            longer = word + "".join(islice(cycle(more), length - len(word)))
            return self._validator.complaint(_changed((word, longer))) is None

        longest = highest(len(word), _LONGEST_WORD, allows)
        return longest if longest < _LONGEST_WORD else max(len(word), _USUAL_LENGTH)

    def _text(self, column: Column, words: Sequence[Word], pattern: str) -> Iterator[Claim]:
        """Gives the letters and the length of a word, or the words that it may be."""
        name, stated = self._names[column.key], complaints.letters_of(pattern)
        letters, shortest = set("".join(words)), min(map(len, words))
        if stated and not letters <= stated.letters:  # the pattern is not the same everywhere
            stated = None
        options = complaints.words_of(pattern)
        if set(words) <= set(options) and not column.width:
            yield among(name, options)
            return
        seen = next(column_bounds(column, self._table, self._names, Fit.TIGHT))
        is_listed = (
            column.kind == "text" and isinstance(seen, Expr) and seen.args[1].op == "options"
        )
        if column.field.length or (is_listed and not stated):
            yield seen
            return
        letters |= set(stated.letters if stated else ())
        allowed = letters if column.field.is_text else letters - {" "}
        yield node("in", name, spelled(allowed, widens=False))
        if not column.width:
            shortest = min(shortest, max(stated.shortest, 1)) if stated else shortest
            longest = (stated and stated.longest) or self._longest(words)
            if not (stated and stated.longest) and longest < _USUAL_LENGTH:
                self.unknown.append(call("len", name))  # another word may have held it back
            yield Range(call("len", name), shortest, max(longest, *map(len, words)))

    def _column(self, column: Column) -> Iterator[Claim]:
        """Yields the constraints that give a value its type and its range."""
        places = _places(column)
        if not places:
            yield Range(self._names[column.key], 1, 1)
            return
        word = places[0][1]
        odd = -_HUGE_INT if column.kind == "whole" else "~" * len(word)
        pattern = stated_pattern(self._validator.complaint(_changed((word, odd))))
        is_digits = pattern and column.has_digits_only and column.key not in self._table.counts
        if column.kind == "text" or (is_digits and not column.field.length):
            yield from self._text(column, [word for _, word in places], pattern or "")
        elif column.kind == "real":
            yield from self._real(column, word)
        else:
            yield self._whole(column, places)

    def bounds(self) -> tuple[Claim, ...]:
        """Gives the type and the range of every value."""
        return tuple(
            each for column in self._table.columns.values() for each in self._column(column)
        )
