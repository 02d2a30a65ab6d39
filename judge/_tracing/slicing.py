"""Works back from a wrong value to the few steps that it came from: a dynamic slice.

A step depends on the last writes of what it reads, on the test that let it run, and on any test
that kept such a write from running. The nearest steps are kept, and few of any one line.
"""

import heapq
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from judge._model.traces import ProgramTrace, StepKind, TraceStep
from judge._source.edits.dialects import PRINTING, READING
from judge._source.line_facts import LineFacts

MOST_STEPS, _MOST_OF_A_LINE, _MOST_VISITS = 12, 2, 400
_WRITES_OF_A_CONTAINER, _LAST_STEPS = 3, 4
# How far from the failure each kind of dependence takes a step.
_BY_VALUE, _BY_TEST, _BY_SKIPPED_WRITE, _AGAIN, _FOR_READING = 1, 1.2, 1.5, 6, 2


def wrong_steps(trace: ProgramTrace, answer: bytes) -> Sequence[int]:
    """Finds the step that printed the first wrong word, or the last few if it stopped too soon."""
    output = "".join(step.printed for step in trace.steps)
    expected = answer.decode(errors="replace").split()
    words = enumerate(re.finditer(r"\S+", output))
    wrong = next((word.start() for n, word in words if expected[n : n + 1] != [word[0]]), None)
    printed = 0
    for index, step in enumerate(trace.steps):
        printed += len(step.printed)
        if wrong is not None and printed > wrong:
            return [_writer_before(trace, index)]
    return range(len(trace.steps))[-_LAST_STEPS:]


class _Dependences:
    """Finds the earlier steps that one step rests on."""

    def __init__(self, trace: ProgramTrace, facts: Mapping[int, LineFacts]) -> None:
        self._trace, self._steps, self._facts = trace, trace.steps, facts
        self._guards_of_writes: dict[str, set[int]] = {}
        for each in list(facts.values()):
            for name in each.writes if each.guard else ():
                self._guards_of_writes.setdefault(name, set()).add(each.guard or 0)

    def _before(self, index: int) -> Iterator[tuple[int, TraceStep]]:
        """Yields the steps before one, the latest first."""
        return ((earlier, self._steps[earlier]) for earlier in range(index - 1, -1, -1))

    def _of_variable(self, index: int, name: str) -> Iterator[tuple[float, int]]:
        """Yields the last writes of a variable, and the tests since then that skipped one."""
        call, is_global = self._steps[index].call, name in self._trace.global_names
        guards, writes = set(self._guards_of_writes.get(name, ())), 0
        for earlier, step in self._before(index):
            if step.call != call and not is_global:
                continue
            facts, changes = self._facts[step.line], dict(step.changes)
            if name in changes or (name in facts.writes and step.kind is StepKind.LINE):
                yield _BY_VALUE + writes, earlier
                writes += 1
                is_container = (
                    changes.get(name, "[").startswith(("[", "{")) and name not in facts.replaces
                )
                if not is_container or writes == _WRITES_OF_A_CONTAINER:
                    return
            elif step.line in guards:
                guards.remove(step.line)
                yield _BY_SKIPPED_WRITE + writes, earlier

    def of(self, index: int) -> Iterator[tuple[float, int]]:
        """Yields each step that one rests on, with the distance to it."""
        step = self._steps[index]
        facts = self._facts[step.line]
        if step.kind is StepKind.CALL or (index and self._steps[index - 1].depth > step.depth):
            yield from [(_BY_VALUE, index - 1)] if index else ()  # its caller, or what it returned
        if step.kind is StepKind.CALL:
            return
        for name in sorted(facts.reads):
            yield from self._of_variable(index, name)
        own = ((n, each) for n, each in self._before(index) if each.call == step.call)
        tests = (
            pair for pair in own if pair[1].line == facts.guard or pair[1].kind is StepKind.CALL
        )
        for earlier, test in islice(tests, 1):
            if (test.kind, test.function) != (StepKind.CALL, "main"):
                yield _BY_TEST, earlier


def telling_steps(
    trace: ProgramTrace, facts: Mapping[int, LineFacts], starts: Sequence[int]
) -> tuple[int, ...]:
    """Picks the steps that those at `starts` came from, in the order in which they ran."""
    dependences, steps = _Dependences(trace, facts), trace.steps
    waiting = sorted((0.0, -start) for start in starts)
    visited, of_line = set[int](), Counter[int]()
    ranked: list[tuple[float, int]] = []
    while waiting and len(visited) < _MOST_VISITS:
        distance, negated = heapq.heappop(waiting)
        if (index := -negated) in visited:
            continue
        visited.add(index)
        line = steps[index].line
        only_reads = re.search(READING, trace.source[line - 1]) and index not in starts
        if of_line[line] < _MOST_OF_A_LINE:
            ranked.append(
                (distance + _AGAIN * of_line[line] + _FOR_READING * bool(only_reads), index)
            )
        of_line[line] += 1
        for further, earlier in dependences.of(index):
            heapq.heappush(waiting, (distance + further, -earlier))
    return tuple(sorted(index for _, index in sorted(ranked)[:MOST_STEPS]))


def _writer_before(trace: ProgramTrace, flush: int) -> int:
    """Gives the last step that wrote to a buffer, if the step that printed only flushed one."""
    if not re.search(r"\.(?:flush|close)\(", trace.source[trace.steps[flush].line - 1]):
        return flush
    texts = ((n, trace.source[trace.steps[n].line - 1]) for n in range(flush - 1, -1, -1))
    return next((n for n, text in texts if re.search(PRINTING, text)), flush)


def first_parting(failing: Sequence[TraceStep], passing: Sequence[TraceStep]) -> int | None:
    """Gives the index of the first step at which two runs are on different lines."""
    pairs = enumerate(zip(failing, passing, strict=False))
    return next((index for index, (one, other) in pairs if one.line != other.line), None)
