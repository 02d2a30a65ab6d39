"""A class's results as CSV, one row for each submission."""

import csv
import io
import unicodedata

from judge._model.results import Judgement, Submission
from judge._model.text import Msg
from judge._report.summaries import boards_of, by_group, cause_of, peak_kb, slowest_ms
from judge._report.wording import VERDICT_WORDS, one_line, say

Cell = Msg | str | float

_HEADER = (
    Msg("File"),
    Msg("Language"),
    Msg("Verdict"),
    Msg("Result"),
    # Two columns each, since Excel reads "3/4" as a date.
    Msg("Cases passed"),
    Msg("Cases"),
    Msg("Boards passed"),
    Msg("Boards run"),
    Msg("Time (ms)"),
    Msg("Memory (KB)"),
    Msg("Likely mistake"),
    Msg("First failure"),
    Msg("Notes"),
)


def _inert(cell: Cell) -> str | float:
    """An apostrophe goes before text that a spreadsheet would take for a formula."""
    if not isinstance(cell, Msg | str):
        return cell
    text = unicodedata.normalize("NFC", one_line(say(cell)))
    is_formula = unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))
    return "'" * is_formula + text


def _row(submission: Submission, groups: list[str]) -> list[Cell]:
    passed = {name: figures[0] for name, figures in by_group(submission).items()}
    notes = dict.fromkeys(say(note) for note in (submission.reason, *submission.notes) if note)
    return [
        submission.name,
        submission.language,
        submission.verdict or "",
        VERDICT_WORDS[submission.verdict],
        submission.passed,
        submission.total,
        *boards_of(submission),
        round(slowest_ms(submission), 1) if submission.cases else "",
        peak_kb(submission) if submission.cases else "",
        cause_of(submission),
        submission.failure.case if submission.failure else "",
        " ".join(notes),
        *(passed.get(name, "") for name in groups),
    ]


def judgement_csv(judgement: Judgement) -> bytes:
    sizes: dict[str, int] = {}
    for submission in judgement.submissions:
        for name, (_, boards, _) in by_group(submission).items():
            sizes[name] = max(boards, sizes.get(name, 0))
    sizes.pop("", None)
    titles = (Msg("{group} (of {boards})", group=name, boards=n) for name, n in sizes.items())
    rows: list[list[Cell]] = [[*_HEADER, *titles]]
    rows += [_row(each, list(sizes)) for each in judgement.submissions]
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Korean Excel assumes CP949
