"""Whether each labelled solution gets the verdict that its label promises."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge._model.errors import JudgeError
from judge._model.problem import Case, Problem
from judge._model.results import CaseResult, Submission
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._pool.choose import Workers
from judge._problems.icpc_config import CURRENT, Config, Timing
from judge._problems.labels import Labelled, Rule, matches, read_labelled
from judge._programs.toolchains import toolchain_for
from judge._workflows.entrants import Options
from judge._workflows.judging import Plan
from judge._workflows.progress import Progress
from judge._workflows.time_limits import measure, run_labelled, slowest, with_seconds

# The format has no MLE or OLE, and judges disagree on what too much output is.
_KINDS = {
    Verdict.RE: {"RTE"},
    Verdict.MLE: {"RTE"},
    Verdict.OLE: {"RTE", "WA"},
}


@dataclass(frozen=True)
class LabelCheck:
    name: str
    agrees: bool | None  # None: not checked
    verdict: Verdict | None = None
    slowest_ms: float = 0
    remark: Msg | str = ""


@dataclass(frozen=True)
class LabelChecks:
    problem: Problem  # with the time limit that was used
    checks: list[LabelCheck]
    derived: bool  # the time limit follows from the solutions


def _is(case: CaseResult, kinds: frozenset[str]) -> bool:
    return bool(_KINDS.get(case.verdict, {case.verdict.value}) & kinds)


def _breach(rule: Rule, cases: Sequence[CaseResult]) -> Msg | None:
    if not (cases := [case for case in cases if matches(rule.cases, case.name)]):
        return Msg("no case matches '{pattern}'", pattern=rule.cases)
    if odd := next((case for case in cases if not _is(case, rule.permitted)), None):
        return Msg("{verdict} on {case}", verdict=odd.verdict.value, case=odd.name)
    if not any(_is(case, rule.required) for case in cases):
        return Msg("no case gave {verdicts}", verdicts=sorted(rule.required))
    return None


def _check(problem: Problem, solution: Labelled, result: Submission, margin: float) -> LabelCheck:
    """`margin` is how many times the limit the solution was allowed to run for."""
    if result.rejected:
        said = result.compiler_output.strip().splitlines()
        cause = next((line for line in said if "error" in line.lower()), result.reason)
        return LabelCheck(solution.name, False, result.rejected, remark=cause)
    over = problem.limits.seconds * 1000 if margin > 1 else float("inf")
    cases = [replace(c, verdict=Verdict.TLE) if c.cpu_ms > over else c for c in result.cases]
    first = next((case for case in cases if case.verdict is not Verdict.AC), None)
    check = LabelCheck(
        solution.name,
        True,
        first.verdict if first else Verdict.AC,
        max((case.cpu_ms for case in cases), default=0),
    )
    reason = result.failure.reason if result.failure else ""
    if fault := next((case for case in cases if case.verdict is Verdict.JE), None):
        remark = (
            reason if fault is first else Msg("{verdict} on {case}", verdict="JE", case=fault.name)
        )
        return replace(check, agrees=False, verdict=Verdict.JE, remark=remark)
    for rule in solution.rules:
        if breach := _breach(rule, cases):
            # Legacy judges stop at the first failure, so published packages promise no more.
            by_first_failure = problem.package_format != CURRENT and first
            if not (by_first_failure and first and _is(first, rule.required & rule.permitted)):
                return replace(check, agrees=False, remark=breach)
            check = replace(check, remark=Msg("but later {breach}", breach=breach))
        if rule.message not in str(reason):
            remark = Msg("unsupported: 'message' is looked for on the first failure only")
            check = replace(check, remark=remark)
    if margin > 1 and not any(case.verdict is Verdict.TLE for case in result.cases):
        remark = Msg("but it needs less than {margin:g} times the limit", margin=margin)
        check = replace(check, remark=remark)
    return check


def _runnable(solution: Labelled) -> Labelled:
    try:
        if solution.source:
            toolchain_for(solution.source.language)
    except JudgeError as error:
        return replace(solution, source=None, obstacle=error.message)
    return solution


def check_labels(
    problem: Problem, cases: list[Case], workers: Workers, progress: Progress
) -> LabelChecks:
    solutions = [_runnable(each) for each in read_labelled(problem)]
    timing = (
        Config(problem.folder).timing
        if problem.package_format and problem.folder
        else Timing(problem.limits.seconds)
    )
    results: dict[str, Submission] = {}
    seconds = None
    if not timing.seconds:
        seconds, measured = measure(problem, solutions, timing, workers, progress)
        problem = with_seconds(problem, seconds)
        results = {
            name: result
            for name, result in measured.items()
            if all(case.cpu_ms <= problem.limits.seconds * 1000 for case in result.cases)
        }
    margins = {
        each.name: timing.margin if any(rule.is_upper_bound for rule in each.rules) else 1
        for each in solutions
    }
    for margin in sorted(set(margins.values())):
        plan = Plan(
            Options(seconds=problem.limits.seconds * margin if margin > 1 else None),
            workers,
            every_case=problem.package_format == CURRENT,
        )
        waiting = [
            s for s in solutions if s.source and margins[s.name] == margin and s.name not in results
        ]
        results |= run_labelled(problem, waiting, cases, plan, progress)
    longest = slowest(solutions, results) or 0
    if problem.package_format == CURRENT and longest * timing.multiplier > problem.limits.seconds:
        warning = Msg(
            "Here the time limit is less than {factor:g} times the slowest solution that must "
            "keep to it.",
            factor=timing.multiplier,
        )
        problem = replace(problem, warnings=(*problem.warnings, warning))
    checks = [
        _check(problem, each, results[each.name], margins[each.name])
        if each.source
        else LabelCheck(each.name, None, remark=each.obstacle or "")
        for each in solutions
    ]
    return LabelChecks(problem, checks, seconds is not None)
