"""From the paths that a user names to programs that are ready to judge."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge._model.errors import JudgeError, UsageError, located
from judge._model.problem import Allowance, Problem
from judge._model.results import Submission
from judge._model.runs import Limits, Verdict
from judge._model.text import Msg
from judge._pool.base import Pool
from judge._problems.case_folders import natural_order
from judge._process.client import launcher
from judge._programs.adapt.refusals import refusals
from judge._programs.builds import build
from judge._programs.languages import Language, language_of
from judge._programs.program import CompileError
from judge._programs.recipes import Recipe, Source, read_source
from judge._workflows.tester import Setup

_NOT_SUBMISSIONS = ("__pycache__", "__MACOSX", "node_modules", "venv", "CMakeFiles")
_PROJECT_FILES = ("__init__.py", "module-info.java", "package-info.java", "pch.cpp", "stdafx.cpp")
# Sanitizers slow a program and pad its memory; the verdict should not be about that.
_SANITIZED = Allowance(time_factor=5, memory_factor=3, extra_mb=128)


@dataclass(frozen=True)
class Options:
    """How programs are built and limited, for both judging and stress."""

    language: str | None = None
    seconds: float | None = None
    memory_mb: int | None = None
    strict: bool = False
    sanitize: bool = False
    cold: bool = False
    require_sandbox: bool = False
    shrink: bool = True
    save: Path | None = None


@dataclass(frozen=True)
class Readiness:
    """What building a program came to."""

    language: str
    notes: tuple[Msg, ...] = ()
    rejected: Verdict | None = None
    reason: Msg | str = ""
    compiler_output: str = ""

    def record_in(self, submission: Submission) -> None:
        submission.language, submission.rejected = self.language, self.rejected
        submission.reason, submission.compiler_output = self.reason, self.compiler_output
        submission.finished = self.rejected is not None
        submission.notes[:0] = self.notes


def _sources_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name not in _NOT_SUBMISSIONS]
        for name in names:
            is_source = language_of(name) or language_of(name.removesuffix(".txt"))
            if is_source and name[0] not in ".~" and name not in _PROJECT_FILES:
                yield from filter(os.path.isfile, [Path(parent, name)])


def find_sources(paths: Sequence[Path]) -> list[Path]:
    found: list[Path] = []
    for path in paths:
        inside = (
            sorted(_sources_in(path), key=lambda each: natural_order(str(each)))
            if os.path.isdir(path)
            else [path]
        )
        if not inside:
            raise UsageError(located(path, None, Msg("no source files in this folder")))
        found += inside
    return list(dict.fromkeys(found))


def short_names(paths: Sequence[Path]) -> list[str]:
    """Each path from the folder that they all share."""
    shared = os.path.commonpath([os.path.dirname(os.path.abspath(path)) for path in paths])
    return [unicodedata.normalize("NFC", os.path.relpath(path, shared)) for path in paths]


def limits_for(problem: Problem, language: Language, options: Options) -> Limits:
    limits = problem.site.allowances.get(language.id, Allowance()).apply(problem.limits)
    if options.sanitize and language.family == "c":
        limits = _SANITIZED.apply(limits)
    return replace(
        limits,
        seconds=options.seconds or limits.seconds,
        memory_mb=options.memory_mb or limits.memory_mb,
        stack_mb=limits.stack_mb if options.strict else None,
    )


def recipe_for(problem: Problem, source: Source, options: Options, *secrets: Path | None) -> Recipe:
    # Only what lies inside a system folder needs hiding; the rest is never allowed in.
    places = {str(path.resolve()) for path in (problem.folder, *secrets) if path}
    hidden = tuple(
        sorted(place for place in places if place.startswith(("/usr/", "/opt/", "/lib")))
    )
    return Recipe(source, problem.site, options.strict, options.sanitize, hidden=hidden)


def setup_for(problem: Problem, source: Source, options: Options, *secrets: Path | None) -> Setup:
    recipe = recipe_for(problem, source, options, *secrets)
    lean = replace(problem, cases=None)  # it travels with every task
    return Setup(lean, recipe, limits_for(problem, source.language, options), cold=options.cold)


def read_entrant(problem: Problem, path: Path, options: Options, *secrets: Path | None) -> Setup:
    return setup_for(problem, read_source(path, options.language), options, path.parent, *secrets)


def make_ready(recipe: Recipe) -> Readiness:
    language, refused = recipe.source.language.id, tuple(refusals(recipe))
    if refused and recipe.strict:
        return Readiness(language, refused, Verdict.CE, refused[0])
    try:
        program = build(recipe)
    except CompileError as error:
        return Readiness(language, refused, Verdict.CE, error.reason, error.output)
    except JudgeError as error:
        return Readiness(language, refused, Verdict.JE, error.message)
    return Readiness(program.language.id, program.notes + refused)


def _gaps() -> list[Msg]:
    return launcher().mechanisms().gaps()


def unenforced(options: Options, pool: Pool) -> list[Msg]:
    """What confinement lacks on any machine of the pool."""
    gaps = list(dict.fromkeys(gap for found in pool.on_each_machine(_gaps) for gap in found))
    if gaps and options.require_sandbox:
        raise JudgeError(
            Msg(
                "--require-sandbox was given, and nothing here stops a program from: {gaps}",
                gaps=gaps,
            )
        )
    return gaps
