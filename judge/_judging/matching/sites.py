"""Finds the site that one source's path names beyond doubt."""

import os
import re
from pathlib import Path

from judge._judging.matching.names import (
    SITE_OF_WORD,
    is_clear_site_word,
    is_common,
    names_in,
    plain,
    read_name,
)

_LETTERS_OR_DIGITS = re.compile(r"[a-z]+|[가-힣]+|\d+")
_NUMBER = re.compile(r"\d{4,}")


def _outside_title(name: str) -> str:
    """Gives the part of a name that cannot be a problem's title."""
    text = plain(name)
    if all(map(is_common, read_name(name, is_file=False).words)):
        return text
    if number := _NUMBER.search(text):
        return text[: number.end()]
    # A title's own words are parted by spaces, and a label before it by some other sign.
    label = re.match(r"[\W_]*[^\W_]+[]_)-]", text)
    return label[0] if label else ""


def _may_be_a_site(word: str, text: str) -> bool:
    """Says whether a short word is too like a site's to be passed over as somebody's initials."""
    return len(word) > 2 or re.search(rf"{word}\d{{4}}", text) is not None


def site_in_path(path: Path) -> str | None:
    """Gives the site that a source's path clearly names, as its problems' ids begin, or None.

    The name nearest to the file counts, and a relative path includes the working folder. A word
    inside a title or one that may be somebody's initials names no site. Nothing is read from disk.
    """
    names = names_in(Path(os.path.abspath(path)).as_posix())
    if re.fullmatch(rf"\d+\.\s{re.escape(plain(names[-1]))}", plain(names[-2])):
        names = names[:-2]  # both hold the title, as BaekjoonHub writes them
    for name in reversed(names):
        text = _outside_title(name)
        found = [word for word in _LETTERS_OR_DIGITS.findall(text) if word in SITE_OF_WORD]
        if sites := {SITE_OF_WORD[word] for word in found if is_clear_site_word(word)}:
            return sites.pop() if len(sites) == 1 else None
        if any(_may_be_a_site(word, text) for word in found):
            return None
    return None
