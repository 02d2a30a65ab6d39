"""Runs a problem's own programs. They are trusted: limited, but not confined."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from judge._model.errors import JudgeError
from judge._model.problem import Command
from judge._model.runs import Limits, Outcome, Stop, Verdict
from judge._model.text import Msg, clip
from judge._programs.builds import build
from judge._programs.outcomes import execute
from judge._programs.program import CompileError, Program
from judge._programs.recipes import Recipe, read_project

LIMITS = Limits(seconds=60, memory_mb=2048, output_mb=256)
ICPC_ACCEPTS, ICPC_REJECTS = 42, 43


@cache
def jury_program(path: Path) -> Program:
    try:
        return build(Recipe(read_project(path), trusted=True))
    except CompileError as error:
        raise does_not_compile(path.name, error) from None


def does_not_compile(name: str, error: CompileError) -> JudgeError:
    output = clip(error.output.strip(), 2000) or error.reason
    return JudgeError(Msg("{name} does not compile:\n{output}", name=name, output=output))


def last_words(outcome: Outcome) -> str:
    said = (outcome.run.errors or outcome.run.output).decode(errors="replace").strip()
    return clip(said.rpartition("\n")[2], 300)


def failure_of(name: object, outcome: Outcome) -> Msg:
    said = last_words(outcome) if outcome.run.errors else ""
    reason = outcome.reason or Msg("exited with status {status}", status=0)
    return Msg("{name} failed: {error}", name=str(name), error=[reason, said] if said else reason)


def output_of(command: Command, data: bytes, args: Sequence[str] = ()) -> bytes:
    outcome = execute(
        jury_program(command.path), data, LIMITS, (*command.args, *args), role=str(command)
    )
    if outcome.verdict is not Verdict.AC:
        raise JudgeError(failure_of(command, outcome))
    return outcome.run.output


def complaint_about(validator: Command, data: bytes) -> Msg | None:
    """None if the validator accepts the input."""
    outcome = execute(
        jury_program(validator.path), data, LIMITS, validator.args, role=str(validator)
    )
    if outcome.run.stop is not Stop.NONE:
        raise JudgeError(failure_of(validator, outcome))
    if outcome.run.exit_code == (ICPC_ACCEPTS if validator.dialect == "icpc" else 0):
        return None
    return Msg(
        "{name} refuses it: {said}", name=str(validator), said=last_words(outcome) or outcome.reason
    )
