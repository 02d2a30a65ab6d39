"""Shows fixes and suspect lines on the terminal, and how to ask for them."""

import shlex
from collections.abc import Sequence

from judge._model.problem import Problem
from judge._model.results import Repair, RunResult, SubmissionResult
from judge._model.text import Msg
from judge._report import repairs
from judge._report.explanations import source_place
from judge._report.terminal.console import Console
from judge._report.wording import one_line, say

_COLOURS = {"-": "red", "+": "green", " ": "grey"}


def _show_changes(console: Console, diff: str) -> None:
    """Shows the lines that a fix removes and adds, and where they are if they are apart."""
    places = repairs.places(diff)
    for place in places:
        if len(places) > 1:
            console.paragraph(console.styled(place.name, "grey"), indent=2)
        console.block([console.styled(sign + text, _COLOURS[sign]) for sign, text in place.rows])


def _show(
    console: Console, problem: Problem, submission: SubmissionResult, whose: str = ""
) -> None:
    """Shows a repair. One that says `whose` it is stands among others, so has only its best fix."""
    repair = submission.repair
    assert repair
    console.write()
    if repair.fixes:
        best, *others = repair.fixes
        title = console.styled(repairs.heading(best, is_best=True), "bold", "green")
        place = whose or f"{source_place(submission, best.lines[0], is_link=True)}:"
        console.paragraph(place, title, repairs.passed(problem, best))
        _show_changes(console, best.diff)
        for fix in [] if whose else others:
            console.paragraph(repairs.heading(fix, is_best=False))
            _show_changes(console, fix.diff)
    elif repair.other_runtime:
        console.paragraph(whose, console.styled(repair.other_runtime, "bold", "green"))
    elif repair.suspects:
        console.paragraph(whose, console.styled(repairs.SUSPECTS_HEADING, "bold", "yellow"))
        for suspect in repair.suspects:
            place = console.styled(
                f"{source_place(submission, suspect.line, is_link=True)}:", "bold"
            )
            console.paragraph(place, suspect.reason, indent=2)
            if suspect.still_fails is None:
                console.block(console.excerpt(suspect.text.strip()))
                continue
            _show_changes(console, suspect.diff)
            console.paragraph(repairs.STILL_FAILS, indent=2)
            console.block(console.excerpt(suspect.still_fails, most=6))
    elif whose:
        console.paragraph(whose, *repair.notes)
        return
    for note in repair.notes:
        console.paragraph(note)


def _has_news(repair: Repair) -> bool:
    """Says whether there is anything to show of a repair."""
    return bool(repair.fixes or repair.other_runtime or repair.suspects or repair.notes)


def show_repair(console: Console, problem: Problem, submission: SubmissionResult) -> None:
    """Shows a lone program's fixes or suspect lines, if they were sought."""
    if submission.repair and _has_news(submission.repair):
        _show(console, problem, submission)


def show_class_repairs(console: Console, runs: Sequence[RunResult]) -> None:
    """Shows the best fix or the suspect lines of each program, or else how to ask for them."""
    judged = [(run.problem, each) for run in runs for each in run.submissions]
    for problem, each in judged:
        if each.repair and _has_news(each.repair):
            _show(console, problem, each, whose=f"{one_line(each.name)}:")
    if any(each.repair for _, each in judged):
        return
    if any(repairs.is_worth_seeking(problem, each) for problem, each in judged):
        console.paragraph(repairs.CLASS_HINT)


def show_fix_command(
    console: Console, problem: Problem, submission: SubmissionResult, command: Sequence[str]
) -> None:
    """Shows the command that looks for a fix, if it could find one."""
    if command and repairs.is_worth_seeking(problem, submission):
        console.write()
        advice = say(Msg("To look for the line, and a tested fix:"))
        console.write(f"{advice} {one_line(shlex.join(command))}")
