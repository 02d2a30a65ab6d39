"""Checks that each labelled solution gets the verdict that its label promises."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge._authoring.judge_messages import missing_message
from judge._authoring.score_checks import score_breach
from judge._formats.icpc.labels import Expectation, Solution, matches, read_solutions
from judge._judging.settings import Options, RunPlan
from judge._judging.time_limits import Derived, bounding_seconds, measure, run_solutions
from judge._model.errors import JudgeError
from judge._model.problem import Case, Problem
from judge._model.progress import Progress
from judge._model.results import CaseResult, SubmissionResult
from judge._model.runs import Limits, Verdict
from judge._model.scores import score_of
from judge._model.text import Msg
from judge._pool.choose import Workers
from judge._programs.toolchains import toolchain_for

# The format has no MLE or OLE, and judges disagree on what too much output is.
_IN_THE_FORMAT = {
    Verdict.RE: {"RTE", "RE"},
    Verdict.MLE: {"RTE", "MLE"},
    Verdict.OLE: {"RTE", "RE", "WA"},
}


@dataclass(frozen=True)
class LabelCheck:
    """How one solution fared against its label."""

    name: str
    agrees: bool | None  # None: not checked
    verdict: Verdict | None = None
    slowest_ms: float = 0
    remark: Msg | str = ""


@dataclass(frozen=True)
class LabelChecks:
    """How all of a problem's solutions fared."""

    limits: Limits  # with the time that was used
    checks: list[LabelCheck]
    warnings: tuple[Msg, ...]
    faults: list[Msg]  # of the solutions as a whole


def _counts_as(case: CaseResult, verdicts: frozenset[str]) -> bool:
    """Tells whether a case's verdict is one of these, which are in the format's words."""
    return bool(_IN_THE_FORMAT.get(case.verdict, {case.verdict.value}) & verdicts)


def _got(case: CaseResult) -> Msg:
    """Words a case's verdict."""
    return Msg("{verdict} on {case}", verdict=case.verdict.value, case=case.name)


def _breach(rule: Expectation, all_cases: Sequence[CaseResult]) -> Msg | None:
    """Says how the verdicts break a rule, if they do."""
    cases = [case for case in all_cases if matches(rule.cases, case.name)]
    if not cases:
        return Msg("no case matches '{pattern}'", pattern=rule.cases)
    for case in cases:
        if not _counts_as(case, rule.permitted):
            return _got(case)
    if not any(_counts_as(case, rule.required) for case in cases):
        return Msg("no case gave {verdicts}", verdicts=sorted(rule.required))
    return None


def _margin_for(problem: Problem, solution: Solution) -> float:
    """Returns how many times the limit the solution is allowed to run for."""
    return problem.timing.margin if solution.upper_bounds else 1


def _timing_remark(problem: Problem, solution: Solution, result: SubmissionResult) -> Msg | None:
    """Says how a solution's time is too close to the limit, on either side, if it is."""
    timing, margin = problem.timing, _margin_for(problem, solution)
    timed_out = [case.name for case in result.cases if case.verdict is Verdict.TLE]
    for glob in solution.upper_bounds:
        if margin > 1 and not any(matches(glob, name) for name in timed_out):
            return Msg("but it needs less than {margin:g} times the limit", margin=margin)
    longest, factor = max(bounding_seconds(solution, result), default=0), timing.multiplier
    if timing.is_binding and longest * factor > problem.limits.seconds:
        return Msg("but the limit must be at least {factor:g} times what it needs", factor=factor)
    return None


def _cases_of(problem: Problem, solution: Solution, result: SubmissionResult) -> list[CaseResult]:
    """Gives a solution's results as its label's format sees them."""
    cases = list(result.cases)
    if problem.scoring and problem.scoring.awards_pass:
        cases = [replace(case, verdict=Verdict.AC) if case.award else case for case in cases]
    if _margin_for(problem, solution) > 1:  # it was let run past the limit
        limit_ms = problem.limits.seconds * 1000
        cases = [
            replace(case, verdict=Verdict.TLE, award=None) if case.cpu_ms > limit_ms else case
            for case in cases
        ]
    return cases


