"""What a user may choose about judging, and the set-up of one program that follows from it."""

import math
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge._model.errors import UsageError, located
from judge._model.problem import Allowance, Problem
from judge._model.runs import Clock, Limits
from judge._model.text import Msg
from judge._pool.choose import Workers
from judge._programs.languages.table import Language
from judge._programs.recipes import Recipe, Source
from judge._programs.sanitizers import SANITIZED
from judge._programs.site_clock import calibrated

# Only what lies inside one of these needs hiding, since a program can read nowhere else.
_SYSTEM_FOLDERS = ("/usr/", "/opt/", "/lib")
_MACRO = re.compile(r"[A-Za-z_]\w*(?:\([\w, .]*\))?(?:=.*)?")


@dataclass(frozen=True, kw_only=True)
class Options:
    """How programs are built, limited and explained. Each field is the flag of the same name."""

    language: str | None = None
    time_limit: float | None = None
    memory_limit: int | None = None
    strict: bool = False
    sanitize: bool = False
    cold: bool = False
    require_sandbox: bool = False
    trust: bool = False
    no_shrink: bool = False
    fix: bool = False
    save: Path | None = None
    include: Sequence[Path] | None = None
    define: Sequence[str] | None = None

    def __post_init__(self) -> None:
        for folder in self.include or ():
            if not os.path.isdir(folder):
                raise UsageError(located(folder, None, Msg("no such folder")))
        for macro in self.define or ():
            if not _MACRO.fullmatch(macro):
                raise UsageError(Msg("-D takes NAME or NAME=VALUE, not '{macro}'", macro=macro))


@dataclass(frozen=True)
class RunPlan:
    """All that `judge run` is told, apart from the problem and the programs."""

    options: Options = field(default_factory=Options)
    workers: Workers = field(default_factory=Workers)
    cases: Path | None = None
    groups: Sequence[str] = ()
    fail_fast: bool = False
    all_cases: bool = False
    resume: Path | None = None


@dataclass(frozen=True)
class Setup:
    """Everything that a worker needs to judge one program."""

    problem: Problem
    recipe: Recipe
    limits: Limits
    against: Recipe | None = None  # gives the answers in place of the reference
    cold: bool = False
    explain_seconds: float = math.inf  # after which a failure is not shrunk or diagnosed further
    as_saved_limits: Limits | None = None  # those of --strict, unless that is in force already

    def as_saved(self) -> "Setup":
        """Gives the same program with nothing adapted, as --strict would judge it."""
        assert self.as_saved_limits
        recipe = replace(self.recipe, strict=True)
        return replace(self, recipe=recipe, limits=self.as_saved_limits, as_saved_limits=None)


def _limits_for(problem: Problem, language: Language, options: Options) -> Limits:
    """Gives the problem's limits with the language's allowance, unless the options set them."""
    limits = problem.site.allowances.get(language.id, Allowance()).apply(problem.limits)
    if options.sanitize and language.kind.has_sanitizers:
        limits = SANITIZED.apply(limits)
    elif clock := problem.site.clocks.get(language.id):
        clock = Clock() if options.time_limit else calibrated(clock)  # a given limit is final
        counts_arrays = clock.counts_arrays and not options.memory_limit
        clock = replace(clock, counts_arrays=counts_arrays)
        limits = replace(limits, clock=None if clock == Clock() else clock)
    return replace(
        limits,
        seconds=options.time_limit or limits.seconds,
        memory_mb=options.memory_limit or limits.memory_mb,
    )


def setup_for(problem: Problem, source: Source, options: Options, *secrets: Path | None) -> Setup:
    """Sets a source up for judging. `secrets` are further folders that it must not read."""
    files = problem.site.files
    if files and options.strict:  # only adapting leads a program from those files to the case
        cause = Msg("unsupported: --strict, where programs use {files}", files=list(files))
        raise UsageError(cause)
    places = {str(path.resolve()) for path in (problem.folder, *secrets) if path}
    hidden = tuple(sorted(place for place in places if place.startswith(_SYSTEM_FOLDERS)))
    site_limits = _limits_for(problem, source.language, options)
    defines = tuple(options.define or ()) if source.language.kind.has_preprocessor else ()
    return Setup(
        replace(problem, as_loaded=None).with_inputs(cases=None),  # it travels with every task
        Recipe(
            source,
            problem.site,
            options.strict,
            options.sanitize,
            hidden=hidden,
            defines=defines,
            calls=problem.calls,
        ),
        site_limits if options.strict else replace(site_limits, stack_mb=None),
        cold=options.cold,
        as_saved_limits=None if options.strict or files else site_limits,
    )
