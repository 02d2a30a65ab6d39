"""Lists the kinds of edit, and ranks the edits that they propose for a program."""

from itertools import islice

from judge._model.costs import Resource
from judge._source.edit import Edit, Hints
from judge._source.edits import (
    additions,
    conditions,
    constants,
    flow,
    names,
    operands,
    operators,
    output,
    resets,
    speed,
    statements,
    storage,
    streams,
    texts,
)
from judge._source.edits.clues import Symptom
from judge._source.edits.program import ParsedSource
from judge._source.edits.ranking import EditKind, Proposer, Ranking, Trait
from judge._source.syntax import Syntax

MOST_EDITS = 20_000
_MOST_OF_A_KIND = 4_000

# The shares are fitted to real fixes by benchmarks/edit_shares.py.
KINDS = (
    EditKind("comparison", operators.comparison, 10, Trait.REPEATED),
    EditKind("equality", operators.equality, 4.5),
    EditKind("explicit test", operators.explicit_test, 1.2),
    EditKind("logic", operators.logic, 1.6, Trait.REPEATED),
    EditKind("negation", operators.negation, 0.57),
    EditKind("arithmetic", operators.arithmetic, 0.63, Trait.REPEATED),
    EditKind("assignment", operators.assignment, 0.57),
    EditKind("parentheses", operators.parentheses, 0.34),
    EditKind("operand order", operators.operand_order, 0.17),
    EditKind("number", constants.nearby, 7.6, Trait.REPEATED),
    EditKind("magnitude", constants.magnitude, 1.7, Trait.REPEATED | Trait.AT_SCALE),
    EditKind("known number", constants.known_number, 1.2, Trait.REPEATED),
    EditKind("shifted number", constants.shifted_by_error, 0.57, Trait.FITS_ANYTHING),
    EditKind("off by one", constants.off_by_one, 3.6, Trait.REPEATED),
    EditKind("needless one", constants.needless_one, 3.6, Trait.REPEATED),
    EditKind("loop range", constants.loop_range, 0.45),
    EditKind("wording", texts.wording, 4.1, Trait.REPEATED),
    EditKind("spacing", texts.spacing, 0.84, Trait.REPEATED | Trait.AT_INPUT),
    EditKind("format", texts.formats, 1.7, Trait.REPEATED | Trait.AT_INPUT),
    EditKind("character", texts.character, 0.45, Trait.REPEATED),
    EditKind("label", output.label, 2.8, Trait.AT_INPUT),
    EditKind("stray characters", output.stray_characters, 2.8),
    EditKind("unprinted result", output.unprinted_result, 1.9, Trait.AT_INPUT),
    EditKind("conversion", output.python_conversion, 5, Trait.REPEATED | Trait.AT_INPUT),
    EditKind("returned call", output.returned_call, 1.2, Trait.PRECAUTION),
    EditKind("variable", names.other_variable, 6.2, Trait.REPEATED),
    EditKind("variable for number", names.variable_for_number, 1),
    EditKind("variable for expression", names.variable_for_expression, 0.28, Trait.FITS_ANYTHING),
    EditKind("undefined name", names.undefined_name, 0.3, Trait.AT_INPUT),
    EditKind("field", names.other_field, 0.84),
    EditKind("element", names.other_expression, 0.17),
    EditKind("counterpart", names.counterpart, 0.84, Trait.REPEATED),
    EditKind("exchange", names.exchanged, 1.8),
    EditKind("dropped operand", operands.dropped_operand, 0.84),
    EditKind("added operand", operands.added_operand, 0.51, Trait.FITS_ANYTHING),
    EditKind("modulus", operands.modulus, 1.4, Trait.REPEATED | Trait.AT_SCALE),
    EditKind("dropped condition", conditions.dropped_condition, 1.4),
    EditKind("added condition", conditions.added_condition, 2.2, Trait.FITS_ANYTHING),
    EditKind("reference's condition", conditions.references_condition, 0.84),
    EditKind("item check", conditions.item_check, 0.3, Trait.REPEATED),
    EditKind("corner case", flow.corner_case, 0.05, Trait.FITS_ANYTHING),
    EditKind("added guard", conditions.added_guard, 0.28, Trait.FITS_ANYTHING),
    EditKind("jump", flow.other_jump, 0.57),
    EditKind("added jump", flow.added_jump, 0.84),
    EditKind("exit status", flow.exit_status, 0.7, Trait.PRECAUTION),
    EditKind("missing return", flow.missing_return, 0.3, Trait.PRECAUTION),
    EditKind("branching", flow.branching, 0.57),
    EditKind("dropped guard", flow.dropped_guard, 0.34),
    EditKind("missing else", flow.missing_else, 0.3),
    EditKind("dropped statement", statements.dropped_statement, 7.4),
    EditKind("statement order", statements.reordered, 1.2),
    EditKind("statement's block", statements.regrouped, 1.9),
    EditKind("copied statement", additions.copied, 0.26),
    EditKind("added step", additions.stepped, 0.28),
    EditKind("mark", additions.marked, 0.28),
    EditKind("pop", additions.popped, 0.28),
    EditKind(
        "initialisation",
        resets.initialised,
        0.69,
        Trait.REPEATED | Trait.AT_INPUT | Trait.PRECAUTION,
    ),
    EditKind("reset", resets.reset, 0.84, Trait.AT_INPUT),
    EditKind("wider variable", storage.wider_variable, 0.92, Trait.AT_INPUT | Trait.PRECAUTION),
    EditKind("wider product", storage.wider_product, 0.4),
    EditKind("real numbers", storage.real_numbers, 2.4),
    EditKind("whole power", storage.whole_power, 0.4, Trait.REPEATED),
    EditKind("array size", storage.array_size, 1.5, Trait.AT_INPUT | Trait.PRECAUTION),
)

