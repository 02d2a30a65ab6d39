"""Sends a result to the terminal or to JSON, and to each file that was asked for.

A report's module is imported only when it is asked for, which keeps start-up fast.
"""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from judge._files.guard import Destination
from judge._model.results import RunResult, StressResult, TraceResult
from judge._model.text import Msg
from judge._report.terminal.console import Console

if TYPE_CHECKING:
    from judge._model.grades import GradeResult

# The module of each flag's report. Its `run_file` and `grade_file` give the file's bytes.
FILE_REPORTS = {"csv": "gradebook", "junit": "junit", "html": "html.pages"}


def _write_run_file(kind: str, file: Destination, result: "RunResult | GradeResult") -> None:
    """Writes one kind of report."""
    module = import_module(f"judge._report.{FILE_REPORTS[kind]}")
    make = module.run_file if isinstance(result, RunResult) else module.grade_file
    file.write(make(result))


def write_run_files(result: "RunResult | GradeResult", files: Mapping[str, Destination]) -> None:
    """Writes each kind of report to its file, even if some fail, and then raises any error."""
    with ExitStack() as stack:
        for kind, file in reversed(list(files.items())):  # a stack calls the last one first
            stack.callback(_write_run_file, kind, file, result)


def _mended(result: StressResult) -> bytes | None:
    """Gives the source with its best fix, if it has one."""
    repair = result.submission.repair
    return repair.fixes[0].mended if repair and repair.fixes else None


def write_search_files(
    result: StressResult, replay: Sequence[str], files: Mapping[str, Destination]
) -> None:
    """Writes the page of a search and the mended source, each even if the other fails."""
    try:
        if "html" in files:
            from judge._report.html.pages import stress_page

            files["html"].write(stress_page(result, replay))
    finally:
        if "out" in files and (mended := _mended(result)) is not None:
            files["out"].write(mended)


def mended_note(result: StressResult, path: Path) -> Msg:
    """Says whether the mended source was written."""
    if _mended(result) is None:
        return Msg("There is no fix, so {path} was not written.", path=str(path))
    return Msg("The mended copy is in {path}.", path=str(path))


def print_run(console: Console, result: RunResult, json: bool, fix_command: Sequence[str]) -> None:
    """Prints a run's result."""
    if json:
        from judge._report.documents import as_json, run_report

        console.write(as_json(run_report(result)))
    else:
        from judge._report.terminal.run import show_run

        show_run(console, result, fix_command)


def print_first_verdict(console: Console, result: RunResult) -> None:
    """Prints a failure on a sample, while the rest of the run is still to come."""
    from judge._report.terminal.run import show_first_verdict

    show_first_verdict(console, result)


def print_grades(console: Console, result: "GradeResult", json: bool) -> None:
    """Prints the result of grading."""
    from judge._report.documents import as_json, grade_report
    from judge._report.terminal.grade import show_grades

    if json:
        console.write(as_json(grade_report(result)))
    else:
        show_grades(console, result)


def print_search(
    console: Console,
    result: StressResult,
    json: bool,
    replay: Sequence[str],
    fix_command: Sequence[str],
) -> None:
    """Prints the result of `stress` or `fix`."""
    from judge._report.documents import as_json, stress_report
    from judge._report.terminal.stress import show_stress

    if json:
        console.write(as_json(stress_report(result)))
    else:
        show_stress(console, result, replay, fix_command)


def write_trace_page(result: TraceResult, files: Mapping[str, Destination]) -> None:
    """Writes the page of a trace, if one was asked for."""
    if "html" in files:
        from judge._report.html.pages import trace_page

        files["html"].write(trace_page(result))


def print_trace(console: Console, result: TraceResult, json: bool) -> None:
    """Prints the result of `trace`."""
    from judge._report.documents import as_json, trace_report
    from judge._report.terminal.traces import show_trace

    if json:
        console.write(as_json(trace_report(result.trace)))
    else:
        show_trace(console, result)
