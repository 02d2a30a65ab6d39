"""Searches for a fix on all workers, within a budget of time."""

import logging
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from judge._judging.session import Session
from judge._judging.settings import Setup
from judge._model.problem import Case, size_of
from judge._model.results import Fix, Repair
from judge._model.text import Msg
from judge._programs.adapt.pasted import source_text
from judge._repair.batches import StandaloneEdit, batches_of
from judge._repair.confirmation import AcceptanceTests, Passed, confirm, with_source
from judge._repair.evidence import SHORT_BYTES, in_memory
from judge._repair.screening import (
    REFUTING,
    Baseline,
    EditBatch,
    ProbeScore,
    Screened,
    passes_alone,
    screen,
    still_passing,
)
from judge._repair.suspects import EditEffect, effect_of, ranked_suspects
from judge._source.edit import Edit, Hints, applied, joined
from judge._source.edits.table import edits_for
from judge._source.instrument.building import parsed
from judge._source.patch import Patch, patched

_MOST_FIXES = 3
_SECONDS_FOR_MORE_FIXES = 1.2  # of confirming, past which the first is enough
_MOST_ALONE = 40  # edits that are built one by one, where they cannot share a build
_HELPERS, _PARTNERS = 3, 500  # of the edits that are tried in pairs
_LEAST_PROBES_FOR_PAIRS = 10  # with fewer, two edits can fit anything
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Target:
    """A failing program, and all that is known to test it with."""

    setup: Setup
    grammar: str
    probes: Sequence[Case]  # the smallest failing input first
    hints: Hints
    standard: AcceptanceTests


