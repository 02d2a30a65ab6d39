"""Tells code from comments and strings, so that a rewrite touches only code."""

import re
from collections.abc import Callable, Iterator

# Every alternative also ends at the end of its line or of the text, which keeps a scan linear.
_QUOTED = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
_CHARACTER = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.[^'\n]{0,9}+)'"""
_SLASHES = r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
_TRIPLE = r'""".*?(?:"""|\Z)'
_NOT_CODE = {
    "c": rf'{_SLASHES}|\bR"(\w{{0,16}})\(.*?(?:\)\1"|\Z)|{_CHARACTER}',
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


def edit(text: str, changes: list[tuple[int, int, str]]) -> str:
    """Replaces each (start, end) span, in order. Line breaks in a span are kept, after it."""
    parts, done = [], 0
    for start, end, new in sorted(changes):
        parts += [text[done:start], new, "\n" * (text.count("\n", start, end) - new.count("\n"))]
        done = max(done, end)
    return "".join([*parts, text[done:]])


def replace_code(text: str, family: str, pattern: str, new: Callable[[re.Match[str]], str]) -> str:
    found = re.finditer(pattern, code_only(text, family), re.MULTILINE)
    return edit(text, [(match.start(), match.end(), new(match)) for match in found])


def calls(code: str, pattern: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each match of `pattern`, which ends at an opening bracket, and where that one closes."""
    closing, opened = {}, []
    for bracket in re.finditer(r"[()]", code):
        if bracket[0] == "(":
            opened.append(bracket.end())
        elif opened:
            closing[opened.pop()] = bracket.start()
    for match in re.finditer(pattern, code):
        if match.end() in closing:
            yield match, closing[match.end()]


def top_level(code: str) -> str:
    """The code with everything inside braces blanked."""
    parts, depth = [], 0
    for part in re.split(r"([{}])", code):
        depth -= part == "}" and depth > 0
        parts.append(blank(part) if depth else part)
        depth += part == "{"
    return "".join(parts)
