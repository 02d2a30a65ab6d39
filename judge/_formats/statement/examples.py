"""Reads a statement's examples: a table on Programmers, and `Input:` lines on LeetCode."""

import ast
import json
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from typing import Any

_STRING = r'"(?:\\.|[^"\\])*"'
_TOKEN = re.compile(rf"{_STRING}|'[^']*'|\s+|.")
_EXAMPLE = re.compile(
    r"(?ms)^\s*Input ?:?(.*?)\bOutput ?:?(.*?)(?=\b(?:Explanation|Example|Constraints|Input)\b|\Z)"
)
_NAMED = re.compile(rf"{_STRING}|(?<![\w.])([A-Za-z_]\w*)\s*=(?!=)")
_LONGEST_VALUE = 100_000


@dataclass(frozen=True)
class Examples:
    """The parameters' names, and each example's arguments followed by its result."""

    names: tuple[str, ...]
    rows: list[list[Any]]


def _value(text: str) -> Any:
    """Reads JSON, or a literal as Python writes it. Raises ValueError for anything else."""
    text = text.strip().rstrip(",")
    with suppress(ValueError, RecursionError):
        return json.loads(text, strict=False)
    if re.fullmatch(r"-?\d{1,3}(?:,\d{3})+", text):
        return int(text.replace(",", ""))
    try:
        with warnings.catch_warnings(action="ignore"):
            literal = ast.literal_eval(text[:_LONGEST_VALUE])
        return json.loads(json.dumps(literal))
    except (SyntaxError, TypeError, MemoryError, RecursionError):
        raise ValueError(text) from None


def _cells(line: str) -> list[str]:
    """Splits a table's row: at its tabs, or else at the spaces between whole values."""
    if "\t" in line:
        return line.strip().split("\t")
    cells, depth = [""], 0
    for token in _TOKEN.findall(line.strip()):
        depth += (token == "[") - (token == "]")
        if token.isspace() and not depth:
            cells.append("")
        else:
            cells[-1] += token
    return cells


def _column(cells: Sequence[str]) -> list[Any]:
    """Reads one column. A few tables write their strings with no quotes."""
    try:
        return list(map(_value, cells))
    except ValueError:
        if any(cell.startswith(("[", '"', "{")) for cell in cells):
            raise
        return list(cells)


def from_table(lines: Sequence[str]) -> Examples | None:
    """Reads the first table, whose last column is the result."""
    if any("\t" in line.strip() for line in lines):
        lines = list(dropwhile(lambda line: "\t" not in line.strip(), lines))
    rows = list(map(_cells, lines))
    heading = rows[0] if rows else []
    body = list(takewhile(lambda row: len(row) == len(heading), rows[1:]))
    if heading and re.fullmatch("(?i)no|#|번호|예[제시]?", heading[0]):  # it numbers the examples
        heading, body = heading[1:], [row[1:] for row in body]
    words = [re.findall(r"[A-Za-z_][A-Za-z0-9_]*", cell) for cell in heading[:-1]]
    if not (body and words and all(words)):
        return None
    try:
        columns = [_column(cells) for cells in zip(*body, strict=True)]
    except ValueError:
        return None
    return Examples(tuple(each[-1] for each in words), list(map(list, zip(*columns, strict=True))))


def _first_value(text: str) -> Any:
    """Reads the value that a text starts with, which has to end its line."""
    text = text.strip()
    with suppress(ValueError, RecursionError):
        value, end = json.JSONDecoder(strict=False).raw_decode(text)
        if not text[end:].partition("\n")[0].strip(" ."):
            return value
    return _value(text.partition("\n")[0])


def from_lines(text: str) -> Examples | None:
    """Reads each `Input: a = 1, b = 2` with its `Output:`."""
    names: tuple[str, ...] = ()
    rows = []
    for given, result in _EXAMPLE.findall(text):
        starts = [found for found in _NAMED.finditer(given) if found[1]]
        ends = [*(found.start() for found in starts[1:]), len(given)]
        texts = [given[found.end() : end] for found, end in zip(starts, ends, strict=False)]
        names = names or tuple(found[1] for found in starts)
        try:
            rows.append([*map(_value, texts), _first_value(result)])
        except ValueError:
            return None
    is_even = names and all(len(row) == len(names) + 1 for row in rows)
    return Examples(names, rows) if is_even else None
