"""Applies the flags that change a problem's rules: its site, comparison, checker and validator."""

from dataclasses import dataclass, replace
from pathlib import Path

from judge._formats.sites import site_named
from judge._judging.settings import Options
from judge._jury.checkers.flags import CASE_COUNTS, parse_flags, switches_in, tolerances_in
from judge._model.errors import UsageError, located
from judge._model.problem import Command, Problem
from judge._model.text import Msg
from judge._programs.languages.table import language_of


@dataclass(frozen=True, kw_only=True)
class Overrides:
    """What a user says of the problem itself. Each field is the flag of the same name."""

    site: str | None = None
    compare: str | None = None
    tolerance: float | None = None
    checker: Path | None = None
    validator: Path | None = None


def users_program(path: Path, options: Options) -> Command:
    """Describes a program that a flag names, which has to exist. It gets -I and -D."""
    if not path.exists():
        raise UsageError(located(path, None, Msg("no such file")))
    command = Command(path.resolve())
    folders = [str(folder.resolve()) for folder in options.include or ()]
    flags = [f"-I{folder}" for folder in folders] + [f"-D{name}" for name in options.define or ()]
    language = language_of(path.name)
    if flags and language and language.kind.has_preprocessor:
        command = replace(command, flag_sets=(tuple(flags),))
    if options.require_sandbox and not options.trust:
        command = replace(command, confined_to=(str(command.path.parent), *folders))
    return command


def _with_comparison(problem: Problem, mode: tuple[str, ...], tolerance: float | None) -> Problem:
    """Sets what was given of the comparison, for every case, and keeps the rest."""
    numbers = () if tolerance is None else ("float_tolerance", repr(tolerance))

    def kept(args: tuple[str, ...]) -> tuple[str, ...]:
        switches = () if mode else switches_in(args)
        return switches if numbers or mode == ("exact",) else switches + tolerances_in(args)

    mode = () if problem.calls else mode  # a result has no layout
    args = (*kept(problem.answers.checker_args), *mode, *numbers)
    try:
        parse_flags(args)
    except ValueError as error:
        raise UsageError(error.args[0]) from None
    cases = problem.inputs.cases and tuple(
        replace(case, checker_args=kept(case.checker_args)) for case in problem.inputs.cases
    )
    return problem.with_answers(checker_args=args).with_inputs(cases=cases)


def _with_checker(problem: Problem, checker: Command) -> Problem:
    """Replaces the problem's way of checking, and the arguments that were meant for it."""
    if problem.interactor:
        raise UsageError(
            Msg("{problem} is interactive, so it takes no --checker", problem=problem.id)
        )
    cases = problem.inputs.cases and tuple(
        replace(case, checker_args=()) for case in problem.inputs.cases
    )
    return problem.with_answers(checker=checker, checker_args=()).with_inputs(cases=cases)


def overridden(problem: Problem, flags: Overrides, options: Options) -> Problem:
    """Gives the problem as the flags change it."""
    if flags == Overrides():
        return problem
    changed = replace(
        problem, as_loaded=(problem.as_loaded or problem) if problem.inputs.cases is None else None
    )
    mode: tuple[str, ...] = (flags.compare,) if flags.compare else ()
    if flags.validator:
        validator = users_program(flags.validator, options)
        changed = changed.with_inputs(validators=(*problem.inputs.validators, validator))
    if flags.checker:
        changed = _with_checker(changed, users_program(flags.checker, options))
    if changed.arbiter and (mode or flags.tolerance is not None):
        raise UsageError(
            Msg(
                "{checker} decides what is right, so --compare and --tolerance do not apply",
                checker=str(changed.arbiter),
            )
        )
    if flags.site:
        changed = replace(changed, site=site_named(flags.site))
        mode = mode or changed.site.compare
        if (
            not mode and CASE_COUNTS in problem.answers.checker_args
        ):  # which stood in for a site's rule
            args = tolerances_in(problem.answers.checker_args)
            changed = changed.with_answers(checker_args=() if changed.arbiter else args)
    return changed if changed.arbiter else _with_comparison(changed, mode, flags.tolerance)
