"""Inserts and removes statements as a person would, keeping the source's layout."""

import re
from collections.abc import Iterable
from itertools import chain

from judge._source.edit import Change
from judge._source.edits.dialects import JUMPS, LOOPS
from judge._source.edits.parts import SyntaxNode
from judge._source.edits.program import Offer, ParsedSource

STATEMENTS = ("statement", "if", *LOOPS, *JUMPS)
SEQUENCES = ("block", "case_statement", "switch_block_statement_group")
_LONGEST_LINE = 400
_TRAILING_COMMENT = re.compile(rb"[ \t]*(?://|#).*")
_LINE_END = re.compile(rb"[ \t]*\n")
_COMPOUND = re.compile(r"(?:if|for|while)\b")


def statements_of(program: ParsedSource) -> list[SyntaxNode]:
    """Lists the statements that run, in the order of the text."""
    found = [
        part for part in program.all(*STATEMENTS) if program.is_python or part.inside("function")
    ]
    return sorted(found, key=lambda part: part.start)


def _line_before(part: SyntaxNode) -> bytes:
    """Gives what comes before a part on its line."""
    return part.data[max(0, part.start - _LONGEST_LINE) : part.start].rpartition(b"\n")[2]


def starts_line(part: SyntaxNode) -> bool:
    """Says whether a part is the first thing on its line."""
    return not _line_before(part).strip()


def indent_of(part: SyntaxNode) -> str:
    """Gives the indentation of the line on which a part starts."""
    before = _line_before(part)
    return before[: len(before) - len(before.lstrip())].decode()


def text_at(statement: SyntaxNode, place: SyntaxNode) -> str:
    """Gives a statement's text, with its later lines indented for the place of another."""
    return statement.text.replace("\n" + indent_of(statement), "\n" + indent_of(place))


def can_finish(statement: SyntaxNode) -> bool:
    """Says whether what follows a statement can be reached."""
    if statement.kind in ("block", "else_clause"):
        return not statement.children or can_finish(statement.children[-1])
    if statement.kind == "if" and statement.child("alternative"):
        return any(can_finish(branch) for branch in statement.children[1:])
    is_endless = re.match(r"while\s*\(true\)|for\s*\(;;\)", statement.text[:20])
    if is_endless:
        return "break" in statement.text
    return statement.kind not in (*JUMPS, "throw_statement")


def inserted(
    program: ParsedSource, anchor: SyntaxNode, code: str, is_after: bool
) -> tuple[Change, ...]:
    """Gives the changes that put code next to a statement, or none if it cannot go there.

    A bare body gains braces: `break;` after the `n++;` of `if (x) n++;` gives
    `if (x) { n++; break; }`.
    """
    is_own_line = starts_line(anchor)
    gap = "\n" + indent_of(anchor) if is_own_line else " "
    if is_after and not can_finish(anchor):
        return ()
    if program.is_python and not is_own_line:
        if _COMPOUND.match(code):
            return ()
        gap = "; "
    if anchor.parent.kind in SEQUENCES:
        if not is_after:
            return (anchor.before(code + gap),)
        comment = _TRAILING_COMMENT.match(program.data, anchor.end) if is_own_line else None
        end = comment.end() if comment else anchor.end
        return (Change(end, end, gap + code),)
    outer = anchor.parent
    head_end = max(
        (part.end for part in outer.tokens + outer.children if part.end <= anchor.start),
        default=anchor.start,
    )
    closing = "\n" + indent_of(outer) + "}" if is_own_line else " }"
    if is_after:
        return Change(head_end, head_end, " {"), anchor.after(gap + code + closing)
    return Change(head_end, head_end, " {" + gap + code), anchor.after(closing)


def removed(program: ParsedSource, statement: SyntaxNode) -> Change:
    """Gives the change that takes a statement out, with its line if it has one to itself.

    A body is never left empty: `if (x) n++;` becomes `if (x) {}`, and Python gets a `pass`.
    """
    if statement.parent.kind not in SEQUENCES:
        return statement.becomes("{}")
    line_end = _LINE_END.match(program.data, statement.end)
    is_alone = line_end and starts_line(statement)
    if program.is_python and (len(statement.parent.children) == 1 or not is_alone):
        return statement.becomes("pass")
    if line_end and is_alone:
        return Change(statement.start - len(indent_of(statement)), line_end.end(), "")
    return statement.becomes("")


def guarded(program: ParsedSource, statement: SyntaxNode, test: str) -> tuple[Change, ...]:
    """Gives the change that puts a simple statement under an `if`, or none if it cannot be."""
    head = program.guard(test)
    if program.is_python:
        if not starts_line(statement):
            return ()
        indent = indent_of(statement)
        head = f"{head.rstrip()}\n{indent}" + ("\t" if "\t" in indent else "    ")
    return (statement.before(head),)


def branches_of(part: SyntaxNode) -> list[SyntaxNode]:
    """Lists the bodies of a branch or a loop, and those of an `else if` chain."""
    found = []
    for child in part.children:
        body = child.children[-1] if child.kind == "else_clause" and child.children else child
        if child.role == "alternative" and body.kind in ("if", "elif"):
            found += branches_of(body)
        elif child.role in ("consequence", "body", "alternative"):
            found.append(body)
    return found


def contents_of(body: SyntaxNode) -> list[SyntaxNode]:
    """Lists the statements of a body, whether or not it has braces."""
    return body.children if body.kind == "block" else [body]


def as_one_offer(*groups: Iterable[Change]) -> Offer:
    """Offers some groups of changes as one edit."""
    return 1, *chain(*groups)


def at_top(program: ParsedSource, needed_import: str, *lines: str) -> Change:
    """Gives the change that adds Python lines after the first imports, with the one they need."""
    statements = program.parts[0].children
    first = next((each for each in statements if "import" not in each.kind), statements[-1])
    has_it = re.search(
        rb"(?m)^%b\s*$" % re.escape(needed_import.encode()), program.data[: first.start]
    )
    return first.before(
        "".join(f"{line}\n" for line in (lines if has_it else (needed_import, *lines)))
    )
