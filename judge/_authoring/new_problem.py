"""Starts a user's problem from the one in starter/."""

import os
from pathlib import Path

from judge._files.guard import write_guarded
from judge._model.errors import UsageError, located
from judge._model.text import Msg

_STARTER = Path(__file__).with_name("starter")
_IGNORED = b"/suite/\n/.suite*\n__pycache__/\n"


def refuse_unless_vacant(path: Path, keeps_git: bool) -> None:
    """Raises UsageError unless the path is new or an empty folder. `keeps_git` allows a .git."""
    harmless = {".git"} if keeps_git else set()
    if os.path.lexists(path) and not (path.is_dir() and set(os.listdir(path)) <= harmless):
        raise UsageError(located(path, None, Msg("this already exists, and will not be replaced")))
    if not next(parent for parent in path.absolute().parents if os.path.lexists(parent)).is_dir():
        raise UsageError(located(path, None, Msg("a file cannot be written there")))


def start_problem(folder: Path) -> list[str]:
    """Copies the starter problem into a folder, and returns the names of the files to edit."""
    refuse_unless_vacant(folder, keeps_git=True)
    files = [p for p in _STARTER.rglob("*") if p.is_file() and "__pycache__" not in p.parts]
    names = sorted(file.relative_to(_STARTER).as_posix() for file in files)
    for name in names:
        write_guarded(folder / name, (_STARTER / name).read_bytes())
    write_guarded(folder / ".gitignore", _IGNORED)
    return names
