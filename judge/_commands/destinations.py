"""Checks and claims the paths that a command is asked to write, before any work is done."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from judge._files.guard import Destination, claim, is_ours
from judge._model.errors import UsageError, located
from judge._model.text import Msg

# How the file of each flag begins, in either language.
_OPENINGS = {
    "csv": re.compile('\ufeff"(File","Language|파일","언어|Member|구성원)","'.encode()),
    "junit": re.compile(rb"<\?xml version='1.0' encoding='utf-8'\?>\n<testsuites name="),
    "html": re.compile(rb"(?s)<!doctype html>.*default-src 'none'; img-src data:; style-src 'sha"),
    "log_file": re.compile(rb"[\d-]{10} [\d:]{8},\d{3} \S+ (INFO|WARNING|ERROR) "),
    "resume": re.compile(rb'\{"banrye": "resume"'),
}
_PART_OF_A_PROBLEM = Msg("this is a program or part of a problem, so it will not be written over")


def _is_named_as_users_work(path: Path) -> bool:
    """Says whether a file is a program, a case or a problem's settings, even if it is empty."""
    from judge._formats.folder import is_paired
    from judge._programs.languages.table import language_of
    from judge._programs.recipes import is_executable

    name = path.name.lower().removesuffix(".txt")
    return (
        name.endswith((".in", ".ans", ".yaml", ".lock", ".h", ".hpp", ".zip", ".prob"))
        or (name.endswith(".out") and os.path.exists(path.with_suffix(".in")))
        or is_paired(path)
        or language_of(name) is not None
        or (os.access(path, os.R_OK) and is_executable(path))
    )


def _is_in_a_problem(path: Path) -> bool:
    """Says whether a file lies in the folder of a problem, whichever one that is."""
    from judge._formats.catalog import is_problem

    return any(map(is_problem, path.resolve().parents))


def _refuse_users_work(path: Path, flag: str) -> None:
    """Raises UsageError for a file that is a program or belongs to a problem."""
    is_own = is_ours(path, _OPENINGS.get(flag)) or (flag == "log_file" and path.suffix == ".log")
    if _is_named_as_users_work(path) or (not is_own and _is_in_a_problem(path)):
        raise UsageError(located(path, None, _PART_OF_A_PROBLEM))


def _can_be_made(path: Path, as_folder: bool) -> bool:
    """Says whether a file or a folder can be written at the path."""
    path = path.absolute()
    existing = next(each for each in (path, *path.parents) if os.path.lexists(each))
    should_be_folder = as_folder or existing != path
    return os.path.isdir(existing) == should_be_folder and os.access(existing, os.W_OK)


def check_folder(folder: Path | None) -> None:
    """Raises UsageError if a folder is named, and cannot be written."""
    if folder and not _can_be_made(folder, as_folder=True):
        raise UsageError(located(folder, None, Msg("a folder cannot be written there")))


def claim_outputs(
    files: Mapping[str, Path | None], apart_from: Iterable[Path | None] = ()
) -> dict[str, Destination]:
    """Claims the file of each flag. `apart_from` are the other files that the command names.

    A log and a resume file are only added to, so they are checked and not claimed.
    """
    taken = set(map(os.path.realpath, filter(None, apart_from)))
    claimed = {}
    for flag, path in files.items():
        if not path:
            continue
        if not _can_be_made(path, as_folder=False):
            raise UsageError(located(path, None, Msg("a file cannot be written there")))
        if os.path.realpath(path) in taken and (path.is_file() or not path.exists()):
            raise UsageError(located(path, None, Msg("this file is named for two purposes")))
        taken.add(os.path.realpath(path))
        if os.path.isfile(path):
            _refuse_users_work(path, flag)
        if flag == "log_file" and path.suffix != ".log":
            claim(path, _OPENINGS[flag])
        elif flag not in ("log_file", "resume"):
            claimed[flag] = claim(path, _OPENINGS.get(flag))
    return claimed
