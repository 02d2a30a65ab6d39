"""A round of stress: a fixed stretch of one seed's boards, the same whoever runs it."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar
from zlib import crc32

from judge._model.errors import JudgeError
from judge._model.results import Trial
from judge._model.rng import Rng
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._problems.jury import Jury
from judge._workflows.tester import Setup, tester_for

T = TypeVar("T")
_FIRST_ROUND, _LONGEST_ROUND = 16, 128
_DRAWS_TO_FULL_SIZE = 1000
_REDRAWS = 5
_BURST_SECONDS = 0.02
# Of the rounds whose first pass is also checked cold: often at first, and then seldom.
_COLD_CHECK_EVERY = 32


@dataclass(frozen=True)
class Round:
    number: int
    draws: range


@dataclass(frozen=True)
class RoundResult:
    tried: int
    notes: tuple[Msg, ...]
    failure: Trial | None = None
    families: tuple[str, ...] = ()  # of the failing input's boards
    checksums: frozenset[int] = frozenset()  # of the boards that passed


def rounds(boards_per_run: int, count: int | None) -> Iterator[Round]:
    """Short at first, so that a common failure is met at once."""
    start, number, longest = 0, 0, _LONGEST_ROUND * (2 if boards_per_run > 1 else 1)
    while count is None or start < count:
        end = start + min(_FIRST_ROUND << min(number // 2, 8), longest)
        yield Round(number, range(start, end if count is None else min(end, count)))
        start, number = end, number + 1


def _boards(
    jury: Jury, families: Sequence[str], seed: int, draws: range
) -> Iterator[tuple[str, list[bytes]]]:
    """Exactly as many boards as `draws` is long, none repeated unless a family runs dry."""
    seen: set[bytes] = set()
    left, index = len(draws), draws.start
    while left:
        turn, place = divmod(index, len(families))
        largest = min(100, 1 + index * 100 // _DRAWS_TO_FULL_SIZE)
        size = Rng(seed, index).between(1 + largest // 10, largest)
        for attempt in range(_REDRAWS):
            family = families[place]
            boards = jury.split(
                jury.generate(family, f"{seed}/{attempt}", turn, min(100, size + attempt * 3))
            )
            # A costly board waits for the sizes at which it belongs, unless it was asked for.
            too_soon = (
                len(families) > 1 and sum(map(jury.cost, boards)) > 0.01 + 1.3 * (size / 100) ** 6
            )
            if not too_soon and not seen.intersection(boards):
                break
            place = (place + (too_soon or attempt > 0)) % len(families)
        seen.update(boards)
        yield family, boards[:left]
        left -= len(boards[:left])
        index += 1


def _packed(
    jury: Jury, drawn: Iterator[tuple[str, list[bytes]]]
) -> Iterator[tuple[list[str], list[bytes]]]:
    """Fills each run as the site would, but never past what a slow right solution can do."""
    most = jury.problem.batch.size if jury.problem.batch else 1
    names: list[str] = []
    pack: list[bytes] = []
    cost = 0.0
    for family, boards in drawn:
        more = sum(map(jury.cost, boards))
        if pack and (len(pack) + len(boards) > most or cost + more > 1):
            yield names, pack
            names, pack, cost = [], [], 0
        names, pack, cost = names + [family] * len(boards), pack + boards, cost + more
    yield names, pack


def runs_of(
    jury: Jury, families: Sequence[str], seed: int, round: Round
) -> Iterator[tuple[list[str], list[bytes]]]:
    """The boards of each run in a round, and the family of each."""
    return _packed(jury, _boards(jury, families, seed, round.draws))


def _ahead(runs: Iterator[T]) -> Iterator[T]:
    """Draws in bursts: a run in between would push the jury out of the processor's caches."""
    burst, deadline = [], time.monotonic() + _BURST_SECONDS
    try:
        for each in runs:
            burst.append(each)
            if time.monotonic() > deadline:
                yield from burst
                burst, deadline = [], time.monotonic() + _BURST_SECONDS
    except JudgeError:
        yield from burst  # or which failure is met first would depend on the clock
        raise
    yield from burst


def run_round(
    setup: Setup, families: Sequence[str], seed: int, round: Round, seconds: float
) -> RoundResult:
    tester, deadline = tester_for(setup), time.monotonic() + seconds
    jury, tried, checksums = tester.jury, 0, set[int]()
    check_cold = round.number in (0, 8) or round.number % _COLD_CHECK_EVERY == _COLD_CHECK_EVERY - 1
    # Another program is asked later: it may be found unfit to run warm in the middle of a burst.
    solved = (
        (names, boards, data := jury.join(boards), None if setup.against else jury.solve(data))
        for names, boards in runs_of(jury, families, seed, round)
    )
    for names, boards, data, answer in _ahead(solved):
        trial = tester.confirmed(data, even_a_pass=check_cold and not tried, answer=answer)
        if trial.verdict is not Verdict.AC:
            answered = len(boards) if trial.verdict is Verdict.WA else 0
            return RoundResult(tried + answered, tuple(tester.notes), trial, tuple(names))
        tried += len(boards)
        checksums.update(map(crc32, boards))
        if time.monotonic() > deadline:
            break
    return RoundResult(tried, tuple(tester.notes), checksums=frozenset(checksums))
