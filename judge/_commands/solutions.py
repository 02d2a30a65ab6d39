"""Indexes a repository of accepted programs by the site and number that their paths give."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from judge._judging.discovery import find_sources
from judge._judging.matching.sites import site_in_path
from judge._model.errors import UsageError

# Only a name that starts with the number is plain enough. Any other may be an attempt that failed.
_NUMBERED = re.compile(r"(?:(?i:boj|swea|main|solution)[_-]?)?(\d{4,5})(?:\.\s.*)?")
_SITES = ("boj", "swea")  # whose programs read their input, and which need no statement


def solutions_in(top: Path, name: str) -> Iterator[tuple[str, str]]:
    """Yields each program's problem and path. `name` is the repository's, which may be a site's."""
    with suppress(UsageError):
        for file in find_sources([top]):
            path = file.relative_to(top)
            number = _NUMBERED.fullmatch(file.stem) or _NUMBERED.fullmatch(path.parent.name)
            site = number and site_in_path(Path(os.sep, name, path))
            if number and site in _SITES:
                yield f"{site}-{int(number[1])}", str(path)
