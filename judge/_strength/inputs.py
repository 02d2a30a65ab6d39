"""Draws the new inputs that are hunted through. They are the same in every run."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from judge._inputs.analysis.reach import quantities_of
from judge._jury.bounds import described_like, with_bounds
from judge._jury.draws import Draw, boards_of, draw, everyday_families, packed
from judge._jury.jury import Jury
from judge._jury.oracle import Oracle
from judge._model.errors import InputError, JudgeError, OutOfResources, Unsure
from judge._model.problem import Case, Command, Problem, content, size_of
from judge._model.rng import Rng
from judge._model.text import Msg
from judge._pool.base import Pool

USUAL_COUNT = 1200
_INPUTS_IN_A_ROUND = 100
_SMALL_BYTES = 2_000
_SMALL_COST = 0.01  # of a fair file
_SIZE_LADDER = (10, 25, 45, 60, 80, 100)
_SHARES_OF_THE_SIZE = (0.12, 0.3, 0.6, 1)  # most slips show on a tiny input
_EXTREME_FAMILIES = ("corners", "extremes", "lowest", "near-largest", "random")
_EXTREME_INPUTS, _TINY_COUNT = 40, 3  # the most by which a count is over its least
_BOARDS_IN_A_PACK = 4
_LARGE_OF_EACH = 5  # families, of the problem's own and of its description's
_ANSWER_SECONDS = 10
_TO_LEARN_FROM = 60


def _draw(
    jury: Jury, family: str, seed: str, index: int, size: int, faults: list[Msg] | None = None
) -> Draw | None:
    """Makes one input, or gives None. A fault of the problem's own generator goes in `faults`."""
    try:
        return draw(jury, family, seed, index, size)
    except JudgeError as error:
        if faults is not None:
            faults.append(error.message)
        return None


def _is_small(jury: Jury, drawn: Draw) -> bool:
    """Says whether hundreds of mutants can afford to be run on an input."""
    costs = (jury.structure.cost(each.data) for each in boards_of(jury, drawn))
    return len(drawn.data) <= _SMALL_BYTES and sum(costs) <= _SMALL_COST


def _largest_small_size(problem: Problem, family: str) -> int:
    """Finds the size up to which a family's inputs are short, or gives 0 if none is."""
    jury, largest = Jury(problem), 0
    for size in (1, *_SIZE_LADDER):
        drawn = _draw(jury, family, "ladder", 0, size)
        if not drawn and jury.is_described(family):  # each refused input costs many draws
            break
        if not drawn or len(drawn.data) <= _SMALL_BYTES:
            largest = size
        elif largest or jury.has_sizes(family):
            break
    return largest


def _small_inputs(
    problem: Problem, sizes: Sequence[dict[str, int]], indexes: range
) -> tuple[list[Draw], list[Msg]]:
    """Makes a stretch of the small inputs, and tells of the generators' faults.

    Each of `sizes` is some families, with their largest sizes. Both levels take turns.
    """
    jury, boards, faults = Jury(problem), list[Draw](), list[Msg]()
    for index in indexes:
        turn, place = divmod(index, len(sizes))
        turn, family = turn // len(sizes[place]), list(sizes[place])[turn % len(sizes[place])]
        rng = Rng("hunt", index)
        size = rng.between(1, max(round(sizes[place][family] * rng.choice(_SHARES_OF_THE_SIZE)), 1))
        drawn = _draw(jury, family, "hunt", turn, size, faults)
        if drawn and _is_small(jury, drawn):
            boards += boards_of(jury, drawn)
    return list(packed(jury, ([each] for each in boards), _BOARDS_IN_A_PACK)), faults


def _extreme_inputs(problem: Problem) -> tuple[list[Draw], list[Msg]]:
    """Makes tiny inputs whose values are at their bounds, which no one size of a family gives."""
    described = Jury(problem).described
    assert described
    description = described.description
    counts = [each for each in quantities_of(description) if each.name in description.counts]
    limits = (f"{each.name} <= {(each.low or 0) + _TINY_COUNT}" for each in counts)
    jury, inputs = Jury(problem.only_described(*limits)), []
    with suppress(JudgeError):  # the other constraints may need larger counts
        for index in range(_EXTREME_INPUTS):
            turn, place = divmod(index, len(_EXTREME_FAMILIES))
            drawn = draw(jury, _EXTREME_FAMILIES[place], "extreme", turn, 100)
            if drawn and _is_small(jury, drawn):
                inputs.append(drawn)
    return inputs, []


def one_input(problem: Problem, family: str, seed: str, index: int, size: int) -> Draw | None:
    """Makes one input, as a task."""
    return _draw(Jury(problem), family, seed, index, size)


