"""Tries one program on inputs: cold for verdicts, and warm where speed matters more."""

import logging
import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from judge._judging.settings import Setup
from judge._jury.checkers.awards import on_case
from judge._jury.checkers.check import check, checked
from judge._jury.checkers.excerpts import excerpts_of
from judge._jury.jury import Jury
from judge._jury.oracle import Oracle
from judge._jury.programs import LIMITS, does_not_compile, error_for
from judge._model.data import Data
from judge._model.problem import Case, Streams, content, opened, size_of
from judge._model.results import Excerpts, Trial
from judge._model.runs import MB, Limits, Outcome, Verdict
from judge._model.text import Msg
from judge._process.client import CannotExecute
from judge._programs.builds import build, with_intact_build
from judge._programs.outcomes import execute
from judge._programs.program import CompileError, Program

if TYPE_CHECKING:
    from judge._programs.warm import WarmRuntime

# Past this, start-up is no part of the cost worth saving, and a hang should not be paid for twice.
_WARM_SECONDS = 1
_WARM_MISSES = 3
_AGAINST_SECONDS, _TIMED_SECONDS = 60, 2
_LONG_CASE_BYTES = MB
KEPT_BYTES = 64 * 1024
DIFFERS_WARM = Msg(
    "It behaves differently in a warm runtime, so it was started cold for each input."
)
_log = logging.getLogger(__name__)


def cut_short(outcome: Outcome) -> Outcome:
    """Drops the part of a run's output that no report shows."""
    output = outcome.run.output[:KEPT_BYTES]
    return replace(outcome, run=replace(outcome.run, output=output, files=(), long_output=None))


class _WarmOrFresh:
    """One built program, with a warm runtime for as long as that serves."""

    def __init__(self, program: Program, limits: Limits, role: str, cold: bool) -> None:
        self.program, self.limits, self._role = program, limits, role
        self.warm: WarmRuntime | None = None
        self._misses = 0
        if not cold and program.language.kind.runs_warm:
            from judge._programs import warm

            self.warm = warm.WarmRuntime(program, limits, role)

    def run_fresh(self, data: bytes, limits: Limits) -> Outcome:
        """Runs it in a new process."""
        return execute(self.program, data, limits, role=self._role)

    def run_warm(self, data: bytes, limits: Limits) -> Outcome | None:
        """Runs it warm. Returns None if it has no warm runtime, or that gave no result."""
        if not self.warm:
            return None
        outcome = self.warm.run(data, min(limits.seconds, _WARM_SECONDS))
        self._misses = 0 if outcome else self._misses + 1
        if self._misses == _WARM_MISSES:
            self.go_cold()
        return outcome

    def answer(self, data: bytes, warm: bool, seconds: float) -> bytes:
        """Gives its output in place of the reference's, or raises JudgeError if it fails."""
        outcome = self.run_warm(data, self.limits) if warm else None
        if not outcome or outcome.verdict is not Verdict.AC:
            outcome = self.run_fresh(data, replace(self.limits, seconds=seconds))
        if outcome.verdict is not Verdict.AC:
            raise error_for(self.program.recipe.source.name, outcome)
        return outcome.run.output

    def go_cold(self) -> None:
        """Ends the warm runtime for good."""
        if self.warm:
            self.warm.close()
        self.warm = None


