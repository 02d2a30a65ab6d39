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
from judge._source.edits.program import Offers, Program
from judge._source.edits.ranking import Ranking
from judge._source.syntax import Syntax

MOST_EDITS = 20_000
_MOST_OF_A_KIND = 4_000


class Kind(NamedTuple):
    """A row of the table."""

    name: str
    propose: Callable[[Program], Offers]
    share: float  # of real fixes, in percent


KINDS = (
    Kind("comparison", operators.comparison, 10),
    Kind("equality", operators.equality, 8),
    Kind("explicit test", operators.explicit_test, 0.8),
    Kind("logic", operators.logic, 1.6),
    Kind("negation", operators.negation, 1),
    Kind("arithmetic", operators.arithmetic, 1.1),
    Kind("assignment", operators.assignment, 1),
    Kind("parentheses", operators.parentheses, 0.6),
    Kind("operand order", operators.operand_order, 0.3),
    Kind("number", constants.nearby, 5),
    Kind("magnitude", constants.magnitude, 3),
    Kind("known number", constants.known_number, 0.8),
    Kind("off by one", constants.off_by_one, 4),
    Kind("needless one", constants.needless_one, 4),
    Kind("loop range", constants.loop_range, 0.8),
    Kind("wording", texts.wording, 6),
    Kind("spacing", texts.spacing, 1.5),
    Kind("format", texts.formats, 3),
    Kind("character", texts.character, 0.8),
    Kind("variable", names.other_variable, 5.5),
    Kind("variable for number", names.variable_for_number, 1.8),
    Kind("variable for expression", names.variable_for_expression, 0.5),
    Kind("field", names.other_field, 1.5),
    Kind("element", names.other_expression, 0.3),
    Kind("counterpart", names.counterpart, 1.5),
    Kind("exchange", names.exchanged, 2),
    Kind("renaming", names.renamed, 0.6),
    Kind("sort order", names.sort_order, 0.5),
    Kind("dropped operand", operands.dropped_operand, 1.5),
    Kind("added operand", operands.added_operand, 0.9),
    Kind("modulus", operands.modulus, 2.5),
    Kind("clamp", operands.clamped, 0.6),
    Kind("rounding", operands.rounding, 0.3),
    Kind("dropped condition", conditions.dropped_condition, 2.5),
    Kind("added condition", conditions.added_condition, 2.6),
    Kind("narrowed alternative", conditions.narrowed_alternative, 0.3),
    Kind("mirrored condition", conditions.mirrored_condition, 0.4),
    Kind("added guard", conditions.added_guard, 0.5),
    Kind("added exit", conditions.added_exit, 0.3),
    Kind("jump", flow.other_jump, 1),
    Kind("added jump", flow.added_jump, 1.5),
    Kind("exit status", flow.exit_status, 0.5),
    Kind("branching", flow.branching, 1),
    Kind("dropped guard", flow.dropped_guard, 0.6),
    Kind("missing else", flow.missing_else, 0.6),
    Kind("dropped statement", statements.dropped_statement, 5),
    Kind("statement order", statements.reordered, 0.8),
    Kind("statement's block", statements.regrouped, 1),
    Kind("copied statement", additions.copied, 0.45),
    Kind("added step", additions.stepped, 0.5),
    Kind("kept value", additions.kept, 0.3),
    Kind("mark", additions.marked, 0.5),
    Kind("pop", additions.popped, 0.5),
    Kind("string end", additions.terminated, 2),
    Kind("last answer", additions.last_answer, 0.5),
    Kind("initialisation", resets.initialised, 1.2),
    Kind("reset", resets.reset, 1.5),
    Kind("wider variable", storage.wider_variable, 1.6),
    Kind("wider product", storage.wider_product, 0.7),
    Kind("real numbers", storage.real_numbers, 3),
    Kind("array size", storage.array_size, 1.5),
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
    program = Program(syntax, hints)
    ranking = Ranking(program)
    for name, propose, share in KINDS:
        chance = share / 100
        for symptom, factors in SYMPTOMS.items():
            if symptom in program.clues.symptoms:
                chance *= factors.get(name, 1)
        ranking.add(name, chance, islice(propose(program), _MOST_OF_A_KIND))
    return ranking.edits()[:MOST_EDITS]
