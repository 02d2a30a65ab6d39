"""Describes a problem's input with its true bounds, from short inputs and its validator.

`probing` gives each value its range, `enforced` adds the rules that the validator insists on, and
`growth` finds the bounds that only a long input can break.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from judge._inputs.generate.generation import check_feasible
from judge._inputs.infer.samples.columns import Table
from judge._inputs.infer.samples.drafts import guess_of, hides_numbers
from judge._inputs.infer.samples.guess import Fit, Guess, Range
from judge._inputs.infer.samples.layout import ChoiceShape, Layout, LineShape, RepeatShape, items_in
from judge._inputs.infer.samples.matching import recorded, repeats_in
from judge._inputs.infer.samples.search import table_of
from judge._inputs.infer.validator.complaints import Spent, Validator
from judge._inputs.infer.validator.enforced import with_enforced_rules
from judge._inputs.infer.validator.growth import Growth, within_reason
from judge._inputs.infer.validator.probing import PlacedSample, ValidatorProbes
from judge._inputs.infer.validator.suspects import Suspects
from judge._inputs.infer.validator.trials import Proposal, Trials
from judge._inputs.language.model import Expr
from judge._inputs.language.syntax import named
from judge._model.errors import InputError

_MOST_CHARACTERS, _FEWEST_INPUTS = 100_000, 3
_USUAL_REPEATS, _MOST_KINDS = 100, 6


def _short_ones(inputs: Sequence[str]) -> list[str]:
    """Lists the different inputs from the shortest on, until there is enough text."""
    chosen, characters = list[str](), 0
    for text in sorted(dict.fromkeys(filter(str.strip, inputs)), key=len):
        characters += len(text)
        if characters > _MOST_CHARACTERS and len(chosen) >= _FEWEST_INPUTS:
            break
        chosen.append(text)
    return chosen


def _with_choices(layout: Layout, lines: Sequence[LineShape]) -> Layout:
    """Turns some lines into choices, so that each kind of line has ranges of its own."""
    items = list(layout)
    for place, item in enumerate(items):
        if isinstance(item, RepeatShape):
            items[place] = replace(item, body=_with_choices(item.body, lines))
        elif isinstance(item, LineShape) and item in lines:
            items[place] = ChoiceShape(item.fields[0].key)
    return tuple(items)


def _may_have_kinds(line: LineShape, table: Table) -> bool:
    """Says whether the first word of a repeated line could tell what the others mean."""
    first = table.columns[line.fields[0].key]
    columns = [table.columns[field.key] for field in line.fields]
    if any(each.field.length or each.width or each.key in table.counts for each in columns):
        return False
    is_plain = len(columns) > 1 and bool(first.blocks) and not first.is_in_choice
    return is_plain and 1 < len(set(first.words)) <= _MOST_KINDS


def _with_named_repeats(guess: Guess, table: Table) -> Guess:
    """Names and bounds the repeats of each block that has no count, as they may have a limit."""
    repeats, bounds = dict[str, Expr](), list(guess.bounds)
    for block in items_in(table.layout):
        if isinstance(block, RepeatShape) and not block.count:
            name = repeats[block.key] = named(f"U{len(repeats) + 1 if repeats else ''}")
            seen = [len(repeats_in(scope, block)) for scope in table.matcher.scopes[block.key]]
            is_fixed = len(set(seen)) == 1 and seen[0] > 1 and len(seen) >= _FEWEST_INPUTS
            ends = (seen[0], seen[0]) if is_fixed else (1, max(*seen, _USUAL_REPEATS))
            bounds.append(Range(name, *ends))
    return replace(guess, repeats=repeats, bounds=tuple(bounds))


def _probed(table: Table, validator: Validator) -> tuple[Proposal, ValidatorProbes]:
    """Gives a table's layout with the ranges that the validator reveals."""
    guess = guess_of(table, Fit.LOOSE)
    probes = ValidatorProbes(table, guess.names, validator)
    return Proposal(_with_named_repeats(replace(guess, bounds=probes.bounds()), table)), probes


def _proposals(inputs: Sequence[str], validator: Validator) -> Iterator[Proposal]:
    """Yields better and better descriptions, until the last or until the validator is spent."""
    samples = [PlacedSample(text) for text in inputs]
    table = table_of(samples)
    if hides_numbers(table) or not all(column.words for column in table.columns.values()):
        return
    tight = guess_of(table, Fit.TIGHT)
    yield Proposal(tight)
    yield Proposal(tight, tight.relations)
    proposal, probes = _probed(table, validator)
    if lines := [line for line in probes.uneven if _may_have_kinds(line, table)]:
        layout = _with_choices(table.layout, lines)
        if matcher := recorded(layout, samples):
            by_kind, their_probes = _probed(Table(layout, matcher), validator)
            if by_kind.description and len(their_probes.uneven) < len(probes.uneven):
                table, proposal, probes = Table(layout, matcher), by_kind, their_probes
    if not proposal.description:
        return
    trials = Trials(proposal.description, inputs, validator)
    suspects = Suspects(table, proposal.guess.names, proposal.description, trials.accepted)
    survey = with_enforced_rules(within_reason(proposal, trials), trials, suspects)
    if not survey.accepted:
        return
    growth = Growth(survey, trials, suspects, probes.labels)
    with suppress(Spent):
        growth.grow(probes.unknown)
    yield from (survey.proposal, growth.proposal)


def widened(inputs: Sequence[str], validator: Validator) -> str | None:
    """Writes a description of some valid inputs, with the bounds that their validator has.

    Gives None if the inputs follow no layout.
    """
    short, proposals = _short_ones(inputs), []
    with suppress(Spent, InputError):
        for proposal in _proposals(short, validator) if short else ():
            proposals.append(proposal)
    for proposal in reversed(proposals):
        with suppress(InputError):
            if proposal.description:
                check_feasible(proposal.description)
                return proposal.text
    return None
