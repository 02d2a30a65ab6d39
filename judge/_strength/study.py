"""Finds out which mutants of one solution a suite misses, and the inputs that would catch them.

The cheap cases come first, and then the hunt. Only a mutant that the hunt has told from the
original has to be run on every costly case, since only it can be called missed.
"""

import logging
import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from statistics import median
from typing import TypeVar

from judge._judging.runner import runner_for
from judge._judging.session import Session
from judge._judging.settings import Setup
from judge._jury.draws import SHORT_BYTES, Draw, MadeBy
from judge._model.budget import Budget
from judge._model.problem import Case, content, size_of
from judge._model.runs import Verdict
from judge._model.strength import KillingInput, SolutionStrength, Survivor
from judge._model.text import Msg
from judge._search.cover import cover
from judge._search.variants import nominal_milliseconds
from judge._source.edit import Edit, applied
from judge._source.patch import patched
from judge._strength.inputs import USUAL_COUNT, HuntInputs
from judge._strength.mutants import SIZE_SENSITIVE, build_mutants, mutants_of
from judge._strength.subjects import Subject
from judge._strength.trials import (
    MutantBuild,
    Probe,
    probes_of,
    shrink_killing_inputs,
    try_mutants,
    wrong_outputs,
)

T = TypeVar("T")
_log = logging.getLogger(__name__)
_CHEAP_STEPS, _CHEAP_PYTHON_STEPS = 400_000, 30_000  # each takes a few milliseconds
_CALIBRATING_INPUTS, _CALIBRATING_TIMES = 7, 150
_CASES_IN_A_ROUND = 25
_SHARE_OF_THE_RUNS = 0.2  # of a hunt's inputs; the rest are for mutants on seldom-run lines
# For each input of the hunt: the time for all the runs of one mutant, and for one run of them all.
_MILLISECONDS_FOR_A_MUTANT, _MILLISECONDS_FOR_A_PROBE = 0.8, 3.5
_LEAST_MUTANTS, _LEAST_RUNS = 25, 30
_MOST_COSTLY_INPUTS = 6
# The shares of the time at which the hunt, the costly cases and the shrinking have to end.
_HUNT_ENDS, _CASES_END, _SHRINKING_ENDS = 0.7, 0.88, 0.97
_SHARE_FOR_THE_ALIKE = 0.15  # on the costly cases, which changes nothing that has to be done


class Unusable(Exception):
    """A solution cannot be studied."""

    def __init__(self, cause: Msg) -> None:
        super().__init__(cause)
        self.cause = cause


@dataclass(frozen=True)
class Studied:
    """What was found of one solution."""

    strength: SolutionStrength
    disputed: bytes | None  # a valid input on which it and the reference disagree
    unfinished: bytes | None  # a short one on which it crashed, or took long


def _passes_cold(setup: Setup, case: Case) -> bool:
    """Says whether a solution passes a case when it is judged as any submission is."""
    return runner_for(setup).run_case(case).verdict is Verdict.AC


def _halved(count: float, each: float, allowed: float, least: float) -> float:
    """Halves a count until its cost is allowed."""
    while count / 2 >= least and count * each > allowed:
        count /= 2
    return count


