"""Judges submissions: builds them, runs their cases on all workers, and looks into failures."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from judge._model.errors import JudgeError, UsageError
from judge._model.problem import Case, Problem
from judge._model.results import Judgement, Submission
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._pool.base import Pool
from judge._pool.choose import Workers
from judge._programs.program import CompileError
from judge._workflows.case_runs import Judged, judge_cases
from judge._workflows.case_selection import select_cases
from judge._workflows.entrants import (
    Options,
    Readiness,
    find_sources,
    make_ready,
    read_entrant,
    short_names,
    unenforced,
)
from judge._workflows.progress import Progress, unwatched
from judge._workflows.scoreboard import Scoreboard
from judge._workflows.tester import Setup

if TYPE_CHECKING:
    from judge._workflows.journal import Journal

Entrant = tuple[Submission, Setup]


@dataclass(frozen=True)
class Plan:
    options: Options = field(default_factory=Options)
    workers: Workers = field(default_factory=Workers)
    cases: Path | None = None
    groups: Sequence[str] = ()
    fail_fast: bool = False
    every_case: bool = False
    resume: Path | None = None


def _run_cases(setup: Setup, cases: list[Case], host: bool) -> list[Judged] | Readiness:
    """A fault in one submission's task is that submission's, and stops no other."""
    language = setup.recipe.source.language.id
    try:
        return judge_cases(setup, cases, host)
    except CompileError as error:
        return Readiness(language, (), Verdict.CE, error.reason, error.output)
    except UsageError:
        raise
    except JudgeError as error:
        return Readiness(language, (), Verdict.JE, error.message)


class _Session:
    def __init__(self, cases: list[Case], plan: Plan, pool: Pool, progress: Progress) -> None:
        self._cases, self._plan, self._pool, self._progress = cases, plan, pool, progress
        self.boards: list[Scoreboard] = []
        self.journal: Journal | None = None

    def build(self, entrants: list[Entrant]) -> None:
        what = Msg("Compiling")
        self._progress(what, 0, len(entrants))
        tasks = [partial(make_ready, setup.recipe) for _, setup in entrants]
        for done, (position, readiness) in enumerate(self._pool.each(tasks), 1):
            readiness.record_in(entrants[position][0])
            self._progress(what, done, len(entrants))
        for submission, setup in entrants:
            if not submission.rejected:
                self.boards.append(
                    Scoreboard(submission, setup, self._plan.fail_fast, self._plan.every_case)
                )
                if self.journal:
                    self.journal.restore(self.boards[-1])

    def _submit(self, board: Scoreboard, indexes: list[int], alone: bool) -> None:
        cases = [self._cases[index] for index in indexes]
        task = partial(_run_cases, board.setup, cases, bool(self._plan.workers.cluster))
        self._pool.submit((board, indexes, alone), task)

    def _collect(self) -> None:
        (board, indexes, alone), results = self._pool.result()
        if isinstance(results, Readiness):
            results.record_in(board.submission)
            self.boards = [each for each in self.boards if each is not board]
            return
        board.record(indexes, results, alone)
        if self.journal:
            self.journal.record(board, indexes, results, alone)
        total = len(self.boards) * len(self._cases)
        self._progress(Msg("Judging"), total - sum(each.remaining for each in self.boards), total)

    def run(self) -> None:
        pool = self._pool
        while True:
            for board in self.boards:
                while pool.has_room and (indexes := board.take(pool.size)):
                    self._submit(board, indexes, alone=pool.size == 1)
            if not pool.busy:
                doubts = ((board, board.in_doubt()) for board in self.boards)
                if not (
                    doubt := next(((b, index) for b, index in doubts if index is not None), None)
                ):
                    return
                self._submit(doubt[0], [doubt[1]], alone=True)
            self._collect()

    def investigate(self) -> None:
        from judge._workflows.investigation import investigate_case, save_finding

        failed, tasks = [], []
        for board in self.boards:
            seen, index = board.submission.failure, board.first_failure
            if seen and index is not None and seen.verdict is not Verdict.JE:
                failed.append(board.submission)
                tasks.append(partial(investigate_case, board.setup, self._cases[index], seen))
        self._progress(Msg("Shrinking"), 0, len(failed))
        for done, (position, (failure, finding)) in enumerate(self._pool.each(tasks), 1):
            failed[position].failure = failure
            failed[position].finding = finding and save_finding(finding, self._plan.options.save)
            self._progress(Msg("Shrinking"), done, len(failed))


def judge_entrants(
    judgement: Judgement, entrants: list[Entrant], cases: list[Case], plan: Plan, progress: Progress
) -> None:
    """Fills in the entrants' submissions, as far as it gets before an interruption."""
    with plan.workers.open(len(entrants) * len(cases)) as pool:
        judgement.unenforced = unenforced(plan.options, pool)
        session = _Session(cases, plan, pool, progress)
        if plan.resume:
            from judge._workflows.journal import Journal

            session.journal = Journal(plan.resume, judgement.problem, cases)
        try:
            session.build(entrants)
            session.run()
        finally:
            for board in session.boards:
                board.publish()
            if session.journal:
                session.journal.close()
        if plan.options.shrink and any(board.first_failure is not None for board in session.boards):
            session.investigate()


def _entrants(judgement: Judgement, paths: Sequence[Path], plan: Plan) -> list[Entrant]:
    problem, files, entrants = judgement.problem, find_sources(paths), []
    for path, name in zip(files, short_names(files), strict=True):
        submission = Submission(str(path), name, "unknown", problem.limits, total=0)
        try:
            setup = read_entrant(problem, path, plan.options, plan.cases)
            submission.language, submission.limits = setup.recipe.source.language.id, setup.limits
            entrants.append((submission, setup))
        except UsageError as error:
            if path in paths:  # one found in a folder is that member's fault, not the caller's
                raise
            Readiness("unknown", (), Verdict.CE, error.message).record_in(submission)
        judgement.submissions.append(submission)
    return entrants


def judge_files(
    problem: Problem, paths: Sequence[Path], plan: Plan, progress: Progress = unwatched
) -> Judgement:
    judgement = Judgement(problem)
    entrants = _entrants(judgement, paths, plan)
    try:
        cases, notes = select_cases(problem, plan.cases, plan.groups, plan.workers, progress)
        judgement.problem = replace(problem, warnings=(*problem.warnings, *notes))
        for submission in judgement.submissions:
            submission.total = len(cases)
        judge_entrants(judgement, entrants, cases, plan, progress)
    except KeyboardInterrupt:
        judgement.interrupted = True
    return judgement
