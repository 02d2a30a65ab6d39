"""Puts fixes and suspect lines into words, for every kind of report."""

import re
from dataclasses import dataclass, field

from judge._model.problem import Problem
from judge._model.results import Fix, SubmissionResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._report.wording import as_text, duration, unit_of

SUSPECTS_HEADING = Msg("No fix was found. The evidence points to:")
STILL_FAILS = Msg("It is no fix, since it still fails on:")
CLASS_HINT = Msg("To look for the faulty line of each, and a tested fix, add --fix.")
_HUNK_HEADING = re.compile(r"@@ -(\d+),\d+ \+(\d+)")


@dataclass(frozen=True)
class DiffLine:
    """A line that a diff keeps, removes or adds.

    On the side that lacks it, it has the number of the line that follows.
    """

    sign: str
    text: str
    old_number: int
    new_number: int


@dataclass(frozen=True)
class Place:
    """Neighbouring lines that a fix changes."""

    name: Msg
    rows: list[tuple[str, str]] = field(default_factory=list)  # a diff's sign, and safe text


def line_words(*numbers: int) -> Msg:
    """Names some lines of a source."""
    if len(numbers) == 1:
        return Msg("line {number}", number=numbers[0])
    return Msg("lines {numbers}", numbers=sorted(numbers))


def heading(fix: Fix, is_best: bool) -> Msg:
    """Says where a fix is."""
    if is_best:
        return Msg("A fix, on {lines}.", lines=line_words(*fix.lines))
    return Msg("Another, on {lines}:", lines=line_words(*fix.lines))


def passed(problem: Problem, fix: Fix) -> Msg:
    """Says what the mended program passed."""
    cases = Msg("the only case") if fix.cases == 1 else Msg("all {count:,} cases", count=fix.cases)
    inputs = Msg("{count:,} new {units}", count=fix.inputs, units=unit_of(problem, fix.inputs))
    tests = cases if fix.cases else inputs
    if fix.cases and fix.inputs:
        tests = Msg("{cases} and {inputs}", cases=cases, inputs=inputs)
    if fix.slowest_ms is not None:
        return Msg(
            "It passes {tests}, the slowest in {time}.", tests=tests, time=duration(fix.slowest_ms)
        )
    return Msg("It passes {tests}.", tests=tests)


def hunks(diff: str) -> list[list[DiffLine]]:
    """Reads a unified diff, and gives the lines of each of its hunks."""
    found: list[list[DiffLine]] = []
    old_number = new_number = 0
    for line in diff.split("\n")[2:]:
        sign = line[:1]
        if start := _HUNK_HEADING.match(line):
            found.append([])
            old_number, new_number = int(start[1]), int(start[2])
        elif found and sign in ("-", "+", " "):
            found[-1].append(DiffLine(sign, line[1:], old_number, new_number))
            old_number += sign != "+"
            new_number += sign != "-"
    return found


def places(diff: str) -> list[Place]:
    """Lists the lines that a diff removes and adds. An insertion has the line that follows it."""
    found: list[Place] = []
    for hunk in hunks(diff):
        place = None
        for line in hunk:
            row = (line.sign, as_text(line.text).expandtabs(4))
            if line.sign == " ":
                if place and place.rows[0][0] == "+":
                    place.rows.append(row)
                place = None
                continue
            if place is None:
                place = Place(line_words(line.old_number))
                found.append(place)
            place.rows.append(row)
    return found


def is_worth_seeking(problem: Problem, submission: SubmissionResult) -> bool:
    """Says whether no fix was sought for a failing program that could have one."""
    failure = submission.failure
    if not failure or failure.verdict is Verdict.JE or submission.repair or problem.interactor:
        return False
    from judge._programs.languages.table import languages
    from judge._source.syntax import grammar_of

    language = languages().get(submission.language)
    return bool(language and grammar_of(language))
