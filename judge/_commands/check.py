"""The recipe for `judge check`: the last counterexample, the samples, and then all of `fix`."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from judge._commands.identify import BY_PATH, Identity
from judge._commands.last_failure import LastCheck, keep
from judge._commands.samples_first import failed_sample
from judge._commands.stress import entry_for, files_of
from judge._formats.folder import list_cases
from judge._judging.runner import Runner
from judge._judging.settings import RunPlan
from judge._model.errors import JudgeError
from judge._model.events import News, Stage
from judge._model.problem import Case, Problem
from judge._model.progress import Progress
from judge._model.results import StressResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._programs.dependencies import stamps
from judge._programs.program import CompileError
from judge._stress.search import StressPlan

_QUICK_SECONDS = 1  # for the last counterexample, so that one which hangs holds nothing up


def _rules_of(problem: Problem, plan: StressPlan) -> str:
    """Stands for all that decides a problem's answers, so that a stale one is not used."""
    files = [problem.manifest, *files_of(problem), *problem.package.other_files]
    files += filter(None, [plan.against])
    facts = problem.id, problem.limits, problem.answers.checker_args, stamps(files)
    return sha256(ascii(facts).encode()).hexdigest()


def _last_counterexample(last: LastCheck, rules: str) -> list[Case]:
    """Gives the case that a file last failed, if it is still there and still holds."""
    if last.rules != rules or not last.saved:
        return []
    folder = Path(last.saved)
    cases = list_cases(folder, [folder / "first"]).cases
    return [replace(case, name="last/counterexample") for case in cases if case.answer][:1]


def _on_last(problem: Problem, path: Path, plan: StressPlan, case: Case) -> Msg | None:
    """Says how a program does on its last counterexample, if that is soon known."""
    setup = entry_for(problem, path, plan).setup
    limits = replace(setup.limits, seconds=min(setup.limits.seconds, _QUICK_SECONDS))
    try:
        verdict = (
            Runner(replace(setup, limits=limits, against=None, cold=True)).run_case(case).verdict
        )
    except (CompileError, JudgeError):  # the full check will tell of it
        return None
    if verdict is Verdict.AC:
        return Msg("It now passes the last counterexample.")
    if verdict in (Verdict.TLE, Verdict.JE):
        return None
    return Msg("It still fails the last counterexample: {verdict}.", verdict=verdict.value)


def check(
    problem: Problem,
    path: Path,
    plan: StressPlan,
    progress: Progress,
    identity: Identity,
    last: LastCheck,
    tell: Callable[[News], None],
) -> StressResult:
    """Judges a file, stresses it, and seeks a fix. Each result goes to `tell` as it arrives."""
    name = f"{problem.id} ({problem.title})" if problem.title else problem.id
    tell(News(Stage.PROBLEM, Msg("Problem: {name}, {reason}.", name=name, reason=identity.reason)))
    rules = _rules_of(problem, plan)
    first = _last_counterexample(last, rules)
    as_compared = problem.with_answers(checker_args=tuple(last.checker_args))
    if first and (news := _on_last(as_compared, path, plan, first[0])):
        tell(News(Stage.LAST, news))
    early = failed_sample(problem, [path], RunPlan(plan.options, plan.workers), progress)
    if early and early.interrupted:
        raise KeyboardInterrupt
    if early and (failure := early.submissions[0].failure):
        news = Msg("It fails {case}: {verdict}.", case=failure.case, verdict=failure.verdict.value)
        tell(News(Stage.SAMPLES, news))
    from judge._commands.fix import fix  # only now, since it takes a while to load

    result = fix(problem, path, plan, progress, first, tell)
    finding = result.submission.finding
    earlier = last.saved if last.rules == rules else ""
    saved = str(finding.saved) if finding and finding.saved else earlier
    matched = identity.name if identity.reason == BY_PATH else ""
    keep(path, LastCheck(matched, rules, saved, result.problem.answers.checker_args))
    return result
