"""Finds the bounds that no case reaches, by the description or else by a testlib validator."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import chain
from pathlib import Path

from judge._files.folders import scratch_folder
from judge._inputs.analysis.reach import Number, quantities_of, reach_of
from judge._inputs.text.reading import read
from judge._jury.draws import Draw
from judge._jury.jury import Jury
from judge._jury.programs import LIMITS, jury_program, run_in
from judge._model.budget import Budget
from judge._model.errors import InputError
from judge._model.problem import Command, Problem, content
from judge._model.strength import Bound
from judge._pool.base import Pool
from judge._strength.inputs import HuntInputs, one_input

End = tuple[str, bool]  # a quantity's name, and whether this is its upper bound
_LOG = "overview.log"
_HITS = re.compile(r'(?m)^"(.*)":((?: m..-value-hit)*)$')
_CONSTANTS = re.compile(r'(?m)^constant-bounds "(.*)": (\S+) (\S+)$')
_INPUTS_IN_A_TASK = 20
_FORCED_SIZES = (5, 60, 100)
_CORNERS = 12


@dataclass(frozen=True)
class Seen:
    """What one input shows of one quantity."""

    bound: Bound
    least: Number | None = None
    most: Number | None = None


def _text(number: Number | None) -> str | None:
    """Writes a number for a report."""
    if isinstance(number, Fraction):
        return f"{float(number):g}"
    return None if number is None else f"{number:,}"


def _by_description(jury: Jury, data: bytes) -> Iterator[Seen]:
    """Yields how far an input takes each quantity of the description."""
    assert jury.described
    description = jury.described.description
    values = read(description, data.decode(errors="replace"))
    for each in quantities_of(description):
        is_batch_size = jury.problem.inputs.batch and each.name == description.tests
        if not is_batch_size and (reach := reach_of(each, values)):
            low, high = None if each.lows else each.low, None if each.highs else each.high
            bound = Bound(each.name, reach.is_at_low, reach.is_at_high, _text(low), _text(high))
            yield Seen(bound, reach.least, reach.most)


def _by_testlib(validator: Command, data: bytes) -> Iterator[Seen]:
    """Yields what a validator's overview log says of each number that it reads by name."""
    with scratch_folder() as folder:
        args = (*validator.args, "--testOverviewLogFileName", _LOG)
        is_valid = not run_in(folder, validator, data, LIMITS, args).run.exit_code
        has_log = is_valid and (folder / _LOG).is_file() and not (folder / _LOG).is_symlink()
        log = (folder / _LOG).read_text(errors="replace") if has_log else ""
    constants = {name: ends for name, *ends in _CONSTANTS.findall(log)}
    for name, hits in _HITS.findall(log):
        low, high = (None if end == "?" else end for end in constants.get(name, "??"))
        yield Seen(Bound(name, "min" in hits, "max" in hits, low, high))


def _has_written_description(problem: Problem) -> bool:
    """Says whether the problem's authors described its input."""
    return bool(problem.inputs.description and not problem.inputs.description.is_guess)


def _testlib_validators(problem: Problem) -> Iterator[Command]:
    """Yields the validators that take testlib's flag for an overview."""
    for each in problem.inputs.validators:
        if isinstance(each, Command) and each.dialect == "testlib":
            source = jury_program(each).recipe.source
            if re.search(rb"registerValidation|testOverviewLogFileName", source.data):
                yield each


def has_bounds(problem: Problem) -> bool:
    """Says whether anything can tell which bounds an input reaches."""
    return _has_written_description(problem) or any(_testlib_validators(problem))


def _survey(problem: Problem, inputs: Sequence[Path | bytes]) -> list[list[Seen]]:
    """Measures some inputs, as a task."""
    jury, found = Jury(problem), []
    for data in map(content, inputs):
        seen: list[Seen] = []
        if _has_written_description(problem):
            with suppress(InputError):
                seen += _by_description(jury, data)
        else:
            for validator in _testlib_validators(problem):
                seen += _by_testlib(validator, data)
        found.append(seen)
    return found


