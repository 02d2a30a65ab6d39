"""Notices failures that are not about logic: stray prints, missing spaces and wrong labels."""

import re
from collections.abc import Callable

from judge._explain.inquiry import Inquiry
from judge._judging.runner import Runner
from judge._jury.draws import cheap_boards, everyday_families, packed
from judge._jury.jury import Jury
from judge._model.errors import Unsure
from judge._model.problem import Streams
from judge._model.results import Trial
from judge._model.runs import Verdict
from judge._model.text import Msg, clip

_DRAWS = 34
_BOARDS_PER_RUN = 3


def _lines(text: bytes) -> list[list[bytes]]:
    """Splits text into lines of words, without the blank ones."""
    return [line.split() for line in text.splitlines() if line.strip()]


def _among_other_lines(trial: Trial) -> bool:
    """Says whether each line of the answer ends some line of the output, in order."""
    printed = iter(_lines(trial.output))
    return all(
        any(line[-len(wanted) :] == wanted for line in printed) for wanted in _lines(trial.answer)
    )


def _at_either_end(trial: Trial) -> bool:
    """Says whether the output starts or ends with the answer. In the middle it may be chance."""
    printed, wanted = trial.output.split(), trial.answer.split()
    return wanted in (printed[: len(wanted)], printed[-len(wanted) :])


def _same_values(trial: Trial) -> bool:
    """Says whether each line ends with the right number, whatever comes before it."""
    printed, wanted = _lines(trial.output), _lines(trial.answer)
    last_numbers = [re.findall(rb"-?\d+", b" ".join(line))[-1:] for line in printed]
    return last_numbers == [line[-1:] for line in wanted]


def _run_together(trial: Trial) -> bool:
    """Says whether the output is the answer with some spaces left out."""
    printed, wanted = trial.output.split(), trial.answer.split()
    return len(printed) < len(wanted) and b"".join(printed) == b"".join(wanted)


def _label_slip(jury: Jury, trial: Trial) -> Msg:
    """Says what is wrong with the labels of an output whose numbers are right."""
    pairs = zip(_lines(trial.output), _lines(trial.answer), strict=True)
    printed, wanted = next(((p, w) for p, w in pairs if p != w), ([], []))
    printed_text, wanted_text = (
        clip(b" ".join(line).decode(errors="replace")) for line in (printed, wanted)
    )
    label = jury.structure.label_of(1).decode().strip()
    if len(printed) == 1 and printed == wanted[-1:]:
        return Msg(
            "The answers are right, but each line must start with its label, such as '{label}'.",
            label=label,
        )
    return Msg(
        "The answers are right, but a label is misnumbered or misspelt: '{printed}' should be "
        "'{wanted}'.",
        printed=printed_text,
        wanted=wanted_text,
    )


def _is_always(runner: Runner, failure: Trial, holds: Callable[[Trial], bool]) -> bool:
    """Says whether the failure is of some kind, and so is every failure on a range of inputs."""
    if not holds(failure):
        return False
    jury, answers = runner.jury, {failure.answer}
    boards = [[each] for each in cheap_boards(jury, everyday_families(jury), _DRAWS)]
    for drawn in packed(jury, boards, _BOARDS_PER_RUN):
        try:
            trial = runner.run_warm(drawn.data)
        except Unsure:
            continue
        if trial.verdict is not Verdict.AC and not (trial.verdict is Verdict.WA and holds(trial)):
            return False
        answers.add(trial.answer)
    # Where every answer is the same, being right on all of them shows nothing.
    return len(answers) > 1 or not boards


def _slip_in(runner: Runner, failure: Trial) -> Msg | None:
    """Says what is wrong with the form of an output, if its answers are right."""
    is_labelled = bool(runner.jury.structure.label)
    if not failure.answer.split():
        return None
    if _is_always(runner, failure, _run_together):
        return Msg("The answers are right, but spaces or line breaks are missing between them.")
    if is_labelled and _is_always(runner, failure, _same_values):
        return _label_slip(runner.jury, failure)
    if _is_always(runner, failure, _among_other_lines if is_labelled else _at_either_end):
        return Msg(
            "The right answers are there, among other output. Look for debug prints, which can go "
            "to standard error, or for a loop that runs too often."
        )
    return None


def find_format_slip(inquiry: Inquiry) -> Inquiry:
    """Looks for right answers in the wrong form."""
    if (
        not inquiry.is_open
        or inquiry.original.verdict is not Verdict.WA
        or inquiry.problem.protocol != Streams()
    ):
        return inquiry
    # The original has more ways to go wrong, and the smallest is what the report shows.
    slip = _slip_in(inquiry.runner, inquiry.original)
    if slip and inquiry.finding.steps:
        slip = _slip_in(inquiry.runner, inquiry.smallest) or slip
    return inquiry.found(slip=slip).settled() if slip else inquiry
