"""The recipe for `judge fix`: find a failure, and then the line and a tested fix."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from judge._commands import stress as stress_recipe
from judge._commands.before_accepting import with_worst_cases
from judge._commands.repairs import DEFAULT_SECONDS, Tests, with_repair
from judge._explain.submissions import explain_all
from judge._judging.as_saved import judge_both_ways
from judge._judging.session import Entry, open_session
from judge._judging.settings import RunPlan
from judge._model.budget import Budget
from judge._model.errors import UsageError
from judge._model.events import News, Stage, untold
from judge._model.problem import Case, Problem
from judge._model.progress import Progress, unwatched
from judge._model.results import StressResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._stress.search import StressPlan
from judge._suites.selection import usual_cases

_EXPLAINING_SHARE = 0.2  # of the budget
_LEAST_SHARE = 0.5  # of the budget, which is left for fixes however long the failure took to find


def _judged_on_cases(
    problem: Problem, entry: Entry, plan: StressPlan, progress: Progress
) -> tuple[StressResult, Sequence[Case]]:
    """Judges the program as `run` does, until it fails a case, and looks into that failure.

    Also gives the cases, which may have gained the program's worst case.
    """
    run_plan = RunPlan(plan.options, plan.workers, fail_fast=True)
    with open_session(problem, entry.cases, 1, run_plan, progress) as session:
        judged = judge_both_ways(session, [entry])
        if problem.inputs.seeks_bounds and not session.interrupted:
            judged = with_worst_cases(session, judged)
        [submission], warnings = explain_all(session, judged)
    result = StressResult(
        problem,
        plan.seed,
        submission,
        unenforced=session.unenforced,
        interrupted=session.interrupted,
        warnings=(*problem.warnings, *warnings),
    )
    return result, judged[0].entry.cases


def fix(
    problem: Problem,
    path: Path,
    plan: StressPlan,
    progress: Progress = unwatched,
    first: Sequence[Case] = (),
    tell: Callable[[News], None] = untold,
) -> StressResult:
    """Finds a failure in the problem's cases or by stress, and seeks a fix for it.

    The cases in `first` are judged before the problem's. `tell` is given each result on the way.
    """
    plan = replace(plan, options=replace(plan.options, fix=False))
    problem = stress_recipe.with_programs_built(problem, path, plan, progress)
    has_answers = bool(problem.can_answer or plan.against)
    can_stress = has_answers or problem.can_generate or not problem.inputs.cases
    try:
        problem, plan = stress_recipe.made_ready(problem, plan) if can_stress else (problem, plan)
    except UsageError as error:
        if (
            plan.families
            or problem.inputs.description
            or not (problem.inputs.cases or problem.inputs.fixed)
        ):
            raise
        can_stress = False  # its cases can still be judged
        problem = problem.with_warnings(error.message)
    entry = stress_recipe.entry_for(problem, path, plan)
    seconds = plan.seconds or DEFAULT_SECONDS
    entry = replace(entry, setup=replace(entry.setup, explain_seconds=seconds * _EXPLAINING_SHARE))
    result = StressResult(problem, plan.seed, entry.unjudged(), warnings=problem.warnings)
    try:
        cases, notes = usual_cases(problem, plan.workers, progress, plan.options.strict)
        cases, budget = [*first, *cases], Budget(seconds)
        if cases:
            result, judged = _judged_on_cases(problem, replace(entry, cases=cases), plan, progress)
            cases = list(judged)
        if can_stress and (not cases or result.submission.verdict is Verdict.AC):
            passed, earlier_notes = result.submission.cases, result.submission.notes
            if passed:
                news = Msg(
                    "It passes {count:case|cases}. Now new inputs are tried.", count=len(passed)
                )
                tell(News(Stage.CASES, news))
            search_plan = replace(plan, seconds=seconds * (1 - _LEAST_SHARE))
            result = stress_recipe.search(problem, entry, search_plan, progress)
            if not result.submission.failure:
                submission = replace(
                    result.submission, cases=passed, total=len(passed), finished=True
                )
                result = replace(result, submission=submission.with_notes(earlier_notes))
    except KeyboardInterrupt:
        return replace(result, interrupted=True)
    result = replace(result, warnings=(*result.warnings, *notes))
    if result.interrupted:
        return result
    if failure := result.submission.failure:
        tell(News(Stage.FAILURE, Msg("Found: {verdict}.", verdict=failure.verdict.value), result))
    left = max(budget.seconds_left, seconds * _LEAST_SHARE)
    tests = Tests(cases, plan if can_stress else None, result.tried)
    submission, interrupted = with_repair(
        entry.setup, result.submission, tests, plan.workers, progress, left
    )
    return replace(result, submission=submission, interrupted=interrupted)
