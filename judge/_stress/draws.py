"""Draws the boards of a round, and packs them into runs."""

from collections.abc import Iterator, Sequence

from judge._jury.draws import Draw, boards_of, draw, packed
from judge._jury.jury import Jury
from judge._model.budget import Budget
from judge._model.rng import Rng
from judge._stress.schedule import DRAWS_TO_FULL_SIZE, Round

_REDRAWS = 5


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


def _boards(
    jury: Jury, families: Sequence[str], seed: int, round: Round, budget: Budget
) -> Iterator[list[Draw]]:
    """Draws as many boards as the round has draws, none repeated unless a family runs dry."""
    seen: set[bytes] = set()
    left, index, sizes = len(round.draws), round.draws.start, round.sizes
    while left and budget.has_time():
        turn, place = divmod(index, len(families))
        size = sizes[-left] if sizes else round.only_size or _size_of(seed, index, round.largest)
        for attempt in range(_REDRAWS):
            drawn_size = round.only_size or min(100, size + attempt * 3)
            drawn = draw(jury, families[place], f"{seed}/{attempt}", turn, drawn_size)
            boards = boards_of(jury, drawn) if drawn else []
            texts = [each.data for each in boards]
            # A costly board waits for the sizes at which it belongs, unless it was asked for.
            cost = sum(map(jury.structure.cost, texts)) if len(families) > 1 else 0
            too_soon = cost > _affordable_cost(size)
            if (boards or sizes) and not too_soon and seen.isdisjoint(texts):
                break
            if too_soon or attempt > 0 or not boards:
                place = (place + 1) % len(families)
        seen.update(texts)
        if boards := boards[: 1 if sizes else left]:
            yield boards
        left -= len(boards) or 1
        index += 1


def runs_of(
    jury: Jury, families: Sequence[str], seed: int, round: Round, budget: Budget
) -> Iterator[Draw]:
    """Gives the input of each run in a round. Each step of the climb is a run of its own."""
    most = 1 if round.sizes else jury.structure.boards_per_input
    return packed(jury, _boards(jury, families, seed, round, budget), most)
