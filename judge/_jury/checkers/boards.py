"""Finds which boards of a file an output has wrong."""

from judge._jury.checkers.check import check
from judge._jury.jury import Jury
from judge._model.results import Trial
from judge._model.runs import Verdict
from judge._model.text import Msg


def lines_by_board(jury: Jury, trial: Trial) -> list[tuple[bytes, bytes]]:
    """Gives the expected and the printed output of each board, as if it were the whole input."""
    count = jury.structure.count(trial.input)
    expected = jury.structure.outputs(count, trial.answer)
    printed = jury.structure.outputs(count, trial.output)
    return list(zip(expected, printed, strict=True))


def wrong_boards(jury: Jury, trial: Trial) -> dict[int, Msg | str]:
    """Finds the boards that the problem's own comparison rejects, by index, with the reasons."""
    # Only a checker needs the boards themselves, and splitting an input is slow.
    boards = jury.structure.parse(trial.input) if jury.problem.arbiter else None
    wrong = {}
    for index, (expected, printed) in enumerate(lines_by_board(jury, trial)):
        if expected != printed:
            verdict, reason = check(jury, boards[index] if boards else b"", expected, printed)
            if verdict is not Verdict.AC:
                wrong[index] = reason
    return wrong
