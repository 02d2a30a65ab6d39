"""Plans the rounds of a search. Their draws depend only on the seed and on --count."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from judge._jury.draws import EVERYDAY_SIZE

DRAWS_TO_FULL_SIZE = 1000
_FIRST_ROUND, _LONGEST_ROUND = 16, 128
_CLIMB_STEPS = 8
_CLIMB_NUMBER = 100  # more than there are growing rounds
# A described input's length explodes in the last few sizes, so its steps are closer there.
_DESCRIBED_CLIMB = (30, 50, 70, 82, 90, 95, 100, 100)
_DRAWS_BEFORE_BOUNDS, _DRAWS_BETWEEN_BOUNDS = 224, 16
_OWN_DRAWS, _OWN_ROUNDS = 1000, 3
_LARGE_SIZES = (100, 75, 90, 100, 82, 95, 68)


@dataclass(frozen=True)
class Round:
    """A stretch of draws. Their sizes grow with their index, unless they are given."""

    number: int
    draws: range
    sizes: tuple[int, ...] = ()  # of each draw of a climb, which is a run of its own
    families: tuple[str, ...] = ()  # of each of those, or to take in turn, in place of the plan's
    only_size: int | None = None
    largest: int = 100  # that its sizes grow to
    is_fixed: bool = False  # its draws are the problem's fixed inputs
    seeks_worst_case: bool = False  # its one draw is what costs the program most


@dataclass(frozen=True)
class Schedule:
    """A search in three parts."""

    growing: Iterator[Round]  # small at first, and slowly larger
    climb: Round | None  # a few steps to full size, which even the slowest search takes
    full_range: Iterator[Round]  # of every size
    growing_share: float = 0.5  # of the time, after which the climb waits no longer


def _stretches(draws: range, boards_per_run: int, first_number: int) -> Iterator[Round]:
    """Cuts the draws into rounds, short at first, so that a common failure is met at once."""
    start, number = draws.start, first_number
    longest = _LONGEST_ROUND * (2 if boards_per_run > 1 else 1)
    while start < draws.stop:
        end = min(start + min(_FIRST_ROUND << min(number // 2, 8), longest), draws.stop)
        yield Round(number, range(start, end))
        start, number = end, number + 1


def _small_and_large(draws: range, boards_per_run: int, large: Sequence[str]) -> Iterator[Round]:
    """Alternates one large input with many small ones. Each family comes at full size first."""
    start, turn = draws.start, 0
    while start < draws.stop:
        lap, place = divmod(turn, len(large))
        size = _LARGE_SIZES[lap % len(_LARGE_SIZES)]
        number = _CLIMB_NUMBER + 1 + turn
        yield Round(number, range(start, start + 1), (size,), (large[place],))
        length = _LONGEST_ROUND * (2 if boards_per_run > 1 else 1) if lap else _DRAWS_BETWEEN_BOUNDS
        small = range(start + 1, min(start + 1 + length, draws.stop))
        if small:
            yield Round(number, small, largest=EVERYDAY_SIZE)
        start, turn = small.stop, turn + 1


def _bounds_early(boards_per_run: int, count: int, large: Sequence[str]) -> Schedule:
    """Plans a search that can make inputs at the bounds, and tries them in its first seconds."""
    sizes = _DESCRIBED_CLIMB[-min(len(_DESCRIBED_CLIMB), (count + 3) // 4) :]
    growing = range(min(_DRAWS_BEFORE_BOUNDS, count - len(sizes)))
    climb = range(growing.stop, growing.stop + len(sizes))
    # The last steps, at full size, take the most telling families.
    families = tuple(large[step % min(3, len(large))] for step in reversed(range(len(sizes))))
    return Schedule(
        _stretches(growing, boards_per_run, 0),
        Round(_CLIMB_NUMBER, climb, sizes, families),
        _small_and_large(range(climb.stop, count), boards_per_run, [*large[2:], *large[:2]]),
        growing_share=0.15,
    )


def _own_between(rounds: Iterator[Round], own: Sequence[str], stop: int) -> Iterator[Round]:
    """Renumbers the draws, with some rounds of the problem's own generators after each round."""
    start = -1
    for round in rounds:
        start = round.draws.start if start < 0 else start
        more = [] if round.sizes else [Round(round.number, range(_LONGEST_ROUND), (), tuple(own))]
        for each in (round, *more * (_OWN_ROUNDS if own else 0)):
            if start >= stop:
                return
            yield replace(each, draws=range(start, min(start + len(each.draws), stop)))
            start += len(each.draws)


def own_first(count: int | None) -> range:
    """Gives the draws that a problem's own small generators get before its bounds are sought."""
    return range(min(_OWN_DRAWS, (count + 1) // 2) if count else _OWN_DRAWS)


def own_rounds(draws: range) -> Iterator[Round]:
    """Cuts draws of a problem's own generators into rounds."""
    return _stretches(draws, 1, 0)


def rounds_after_own(
    start: int, count: int | None, own: Sequence[str], large: Sequence[str]
) -> Iterator[Round]:
    """Alternates large inferred inputs with rounds of the authors' generators, from `start` on."""
    draws = range(start, count or sys.maxsize)
    if not large:
        return _stretches(draws, 1, _CLIMB_NUMBER + 1)
    return _own_between(_small_and_large(draws, 1, large), own, draws.stop)


def schedule(
    boards_per_run: int, count: int | None, size: int | None = None, large: Sequence[str] = ()
) -> Schedule:
    """Plans a search of `count` boards, or an endless one.

    With `size`, all are of that size. `large` are the families that can reach the bounds.
    """
    count = count or sys.maxsize
    if size:
        stretches = _stretches(range(count), boards_per_run, 0)
        return Schedule(iter(()), None, (replace(each, only_size=size) for each in stretches))
    if large:
        return _bounds_early(boards_per_run, count, large)
    steps = min(_CLIMB_STEPS, (count + 3) // 4)
    growing = range(min(DRAWS_TO_FULL_SIZE, count - steps))
    climb = range(DRAWS_TO_FULL_SIZE, DRAWS_TO_FULL_SIZE + steps)
    sizes = tuple(100 * step // steps for step in range(1, steps + 1))
    return Schedule(
        _stretches(growing, boards_per_run, 0),
        Round(_CLIMB_NUMBER, climb, sizes),
        _stretches(range(climb.stop, count), boards_per_run, _CLIMB_NUMBER + 1),
    )
