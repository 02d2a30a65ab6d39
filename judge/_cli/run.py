"""Declares the command `judge run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from judge._cli import shared
from judge._cli.options import (
    option_groups,
    problem_options,
    program_options,
    report_options,
    worker_options,
)
from judge._cli.shared import option
from judge._cli.suggestions import fix_command
from judge._commands.destinations import check_folder, claim_outputs
from judge._model.errors import JudgeError
from judge._model.results import RunResult
from judge._model.runs import Verdict
from judge._report.outputs import publish_run

if TYPE_CHECKING:
    from judge._commands.overrides import Overrides
    from judge._judging.settings import Options
    from judge._pool.choose import Workers

FailFast = Annotated[bool, option("--fail-fast", help="Stop each submission at its first failure.")]
AllCases = Annotated[
    bool, option("--all-cases", help="Go on even with a program that keeps timing out.")
]
Resume = Annotated[
    Path | None,
    option("--resume", metavar="FILE", help="Record results here, and go on from them."),
]


def exit_code_of(result: RunResult) -> int:
    """Gives the exit code of a run."""
    verdicts = {submission.verdict for submission in result.submissions}
    verdicts |= {case.verdict for submission in result.submissions for case in submission.cases}
    if result.interrupted:
        return shared.INTERRUPTED
    if Verdict.JE in verdicts:
        return JudgeError.exit_code
    return 0 if verdicts == {Verdict.AC} else 1


@option_groups(
    overrides=problem_options,
    workers=worker_options,
    options=program_options,
    reports=report_options,
)
def run(
    *,
    context: typer.Context,
    problem: shared.ProblemName,
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Source files, or folders of them.")
    ],
    cases: Annotated[
        Path | None, option("--cases", metavar="DIR", help="Judge on this folder's cases.")
    ] = None,
    group: Annotated[
        list[str] | None,
        option("--group", metavar="NAME", help="Only this group; may be repeated."),
    ] = None,
    overrides: "Overrides",
    workers: "Workers",
    options: "Options",
    fail_fast: FailFast = False,
    all_cases: AllCases = False,
    json: shared.Json = False,
    reports: dict[str, Path],
    resume: Resume = None,
    watch: Annotated[bool, option("--watch", help="Judge again on each save.")] = False,
    lang: shared.Lang = None,
    verbose: shared.Verbose = False,
    log_file: shared.LogFile = None,
) -> None:
    """Judge programs, and explain the first failure of each.

    Example: judge run 5656 Solution.java
    """
    from judge._commands.numbered import problem_for
    from judge._commands.overrides import overridden
    from judge._commands.run import judge_files
    from judge._judging.settings import RunPlan

    given = (*paths, overrides.checker, overrides.validator, log_file)
    check_folder(options.save)
    outputs = claim_outputs({**reports, "resume": resume}, apart_from=given)
    if watch:
        from judge._cli.watch import on_each_save

        on_each_save(problem, paths, cases, options)
    plan = RunPlan(
        options,
        workers,
        cases,
        group or (),
        fail_fast=fail_fast,
        all_cases=all_cases,
        resume=resume,
    )
    loaded = problem_for(problem, paths, shared.loader(options))
    loaded = overridden(loaded, overrides, options)
    with shared.progress_bar() as progress:
        result = judge_files(loaded, paths, plan, progress)
    files = [submission.file for submission in result.submissions]
    to_fix = fix_command(context, [problem, *files]) if len(files) == 1 else []
    publish_run(shared.out(), result, json, outputs, to_fix)
    raise typer.Exit(exit_code_of(result))
