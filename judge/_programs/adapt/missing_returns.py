"""Adapts C++ functions that can end without a `return`.

g++ assumes that such an end is never reached, and at -O2 the program crashes or loops there. Other
compilers return what the last call left behind, which recursive functions come to rely on.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import TYPE_CHECKING

from judge._programs.adapt.lexing import code_only, edit, line_starts

if TYPE_CHECKING:
    from tree_sitter import Node

_WARNING = re.compile(r"^[^:\n]*+:(\d+):(\d+): warning: .*\[-Wreturn-type\]", re.MULTILINE)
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


def _parsed(text: str) -> Node:
    """Parses a source without its comments, and with a byte for each character."""
    import tree_sitter_cpp  # Few sources come here, and the import takes 30 ms.
    from tree_sitter import Language, Parser

    code = re.sub(r"[^\0-\x7f]", "_", code_only(text, "c"))
    return Parser(Language(tree_sitter_cpp.language())).parse(code.encode()).root_node


def _function_at(root: Node, at: int) -> Node | None:
    """Finds the innermost function or lambda at a position."""
    node = root.descendant_for_byte_range(at, at + 1)
    while node and node.parent:
        # A macro's loop, such as `rep(i, n) { ... }`, looks like a function inside a block.
        is_function = (
            node.type == "function_definition" and node.parent.type != "compound_statement"
        )
        if is_function or node.type == "lambda_expression":
            return node
        node = node.parent
    return None


def _final_calls(function: Node) -> Iterator[int]:
    """Yields where a function ends by calling itself, and at most stores the result."""
    head = function.child_by_field_name("declarator")
    waiting = function.children[-1].named_children[-1:]
    name = re.search(rb"(\w+)\s*\(", head.text or b"") if head else None
    while name and waiting:
        node = waiting.pop()
        before = node.prev_sibling
        if before and before.type != "condition_clause" and (before.text or b"").endswith(b")"):
            continue  # It is the body of a macro's loop.
        if node.type in ("compound_statement", "else_clause"):
            waiting += node.named_children[-1:]
        elif node.type == "if_statement":
            waiting += node.named_children[1:]
        elif node.type == "expression_statement" and not node.has_error:
            value = node.children[0]
            if value.type == "assignment_expression" and value.children[1].type == "=":
                value = value.children[2]
            if value.type == "call_expression" and value.children[0].text == name[1]:
                yield node.start_byte


def with_returns(text: str, warnings: str) -> tuple[str, list[int]]:
    """Gives a return to each function that the compiler warned of, and says on which lines."""
    root, lines, starts = _parsed(text), text.split("\n"), line_starts(text)
    changes, adapted = set(), set()
    for number, column in ((int(n), int(c)) for n, c in _WARNING.findall(warnings)):
        line = lines[number - 1] if number <= len(lines) else ""
        if not line:
            continue
        in_bytes = len(line.encode()[: column - 1].decode(errors="ignore"))  # clang, and old gcc
        # The place is the closing brace, or else the last statement.
        for index in (_index_at(line, column), in_bytes):
            if function := _function_at(root, starts[number - 1] + index):
                end = function.end_byte - 1
                changes.add((end, end, "return {};"))
                changes |= {(at, at, "return ") for at in _final_calls(function)}
                adapted.add(number)
                break
    return edit(text, list(changes)), sorted(adapted)
