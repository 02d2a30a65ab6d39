"""Sends a result to the terminal or to JSON, and to each file that was asked for.

A report's module is imported only when it is asked for, which keeps start-up fast.
"""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from importlib import import_module

from judge._files.guard import Destination
from judge._model.grades import GradeResult
from judge._model.results import RunResult, StressResult
from judge._model.text import Msg
from judge._report.terminal.console import Console


@dataclass(frozen=True)
class FileReport:
    """A kind of file that `judge run` and `judge grade` can write."""

    module: str  # beneath judge._report; its `run_file` and `grade_file` give the file's bytes
    help: str


# Each is an option of those commands, of the same name.
FILE_REPORTS = {
    "csv": FileReport("gradebook", "Also write a gradebook for Excel."),
    "junit": FileReport("junit", "Also write JUnit XML."),
    "html": FileReport("html.pages", "Also write a self-contained page."),
}


def _write_run_file(kind: str, file: Destination, result: RunResult | GradeResult) -> None:
    """Writes one kind of report."""
    module = import_module(f"judge._report.{FILE_REPORTS[kind].module}")
    make = module.run_file if isinstance(result, RunResult) else module.grade_file
    file.write(make(result))


def write_run_files(result: RunResult | GradeResult, files: Mapping[str, Destination]) -> None:
    """Writes each kind of report to its file, even if some fail, and then raises any error."""
    with ExitStack() as stack:
        for kind, file in reversed(list(files.items())):  # a stack calls the last one first
            stack.callback(_write_run_file, kind, file, result)


def write_stress_page(
    result: StressResult, replay: Sequence[str], file: Destination | None
) -> None:
    """Writes the page of a stress run, if a file is given."""
    if file:
        from judge._report.html.pages import stress_page

        file.write(stress_page(result, replay))


def write_mended(result: StressResult, file: Destination) -> Msg:
    """Writes the source with its best fix, if it has one, and says which happened."""
    repair = result.submission.repair
    if not repair or not repair.fixes:
        return Msg("There is no fix, so {path} was not written.", path=str(file.path))
    file.write(repair.fixes[0].mended)
    return Msg("The mended copy is in {path}.", path=str(file.path))


def publish_run(
    console: Console,
    result: RunResult,
    json: bool,
    files: Mapping[str, Destination],
    fix_command: Sequence[str] = (),
) -> None:
    """Prints a run's result, and writes its files even if printing fails."""
    try:
        if json:
            from judge._report.documents import as_json, run_report

            console.write(as_json(run_report(result)))
        else:
            from judge._report.terminal.run import show_run

            show_run(console, result, fix_command)
    finally:
        write_run_files(result, files)


def publish_grades(
    console: Console, result: GradeResult, json: bool, files: Mapping[str, Destination]
) -> None:
    """Prints the result of grading, and writes its files even if printing fails."""
    try:
        if json:
            from judge._report.documents import as_json, grade_report

            console.write(as_json(grade_report(result)))
        else:
            from judge._report.terminal.grade import show_grades

            show_grades(console, result)
    finally:
        write_run_files(result, files)


def publish_stress(
    console: Console,
    result: StressResult,
    replay: Sequence[str],
    json: bool,
    html: Destination | None,
    fix_command: Sequence[str] = (),
) -> None:
    """Prints a stress run's result, and writes its page even if printing fails."""
    try:
        if json:
            from judge._report.documents import as_json, stress_report

            console.write(as_json(stress_report(result)))
        else:
            from judge._report.terminal.stress import show_stress

            show_stress(console, result, replay, fix_command)
    finally:
        write_stress_page(result, replay, html)
