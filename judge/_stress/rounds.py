"""Runs a round of stress: a fixed stretch of one seed's boards, the same whoever runs it."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar
from zlib import crc32

from judge._judging.runner import Runner, runner_for
from judge._judging.settings import Setup
from judge._jury.overflow import Overflowed
from judge._model.errors import JudgeError, OutOfResources
from judge._model.results import Trial
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._stress.draws import Pack, runs_of
from judge._stress.schedule import Round

T = TypeVar("T")
FIXED_FAMILY = "fixed"  # what a report says that a fixed input came from
MOST_CHECKSUMS = 5000  # enough to notice a generator that repeats itself
ANSWER_SECONDS = 3  # that the reference may take, unless the time limit is longer
_BURST_SECONDS = 0.02
_SHORT_INPUT_BYTES = 64 * 1024  # beyond which a warm runtime saves nothing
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
    families: tuple[str, ...] = ()  # of the failing input's boards
    checksums: frozenset[int] = frozenset()  # of the boards that passed
    answers: frozenset[int] = frozenset()  # checksums of their answers, until two differ
    has_answers: bool = False  # one of those was not blank
    largest_size: int = 0
    largest_compared: int = 0  # of the inputs that had an answer
    obstacle: Obstacle | None = None
    dropped: int = 0  # doubtful inputs that had no sure answer
    why_dropped: Msg | None = None  # the first of those
    has_overflowed: bool = False  # the reference did, on one of those
    differs_warm: bool = False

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
            obstacle=lower_of(self.obstacle, later.obstacle),
            dropped=self.dropped + later.dropped,
            why_dropped=self.why_dropped or later.why_dropped,
            has_overflowed=self.has_overflowed or later.has_overflowed,
            differs_warm=self.differs_warm or later.differs_warm,
        )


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


class _RoundRunner:
    """Runs the packs of one round, and adds them up."""

    def __init__(self, runner: Runner, obstacle: Obstacle | None) -> None:
        self._runner, self._jury, self._obstacle = runner, runner.jury, obstacle
        self._answer_seconds = max(ANSWER_SECONDS, runner.setup.limits.seconds)
        self._tried = self._largest_size = self._largest_compared = 0
        self._checksums: set[int] = set()
        self._answers: set[bytes] = set()
        self._dropped: list[Msg] = []
        self._has_overflowed = False

    def _add(self, pack: Pack, trial: Trial) -> None:
        """Counts a run. The boards of one that crashed or hung were not all answered."""
        self._largest_size = max(self._largest_size, pack.largest_size)
        if trial.verdict in (Verdict.AC, Verdict.WA):
            self._tried += len(pack.boards)
        self._checksums.update(map(crc32, pack.boards))
        if trial.is_answered:
            self._largest_compared = max(self._largest_compared, pack.largest_size)
            if len(self._answers) < 2:
                self._answers.add(trial.answer.strip())

    def _result(self, pack: Pack | None = None, failure: Trial | None = None) -> RoundResult:
        """Gives the round's result, which ends with the failure if there is one."""
        return RoundResult(
            tried=self._tried,
            notes=tuple(self._runner.notes),
            failure=failure,
            families=tuple(pack.families) if pack else (),
            checksums=frozenset(self._checksums),
            answers=frozenset(map(crc32, self._answers)),
            has_answers=any(self._answers),
            largest_size=self._largest_size,
            largest_compared=self._largest_compared,
            obstacle=self._obstacle,
            dropped=len(self._dropped),
            why_dropped=next(iter(self._dropped), None),
            has_overflowed=self._has_overflowed,
            differs_warm=self._runner.differs_warm,
        )

    def _is_beyond_reference(self, pack: Pack) -> bool:
        """Says whether the reference has failed to keep up at this size, or at a smaller one."""
        return self._obstacle is not None and pack.largest_size >= self._obstacle.size

    def _answer(self, pack: Pack, data: bytes, warm: bool) -> bytes | None:
        """Asks for an answer within a short time. Gives None, and notes why, if there is none."""
        if self._is_beyond_reference(pack):
            return None
        try:
            return self._runner.answer(data, warm, self._answer_seconds)
        except JudgeError as error:
            if isinstance(error, OutOfResources) and pack.largest_size:
                self._obstacle = Obstacle(pack.largest_size, error.message)
            elif self._is_doubtful(pack):
                self._dropped.append(error.message)
                self._has_overflowed |= isinstance(error, Overflowed)
            else:
                raise
        return None

    def _is_doubtful(self, pack: Pack) -> bool:
        """Says whether an input may be outside the problem, for all that a validator can tell."""
        return self._jury.problem.doubts_reference or any(map(self._jury.is_guessed, pack.families))

    def _is_counted_failure(self, pack: Pack, trial: Trial | None) -> bool:
        """Counts a run, and says whether it failed. A failure on an unfair input is dropped."""
        if (
            trial
            and trial.verdict is not Verdict.AC
            and self._jury.problem.provenance.doubts_inputs
        ):
            from judge._jury.certainty import doubt_about

            if doubt := doubt_about(self._jury, trial.input, is_made_up=pack.largest_size > 0):
                self._dropped.append(doubt)
                return False
        if trial:
            self._add(pack, trial)
        return trial is not None and trial.verdict is not Verdict.AC

    def fixed(self, round: Round) -> RoundResult:
        """Tries some of the problem's fixed inputs."""
        from judge._jury.given_inputs import fixed_data

        for index in round.draws:
            try:
                pack = Pack([fixed_data(self._jury.problem.inputs.fixed[index])], [FIXED_FAMILY], 0)
            except JudgeError as error:
                self._dropped.append(error.message)
                continue
            if self._is_counted_failure(pack, trial := self._run_large(pack)):
                return self._result(pack, trial)
        return self._result()

    def _run_large(self, pack: Pack) -> Trial | None:
        """Runs a large input: for crashes and time alone, if the reference cannot keep up."""
        data, runner = self._jury.structure.dump(pack.boards), self._runner
        answer = self._answer(pack, data, warm=False)
        if answer is None:
            # Only a validator can say that an input is fair, where the reference does not.
            is_fair = not self._is_doubtful(pack) and not self._jury.problem.interactor
            return runner.run_unanswered(data) if is_fair else None
        if len(data) > _SHORT_INPUT_BYTES:
            return runner.run_fresh(data, answer)
        return runner.run_and_confirm(data, answer=answer)

    def climb(
        self, families: Sequence[str], seed: int, round: Round, deadline: float
    ) -> RoundResult:
        """Tries ever larger inputs. When time is up it goes straight to the largest."""
        for step, (index, size) in enumerate(zip(round.draws, round.sizes, strict=True)):
            if time.monotonic() > deadline and step < len(round.sizes) - 1:
                continue
            own = round.families[step : step + 1] or families
            [pack] = runs_of(self._jury, own, seed, Round(0, range(index, index + 1), (size,)))
            trial = self._run_large(pack) if pack.boards else None
            if self._is_counted_failure(pack, trial):
                return self._result(pack, trial)
        return self._result()

    def _solved(self, packs: Iterator[Pack]) -> Iterator[tuple[Pack, bytes, bytes | None]]:
        """Gives each pack with its input and, unless --against is to give it, its answer."""
        for pack in packs:
            if not pack.boards:
                continue
            data = self._jury.structure.dump(pack.boards)
            # Another program is asked later: it may be found unfit to run warm in mid-burst.
            if self._runner.setup.against or self._may_go_unanswered(pack):
                yield pack, data, None
            else:
                yield pack, data, self._jury.solve(data)

    def _may_go_unanswered(self, pack: Pack) -> bool:
        """Says whether these inputs may ask more of the reference than it can give."""
        return self._is_doubtful(pack) or all(map(self._jury.is_described, pack.families))

    def stretch(
        self, families: Sequence[str], seed: int, round: Round, deadline: float
    ) -> RoundResult:
        """Runs many inputs, warm where that is possible."""
        number, runner, families = round.number, self._runner, round.families or families
        check_cold = number in (0, 8) or number % _COLD_CHECK_EVERY == _COLD_CHECK_EVERY - 1
        for pack, data, answer in _ahead(self._solved(runs_of(self._jury, families, seed, round))):
            trial = None
            if not self._may_go_unanswered(pack):
                trial = runner.run_and_confirm(data, check_cold and not self._tried, answer)
            elif round.only_size and (len(data) > _SHORT_INPUT_BYTES or self._obstacle):
                trial = self._run_large(pack)
            elif (answer := self._answer(pack, data, warm=True)) is not None:
                trial = runner.run_and_confirm(data, check_cold and not self._tried, answer)
            if self._is_counted_failure(pack, trial):
                return self._result(pack, trial)
            if time.monotonic() > deadline:
                break
        return self._result()


def run_round(
    setup: Setup,
    families: Sequence[str],
    seed: int,
    round: Round,
    seconds: float,
    obstacle: Obstacle | None = None,
) -> RoundResult:
    """Runs the program on a round's boards, until it fails or `seconds` have passed."""
    runner, deadline = _RoundRunner(runner_for(setup), obstacle), time.monotonic() + seconds
    if round.is_fixed:
        return runner.fixed(round)
    run = runner.climb if round.sizes else runner.stretch
    return run(families, seed, round, deadline)
