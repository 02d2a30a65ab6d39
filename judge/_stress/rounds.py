"""Runs a round of stress: a fixed stretch of one seed's boards, the same whoever runs it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar
from zlib import crc32

from judge._judging.runner import Runner, runner_for
from judge._judging.settings import Setup
from judge._jury.draws import SHORT_BYTES, Draw, MadeBy, boards_of
from judge._model.budget import Budget
from judge._model.errors import JudgeError, OutOfResources, Overflowed, Unsure
from judge._model.results import Trial
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._stress.draws import runs_of
from judge._stress.schedule import Round

T = TypeVar("T")
Runs = Iterator[tuple[Draw, Trial]]
FIXED_FAMILY = "fixed"  # what a report says that a fixed input came from
MOST_CHECKSUMS = 5000  # enough to notice a generator that repeats itself
ANSWER_SECONDS = 3  # that the reference may take, unless the time limit is longer
_BURST_SECONDS = 0.02
# Of the rounds whose first pass is also checked cold: often at first, and then seldom.
_COLD_CHECK_EVERY = 32


@dataclass(frozen=True)
class Obstacle:
    """The least size at which the reference ran out of time or memory."""

    size: int
    cause: Msg


def lower_of(one: Obstacle | None, other: Obstacle | None) -> Obstacle | None:
    """Gives the obstacle at the lesser size."""
    return min(filter(None, (one, other)), key=lambda obstacle: obstacle.size, default=None)


@dataclass(frozen=True)
class RoundResult:
    """What one round, or several in a row, tried up to the first failure."""

    tried: int = 0
    notes: tuple[Msg, ...] = ()
    failure: Trial | None = None
    failing: Draw | None = None  # where the failure's input came from
    checksums: frozenset[int] = frozenset()  # of the boards that passed
    answers: frozenset[int] = frozenset()  # checksums of their answers, until two differ
    has_answers: bool = False  # one of those was not blank
    largest_size: int = 0
    largest_compared: int = 0  # of the inputs that had an answer
    slowest_ms: float = 0
    obstacle: Obstacle | None = None
    dropped: int = 0  # doubtful inputs that had no sure answer
    why_dropped: Msg | None = None  # the first of those
    has_overflowed: bool = False  # the reference did, on one of those
    differs_warm: bool = False
    is_cut_short: bool = False  # the clock had it pass over some inputs

    def then(self, later: "RoundResult") -> "RoundResult":
        """Adds the next round's result to this one."""
        is_full = len(self.checksums) >= MOST_CHECKSUMS
        return replace(
            later,
            tried=self.tried + later.tried,
            notes=tuple(dict.fromkeys(self.notes + later.notes)),
            checksums=self.checksums if is_full else self.checksums | later.checksums,
            answers=self.answers if len(self.answers) > 1 else self.answers | later.answers,
            has_answers=self.has_answers or later.has_answers,
            largest_size=max(self.largest_size, later.largest_size),
            largest_compared=max(self.largest_compared, later.largest_compared),
            slowest_ms=max(self.slowest_ms, later.slowest_ms),
            obstacle=lower_of(self.obstacle, later.obstacle),
            dropped=self.dropped + later.dropped,
            why_dropped=self.why_dropped or later.why_dropped,
            is_cut_short=self.is_cut_short or later.is_cut_short,
            has_overflowed=self.has_overflowed or later.has_overflowed,
            differs_warm=self.differs_warm or later.differs_warm,
        )


def _ahead(runs: Iterator[T]) -> Iterator[T]:
    """Draws in bursts: a run in between would push the jury out of the processor's caches."""
    burst, turn = [], Budget(_BURST_SECONDS)
    try:
        for each in runs:
            burst.append(each)
            if not turn.has_time():
                yield from burst
                burst, turn = [], Budget(_BURST_SECONDS)
    except JudgeError:
        yield from burst  # or which failure is met first would depend on the clock
        raise
    yield from burst


