"""Does the work of each function of `judge.api`, in a process of its own."""

from functools import partial

from judge._api import jobs
from judge._api.flags import Given, command_line
from judge._commands import inputs
from judge._jury.jury import Jury
from judge._jury.oracle import Oracle
from judge._report import documents


def run(given: Given) -> documents.RunReport:
    """Does the work of `api.run`."""
    with jobs.run(given) as result:
        return documents.run_report(result)


def grade(given: Given) -> documents.GradeReport:
    """Does the work of `api.grade`."""
    with jobs.grade(given) as result:
        return documents.grade_report(result)


def _search(command: str, given: Given) -> documents.StressReport:
    """Does the work of `api.stress` or `api.fix`."""
    names = [str(given[name]) for name in ("problem", "file") if name in given]
    with jobs.search(command, given, command_line(command, names, given)) as (result, _):
        return documents.stress_report(result)


stress, fix = partial(_search, "stress"), partial(_search, "fix")


def trace(given: Given) -> documents.TraceReport:
    """Does the work of `api.trace`."""
    with jobs.trace(given, given["text"].encode(errors="replace")) as result:
        return documents.trace_report(result.trace)


def solve(given: Given) -> str:
    """Does the work of `api.solve`."""
    jury = Jury(inputs.with_working_programs(jobs.load(given["problem"], given)))
    data = jury.clean_file(given["text"].encode(errors="replace"), "the input")
    return Oracle(jury).answer(data).decode(errors="replace")


def gen(given: Given) -> str:
    """Does the work of `api.generate`."""
    problem = jobs.load(given["problem"], given)
    data = inputs.generate(problem, given.get("family"), given.get("seed"), given["size"])
    return data.decode(errors="replace")
