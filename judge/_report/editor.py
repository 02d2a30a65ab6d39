"""Turns a check's result into what an editor shows, in the user's own language."""

from dataclasses import dataclass

from judge._model.results import Fix, StressResult, SubmissionResult
from judge._model.runs import Verdict
from judge._model.text import Msg, clip
from judge._report import costs, explanations, repairs, summaries
from judge._report.wording import VERDICT_WORDS, as_text, say

_LONGEST_TEXT = 300


@dataclass(frozen=True)
class MarkedLine:
    """A line to underline, counted from 1."""

    line: int
    message: str
    is_sure: bool  # or else it is only where the evidence points


@dataclass(frozen=True)
class LineEdit:
    """Lines that take the place of those from `start` up to `stop`, which count from 0."""

    start: int
    stop: int
    lines: tuple[str, ...]


@dataclass(frozen=True)
class QuickFix:
    """A tested fix."""

    title: str
    line: int
    edits: tuple[LineEdit, ...]


@dataclass(frozen=True)
class EditorReport:
    """All that an editor is told of one check."""

    verdict: str
    summary: str
    marks: tuple[MarkedLine, ...]
    fixes: tuple[QuickFix, ...]
    page: str


def _failing_input(submission: SubmissionResult) -> str:
    """Writes the smallest failing input, with both answers."""
    finding, failure = submission.finding, submission.failure
    failure = explanations.smallest_failure(finding) if finding else failure
    assert failure
    if call := explanations.call_of(submission.function, failure):
        return f"{clip(call, _LONGEST_TEXT)}\n{say(explanations.result_of_call(failure))}"
    parts = ((title, as_text(text).strip()) for title, text in explanations.listings(failure))
    return "\n".join(f"{say(title)}:\n{clip(text, _LONGEST_TEXT)}" for title, text in parts)


def _causes(result: StressResult) -> list[tuple[int, list[Msg | str], bool]]:
    """Lists the lines that are to blame, each with why, and with whether that is sure."""
    finding, repair = result.submission.finding, result.submission.repair
    found: list[tuple[int, list[Msg | str], bool]] = []
    if finding and (cost := finding.cost) and cost.lines:
        found.append(
            (cost.lines[0].number, [*costs.about_line(cost, cost.lines[0]), *cost.sentences], True)
        )
    elif finding and finding.faulty_line:
        found.append((finding.faulty_line.number, [finding.faulty_line.cause], True))
    for fix in repair.fixes[:1] if repair else ():
        found.append(
            (fix.lines[0], [repairs.heading(fix, True), repairs.passed(result.problem, fix)], True)
        )
    found += [(each.line, [each.reason], False) for each in (repair.suspects if repair else ())]
    if not found:
        found.append((1, [Msg("No line can be named. The page steps through the run.")], False))
    return list(
        {line: (line, words, is_sure) for line, words, is_sure in reversed(found)}.values()
    )[::-1]


def _quick_fix(result: StressResult, fix: Fix) -> QuickFix:
    """Restates a fix's diff as edits of whole lines."""
    edits = []
    for hunk in repairs.hunks(fix.diff):
        start, old = hunk[0].old_number - 1, [line for line in hunk if line.sign != "+"]
        new = tuple(line.text for line in hunk if line.sign != "-")
        edits.append(LineEdit(start, start + len(old), new))
    title = f"{say(repairs.heading(fix, True))} {say(repairs.passed(result.problem, fix))}"
    return QuickFix(title, fix.lines[0], tuple(edits))


def editor_report(result: StressResult, page: bytes) -> EditorReport:
    """Reports a check."""
    submission = result.submission
    verdict = submission.rejected or (
        submission.failure.verdict if submission.failure else Verdict.AC
    )
    words = say(summaries.guessed_finding(result) or f"{verdict} {say(VERDICT_WORDS[verdict])}")
    summary, marks = f"{summaries.named(result.problem)}: {words}", []
    if submission.failure:
        failing = _failing_input(submission)
        for line, reasons, is_sure in _causes(result):
            message = f"{words}. {' '.join(map(say, reasons))}\n{failing}"
            marks.append(MarkedLine(line, message, is_sure))
    elif submission.rejected:
        summary += f"\n{say(submission.reason)}{clip(submission.compiler_output, _LONGEST_TEXT)}"
    else:
        summary += f" {say(summaries.evidence(result))}"
    fixes = submission.repair.fixes if submission.repair else ()
    quick_fixes = tuple(_quick_fix(result, fix) for fix in fixes)
    return EditorReport(verdict.value, summary, tuple(marks), quick_fixes, page.decode())
