"""Turns the rows that a traced run wrote into steps.

| Row | Says |
|---|---|
| `step LINE HEIGHT PRINTED` | A line starts. A deeper call has a greater height |
| `call LINE HEIGHT PRINTED NAME` | A function starts |
| `after LINE HEIGHT PRINTED` | A line has run, with any calls that it made |
| `value NAME TEXT` | What a variable holds, at the row before. `^NAME` is not local |
| `folded LINE`, `cut` | No more is told of that line, or of anything |
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from judge._model.traces import ProgramTrace, StepKind, TraceStep
from judge._source.line_facts import LineFacts

_EVENT = re.compile(r"(step|call|after)\t(\d{1,7})\t(-?\d{1,20})\t(-?\d{1,20})\t(.*)")


@dataclass
class _Call:
    """A function that is running."""

    number: int
    height: int
    function: str
    values: dict[str, str] = field(default_factory=dict)


class _Assembler:
    """Reads one report, a row at a time."""

    def __init__(self, output: bytes, facts: Mapping[int, LineFacts] | None) -> None:
        """With `facts`, the rows give every variable that a line names, and not only new values."""
        self._output, self._facts = output, facts
        self._calls: list[_Call] = []
        self._call_count = self._printed = 0
        self.globals: dict[str, str] = {}
        self.steps: list[TraceStep] = []

    def _add(self, line: int, kind: StepKind) -> None:
        """Starts a step in the innermost call."""
        call = self._calls[-1]
        self.steps.append(TraceStep(line, kind, call.number, len(self._calls) - 1, call.function))

    def note_output(self, position: int) -> None:
        """Gives the current step all that was printed up to a position."""
        if position > self._printed and self.steps:
            text = self._output[self._printed : position].decode(errors="replace")
            self.steps[-1] = replace(self.steps[-1], printed=self.steps[-1].printed + text)
            self._printed = position

    def event(self, kind: str, line: int, height: int, position: int, function: str) -> None:
        """Takes in a step, a call or the end of a line."""
        had_called = False
        while self._calls and self._calls[-1].height >= height + (kind != "call"):
            self._calls.pop()
            had_called = True
        if kind == "call" or not self._calls or self._calls[-1].height < height:
            self._calls.append(_Call(self._call_count, height, function))
            self._call_count += 1
        last = self.steps[-1] if self.steps else None
        is_current = last and (last.line, last.call) == (line, self._calls[-1].number)
        if kind == "after" and not is_current:
            self._add(line, StepKind.RETURN if had_called else StepKind.LINE)
        self.note_output(position)
        if kind != "after":
            self._add(line, StepKind.CALL if kind == "call" else StepKind.LINE)

    def value(self, label: str, text: str) -> None:
        """Takes in what a variable holds after the current step."""
        if not self.steps or text == "?":
            return
        name, step = label.removeprefix("^"), self.steps[-1]
        values = self._calls[-1].values if name == label else self.globals
        is_change = values.get(name) != text
        if self._facts is not None and step.kind is not StepKind.CALL:
            facts = self._facts[step.line]
            # A global's first value is no change, and a first value that is the same again is one.
            is_change = is_change and (name in facts.writes or name in values)
            is_change |= name in facts.replaces and name not in facts.reads
        values[name] = text
        if is_change:
            self.steps[-1] = replace(
                step, changes=tuple({**dict(step.changes), name: text}.items())
            )
        else:
            self.steps[-1] = replace(step, seen=tuple({**dict(step.seen), name: text}.items()))


def assembled(
    report: str, output: bytes, source: tuple[str, ...], facts: Mapping[int, LineFacts] | None
) -> ProgramTrace:
    """Makes a trace of a report, and of what the run printed."""
    assembler, folded, is_cut = _Assembler(output, facts), set[int](), False
    for row in report.split("\n")[:-1]:
        kind, _, rest = row.partition("\t")
        if (event := _EVENT.fullmatch(row)) and 0 < int(event[2]) <= len(source):
            assembler.event(event[1], int(event[2]), int(event[3]), int(event[4]), event[5])
        elif kind == "value":
            assembler.value(*rest.partition("\t")[::2])
        elif kind == "folded" and rest.isdecimal():
            folded.add(int(rest))
        is_cut |= kind == "cut"
    is_cut |= not report.endswith("\n")
    if not is_cut:
        assembler.note_output(len(output))
    steps, names = tuple(assembler.steps), tuple(assembler.globals)
    return ProgramTrace(source, steps, names, is_cut, tuple(sorted(folded)))