class _FixSearch:
    """Hands out batches of edits, and confirms each candidate as soon as it is the likeliest."""

    def __init__(self, session: Session, target: Target, seconds: float) -> None:
        self._session, self._pool, self._target = session, session.pool, target
        self._seconds, self._deadline = seconds, time.monotonic() + seconds
        self._text = source_text(target.setup.recipe.source.data)
        self._syntax, self._slots = parsed(self._text, target.grammar)
        self._edits = edits_for(self._syntax, target.hints)
        self._probes, self._standard = list(target.probes), target.standard
        self._ranks = count()
        self._waiting: deque[EditBatch | StandaloneEdit] = deque()
        self._running: list[EditBatch | StandaloneEdit] = []
        self._scores: dict[int, ProbeScore] = {}
        self._candidates: dict[
            int, EditBatch | None
        ] = {}  # each with the batch that it was built in
        self._baselines: dict[int, Baseline] = {}
        self._lines: dict[int, int] = {}
        self._fixes: list[Fix] = []
        self._alone: set[int] = set()
        self._has_skipped = False  # likely edits, or candidates

    def _left(self) -> float:
        """Gives the seconds of the budget that are left."""
        return self._deadline - time.monotonic()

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
                self._waiting.append(EditBatch(next(self._ranks), job, first_probe))
            elif first_probe is None:
                self._waiting.append(job)
                self._alone.add(job.number)

    def _submit(self, job: EditBatch | StandaloneEdit) -> None:
        """Starts work on a batch or a lone edit."""
        setup, probes = self._target.setup, self._probes
        self._running.append(job)
        if isinstance(job, StandaloneEdit):
            mended = with_source(setup, self._patch(job.number).data)
            self._pool.submit(job, partial(passes_alone, setup, mended, probes))
        else:
            job_with_baselines = replace(job, baselines={**self._baselines, **job.baselines})
            self._pool.submit(
                job,
                partial(
                    screen,
                    setup,
                    self._text,
                    self._target.grammar,
                    job_with_baselines,
                    probes,
                    self._left(),
                ),
            )

    def _take_result(self) -> None:
        """Waits for a job to end, and notes what it found."""
        job, result = self._pool.result()
        self._running = [each for each in self._running if each is not job]
        self._session.progress(Msg("Trying fixes"), self._seconds - self._left(), self._seconds)
        if isinstance(job, StandaloneEdit):
            self._candidates.update({job.number: None} if result else {})
            return
        assert isinstance(result, Screened)
        _log.info(
            "batch %d: %d edits, %d left, %d help",
            job.rank,
            len(job.edits),
            len(result.rest.edits),
            len(result.scores),
        )
        if result.is_unusable:
            self._has_skipped = True
            lone = [n for n in job.edits if n not in self._alone][
                : max(_MOST_ALONE - len(self._alone), 0)
            ]
            self._alone.update(lone)
            self._waiting.extend(map(StandaloneEdit, lone))
            return
        rest = result.rest
        assert rest.build
        self._baselines, self._lines = {**self._baselines, **rest.baselines}, dict(rest.build.lines)
        self._scores.update(result.scores)
        self._candidates.update({n: rest for n, score in result.scores.items() if not score.missed})
        if rest.edits:
            self._waiting.appendleft(rest)

    def _is_likelier_work_running(self) -> bool:
        """Says whether a running batch holds an edit that is likelier than every candidate."""
        best = min(self._candidates)
        ranks = [batch.rank for batch in self._candidates.values() if batch]
        batches = (job for job in self._running if isinstance(job, EditBatch))
        return any(
            min(job.edits) < best and (not ranks or job.rank < min(ranks)) for job in batches
        )

    def _refute_others(self, case: Case) -> None:
        """Adds a case that refuted a candidate to the tests, and tries the others on it."""
        self._standard = replace(self._standard, failing=[*self._standard.failing, case])
        if size_of(case.input) > 2 * SHORT_BYTES:
            return
        self._probes = [*self._probes, replace(in_memory(case), name=REFUTING)]
        by_rank = {batch.rank: batch for batch in self._candidates.values() if batch}
        for rank, batch in by_rank.items():
            own = [n for n, other in self._candidates.items() if other and other.rank == rank]
            task = partial(still_passing, self._target.setup, batch, own, self._probes)
            for number, passes in self._pool.run(task).items():
                if not passes:
                    del self._candidates[number]

    def _confirm_candidates(self) -> None:
        """Confirms the likeliest candidates, of which each has to be on a line of its own."""
        self._pool.abandon()
        self._waiting.extendleft(reversed(self._running))
        self._running, start = [], time.monotonic()
        while self._candidates and len(self._fixes) < _MOST_FIXES and not self._session.interrupted:
            spent = time.monotonic() - start
            if spent > _SECONDS_FOR_MORE_FIXES and (self._fixes or self._left() < 0):
                return
            number = min(self._candidates, key=lambda n: -self._edits[n].likelihood)
            del self._candidates[number]
            edit, patch = self._edits[number], self._patch(number)
            lines = tuple(sorted(patch.lines, key=lambda line: abs(line - edit.line)))
            if not lines or any(fix.lines[0] == lines[0] for fix in self._fixes):
                continue
            self._session.progress(Msg("Testing a fix"), 0, 1)
            passing = [self._probes[i] for i, each in self._baselines.items() if each.passes]
            standard = replace(self._standard, passing=passing[:: len(passing) // 4 + 1])
            mended = with_source(self._target.setup, patch.data)
            outcome = confirm(self._session, mended, standard, patch.lines)
            _log.info(
                "edit %d (%s, line %d): %s", number, edit.kind, edit.line, type(outcome).__name__
            )
            if isinstance(outcome, Passed):
                self._fixes.append(
                    Fix(lines, patch.diff, patch.data, outcome.cases, outcome.inputs)
                )
            elif outcome.case:
                self._refute_others(outcome.case)

    def _work(self) -> None:
        """Works through the waiting jobs, until there is a fix or time is up."""
        while not self._fixes and not self._session.interrupted:
            while (
                self._waiting and self._pool.has_room and self._left() > 0 and not self._candidates
            ):
                self._submit(self._waiting.popleft())
            if self._candidates and not self._is_likelier_work_running():
                self._confirm_candidates()
                self._has_skipped |= bool(self._candidates)
                self._candidates.clear()
            elif self._running:
                self._take_result()
            else:
                return

    def _helps(self) -> dict[int, EditEffect]:
        """Sums up what each single edit that passed the first probe does."""
        singles = {n: score for n, score in self._scores.items() if self._edits[n].kind != "pair"}
        return {
            n: effect_of(self._edits[n], score, self._baselines) for n, score in singles.items()
        }

    def _queue_pairs(self) -> None:
        """Plans each of the most helpful edits together with every likely one."""
        helps, partners = self._helps(), self._edits[:_PARTNERS]
        kind = [n for n, each in helps.items() if self._scores[n].missed and not each.broken]
        kind.sort(key=lambda n: -helps[n].share * self._edits[n].likelihood ** 0.2)
        by_line: dict[int, int] = {}
        for number in kind:
            by_line.setdefault(self._edits[number].line, number)
        for number in list(by_line.values())[:_HELPERS]:
            pairs: list[Edit] = list(
                filter(None, (joined(self._edits[number], e) for e in partners))
            )
            start = len(self._edits)
            self._edits += pairs
            self._queue(range(start, len(self._edits)), min(self._scores[number].missed))

    def run(self) -> Repair:
        """Searches until a fix is confirmed, the edits run out, time is up, or Ctrl-C."""
        with self._session.until_interrupted():
            self._queue(range(len(self._edits)))
            self._work()
            if (
                not self._fixes
                and self._left() > 0
                and len(self._probes) >= _LEAST_PROBES_FOR_PAIRS
            ):
                self._queue_pairs()
                self._work()
        if self._fixes:
            return Repair(fixes=tuple(self._fixes))
        crash_line = self._target.hints.crash_line
        helps = self._helps().values()
        suspects = ranked_suspects(self._text, helps, self._baselines, self._lines, crash_line)
        notes = [Msg("None of the small edits that were tried mends it.")]
        if self._waiting or self._running or self._has_skipped:
            notes = [Msg("No fix was found, and some edits could not be tried in the time.")]
        if not suspects:
            notes.append(Msg("The evidence is too weak to name a line."))
        return Repair(suspects=tuple(suspects), notes=tuple(notes))


def search(session: Session, target: Target, seconds: float) -> Repair:
    """Looks for a fix, or else for suspect lines."""
    return _FixSearch(session, target, seconds).run()
