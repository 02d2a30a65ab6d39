"""Shows the result of judge strength."""

import shlex
from collections.abc import Iterator, Sequence

from judge._model.problem import content
from judge._model.strength import (
    Bound,
    Hardening,
    KillingInput,
    SolutionStrength,
    StrengthResult,
    Survivor,
)
from judge._model.text import Msg
from judge._report import repairs
from judge._report.terminal.console import Console, first_few
from judge._report.wording import one_line, say, unit_of

_MOST_SHOWN, _MOST_LINES = 5, 12
_COLOURS = {"-": "red", "+": "green", " ": "grey"}


def _show_table(console: Console, result: StrengthResult) -> None:
    """Shows how many mutants of each solution met each fate, and how far each was taken."""
    header = [Msg("Mutants of"), Msg("Caught"), Msg("Missed"), Msg("Seem alike"), Msg("Undecided")]
    header += [Msg("Cases on survivors"), Msg("Hunted")]
    rows = []
    for each in result.solutions:
        fates = (each.caught, len(each.missed), len(each.alike), len(each.undecided))
        run = Msg("{done:,} of {total:,}", done=each.cases_run, total=result.cases)
        hunted = f"{each.hunted:,} {say(unit_of(result.problem, each.hunted))}"
        rows.append([one_line(each.name), *(f"{count:,}" for count in fates), say(run), hunted])
    console.write()
    console.table(header, rows, right=range(1, len(header)))


def _show_telling(console: Console, killing_input: KillingInput) -> None:
    """Shows an input, its answer, and what the wrong program made of it."""
    printed = [say(Msg("(it crashes, or runs on and on)"))]
    if killing_input.printed is not None:
        printed = console.excerpt(killing_input.printed[:4096], most=8)
    columns = [
        (Msg("Input"), console.excerpt(content(killing_input.case.input), most=8)),
        (Msg("Expected"), console.excerpt(content(killing_input.case.answer), most=8)),
        (Msg("Printed"), printed),
    ]
    console.side_by_side(columns)


def _lines_of(survivors: Sequence[Survivor]) -> Msg:
    """Names the first few lines that some mutants are on."""
    lines = list(dict.fromkeys(each.line for each in survivors))
    if len(lines) <= _MOST_LINES:
        return repairs.line_words(*lines)
    return Msg("lines {numbers}", numbers=first_few(list(map(str, lines)), _MOST_LINES))


def _show_missed(console: Console, solution: SolutionStrength, most: int) -> int:
    """Shows one missed mutant on each of the first few lines, and says how many that was."""
    by_line: dict[int, Survivor] = {}
    for mutant in solution.missed:
        by_line.setdefault(mutant.line, mutant)
    shown = list(by_line.values())[:most]
    for mutant in shown:
        place = Msg("{name}, line {line}", name=solution.name, line=mutant.line)
        console.heading(Msg("Missed:"), place, colour="red")
        for each in repairs.places(mutant.diff):
            console.block([console.styled(sign + text, _COLOURS[sign]) for sign, text in each.rows])
        if mutant.killing_input:
            _show_telling(console, mutant.killing_input)
    if others := [each for each in solution.missed if each not in shown]:
        more = Msg(
            "{count:more mutant|more mutants} of {name}, on {lines}. --json lists them.",
            count=len(others),
            name=solution.name,
            lines=_lines_of(others),
        )
        console.heading(Msg("Missed:"), more, colour="red")
    return len(shown)


def _gaps(bound: Bound) -> Iterator[Msg]:
    """Words each end of a quantity that no case reaches."""
    name = bound.name
    for is_reached, end, limit, seen in (
        (bound.low_reached, Msg("least"), bound.low, bound.least_seen),
        (bound.high_reached, Msg("greatest"), bound.high, bound.most_seen),
    ):
        if is_reached:
            continue
        if limit and seen:
            yield Msg(
                "{name}: the {end} is {seen}, and may be {limit}",
                name=name,
                end=end,
                seen=seen,
                limit=limit,
            )
        elif limit:
            yield Msg(
                "{name}: never {limit}, the {end} that it may be", name=name, end=end, limit=limit
            )
        else:
            yield Msg("{name}: never the {end} that it may be", name=name, end=end)


