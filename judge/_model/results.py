"""What the jobs find, for the reports to show. Every result is frozen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge._model.costs import Cost
from judge._model.groups import group_of
from judge._model.problem import Problem
from judge._model.puzzle import Frame
from judge._model.runs import Limits, Outcome, Verdict
from judge._model.subtasks import Award
from judge._model.text import Msg
from judge._model.traces import ProgramTrace

UNKNOWN_LANGUAGE = "unknown"  # of a file that could not be read


@dataclass(frozen=True)
class Excerpt:
    """Some neighbouring lines of a long text."""

    lines: tuple[bytes, ...]  # a long one is cut down
    first: int  # the number of the first of them
    total: int  # the lines of the whole text
    marked: int | None = None  # the number of the line at which the outputs first differ


@dataclass(frozen=True)
class Excerpts:
    """What to show of a failure's texts. One that is short enough to show whole has None."""

    input: Excerpt | None = None
    expected: Excerpt | None = None
    printed: Excerpt | None = None


@dataclass(frozen=True)
class Trial:
    """One input, and what a program made of it."""

    input: bytes
    answer: bytes
    outcome: Outcome
    excerpts: Excerpts | None = None  # if set, the input and outputs here may be only their starts
    is_answered: bool = True  # or else the reference could not keep up, and `answer` is empty

    @property
    def verdict(self) -> Verdict:
        """Gives the verdict on this input."""
        return self.outcome.verdict

    @property
    def output(self) -> bytes:
        """Gives what the program printed."""
        return self.outcome.run.output


@dataclass(frozen=True, slots=True)
class CaseResult:
    """The verdict and the figures of one case."""

    name: str
    verdict: Verdict
    cpu_ms: float
    wall_ms: float
    memory_kb: int
    boards_passed: int
    boards: int
    host: str = ""  # where it was timed, on a cluster
    award: Award | None = None  # a share or points, if the checker gave a number

    @property
    def group(self) -> str:
        """Names the innermost group that the case is in."""
        return group_of(self.name)


@dataclass(frozen=True)
class SubtaskScore:
    """What a submission earned in one subtask."""

    name: str
    points: float | None  # None if cases that have no result could change it
    most: float | None  # None if there is no most
    unmet_needs: tuple[str, ...] = ()  # the groups whose failure cost it its points


@dataclass(frozen=True)
class Score:
    """What a submission earned in all."""

    points: float | None  # None if cases that have no result could change it
    most: float | None  # None if there is no most
    subtasks: tuple[SubtaskScore, ...] = ()
    passes: bool = False  # by the rules of its scoring, which may ask less than every case
    unfinished_groups: frozenset[str] = frozenset()  # that have a case which was not run


@dataclass(frozen=True)
class Failure:
    """A failing case, cut down for showing: to its first failing board, if it holds several."""

    case: str
    verdict: Verdict
    reason: Msg | str
    input: bytes
    expected: bytes
    printed: bytes
    errors: bytes
    board: int | None = None  # from 1
    boards: int = 1
    excerpts: Excerpts | None = None
    hint: Msg | None = None  # why a WA may be due to the way that outputs are compared
    is_answered: bool = True  # or else `expected` is not known


@dataclass(frozen=True)
class Diagnosis:
    """A known mistake that explains every output that was tried."""

    mistake: str
    advice: Msg | str
    probes: int  # inputs tried; the program did as the model on every one
    telling: int  # those on which the model is wrong
    title: Msg | str = ""


@dataclass(frozen=True)
class FaultyLine:
    """The line of the user's source at which a traceback, or a run under the sanitizers, stops."""

    number: int
    text: str
    cause: Msg | str


@dataclass(frozen=True)
class Finding:
    """A failure, shrunk and explained."""

    smallest: Trial
    steps: int = 0
    frames: tuple[Frame, ...] = ()
    notes: tuple[Msg, ...] = ()
    diagnosis: Diagnosis | None = None
    diagnosed: bool = False  # the known mistakes were tried
    slip: Msg | None = None  # the logic may be right, and the output's form is not
    sibling: str | None = None  # the problem that it does solve
    saved: Path | None = None  # the folder of its .in and .ans
    own_frames: tuple[Frame, ...] = ()  # the moves that the program printed, replayed
    out_of_budget: bool = False  # shrinking was cut short, so this may not be the smallest
    pattern: Msg | None = None  # what can be seen in its outputs, where no mistake is named
    faulty_line: "FaultyLine | None" = None
    earlier: "Finding | None" = None  # a wrong answer that came before this crash or hang
    warnings: tuple[Msg, ...] = ()  # about the steps of looking into it that failed
    is_given_case: bool = False  # the problem has no reference, so this is just the failing case
    is_valid: bool | None = None  # None if nothing can say whether the input obeys the statement
    first: Trial | None = None  # the generated input that this was shrunk from
    grids: tuple[Frame, ...] = ()  # of the input, where the problem draws nothing itself
    near_pass: bytes | None = None  # an input nearly equal to the smallest, which it passes
    trace: ProgramTrace | None = None  # of the smallest input, if there is no fix
    cost: Cost | None = None  # if it ran out of time, memory or stack


