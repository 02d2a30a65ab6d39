"""Implements --watch, for `judge run` and `judge check`."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

from judge._api import jobs
from judge._api.flags import Given
from judge._cli import shared
from judge._judging.settings import Options
from judge._model.errors import UsageError
from judge._model.text import Msg
from judge._services.watch import POLL_SECONDS, Watcher


def _judge_once(has_changed: Callable[[], bool]) -> int | None:
    """Runs the same command without --watch, in a new process, so that nothing loaded is stale.

    Gives None if it was stopped because `has_changed` came true.
    """
    words = sys.argv[1:]
    words.remove("--watch")
    with subprocess.Popen([sys.executable, "-P", "-m", "judge", *words]) as process:
        try:
            while not has_changed():
                with suppress(subprocess.TimeoutExpired):
                    return process.wait(POLL_SECONDS)
            return None
        finally:
            process.terminate()


def on_each_save(given: Given) -> int:
    """Judges now, and again whenever a program, a case or the problem changes.

    A check takes long, so a save stops it. A run is left to end.
    """
    is_first, options, is_check = True, jobs.settings(Options, given), "file" in given
    files = [given["file"], *filter(None, [given.get("against")])] if is_check else given["files"]
    while True:
        watcher = Watcher(given.get("problem"), files, given.get("cases"), options)
        status = _judge_once(watcher.has_changed if is_check else lambda: False)
        # After the first run, a missing file only means that an editor is saving it.
        is_misused = is_first and status == UsageError.exit_code
        if status is not None and (
            is_misused or status in (shared.INTERRUPTED, shared.CLOSED_PIPE)
        ):
            return status
        is_first = False
        if status is not None:
            shared.err().paragraph(Msg("Watching for changes. Ctrl-C stops."))
        watcher.wait_for_change()
        shared.err().write()