def _with_score(
    check: LabelCheck,
    problem: Problem,
    solution: Solution,
    result: SubmissionResult,
    suite: list[str],
) -> LabelCheck:
    """Adds a solution's points to its check, and holds them against its rules."""
    if not problem.scoring:
        if check.agrees and any(rule.score for rule in solution.rules):
            return replace(check, agrees=None, remark=Msg("its 'score' cannot be checked"))
        return check
    score = score_of(problem.scoring, suite, _cases_of(problem, solution, result))
    if result.rejected or (score.points is None and not check.agrees):
        return check
    for rule in solution.rules:
        if check.agrees and (breach := score_breach(rule, problem.scoring, score)):
            check = replace(check, agrees=False, remark=breach)
    if score.points is None:
        return check
    points = Msg("{points} points", points=f"{score.points:.10g}")
    remark = Msg("{points}; {remark}", points=points, remark=check.remark)
    return replace(check, remark=remark if check.remark else points)


def _check(problem: Problem, solution: Solution, result: SubmissionResult) -> LabelCheck:
    """Holds a solution's verdicts and times against its rules."""
    if result.rejected:
        said = result.compiler_output.strip().splitlines()
        cause = next((line for line in said if "error" in line.lower()), result.reason)
        return LabelCheck(solution.name, False, result.rejected, remark=cause)
    cases = _cases_of(problem, solution, result)
    first = next((case for case in cases if case.verdict is not Verdict.AC), None)
    slowest_ms = max((case.cpu_ms for case in cases), default=0)
    check = LabelCheck(solution.name, True, first.verdict if first else Verdict.AC, slowest_ms)
    reason = result.failure.reason if result.failure else ""
    may_fail_checker = any("JE" in rule.permitted for rule in solution.rules)
    for case in cases:
        if case.verdict is Verdict.JE and not may_fail_checker:
            remark = reason if case is first else _got(case)
            return replace(check, agrees=False, verdict=Verdict.JE, remark=remark)
    for rule in solution.rules:
        if breach := _breach(rule, cases):
            # Legacy judges stop at the first failure, so published packages promise no more.
            first_fits = first and _counts_as(first, rule.required & rule.permitted)
            if problem.package.labels_cover_all_cases or not first_fits:
                return replace(check, agrees=False, remark=breach)
            check = replace(check, remark=Msg("but later {breach}", breach=breach))
    if too_close := _timing_remark(problem, solution, result):
        return replace(check, agrees=not problem.timing.is_binding, remark=too_close)
    return check


def _runnable(solution: Solution) -> Solution:
    """Gives the solution, with an obstacle in place of its source if its toolchain is missing."""
    try:
        if solution.source:
            toolchain_for(solution.source.language)
    except JudgeError as error:
        return replace(solution, source=None, obstacle=error.message)
    return solution


def check_labels(
    problem: Problem, cases: list[Case], workers: Workers, progress: Progress
) -> LabelChecks:
    """Judges every labelled solution, after measuring the time limit if the problem has none."""
    solutions = [_runnable(each) for each in read_solutions(problem)]
    derived = Derived(problem.limits)
    if problem.timing.is_derived:
        derived = measure(problem, solutions, workers, progress)
    problem, seconds = replace(problem, limits=derived.limits), derived.limits.seconds
    # A measuring run that kept to the limit need not be repeated.
    results = {
        name: result
        for name, result in derived.results.items()
        if all(case.cpu_ms <= seconds * 1000 for case in result.cases)
    }
    for margin in sorted({1, problem.timing.margin}):
        options = Options(time_limit=seconds * margin if margin > 1 else None)
        plan = RunPlan(options, workers, all_cases=problem.package.labels_cover_all_cases)
        due = [s for s in solutions if _margin_for(problem, s) == margin and s.name not in results]
        results |= run_solutions(problem, due, cases, plan, progress)
    checks, suite = [], [case.name for case in cases]
    for each in solutions:
        if not each.source:
            checks.append(LabelCheck(each.name, None, remark=each.obstacle))
            continue
        check = _check(problem, each, results[each.name])
        message = missing_message(problem, each, cases) if check.agrees else None
        if message:
            remark = Msg("the checker never says '{message}'", message=message)
            check = replace(check, agrees=False, remark=remark)
        checks.append(_with_score(check, problem, each, results[each.name], suite))
    faults = []
    if problem.timing.is_binding and solutions and not any(s.lower_bounds for s in solutions):
        faults.append(Msg("No solution gives a lower bound for the time limit."))
    return LabelChecks(derived.limits, checks, derived.warnings, faults)
