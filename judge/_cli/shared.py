"""Arguments and set-up that several commands share. Heavy imports wait until a command runs."""

import logging
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

from judge._commands.destinations import claim_outputs
from judge._files.writing import cannot_write
from judge._model.problem import Problem
from judge._model.progress import Progress
from judge._report import wording
from judge._report.terminal.console import Console

if TYPE_CHECKING:
    from judge._judging.settings import Options

INTERRUPTED = 130
CLOSED_PIPE = 141  # what a shell reports for a command that SIGPIPE ended

# Reports go here. `sys.stdout` itself is pointed at standard error, so that a print in a
# problem's code cannot end up inside a JSON document.
report_stream: TextIO = sys.stdout


def complete_problem(incomplete: str) -> list[str]:
    """Lists the bundled problems' names that a shell could complete a word to."""
    from judge._formats.catalog import bundled_problems

    names = (name for problem in bundled_problems() for name in (problem.id, *problem.aliases))
    return [name for name in names if name.startswith(incomplete)]


def positive(value: float | None) -> float | None:
    """Refuses a number of seconds that is not above 0, or is absurdly large."""
    if value is not None and not 0 < value <= 10**6:  # which refuses NaN too
        raise typer.BadParameter("must be a number above 0")
    return value


def _choose_locale(name: str | None) -> str | None:
    """Handles --lang."""
    if name and name not in wording.LANGUAGES:
        raise typer.BadParameter(f"choose from {', '.join(wording.LANGUAGES)}")
    if name:
        wording.choose_language(name)
    return name


def _log_to(handler: logging.Handler) -> None:
    """Sends the judge's log to a handler, with each record made safe for a terminal."""

    class SafeFormatter(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            return wording.one_line(super().format(record))

    handler.setFormatter(SafeFormatter("%(asctime)s %(processName)s %(levelname)s %(message)s"))
    logging.getLogger("judge").addHandler(handler)
    logging.getLogger("judge").setLevel(logging.INFO)


def _be_verbose(wanted: bool) -> bool:
    """Handles --verbose."""
    if wanted:
        _log_to(logging.StreamHandler(sys.stderr))
    return wanted


def _log_to_file(path: Path | None) -> Path | None:
    """Handles --log-file."""
    try:
        if path:
            claim_outputs({"log_file": path})
            _log_to(logging.FileHandler(path, encoding="utf-8"))
    except OSError as error:
        raise typer.BadParameter(wording.say(cannot_write(path, error).message)) from None
    return path


def option(*names: str, **settings: Any) -> Any:
    """Declares an option whose help says its default in its own words."""
    return typer.Option(*names, show_default=False, **settings)


ProblemName = Annotated[
    str,
    typer.Argument(
        metavar="PROBLEM",
        help="An id or alias from judge list, a folder, a zip or cph's .prob.",
        autocompletion=complete_problem,
    ),
]
Lang = Annotated[
    str | None,
    option(
        "--lang",
        metavar="en|ko",
        help="Language of messages; the locale's by default.",
        callback=_choose_locale,
        is_eager=True,
    ),
]
Verbose = Annotated[
    bool, option("--verbose", "-v", help="Log to standard error.", callback=_be_verbose)
]
LogFile = Annotated[
    Path | None, option("--log-file", metavar="FILE", help="Log to a file.", callback=_log_to_file)
]
Jobs = Annotated[
    int | None,
    option(
        "--jobs",
        "-j",
        metavar="N",
        min=1,
        max=1024,
        help="Workers; one for each usable core by default.",
    ),
]
Seed = Annotated[int | None, option("--seed", metavar="N", help="Random by default.")]
TrustFlag = Annotated[
    bool, option("--trust", help="Run the problem's own code unconfined, with all your rights.")
]
Json = Annotated[bool, option("--json", help="Print one JSON document and nothing else.")]


def out() -> Console:
    """Gives the console that reports go to."""
    return Console(report_stream)


def err() -> Console:
    """Gives the console that errors and progress go to."""
    return Console(sys.stderr)


def progress_bar() -> AbstractContextManager[Progress]:
    """Shows a job's progress on standard error, if that is a terminal."""
    from judge._report.terminal import progress_bar

    return progress_bar.progress_bar(err())


def load_problem(name: str, trust: bool, require_sandbox: bool = False) -> Problem:
    """Loads a problem with its translations. From now on, what its code prints is no report."""
    from judge._formats.catalog import find_problem
    from judge._formats.rights import Rights

    sys.stdout = sys.stderr
    problem = find_problem(name, Rights(trust, require_sandbox))
    wording.use_catalogue_of(problem)
    return problem


def loader(options: "Options") -> Callable[[str], Problem]:
    """Gives what loads a problem with the rights that a command's options give it."""
    return partial(load_problem, trust=options.trust, require_sandbox=options.require_sandbox)
