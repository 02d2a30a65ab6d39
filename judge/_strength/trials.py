"""Runs the mutants of one build on inputs. Each public function is a worker's task."""

import math
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from judge._explain.shrink_steps import ShrinkSteps, steps_like
from judge._inputs.shrink.shrinker import Boards, Shrinker
from judge._jury.checkers.check import check
from judge._jury.jury import Jury
from judge._model.errors import InputError, JudgeError
from judge._model.problem import Case, Problem, content
from judge._model.runs import Limits, Verdict
from judge._model.strength import KillingInput
from judge._source.instrument.building import VariantBuild
from judge._source.instrument.running import Effort, VariantRunner
from judge._source.instrument.slots import EVERYWHERE
from judge._strength.inputs import true_answer

_ENDLESS = 1 << 60  # steps
_TIMES_THE_ORIGINAL = 20
_SUITE_PATIENCE = Effort(steps=20_000_000, milliseconds=250)
_HUNT_PATIENCE = Effort(_ENDLESS, milliseconds=500)
_UNOPTIMISED = 8  # times the limit, that the original may take in a build of mutants
_TRACING_MILLISECONDS = (250, 2000)  # the least and the most, for a thousand steps each
_NEW_INPUT_SECONDS, _MOST_HANGS = 3, 4
_SLOW_MILLISECONDS, _SPARE_MILLISECONDS = 25, 400  # of one run; of all of a mutant's slow ones
_SHRINKING_TRIES, _SHRINKING_SECONDS = 250, 3


@dataclass(frozen=True)
class Bench:
    """All that a worker needs to run some mutants."""

    problem: Problem
    limits: Limits
    build: VariantBuild


@dataclass(frozen=True)
class Probe:
    """An input, and what the original does on it.

    A case of the suite has its name and its answer. A new input has no name, and the original's
    output stands for its answer until a mutant differs from that.
    """

    case: Case
    effort: Effort
    places: frozenset[int] | None  # that the original runs; None if it was too costly to trace


@dataclass(frozen=True)
class Tried:
    """What came of running some mutants on some probes."""

    # Each mutant that failed, with the case, which has its true answer, and what it printed.
    failed: dict[int, tuple[Case, bytes | None]] = field(default_factory=dict)
    runs: dict[int, int] = field(default_factory=dict)  # of each mutant that got through them all
    disputed: list[bytes] = field(default_factory=list)  # inputs that the original gets wrong


