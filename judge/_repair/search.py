"""Searches for a fix on all workers.

Batches of edits are screened side by side, but their results are taken strictly in order. So the
fix that is found does not depend on the number of workers, or on which of them is quicker.
"""

import logging
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

from judge._judging.session import Session
from judge._judging.settings import Setup
from judge._jury.draws import SHORT_BYTES
from judge._model.budget import Budget
from judge._model.problem import Case, content, size_of
from judge._model.results import Fix, Repair, Suspect
from judge._model.text import Msg
from judge._programs.adapt.pasted import source_text
from judge._repair.batches import StandaloneEdit, batches_of
from judge._repair.confirmation import AcceptanceTests, Passed, Refuted, confirm, with_source
from judge._repair.evidence import in_memory
from judge._repair.reduction import reduced
from judge._repair.screening import (
    EditBatch,
    Probes,
    ProbeScore,
    Screened,
    passes_alone,
    screen,
    still_passing,
)
from judge._repair.suspects import EditEffect, effect_of, near_fixes, suspect_at
from judge._source.edit import Edit, Hints, applied, joined
from judge._source.edits.ranking import Trait
from judge._source.edits.table import edits_for, kinds_with
from judge._source.instrument.building import VariantBuild, parsed
from judge._source.patch import Patch, patched

_MOST_STANDALONE = 40  # edits that are built one by one, where they cannot share a build
_HELPERS, _PARTNERS = 3, 500  # of the edits that are tried in pairs
_BATCHES_BEFORE_PAIRS = 2
_EARLY_PARTNERS, _PAIRED_BLINDLY = 120, 24  # of those that are, before the unlikely single edits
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

    @property
    def was_untidy(self) -> bool:
        """Says whether the original already lays out its output in other lines than the answer."""
        outputs = ((want.strip(), got.strip()) for _, want, got in self.hints.failures)
        return any(
            want.count("\n") != got.count("\n") and len(want.split()) == len(got.split())
            for want, got in outputs
        )