@dataclass(frozen=True)
class Fix:
    """A small change with which a program passed everything that it was tried on."""

    lines: tuple[int, ...]  # of the user's file, the main one first
    diff: str  # unified
    mended: bytes  # the whole file, in its own encoding and with its own line ends
    cases: int  # that it passed
    inputs: int  # new ones that it passed, or boards if an input holds several
    text: str = ""  # the whole program as it was read for building, to paste into a site
    slowest_ms: float | None = None  # of its cases, if it is a fix for speed, memory or depth


@dataclass(frozen=True)
class Suspect:
    """A line that the evidence points to."""

    line: int
    text: str
    reason: Msg
    diff: str = ""  # of a change there that nearly works
    still_fails: bytes | None = None  # an input, with that change


@dataclass(frozen=True)
class Repair:
    """What the search for a fix found. It has suspects only if it has no fix."""

    fixes: tuple[Fix, ...] = ()  # best first
    suspects: tuple[Suspect, ...] = ()  # best first
    notes: tuple[Msg, ...] = ()  # such as why it has neither, or that a fix may fit few cases
    other_runtime: Msg | None = None  # says that the program passes unchanged under another


@dataclass(frozen=True)
class SubmissionResult:
    """All that was found about one program."""

    file: str  # as the user named it
    name: str  # short, and unlike the others'
    language: str
    limits: Limits
    total: int  # the number of cases that it was to be judged on
    cases: Sequence[CaseResult] = ()  # in suite order; the rest were not run
    notes: Sequence[Msg] = ()
    rejected: Verdict | None = None  # CE or JE, with no case run
    reason: Msg | str = ""
    compiler_output: str = ""
    failure: Failure | None = None
    finding: Finding | None = None
    finished: bool = False
    strict_verdict: Verdict | None = None  # set if it is AC only because it was adapted
    strict_reason: Msg | str = ""
    repair: Repair | None = None  # None unless a fix was sought
    member: str | None = None  # whose it is, under `judge grade`
    score: Score | None = None  # None without subtasks
    function: str = ""  # that was called; "" for a program that reads its input

    @property
    def stopped_early(self) -> bool:
        """Says whether cases were left out, in which case `passed` is not a score."""
        return not self.rejected and len(self.cases) < self.total

    @property
    def verdict(self) -> Verdict | None:
        """Gives the first failure's verdict, or AC, or None if it was interrupted before either."""
        failed = (case.verdict for case in self.cases if case.verdict is not Verdict.AC)
        return self.rejected or next(failed, Verdict.AC if self.finished else None)

    @property
    def passed(self) -> int:
        """Counts the cases that were accepted."""
        return sum(case.verdict is Verdict.AC for case in self.cases)

    @property
    def mistake(self) -> str | None:
        """Names the known mistake that it makes, if one was found."""
        return self.finding.diagnosis.mistake if self.finding and self.finding.diagnosis else None

    def with_notes(self, notes: Iterable[Msg]) -> "SubmissionResult":
        """Gives a copy with further notes. Of notes that differ only in their values, one stays."""
        by_template: dict[str, Msg] = {}
        for note in notes:
            by_template.setdefault(note.template, note)
        for note in self.notes:
            by_template.pop(note.template, None)
        return replace(self, notes=(*self.notes, *by_template.values()))


@dataclass(frozen=True)
class RunResult:
    """The result of `judge run`."""

    problem: Problem
    submissions: Sequence[SubmissionResult] = ()
    unenforced: Sequence[Msg] = ()  # what confinement lacks here
    interrupted: bool = False
    warnings: Sequence[Msg] = ()  # the problem's own, and those of this run


@dataclass(frozen=True)
class StressResult:
    """The result of `judge stress`."""

    problem: Problem
    seed: int
    submission: SubmissionResult  # its failure and finding are the counterexample
    tried: int = 0
    seconds: float = 0
    family: str | None = None  # of the failing board
    largest_size: int | None = None  # of the inputs that were tried, from 1 to 100
    largest_compared: int | None = None  # of those whose outputs were checked too
    is_guessed: bool = False  # only a guessed description allows the failing input
    unenforced: Sequence[Msg] = ()
    interrupted: bool = False
    warnings: Sequence[Msg] = ()


@dataclass(frozen=True)
class TraceResult:
    """The result of `judge trace`."""

    name: str
    trace: ProgramTrace
    outcome: Outcome  # of the plain run
    function: str = ""  # that was called
