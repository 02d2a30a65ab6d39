"""Shows a failure on the terminal: the input, both answers, the best play and the mistake."""

import shlex
from collections.abc import Sequence
from dataclasses import replace

from judge._jury.checkers.comparison import is_wrong_word
from judge._model.costs import Cost
from judge._model.problem import Problem
from judge._model.puzzle import Frame
from judge._model.results import Failure, Finding, SubmissionResult
from judge._model.runs import Verdict
from judge._model.text import Msg, clip
from judge._report import costs, explanations
from judge._report.terminal.console import COLUMN_GAP, Console, padded, width_of
from judge._report.wording import as_text, locale, one_line, say

_MOST_LINES = (36, 12, 12)  # of the input, the expected output and the printed one
# Of an input that is too long to show whole, and of one whose size is what matters.
_LONG_INPUT_LINES, _STOPPED_LINES = 10, 3
_LONGEST_CALL, _SHORT_RESULT = 600, 40
_CAPTION_WIDTH = len(" (10)")  # no picture's column is taken to be narrower


def _picture(console: Console, frame: Frame) -> list[str]:
    """Draws a frame as lines. Marked cells are in brackets, so that it needs no colour."""
    width = max((width_of(cell) for row in frame.cells for cell in row), default=1)
    marked = set(frame.marked)

    def draw(row: int, column: int, cell: str) -> str:
        text, colour = padded(one_line(cell), width, right=True), frame.colors.get(cell, "")
        if (row, column) in marked:
            return console.styled(f"[{text}]", "bold", colour.replace("grey", ""))
        return f" {console.styled(text, colour)} "

    return [
        "".join(draw(r, c, cell) for c, cell in enumerate(row)) for r, row in enumerate(frame.cells)
    ]


