"""The results that scripts see: as objects from `judge.api`, and as JSON under the same names.

These are released. A field may be added, but never changed or removed. Their messages are always
in English. docs/commands.md describes each field.

`judge.api` imports this module, so the rest of the engine is imported only where it is used.
"""

import json
from dataclasses import dataclass
from typing import Any

from judge._model import results
from judge._model.grades import GradeResult
from judge._model.runs import Verdict
from judge._model.traces import ProgramTrace

FORMAT = 1


@dataclass(frozen=True)
class CaseReport:
    """The verdict and the figures of one case."""

    name: str
    verdict: str
    cpu_ms: float
    wall_ms: float
    memory_kb: int
    host: str  # the cluster's worker that ran it; the JSON has it only on a cluster


@dataclass(frozen=True)
class SubtaskReport:
    """What one subtask earned."""

    name: str
    score: float | None  # None if cases that were not run could change it
    max_score: float | None
    unmet_needs: tuple[str, ...]  # the groups whose failure cost it its points


@dataclass(frozen=True)
class FailureReport:
    """The first case that failed, or the board of it that did."""

    case: str
    board: int | None
    reason: str
    input: str
    expected: str
    output: str
    stderr: str
    line: int | None  # of a long output, at which it first differs from the answer
    call: str | None  # the input as a call, for a function


@dataclass(frozen=True)
class Counterexample:
    """The smallest failing input that was found."""

    input: str
    expected: str
    output: str
    verdict: str
    reason: str
    stderr: str
    notes: tuple[str, ...]
    saved: str | None
    mistake: str | None
    earlier: "Counterexample | None"  # a wrong answer that came before this crash or hang
    valid: bool | None  # None if no validator or written description could say
    answered: bool  # or else the reference could not keep up, and `expected` is empty
    first_input: str | None  # the generated input that this was shrunk from
    call: str | None  # the input as a call, for a function


@dataclass(frozen=True)
class LineReport:
    """The line at which a program crashed."""

    line: int
    text: str
    cause: str


@dataclass(frozen=True)
class CostlyLineReport:
    """A line, and its share of the time or the memory, from 0 to 1."""

    line: int
    share: float
    remark: str | None


@dataclass(frozen=True)
class CostReport:
    """Where a program's time, memory or stack went."""

    kind: str  # time, memory or depth
    lines: tuple[CostlyLineReport, ...]  # costliest first
    exponent: float | None  # the power of the input's length that the time grows as
    cause: str | None  # the kind of slowness, if the figures fit one
    notes: tuple[str, ...]


@dataclass(frozen=True)
class FixReport:
    """A small change with which the program passed all that it was tried on."""

    lines: tuple[int, ...]  # of the user's file
    diff: str  # unified
    cases: int  # the number that it passed
    inputs: int  # the number of new ones, or of their boards, that it passed


@dataclass(frozen=True)
class SuspectReport:
    """A line that the evidence points to."""

    line: int
    reason: str
    diff: str | None  # of a change there that nearly works
    still_fails: str | None  # an input, with that change


@dataclass(frozen=True)
class StepReport:
    """One line, as it ran."""

    line: int
    changes: dict[str, str]  # each variable's name, with the text of its new value
    printed: str
    kind: str  # line, call or return
    function: str
    depth: int


@dataclass(frozen=True)
class TraceReport:
    """What a program did on one input."""

    format: int
    steps: tuple[StepReport, ...]
    cut_short: bool  # it ran on past the last step
    folded_lines: tuple[int, ...]  # of which only the first steps are kept
    telling: tuple[int, ...]  # the indexes of the steps that a failure came from
    notes: tuple[str, ...]


@dataclass(frozen=True)
class _Explanation:
    """What both `run` and `stress` say of a program."""

    notes: tuple[str, ...]
    message: str | None
    counterexample: Counterexample | None
    mistake: str | None
    solves: str | None
    faulty_line: LineReport | None
    cost: CostReport | None
    trace: TraceReport | None
    passes_under: str | None  # another language that it passes in unchanged: pypy
    fixes: tuple[FixReport, ...]
    suspects: tuple[SuspectReport, ...]


@dataclass(frozen=True)
class SubmissionReport(_Explanation):
    """All that `run` found about one program."""

    file: str
    member: str | None  # None except under `grade`
    language: str
    verdict: str | None
    strict_verdict: str | None
    stopped_early: bool
    passed: int
    total: int
    boards_passed: int
    boards_run: int
    time_limit_ms: int
    memory_limit_kb: int
    failure: FailureReport | None
    cases: tuple[CaseReport, ...]
    score: float | None  # None without subtasks, or if cases that were not run could change it
    max_score: float | None
    subtasks: tuple[SubtaskReport, ...]


@dataclass(frozen=True)
class CollectionReport:
    """The collection that the problem is from."""

    name: str
    commit: str | None


