"""Judging and stress from Python, for a coach's script, a notebook or a test suite.

    from judge import api

    result = api.run("PROBLEM", ["a.py", "b.cpp"])
    hunt = api.stress("PROBLEM", "a.py", seconds=5, seed=1)

Keywords mirror the commands' flags, and results are frozen and named as the JSON is. Every call
does its work in another process, so it may be made from any thread, prints nothing, and changes
nothing in the caller's. Ctrl-C ends the work and raises KeyboardInterrupt. See docs/api.md.
"""

import os
import threading
from collections.abc import Callable, Iterable
from typing import TypedDict, Unpack, cast

from judge._api.client import Cancelled, call, perform
from judge._api.flags import checked
from judge._model.errors import JudgeError, UsageError
from judge._report.documents import (
    CaseReport,
    CollectionReport,
    CostlyLineReport,
    CostReport,
    Counterexample,
    Event,
    FailureReport,
    FixReport,
    GradeReport,
    LineReport,
    RunReport,
    StepReport,
    StressReport,
    SubmissionReport,
    SubtaskReport,
    SuspectReport,
    TraceReport,
)

__all__ = [
    "Cancelled",
    "CaseReport",
    "CollectionReport",
    "CostReport",
    "CostlyLineReport",
    "Counterexample",
    "Event",
    "FailureReport",
    "FixReport",
    "GradeReport",
    "JudgeError",
    "LineReport",
    "RunReport",
    "StepReport",
    "StressReport",
    "SubmissionReport",
    "SubtaskReport",
    "SuspectReport",
    "TraceReport",
    "UsageError",
    "check",
    "fix",
    "generate",
    "grade",
    "run",
    "solve",
    "stress",
    "trace",
]

_Path = str | os.PathLike[str]
_Problem = _Path | int


# These types are for users' type checkers. A test holds them to the table in `_api/flags.py`.
class _ProblemFlags(TypedDict, total=False):
    """The flags that change one problem's rules."""

    site: str | None
    compare: str | None
    tolerance: float | None
    checker: _Path | None
    validator: _Path | None


class _SharedFlags(TypedDict, total=False):
    """The flags that `run`, `grade`, `stress` and `fix` all take."""

    jobs: int | None
    cluster: str | None
    time_limit: float | None
    memory_limit: int | None
    language: str | None
    strict: bool
    sanitize: bool
    include: _Path | Iterable[_Path] | None
    define: str | Iterable[str] | None
    no_shrink: bool
    fix: bool
    save: _Path | None
    cold: bool
    require_sandbox: bool
    trust: bool
    html: _Path | None
    lang: str | None
    log_file: _Path | None


class _ClassFlags(_SharedFlags, total=False):
    """The flags that `run` and `grade` both take."""

    fail_fast: bool
    all_cases: bool
    resume: _Path | None
    csv: _Path | None
    junit: _Path | None


class _RunFlags(_ClassFlags, _ProblemFlags, total=False):
    """The flags of `run`."""

    cases: _Path | None
    group: str | Iterable[str] | None


class _GradeFlags(_ClassFlags, total=False):
    """The flags of `grade`."""

    compare: str | None
    match: str | Iterable[str] | None
    member: str | Iterable[str] | None
    only: str | Iterable[str] | None
    skip: str | Iterable[str] | None


class _StressFlags(_SharedFlags, _ProblemFlags, total=False):
    """The flags of `stress`."""

    seconds: float | None
    count: int | None
    seed: int | None
    against: _Path | None
    gen: _Path | None
    input: _Path | None
    size: int | None
    family: str | Iterable[str] | None


class _FixFlags(_StressFlags, total=False):
    """The flags of `fix`."""

    out: _Path | None


class _TraceFlags(TypedDict, total=False):
    """The flags of `trace`."""

    language: str | None
    include: _Path | Iterable[_Path] | None
    define: str | Iterable[str] | None
    html: _Path | None
    lang: str | None


def _names(problem: _Problem | None, file: _Path | None) -> dict[str, object]:
    """Sorts out the arguments of a search, in which a lone one is the file."""
    if problem is None or file is None:
        return {"file": problem if file is None else file}
    return {"problem": problem, "file": file}


def run(problem: _Problem, files: _Path | Iterable[_Path], **flags: Unpack[_RunFlags]) -> RunReport:
    """Judges programs, or folders of them, as `judge run` does. `--fail-fast` is `fail_fast=True`.

    A program that fails is a result. UsageError means that the call or a file is wrong, and
    JudgeError that the judge or the problem's own code failed.
    """
    return cast(RunReport, call("run", flags, problem=problem, files=files))


def grade(folder: _Path, **flags: Unpack[_GradeFlags]) -> GradeReport:
    """Judges each file of a folder on the problem that its path names, as `judge grade` does.

    A file whose problem is unclear, or cannot be used, is listed in `unmatched`.
    """
    return cast(GradeReport, call("grade", flags, folder=folder))


def stress(
    problem: _Problem | None = None, file: _Path | None = None, **flags: Unpack[_StressFlags]
) -> StressReport:
    """Looks for a counterexample, as `judge stress` does. `--seconds 5` is `seconds=5`.

    With `against`, and `input` or `gen`, the problem may be left out.
    """
    return cast(StressReport, call("stress", flags, **_names(problem, file)))


def fix(
    problem: _Problem | None = None, file: _Path | None = None, **flags: Unpack[_FixFlags]
) -> StressReport:
    """Looks for a failure, and then for its line and a tested fix, as `judge fix` does.

    The file is never changed. `out` names a new file for the mended copy, if there is a fix.
    """
    return cast(StressReport, call("fix", flags, **_names(problem, file)))


def check(
    file: _Path,
    *,
    on_event: Callable[[Event], object] | None = None,
    cancel: threading.Event | None = None,
    **flags: Unpack[_FixFlags],
) -> StressReport:
    """Finds a file's problem, and then does as `fix` does. UsageError says why it cannot tell.

    `on_event` is called in this thread with each result as it arrives. Setting `cancel`, from any
    thread, stops the work and raises Cancelled.
    """
    return cast(
        StressReport, perform("check", checked("check", flags, file=file), on_event, cancel)
    )


def trace(file: _Path, text: str = "", **flags: Unpack[_TraceFlags]) -> TraceReport:
    """Gives each line that a program runs on an input, as `judge trace` does."""
    return cast(TraceReport, call("trace", flags, file=file, text=text))


def solve(problem: _Problem, text: str, *, trust: bool = False) -> str:
    """Gives the reference's answer to an input. Raises UsageError if the input is invalid."""
    return cast(str, call("solve", {}, problem=problem, text=text, trust=trust))


def generate(
    problem: _Problem,
    *,
    family: str | None = None,
    seed: int | None = None,
    size: int = 50,
    trust: bool = False,
) -> str:
    """Makes one input, as `judge gen` does. The seed is random by default."""
    flags = {"family": family, "seed": seed, "trust": trust}
    return cast(str, call("gen", flags, problem=problem, size=size))
