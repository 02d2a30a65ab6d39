"""Declares the command `judge strength`."""

from pathlib import Path
from typing import Annotated

import typer

from judge._cli import shared
from judge._cli.shared import option
from judge._commands.destinations import check_folder


def strength(
    problem: shared.ProblemName,
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...",
            help="Right solutions to make mutants of; the accepted ones by default.",
            show_default=False,
        ),
    ] = None,
    harden: Annotated[
        bool, option("--harden", help="Add a pinned group of cases that catch what is missed.")
    ] = False,
    out: Annotated[
        Path | None, option("--out", metavar="DIR", help="Write those cases here instead.")
    ] = None,
    cases: Annotated[
        Path | None, option("--cases", metavar="DIR", help="Measure these cases instead.")
    ] = None,
    group: Annotated[
        list[str] | None,
        option("--group", metavar="NAME", help="Only this group; may be repeated."),
    ] = None,
    seconds: Annotated[
        float | None,
        option(
            "--seconds", metavar="S", help="The budget; 120 by default.", callback=shared.positive
        ),
    ] = None,
    count: Annotated[
        int | None,
        option("--count", metavar="N", min=1, help="New inputs to hunt through; 1,200 by default."),
    ] = None,
    as_json: shared.Json = False,
    jobs: shared.Jobs = None,
    trust: shared.TrustFlag = False,
    lang: shared.Lang = None,
    verbose: shared.Verbose = False,
    log_file: shared.LogFile = None,
) -> None:
    """Say what a suite would let through, and add cases that stop it.

    Example: judge strength ./my-problem --harden
    """
    from judge._commands import strength as recipe
    from judge._pool.choose import Workers
    from judge._report.strength_document import strength_json
    from judge._report.terminal.strength import show_strength
    from judge._strength.pinning import can_pin

    check_folder(out)
    loaded = shared.load_problem(problem, trust)
    plan = recipe.StrengthPlan(
        files=files or (),
        cases=cases,
        groups=group or (),
        seconds=seconds or recipe.DEFAULT_SECONDS,
        count=count or recipe.DEFAULT_COUNT,
        harden=harden,
        out=out,
        workers=Workers(jobs),
    )
    with shared.progress_bar() as progress:
        result = recipe.strength(loaded, plan, progress)
    if as_json:
        shared.out().write(strength_json(result))
    else:
        command = ["judge", "strength", problem, *map(str, files or ())]
        command += ["--harden"] if can_pin(loaded) else ["--out", "hardened"]
        show_strength(shared.out(), result, command)
    raise typer.Exit(1 if result.misses_something else 0)
