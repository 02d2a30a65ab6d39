"""Implements judge run --watch."""

import subprocess
import sys

from judge._api import jobs
from judge._api.flags import Given
from judge._cli import shared
from judge._judging.settings import Options
from judge._model.errors import UsageError
from judge._model.text import Msg
from judge._services.watch import Watcher


def _judge_once() -> int:
    """Runs the same command without --watch, in a new process, so that nothing loaded is stale."""
    words = sys.argv[1:]
    words.remove("--watch")
    with subprocess.Popen([sys.executable, "-P", "-m", "judge", *words]) as process:
        try:
            return process.wait()
        except KeyboardInterrupt:
            process.terminate()
            process.wait()
            raise


def on_each_save(given: Given) -> int:
    """Judges now, and again whenever a program, a case or the problem changes."""
    is_first, options = True, jobs.settings(Options, given)
    while True:
        watcher = Watcher(given["problem"], given["files"], given.get("cases"), options)
        status = _judge_once()
        # After the first run, a missing file only means that an editor is saving it.
        is_misused = is_first and status == UsageError.exit_code
        if is_misused or status in (shared.INTERRUPTED, shared.CLOSED_PIPE):
            return status
        is_first = False
        shared.err().paragraph(Msg("Watching for changes. Ctrl-C stops."))
        watcher.wait_for_change()
        shared.err().write()
