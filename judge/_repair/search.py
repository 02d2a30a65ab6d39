"""Searches for a fix on all workers.

Batches of edits are screened side by side, but their results are taken strictly in order. So the
fix that is found does not depend on the number of workers, or on which of them is quicker.
"""

import logging
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from judge._judging.session import Session
from judge._judging.settings import Setup
from judge._jury.draws import SHORT_BYTES
from judge._model.budget import Budget
from judge._model.problem import Case, size_of
from judge._model.results import Fix, Repair
from judge._model.text import Msg
from judge._programs.adapt.pasted import source_text
from judge._repair.batches import StandaloneEdit, batches_of
from judge._repair.confirmation import AcceptanceTests, Passed, confirm, with_source
from judge._repair.evidence import in_memory
from judge._repair.screening import (
    EditBatch,
    Probes,
    ProbeScore,
    Screened,
    passes_alone,
    screen,
    still_passing,
)
from judge._repair.suspects import EditEffect, effect_of, ranked_suspects
from judge._source.edit import Hints, applied, joined
from judge._source.edits.table import edits_for
from judge._source.instrument.building import VariantBuild, parsed
from judge._source.patch import Patch, patched

_MOST_STANDALONE = 40  # edits that are built one by one, where they cannot share a build
_HELPERS, _PARTNERS = 3, 500  # of the edits that are tried in pairs
_LEAST_PROBES_FOR_PAIRS = 10  # with fewer, two edits can fit anything
_log = logging.getLogger(__name__)

Job = EditBatch | StandaloneEdit


@dataclass(frozen=True)
class Target:
    """A failing program, and all that is known to test it with."""

    setup: Setup
    grammar: str
    probes: Sequence[Case]  # the smallest failing input first
    hints: Hints
    tests: AcceptanceTests
    most_fixes: int


