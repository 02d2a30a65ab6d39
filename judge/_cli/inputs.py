"""The commands `judge solve`, `trace`, `gen`, `validate` and `infer`."""

import sys
from pathlib import Path

from judge._api import jobs
from judge._api.flags import Given
from judge._cli import shared
from judge._model.errors import InputError, UsageError, located
from judge._model.text import Msg
from judge._report.wording import as_text, say


def _read(path: Path | None) -> tuple[bytes, str]:
    """Reads an input from a file or from standard input, and gives the name to blame."""
    from judge._files.reading import MAX_INPUT_MB, read_bytes, read_stream

    if path and str(path) != "-":
        return read_bytes(path, MAX_INPUT_MB), str(path)
    name = say(Msg("standard input"))
    return read_stream(sys.stdin.buffer, name, MAX_INPUT_MB), name


def _print(data: bytes) -> None:
    """Prints an input or an answer: exactly into a pipe, and made safe on a terminal."""
    console = shared.out()
    console.write_exactly(as_text(data) if console.is_terminal else data.decode(errors="replace"))


def solve(given: Given) -> None:
    """Print the reference's answer.

    Example: judge solve 13460 board.txt --explain
    """
    from judge._commands.inputs import with_working_programs
    from judge._jury.jury import Jury
    from judge._jury.oracle import Oracle

    jury = Jury(with_working_programs(jobs.load(given["problem"], given)))
    explain = "explain" in given
    if explain and not jury.problem.teaching.explainer:
        raise UsageError(
            Msg("{problem} has no 'explain' in its problem.yaml", problem=jury.problem.id)
        )
    data = jury.clean_file(*_read(given.get("file")))
    answer = Oracle(jury).answer(data)
    if not explain:
        _print(answer)
        return
    from judge._report.terminal.findings import show_frames

    boards = jury.structure.parse(data)
    answers = answer.splitlines(keepends=True) if len(boards) > 1 else [answer]
    for board, line in zip(boards, answers, strict=False):
        _print(line)
        show_frames(shared.out(), jury.frames(jury.problem.teaching.explainer, board))


def trace(given: Given) -> None:
    """Show what a program does on an input, line by line.

    Example: judge trace sol.py input.txt --html trace.html
    """
    from judge._report.outputs import print_trace

    with jobs.trace(given, _read(given.get("input_file"))[0]) as result:
        print_trace(shared.out(), result, "json" in given)


def gen(given: Given) -> None:
    """Print one generated input.

    Example: judge gen 5656 --family top-row --seed 7
    """
    from judge._commands.inputs import family_names, generate

    loaded = jobs.load(given["problem"], given)
    if "families" in given:
        _print("".join(f"{name}\n" for name in family_names(loaded)).encode())
    else:
        _print(generate(loaded, given.get("family"), given.get("seed"), given.get("size", 50)))


def validate(given: Given) -> int:
    """Say whether inputs obey the statement.

    Example: judge validate 5656 my-board.txt
    """
    from judge._jury.jury import Jury

    jury = Jury(jobs.load(given["problem"], given))
    if not jury.problem.can_validate:
        raise UsageError(Msg("{problem} has no validator", problem=jury.problem.id))
    status = 0
    for data, name in map(_read, given["files"]):
        try:
            jury.clean(data, typed=True)
            shared.out().paragraph(located(name, None, Msg("valid")))
        except InputError as error:
            shared.out().paragraph(located(name, error.line, error.cause))
            status = 1
    return status


def infer(given: Given) -> None:
    """Draft an input description from samples, or from a statement.

    Example: judge infer ./samples > input.txt
    """
    from judge._commands import inputs
    from judge._report.wording import one_line, say

    text, doubts = inputs.infer(given["files"])
    comments = "".join(f"    # {one_line(say(each))}\n" for each in doubts)
    _print((text + comments).encode())
