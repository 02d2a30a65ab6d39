"""Turns what the kinds of edit offer into distinct edits, each with its likelihood."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import Flag, auto
from itertools import pairwise
from typing import NamedTuple

from judge._source.edit import Change, Edit
from judge._source.edits import names, operators
from judge._source.edits.dialects import READING
from judge._source.edits.program import Offer, Offers, ParsedSource

_FEW = 2  # Added to a kind's total weight, so that a poor offer is not likely just for being alone.
_MOST_PLACES = 12
_TOKEN = re.compile(rb"\w+|\S")

Proposer = Callable[[ParsedSource], Offers]


class Trait(Flag):
    """What is special about a kind of edit."""

    REPEATED = auto()  # The mistake is often made alike in several places.
    AT_INPUT = auto()  # It is as likely on a line that reads input as on any other.
    AT_SCALE = auto()  # It may show only on a large input.
    FITS_ANYTHING = auto()  # Some edit of the kind fits any few cases, so it needs many.
    PRECAUTION = auto()  # The edit leaves a right program right.


class EditKind(NamedTuple):
    """A row of the table of edits."""

    name: str
    propose: Proposer
    share: float  # the estimated percentage of small fixes that are of this kind
    traits: Trait = Trait(0)


class Ranking:
    """The edits that have been offered for a program so far."""

    def __init__(self, program: ParsedSource) -> None:
        self._data, self._syntax = program.data, program.syntax
        self._found: dict[tuple[Change, ...], Edit] = {}
        self._crash_line = program.hints.crash_line
        self._reading = {
            number
            for number, line in enumerate(program.data.decode().split("\n"), 1)
            if re.search(READING, line) and not re.search(r"\b(?:for|while|if)\b", line)
        }

    def add(self, kind: EditKind, chance: float, offers: Iterable[Offer]) -> None:
        """Shares the chance that the fix is of some kind among the offers of that kind.

        With a chance of 0.1, offers that weigh 1 and 2 get 0.02 and 0.04. `_FEW` takes the rest.
        """
        weights: dict[tuple[Change, ...], float] = {}
        for offer in offers:
            if offer[0] and (changes := self._tidied(offer[1:])):
                weights[changes] = max(offer[0], weights.get(changes, 0))
        scale = chance / (_FEW + sum(weights.values()))
        for changes, weight in weights.items():
            self._keep(changes, kind, weight * scale)
        if Trait.REPEATED in kind.traits:
            singles = {changes[0]: weights[changes] for changes in weights if len(changes) == 1}
            self._repeat(kind, {change: weight * scale for change, weight in singles.items()})

    def _tidied(self, changes: tuple[Change, ...]) -> tuple[Change, ...]:
        """Puts changes in order without those that do nothing. Gives none if some overlap."""
        kept = [c for c in changes if self._data[c.start : c.end] != c.text.encode()]
        if len(kept) > 1:
            kept = sorted(set(kept))
            if any(one.end > other.start for one, other in pairwise(kept)):
                return ()
        return tuple(kept)

    def _keep(self, changes: tuple[Change, ...], kind: EditKind, likelihood: float) -> None:
        """Keeps an edit, weighed by its line, unless it is known already as a likelier one."""
        line = self._syntax.line_at(changes[0].start)
        if line in self._reading and Trait.AT_INPUT not in kind.traits:
            likelihood *= 0.25
        if self._crash_line is not None:
            likelihood *= 1 + 6 / (1 + abs(line - self._crash_line)) ** 2
        known = self._found.get(changes)
        if not known or known.likelihood < likelihood:
            self._found[changes] = Edit(changes, kind.name, min(likelihood, 0.9), line)

    def _repeat(self, kind: EditKind, singles: dict[Change, float]) -> None:
        """Adds edits that make the same change in several places.

        Changes of `<` to `<=` are grouped by the token before, by the token after, by their line,
        and all together. So one edit mends both `i < n` and `j < n`, and leaves `x < 0` alone.
        """
        groups: dict[tuple[object, ...], list[Change]] = defaultdict(list)
        for change in sorted(singles):
            start, end = change.start, change.end
            old = self._data[start:end]
            before = _TOKEN.findall(self._data[max(0, start - 12) : start])[-1:]
            after = _TOKEN.findall(self._data[end : end + 12])[:1]
            groups[old, change.text, "before", *before].append(change)
            if old and kind.propose is not names.other_variable:
                groups[old, change.text, "after", *after].append(change)
                groups[old, change.text, "line", self._syntax.line_at(start)].append(change)
            if old:
                groups[old, change.text].append(change)
        for group in groups.values():
            if 1 < len(group) <= _MOST_PLACES and (changes := self._tidied(tuple(group))):
                self._keep(changes, kind, 0.25 * min(singles[change] for change in group))
                for pair in pairwise(changes) if kind.propose is operators.comparison else ():
                    self._keep(pair, kind, 0.05 * min(singles[change] for change in pair))

    def edits(self) -> list[Edit]:
        """Lists the edits, likeliest first."""
        return sorted(self._found.values(), key=lambda edit: -edit.likelihood)