class _FixSearch:
    """Hands out batches of edits, and confirms the candidates of each in turn."""

    def __init__(self, session: Session, target: Target, budget: Budget) -> None:
        self._session, self._pool, self._target = session, session.pool, target
        self._budget = budget
        self._text = source_text(target.setup.recipe.source.data)
        self._syntax, self._slots = parsed(self._text, target.grammar)
        self._edits = edits_for(self._syntax, target.hints)
        self._probes, self._tests = Probes(target.probes), target.tests
        self._jobs: deque[Job] = deque()  # those that have been started come first
        self._started = 0
        self._ended: dict[int, Screened | bool | None] = {}  # by the job's id
        self._scores: dict[int, ProbeScore] = {}
        self._lines: dict[int, int] = {}
        self._fixes: list[Fix] = []
        self._standalone: set[int] = set()
        self._has_skipped = False  # some edits that could not be built

    def _patch(self, number: int) -> Patch:
        """Makes an edit in the user's file."""
        source = self._target.setup.recipe.source
        after = applied(self._syntax.data, self._edits[number].changes).decode()
        return patched(source.name, source.data, self._text, after)

    def _queue(self, numbers: range, first_probe: int | None = None) -> None:
        """Plans the builds for some edits."""
        edits = {number: self._edits[number] for number in numbers}
        for job in batches_of(edits, self._slots, self._target.grammar):
            if isinstance(job, dict):
                self._jobs.append(EditBatch(job, first_probe))
            elif first_probe is None:
                self._jobs.append(job)
                self._standalone.add(job.number)

    def _start(self, job: Job) -> None:
        """Starts work on a batch or a standalone edit."""
        setup, grammar, probes = self._target.setup, self._target.grammar, self._probes
        if isinstance(job, StandaloneEdit):
            mended = with_source(setup, self._patch(job.number).data)
            self._pool.submit(id(job), partial(passes_alone, setup, mended, probes.cases))
        else:
            task = partial(screen, setup, self._text, grammar, job, probes, self._budget)
            self._pool.submit(id(job), task)
        self._started += 1

    def _next_result(self) -> tuple[Job, Screened | bool | None] | None:
        """Keeps the workers busy until the first job has ended. Gives None if none is left."""
        while self._jobs and id(self._jobs[0]) not in self._ended:
            while self._started < len(self._jobs) and self._pool.has_room:
                if not self._budget.has_time():
                    break
                self._start(self._jobs[self._started])
            if not self._started:
                return None
            self._ended.update([self._pool.result()])
            self._session.progress(Msg("Trying fixes"), self._budget.elapsed, self._budget.seconds)
        if not self._jobs:
            return None
        self._started -= 1
        job = self._jobs.popleft()
        return job, self._ended.pop(id(job))

    def _take_batch(self, batch: EditBatch, screened: Screened | None) -> None:
        """Notes what screening a batch found, and confirms its candidates."""
        if not screened:
            self._has_skipped = True
            room = max(_MOST_STANDALONE - len(self._standalone), 0)
            numbers = [number for number in batch.edits if number not in self._standalone][:room]
            self._standalone.update(numbers)
            self._jobs.extend(map(StandaloneEdit, numbers))
            return
        rest = screened.rest
        assert rest.build
        _log.info("%d edits screened, %d help", len(batch.edits), len(screened.scores))
        baselines = {**screened.baselines, **self._probes.baselines}
        self._probes, self._lines = replace(self._probes, baselines=baselines), {**rest.build.lines}
        self._scores.update(screened.scores)
        if candidates := [n for n, score in screened.scores.items() if not score.missed]:
            self._confirm(candidates, rest.build)
            self._jobs.extendleft([rest] if rest.edits else [])
        elif rest.edits:
            self._budget.cut_short()

    def _refute_others(
        self, case: Case, others: list[int], built: VariantBuild | None
    ) -> list[int]:
        """Adds a case that refuted a candidate to the tests, and keeps the others that pass it."""
        self._tests = replace(self._tests, failing=[*self._tests.failing, case])
        if size_of(case.input) > SHORT_BYTES:
            return others
        case, probes = in_memory(case), self._probes
        refuting = probes.refuting | {len(probes.cases)}
        self._probes = replace(probes, cases=[*probes.cases, case], refuting=refuting)
        if not (built and others):
            return others
        return self._pool.run(partial(still_passing, self._target.setup, built, others, case))

    def _confirm(self, candidates: list[int], built: VariantBuild | None = None) -> None:
        """Confirms candidates, the likeliest first. Each fix has to be on a line of its own."""
        # Later jobs start again afterwards, with whatever is learnt here.
        self._pool.abandon()
        self._started, self._ended = 0, {}
        probes = self._probes
        passing = [probes.cases[i] for i, each in sorted(probes.baselines.items()) if each.passes]
        self._tests = replace(self._tests, passing=passing[:: len(passing) // 4 + 1])
        candidates.sort(key=lambda number: -self._edits[number].likelihood)
        while candidates and len(self._fixes) < self._target.most_fixes:
            number = candidates.pop(0)
            edit, patch = self._edits[number], self._patch(number)
            lines = tuple(sorted(patch.lines, key=lambda line: abs(line - edit.line)))
            if not lines or any(fix.lines[0] == lines[0] for fix in self._fixes):
                continue
            self._session.progress(Msg("Testing a fix"), 0, 1)
            mended = with_source(self._target.setup, patch.data)
            outcome = confirm(self._session, mended, self._tests, patch.lines)
            _log.info("edit %d (%s, line %d): %s", number, edit.kind, edit.line, type(outcome))
            if isinstance(outcome, Passed):
                fix = Fix(lines, patch.diff, patch.data, outcome.cases, outcome.inputs)
                self._fixes.append(fix)
                if outcome.is_cut_short:
                    self._budget.cut_short()
            elif outcome.case:
                candidates = self._refute_others(outcome.case, candidates, built)
            if self._session.interrupted or (candidates and not self._budget.has_time()):
                return

    def _work(self) -> None:
        """Works through the jobs, until there is a fix or time is up."""
        while not self._fixes and not self._session.interrupted and (ended := self._next_result()):
            job, result = ended
            if isinstance(job, EditBatch):
                assert not isinstance(result, bool)
                self._take_batch(job, result)
            elif result:
                self._confirm([job.number])

    def _effects(self) -> dict[int, EditEffect]:
        """Sums up what each single edit that passed the first probe does."""
        return {
            number: effect_of(self._edits[number], score, self._probes.baselines)
            for number, score in self._scores.items()
            if self._edits[number].kind != "pair"
        }

    def _queue_pairs(self) -> None:
        """Plans each of the most helpful edits together with every likely one."""
        effects, partners = self._effects(), self._edits[:_PARTNERS]
        harmless = [n for n, each in effects.items() if self._scores[n].missed and not each.broken]
        harmless.sort(key=lambda n: -effects[n].share * self._edits[n].likelihood ** 0.2)
        by_line: dict[int, int] = {}
        for number in harmless:
            by_line.setdefault(self._edits[number].line, number)
        for number in list(by_line.values())[:_HELPERS]:
            start = len(self._edits)
            self._edits += filter(None, (joined(self._edits[number], each) for each in partners))
            self._queue(range(start, len(self._edits)), min(self._scores[number].missed))

    def run(self) -> Repair:
        """Searches until a fix is confirmed, the edits run out, time is up, or Ctrl-C."""
        with self._session.until_interrupted():
            self._queue(range(len(self._edits)))
            self._work()
            has_probes = len(self._probes.cases) >= _LEAST_PROBES_FOR_PAIRS
            if not self._fixes and not self._jobs and has_probes:
                self._queue_pairs()
                self._work()
        if self._fixes:
            cut = Msg("The clock cut the search or its tests short. --seconds gives more time.")
            return Repair(tuple(self._fixes), notes=(cut,) if self._budget.is_cut_short else ())
        effects, crash_line = self._effects().values(), self._target.hints.crash_line
        baselines = self._probes.baselines
        suspects = ranked_suspects(self._text, effects, baselines, self._lines, crash_line)
        notes = [Msg("None of the small edits that were tried mends it.")]
        if self._jobs or self._has_skipped or self._budget.is_cut_short:
            notes = [Msg("No fix was found, and some edits could not be tried in the time.")]
        if not suspects:
            notes.append(Msg("The evidence is too weak to name a line."))
        return Repair(suspects=tuple(suspects), notes=tuple(notes))


def search(session: Session, target: Target, budget: Budget) -> Repair:
    """Looks for a fix, or else for suspect lines."""
    return _FixSearch(session, target, budget).run()
