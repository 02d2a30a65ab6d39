"""Shrinks a failing input with a real program, and confirms the result cold."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import ne

from judge._explain.inquiry import Inquiry, step_failed
from judge._inputs.shrink.shrinker import Boards, Shrinker
from judge._judging.case_runs import describe_failure
from judge._judging.runner import DIFFERS_WARM, Runner
from judge._jury.checkers.check import check
from judge._jury.draws import Draw, MadeBy
from judge._jury.jury import Jury
from judge._model.budget import Budget
from judge._model.errors import InputError, JudgeError
from judge._model.problem import content, size_of
from judge._model.results import Trial
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._search.shrink_steps import ShrinkSteps, given_inputs, steps_for
from judge._search.shrinking import ANSWER_SECONDS, StillFails

_TRIES, _SLOW_TRIES = 4000, 300
_SECONDS, _HANG_SECONDS, _GIVEN_SECONDS = 15, 5, 20
_HANG_LIMIT_SECONDS = 0.25
_MOST_TESTS = 20
_LARGE_BYTES = 16 * 1024
_MOST_KEPT_TRIALS, _KEPT_TRIAL_BYTES = 500, 4096
UNSTEADY = Msg(
    "Its output changes from run to run on the same input, so this was not shrunk. "
    "Look for memory that is read before it is set, an index out of bounds, or random numbers."
)
_EXCEPTION = re.compile(rb"\b\w+(?:Error|Exception)\b|(?<=AddressSanitizer: )[\w-]+")


@dataclass(frozen=True)
class Shrunk:
    """The smallest failure that was found, and what was learnt on the way."""

    smallest: Trial
    steps: int
    board: int | None  # the index of the original's board at which it failed, if that is certain
    out_of_budget: bool
    tried: tuple[Trial, ...]  # some of the small inputs that were tried
    fault: Exception | None  # what the problem's own shrinking code raised


def failure_signature(trial: Trial) -> object:
    """Gives what two failures share if they are the same failure."""
    if trial.verdict is not Verdict.RE:
        return trial.verdict, trial.outcome.hint is None  # a near miss may be no failure at all
    return trial.outcome.reason, _EXCEPTION.findall(trial.outcome.run.errors)[-1:]


def is_steady(runner: Runner, trial: Trial) -> bool:
    """Says whether the program does the same again on the same input."""
    if trial.verdict in (Verdict.TLE, Verdict.MLE, Verdict.OLE):
        return True  # too costly to repeat
    is_native = runner.starts_quickly and not runner.is_warm
    for _ in range(9 if is_native else 2):
        again = runner.run_again(trial)
        if again.verdict is not trial.verdict:
            return False
        if trial.verdict is Verdict.WA and again.output != trial.output:
            return False
    return True


def _checker_accepts_answer(jury: Jury, trial: Trial) -> bool:
    """Says whether the problem has a checker, and that takes the expected output for right."""
    if not jury.problem.answers.checker or jury.problem.interactor:
        return False
    return check(jury, trial.input, trial.answer, trial.answer)[0] is Verdict.AC


class _Attempt:
    """One go at shrinking.

    With `trust_warm` it takes warm runs at their word, and calls a program hung well before its
    limit, so its result has to be confirmed.
    """

    def __init__(
        self, runner: Runner, failure: Trial, steps: ShrinkSteps, trust_warm: bool
    ) -> None:
        self._steps = steps
        self._runner, self._jury, self._failure = runner, runner.jury, failure
        self._hangs = failure.verdict is Verdict.TLE
        self._runs_warm = trust_warm and not self._hangs
        self._limits = runner.setup.limits
        if trust_warm and self._hangs:
            seconds = min(self._limits.seconds, _HANG_LIMIT_SECONDS)
            self._limits = replace(self._limits, seconds=seconds)
        self._tried: list[Trial] = []
        self._checks_answers = failure.verdict is Verdict.WA and _checker_accepts_answer(
            runner.jury, failure
        )

    def _try(self, data: bytes) -> Trial:
        """Runs the program on an input, with an answer unless the failure had none."""
        runner, warm = self._runner, self._runs_warm
        if not self._failure.is_answered:
            return runner.run_unanswered(data, self._limits, warm)
        answer = runner.oracle.answer(data, warm, ANSWER_SECONDS)
        run = runner.run_warm if warm else runner.run_fresh
        return run(data, answer=answer, limits=self._limits)

    def _confirmed(self, data: bytes) -> Trial:
        """Runs the smallest input cold. The reference may now be able to answer it."""
        if self._failure.is_answered:
            return self._runner.run_fresh(data)
        try:
            answer = self._runner.oracle.answer(data, seconds=ANSWER_SECONDS)
        except JudgeError:
            return self._runner.run_unanswered(data)
        return self._runner.run_fresh(data, answer)

    def _same_failure(self, data: bytes) -> Trial | None:
        """Runs the program, and gives the trial if it fails as it did on the original."""
        trial = self._try(data)
        is_small = len(trial.input) + len(trial.output) < _KEPT_TRIAL_BYTES
        if is_small and trial.is_answered and len(self._tried) < _MOST_KEPT_TRIALS:
            self._tried.append(trial)
        if failure_signature(trial) != failure_signature(self._failure):
            return None
        # An input on which the checker rejects the reference too is outside the problem.
        is_fair = not self._checks_answers or _checker_accepts_answer(self._jury, trial)
        return trial if is_fair else None

    def run(self, budget: Budget) -> Shrunk:
        """Shrinks as far as the budget allows, and runs the result cold."""
        runner, jury, steps = self._runner, self._jury, self._steps
        boards = jury.structure.parse(self._failure.input)
        tries = _TRIES if runner.starts_quickly else _SLOW_TRIES
        budget = budget.part(_HANG_SECONDS if self._hangs else _SECONDS, tries)
        is_own = jury.problem.inputs.shrinker is not None
        fails = StillFails(runner.oracle, self._same_failure, steps.authors_inputs)
        shrinker = Shrinker(boards, fails, budget, steps.order, best_first=is_own)
        prefix, fault = shrinker.shortest_prefix(), None
        try:
            shrinker.shrink(steps.smaller, steps.fresh, fresh_first=self._hangs or not is_own)
        except Exception as error:  # the steps taken so far still stand
            fault = error
        smallest = self._failure
        if shrinker.steps:
            smallest = self._confirmed(jury.clean(jury.structure.dump(shrinker.boards)))
        board = prefix - 1 if prefix else None
        if self._hangs and board is not None and shrinker.boards != [boards[board]]:
            board = None  # under the shortened limit, a board that is only slow looks the same
        return Shrunk(
            smallest=smallest,
            steps=shrinker.steps,
            board=board,
            out_of_budget=shrinker.exhausted,
            tried=tuple(self._tried),
            fault=fault,
        )


def _shorter_failure(inquiry: Inquiry, inputs: Sequence[bytes], length: int) -> Trial | None:
    """Finds the shortest of the authors' inputs under a length that fails, in whatever way."""
    runner, budget = inquiry.runner, inquiry.budget.part(_SECONDS)
    for data in sorted((each for each in inputs if len(each) < length), key=len):
        if not budget.has_time():
            break
        with suppress(JudgeError):
            trial = runner.run_and_confirm(data)
            has_failed = trial.verdict not in (Verdict.AC, Verdict.JE)
            if has_failed and not runner.oracle.doubt_about(Draw(data, MadeBy.AUTHOR)):
                return trial
    return None


