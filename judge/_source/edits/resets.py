"""Proposes first values for variables, and giving them again between rounds of a loop."""

import re

from judge._source.edits.dialects import LOOPS, PRINTING
from judge._source.edits.layout import contents_of, inserted
from judge._source.edits.parts import SyntaxNode
from judge._source.edits.program import Offers, ParsedSource
from judge._source.edits.variables import NUMERIC, SourceVariable

_MOST_LOOPS = 100
_SCALARS = (*NUMERIC, "bool")
_CLEARABLE = r"(?:unordered_|multi)*(?:map|set)|deque|list|\w*(?:List|Map|Set|Deque|Queue|Stack)"
_MUTATION = re.compile(rb"\.(?:push|emplace|insert|add|append|put|offer)")


def initialised(program: ParsedSource) -> Offers:
    """Gives a first value to the local variables of C or C++ that have none."""
    equals, unset = program.spaced("="), []
    for variable in program.variables.all if program.dialect.is_c else ():
        declaration, uses = variable.declaration, program.uses.get(variable)
        if variable.value or not declaration or declaration.kind != "declaration" or not uses:
            continue
        whole = next(part for part in declaration.children if part.holds(variable.place))
        is_local, first = variable.scope.kind != "root", uses[0].parent
        zero, one, zeros = (whole.after(equals + v) for v in ("0", "1", "{0}"))
        if variable.type in _SCALARS:
            context = 8.0
            if program.is_target(uses[0]) and first.sign in ("=", ">>", ""):
                context = 0.4 if first.sign == "=" and first.parent.kind != "for" else 0.03
            yield context * (0.2 if is_local else 0.01), one
            if is_local:
                yield context, zero
                unset += [zero] if context > 0.1 else []
        elif is_local and whole.kind == "array_declarator":
            sizes = [program.variables.named(part) for part in whole.walk() if part.role == "size"]
            if all(not size or size.is_constant for size in sizes):
                yield 0.8, zeros
    yield 0.3, *unset


def _first_values(program: ParsedSource, variable: SourceVariable) -> list[SyntaxNode]:
    """Lists the value that a variable is declared with, and the first that it is given."""
    assignments = [use.parent for use in program.uses[variable] if use.role == "left"]
    given = [part.children[-1] for part in assignments if part.sign == "="]
    return [part for part in [variable.value, *given[:1]] if part and not program.is_reading(part)]


def _assignments(program: ParsedSource, variable: SourceVariable) -> list[str]:
    """Lists assignments that may give a variable its first value again."""
    firsts, values = _first_values(program, variable), []
    if variable.type in _SCALARS:
        kinds = ("number", "truth", "unary", "member")
        values = [part.text for part in firsts if part.kind in kinds or part.text.isupper()]
        values.append(program.dialect.truths[0] if variable.type == "bool" else "0")
    elif variable.type == "string":
        values = ['""']
    elif program.is_python:
        values = [part.text for part in firsts[:1]]
    elif program.dialect.is_java and variable.type.endswith("]"):
        values = [part.text for part in firsts[:1] if part.kind != "list"]
    return [variable.name + program.spaced("=") + value for value in dict.fromkeys(values)]


def _clearings(program: ParsedSource, variable: SourceVariable) -> list[str]:
    """Lists statements that may empty an array or a container of C, C++ or Java."""
    name, rough, comma = variable.name, variable.type, program.comma
    is_vector = bool(variable.declaration and "vector" in variable.declaration.text)
    is_flat = rough in ("int[]", "long[]", "bool[]")
    if variable.place.parent.kind == "array_declarator":
        has_memset = program.grammar == "c" or re.search(
            rb"string\.h|cstring|bits/|memory\.h", program.data
        )
        if has_memset and not is_vector and rough.rstrip("[]") in _SCALARS:
            return [f"memset({name}{comma}0{comma}sizeof({name}))"]
        if program.grammar == "c" or variable.place.parent.parent.kind != "declaration":
            return []
        emptying = ".clear()" if is_vector else program.spaced("=") + "{}"
        return [f"for (auto &each : {name}) each{emptying}"]
    if program.dialect.is_java and is_flat:
        return [f"java.util.Arrays.fill({name}{comma}{'false' if rough == 'bool[]' else 0})"]
    if rough == "StringBuilder":
        return [f"{name}.setLength(0)"]
    if re.match(r"(?:priority_)?queue<|stack<", rough):
        return [f"while (!{name}.empty()) {name}.pop()"]
    if is_vector and is_flat and variable.value:
        return [f"{name}.assign({name}.size(){comma}0)"]
    return [f"{name}.clear()"] if is_vector or re.match(_CLEARABLE, rough) else []


def _is_changed(use: SyntaxNode) -> bool:
    """Says whether a use of a variable changes it or what it holds."""
    while use.parent.kind == "index" and use is use.parent.children[0]:
        use = use.parent
    if use.parent.kind == "update" or (use.role == "left" and use.parent.kind == "assign"):
        return True
    return bool(_MUTATION.match(use.data, use.end))


def reset(program: ParsedSource) -> Offers:
    """Gives a variable its first value again in each round of a loop, or before a loop.

    So `while (tests--) { ... }` starts with `sum = 0;` or `seen.clear();`.
    """
    changes = {variable: [*filter(_is_changed, uses)] for variable, uses in program.uses.items()}
    for loop in program.all(*LOOPS)[:_MOST_LOOPS]:
        body = loop.child("body") or loop.child("consequence")
        if not body or not contents_of(body):
            continue
        first = contents_of(body)[0]
        is_per_case = program.is_reading(body) and bool(re.search(PRINTING, body.text))
        is_nested = any(part.kind in LOOPS for part in body.walk())
        for variable in program.variables.visible(first):
            sites = changes.get(variable, [])
            is_global = variable.scope.kind == "class" or not variable.scope.above
            is_inside = any(body.holds(site) for site in sites)
            may_change = is_inside or (is_global and (is_per_case or is_nested))
            if variable.is_constant or not sites or not may_change:
                continue
            context = 6 if is_per_case else 0.15 if not is_nested else 1 if is_inside else 0.3
            if variable in program.counters:
                context *= 0.05
            codes = _assignments(program, variable)
            codes += [] if program.is_python else _clearings(program, variable)
            for rank, code in enumerate(code + program.dialect.end for code in codes):
                weight = context / (1 + 2 * rank) * (0.1 if code in body.text else 1)
                yield weight, *inserted(program, first, code, is_after=False)
                is_used_before = sites[0].start < loop.start and variable.place.end < loop.start
                if is_inside and is_used_before and loop.parent.kind == "block":
                    yield 0.4 / (1 + rank), *inserted(program, loop, code, is_after=False)
