"""Searches for a failure on all workers, within a time or a count."""

import math
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from judge._judging.as_saved import may_run_as_saved
from judge._judging.building import BuildResult, build_program
from judge._judging.runner import runner_for
from judge._judging.session import Session
from judge._judging.settings import Options, Setup
from judge._jury.draws import everyday_families
from judge._jury.jury import Jury
from judge._model.budget import Budget
from judge._model.results import Trial
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._pool.choose import Workers
from judge._stress.rounds import Obstacle, RoundResult, lower_of, run_round
from judge._stress.schedule import Round, own_first, own_rounds, rounds_after_own, schedule

DEFAULT_SECONDS = 10
_OWN_SHARE = 0.35  # of the time, for a problem's own generators before its bounds are sought


@dataclass(frozen=True)
class StressPlan:
    """All that `judge stress` is told, apart from the problem and the program."""

    seed: int
    options: Options = field(default_factory=Options)
    workers: Workers = field(default_factory=Workers)
    seconds: float | None = None
    count: int | None = None
    against: Path | None = None
    families: Sequence[str] = ()
    size: int | None = None
    is_narrowed: bool = False  # the user named the families


@dataclass(frozen=True)
class SearchResult:
    """What one search came to."""

    setup: Setup
    built: BuildResult
    rounds: RoundResult = field(default_factory=RoundResult)  # all of them, added up
    seconds: float = 0


def _prepare(setup: Setup) -> None:
    """Has a worker build and start all that its rounds will need."""
    runner_for(setup).prepare()


def _passes(setup: Setup, trial: Trial) -> bool:
    """Says whether the program, built as `setup` says, is right on the trial's input."""
    return runner_for(setup).run_again(trial).verdict is Verdict.AC


