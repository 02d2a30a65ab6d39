"""Notices when files are saved. Polling works on every file system, and through renames."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from judge._model.errors import UsageError
from judge._workflows.entrants import find_sources

Snapshot = dict[Path, tuple[int, int, int]]
_POLL_SECONDS = 0.1


def snapshot(paths: Sequence[Path], cases: Path | None) -> Snapshot:
    files = (
        [path for path in cases.rglob("*") if path.suffix in (".in", ".ans", ".out")]
        if cases
        else []
    )
    with suppress(UsageError):
        files += find_sources(paths)
    found = {}
    for path in files:
        with suppress(OSError):
            status = path.stat()
            found[path] = status.st_mtime_ns, status.st_size, status.st_ino
    return found


def wait_for_change(paths: Sequence[Path], cases: Path | None, before: Snapshot) -> None:
    """Returns once the files differ from `before` and have stopped changing."""
    last = before
    while (now := snapshot(paths, cases)) == before or now != last:
        last = now
        time.sleep(_POLL_SECONDS)
