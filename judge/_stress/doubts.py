"""Notices a generator or a reference that would make the result of a search mislead."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from judge._judging.runner import runner_for
from judge._judging.settings import Setup
from judge._jury.draws import cheap_boards
from judge._jury.jury import Jury
from judge._model.errors import RANGE_UNTESTED, JudgeError
from judge._model.problem import Command
from judge._model.text import Msg
from judge._stress.rounds import MOST_CHECKSUMS, RoundResult

_FEW_DRAWS = 20
_MIDDLING_SIZE = 30


def has_any_answer(setup: Setup, families: Sequence[str]) -> bool:
    """Says whether the reference prints anything on a range of small inputs."""
    runner = runner_for(setup)
    boards = cheap_boards(runner.jury, families, _FEW_DRAWS)
    return any(runner.oracle.answer(board.data).strip() for board in boards)


def doubts_about_replay(jury: Jury, family: str) -> Iterator[Msg]:
    """Warns of a generator program that makes other inputs when it is given the same seed again."""
    if isinstance(jury.families.get(family), Command):
        with suppress(JudgeError):  # this is only a doubt, which must not cost the counterexample
            for index in range(2):
                if len({jury.generate(family, 0, index, _MIDDLING_SIZE) for _ in range(2)}) > 1:
                    yield Msg("The generator ignores its seed, so a replay will try other inputs.")
                    return


def doubts_about_reference(tried: RoundResult) -> Iterator[Msg]:
    """Tells of the inputs that the reference gave no answer to."""
    if tried.obstacle:
        yield Msg(
            "The reference cannot keep up from size {size} on, so answers were not compared "
            "there: {cause}",
            size=tried.obstacle.size,
            cause=tried.obstacle.cause,
        )
    if tried.dropped:
        yield Msg(
            "{count:input|inputs} had no sure answer, may be invalid, and did not count: {cause}",
            count=tried.dropped,
            cause=tried.why_dropped,
        )
    if tried.has_overflowed:
        yield RANGE_UNTESTED


def doubts_about_clean_result(jury: Jury, tried: RoundResult) -> Iterator[Msg]:
    """Warns of whatever else makes "no failure" mean less than it seems to."""
    if jury.problem.inputs.seeks_bounds and not tried.largest_size:
        yield Msg("No input at the bounds was tried, so overflow and speed were little tested.")
    repeats_itself = len(tried.checksums) * 2 < min(tried.tried, MOST_CHECKSUMS)
    if repeats_itself and jury.problem.inputs.generators and not jury.problem.inputs.seeks_bounds:
        yield Msg(
            "The generator repeats itself: it made only {count:different input|different inputs}.",
            count=len(tried.checksums),
        )
    elif len(tried.answers) == 1 and tried.tried >= _FEW_DRAWS and jury.needs_answers:
        yield Msg("The answer was the same on every input, so little has been tested.")
