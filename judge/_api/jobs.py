"""The jobs of `judge.api`. Each calls the recipe of its command, in a process of its own."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

from judge._commands import inputs as input_recipes
from judge._commands import stress as stress_recipe
from judge._commands.assignment import MatchRules
from judge._commands.destinations import check_folder, claim_outputs
from judge._commands.grade import grade_folder
from judge._commands.numbered import problem_for
from judge._commands.overrides import Overrides, overridden
from judge._commands.run import judge_files
from judge._files.guard import Destination
from judge._files.writing import cannot_write
from judge._formats.catalog import find_problem
from judge._formats.rights import Rights
from judge._judging.settings import Options, RunPlan
from judge._jury.jury import Jury
from judge._model.errors import UsageError
from judge._model.problem import Problem
from judge._model.results import StressResult
from judge._model.text import Msg
from judge._pool.choose import Workers
from judge._report import wording
from judge._report.documents import (
    GradeReport,
    RunReport,
    StressReport,
    grade_report,
    run_report,
    stress_report,
)
from judge._report.outputs import FILE_REPORTS, write_mended, write_run_files, write_stress_page
from judge._stress.search import StressPlan


class _LogFormatter(logging.Formatter):
    """Writes each record as one line that is safe for a terminal."""

    def format(self, record: logging.LogRecord) -> str:
        return wording.one_line(super().format(record))


def _log_to(path: Path | None) -> None:
    """Sends the judge's log to a file, if one is given."""
    if not path:
        return
    try:
        handler = logging.FileHandler(path, encoding="utf-8")
    except OSError as error:
        raise UsageError(cannot_write(path, error).message) from None
    handler.setFormatter(_LogFormatter("%(asctime)s %(processName)s %(levelname)s %(message)s"))
    logging.getLogger("judge").addHandler(handler)
    logging.getLogger("judge").setLevel(logging.INFO)


def _load(name: str, flags: dict[str, Any]) -> Problem:
    """Loads a problem with its translations, and with the rights that the flags give it."""
    problem = find_problem(name, Rights(**_fields(Rights, flags)))
    wording.use_catalogue_of(problem)
    return problem


def _among(flags: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Picks out those of the named flags that were given."""
    return {name: flags[name] for name in names if name in flags}


def _claimed(
    flags: dict[str, Any], apart_from: Iterable[Path | None] = ()
) -> dict[str, Destination]:
    """Checks every path that the flags ask to be written, and claims the files."""
    check_folder(flags.get("save"))
    return claim_outputs(_among(flags, (*FILE_REPORTS, "out", "resume", "log_file")), apart_from)


def _fields(settings: type, flags: dict[str, Any]) -> dict[str, Any]:
    """Picks out the flags that are fields of a dataclass."""
    return _among(flags, (each.name for each in fields(settings)))


def _plan_fields(plan: type, flags: dict[str, Any]) -> dict[str, Any]:
    """Gives the fields of a plan that follow from the flags of the same names."""
    return {
        "options": Options(**_fields(Options, flags)),
        "workers": Workers(**_fields(Workers, flags)),
        **_fields(plan, flags),
    }


def run(problem: str, files: Sequence[Path], **flags: Any) -> RunReport:
    """Does the work of `api.run`."""
    if not files:
        raise UsageError(Msg("'{key}' is missing", key="files"))
    plan = RunPlan(groups=flags.get("group", ()), **_plan_fields(RunPlan, flags))
    overrides = Overrides(**_fields(Overrides, flags))
    given = (*files, overrides.checker, overrides.validator)
    reports = _claimed(flags, apart_from=given)
    wording.choose_language(flags.get("lang"))
    _log_to(flags.get("log_file"))
    loaded = problem_for(problem, files, partial(_load, flags=flags))
    result = judge_files(overridden(loaded, overrides, plan.options), files, plan)
    write_run_files(result, reports)
    return run_report(result)


def grade(folder: Path, **flags: Any) -> GradeReport:
    """Does the work of `api.grade`."""
    plan = RunPlan(**_plan_fields(RunPlan, flags))
    reports = _claimed(flags)
    wording.choose_language(flags.get("lang"))
    _log_to(flags.get("log_file"))
    rules, load = MatchRules(**_fields(MatchRules, flags)), partial(_load, flags=flags)
    result = grade_folder(folder, rules, plan, load, flags.get("compare"))
    write_run_files(result, reports)
    return grade_report(result)


def _replay_command(
    command: str, problem: str | None, file: Path, flags: dict[str, Any]
) -> list[str]:
    """Writes the command line that repeats a search, without the files that it writes."""
    names = [problem, str(file)] if problem else [str(file)]
    options = []
    for name, value in flags.items():
        option = "--" + name.replace("_", "-")
        if value is True:
            options.append(option)
        elif value is not False and name not in ("html", "log_file", "out"):
            for each in value if isinstance(value, list) else [value]:
                options += [option, str(each)]
    if any(name.startswith("-") for name in names):
        return ["judge", command, *options, "--", *names]
    return ["judge", command, *names, *options]


def _search(
    command: str,
    recipe: Callable[[Problem, Path, StressPlan], StressResult],
    file: Path,
    problem: str | None,
    flags: dict[str, Any],
) -> StressReport:
    """Follows the recipe of `stress` or `fix`, and writes the files that were asked for."""
    flags.setdefault("seed", stress_recipe.new_seed())
    plan = StressPlan(families=flags.get("family", ()), **_plan_fields(StressPlan, flags))
    gen = flags.get("gen")
    wording.choose_language(flags.get("lang"))
    named = problem_for(problem, [file], partial(_load, flags=flags)) if problem else None
    loaded = stress_recipe.with_inputs(named, gen, flags.get("input"), plan.options)
    loaded = overridden(loaded, Overrides(**_fields(Overrides, flags)), plan.options)
    given = (file, plan.against, *stress_recipe.files_of(loaded))
    outputs = _claimed(flags, apart_from=given)
    _log_to(flags.get("log_file"))
    result = recipe(loaded, file, plan)
    if "out" in outputs:
        write_mended(result, outputs["out"])
    write_stress_page(result, _replay_command(command, problem, file, flags), outputs.get("html"))
    return stress_report(result)


def stress(file: Path, problem: str | None = None, **flags: Any) -> StressReport:
    """Does the work of `api.stress`."""
    return _search("stress", stress_recipe.stress, file, problem, flags)


def fix(file: Path, problem: str | None = None, **flags: Any) -> StressReport:
    """Does the work of `api.fix`."""
    from judge._commands import fix as fix_recipe

    return _search("fix", fix_recipe.fix, file, problem, flags)


def solve(problem: str, text: str, **flags: Any) -> str:
    """Does the work of `api.solve`."""
    jury = Jury(input_recipes.with_working_programs(_load(problem, flags)))
    data = jury.clean_file(text.encode(errors="replace"), "the input")
    return jury.solve(data).decode(errors="replace")


def generate(
    problem: str, size: int, family: Sequence[str] = (), seed: int | None = None, **flags: Any
) -> str:
    """Does the work of `api.generate`."""
    data = input_recipes.generate(_load(problem, flags), family[0] if family else None, seed, size)
    return data.decode(errors="replace")
