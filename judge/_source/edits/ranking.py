"""Turns what the kinds of edit offer into distinct edits, each with its likelihood."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from judge._source.edit import Change, Edit
from judge._source.edits.dialects import READING
from judge._source.edits.program import Offer, ParsedSource

# The kinds of mistake that are often made alike in several places.
_REPEATED = (
    "comparison",
    "logic",
    "arithmetic",
    "number",
    "magnitude",
    "known number",
    "off by one",
    "needless one",
    "wording",
    "spacing",
    "format",
    "character",
    "variable",
    "counterpart",
    "wider product",
    "initialisation",
    "modulus",
)
_FITS_READING = ("format", "spacing", "wider variable", "array size", "initialisation", "reset")
_FEW = 2  # Added to a kind's total weight, so that a poor offer is not likely just for being alone.
_MOST_PLACES = 12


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

    def add(self, kind: str, chance: float, offers: Iterable[Offer]) -> None:
        """Shares the chance that the fix is of some kind among the offers of that kind."""
        weights: dict[tuple[Change, ...], float] = {}
        for offer in offers:
            if offer[0] and (changes := self._tidied(offer[1:])):
                weights[changes] = max(offer[0], weights.get(changes, 0))
        scale = chance / (_FEW + sum(weights.values()))
        for changes, weight in weights.items():
            self._keep(changes, kind, weight * scale)
        if kind in _REPEATED:
            self._repeat(
                kind,
                {
                    changes[0]: weight * scale
                    for changes, weight in weights.items()
                    if len(changes) == 1
                },
            )

    def _tidied(self, changes: tuple[Change, ...]) -> tuple[Change, ...]:
        """Puts changes in order without those that do nothing. Gives none if some overlap."""
        kept = [c for c in changes if self._data[c.start : c.end] != c.text.encode()]
        if len(kept) > 1:
            kept = sorted(set(kept))
            if any(one.end > other.start for one, other in pairwise(kept)):
                return ()
        return tuple(kept)

    def _keep(self, changes: tuple[Change, ...], kind: str, likelihood: float) -> None:
        """Keeps an edit, weighed by its line, unless it is known already as a likelier one."""
        line = self._syntax.line_at(changes[0].start)
        if line in self._reading and kind not in _FITS_READING:
            likelihood *= 0.25
        if self._crash_line is not None:
            likelihood *= 1 + 6 / (1 + abs(line - self._crash_line)) ** 2
        known = self._found.get(changes)
        if not known or known.likelihood < likelihood:
            self._found[changes] = Edit(changes, kind, min(likelihood, 0.9), line)

    def _repeat(self, kind: str, singles: dict[Change, float]) -> None:
        """Adds edits that make the same change in several places."""
        groups: dict[tuple[object, ...], list[Change]] = defaultdict(list)
        for change in sorted(singles):
            old = self._data[change.start : change.end]
            before = re.findall(rb"\w+|\S", self._data[max(0, change.start - 12) : change.start])[
                -1:
            ]
            after = re.findall(rb"\w+|\S", self._data[change.end : change.end + 12])[:1]
            groups[old, change.text, "before", *before].append(change)
            if kind != "variable" and old:
                groups[old, change.text, "after", *after].append(change)
                groups[old, change.text, "line", self._syntax.line_at(change.start)].append(change)
                groups[old, change.text].append(change)
        for group in groups.values():
            if 1 < len(group) <= _MOST_PLACES and (changes := self._tidied(tuple(group))):
                self._keep(changes, kind, 0.25 * min(singles[change] for change in group))
                for pair in pairwise(changes) if len(group) > 2 and kind == "comparison" else ():
                    self._keep(pair, kind, 0.05 * min(singles[change] for change in pair))

    def edits(self) -> list[Edit]:
        """Lists the edits, likeliest first."""
        return sorted(self._found.values(), key=lambda edit: -edit.likelihood)
