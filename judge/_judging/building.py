"""The task that builds a submission, and checks that the machine can confine it."""

import logging
from dataclasses import dataclass, replace

from judge._judging.settings import Options
from judge._model.errors import JudgeError
from judge._model.results import SubmissionResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._pool.base import Pool
from judge._process.client import launcher
from judge._programs.adapt.refusals import refusals
from judge._programs.builds import build, build_key
from judge._programs.one_file import own_file_notes
from judge._programs.program import CompileError
from judge._programs.recipes import Recipe
from judge._programs.solution_only import script_notes

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BuildResult:
    """What building a program came to."""

    language: str
    notes: tuple[Msg, ...] = ()
    rejected: Verdict | None = None
    reason: Msg | str = ""
    compiler_output: str = ""
    build: str = ""  # changes with the source, the flags and the compiler that was used
    is_unchanged: bool = False  # it was built exactly as --strict would build it
    function: str = ""  # that is called, if the problem asks for one

    def applied_to(self, submission: SubmissionResult) -> SubmissionResult:
        """Gives the submission's result as it stands once it has been built."""
        return replace(
            submission,
            language=self.language,
            function=self.function,
            notes=self.notes,
            rejected=self.rejected,
            reason=self.reason,
            compiler_output=self.compiler_output,
            finished=self.rejected is not None,
        )


def rejection(error: Exception, language: str, notes: tuple[Msg, ...] = ()) -> BuildResult:
    """Turns whatever goes wrong with one submission into its result, so that it stops no other."""
    if isinstance(error, CompileError):
        return BuildResult(language, notes, Verdict.CE, error.reason, error.output)
    if isinstance(error, JudgeError):
        reason = error.message
    elif isinstance(error, OSError):
        reason = Msg("the system refused: {cause}", cause=str(error))
    else:
        _log.info("internal error", exc_info=error)
        reason = Msg(
            "internal error ({cause}); -v shows where", cause=f"{type(error).__name__}: {error}"
        )
    return BuildResult(language, notes, Verdict.JE, reason)


def build_program(recipe: Recipe) -> BuildResult:
    """Builds a submission, and notes what its site would refuse."""
    language = recipe.source.language.id
    refused: tuple[Msg, ...] = ()
    try:
        refused = tuple(refusals(recipe))
        if refused and recipe.strict:
            return BuildResult(language, refused, Verdict.CE, refused[0])
        program = build(recipe)
        notes = (*program.notes, *refused, *own_file_notes(recipe))
        if not recipe.calls:
            notes += tuple(script_notes(recipe.source))
        return BuildResult(
            program.language.id,
            notes,
            build=build_key(recipe),
            is_unchanged=program.is_unchanged,
            function=program.function,
        )
    except Exception as error:
        return rejection(error, language, refused)


def _gaps() -> list[Msg]:
    """Lists what confinement lacks on the machine that runs this task."""
    return launcher().mechanisms().gaps()


def unenforced(options: Options, pool: Pool) -> tuple[Msg, ...]:
    """Lists what confinement lacks on any machine of the pool, unless the options forbid that."""
    gaps = tuple(dict.fromkeys(gap for found in pool.on_each_machine(_gaps) for gap in found))
    if gaps and options.require_sandbox:
        raise JudgeError(
            Msg(
                "--require-sandbox was given, and nothing here stops a program from: {gaps}",
                gaps=gaps,
            )
        )
    return gaps
