"""Parses a source with tree-sitter. Every position is an offset into its UTF-8 bytes."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module

from tree_sitter import Language as Grammar
from tree_sitter import Node, Parser

from judge._programs.languages.table import Language

_LOOP_MACRO = re.compile(
    rb"(?m)^[ \t]*#[ \t]*define[ \t]+(\w\w+)\([^)\n]*\)[ \t\\\n]*(?:for|while)\b.*\)[ \t]*$"
)
_DIRECTIVE_OR_WORD = re.compile(rb"(?m)^[ \t]*#.*|\b(\w+)(?=[ \t]*\()")


def grammar_of(language: Language) -> str | None:
    """Names a language's grammar, which is c, cpp, java or python, if it can be edited."""
    if language.family == "c":
        return "cpp" if language.is_cpp else "c"
    return language.family if language.family in ("java", "python") else None


class Syntax:
    """A source's text, with LF line ends, and its tree.

    A macro that stands for a loop's head, as in `rep(i, n) body`, is parsed as an `if`, so that the
    code around it has its usual shape. Take a node's text from `text_of`, not from the node.
    """

    def __init__(self, text: str, grammar: str) -> None:
        self.data, self.grammar = text.encode(), grammar
        self.loop_macros: set[int] = set()  # where each use of one starts
        parser = Parser(Grammar(import_module(f"tree_sitter_{grammar}").language()))
        self._tree = parser.parse(self._masked() if grammar in ("c", "cpp") else self.data)
        self.root = self._tree.root_node

    def _masked(self) -> bytes:
        """Gives the text with `if` in place of each loop macro's name, padded to its length."""
        names, masked = set(_LOOP_MACRO.findall(self.data)), bytearray(self.data)
        for word in _DIRECTIVE_OR_WORD.finditer(self.data) if names else ():
            if word[1] in names:
                self.loop_macros.add(word.start())
                masked[word.start() : word.end()] = b"if".ljust(len(word[1]))
        return bytes(masked)

    def text_of(self, node: Node) -> str:
        """Gives a node's text as the user wrote it."""
        return self.data[node.start_byte : node.end_byte].decode(errors="replace")

    @cached_property
    def _line_starts(self) -> list[int]:
        """Lists the offset at which each line starts."""
        return [0, *(found.end() for found in re.finditer(b"\n", self.data))]

    def line_at(self, offset: int) -> int:
        """Gives the number of the line that an offset is in, from 1."""
        return bisect_right(self._line_starts, offset)

    def nodes(self, top: Node | None = None) -> Iterator[Node]:
        """Yields the named nodes in and beneath one, in the order of the text."""
        waiting = [top or self.root]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.named_children)
