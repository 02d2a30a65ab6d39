"""Finds the places in a C, C++ or Java source at which a variant can be chosen as it runs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from tree_sitter import Node

from judge._source.edit import Change, Edit, applied
from judge._source.syntax import Syntax

Form = Literal["statement", "condition", "value", "effect"]
Picks = tuple[tuple[int, bytes], ...]  # an edit, as the new text of each of some slots

EVERYWHERE = -1  # the place of whatever is outside any function
_LOOPS = ("while_statement", "do_statement", "for_statement")
_BLOCKS = ("compound_statement", "block")
_STATEMENTS = {
    *(*_LOOPS, *_BLOCKS, "if_statement", "for_range_loop", "enhanced_for_statement"),
    *("expression_statement", "return_statement", "break_statement", "continue_statement"),
    *("switch_statement", "goto_statement", "throw_statement"),
}
_FUNCTIONS = ("function_definition", "method_declaration", "constructor_declaration")
# What these hold has to keep its place or its form.
_RIGID_PARENTS = (
    "switch_statement",
    "switch_rule",
    "try_statement",
    "catch_clause",
    "finally_clause",
)
_RIGID_PARENTS_IN_JAVA = (
    "labeled_statement",
    "try_with_resources_statement",
    "synchronized_statement",
)
_TABLES = ("initializer_list", "array_initializer")
_CONSTANTS = ("number_literal", "decimal_integer_literal", "unary_expression")
_NOT_VALUES = ("initializer_list", "argument_list", "string_literal", "array_initializer")
_CONSTANT_OR_REFERENCE = re.compile(r"\b(?:static|const|constexpr|final|auto|var)\b|&")
_MACRO = re.compile(rb"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)")
_LOOSE_ELSE = re.compile(rb"\A\s*else\b|\belse\s*\Z")


@dataclass(eq=False)
class Slot:
    """A statement or an expression, with the slots inside it."""

    number: int
    start: int
    end: int
    form: Form
    reach: tuple[int, int]  # for a statement, with the spaces around it
    parent: "Slot | None"
    is_block: bool = False
    is_loop_condition: bool = False
    is_function_body: bool = False
    variable: str = ""  # that a C or C++ value is the first value of
    children: list["Slot"] = field(default_factory=list)

    @property
    def place(self) -> int:
        """Numbers the slot that shows, in a trace of any build, whether this one is run."""
        if self.form in ("statement", "condition"):
            return self.number
        return self.parent.place if self.parent else EVERYWHERE

    def descendants(self) -> Iterator["Slot"]:
        """Yields all the slots inside it."""
        for child in self.children:
            yield child
            yield from child.descendants()


class Slots:
    """All the slots of one source."""

    def __init__(self, syntax: Syntax, tick: str) -> None:
        """`tick` is a condition that is always true, and counts a step at the slot in its {}."""
        self._syntax, self._data, self._tick = syntax, syntax.data, tick
        self._is_java = syntax.grammar == "java"
        self._macros = set(_MACRO.findall(syntax.data))
        self.all: list[Slot] = []
        self.outermost: list[Slot] = []
        waiting: list[tuple[Node, Slot | None, bool]] = [(syntax.root, None, False)]
        while waiting:
            node, parent, is_in_function = waiting.pop()
            if self._is_closed(node):
                continue
            if self._is_listed_constant(node, is_in_function):
                parent = self._add(node, "value", parent)
                continue
            if is_in_function and (form := self._form_of(node)):
                parent = self._add(node, form, parent)
            is_in_function |= node.type in _FUNCTIONS
            waiting += [(child, parent, is_in_function) for child in reversed(node.named_children)]

    def _is_closed(self, node: Node) -> bool:
        """Says whether nothing in a node can be a slot."""
        if node.type == "function_definition":
            return b"constexpr" in self._data[node.start_byte : node.end_byte].partition(b"(")[0]
        return node.type == "ERROR"

    def _is_statement(self, node: Node, parent: Node) -> bool:
        """Says whether a node is a statement that can be put in braces."""
        if self._is_java and node.type in ("labeled_statement", "switch_expression"):
            return parent.type == "block"
        if node.type not in _STATEMENTS or parent.type in _RIGID_PARENTS:
            return False
        if self._is_java:
            return parent.type not in _RIGID_PARENTS_IN_JAVA
        first_word = re.match(rb"\w*", self._data[node.start_byte : node.start_byte + 64])
        may_declare = first_word and first_word[0] in self._macros
        return node.type != "expression_statement" or not may_declare

    def _is_initial_value(self, node: Node, parent: Node) -> bool:
        """Says whether a node is the value of a local variable that need not be a constant."""
        if node != parent.child_by_field_name("value") or node.type in _NOT_VALUES:
            return False
        declaration = parent.parent or parent
        before = self._data[declaration.start_byte : node.start_byte].decode(errors="replace")
        return not _CONSTANT_OR_REFERENCE.search(before)

    def _is_listed_constant(self, node: Node, is_in_function: bool) -> bool:
        """Says whether a node is a number in a table, such as of directions, that may vary."""
        holder = node.parent
        if not holder or holder.type not in _TABLES or node.type not in _CONSTANTS:
            return False
        while holder.parent and not holder.type.endswith("declaration"):
            holder = holder.parent
        before = self._data[holder.start_byte : node.start_byte].partition(b"=")[0]
        if self._syntax.grammar == "c":  # where such a table has to be known before it runs
            return is_in_function and b"static" not in before
        return b"constexpr" not in before and not re.search(rb"\b(?:byte|short|char)\b", before)

    def _form_of(self, node: Node) -> Form | None:
        """Says what kind of slot a node is, if it is one."""
        parent = node.parent
        if not parent or node.has_error or node.type == "comment":
            return None
        if self._is_statement(node, parent):
            return "statement"
        if parent.type in ("init_declarator", "variable_declarator"):
            return "value" if self._is_initial_value(node, parent) else None
        if node.type == "declaration" or "instanceof" in node.type:
            return None
        if parent.type == "for_statement":
            if node == parent.child_by_field_name("condition"):
                return "condition"
            effects = map(parent.child_by_field_name, ("initializer", "update"))
            return "effect" if not self._is_java and node in effects else None
        owner = parent.parent
        if (
            not owner
            or owner.type not in (*_LOOPS, "if_statement")
            or owner.type == "for_statement"
        ):
            return None
        is_condition = parent == owner.child_by_field_name("condition")
        is_plain = (
            parent.named_child_count == 1 and owner.start_byte not in self._syntax.loop_macros
        )
        return "condition" if is_condition and is_plain else None

    def _add(self, node: Node, form: Form, parent: Slot | None) -> Slot:
        """Makes a slot of a node."""
        start, end = first, last = node.start_byte, node.end_byte
        while form == "statement" and self._data[first - 1 : first].isspace():
            first -= 1
        while form == "statement" and self._data[last : last + 1].isspace():
            last += 1
        slot = Slot(len(self.all), start, end, form, (first, last), parent, node.type in _BLOCKS)
        above = node.parent
        assert above and above.parent
        declared = above.child_by_field_name("declarator") if form == "value" else None
        if declared and declared.type == "identifier":
            slot.variable = self._syntax.text_of(declared)
        slot.is_function_body = above.type in _FUNCTIONS
        slot.is_loop_condition = form == "condition" and above.parent.type != "if_statement"
        slot.is_loop_condition |= form == "condition" and above.type == "for_statement"
        self.all.append(slot)
        (parent.children if parent else self.outermost).append(slot)
        return slot

    def _around(self, start: int, end: int) -> Slot | None:
        """Finds the innermost slot that holds a stretch of the source."""
        found, among = None, self.outermost
        while inner := [s for s in among if s.reach[0] <= start and end <= s.reach[1]]:
            # Text between two statements belongs to the one that it touches.
            found = min(inner, key=lambda s: (end < s.start or s.end < start, s.end - s.start))
            among = found.children
        return found

    def _is_whole(self, slot: Slot, changes: Sequence[Change]) -> bool:
        """Says whether the changes leave a slot something that can stand in its place."""
        if (
            slot.is_function_body
            and not slot.start < changes[0].start <= changes[-1].end < slot.end
        ):
            return False
        added = "".join(change.text for change in changes).encode()
        removed = b"".join(self._data[change.start : change.end] for change in changes)
        balance = [added.count(sign) - removed.count(sign) for sign in b"{}()"]
        if balance[0] != balance[1] or balance[2] != balance[3]:
            return False
        if b"else" not in added:
            return True
        is_inside = slot.start < changes[0].start and changes[-1].end < slot.end
        is_if = self._data.startswith(b"if", slot.start)
        return (is_inside or is_if) and not _LOOSE_ELSE.search(self._text(slot, changes))

    def _text(self, slot: Slot, changes: Sequence[Change]) -> bytes:
        """Gives a slot's text with the changes made."""
        start, end = min(slot.start, changes[0].start), max(slot.end, changes[-1].end)
        return applied(self._data, changes, start, end)

    def _variant(self, slot: Slot, changes: Sequence[Change]) -> bytes:
        """Gives a slot's changed text, in which each loop counts its steps."""
        ticks = []
        for inner in slot.descendants():
            is_touched = any(c.start <= inner.end and inner.start <= c.end for c in changes)
            if inner.is_loop_condition and not is_touched:
                ticks.append(
                    Change(inner.start, inner.start, f"{self._tick.format(inner.number)} && (")
                )
                ticks.append(Change(inner.end, inner.end, ")"))
        return self._text(slot, sorted([*changes, *ticks]) if ticks else changes)

    def picks_for(self, edit: Edit) -> Picks | None:
        """Restates an edit as variants of slots. Gives None if it needs a build of its own."""
        by_slot: dict[Slot, list[Change]] = {}
        for change in edit.changes:
            if not (slot := self._around(change.start, change.end)):
                return None
            by_slot.setdefault(slot, []).append(change)
        spans = sorted((slot.start, slot.end) for slot in by_slot)
        are_apart = all(one[1] <= other[0] for one, other in pairwise(spans))
        if are_apart and all(self._is_whole(*each) for each in by_slot.items()):
            return tuple((each.number, self._variant(each, own)) for each, own in by_slot.items())
        slot = self._around(edit.changes[0].start, edit.changes[-1].end)
        while slot and not self._is_whole(slot, edit.changes):
            slot = slot.parent
        return ((slot.number, self._variant(slot, edit.changes)),) if slot else None
