"""Wires flags to the recipe of each command that both the terminal and `judge.api` offer.

A job is a context. It gives its result to be shown, and then writes the files that were asked for,
even if showing failed. Recipes are imported as they are needed, since start-up time is a target.
"""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import fields
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from judge._api.flags import Given
from judge._commands.destinations import check_folder, claim_outputs
from judge._files.guard import Destination
from judge._files.writing import cannot_write
from judge._model.errors import UsageError
from judge._model.events import News, untold
from judge._model.problem import Problem
from judge._model.progress import Progress, unwatched
from judge._model.results import RunResult, StressResult, TraceResult
from judge._model.text import Msg
from judge._report import outputs, wording

if TYPE_CHECKING:
    from judge._model.grades import GradeResult

_Settings = TypeVar("_Settings")
# Gives what a recipe tells its progress to, for as long as it works.
Watching = Callable[[], AbstractContextManager[Progress]]
# A replay would write over the files that these name.
_OUTPUT_OPTIONS = ("--html", "--log-file", "--out")


class _LogFormatter(logging.Formatter):
    """Writes each record as one line that is safe for a terminal."""

    def format(self, record: logging.LogRecord) -> str:
        return wording.one_line(super().format(record))


def _no_watching() -> AbstractContextManager[Progress]:
    """Shows no progress."""
    return nullcontext(unwatched)


def _log_to(handler: logging.Handler) -> None:
    """Sends the judge's log to a handler."""
    handler.setFormatter(_LogFormatter("%(asctime)s %(processName)s %(levelname)s %(message)s"))
    logging.getLogger("judge").addHandler(handler)
    logging.getLogger("judge").setLevel(logging.INFO)


def begin(given: Given) -> None:
    """Chooses the locale and opens the logs, which comes before any command."""
    wording.choose_language(given.get("lang"))
    if given.get("verbose"):
        _log_to(logging.StreamHandler())
    if path := given.get("log_file"):
        try:
            claim_outputs({"log_file": path})
            _log_to(logging.FileHandler(path, encoding="utf-8"))
        except OSError as error:
            raise UsageError(cannot_write(path, error).message) from None


def settings(kind: type[_Settings], given: Given, **others: Any) -> _Settings:
    """Makes a dataclass, with each field from the flag of the same name, or else from `others`."""
    names = [each.name for each in fields(kind)]  # type: ignore[arg-type]
    values = others | given
    return kind(**{name: values[name] for name in names if name in values})


def plan_of(kind: type[_Settings], given: Given) -> _Settings:
    """Makes the plan of a recipe."""
    from judge._judging.settings import Options
    from judge._pool.choose import Workers

    options, workers = settings(Options, given), settings(Workers, given)
    groups, families = given.get("group", ()), given.get("family", ())
    return settings(kind, given, options=options, workers=workers, groups=groups, families=families)


def load(name: str, given: Given) -> Problem:
    """Loads a problem with its translations, and with the rights that the flags give it."""
    from judge._formats.catalog import find_problem
    from judge._formats.rights import Rights

    problem = find_problem(name, settings(Rights, given))
    wording.use_catalogue_of(problem)
    return problem


def _claimed(given: Given, apart_from: Iterable[Path | None] = ()) -> dict[str, Destination]:
    """Checks every path that the flags ask to be written, and claims the files."""
    check_folder(given.get("save"))
    paths = {name: given.get(name) for name in (*outputs.FILE_REPORTS, "out", "resume")}
    return claim_outputs(paths, (*apart_from, given.get("log_file")))


@contextmanager
def run(
    given: Given, watching: Watching = _no_watching, tell: Callable[[RunResult], None] | None = None
) -> Iterator[RunResult]:
    """Judges `files` on `problem`. A failure on a sample is given to `tell` before the rest."""
    from judge._commands.numbered import problem_for
    from judge._commands.overrides import Overrides, overridden
    from judge._commands.samples_first import failed_sample, judge_after
    from judge._judging.settings import RunPlan

    files = given["files"]
    if not files:
        raise UsageError(Msg("'{key}' is missing", key="files"))
    plan, overrides = plan_of(RunPlan, given), settings(Overrides, given)
    reports = _claimed(given, apart_from=(*files, overrides.checker, overrides.validator))
    problem = problem_for(given["problem"], files, partial(load, given=given))
    problem = overridden(problem, overrides, plan.options)
    with watching() as progress:
        early = failed_sample(problem, files, plan, progress)
    if tell and early and early.submissions[0].failure:
        tell(early)
    with watching() as progress:
        result = judge_after(early, problem, files, plan, progress)
    try:
        yield result
    finally:
        outputs.write_run_files(result, reports)


