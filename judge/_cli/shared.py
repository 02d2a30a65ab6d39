"""What every command uses: the consoles, the progress bar and the exit codes."""

import sys
from contextlib import AbstractContextManager
from typing import TextIO

from judge._report.terminal import progress_bar as bar
from judge._report.terminal.console import Console

INTERRUPTED = 130
CLOSED_PIPE = 141  # what a shell reports for a command that SIGPIPE ended

# Reports go here. `sys.stdout` itself is pointed at standard error, so that a print in a
# problem's code cannot end up inside a JSON document.
report_stream: TextIO = sys.stdout


def out() -> Console:
    """Gives the console that reports go to."""
    return Console(report_stream)


def err() -> Console:
    """Gives the console that errors and progress go to."""
    return Console(sys.stderr)


def progress_bar() -> AbstractContextManager[bar.ProgressBar]:
    """Shows a job's progress on standard error, if that is a terminal."""
    return bar.progress_bar(err())
