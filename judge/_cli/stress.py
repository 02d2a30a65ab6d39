"""Declares the commands `judge stress` and `judge fix`, which take the same flags."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from judge._cli import shared
from judge._cli.options import option_groups, problem_options, program_options, worker_options
from judge._cli.shared import option
from judge._cli.suggestions import fix_command, replay_command
from judge._commands.destinations import check_folder, claim_outputs
from judge._model.errors import JudgeError, UsageError
from judge._model.problem import Problem
from judge._model.results import StressResult
from judge._model.runs import Verdict
from judge._report.outputs import FILE_REPORTS, publish_stress, write_mended

if TYPE_CHECKING:
    from judge._commands.overrides import Overrides
    from judge._judging.settings import Options
    from judge._pool.choose import Workers
    from judge._stress.search import StressPlan

Names = Annotated[
    list[str],
    typer.Argument(
        metavar="[PROBLEM] FILE",
        help="The problem may be left out with --input or --gen.",
        autocompletion=shared.complete_problem,
    ),
]
Html = Annotated[Path | None, option("--html", metavar="FILE", help=FILE_REPORTS["html"].help)]


@dataclass(frozen=True)
class Search:
    """Where the inputs and their answers come from. Each field is the option of the same name."""

    count: int | None
    seed: int | None
    against: Path | None
    gen: str | None
    description: Path | None
    family: list[str] | None
    size: int | None

    def problem(self, names: list[str], overrides: "Overrides", options: "Options") -> Problem:
        """Loads the problem that is named before the file, if one is, and gives it these inputs."""
        from judge._commands.numbered import problem_for
        from judge._commands.overrides import overridden
        from judge._commands.stress import NEEDS_INPUTS, with_inputs

        if len(names) > 2:
            raise UsageError(NEEDS_INPUTS)
        named = None
        if len(names) == 2:
            named = problem_for(names[0], [Path(names[1])], shared.loader(options))
        problem = with_inputs(named, self.gen, self.description, options)
        return overridden(problem, overrides, options)

    def plan(self, options: "Options", workers: "Workers", seconds: float | None) -> "StressPlan":
        """Makes the plan of the search, with a random seed if none was given."""
        from judge._commands.stress import new_seed
        from judge._stress.search import StressPlan

        return StressPlan(
            new_seed() if self.seed is None else self.seed,
            options,
            workers,
            seconds=seconds,
            count=self.count,
            against=self.against,
            families=self.family or (),
            size=self.size,
        )


def _search_options(
    count: Annotated[
        int | None,
        option("--count", metavar="N", min=1, help="How many inputs, or tests of a batch, to try."),
    ] = None,
    seed: shared.Seed = None,
    against: Annotated[
        Path | None, option("--against", metavar="FILE", help="Take the answers from this program.")
    ] = None,
    gen: Annotated[
        str | None,
        option(
            "--gen",
            metavar='"FILE [ARGS]"',
            help="Take the inputs from this program, run as: FILE ARGS SEED SIZE.",
        ),
    ] = None,
    description: Annotated[
        Path | None,
        option("--input", metavar="FILE", help="Make the inputs from this description of them."),
    ] = None,
    family: Annotated[
        list[str] | None,
        option("--family", metavar="NAME", help="Only this family; may be repeated."),
    ] = None,
    size: Annotated[
        int | None,
        option("--size", metavar="N", min=1, max=100, help="Only inputs of this size, 1 to 100."),
    ] = None,
) -> Search:
    """Declares the options for the inputs and their answers."""
    return Search(count, seed, against, gen, description, family, size)


_with_shared_options = option_groups(
    search=_search_options,
    overrides=problem_options,
    workers=worker_options,
    options=program_options,
)


def _exit_code(result: StressResult) -> int:
    """Gives the exit code of a search."""
    failure = result.submission.failure
    verdict = failure.verdict if failure else result.submission.rejected
    if result.interrupted:
        return shared.INTERRUPTED
    if verdict is Verdict.JE:
        return JudgeError.exit_code
    return 1 if verdict else 0


@_with_shared_options
def stress(
    *,
    context: typer.Context,
    names: Names,
    seconds: Annotated[
        float | None,
        option(
            "--seconds",
            metavar="S",
            callback=shared.positive,
            help="How long to search; 10 by default.",
        ),
    ] = None,
    search: Search,
    overrides: "Overrides",
    workers: "Workers",
    options: "Options",
    json: shared.Json = False,
    html: Html = None,
    lang: shared.Lang = None,
    verbose: shared.Verbose = False,
    log_file: shared.LogFile = None,
) -> None:
    """Hunt for a counterexample, shrink it and name the mistake.

    Example: judge stress 13460 main.py --seconds 30

    With no problem: judge stress --input input.txt --against brute.py sol.cpp
    """
    from judge._commands import stress as recipe

    problem, path = search.problem(names, overrides, options), Path(names[-1])
    given = (path, search.against, log_file, *recipe.files_of(problem))
    check_folder(options.save)
    page = claim_outputs({"html": html}, apart_from=given).get("html")
    plan = search.plan(options, workers, seconds)
    with shared.progress_bar() as progress:
        result = recipe.stress(problem, path, plan, progress)
    replay = replay_command(plan.seed if search.seed is None else None)
    publish_stress(shared.out(), result, replay, json, page, fix_command(context, names, plan.seed))
    raise typer.Exit(_exit_code(result))


@_with_shared_options
def fix(
    *,
    names: Names,
    out: Annotated[
        Path | None, option("--out", metavar="FILE", help="Write the mended copy to this new file.")
    ] = None,
    seconds: Annotated[
        float | None,
        option(
            "--seconds",
            metavar="S",
            callback=shared.positive,
            help="How long to take in all; 20 by default.",
        ),
    ] = None,
    search: Search,
    overrides: "Overrides",
    workers: "Workers",
    options: "Options",
    json: shared.Json = False,
    html: Html = None,
    lang: shared.Lang = None,
    verbose: shared.Verbose = False,
    log_file: shared.LogFile = None,
) -> None:
    """Find a failure, then the faulty line and a tested fix.

    Example: judge fix 5656 bricks.cpp --out mended.cpp

    The file itself is never changed.
    """
    from judge._commands import fix as recipe
    from judge._commands.stress import files_of

    problem, path = search.problem(names, overrides, options), Path(names[-1])
    given = (path, search.against, log_file, *files_of(problem))
    check_folder(options.save)
    outputs = claim_outputs({"html": html, "out": out}, apart_from=given)
    plan = search.plan(options, workers, seconds)
    with shared.progress_bar() as progress:
        result = recipe.fix(problem, path, plan, progress)
    replay = replay_command(plan.seed if search.seed is None else None)
    try:
        publish_stress(shared.out(), result, replay, json, outputs.get("html"))
    finally:
        written = write_mended(result, outputs["out"]) if out else None
    if written:
        console = shared.err() if json else shared.out()
        console.paragraph(written)
    raise typer.Exit(_exit_code(result))
