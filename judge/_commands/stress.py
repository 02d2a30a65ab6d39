"""The recipe for `judge stress`: search for a failure, and explain it."""

import os
import re
import shlex
from dataclasses import replace
from functools import partial
from pathlib import Path

from judge._commands.inputs import NO_DESCRIPTION, draft_for
from judge._commands.overrides import users_program
from judge._commands.ready import ready
from judge._formats.description_file import read_description
from judge._judging.building import build_program, rejection
from judge._judging.case_runs import describe_failure
from judge._judging.discovery import short_names
from judge._judging.file_access import access_for_one
from judge._judging.grading import notes_on_time
from judge._judging.session import Entry, JudgedEntry, Session
from judge._judging.settings import Options, RunPlan, setup_for
from judge._jury.checkers.check import NEEDS_CHECKER
from judge._jury.checkers.excerpts import excerpts_of
from judge._jury.checkers.flags import CASE_COUNTS, SEVERAL_ANSWERS
from judge._jury.contents import codes_of
from judge._jury.draws import MadeBy, everyday_families
from judge._jury.jury import Jury, silent_reference
from judge._model.errors import JudgeError, UsageError, located
from judge._model.problem import Answers, Case, Command, InputDescription, Problem
from judge._model.progress import Progress, unwatched
from judge._model.results import Finding, StressResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._programs.program import CompileError
from judge._programs.recipes import read_source
from judge._stress.doubts import (
    doubts_about_clean_result,
    doubts_about_reference,
    doubts_about_replay,
    has_any_answer,
)
from judge._stress.rounds import RoundResult
from judge._stress.search import SearchResult, StressPlan, search_both_ways

NEEDS_INPUTS = Msg("give a problem and a file, or --input or --gen, --against and a file")
_FROM_A_REPOSITORY = Msg(
    "Or add anyone's repository of solved problems that has this one: judge collection add URL"
)
_NOT_COMPARED = Msg(
    "Only crashes and time-outs were looked for. No answer to a new input was checked."
)
_FEW_INPUTS = 30
_RUNTIME = re.compile(r"(?:python|pypy)[\d.]*|py|node|java")


def new_seed() -> int:
    """Makes a random seed that is short enough to type."""
    return int.from_bytes(os.urandom(4)) % 10**6


def _generator(line: str, options: Options) -> Command:
    """Reads --gen: a file, perhaps with arguments, and perhaps after the name of its runtime."""
    try:
        words = [line] if os.path.exists(line) else shlex.split(line)
    except ValueError:
        raise UsageError(located(line, None, Msg("a quotation mark is not closed"))) from None
    if len(words) > 1 and _RUNTIME.fullmatch(words[0]) and not os.path.exists(words[0]):
        del words[0]
    name, *args = words or [line]
    return replace(users_program(Path(name), options), args=tuple(args), seeded=True)


def with_inputs(
    problem: Problem | None, gen: str | None, description: Path | None, options: Options
) -> Problem:
    """Gives the problem to stress on: with --gen and --input in place of its own, or of those."""
    if not gen and not description:
        if not problem:
            raise UsageError(NEEDS_INPUTS)
        return problem
    generator = _generator(gen, options) if gen else None
    if not problem:
        name = generator.path.name if generator else str(description and description.name)
        problem = Problem(id=name, answers=Answers(checker_args=(CASE_COUNTS,)))
    pinned = tuple(group for group in problem.inputs.groups if group.folder)
    problem = replace(problem, as_loaded=problem).with_inputs(
        generators=generator, groups=pinned, seeks_bounds=False
    )
    if not description:  # a statement's doubts are not about a generator's inputs
        return problem.with_inputs(description=None) if problem.calls else problem
    return problem.with_inputs(description=read_description(description))


def with_draft(problem: Problem) -> Problem:
    """Gives a problem that has samples, and no way to make inputs, a description of them."""
    description = problem.inputs.description
    if description and description.doubts:
        advice = Msg(
            "Until that is settled, an input may break the statement, so a difference is no "
            "verdict. Save what judge infer prints, edit it, and give it with --input."
        )
        return problem.with_warnings(*description.doubts, advice)
    if problem.can_generate or not problem.inputs.cases:
        return problem
    if problem.calls:
        raise UsageError(NO_DESCRIPTION)
    draft = InputDescription(draft_for(problem.inputs.cases))
    warning = Msg(
        "The description is a guess, so a counterexample may break a rule that the samples do not "
        "show, and the true bounds may be larger. To correct it, save what judge infer prints, "
        "edit it, and give it with --input."
    )
    return replace(problem, warnings=(*problem.warnings, warning)).with_inputs(description=draft)


