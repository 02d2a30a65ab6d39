"""Runs a problem's own programs, which are limited, and confined unless they are trusted."""

import re
import shutil
import signal
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from judge._files.folders import scratch_folder
from judge._files.reading import read_bytes
from judge._jury import testlib
from judge._model.data import Data
from judge._model.errors import JudgeError, OutOfResources, Stalled
from judge._model.problem import Command, Site
from judge._model.runs import MB, Limits, Outcome, Stop, Verdict
from judge._model.text import Msg, clip
from judge._process.client import launcher
from judge._process.protocol import Request
from judge._programs.builds import build, cached_build, with_intact_build
from judge._programs.languages.kind import SEED_ONLY
from judge._programs.outcomes import execute, interpret
from judge._programs.program import CompileError, Program
from judge._programs.recipes import MAX_EXECUTABLE_MB, Recipe, Source, read_project, read_source

LIMITS = Limits(seconds=60, memory_mb=2048, output_mb=256)
ICPC_ACCEPTS, ICPC_REJECTS = 42, 43
_OWN_FILES_MB = 1024
# A validator may refuse by assertion or by failing to parse. These can only be its own bugs.
_OWN_BUG = re.compile(
    rb"(?m)^(?:Name|UnboundLocal|Import|ModuleNotFound|Syntax|Indentation|Reference)Error\b"
)
_STACK_LINE = re.compile(r"\s+at |Node\.js v")
_CRASHES = (-signal.SIGSEGV, -signal.SIGBUS, -signal.SIGILL, -signal.SIGFPE, -signal.SIGKILL)


def _source_of(command: Command) -> Source:
    """Reads a program's files, with the headers that it gets from elsewhere."""
    if command.is_accepted_program:  # the files beside it are other programs
        source = read_source(command.path, command.language)
    else:
        source = read_project(command.path, command.language)
    headers = {path.name: read_bytes(path, MAX_EXECUTABLE_MB) for path in command.headers}
    companions = tuple((headers | dict(source.companions)).items())
    return replace(source, data=source.data + command.epilogue, companions=companions)


def _recipes(command: Command) -> list[Recipe]:
    """Lists the ways to build a problem's program, in the order in which they are tried."""
    recipe = Recipe(
        _source_of(command),
        command.site or Site(),
        is_jurys=not command.site,
        confined_to=command.confined_to,
        calls=command.calls,
    )
    return [replace(recipe, extra_flags=flags) for flags in command.flag_sets or [()]]


@cache
def _built(command: Command) -> Program:
    """Builds a program in the first way that works. A seeded one gets the seeding prelude."""
    recipes = _recipes(command)
    if command.seeded:
        from judge._jury.seeding import seeded

        if recipes[0].source.language.family == "python":
            # The prelude would put a syntax error off until the first run.
            _built(replace(command, seeded=False))
        for recipe in filter(None, map(seeded, recipes)):
            with suppress(CompileError):  # not every linker can wrap
                return build(recipe)
    for recipe in recipes[1:]:
        if program := cached_build(recipe):  # which saves failing at the first way again
            return program
    errors = []
    for recipe in recipes:
        try:
            return build(recipe)
        except CompileError as error:
            errors.append(error)
    raise does_not_compile(command.path.name, errors[0])


def jury_program(command: Command) -> Program:
    """Builds one of a problem's programs, once for each process."""
    has_arguments = command.args or command.case_files
    return _built(replace(command, args=(), case_files=None) if has_arguments else command)


def request_in(folder: Path, command: Command, limits: Limits, args: Sequence[str]) -> Request:
    """Makes the request that runs a program in a folder, whose files it may read and write."""
    request = jury_program(command).request(limits, args)
    return replace(request, folder=folder, scratch_mb=_OWN_FILES_MB)


def run_in(
    folder: Path, command: Command, data: Data, limits: Limits, args: Sequence[str]
) -> Outcome:
    """Runs a program in a folder, whose files it may read and write."""

    def run(program: Program) -> Outcome:
        request = replace(program.request(limits, args), folder=folder, scratch_mb=_OWN_FILES_MB)
        return interpret(program, launcher(str(command)).run(request, data), limits)

    return with_intact_build(jury_program(command), run)


