"""Saves a received problem in a new folder, and never writes to one that is there already."""

import os
import re
import shutil
import unicodedata
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import yaml

from judge._files.writing import cannot_write, write_files
from judge._formats.companion import Task
from judge._formats.native import FORMAT

_LONGEST_NAME = 48  # characters, which at four bytes each still fit in a file's name


@dataclass(frozen=True)
class Saved:
    """A problem that was received, and its folder."""

    task: Task
    folder: Path
    is_new: bool  # or else it had been saved before, and nothing was written


def _folder_name(title: str) -> str:
    """Makes a name of a title's letters and digits alone, so that no title can be a path."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", title))
    return "-".join(words)[:_LONGEST_NAME].rstrip("-") or "problem"


def _heading(task: Task) -> bytes:
    """Gives the first line of problem.yaml, by which the problem is known if it comes again."""
    return f"# From {task.url or 'Competitive Companion'}\n".encode()


def _manifest(task: Task) -> bytes:
    """Gives the contents of problem.yaml."""
    limits = {"time": task.limits.seconds, "memory": task.limits.memory_mb}
    keys = {"format": FORMAT, "title": task.title, "site": task.site, "limits": limits}
    given = {key: value for key, value in keys.items() if value}
    return _heading(task) + yaml.safe_dump(given, allow_unicode=True, sort_keys=False).encode()


def _sample_files(task: Task) -> dict[str, bytes]:
    """Gives the samples by their files' names."""
    files = {}
    for number, (given, answer) in enumerate(task.samples, 1):
        if task.is_interactive:  # as a case, one side of a dialogue would give false verdicts
            files[f"dialogue-{number}-judge.txt"] = given
            files[f"dialogue-{number}-program.txt"] = answer
            continue
        if given.strip() or answer.strip():
            files[f"{number}.in"] = given
        if answer.strip():  # an empty one is a page that shows none, and would fail a right program
            files[f"{number}.ans"] = answer
    return files


def _starts_with(file: Path, data: bytes) -> bool:
    """Tells whether a plain file begins with these bytes."""
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        return opened.read(len(data)) == data


def _holds(folder: Path, task: Task) -> bool:
    """Tells whether a folder has this problem and its samples, whatever was added since."""
    try:
        return _starts_with(folder / "problem.yaml", _heading(task)) and all(
            _starts_with(folder / name, data) and os.path.getsize(folder / name) == len(data)
            for name, data in _sample_files(task).items()
        )
    except OSError:
        return False


def _write_new(folder: Path, task: Task) -> bool:
    """Makes the folder and fills it. Returns False if anything has that name already."""
    try:
        folder.mkdir()
    except FileExistsError:
        return False
    try:
        write_files(folder, {**_sample_files(task), "problem.yaml": _manifest(task)})
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return True


def save(task: Task, parent: Path) -> Saved:
    """Saves a problem in a folder named for it, with a number added if that name is taken."""
    name, numbers = _folder_name(task.title), count(2)
    folder = parent / name
    try:
        parent.mkdir(parents=True, exist_ok=True)
        while not _write_new(folder, task):
            if _holds(folder, task):
                return Saved(task, folder, is_new=False)
            folder = parent / f"{name}-{next(numbers)}"
    except OSError as error:
        raise cannot_write(folder, error) from None
    return Saved(task, folder, is_new=True)
