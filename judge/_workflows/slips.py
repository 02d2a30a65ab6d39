"""Failures that are not about logic: stray prints, wrong labels, or the wrong problem."""

import re
from collections.abc import Callable
from itertools import islice

from judge._checkers.boards import label_of
from judge._checkers.check import check
from judge._model.errors import InputError
from judge._model.results import Trial
from judge._model.runs import Verdict
from judge._model.text import Msg, clip
from judge._problems.catalog import siblings_of
from judge._problems.jury import Jury
from judge._workflows.probes import everyday_families, probes
from judge._workflows.tester import Tester

_PROBES = 34
_BOARDS_PER_PROBE = 3
_SIBLING_PROBES = 120


def _lines(text: bytes) -> list[list[bytes]]:
    return [line.split() for line in text.splitlines() if line.strip()]


def _among_other_lines(trial: Trial) -> bool:
    printed = iter(_lines(trial.output))
    return all(
        any(line[-len(wanted) :] == wanted for line in printed) for wanted in _lines(trial.answer)
    )


def _at_either_end(trial: Trial) -> bool:
    """For bare answers, which turn up in the middle of debug output by chance."""
    printed, wanted = trial.output.split(), trial.answer.split()
    return wanted in (printed[: len(wanted)], printed[-len(wanted) :])


def _same_values(trial: Trial) -> bool:
    printed, wanted = _lines(trial.output), _lines(trial.answer)
    last_numbers = [re.findall(rb"-?\d+", b" ".join(line))[-1:] for line in printed]
    return last_numbers == [line[-1:] for line in wanted]


def _run_together(trial: Trial) -> bool:
    printed, wanted = trial.output.split(), trial.answer.split()
    return len(printed) < len(wanted) and b"".join(printed) == b"".join(wanted)


def _label_slip(jury: Jury, trial: Trial) -> Msg:
    assert jury.problem.batch
    pairs = zip(_lines(trial.output), _lines(trial.answer), strict=True)
    printed, wanted = next(((p, w) for p, w in pairs if p != w), ([], []))
    printed_text, wanted_text = (
        clip(b" ".join(line).decode(errors="replace")) for line in (printed, wanted)
    )
    label = label_of(jury.problem.batch, 1).decode()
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


def find_slip(tester: Tester, failure: Trial) -> Msg | None:
    """Claims that the answers are right only if they are on a range of other inputs too."""
    jury, batch = tester.jury, tester.jury.problem.batch
    labelled = bool(batch and batch.label)
    if failure.verdict is not Verdict.WA or jury.problem.interactive or not failure.answer.split():
        return None
    trials = [failure]

    def always(holds: Callable[[Trial], bool]) -> bool:
        if len(trials) == 1 and holds(failure) and jury.families:
            boards = list(probes(jury, everyday_families(jury), _PROBES))
            step = _BOARDS_PER_PROBE if batch else 1
            trials.extend(
                tester.quick(jury.join(boards[i : i + step])) for i in range(0, len(boards), step)
            )
        return all(
            trial.verdict is Verdict.AC or (trial.verdict is Verdict.WA and holds(trial))
            for trial in trials
        )

    if always(_run_together):
        return Msg("The answers are right, but spaces or line breaks are missing between them.")
    if labelled and always(_same_values):
        return _label_slip(jury, failure)
    if always(_among_other_lines if labelled else _at_either_end):
        return Msg(
            "The right answers are there, among other output. Remove the debug prints, or send "
            "them to standard error."
        )
    return None


def solved_sibling(tester: Tester, failure: Trial) -> str | None:
    """The id of a problem with the same input whose answers this program gives."""

    def solves(sibling: Jury, trial: Trial) -> bool:
        try:
            verdict, _ = check(
                sibling, trial.input, sibling.solve(sibling.clean(trial.input)), trial.output
            )
        except InputError:
            return False
        return verdict is Verdict.AC and trial.verdict in (Verdict.AC, Verdict.WA)

    jury = tester.jury
    siblings = [each for each in map(Jury, siblings_of(jury.problem)) if solves(each, failure)]
    count = _SIBLING_PROBES if tester.starts_quickly else _PROBES
    for board in islice(probes(jury, everyday_families(jury), count), count if siblings else 0):
        trial = tester.quick(board)
        if not (siblings := [each for each in siblings if solves(each, trial)]):
            break
    return siblings[0].problem.id if siblings else None
