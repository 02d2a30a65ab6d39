"""Guards every write among a user's files: the judge replaces only what it wrote itself.

A path is claimed before the work begins, and is written only if it is still as it was then.
"""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from hashlib import file_digest, sha256
from pathlib import Path

from judge._files.folders import cache_folder
from judge._files.writing import cannot_write, write_file
from judge._model.errors import JudgeError, UsageError, located
from judge._model.text import Msg

NOT_OURS = Msg(
    "the judge did not write this, or it has been edited since, so it will not be written over; "
    "move it away first"
)
_EMPTY = sha256().hexdigest()
_OPENING_BYTES = 1024


def _digest_of(path: Path) -> str | None:
    """Hashes a file. Gives None if there is none, or if it is a stream such as /dev/stdout."""
    if not os.path.isfile(path):
        return None
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise cannot_write(path, error) from None


def _receipt_of(path: Path) -> Path:
    """Gives the file in the cache that holds the hash of what the judge last wrote at a path."""
    return cache_folder("written") / sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:32]


@dataclass(frozen=True)
class Destination:
    """A path that the judge may write, with the hash of what was there when it was claimed."""

    path: Path
    found: str | None

    def write(self, data: bytes) -> None:
        """Writes the file. Raises UsageError if somebody has changed it since it was claimed."""
        digest = sha256(data).hexdigest()
        if _digest_of(self.path) not in (self.found, digest, None):
            cause = Msg("this changed while the judge was working, so it was not written over")
            raise UsageError(located(self.path, None, cause))
        write_file(self.path, data)
        with suppress(JudgeError):
            write_file(_receipt_of(self.path), digest.encode())


def is_ours(path: Path, opening: re.Pattern[bytes] | None = None) -> bool:
    """Says whether a file is as the judge wrote it.

    A file that has no receipt, as when the cache has been deleted, is known by its `opening`.
    """
    with suppress(OSError):
        return _receipt_of(path).read_bytes().decode("ascii", "replace") == _digest_of(path)
    with suppress(OSError), path.open("rb") as file:
        return bool(opening and opening.match(file.read(_OPENING_BYTES)))
    return False


def claim(path: Path, opening: re.Pattern[bytes] | None = None) -> Destination:
    """Claims a path that is free, empty or the judge's own. Raises UsageError for any other."""
    found = _digest_of(path)
    if found not in (None, _EMPTY) and not is_ours(path, opening):
        raise UsageError(located(path, None, NOT_OURS))
    return Destination(path, found)


def claim_to_edit(path: Path) -> tuple[Destination, bytes]:
    """Reads a file that the user has asked the judge to add to, and claims it as it was read."""
    data = path.read_bytes()
    return Destination(path, sha256(data).hexdigest()), data


def write_guarded(path: Path, data: bytes) -> None:
    """Claims a path and writes it at once, unless it holds these bytes already."""
    if _digest_of(path) != sha256(data).hexdigest():
        claim(path).write(data)