def files_of(problem: Problem) -> list[Path]:
    """Lists a problem's programs and its description, which no report may be written over."""
    files = [code.path for code in codes_of(problem) if isinstance(code, Command)]
    description = problem.inputs.description and problem.inputs.description.path
    return [*files, description] if description else files


def _with_answers_settled(problem: Problem, plan: StressPlan) -> tuple[Problem, StressPlan]:
    """Warns if no answer can be compared, which leaves a search for crashes and time-outs."""
    if SEVERAL_ANSWERS in problem.answers.checker_args:
        problem = problem.with_references(())
        return problem.with_warnings(NEEDS_CHECKER, _NOT_COMPARED), replace(plan, against=None)
    if problem.can_answer or plan.against:
        return problem, plan
    cause = Msg("{problem} has no reference solution; name one with --against.", problem=problem.id)
    remedies = [_FROM_A_REPOSITORY] if problem.calls else []
    return problem.with_warnings(cause, *remedies, _NOT_COMPARED), plan


def entry_for(problem: Problem, path: Path, plan: StressPlan) -> Entry:
    """Reads the program, and the one that gives the answers if that is not the reference."""
    access = access_for_one(problem, path, plan.options, plan.against)
    source = access.with_own_files(path, read_source(path, plan.options.language))
    setup = setup_for(problem, source, plan.options, path.parent)
    if plan.against:
        options = Options(include=plan.options.include, define=plan.options.define)
        access = access_for_one(problem, plan.against, options)
        other = access.with_own_files(plan.against, read_source(plan.against))
        setup = replace(setup, against=setup_for(problem, other, options).recipe)
    return Entry(str(path), short_names([path])[0], setup, ())


def _refuse_silent_reference(session: Session, plan: StressPlan, search: SearchResult) -> None:
    """Raises JudgeError if no input has had an answer, since then nothing has been compared."""
    problem, tried = search.setup.problem, search.rounds
    if tried.why_dropped and not tried.tried and not tried.failure:
        raise JudgeError(tried.why_dropped)
    if not tried.tried and not tried.failure and not tried.obstacle and problem.inputs.description:
        Jury(problem).generate(plan.families[0], plan.seed, 0, 1)  # says why none was valid
    is_compared = (problem.can_answer or plan.against) and Jury(problem).needs_answers
    if tried.has_answers or tried.obstacle or not is_compared:
        return
    if not session.pool.run(partial(has_any_answer, search.setup, plan.families)):
        raise silent_reference(plan.against.name if plan.against else problem.answers.reference)


def _explained(
    session: Session, entry: Entry, result: StressResult, tried: RoundResult
) -> StressResult:
    """Adds the failure that the search ended with, and all that can be said of it."""
    from judge._explain.submissions import explain_all
    from judge._jury.oracle import MAY_BE_HARSH

    trial, jury = tried.failure, Jury(result.problem)
    assert trial
    if trial.verdict is Verdict.JE:
        raise JudgeError(Msg("{reason}", reason=trial.outcome.reason))
    failure = describe_failure(jury, "", trial)
    shown = replace(
        trial,
        excerpts=excerpts_of(
            jury.problem, trial.input, trial.answer, trial.output, verdict=trial.verdict
        ),
    )
    finding = Finding(shown, is_valid=jury.problem.can_validate or None)
    # The finding is set already, so that an interruption while shrinking loses nothing.
    submission = replace(result.submission, failure=failure, finding=finding)
    entry = replace(
        entry, cases=[Case("", trial.input, trial.answer if trial.is_answered else None)]
    )
    judged = JudgedEntry(entry, submission, first_failure=trial.outcome)
    [submission], warnings = explain_all(session, [judged])
    assert tried.failing
    family = tried.failing.families[((submission.failure or failure).board or 1) - 1]
    is_guessed = tried.failing.made_by is MadeBy.GUESS
    if is_guessed and jury.problem.inputs.seeks_bounds:
        warnings.append(MAY_BE_HARSH)
    if tried.is_cut_short and not session.interrupted:
        warnings.append(
            Msg("The clock had the search pass over some inputs, so a replay may fail on another.")
        )
    if not session.interrupted:
        warnings += doubts_about_replay(jury, family)
    is_guessed = is_guessed and not jury.problem.can_validate
    return replace(
        result,
        submission=submission,
        family=family,
        is_guessed=is_guessed,
        warnings=(*result.warnings, *warnings),
    )


