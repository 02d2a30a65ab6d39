"""Draws small boards from a problem's families, to try a program on."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle

from judge._jury.jury import Jury, NoValidInput
from judge._model.errors import JudgeError

# A model is plain Python, so a board that it must solve has to be far cheaper than a fair file.
MODEL_COST = 0.0012
EVERYDAY_SIZE = 60  # up to which a described input is quick to make and to solve
_SPREAD_DRAWS, _SPREAD_SECONDS = 200, 2
_SPREAD_BOARDS, _BOARDS_PER_ANSWER, _FAVOURED_BOARDS = 80, 4, 12


def everyday_families(jury: Jury) -> list[str]:
    """Names the families, apart from those that only an optional group uses."""
    groups = jury.problem.inputs.groups
    opt_in = {g.family for g in groups if g.optional} - {g.family for g in groups if not g.optional}
    return [name for name in jury.families if name not in opt_in]


def sample_boards(
    jury: Jury, families: Sequence[str], count: int, largest: int = 30
) -> Iterator[bytes]:
    """Yields different cheap boards from `count` draws, the same every time."""
    seen: set[bytes] = set()
    for index, family in zip(range(count), cycle(families)):
        turn = index // len(families)
        size = 1 + index * 7 % largest  # in strides, so that even a few draws vary in size
        try:
            data = jury.generate(family, "probe", turn, size)
        except NoValidInput:
            continue
        for board in jury.structure.parse(data):
            if board not in seen and jury.structure.cost(board) <= MODEL_COST:
                seen.add(board)
                yield board


def boards_of_every_answer(jury: Jury, solve: Callable[..., bytes], favoured: bytes) -> list[bytes]:
    """Picks cheap boards of all sizes: a few with each answer, and more with the `favoured` one."""
    deadline = time.monotonic() + _SPREAD_SECONDS
    by_answer: dict[bytes, list[bytes]] = {}
    largest = EVERYDAY_SIZE if jury.large_families else 100
    for board in sample_boards(jury, everyday_families(jury), _SPREAD_DRAWS, largest):
        try:
            by_answer.setdefault(solve(board, seconds=_SPREAD_SECONDS), []).append(board)
        except JudgeError:  # a brute-force reference cannot keep up with the larger ones
            break
        if time.monotonic() > deadline:
            break
    boards = by_answer.pop(favoured, [])[:_FAVOURED_BOARDS]
    # The longest and shortest answers come first, since a bound shows only on those.
    ranked = sorted(by_answer, key=lambda answer: (len(answer), answer))
    outside_in = [answer for pair in zip(reversed(ranked), ranked, strict=True) for answer in pair]
    for turn in range(_BOARDS_PER_ANSWER):
        for answer in outside_in[: len(ranked)]:
            boards += by_answer[answer][turn : turn + 1]
    return boards[:_SPREAD_BOARDS]
