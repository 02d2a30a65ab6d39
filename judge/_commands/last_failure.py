"""Keeps, for each file that is checked, its last counterexample, to be tried first next time."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path

from judge._files.folders import cache_folder
from judge._files.writing import write_file
from judge._model.errors import JudgeError


@dataclass(frozen=True)
class LastCheck:
    """What is kept in the cache of a file's last check."""

    matched: str = ""  # the problem that its path names
    rules: str = ""  # stands for all that the answer was worked out from
    saved: str = ""  # the folder of the counterexample
    checker_args: tuple[str, ...] = ()


def _record_of(path: Path) -> Path:
    """Says where a file's last check is kept."""
    return cache_folder("checks") / sha256(os.fsencode(os.path.abspath(path))).hexdigest()[:32]


def recall(path: Path) -> LastCheck:
    """Gives what is known of a file's last check, which may be nothing."""
    with suppress(OSError, ValueError, TypeError):
        return LastCheck(**json.loads(_record_of(path).read_bytes()))
    return LastCheck()


def keep(path: Path, last: LastCheck) -> None:
    """Records a check. That only saves time, so it does not matter if it cannot be done."""
    with suppress(JudgeError):
        write_file(_record_of(path), json.dumps(asdict(last)).encode())
