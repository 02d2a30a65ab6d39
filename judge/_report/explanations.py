"""Puts into words why a submission failed, for every kind of report."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from judge._model.problem import Problem
from judge._model.puzzle import Frame
from judge._model.results import (
    Diagnosis,
    Excerpt,
    Excerpts,
    Failure,
    Finding,
    SubmissionResult,
)
from judge._model.runs import Verdict
from judge._model.text import Msg, clip
from judge._report.repairs import line_words
from judge._report.wording import one_line, say, unit_of

EARLIER_HEADING = Msg("Before it stopped, it had already given a wrong answer")
FIRST_HEADING = Msg("The input as it was first found")
WHOLE_INPUT_BYTES = 8192  # a failure keeps no more of its input
_LONGEST_VALUE = 300


@dataclass(frozen=True)
class Cause:
    """A known mistake, a sibling problem, a slip in the output's form, or a faulty line."""

    name: Msg | str
    advice: Msg | str = ""
    title: Msg | str = ""
    is_known_mistake: bool = False  # then the name is its id, which is never translated


def _solves_sibling(sibling: str) -> Msg:
    """Returns the sentence that says which other problem a program solves."""
    return Msg("This program solves {sibling}, a sibling of this problem.", sibling=sibling)


def _shareable_cause(finding: Finding | None) -> Cause | None:
    """Returns the finding's cause, if it is one that other submissions could have too."""
    if finding is None:
        return None
    if diagnosis := finding.diagnosis:
        return Cause(diagnosis.mistake, diagnosis.advice, diagnosis.title, is_known_mistake=True)
    if sibling := finding.sibling:
        return Cause(Msg("solves {sibling}", sibling=sibling), _solves_sibling(sibling))
    if finding.slip:
        advice = Msg("The logic may be right, but the output is not in the form that is asked for.")
        return Cause(Msg("output format"), advice)
    return None


def cause_of(submission: SubmissionResult) -> Cause | None:
    """Returns the best short account of why a submission failed, if there is any."""
    finding, repair = submission.finding, submission.repair
    if repair and repair.fixes and not submission.mistake:
        return Cause(line_words(repair.fixes[0].lines[0]))
    if finding is None:
        return None
    if cause := _shareable_cause(finding):
        return cause
    if finding.faulty_line:
        return Cause(line_words(finding.faulty_line.number))
    if finding.cost and finding.cost.lines:
        return _shareable_cause(finding.earlier) or Cause(line_words(finding.cost.lines[0].number))
    return _shareable_cause(finding.earlier)


def common_causes(submissions: Sequence[SubmissionResult]) -> list[tuple[Cause, list[int]]]:
    """Returns each cause with the indexes of the submissions that have it, commonest first."""
    holders: dict[Cause, list[int]] = {}
    for index, submission in enumerate(submissions):
        if submission.finding is None:
            continue
        for finding in (submission.finding, submission.finding.earlier):
            cause = _shareable_cause(finding)
            if cause and index not in holders.setdefault(cause, []):
                holders[cause].append(index)
    return sorted(holders.items(), key=lambda item: len(item[1]), reverse=True)


def smallest_failure(finding: Finding) -> Failure:
    """Gives a finding's input as a failure of no case, so that a report shows both alike."""
    trial = finding.smallest
    reason, errors = trial.outcome.reason, trial.outcome.run.errors
    texts = trial.input, trial.answer, trial.output
    return Failure(
        "",
        trial.verdict,
        reason,
        *texts,
        errors,
        excerpts=trial.excerpts,
        is_answered=trial.is_answered,
    )


def _written_out(excerpt: Excerpt) -> bytes:
    """Writes an excerpt's lines, numbered if one is marked, with a count of those left out."""
    lines, last = list(excerpt.lines), excerpt.first + len(excerpt.lines) - 1
    if excerpt.marked:
        width = len(f"{last:,}")
        for index, number in enumerate(range(excerpt.first, last + 1)):
            mark = ">" if number == excerpt.marked else " "
            lines[index] = f"{mark} {number:>{width},} | ".encode() + lines[index]
    if excerpt.first > 1:
        above = Msg("... {count:line|lines} above", count=excerpt.first - 1)
        lines.insert(0, say(above).encode())
    if last < excerpt.total:
        below = Msg("... {count:more line|more lines}", count=excerpt.total - last)
        lines.append(say(below).encode())
    return b"\n".join(lines)


