"""What is known of one failure while it is being looked into."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from judge._judging.runner import Runner
from judge._jury.jury import Jury
from judge._model.budget import Budget
from judge._model.costs import TimeGrowth
from judge._model.errors import JudgeError
from judge._model.problem import Case, Problem
from judge._model.results import Failure, Finding, Trial
from judge._model.runs import Verdict
from judge._model.text import Msg

if TYPE_CHECKING:
    from judge._jury.described import Described


def step_failed(step: Msg, error: Exception) -> Msg:
    """Makes the warning for an optional step that went wrong."""
    cause = error.message if isinstance(error, JudgeError) else f"{type(error).__name__}: {error}"
    return Msg("{step} failed, which leaves the verdict as it is: {cause}", step=step, cause=cause)


@dataclass(frozen=True)
class Inquiry:
    """Each step of an investigation is given one of these, and returns it with what it found."""

    runner: Runner
    case: Case  # the one that failed; it has no name if stress found it
    original: Trial  # of that case
    failure: Failure
    finding: Finding
    budget: Budget
    other_cases: Sequence[Case] = ()  # some more of the suite, to look for a pattern in
    is_settled: bool = False  # its cause is known, or cannot be, so no other is looked for
    nearby: Sequence[Trial] = ()  # on inputs like the failing one
    survey: Sequence[Trial] = ()  # on inputs with all kinds of answers
    refutations: Sequence[Trial] = ()  # on which it differs from a sibling's solution
    layout: "Described | None" = None  # by which it was shrunk
    growth: TimeGrowth | None = None  # of its time, if that accounts for the failure

    @property
    def jury(self) -> Jury:
        """Gives the problem's jury."""
        return self.runner.jury

    @property
    def problem(self) -> Problem:
        """Gives the problem."""
        return self.runner.jury.problem

    @property
    def smallest(self) -> Trial:
        """Gives the smallest failing trial so far."""
        return self.finding.smallest

    @property
    def is_open(self) -> bool:
        """Says whether a cause is still sought, and other inputs can be tried to find it."""
        return not self.is_settled and not self.finding.is_given_case

    @property
    def is_one_board(self) -> bool:
        """Says whether the smallest failing input holds a single board."""
        return self.jury.structure.count(self.smallest.input) == 1

    @property
    def may_have_a_name(self) -> bool:
        """Says whether a sibling or a known mistake could explain the failure."""
        return (
            self.is_open
            and self.is_one_board
            and self.smallest.is_answered
            and self.smallest.verdict in (Verdict.WA, Verdict.RE)
        )

    def found(self, **changes: Any) -> "Inquiry":
        """Gives the inquiry with some fields of its finding set."""
        return replace(self, finding=replace(self.finding, **changes))

    def noted(self, *notes: Msg) -> "Inquiry":
        """Gives the inquiry with more sentences in its finding."""
        return self.found(notes=(*self.finding.notes, *notes))

    def warned(self, *warnings: Msg) -> "Inquiry":
        """Gives the inquiry with more warnings in its finding."""
        return self.found(warnings=(*self.finding.warnings, *warnings))

    def settled(self, *notes: Msg) -> "Inquiry":
        """Gives the inquiry with these as its last word on the cause."""
        return replace(self.noted(*notes), is_settled=True)
