"""Tries edits on the probes, which are short cases. What passes here is only a candidate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from judge._judging.runner import Runner
from judge._judging.settings import Setup
from judge._model.budget import Budget
from judge._model.problem import Case, content, size_of
from judge._model.runs import Verdict
from judge._programs.builds import build
from judge._programs.program import CompileError
from judge._search.variants import ENDLESS, Baseline, Effort, VariantRunner, nominal_milliseconds
from judge._source.edit import Edit
from judge._source.instrument.building import VariantBuild, build_variants

_ORIGINALS_EFFORT = Effort(steps=60_000_000, milliseconds=700)
_UNTRACED_EFFORT = Effort(ENDLESS, milliseconds=700)
_PROMISING_EFFORT = Effort(steps=6_000_000, milliseconds=100)
_PASSES_THAT_PROMISE = 2
_TRACING_WORK = 300  # nominal milliseconds; a probe on which the original hangs takes half
_RIVALS = 30  # edits that are still tried after a candidate
_FIRST_PROBES, _MOST_PROBES_OF_A_PARTIAL = 10, 40
_MOST_EARLY_MISSES, _MOST_MISSES = 3, 6
_STANDALONE_SECONDS = 0.5


@dataclass(frozen=True)
class Probes:
    """The cases that edits are tried on, and what the original does on those it was run on."""

    cases: Sequence[Case]  # the smallest failing input first
    refuting: frozenset[int] = frozenset()  # the indexes of those that a candidate has failed
    baselines: Mapping[int, Baseline] = field(default_factory=dict)


@dataclass(frozen=True)
class ProbeScore:
    """The probes, by their indexes, that an edit passed and missed. Others were not tried."""

    passed: frozenset[int]
    missed: frozenset[int]


@dataclass(frozen=True)
class EditBatch:
    """Edits, by number, that go in one build."""

    edits: Mapping[int, Edit]
    first_probe: int | None = None  # to try before the others; the cheapest failing one by default
    build: VariantBuild | None = None  # once it has been built


@dataclass(frozen=True)
class Screened:
    """What came of working on a batch."""

    rest: EditBatch  # with the edits that are still to be tried
    scores: Mapping[int, ProbeScore]  # of those that passed the first probe
    baselines: Mapping[int, Baseline]


class _Screen:
    """Tries the edits of one build."""

    def __init__(self, runner: VariantRunner, probes: Probes) -> None:
        self._runner, self._probes = runner, probes
        self.baselines = dict(probes.baselines)
        self._allowed: dict[int, Effort] = {}

    def trace(self, built: VariantBuild, budget: Budget) -> None:
        """Runs the original on the probes, while that is cheap, and on any that refuted an edit."""
        budget = budget.part(work=0 if self.baselines else _TRACING_WORK)
        for index, case in enumerate(self._probes.cases):
            is_needed = not index or index in self._probes.refuting
            if index not in self.baselines and (is_needed or budget.spend(0)):
                baseline = self._runner.baseline(case, _ORIGINALS_EFFORT)
                if not baseline.has_ended and not index:
                    # Tracing may be all that it is too slow for, as if it first fills a table.
                    untraced = self._runner.baseline(case, _UNTRACED_EFFORT, is_traced=False)
                    baseline = untraced if untraced.has_ended else baseline
                self.baselines[index] = replace(baseline, output=None)  # it travels with each task
                work = nominal_milliseconds(built, baseline.effort.steps)
                budget.spend(work if baseline.has_ended else _TRACING_WORK / 2)

    def _length(self, index: int) -> int:
        """Gives the length of a probe's input."""
        return size_of(self._probes.cases[index].input)

    def _allowance(self, index: int) -> Effort:
        """Gives what an edit may take on a probe: some times what the original takes on such."""
        if index not in self._allowed:
            longest, own = 2 * self._length(index) + 8, self.baselines[index]
            like = [
                each.effort
                for other, each in self.baselines.items()
                if each.has_ended and self._length(other) <= longest
            ]
            like.sort(key=lambda each: (each.steps, each.milliseconds))
            usual = like[len(like) // 2] if like else Effort(20_000, 5)
            usual = usual.at_least(own.effort) if own.has_ended else usual
            steps = min(24 * usual.steps + 20_000, ENDLESS)
            self._allowed[index] = Effort(steps, 4 * usual.milliseconds + 12)
        return self._allowed[index]

    def _passes(self, edit: int, index: int, is_promising: bool = False) -> bool:
        """Says whether an edit passes a probe.

        One that `is_promising` may take longer, since a fault can make the original end early.
        """
        case, most = self._probes.cases[index], self._allowance(index)
        most = most.at_least(_PROMISING_EFFORT) if is_promising else most
        return self._runner.accepts(case, self._runner.output(edit, case, most))

    def order(self, first: int | None) -> list[int]:
        """Lists the probes, cheap first, failing and passing in turn. Empty if none fails."""

        def cost(index: int) -> tuple[bool, int, int, int]:
            baseline = self.baselines[index]
            steps = max(baseline.effort.steps, 256)
            return not baseline.has_ended, steps, self._length(index), index

        indexes = sorted(self.baselines, key=cost)
        # A probe that the original cannot finish here may just be too slow without optimising.
        usable = [index for index in indexes if self.baselines[index].has_ended or index == 0]
        failing = [index for index in usable if not self.baselines[index].passes]
        passing = [index for index in usable if self.baselines[index].passes]
        passing = passing[::3] + passing[1::3] + passing[2::3]  # so that the first few vary
        order = [i for pair in zip_longest(failing, passing) for i in pair if i is not None]
        if first in order:
            order.insert(0, order.pop(order.index(first)))
        return order if failing else []

    def score(self, edit: int, order: Sequence[int]) -> ProbeScore | None:
        """Tries an edit on the probes until it is hopeless. Gives None if it fails the first."""
        first = order[0]
        if not self._runner.reaches(edit, self.baselines[first]) or not self._passes(edit, first):
            return None
        passed, missed = {first}, set[int]()
        for count, index in enumerate(order[1:], 1):
            is_promising = not missed and len(passed) >= _PASSES_THAT_PROMISE
            (passed if self._passes(edit, index, is_promising) else missed).add(index)
            most = _MOST_EARLY_MISSES if count < _FIRST_PROBES else _MOST_MISSES
            if len(missed) >= most or (missed and count >= _MOST_PROBES_OF_A_PARTIAL):
                break
        return ProbeScore(frozenset(passed), frozenset(missed))


def screen(
    setup: Setup, text: str, grammar: str, batch: EditBatch, probes: Probes, budget: Budget
) -> Screened | None:
    """Builds a batch if need be, and tries its edits until a little after one passes all.

    Gives None if it does not build, or the original does not fail in it.
    """
    built = batch.build or build_variants(build(setup.recipe), text, grammar, batch.edits)
    if not built:
        return None
    waiting = [number for number in reversed(list(batch.edits)) if number in built.choices]
    scores: dict[int, ProbeScore] = {}
    with VariantRunner(setup.problem, built, setup.limits) as runner:
        trials = _Screen(runner, probes)
        trials.trace(built, budget)
        if not (order := trials.order(batch.first_probe)):
            return None
        while waiting and budget.spend():
            number = waiting.pop()
            if score := trials.score(number, order):
                if not score.missed and all(each.missed for each in scores.values()):
                    budget = budget.part(work=_RIVALS)
                scores[number] = score
    left = {number: batch.edits[number] for number in reversed(waiting)}
    return Screened(replace(batch, edits=left, build=built), scores, trials.baselines)


def still_passing(setup: Setup, built: VariantBuild, edits: Sequence[int], case: Case) -> list[int]:
    """Keeps those of some edits in a build that may pass one more case."""
    with VariantRunner(setup.problem, built, setup.limits) as runner:
        outputs = {edit: runner.output(edit, case, _ORIGINALS_EFFORT) for edit in edits}
        # One that does not end in time here may yet do so when it is optimised.
        return [edit for edit, out in outputs.items() if out is None or runner.accepts(case, out)]


def passes_alone(original: Setup, mended: Setup, probes: Sequence[Case]) -> bool:
    """Builds one edited source by itself, and says whether it passes the probes."""
    if build(original.recipe).is_unchanged:  # then an edit that does not compile is tried only once
        mended = replace(mended, recipe=replace(mended.recipe, strict=True))
    try:
        runner = Runner(mended)
    except CompileError:
        return False
    limits = replace(mended.limits, seconds=min(mended.limits.seconds, _STANDALONE_SECONDS))
    try:
        for probe in probes:
            data = content(probe.input)
            if probe.answer is None:
                trial = runner.run_unanswered(data, limits, warm=True)
            else:
                trial = runner.run_warm(data, limits, content(probe.answer))
            if trial.verdict is not Verdict.AC:
                return False
    finally:
        runner.go_cold()
    return True
