"""Gives a problem's fixed inputs, which are files or what its programs print."""

import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from judge._files.decoding import with_unix_line_ends
from judge._files.folders import session_folder
from judge._files.reading import MAX_INPUT_MB, read_bytes
from judge._jury.programs import LIMITS, error_for, output_of, run_in
from judge._model.errors import JudgeError
from judge._model.problem import Command, FixedInput
from judge._model.runs import Verdict
from judge._model.text import Msg


@cache
def _files_written_by(generator: Command) -> Path:
    """Runs a generator of several inputs, once for each process, and gives its working folder."""
    folder = Path(tempfile.mkdtemp(prefix="generate-", dir=session_folder()))
    outcome = run_in(folder, generator, b"", LIMITS, generator.args)
    if outcome.verdict is not Verdict.AC:
        raise error_for(generator, outcome)
    return folder


def _written_input(generator: Command, names: Sequence[str]) -> bytes:
    """Reads the file that a generator writes under one of these names. A link does not count."""
    for path in _files_written_by(generator).iterdir():
        if path.name in names and path.is_file() and not path.is_symlink():
            return read_bytes(path, MAX_INPUT_MB)
    raise JudgeError(Msg("{name} wrote no file named {file}", name=str(generator), file=names[0]))


def fixed_data(fixed: FixedInput) -> bytes:
    """Reads a fixed input, or runs the program that makes it."""
    if isinstance(fixed.source, Path):
        data = read_bytes(fixed.source, MAX_INPUT_MB)
        return data if b"\0" in data else with_unix_line_ends(data)  # UTF-16 is not yet decoded
    if fixed.written_as:
        return _written_input(fixed.source, fixed.written_as)
    return output_of(fixed.source, b"")
