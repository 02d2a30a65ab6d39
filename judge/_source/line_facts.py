"""Reads off a source which variables each line may read and write, and which test guards it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from judge._source.edits.dialects import LOOPS
from judge._source.edits.parts import SyntaxNode
from judge._source.edits.program import ParsedSource
from judge._source.edits.variables import callee

_UNITS = ("statement", "declaration", "return", "if", "elif", *LOOPS)
_PLAIN_TYPES = ("int", "long", "real", "char", "bool")
_CHANGING_METHOD = re.compile(
    r"push|pop|append|add|insert|erase|remove|clear|sort|reverse|put|offer|poll|set|emplace|extend"
    r"|update|discard|resize|assign|swap|write|print|rotate|delete"
)
_LOOKING_FUNCTION = re.compile(r"print\w*|puts|putchar|len|min|max|abs|sum|range|int|str|sqrt|pow")


@dataclass
class LineFacts:
    """What one line may do. Arrays and other containers count as a whole."""

    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)
    replaces: set[str] = field(default_factory=set)  # so that nothing of the old value is left
    guard: int | None = None  # the line of the branch or the loop that it is in


def _may_be_written(program: ParsedSource, name: SyntaxNode, is_container: bool) -> bool:
    """Says whether the code around a name may change its variable."""
    whole = name
    while whole.parent.kind in ("index", "member") and whole is whole.parent.children[0]:
        whole = whole.parent
    outer = whole.parent
    if program.is_target(whole):
        return True
    if outer.kind == "call" and whole is outer.children[0]:
        return bool(_CHANGING_METHOD.match(callee(outer).text)) or callee(outer).text == "begin"
    call = name.inside("call")
    is_lent = is_container and outer.kind in ("arguments", "binary") and whole is name
    return bool(call and is_lent and not _LOOKING_FUNCTION.fullmatch(callee(call).text))


def _guard_of(program: ParsedSource, part: SyntaxNode) -> int | None:
    """Gives the line of the nearest branch or loop that starts above a part, in its function."""
    line = program.syntax.line_at(part.start)
    for outer in part.ancestors():
        if outer.kind == "function":
            break
        if outer.kind in ("if", "elif", *LOOPS) and program.syntax.line_at(outer.start) < line:
            return program.syntax.line_at(outer.start)
    return None


def line_facts(program: ParsedSource) -> dict[int, LineFacts]:
    """Gives the facts of each line. A statement of several lines counts for its first too."""
    facts: dict[int, LineFacts] = defaultdict(LineFacts)
    line_at = program.syntax.line_at
    for part in program.all(*_UNITS, "break", "continue"):
        facts[line_at(part.start)].guard = _guard_of(program, part)
    for variable in program.variables.all:
        # Python's tracer sees each change for itself, so nothing needs to be assumed there.
        is_container = not program.is_python and variable.type not in _PLAIN_TYPES
        for name in (variable.place, *program.uses.get(variable, ())):
            is_whole = name is variable.place or (name.role == "left" and name.parent.sign == "=")
            is_whole |= name.parent.sign == ">>" or name.parent.kind.endswith(("pattern", "_list"))
            is_written = name is variable.place or _may_be_written(program, name, is_container)
            for line in {line_at(name.start), line_at((name.inside(*_UNITS) or name).start)}:
                if is_written:
                    facts[line].writes.add(variable.name)
                (facts[line].replaces if is_whole and is_written else facts[line].reads).add(
                    variable.name
                )
    return facts
