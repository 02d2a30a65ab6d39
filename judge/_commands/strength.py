"""The recipe for `judge strength`: find what a suite lets through, and perhaps add cases for it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from judge._commands.ready import ready
from judge._formats.catalog import load_folder
from judge._judging.building import BuildResult, build_program
from judge._judging.session import Session
from judge._judging.settings import RunPlan
from judge._jury.contents import codes_of
from judge._jury.jury import Jury
from judge._jury.programs import jury_program
from judge._model.budget import Budget
from judge._model.errors import JudgeError, UsageError, located
from judge._model.problem import Command, Problem
from judge._model.progress import Progress
from judge._model.strength import Hardening, StrengthResult
from judge._model.text import Msg
from judge._pool.choose import Workers
from judge._strength import bounds
from judge._strength.audit import SuiteAudit
from judge._strength.inputs import USUAL_COUNT, HuntInputs, with_ways_to_make_inputs
from judge._strength.pinning import PinTarget, counts_for_points, is_hardened, pin, place_for
from judge._strength.subjects import Subject, named_subjects, own_subjects
from judge._suites.lock import update_lock
from judge._suites.selection import select_cases
from judge._suites.store import ensure_suite

DEFAULT_SECONDS = 120
DEFAULT_COUNT = USUAL_COUNT
_EARNS_NOTHING = Msg(
    "The hardened cases are in no subtask, so a program that fails only those keeps all its "
    "points. Name their group in the 'needs' of a subtask whose constraints they meet."
)


@dataclass(frozen=True)
class StrengthPlan:
    """All that `judge strength` is told, apart from the problem."""

    files: Sequence[Path] = ()  # right solutions, in place of the problem's
    cases: Path | None = None
    groups: Sequence[str] = ()
    seconds: float = DEFAULT_SECONDS
    count: int = DEFAULT_COUNT
    harden: bool = False
    out: Path | None = None
    workers: Workers = field(default_factory=Workers)


def _build(command: Command) -> None:
    """Builds one of the problem's programs into the cache. Whatever needs it reports a failure."""
    with suppress(JudgeError):
        jury_program(command)


def _subjects(problem: Problem, files: Sequence[Path]) -> tuple[list[Subject], list[Msg]]:
    """Gives the solutions to mutate, and warnings about any that cannot be."""
    if problem.interactor:
        return [], [Msg("No mutants are made for an interactive problem.")]
    if files:
        return named_subjects(problem, files), []
    subjects, warnings = own_subjects(problem)
    if not subjects:
        warnings.append(
            Msg(
                "There is no solution to make mutants of. Name one after the problem, or "
                "put it in submissions/accepted/."
            )
        )
    return subjects, warnings


def _built(
    session: Session, problem: Problem, subjects: Sequence[Subject]
) -> tuple[list[Subject], list[Msg]]:
    """Builds all the programs side by side, and leaves out the solutions that do not compile."""
    tasks: list[Callable[[], BuildResult | None]] = [
        partial(build_program, each.setup.recipe) for each in subjects
    ]
    tasks += [partial(_build, each) for each in codes_of(problem) if isinstance(each, Command)]
    results = session.pool.in_order(tasks, partial(session.progress, Msg("Compiling")))
    kept, warnings = [], []
    for subject, built in zip(subjects, results, strict=False):
        cause = Msg("it does not compile")
        if not built or not built.rejected:
            kept.append(subject)
        elif subject.is_named:
            raise UsageError(located(subject.name, None, cause))
        else:
            warnings.append(Msg("{name} is not used: {cause}", name=subject.name, cause=cause))
    return kept, warnings


def _hardened(
    result: StrengthResult,
    place: PinTarget,
    unreached: set[bounds.End],
    uncaught: tuple[str, ...],
    plan: StrengthPlan,
    progress: Progress,
) -> StrengthResult:
    """Writes the wanted cases, and builds the suite that now holds them."""
    added = pin(place, result.wanted)
    if added and place.group and result.problem.inputs.cases is None:
        reloaded = load_folder(result.problem.manifest.parent, result.problem.provenance.trust)
        update_lock(ensure_suite(reloaded, plan.workers, progress))
    names = tuple(sorted({name for name, _ in unreached}))
    return replace(result, hardening=Hardening(place.folder, tuple(added), names, uncaught))


def strength(problem: Problem, plan: StrengthPlan, progress: Progress) -> StrengthResult:
    """Says what a suite would let through. Ctrl-C gives the result so far, and adds nothing."""
    whole = Budget()
    place = place_for(problem, plan.out) if plan.harden or plan.out else None
    problem = ready(problem, plan.workers, progress)
    subjects, warnings = _subjects(problem, plan.files)
    with plan.workers.open() as pool:
        subjects, unbuilt = _built(Session(RunPlan(), pool, progress, None), problem, subjects)
    cases, notes = select_cases(problem, plan.cases, plan.groups, plan.workers, progress)
    warnings = [*problem.warnings, *notes, *warnings, *unbuilt]
    progress(Msg("Checking the bounds"), 0, 1)
    given = [case for case in cases if not is_hardened(case)]
    drawing = with_ways_to_make_inputs(
        replace(problem, as_loaded=None).with_inputs(cases=None), given
    )
    warnings += drawing.warnings[len(problem.warnings) :]
    if not (can_hunt := bool(Jury(drawing).families)):
        warnings.append(
            Msg(
                "The problem has no way to make inputs, so none was hunted for. Give it 'input', "
                "'generators' or a testlib validator."
            )
        )
    if drawing.inputs.description and drawing.inputs.description.is_guess:
        warnings.append(
            Msg("New inputs go as far as the validator allows, so it has to hold every rule.")
        )
    result = StrengthResult(problem, len(cases), can_hunt, warnings=tuple(warnings))
    with plan.workers.open() as pool:
        session = Session(RunPlan(), pool, progress, resume=None)
        draws = HuntInputs(drawing, pool, plan.count)
        audit = SuiteAudit(session, result, cases, draws, Budget(plan.seconds))
        with session.until_interrupted():
            audit.check_bounds()
            audit.check_wrong_solutions(subjects[0].setup if subjects else None)
            audit.study(subjects, will_harden=place is not None)
            if place and not session.interrupted:
                audit.reach_bounds(subjects)
                uncaught = audit.still_uncaught()
    faults = [
        Msg("Some new inputs were left out: {cause}", cause=each) for each in draws.faults[:1]
    ]
    warnings = [*audit.result.warnings, *faults]
    result = replace(audit.result, warnings=tuple(warnings), interrupted=session.interrupted)
    if place and not session.interrupted:
        result = _hardened(result, place, audit.unreached, uncaught, plan, progress)
    is_in_suite = any(map(is_hardened, cases)) or (place and place.group and result.wanted)
    if is_in_suite and not counts_for_points(problem):
        result = replace(result, warnings=(*result.warnings, _EARNS_NOTHING))
    return replace(result, seconds=whole.elapsed)
