"""The recipe for `judge trace`, and the step that adds a trace to a failure which has no fix."""

import logging
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge._explain.inquiry import step_failed
from judge._formats import statement
from judge._judging.file_access import access_for_one
from judge._judging.runner import KEPT_BYTES, Runner
from judge._judging.settings import Options, Setup, setup_for
from judge._jury.programs import does_not_compile
from judge._model.errors import JudgeError, UsageError, located
from judge._model.problem import Problem
from judge._model.progress import Progress
from judge._model.results import SubmissionResult, TraceResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._programs.builds import build
from judge._programs.program import CompileError
from judge._programs.recipes import read_source
from judge._tracing.tracer import MOST_SOURCE_BYTES, ProgramTracer, can_trace

_TRACING = Msg("Tracing")
_MOST_INPUT_BYTES = 4096  # of a failure whose trace a person could follow
_log = logging.getLogger(__name__)


def problem_beside(path: Path) -> Problem:
    """Gives the problem whose statement lies beside a function, or else one with no rules."""
    if statement.detect(path.parent, None):
        with suppress(UsageError):  # such as one whose programs read standard input
            return statement.load(path.parent, None)
    return Problem(id=path.name)


def trace_file(problem: Problem, path: Path, data: bytes, options: Options) -> TraceResult:
    """Traces a program on an input. The problem says only how it is built, called and limited."""
    access = access_for_one(problem, path, options)
    source = access.with_own_files(path, read_source(path, options.language))
    if not source.data.strip():
        raise UsageError(located(path, None, Msg("it is empty, so there is nothing to trace")))
    try:
        runner = Runner(replace(setup_for(problem, source, options, path.parent), cold=True))
    except CompileError as error:
        raise UsageError(does_not_compile(path.name, error).message) from None
    if not can_trace(runner.program):
        cause = Msg(
            "only C, C++, Java and Python are traced, up to {kb} KB", kb=MOST_SOURCE_BYTES // 1024
        )
        raise UsageError(located(path, None, cause))
    data = runner.jury.clean_file(data, path.name) if data.strip() and not problem.calls else data
    outcome = runner.run_unanswered(data).outcome
    trace = ProgramTracer(runner.program, runner.setup.limits).trace(data, outcome)
    if not trace:
        cause = Msg(
            "it could not be traced; macros that stand for parts of statements can cause that"
        )
        raise JudgeError(located(path, None, cause))
    return TraceResult(source.name, trace, outcome, runner.program.function)


def with_trace(setup: Setup, submission: SubmissionResult, progress: Progress) -> SubmissionResult:
    """Adds the trace of its smallest failing input to a submission that has no fix."""
    finding, repair = submission.finding, submission.repair
    if (
        not finding
        or (repair and (repair.fixes or repair.other_runtime))
        or setup.problem.interactor
    ):
        return submission
    trial = finding.smallest
    is_short = len(trial.input) <= _MOST_INPUT_BYTES and len(trial.output) < KEPT_BYTES
    is_about_size = finding.cost and (finding.cost.growth or trial.verdict is Verdict.MLE)
    if not is_short or is_about_size:
        return submission
    progress(_TRACING, 0, 1)
    try:
        program = build(setup.recipe)
        trace = (
            ProgramTracer(program, setup.limits).of_failure(finding) if can_trace(program) else None
        )
    except (KeyboardInterrupt, CompileError):
        return submission
    except Exception as error:  # the verdict and the counterexample still stand
        _log.warning("tracing failed", exc_info=error)
        return submission.with_notes([step_failed(_TRACING, error)])
    return replace(submission, finding=replace(finding, trace=trace))