def _given_inputs(inquiry: Inquiry) -> list[bytes]:
    """Gathers a collection's own inputs, and leaves most of the time for shrinking."""
    return given_inputs(inquiry.jury, inquiry.budget.share(0.4).part(_GIVEN_SECONDS))


def _or_shorter(inquiry: Inquiry, steps: ShrinkSteps, shrunk: Shrunk) -> Shrunk:
    """Starts again from any shorter input of the authors' that fails in another way."""
    other = _shorter_failure(inquiry, steps.authors_inputs, len(shrunk.smallest.input))
    if not other:
        return shrunk
    again = _Attempt(inquiry.runner, other, steps, trust_warm=True).run(inquiry.budget)
    is_same = failure_signature(again.smallest) == failure_signature(other)
    if not is_same or len(again.smallest.input) > len(other.input):
        again = replace(again, smallest=other)
    return replace(again, steps=shrunk.steps + 1 + again.steps)


def _left_unshrunk(inquiry: Inquiry, why: Msg) -> Inquiry:
    """Gives up shrinking, though any shorter failing input of the authors' is taken."""
    if inquiry.problem.provenance.doubts_inputs and not inquiry.case.name:
        inputs = _given_inputs(inquiry)
        if other := _shorter_failure(inquiry, inputs, len(inquiry.smallest.input)):
            inquiry = inquiry.found(smallest=other, steps=1, out_of_budget=True)
            return inquiry.settled(UNSTEADY) if why is UNSTEADY else inquiry.settled()
    return inquiry.settled(why)


