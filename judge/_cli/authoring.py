"""Declares the commands `judge cases`, `doctor`, `new`, `verify` and `export`."""

from pathlib import Path
from typing import Annotated

import typer

from judge._cli import shared
from judge._cli.shared import option
from judge._commands.destinations import check_folder
from judge._model.errors import JudgeError, UsageError
from judge._model.text import Msg


def cases(
    problems: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PROBLEM]...",
            help="All bundled ones by default.",
            show_default=False,
            autocompletion=shared.complete_problem,
        ),
    ] = None,
    out: Annotated[
        Path | None, option("--out", metavar="DIR", help="Write each suite to DIR/<id>/.")
    ] = None,
    check: Annotated[
        bool, option("--check", help="Verify the hashes, and which groups catch which mistake.")
    ] = False,
    jobs: shared.Jobs = None,
    trust: shared.TrustFlag = False,
    lang: shared.Lang = None,
    verbose: shared.Verbose = False,
    log_file: shared.LogFile = None,
) -> None:
    """Build suites as .in and .ans files, or check them.

    Example: judge cases 5656 --out tests
    """
    from judge._authoring.suite_check import check_suite
    from judge._formats.catalog import bundled_problems
    from judge._pool.choose import Workers
    from judge._report.terminal.suites import show_strength, show_suite
    from judge._suites.lock import update_lock
    from judge._suites.preparation import prepared
    from judge._suites.store import ensure_suite

    check_folder(None if check else out)
    names = problems or [problem.id for problem in bundled_problems()]
    loaded = [shared.load_problem(name, trust) for name in names]
    status = 0
    for problem in loaded:
        with shared.progress_bar() as progress:
            problem = prepared(problem, Workers(jobs), progress)
        if problem.inputs.cases is not None:
            raise UsageError(
                Msg("{problem} has ready-made cases and nothing to build", problem=problem.id)
            )
        for warning in problem.warnings:
            shared.out().paragraph(warning)
        folder = out.absolute() / problem.id if out else None
        if check:
            with shared.progress_bar() as progress:
                strength = check_suite(problem, Workers(jobs), progress, folder)
            show_strength(shared.out(), strength)
            if not strength.holds:
                status = 1
        else:
            with shared.progress_bar() as progress:
                suite = ensure_suite(problem, Workers(jobs), progress, folder)
            show_suite(shared.out(), suite, update_lock(suite))
    raise typer.Exit(status)


def doctor(lang: shared.Lang = None) -> None:
    """Report on toolchains and confinement.

    Example: judge doctor
    """
    from judge._authoring.doctor import check_machine
    from judge._report.terminal.doctor import show_checkup

    show_checkup(shared.out(), check_machine())


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    lang: shared.Lang = None,
) -> None:
    """Start a problem of your own from a small working one.

    Example: judge new my-problem
    """
    from judge._authoring.new_problem import start_problem
    from judge._report.terminal.authoring import show_started

    show_started(shared.out(), folder, start_problem(folder))


def verify(
    problem: shared.ProblemName,
    jobs: shared.Jobs = None,
    trust: shared.TrustFlag = False,
    lang: shared.Lang = None,
    verbose: shared.Verbose = False,
    log_file: shared.LogFile = None,
) -> None:
    """Audit a problem's inputs, generators and labelled solutions.

    Example: judge verify ./my-problem
    """
    from judge._authoring.verify import verify as verify_problem
    from judge._pool.choose import Workers
    from judge._report.terminal.authoring import show_audit

    loaded = shared.load_problem(problem, trust)
    with shared.progress_bar() as progress:
        audit = verify_problem(loaded, Workers(jobs), progress)
    show_audit(shared.out(), audit)
    if audit.jury_failed:
        raise typer.Exit(JudgeError.exit_code)
    raise typer.Exit(1 if audit.faults else 0)


def export(
    problem: shared.ProblemName,
    out: Annotated[
        Path | None,
        option("--out", metavar="PATH", help="A new folder or .zip; ./<id> by default."),
    ] = None,
    jobs: shared.Jobs = None,
    trust: shared.TrustFlag = False,
    lang: shared.Lang = None,
    verbose: shared.Verbose = False,
    log_file: shared.LogFile = None,
) -> None:
    """Write an ICPC package that DOMjudge or Kattis can take.

    Example: judge export 13460 --out marbles.zip
    """
    from judge._authoring.export.package import export as export_problem
    from judge._pool.choose import Workers
    from judge._report.terminal.authoring import show_exported

    loaded = shared.load_problem(problem, trust)
    with shared.progress_bar() as progress:
        exported = export_problem(loaded, out, Workers(jobs), progress)
    show_exported(shared.out(), exported)
