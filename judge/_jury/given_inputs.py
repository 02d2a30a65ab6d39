"""Gives the inputs that a problem's authors supplied: its fixed ones, and its generators' first."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path

from judge._files.decoding import with_unix_line_ends
from judge._files.folders import session_folder
from judge._files.reading import MAX_INPUT_MB, read_bytes
from judge._jury.jury import Jury
from judge._jury.programs import LIMITS, error_for, output_of, run_in
from judge._model.errors import JudgeError, Stalled
from judge._model.problem import Command, FixedInput, size_of
from judge._model.runs import Verdict
from judge._model.text import Msg

FIRST_SEEDS = range(501)  # whether one counts from 0 or from 1, these hold the first 500
_SHORT_BYTES = 64 * 1024
_GENERATOR_SECONDS, _MOST_MISSES = 5, 20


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


def short_fixed_inputs(jury: Jury) -> list[bytes]:
    """Reads the fixed inputs that are short files."""
    return [
        fixed_data(each)
        for each in jury.problem.inputs.fixed
        if isinstance(each.source, Path) and size_of(each.source) < _SHORT_BYTES
    ]


def first_inputs(jury: Jury, seeds: range) -> Iterator[bytes]:
    """Yields the short inputs that the generators which take only a seed make of these seeds.

    A generator is given up after a few long inputs or failures, which cost much and yield nothing.
    """
    generators = [jury.families[name] for name in jury.families if not jury.has_sizes(name)]
    seen, misses = set(), Counter[Command]()
    for seed, generator in product(seeds, generators):
        if misses[generator] >= _MOST_MISSES:
            continue
        try:
            data = output_of(generator, b"", (str(seed),), _GENERATOR_SECONDS)
        except Stalled:
            raise
        except JudgeError:  # a search reports it, if it meets it
            data = None
        if data is None or len(data) >= _SHORT_BYTES:
            misses[generator] += 1
        elif data not in seen:
            seen.add(data)
            yield data
