"""Runs labelled solutions, and derives from them the time limit of a package that states none."""

import math
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

from judge._files.folders import cache_folder
from judge._files.writing import write_file
from judge._formats.icpc.labels import Solution, matches, read_solutions
from judge._judging.as_saved import judge_both_ways
from judge._judging.session import Entry, open_session
from judge._judging.settings import Options, RunPlan, setup_for
from judge._model.problem import Case, Problem, content
from judge._model.progress import Progress
from judge._model.results import SubmissionResult
from judge._model.runs import Limits, Verdict
from judge._model.text import Msg
from judge._pool.choose import Workers

_MEASURING_SECONDS = 60


@dataclass(frozen=True)
class Derived:
    """A problem's limits, with the time that its solutions give."""

    limits: Limits
    results: dict[str, SubmissionResult] = field(default_factory=dict)  # if it was just measured
    warnings: tuple[Msg, ...] = ()  # if none gave a time, so that the problem's fallback stands


def with_flags_of(problem: Problem, solution: Solution) -> Problem:
    """Gives the problem with a solution's own compiler flags added to the site's."""
    if not (solution.flags and solution.source):
        return problem
    site, language = problem.site, solution.source.language.id
    flags = {**site.flags, language: (*site.flags.get(language, ()), *solution.flags)}
    return replace(problem, site=replace(site, flags=flags))


def run_solutions(
    problem: Problem,
    solutions: Sequence[Solution],
    cases: list[Case],
    plan: RunPlan,
    progress: Progress,
) -> dict[str, SubmissionResult]:
    """Judges those of the solutions that have a source, and gives their results by name."""
    options = replace(plan.options, strict=problem.package.strict_solutions)
    suite = [case.name for case in cases]
    entries = [
        Entry(
            str(each.path),
            each.name,
            setup_for(with_flags_of(problem, each), each.source, options),
            cases,
            suite,
        )
        for each in solutions
        if each.source
    ]
    if not entries:
        return {}
    with open_session(problem, cases, len(entries), plan, progress) as session:
        judged = judge_both_ways(session, entries)
    if session.interrupted:
        raise KeyboardInterrupt
    return {each.entry.name: each.result for each in judged}


def bounding_seconds(solution: Solution, result: SubmissionResult) -> list[float]:
    """Gives a solution's times on the cases on which it must keep to the limit."""
    return [
        case.cpu_ms / 1000
        for case in result.cases
        if case.verdict is not Verdict.TLE
        and any(matches(glob, case.name) for glob in solution.lower_bounds)
    ]


def _record_of(problem: Problem, solutions: Sequence[Solution]) -> Path:
    """Names the file that remembers a measured limit, by all that the limit depends on."""
    machine = os.uname()
    facts = (problem.timing, problem.package.strict_solutions, machine.nodename, machine.machine)
    bounds = [(s.source, s.lower_bounds) for s in solutions if s.source and s.lower_bounds]
    digest = sha256(ascii((facts, bounds)).encode())
    for case in problem.inputs.cases or ():
        digest.update(sha256(content(case.input)).digest())
    return cache_folder("time-limits") / digest.hexdigest()[:32]


def measure(
    problem: Problem, solutions: Sequence[Solution], workers: Workers, progress: Progress
) -> Derived:
    """Times the solutions that must keep to the limit, and remembers the limit that follows."""
    timed = [each for each in solutions if each.source and each.lower_bounds]
    plan = RunPlan(Options(time_limit=_MEASURING_SECONDS), workers)
    results = run_solutions(problem, timed, list(problem.inputs.cases or ()), plan, progress)
    times = [time for each in timed for time in bounding_seconds(each, results[each.name])]
    if not times:
        warning = Msg(
            "The package states no time limit and has no accepted submission that runs here, so "
            "{seconds:g} s is used.",
            seconds=problem.limits.seconds,
        )
        return Derived(problem.limits, results, (warning,))
    steps = max(1, math.ceil(max(times) * problem.timing.multiplier / problem.timing.resolution))
    seconds = round(steps * problem.timing.resolution, 6)
    write_file(_record_of(problem, solutions), b"%f\n" % seconds)
    return Derived(replace(problem.limits, seconds=seconds), results)


def derive_limits(problem: Problem, workers: Workers, progress: Progress) -> Derived:
    """Recalls the limit that was measured on this machine, or else measures it."""
    solutions = read_solutions(problem)
    record = _record_of(problem, solutions)
    with suppress(OSError, ValueError):
        seconds = float(record.read_bytes())
        if 0 < seconds < math.inf:
            return Derived(replace(problem.limits, seconds=seconds))
    return measure(problem, solutions, workers, progress)


def with_derived_limits(problem: Problem, workers: Workers, progress: Progress) -> Problem:
    """Gives a problem that states no time limit the one that its solutions give."""
    derived = derive_limits(problem, workers, progress)
    return replace(problem, limits=derived.limits, warnings=(*problem.warnings, *derived.warnings))
