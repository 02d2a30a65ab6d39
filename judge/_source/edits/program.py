"""Holds what all kinds of edit need to know of a program."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from judge._source.edit import Change, Hints
from judge._source.edits.clues import Clues
from judge._source.edits.dialects import BINDING, CONJUNCTIONS, DIALECTS, LOOPS, PRINTING, READING
from judge._source.edits.parts import SyntaxNode, parts_of
from judge._source.edits.variables import (
    NUMERIC,
    WHOLE,
    SourceVariable,
    Variables,
    arguments_of,
    callee,
)
from judge._source.syntax import Syntax

# Each is a weight, which is about 1 for a typical edit of its kind, and some changes.
Offer = tuple[float, *tuple[Change, ...]]
Offers = Iterator[Offer]

_NOT_VALUES = ("function", "name", "object", "declarator", "type")
_MOST_TESTS = 150
_UNITS = ("statement", "declaration", "return", "break", "continue", "if", "elif", "lambda", *LOOPS)
_PLACES = {
    "return": "returned",
    "ternary": "assigned",
    "slice": "index",
    "list": "element",
    **dict.fromkeys(("parens", "unary", "cast"), "operand"),
}
_SIZES = ("array_declarator", "dimensions_expr", "template_argument_list")


class ParsedSource:
    """A wrong program, with its parts, its variables and what is known of its failure."""

    def __init__(self, syntax: Syntax, hints: Hints) -> None:
        self.syntax, self.hints, self.data = syntax, hints, syntax.data
        self.grammar, self.dialect = syntax.grammar, DIALECTS[syntax.grammar]
        self.is_python = self.grammar == "python"
        self.clues = Clues(hints)
        self._candidates: dict[SyntaxNode, list[tuple[SourceVariable, float]]] = {}
        self._needs: dict[SyntaxNode, list[SourceVariable]] = {}
        self.parts = parts_of(syntax)
        self.variables = Variables(self.parts, self.grammar)
        self.type_of = self.variables.type_of
        self._by_kind: dict[str, list[SyntaxNode]] = defaultdict(list)
        for part in self.parts:
            self._by_kind[part.kind].append(part)
        tight = len(re.findall(rb"\w[-+<=]=?\w", self.data))
        spaced = len(re.findall(rb"\w [-+<=]=? \w", self.data))
        self.gap = " " if spaced >= tight else ""  # what the user puts around an operator

    def all(self, *kinds: str) -> list[SyntaxNode]:
        """Lists the parts of some kinds."""
        return [part for kind in kinds for part in self._by_kind[kind]]

    def operations(self, *signs: str) -> Iterator[tuple[SyntaxNode, SyntaxNode, SyntaxNode]]:
        """Yields each operation with one of some signs, followed by its two operands."""
        for part in self.all("binary", "assign"):
            if part.sign in signs and len(part.children) == 2:
                yield part, part.children[0], part.children[1]

    def calls(self, *names: str) -> Iterator[tuple[SyntaxNode, list[SyntaxNode]]]:
        """Yields each call of a function with one of some names, followed by its arguments."""
        for call in self.all("call"):
            if callee(call).text in names:
                yield call, arguments_of(call)

    def spaced(self, sign: str) -> str:
        """Gives an operator with the spacing that the user gives to others."""
        gap = " " if sign.isalpha() else self.gap
        return gap + sign + gap

    @property
    def comma(self) -> str:
        """Gives a comma with the user's spacing."""
        return "," + self.gap

    def extended(self, part: SyntaxNode, sign: str, operand: str) -> Change:
        """Gives the change that applies one more operation to an expression's value.

        With `+` and `1`, the `n` of `a[n]` gives `a[n + 1]`, and of `n / 2` gives `(n + 1) / 2`.
        """
        tail, outer = self.spaced(sign) + operand, part.parent
        needed = 0
        if outer.kind == "binary":
            is_first = part is outer.children[0] or outer.sign == sign in ("+", *CONJUNCTIONS)
            needed = outer.binding + (not (is_first or outer.sign + sign == "+-"))
        elif outer.kind in ("unary", "cast"):
            needed = 99
        if BINDING[sign] < needed:
            return part.becomes(f"({part.operand(sign)}{tail})")
        if part.binding < BINDING[sign]:
            return part.becomes(f"({part.text}){tail}")
        return part.after(tail)

    def is_target(self, part: SyntaxNode) -> bool:
        """Says whether an expression is written to, and so cannot be just any value."""
        outer = part.parent
        if outer.kind in ("update", "pointer_expression", "pattern_list", "tuple_pattern"):
            return True
        if outer.sign == ">>" and self.data.startswith((b"cin", b"std::cin"), outer.start):
            return True
        if outer.kind == "arguments" and callee(outer.parent).text == "swap":
            return True
        return part.role == "left" and outer.kind != "binary"

    def is_output(self, part: SyntaxNode) -> bool:
        """Says whether an expression is one of the things that a statement prints."""
        outer = part.parent.parent if part.parent.kind == "arguments" else part.parent
        is_printer = outer.kind == "call" or outer.sign == "<<"
        return is_printer and bool(re.search(PRINTING, outer.text[:24]))

    def is_reading(self, part: SyntaxNode) -> bool:
        """Says whether some code seems to read input."""
        return bool(re.search(READING, part.text))

    def place_of(self, part: SyntaxNode) -> str:
        """Names the use of an expression's value, or gives nothing if it is not a plain value.

        In `a[i] = b + 1`, `i` is an "index", `b` an "operand" and `b + 1` "assigned".
        """
        outer = part.parent
        if part.role in _NOT_VALUES or self.is_target(part):
            return ""
        if outer.kind == "index":
            return "" if part is outer.children[0] else "index"
        if outer.kind in _SIZES:
            return "size"
        if self.is_output(part):
            return "" if outer.sign == "<<" and part is outer.children[0] else "output"
        if outer.kind == "binary":
            if outer.sign in CONJUNCTIONS:
                return "condition"
            if outer.binding != BINDING["=="]:
                return "operand"
            is_loop_test = outer.role == "condition" and outer.parent.kind == "for"
            return "bound" if is_loop_test else "compared"
        if outer.kind == "arguments":
            return "bound" if callee(outer.parent).text == "range" else "argument"
        if outer.kind == "assign" or (outer.kind == "declarator" and part.role == "value"):
            head = outer.parent if outer.parent.kind == "declaration" else outer
            return "start" if head.parent.kind == "for" and head.role != "body" else "assigned"
        is_in_head = outer.kind in ("parens", "if", "while", "for")
        if is_in_head and "condition" in (part.role, outer.role):
            return "condition"
        return _PLACES.get(outer.kind, "")

    @cached_property
    def values(self) -> list[tuple[SyntaxNode, str]]:
        """Lists the expressions that seem to give numbers, each with the use of its value."""
        kinds = ("name", "number", "binary", "index", "call", "member", "parens", "cast", "unary")
        placed = ((part, self.place_of(part)) for part in self.all(*kinds))
        return [
            (part, place)
            for part, place in placed
            if place not in ("", "condition")
            and self.type_of(part) in NUMERIC
            and not (part.kind == "parens" and part.role == "condition")
            and part.end - part.start < 200
        ]

    @cached_property
    def conditions(self) -> list[SyntaxNode]:
        """Lists the conditions of branches and loops, without their parentheses."""
        found = []
        for part in self.all("if", "elif", "while", "do", "for", "ternary"):
            condition = part.child("condition")
            if self.is_python and part.kind == "ternary" and len(part.children) == 3:
                condition = part.children[1]
            if condition and condition.bare.kind not in ("parens", "declaration"):
                found.append(condition.bare)
        return found

    @cached_property
    def tests(self) -> list[SyntaxNode]:
        """Lists the short tests that the conditions are made of, which change nothing."""
        found, waiting = [], self.conditions[:_MOST_TESTS]
        while waiting:
            part = waiting.pop().bare
            if part.sign in CONJUNCTIONS:
                waiting += part.children
                continue
            binds_tightly = part.binding > BINDING["and"] or part.kind == "unary"
            is_plain = binds_tightly and part.kind not in ("number", "truth")
            has_effect = self.is_reading(part) or re.search(r"\+\+|--", part.text)
            if is_plain and not has_effect and len(part.text) < 60:
                found.append(part)
        return found[::-1][:_MOST_TESTS]

    @cached_property
    def uses(self) -> dict[SourceVariable, list[SyntaxNode]]:
        """Gives the names that stand for each variable, other than in its declaration."""
        found: dict[SourceVariable, list[SyntaxNode]] = {}
        for name in self.all("name"):
            is_member = (
                name.role in ("attribute", "field", "name") or name.parent.role == "parameters"
            )
            variable = None if is_member else self.variables.named(name)
            if variable and variable.place is not name:
                found.setdefault(variable, []).append(name)
        return found

    @cached_property
    def counters(self) -> dict[SourceVariable, list[SyntaxNode]]:
        """Gives the variables that count the rounds of loops, each with its loops."""
        found: dict[SourceVariable, list[SyntaxNode]] = {}
        for loop in self.all("for", "each"):
            head = loop.child("update") or loop.child("left") or loop.child("condition")
            names = [part for part in head.walk() if part.kind == "name"] if head else []
            if names and (variable := self.variables.named(names[0])):
                found.setdefault(variable, []).append(loop)
        return found

    def candidates(self, at: SyntaxNode) -> list[tuple[SourceVariable, float]]:
        """Lists the variables that have values at some code, each with its closeness to it."""
        at = at if at.kind in _UNITS else at.inside(*_UNITS) or at
        if at.kind in ("if", "elif", "while", "for") and (condition := at.child("condition")):
            at = condition
        if at not in self._candidates:
            weighed = [(each, self._closeness(each, at)) for each in self.variables.visible(at)]
            usable = [(variable, weight) for variable, weight in weighed if weight]
            self._candidates[at] = sorted(usable, key=lambda pair: -pair[1])
        return self._candidates[at]

    def _closeness(self, variable: SourceVariable, at: SyntaxNode) -> float:
        """Weighs a variable by how near to some code it is used. 0 means that it has no value.

        A loop's counter weighs 1.3 inside it and 0.1 outside. Any other variable weighs 1.25 on a
        line that uses it, and twice as much if it is never used, as if it had been forgotten.
        """
        uses = self.uses.get(variable, [])
        is_local = variable.scope.kind == "block" and not self.is_python
        is_unset = not variable.value and (not uses or uses[0].start > at.end)
        if is_local and is_unset and variable.type in (*NUMERIC, "bool"):
            return 0
        if variable in self.counters:
            return 1.3 if any(loop.holds(at) for loop in self.counters[variable]) else 0.1
        after = bisect_left(uses, at.start, key=lambda use: use.start)
        line = self.syntax.line_at(at.start)
        near = [variable.place, *uses[max(0, after - 1) : after + 1]]
        distance = min(abs(self.syntax.line_at(use.start) - line) for use in near)
        is_idle = len(uses) <= (not variable.value) and not variable.is_constant
        return (0.25 + 2 / (2 + distance)) * (2 if is_idle else 1)

    def integers(self, at: SyntaxNode) -> list[tuple[str, float]]:
        """Lists the integer variables that some code may use, with weights that add up to one."""
        is_narrow = self.grammar in ("java", "cpp") and self.type_of(at) == "int"
        types = ("int",) if is_narrow else WHOLE
        found = [(each.name, weight) for each, weight in self.candidates(at) if each.type in types]
        total = sum(weight for _, weight in found)
        return [(name, weight / total) for name, weight in found]

    def can_move(self, code: SyntaxNode, to: SyntaxNode) -> bool:
        """Says whether the variables that some code uses are all in scope at another place.

        So `sum += i` cannot leave the loop that declares `i`.
        """
        if code not in self._needs:
            named = (self.variables.named(part) for part in code.walk() if part.kind == "name")
            self._needs[code] = [v for v in named if v and not code.holds(v.place)]
        is_elsewhere = code.inside("function") is not to.inside("function")
        if is_elsewhere and re.search(r"return|\w\(", code.text):
            return False
        return all(
            variable.scope.holds(to)
            and variable.scope is not to
            and (variable.place.end <= to.start or self._is_there_beforehand(variable, to))
            for variable in self._needs[code]
        )

    def _is_there_beforehand(self, variable: SourceVariable, at: SyntaxNode) -> bool:
        """Says whether code may use a variable that is declared below it: a field, or a global."""
        is_global = self.is_python and not variable.scope.above and at.inside("function")
        return variable.scope.kind == "class" or bool(is_global)

    def is_in_main(self, part: SyntaxNode) -> bool:
        """Says whether some code is in the function `main`."""
        function = part.inside("function", "lambda")
        head = self.data[function.start : function.start + 40] if function else b""
        return bool(re.match(rb"[\w\s]*\bmain\s*\(", head))

    def guard(self, test: str) -> str:
        """Gives the head of an `if`, with the user's spacing."""
        head = self.dialect.guard.format(test)
        return head.replace("if (", "if(", 1) if self._has_tight_ifs else head

    @cached_property
    def _has_tight_ifs(self) -> bool:
        """Says whether the user puts no space after `if`."""
        return not self.is_python and self.data.count(b"if(") > self.data.count(b"if (")