def _short_start(inquiry: Inquiry) -> Trial:
    """Gives a short case that fails as a large input did, if there is one, or else that input.

    Each try on a large input is slow, so shrinking from it can use up the time and get nowhere.
    """
    runner, original = inquiry.runner, inquiry.original
    is_large = len(original.input) > _LARGE_BYTES and inquiry.is_one_board
    if not is_large or original.verdict in (Verdict.TLE, Verdict.MLE):
        return original
    budget = inquiry.budget.share(0.3).part(_HANG_SECONDS)
    for case in sorted(inquiry.other_cases, key=lambda case: size_of(case.input)):
        if size_of(case.input) >= len(original.input) or not budget.has_time():
            break
        if case.answer is not None:
            trial = runner.run_and_confirm(content(case.input), answer=content(case.answer))
            if failure_signature(trial) == failure_signature(original):
                return trial
    return original


def _is_slow_on_a_large_input(inquiry: Inquiry) -> bool:
    """Says whether the input's size is the likely cause, so that shrinking would show nothing."""
    trial = inquiry.original
    is_large = len(trial.input) > _LARGE_BYTES and inquiry.is_one_board
    is_described = (
        inquiry.problem.inputs.description is not None or inquiry.problem.inputs.seeks_bounds
    )
    return is_described and is_large and trial.verdict in (Verdict.TLE, Verdict.MLE)


def _nearest_pass(shrunk: Shrunk) -> bytes | None:
    """Finds, among the inputs that were tried, one that passes and differs in a single word."""
    words = shrunk.smallest.input.split()
    for trial in reversed(shrunk.tried):
        others = trial.input.split()
        is_alike = len(others) == len(words) and sum(map(ne, words, others)) == 1
        if is_alike and trial.verdict is Verdict.AC:
            return trial.input
    return None


