"""Seeks a fix for a submission that has failed, for `judge fix` and for --fix."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from judge._commands.trace import with_trace
from judge._explain.crashes import crash_line, is_fault_of_its_line
from judge._explain.inquiry import step_failed
from judge._files.decoding import decode
from judge._judging.runner import runner_for
from judge._judging.session import Session
from judge._judging.settings import Options, RunPlan, Setup
from judge._jury.draws import SHORT_BYTES, everyday_families
from judge._jury.jury import Jury
from judge._model.budget import Budget
from judge._model.costs import Cost, Slowness, resource_of
from judge._model.problem import Case
from judge._model.progress import Progress
from judge._model.results import Finding, Fix, Repair, SubmissionResult, Suspect, Trial
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._pool.choose import Workers
from judge._programs.adapt import pasted
from judge._programs.languages.table import languages
from judge._repair.confirmation import AcceptanceTests
from judge._repair.evidence import drawn_probes, hints_from, in_memory, short_cases
from judge._repair.search import Target, search
from judge._repair.speedups import seek_speedup
from judge._repair.suspects import MOST_SUSPECTS, suspect_at
from judge._source.syntax import grammar_of
from judge._stress.search import StressPlan

DEFAULT_SECONDS = 20
_MOST_FIXES, _QUICK_CASES = 3, 100
_MOST_SOURCE_BYTES = 64 * 1024
_STRESS_INPUTS, _STRESS_BOARDS = 1000, 1500  # that a fix must pass
_STRESS_SHARE = 0.25  # of the budget, as a guard on that
_OTHER_SEED = 1_000_003  # is added to the user's, so that a fix meets new inputs
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Tests:
    """What there is to test a fix with."""

    cases: Sequence[Case]
    stress: StressPlan | None = None  # None for the problem's own generators, if it has any
    tried: int = 0  # inputs that it took stress to find the failure


def _finding_of(
    submission: SubmissionResult, cases: Sequence[Case], setup: Setup
) -> tuple[Finding, Case]:
    """Gives the submission's finding, made now if shrinking was off, and its input as a case."""
    failure, finding = submission.failure, submission.finding
    assert failure
    named = next((case for case in cases if case.name == failure.case), None)
    if finding and not (finding.is_given_case and named):
        return finding, _as_case(finding.smallest)
    assert named
    if not finding:
        runner = runner_for(setup)
        trial = runner.run_case(named)
        finding = Finding(trial, faulty_line=crash_line(trial, runner.program))
    return finding, in_memory(named)


def _as_case(trial: Trial) -> Case:
    """Makes a case of a trial's input."""
    return Case("", trial.input, trial.answer if trial.is_answered else None)


def _obstacle(setup: Setup, grammar: str | None) -> Msg | None:
    """Says why no fix is sought, if there is a reason."""
    if not grammar:
        return Msg("Fixes are sought only for C, C++, Java and Python.")
    if setup.problem.interactor:
        return Msg("Fixes are not sought for an interactive problem.")
    if len(setup.recipe.source.data) > _MOST_SOURCE_BYTES:
        return Msg(
            "Fixes are sought only in a source of up to {kb} KB.", kb=_MOST_SOURCE_BYTES // 1024
        )
    return None


def _stress_plan(setup: Setup, tests: Tests, budget: Budget) -> StressPlan | None:
    """Plans the fresh stress run that a fix must pass, if the problem allows one."""
    jury, plan = Jury(setup.problem), tests.stress or StressPlan(seed=0)
    families = plan.families or everyday_families(jury)
    if not families or not runner_for(setup).oracle.can_answer:
        return None
    # A description reaches its bounds within a few inputs, and other families only at their end.
    is_described = jury.large_families or jury.problem.inputs.seeks_bounds
    count = _STRESS_INPUTS if is_described else _STRESS_BOARDS
    return replace(
        plan,
        seed=plan.seed + _OTHER_SEED,
        families=families,
        count=max(count, 3 * tests.tried),
        seconds=max(budget.seconds, DEFAULT_SECONDS) * _STRESS_SHARE,
    )


def _with_text(fix: Fix, setup: Setup, submission: SubmissionResult) -> Fix:
    """Gives a fix the text of its program, decoded and cleaned as it was for its tests."""
    language = setup.recipe.source.language
    text = decode(fix.mended).text
    if not setup.recipe.strict:
        versions = pasted.versions(fix.mended, language.family)
        text, _ = next(versions)
        for bolder, notes in versions:
            if set(notes) <= set(submission.notes):  # so the original needed this repair to build
                text = bolder
    if language.kind.imports_modules:
        text = pasted.declared_as_utf8(text)
    return replace(fix, text=text)


def _search_as_it_failed(
    session: Session, target: Target, finding: Finding, budget: Budget
) -> Repair:
    """Tries the stock speed-ups on a program that ran out of something, and then any small edit."""
    resource = resource_of(finding.smallest.outcome)
    cost = finding.cost or (resource and Cost(resource, ()))
    if not cost or cost.slowness is Slowness.ENDLESS:
        return search(session, target, budget)
    repair = seek_speedup(session, target, cost, budget)
    # Other edits are screened on the failing input, and so need a short one that is soon over.
    is_by_size = cost.growth and cost.growth.power is not None
    is_long = len(finding.smallest.input) > SHORT_BYTES
    if repair.fixes or repair.other_runtime or is_long or is_by_size or session.interrupted:
        return repair
    return search(session, target, budget)


