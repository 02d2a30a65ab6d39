"""Names a mistake only when the program does what a model of it does on every input tried."""

from collections.abc import Iterator, Sequence
from itertools import islice

from judge._explain.inquiry import Inquiry
from judge._explain.patterns import answers_in, trivial_pattern
from judge._judging.runner import Runner
from judge._jury.checkers.comparison import difference
from judge._jury.draws import MODEL_COST, cheap_boards, everyday_families
from judge._jury.jury import Jury
from judge._model.puzzle import Mistake, Model, Unpredictable
from judge._model.results import Diagnosis, Trial
from judge._model.runs import Verdict

Prediction = list[bytes] | Unpredictable
_LEAST_TELLING = 15  # inputs on which the model is wrong
_QUOTA, _SLOW_QUOTA = 100, 30  # inputs on which it is wrong, and as many on which it is right
_AIMED_SIZE = 12
_COSTLIEST_FAILURE = 20 * MODEL_COST
_DRAWS = 1500
_SURPRISING_BOARDS = 10


def predict(jury: Jury, model: Model, board: bytes) -> Prediction:
    """Gives the words that a program with this mistake would print."""
    printed = jury.functions.guard(jury.problem.teaching.mistakes, model, board.decode())
    return printed if isinstance(printed, Unpredictable) else printed.encode().split()


def agrees(jury: Jury, prediction: Prediction, output: bytes) -> bool:
    """Says whether an output is the predicted one. With a checker, only its start is predicted."""
    if isinstance(prediction, Unpredictable):
        return False
    if jury.problem.arbiter:
        return prediction == output.split()[: len(prediction)]
    return not difference(
        b" ".join(prediction), b" ".join(output.split()), jury.problem.answers.checker_args
    )


def _boards(jury: Jury, families: Sequence[str], largest: int = 30) -> Iterator[bytes]:
    """Yields the boards that models are tried on."""
    return (each.data for each in cheap_boards(jury, families, _DRAWS, largest))


class _Suspect:
    """A mistake, and those of its models that the program has not yet contradicted."""

    def __init__(self, jury: Jury, mistake: Mistake) -> None:
        self.mistake, self._jury = mistake, jury
        self._models = list(mistake.models)
        self._checked = 0  # trials that the first model has been held against
        self._last: tuple[Model, bytes, Prediction] | None = None

    def prediction(self, board: bytes) -> Prediction:
        """Gives what the first model that is left predicts for a board."""
        if not self._last or self._last[:2] != (self._models[0], board):
            self._last = self._models[0], board, predict(self._jury, self._models[0], board)
        return self._last[2]

    def _explains(self, trial: Trial) -> bool:
        """Says whether that model predicts what the program did."""
        prediction = self.prediction(trial.input)
        if prediction is Unpredictable.CRASH:
            return trial.verdict is Verdict.RE
        if prediction is Unpredictable.WRONG:
            return trial.verdict is Verdict.WA and len(trial.output.split()) == len(
                trial.answer.split()
            )
        return trial.verdict in (Verdict.AC, Verdict.WA) and agrees(
            self._jury, prediction, trial.output
        )

    def survives(self, trials: list[Trial]) -> bool:
        """Drops the models that the trials contradict, and says whether any is left."""
        # Newest first: the trial that ended one model tends to end the next as well.
        while self._models and not all(map(self._explains, reversed(trials[self._checked :]))):
            del self._models[0]
            self._checked = 0
        self._checked = len(trials)
        return bool(self._models)