class _Search:
    """Hands out rounds, and counts their results in order, so that workers change nothing."""

    def __init__(self, session: Session, plan: StressPlan, start: SearchResult) -> None:
        self._session, self._pool, self._plan = session, session.pool, plan
        self._budget = Budget(plan.seconds or (math.inf if plan.count else DEFAULT_SECONDS))
        self._jury = Jury(start.setup.problem)
        self._obstacle: Obstacle | None = None  # from any round that has ended, counted or not
        self._result = start

    def run(self) -> SearchResult:
        """Searches until the program fails, or the time or the count is used up."""
        with self._session.until_interrupted():
            # Compiling the jury's programs and starting runtimes is not search time.
            list(self._pool.each([partial(_prepare, self._result.setup)] * self._pool.size))
            self._budget.refund(self._budget.elapsed)
            problem = self._jury.problem
            if (
                problem.inputs.seeks_bounds
                and not problem.inputs.description
                and not self._plan.is_narrowed
            ):
                self._search_own_and_beyond()
            else:
                self._search_by_size()
        return self._result

    def _search_by_size(self) -> None:
        """Tries small inputs, climbs to full size, and then tries all sizes."""
        plan, jury = self._plan, self._jury
        large = [name for name in jury.large_families if name in plan.families]
        large = large or list(filter(jury.is_described, plan.families))
        rounds = schedule(jury.structure.boards_per_input, plan.count, plan.size, large)
        self._run_rounds(rounds.growing, self._budget.until(rounds.growing_share))
        if not plan.is_narrowed and jury.problem.provenance.doubts_inputs:
            self._run_fixed(len(jury.problem.inputs.fixed))
        if rounds.climb and not self._result.rounds.failure:
            self._submit(rounds.climb, self._budget)
            self._count(self._ended()[1])
        self._seek_worst_case(jury)
        rest = rounds.growing if self._obstacle and not large else rounds.full_range
        self._run_rounds(rest, self._budget)

    def _seek_worst_case(self, jury: Jury) -> None:
        """Tries the program's own worst case. It is found by timing, so --count leaves it out."""
        if jury.large_families and not (self._plan.count or self._plan.is_narrowed):
            self._run_rounds(iter([Round(0, range(1), seeks_worst_case=True)]), self._budget)

    def _run_fixed(self, count: int) -> None:
        """Tries the first so many of the problem's fixed inputs."""
        if count:
            rounds = (Round(0, range(index, index + 1), is_fixed=True) for index in range(count))
            self._run_rounds(rounds, self._budget.until(0.8))

    def _search_own_and_beyond(self) -> None:
        """Tries the authors' small inputs, their fixed ones, and then ours up to the bounds."""
        from judge._jury.bounds import with_bounds

        own, setup, count = self._plan.families, self._result.setup, self._plan.count
        first = own_first(count)
        self._run_rounds(own_rounds(first), self._budget.until(_OWN_SHARE))
        if self._result.rounds.failure or first.stop == count:
            return
        searched = self._budget.elapsed
        self._session.progress(Msg("Finding the bounds"), 0, 1)
        problem = self._pool.run(partial(with_bounds, setup.problem))
        self._budget.refund(self._budget.elapsed - searched)
        setup = replace(self._result.setup, problem=problem)
        self._result, jury = replace(self._result, setup=setup), Jury(problem)
        fixed = min(len(problem.inputs.fixed), (count or sys.maxsize) - first.stop)
        self._run_fixed(fixed)
        self._plan = replace(
            self._plan, families=everyday_families(jury) if problem.inputs.description else own
        )
        self._seek_worst_case(jury)
        rest = rounds_after_own(first.stop + fixed, count, own, jury.large_families)
        self._run_rounds(rest, self._budget)

    def _submit(self, round: Round, budget: Budget) -> None:
        """Starts a round."""
        plan, setup = self._plan, self._result.setup
        own = Budget(budget.seconds_left)  # so that the round says only whether it was cut itself
        task = partial(run_round, setup, plan.families, plan.seed, round, own, self._obstacle)
        self._pool.submit(round, task)

    def _ended(self) -> tuple[Round, RoundResult]:
        """Waits for a round to end, and learns from it how far the reference can keep up."""
        round, result = self._pool.result()
        self._obstacle = lower_of(self._obstacle, result.obstacle)
        return round, result

    def _count(self, result: RoundResult) -> None:
        """Adds a round's result to the totals."""
        setup, rounds = self._result.setup, self._result.rounds.then(result)
        if result.differs_warm:
            setup = replace(setup, cold=True)
        elapsed = self._budget.elapsed
        self._result = replace(self._result, setup=setup, rounds=rounds, seconds=elapsed)
        shares = elapsed / self._budget.seconds, rounds.tried / (self._plan.count or math.inf)
        self._session.progress(Msg("Tried {count:,}", count=rounds.tried), max(shares), 1)

    def _run_rounds(self, rounds: Iterator[Round], budget: Budget) -> None:
        """Runs rounds on all workers until one fails, or their time is up."""
        pool = self._pool
        started: deque[Round] = deque()
        ended: dict[Round, RoundResult] = {}
        while not self._result.rounds.failure:
            has_failed = any(result.failure for result in ended.values())
            while pool.has_room and not has_failed and (round := next(rounds, None)):
                if not budget.has_time():
                    self._count(RoundResult(is_cut_short=True))
                    rounds = iter(())
                    break
                started.append(round)
                self._submit(round, budget)
            if not started:
                return
            ended.update([self._ended()])
            while started and started[0] in ended and not self._result.rounds.failure:
                round = started.popleft()
                result = ended.pop(round)
                if result.failure and result.failure.verdict is Verdict.TLE and pool.size > 1:
                    # Other work may have slowed it, so the round is run again alone.
                    ended.update(self._ended() for _ in range(pool.busy))
                    self._submit(round, Budget())
                    result = self._ended()[1]
                self._count(result)
        pool.abandon()


def search_as_built(
    session: Session, plan: StressPlan, setup: Setup, built: BuildResult
) -> SearchResult:
    """Searches with a program that has been built."""
    return _Search(session, plan, SearchResult(setup, built)).run()


def search_both_ways(session: Session, plan: StressPlan, setup: Setup) -> SearchResult:
    """Searches with the program adapted, and again as it was saved if that passes the failure."""
    pool = session.pool
    adapted = SearchResult(setup, pool.run(partial(build_program, setup.recipe)))
    if not adapted.built.rejected:
        adapted = _Search(session, plan, adapted).run()
    failure = adapted.rounds.failure
    if not (failure or adapted.built.rejected) or not may_run_as_saved(setup, session.unenforced):
        return adapted
    with session.until_interrupted():
        plain = setup.as_saved()
        built = pool.run(partial(build_program, plain.recipe))
        if built.rejected or (failure and not pool.run(partial(_passes, plain, failure))):
            return adapted
        as_saved = _Search(session, plan, SearchResult(plain, built)).run()
        other = as_saved.rounds.failure
        was_lucky = failure and other and pool.run(partial(_passes, setup, other))
        if not was_lucky and not session.interrupted:
            return as_saved
    return adapted
