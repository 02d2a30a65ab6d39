"""Proposes other numbers, and values that are off by one."""

import re
from collections import Counter

from judge._source.edit import Change
from judge._source.edits.parts import SyntaxNode, whole_number
from judge._source.edits.program import Offers, ParsedSource
from judge._source.edits.variables import WHOLE

_LARGEST_INT = 2**31 - 1
_MODULI = (10**9 + 7, 998244353, 10**9 + 9)
# How often a number, by its use, is the fault.
_NUMBER_PLACES = {
    "start": 1.2,
    "compared": 1.2,
    "bound": 1.5,
    "assigned": 0.8,
    "index": 0.5,
    "element": 0.3,
}
# How often a value, by its use, needs one more, and one less.
_OFF_BY_ONE = {
    "bound": (1, 0.8),
    "start": (1.5, 1),
    "compared": (0.3, 0.35),
    "index": (0.2, 0.25),
    "output": (1, 0.8),
    "assigned": (0.6, 0.5),
    "returned": (0.5, 0.4),
    "argument": (0.4, 0.4),
    "operand": (0.2, 0.25),
    "element": (0.2, 0.2),
    "size": (0.4, 0.02),
}


def _literals(program: ParsedSource) -> list[tuple[SyntaxNode, int, float]]:
    """Lists the integers that are not sizes, each with its value and how suspect it is."""
    found = []
    for number in program.all("number", "preproc_arg"):
        is_negated = number.parent.kind == "unary" and number.parent.sign == "-"
        part = number.parent if is_negated else number
        value, place = whole_number(part), program.place_of(part)
        is_exit_code = place == "returned" and program.is_in_main(part)
        is_pointer = place == "argument" and "tie" in part.parent.parent.text[:16]
        if value is not None and place != "size" and not (is_exit_code or is_pointer):
            found.append((part, value, _NUMBER_PLACES.get(place, 0.8)))
    return found


def respelled(program: ParsedSource, part: SyntaxNode, value: int) -> Change:
    """Gives the change of an integer to another, keeping its suffix."""
    old = part.text.rstrip()
    text = str(value) + old.lstrip("-0123456789")
    if value < 0 and program.data[part.start - 1 : part.start] == b"-":
        text = f"({text})"
    return Change(part.start, part.start + len(old), text)


def _fits(program: ParsedSource, part: SyntaxNode, value: int) -> bool:
    """Says whether a value can stand where an integer does."""
    if value < 0 and program.place_of(part) == "index" and not program.is_python:
        return False
    if value == 0 and part.role == "right" and part.parent.sign in ("/", "%", "//", "/=", "%="):
        return False
    return abs(value) <= _LARGEST_INT or not program.dialect.is_java or part.text[-1] in "lL"


def nearby(program: ParsedSource) -> Offers:
    """Changes a number a little, or to 0, 1 or -1."""
    for part, value, context in _literals(program):
        others = {0: 0.15, 1: 0.15, -1: 0.06, 2: 0.04, -value: 0.06}
        others |= {value + 2: 0.12, value - 2: 0.08, value + 3: 0.03, value - 3: 0.02}
        others |= {value + 1: 1, value - 1: 1 if value else 0.25}
        for other, weight in others.items():
            if other != value and _fits(program, part, other):
                rarity = 0.3 if abs(value) > 500 or other < -1 < value else 1
                yield weight * context * rarity, respelled(program, part, other)