def _narrow_down(
    runner: Runner, suspects: list[_Suspect], failures: list[Trial]
) -> tuple[list[_Suspect], list[Trial]]:
    """Runs the program until at most one suspect is left, and that one has been tested well.

    General boards alternate with boards from each suspect's own families. One is run only if it
    tells suspects apart, or helps to fill a quota: boards on which the leading model is wrong
    ("telling" ones), and general boards on which it is right.
    """
    jury, trials, families = runner.jury, list(failures), everyday_families(runner.jury)
    quota = _QUOTA if runner.starts_quickly else _SLOW_QUOTA
    aimed = {
        suspect: _boards(jury, suspect.mistake.families or families[:1], _AIMED_SIZE)
        for suspect in suspects
    }
    seen, telling, plain = {trial.input for trial in trials}, len(trials), 0
    for general in _boards(jury, families):
        boards = [general]
        if telling < quota or len(suspects) > 1:
            boards += filter(None, (next(aimed[suspect], None) for suspect in suspects))
        for board in boards:
            if board in seen:
                continue
            seen.add(board)
            leading, *others = [suspect.prediction(board) for suspect in suspects]
            is_telling = not agrees(jury, leading, jury.solve(board))
            fills_quota = telling < quota if is_telling else plain < quota and board is general
            if not fills_quota and all(other == leading for other in others):
                continue
            trials.append(runner.run_warm(board))
            telling, plain = telling + is_telling, plain + (not is_telling)
            suspects = [suspect for suspect in suspects if suspect.survives(trials)]
            if not suspects or (len(suspects) == 1 and min(telling, plain) >= quota):
                return suspects, trials
    return suspects, trials


def _is_trivial(jury: Jury, trials: list[Trial]) -> bool:
    """Says whether a constant or a bound explains the outputs as well as any model could."""
    has_crashed = any(trial.verdict is Verdict.RE for trial in trials)
    return not has_crashed and trivial_pattern(answers_in(jury, trials)) is not None


def _surprising_boards(jury: Jury, suspect: _Suspect, trials: list[Trial]) -> list[bytes]:
    """Finds boards on which the model predicts an output that the program has not given yet."""
    outputs = [trial.output.split() for trial in trials]
    families = suspect.mistake.families or everyday_families(jury)
    boards = _boards(jury, families, largest=100)
    surprising = (board for board in boards if suspect.prediction(board) not in outputs)
    return list(islice(surprising, _SURPRISING_BOARDS))


def _diagnose(runner: Runner, failures: list[Trial], survey: Sequence[Trial]) -> Diagnosis | None:
    """Finds the one known mistake that predicts every output, if a constant or a bound does not."""
    jury = runner.jury
    distinct = {trial.input: trial for trial in failures}.values()
    trials = [trial for trial in distinct if jury.structure.cost(trial.input) <= _COSTLIEST_FAILURE]
    suspects = [_Suspect(jury, mistake) for mistake in jury.mistakes]
    suspects = [suspect for suspect in suspects if suspect.survives(trials)]
    if not trials or not suspects:
        return None
    suspects, trials = _narrow_down(runner, suspects, trials)
    if len(suspects) != 1:
        return None
    [suspect], tried = suspects, {trial.input for trial in trials}
    trials += [trial for trial in survey if trial.input not in tried]
    if suspect.survives(trials) and _is_trivial(jury, trials):
        trials += map(runner.run_warm, _surprising_boards(jury, suspect, trials))
    wrong = sum(trial.verdict is not Verdict.AC for trial in trials)
    if wrong < _LEAST_TELLING or not suspect.survives(trials) or _is_trivial(jury, trials):
        return None
    mistake = suspect.mistake
    return Diagnosis(mistake.name, mistake.advice, len(trials), wrong, mistake.title)


def name_mistake(inquiry: Inquiry) -> Inquiry:
    """Looks for the known mistake that explains every output."""
    if not inquiry.problem.teaching.mistakes or not inquiry.may_have_a_name:
        return inquiry
    failures = [*inquiry.refutations, inquiry.smallest]
    if inquiry.failure.board:
        board = inquiry.jury.structure.parse(inquiry.original.input)[inquiry.failure.board - 1]
        if board != inquiry.smallest.input:
            failures.insert(0, inquiry.runner.run_warm(board))
    return inquiry.found(
        diagnosis=_diagnose(inquiry.runner, failures, inquiry.survey), diagnosed=True
    )