class Runner:
    """Runs one program on inputs, and checks its outputs.

    Only `run_fresh` and `run_case` give a verdict that can be reported. `run_warm` is far quicker
    for Python and Java, but is only a hint, which `run_and_confirm` follows up when it matters.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.jury = Jury(setup.problem)
        self.program = build(setup.recipe)
        self.notes: set[Msg] = set()
        self.differs_warm = False
        self._own = _WarmOrFresh(
            self.program, setup.limits, "program", setup.cold or bool(setup.problem.interactor)
        )
        self._against = None
        if setup.against:
            try:
                memory_mb = max(setup.limits.memory_mb, 1024)
                limits = Limits(_AGAINST_SECONDS, memory_mb, output_mb=LIMITS.output_mb)
                self._against = _WarmOrFresh(build(setup.against), limits, "against", setup.cold)
            except CompileError as error:
                raise does_not_compile(setup.against.source.name, error) from None
        self.oracle = Oracle(self.jury, self._against.answer if self._against else None)

    @property
    def is_warm(self) -> bool:
        """Says whether the program still has a warm runtime."""
        return self._own.warm is not None

    @property
    def starts_quickly(self) -> bool:
        """Says whether thousands of runs are affordable."""
        return self.is_warm or self.program.language.kind.starts_quickly

    def prepare(self) -> None:
        """Builds and starts whatever a trial needs, so that no budget is spent on that later."""
        self.oracle.prepare()
        for each in (self._own, self._against):
            if each and each.warm:
                each.warm.prepare()

    def _checked(
        self, data: bytes, answer: bytes, outcome: Outcome, args: Sequence[str] = ()
    ) -> Trial:
        """Has the output of a run that ended well checked."""
        outcome = checked(self.jury, data, answer, outcome, args)
        self.notes.update(outcome.notes)
        return Trial(data, answer, outcome)

    def _with_room_for(self, answer: Data, limits: Limits) -> Limits:
        """Raises the output limit, where a right program would otherwise exceed it."""
        if 2 * len(answer) <= limits.output_mb * MB or self.setup.problem.inputs.cases_are_exact:
            return limits
        return replace(limits, output_mb=2 * len(answer) // MB + 1)

    def _cannot_execute(self, error: CannotExecute) -> Exception:
        """Blames an executable that this machine does not run on whoever submitted it."""
        return error if self.program.language.kind.is_text else CompileError(error.message)

    def run_fresh(
        self,
        data: bytes,
        answer: bytes | None = None,
        args: Sequence[str] = (),
        limits: Limits | None = None,
    ) -> Trial:
        """Judges an input in a new process. With no `answer`, the reference gives one."""
        answer = self.oracle.answer(data) if answer is None else answer
        problem = self.setup.problem
        limits = self._with_room_for(answer, limits or self.setup.limits)
        try:
            if problem.interactor:
                from judge._jury.checkers.interactive import judge_interaction

                outcome = with_intact_build(
                    self.program,
                    lambda built: judge_interaction(self.jury, built, limits, data, answer, args),
                )
                return Trial(data, answer, outcome)
            return self._checked(data, answer, self._own.run_fresh(data, limits), args)
        except CannotExecute as error:
            raise self._cannot_execute(error) from None

    def run_unanswered(
        self, data: bytes, limits: Limits | None = None, warm: bool = False
    ) -> Trial:
        """Runs an input for crashes and time alone. AC then says only that it ended well."""
        # With no answer to go by, a long output may well be right.
        limits = replace(limits or self.setup.limits, output_mb=LIMITS.output_mb)
        try:
            outcome = self._own.run_warm(data, limits) if warm else None
            return Trial(data, b"", outcome or self._own.run_fresh(data, limits), is_answered=False)
        except CannotExecute as error:
            raise self._cannot_execute(error) from None

    def output_for(self, data: bytes, warm: bool, seconds: float) -> bytes:
        """Lets a right solution stand in for a reference."""
        return self._own.answer(data, warm, min(seconds, self.setup.limits.seconds))

    def reference_ms(self, data: bytes) -> float | None:
        """Times whatever gives the answers on an input, if that is a program and ends well."""
        if not self._against:
            return self.oracle.reference_ms(data)
        outcome = self._against.run_fresh(
            data, replace(self._against.limits, seconds=_TIMED_SECONDS)
        )
        return outcome.run.cpu_ms if outcome.verdict is Verdict.AC else None

    def run_again(self, trial: Trial) -> Trial:
        """Judges a trial's input in a new process, by the trial's answer if it has one."""
        if not trial.is_answered:
            return self.run_unanswered(trial.input)
        return self.run_fresh(trial.input, trial.answer)

    def is_long(self, case: Case) -> bool:
        """Says whether a case is judged from its files, without being read into memory."""
        if self.setup.problem.protocol != Streams() or self.setup.problem.inputs.batch:
            return False
        files = [part for part in (case.input, case.answer) if isinstance(part, Path)]
        return sum(map(size_of, files)) > _LONG_CASE_BYTES

    def _or_as_saved(self, case: Case, data: Data, outcome: Outcome) -> Outcome:
        """Accepts a rejected output that matches the answer file as it was saved."""
        if (
            outcome.verdict is Verdict.WA
            and case.saved_answer
            and not self.setup.problem.interactor
        ):
            saved, output = opened(case.saved_answer), outcome.run.whole_output
            if check(self.jury, data, saved, output, case.checker_args)[0] is Verdict.AC:
                return replace(outcome, verdict=Verdict.AC, reason="", hint=None, award=None)
        return outcome

    def _run_long_case(self, case: Case) -> Trial:
        """Judges a case from its files. The trial holds only the start of each text."""
        data, answer, args = opened(case.input), opened(case.answer), case.checker_args
        limits = self._with_room_for(answer, self.setup.limits)
        try:
            outcome = execute(self.program, data, limits, unread=True)
        except CannotExecute as error:
            raise self._cannot_execute(error) from None
        outcome = self._or_as_saved(case, data, checked(self.jury, data, answer, outcome, args))
        excerpts = Excerpts()
        if outcome.verdict is not Verdict.AC:
            excerpts = excerpts_of(
                self.setup.problem, data, answer, outcome.run.whole_output, args, outcome.verdict
            )
        return Trial(data[:KEPT_BYTES], answer[:KEPT_BYTES], cut_short(outcome), excerpts)

    def run_case(self, case: Case, whole: bool = False) -> Trial:
        """Judges one case cold. With `whole`, even a long one is read into the trial."""
        trial = self._run_case(case, whole)
        if scoring := self.setup.problem.scoring:
            return replace(trial, outcome=on_case(scoring, case.name, trial.outcome))
        return trial

    def _run_case(self, case: Case, whole: bool) -> Trial:
        """Judges one case, with no regard to what it is worth."""
        if case.answer is None and not self.setup.problem.interactor:
            return self.run_unanswered(content(case.input))
        if not whole and self.is_long(case):
            return self._run_long_case(case)
        trial = self.run_fresh(content(case.input), content(case.answer), case.checker_args)
        outcome = self._or_as_saved(case, trial.input, trial.outcome)
        return trial if outcome is trial.outcome else replace(trial, outcome=outcome)

    def run_warm(
        self, data: bytes, limits: Limits | None = None, answer: bytes | None = None
    ) -> Trial:
        """Judges an input warm if possible, so the verdict is only a hint."""
        answer = self.oracle.answer(data, warm=True) if answer is None else answer
        outcome = self._own.run_warm(data, limits or self.setup.limits)
        if not outcome:
            return self.run_fresh(data, answer, limits=limits)
        return self._checked(data, answer, outcome)

    def run_and_confirm(
        self, data: bytes, even_a_pass: bool = False, answer: bytes | None = None
    ) -> Trial:
        """Judges an input warm, and again in a new process if that fails or `even_a_pass`."""
        any_warm = self.is_warm or (self._against and self._against.warm)
        hint = self.run_warm(data, answer=answer)
        if (
            not any_warm
            or hint.verdict is Verdict.TLE
            or (hint.verdict is Verdict.AC and not even_a_pass)
        ):
            return hint  # a warm run is never TLE, so that one was cold
        trial = self.run_fresh(data)
        if trial.verdict is not hint.verdict:
            _log.info(
                "%s was %s warm and %s cold",
                self.setup.recipe.source.name,
                hint.verdict,
                trial.verdict,
            )
            self.notes.add(DIFFERS_WARM)
            self.differs_warm = True
            self.go_cold()
        return trial

    def go_cold(self) -> None:
        """Ends the warm runtimes for good."""
        for each in (self._own, self._against):
            if each:
                each.go_cold()


_latest = threading.local()


def runner_for(setup: Setup) -> Runner:
    """Gives a runner for the set-up. This thread's last one is kept, with its warm runtime."""
    runner: Runner | None = getattr(_latest, "runner", None)
    if runner is None or runner.setup != setup:
        if runner:
            runner.go_cold()
        runner = _latest.runner = Runner(setup)
    return runner
