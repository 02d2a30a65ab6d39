"""Fits the shares in the table of edits to real fixes: `python -m benchmarks.edit_shares FOLDER`.

FOLDER is laid out as for `benchmarks.labelled`. A fix counts for the kind of the likeliest edit
that gives exactly the author's tokens. Nothing is run, so an edit that needs a failure's clues is
missed, and the table's present shares are kept as a prior.
"""

import re
import statistics
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.labelled import read_programs
from benchmarks.labelled_figures import FEW_LINES, WRONG, authors_change
from judge._programs.adapt.pasted import source_text
from judge._programs.languages.table import language_of
from judge._source.edit import Hints, applied
from judge._source.edits.table import KINDS, edits_for
from judge._source.syntax import Syntax, grammar_of

PRIOR_FIXES = 100  # that the present shares are worth
_TOKEN = re.compile(rb"\w+|\S")


def authors_edit(wrong: Path, right: Path, verdict: str) -> tuple[str, int] | None:
    """Gives the kind and the rank of the edit that the author made, if the table has it."""
    language = language_of(wrong.name)
    if not (language and (grammar := grammar_of(language))):
        return None
    syntax = Syntax(source_text(wrong.read_bytes()), grammar)
    wanted = _TOKEN.findall(source_text(right.read_bytes()).encode())
    if wanted == _TOKEN.findall(syntax.data):
        return None
    for rank, edit in enumerate(edits_for(syntax, Hints(verdict)), 1):
        if _TOKEN.findall(applied(syntax.data, edit.changes)) == wanted:
            return edit.kind, rank
    return None


def matches(folder: Path) -> Iterator[tuple[str, int]]:
    """Yields the kind and the rank of each small fix in a folder that the table has."""
    for program in read_programs(folder):
        if program.right and program.verdict in WRONG:
            wrong, right = folder / program.file, folder / program.right
            is_small = authors_change(wrong, right)[0] <= FEW_LINES
            if is_small and (found := authors_edit(wrong, right, program.verdict)):
                yield found


def fitted_shares(counts: Counter[str]) -> dict[str, float]:
    """Moves each kind's share towards its share of some real fixes. Their total stays the same."""
    total = sum(kind.share for kind in KINDS)
    return {
        kind.name: (PRIOR_FIXES * kind.share + total * counts[kind.name])
        / (PRIOR_FIXES + counts.total())
        for kind in KINDS
    }


def main(folder: Path) -> None:
    """Prints how the authors' edits rank now, and each kind's present and fitted share."""
    found = list(matches(folder))
    ranks = [rank for _, rank in found] or [0]
    print(f"{len(found)} exact fixes, at a median rank of {statistics.median(ranks):g}")
    counts = Counter(kind for kind, _ in found)
    fitted = fitted_shares(counts)
    for kind in KINDS:
        print(f"{kind.name}: {counts[kind.name]} fixes; {kind.share} -> {fitted[kind.name]:.2g}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
