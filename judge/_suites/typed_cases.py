"""Puts the cases that a person saved into their clean form, keeping few of them in memory."""

import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from judge._files.decoding import (
    cleaned_pieces,
    decode,
    pieces_need_cleaning,
    typed_data,
    with_unix_line_ends,
)
from judge._files.folders import session_folder
from judge._files.reading import MAX_INPUT_MB, MAX_PLAIN_CASE_MB, open_within, read_bytes
from judge._files.writing import cannot_write
from judge._jury.jury import Jury
from judge._jury.oracle import Oracle
from judge._model.data import chunks_of
from judge._model.errors import Unsure, UsageError
from judge._model.problem import Case, content, opened, size_of
from judge._model.runs import MB
from judge._model.text import Msg

_MEMORY_BYTES = 16 * MB  # for all cases together; past it they stay in files
_SHORT_BYTES = 64 * 1024  # a file that is quicker to keep than to open again


def _spill(chunks: Iterable[bytes]) -> Path:
    """Writes a cleaned copy to a file that lasts as long as this judge."""
    try:
        with tempfile.NamedTemporaryFile(
            dir=session_folder(), prefix="case-", delete=False
        ) as file:
            file.writelines(chunks)
    except OSError as error:
        raise cannot_write(session_folder(), error) from None
    return Path(file.name)


def _cleaned_ascii(path: Path, ends_line: bool) -> Path | None:
    """Cleans a long file piece by piece, and gives the file itself if it is clean already.

    Gives None if it is not plain ASCII, since then it has to be decoded whole.
    """
    data = open_within(path, MAX_PLAIN_CASE_MB)
    is_changed = pieces_need_cleaning(data)
    if is_changed is None:
        return None
    last = b"\n" if ends_line and data[-1:] not in (b"\r", b"\n") else b""
    return _spill(chain(cleaned_pieces(data), [last])) if is_changed or last else path


def _is_long(saved: Path | bytes) -> bool:
    """Says whether this is a file that is better not read whole."""
    return isinstance(saved, Path) and saved.is_file() and size_of(saved) > _SHORT_BYTES


class _Cleaner:
    """Cleans one case after another, within one budget of memory."""

    def __init__(self, jury: Jury, as_saved: bool) -> None:
        self._jury, self._as_saved = jury, as_saved
        self._room = _MEMORY_BYTES
        self._doubts: list[Msg] = []

    def _kept(self, clean: bytes, file: Path | bytes | None = None) -> Path | bytes:
        """Keeps clean data in memory while there is room. `file` holds the same bytes already."""
        if len(clean) <= self._room:
            self._room -= len(clean)
            return clean
        return file or _spill([clean])

    def _read(self, saved: Path | bytes) -> bytes:
        """Reads an input or an answer, and notes a file that may be misread."""
        if not isinstance(saved, Path):
            return saved
        data = read_bytes(saved, MAX_INPUT_MB)
        if data and (decoded := decode(data)).is_legacy:
            self._doubts.append(decoded.doubt(saved.name))
        return data

    def _input(self, saved: Path | bytes) -> Path | bytes:
        """Gives the clean form of an input."""
        if isinstance(saved, Path) and _is_long(saved) and not self._jury.problem.can_validate:
            file = _cleaned_ascii(saved, ends_line=True)
            if file:
                return file
        data = self._read(saved)
        clean = self._jury.clean_file(data, saved)
        return self._kept(clean, saved if clean == data else None)

    def _answer(self, saved: Path | bytes) -> tuple[Path | bytes, Path | bytes | None]:
        """Gives the clean form of an answer, and the saved one if that might judge otherwise."""
        line_ends_may_count = bool(self._jury.problem.answers.checker_args)
        if isinstance(saved, Path) and _is_long(saved):
            file = _cleaned_ascii(saved, ends_line=False)
            if file:
                return file, None if file == saved else saved
        data = self._read(saved)
        clean = typed_data(data)
        if clean == data:
            return self._kept(clean, saved), None
        if clean == with_unix_line_ends(data) and not line_ends_may_count:
            return self._kept(clean), None
        return self._kept(clean), self._kept(data, saved)

    def cleaned(self, case: Case) -> Case:
        """Cleans a case. If it has no answer, the reference gives one where it can."""
        self._doubts, problem = [], self._jury.problem
        data, answer, saved_answer = self._input(case.input), None, None
        if case.answer is not None:
            answer, saved_answer = self._answer(case.answer)
        elif problem.can_answer:
            with suppress(Unsure):
                answer = self._kept(Oracle(self._jury).answer(content(data)))
        # A site whose inputs have rules never sends UTF-16, which no program would be able to read.
        if self._as_saved and not (problem.can_validate and b"\0" in opened(case.input)[:4]):
            data = case.input
        doubts = tuple(self._doubts)
        return replace(case, input=data, answer=answer, saved_answer=saved_answer, doubts=doubts)


def _is_blank(answer: Path | bytes | None) -> bool:
    """Says whether an answer holds nothing but whitespace."""
    return all(chunk.isspace() for chunk in chunks_of(opened(answer)))


def as_typed(jury: Jury, cases: Sequence[Case], as_saved: bool) -> tuple[list[Case], list[Msg]]:
    """Cleans a user's own cases, and gives them with warnings about any that are left out.

    With `as_saved`, each input is checked in its clean form, and then kept as it is.
    """
    cleaned = list(map(_Cleaner(jury, as_saved).cleaned, cases))
    ready = [case for case in cleaned if case.answer is not None]
    unanswered = [case.name for case in cleaned if case.answer is None]
    if not ready:
        raise UsageError(Msg("no answer was found for any input: {names}", names=unanswered[:5]))
    notes = []
    if unanswered:
        note = Msg(
            "{count:case|cases} with no answer file not judged: {names}.",
            count=len(unanswered),
            names=unanswered[:5],
        )
        notes.append(note)
    if jury.needs_answers and all(_is_blank(case.answer) for case in ready):
        notes.append(Msg("Every answer file is empty, so a program that prints nothing passes."))
    return ready, notes