def _show_bounds(console: Console, bounds: Sequence[Bound]) -> None:
    """Shows the bounds that no case reaches."""
    if gaps := [gap for bound in bounds for gap in _gaps(bound)]:
        console.heading(Msg("Bounds that no case reaches"), colour="red")
        for gap in gaps:
            console.paragraph(gap, indent=2)
    elif bounds:
        console.write()
        console.paragraph(Msg("Every bound is reached: {names}.", names=[b.name for b in bounds]))


def _show_wrong_solutions(console: Console, result: StrengthResult) -> None:
    """Shows the labelled wrong solutions that one case catches, or none."""
    if result.weakly_caught:
        console.heading(Msg("Wrong solutions that one case catches, or none"), colour="yellow")
    for each in result.weakly_caught:
        if each.case:
            console.paragraph(
                Msg("{name} fails only {case}.", name=each.name, case=each.case), indent=2
            )
        else:
            console.paragraph(Msg("{name} passes every case.", name=each.name), indent=2)
        if each.killing_input:
            _show_telling(console, each.killing_input)


def _hardening_words(result: StrengthResult, hardening: Hardening) -> Iterator[Msg]:
    """Says what was added, and what could not be made up for."""
    if hardening.added:
        yield Msg(
            "Added {count:case|cases} in {folder}.",
            count=len(hardening.added),
            folder=str(hardening.folder),
        )
    else:
        yield Msg("No case was added.")
    if hardening.unreached:
        yield Msg(
            "No case was found that reaches the bounds of {names}.", names=hardening.unreached
        )
    if hardening.uncaught:
        yield Msg("No case was found that catches {names}.", names=hardening.uncaught)


def _conclusion(result: StrengthResult) -> Iterator[Msg]:
    """Sums up, and says what was left unsettled."""
    solutions = result.solutions
    caught, missed = (
        sum(each.caught for each in solutions),
        sum(len(each.missed) for each in solutions),
    )
    if any(each.hunted or each.missed for each in solutions):
        yield Msg(
            "The suite caught {caught:,} of the {total:,} mutants that are known to be wrong.",
            caught=caught,
            total=caught + missed,
        )
    for each in solutions:
        if each.undecided and not each.hunted:
            yield Msg(
                "Mutants of {name} that may be wrong, or may be alike, are on {lines}.",
                name=each.name,
                lines=_lines_of(each.undecided),
            )
    if not any(each.caught or each.missed or each.alike for each in solutions):
        yield Msg("No mutant was settled, so this says little of the suite's strength.")
    if slow := [each.name for each in solutions if each.is_thinned]:
        yield Msg("Being slow, {names} had fewer mutants or runs. --count gives more.", names=slow)
    if any(each.alike and each.cases_run < result.cases for each in solutions):
        yield Msg("The costliest cases were not run on those that seem alike, and may catch some.")
    if result.interrupted:
        yield Msg("It was interrupted, so this is not all, and nothing was added.")
    elif any(
        each.is_cut_short or (each.undecided and each.cases_run < result.cases)
        for each in solutions
    ):
        yield Msg("Time ran out, so more may be missed. --seconds allows longer.")
    if result.hardening:
        yield from _hardening_words(result, result.hardening)


def show_strength(console: Console, result: StrengthResult, harden: Sequence[str]) -> None:
    """Shows what a suite misses. `harden` is the command that would add cases for that."""
    title = console.styled(one_line(result.problem.id) + ":", "bold")
    console.paragraph(title, Msg("{count:case|cases}", count=result.cases))
    for warning in result.warnings:
        console.paragraph(warning)
    if result.solutions:
        _show_table(console, result)
    room = _MOST_SHOWN
    for solution in result.solutions:
        room -= _show_missed(console, solution, room)
    _show_bounds(console, result.bounds)
    _show_wrong_solutions(console, result)
    console.write()
    for sentence in _conclusion(result):
        console.paragraph(sentence)
    if result.misses_something and result.can_hunt and not result.hardening:
        console.write(
            f"{say(Msg('To add cases for what is missed:'))} {one_line(shlex.join(harden))}"
        )
