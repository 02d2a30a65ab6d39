"""Takes a suite through each of the checks, within one budget of time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from judge._judging.runner import runner_for
from judge._judging.session import Session
from judge._judging.settings import Setup
from judge._jury.draws import Draw
from judge._model.budget import Budget
from judge._model.errors import UsageError, located
from judge._model.problem import Case, Problem, content
from judge._model.runs import Verdict
from judge._model.strength import KillingInput, StrengthResult, WeaklyCaught
from judge._model.text import Msg, clip
from judge._search.cover import cover
from judge._strength import bounds
from judge._strength.inputs import HuntInputs, new_case
from judge._strength.study import Studied, Unusable, study
from judge._strength.subjects import Subject
from judge._strength.wrong_solutions import (
    catching_cases,
    find_killing_input,
    oracle_for,
    wrong_solutions,
)

_SHARE_FOR_BOUNDS = _SHARE_FOR_WRONG_SOLUTIONS = 0.25  # of the budget, at most
_LEAST_STUDY_SECONDS = 15  # in less, little more than the builds would be done


def _fair_case(problem: Problem, setups: Sequence[Setup], drawn: Draw) -> Case | Msg:
    """Answers a new input that every right solution passes, or says why it cannot be a case."""
    case = new_case(oracle_for(problem, setups[0] if setups else None), drawn)
    if not case:
        return Msg("the reference gives no sure answer in time")
    for setup in setups:
        if (verdict := runner_for(setup).run_case(case).verdict) is not Verdict.AC:
            return Msg(
                "{name} gets {verdict}", name=setup.recipe.source.name, verdict=verdict.value
            )
    return case


def _ending(setup: Setup, data: bytes) -> Verdict:
    """Says how a program ends on an input, whatever it prints."""
    return runner_for(setup).run_unanswered(data).verdict


def _quoted(data: bytes) -> str:
    """Writes the start of an input on one line."""
    return repr(clip(data.decode(errors="replace"), 200))


class SuiteAudit:
    """Fills in a result step by step, so that Ctrl-C loses only the step that it comes in."""

    def __init__(
        self,
        session: Session,
        result: StrengthResult,
        cases: Sequence[Case],
        draws: HuntInputs,
        budget: Budget,
    ) -> None:
        self.result, self._session, self._cases, self._draws = result, session, cases, draws
        self._problem, self._pool = draws.problem, session.pool
        self._budget = budget
        self.unreached: set[bounds.End] = set()

    def _warn(self, warning: Msg) -> None:
        """Adds a warning."""
        self.result = replace(self.result, warnings=(*self.result.warnings, warning))

    def _want(self, cases: Iterable[Case]) -> None:
        """Adds to the cases that the suite should get."""
        wanted = {content(case.input): case for case in (*self.result.wanted, *cases)}
        self.result = replace(self.result, wanted=tuple(wanted.values()))

    def check_bounds(self) -> None:
        """Notes which bounds the suite reaches."""
        self._session.progress(Msg("Checking the bounds"), 0, 1)
        inputs = [case.input for case in self._cases]
        surveyed = (
            bounds.survey(self._problem, self._pool, inputs)
            if bounds.has_bounds(self._problem)
            else []
        )
        found = bounds.summed_up(surveyed)
        self.result = replace(self.result, bounds=tuple(found))
        self.unreached = bounds.ends_of(found, reached=False)
        if not found:
            self._warn(
                Msg(
                    "No bound was checked: that needs an input description, or a testlib validator "
                    "that names what it reads."
                )
            )

    def reach_bounds(self, subjects: Sequence[Subject]) -> None:
        """Looks for fair cases that reach the bounds which the suite does not."""
        if not self.unreached or not self._draws.rounds:
            return
        self._session.progress(Msg("Reaching for the bounds"), 0, 1)
        # It has its share even if the mutants overran, since hardening is not whole without it.
        problem, budget = self._problem, Budget(self._budget.seconds * _SHARE_FOR_BOUNDS)
        wanted = [case.input for case in self.result.wanted]
        self.unreached -= bounds.ends_of(
            bounds.summed_up(bounds.survey(problem, self._pool, wanted)), reached=True
        )
        reaching = bounds.inputs_for(self._draws, self._pool, self.unreached, budget)
        draws = {each.data: each for each in reaching}
        found = {each.data: ends for each, ends in reaching.items()}
        setups, unfair = [each.setup for each in subjects], None
        while chosen := cover({data: ends & self.unreached for data, ends in found.items()}):
            data = next(iter(chosen))
            case = self._pool.run(partial(_fair_case, problem, setups, draws[data]))
            if isinstance(case, Case):
                self._want([case])
                self.unreached -= chosen[data]
            else:
                unfair = case
                # Another input of about this length would fare no better.
                found = {each: found[each] for each in found if 2 * len(each) < len(data)}
        if unfair and self.unreached:
            self._warn(Msg("An input at the bounds was not added, since {cause}.", cause=unfair))

    def check_wrong_solutions(self, accepted: Setup | None) -> None:
        """Notes the labelled wrong solutions that one case catches or none, and hunts for those."""
        setups, budget = (
            wrong_solutions(self._problem),
            self._budget.share(_SHARE_FOR_WRONG_SOLUTIONS),
        )
        tasks = [partial(catching_cases, each, self._cases, budget) for each in setups.values()]
        progress = partial(self._session.progress, Msg("Judging the wrong solutions"))
        catches = dict(zip(setups, self._pool.in_order(tasks, progress), strict=True))
        if unsettled := [name for name, cases in catches.items() if cases is None]:
            self._warn(Msg("Not judged, for want of time or of a build: {names}.", names=unsettled))
        for name, cases in catches.items():
            if cases is None or len(cases) > 1:
                continue
            killing_input = None if cases else self._hunt_for(setups[name], accepted, budget)
            self._want([killing_input.case] if killing_input else [])
            weak = WeaklyCaught(name, cases[0] if cases else None, killing_input)
            self.result = replace(self.result, weakly_caught=(*self.result.weakly_caught, weak))

    def _hunt_for(
        self, wrong: Setup, accepted: Setup | None, budget: Budget
    ) -> KillingInput | None:
        """Looks for an input that a wrong solution fails."""
        rounds: list[Callable[[], list[Draw]]] = [
            partial(self._draws.small, number) for number in range(self._draws.rounds)
        ]
        rounds[1:1] = [self._draws.large] if rounds else []  # it may be wrong only in being slow
        for draw in rounds:
            killing_input = self._pool.run(
                partial(find_killing_input, wrong, accepted, draw(), budget)
            )
            if killing_input or not budget.has_time():
                return killing_input
        return None

    def still_uncaught(self) -> tuple[str, ...]:
        """Names the wrong solutions that neither the suite nor any wanted case catches."""
        setups = wrong_solutions(self._problem)
        names = [
            each.name
            for each in self.result.weakly_caught
            if not each.case and not each.killing_input
        ]
        tasks = [
            partial(catching_cases, setups[name], self.result.wanted, Budget()) for name in names
        ]
        catches = self._pool.in_order(tasks)
        return tuple(name for name, cases in zip(names, catches, strict=True) if not cases)

    def study(self, subjects: Sequence[Subject], will_harden: bool) -> None:
        """Measures the suite by each solution in turn, and leaves time for reaching the bounds."""
        reserved = (
            self._budget.seconds * _SHARE_FOR_BOUNDS / 2 if will_harden and self.unreached else 0
        )
        for done, subject in enumerate(subjects):
            left = self._budget.seconds_left - reserved
            if self._session.interrupted or (self.result.solutions and left < _LEAST_STUDY_SECONDS):
                names = [each.name for each in subjects[done:]]
                self._warn(Msg("Not mutated, for want of time: {names}.", names=names))
                return
            seconds = max(left / (len(subjects) - done), min(left, 2 * _LEAST_STUDY_SECONDS))
            own = Budget(seconds)
            try:
                studied = study(
                    self._session, subject, self._cases, self._draws, self.result.wanted, own
                )
            except Unusable as error:
                if subject.is_named:
                    raise UsageError(located(subject.name, None, error.cause)) from None
                self._warn(Msg("{name} is not used: {cause}", name=subject.name, cause=error.cause))
                continue
            self.result = replace(self.result, solutions=(*self.result.solutions, studied.strength))
            self._want(
                each.killing_input.case for each in studied.strength.missed if each.killing_input
            )
            if not self._session.interrupted:
                self._warn_of_faults(subject, studied)

    def _warn_of_faults(self, subject: Subject, studied: Studied) -> None:
        """Tells of a valid input on which a solution that should be right was seen to fail."""
        name = subject.name
        if studied.disputed:
            disagreement = Msg(
                "{name} and the reference disagree on a valid input, so one is wrong: {input}",
                name=name,
                input=_quoted(studied.disputed),
            )
            self._warn(disagreement)
        if studied.unfinished:
            verdict = self._pool.run(partial(_ending, subject.setup, studied.unfinished))
            if verdict is not Verdict.AC:
                failure = Msg(
                    "{name} gets {verdict} on an input that nothing refuses: {input}",
                    name=name,
                    verdict=verdict.value,
                    input=_quoted(studied.unfinished),
                )
                self._warn(failure)
