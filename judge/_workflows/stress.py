"""Hunts for an input on which a program and the reference disagree."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from judge._model.errors import JudgeError, UsageError
from judge._model.problem import Command, Problem
from judge._model.results import Failure, Finding, Hunt, Submission, Trial
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._pool.base import Pool
from judge._pool.choose import Workers
from judge._problems.jury import Jury
from judge._programs.program import CompileError
from judge._programs.recipes import read_source
from judge._workflows.case_runs import describe_failure
from judge._workflows.entrants import (
    Options,
    Readiness,
    make_ready,
    read_entrant,
    recipe_for,
    short_names,
    unenforced,
)
from judge._workflows.probes import everyday_families
from judge._workflows.progress import Progress, unwatched
from judge._workflows.stress_rounds import Round, RoundResult, rounds, run_round
from judge._workflows.tester import DIFFERS_WARM, Setup, tester_for

DEFAULT_SECONDS = 10
_MOST_CHECKSUMS = 100_000


@dataclass(frozen=True)
class StressPlan:
    seed: int
    options: Options = field(default_factory=Options)
    workers: Workers = field(default_factory=Workers)
    seconds: float | None = None
    count: int | None = None
    against: Path | None = None
    families: Sequence[str] = ()


class _Search:
    def __init__(
        self,
        hunt: Hunt,
        setup: Setup,
        families: Sequence[str],
        plan: StressPlan,
        progress: Progress,
    ) -> None:
        self._hunt, self.setup, self._families, self._plan, self._progress = (
            hunt,
            setup,
            families,
            plan,
            progress,
        )
        self._seconds = plan.seconds or (math.inf if plan.count else DEFAULT_SECONDS)
        batch = setup.problem.batch
        self._rounds: Iterator[Round] = rounds(batch.size if batch else 1, plan.count)
        self._start = time.monotonic()
        self.different: set[int] = set()

    def _submit(self, pool: Pool, round: Round) -> None:
        left = self._seconds - (time.monotonic() - self._start)
        pool.submit(
            round, partial(run_round, self.setup, self._families, self._plan.seed, round, left)
        )

    def _count(self, result: RoundResult) -> None:
        hunt = self._hunt
        hunt.tried += result.tried
        if len(self.different) < _MOST_CHECKSUMS:
            self.different |= result.checksums
        hunt.seconds = time.monotonic() - self._start
        hunt.submission.add_notes(result.notes)
        if DIFFERS_WARM in result.notes:
            self.setup = replace(self.setup, cold=True)
        share = max(hunt.seconds / self._seconds, hunt.tried / (self._plan.count or math.inf))
        self._progress(Msg("Tried {count:board|boards}", count=hunt.tried), share, 1)

    def first_failure(self, pool: Pool) -> RoundResult | None:
        """Rounds are counted in order, so the number of workers changes nothing."""
        ended: dict[int, tuple[Round, RoundResult]] = {}
        number, alone = 0, pool.size == 1
        while True:
            failed = any(result.failure for _, result in ended.values())
            while pool.has_room and not failed and time.monotonic() - self._start < self._seconds:
                if not (round := next(self._rounds, None)):
                    break
                self._submit(pool, round)
            if pool.busy:
                round, result = pool.result()
                ended[round.number] = round, result
            elif number not in ended:
                return None
            while number in ended:
                round, result = ended.pop(number)
                if result.failure and result.failure.verdict is Verdict.TLE and not alone:
                    result = self._repeat_alone(pool, round, ended)
                self._count(result)
                if result.failure:
                    return result
                number += 1

    def _repeat_alone(
        self, pool: Pool, round: Round, ended: dict[int, tuple[Round, RoundResult]]
    ) -> RoundResult:
        while pool.busy:
            other, result = pool.result()
            ended[other.number] = other, result
        pool.submit(
            round, partial(run_round, self.setup, self._families, self._plan.seed, round, math.inf)
        )
        repeated: RoundResult = pool.result()[1]
        return repeated


def _investigated(setup: Setup, trial: Trial) -> tuple[Failure, Finding]:
    from judge._workflows.investigation import investigate

    return investigate(tester_for(setup), "", trial)


def _look_into(hunt: Hunt, setup: Setup, found: RoundResult, options: Options, pool: Pool) -> None:
    from judge._workflows.investigation import save_finding

    trial, submission = found.failure, hunt.submission
    assert trial
    if trial.verdict is Verdict.JE:
        raise JudgeError(Msg("{reason}", reason=trial.outcome.reason))
    # Known now, so that an interruption while shrinking loses nothing.
    submission.failure = describe_failure(Jury(setup.problem), "", trial)
    submission.finding = Finding(trial)
    if options.shrink:
        pool.abandon()
        [(_, (submission.failure, submission.finding))] = pool.each(
            [partial(_investigated, setup, trial)]
        )
    submission.finding = save_finding(submission.finding, options.save)
    hunt.family = found.families[(submission.failure.board or 1) - 1]


def _doubts(hunt: Hunt, jury: Jury, different: int) -> Iterator[Msg]:
    """What is amiss with the generators, where that would make the report mislead."""
    if not hunt.submission.failure and different * 2 < min(hunt.tried, _MOST_CHECKSUMS):
        yield Msg(
            "The generator repeats itself: it made only {count:different input|different inputs}.",
            count=different,
        )
    if hunt.family and isinstance(jury.families[hunt.family], Command):
        draws = [[jury.generate(hunt.family, 0, i, 100) for i in range(2)] for _ in range(2)]
        if draws[0] != draws[1]:
            yield Msg("The generator ignores its seed, so a replay will try other inputs.")


def stress(problem: Problem, path: Path, plan: StressPlan, progress: Progress = unwatched) -> Hunt:
    jury, options = Jury(problem), plan.options
    for family in plan.families or everyday_families(jury) or [""]:
        jury.check_family(family)
    if not (problem.reference or problem.interactive or plan.against):
        raise UsageError(
            Msg("{problem} has no reference solution; name one with --against", problem=problem.id)
        )
    setup = read_entrant(problem, path, options)
    if plan.against:
        setup = replace(setup, against=recipe_for(problem, read_source(plan.against), Options()))
    submission = Submission(
        str(path), short_names([path])[0], setup.recipe.source.language.id, setup.limits, 0
    )
    hunt = Hunt(problem, plan.seed, submission)
    try:
        with plan.workers.open() as pool:
            hunt.unenforced = unenforced(options, pool)
            progress(Msg("Compiling"), 0, 1)
            [(_, readiness)] = pool.each([partial(make_ready, setup.recipe)])
            readiness.record_in(submission)
            if submission.rejected:
                return hunt
            search = _Search(hunt, setup, plan.families or everyday_families(jury), plan, progress)
            if found := search.first_failure(pool):
                progress(Msg("Shrinking"), 0, 1)
                _look_into(hunt, search.setup, found, options, pool)
        doubts = _doubts(hunt, jury, len(search.different))
        hunt.problem = replace(problem, warnings=(*problem.warnings, *doubts))
    except CompileError as error:
        Readiness(submission.language, (), Verdict.CE, error.reason, error.output).record_in(
            submission
        )
    except KeyboardInterrupt:
        hunt.interrupted = True
    return hunt
