"""Draws the boards of a round, and packs them into runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from judge._jury.jury import Jury, NoValidInput
from judge._model.errors import JudgeError
from judge._model.rng import Rng
from judge._stress.schedule import DRAWS_TO_FULL_SIZE, Round

_REDRAWS = 5


@dataclass(frozen=True)
class Pack:
    """The boards of one run. There are none if no valid input could be drawn."""

    boards: list[bytes]
    families: list[str]
    largest_size: int  # 0 if its generator takes no size


def _size_of(seed: int, index: int, largest: int) -> int:
    """Chooses a draw's size, from a range that grows with its index."""
    largest = min(largest, 1 + index * 100 // DRAWS_TO_FULL_SIZE)
    return Rng(seed, index).between(1 + largest // 10, largest)


def _affordable_cost(size: int) -> float:
    """Gives the most that a board of this size may cost, as a share of a fair file.

    It is a hundredth for most sizes, which keeps a search quick, and rises steeply at the end to
    a little more than a whole file, so that the costliest board is drawn at full size.
    """
    return 0.01 + 1.3 * (size / 100) ** 6


def _drawn(jury: Jury, family: str, seed: str, turn: int, size: int) -> list[bytes]:
    """Makes the boards of one draw, or none if no valid one can be had."""
    try:
        return jury.structure.parse(jury.generate(family, seed, turn, size))
    except NoValidInput:
        return []
    except JudgeError:
        is_users = jury.has_sizes(family) and not jury.is_described(family)  # from --gen
        if jury.problem.provenance.doubts_inputs and not is_users:
            return []  # its generator may fail on a rare seed, and its validator on a large input
        raise


def _boards(jury: Jury, families: Sequence[str], seed: int, round: Round) -> Iterator[Pack]:
    """Draws as many boards as the round has draws, none repeated unless a family runs dry."""
    seen: set[bytes] = set()
    left, index, sizes = len(round.draws), round.draws.start, round.sizes
    while left:
        turn, place = divmod(index, len(families))
        size = sizes[-left] if sizes else round.only_size or _size_of(seed, index, round.largest)
        for attempt in range(_REDRAWS):
            family, drawn_size = families[place], round.only_size or min(100, size + attempt * 3)
            boards = _drawn(jury, family, f"{seed}/{attempt}", turn, drawn_size)
            # A costly board waits for the sizes at which it belongs, unless it was asked for.
            too_soon = len(families) > 1 and sum(
                map(jury.structure.cost, boards)
            ) > _affordable_cost(size)
            if (boards or sizes) and not too_soon and not seen.intersection(boards):
                break
            if too_soon or attempt > 0 or not boards:
                place = (place + 1) % len(families)
        seen.update(boards)
        boards = boards[: 1 if sizes else left]
        yield Pack(boards, [family] * len(boards), drawn_size if jury.has_sizes(family) else 0)
        left -= len(boards) or 1
        index += 1


def _packed(jury: Jury, drawn: Iterator[Pack]) -> Iterator[Pack]:
    """Fills each run as the site would, but never past what a slow right solution can do."""
    most = jury.structure.boards_per_input
    if most == 1:
        yield from drawn
        return
    pack, cost = Pack([], [], 0), 0.0
    for more in drawn:
        more_cost = sum(map(jury.structure.cost, more.boards))
        is_full = len(pack.boards) + len(more.boards) > most
        if pack.boards and (is_full or cost + more_cost > 1):
            yield pack
            pack, cost = Pack([], [], 0), 0.0
        size = max(pack.largest_size, more.largest_size)
        pack = Pack(pack.boards + more.boards, pack.families + more.families, size)
        cost += more_cost
    yield pack


def runs_of(jury: Jury, families: Sequence[str], seed: int, round: Round) -> Iterator[Pack]:
    """Gives the boards of each run in a round. Each step of the climb is a run of its own."""
    drawn = _boards(jury, families, seed, round)
    return drawn if round.sizes else _packed(jury, drawn)