def does_not_compile(name: str, error: CompileError) -> JudgeError:
    """Makes the error for a program of the jury's that cannot be built."""
    output = clip(error.output.strip(), 2000) or error.reason
    if error.reason and error.output.strip():
        output = Msg("{reason}\n{output}", reason=error.reason, output=output)
    return JudgeError(Msg("{name} does not compile:\n{output}", name=name, output=output))


def last_words(outcome: Outcome) -> str:
    """Gives the last line that a program wrote, which usually says why it gave up."""
    said = (outcome.run.errors or outcome.run.output).decode(errors="replace").strip()
    # Java and Node end with a stack or a version, after the line that says what went wrong.
    lines = [line for line in said.split("\n") if line.strip() and not _STACK_LINE.match(line)]
    return clip(lines[-1].strip(), 300) if lines else ""


def failure_of(name: object, outcome: Outcome) -> Msg:
    """Says how a program of the jury's failed."""
    said = last_words(outcome) if outcome.run.errors else ""
    reason = outcome.reason or Msg("exited with status {status}", status=0)
    return Msg("{name} failed: {error}", name=str(name), error=[reason, said] if said else reason)


def error_for(name: object, outcome: Outcome) -> JudgeError:
    """Makes the error for a program of the jury's that did not end well."""
    if outcome.run.stop is Stop.WALL:
        return Stalled(failure_of(name, outcome))
    ran_out = outcome.verdict in (Verdict.TLE, Verdict.MLE) or outcome.is_stack_overflow
    return (OutOfResources if ran_out else JudgeError)(failure_of(name, outcome))


def output_of(
    command: Command, data: bytes, args: Sequence[str] = (), seconds: float = LIMITS.seconds
) -> bytes:
    """Runs a generator or a reference, and gives what it printed."""
    program = jury_program(command)
    limits = replace(LIMITS, seconds=seconds)
    outcome = execute(program, data, limits, (*command.args, *args), role=str(command))
    if args and testlib.refused_options(outcome.run):
        # It may have taken SEED for a flag's value. The line is changed only after it has failed,
        # because testlib draws its random numbers from the very letters of its arguments.
        closed = testlib.with_last_option_closed(command.args)
        if closed != command.args:
            outcome = execute(program, data, limits, (*closed, *args), role=str(command))
    can_hide_seed = command.seeded and program.language.family == "python"
    if outcome.verdict is Verdict.RE and command.args and can_hide_seed:
        # It may refuse any argument but its own, as argparse does.
        again = execute(program, data, limits, (*command.args, SEED_ONLY, *args), role=str(command))
        outcome = again if again.verdict is Verdict.AC else outcome
    if outcome.verdict is not Verdict.AC:
        raise error_for(command, outcome)
    return outcome.run.output


def _run_among_own_files(validator: Command, data: bytes) -> Outcome:
    """Runs a validator in a copy of its folder, so that what it writes spoils no build."""
    program = jury_program(validator)
    source = program.recipe.source
    with scratch_folder() as folder:
        if source.language.family == "executable":  # `run` needs whatever `build` made
            shutil.copytree(program.folder, folder, symlinks=True, dirs_exist_ok=True)
        else:
            for name, body in ((source.name, source.data), *source.companions):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(body)
        if validator.case_files:
            shutil.copytree(validator.case_files, folder, dirs_exist_ok=True)
        return run_in(folder, validator, data, LIMITS, validator.args)


def complaint_about(validator: Command, data: bytes) -> Msg | None:
    """Gives a validator's reason for refusing an input, or None if it accepts it."""
    if validator.among_own_files:
        outcome = _run_among_own_files(validator, data)
    else:
        program = jury_program(validator)
        # With testlib, only reading millions of words can take many seconds.
        seconds = (validator.seconds or LIMITS.seconds) + 2 * len(data) // MB
        limits = replace(LIMITS, seconds=seconds)
        outcome = execute(program, data, limits, validator.args, role=str(validator))
    run = outcome.run
    if run.stop is Stop.WALL:
        raise Stalled(failure_of(validator, outcome))
    if run.stop is not Stop.NONE or run.exit_code in _CRASHES or _OWN_BUG.search(run.errors):
        raise JudgeError(failure_of(validator, outcome))
    if run.exit_code == (ICPC_ACCEPTS if validator.dialect == "icpc" else 0):
        return None
    said = last_words(outcome) or outcome.reason or Msg("exited with status {status}", status=0)
    return Msg("{name} refuses it: {said}", name=str(validator), said=said)
