"""Traces one program on inputs, and holds each traced run to what the plain one did."""

from collections.abc import Sequence
from dataclasses import replace

from judge._model.results import Finding
from judge._model.runs import Limits, Outcome, Stop, Verdict
from judge._model.text import Msg
from judge._model.traces import Parting, ProgramTrace
from judge._programs.adapt.pasted import source_text
from judge._programs.program import Program
from judge._source.edit import Hints
from judge._source.edits.program import ParsedSource
from judge._source.line_facts import line_facts
from judge._source.syntax import Syntax, grammar_of
from judge._tracing.recording import recorded, traced_builds
from judge._tracing.slicing import first_parting, telling_steps, wrong_steps
from judge._tracing.steps import assembled

MOST_SOURCE_BYTES = 64 * 1024
_EVERY_STEP, _STEPS_OF_A_FOLDED_LINE = 10**6, 60
_SECONDS, _SECONDS_IF_STOPPED, _MORE_MB = 5, 1, 256
DIFFERS = Msg(
    "Traced, it does not do what it does by itself. Look for a variable that is read before it is "
    "set, an index out of bounds, or random numbers."
)


def can_trace(program: Program) -> bool:
    """Says whether a program is in a language that is traced, and is not too long."""
    return (
        bool(grammar_of(program.language)) and len(program.recipe.source.data) <= MOST_SOURCE_BYTES
    )


def _is_alike(plain: Outcome, traced: Outcome) -> bool:
    """Says whether a traced run did as the plain one. One that dies may lose its last output."""
    if plain.verdict in (Verdict.AC, Verdict.WA):
        return traced.verdict is Verdict.AC and traced.run.output == plain.run.output
    start = plain.run.output[:1000]
    return traced.verdict is not Verdict.AC and traced.run.output.startswith(start)


class ProgramTracer:
    """Keeps the traced build of one program."""

    def __init__(self, program: Program, limits: Limits) -> None:
        grammar, text = grammar_of(program.language), source_text(program.recipe.source.data)
        assert grammar
        self._program, self._parsed = program, ParsedSource(Syntax(text, grammar), Hints())
        self._source, self._facts = tuple(text.split("\n")), line_facts(self._parsed)
        self._limits = replace(limits, memory_mb=limits.memory_mb + _MORE_MB, clock=None)
        self._traced: Program | None = None

    def _trace(self, data: bytes, seconds: float, folds: bool) -> tuple[Outcome, ProgramTrace]:
        """Traces a run. With `folds`, one that is too long is traced again with its loops cut."""
        assert self._traced
        for quota in (_EVERY_STEP, _STEPS_OF_A_FOLDED_LINE):
            outcome, report = recorded(
                self._traced, data, replace(self._limits, seconds=seconds), quota
            )
            # What a function prints goes with its error messages.
            output = outcome.run.errors if self._program.recipe.calls else outcome.run.output
            facts = None if self._parsed.is_python else self._facts
            trace = assembled(report, output, self._source, facts)
            if not (folds and trace.is_cut_short) or outcome.run.stop is not Stop.NONE:
                break
        return outcome, replace(
            trace, is_cut_short=trace.is_cut_short or outcome.run.stop is not Stop.NONE
        )

    def trace(self, data: bytes, plain: Outcome, folds: bool = False) -> ProgramTrace | None:
        """Traces the run on an input. Gives None if it cannot be built, or has no step.

        If the traced run differs from the plain one, the trace has DIFFERS among its notes.
        """
        trace, seconds = None, _SECONDS if plain.run.stop is Stop.NONE else _SECONDS_IF_STOPPED
        for self._traced in traced_builds(self._program, self._parsed):  # noqa: B020
            outcome, trace = self._trace(data, seconds, folds)
            if _is_alike(plain, outcome):
                return trace if trace.steps else None
        return replace(trace, notes=(DIFFERS,)) if trace and trace.steps else None

    def _parting(self, trace: ProgramTrace, passing_input: bytes) -> Parting | None:
        """Finds where the run on a passing input first goes another way."""
        other = self._trace(passing_input, _SECONDS, folds=False)[1]
        index = None if trace.folded_lines else first_parting(trace.steps, other.steps)
        if not index:
            return None
        lines = trace.steps[index - 1].line, trace.steps[index].line, other.steps[index].line
        return Parting(passing_input, *lines)

    def of_failure(self, finding: Finding) -> ProgramTrace | None:
        """Traces a failure, with the steps that it came from, if that can be done faithfully."""
        trial = finding.smallest
        trace = self.trace(trial.input, trial.outcome, folds=True)
        if not trace or DIFFERS in trace.notes:
            return None
        starts: Sequence[int] = [len(trace.steps) - 1]
        if trial.verdict is Verdict.WA and not self._program.recipe.calls:
            starts = wrong_steps(trace, trial.answer)
        parting = self._parting(trace, finding.near_pass) if finding.near_pass else None
        return replace(trace, telling=telling_steps(trace, self._facts, starts), parting=parting)
