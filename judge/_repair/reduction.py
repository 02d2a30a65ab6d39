"""Cuts an edit of many lines down to those that are needed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from judge._source.edit import Edit
from judge._source.syntax import Syntax

_LEAST_LINES, _MOST_ROUNDS = 4, 4


def reduced(edit: Edit, syntax: Syntax, passing: Callable[[Sequence[Edit]], list[bool]]) -> Edit:
    """Drops a half of an edit's lines, or else a quarter, for as long as what is left passes.

    `passing` tries several edits side by side. Each costs a build, so the rounds are few.
    """
    by_line = groupby(edit.changes, key=lambda change: syntax.line_at(change.start))
    lines, parts = [tuple(changes) for _, changes in by_line], 2

    def of(kept: Sequence[tuple[object, ...]]) -> Edit:
        changes = tuple(each for each in edit.changes if any(each in line for line in kept))
        return replace(edit, changes=changes, line=syntax.line_at(changes[0].start))

    for _ in range(_MOST_ROUNDS if len(lines) >= _LEAST_LINES else 0):
        step = -(-len(lines) // parts)
        rests = [lines[:start] + lines[start + step :] for start in range(0, len(lines), step)]
        if len(lines) == 1 or parts > 4:
            break
        verdicts = passing([of(rest) for rest in rests])
        if any(verdicts):
            lines, parts = rests[verdicts.index(True)], 2
        else:
            parts *= 2
    return of(lines) if len(sum(lines, ())) < len(edit.changes) else edit
