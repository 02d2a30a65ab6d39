"""Tries edits on the probes, which are short cases. What passes here is only a candidate."""

import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from judge._judging.runner import Runner
from judge._judging.settings import Setup
from judge._jury.checkers.check import check
from judge._jury.jury import Jury
from judge._model.problem import Case, content
from judge._model.runs import Verdict
from judge._programs.builds import build
from judge._programs.program import CompileError
from judge._source.edit import Edit
from judge._source.instrument.building import VariantBuild, build_variants
from judge._source.instrument.running import Effort, Trace, VariantRunner
from judge._source.instrument.slots import EVERYWHERE

_ORIGINALS_EFFORT = Effort(steps=60_000_000, milliseconds=700)
_PROMISING_EFFORT = Effort(steps=6_000_000, milliseconds=100)
_PASSES_THAT_PROMISE = 2
REFUTING = "refuting"  # the name of a probe that a candidate has failed on
_TRACING_SECONDS = 0.6
_SLICE_SECONDS = 2.5  # after which a task reports, so that progress shows and Ctrl-C loses little
_GRACE_SECONDS = 0.4  # after a candidate, for its rivals
_FIRST_PROBES, _MOST_PROBES_OF_A_PARTIAL = 10, 40
_MOST_EARLY_MISSES, _MOST_MISSES = 3, 6
_LONE_SECONDS = 0.5


@dataclass(frozen=True)
class Baseline:
    """How the original fares on one probe, in the build that holds the variants."""

    passes: bool
    has_ended: bool  # within what it was allowed
    effort: Effort
    places: frozenset[int]


@dataclass(frozen=True)
class ProbeScore:
    """The probes, by their indexes, that an edit passed and missed. Others were not tried."""

    passed: frozenset[int]
    missed: frozenset[int]


@dataclass(frozen=True)
class EditBatch:
    """Edits, by number, that go in one build."""

    rank: int  # a batch of likelier edits has a lower one
    edits: Mapping[int, Edit]
    first_probe: int | None = None  # to try before the others; the cheapest failing one by default
    build: VariantBuild | None = None  # once it has been built
    baselines: Mapping[int, Baseline] = field(default_factory=dict)


@dataclass(frozen=True)
class Screened:
    """What came of working on a batch for a while."""

    rest: EditBatch  # with the edits that are still to be tried
    scores: Mapping[int, ProbeScore] = field(
        default_factory=dict
    )  # of those that passed the first probe
    is_unusable: bool = False  # it did not build, or the original does not fail in it