@contextmanager
def grade(given: Given, watching: Watching = _no_watching) -> Iterator["GradeResult"]:
    """Judges each file of `folder` on the problem that its path names."""
    from judge._commands.assignment import MatchRules
    from judge._commands.grade import grade_folder
    from judge._judging.settings import RunPlan

    plan, rules = plan_of(RunPlan, given), settings(MatchRules, given)
    reports, loader = _claimed(given), partial(load, given=given)
    with watching() as progress:
        result = grade_folder(given["folder"], rules, plan, loader, given.get("compare"), progress)
    try:
        yield result
    finally:
        outputs.write_run_files(result, reports)


def _replay_command(words: Sequence[str], drawn_seed: int | None) -> list[str]:
    """Gives the command that repeats a search: without its outputs, and with any drawn seed."""
    seed = [] if drawn_seed is None else ["--seed", str(drawn_seed)]
    kept: list[str] = []
    remaining = iter(words)
    for word in remaining:
        if word == "--":
            return [*kept, *seed, word, *remaining]
        if word in _OUTPUT_OPTIONS:
            next(remaining, None)
        elif word.partition("=")[0] not in _OUTPUT_OPTIONS:
            kept.append(word)
    return kept + seed


def _recipe_for(command: str) -> Callable[..., StressResult]:
    """Gives the recipe of `stress` or of `fix`."""
    if command == "fix":
        from judge._commands.fix import fix

        return fix
    from judge._commands.stress import stress

    return stress


@contextmanager
def search(
    command: str,
    given: Given,
    words: Sequence[str],
    watching: Watching = _no_watching,
    tell: Callable[[News], None] = untold,
) -> Iterator[tuple[StressResult, list[str]]]:
    """Does `stress`, `fix` or `check` on `file`, and on `problem` if there is one.

    `words` are the command line that asks for it. The result comes with the one that replays it.
    `check` finds its own problem, and gives each result to `tell` as it arrives.
    """
    from judge._commands import stress
    from judge._commands.numbered import problem_for
    from judge._commands.overrides import Overrides, overridden
    from judge._programs.given_drivers import users_file
    from judge._stress.search import StressPlan

    plan = plan_of(StressPlan, {"seed": stress.new_seed()} | given)
    file, name, loader = (
        users_file(given["file"]),
        given.get("problem"),
        cache(partial(load, given=given)),
    )
    if command == "check":
        name, recipe = _identified(file, given, loader, tell)
    else:
        recipe = _recipe_for(command)
    named = problem_for(name, [file], loader) if name else None
    problem = stress.with_inputs(named, given.get("gen"), given.get("input"), plan.options)
    problem = overridden(problem, settings(Overrides, given), plan.options)
    files = _claimed(given, apart_from=(file, plan.against, *stress.files_of(problem)))
    with watching() as progress:
        result = recipe(problem, file, plan, progress)
    replay = _replay_command(words, None if "seed" in given else plan.seed)
    try:
        yield result, replay
    finally:
        outputs.write_search_files(result, replay, files)


def _identified(
    file: Path, given: Given, loader: Callable[[str], Problem], tell: Callable[[News], None]
) -> tuple[str, Callable[..., StressResult]]:
    """Finds the problem of a file that is checked, and gives its name with the recipe."""
    from judge._commands.check import check
    from judge._commands.identify import Identity, identify
    from judge._commands.last_failure import recall

    last = recall(file)
    try:
        identity = identify(file, loader, last.matched)
    except UsageError:
        if not file.is_file() or not given.keys() & {"gen", "input"}:
            raise
        identity = Identity("", Msg("by the flags"))
    return identity.name, partial(check, identity=identity, last=last, tell=tell)


@contextmanager
def trace(given: Given, data: bytes) -> Iterator[TraceResult]:
    """Traces `file` on an input. A function is called as the statement beside it says."""
    from judge._commands.trace import problem_beside, trace_file
    from judge._judging.settings import Options

    file = given["file"]
    files = _claimed(given, apart_from=(file, given.get("input_file")))
    result = trace_file(problem_beside(file), file, data, settings(Options, given))
    try:
        yield result
    finally:
        outputs.write_trace_page(result, files)