# These leave a right program right. Each has the resources that it may save.
_TIME, _MEMORY = Resource.TIME, Resource.MEMORY
SPEEDUPS: dict[EditKind, tuple[Resource, ...]] = {
    EditKind("fast streams", streams.fast_streams, 30, Trait.AT_INPUT): (_TIME, _MEMORY),
    EditKind("set for list", speed.set_for_list, 12, Trait.AT_INPUT): (_TIME,),
    EditKind("deque for list", speed.deque_for_list, 10, Trait.AT_INPUT): (_TIME,),
    EditKind("marked when queued", speed.marked_when_queued, 10): (_TIME, _MEMORY),
    EditKind("stale entry", speed.skipped_stale_entry, 6): (_TIME, _MEMORY),
    EditKind("memo", speed.memoised, 6): (_TIME,),
    EditKind("hoisted call", speed.hoisted_call, 6): (_TIME,),
    EditKind("reference for copy", speed.reference_for_copy, 6): (_TIME, _MEMORY),
    EditKind("string builder", speed.string_builder, 6): (_TIME, _MEMORY),
    EditKind("smaller array", speed.smaller_array, 4): (_MEMORY,),
    EditKind("recursion limit", speed.recursion_limit, 30, Trait.AT_INPUT): (Resource.DEPTH,),
}
_AT_COSTLY_LINE = 10  # how much likelier a speed-up is that changes such a line

# How much likelier some kinds are, given a verdict or a way in which the output is wrong.
SYMPTOMS: dict[Symptom, dict[Proposer, float]] = {
    "RE": {
        storage.array_size: 8,
        flow.exit_status: 40,
        flow.missing_return: 200,
        conditions.added_condition: 1.5,
        conditions.item_check: 20,
        names.undefined_name: 200,
        texts.formats: 2,
    },
    "TLE": {
        flow.added_jump: 3,
        flow.missing_return: 200,
        additions.stepped: 3,
        operators.assignment: 2,
        resets.reset: 2,
        additions.popped: 5,
        additions.marked: 3,
    },
    "spelling": {texts.wording: 20, texts.spacing: 40, texts.character: 5},
    "extra output": {
        statements.dropped_statement: 5,
        flow.added_jump: 5,
        flow.branching: 4,
        flow.other_jump: 3,
        statements.regrouped: 3,
        texts.spacing: 3,
        constants.loop_range: 3,
        constants.nearby: 2,
    },
    "missing output": {
        texts.spacing: 3,
        additions.copied: 2,
        output.unprinted_result: 10,
        flow.missing_else: 10,
    },
    "order": {names.exchanged: 10, constants.loop_range: 5},
    "later case": {resets.reset: 4},
    "off by one": {constants.off_by_one: 2, constants.needless_one: 2, constants.nearby: 1.3},
    "overflow": {
        storage.wider_variable: 20,
        storage.wider_product: 20,
        texts.formats: 5,
        operands.modulus: 3,
    },
    "large input": {
        storage.wider_variable: 4,
        storage.wider_product: 4,
        constants.magnitude: 3,
        storage.array_size: 2,
        operands.modulus: 2,
    },
    "real": {texts.formats: 8, storage.real_numbers: 10, storage.whole_power: 10},
}


def kinds_with(trait: Trait) -> list[str]:
    """Names the kinds that have a trait."""
    return [kind.name for kind in KINDS if trait in kind.traits]


def edits_for(syntax: Syntax, hints: Hints) -> list[Edit]:
    """Lists the distinct edits that may mend a program, likeliest first."""
    program = ParsedSource(syntax, hints)
    ranking = Ranking(program)
    for kind in KINDS:
        chance = kind.share / 100
        for symptom, factors in SYMPTOMS.items():
            if symptom in program.clues.symptoms:
                chance *= factors.get(kind.propose, 1)
        ranking.add(kind, chance, islice(kind.propose(program), _MOST_OF_A_KIND))
    return ranking.edits()[:MOST_EDITS]


def speedups_for(syntax: Syntax, hints: Hints, resource: Resource) -> list[Edit]:
    """Lists the stock edits that may save a program some resource, likeliest first."""
    program = ParsedSource(syntax, hints)
    ranking = Ranking(program)
    for kind, resources in SPEEDUPS.items():
        if resource in resources:
            ranking.add(kind, kind.share / 100, islice(kind.propose(program), _MOST_OF_A_KIND))

    def likelihood(edit: Edit) -> float:
        lines = {syntax.line_at(change.start) for change in edit.changes}
        return edit.likelihood * (_AT_COSTLY_LINE if lines & set(hints.costly_lines[:3]) else 1)

    return sorted(ranking.edits(), key=likelihood, reverse=True)
