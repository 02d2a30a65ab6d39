"""Writes one C, C++ or Java source that holds the original and every variant of each slot."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from judge._source.edit import Change, applied
from judge._source.instrument.slots import Slot, Slots
from judge._source.syntax import Syntax

Variants = Mapping[int, Sequence[bytes]]  # the texts of each slot, which are chosen from 1 up
Owner = tuple[int, int]  # a slot, and its variant or else 0 for the lines that choose among them

_FIRST_INCLUDE = re.compile(rb"\A(?:(?!#[ \t]*if)[^{])*?#[ \t]*include[^\n]*\n")
_C_DECLARATIONS = 'extern int banrye_chosen[]; int banrye_enter(int) __asm__("banrye_enter");\n'
_JAVA_DEFAULTS = {"boolean_type": "false", "integral_type": "0", "floating_point_type": "0"}


@dataclass(frozen=True)
class _Dialect:
    """How a language asks for the chosen variant, and wraps each form of expression."""

    enter: str
    chosen: str
    wrappers: Mapping[str, bytes]


_C = _Dialect(
    "banrye_enter({})",
    "banrye_chosen[{}]",
    {"condition": b"!!(", "value": b"(", "effect": b"(void)("},
)
_JAVA = _Dialect(
    "banrye.Variants.enter({})", "banrye.Variants.chosen[{}]", {"condition": b"(", "value": b"("}
)


def slots_of(syntax: Syntax) -> Slots:
    """Finds the slots of a source."""
    dialect = _JAVA if syntax.grammar == "java" else _C
    return Slots(syntax, tick=dialect.enter + " >= 0")


def _java_preliminaries(syntax: Syntax) -> list[Change]:
    """Gives each local variable a value, so that javac lets a variant leave it unset."""
    changes = []
    for node in syntax.nodes():
        kind = (
            node.child_by_field_name("type") if node.type == "local_variable_declaration" else None
        )
        if not kind or "final" in syntax.text_of(node).split():
            continue
        for each in node.children_by_field_name("declarator"):
            if not each.child_by_field_name("value"):
                is_array = each.child_by_field_name("dimensions")
                value = "null" if is_array else _JAVA_DEFAULTS.get(kind.type, "null")
                changes.append(Change(each.end_byte, each.end_byte, f" = {value}"))
    return sorted(changes)


class Schema:
    """The source with all its variants, and the variant that each of its lines belongs to."""

    def __init__(self, syntax: Syntax, slots: Slots, variants: Variants) -> None:
        self._data, self._variants = syntax.data, variants
        self._is_java = syntax.grammar == "java"
        self._dialect = _JAVA if self._is_java else _C
        self._parts: list[bytes] = []
        self._line = 1
        self.owners: dict[int, Owner] = {}
        if self._is_java:
            self._insertions = _java_preliminaries(syntax)
        else:
            # A precompiled header is used only if no declaration comes before it.
            place = found.end() if (found := _FIRST_INCLUDE.match(syntax.data)) else 0
            self._insertions = [Change(place, place, _C_DECLARATIONS)]
        self._copy(0, len(self._data), slots.outermost)
        self.text = b"".join(self._parts)

    def _write(self, text: bytes, owner: Owner | None = None) -> None:
        """Adds text. With an owner, it gets lines of its own."""
        text = b"\n%b\n" % text if owner else text
        breaks = text.count(b"\n")
        if owner:
            self.owners.update(dict.fromkeys(range(self._line + 1, self._line + breaks), owner))
        self._parts.append(text)
        self._line += breaks

    def _plain(self, start: int, end: int) -> None:
        """Copies a stretch that holds no slot."""
        inside = [each for each in self._insertions if start <= each.start < end]
        self._write(applied(self._data, inside, start, end))

    def _copy(self, start: int, end: int, slots: Sequence[Slot]) -> None:
        """Copies a stretch of the source, with the choice at each of its slots."""
        for slot in slots:
            self._plain(start, slot.start)
            self._slot(slot)
            start = slot.end
        self._plain(start, end)

    def _wrapper(self, slot: Slot) -> bytes:
        """Gives what opens each alternative of an expression, and makes all of one type."""
        if slot.variable:
            return f"(__typeof__({slot.variable}))(".encode()
        return self._dialect.wrappers[slot.form]

    def _choice(self, slot: Slot, first: int, last: int) -> None:
        """Writes a range of a slot's variants, halving the range so that none is deeply nested."""
        own, is_statement = (slot.number, 0), slot.form == "statement"
        if first == last:
            text = self._variants[slot.number][first - 1]
            before = b"{" if is_statement else self._wrapper(slot)
            self._write(before + text + (b"\n}" if is_statement else b")"), (slot.number, first))
            return
        middle = (first + last) // 2
        test = f"{self._dialect.chosen.format(slot.number)} <= {middle}".encode()
        self._write(b"{if (%b)" % test if is_statement else b"(%b ?" % test, own)
        self._choice(slot, first, middle)
        self._write(b"else" if is_statement else b":", own)
        self._choice(slot, middle + 1, last)
        self._write(b"}" if is_statement else b")")

    def _slot(self, slot: Slot) -> None:
        """Writes a slot: the original, and then its variants."""
        enter = self._dialect.enter.format(slot.number).encode()
        count = len(self._variants.get(slot.number, ()))
        if slot.form != "statement":
            self._expression(slot, enter, count)
            return
        if not count and not slot.is_function_body:
            self._write(b"{%b;" % enter)
            self._copy(slot.start, slot.end, slot.children)
            self._write(b"}")
            return
        # In Java a variant may then lack a return, and a loop's condition need not be constant.
        ends_by_force = self._is_java and slot.is_function_body and self._returns_a_value(slot)
        self._write(b"{if (%b == 0) {" % enter)
        self._copy(slot.start, slot.end, slot.children)
        self._write(b"}")
        if count:
            self._write(b" else if (true)" if ends_by_force else b" else")
            self._choice(slot, 1, count)
        self._write(b" throw new Error(); }" if ends_by_force else b"}")

    def _returns_a_value(self, body: Slot) -> bool:
        """Says whether a Java method has a result, by the words before its body."""
        head = re.split(rb"[;{}]", self._data[max(body.start - 400, 0) : body.start])[-1]
        return not re.search(rb"\bvoid\s+\w+\s*\(", head)

    def _expression(self, slot: Slot, enter: bytes, count: int) -> None:
        """Writes a slot that is an expression."""
        if not count and slot.form != "condition":
            self._copy(slot.start, slot.end, slot.children)
            return
        wrapper = self._wrapper(slot)
        self._write(b"(%b == 0 %b %b" % (enter, b"?" if count else b"&&", wrapper))
        self._copy(slot.start, slot.end, slot.children)
        self._write(b")")
        if count:
            self._write(b":", (slot.number, 0))
            self._choice(slot, 1, count)
        self._write(b")")
