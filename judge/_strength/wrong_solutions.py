"""Finds the labelled wrong solutions that a suite barely catches, or does not catch."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from judge._explain.shrink_steps import steps_like
from judge._formats.icpc.labels import read_solutions
from judge._inputs.shrink.shrinker import Boards, Shrinker
from judge._judging.runner import Runner, runner_for
from judge._judging.settings import Options, Setup, setup_for
from judge._judging.time_limits import with_flags_of
from judge._model.errors import InputError, JudgeError
from judge._model.problem import Case, Problem, size_of
from judge._model.runs import Verdict
from judge._model.strength import KillingInput
from judge._programs.program import CompileError
from judge._programs.toolchains import MissingToolchain
from judge._strength.inputs import true_answer

_SHRINKING_TRIES, _SHRINKING_SECONDS = 300, 5


def wrong_solutions(problem: Problem) -> dict[str, Setup]:
    """Sets up each solution whose label says that it must fail some case, by its name."""
    options = Options(strict=problem.package.strict_solutions)
    return {
        each.name: setup_for(with_flags_of(problem, each), each.source, options)
        for each in read_solutions(problem)
        if each.source and any("AC" not in rule.required for rule in each.rules)
    }


def catching_cases(setup: Setup, cases: Sequence[Case], deadline: float) -> list[str] | None:
    """Names up to two cases that a solution fails. Gives None if that could not be settled."""
    failed = []
    with suppress(CompileError, MissingToolchain):
        for case in sorted(cases, key=lambda case: size_of(case.input)):
            if time.monotonic() > deadline:
                return None
            if runner_for(setup).run_case(case).verdict is not Verdict.AC:
                failed.append(case.name)
            if len(failed) == 2:
                break
        return failed
    return None


def telling_input(
    setup: Setup, accepted: Setup | None, inputs: Sequence[bytes], deadline: float
) -> KillingInput | None:
    """Finds the first of some new inputs that a solution fails, and shrinks it.

    The `accepted` solution gives the answers if the problem has no reference.
    """
    runner = runner_for(setup)
    jury, found = runner.jury, list[KillingInput]()
    other = (
        Runner(replace(accepted, cold=True))
        if accepted and not jury.problem.answers.reference
        else None
    )

    def answer_to(data: bytes) -> bytes | None:
        trial = other.run_unanswered(data) if other else None
        return true_answer(
            jury, data, trial.output if trial and trial.verdict is Verdict.AC else None
        )

    def fails(boards: Boards) -> bool:
        try:
            data = jury.clean(jury.structure.dump(boards))
        except (InputError, JudgeError):
            return False
        if (answer := answer_to(data)) is None:
            return False
        if runner.run_warm(data, answer=answer).verdict is Verdict.AC:
            return False
        trial = runner.run_fresh(data, answer)
        if trial.verdict in (Verdict.AC, Verdict.JE):
            return False
        printed = trial.output if trial.verdict is Verdict.WA else None
        found.append(KillingInput(Case("", data, answer), printed))
        return True

    for boards in map(jury.structure.parse, inputs):
        if time.monotonic() > deadline:
            break
        if fails(boards):
            # A case that it only just runs out of time on would catch it only now and then.
            if found[-1].printed is not None:
                steps = steps_like(jury, boards)
                shrinker = Shrinker(
                    boards, fails, _SHRINKING_TRIES, _SHRINKING_SECONDS, steps.order
                )
                shrinker.shrink(steps.smaller, (), fresh_first=False)
            return found[-1]
    return None