@dataclass(frozen=True)
class _Document:
    """What every document has."""

    format: int
    problem: str
    collection: CollectionReport | None
    warnings: tuple[str, ...]
    unenforced: tuple[str, ...]
    interrupted: bool


@dataclass(frozen=True)
class RunReport(_Document):
    """The result of `run`."""

    submissions: tuple[SubmissionReport, ...]


@dataclass(frozen=True)
class GradeReport:
    """The result of `grade`."""

    format: int
    problems: tuple[RunReport, ...]
    unmatched: tuple[str, ...]
    reasons: tuple[str, ...]  # one for each of `unmatched`
    warnings: tuple[str, ...]
    interrupted: bool


@dataclass(frozen=True)
class StressReport(_Explanation, _Document):
    """The result of `stress` or `fix`."""

    seed: int
    found: bool
    tried: int
    seconds: float
    largest_size: int | None
    largest_compared: int | None
    draft: str | None
    family: str | None
    guessed: bool  # only a guessed description allows the counterexample, so it is no verdict
    rejected: str | None


@dataclass(frozen=True)
class Event:
    """Something that `check` tells before it has ended."""

    kind: str  # progress, problem, last, samples, cases or failure
    message: str
    fraction: float | None = None  # of the step that is in progress
    report: StressReport | None = None  # of a failure, before a fix is sought


def _code(verdict: Verdict | None) -> str | None:
    """Gives a verdict as a plain string."""
    return verdict.value if verdict else None


def _case(case: results.CaseResult) -> CaseReport:
    """Reports one case."""
    cpu_ms, wall_ms = round(case.cpu_ms, 2), round(case.wall_ms, 2)
    return CaseReport(case.name, case.verdict.value, cpu_ms, wall_ms, case.memory_kb, case.host)


def _texts(failure: results.Failure, function: str) -> dict[str, Any]:
    """Gives the fields that a first failure and a counterexample share."""
    from judge._report.explanations import call_of

    return {
        "call": call_of(function, failure),
        "reason": str(failure.reason),
        "input": failure.input.decode(errors="replace"),
        "expected": failure.expected.decode(errors="replace"),
        "output": failure.printed.decode(errors="replace"),
        "stderr": failure.errors.decode(errors="replace"),
    }


def _counterexample(finding: results.Finding, function: str) -> Counterexample:
    """Reports the input of a finding."""
    from judge._report.explanations import remarks, smallest_failure

    return Counterexample(
        **_texts(smallest_failure(finding), function),
        verdict=finding.smallest.verdict.value,
        notes=tuple(map(str, remarks(finding))),
        saved=str(finding.saved) if finding.saved else None,
        mistake=finding.diagnosis.mistake if finding.diagnosis else None,
        earlier=_counterexample(finding.earlier, function) if finding.earlier else None,
        valid=finding.is_valid,
        answered=finding.smallest.is_answered,
        first_input=finding.first.input.decode(errors="replace") if finding.first else None,
    )


def _failing_input(submission: results.SubmissionResult) -> Counterexample | None:
    """Reports the input of a finding, or else the failing case that was not looked into."""
    if submission.finding:
        return _counterexample(submission.finding, submission.function)
    if not (failure := submission.failure):
        return None
    return Counterexample(
        **_texts(failure, submission.function),
        verdict=failure.verdict.value,
        notes=(),
        saved=None,
        mistake=None,
        earlier=None,
        valid=None,
        answered=failure.is_answered,
        first_input=None,
    )


def _suspect(suspect: results.Suspect) -> SuspectReport:
    """Reports a suspect line."""
    data = None if suspect.still_fails is None else suspect.still_fails.decode(errors="replace")
    return SuspectReport(suspect.line, str(suspect.reason), suspect.diff or None, data)


def trace_report(trace: ProgramTrace) -> TraceReport:
    """Reports a trace."""
    from judge._report.traces import about_parting

    steps = tuple(
        StepReport(it.line, dict(it.changes), it.printed, it.kind.value, it.function, it.depth)
        for it in trace.steps
    )
    notes = tuple(map(str, filter(None, (*trace.notes, about_parting(trace)))))
    return TraceReport(FORMAT, steps, trace.is_cut_short, trace.folded_lines, trace.telling, notes)


def _cost(submission: results.SubmissionResult) -> CostReport | None:
    """Reports what a program ran out of, and where that went if it was looked into."""
    cost = submission.finding.cost if submission.finding else None
    if not cost:
        kinds = {Verdict.TLE: "time", Verdict.MLE: "memory"}
        kind = kinds.get(submission.failure.verdict) if submission.failure else None
        return CostReport(kind, (), None, None, ()) if kind else None
    power = cost.growth.power_of_length if cost.growth else None
    return CostReport(
        kind=cost.resource.value,
        lines=tuple(
            CostlyLineReport(
                each.number, round(each.share, 3), str(each.remark) if each.remark else None
            )
            for each in cost.lines
        ),
        exponent=None if power is None else round(power, 2),
        cause=cost.slowness.value if cost.slowness else None,
        notes=tuple(map(str, cost.sentences)),
    )


