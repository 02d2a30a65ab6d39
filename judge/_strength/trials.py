"""Runs the mutants of one build on inputs. Each public function is a worker's task."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from judge._inputs.shrink.shrinker import Shrinker
from judge._jury.draws import Draw, MadeBy
from judge._jury.oracle import Oracle
from judge._model.budget import Budget
from judge._model.errors import Unsure
from judge._model.problem import Case, Problem, content
from judge._model.runs import Limits
from judge._model.strength import KillingInput
from judge._model.text import Msg
from judge._search.shrink_steps import steps_like
from judge._search.shrinking import StillFails
from judge._search.variants import ENDLESS, Baseline, Effort, VariantRunner
from judge._source.instrument.building import VariantBuild
from judge._strength.inputs import new_case

_TIMES_THE_ORIGINAL = 20  # that a mutant may take, beyond one of these
_SUITE_PATIENCE = Effort(steps=20_000_000, milliseconds=250)
_HUNT_PATIENCE = Effort(ENDLESS, milliseconds=500)
_HUNT_HASTE = Effort(steps=2_000_000, milliseconds=25)
_MOST_SLOW_RUNS = 3  # of a mutant that is right but slow, which would use up the others' time
_UNOPTIMISED = 8  # times the limit, that the original may take in a build of mutants
_TRACING_MILLISECONDS = (250, 2000)  # the least and the most, for a thousand steps each
_NEW_INPUT_SECONDS, _MOST_HANGS = 3, 4
_SHRINKING_TRIES = 250


@dataclass(frozen=True)
class MutantBuild:
    """All that a worker needs to run some mutants."""

    problem: Problem
    limits: Limits
    build: VariantBuild


@dataclass(frozen=True)
class Probe:
    """A case that the original passes, and what it does there.

    For a `new` input, the original's output stands for the answer until a mutant differs from it.
    """

    case: Case
    baseline: Baseline
    new: Draw | None = None


@dataclass(frozen=True)
class Tried:
    """What came of running some mutants on some probes."""

    failed: dict[int, KillingInput] = field(default_factory=dict)
    runs: dict[int, int] = field(default_factory=dict)  # of each mutant that got through them all
    disputed: list[bytes] = field(default_factory=list)  # inputs that the original gets wrong


class _Trials(VariantRunner):
    """Runs the original and the mutants of one build."""

    def __init__(self, mutants: MutantBuild) -> None:
        super().__init__(mutants.problem, mutants.build, mutants.limits)
        self._seconds = mutants.limits.seconds
        has_reference = mutants.problem.answers.reference
        self.oracle = Oracle(self.jury, None if has_reference else self._original, stores=True)
        self._answered: dict[bytes, Case | None] = {}
        self.disputed: list[bytes] = []
        self.hangs = self.slow_runs = 0

    def _original(self, data: bytes, warm: bool, seconds: float) -> bytes:
        """Lets the original stand in for a reference."""
        most = Effort(ENDLESS, _NEW_INPUT_SECONDS * 1000)
        output = self.baseline(Case("", data, None), most, is_traced=False).output
        if output is None:
            raise Unsure(Msg("the reference gives no sure answer in time"))
        return output

    def probe(self, given: Case | Draw, most_steps: int | None) -> Probe | None:
        """Runs the original, traced if there is a `most_steps`. Gives None if it fails."""
        case, new = (
            (given, None) if isinstance(given, Case) else (Case("", given.data, None), given)
        )
        most = Effort(ENDLESS, 1000 * (_NEW_INPUT_SECONDS if new else self._seconds * _UNOPTIMISED))
        if most_steps:
            least, longest = _TRACING_MILLISECONDS
            most = Effort(most_steps, min(max(most_steps / 1000, least), longest))
        baseline = self.baseline(case, most, is_traced=bool(most_steps))
        if not baseline.passes:
            self.hangs += bool(new) and baseline.effort.milliseconds >= most.milliseconds
            return None
        case = replace(case, answer=baseline.output) if new else case
        return Probe(case, replace(baseline, output=None), new)

    def printed(
        self, mutant: int, probe: Probe, patience: Effort = _SUITE_PATIENCE
    ) -> bytes | None:
        """Gives what a mutant prints, or None if it crashes or takes far more than the original."""
        most = probe.baseline.effort.times(_TIMES_THE_ORIGINAL, plus=patience)
        longest = max(self._seconds * 1000, 3 * probe.baseline.effort.milliseconds)
        return self.output(mutant, probe.case, Effort(most.steps, min(most.milliseconds, longest)))

    def answered(self, probe: Probe) -> Case | None:
        """Gives a new input with its true answer, if it has one and the original gets that."""
        assert probe.new
        data = probe.new.data
        if data not in self._answered:
            case = new_case(self.oracle, probe.new)
            if case and not self.accepts(case, content(probe.case.answer)):
                case = None
                self.disputed.append(data)
            self._answered[data] = case
        return self._answered[data]

    def failure(self, mutant: int, probe: Probe) -> KillingInput | None:
        """Gives the case and the output, if a mutant fails on a probe.

        On a new input it has to fail twice, since one that reads stray memory may fail by chance.
        The first run is allowed little time, which shows a mutant that is only slow.
        """
        first = self.printed(mutant, probe, _HUNT_HASTE if probe.new else _SUITE_PATIENCE)
        if self.accepts(probe.case, first):
            return None
        if not probe.new:
            return KillingInput(Case(probe.case.name, b"", None), None)
        if not (case := self.answered(probe)) or self.accepts(case, first):
            return None
        second = self.printed(mutant, probe, _HUNT_PATIENCE)
        if not self.accepts(case, second):
            return KillingInput(case, second)
        self.slow_runs += first is None
        return None

    def all_wrong(self, mutants: Sequence[int], data: bytes) -> dict[int, KillingInput] | None:
        """Gives what each of some mutants prints for a shrunk input, if all of that is wrong."""
        if not (probe := self.probe(Draw(data, MadeBy.SHRINKING), None)):
            return None
        outputs = {}
        for mutant in mutants:
            output = outputs[mutant] = self.printed(mutant, probe)
            if output is None or self.accepts(probe.case, output):
                return None
        case = self.answered(probe)
        if not case or any(self.accepts(case, output) for output in outputs.values()):
            return None
        return {mutant: KillingInput(case, output) for mutant, output in outputs.items()}


def probes_of(
    mutants: MutantBuild, given: Sequence[Case | Draw], most_steps: int | None
) -> list[Probe | None]:
    """Runs the original on each case or new input. It gives None where it fails or takes more.

    If it keeps hanging on new inputs, the rest of them are given up.
    """
    with _Trials(mutants) as trials:
        return [
            trials.probe(each, most_steps) if trials.hangs < _MOST_HANGS else None for each in given
        ]


def try_mutants(
    mutants: MutantBuild, most_runs: Mapping[int, float], probes: Sequence[Probe], budget: Budget
) -> Tried:
    """Runs each mutant on the probes that reach it, until it fails or has had its runs."""
    with _Trials(mutants) as trials:
        tried = Tried(disputed=trials.disputed)
        for mutant, most in most_runs.items():
            runs, trials.slow_runs = 0, 0
            for probe in probes:
                if not budget.has_time():
                    return tried
                if runs >= most or not trials.reaches(mutant, probe.baseline):
                    continue
                if failure := trials.failure(mutant, probe):
                    tried.failed[mutant] = failure
                    break
                is_slow = trials.slow_runs >= _MOST_SLOW_RUNS and most < math.inf
                runs = math.ceil(most) if is_slow else runs + 1
            else:
                tried.runs[mutant] = runs
    return tried


def wrong_outputs(
    mutants: MutantBuild, numbers: Collection[int], cases: Sequence[Case], budget: Budget
) -> dict[bytes, dict[int, bytes]]:
    """Gives, for each case's input, the mutants that print something wrong and what that is."""
    found: dict[bytes, dict[int, bytes]] = {}
    with _Trials(mutants) as trials:
        for case in cases:
            if budget.has_time() and (probe := trials.probe(case, None)):
                outputs = ((mutant, trials.printed(mutant, probe)) for mutant in numbers)
                found[content(case.input)] = {
                    mutant: output
                    for mutant, output in outputs
                    if output is not None and not trials.accepts(case, output)
                }
    return found


def shrink_killing_inputs(
    mutants: MutantBuild, mutants_by_case: Sequence[tuple[Case, Sequence[int]]], budget: Budget
) -> dict[int, KillingInput]:
    """Shrinks each case while all of its mutants print something wrong for it.

    Gives the mutants that got a smaller one.
    """
    smaller: dict[int, KillingInput] = {}
    with _Trials(mutants) as trials:
        starts = [trials.jury.structure.parse(content(case.input)) for case, _ in mutants_by_case]
        steps = steps_like(trials.jury, chain(*starts))
        for done, (boards, (_, numbers)) in enumerate(zip(starts, mutants_by_case, strict=True)):
            own = budget.part(budget.seconds_left / (len(starts) - done), _SHRINKING_TRIES)
            fails = StillFails(trials.oracle, partial(trials.all_wrong, numbers))
            Shrinker(boards, fails, own, steps.order).shrink(steps.smaller, (), fresh_first=False)
            smaller |= fails.found or {}
    return smaller
