"""Proposes statements that a program may lack."""

import re

from judge._source.edits.dialects import LOOPS
from judge._source.edits.layout import branches_of, can_finish, contents_of, inserted, text_at
from judge._source.edits.parts import SyntaxNode
from judge._source.edits.program import Offers, ParsedSource
from judge._source.edits.variables import WHOLE, callee

_MOST_SITES = 100
_LONGEST = 120  # bytes in a statement that is copied


def _bodies(program: ParsedSource) -> list[list[SyntaxNode]]:
    """Lists the statements of each body of a branch or a loop."""
    outers = program.all("if", *LOOPS)[:_MOST_SITES]
    bodies = dict.fromkeys(body for outer in outers for body in branches_of(outer))
    return [contents_of(body) for body in bodies if contents_of(body)][:_MOST_SITES]


def copied(program: ParsedSource) -> Offers:
    """Puts a copy of a statement at the end of another block, or after a loop."""
    plain = [part for part in program.all("statement") if 1 < part.end - part.start < _LONGEST]
    sources = [*{part.compact: part for part in plain[:_MOST_SITES]}.values()]
    loops = [loop for loop in program.all(*LOOPS)[:_MOST_SITES] if loop.parent.kind == "block"]
    for anchor in dict.fromkeys([body[-1] for body in _bodies(program)] + loops):
        present = {
            part.compact for part in anchor.parent.children[-20:] if part.kind == "statement"
        }
        near = sorted(sources, key=lambda part: abs(part.start - anchor.end))[:10]
        for rank, source in enumerate(near):
            is_new = source.compact not in present and not program.is_reading(source)
            if is_new and program.can_move(source, anchor):
                yield 3 / (3 + rank), *inserted(program, anchor, source.text, can_finish(anchor))
    # What a loop does on a change is often due once more at its end.
    for branch in program.all("if"):
        loop = branch.inside(*LOOPS)
        is_update = len(branch.text) < _LONGEST and not re.search("break|continue", branch.text)
        if loop and is_update and program.can_move(branch, loop):
            yield 2, *inserted(program, loop, text_at(branch, loop), is_after=True)


def _updates(program: ParsedSource, rough: str) -> list[str]:
    """Lists what may follow a variable of some type, to count it up or down or to set it."""
    equals = program.spaced("=")
    if rough == "bool":
        return [equals + truth for truth in program.dialect.truths]
    if rough not in WHOLE:
        return []
    steps = [step.replace(" ", program.gap) for step in program.dialect.steps]
    return [*steps, equals + "0", equals + "1"]


def stepped(program: ParsedSource) -> Offers:
    """Counts a variable up or down, or sets it, at the end of a block."""
    for *_, last in _bodies(program):
        changeable = [pair for pair in program.candidates(last) if not pair[0].is_constant]
        for variable, closeness in changeable[:6]:
            weight = closeness * (0.3 if variable in program.counters else 1)
            for update in _updates(program, variable.type):
                code = variable.name + update + program.dialect.end
                yield weight, *inserted(program, last, code, can_finish(last))


def marked(program: ParsedSource) -> Offers:
    """Marks an element that a block tests, as for a visit, or undoes a mark after a call.

    So `if (!seen[x]) { go(x); }` gains `seen[x] = true;` before the call, or `false` after it.
    """
    elements = [part for test in program.tests for part in test.walk() if part.kind == "index"]
    tested = {part.compact: part for part in elements if part.parent.kind != "index"}
    for body in _bodies(program):
        is_recursive = any(_is_recursive(part) for part in body[-1].walk() if part.kind == "call")
        near = sorted(tested.values(), key=lambda part: abs(part.start - body[0].start))
        for rank, element in enumerate(near[:2]):
            rough = program.type_of(element)
            if rough not in ("bool", *WHOLE) or not program.can_move(element, body[-1]):
                continue
            is_truth = rough == "bool" or (program.is_python and b"[False]" in program.data)
            clear, mark = (
                element.text + program.spaced("=") + value + program.dialect.end
                for value in (program.dialect.truths if is_truth else "01")
            )
            weight = 1 / (1 + rank) * (1 if is_truth else 0.3)
            anchor = body[0] if program.can_move(element, body[0]) else body[-1]
            yield weight, *inserted(program, anchor, mark, is_after=False)
            yield weight * (3 if is_recursive else 0.2), *inserted(program, body[-1], clear, True)


def _is_recursive(call: SyntaxNode) -> bool:
    """Says whether a call is of the function that it is in."""
    function = call.inside("function")
    head = call.data[function.start : function.start + 80] if function else b""
    return callee(call).text.encode() in re.findall(rb"(\w+)\s*\(", head)[:1]


def popped(program: ParsedSource) -> Offers:
    """Takes from a queue or a stack of C++ the element that was just looked at."""
    for call, _ in program.calls("front", "top") if program.grammar == "cpp" else ():
        statement, function = call.inside("statement", "declaration"), call.children[0]
        if statement and statement.parent.kind == "block" and function.kind == "member":
            holder = function.children[0]
            code = holder.text + ".pop();"
            if re.match(r"\w*queue<|stack<", program.type_of(holder)):
                weight = 0.1 if code in statement.parent.text else 3
                yield weight, *inserted(program, statement, code, is_after=True)
