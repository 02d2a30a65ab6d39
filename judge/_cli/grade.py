"""Declares the command `judge grade`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from judge._cli import shared
from judge._cli.options import (
    Compare,
    option_groups,
    program_options,
    report_options,
    worker_options,
)
from judge._cli.run import AllCases, FailFast, Resume, exit_code_of
from judge._cli.shared import option
from judge._commands.destinations import check_folder, claim_outputs
from judge._model.errors import JudgeError
from judge._model.grades import GradeResult
from judge._report.outputs import publish_grades

if TYPE_CHECKING:
    from judge._commands.assignment import MatchRules
    from judge._judging.settings import Options
    from judge._pool.choose import Workers


def _rule_options(
    match: Annotated[
        list[str] | None,
        option("--match", metavar="GLOB=PROBLEM", help="These files are for that problem."),
    ] = None,
    member: Annotated[
        list[str] | None,
        option("--member", metavar="GLOB=NAME", help="These files are that member's."),
    ] = None,
    only: Annotated[
        list[str] | None, option("--only", metavar="GLOB", help="Judge only these files.")
    ] = None,
    skip: Annotated[
        list[str] | None, option("--skip", metavar="GLOB", help="Pass over these files.")
    ] = None,
) -> "MatchRules":
    """Declares the options that say by hand what paths do not. Each may be repeated."""
    from judge._commands.assignment import MatchRules

    return MatchRules(match or (), member or (), only or (), skip or ())


def _exit_code(result: GradeResult) -> int:
    """Gives the gravest of the runs' exit codes. A file that was not judged is not accepted."""
    codes = [exit_code_of(run) for run in result.runs]
    codes += [JudgeError.exit_code if file.is_fault else 1 for file in result.unjudged]
    return max(codes, default=0)


@option_groups(
    rules=_rule_options, workers=worker_options, options=program_options, reports=report_options
)
def grade(
    *,
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A folder of solutions to several problems.")
    ],
    rules: "MatchRules",
    workers: "Workers",
    options: "Options",
    compare: Compare = None,
    fail_fast: FailFast = False,
    all_cases: AllCases = False,
    json: shared.Json = False,
    reports: dict[str, Path],
    resume: Resume = None,
    lang: shared.Lang = None,
    verbose: shared.Verbose = False,
    log_file: shared.LogFile = None,
) -> None:
    """Judge each file of a folder on the problem that its path names.

    Example: judge grade week3 --csv week3.csv --match 'kim/Main.java=5656'
    """
    from judge._commands.grade import grade_folder
    from judge._judging.settings import RunPlan

    check_folder(options.save)
    outputs = claim_outputs({**reports, "resume": resume}, apart_from=[log_file])
    plan = RunPlan(options, workers, fail_fast=fail_fast, all_cases=all_cases, resume=resume)
    with shared.progress_bar() as progress:
        result = grade_folder(folder, rules, plan, shared.loader(options), compare, progress)
    publish_grades(shared.out(), result, json, outputs)
    raise typer.Exit(_exit_code(result))
