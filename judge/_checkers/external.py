"""Checkers that are programs, in the ICPC and testlib dialects."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from judge._files.folders import remove_tree, session_folder
from judge._model.problem import Command
from judge._model.runs import Limits, Outcome, Stop, Verdict
from judge._model.text import Msg, clip
from judge._problems import commands
from judge._programs.outcomes import execute

LIMITS = replace(commands.LIMITS, seconds=10)
_VERDICTS = {
    "icpc": {commands.ICPC_ACCEPTS: Verdict.AC, commands.ICPC_REJECTS: Verdict.WA},
    # 4 and 8 are testlib's "extra output" and "unexpected end", both the contestant's doing.
    "testlib": {0: Verdict.AC} | dict.fromkeys((1, 2, 4, 8), Verdict.WA),
}
_TESTLIB_POINTS = 7
# A runtime that dies of an exception also exits with 1, which must not be read as WA.
_CRASH_MARK = re.compile(
    rb"Traceback \(most recent call last\)|Exception in thread|\nNode\.js v|goroutine "
    rb"|: (?:line )?\d+: (?:[Ss]yntax error|.* not found)"  # a shell's
)


def limits_of(checker: Command) -> Limits:
    return replace(LIMITS, seconds=checker.seconds) if checker.seconds else LIMITS


def accepts(checker: Command, exit_code: int) -> bool:
    return _VERDICTS[checker.dialect].get(exit_code) is Verdict.AC


@contextmanager
def checker_files(data: bytes, answer: bytes, output: bytes) -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="check-", dir=session_folder()))
    try:
        (folder / "feedback").mkdir()
        for name, body in (("input", data), ("answer", answer), ("output", output)):
            (folder / name).write_bytes(body)
        yield folder
    finally:
        remove_tree(folder)


def arguments(checker: Command, folder: Path, args: Sequence[str]) -> tuple[str, ...]:
    names = (
        ("input", "answer", "feedback/")
        if checker.dialect == "icpc"
        else ("input", "output", "answer")
    )
    return (*(f"{folder}/{name}" for name in names), *checker.args, *args)


def ruling(checker: Command, outcome: Outcome, folder: Path) -> tuple[Verdict, Msg | str]:
    run = outcome.run
    verdict = _VERDICTS[checker.dialect].get(run.exit_code)
    if checker.dialect == "testlib" and run.exit_code == _TESTLIB_POINTS:
        return Verdict.JE, Msg(
            "{name} gives points, and scoring is not supported", name=str(checker)
        )
    crashed = run.exit_code in (1, 2) and _CRASH_MARK.search(run.errors)
    if not verdict or crashed or run.stop is not Stop.NONE:
        return Verdict.JE, commands.failure_of(checker, outcome)
    if verdict is Verdict.AC:
        return verdict, ""
    written = (folder / "feedback" / name for name in ("judgemessage.txt", "teammessage.txt"))
    said = next(
        (path.read_text("utf-8", "replace").strip() for path in written if path.is_file()), ""
    )
    return verdict, clip(said, 300) or commands.last_words(outcome)


def ask_checker(
    checker: Command, data: bytes, answer: bytes, output: bytes, args: Sequence[str]
) -> tuple[Verdict, Msg | str]:
    program = commands.jury_program(checker.path)
    with checker_files(data, answer, output) as folder:
        outcome = execute(
            program, output, limits_of(checker), arguments(checker, folder, args), role="checker"
        )
        return ruling(checker, outcome, folder)