def magnitude(program: ParsedSource) -> Offers:
    """Makes a limit, or a number that stands for infinity, much larger or smaller."""
    for part, value, context in _literals(program):
        if value in (0, -1) and program.place_of(part) == "assigned":  # where a maximum starts
            yield 0.08, respelled(program, part, -(10**9))
            yield 0.02, respelled(program, part, 10**9)
        if abs(value) < 4:
            continue
        sign = 1 if value > 0 else -1
        others = {value * 2: 0.6, value * 10: 1, value * 100: 0.3, value // 2: 0.1}
        others[sign * (abs(value) // 10)] = 0.3
        if abs(value) > 90:
            others |= {sign * 10**9: 0.6, sign * 2 * 10**9: 0.3, sign * _LARGEST_INT: 0.2}
            others[sign * 10**18] = 0.6 if abs(value) > 10**6 else 0.1
        if value > 10**5 and value % 10 in (3, 7, 9):
            others |= dict.fromkeys(_MODULI, 1)
        for other, weight in others.items():
            if abs(other) < 2**63 and _fits(program, part, other):
                rarity = 0.2 if abs(value) < 20 else 1
                yield weight * context * rarity, respelled(program, part, other)
    for part in program.all("number"):
        mantissa, _, exponent = part.text.lower().partition("e")
        if exponent.lstrip("-").isdecimal() and len(exponent) < 4 and "x" not in mantissa:
            power = int(exponent)
            for other in (power + 1, power - 1, *((9, 18) if power > 0 else (-9, -12))):
                yield 1, part.becomes(f"{mantissa}e{other}")
    for _, base, exponent_part in program.operations("**", "<<"):
        if base.kind == exponent_part.kind == "number":
            yield 1, exponent_part.becomes("18" if base.text == "10" else "30")
            yield 0.5, exponent_part.becomes("60" if program.is_python else "20")


def known_number(program: ParsedSource) -> Offers:
    """Changes a number to one from the program or the problem."""
    literals = _literals(program)
    common = Counter(value for _, value, _ in literals if abs(value) > 1).most_common(10)
    for part, value, context in literals:
        others = {other: 0.3 for other, _ in common} | dict.fromkeys(program.clues.numbers, 0.6)
        for other, weight in others.items():
            is_alike = abs(len(str(other)) - len(str(value))) <= 1 and abs(value) > 1
            if _fits(program, part, other) and (is_alike or part.parent.kind != "list"):
                yield weight * context * (1 if is_alike else 0.08), respelled(program, part, other)


def shifted_by_error(program: ParsedSource) -> Offers:
    """Moves a number by as much as the first wrong output is off."""
    for expected, printed in program.clues.differences[:1]:
        if all(re.fullmatch(r"-?\d{1,9}", word) for word in (expected, printed)):
            error = int(expected) - int(printed)
            for part, value, context in _literals(program) if abs(error) > 3 else ():
                for other in (value + error, value - error):
                    is_the_answer = other == int(expected)  # which would only fit that input
                    if _fits(program, part, other) and value and not is_the_answer:
                        yield context, respelled(program, part, other)


def off_by_one(program: ParsedSource) -> Offers:
    """Adds one to a value, or takes one from it."""
    for part, place in program.values:
        is_adjusted = part.sign in ("+", "-") and part.children[-1].kind == "number"
        is_term = part.parent.kind == "binary" and part.parent.sign in ("+", "-")
        if part.kind == "number" or is_adjusted or is_term or program.type_of(part) not in WHOLE:
            continue
        if part.kind == "parens":
            continue
        context = 0.3 if place == "compared" and part.role == "left" else 1
        if place == "bound" and part.role == "left":
            context = 0.05
        for sign, weight in zip("+-", _OFF_BY_ONE[place], strict=True):
            yield weight * context, program.extended(part, sign, "1")
            if place != "operand":
                yield weight * context * 0.04, program.extended(part, sign, "2")


def needless_one(program: ParsedSource) -> Offers:
    """Drops a `+ 1` or a `- 1`."""
    for part, left, right in program.operations("+", "-"):
        if right.text == "1":
            yield (1.5 if program.place_of(part) == "bound" else 1), Change(left.end, part.end, "")


def loop_range(program: ParsedSource) -> Offers:
    """Shifts both ends of a loop, or turns it round.

    So `i = 0; i < n; i++` becomes `i = 1; i <= n; i++` or `i = n - 1; i >= 0; i--`.
    """
    for loop in program.all("for"):
        test, step = loop.child("condition"), loop.child("update")
        head = loop.child("initializer") or loop.child("init")
        if not (head and test and step and len(test.children) == 2 and step.kind == "update"):
            continue
        setting = head.children[-1] if head.kind == "declaration" else head
        if setting.kind not in ("assign", "declarator") or len(setting.children) != 2:
            continue
        first, last, sign = setting.children[1], test.children[1], test.tokens[0]
        shifted = {("0", "<"): ("1", "<="), ("1", "<="): ("0", "<")}.get((first.text, test.sign))
        if shifted:
            yield 1, first.becomes(shifted[0]), sign.becomes(shifted[1])
        if test.sign in ("<", "<=", ">", ">="):
            is_rising = test.sign[0] == "<"
            inset = "" if "=" in test.sign else program.spaced("-" if is_rising else "+") + "1"
            yield (
                0.5,
                first.becomes(last.text + inset),
                sign.becomes(">=" if is_rising else "<="),
                last.becomes(first.text),
                step.tokens[0].becomes("--" if is_rising else "++"),
            )
    for call, arguments in program.calls("range"):
        if len(arguments) == 1:
            start = arguments[0].before("1" + program.comma)
            yield 0.7, start
            yield 0.7, start, program.extended(arguments[0], "+", "1")
        elif len(arguments) == 2:
            yield 0.4, Change(arguments[0].start, arguments[1].start, "")
        yield 0.3, call.before("reversed("), call.after(")")
