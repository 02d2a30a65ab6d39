"""Sets a program talking to a problem's interactor, and gets answers from a reference that way."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from judge._jury import programs as commands
from judge._jury.checkers.calls import accepts, arguments, checker_files, gives_credit, limits_of
from judge._model.errors import JudgeError
from judge._model.problem import Command, Problem
from judge._model.runs import Stop, Verdict
from judge._model.text import Msg
from judge._process.conversation import Conversation, converse
from judge._process.protocol import Request
from judge._programs.outcomes import interpret
from judge._programs.recipes import read_project


def talk(request: Request, interactor: Command, folder: Path, args: Sequence[str]) -> Conversation:
    """Runs a program against the interactor, which is given the files in `folder`."""
    limits, words = limits_of(interactor), arguments(interactor, folder, args)
    if interactor.is_confined:  # it could open the files from nowhere else
        theirs = commands.request_in(folder, interactor, limits, words)
    else:
        theirs = commands.jury_program(interactor).request(limits, words)
    return converse(request, theirs, partial(gives_credit, interactor))


def written_in(folder: Path) -> bytes:
    """Returns what a testlib interactor left in its output file."""
    path = folder / "output"
    return path.read_bytes() if path.is_file() else b""


def interactor_arguments(problem: Problem, case_args: Sequence[str] = ()) -> tuple[str, ...]:
    """Returns the arguments for comparing outputs, if the interactor is the one to take them."""
    interactor, args = problem.interactor, (*problem.answers.checker_args, *case_args)
    assert interactor
    if not args or interactor.dialect == "icpc":
        return args
    # testlib.h takes a fourth argument for the name of a report file, and refuses more.
    if problem.answers.checker or b"registerInteraction" in read_project(interactor.path).data:
        return ()
    return args


def interactive_answer(problem: Problem, data: bytes) -> bytes:
    """Returns what the interactor writes to its output file when it talks to the reference."""
    interactor, reference = problem.interactor, problem.answers.reference
    assert interactor
    if not isinstance(reference, Command) or interactor.dialect == "icpc":
        return b""
    program = commands.jury_program(reference)
    request = program.request(commands.LIMITS, reference.args)
    with checker_files(data, b"", b"") as folder:
        runs = talk(request, interactor, folder, interactor_arguments(problem))
        answer = written_in(folder)
    own = interpret(program, runs.program, commands.LIMITS)
    # Whether its points are full marks is for `judge verify` to say.
    accepted = (gives_credit if problem.scoring else accepts)(interactor, runs.interactor)
    if own.verdict is not Verdict.AC and runs.program.stop is not Stop.ASKED:
        raise JudgeError(commands.failure_of(reference, own))
    if not accepted:
        theirs = interpret(
            commands.jury_program(interactor), runs.interactor, limits_of(interactor)
        )
        raise JudgeError(
            Msg(
                "{interactor} does not accept the reference {reference}: {said}",
                interactor=str(interactor),
                reference=str(reference),
                said=commands.last_words(theirs) or theirs.reason,
            )
        )
    return answer
