"""Pairs a user's file with a given one that has `main`, as SWEA's Pro problems come."""

import os
import re
from contextlib import suppress
from pathlib import Path

from judge._model.errors import UsageError
from judge._programs.adapt.lexing import code_only
from judge._programs.adapt.pasted import source_text
from judge._programs.recipes import read_source

# The site's name for the given file, with its names for the user's.
_USERS_FILES = {
    "main.cpp": ("user.cpp", "solution.cpp", "usersolution.cpp"),
    "main.c": ("user.c", "solution.c"),
    "solution.java": ("usersolution.java",),
    "main.java": ("usersolution.java",),
}


def _code(path: Path) -> str:
    """Reads a source without its comments and strings."""
    source = read_source(path)
    return code_only(source_text(source.data), source.language.family)


def _calls_into(driver: Path, user: Path) -> bool:
    """Says whether one file has `main`, and uses something that only the other defines."""
    given, own = _code(driver), _code(user)
    has_main = re.compile(r"\bmain\s*\(").search
    if (
        not has_main(given)
        or has_main(own)
        or user.name.encode() in re.findall(rb'include\s*"(.*?)"', read_source(driver).data)
    ):
        return False
    definition = re.compile(r"\bclass\s+(\w+)|(\w+)\s*\([^;(){}]*\)\s*\{")
    ours, theirs = ({a or b for a, b in definition.findall(text)} for text in (own, given))
    return not (ours - theirs).isdisjoint(re.findall(r"\w+", given))


def _by_lower_name(folder: Path) -> dict[str, Path]:
    """Lists a folder's files by their names in lower case."""
    return {name.lower(): folder / name for name in os.listdir(folder)}


def pair_of(path: Path) -> tuple[Path, Path] | None:
    """Gives the given file and the user's, if a path is either of such a pair."""
    own = path.name.lower()
    pairs = ((given, user) for given, users in _USERS_FILES.items() for user in users)
    for names in (pair for pair in pairs if own in pair):
        with suppress(OSError, UsageError, KeyError):
            driver, user = (_by_lower_name(path.parent)[name] for name in names)
            if _calls_into(driver, user):
                return driver, user
    return None


def users_file(path: Path) -> Path:
    """Gives the file that a path's submission is known by, which is never the given one."""
    pair = pair_of(path)
    return pair[1] if pair else path
