"""Runs the variants of one build in a warm runtime."""

import os
import re
from dataclasses import dataclass, replace

from judge._model.runs import Limits, Verdict
from judge._platform.files import replace_content
from judge._programs.warm import WarmRuntime
from judge._source.instrument.building import CHOICE_FILE, VariantBuild

_SLOT = re.compile(rb"\x1eslot (\d+)")
_STEPS = re.compile(rb"\x1esteps (\d+)")
_SPARE_SECONDS = 0.5  # for a run that is kept waiting by others


@dataclass(frozen=True)
class Effort:
    """What a run took or may take.

    A step is a statement or a condition, or a traced line of Python.
    """

    steps: int
    milliseconds: float


@dataclass(frozen=True)
class Trace:
    """What the original did on one input."""

    output: bytes | None  # None if it did not end well
    effort: Effort
    places: frozenset[int]


class VariantRunner:
    """A confined runtime for one build. Only one may be open for a build at a time."""

    def __init__(self, build: VariantBuild, limits: Limits) -> None:
        self._build = build
        self._choice = os.open(build.program.folder / CHOICE_FILE, os.O_WRONLY | os.O_CREAT, 0o644)
        roomy = replace(limits, memory_mb=limits.memory_mb + 128)
        self._runtime = WarmRuntime(build.program, roomy, "variants")

    def prepare(self) -> None:
        """Starts the runtime ahead of its first run."""
        self._runtime.prepare()

    def _choose(self, choice: bytes, most: Effort, is_traced: bool) -> float:
        """Writes the choice file, and gives the seconds to wait for the run."""
        text = b"%d %d %d %b" % (most.steps, most.milliseconds, is_traced, choice)
        replace_content(self._choice, text)
        return most.milliseconds / 500 + _SPARE_SECONDS

    def output(self, edit: int | None, data: bytes, most: Effort) -> bytes | None:
        """Gives what an edit, or the original, prints. Gives None if it crashes or overruns."""
        choice = self._build.original if edit is None else self._build.choices[edit]
        outcome = self._runtime.run(data, self._choose(choice, most, False))
        return outcome.run.output if outcome and outcome.verdict is Verdict.AC else None

    def trace(self, data: bytes, most: Effort) -> Trace:
        """Runs the original, and notes where it went."""
        outcome = self._runtime.run(data, self._choose(self._build.original, most, True))
        if not outcome:
            return Trace(None, most, frozenset(self._build.lines))
        run = outcome.run
        steps = max(map(int, _STEPS.findall(run.errors)), default=0)
        places = frozenset(map(int, _SLOT.findall(run.errors)))
        output = run.output if outcome.verdict is Verdict.AC else None
        return Trace(output, Effort(steps, run.wall_ms), places)

    def close(self) -> None:
        """Ends the runtime."""
        self._runtime.close()
        os.close(self._choice)
