"""What `judge strength` finds out about a suite."""

from dataclasses import dataclass
from pathlib import Path

from judge._model.problem import Case, Problem
from judge._model.text import Msg


@dataclass(frozen=True)
class KillingInput:
    """A valid input, with its answer, on which a wrong program shows itself."""

    case: Case
    printed: bytes | None  # None if the program crashed or did not end


@dataclass(frozen=True)
class Survivor:
    """A small wrong version of a solution that no case of the suite was seen to catch."""

    line: int
    diff: str  # unified, against the solution's file
    killing_input: KillingInput | None = None


@dataclass(frozen=True)
class SolutionStrength:
    """What became of the mutants of one right solution."""

    name: str
    caught: int = 0
    missed: tuple[Survivor, ...] = ()  # they pass every case, and each has its input
    alike: tuple[Survivor, ...] = ()  # no input told them from the original
    undecided: tuple[Survivor, ...] = ()  # for want of time, or of a way to make inputs
    cases_run: int = 0  # that every survivor was run on
    hunted: int = 0  # new inputs, or boards if an input holds several
    is_thinned: bool = False  # it is slow, so it had fewer mutants or runs
    is_cut_short: bool = False  # the hunt ran out of time


@dataclass(frozen=True)
class Bound:
    """The two ends of one quantity of the input, and whether some case reaches each."""

    name: str
    low_reached: bool
    high_reached: bool
    low: str | None = None  # None if it is not known, or depends on other values
    high: str | None = None
    least_seen: str | None = None  # None if the validator does not say
    most_seen: str | None = None


@dataclass(frozen=True)
class WeaklyCaught:
    """A labelled wrong solution that one case catches, or none."""

    name: str
    case: str | None
    killing_input: KillingInput | None = None  # if no case does


@dataclass(frozen=True)
class Hardening:
    """The cases that were added to a suite, and what still gets past it."""

    folder: Path
    added: tuple[str, ...]  # the names of the cases
    unreached: tuple[str, ...] = ()  # the bounds that no input was found for
    uncaught: tuple[str, ...] = ()  # the wrong solutions that none was found for


@dataclass(frozen=True)
class StrengthResult:
    """The result of `judge strength`. All but `hardening` speaks of the suite as it was."""

    problem: Problem
    cases: int
    can_hunt: bool  # it has a way to make inputs
    solutions: tuple[SolutionStrength, ...] = ()
    bounds: tuple[Bound, ...] = ()
    weakly_caught: tuple[WeaklyCaught, ...] = ()
    wanted: tuple[Case, ...] = ()  # the new cases that would make up for what is missed
    hardening: Hardening | None = None
    warnings: tuple[Msg, ...] = ()
    interrupted: bool = False
    seconds: float = 0

    @property
    def misses_something(self) -> bool:
        """Says whether the suite, with any cases that were added, is known to be weak."""
        if self.hardening:
            return bool(self.hardening.unreached or self.hardening.uncaught)
        return (
            any(each.missed for each in self.solutions)
            or not all(each.low_reached and each.high_reached for each in self.bounds)
            or any(each.case is None for each in self.weakly_caught)
        )
