"""Makes inputs of one shape at many sizes, from the smallest to the largest that is allowed."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial

from judge._inputs.analysis.derivation import rules_of
from judge._inputs.generate.patterns import InputPattern, plain_patterns, setters_patterns
from judge._inputs.generate.sizes import FULL_SIZE, sizes_of
from judge._inputs.language.evaluation import present
from judge._inputs.language.model import Description, Values, flat
from judge._inputs.shrink.resizing import resized, with_each
from judge._inputs.shrink.restore_constraints import restored
from judge._inputs.text.reading import read
from judge._inputs.text.writing import write
from judge._judging.runner import Runner
from judge._jury.draws import draw, everyday_families
from judge._jury.jury import Jury
from judge._jury.patterns import description_of, draw_pattern
from judge._jury.validators import own_validation
from judge._model.errors import InputError, JudgeError
from judge._model.problem import Case
from judge._stress.worst_case import costliest_pattern

RUNGS_PER_DOUBLING = 8
_SMALL_TOP = 30
_MOST_SCALED_BYTES = 1_000_000
_LEAST_TOP = 8  # of a variable that is worth varying
_TELLING_COUNT = 500  # below which a count is likelier to be of tests than the size that matters

Varied = dict[str, int]  # the variables that rise together, each with its largest value


@dataclass(frozen=True)
class Ladder:
    """Sizes in rising order, and what makes an input of each. One may have no valid input."""

    variable: str  # "" if the sizes are a generator's, and the input's length stands for them
    sizes: list[int]
    input_at: Callable[[int], bytes | None]
    in_proportion: tuple[str, ...] = ()  # other variables, which rise with that one


def _tops(description: Description) -> list[dict[str, int]]:
    """Gives the largest value of each count, and of each other whole number that stands alone.

    Of those two kinds of size, the one that is likelier to matter comes first.
    """
    sizes, box = sizes_of(description), rules_of(description).box
    counts, values = {}, {}
    for name, variable in description.variables.items():
        if name in sizes.counts:
            counts[name] = sizes.caps(FULL_SIZE, None).get(name, int(box[name][1]))
        elif variable.kind == "whole" and not variable.dimensions and not variable.is_unwritten:
            values[name] = int(box[name][1])
    # A list of very many words looks like tests too, each as large as its word is long.
    tests = sizes.tests
    if (
        tests in counts
        and len(counts) > 1
        and counts[tests] < max(_TELLING_COUNT, *counts.values())
    ):
        del counts[tests]
    is_count_telling = max(counts.values(), default=0) >= _TELLING_COUNT
    has_arrays = any(each.dimensions for each in description.variables.values())
    return [counts, values] if is_count_telling or has_arrays else [values, counts]


def _sizes_up_to(top: int) -> list[int]:
    """Lists sizes that rise by a steady factor."""
    if top <= _SMALL_TOP:  # then the time may grow several times over with each size
        return list(range(2, top + 1))
    steps = range(top.bit_length() * RUNGS_PER_DOUBLING)
    sizes = {round(top / 2 ** (step / RUNGS_PER_DOUBLING)) for step in steps}
    return sorted(size for size in sizes if size >= 2)


def _ladder_over(tops: dict[str, int], make: Callable[[Varied, int, int], bytes | None]) -> Ladder:
    """Varies the largest of some variables, and those of like size in proportion.

    `make` takes the variables that vary, a size and the largest size, and gives an input.
    """
    variable = max(tops, key=tops.__getitem__)
    top = tops[variable]
    varied = {name: each for name, each in tops.items() if each * each >= top}
    others = tuple(name for name in varied if name != variable)
    return Ladder(variable, _sizes_up_to(top), cache(lambda size: make(varied, size, top)), others)


def _drawn(jury: Jury, pattern: InputPattern, varied: Varied, size: int, top: int) -> bytes | None:
    """Draws a pattern with some variables at a share of their largest values."""
    for name in varied:
        pattern = pattern.with_style(name, "top")
    ceilings = tuple((name, -(-each * size // top)) for name, each in varied.items())
    drawn = draw_pattern(jury, replace(pattern, ceilings=ceilings), FULL_SIZE)
    return drawn.data if drawn else None


def _scaled_down(
    jury: Jury, description: Description, values: Values, varied: Varied, size: int, top: int
) -> bytes | None:
    """Lowers some variables of a failing input in proportion. What they count is cut to fit."""
    scaled = values
    for name in varied:
        each = description.variables[name]
        scaled = with_each(scaled, each, (), lambda number: -(-number * size // top))
    cut = resized(description, scaled, varied)
    if valid := cut and restored(description, cut, values):
        with suppress(InputError, JudgeError):
            return own_validation(jury.functions, write(description, valid).encode())
    return None


def _from_the_failure(jury: Jury, description: Description, data: bytes) -> Iterator[Ladder]:
    """Yields ladders that lead up to the failing input, whose shape no pattern may have."""
    try:
        values = read(description, data.decode(errors="replace"))
    except InputError:
        return
    for names in _tops(description):
        tops = {}
        for name in names:
            numbers = flat(values[name], len(description.variables[name].axes))
            tops[name] = max(present(numbers), default=0)
        if max(tops.values(), default=0) >= _LEAST_TOP:
            yield _ladder_over(tops, partial(_scaled_down, jury, description, values))


def _pattern_for(runner: Runner, description: Description, case: Case) -> InputPattern:
    """Gives the pattern of a case that is named after one, or else the costliest."""
    patterns = plain_patterns(description)
    named = {f"full-size-{each.family}": each for each in reversed(patterns)}
    named |= setters_patterns(description)
    if pattern := named.get(case.name.rpartition("/")[2]):
        return pattern
    found = costliest_pattern(runner)
    return found.pattern if found else patterns[0]


def _generated(jury: Jury, family: str, size: int) -> bytes | None:
    """Makes an input with one of the problem's own generators."""
    drawn = draw(jury, family, "growth", 0, size)
    return drawn.data if drawn else None


def ladders(runner: Runner, case: Case, data: bytes) -> Iterator[Ladder]:
    """Yields the ways to vary the size of an input like a failing one, the likeliest first."""
    jury = runner.jury
    if description := description_of(jury):
        pattern = _pattern_for(runner, description, case)
        for tops in _tops(description):
            if max(tops.values(), default=0) >= _LEAST_TOP:
                yield _ladder_over(tops, partial(_drawn, jury, pattern))
        if len(data) <= _MOST_SCALED_BYTES:
            yield from _from_the_failure(jury, description, data)
        return
    families = list(filter(jury.has_sizes, everyday_families(jury)))
    if families and not jury.problem.interactor:
        family = case.group if case.group in families else families[0]
        yield Ladder("", list(range(1, FULL_SIZE + 1)), cache(partial(_generated, jury, family)))
