"""C++ functions that can end without a `return`.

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
_NEAR = 200


def _index_at(line: str, column: int) -> int:
    """gcc counts columns as a terminal does."""
    width = 0
    for index, character in enumerate(line):
        if width + 1 >= column:
            return index
        wide = unicodedata.east_asian_width(character) in "WF"
        width += 8 - width % 8 if character == "\t" else 1 + wide
    return len(line)


class _Code:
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
        """The innermost one's name, and where its braces are."""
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
        start = _START.match(self._code, at)
        assert start
        return start

    def _statement(self, at: int) -> tuple[int, list[tuple[int, int]]]:
        """Where it ends, and the spans of the simple statements that it can end with."""
        start = self._next(at)
        keyword, at = start[1], start.end()
        if keyword and keyword != "else":
            end, last = self._statement(self._closing[self._code.index("(", at)] + 1)
            if keyword == "if" and (other := self._next(end))[1] == "else":
                end, more = self._statement(other.end())
                last += more
            return end, last if keyword == "if" else []
        if self._code[at] == "{":
            end, at, last = self._closing[at], at + 1, []
            while self._next(at).end() < end:
                at, last = self._statement(at)
            return end + 1, last
        end = at
        while self._code[end] not in ";}":
            end = self._closing.get(end, end) + 1
        return end + 1, [(at, end)]

    def final_calls(self, name: str, body: int) -> list[int]:
        """Where the function ends by calling itself, and at most stores the result."""
        call = re.compile(rf"(?:[\w.]++(?:\[[^;=]*\])?\s*+=\s*+)?{name}\s*+\(")
        with suppress(LookupError, ValueError, RecursionError):  # macros can hide anything
            return [
                start
                for start, end in self._statement(body)[1]
                if (found := call.match(self._code, start, end))
                and not self._code[self._closing[found.end() - 1] + 1 : end].strip()
            ]
        return []


def with_returns(text: str, warnings: str) -> tuple[str, list[int]]:
    """Gives a return to each function that the compiler warned of, and says on which lines."""
    code, lines, starts = _Code(text), text.split("\n"), line_starts(text)
    changes, mended = set(), set()
    for number, column in ((int(n), int(c)) for n, c in _WARNING.findall(warnings)):
        line = lines[number - 1] if number <= len(lines) else ""
        in_bytes = len(line.encode()[: column - 1].decode(errors="ignore"))  # clang, and old gcc
        # The place is the closing brace, or else the last statement.
        for index in (_index_at(line, column), in_bytes) if line else ():
            if function := code.function_around(starts[number - 1] + index):
                name, start, end = function
                changes.add((end, end, "return {};"))
                if name:
                    changes |= {(at, at, "return ") for at in code.final_calls(name, start)}
                mended.add(number)
                break
    return edit(text, list(changes)), sorted(mended)
