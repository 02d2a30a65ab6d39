"""judge run --watch."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from judge._cli import shared
from judge._model.errors import UsageError
from judge._model.text import Msg
from judge._workflows.saves import snapshot, wait_for_change


def on_each_save(
    paths: Sequence[Path], cases: Path | None, judge_once: Callable[[], int]
) -> NoReturn:
    first = True
    while True:
        before = snapshot(paths, cases)
        try:
            if judge_once() == 130:
                raise KeyboardInterrupt
        except UsageError as error:
            if first:  # later on, a missing file is an editor in the middle of saving
                raise
            shared.err().paragraph(error.message)
        first = False
        shared.report_stream.flush()
        shared.err().paragraph(Msg("Watching for changes. Ctrl-C stops."))
        wait_for_change(paths, cases, before)
        shared.err().write()
