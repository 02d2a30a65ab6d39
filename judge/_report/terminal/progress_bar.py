"""Draws the progress bar, on a terminal only."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from judge._model.text import Msg
from judge._report.terminal.console import Console
from judge._report.wording import say

if TYPE_CHECKING:
    import rich.progress

_REFRESH_SECONDS = 0.08


class ProgressBar:
    """A function that a job tells its progress to.

    The bar is drawn only when it is told something: a thread of its own would make forking unsafe.
    """

    def __init__(self, console: Console) -> None:
        self._console, self._due = console, 0.0
        self._bar: rich.progress.Progress | None = None

    def _started(self) -> "rich.progress.Progress":
        """Puts an empty bar on the terminal."""
        import rich.console
        import rich.progress

        console = self._console
        bar = rich.progress.Progress(
            rich.progress.TextColumn("{task.description}", markup=False),
            rich.progress.BarColumn(),
            rich.progress.TaskProgressColumn(),
            console=rich.console.Console(file=console.stream, no_color=not console.has_colour),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task("")
        bar.start()
        return bar

    def __call__(self, what: Msg, done: float, total: float) -> None:
        if self._console.is_terminal and (time.monotonic() >= self._due or not done):
            bar = self._bar = self._bar or self._started()
            [task] = bar.task_ids
            bar.update(task, description=say(what), completed=done, total=total or 1, refresh=True)
            self._due = time.monotonic() + _REFRESH_SECONDS

    def erase(self) -> None:
        """Takes the bar away, so that something can be printed. It comes back when next told."""
        if self._bar:
            self._bar.stop()
        self._bar = None


@contextmanager
def progress_bar(console: Console) -> Iterator[ProgressBar]:
    """Gives a bar, and erases it afterwards."""
    bar = ProgressBar(console)
    try:
        yield bar
    finally:
        bar.erase()
