"""Makes inputs of one shape at many sizes, from the smallest to the largest that is allowed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

from judge._inputs.analysis.derivation import rules_of
from judge._inputs.generate.patterns import InputPattern, plain_patterns
from judge._inputs.generate.sizes import FULL_SIZE, sizes_of
from judge._inputs.language.model import Description
from judge._judging.runner import Runner
from judge._jury.draws import draw, everyday_families
from judge._jury.jury import Jury
from judge._jury.patterns import description_of, draw_pattern
from judge._model.problem import Case
from judge._stress.worst_case import costliest_pattern

RUNGS_PER_DOUBLING = 8
_SMALL_TOP = 30
_LEAST_TOP = 8  # of a variable that is worth varying
_TELLING_COUNT = 500  # below which a count is likelier to be of tests than the size that matters


@dataclass(frozen=True)
class Ladder:
    """Sizes in rising order, and what makes an input of each. One may have no valid input."""

    variable: str  # "" if the sizes are a generator's, and the input's length stands for them
    sizes: list[int]
    input_at: Callable[[int], bytes | None]
    in_proportion: tuple[str, ...] = ()  # other variables, which rise with that one


def _tops(description: Description) -> tuple[dict[str, int], dict[str, int]]:
    """Gives the largest value of each count, and of each other whole number that stands alone."""
    sizes, box = sizes_of(description), rules_of(description).box
    counts, values = {}, {}
    for name, variable in description.variables.items():
        if name in sizes.counts:
            counts[name] = sizes.caps(FULL_SIZE, None).get(name, int(box[name][1]))
        elif variable.kind == "whole" and not variable.dimensions and not variable.is_unwritten:
            values[name] = int(box[name][1])
    if sizes.tests and len(counts) > 1:
        counts.pop(sizes.tests, None)
    return counts, values


def _ladder_of(jury: Jury, pattern: InputPattern, tops: dict[str, int]) -> Ladder:
    """Varies the largest of some variables, and those of like size in proportion."""
    variable = max(tops, key=tops.__getitem__)
    top = tops[variable]
    varied = {name: each for name, each in tops.items() if each * each >= top}
    for name in varied:
        pattern = pattern.with_style(name, "top")

    def input_at(size: int) -> bytes | None:
        ceilings = tuple((name, -(-each * size // top)) for name, each in varied.items())
        drawn = draw_pattern(jury, replace(pattern, ceilings=ceilings), FULL_SIZE)
        return drawn.data if drawn else None

    steps = range(top.bit_length() * RUNGS_PER_DOUBLING)
    sizes = {round(top / 2 ** (step / RUNGS_PER_DOUBLING)) for step in steps}
    if top <= _SMALL_TOP:  # then the time may grow several times over with each size
        sizes = set(range(top + 1))
    rungs = sorted(size for size in sizes if 2 <= size <= top)
    others = tuple(name for name in varied if name != variable)
    return Ladder(variable, rungs, cache(input_at), others)


def _pattern_for(runner: Runner, description: Description, case: Case) -> InputPattern:
    """Gives the pattern of a case that is named after its family, or else the costliest."""
    patterns = plain_patterns(description)
    for pattern in patterns:
        if case.name.endswith(f"/full-size-{pattern.family}"):
            return pattern
    found = costliest_pattern(runner)
    return found.pattern if found else patterns[0]


def _generated(jury: Jury, family: str, size: int) -> bytes | None:
    """Makes an input with one of the problem's own generators."""
    drawn = draw(jury, family, "growth", 0, size)
    return drawn.data if drawn else None


def ladders(runner: Runner, case: Case) -> Iterator[Ladder]:
    """Yields the ways to vary the size of an input like a failing one, the likeliest first."""
    jury = runner.jury
    if description := description_of(jury):
        pattern, (counts, values) = _pattern_for(runner, description, case), _tops(description)
        is_count_telling = max(counts.values(), default=0) >= _TELLING_COUNT
        has_arrays = any(each.dimensions for each in description.variables.values())
        for tops in (counts, values) if is_count_telling or has_arrays else (values, counts):
            if max(tops.values(), default=0) >= _LEAST_TOP:
                yield _ladder_of(jury, pattern, tops)
        return
    families = list(filter(jury.has_sizes, everyday_families(jury)))
    if families and not jury.problem.interactor:
        family = case.group if case.group in families else families[0]
        yield Ladder("", list(range(1, FULL_SIZE + 1)), cache(partial(_generated, jury, family)))
