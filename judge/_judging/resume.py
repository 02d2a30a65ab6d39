"""The file of --resume: a heading, and then a line of JSON for each result as it arrives."""

import json
import stat
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NoReturn

from judge._files.writing import cannot_write
from judge._formats.catalog import siblings_of
from judge._judging.resume_values import from_json, to_json
from judge._jury.contents import RESUME_MARK, fingerprint
from judge._model.data import chunks_of
from judge._model.errors import UsageError, located
from judge._model.problem import Case, Problem, opened
from judge._model.text import Msg
from judge._platform.locks import claim_for_this_process

FORMAT = 1
_HEADING = RESUME_MARK + b', "format": %d}\n' % FORMAT
_DAMAGE = (ValueError, KeyError, TypeError, AttributeError, RecursionError)


def _hash_of(*parts: object) -> str:
    """Hashes values by the way that they print."""
    return sha256(ascii(parts).encode()).hexdigest()[:32]


def contest_key(problem: Problem, cases: Sequence[Case]) -> str:
    """Hashes whatever, on the jury's side, a result depends on."""

    def digest(data: Path | bytes | None) -> str:
        hashed = sha256()
        for chunk in chunks_of(opened(data)):
            hashed.update(chunk)
        return hashed.hexdigest()

    scoring = (problem.scoring,) if problem.scoring else ()  # other problems keep their keys
    return _hash_of(
        *scoring,
        problem.answers.checker_args,
        [fingerprint(each) for each in (problem, *siblings_of(problem))],
        [digest(case.saved_answer) for case in cases],
        [(case.name, digest(case.input), digest(case.answer), case.checker_args) for case in cases],
    )


def _compact(value: object) -> bytes:
    """Writes JSON with no spaces, which is the form that a line's checksum covers."""
    return json.dumps(value, separators=(",", ":")).encode()


class ResumeFile:
    """Values filed under keys. It only grows, so a kill can spoil no line but the last."""

    def __init__(self, path: Path, contest: str = "") -> None:
        self._path, self._contest = path, contest
        self._offsets: dict[str, list[int]] = defaultdict(list)
        try:
            if path.exists() and not stat.S_ISREG(path.stat().st_mode):
                self._refuse_foreign()
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("a+b")
        except OSError as error:
            raise cannot_write(path, error) from None
        try:
            self._lock()
            self._read()
        except BaseException:
            self.close()
            raise

    def key(self, *parts: object) -> str:
        """Makes the key for results that depend on `parts`, and on this file's contest."""
        return _hash_of(self._contest, *parts)

    def _refuse(self, cause: Msg) -> NoReturn:
        """Ends the command with a complaint about this file."""
        raise UsageError(located(self._path, None, cause))

    def _refuse_foreign(self) -> NoReturn:
        """Refuses a file that is something else of the user's."""
        self._refuse(Msg("this is not a resume file, so it was left alone; name a new file"))

    def _lock(self) -> None:
        """Claims the file for this judge."""
        if not claim_for_this_process(self._file.fileno()):
            self._refuse(Msg("another judge is using this resume file"))

    def _read(self) -> None:
        """Checks the heading, and notes where each key's lines are."""
        self._file.seek(0)
        line = self._file.readline(1024)
        if _HEADING.startswith(line) and line != _HEADING:  # new, or torn as it was begun
            self._append(_HEADING[len(line) :])
            return
        try:
            heading = json.loads(line)
            is_ours, is_newer = heading["banrye"] == "resume", heading["format"] > FORMAT
        except _DAMAGE:
            is_ours = is_newer = False
        if not is_ours:
            self._refuse_foreign()
        if is_newer:
            self._refuse(Msg("this file is from a newer Banrye; upgrade to read it"))
        offset = len(line)
        for line in self._file:
            with suppress(*_DAMAGE):
                self._offsets[json.loads(line)["key"]].append(offset)
            offset += len(line)
        if not line.endswith(b"\n"):
            self._append(b"\n")

    def _append(self, data: bytes) -> None:
        """Writes to the end of the file at once."""
        try:
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            raise cannot_write(self._path, error) from None

    def add(self, key: str, value: object) -> None:
        """Files a value under a key."""
        body = to_json(value)
        check = zlib.crc32(_compact([key, body]))
        self._append(_compact({"key": key, "value": body, "crc": check}) + b"\n")

    def values(self, key: str) -> Iterator[Any]:
        """Reads what earlier runs filed under `key`, oldest first, less any that is damaged."""
        for offset in self._offsets.get(key, ()):
            self._file.seek(offset)
            with suppress(*_DAMAGE):
                entry = json.loads(self._file.readline())
                if entry["crc"] == zlib.crc32(_compact([key, entry["value"]])):
                    yield from_json(entry["value"])

    def close(self) -> None:
        """Closes the file, which frees it for another judge."""
        with suppress(OSError):  # a failed write has been reported already
            self._file.close()
