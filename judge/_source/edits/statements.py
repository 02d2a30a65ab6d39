"""Proposes statements that are dropped or moved."""

import re
from itertools import pairwise

from judge._source.edit import Change
from judge._source.edits.dialects import JUMPS, LOOPS, PRINTING
from judge._source.edits.layout import (
    branches_of,
    can_finish,
    contents_of,
    indent_of,
    inserted,
    removed,
    starts_line,
    statements_of,
    text_at,
)
from judge._source.edits.parts import SyntaxNode
from judge._source.edits.program import Offers, ParsedSource

_LONGEST = 500  # bytes in a statement that is moved
_MOST_SITES = 150


def _names(part: SyntaxNode) -> set[str]:
    """Gives the names that some code uses."""
    return {inner.text for inner in part.walk() if inner.kind == "name"}


def _is_needed(program: ParsedSource, statement: SyntaxNode) -> bool:
    """Says whether Java may refuse the program if a statement were not where it is."""
    if not program.dialect.is_java:
        return False
    if statement.kind in JUMPS:
        loop = statement.inside(*LOOPS)
        is_only_exit = loop and "(true)" in loop.compact[:12] and loop.text.count("break") == 1
        return bool(is_only_exit if statement.kind == "break" else statement.children)
    assignment = statement.children[0]
    variable = program.variables.named(assignment.children[0]) if assignment.sign == "=" else None
    if variable and not variable.value and variable.scope.kind == "block":
        return statement.holds(program.uses[variable][0])
    return not can_finish(statement)


def dropped_statement(program: ParsedSource) -> Offers:
    """Drops a statement, which is most often one that printed for debugging."""
    printers = [part for part in program.all("statement") if re.search(PRINTING, part.text)]
    for part in statements_of(program):
        is_result = part.kind == "return" and part.parent.parent.kind == "function"
        if part.end - part.start > _LONGEST or is_result or _is_needed(program, part):
            continue
        weight = 1 if part.kind in ("statement", "break", "continue") else 0.4
        if re.match(r'freopen|system\("|sys.stdin ?= ?open', part.text):
            weight = 30
        elif re.search(PRINTING, part.text) and len(printers) > 1:
            weight *= 12 if "extra output" in program.clues.symptoms else 2
        yield weight, removed(program, part)
    if "extra output" in program.clues.symptoms and len(printers) > 2:
        for one, other in pairwise(printers):
            yield 2, removed(program, one), removed(program, other)
        yield 2, *(removed(program, part) for part in printers[:-1])


def _moved(
    program: ParsedSource, statement: SyntaxNode, anchor: SyntaxNode, is_after: bool
) -> tuple[Change, ...]:
    """Gives the changes that move a statement next to another, or none if it cannot go there."""
    if statement.kind not in ("statement", "if") or statement.end - statement.start > _LONGEST:
        return ()
    if _is_needed(program, statement) or not program.can_move(statement, anchor):
        return ()
    if re.search("break|continue", statement.text) and not anchor.inside(*LOOPS):
        return ()
    if is_after and anchor.end == statement.end:  # In Python, only its indentation changes.
        start = statement.start - len(indent_of(statement))
        change = Change(start, statement.end, indent_of(anchor) + text_at(statement, anchor))
        return (change,) if starts_line(statement) else ()
    arrival = inserted(program, anchor, text_at(statement, anchor), is_after)
    return arrival and (removed(program, statement), *arrival)


def reordered(program: ParsedSource) -> Offers:
    """Moves a statement past its neighbours."""
    for block in program.all("block"):
        lines = block.children[:_MOST_SITES]
        for number, statement in enumerate(lines):
            names = _names(statement) if statement.kind in ("statement", "if") else set()
            for step in (1, -1, 2, -2, 3, -3) if names else ():
                if not 0 <= number + step < len(lines):
                    continue
                other = lines[number + step]
                is_swapped_already = step == -1 and other.kind in ("statement", "if")
                matters = names & _names(other) or re.search("break|continue|return", other.text)
                if matters and not (is_swapped_already and other.end - other.start <= _LONGEST):
                    yield 1 / step**2, *_moved(program, statement, other, step > 0)


def regrouped(program: ParsedSource) -> Offers:
    """Moves a statement into a loop or a branch, or out of one.

    So `if (x) a++; b++;` becomes `if (x) { a++; b++; }`, above all if it was indented so.
    """
    for outer in program.all("if", *LOOPS)[:_MOST_SITES]:
        lines = outer.parent.children if outer.parent.kind == "block" else [outer]
        number = lines.index(outer)
        for body in branches_of(outer):
            inner = contents_of(body)
            if not inner:
                continue
            if len(inner) > 1 and outer.parent.kind == "block":
                yield 1, *_moved(program, inner[-1], outer, is_after=True)
                yield 0.5, *_moved(program, inner[0], outer, is_after=False)
            for following in lines[number + 1 : number + 2]:
                is_misleading = indent_of(following) == indent_of(inner[-1]) != indent_of(outer)
                yield (10 if is_misleading else 0.7), *_moved(program, following, inner[-1], True)
            for earlier in lines[max(0, number - 3) : number]:
                if earlier.kind == "statement":
                    yield 0.5, *_moved(program, earlier, inner[0], is_after=False)
