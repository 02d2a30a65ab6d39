"""Draws inputs from a problem's families. Each input knows where it came from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import cycle, product
from pathlib import Path

from judge._jury.jury import Jury, NoValidInput
from judge._model.errors import JudgeError, Stalled
from judge._model.problem import size_of

# A model is plain Python, so a board that it must solve has to be far cheaper than a fair file.
MODEL_COST = 0.0012
EVERYDAY_SIZE = 60  # up to which a described input is quick to make and to solve
SHORT_BYTES = 64 * 1024  # of an input that hundreds of runs can afford
_GENERATOR_SECONDS, _MOST_MISSES = 5, 20


class MadeBy(IntEnum):
    """Who made an input. The later, the less surely the site's own tests have one like it."""

    AUTHOR = 0  # a fixed input, or one from a generator of the problem's or the user's
    DESCRIPTION = 1  # that somebody wrote
    GUESS = 2  # a description that the judge inferred
    SHRINKING = 3


@dataclass(frozen=True, slots=True)
class Draw:
    """An input, and where it came from."""

    data: bytes
    made_by: MadeBy
    families: tuple[str, ...] = ()  # of each of its boards
    size: int = 0  # from 1 to 100, or 0 if what made it takes no size
    boards: tuple["Draw", ...] = ()  # that it was joined from, which saves splitting it again


def made_by(jury: Jury, family: str) -> MadeBy:
    """Says who makes a family's inputs."""
    if not jury.is_described(family):
        return MadeBy.AUTHOR
    description = jury.problem.inputs.description
    return MadeBy.GUESS if description and description.is_guess else MadeBy.DESCRIPTION


def draw(jury: Jury, family: str, seed: object, index: int, size: int) -> Draw | None:
    """Makes one input, or gives None if no valid one can be had.

    Raises JudgeError if a generator fails that is the problem's own or the user's. A collection's
    may fail on a rare seed, and its validator on a large input.
    """
    maker, has_sizes = made_by(jury, family), jury.has_sizes(family)
    try:
        data = jury.generate(family, seed, index, size)
    except NoValidInput:
        return None
    except JudgeError:
        is_users = has_sizes and maker is MadeBy.AUTHOR  # from --gen
        if maker is MadeBy.GUESS or (jury.problem.provenance.doubts_inputs and not is_users):
            return None
        raise
    return Draw(data, maker, (family,) * jury.structure.count(data), size if has_sizes else 0)


def boards_of(jury: Jury, whole: Draw) -> list[Draw]:
    """Splits an input into inputs of one board each."""
    if whole.boards or len(whole.families) <= 1:
        return list(whole.boards) or [whole]
    pairs = zip(jury.structure.parse(whole.data), whole.families, strict=True)
    return [Draw(board, whole.made_by, (family,), whole.size) for board, family in pairs]


def joined(jury: Jury, boards: Sequence[Draw]) -> Draw:
    """Makes one input of several boards."""
    if len(boards) == 1:
        return boards[0]
    return Draw(
        jury.structure.dump([each.data for each in boards]),
        max(each.made_by for each in boards),
        tuple(family for each in boards for family in each.families),
        max(each.size for each in boards),
        tuple(boards),
    )


def packed(jury: Jury, groups: Iterable[Sequence[Draw]], most: int) -> Iterator[Draw]:
    """Fills inputs with up to `most` boards, but never past what a slow right solution can do.

    The boards of each group stay together.
    """
    most = min(most, jury.structure.boards_per_input)
    pack: list[Draw] = []
    cost = 0.0
    for boards in groups:
        if most == 1:
            yield joined(jury, boards)
            continue
        more_cost = sum(jury.structure.cost(each.data) for each in boards)
        if pack and (len(pack) + len(boards) > most or cost + more_cost > 1):
            yield joined(jury, pack)
            pack, cost = [], 0.0
        pack += boards
        cost += more_cost
    if pack:
        yield joined(jury, pack)


def everyday_families(jury: Jury) -> list[str]:
    """Names the families, apart from those that only an optional group uses."""
    groups = jury.problem.inputs.groups
    opt_in = {g.family for g in groups if g.optional} - {g.family for g in groups if not g.optional}
    return [name for name in jury.families if name not in opt_in]


def cheap_boards(
    jury: Jury, families: Sequence[str], count: int, largest: int = 30
) -> Iterator[Draw]:
    """Yields different cheap boards from `count` draws, the same every time."""
    seen: set[bytes] = set()
    for index, family in zip(range(count), cycle(families)):
        size = 1 + index * 7 % largest  # in strides, so that even a few draws vary in size
        drawn = draw(jury, family, "probe", index // len(families), size)
        for board in boards_of(jury, drawn) if drawn else ():
            if board.data not in seen and jury.structure.cost(board.data) <= MODEL_COST:
                seen.add(board.data)
                yield board


def authors_inputs(jury: Jury, seeds: range) -> Iterator[bytes]:
    """Yields the short fixed inputs, and what the generators that take only a seed make of these.

    A generator is given up after some long inputs or failures, which cost much and yield nothing.
    """
    from judge._jury.given_inputs import fixed_data
    from judge._jury.programs import output_of

    for fixed in jury.problem.inputs.fixed:
        if isinstance(fixed.source, Path) and size_of(fixed.source) < SHORT_BYTES:
            yield fixed_data(fixed)
    families = [name for name in jury.families if not jury.has_sizes(name)]
    seen, misses = set(), Counter[str]()
    for seed, family in product(seeds, families):
        if misses[family] >= _MOST_MISSES:
            continue
        try:
            data = output_of(jury.families[family], b"", (str(seed),), _GENERATOR_SECONDS)
        except Stalled:
            raise
        except JudgeError:  # a search reports it, if it meets it
            data = None
        if data is None or len(data) >= SHORT_BYTES:
            misses[family] += 1
        elif data not in seen:
            seen.add(data)
            yield data
