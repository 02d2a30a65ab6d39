"""Proposes edits of jumps and branches."""

import re
from itertools import pairwise

from judge._source.edit import Change
from judge._source.edits.dialects import LOOPS, PRINTING
from judge._source.edits.layout import (
    branches_of,
    can_finish,
    contents_of,
    indent_of,
    inserted,
    starts_line,
    text_at,
)
from judge._source.edits.parts import SyntaxNode
from judge._source.edits.program import Offers, ParsedSource
from judge._source.edits.variables import WHOLE

_CORNERS = ("0", "1", "2")


def _leaving(program: ParsedSource, part: SyntaxNode) -> str | None:
    """Gives the statement that leaves the function around a part, if it needs no result."""
    function = part.inside("function", "lambda")
    if program.is_python:
        return "return" if function else "exit()"
    if not function or function.kind == "lambda":
        return None
    result = function.child("type")
    if result and result.text == "void":
        return "return;"
    return "return 0;" if program.is_in_main(part) else None


def _jumps(program: ParsedSource, part: SyntaxNode) -> dict[str, float]:
    """Gives the jumps that can stand at a part, with their weights."""
    found = {}
    outer = part.inside(*LOOPS, "function", "lambda")
    if outer and outer.kind in LOOPS:
        found = {"break" + program.dialect.end: 1, "continue" + program.dialect.end: 0.35}
    if leaving := _leaving(program, part):
        found[leaving] = 1.5 if re.search(PRINTING, part.text) else 0.15
    return found


def other_jump(program: ParsedSource) -> Offers:
    """Exchanges `break`, `continue` and `return`."""
    for part in program.all("break", "continue", "return"):
        if part.kind != "return" or (part.inside(*LOOPS) and part.text == _leaving(program, part)):
            for jump, weight in _jumps(program, part).items():
                if jump != part.text:
                    yield max(weight, 0.4) + jump.startswith("continue"), part.becomes(jump)


def added_jump(program: ParsedSource) -> Offers:
    """Ends a branch or a case with a jump."""
    for part in program.all("if"):
        bodies = branches_of(part)
        for body in bodies:
            is_last_way_on = part.child("alternative") and sum(map(can_finish, bodies)) == 1
            if contents_of(body) and not (program.dialect.is_java and is_last_way_on):
                last = contents_of(body)[-1]
                for jump, weight in _jumps(program, last).items():
                    yield weight, *inserted(program, last, jump, is_after=True)
    for case in program.all("case_statement", "switch_block_statement_group"):
        if case.children and case.children[-1].kind in ("statement", "if"):
            yield 5, *inserted(program, case.children[-1], "break;", is_after=True)


def corner_case(program: ParsedSource) -> Offers:
    """Answers at once where a number that was just read is 0, 1 or 2, as the failing input has.

    The answer has to be as plain, so that no table of answers is ever built.
    """
    for given, expected, _ in program.hints.failures[:1]:
        answer = expected.strip()
        if answer not in (*_CORNERS, *program.clues.stock_answers):
            continue
        for reading in program.all("statement", "declaration"):
            leaving = _leaving(program, reading)
            if not (leaving and program.is_reading(reading)) or reading.inside(*LOOPS):
                continue
            printing = program.dialect.printing.format(answer)
            body = f"{printing}; {leaving}" if program.is_python else f"{{ {printing} {leaving} }}"
            for name in (part for part in reading.walk() if part.kind == "name"):
                variable = program.variables.named(name)
                if not variable or variable.type not in WHOLE:
                    continue
                for corner in sorted(set(_CORNERS).intersection(given.split()[:4])):
                    code = program.guard(name.text + program.spaced("==") + corner) + body
                    yield 1, *inserted(program, reading, code, is_after=True)