class _FixSearch:
    """Hands out batches of edits, and confirms the candidates of each in turn."""

    def __init__(self, session: Session, target: Target, budget: Budget) -> None:
        self._session, self._pool, self._target = session, session.pool, target
        self._budget = budget
        self._text = source_text(target.setup.recipe.source.data)
        self._syntax, self._slots = parsed(self._text, target.grammar)
        self._edits = edits_for(self._syntax, target.hints)
        if not target.tests.stress and len(target.tests.cases) < _LEAST_PROBES_FOR_PAIRS:
            loose = kinds_with(Trait.FITS_ANYTHING)
            self._edits = [edit for edit in self._edits if edit.kind not in loose]
        self._pairs: set[Edit] = set()
        self._batches_taken = 0
        self._untidy: Fix | None = None  # passes, but spoils the layout of the output
        self._notes: list[Msg] = []
        self._probes, self._tests = Probes(target.probes), target.tests
        self._jobs: deque[Job] = deque()  # those that have been started come first
        self._started = 0
        self._ended: dict[int, Screened | bool | None] = {}  # by the job's id
        self._scores: dict[int, ProbeScore] = {}
        self._fixes: list[Fix] = []
        self._standalone: set[int] = set()
        self._has_skipped = False  # some edits that could not be built

    def _patch(self, edit: Edit) -> Patch:
        """Makes an edit in the user's file."""
        source = self._target.setup.recipe.source
        after = applied(self._syntax.data, edit.changes).decode()
        return patched(source.name, source.data, self._text, after)

    def _jobs_for(self, numbers: range, first_probe: int | None = None) -> list[Job]:
        """Plans the builds for some edits. A pair that needs one of its own is left out."""
        edits = {number: self._edits[number] for number in numbers}
        jobs: list[Job] = []
        for job in batches_of(edits, self._slots, self._target.grammar):
            if isinstance(job, dict):
                jobs.append(EditBatch(job, first_probe))
            elif edits[job.number].kind != "pair":
                jobs.append(job)
                self._standalone.add(job.number)
        return jobs

    def _start(self, job: Job) -> None:
        """Starts work on a batch or a standalone edit."""
        setup, grammar, probes = self._target.setup, self._target.grammar, self._probes
        if isinstance(job, StandaloneEdit):
            mended = with_source(setup, self._patch(self._edits[job.number]).data)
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
        self._probes = replace(self._probes, baselines=baselines)
        self._scores.update(screened.scores)
        if candidates := [n for n, score in screened.scores.items() if not score.missed]:
            self._confirm(candidates, rest.build)
            self._jobs.extendleft([rest] if rest.edits else [])
        elif rest.edits:
            self._budget.cut_short()
        self._batches_taken += 1
        if self._batches_taken == _BATCHES_BEFORE_PAIRS and not self._fixes:
            # Later jobs start again afterwards, so the order is the same with any workers.
            self._pool.abandon()
            self._started, self._ended = 0, {}
            likeliest = combinations(self._edits[:_PAIRED_BLINDLY], 2)
            early = [*self._helpful_pairs(_EARLY_PARTNERS), *self._jobs_for_pairs(likeliest)]
            self._jobs.extendleft(reversed(early))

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

    def _lines_of(self, edit: Edit) -> tuple[int, ...]:
        """Lists the lines that an edit changes, its main one first."""
        return tuple(sorted(self._patch(edit).lines, key=lambda line: abs(line - edit.line)))

    def _passing(self, edits: Sequence[Edit]) -> list[bool]:
        """Builds some edits, and says which pass the inputs that have been seen to fail."""
        setup, failing = self._target.setup, self._tests.failing
        sources = [with_source(setup, self._patch(edit).data) for edit in edits]
        return self._pool.in_order([partial(passes_alone, setup, it, failing) for it in sources])

    def _try_as_fix(self, edit: Edit) -> Passed | Refuted:
        """Puts an edit through all the tests, and keeps it if it passes."""
        self._session.progress(Msg("Testing a fix"), 0, 1)
        patch = self._patch(edit)
        mended = with_source(self._target.setup, patch.data)
        outcome = confirm(self._session, mended, self._tests, patch.lines)
        _log.info("edit (%s, line %d): %s", edit.kind, edit.line, type(outcome))
        if isinstance(outcome, Passed):
            fix = Fix(self._lines_of(edit), patch.diff, patch.data, outcome.cases, outcome.inputs)
            if outcome.is_untidy and not self._target.was_untidy:
                self._untidy = self._untidy or fix
                return Refuted()
            self._fixes.append(fix)
            self._notes += outcome.notes
            if outcome.is_cut_short:
                self._budget.cut_short()
        return outcome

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
            edit = self._edits[candidates.pop(0)]
            lines = self._lines_of(edit)
            if not lines or any(fix.lines[0] == lines[0] for fix in self._fixes):
                continue
            for version in dict.fromkeys((reduced(edit, self._syntax, self._passing), edit)):
                outcome = self._try_as_fix(version)
                if isinstance(outcome, Passed):
                    break
            if isinstance(outcome, Refuted) and outcome.case:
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

    def _jobs_for_pairs(
        self, pairs: Iterable[tuple[Edit, Edit]], first_probe: int | None = None
    ) -> list[Job]:
        """Plans the builds for those of some pairs that are new, if enough inputs can test them."""
        if len(self._probes.cases) < _LEAST_PROBES_FOR_PAIRS:
            return []
        start, made = len(self._edits), filter(None, (joined(*pair) for pair in pairs))
        self._edits += [edit for edit in dict.fromkeys(made) if edit not in self._pairs]
        self._pairs.update(self._edits[start:])
        return self._jobs_for(range(start, len(self._edits)), first_probe)

    def _helpful_pairs(self, partners: int) -> list[Job]:
        """Plans each of the most helpful edits together with the others, and with likely ones."""
        effects = self._effects()
        harmless = [n for n, each in effects.items() if self._scores[n].missed and not each.broken]
        harmless.sort(key=lambda n: -effects[n].share * self._edits[n].likelihood ** 0.2)
        by_line: dict[int, int] = {}
        for number in harmless:
            by_line.setdefault(self._edits[number].line, number)
        others = [*map(self._edits.__getitem__, by_line.values()), *self._edits[:partners]]
        jobs = []
        for number in list(by_line.values())[:_HELPERS]:
            pairs = ((self._edits[number], other) for other in others)
            jobs += self._jobs_for_pairs(pairs, min(self._scores[number].missed))
        return jobs

    def _near_fix(self, effect: EditEffect, reason: Msg) -> Suspect:
        """Makes a suspect of a change that nearly works, with an input that it still fails."""
        assert effect.still_failing is not None
        data = content(self._probes.cases[effect.still_failing].input)
        suspect = suspect_at(self._text, effect.edit.line, reason)
        return replace(suspect, diff=self._patch(effect.edit).diff, still_fails=data)

    def run(self) -> Repair:
        """Searches until a fix is confirmed, the edits run out, time is up, or Ctrl-C."""
        with self._session.until_interrupted():
            self._jobs += self._jobs_for(range(len(self._edits)))
            self._work()
            if not self._fixes and not self._jobs:
                self._jobs += self._helpful_pairs(_PARTNERS)
                self._work()
        if fixes := self._fixes or list(filter(None, [self._untidy])):
            cut = Msg("The clock cut the search or its tests short. --seconds gives more time.")
            notes = (*self._notes, *([cut] if self._budget.is_cut_short else []))
            return Repair(tuple(fixes), notes=tuple(dict.fromkeys(notes)))
        note = Msg("None of the small edits that were tried mends it.")
        if self._jobs or self._has_skipped or self._budget.is_cut_short:
            note = Msg("No fix was found, and some edits could not be tried in the time.")
        return Repair(
            suspects=tuple(near_fixes(self._effects().values(), self._near_fix)), notes=(note,)
        )


def search(session: Session, target: Target, budget: Budget) -> Repair:
    """Looks for a fix, or else for suspect lines."""
    return _FixSearch(session, target, budget).run()