def with_ways_to_make_inputs(problem: Problem, cases: Sequence[Case]) -> Problem:
    """Gives the problem with every family that it could have, its description's included.

    With no description, a testlib validator is asked for one.
    """
    if problem.inputs.seeks_bounds:
        return with_bounds(problem)
    validator = next(iter(problem.inputs.validators), None)
    can_ask = not problem.inputs.description and not problem.inputs.batch
    if can_ask and isinstance(validator, Command) and validator.dialect == "testlib":
        inputs = [content(c.input) for c in cases if size_of(c.input) <= _SMALL_BYTES]
        inputs = inputs[:_TO_LEARN_FROM]
        if sizes := dict.fromkeys(everyday_families(Jury(problem)), _SIZE_LADDER[1]):
            inputs += (
                each.data for each in _small_inputs(problem, [sizes], range(_TO_LEARN_FROM))[0]
            )
        problem = described_like(problem, validator, inputs)
    return problem.with_inputs(seeks_bounds=bool(problem.inputs.description))


class HuntInputs:
    """The inputs of a hunt, which are made when they are first wanted and then kept."""

    def __init__(self, problem: Problem, pool: Pool, count: int) -> None:
        self.problem, self._pool = problem, pool
        self._jury = jury = Jury(problem)
        self.structure, self.count = jury.structure, count
        pack = min(_BOARDS_IN_A_PACK, jury.structure.boards_per_input)
        self._per_round, self.runs = _INPUTS_IN_A_ROUND * pack, count // pack
        self.rounds = -(-count // self._per_round) if jury.families else 0
        self._sizes: list[dict[str, int]] | None = None
        self._small: list[list[Draw]] = []
        self.faults: list[Msg] = []
        self._seen: set[bytes] = set()
        self._large: list[Draw] | None = None

    def _family_sizes(self) -> list[dict[str, int]]:
        """Gives the largest small size of each of the problem's own families, and of the others."""
        if self._sizes is None:
            names = everyday_families(self._jury)
            sizes = self._pool.in_order(
                [partial(_largest_small_size, self.problem, n) for n in names]
            )
            own: dict[str, int] = {}
            described: dict[str, int] = {}
            for name, size in zip(names, sizes, strict=True):
                if size:
                    (described if self._jury.is_described(name) else own)[name] = size
            self._sizes = [each for each in (own, described) if each]
        return self._sizes

    def can_use_description(self) -> bool:
        """Says whether there is a description that is written, or whose inputs prove valid."""
        description, jury = self.problem.inputs.description, self._jury
        if not description or not description.is_guess:
            return bool(description)
        sizes = (each for group in self._family_sizes() for each in group.items())
        return any(jury.is_described(name) and size > _SIZE_LADDER[1] for name, size in sizes)

    def small(self, round: int) -> list[Draw]:
        """Gives the small inputs of one round, without those of earlier rounds."""
        if round >= self.rounds:
            return []
        while len(self._small) <= round:
            start = len(self._small) * self._per_round
            stop, step = min(start + self._per_round, self.count), self._per_round // 4
            sizes = self._family_sizes()
            parts = [range(at, min(at + step, stop)) for at in range(start, stop, step)]
            tasks = [partial(_small_inputs, self.problem, sizes, each) for each in parts if sizes]
            if not self._small and self.can_use_description():
                tasks.insert(1, partial(_extreme_inputs, self.problem))
            self._small.append([])
            for inputs, faults in self._pool.in_order(tasks):
                unseen = {each.data: each for each in inputs if each.data not in self._seen}
                self._small[-1] += unseen.values()
                self._seen.update(unseen)
                self.faults += faults
        return self._small[round]

    def large(self) -> list[Draw]:
        """Gives a few inputs at full size, shortest first."""
        if self._large is None:
            jury = self._jury
            own = [name for name in everyday_families(jury) if not jury.is_described(name)]
            own = [name for name in own if jury.has_sizes(name)][:_LARGE_OF_EACH]
            described = jury.large_families[:_LARGE_OF_EACH] if self.can_use_description() else []
            plans = [(name, 100) for name in (*own, *described)]
            plans += [(name, 85) for name in described[:2]]
            tasks = [partial(one_input, self.problem, n, "large", 0, size) for n, size in plans]
            drawn = {each.data: each for each in self._pool.in_order(tasks) if each}
            self._large = [drawn[data] for data in sorted(drawn, key=lambda it: (len(it), it))]
        return self._large


def new_case(oracle: Oracle, drawn: Draw) -> Case | None:
    """Answers a new input. Gives None if it is invalid, or no verdict could rest on it."""
    with suppress(Unsure, OutOfResources, InputError):
        if oracle.can_answer and oracle.jury.clean(drawn.data) == drawn.data:
            return Case("", drawn.data, oracle.sure_answer(drawn, _ANSWER_SECONDS))
    return None
