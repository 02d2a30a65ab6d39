"""Finds the labelled wrong solutions that a suite barely catches, or does not catch."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from judge._formats.icpc.labels import read_solutions
from judge._inputs.shrink.shrinker import Shrinker
from judge._judging.runner import Runner, runner_for
from judge._judging.settings import Options, Setup, setup_for
from judge._judging.time_limits import with_flags_of
from judge._jury.draws import Draw, MadeBy
from judge._jury.jury import Jury
from judge._jury.oracle import Oracle
from judge._model.budget import Budget
from judge._model.problem import Case, Problem, content, size_of
from judge._model.runs import Verdict
from judge._model.strength import KillingInput
from judge._programs.program import CompileError
from judge._programs.toolchains import MissingToolchain
from judge._search.shrink_steps import steps_like
from judge._search.shrinking import StillFails
from judge._strength.inputs import new_case

_SHRINKING_TRIES = 300


def wrong_solutions(problem: Problem) -> dict[str, Setup]:
    """Sets up each solution whose label says that it must fail some case, by its name."""
    options = Options(strict=problem.package.strict_solutions)
    return {
        each.name: setup_for(with_flags_of(problem, each), each.source, options)
        for each in read_solutions(problem)
        if each.source and any("AC" not in rule.required for rule in each.rules)
    }


def catching_cases(setup: Setup, cases: Sequence[Case], budget: Budget) -> list[str] | None:
    """Names up to two cases that a solution fails. Gives None if that could not be settled."""
    failed = []
    with suppress(CompileError, MissingToolchain):
        for case in sorted(cases, key=lambda case: size_of(case.input)):
            if not budget.has_time():
                return None
            if runner_for(setup).run_case(case).verdict is not Verdict.AC:
                failed.append(case.name)
            if len(failed) == 2:
                break
        return failed
    return None


def oracle_for(problem: Problem, accepted: Setup | None) -> Oracle:
    """Gives the oracle of new cases. An `accepted` solution stands in for a missing reference."""
    if problem.answers.reference or not accepted:
        return Oracle(Jury(problem), stores=True)
    return Oracle(Jury(problem), Runner(replace(accepted, cold=True)).output_for)


def find_killing_input(
    setup: Setup, accepted: Setup | None, inputs: Sequence[Draw], budget: Budget
) -> KillingInput | None:
    """Finds the first of some new inputs that a solution fails, and shrinks it."""
    runner, oracle = runner_for(setup), oracle_for(setup.problem, accepted)

    def failure_on(drawn: Draw) -> KillingInput | None:
        case = new_case(oracle, drawn)
        answer = content(case.answer) if case else b""
        if not case or runner.run_warm(drawn.data, answer=answer).verdict is Verdict.AC:
            return None
        trial = runner.run_fresh(drawn.data, answer)
        if trial.verdict in (Verdict.AC, Verdict.JE):
            return None
        return KillingInput(case, trial.output if trial.verdict is Verdict.WA else None)

    in_time = takewhile(lambda _: budget.has_time(), inputs)
    found = next(filter(None, map(failure_on, in_time)), None)
    # A case that it only just runs out of time on would catch it only now and then.
    if not found or found.printed is None:
        return found
    boards = runner.jury.structure.parse(content(found.case.input))
    steps = steps_like(runner.jury, boards)
    fails = StillFails(oracle, lambda data: failure_on(Draw(data, MadeBy.SHRINKING)))
    shrinker = Shrinker(boards, fails, budget.part(work=_SHRINKING_TRIES), steps.order)
    shrinker.shrink(steps.smaller, (), fresh_first=False)
    return fails.found or found
