"""Writes a suite's files into a folder, in which a user may keep files of their own."""

import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from judge._files.guard import NOT_OURS
from judge._files.writing import cannot_write, new_folder, write_file, write_files
from judge._model.errors import UsageError, located
from judge._model.text import Msg
from judge._platform.signals import interrupts_held

INDEX = ".index.json"


def short_hash(data: bytes) -> str:
    """Gives a hash of the length that lock files use."""
    return sha256(data).hexdigest()[:32]


def refuse_unless_suite(folder: Path) -> None:
    """Raises UsageError if there is something at the path that never was a suite."""
    if not (folder / INDEX).exists() and (folder.is_file() or any(folder.glob("*"))):
        cause = Msg("the judge did not build this, so it will not replace it; move it away first")
        raise UsageError(located(folder, None, cause))


def _written_before(folder: Path) -> dict[str, str]:
    """Maps the files that the folder's index lists to their hashes. A damaged one lists none."""
    hashes = {}
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        for name, both in json.loads((folder / INDEX).read_bytes())["cases"].items():
            hashes[f"{name}.in"], hashes[f"{name}.ans"] = both.split()
    return hashes


def _set_aside(file: Path) -> Path:
    """Renames a file to a name that is free, and that no case can have."""
    names = (file.with_name(f".{file.name}.edited-{number}") for number in count(1))
    return file.rename(next(name for name in names if not name.exists()))


def _update(folder: Path, files: Mapping[str, bytes], may_set_aside: bool) -> list[Path]:
    """Brings a suite's files up to date where they lie, and lists any that were set aside."""
    before = _written_before(folder)
    for name in (*before, *files, INDEX):  # the folder may have come with somebody else's problem
        if not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise UsageError(located(folder / name, None, NOT_OURS))
    present = [name for name in {**before, **files} if (folder / name).is_file()]
    found = {name: short_hash((folder / name).read_bytes()) for name in present}
    stale = [name for name in files if found.get(name) != short_hash(files[name])]
    edited = [folder / name for name in stale if found.get(name) not in (None, before.get(name))]
    edited += [folder / name for name in (*stale, INDEX) if (folder / name).is_dir()]
    if edited and not may_set_aside:
        raise UsageError(located(edited[0], None, NOT_OURS))
    kept = list(map(_set_aside, edited))
    for name in stale:
        write_file(folder / name, files[name])
    for name in found.keys() - files.keys():
        if found[name] == before[name]:
            (folder / name).unlink()
            with suppress(OSError):  # the group's folder goes with its last file
                (folder / name).parent.rmdir()
    return kept


def write_suite(
    folder: Path, files: Mapping[str, bytes], index: bytes, may_set_aside: bool
) -> list[Path]:
    """Writes a suite, and removes what is left of the last one. Any other file stays as it is.

    A file that is in a case's way, and is not as the judge wrote it, raises UsageError. With
    `may_set_aside` it is renamed instead, and the new names are returned.
    """
    if not folder.exists():
        with new_folder(folder.resolve()) as fresh:
            write_files(fresh, {**files, INDEX: index})
        return []
    try:
        with interrupts_held():
            kept = _update(folder, files, may_set_aside)
            write_file(folder / INDEX, index)
    except OSError as error:
        raise cannot_write(folder, error) from None
    return kept
