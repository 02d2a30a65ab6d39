"""Runs the variants of one build in a warm runtime, and rules on what they print.

A variant is a candidate fix or a mutant. The original is run first, traced, which shows what a
variant may take, and which variants an input reaches at all.
"""

import os
import re
from dataclasses import dataclass, replace
from typing import Self

from judge._jury.checkers.check import check
from judge._jury.jury import Jury
from judge._model.problem import Case, Problem, content
from judge._model.runs import Limits, Outcome, Verdict
from judge._platform.files import replace_content
from judge._programs.warm import WarmRuntime
from judge._source.instrument.building import CHOICE_FILE, VariantBuild
from judge._source.instrument.slots import EVERYWHERE

ENDLESS = 1 << 60  # steps
_SLOT = re.compile(rb"\x1eslot (\d+)")
_STEPS = re.compile(rb"\x1esteps (\d+)")
_SPARE_SECONDS = 2  # for a run that is kept waiting by others
_REMEMBERED_BYTES = 4096


@dataclass(frozen=True)
class Effort:
    """What a run took or may take.

    A step is a statement or a condition, or a traced line of Python.
    """

    steps: int
    milliseconds: float

    def times(self, factor: int, plus: "Effort") -> "Effort":
        """Gives some times this, and a little more."""
        steps, milliseconds = self.steps * factor, self.milliseconds * factor
        return Effort(min(steps + plus.steps, ENDLESS), milliseconds + plus.milliseconds)

    def at_least(self, other: "Effort") -> "Effort":
        """Gives the greater of each figure."""
        return Effort(max(self.steps, other.steps), max(self.milliseconds, other.milliseconds))


@dataclass(frozen=True)
class Baseline:
    """What the original does on one case."""

    output: bytes | None  # None if it did not end well
    passes: bool
    has_ended: bool  # in whatever way, within what it was allowed
    effort: Effort
    places: frozenset[int] | None  # that it runs; None if it was not traced


def nominal_milliseconds(build: VariantBuild, steps: float) -> float:
    """Estimates a run's time by its steps, for choices that must not depend on the machine."""
    is_python = build.program.language.kind.imports_modules
    return 2.5 + steps / 8_000 if is_python else 0.7 + steps / 150_000


class VariantRunner:
    """A confined runtime for one build, for use in `with`. A build may have one at a time."""

    def __init__(self, problem: Problem, build: VariantBuild, limits: Limits) -> None:
        self.jury, self._build = Jury(problem), build
        self._choice = os.open(build.program.folder / CHOICE_FILE, os.O_WRONLY | os.O_CREAT, 0o644)
        roomy = replace(limits, memory_mb=limits.memory_mb + 128)
        self._runtime = WarmRuntime(build.program, roomy, "variants")
        self._rulings: dict[tuple[Case, bytes], bool] = {}

    def __enter__(self) -> Self:
        self._runtime.prepare()
        return self

    def __exit__(self, *_: object) -> None:
        self._runtime.close()
        os.close(self._choice)

    def _run(self, choice: bytes, case: Case, most: Effort, is_traced: bool) -> Outcome | None:
        """Writes the choice file, and runs what it chooses."""
        text = b"%d %d %d %b" % (most.steps, most.milliseconds, is_traced, choice)
        replace_content(self._choice, text)
        return self._runtime.run(content(case.input), most.milliseconds / 250 + _SPARE_SECONDS)

    def accepts(self, case: Case, output: bytes | None) -> bool:
        """Says whether an output is right. Many variants print the same, so it is remembered."""
        if output is None or case.answer is None:
            return output is not None
        if (case, output) in self._rulings:
            return self._rulings[case, output]
        data, answer = content(case.input), content(case.answer)
        is_right = check(self.jury, data, answer, output, case.checker_args)[0] is Verdict.AC
        if len(output) <= _REMEMBERED_BYTES:
            self._rulings[case, output] = is_right
        return is_right

    def baseline(self, case: Case, most: Effort, is_traced: bool = True) -> Baseline:
        """Runs the original."""
        outcome = self._run(self._build.original, case, most, is_traced)
        if not outcome:
            return Baseline(None, False, False, most, None)
        run, steps, places = outcome.run, ENDLESS, None
        if is_traced:
            steps = max(map(int, _STEPS.findall(run.errors)), default=0)
            places = frozenset([EVERYWHERE, *map(int, _SLOT.findall(run.errors))])
        output = run.output if outcome.verdict is Verdict.AC else None
        # Python and Java report their steps only at each power of two.
        ran_out = (is_traced and 2 * steps > most.steps) or run.wall_ms >= most.milliseconds
        has_ended, effort = output is not None or not ran_out, Effort(steps, run.wall_ms)
        return Baseline(output, self.accepts(case, output), has_ended, effort, places)

    def reaches(self, variant: int, baseline: Baseline) -> bool:
        """Says whether the original runs any of the code that a variant changes."""
        places = baseline.places
        return places is None or not places.isdisjoint(self._build.places[variant])

    def output(self, variant: int, case: Case, most: Effort) -> bytes | None:
        """Gives what a variant prints, or None if it crashes or overruns."""
        outcome = self._run(self._build.choices[variant], case, most, is_traced=False)
        return outcome.run.output if outcome and outcome.verdict is Verdict.AC else None
