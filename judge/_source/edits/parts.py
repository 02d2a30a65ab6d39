"""Copies a syntax tree into one that looks the same for every grammar and is quick to walk."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tree_sitter import Node

from judge._source.edit import Change
from judge._source.edits.dialects import BINDING, KINDS
from judge._source.syntax import Syntax

_MOST_PARTS = 12_000
_MOST_CHILDREN = 300  # more than this is a table of data
_DEEPEST = 80
_LEAVES = ("string", "char", "number")
_IGNORED = ("ERROR", "comment", "line_comment", "block_comment", "line_continuation")
# With fewer children than this, a construct was cut short by an error or by a limit above.
_LEAST_CHILDREN = {
    **dict.fromkeys(("unary", "update", "parens", "call", "statement", "for", "function"), 1),
    **dict.fromkeys(("declaration", "declarator", "parameter", "else_clause"), 1),
    **dict.fromkeys(("binary", "assign", "index", "member", "cast", "ternary"), 2),
    **dict.fromkeys(("if", "elif", "while", "do", "each"), 2),
}
_WRAPPERS = ("subscript_argument_list",)  # whose children count as their parent's


@dataclass(eq=False, slots=True)
class SyntaxNode:
    """A construct or a token of a source."""

    kind: str
    start: int
    end: int
    data: bytes = field(repr=False)  # the whole source
    role: str = ""  # its field in its parent, such as "condition"
    above: "SyntaxNode | None" = field(default=None, repr=False)
    children: list["SyntaxNode"] = field(default_factory=list, repr=False)
    tokens: list["SyntaxNode"] = field(default_factory=list, repr=False)  # its keywords and signs
    depth: int = 0

    @property
    def text(self) -> str:
        """Gives the part as the user wrote it."""
        return self.data[self.start : self.end].decode(errors="replace")

    @property
    def compact(self) -> str:
        """Gives the text without its spacing, for comparing."""
        return "".join(self.text.split())

    @property
    def parent(self) -> "SyntaxNode":
        """Gives the part that holds this one. The root is its own parent."""
        return self.above or self

    @property
    def sign(self) -> str:
        """Gives the operator of an operation, and nothing for any other part."""
        is_operation = self.kind in ("binary", "unary", "assign", "update")
        return self.tokens[0].kind if is_operation and self.tokens else ""

    @property
    def binding(self) -> int:
        """Says how tightly the part holds together, on the scale of the operators."""
        if self.kind == "binary":
            return BINDING.get(self.sign, BINDING["=="])
        if self.sign == "not":
            return BINDING["and"]
        return 0 if self.kind in ("ternary", "assign", "comma_expression", "lambda") else 99

    @property
    def bare(self) -> "SyntaxNode":
        """Gives what is inside any parentheses."""
        is_wrapped = self.kind == "parens" and len(self.children) == 1
        return self.children[0].bare if is_wrapped else self

    def child(self, role: str) -> "SyntaxNode | None":
        """Gives the first child that has some role."""
        return next((child for child in self.children if child.role == role), None)

    def ancestors(self) -> Iterator["SyntaxNode"]:
        """Yields the parts that hold this one, from the inside out."""
        part = self.above
        while part:
            yield part
            part = part.above

    def inside(self, *kinds: str) -> "SyntaxNode | None":
        """Gives the nearest part of some kinds that holds this one."""
        part = self.above
        while part and part.kind not in kinds:
            part = part.above
        return part

    def holds(self, other: "SyntaxNode") -> bool:
        """Says whether another part lies within this one."""
        return self.start <= other.start and other.end <= self.end

    def walk(self) -> Iterator["SyntaxNode"]:
        """Yields this part and those within it, in the order of the text."""
        waiting = [self]
        while waiting:
            part = waiting.pop()
            yield part
            waiting += reversed(part.children)

    def operand(self, sign: str) -> str:
        """Gives the text, in parentheses if it needs them next to some operator."""
        return f"({self.text})" if self.binding < BINDING[sign] else self.text

    def becomes(self, text: str) -> Change:
        """Gives the change that replaces the part."""
        return Change(self.start, self.end, text)

    def before(self, text: str) -> Change:
        """Gives the change that puts text before the part."""
        return Change(self.start, self.start, text)

    def after(self, text: str) -> Change:
        """Gives the change that puts text after the part."""
        return Change(self.end, self.end, text)


def _kind_of(node: Node, syntax: Syntax) -> str:
    """Gives the name that a node's construct has in every grammar."""
    is_python_loop = node.type == "for_statement" and syntax.grammar == "python"
    if is_python_loop or (node.type == "if_statement" and node.start_byte in syntax.loop_macros):
        return "each"
    return KINDS.get(node.type, node.type) if node.is_named else node.type


def parts_of(syntax: Syntax) -> list[SyntaxNode]:
    """Lists a source's parts in the order of the text, without those that did not parse.

    In every grammar `a < b` is a "binary" part, with the children `a` and `b` and the token `<`.
    """
    root = SyntaxNode(
        "block" if syntax.grammar == "python" else "root", 0, len(syntax.data), syntax.data
    )
    parts: list[SyntaxNode] = []
    waiting = [(syntax.root, root)]
    while waiting and len(parts) < _MOST_PARTS:
        node, part = waiting.pop()
        if node.type not in _WRAPPERS:
            parts.append(part)
        is_data = part.kind == "list" and node.child_count > _MOST_CHILDREN
        if part.kind in _LEAVES or part.depth > _DEEPEST or is_data:
            continue
        found = []
        cursor = node.walk()
        has_more = cursor.goto_first_child()
        while has_more and (child := cursor.node):
            role, has_more = cursor.field_name or "", cursor.goto_next_sibling()
            if child.type in _IGNORED or child.is_missing:
                continue
            if child.type in _WRAPPERS:
                found.append((child, part))
                continue
            kind = _kind_of(child, syntax)
            new = SyntaxNode(kind, child.start_byte, child.end_byte, syntax.data, role, part)
            new.depth = part.depth + 1
            (part.children if child.is_named else part.tokens).append(new)
            if child.is_named:
                found.append((child, new))
        waiting += reversed(found)
    for part in [*parts, *(part for _, part in waiting)]:
        if len(part.children) < _LEAST_CHILDREN.get(part.kind, 0):
            part.kind = "unread"
    return parts


def swapped(one: SyntaxNode, other: SyntaxNode) -> tuple[Change, Change]:
    """Gives the changes that exchange two parts."""
    return one.becomes(other.text), other.becomes(one.text)


def whole_number(part: SyntaxNode) -> int | None:
    """Gives the value of a decimal integer, which may have a minus sign."""
    digits = re.fullmatch(r"(-?(?:0|[1-9]\d{0,19}))[uUlL]*", part.text[:30].strip())
    return int(digits[1]) if digits else None
