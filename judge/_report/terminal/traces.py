"""Shows a trace on the terminal: all of it, or the steps that a failure came from."""

from collections.abc import Iterable

from judge._model.results import TraceResult
from judge._model.runs import Verdict
from judge._model.text import Msg, clip
from judge._model.traces import ProgramTrace, TraceStep
from judge._report import traces
from judge._report.terminal.console import Console, aligned
from judge._report.wording import one_line, say

_LONGEST_CODE, _MOST_INDENT, _MOST_STEPS = 44, 6, 400


def _show_steps(console: Console, trace: ProgramTrace, steps: Iterable[TraceStep]) -> None:
    """Shows each step's line, and beside it what it did."""
    rows = []
    for step in steps:
        code = " " * min(step.depth, _MOST_INDENT) + trace.source[step.line - 1].strip()
        number = console.styled(str(step.line), "grey")
        effects = console.styled(one_line(traces.effects(step)), "blue")
        rows.append([number, one_line(clip(code.expandtabs(1), _LONGEST_CODE)), effects])
    console.block(aligned(rows, (0,)), indent=2)


def show_telling_steps(console: Console, trace: ProgramTrace) -> None:
    """Shows the few steps that a failure came from, and a nearly equal input that passes."""
    total = Msg(
        "({shown} of {count:,}; --html has all)", shown=len(trace.telling), count=len(trace.steps)
    )
    console.heading(traces.TELLING_HEADING, total)
    _show_steps(console, trace, traces.with_values_seen(trace, trace.telling))
    for caveat in traces.caveats(trace):
        console.paragraph(caveat, indent=2)
    if trace.parting:
        console.write()
        console.paragraph(traces.about_parting(trace) or "")
        console.block(console.excerpt(trace.parting.input, most=8))


def show_trace(console: Console, result: TraceResult) -> None:
    """Shows the result of `judge trace`."""
    trace, outcome = result.trace, result.outcome
    _show_steps(console, trace, trace.steps[:_MOST_STEPS])
    if (left := len(trace.steps) - _MOST_STEPS) > 0:
        console.paragraph(
            Msg("... {count:more step|more steps}; --html and --json have all.", count=left)
        )
    for caveat in traces.caveats(trace):
        console.paragraph(console.styled(caveat, "yellow"))
    if outcome.verdict is not Verdict.AC:
        console.paragraph(console.styled(f"{outcome.verdict}:", "bold", "red"), say(outcome.reason))
        if outcome.run.errors.strip():
            console.block(console.excerpt(outcome.run.errors, most=10, tail=4))
    elif result.function:
        console.paragraph(
            Msg(
                "It returned {value}",
                value=clip(outcome.run.output.decode(errors="replace").strip(), 300),
            )
        )
