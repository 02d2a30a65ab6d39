"""Judges submissions: builds them, runs their cases on all workers, and looks into failures."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from judge._model.errors import UsageError
from judge._model.problem import Case, Problem
from judge._model.results import UNKNOWN_LANGUAGE, Failure, Finding, Judgement, Submission
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._pool.base import Pool
from judge._pool.choose import Workers
from judge._programs.languages import language_named, language_of
from judge._workflows.case_runs import Judged, judge_cases
from judge._workflows.case_selection import select_cases
from judge._workflows.entrants import (
    Options,
    Readiness,
    find_sources,
    folders_without_sources,
    make_ready,
    read_entrant,
    refused_by,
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


def _run_cases(setup: Setup, cases: list[Case]) -> list[Judged] | Readiness:
    try:
        return judge_cases(setup, cases)
    except UsageError:
        raise
    except Exception as error:
        return refused_by(error, setup.recipe.source.language.id)


def _without_later_failures(
    board: Scoreboard, indexes: list[int], results: list[Judged]
) -> list[Judged]:
    """Only the first failure is shown, and a class's worth of the others would fill the memory."""
    first = board.first_failure
    if first is None or first > indexes[0]:
        return results
    if board.judged[first].result.verdict is Verdict.TLE and first not in board.settled:
        return results
    return [replace(each, failure=None) if each.failure else each for each in results]


class _Session:
    def __init__(
        self,
        problem: Problem,
        cases: list[Case],
        plan: Plan,
        pool: Pool,
        progress: Progress,
        journal: "Journal | None",
    ) -> None:
        self._problem, self._cases, self._plan = problem, cases, plan
        self._pool, self._progress, self._journal = pool, progress, journal
        self._keys: dict[Scoreboard, str] = {}  # under which each one's results are recorded
        self.boards: list[Scoreboard] = []

    def build(self, entrants: list[Entrant]) -> None:
        what, builds = Msg("Compiling"), {}
        self._progress(what, 0, len(entrants))
        tasks = [partial(make_ready, setup.recipe) for _, setup in entrants]
        for done, (position, readiness) in enumerate(self._pool.each(tasks), 1):
            readiness.record_in(entrants[position][0])
            if not readiness.rejected:
                builds[position] = readiness.build
            self._progress(what, done, len(entrants))
        ready = sorted(builds)
        self.boards = [
            Scoreboard(*entrants[position], self._plan.fail_fast, self._plan.every_case)
            for position in ready
        ]
        if self._journal:
            self._restore(self._journal, [builds[position] for position in ready])

    def _restore(self, journal: "Journal", builds: list[str]) -> None:
        from judge._workflows.journal import contest_key, key_of

        contest = contest_key(self._problem, self._cases)
        for board, build in zip(self.boards, builds, strict=True):
            setup = board.setup
            self._keys[board] = key_of(contest, board.submission.name, build, setup.limits)
            for indexes, results, alone in journal.values(self._keys[board]):
                board.record(indexes, results, alone)

    def _submit(self, board: Scoreboard, indexes: list[int], alone: bool) -> None:
        cases = [self._cases[index] for index in indexes]
        self._pool.submit((board, indexes, alone), partial(_run_cases, board.setup, cases))

    def _collect(self) -> None:
        (board, indexes, alone), results = self._pool.result()
        if isinstance(results, Readiness):
            results.record_in(board.submission)
            self.boards = [each for each in self.boards if each is not board]
            return
        results = _without_later_failures(board, indexes, results)
        board.record(indexes, results, alone)
        # The jury's fault may have been mended by the next run.
        if self._journal and all(each.result.verdict is not Verdict.JE for each in results):
            self._journal.add(
                self._keys[board], (tuple(indexes[: len(results)]), tuple(results), alone)
            )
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

        def note(submission: Submission, failure: Failure, finding: Finding | None) -> None:
            submission.failure = failure
            submission.finding = finding and save_finding(finding, self._plan.options.save)

        failed, tasks = [], []
        for board in self.boards:
            seen, index = board.submission.failure, board.first_failure
            if not seen or index is None or seen.verdict is Verdict.JE:
                continue
            key = f"{self._keys.get(board)}/{index}/{seen.verdict}"
            if self._journal and (known := next(self._journal.values(key), None)):
                note(board.submission, *known)
            else:
                failed.append((board.submission, key))
                tasks.append(partial(investigate_case, board.setup, self._cases[index], seen))
        self._progress(Msg("Shrinking"), 0, len(failed))
        for done, (position, (failure, finding)) in enumerate(self._pool.each(tasks), 1):
            submission, key = failed[position]
            if self._journal and finding:
                self._journal.add(key, (failure, finding))
            note(submission, failure, finding)
            self._progress(Msg("Shrinking"), done, len(failed))


