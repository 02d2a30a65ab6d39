"""Lists the kinds of edit, and ranks the edits that they propose for a program."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from judge._source.edit import Edit, Hints
from judge._source.edits import (
    additions,
    conditions,
    constants,
    flow,
    names,
    operands,
    operators,
    resets,
    statements,
    storage,
    texts,
)
from judge._source.edits.program import Offers, ParsedSource
from judge._source.edits.ranking import Ranking
from judge._source.syntax import Syntax

MOST_EDITS = 20_000
_MOST_OF_A_KIND = 4_000


class EditKind(NamedTuple):
    """A row of the table."""

    name: str
    propose: Callable[[ParsedSource], Offers]
    share: float  # of real fixes, in percent


KINDS = (
    EditKind("comparison", operators.comparison, 10),
    EditKind("equality", operators.equality, 8),
    EditKind("explicit test", operators.explicit_test, 0.8),
    EditKind("logic", operators.logic, 1.6),
    EditKind("negation", operators.negation, 1),
    EditKind("arithmetic", operators.arithmetic, 1.1),
    EditKind("assignment", operators.assignment, 1),
    EditKind("parentheses", operators.parentheses, 0.6),
    EditKind("operand order", operators.operand_order, 0.3),
    EditKind("number", constants.nearby, 5),
    EditKind("magnitude", constants.magnitude, 3),
    EditKind("known number", constants.known_number, 0.8),
    EditKind("off by one", constants.off_by_one, 4),
    EditKind("needless one", constants.needless_one, 4),
    EditKind("loop range", constants.loop_range, 0.8),
    EditKind("wording", texts.wording, 6),
    EditKind("spacing", texts.spacing, 1.5),
    EditKind("format", texts.formats, 3),
    EditKind("character", texts.character, 0.8),
    EditKind("variable", names.other_variable, 5.5),
    EditKind("variable for number", names.variable_for_number, 1.8),
    EditKind("variable for expression", names.variable_for_expression, 0.5),
    EditKind("field", names.other_field, 1.5),
    EditKind("element", names.other_expression, 0.3),
    EditKind("counterpart", names.counterpart, 1.5),
    EditKind("exchange", names.exchanged, 2),
    EditKind("renaming", names.renamed, 0.6),
    EditKind("sort order", names.sort_order, 0.5),
    EditKind("dropped operand", operands.dropped_operand, 1.5),
    EditKind("added operand", operands.added_operand, 0.9),
    EditKind("modulus", operands.modulus, 2.5),
    EditKind("clamp", operands.clamped, 0.6),
    EditKind("rounding", operands.rounding, 0.3),
    EditKind("dropped condition", conditions.dropped_condition, 2.5),
    EditKind("added condition", conditions.added_condition, 2.6),
    EditKind("narrowed alternative", conditions.narrowed_alternative, 0.3),
    EditKind("mirrored condition", conditions.mirrored_condition, 0.4),
    EditKind("added guard", conditions.added_guard, 0.5),
    EditKind("added exit", conditions.added_exit, 0.3),
    EditKind("jump", flow.other_jump, 1),
    EditKind("added jump", flow.added_jump, 1.5),
    EditKind("exit status", flow.exit_status, 0.5),
    EditKind("branching", flow.branching, 1),
    EditKind("dropped guard", flow.dropped_guard, 0.6),
    EditKind("missing else", flow.missing_else, 0.6),
    EditKind("dropped statement", statements.dropped_statement, 5),
    EditKind("statement order", statements.reordered, 0.8),
    EditKind("statement's block", statements.regrouped, 1),
    EditKind("copied statement", additions.copied, 0.45),
    EditKind("added step", additions.stepped, 0.5),
    EditKind("kept value", additions.kept, 0.3),
    EditKind("mark", additions.marked, 0.5),
    EditKind("pop", additions.popped, 0.5),
    EditKind("string end", additions.terminated, 2),
    EditKind("last answer", additions.last_answer, 0.5),
    EditKind("initialisation", resets.initialised, 1.2),
    EditKind("reset", resets.reset, 1.5),
    EditKind("wider variable", storage.wider_variable, 1.6),
    EditKind("wider product", storage.wider_product, 0.7),
    EditKind("real numbers", storage.real_numbers, 3),
    EditKind("array size", storage.array_size, 1.5),
)

# How much likelier some kinds are, given a verdict or a way in which the output is wrong.
SYMPTOMS: dict[str, dict[str, float]] = {
    "RE": {"array size": 8, "exit status": 30, "added condition": 1.5, "format": 2},
    "TLE": {
        "added jump": 3,
        "added exit": 3,
        "added step": 3,
        "assignment": 2,
        "reset": 2,
        "pop": 5,
        "mark": 3,
    },
    "spelling": {"wording": 20, "spacing": 40, "character": 5},
    "extra output": {
        "dropped statement": 5,
        "added jump": 5,
        "branching": 4,
        "jump": 3,
        "statement's block": 3,
        "spacing": 3,
    },
    "missing output": {"missing else": 10, "last answer": 10, "spacing": 3, "copied statement": 2},
    "order": {"exchange": 10, "loop range": 5, "sort order": 5},
    "later case": {"reset": 4},
    "off by one": {"off by one": 2, "needless one": 2, "rounding": 3, "number": 1.3},
    "overflow": {"wider variable": 20, "wider product": 20, "format": 5, "modulus": 3},
    "large input": {
        "wider variable": 4,
        "wider product": 4,
        "magnitude": 3,
        "array size": 2,
        "modulus": 2,
    },
    "real": {"format": 8, "real numbers": 10},
}


def edits_for(syntax: Syntax, hints: Hints) -> list[Edit]:
    """Lists the distinct edits that may mend a program, likeliest first."""
    program = ParsedSource(syntax, hints)
    ranking = Ranking(program)
    for name, propose, share in KINDS:
        chance = share / 100
        for symptom, factors in SYMPTOMS.items():
            if symptom in program.clues.symptoms:
                chance *= factors.get(name, 1)
        ranking.add(name, chance, islice(propose(program), _MOST_OF_A_KIND))
    return ranking.edits()[:MOST_EDITS]
