"""Prepares the call of a checker or interactor program, in the ICPC and testlib dialects."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from judge._files.folders import scratch_folder
from judge._jury import programs, testlib
from judge._model.data import Data, chunks_of
from judge._model.problem import Command
from judge._model.runs import Limits, Run, Stop

_SECONDS = 10
_FILES = {"icpc": ("input", "answer", "feedback/"), "testlib": ("input", "output", "answer")}


def limits_of(checker: Command) -> Limits:
    """Returns the usual limits of a checker, with any that its package sets in their place."""
    return replace(
        programs.LIMITS,
        seconds=checker.seconds or _SECONDS,
        memory_mb=checker.memory_mb or programs.LIMITS.memory_mb,
    )


def accepts(checker: Command, run: Run) -> bool:
    """Tells whether the checker ended by accepting the output in full."""
    if run.stop is not Stop.NONE:
        return False
    if checker.dialect == "icpc":
        return run.exit_code == programs.ICPC_ACCEPTS
    return run.exit_code == 0 and testlib.partial_score(run) is None


def gives_credit(checker: Command, run: Run) -> bool:
    """Tells whether the checker ended by accepting the output, or by awarding it something."""
    if checker.dialect == "icpc" or run.stop is not Stop.NONE:
        return accepts(checker, run)
    points = testlib.points_given(run)
    return accepts(checker, run) or bool(testlib.partial_score(run) or (points and points[0]))


@contextmanager
def checker_files(data: Data, answer: Data, output: Data) -> Iterator[Path]:
    """Makes a temporary folder with the files that a checker's arguments name."""
    with scratch_folder() as folder:
        (folder / "feedback").mkdir()
        for name, body in (("input", data), ("answer", answer), ("output", output)):
            with (folder / name).open("wb") as file:
                file.writelines(chunks_of(body))
        yield folder


def arguments(checker: Command, folder: Path, args: Sequence[str]) -> tuple[str, ...]:
    """Returns the checker's command line for the files in `folder`."""
    return (*(f"{folder}/{name}" for name in _FILES[checker.dialect]), *checker.args, *args)
