"""Names each submission on a page, so that a link to it outlives a change to the others."""

import hashlib
import os
from collections import Counter
from pathlib import Path

from judge._model.grades import GradeResult, Unjudged
from judge._model.results import RunResult, SubmissionResult
from judge._report.grade_table import submissions_of

_DIGITS = 12


def _anchor(path: str) -> str:
    """Makes an anchor from a path. It is a digest, since chat programs cut links at odd letters."""
    digest = hashlib.sha256(os.fsencode(path)).hexdigest()
    return f"s-{digest[:_DIGITS]}"


def of_run(result: RunResult) -> dict[str, str]:
    """Maps each file of a run to its anchor.

    It is made from the full path, since a late file in another folder changes every short name.
    """
    anchors = {}
    uses: Counter[str] = Counter()
    for each in result.submissions:
        anchor = _anchor(os.path.abspath(each.file))
        uses[anchor] += 1  # one file may be named twice, in different ways
        anchors[each.file] = anchor if uses[anchor] == 1 else f"{anchor}-{uses[anchor]}"
    return anchors


def of_grades(result: GradeResult) -> dict[str, str]:
    """Maps each file of a graded folder to its anchor, whether it was judged or not.

    It is made from the path inside the folder, so the folder may be moved.
    """
    files: list[SubmissionResult | Unjudged] = [*submissions_of(result), *result.unjudged]
    anchors = {}
    for each in files:
        # The name itself will not do, since two spellings of Hangul make the same name.
        depth = len(Path(each.name).parts)
        inside = Path(each.file).parts[-depth:]
        anchors[each.file] = _anchor("/".join(inside))
    return anchors