def listings(failure: Failure, whole_up_to: int = 0) -> list[tuple[Msg, bytes]]:
    """Gives a failure's input and both outputs, each with its title.

    An excerpt stands for a long text. A report that has room shows the input whole, if it has no
    more bytes than `whole_up_to`.
    """
    excerpts = failure.excerpts or Excerpts()
    parts = [
        (Msg("Input"), failure.input, None if len(failure.input) < whole_up_to else excerpts.input),
        (Msg("Expected"), failure.expected, excerpts.expected),
        (Msg("Printed"), failure.printed, excerpts.printed),
    ]
    was_stopped = failure.verdict in (Verdict.TLE, Verdict.MLE)
    if was_stopped and (excerpts.expected or excerpts.printed or excerpts.input):
        del parts[1:]  # how far it had come says nothing
    elif not failure.is_answered:
        del parts[1]
    return [(title, _written_out(part) if part else text) for title, text, part in parts]


def call_of(function: str, failure: Failure) -> str | None:
    """Writes a failure's input as the call that a student would write, if it is one."""
    if not function:
        return None
    arguments = map(spaced, failure.input.splitlines())
    return f"{function}({', '.join(filter(None, arguments))})"


def spaced(value: bytes) -> str:
    """Writes a JSON value with a space after each comma that is not in a string."""
    text = value.decode(errors="replace").strip()
    return re.sub(r'("(?:\\.|[^"\\])*")|,\s*', lambda found: found[1] or ", ", text)


def result_of_call(failure: Failure) -> Msg | str:
    """Sets what a call returned beside what was expected."""
    expected, returned = (
        clip(spaced(each), _LONGEST_VALUE) for each in (failure.expected, failure.printed)
    )
    if returned and failure.is_answered and failure.verdict in (Verdict.WA, Verdict.JE):
        return Msg("expected {expected}, returned {returned}", expected=expected, returned=returned)
    return Msg("expected {expected}", expected=expected) if expected else ""


def failure_heading(problem: Problem, failure: Failure) -> Msg:
    """Names the first failing case, and the board at fault if the case holds several."""
    place: Msg | str = failure.case
    if failure.board:
        place = Msg(
            "{case}, {unit} {number} of {count}",
            case=failure.case,
            unit=unit_of(problem, 1),
            number=failure.board,
            count=failure.boards,
        )
    return Msg("First failure: {place}", place=place)


def input_heading(finding: Finding, function: str = "") -> Msg:
    """Returns a heading for the finding's input that claims no more than shrinking showed."""
    if not finding.steps:
        return Msg("Failing call") if function else Msg("Failing input")
    if finding.out_of_budget:
        return Msg("Smaller failing call") if function else Msg("Smaller failing input")
    return Msg("Smallest failing call") if function else Msg("Smallest failing input")


def evidence(diagnosis: Diagnosis) -> Msg:
    """Says on how many inputs the program did just what the known mistake does."""
    return Msg(
        "(matches on all {count} inputs tried, {telling} of them wrong in the same way)",
        count=diagnosis.probes,
        telling=diagnosis.telling,
    )


def remarks(finding: Finding) -> list[Msg]:
    """Returns what was seen of the program: any slip, the notes, and any pattern in its outputs."""
    return [remark for remark in (finding.slip, *finding.notes, finding.pattern) if remark]


def conclusions(finding: Finding) -> list[Msg]:
    """Returns all that there is to say beside any named mistake."""
    found = remarks(finding)
    if finding.sibling:
        found.insert(0, _solves_sibling(finding.sibling))
    elif finding.diagnosed and not finding.diagnosis:
        found.append(Msg("No known mistake matches."))
    return found


def plays(finding: Finding) -> list[tuple[Msg, Sequence[Frame]]]:
    """Returns the heading and frames of each play that can be drawn, the program's own first."""
    both = [
        (Msg("The program's own moves"), finding.own_frames),
        (Msg("The reference's play"), finding.frames),
        (Msg("The input, drawn"), finding.grids),
    ]
    return [(heading, frames) for heading, frames in both if frames]


def source_place(submission: SubmissionResult, line: int, is_link: bool = False) -> str:
    """Names a line as compilers do, such as main.c:12. A link has the path that the user gave."""
    return f"{one_line(submission.file if is_link else Path(submission.file).name)}:{line}"
