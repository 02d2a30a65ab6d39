"""Judges a collection's samples before its programs are built, which takes many seconds."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge._commands.run import judge_files
from judge._judging.settings import RunPlan
from judge._model.problem import Problem
from judge._model.progress import Progress
from judge._model.results import RunResult
from judge._model.runs import Verdict


def _on_samples(problem: Problem) -> Problem:
    """Gives a problem whose only cases are the samples that have answers."""
    fixed = problem.inputs.fixed
    samples = tuple(each for each in fixed if each.answer and each.name.startswith("sample/"))
    cases = problem.with_inputs(fixed=samples).with_only_fixed_cases().inputs.cases
    return replace(problem, as_loaded=None).with_inputs(cases=cases)


def _would_wait(problem: Problem, paths: Sequence[Path], plan: RunPlan) -> bool:
    """Says whether one program's first verdict would have to wait for a suite to be built."""
    is_plain = not (plan.cases or plan.groups or plan.resume or plan.workers.cluster)
    if not (problem.provenance.doubts_inputs and problem.inputs.cases is None and is_plain):
        return False
    from judge._suites.store import was_built

    return len(paths) == 1 and paths[0].is_file() and not was_built(problem)


def failed_sample(
    problem: Problem, paths: Sequence[Path], plan: RunPlan, progress: Progress
) -> RunResult | None:
    """Gives the result on the samples, if it is sure to be a rejection whatever the suite holds."""
    if not _would_wait(problem, paths, plan) or not _on_samples(problem).inputs.cases:
        return None
    alone = _on_samples(problem).with_provenance(doubts_inputs=False).with_inputs(validators=())
    alone = alone.with_answers(checker=None)  # which would have to be built first
    options = replace(plan.options, no_shrink=True, fix=False)
    result = judge_files(alone, paths, replace(plan, options=options, fail_fast=True), progress)
    [submission] = result.submissions
    # A checker may yet accept the output, or the references show that spaces do not count.
    failure, has_checker = submission.failure, bool(problem.answers.checker)
    is_open = failure and failure.verdict is Verdict.WA and (failure.hint or has_checker)
    is_rejected = submission.verdict not in (Verdict.AC, Verdict.JE, None) and not is_open
    return result if is_rejected or result.interrupted else None


def judge_after(
    early: RunResult | None,
    problem: Problem,
    paths: Sequence[Path],
    plan: RunPlan,
    progress: Progress,
) -> RunResult:
    """Goes on from `failed_sample`, and builds no more than the flags still need."""
    if early and (early.interrupted or early.submissions[0].rejected):
        return early
    if early and plan.fail_fast and not plan.options.fix:
        if plan.options.no_shrink:
            return early
        problem = _on_samples(problem)
    return judge_files(problem, paths, plan, progress)