def survey(problem: Problem, pool: Pool, inputs: Sequence[Path | bytes]) -> list[list[Seen]]:
    """Measures each of some inputs."""
    step = max(min(_INPUTS_IN_A_TASK, len(inputs) // (2 * pool.size)), 1)
    tasks = [
        partial(_survey, problem, inputs[at : at + step]) for at in range(0, len(inputs), step)
    ]
    return list(chain(*pool.in_order(tasks)))


def _agreed(texts: set[str | None]) -> str | None:
    """Gives a bound that was the same in every input."""
    return texts.pop() if len(texts) == 1 else None


def summed_up(surveyed: Sequence[Sequence[Seen]]) -> list[Bound]:
    """Says of each quantity whether any of some inputs reaches its bounds."""
    by_name: dict[str, list[Seen]] = {}
    for seen in chain(*surveyed):
        by_name.setdefault(seen.bound.name, []).append(seen)
    return [
        Bound(
            name,
            low_reached=any(each.bound.low_reached for each in seen),
            high_reached=any(each.bound.high_reached for each in seen),
            low=_agreed({each.bound.low for each in seen}),
            high=_agreed({each.bound.high for each in seen}),
            least_seen=_text(min((s.least for s in seen if s.least is not None), default=None)),
            most_seen=_text(max((s.most for s in seen if s.most is not None), default=None)),
        )
        for name, seen in by_name.items()
    ]


def ends_of(bounds: Sequence[Bound], reached: bool) -> set[End]:
    """Lists the ends that are reached, or those that are not."""
    lows = {(each.name, False) for each in bounds if each.low_reached is reached}
    return lows | {(each.name, True) for each in bounds if each.high_reached is reached}


def _forced(problem: Problem, constraint: str) -> Draw | None:
    """Makes an input of the description with one more constraint, if it can be met."""
    problem = problem.only_described(constraint)
    draws = (one_input(problem, "random", "forced", 0, size) for size in _FORCED_SIZES)
    return next(filter(None, draws), None)


def _forcing_constraints(problem: Problem, wanted: set[End]) -> Iterator[str]:
    """Yields, for each end that may be among those wanted, a constraint that holds it there."""
    jury = Jury(problem)
    for each in quantities_of(jury.described.description) if jury.described else ():
        for is_high, end in ((False, each.low), (True, each.high)):
            # The validator's names are not those of a description that was learned from it.
            is_learned = not _has_written_description(problem)
            if isinstance(end, int) and ((each.name, is_high) in wanted or is_learned):
                if each.value.axes and not is_learned:
                    yield f"{'max' if is_high else 'min'}({each.name}) == {end}"
                yield f"{each.name} == {end}"


def inputs_for(
    hunt: HuntInputs, pool: Pool, wanted: set[End], budget: Budget
) -> dict[Draw, set[End]]:
    """Looks for inputs that reach some ends, and gives each with the ends that it reaches."""
    problem = hunt.problem
    found: dict[Draw, set[End]] = {}

    def left() -> set[End]:
        ends = wanted.difference(*found.values())
        return ends if ends and budget.has_time() else set()

    def take(draws: Sequence[Draw]) -> None:
        surveyed = survey(problem, pool, [each.data for each in draws])
        for drawn, seen in zip(draws, surveyed, strict=True):
            found[drawn] = wanted & ends_of([each.bound for each in seen], reached=True)

    take(hunt.small(0))
    if left():
        take(hunt.large())
    makers = [partial(_forced, problem, each) for each in _forcing_constraints(problem, left())]
    # Each of these has every quantity at one end or the other.
    makers += [partial(one_input, problem, "corners", "bounds", n, 100) for n in range(_CORNERS)]
    for start in range(0, len(makers) if hunt.can_use_description() else 0, 2):
        if left():
            take(list(filter(None, pool.in_order(makers[start : start + 2]))))
    return {drawn: ends for drawn, ends in found.items() if ends}
