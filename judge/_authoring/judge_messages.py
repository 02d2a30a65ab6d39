"""Looks for the `message` that submissions.yaml expects the checker to give a solution."""

from collections.abc import Sequence
from functools import cache, partial

from judge._formats.icpc.labels import Solution, matches
from judge._judging.runner import Runner
from judge._judging.settings import Options, setup_for
from judge._jury.checkers.external import ask_checker
from judge._model.problem import Case, Command, Problem, content
from judge._model.runs import Verdict


def _message_on(runner: Runner, case: Case) -> str:
    """Runs the solution on a case, and returns all that the checker says of it."""
    problem, data, answer = runner.setup.problem, content(case.input), content(case.answer)
    outcome = runner.run_fresh(data, answer, case.checker_args).outcome
    if problem.interactor and not problem.answers.checker:
        return outcome.judge_message
    if outcome.verdict not in (Verdict.AC, Verdict.WA):
        return ""
    if problem.interactor or not isinstance(problem.answers.checker, Command):
        return f"{outcome.judge_message}{outcome.reason}"
    args = (*problem.answers.checker_args, *case.checker_args)
    return ask_checker(
        problem.answers.checker, data, answer, outcome.run.output, args, problem.scoring
    ).judge_message


def missing_message(problem: Problem, solution: Solution, cases: Sequence[Case]) -> str | None:
    """Returns an expected message that appears on none of its rule's cases, if there is one.

    The cases are run again, because judging keeps only the start of the first failure's message.
    """
    rules = [rule for rule in solution.rules if rule.message]
    if not rules or not solution.source:
        return None
    options = Options(strict=problem.package.strict_solutions, cold=True)
    runner = Runner(setup_for(problem, solution.source, options))
    message_on = cache(partial(_message_on, runner))  # several rules may name one case
    for rule in rules:
        named = (case for case in cases if matches(rule.cases, case.name))
        if not any(rule.message in message_on(case) for case in named):
            return rule.message
    return None