def _explanation(submission: results.SubmissionResult) -> dict[str, Any]:
    """Gives the fields of `_Explanation`."""
    from judge._report.explanations import remarks

    finding, notes = submission.finding, list(submission.notes)
    counterexample = None
    if finding and finding.is_given_case:
        notes += remarks(finding)
    elif finding:
        counterexample = _counterexample(finding, submission.function)
    repair = submission.repair or results.Repair()
    notes += (*filter(None, [repair.other_runtime]), *repair.notes)
    line = finding.faulty_line if finding else None
    message = "\n".join(filter(None, [str(submission.reason), submission.compiler_output]))
    return {
        "notes": tuple(map(str, notes)),
        "message": message or None,
        "counterexample": counterexample,
        "mistake": submission.mistake,
        "solves": finding.sibling if finding else None,
        "faulty_line": LineReport(line.number, line.text, str(line.cause)) if line else None,
        "cost": _cost(submission),
        "trace": trace_report(finding.trace) if finding and finding.trace else None,
        "passes_under": "pypy" if repair.other_runtime else None,
        "fixes": tuple(
            FixReport(fix.lines, fix.diff, fix.cases, fix.inputs) for fix in repair.fixes
        ),
        "suspects": tuple(map(_suspect, repair.suspects)),
    }


def _submission(submission: results.SubmissionResult) -> SubmissionReport:
    """Reports one program of a run."""
    from judge._report.points import subtasks_of
    from judge._report.summaries import boards_of

    boards_passed, boards_run = boards_of(submission)
    failure = None
    if first := submission.failure:
        printed = first.excerpts.printed if first.excerpts else None
        line = printed.marked if printed else None
        failure = FailureReport(
            first.case, first.board, line=line, **_texts(first, submission.function)
        )
    return SubmissionReport(
        file=submission.file,
        member=submission.member,
        language=submission.language,
        verdict=_code(submission.verdict),
        strict_verdict=_code(submission.strict_verdict),
        stopped_early=submission.stopped_early,
        passed=submission.passed,
        total=submission.total,
        boards_passed=boards_passed,
        boards_run=boards_run,
        time_limit_ms=round(submission.limits.seconds * 1000),
        memory_limit_kb=submission.limits.memory_mb * 1024,
        failure=failure,
        cases=tuple(map(_case, submission.cases)),
        score=submission.score.points if submission.score else None,
        max_score=submission.score.most if submission.score else None,
        subtasks=tuple(
            SubtaskReport(each.name, each.points, each.most, each.unmet_needs)
            for each in subtasks_of(submission)
        ),
        **_explanation(submission),
    )


def _document(result: results.RunResult | results.StressResult) -> dict[str, Any]:
    """Gives the fields of `_Document`."""
    origin = result.problem.provenance.origin
    return {
        "format": FORMAT,
        "collection": CollectionReport(origin.name, origin.commit) if origin else None,
        "problem": result.problem.id,
        "warnings": tuple(map(str, result.warnings)),
        "unenforced": tuple(map(str, result.unenforced)),
        "interrupted": result.interrupted,
    }


def run_report(result: results.RunResult) -> RunReport:
    """Reports a run."""
    return RunReport(submissions=tuple(map(_submission, result.submissions)), **_document(result))


def grade_report(result: GradeResult) -> GradeReport:
    """Reports the grading of a folder."""
    return GradeReport(
        format=FORMAT,
        problems=tuple(map(run_report, result.runs)),
        unmatched=tuple(each.file for each in result.unjudged),
        reasons=tuple(str(each.reason) for each in result.unjudged),
        warnings=tuple(map(str, result.warnings)),
        interrupted=result.interrupted,
    )


def stress_report(result: results.StressResult) -> StressReport:
    """Reports a stress run."""
    from judge._report.summaries import draft_of

    explanation = _explanation(result.submission)
    explanation["counterexample"] = _failing_input(result.submission)
    return StressReport(
        seed=result.seed,
        found=explanation["counterexample"] is not None,
        tried=result.tried,
        seconds=round(result.seconds, 3),
        largest_size=result.largest_size,
        largest_compared=result.largest_compared,
        draft=draft_of(result),
        family=result.family,
        guessed=result.is_guessed,
        rejected=_code(result.submission.rejected),
        **explanation,
        **_document(result),
    )


def as_json(report: RunReport | GradeReport | StressReport | TraceReport) -> str:
    """Writes a report as one line of JSON. A case has a `host` only if it ran on a cluster."""

    def fields_of(record: object) -> dict[str, object]:
        return {name: value for name, value in vars(record).items() if name != "host" or value}

    return json.dumps(report, default=fields_of)
