"""Small boards from a problem's families, to put questions to a program with."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from judge._problems.jury import Jury

# A model is plain Python, so a board that it must solve has to be far cheaper than a fair file.
MODEL_COST = 0.0012


def everyday_families(jury: Jury) -> list[str]:
    """All but those that only an opt-in group uses."""
    groups = jury.problem.groups
    opt_in = {g.family for g in groups if g.optional} - {g.family for g in groups if not g.optional}
    return [name for name in jury.families if name not in opt_in]


def probes(jury: Jury, families: Sequence[str], count: int, largest: int = 30) -> Iterator[bytes]:
    """Different boards from up to `count` draws, the same every time."""
    seen: set[bytes] = set()
    for index, family in zip(range(count), cycle(families)):
        turn = index // len(families)
        for board in jury.split(jury.generate(family, "probe", turn, 1 + index * 7 % largest)):
            if board not in seen and jury.cost(board) <= MODEL_COST:
                seen.add(board)
                yield board
