"""Proposes edits of operators."""

from judge._source.edit import Change
from judge._source.edits.dialects import BINDING, COMPARISONS, CONJUNCTIONS
from judge._source.edits.parts import swapped
from judge._source.edits.program import Offers, ParsedSource
from judge._source.edits.variables import NUMERIC

_COMPARISONS = {
    "<": {"<=": 1, ">": 0.12, "!=": 0.04, "==": 0.04, ">=": 0.04},
    "<=": {"<": 0.8, ">=": 0.12, "==": 0.08, ">": 0.04, "!=": 0.03},
    ">": {">=": 1.3, "<": 0.15, "!=": 0.1, "==": 0.08, "<=": 0.05},
    ">=": {">": 1, "<=": 0.15, "==": 0.12, "<": 0.05, "!=": 0.04},
    "==": {">=": 0.25, "<=": 0.2, "!=": 0.15, ">": 0.1, "<": 0.08},
    "!=": {"==": 0.2, ">": 0.2, "<": 0.2, ">=": 0.05, "<=": 0.05},
}
_ARITHMETIC = {
    "+": {"-": 1, "*": 0.3},
    "-": {"+": 1, "*": 0.08, "/": 0.08, "%": 0.08},
    "*": {"+": 0.4, "/": 0.3, "-": 0.1},
    "/": {"%": 0.6, "*": 0.4, "-": 0.15, "//": 4},
    "//": {"%": 0.6, "*": 0.4, "/": 0.6, "-": 0.15},
    "%": {"/": 0.6, "*": 0.05},
    "**": {"*": 0.5},
    "&": {"|": 0.5, "^": 0.3},
    "|": {"&": 0.5, "^": 0.5},
    "^": {"|": 0.5, "&": 0.3},
    "<<": {">>": 0.4},
    ">>": {"<<": 0.4},
}
_ASSIGNMENTS = {
    "=": {"+=": 0.4, "-=": 0.06, "*=": 0.03},
    "+=": {"=": 1, "-=": 0.6, "*=": 0.15},
    "-=": {"+=": 0.8, "=": 0.4},
    "*=": {"+=": 0.5, "=": 0.4, "/=": 0.3},
    "/=": {"%=": 0.5, "*=": 0.3, "-=": 0.2},
    "%=": {"/=": 0.5, "-=": 0.2},
    "|=": {"=": 0.5, "&=": 0.5, "^=": 0.5},
    "&=": {"=": 0.5, "|=": 0.5},
    "^=": {"=": 0.5, "|=": 0.5},
    "//=": {"%=": 0.5, "*=": 0.3},
}
_EXPLICIT_TESTS = ((">", "0", 1), (">", "1", 0.6), (">=", "0", 0.6), ("==", "1", 0.6))
_OPPOSITES = {"&&": "||", "||": "&&", "and": "or", "or": "and", "++": "--", "--": "++"}


def comparison(program: ParsedSource) -> Offers:
    """Changes a comparison, as from `<` to `<=`."""
    for part in program.all("binary"):
        ordered = NUMERIC if program.dialect.is_java else (*NUMERIC, "string", "bool")
        is_known = any(program.type_of(side) in ordered for side in part.children)
        is_ordered = is_known or program.grammar in ("c", "python")
        context = 0.5 if part.parent.kind == "for" else 1
        for sign in part.tokens:
            for other, weight in _COMPARISONS.get(sign.kind, {}).items():
                if is_ordered or other in ("==", "!="):
                    yield weight * context, sign.becomes(other)
            if sign.kind in ("in", "not in"):
                yield 0.2, sign.becomes("not in" if sign.kind == "in" else "in")


def equality(program: ParsedSource) -> Offers:
    """Mends `=` in a condition, `==` as a statement, and Java's `==` of objects."""
    for part, _, _ in program.operations("="):
        if program.place_of(part) == "condition":
            yield 5, part.tokens[0].becomes("==")
    for part, left, right in program.operations("==", "!="):
        if part.parent.kind == "statement":
            yield 5, part.tokens[0].becomes("=")
        elif program.dialect.is_java and program.type_of(left) == "string":
            yield 5, part.becomes(f"{'!' * (part.sign == '!=')}{left.text}.equals({right.text})")


def logic(program: ParsedSource) -> Offers:
    """Exchanges `and` with `or`, in one place or all along a condition."""
    for part, left, _ in program.operations(*CONJUNCTIONS):
        changes = [part.tokens[0].becomes(_OPPOSITES[part.sign])]
        yield 1, changes[0]
        while left.sign == part.sign:
            changes.append(left.tokens[0].becomes(_OPPOSITES[part.sign]))
            left = left.children[0]
        if part.parent.sign != part.sign:
            yield 0.7, *changes


