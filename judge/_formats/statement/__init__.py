"""Reads a folder whose README is the statement of a Programmers or LeetCode problem.

Every command asks `detect`, so the readers are imported only when there is one to read.
"""

import os
import re
from pathlib import Path

from judge._files.decoding import decode
from judge._files.yamlfile import Node
from judge._model.problem import Problem

FILE_NAMES = ("README_EN.md", "README.md")  # beside the first, the second is in Chinese
_MOST_BYTES = 256 * 1024  # that are read
# Each site's ways of being known, each of which is some patterns that all have to be there.
_MARKS = {
    "programmers": (
        (r"programmers\.co\.kr/learn/courses/\d+/lessons/\d", r"문제 설명"),
        (r"입출력 ?예|예제 입출력", r"\b(?:solution|return|result|answer)(?![a-z])"),
    ),
    "leetcode": (
        (r"leetcode\.c(?:om|n)/problems/", r"Example", r"Output"),
        (r"Example", r"Input\W*+(?:[/\w][^>=\n]*>\W*+|span[^>]*>){0,3}[A-Za-z_]\w* ?=", r"Output"),
    ),
}
_OTHER_SITES = re.compile(r"acmicpc\.net/problem|swexpertacademy\.com/main")


def statement_in(folder: Path) -> tuple[Path, str, str] | None:
    """Finds a folder's statement, and gives its file, its site and its text."""
    for path in (folder / name for name in FILE_NAMES):
        if os.path.isfile(path) and os.access(path, os.R_OK):
            with path.open("rb") as file:
                text = decode(file.read(_MOST_BYTES)).text
            if _OTHER_SITES.search(text):
                return None
            for site, ways in _MARKS.items():
                if any(all(re.search(mark, text) for mark in marks) for marks in ways):
                    return path, site, text
    return None


def detect(folder: Path, manifest: Node | None) -> bool:
    """Takes a folder that has such a statement."""
    return not manifest and statement_in(folder) is not None


def load(folder: Path, manifest: Node | None) -> Problem:
    """Reads the problem, or raises UsageError if it is of a kind that is not supported."""
    from judge._formats.statement.problem import read_problem

    found = statement_in(folder)
    assert found
    return read_problem(*found)
