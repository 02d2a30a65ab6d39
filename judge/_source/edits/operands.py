"""Proposes an operand or a modulus more or less."""

from collections import Counter

from judge._source.edit import Change
from judge._source.edits.dialects import BINDING
from judge._source.edits.parts import SyntaxNode
from judge._source.edits.program import Offers, ParsedSource
from judge._source.edits.variables import NUMERIC, WHOLE

_RESULTS = {
    "output": 1.5,
    "assigned": 1,
    "returned": 1,
    "compared": 0.4,
    "bound": 0.6,
    "start": 0.5,
    "index": 0.15,
    "argument": 0.3,
}
_WRAPPERS = "abs fabs llabs min max sorted reversed set round sqrt ceil floor int"


def _results(program: ParsedSource) -> list[tuple[SyntaxNode, str, float]]:
    """Lists the whole expressions that give numbers, each with its use and how suspect it is."""
    return [
        (part, place, _RESULTS[place])
        for part, place in program.values
        if place in _RESULTS
        and part.kind != "number"
        and program.type_of(part) != "char"
        and not (place == "bound" and part.role == "left")
        and not program.is_reading(part)
    ]


def dropped_operand(program: ParsedSource) -> Offers:
    """Drops one operand of an operation, or a call around a value."""
    signs = [sign for sign, level in BINDING.items() if level >= BINDING["+"]]
    for part, left, right in program.operations(*signs):
        if program.type_of(part) in NUMERIC or part.sign == "+":
            yield 1, Change(left.end, part.end, "")
            if program.type_of(left) == program.type_of(right):
                yield 0.5, Change(part.start, right.start, "")
    for call, arguments in program.calls(*_WRAPPERS.split()):
        is_plain = "=" not in call.text and not program.is_reading(call)
        for kept in arguments[:2] if is_plain else ():
            is_operand = call.parent.kind in ("binary", "unary", "cast")
            yield 0.8, call.becomes(kept.operand("**") if is_operand else kept.text)


def added_operand(program: ParsedSource) -> Offers:
    """Adds a variable to a value, takes one from it, doubles it or halves it."""
    for part, place, context in _results(program):
        yield 0.25 * context, program.extended(part, "*", "2")
        yield 0.25 * context, program.extended(part, program.dialect.divide, "2")
        for name, weight in program.integers(part)[: 3 if place in ("index", "argument") else 7]:
            for sign, share in (("+", 1), ("-", 1), ("*", 0.3), ("%", 0.1)):
                if name != part.text and (sign != "%" or program.type_of(part) in WHOLE):
                    yield context * weight * share, program.extended(part, sign, name)
            if part.kind == "name" and name != part.text and place != "compared":
                yield context * weight * 0.3, part.becomes(name + program.spaced("-") + part.text)


def _moduli(program: ParsedSource) -> list[str]:
    """Lists the two likeliest moduli: the program's own, or else one from the problem."""
    divisors = (right for _, _, right in program.operations("%", "%="))
    moduli = Counter(divisor.text for divisor in divisors if not divisor.children)
    moduli.update(v.name for v in program.variables.all if v.name.lower() in ("mod", "modulo"))
    stated = list(map(str, program.clues.moduli))
    return [text for text, _ in moduli.most_common(2)] or stated[:1]


def modulus(program: ParsedSource) -> Offers:
    """Reduces a value by a known modulus, or keeps a remainder from being negative.

    So `s += x` becomes `s = (s + x) % M`, and `(a - b) % M` becomes `((a - b) % M + M) % M`.
    """
    moduli, spaced = _moduli(program), program.spaced
    products = [(part, "operand", 0.5) for part, _ in program.values if part.sign == "*"]
    for part, place, context in _results(program) + products if moduli else ():
        if program.type_of(part) not in WHOLE or place in ("bound", "start"):
            continue
        names = {variable.name for variable, _ in program.candidates(part)}
        for text in moduli:
            if text == part.text or not (text in names or text.isdecimal()):
                continue
            weight = context * (0.15 if text == "2" else 1)
            if part.sign != "%":
                yield weight, program.extended(part, "%", text)
            if place == "output" and not program.is_python:
                raised = f"({part.operand('+')}{spaced('+')}{text})"
                yield weight * 0.3, part.becomes(raised + spaced("%") + text)
            if (update := part.parent).sign in ("+=", "*=", "-="):
                target = update.children[0].text
                value = f"({target}{spaced(update.sign[0])}{part.operand('*')})"
                yield weight, update.becomes(target + spaced("=") + value + spaced("%") + text)
    for part, left, right in program.operations("%") if not program.is_python else ():
        if "-" in left.text:
            again = f"{spaced('+')}{right.text}){spaced('%')}{right.text}"
            yield 1, part.before("("), part.after(again)
