"""Puts the steps of a trace into words, for every kind of report."""

import re
from collections.abc import Iterator

from judge._model.text import Msg, clip
from judge._model.traces import ProgramTrace, StepKind, TraceStep

TELLING_HEADING = Msg("The steps that it came from")
_LONGEST_VALUE, _LONGEST_PRINTED = 90, 40


def effects(step: TraceStep) -> str:
    """Says what a step changed and printed, or else which plain values it looked at."""
    parts = [f"{name} = {clip(text, _LONGEST_VALUE)}" for name, text in step.changes]
    if step.kind is StepKind.CALL:
        return f"{step.function}({', '.join(parts)})"
    if step.printed:
        parts.append(f">> {clip(step.printed, _LONGEST_PRINTED)!r}")
    plain = [f"{name}: {text}" for name, text in step.seen if len(text) < 20]
    return ", ".join(parts) if parts or not plain else f"({', '.join(plain)})"


def with_values_seen(trace: ProgramTrace, indexes: tuple[int, ...]) -> Iterator[TraceStep]:
    """Yields some steps, each with the values that the variables on its line had at the time."""
    values: dict[tuple[int | None, str], str] = {}
    for index, step in enumerate(trace.steps[: max(indexes, default=-1) + 1]):
        for name, text in (*step.seen, *step.changes):
            values[None if name in trace.global_names else step.call, name] = text
        if index in indexes:
            names = dict.fromkeys(re.findall(r"\w+", trace.source[step.line - 1]))
            found = ((n, values.get((step.call, n)) or values.get((None, n))) for n in names)
            yield TraceStep(**{**vars(step), "seen": tuple((n, it) for n, it in found if it)})


def caveats(trace: ProgramTrace) -> Iterator[Msg]:
    """Tells of whatever a trace leaves out."""
    yield from trace.notes
    if trace.is_cut_short:
        yield Msg(
            "The program ran on past the last of these {count:step|steps}.", count=len(trace.steps)
        )
    if trace.folded_lines:
        yield Msg(
            "Of the lines that ran most often, only the first steps were kept: {lines}.",
            lines=list(trace.folded_lines[:10]),
        )


def about_parting(trace: ProgramTrace) -> Msg | None:
    """Says where the run on a nearly equal input, which passes, goes another way."""
    if not (parting := trace.parting):
        return None
    return Msg(
        "It passes this nearly equal input. The two runs first part after line {line}: the "
        "failing one goes to line {failing}, and this one to line {passing}.",
        line=parting.line,
        failing=parting.failing_next,
        passing=parting.passing_next,
    )


def page_data(trace: ProgramTrace) -> dict[str, object]:
    """Gives a trace in the short form that the page's script steps through."""
    steps = [
        [step.line, step.call, step.depth, step.function, step.changes, step.seen, step.printed]
        for step in trace.steps
    ]
    return {"steps": steps, "globals": trace.global_names, "telling": trace.telling}