def _search_and_explain(
    session: Session, plan: StressPlan, entry: Entry, result: StressResult
) -> StressResult:
    """Fills in the result of a stress run that has not started yet."""
    session.progress(Msg("Compiling"), 0, 1)
    search = search_both_ways(session, plan, entry.setup)
    tried = search.rounds
    result = replace(
        result,
        problem=result.problem.with_inputs(description=search.setup.problem.inputs.description),
        submission=search.built.applied_to(result.submission).with_notes(tried.notes),
        tried=tried.tried,
        seconds=search.seconds,
        largest_size=tried.largest_size or None,
        largest_compared=tried.largest_compared or None,
        warnings=(
            *dict.fromkeys((*result.warnings, *search.setup.problem.warnings)),
            *doubts_about_reference(tried),
        ),
    )
    if not search.built.rejected and not session.interrupted:
        _refuse_silent_reference(session, plan, search)
    if tried.failure:
        return _explained(session, replace(entry, setup=search.setup), result, tried)
    doubts = list(doubts_about_clean_result(Jury(result.problem), tried))
    if tried.tried < _FEW_INPUTS and not plan.count and not search.built.rejected:
        doubts.append(Msg("So few inputs say little. Give it more time with --seconds."))
    if result.problem.provenance.doubts_inputs and not plan.options.time_limit:
        doubts += notes_on_time(tried.slowest_ms, search.setup.limits, result.problem)
    return replace(result, warnings=(*result.warnings, *doubts))


def with_programs_built(
    problem: Problem, path: Path, plan: StressPlan, progress: Progress
) -> Problem:
    """Derives any time limit, builds a collection's programs, and finds bounds needed at once."""
    own_build = partial(build_program, entry_for(problem, path, plan).setup.recipe)
    problem = ready(problem, plan.workers, progress, plan.options.time_limit, [own_build], [path])
    if not problem.inputs.seeks_bounds:
        return problem
    from judge._jury.bounds import with_bounds

    own = Jury(problem).families
    if not own or plan.size or any(family not in own for family in plan.families):
        problem = with_bounds(problem)
    return problem


def made_ready(problem: Problem, plan: StressPlan) -> tuple[Problem, StressPlan]:
    """Gives the problem with a way to make inputs, and the plan with its families."""
    problem = with_draft(problem)
    jury = Jury(problem)
    families = plan.families or everyday_families(jury)
    if plan.size and not plan.families:
        families = list(filter(jury.has_sizes, families)) or families
    plan = replace(plan, families=families, is_narrowed=bool(plan.families or plan.size))
    for family in plan.families or [""]:
        jury.check_family(family)
    return _with_answers_settled(problem, plan)


def search(problem: Problem, entry: Entry, plan: StressPlan, progress: Progress) -> StressResult:
    """Hunts for a failure, on a problem and with a plan that have been made ready."""
    result = StressResult(problem, plan.seed, entry.unjudged(), warnings=problem.warnings)
    try:
        with plan.workers.open() as pool:
            session = Session(RunPlan(plan.options), pool, progress, resume=None)
            result = replace(result, unenforced=session.unenforced)
            result = _search_and_explain(session, plan, entry, result)
        return replace(result, interrupted=session.interrupted)
    except CompileError as error:  # an executable that this machine turns out not to run
        rejected = rejection(error, result.submission.language)
        return replace(result, submission=rejected.applied_to(result.submission))
    except KeyboardInterrupt:
        return replace(result, interrupted=True)


def stress(
    problem: Problem, path: Path, plan: StressPlan, progress: Progress = unwatched
) -> StressResult:
    """Hunts for an input on which a program fails. Ctrl-C gives the result so far."""
    problem, plan = made_ready(with_programs_built(problem, path, plan, progress), plan)
    entry = entry_for(problem, path, plan)
    result = search(problem, entry, plan, progress)
    if result.interrupted or not result.submission.failure:
        return result
    if not plan.options.fix:
        from judge._commands.trace import with_trace

        return replace(result, submission=with_trace(entry.setup, result.submission, progress))
    from judge._commands.repairs import Tests, with_repair
    from judge._suites.selection import usual_cases

    try:
        tests = Tests(usual_cases(problem, plan.workers, progress)[0], plan, result.tried)
    except KeyboardInterrupt:
        return replace(result, interrupted=True)
    submission, interrupted = with_repair(
        entry.setup, result.submission, tests, plan.workers, progress
    )
    return replace(result, submission=submission, interrupted=interrupted)
