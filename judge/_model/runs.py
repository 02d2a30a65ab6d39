"""Limits on a run, the facts of one, and verdicts."""

from dataclasses import dataclass
from enum import StrEnum

from judge._model.data import Data, LongData
from judge._model.subtasks import Award
from judge._model.text import Msg

MB = 1024 * 1024


@dataclass(frozen=True)
class Clock:
    """How a run here is counted as a site would count it."""

    factor: float = 1  # the site's time for the same work, over this machine's
    write_ms: float = 0  # that each flush costs there besides
    input_ms: float = 0  # and each call of Python's input()
    counts_arrays: bool = False  # global arrays count in full, even where they are never touched

    def site_ms(self, cpu_ms: float, writes: int, inputs: int) -> float:
        """Estimates the site's time for a run."""
        return cpu_ms * self.factor + writes * self.write_ms + inputs * self.input_ms


@dataclass(frozen=True)
class Limits:
    """What one run may use."""

    seconds: float
    memory_mb: int
    stack_mb: int | None = None  # None: as much as the memory limit
    output_mb: int = 8
    errors_are_output: bool = False  # standard error counts towards the output limit
    clock: Clock | None = None  # by which `seconds` are counted; None for this machine's own

    @property
    def own_seconds(self) -> float:
        """Gives the CPU time on this machine after which a run is surely over the limit."""
        return self.seconds / self.clock.factor if self.clock else self.seconds

    @property
    def stack(self) -> int:
        """Gives the size of the stack in MB."""
        return self.stack_mb or self.memory_mb


class Stop(StrEnum):
    """Why the launcher ended a run."""

    NONE = "none"
    CPU = "cpu"
    WALL = "wall"
    MEMORY = "memory"
    OUTPUT = "output"
    FILES = "files"
    TASKS = "tasks"
    ASKED = "asked"


@dataclass(frozen=True)
class Run:
    """The facts of one run, as the launcher reports them."""

    stop: Stop
    exit_code: int  # negative: the signal that ended it
    cpu_ms: float
    wall_ms: float
    memory_kb: int
    stack_kb: int = 0  # sampled, so 0 for a short run
    output: bytes = b""
    errors: bytes = b""
    files: tuple[tuple[str, bytes], ...] = ()  # left in the scratch folder by a silent program
    long_output: LongData | None = None  # if it was left unread; then `output` is only its start
    writes: int = 0  # system calls that wrote; counted only under a site's clock
    inputs: int = 0  # calls of Python's input(), likewise
    arrays_kb: int = 0  # of its global variables, where a site's clock counts those
    own_cpu_ms: float | None = None  # if `cpu_ms` is by a site's clock

    @property
    def whole_output(self) -> Data:
        """Gives all that it printed."""
        return self.long_output or self.output


class Verdict(StrEnum):
    """What a case or a submission gets. JE is a fault on the jury's side."""

    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"


@dataclass(frozen=True)
class Outcome:
    """A run and what it means. AC says only "ended well" until a checker has seen the output."""

    verdict: Verdict
    run: Run
    reason: Msg | str = ""
    notes: tuple[Msg, ...] = ()
    judge_message: str = ""  # all that an interactor wrote for the judges
    is_stack_overflow: bool = False  # the run ended because it had no stack left
    hint: Msg | None = None  # why a WA may be due to the way that outputs are compared
    award: Award | None = None  # the checker's number; the verdict is WA unless that is full marks