def negation(program: ParsedSource) -> Offers:
    """Adds or drops a `not` or a minus sign, and exchanges true with false."""
    for part in program.all("unary"):
        yield 1, Change(part.start, part.children[0].start, "")
    for part in program.all("truth"):
        other = {"true": "false", "false": "true", "True": "False", "False": "True"}
        if part.parent.role != "condition":
            yield 2, part.becomes(other.get(part.text, part.text))
    for part in program.all("name", "index", "call", "member", "parens"):
        is_whole_head = part.kind == "parens" and part.role == "condition"
        if program.place_of(part) == "condition" and not is_whole_head:
            yield 0.6, part.before(program.dialect.negation)
    for part, place in program.values:
        is_result = place in ("assigned", "output", "returned", "argument")
        if is_result and part.kind in ("name", "index"):
            yield 0.04, part.before("-")


def arithmetic(program: ParsedSource) -> Offers:
    """Changes an arithmetic operator, as from `+` to `-`."""
    for part, left, right in program.operations(*_ARITHMETIC):
        types = {program.type_of(left), program.type_of(right)}
        if types <= {*NUMERIC}:
            for other, weight in _ARITHMETIC[part.sign].items():
                sign = program.dialect.divide if other == "/" and part.sign != "//" else other
                if (sign != "//" or program.is_python) and (sign != "%" or "real" not in types):
                    yield weight, part.tokens[0].becomes(sign)


def assignment(program: ParsedSource) -> Offers:
    """Changes how a variable is updated, as from `=` to `+=` or from `++` to `--`."""
    for part, left, _ in program.operations(*_ASSIGNMENTS):
        variable = program.variables.named(left)
        is_plain = left.kind in ("name", "index", "member")
        is_first = not is_plain or (variable and variable.place is left)
        if program.type_of(left) in NUMERIC and not is_first and part.parent.role != "initializer":
            context = 0.1 if part.role in ("initializer", "init") or program.is_reading(part) else 1
            for other, weight in _ASSIGNMENTS[part.sign].items():
                yield weight * context, part.tokens[0].becomes(other)
    for part in program.all("update"):
        if part.sign not in _OPPOSITES:
            continue
        name, is_step = part.children[0].text, part.parent.kind == "for"
        yield 0.05 if is_step else 0.4, part.tokens[0].becomes(_OPPOSITES[part.sign])
        if part.parent.kind == "statement":
            yield 0.15, part.becomes(name + program.spaced("=") + "1")
        elif not is_step:
            is_prefix = part.tokens[0].start == part.start
            yield 1, part.becomes(name + part.sign if is_prefix else part.sign + name)


def parentheses(program: ParsedSource) -> Offers:
    """Adds parentheses, so that operators apply in another order.

    So `a + b / 2` becomes `(a + b) / 2`, and `x & 1 == 0` becomes `(x & 1) == 0`.
    """
    for part, left, right in program.operations(*BINDING):
        is_logic = part.sign in CONJUNCTIONS
        if not is_logic and program.type_of(part) not in NUMERIC and part.sign not in COMPARISONS:
            continue
        outer = part.parent
        if outer.kind != "binary" or len(outer.children) != 2:
            continue
        is_bitwise = outer.sign in ("&", "|", "^", "<<", ">>") and not program.is_output(part)
        is_arithmetic = min(outer.binding, part.binding) >= BINDING["+"]
        if not (is_logic or is_bitwise or is_arithmetic) or outer.sign == part.sign != "-":
            continue
        if part is outer.children[0]:
            start, end = right.start, outer.end
        else:
            start, end = outer.start, left.end
        weight = 3 if is_logic or is_bitwise else 1
        yield weight, Change(start, start, "("), Change(end, end, ")")


def operand_order(program: ParsedSource) -> Offers:
    """Exchanges the operands of an operator for which their order matters."""
    for part, left, right in program.operations("-", "/", "//", "%", "**", "="):
        if program.type_of(left) not in NUMERIC or program.type_of(right) not in NUMERIC:
            continue
        if part.sign != "=":
            yield (0.15 if right.kind == "number" else 1), *swapped(left, right)
        elif right.kind in ("name", "index"):
            yield 0.4, *swapped(left, right)


def explicit_test(program: ParsedSource) -> Offers:
    """Compares a number that stands alone as a condition."""
    for part in program.tests if not program.dialect.is_java else ():
        if program.type_of(part) in ("int", "long") and part.sign not in COMPARISONS:
            for sign, number, weight in _EXPLICIT_TESTS:
                yield weight, program.extended(part, sign, number)
            if part.kind in ("binary", "update"):
                yield 0.6, program.extended(part, "==", "0")
