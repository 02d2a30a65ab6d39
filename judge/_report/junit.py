"""Writes results as JUnit XML: a suite for each submission, and a test for each case."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from judge._model.grades import GradeResult, Unjudged
from judge._model.problem import Problem
from judge._model.results import Failure, Finding, RunResult, SubmissionResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._report import explanations, points
from judge._report.summaries import adapted_warning
from judge._report.wording import VERDICT_WORDS, excerpt, one_line, say


def _listings(failure: Failure) -> Iterator[str]:
    """Yields a failure's input, both outputs and any standard error, each under its title."""
    for title, text in explanations.listings(failure, explanations.WHOLE_INPUT_BYTES):
        yield f"{say(title)}:\n{excerpt(text)}"
    if failure.errors.strip():
        yield f"{say(Msg('Standard error'))}:\n{excerpt(failure.errors)}"


def _explanation(
    submission: SubmissionResult, finding: Finding, with_input: bool
) -> Iterator[Msg | str]:
    """Yields the lines that explain a finding, and then any wrong answer that came before it."""
    if with_input:
        yield explanations.input_heading(finding)
        yield from _listings(explanations.smallest_failure(finding))
    if line := finding.faulty_line:
        yield f"{explanations.source_place(submission, line.number)}: {say(line.cause)}"
        yield excerpt(line.text.strip())
    if finding.diagnosis:
        yield f"{say(Msg('Likely mistake:'))} {finding.diagnosis.mistake}"
        yield finding.diagnosis.advice
    yield from explanations.conclusions(finding)
    if finding.earlier:
        yield explanations.EARLIER_HEADING
        yield from _explanation(submission, finding.earlier, with_input=True)


def _account(problem: Problem, submission: SubmissionResult) -> Iterator[Msg | str]:
    """Yields all that is known of the first failure."""
    if failure := submission.failure:
        yield explanations.failure_heading(problem, failure)
        yield failure.reason
        yield from _listings(failure)
    if finding := submission.finding:
        is_shrunk = finding.steps > 0 and not finding.is_given_case
        yield from _explanation(submission, finding, with_input=is_shrunk)


def _test(suite: Element, name: str, ms: float = 0) -> Element:
    """Adds a test to a suite, and returns it."""
    owner = suite.attrib["name"]
    return SubElement(suite, "testcase", name=name, classname=owner, time=f"{ms / 1000:.3f}")


def _fail(test: Element, verdict: Verdict | None, *details: Msg | str) -> None:
    """Marks a test as a failure, which is the program's fault, or as an error, which is not."""
    tag = "error" if verdict in (Verdict.JE, None) else "failure"
    fault = SubElement(test, tag, type=str(verdict or "interrupted"))
    fault.set("message", say(VERDICT_WORDS[verdict]))
    fault.text = "\n".join(say(detail) for detail in details if detail)


def _add_totals(element: Element) -> None:
    """Sets an element's counts and time from the tests beneath it."""
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for total, tag in tags.items():
        element.set(total, str(len(list(element.iter(tag)))))
    seconds = sum(float(test.attrib["time"]) for test in element.iter("testcase"))
    element.set("time", f"{seconds:.3f}")


def _add_points(suite: Element, submission: SubmissionResult) -> None:
    """Adds those of a submission's points that are known, as the suite's properties."""
    if not (score := submission.score):
        return
    values = {"score": score.points, "max_score": score.most}
    values |= {f"score.{each.name}": each.points for each in points.subtasks_of(submission)}
    properties = SubElement(suite, "properties")
    for name, value in values.items():
        if value is not None:
            SubElement(properties, "property", name=one_line(name), value=points.number(value))


def _suite(problem: Problem, submission: SubmissionResult, prefix: str = "") -> Element:
    """Makes the suite of one submission."""
    suite = Element("testsuite", name=one_line(prefix + submission.name))
    _add_points(suite, submission)
    if submission.rejected:
        output = excerpt(submission.compiler_output)
        _fail(_test(suite, "(build)"), submission.rejected, submission.reason, output)
    for case in submission.cases:
        test = _test(suite, one_line(case.name), case.cpu_ms)
        if case.verdict is not Verdict.AC:
            is_first = submission.failure and submission.failure.case == case.name
            details = _account(problem, submission) if is_first else ()
            _fail(test, case.verdict, *details)
    left = submission.total - len(submission.cases)
    if submission.verdict is None:  # or an interrupted run would pass
        _fail(_test(suite, "(not run)"), None)
    elif left > 0 and not submission.rejected:
        message = say(Msg("{count:case|cases} not run", count=left))
        SubElement(_test(suite, "(not run)"), "skipped", message=message)
    notes = [note for note in (adapted_warning(submission), *submission.notes) if note]
    if notes:
        SubElement(suite, "system-out").text = "\n".join(map(say, notes))
    _add_totals(suite)
    return suite


def _unjudged_suite(file: Unjudged) -> Element:
    """Makes the suite of a file that was not judged, which must not look like a pass."""
    suite = Element("testsuite", name=one_line(file.name))
    SubElement(_test(suite, "(not run)"), "error", type="unmatched", message=say(file.reason))
    _add_totals(suite)
    return suite


def _document(name: str, suites: Sequence[Element]) -> bytes:
    """Makes the XML document that holds some suites."""
    root = Element("testsuites", name=one_line(name))
    root.extend(suites)
    _add_totals(root)
    del root.attrib["skipped"]  # the schema of Jenkins's xUnit plug-in allows it only on a suite
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def run_file(result: RunResult) -> bytes:
    """Makes the XML document of a run."""
    suites = [_suite(result.problem, submission) for submission in result.submissions]
    return _document(result.problem.id, suites)


def grade_file(result: GradeResult) -> bytes:
    """Makes the XML document of several problems. A suite's name starts with its problem's id."""
    suites = [
        _suite(run.problem, submission, prefix=f"{run.problem.id}: ")
        for run in result.runs
        for submission in run.submissions
    ]
    return _document(result.name, [*suites, *map(_unjudged_suite, result.unjudged)])
