"""Rewrites C++23's recursive lambdas, which LeetCode takes and g++ before 14 does not.

auto f = [&](this auto&& f, int n) { return f(n - 1); };    f(3);
auto f = [&](     auto&& f, int n) { return f(f, n - 1); }; f(f, 3);
"""

import re

from judge._programs.adapt.lexing import Change, code_only, edit

_RECURSIVE = re.compile(r"(\w+)\s*=\s*\[[^\]\n]*\]\s*\(\s*(this)\b[\sa-z&]*?auto[\s&]*(\w+)")


def _end_of_block(code: str, start: int) -> int:
    """Finds where the block that holds an offset ends."""
    depth = 0
    for brace in re.compile("[{}]").finditer(code, start):
        depth += 1 if brace[0] == "{" else -1
        if depth < 0:
            return brace.start()
    return len(code)


def with_self_passed(source: bytes) -> bytes:
    """Makes each such lambda take itself as an ordinary argument. No line moves."""
    text = source.decode(errors="surrogateescape")
    code = code_only(text, "c")
    changes: set[Change] = set()
    for found in _RECURSIVE.finditer(code):
        changes.add((*found.span(2), " " * len("this")))
        calls = re.compile(rf"(?<![\w.])({found[1]}|{found[3]})\s*\((?=\s*(\))?)")
        for call in calls.finditer(code, found.end(), _end_of_block(code, found.end())):
            changes.add((call.end(), call.end(), call[1] if call[2] else f"{call[1]}, "))
    return edit(text, sorted(changes)).encode(errors="surrogateescape")