def _repair(
    session: Session, setup: Setup, submission: SubmissionResult, tests: Tests, budget: Budget
) -> Repair:
    """Gathers the evidence and searches."""
    finding, smallest = _finding_of(submission, tests.cases, setup)
    grammar = grammar_of(languages()[submission.language])
    if obstacle := _obstacle(setup, grammar):
        return Repair(notes=(obstacle,))
    assert grammar
    failing = [smallest, *map(_as_case, filter(None, [finding.first]))]
    stress = _stress_plan(setup, tests, budget)
    drawn = drawn_probes(setup, stress.families, budget.share(0.15)) if stress else []
    # They are mixed, since a slow program is tried on only the first few.
    mixed = zip_longest(drawn, short_cases(setup.problem, tests.cases))
    probes = failing + [probe for pair in mixed for probe in pair if probe]
    unique = {probe.input: probe for probe in reversed(probes)}
    probes = [probe for probe in probes if unique[probe.input] is probe]
    # Further fixes are confirmed only where that is quick.
    is_quick = not stress and grammar in ("c", "python") and len(tests.cases) <= _QUICK_CASES
    acceptance = AcceptanceTests(tests.cases, failing, (), stress)
    hints = hints_from(setup, finding, probes)
    target = Target(setup, grammar, probes, hints, acceptance, _MOST_FIXES if is_quick else 1)
    repair = _search_as_it_failed(session, target, finding, budget)
    fixes = tuple(_with_text(fix, setup, submission) for fix in repair.fixes)
    repair = replace(repair, fixes=fixes)
    if any(not fix.inputs for fix in repair.fixes):
        note = Msg(
            "No new input could be tried, so the fix may fit only the {count:case|cases} given. "
            "judge fix --against RIGHT tests it further.",
            count=len(tests.cases),
        )
        return replace(repair, notes=(*repair.notes, note))
    return repair


def _plain_suspect(finding: Finding) -> Suspect | None:
    """Names the line of a fault that needs no search: a crash, a hang or output in a wrong form."""
    cost, trace = finding.cost, finding.trace
    if (line := finding.faulty_line) and is_fault_of_its_line(finding.smallest):
        return Suspect(line.number, line.text, Msg("The crash on the failing input is here."))
    if cost and cost.endless_loop:
        reason = Msg("The loop that starts here does not end in time on the failing input.")
        return suspect_at("\n".join(cost.source), cost.endless_loop, reason)
    if not (finding.slip and trace and trace.telling):
        return None
    step, earlier = trace.steps[trace.telling[-1]], trace.steps[: trace.telling[-1]]
    printed_before = "".join(each.printed for each in earlier).encode()
    is_one_round_too_many = printed_before.split() == finding.smallest.answer.split() and any(
        each.printed and each.line == step.line for each in earlier
    )
    if not step.printed or is_one_round_too_many:
        return None
    reason = Msg("The first output that is not as asked is printed here.")
    return suspect_at("\n".join(trace.source), step.line, reason)


def _with_true_suspects(submission: SubmissionResult) -> SubmissionResult:
    """Keeps only the suspects that agree with all else that is known of the failure."""
    finding, repair = submission.finding, submission.repair
    if not repair or repair.fixes or repair.other_runtime or not finding:
        return submission
    # A change that works around a named mistake says nothing of where that is.
    suspects = [] if finding.diagnosis or finding.sibling else list(repair.suspects)
    if finding.trace:
        has_run = {step.line for step in finding.trace.steps}
        suspects = [
            each for each in suspects if has_run & {each.line - 1, each.line, each.line + 1}
        ]
    if plain := _plain_suspect(finding):
        suspects = [plain, *(each for each in suspects if each.line != plain.line)]
    notes = repair.notes
    if not (suspects or finding.cost or finding.faulty_line):
        notes += (Msg("The evidence is too weak to name a line."),)
    return replace(
        submission, repair=replace(repair, suspects=tuple(suspects[:MOST_SUSPECTS]), notes=notes)
    )


def with_repair(
    setup: Setup,
    submission: SubmissionResult,
    tests: Tests,
    workers: Workers,
    progress: Progress,
    seconds: float = DEFAULT_SECONDS,
) -> tuple[SubmissionResult, bool]:
    """Adds a fix or suspect lines to a submission that failed. Also says if Ctrl-C came."""
    if not submission.failure or submission.failure.verdict is Verdict.JE:
        return submission, False
    progress(Msg("Trying fixes"), 0, 1)
    try:
        # Builds are handed from worker to worker, so these are local, even with a cluster.
        with Workers(None if workers.cluster else workers.jobs).open() as pool:
            session = Session(RunPlan(Options()), pool, progress, resume=None)
            repair = _repair(session, setup, submission, tests, Budget(seconds))
        submission = replace(submission, repair=repair)
        if session.interrupted:
            return submission, True
        return _with_true_suspects(with_trace(setup, submission, progress)), False
    except KeyboardInterrupt:
        return submission, True
    except Exception as error:  # the verdict and the counterexample still stand
        _log.warning("the search for a fix failed", exc_info=error)
        return replace(
            submission, repair=Repair(notes=(step_failed(Msg("Trying fixes"), error),))
        ), False
