"""Shows the result of judge stress or judge fix."""

import shlex
from collections.abc import Sequence

from judge._model.results import StressResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._report.summaries import (
    DRAFT_HEADING,
    adapted_warning,
    caveats,
    draft_of,
    failed_a_case,
    guessed_finding,
    search_summary,
)
from judge._report.terminal import findings, repairs, run
from judge._report.terminal.console import Console
from judge._report.wording import one_line, say, unit_of

_MOST_DRAFT_LINES = 60


def _show_search(console: Console, result: StressResult) -> None:
    """Shows what was tried, and any counterexample."""
    problem, submission = result.problem, result.submission
    subject, failure = run.subject(problem, submission), submission.failure
    if submission.rejected:
        console.paragraph(subject, run.verdict_badge(console, submission.rejected))
        run.show_rejection(console, submission)
    elif failure:
        badge = run.verdict_badge(console, failure.verdict)
        if guess := guessed_finding(result):
            badge = console.styled(guess, "bold", "yellow")
        console.paragraph(subject, badge, search_summary(result))
        if failure.board and failure.verdict is not Verdict.WA:
            place = Msg(
                "It failed on {unit} {number} of a file of {count}.",
                unit=unit_of(problem, 1),
                number=failure.board,
                count=failure.boards,
            )
            console.paragraph(place, indent=2)
    else:
        console.paragraph(subject, console.styled(search_summary(result), "green"))
    if warning := adapted_warning(submission):
        console.paragraph(console.styled(warning, "yellow"), indent=2)
    run.show_notes(console, submission)
    if draft := draft_of(result):
        console.heading(DRAFT_HEADING)
        console.block(console.excerpt(draft, most=_MOST_DRAFT_LINES))
    if finding := submission.finding:
        if failure and finding.first and failure.input != finding.smallest.input:
            findings.show_first_found(console, failure, submission.function)
        findings.show_smallest(console, finding, submission.function)
        findings.show_explanation(console, problem, submission, finding)


def show_stress(
    console: Console, result: StressResult, replay: Sequence[str], fix_command: Sequence[str] = ()
) -> None:
    """Shows any failure with the command that finds it again, and its fix or how to seek one."""
    problem, submission = result.problem, result.submission
    if failed_a_case(result):
        run.show_one(console, problem, submission)
    else:
        _show_search(console, result)
        if submission.finding:
            console.write(f"{say(Msg('Replay with:'))} {one_line(shlex.join(replay))}")
    repairs.show_repair(console, problem, submission)
    run.show_caveats(console, caveats(result))
    repairs.show_fix_command(console, problem, submission, fix_command)