class _Screen:
    """Tries the edits of one build."""

    def __init__(
        self, setup: Setup, batch: EditBatch, probes: Sequence[Case], runner: VariantRunner
    ) -> None:
        self._jury, self._probes, self._runner = Jury(setup.problem), probes, runner
        self._is_right: dict[tuple[int, bytes], bool] = {}
        self.baselines = dict(batch.baselines)
        self._allowed: dict[int, Effort] = {}

    def accepts(self, index: int, output: bytes | None) -> bool:
        """Checks an output for a probe. Many edits print the same, so rulings are remembered."""
        probe = self._probes[index]
        if output is None or probe.answer is None:
            return output is not None
        if (index, output) not in self._is_right:
            data, answer = content(probe.input), content(probe.answer)
            verdict, _ = check(self._jury, data, answer, output, probe.checker_args)
            if len(output) > 4096:
                return verdict is Verdict.AC
            self._is_right[index, output] = verdict is Verdict.AC
        return self._is_right[index, output]

    def _baseline(self, index: int, trace: Trace) -> Baseline:
        """Sums up the original's run on a probe."""
        most, effort = _ORIGINALS_EFFORT, trace.effort
        ran_out = 2 * effort.steps > most.steps or effort.milliseconds >= most.milliseconds
        has_ended = trace.output is not None or not ran_out
        return Baseline(self.accepts(index, trace.output), has_ended, effort, trace.places)

    def trace(self) -> None:
        """Runs the original on the probes, while that is cheap, and on any that refuted an edit."""
        self._runner.prepare()
        deadline = 0 if self.baselines else time.monotonic() + _TRACING_SECONDS
        for index, probe in enumerate(self._probes):
            is_wanted = not index or probe.name == REFUTING or time.monotonic() < deadline
            if is_wanted and index not in self.baselines:
                trace = self._runner.trace(content(probe.input), _ORIGINALS_EFFORT)
                self.baselines[index] = self._baseline(index, trace)

    def _allowance(self, index: int) -> Effort:
        """Gives what an edit may take on a probe: some times what the original takes on such."""
        if index not in self._allowed:
            longest = 2 * len(content(self._probes[index].input)) + 8
            like = [
                each.effort
                for other, each in self.baselines.items()
                if each.has_ended and len(content(self._probes[other].input)) <= longest
            ]
            own = self.baselines[index]
            efforts = sorted(like, key=lambda each: (each.steps, each.milliseconds))
            usual = [efforts[len(efforts) // 2]] if efforts else [Effort(20_000, 5)]
            usual += [own.effort] if own.has_ended else []
            steps = max(each.steps for each in usual)
            milliseconds = max(each.milliseconds for each in usual)
            self._allowed[index] = Effort(24 * steps + 20_000, 4 * milliseconds + 12)
        return self._allowed[index]

    def passes(self, edit: int, index: int, is_promising: bool = False) -> bool:
        """Says whether an edit passes a probe.

        One that `is_promising` may take longer, since a fault can make the original end early.
        """
        data, most = content(self._probes[index].input), self._allowance(index)
        if is_promising:
            least = _PROMISING_EFFORT
            most = Effort(max(most.steps, least.steps), max(most.milliseconds, least.milliseconds))
        return self.accepts(index, self._runner.output(edit, data, most))

    def order(self, first: int | None) -> list[int]:
        """Lists the probes, cheap first, failing and passing in turn. Empty if none fails."""

        def cost(index: int) -> tuple[bool, int, int]:
            baseline = self.baselines[index]
            size = len(content(self._probes[index].input))
            return not baseline.has_ended, max(baseline.effort.steps, 256), size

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
        if not self.passes(edit, order[0]):
            return None
        passed, missed = {order[0]}, set[int]()
        for count, index in enumerate(order[1:], 1):
            is_promising = not missed and len(passed) >= _PASSES_THAT_PROMISE
            (passed if self.passes(edit, index, is_promising) else missed).add(index)
            most = _MOST_EARLY_MISSES if count < _FIRST_PROBES else _MOST_MISSES
            if len(missed) >= most or (missed and count >= _MOST_PROBES_OF_A_PARTIAL):
                break
        return ProbeScore(frozenset(passed), frozenset(missed))


def screen(
    setup: Setup, text: str, grammar: str, batch: EditBatch, probes: Sequence[Case], seconds: float
) -> Screened:
    """Builds a batch if need be, and tries its edits for a while, or until one passes all."""
    deadline = time.monotonic() + seconds
    built = batch.build or build_variants(build(setup.recipe), text, grammar, batch.edits)
    if not built:
        return Screened(batch, is_unusable=True)
    waiting = [number for number in reversed(list(batch.edits)) if number in built.choices]
    scores = {}
    with closing(VariantRunner(built, setup.limits)) as runner:
        trials = _Screen(setup, batch, probes, runner)
        trials.trace()
        if not (order := trials.order(batch.first_probe)):
            return Screened(batch, is_unusable=True)
        deadline = min(deadline, time.monotonic() + _SLICE_SECONDS)
        reached = trials.baselines[order[0]].places | {EVERYWHERE}
        while waiting and time.monotonic() < deadline:
            number = waiting.pop()
            if not reached.isdisjoint(built.places[number]) and (
                score := trials.score(number, order)
            ):
                scores[number] = score
                if not score.missed:
                    deadline = min(deadline, time.monotonic() + _GRACE_SECONDS)
    left = {number: batch.edits[number] for number in reversed(waiting)}
    return Screened(replace(batch, edits=left, build=built, baselines=trials.baselines), scores)


def still_passing(
    setup: Setup, batch: EditBatch, edits: Sequence[int], probes: Sequence[Case]
) -> dict[int, bool]:
    """Says of some edits in a batch that has been built whether they pass the newest probe."""
    assert batch.build
    with closing(VariantRunner(batch.build, setup.limits)) as runner:
        data, trials = content(probes[-1].input), _Screen(setup, batch, probes, runner)
        outputs = {edit: runner.output(edit, data, _ORIGINALS_EFFORT) for edit in edits}
    # One that does not end in time here may yet do so when it is optimised.
    return {e: out is None or trials.accepts(len(probes) - 1, out) for e, out in outputs.items()}


def passes_alone(original: Setup, mended: Setup, probes: Sequence[Case]) -> bool:
    """Builds one edited source by itself, and says whether it passes the probes."""
    if build(original.recipe).is_unchanged:  # then an edit that does not compile is tried only once
        mended = replace(mended, recipe=replace(mended.recipe, strict=True))
    try:
        runner = Runner(mended)
    except CompileError:
        return False
    limits = replace(mended.limits, seconds=min(mended.limits.seconds, _LONE_SECONDS))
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
