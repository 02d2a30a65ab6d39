"""Reads a problem's number and title, from its statement or else from its folder's name."""

import html
import re
import unicodedata
from pathlib import Path

from judge._formats.listed import Listed

_HEADINGS = (
    r"(?m)^# \[[^\]\n]*\] (?P<title>.+) - (?P<number>\d+)\s*$",
    r"(?m)(?:^#+ \[?|^<h[12]>(?:<a [^>]*>)?|\A)(?P<number>\d+)\. (?P<title>[^<\]\n]+)",
)


def names_of(folder: Path, site: str, text: str) -> Listed:
    """Gives a problem's id, such as leetcode-33, with its bare number and its title."""
    text, name = (unicodedata.normalize("NFKC", each) for each in (text[:3000], folder.name))
    in_name = re.match(r"(?:[a-z]+[-_])?(?P<number>\d+)[-._ ]*(?P<title>.*)", name)
    found = next(filter(None, (re.search(each, text) for each in _HEADINGS)), in_name)
    linked = re.search(r"/lessons/(\d+)", text)
    if not (number := linked[1] if linked else found and found["number"].lstrip("0")):
        return Listed(name, (), "")
    title = html.unescape(found["title"]).strip() if found else ""
    return Listed(f"{site}-{number}", (number,), title)