def judge_entrants(
    judgement: Judgement, entrants: list[Entrant], cases: list[Case], plan: Plan, progress: Progress
) -> None:
    """Fills in the entrants' submissions, as far as it gets before an interruption."""
    with ExitStack() as stack:
        journal = None
        if plan.resume:
            from judge._workflows.journal import Journal

            journal = stack.enter_context(closing(Journal(plan.resume)))
        pool = stack.enter_context(plan.workers.open(len(entrants) * len(cases)))
        judgement.unenforced = unenforced(plan.options, pool)
        session = _Session(judgement.problem, cases, plan, pool, progress, journal)
        try:
            session.build(entrants)
            session.run()
        finally:
            for board in session.boards:
                board.publish()
        if plan.options.shrink and any(board.first_failure is not None for board in session.boards):
            session.investigate()


def _options_in_folder(path: Path, options: Options) -> Options:
    """--language pypy is meant for a class's Python files, and not for its Java."""
    own = language_of(path.name.removesuffix(".txt"))
    if options.language and own and own.family != language_named(options.language).family:
        return replace(options, language=None)
    return options


def _entrants(judgement: Judgement, paths: Sequence[Path], plan: Plan) -> list[Entrant]:
    problem, files, entrants = judgement.problem, find_sources(paths), []
    named = set(paths)
    if empty := folders_without_sources(paths, files):
        warning = Msg("No source file was found in: {folders}.", folders=empty[:20])
        judgement.problem = replace(problem, warnings=(*problem.warnings, warning))
    for path, name in zip(files, short_names(files), strict=True):
        submission = Submission(str(path), name, UNKNOWN_LANGUAGE, problem.limits, total=0)
        options = plan.options if path in named else _options_in_folder(path, plan.options)
        try:
            setup = read_entrant(problem, path, options, plan.cases)
            submission.language, submission.limits = setup.recipe.source.language.id, setup.limits
            entrants.append((submission, setup))
        except UsageError as error:
            if path in named:  # one found in a folder is that member's fault, not the caller's
                raise
            Readiness(UNKNOWN_LANGUAGE, (), Verdict.CE, error.message).record_in(submission)
        judgement.submissions.append(submission)
    return entrants


def judge_files(
    problem: Problem, paths: Sequence[Path], plan: Plan, progress: Progress = unwatched
) -> Judgement:
    if problem.package_format and not plan.options.seconds:
        from judge._workflows.time_limits import with_time_limit

        problem = with_time_limit(problem, plan.workers, progress)
    judgement = Judgement(problem)
    entrants = _entrants(judgement, paths, plan)
    try:
        cases, notes = select_cases(problem, plan.cases, plan.groups, plan.workers, progress)
        judgement.problem = replace(problem, warnings=(*judgement.problem.warnings, *notes))
        for submission in judgement.submissions:
            submission.total = len(cases)
        judge_entrants(judgement, entrants, cases, plan, progress)
    except KeyboardInterrupt:
        judgement.interrupted = True
    return judgement
