"""Makes small wrong versions of a right solution, from the edits that `judge fix` tries.

The edits that mend real programs are, the other way round, the slips that people make. The choice
depends on the solution alone, and `study` keeps fewer of them only by its counted steps.
"""

import math
import re
from collections.abc import Iterator

from judge._programs.builds import build
from judge._source.edit import Change, Edit, Hints, applied
from judge._source.edits.ranking import Trait
from judge._source.edits.table import edits_for, kinds_with
from judge._source.instrument.building import VariantBuild, build_variants, parsed
from judge._source.syntax import Syntax
from judge._strength.subjects import Subject

MOST_MUTANTS = 400  # of one solution
NARROWER = "narrower number"
# These may show only on a large input, and no other kind is tried on one in the hunt.
SIZE_SENSITIVE = (NARROWER, *kinds_with(Trait.AT_SCALE))
_HARMLESS = kinds_with(Trait.PRECAUTION)
_WIDE_TYPE = re.compile(r"(?:unsigned |signed )?long(?: long)?(?: int)?|u?ll|LL|u?int64_t")
_TYPES = ("sized_type_specifier", "primitive_type", "type_identifier", "integral_type")
_LONG_LITERAL = re.compile(r"(\d{1,9})[lL]{1,2}")
_MOST_NARROWER = 40
_MOST_VARIANT_BYTES, _BUILD_BYTES = 2_000, 40_000  # a Java method may have only 64 KB of code
_LEAST_BUILDS = 2  # since one build runs on one worker at a time


def _narrowings(syntax: Syntax) -> Iterator[Edit]:
    """Yields the edits that bring an overflow, which `judge fix` has no use for."""
    for node in syntax.nodes() if syntax.grammar != "python" else ():
        text, new = syntax.text_of(node), None
        if node.type in _TYPES and _WIDE_TYPE.fullmatch(text):
            new = "int"
        elif node.type.endswith("literal") and (literal := _LONG_LITERAL.fullmatch(text)):
            new = literal[1]
        if new:
            change = Change(node.start_byte, node.end_byte, new)
            yield Edit((change,), NARROWER, 1, syntax.line_at(node.start_byte))


def _compiles(data: bytes) -> bool:
    """Says whether a Python source is well formed."""
    try:
        compile(data.decode(), "mutant", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError):
        return False
    return True


def mutants_of(subject: Subject) -> list[dict[int, Edit]]:
    """Gives the likeliest slips that can share a build, by number, divided into builds."""
    syntax, slots = parsed(subject.text, subject.grammar)
    edits = [*list(_narrowings(syntax))[:_MOST_NARROWER], *edits_for(syntax, Hints())]
    chosen: list[Edit] = []
    total = 0
    for edit in edits:
        is_users = syntax.line_at(edit.changes[-1].end) <= (subject.last_line or math.inf)
        if edit.kind in _HARMLESS or not is_users:
            continue
        if slots:
            picks = slots.picks_for(edit)
            size = sum(len(text) for _, text in picks or ())
            if not picks or size > _MOST_VARIANT_BYTES:
                continue
            total += size
        elif not _compiles(applied(syntax.data, edit.changes)):
            continue
        chosen.append(edit)
        if len(chosen) == MOST_MUTANTS:
            break
    builds = max(_LEAST_BUILDS, math.ceil(total / _BUILD_BYTES))
    numbered = list(enumerate(chosen))
    return [dict(numbered[first::builds]) for first in range(min(builds, len(chosen)))]


def build_mutants(subject: Subject, edits: dict[int, Edit]) -> VariantBuild | None:
    """Builds some mutants as one program, or gives None if that cannot be done."""
    return build_variants(build(subject.setup.recipe), subject.text, subject.grammar, edits)
