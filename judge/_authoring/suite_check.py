"""Proves a suite: it rebuilds to its lock file, and it catches each known mistake."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from judge._explain.diagnosis import agrees, predict
from judge._formats.folder import read_cases
from judge._jury.draws import MODEL_COST
from judge._jury.jury import Jury
from judge._model.problem import Case, Problem, content
from judge._model.progress import Progress
from judge._model.text import Msg
from judge._pool.choose import Workers
from judge._suites.generation import generate_suite
from judge._suites.lock import differences, read_lock
from judge._suites.store import hashes_of

LEAST_BOARDS = 3  # that must catch each mistake
_Board = tuple[str, bytes, bytes]  # its group, its input and its answer


@dataclass(frozen=True)
class Strength:
    """The result of `judge cases --check`."""

    problem: Problem
    cases: int
    changed: list[str] | None  # cases that differ from the lock file; None if there is none
    boards: int  # those cheap enough for the models to be run on
    caught: dict[str, dict[str, int]]  # mistake to group to boards

    @property
    def weak(self) -> list[str]:
        """Names the mistakes that too few boards catch."""
        return [name for name, groups in self.caught.items() if sum(groups.values()) < LEAST_BOARDS]

    @property
    def holds(self) -> bool:
        """Tells whether the suite matches its lock file and catches every mistake."""
        return self.changed == [] and not self.weak


def _catches(problem: Problem, mistake: int, boards: list[_Board]) -> dict[str, int]:
    """Counts, for each group, the boards that a mistake's model gets wrong."""
    jury = Jury(problem)
    model = jury.mistakes[mistake].models[0]
    caught = Counter[str]()
    for group, board, answer in boards:
        if not agrees(jury, predict(jury, model, board), answer):
            caught[group] += 1
    return caught


def _cheap_boards(jury: Jury, cases: list[Case]) -> list[_Board]:
    """Lists the boards of the usual cases that the slow models can be run on."""
    return [
        (
            case.group,
            board,
            jury.solve(board) if jury.problem.inputs.batch else content(case.answer),
        )
        for case in cases
        if not jury.problem.is_optional(case.name)
        for board in jury.structure.parse(content(case.input))
        if jury.structure.cost(board) <= MODEL_COST
    ]


def check_suite(
    problem: Problem, workers: Workers, progress: Progress, written: Path | None = None
) -> Strength:
    """Builds a suite afresh and checks it. The files in `written`, from --out, must match too."""
    jury, locked = Jury(problem), read_lock(problem)
    with workers.open() as pool:
        cases = generate_suite(problem, pool, progress).cases
        boards = _cheap_boards(jury, cases) if jury.mistakes else []
        tasks = [partial(_catches, problem, index, boards) for index in range(len(jury.mistakes))]
        counts = pool.in_order(tasks, partial(progress, Msg("Trying the known mistakes")))
    caught = {mistake.name: count for mistake, count in zip(jury.mistakes, counts, strict=True)}
    changed = None if locked is None else differences(locked, hashes_of(cases))
    if written and changed is not None:
        changed += differences(hashes_of(cases), hashes_of(list(read_cases(written).cases)))
    return Strength(problem, len(cases), changed, len(boards), caught)