class _Trials:
    """Runs the original and the mutants of one build, and rules on their outputs."""

    def __init__(self, bench: Bench, runner: VariantRunner) -> None:
        self.jury, self._bench, self._runner = Jury(bench.problem), bench, runner
        self._answered: dict[bytes, Case | None] = {}
        self.disputed: list[bytes] = []

    def accepts(self, case: Case, output: bytes | None) -> bool:
        """Says whether an output is right for a case."""
        if output is None or case.answer is None:
            return output is not None
        data, answer = content(case.input), content(case.answer)
        if output == answer and not self.jury.problem.answers.checker:
            return True
        return check(self.jury, data, answer, output, case.checker_args)[0] is Verdict.AC

    def probe(self, case: Case, most_steps: int | None) -> Probe | None:
        """Runs the original, traced if there is a `most_steps`. Gives None if it fails."""
        data, places = content(case.input), None
        if most_steps:
            least, longest = _TRACING_MILLISECONDS
            most = Effort(most_steps, min(max(most_steps / 1000, least), longest))
            trace = self._runner.trace(data, most)
            output, effort, places = trace.output, trace.effort, trace.places | {EVERYWHERE}
        else:
            seconds = self._bench.limits.seconds * _UNOPTIMISED
            most = Effort(_ENDLESS, (seconds if case.name else _NEW_INPUT_SECONDS) * 1000)
            start = time.monotonic()
            output = self._runner.output(None, data, most)
            effort = Effort(_ENDLESS // 100, (time.monotonic() - start) * 1000)
        if not case.name:
            case = replace(case, answer=output)
        elif not self.accepts(case, output):
            return None
        return None if output is None else Probe(case, effort, places)

    def reaches(self, mutant: int, probe: Probe) -> bool:
        """Says whether the original runs any of the code that a mutant changes."""
        return probe.places is None or not probe.places.isdisjoint(self._bench.build.places[mutant])

    def output(self, mutant: int, probe: Probe, patience: Effort = _SUITE_PATIENCE) -> bytes | None:
        """Gives what a mutant prints, or None if it crashes or takes far more than the original."""
        most = Effort(
            patience.steps + _TIMES_THE_ORIGINAL * probe.effort.steps,
            patience.milliseconds + _TIMES_THE_ORIGINAL * probe.effort.milliseconds,
        )
        longest = max(self._bench.limits.seconds * 1000, 3 * probe.effort.milliseconds)
        most = replace(most, milliseconds=min(most.milliseconds, longest))
        return self._runner.output(mutant, content(probe.case.input), most)

    def answered(self, probe: Probe) -> Case | None:
        """Gives a new input with its true answer, if it has one and the original gets that."""
        data, output = content(probe.case.input), content(probe.case.answer)
        if data not in self._answered:
            answer = true_answer(self.jury, data, output)
            case = None if answer is None else Case("", data, answer)
            if case and not self.accepts(case, output):
                case = None
                self.disputed.append(data)
            self._answered[data] = case
        return self._answered[data]

    def failure(self, mutant: int, probe: Probe) -> tuple[Case, bytes | None] | None:
        """Gives the case and the output, if a mutant fails on a probe.

        On a new input it has to fail twice, since one that reads stray memory may fail by chance.
        """
        if probe.case.name:
            is_caught = not self.accepts(probe.case, self.output(mutant, probe))
            return (Case(probe.case.name, b"", None), None) if is_caught else None
        start = time.monotonic()
        output = self.output(mutant, probe, _HUNT_PATIENCE)
        has_hung = (time.monotonic() - start) * 1000 > _HUNT_PATIENCE.milliseconds
        if self.accepts(probe.case, output):
            return None
        if not (case := self.answered(probe)) or self.accepts(case, output):
            return None
        if not has_hung:
            output = self.output(mutant, probe, _HUNT_PATIENCE)
        return None if self.accepts(case, output) else (case, output)


@contextmanager
def _trials_of(bench: Bench) -> Iterator[_Trials]:
    """Starts a build's runtime for the length of a task."""
    runner = VariantRunner(bench.build, bench.limits)
    try:
        runner.prepare()
        yield _Trials(bench, runner)
    finally:
        runner.close()


def probes_of(bench: Bench, cases: Sequence[Case], most_steps: int | None) -> list[Probe | None]:
    """Runs the original on each case. It gives None where it fails or takes more steps.

    If it keeps hanging on new inputs, the rest of them are given up.
    """
    probes: list[Probe | None] = []
    hangs = 0
    with _trials_of(bench) as trials:
        for case in cases:
            start = time.monotonic()
            probe = trials.probe(case, most_steps) if hangs < _MOST_HANGS else None
            is_slow = (time.monotonic() - start) * 1000 > _TRACING_MILLISECONDS[0]
            if is_slow and not probe and not case.name:
                hangs += 1
            probes.append(probe)
    return probes


def try_mutants(
    bench: Bench, most_runs: Mapping[int, float], probes: Sequence[Probe], deadline: float
) -> Tried:
    """Runs each mutant on the probes that reach it, until it fails or has had its runs."""
    tried = Tried()
    with _trials_of(bench) as trials:
        for mutant, most in most_runs.items():
            runs, failure, slow_milliseconds = 0, None, 0.0
            for probe in probes:
                start = time.monotonic()
                if start > deadline:
                    return replace(tried, disputed=trials.disputed)
                if failure or runs >= most:
                    break
                if trials.reaches(mutant, probe):
                    runs, failure = runs + 1, trials.failure(mutant, probe)
                taken = (time.monotonic() - start) * 1000
                if taken > _SLOW_MILLISECONDS + 10 * probe.effort.milliseconds:
                    slow_milliseconds += taken
                # In the hunt, one that is right but slow would use up the others' time.
                if slow_milliseconds > _SPARE_MILLISECONDS and most < math.inf:
                    runs = math.ceil(most)
            if failure:
                tried.failed[mutant] = failure
            else:
                tried.runs[mutant] = runs
    return replace(tried, disputed=trials.disputed)


def wrong_outputs(
    bench: Bench, mutants: Collection[int], cases: Sequence[Case], deadline: float
) -> dict[bytes, dict[int, bytes]]:
    """Gives, for each case's input, the mutants that print something wrong and what that is."""
    found: dict[bytes, dict[int, bytes]] = {}
    with _trials_of(bench) as trials:
        for case in cases:
            probe = trials.probe(replace(case, name="new"), None)
            if not probe or time.monotonic() > deadline:
                continue
            outputs = ((mutant, trials.output(mutant, probe)) for mutant in mutants)
            found[content(case.input)] = {
                mutant: output
                for mutant, output in outputs
                if output is not None and not trials.accepts(case, output)
            }
    return found


def _shrunk(
    trials: _Trials, steps: ShrinkSteps, case: Case, mutants: Sequence[int], seconds: float
) -> dict[int, KillingInput]:
    """Makes a case smaller while each of some mutants still prints something wrong for it."""
    jury, smallest = trials.jury, dict[int, KillingInput]()

    def fails(boards: Boards) -> bool:
        try:
            data = jury.clean(jury.structure.dump(boards))
        except (InputError, JudgeError):
            return False
        if not (probe := trials.probe(Case("", data, None), None)):
            return False
        outputs = []
        for mutant in mutants:
            outputs.append(trials.output(mutant, probe))
            if outputs[-1] is None or trials.accepts(probe.case, outputs[-1]):
                return False
        answered = trials.answered(probe)
        if not answered or any(trials.accepts(answered, output) for output in outputs):
            return False
        smallest.update(
            (n, KillingInput(answered, out)) for n, out in zip(mutants, outputs, strict=True)
        )
        return True

    boards = jury.structure.parse(content(case.input))
    shrinker = Shrinker(boards, fails, _SHRINKING_TRIES, seconds, steps.order)
    shrinker.shrink(steps.smaller, (), fresh_first=False)
    return smallest


def shrunk_tellings(
    bench: Bench, duties: Sequence[tuple[Case, Sequence[int]]], deadline: float
) -> dict[int, KillingInput]:
    """Shrinks each case for the mutants listed with it. Gives those that got a smaller one."""
    tellings: dict[int, KillingInput] = {}
    with _trials_of(bench) as trials:
        parse = trials.jury.structure.parse
        boards = (board for case, _ in duties for board in parse(content(case.input)))
        steps = steps_like(trials.jury, boards)
        for done, (case, mutants) in enumerate(duties):
            seconds = min((deadline - time.monotonic()) / (len(duties) - done), _SHRINKING_SECONDS)
            if seconds > 0:
                tellings |= _shrunk(trials, steps, case, mutants, seconds)
    return tellings
