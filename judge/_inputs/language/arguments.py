"""Rewrites the arguments of a function as the lines of an ordinary layout.

All that works on values then works on calls too. Only `text/calls.py` knows that they are JSON.

    arguments:                     k
        k                          n
        edges[n] = u, v     ->     repeat n:
        string s[m]                    u v
                                   m
                                   s[m]
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from judge._inputs.language.model import CallArgument
from judge._inputs.language.notation import tokens_of
from judge._model.errors import InputError
from judge._model.text import Msg

Row = tuple[int, int, str]  # a line's number, its indent and its text
_ARGUMENT = re.compile(r"(?:(string|bool|tree) +)?(\w+)((?:\[[^\[\]]*\])*) *(?:= *(.+))?")
_COLUMN = re.compile(r" *([^\W\d]\w*) *(?:- *(\d{1,9}))? *")
_MOST_RANK = 10**6


@dataclass(frozen=True)
class _WrittenArgument:
    """An argument as it is written."""

    argument: CallArgument
    lengths: tuple[str, ...]
    line: int


def _read(number: int, text: str) -> _WrittenArgument:
    """Reads one argument's line."""
    found = _ARGUMENT.fullmatch(text)
    cause = Msg("an argument is written as in: n, A[n], string s[n] or E[m] = u, v")
    if not found:
        raise InputError(number, cause)
    form, name = found[1] or "", found[2]
    lengths = tuple(each.strip() for each in re.findall(r"\[(.*?)\]", found[3]))
    if form == "string" and lengths[-1:] == ("",):
        form, lengths = "word", lengths[:-1]
    columns = [_COLUMN.fullmatch(each) for each in found[4].split(",")] if found[4] else []
    is_bad_tree = form == "tree" and len(lengths) != 1
    if "" in lengths or None in columns or (columns and form) or is_bad_tree:
        raise InputError(number, cause)
    if columns:
        names = tuple(each[1] for each in columns if each)
        offsets = tuple(int(each[2] or 0) for each in columns if each)
        return _WrittenArgument(CallArgument(name, "columns", names, offsets), lengths, number)
    variables = (name, f"{name}_shape") if form == "tree" else (name,)
    return _WrittenArgument(CallArgument(name, form, variables), lengths, number)


def _names_in(lengths: Sequence[str]) -> list[str]:
    """Lists the names that some lengths use."""
    return [token.text for each in lengths for token in tokens_of(each) if token.is_name]


def _lines_of(written: _WrittenArgument) -> Iterator[Row]:
    """Yields the layout of one argument. All but its last one or two lengths become blocks."""
    argument, lengths, number = written.argument, written.lengths, written.line
    own = 0 if argument.form in ("columns", "word") else min(len(lengths), 2)
    if own == 2 and lengths[-1].endswith("_i"):
        own = 1
    blocks = len(lengths) - own
    for depth, length in enumerate(lengths):
        if depth and length.endswith("_i"):  # it differs from row to row
            yield number, min(depth, blocks), length
        if depth < blocks:
            yield number, depth, f"repeat {length}:"
    suffix = "".join(f"[{length}]" for length in lengths[blocks:])
    if argument.form == "columns":
        yield number, blocks, " ".join(argument.variables)
    else:
        yield from ((number, blocks, name + suffix) for name in argument.variables)


def as_layout(rows: Sequence[Row]) -> tuple[tuple[CallArgument, ...], list[Row], list[Row]]:
    """Gives the arguments, the lines of their layout, and the constraints of their forms."""
    written = [_read(number, text) for number, _, text in rows]
    layout: list[Row] = []
    implied: list[Row] = []
    declared: set[str] = set()
    for each in written:
        name, form = each.argument.name, each.argument.form
        for count in _names_in(each.lengths):
            if count not in declared and not count.endswith("_i"):
                layout.append((each.line, 0, count))
                declared.add(count)
        if each.lengths or form or name not in declared:
            layout += _lines_of(each)
        declared.update(each.argument.variables)
        if form == "bool":
            implied.append((each.line, 0, f"0 <= {name} <= 1"))
        if form == "tree":
            implied.append((each.line, 0, f"0 <= {name}_shape <= {_MOST_RANK}"))
    return tuple(each.argument for each in written), layout, implied