class _RoundRunner:
    """Runs the inputs of one round until the program fails, and adds them up in `result`."""

    def __init__(self, runner: Runner, obstacle: Obstacle | None, budget: Budget) -> None:
        self._runner, self._jury, self._budget = runner, runner.jury, budget
        self._answer_seconds = max(ANSWER_SECONDS, runner.setup.limits.seconds)
        self._obstacle = obstacle
        self._counted: list[tuple[int, bool]] = []  # each run's size, and whether it had an answer
        self._tried, self._slowest_ms = 0, 0.0
        self._checksums: set[int] = set()
        self._answers: set[bytes] = set()
        self._dropped: list[JudgeError] = []

    def result(self, failing: Draw | None = None, failure: Trial | None = None) -> RoundResult:
        """Gives the round's result, which ends with the failure if there is one."""
        return RoundResult(
            tried=self._tried,
            notes=tuple(self._runner.notes),
            failure=failure,
            failing=failing and replace(failing, data=b"", boards=()),
            checksums=frozenset(self._checksums),
            answers=frozenset(map(crc32, self._answers)),
            has_answers=any(self._answers),
            largest_size=max((size for size, _ in self._counted), default=0),
            largest_compared=max((size for size, was in self._counted if was), default=0),
            slowest_ms=self._slowest_ms,
            obstacle=self._obstacle,
            dropped=len(self._dropped),
            why_dropped=self._dropped[0].message if self._dropped else None,
            has_overflowed=any(isinstance(each, Overflowed) for each in self._dropped),
            differs_warm=self._runner.differs_warm,
            is_cut_short=self._budget.is_cut_short,
        )

    def is_counted_failure(self, drawn: Draw, trial: Trial) -> bool:
        """Counts a run, and says whether it failed. A failure on an unfair input is dropped."""
        if trial.verdict is not Verdict.AC and (doubt := self._runner.oracle.doubt_about(drawn)):
            self._dropped.append(Unsure(doubt))
            return False
        self._counted.append((drawn.size, trial.is_answered))
        self._slowest_ms = max(self._slowest_ms, trial.outcome.run.cpu_ms)
        self._checksums.update(crc32(each.data) for each in boards_of(self._jury, drawn))
        if trial.verdict in (Verdict.AC, Verdict.WA):  # or else not every board was answered
            self._tried += len(drawn.families)
        if trial.is_answered and len(self._answers) < 2:
            self._answers.add(trial.answer.strip())
        return trial.verdict is not Verdict.AC

    def _is_doubtful(self, drawn: Draw) -> bool:
        """Says whether an input may be outside the problem, for all that a validator can tell."""
        problem = self._jury.problem  # a statement may hold a promise that was not noticed
        return problem.doubts_reference or bool(problem.calls) or drawn.made_by is MadeBy.GUESS

    def _answer(self, drawn: Draw, warm: bool) -> bytes | None:
        """Asks for an answer within a short time. Gives None, and notes why, if there is none."""
        if self._obstacle and drawn.size >= self._obstacle.size:
            return None
        try:
            return self._runner.oracle.answer(drawn.data, warm, self._answer_seconds)
        except JudgeError as error:
            if isinstance(error, OutOfResources) and drawn.size:
                self._obstacle = Obstacle(drawn.size, error.message)
            elif self._is_doubtful(drawn):
                self._dropped.append(error)
            else:
                raise
        return None

    def _run_large(self, drawn: Draw) -> Runs:
        """Runs a large input: for crashes and time alone, if the reference cannot keep up."""
        runner = self._runner
        if not runner.oracle.can_answer:
            yield drawn, runner.run_unanswered(drawn.data)
            return
        answer = self._answer(drawn, warm=False)
        if answer is not None and len(drawn.data) > SHORT_BYTES:
            yield drawn, runner.run_fresh(drawn.data, answer)
        elif answer is not None:
            yield drawn, runner.run_and_confirm(drawn.data, answer=answer)
        elif not self._is_doubtful(drawn) and not self._jury.problem.interactor:
            # Only a validator can say that an input is fair, where the reference does not.
            yield drawn, runner.run_unanswered(drawn.data)

    def fixed(self, round: Round) -> Runs:
        """Tries some of the problem's fixed inputs."""
        from judge._jury.given_inputs import fixed_data

        for index in round.draws:
            try:
                data = fixed_data(self._jury.problem.inputs.fixed[index])
            except JudgeError as error:
                self._dropped.append(error)
            else:
                yield from self._run_large(Draw(data, MadeBy.AUTHOR, (FIXED_FAMILY,)))

    def worst_case(self, seed: int) -> Runs:
        """Tries at full size the pattern of input that costs the program most."""
        from judge._stress.worst_case import at_full_size, costliest_pattern

        found = costliest_pattern(self._runner, seed)
        if found and found.ratio > 1 and (drawn := at_full_size(self._jury, found, seed)):
            yield from self._run_large(drawn)

    def climb(self, families: Sequence[str], seed: int, round: Round) -> Runs:
        """Tries ever larger inputs. With half its time gone, it goes straight to the largest.

        That one is tried whatever the time, since a search that missed it would say little.
        """
        first_half = self._budget.share(0.5)
        for step, (index, size) in enumerate(zip(round.draws, round.sizes, strict=True)):
            budget = Budget() if step == len(round.sizes) - 1 else first_half
            own = round.families[step : step + 1] or families
            one = Round(0, range(index, index + 1), (size,))
            for drawn in runs_of(self._jury, own, seed, one, budget):
                yield from self._run_large(drawn)

    def _may_go_unanswered(self, drawn: Draw) -> bool:
        """Says whether an input may ask more of the reference than it can give."""
        return self._is_doubtful(drawn) or drawn.made_by is not MadeBy.AUTHOR

    def _solved(self, draws: Iterator[Draw]) -> Iterator[tuple[Draw, bytes | None]]:
        """Gives each input with its answer, if the reference is sure to have one."""
        for drawn in draws:
            # Another program is asked later: it may be found unfit to run warm in mid-burst.
            is_later = self._runner.setup.against or self._may_go_unanswered(drawn)
            yield drawn, None if is_later else self._runner.oracle.answer(drawn.data)

    def _run_for_crashes(self, drawn: Draw) -> tuple[Draw, Trial]:
        """Runs an input that nothing can answer. Only a fresh run's failure counts."""
        trial = self._runner.run_unanswered(drawn.data, warm=True)
        is_hint = self._runner.is_warm and trial.verdict not in (Verdict.AC, Verdict.TLE)
        return drawn, self._runner.run_unanswered(drawn.data) if is_hint else trial

    def stretch(self, families: Sequence[str], seed: int, round: Round) -> Runs:
        """Runs many inputs, warm where that is possible."""
        number, runner = round.number, self._runner
        check_cold = number in (0, 8) or number % _COLD_CHECK_EVERY == _COLD_CHECK_EVERY - 1
        draws = runs_of(self._jury, round.families or families, seed, round, self._budget)
        if not runner.oracle.can_answer:
            yield from map(self._run_for_crashes, draws)
            return
        for drawn, answer in _ahead(self._solved(draws)):
            if self._counted and not self._budget.has_time():
                return
            if self._may_go_unanswered(drawn):
                if round.only_size and (len(drawn.data) > SHORT_BYTES or self._obstacle):
                    yield from self._run_large(drawn)
                    continue
                if (answer := self._answer(drawn, warm=True)) is None:
                    continue
            yield drawn, runner.run_and_confirm(drawn.data, check_cold and not self._tried, answer)


def run_round(
    setup: Setup,
    families: Sequence[str],
    seed: int,
    round: Round,
    budget: Budget,
    obstacle: Obstacle | None = None,
) -> RoundResult:
    """Runs the program on a round's boards, until it fails or the time is up."""
    runner = _RoundRunner(runner_for(setup), obstacle, budget)
    if round.is_fixed:
        runs = runner.fixed(round)
    elif round.seeks_worst_case:
        runs = runner.worst_case(seed)
    else:
        runs = (runner.climb if round.sizes else runner.stretch)(families, seed, round)
    for drawn, trial in runs:
        if runner.is_counted_failure(drawn, trial):
            return runner.result(drawn, trial)
    return runner.result()
