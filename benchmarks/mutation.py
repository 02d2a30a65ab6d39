"""Mechanical mutants of a C or C++ source: one operator, constant, bound or statement each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from judge._programs.adapt.lexing import code_only

OPERATORS = {
    "<": ("<=", "!=", ">"),
    "<=": ("<", "=="),
    ">": (">=", "!=", "<"),
    ">=": (">", "=="),
    "==": ("!=", "<=", ">="),
    "!=": ("==", "<", ">"),
    "&&": ("||",),
    "||": ("&&",),
    "+": ("-",),
    "-": ("+",),
    "*": ("+",),
    "/": ("%",),
    "%": ("/",),
    "+=": ("-=", "="),
    "-=": ("+=", "="),
}
WORDS = {"break": "continue", "continue": "break", "true": "false", "false": "true"}
# Names that are easily written for one another.
TWINS = [("width", "height"), ("rows", "cols"), ("row", "col"), ("r", "c"), ("red", "blue")]
TWINS += [("DR", "DC")]
_OPERATOR = re.compile(r"(?<= )(?:[<>=!+-]=|&&|\|\||[<>+*/%-])(?= )")
_BOUND = re.compile(r"(?:[<>]=?) ([A-Za-z_][\w.]*)(?=[;)]| [&|])")
_STATEMENT = re.compile(
    r"(?m)^ +(?!return|int |char |bool |const |std::vector|[A-Z]\w+ )\S[^{}\n]*;$"
)


@dataclass(frozen=True)
class Mutant:
    line: int
    change: str
    source: str


def _edits(code: str) -> Iterator[tuple[int, int, str]]:
    for match in _OPERATOR.finditer(code):
        yield from ((*match.span(), other) for other in OPERATORS[match[0]])
    for match in re.finditer(r"\+\+|--|!(?!=)", code):
        yield *match.span(), {"++": "--", "--": "++", "!": ""}[match[0]]
    for match in re.finditer(r"\b\d+\b", code):
        value = int(match[0])
        others = {value + 1, value - 1} | ({value // 2} if value > 8 else set())
        others |= {value // 16, value // 64} if value > 1000 else set()
        yield from ((*match.span(), f"({other})") for other in sorted(others))
    for match in _BOUND.finditer(code):
        yield from ((*match.span(1), f"({match[1]} {sign} 1)") for sign in "+-")
    swaps = WORDS | dict(TWINS) | {second: first for first, second in TWINS}
    for match in re.finditer(r"\b\w+\b", code):
        if match[0] in swaps:
            yield *match.span(), swaps[match[0]]
    for match in _STATEMENT.finditer(code):
        yield *match.span(), ";"


def mutants(source: str) -> Iterator[Mutant]:
    code = re.sub(r"(?m)^#.*", lambda line: " " * len(line[0]), code_only(source, "c"))
    for start, end, new in _edits(code):
        change = f"{source[start:end].strip()} -> {new}"
        column = start - source.rfind("\n", 0, start)
        line = source.count("\n", 0, start) + 1
        yield Mutant(line, f"column {column}: {change}", source[:start] + new + source[end:])