class _Study:
    """Follows each mutant until it is caught, missed or given up on."""

    def __init__(
        self, session: Session, subject: Subject, draws: HuntInputs, budget: Budget
    ) -> None:
        self._session, self._subject, self._draws = session, subject, draws
        self._budget = budget
        self._edits: dict[int, Edit] = {}
        self._builds: list[MutantBuild] = []
        self._cheap_steps = _CHEAP_PYTHON_STEPS if subject.grammar == "python" else _CHEAP_STEPS
        self._is_thinned = False
        self._most_runs = 1.0  # of each mutant in the hunt
        self._alive: set[int] = set()  # that no case has caught
        self._passed: dict[int, int] = {}  # how many cases each has got through
        self._killers: dict[int, KillingInput] = {}
        self._costly: list[Draw] = []  # short inputs that the original did not soon finish
        self._disputed: list[bytes] = []
        self._caught, self._hunted, self._has_hunted_all = 0, 0, False

    def _run(self, what: Msg, tasks: Sequence[Callable[[], T]]) -> list[T]:
        """Runs a task for each of some builds, and shows how much of the time has gone."""
        _log.info("%s", what)
        self._session.progress(what, self._budget.elapsed, self._budget.seconds)
        return self._session.pool.in_order(tasks)

    def _build_mutants(self) -> None:
        """Makes the mutants, and builds them."""
        subject, batches = self._subject, mutants_of(self._subject)
        what = Msg("Building mutants of {name}", name=subject.name)
        builds = self._run(what, [partial(build_mutants, subject, each) for each in batches])
        for edits, built in zip(batches, builds, strict=True):
            if built:
                self._builds.append(MutantBuild(self._draws.problem, subject.setup.limits, built))
                self._edits |= {number: edits[number] for number in built.choices}
        if not self._edits:
            raise Unusable(Msg("no mutant of it could be built"))
        self._passed = dict.fromkeys(self._edits, 0)

    def _probes(self, cases: Sequence[Case | Draw], most_steps: int | None) -> list[Probe | None]:
        """Runs the original on some cases, which are shared among the builds."""
        step = -(-len(cases) // len(self._builds)) or 1
        parts = [cases[start : start + step] for start in range(0, len(cases), step)]
        shares = zip(self._builds, parts, strict=False)
        tasks = [partial(probes_of, built, part, most_steps) for built, part in shares]
        return list(chain(*self._run(Msg("Running {name}", name=self._subject.name), tasks)))

    def _calibrate(self, cases: Sequence[Case]) -> None:
        """Fits the work to a solution that is slow on any input, as one that fills a table is."""
        few: Sequence[Case | Draw] = (self._draws.small(0) or cases)[:_CALIBRATING_INPUTS]
        most_steps = self._cheap_steps * _CALIBRATING_TIMES
        traced = self._probes(few, most_steps)
        steps = median([each.baseline.effort.steps for each in traced if each] or [most_steps])
        self._cheap_steps += 3 * round(steps) if any(traced) else 0
        each = nominal_milliseconds(self._builds[0].build, steps)
        count = max(self._draws.count, USUAL_COUNT)
        share = _SHARE_OF_THE_RUNS / (2 if self._subject.grammar == "python" else 1)
        runs = max(self._draws.runs * share, _LEAST_RUNS)
        self._most_runs = _halved(runs, each, count * _MILLISECONDS_FOR_A_MUTANT, least=1)
        most = _halved(len(self._edits), each, count * _MILLISECONDS_FOR_A_PROBE, _LEAST_MUTANTS)
        self._is_thinned = most < len(self._edits) or self._most_runs < runs
        self._edits = dict(sorted(self._edits.items())[: int(most)])
        self._alive = set(self._edits)

    def _of_each_build(self, mutants: Collection[int]) -> Iterator[tuple[MutantBuild, list[int]]]:
        """Yields each build that holds some of the mutants, with those."""
        for built in self._builds:
            if own := [number for number in built.build.choices if number in mutants]:
                yield built, own

    def _try_cases(self, mutants: set[int], probes: Sequence[Probe], budget: Budget) -> None:
        """Runs some mutants on cases of the suite."""
        tasks = [
            partial(try_mutants, built, dict.fromkeys(own, math.inf), probes, budget)
            for built, own in self._of_each_build(mutants & self._alive)
        ]
        what = Msg("Running the suite on mutants of {name}", name=self._subject.name)
        for tried in self._run(what, tasks):
            self._alive -= tried.failed.keys()
            self._caught += len(tried.failed)
            for number in tried.runs:
                self._passed[number] += len(probes)

    def _cheap_cases(self, cases: Sequence[Case]) -> list[Case]:
        """Runs the mutants on the cheap cases, and gives the others."""
        budget, costly = self._budget.until(_HUNT_ENDS), list[Case]()
        for start in range(0, len(cases), _CASES_IN_A_ROUND):
            some = cases[start : start + _CASES_IN_A_ROUND]
            if not budget.has_time():
                return [*costly, *cases[start:]]
            short = [case for case in some if size_of(case.input) <= SHORT_BYTES]
            probes = [probe for probe in self._probes(short, self._cheap_steps) if probe]
            costly += [case for case in some if all(p.case.name != case.name for p in probes)]
            self._try_cases(self._alive, probes, budget)
        return costly

    def _costly_cases(self, mutants: set[int], cases: Sequence[Case], budget: Budget) -> None:
        """Runs some mutants on costly cases, for as long as there is time."""
        step = len(self._builds)
        for start in range(0, len(cases), step):
            if not mutants & self._alive or not budget.has_time():
                return
            some = cases[start : start + step]
            probes = self._probes(some, None)
            for case, probe in zip(some, probes, strict=True):
                # If it is only too slow unoptimised, the case counts as not run on any mutant.
                cold = partial(_passes_cold, self._subject.setup, case)
                if not probe and not self._session.pool.run(cold):
                    raise Unusable(Msg("it fails {case}", case=case.name))
            self._try_cases(mutants, list(filter(None, probes)), budget)

    def _try_inputs(self, most_runs: dict[int, float], probes: Sequence[Probe]) -> dict[int, int]:
        """Runs some mutants on new inputs, and says how many runs each survivor had."""
        budget = self._budget.until(_HUNT_ENDS)
        tasks = [
            partial(try_mutants, built, {n: most_runs[n] for n in own}, probes, budget)
            for built, own in self._of_each_build(most_runs if probes else ())
        ]
        runs: dict[int, int] = {}
        for tried in self._run(Msg("Hunting for {name}", name=self._subject.name), tasks):
            self._killers |= tried.failed
            self._disputed += tried.disputed
            runs |= tried.runs
        return runs

    def _without_killer(self) -> set[int]:
        """Gives the survivors for which no input has been found."""
        return self._alive - self._killers.keys()

    def _hunt(self, known: Sequence[Case]) -> None:
        """Looks for an input that tells each survivor from the original.

        The `known` cases are going to be added anyway, so they come first.
        """
        budget, count = self._budget.until(_HUNT_ENDS), self._draws.structure.count
        probes = self._probes(
            [Draw(content(case.input), MadeBy.SHRINKING) for case in known], self._cheap_steps
        )
        self._try_inputs(
            dict.fromkeys(self._without_killer(), math.inf), list(filter(None, probes))
        )
        most, novel_runs, usual_runs = self._most_runs, Counter[int](), Counter[int]()
        paths: set[frozenset[int] | None] = set()
        costly = self._costly
        for round in range(self._draws.rounds):
            if not budget.has_time():
                return
            if not self._without_killer():
                break
            inputs = self._draws.small(round)
            probes = self._probes(inputs, self._cheap_steps)
            costly += [data for data, probe in zip(inputs, probes, strict=True) if not probe]
            novel: list[Probe] = []
            usual: list[Probe] = []
            for probe in filter(None, probes):
                (usual if probe.baseline.places in paths else novel).append(probe)
                paths.add(probe.baseline.places)
            # Inputs that run a new set of lines have a share of their own, which lasts longer.
            for share, runs in ((novel, novel_runs), (usual, usual_runs)):
                left = {n: most - runs[n] for n in self._without_killer() if runs[n] < most}
                runs.update(self._try_inputs(left, share))
            if budget.has_time():
                self._hunted += sum(count(content(each.case.input)) for each in (*novel, *usual))
        sensitive = [n for n in self._without_killer() if self._edits[n].kind in SIZE_SENSITIVE]
        for data in [*costly[:_MOST_COSTLY_INPUTS], *self._draws.large()] if sensitive else ():
            unkilled = self._without_killer().intersection(sensitive)
            if unkilled and budget.has_time():
                probes = self._probes([data], None)
                self._try_inputs(dict.fromkeys(unkilled, math.inf), list(filter(None, probes)))
        self._has_hunted_all = budget.has_time()

    def _minimal_killing_set(self, mutants: set[int]) -> dict[bytes, set[int]]:
        """Picks a few of the mutants' inputs that kill them all, by greedy set cover."""
        cases = {
            content(self._killers[n].case.input): self._killers[n].case for n in sorted(mutants)
        }
        short = [case for data, case in cases.items() if len(data) <= SHORT_BYTES]
        outputs: dict[bytes, dict[int, bytes | None]] = {data: {} for data in cases}
        for number in mutants:
            outputs[content(self._killers[number].case.input)][number] = self._killers[
                number
            ].printed
        # One that printed nothing may hang, which would be paid for on each input.
        printing = [number for number in mutants if self._killers[number].printed is not None]
        budget = self._budget.until(1)
        tasks = [
            partial(wrong_outputs, built, own, short, budget)
            for built, own in self._of_each_build(printing)
        ]
        for found in self._run(Msg("Choosing cases"), tasks):
            for data, printed in found.items():
                outputs[data] |= printed
        chosen = cover({data: printed.keys() for data, printed in outputs.items()})
        for data, numbers in chosen.items():
            self._killers |= {n: KillingInput(cases[data], outputs[data][n]) for n in numbers}
        return chosen

    def _shrink(self, missed: set[int], known: Sequence[Case]) -> None:
        """Replaces the missed mutants' inputs by a few small ones."""
        kept = {content(case.input) for case in known}
        missed = {n for n in missed if content(self._killers[n].case.input) not in kept}
        chosen, tasks = self._minimal_killing_set(missed), []
        printing = {number for number in missed if self._killers[number].printed is not None}
        for built, own in self._of_each_build(printing):
            shares = [sorted(numbers.intersection(own)) for numbers in chosen.values()]
            cases = [(self._killers[share[0]].case, share) for share in shares if share]
            tasks.append(
                partial(shrink_killing_inputs, built, cases, self._budget.until(_SHRINKING_ENDS))
            )
        for smaller in self._run(Msg("Shrinking"), tasks):
            self._killers |= smaller
        self._minimal_killing_set(missed)

    def _survivors(self, numbers: Collection[int]) -> tuple[Survivor, ...]:
        """Describes some mutants, in the order of their lines."""
        source, text, found = self._subject.setup.recipe.source, self._subject.text, []
        for number in sorted(numbers, key=lambda n: (self._edits[n].line, n)):
            edit = self._edits[number]
            after = applied(text.encode(), edit.changes).decode()
            diff = patched(source.name, source.data, text, after).diff
            found.append(Survivor(edit.line, diff, self._killers.get(number)))
        return tuple(found)

    def _missed(self, total: int) -> set[int]:
        """Gives the mutants that are known to be wrong, and have passed every case."""
        return {n for n in self._alive & self._killers.keys() if self._passed[n] == total}

    def run(self, cases: Sequence[Case], known: Sequence[Case]) -> Studied:
        """Studies the solution until that is done, time is up, or Ctrl-C."""
        cases = sorted(cases, key=lambda case: size_of(case.input))
        with self._session.until_interrupted():
            self._build_mutants()
            self._calibrate(cases)
            costly = self._cheap_cases(cases)
            if self._draws.rounds:
                self._hunt(known)
                self._costly_cases(set(self._killers), costly, self._budget.until(_CASES_END))
                self._shrink(self._missed(len(cases)), known)
            spare = self._budget.share(_SHARE_FOR_THE_ALIKE if self._draws.rounds else 1)
            self._costly_cases(self._without_killer(), costly, spare)
        missed, alike = self._missed(len(cases)), self._without_killer() if self._hunted else set()
        strength = SolutionStrength(
            self._subject.name,
            caught=self._caught,
            missed=self._survivors(missed),
            alike=self._survivors(alike),
            undecided=self._survivors(self._alive - missed - alike),
            cases_run=min((self._passed[n] for n in self._alive), default=len(cases)),
            hunted=self._hunted,
            is_thinned=self._is_thinned,
            is_cut_short=bool(self._draws.rounds) and not self._has_hunted_all,
        )
        disputed = min(self._disputed, key=len, default=None)
        return Studied(strength, disputed, self._costly[0].data if self._costly else None)


def study(
    session: Session,
    subject: Subject,
    cases: Sequence[Case],
    draws: HuntInputs,
    known: Sequence[Case],
    budget: Budget,
) -> Studied:
    """Measures a suite by one solution's mutants. Raises Unusable if that cannot be done."""
    return _Study(session, subject, draws, budget).run(cases, known)