def exit_status(program: ParsedSource) -> Offers:
    """Makes a C program end with a status of zero."""
    for function in program.all("function") if program.dialect.is_c else ():
        body, result = function.child("body"), function.child("type")
        if body and body.children and program.is_in_main(body):
            ending = inserted(program, body.children[-1], "return 0;", is_after=True)
            if result and result.text == "void":
                changes = (result.becomes("int"), *ending)
                yield 5, *changes
            elif program.grammar == "c" and program.hints.verdict == "RE":
                yield 1, *ending
    for part in program.all("return"):
        if part.children and program.is_in_main(part) and part.children[0].text != "0":
            yield 5, part.children[0].becomes("0")


def missing_return(program: ParsedSource) -> Offers:
    """Makes `void` the C++ functions that promise a value and never return one."""
    changes = []
    for function in program.all("function") if program.grammar == "cpp" else ():
        result, body = function.child("type"), function.child("body")
        if not (result and body) or result.text == "void" or program.is_in_main(body):
            continue
        if not re.search(r"\breturn\b", body.text):
            changes.append(result.becomes("void"))
    yield 10, *changes


def branching(program: ParsedSource) -> Offers:
    """Exchanges `if` with `else if` and with `while`, and adds or drops an `else`."""
    for block in program.all("block"):
        for one, other in pairwise(block.children):
            is_open = one.kind == "if" and not _has_final_else(one)
            if is_open and other.kind == "if":
                yield 1.2, other.before(program.dialect.chain)
            elif is_open and other.kind == "statement":
                head = f"else:\n{indent_of(other)}    " if program.is_python else "else "
                yield 0.8, other.before(head)
    for part in program.all("if", "while"):
        is_plain = not part.child("alternative") and part.parent.kind != "else_clause"
        has_jump = part.kind == "while" and re.search(r"break|continue|\(true\)", part.text)
        if is_plain and part.tokens and not has_jump and can_finish(part.children[-1]):
            yield 0.4, part.tokens[0].becomes("while" if part.kind == "if" else "if")
    for part in program.all("elif"):
        yield 0.6, part.tokens[0].becomes("if")
    for part in program.all("if") if not program.is_python else ():
        branch = part.child("alternative")
        if branch and (can_finish(part.children[1]) or not program.dialect.is_java):
            holder = branch if branch.kind == "else_clause" else part
            body = branch.children[0] if holder is branch and branch.children else branch
            yield 0.6, Change(holder.tokens[-1].start, body.start, "")


def _has_final_else(part: SyntaxNode) -> bool:
    """Says whether an `if`, with the `else if`s after it, ends in a plain `else`."""
    last = part.children[-1]
    if last.role != "alternative" or last.kind == "elif":
        return False
    body = last.children[-1] if last.kind == "else_clause" and last.children else last
    return body.kind != "if" or _has_final_else(body)


def dropped_guard(program: ParsedSource) -> Offers:
    """Runs a branch always, or drops an `else` with its body."""
    for part in program.all("if"):
        body, otherwise = part.child("consequence"), part.child("alternative")
        if not body or not contents_of(body):
            continue
        if otherwise:
            if not program.dialect.is_java or can_finish(part):
                yield 0.7, Change(body.end, part.end, "")
        elif can_finish(body) and part.parent.kind == "block":
            lines = [text_at(statement, part) for statement in contents_of(body)]
            yield 1, part.becomes(f"\n{indent_of(part)}".join(lines))


def missing_else(program: ParsedSource) -> Offers:
    """Prints an answer such as `NO` where a branch that prints has no `else`."""
    for part in program.all("if"):
        is_chained = "alternative" in (part.role, part.parent.role)
        if _has_final_else(part) or is_chained or not re.search(PRINTING, part.text):
            continue
        gap = "\n" + indent_of(part) if starts_line(part) else " "
        head = f"else:{gap}    " if program.is_python else "else "
        form = 'std::cout << "{}\\n";' if "cout" in part.text else program.dialect.printing
        for answer in program.clues.stock_answers:
            yield (0.2 if part.inside(*LOOPS) else 1), part.after(gap + head + form.format(answer))
