"""Samples a C, C++, Java or Python program, and says what each sample saw of the user's source."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from judge._model.data import Data
from judge._model.runs import Limits, Outcome
from judge._programs.observing import beneath_java_class, linked_with, observed, on_cpython
from judge._programs.program import Program
from judge._programs.symbols import StackFrame, frames_at

Mode = Literal["samples", "depth"]
_UNWINDING = "-Wl,--eh-frame-hdr,--wrap=__register_frame_info,--wrap=__deregister_frame_info"
_FOR_SAMPLES = ("-g1", "-no-pie", "-fno-optimize-sibling-calls", _UNWINDING)
_C_FLAGS: dict[Mode, tuple[str, ...]] = {
    "samples": _FOR_SAMPLES,
    "depth": (*_FOR_SAMPLES, "-O1", "-fno-inline"),
}
_JAVA_OPTIONS: dict[Mode, tuple[str, ...]] = {
    # Without these, no sample falls within a plain loop.
    "samples": ("-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1000"),
    "depth": ("-Xss16m", "-XX:MaxJavaStackTraceDepth=2000000"),
}


@dataclass(frozen=True)
class StackSample:
    """Where a program was at one moment. Time in a library counts for the line that called it."""

    line: int
    function: str
    library: str = ""  # the function that the line had called, if it is not the user's
    peak_kb: int | None = None  # of memory so far, if that is known
    depth: int = 0
    is_fatal: bool = False  # it died here


@dataclass(frozen=True)
class Container:
    """A long list, set or the like, which a Python variable held."""

    name: str
    type: str
    kb: int
    length: int
    width: int  # of a row, if it is a table
    has_repeats: bool  # most of its newest items are there many times over


@dataclass(frozen=True)
class Profile:
    """What sampling one run found."""

    outcome: Outcome
    samples: list[StackSample]
    containers: dict[str, Container] = field(default_factory=dict)  # each at its largest


def can_profile(program: Program) -> bool:
    """Says whether a program's language has a profiler."""
    # Sampling C needs the GNU linker's or LLVM's options, and addr2line.
    return program.language.family in ("java", "python") or (
        program.language.family == "c" and sys.platform == "linux"
    )


def _python_profile(program: Program, data: Data, limits: Limits, mode: Mode) -> Profile:
    """Runs a Python program beneath runtime/profiler.py."""
    program = on_cpython(program)
    outcome, report = observed(program, program.request(limits), data, "profiler.py", mode)
    profile = Profile(outcome, [])
    own_frame = re.compile(rf'  File "{re.escape(program.file)}", line (\d+) in (.*)')
    is_stack_open = False
    for row in report.splitlines():
        kind, *words = row.split("\t")
        if row.startswith("Stack"):
            is_stack_open = True
        elif is_stack_open and (frame := own_frame.fullmatch(row)):
            profile.samples.append(StackSample(int(frame[1]), frame[2]))
            is_stack_open = False
        elif kind == "peak" and profile.samples and len(words) == 1 and words[0].isdecimal():
            profile.samples[-1] = replace(profile.samples[-1], peak_kb=int(words[0]))
        elif kind == "depth" and len(words) == 3:
            profile.samples.append(StackSample(int(words[1]), words[2], depth=int(words[0])))
        elif kind == "value" and len(words) == 6:
            kb, length, width, has_repeats = map(int, words[2:])
            known = profile.containers.get(words[0])
            if not known or known.kb <= kb:
                container = Container(words[0], words[1], kb, length, width, bool(has_repeats))
                profile.containers[container.name] = container
    return profile


def _java_profile(program: Program, data: Data, limits: Limits, mode: Mode) -> Profile:
    """Runs a Java program beneath runtime/BanryeProfiler.java."""
    request = beneath_java_class(program, "BanryeProfiler", limits, mode, _JAVA_OPTIONS[mode])
    outcome, report = observed(program, request, data)
    rows = re.findall(
        r"(?m)^([01])\t(\d+)\t(\d+)\t(\d+)\t(.*)\t(?:[\w.]*\.(?=\w.*\.))?(.*)$", report
    )
    samples = [
        StackSample(int(line), function, library, int(kb), int(depth), is_fatal == "1")
        for is_fatal, kb, depth, line, function, library in rows
    ]
    return Profile(outcome, samples)


def _own_frames(stack: list[StackFrame]) -> Iterator[StackSample]:
    """Yields the user's frames, innermost first, with any library function that it called."""
    library = ""
    for frame in stack:
        if frame.line:
            yield StackSample(frame.line, frame.function, library)
        library = "" if frame.line or frame.function == "??" else frame.function


def _native_profile(program: Program, data: Data, limits: Limits, mode: Mode) -> Profile:
    """Runs a C or C++ program that is linked with runtime/profile.c."""
    program = linked_with(program, "profile.c", _C_FLAGS[mode])
    outcome, report = observed(program, program.request(limits), data)
    rows = [row.split() for row in re.findall(r"(?m)^[01] \d+ \d+(?: [\da-f]+)*(?=\n)", report)]
    frames = frames_at(program, {address for row in rows for address in row[3:]})
    samples = []
    for is_fatal, kb, depth, *addresses in rows:
        own = list(_own_frames([frame for each in addresses for frame in frames.get(each, ())]))
        # An overflow strikes anywhere in a function, and the call is in the frame above.
        for sample in own[-1:] if mode == "depth" else own[:1]:
            samples.append(
                replace(sample, peak_kb=int(kb), depth=int(depth), is_fatal=is_fatal == "1")
            )
    return Profile(outcome, samples)


def profile(program: Program, data: Data, limits: Limits, mode: Mode = "samples") -> Profile:
    """Samples a run until it ends or meets its limits.

    In the mode "depth", the last sample is the deepest, and Python's recursion limit is lifted.
    """
    profilers = {"c": _native_profile, "java": _java_profile, "python": _python_profile}
    return profilers[program.language.family](program, data, replace(limits, clock=None), mode)
