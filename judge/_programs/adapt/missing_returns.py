"""Adapts C++ functions that can end without a `return`.

g++ assumes that such an end is never reached, and at -O2 the program crashes or loops there. Other
compilers return what the last call left behind, which recursive functions come to rely on.
"""

import re
import unicodedata
from contextlib import suppress

from judge._programs.adapt.lexing import code_only, edit, line_starts

_WARNING = re.compile(r"^[^:\n]*+:(\d+):(\d+): warning: .*\[-Wreturn-type\]", re.MULTILINE)
_START = re.compile(r"(?:\s|#.*)*+(?:(if|else|for|while|switch)\b\s*+)?")
_NAME = re.compile(r"(\w*)\s*\Z")
_AFTER_PARAMETERS = re.compile(
    r"\)\s*+(?:(?:const|noexcept|override|mutable)\s*+)*(?:->[^;{}()]+)?\Z"
)
_NOT_FUNCTIONS = ("if", "constexpr", "for", "while", "switch", "catch")
_NEAR = 200  # how far back to look for a function's head, which keeps the search linear
_TAB_WIDTH = 8


def _index_at(line: str, column: int) -> int:
    """Finds the character in a column, which gcc counts as a terminal does."""
    width = 0
    for index, character in enumerate(line):
        if width + 1 >= column:
            return index
        if character == "\t":
            width += _TAB_WIDTH - width % _TAB_WIDTH
        else:
            width += 2 if unicodedata.east_asian_width(character) in "WF" else 1
    return len(line)


class _Code:
    """A C++ source with its brackets paired, which is enough to find functions and statements."""

    def __init__(self, text: str) -> None:
        self._code = code_only(text, "c")
        self._closing: dict[int, int] = {}
        opened = []
        for mark in re.finditer(r"[(){}]", self._code):
            if mark[0] in "({":
                opened.append(mark.start())
            elif opened:
                self._closing[opened.pop()] = mark.start()
        self._opening = {end: start for start, end in self._closing.items()}

    def function_around(self, at: int) -> tuple[str, int, int] | None:
        """Finds the innermost function at a position: its name, and where its braces are."""
        for start, end in self._closing.items():  # in the order in which they close
            if not (start <= at <= end and self._code[start] == "{"):
                continue
            if head := _AFTER_PARAMETERS.search(self._code, max(start - _NEAR, 0), start):
                bracket = self._opening.get(head.start(), 0)
                name = _NAME.search(self._code, max(bracket - _NEAR, 0), bracket)
                if name and name[1] not in _NOT_FUNCTIONS:
                    return name[1], start, end
        return None

    def _next(self, at: int) -> re.Match[str]:
        """Skips to the next statement, and past its keyword if it has one."""
        start = _START.match(self._code, at)
        assert start
        return start

    def _statement(self, at: int) -> tuple[int, list[tuple[int, int]]]:
        """Finds a statement's end, and the spans of the simple ones that it can end with."""
        start = self._next(at)
        keyword, at = start[1], start.end()
        if keyword and keyword != "else":
            end, last = self._statement(self._closing[self._code.index("(", at)] + 1)
            if keyword != "if":
                return end, []
            following = self._next(end)
            if following[1] == "else":
                end, more = self._statement(following.end())
                last += more
            return end, last
        if self._code[at] == "{":
            end = self._closing[at]
            at += 1
            last = []
            while self._next(at).end() < end:
                at, last = self._statement(at)
            return end + 1, last
        end = at
        while self._code[end] not in ";}":
            end = self._closing.get(end, end) + 1
        return end + 1, [(at, end)]

    def final_calls(self, name: str, body: int) -> list[int]:
        """Finds where the function ends by calling itself, and at most stores the result."""
        call = re.compile(rf"(?:[\w.]++(?:\[[^;=]*\])?\s*+=\s*+)?{name}\s*+\(")
        with suppress(LookupError, ValueError, RecursionError):  # macros can hide anything
            starts = []
            for start, end in self._statement(body)[1]:
                found = call.match(self._code, start, end)
                if found and not self._code[self._closing[found.end() - 1] + 1 : end].strip():
                    starts.append(start)
            return starts
        return []


def with_returns(text: str, warnings: str) -> tuple[str, list[int]]:
    """Gives a return to each function that the compiler warned of, and says on which lines."""
    code, lines, starts = _Code(text), text.split("\n"), line_starts(text)
    changes, adapted = set(), set()
    for number, column in ((int(n), int(c)) for n, c in _WARNING.findall(warnings)):
        line = lines[number - 1] if number <= len(lines) else ""
        if not line:
            continue
        in_bytes = len(line.encode()[: column - 1].decode(errors="ignore"))  # clang, and old gcc
        # The place is the closing brace, or else the last statement.
        for index in (_index_at(line, column), in_bytes):
            if function := code.function_around(starts[number - 1] + index):
                name, start, end = function
                changes.add((end, end, "return {};"))
                if name:
                    changes |= {(at, at, "return ") for at in code.final_calls(name, start)}
                adapted.add(number)
                break
    return edit(text, list(changes)), sorted(adapted)