def show_frames(console: Console, frames: Sequence[Frame], indent: int = 2) -> None:
    """Shows all the captions, and then the pictures in rows, which takes far fewer lines."""
    pictures = []
    for number, frame in enumerate(frames, 1):
        console.paragraph(console.styled(f"({number})", "grey"), say(frame.caption), indent=indent)
        pictures.append((f" ({number})", _picture(console, frame)))
    widest = max([_CAPTION_WIDTH, *(width_of(line) for _, lines in pictures for line in lines)])
    across = max(1, (console.text_width - indent + COLUMN_GAP) // (widest + COLUMN_GAP))
    for first in range(0, len(pictures), across):
        console.side_by_side(pictures[first : first + across], indent)


def translated_title(title: Msg | str) -> str:
    """Returns what follows a mistake's id on the terminal: its title, except in English."""
    return f"({one_line(say(title))})" if title and locale() != "en" else ""


def _show_call(console: Console, heading: Msg, failure: Failure, call: str) -> None:
    """Shows a failing call with both results, on one line if they fit, and whatever it printed."""
    is_obvious = failure.verdict is Verdict.WA and 0 < len(failure.printed) < _SHORT_RESULT
    console.heading(
        heading, f"({say(failure.reason)})" if failure.reason and not is_obvious else ""
    )
    parts = one_line(clip(call, _LONGEST_CALL)), one_line(say(explanations.result_of_call(failure)))
    line = "    ".join(parts).rstrip()
    for each in [line] if width_of(line) + 4 <= console.text_width else parts:
        console.write(f"    {each}")
    if failure.errors.strip():
        console.paragraph(Msg("It printed:"), indent=2)
        console.block(console.excerpt(failure.errors, most=10, tail=4))


def _show_listings(
    console: Console, heading: Msg, failure: Failure, function: str, is_short: bool
) -> None:
    """Shows a failure's input and outputs. In a short one, a wrong word needs no pointing out."""
    if call := explanations.call_of(function, failure):
        _show_call(console, heading, failure, call)
        return
    is_cut = failure.excerpts and (failure.excerpts.expected or failure.excerpts.printed)
    is_obvious = is_short and not is_cut and is_wrong_word(failure.reason)
    console.heading(
        heading, f"({say(failure.reason)})" if failure.reason and not is_obvious else ""
    )
    nothing = [console.styled(Msg("(nothing)"), "grey")]
    was_stopped = failure.verdict in (Verdict.TLE, Verdict.MLE)
    if failure.excerpts and failure.excerpts.input:
        kept = _STOPPED_LINES if was_stopped else _LONG_INPUT_LINES
        start = replace(failure.excerpts.input, lines=failure.excerpts.input.lines[:kept])
        failure = replace(failure, excerpts=replace(failure.excerpts, input=start))
    columns = [
        (title, console.excerpt(text, most) if text.strip() else nothing)
        for (title, text), most in zip(explanations.listings(failure), _MOST_LINES, strict=False)
    ]
    if not failure.expected and not failure.printed:  # as when it spoke with an interactor
        del columns[1:]
    console.side_by_side(columns)
    if failure.errors.strip() and failure.verdict is not Verdict.WA:
        console.paragraph(Msg("Its own message:"), indent=2)
        console.block(console.excerpt(failure.errors, most=10, tail=4))


def show_failure(console: Console, problem: Problem, failure: Failure, function: str) -> None:
    """Shows the first failing case with both answers."""
    heading = explanations.failure_heading(problem, failure)
    _show_listings(console, heading, failure, function, is_short=failure.expected.count(b"\n") < 2)


def show_first_found(console: Console, failure: Failure, function: str) -> None:
    """Shows the generated input that failed, before any shrinking."""
    _show_listings(
        console, explanations.FIRST_HEADING, replace(failure, errors=b""), function, is_short=True
    )


def show_smallest(console: Console, finding: Finding, function: str) -> None:
    """Shows the finding's input with both answers."""
    failure = explanations.smallest_failure(finding)
    _show_listings(
        console, explanations.input_heading(finding, function), failure, function, is_short=True
    )


def _show_cost(console: Console, submission: SubmissionResult, cost: Cost) -> None:
    """Shows how a program's cost grows, and the lines on which it lies."""
    console.write()
    if cost.sentences:
        console.paragraph(*cost.sentences)
    for line in costs.lines_to_show(cost):
        place = f"{explanations.source_place(submission, line.number, is_link=True)}:"
        console.paragraph(console.styled(place, "bold", "red"), *costs.about_line(cost, line))
        console.block(console.excerpt(costs.text_of(cost, line)))


def show_explanation(
    console: Console, problem: Problem, submission: SubmissionResult, finding: Finding
) -> None:
    """Shows all that is known of why it failed, and then of any wrong answer before that."""
    if finding.cost and (finding.cost.lines or finding.cost.sentences):
        _show_cost(console, submission, finding.cost)
    elif line := finding.faulty_line:
        place = explanations.source_place(submission, line.number, is_link=True)
        console.heading(f"{place}:", say(line.cause), colour="red")
        console.block(console.excerpt(line.text.strip()))
    for heading, frames in explanations.plays(finding):
        console.heading(heading)
        show_frames(console, frames)
    conclusions = explanations.conclusions(finding)
    if diagnosis := finding.diagnosis:
        name = console.styled(one_line(diagnosis.mistake), "bold", "yellow")
        title = translated_title(diagnosis.title)
        console.heading(Msg("Likely mistake:"), name, title, explanations.evidence(diagnosis))
        console.paragraph(say(diagnosis.advice), indent=2)
    elif conclusions:
        console.write()
    for conclusion in conclusions:
        console.paragraph(conclusion)
    if finding.trace and not (finding.diagnosis or finding.sibling):
        from judge._report.terminal.traces import show_telling_steps

        show_telling_steps(console, finding.trace)
    if finding.saved:
        console.write()
        folder = as_text(shlex.quote(str(finding.saved)))
        # With no problem to name, the folder of cases is the problem.
        how = f"--cases {folder}" if problem.folder else f"judge run {folder} FILE"
        if finding.smallest.is_answered:
            console.write(f"{say(Msg('Saved; judge on it alone with:'))} {how}")
        else:
            console.write(f"{say(Msg('Saved, with no answer, in:'))} {folder}")
    if finding.earlier:
        console.heading(explanations.EARLIER_HEADING, colour="yellow")
        show_smallest(console, finding.earlier, submission.function)
        show_explanation(console, problem, submission, finding.earlier)
