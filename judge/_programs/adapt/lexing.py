"""Tells code from comments and strings, so that a rewrite touches only code."""

import re
from collections.abc import Iterator
from itertools import accumulate

# Every alternative also ends at the end of its line or of the text, which keeps a scan linear.
_QUOTED = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
_CHARACTER = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.[^'\n]{0,9}+)'"""
_SLASHES = r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
_TRIPLE = r'""".*?(?:"""|\Z)'
_NOT_CODE = {
    "c": rf'//(?:[^\n\\]|\\.)*+|{_SLASHES}|\bR"(\w{{0,16}})\(.*?(?:\)\1"|\Z)|{_CHARACTER}',
    "python": rf"#[^\n]*+|{_TRIPLE}|'''.*?(?:'''|\Z)|{_QUOTED}",
    "javascript": rf"{_SLASHES}|`[^`]*+`?|{_QUOTED}",
    "go": rf"{_SLASHES}|`[^`]*+`?|{_QUOTED}",
}
_DEFAULT = rf"{_SLASHES}|{_TRIPLE}|{_CHARACTER}"


def blank(text: str) -> str:
    """Spaces in place of everything but line breaks."""
    return "\n".join(" " * len(line) for line in text.split("\n"))


def code_only(text: str, family: str) -> str:
    """The text at the same positions, with comments and the insides of strings blanked."""

    def hide(match: re.Match[str]) -> str:
        found = match[0]
        if found[0] in "/#" or len(found) < 2:
            return blank(found)
        return found[0] + blank(found[1:-1]) + found[-1]

    return re.sub(_NOT_CODE.get(family, _DEFAULT), hide, text, flags=re.DOTALL)


def without_comments(text: str, family: str) -> str:
    pattern = _NOT_CODE.get(family, _DEFAULT)
    return re.sub(
        pattern, lambda found: found[0] * (found[0][0] not in "/#"), text, flags=re.DOTALL
    )


def line_starts(text: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]


def edit(text: str, changes: list[tuple[int, int, str]]) -> str:
    """Replaces each (start, end) span, in order. Line breaks in a span are kept, after it."""
    parts, done = [], 0
    for start, end, new in sorted(changes, key=lambda change: change[:2]):
        parts += [text[done:start], new, "\n" * (text.count("\n", start, end) - new.count("\n"))]
        done = max(done, end)
    return "".join([*parts, text[done:]])


def first_arguments(code: str, pattern: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each match of `pattern`, which ends at a call's bracket, and where one argument on ends."""
    if not (found := list(re.finditer(pattern, code))):
        return
    ends: dict[int, int] = {}
    opened = []
    for mark in re.finditer(r"[(),]", code):
        if mark[0] == "(":
            opened.append(mark.end())
        elif opened:
            ends.setdefault(opened.pop() if mark[0] == ")" else opened[-1], mark.start())
    for match in found:
        if ends.get(match.end(), 0) > match.end():
            yield match, ends[match.end()]


def top_level(code: str) -> str:
    """The code with everything inside braces blanked."""
    parts, depth = [], 0
    for part in re.split(r"([{}])", code):
        depth -= part == "}" and depth > 0
        parts.append(blank(part) if depth else part)
        depth += part == "{"
    return "".join(parts)