def shrink(inquiry: Inquiry) -> Inquiry:
    """Finds the smallest input that fails in the same way."""
    if not inquiry.is_open:
        return inquiry
    runner, original, start = inquiry.runner, inquiry.original, _short_start(inquiry)
    if not is_steady(runner, start):
        return _left_unshrunk(inquiry, UNSTEADY)
    if _is_slow_on_a_large_input(inquiry):
        return _left_unshrunk(inquiry, Msg("It fails on a large input, which was not shrunk."))
    signature, notes = failure_signature(original), []
    steps = steps_for(
        runner.jury,
        runner.jury.structure.parse(start.input),
        inquiry.other_cases,
        _given_inputs(inquiry),
    )
    inquiry = replace(inquiry, layout=steps.layout)
    shrunk = _Attempt(runner, start, steps, trust_warm=True).run(inquiry.budget)
    if failure_signature(shrunk.smallest) != signature:
        if runner.is_warm and original.verdict is not Verdict.TLE:
            notes.append(DIFFERS_WARM)
        runner.go_cold()
        shrunk = _Attempt(runner, start, steps, trust_warm=False).run(inquiry.budget)
    if start is not original:
        shrunk = replace(shrunk, steps=shrunk.steps + 1, board=None)
    if failure_signature(shrunk.smallest) != signature or not is_steady(runner, shrunk.smallest):
        return _left_unshrunk(inquiry, UNSTEADY)
    if not inquiry.case.name:  # a case's verdict is explained by a failure of the same kind
        shrunk = _or_shorter(inquiry, steps, shrunk)
    if shrunk.out_of_budget:
        notes.append(Msg("Shrinking stopped at its budget, so a smaller input may exist."))
    if shrunk.steps and not (inquiry.problem.can_validate or inquiry.problem.inputs.description):
        notes.append(
            Msg("There is no validator, so the shrunk input may be outside the constraints.")
        )
    if shrunk.fault:
        inquiry = inquiry.warned(step_failed(Msg("Shrinking"), shrunk.fault))
    was_cut_short = shrunk.out_of_budget or bool(shrunk.fault)
    inquiry = inquiry.found(
        smallest=shrunk.smallest, steps=shrunk.steps, out_of_budget=was_cut_short
    )
    inquiry = inquiry.found(near_pass=_nearest_pass(shrunk))
    failure = describe_failure(inquiry.jury, inquiry.case.name, original, shrunk.board)
    return replace(inquiry.noted(*notes), failure=failure, nearby=shrunk.tried)


def _tests_in(inquiry: Inquiry) -> list[bytes]:
    """Splits the smallest failing input into tests, if each is known to be valid by itself."""
    jury, data = inquiry.jury, inquiry.smallest.input
    if inquiry.problem.inputs.batch or not (jury.described and inquiry.finding.is_valid):
        return jury.structure.parse(data)
    try:
        tests = list(map(jury.clean, jury.described.tests(data)))
        answers = [
            inquiry.runner.oracle.answer(test, True, ANSWER_SECONDS) for test in tests[:_MOST_TESTS]
        ]
    except (InputError, JudgeError):
        return [data]
    # Lines that repeat, such as a list of points, are tests only if each has its own answer.
    words = inquiry.smallest.answer.split()
    is_separate = sum(len(answer.split()) for answer in answers) == len(words)
    return tests if is_separate and answers and words[:1] == answers[0].split()[:1] else [data]


def explain_several_boards(inquiry: Inquiry) -> Inquiry:
    """Says first of all why the smallest failing input still holds more than one board."""
    if not inquiry.is_open or inquiry.finding.out_of_budget or not inquiry.smallest.is_answered:
        return inquiry
    boards = _tests_in(inquiry)
    if len(boards) == 1:
        return inquiry
    note = _why_several(inquiry.runner, inquiry.smallest, boards)
    return inquiry.found(notes=(note, *inquiry.finding.notes))


def _why_several(runner: Runner, trial: Trial, boards: Boards) -> Msg:
    """Tells a slow program, one that loses count, and one that keeps state, apart."""
    if trial.verdict is Verdict.TLE:
        return Msg("It takes these {count} tests together to run out of time.", count=len(boards))
    stops_early = trial.verdict is Verdict.WA and len(trial.output.split()) < len(
        trial.answer.split()
    )
    if stops_early or any(
        runner.run_fresh(board).verdict is not Verdict.AC for board in dict.fromkeys(boards)
    ):
        return Msg(
            "It takes {count} tests to fail in this way. "
            "Check that it answers as many tests as the input has.",
            count=len(boards),
        )
    return Msg(
        "It takes these {count} tests in a row; each passes alone. "
        "Look for something that is left over from one test to the next, or that depends on the "
        "test's number.",
        count=len(boards),
    )
