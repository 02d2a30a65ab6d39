"""Results as JUnit XML: a suite for each submission, and a test for each case."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from judge._model.results import CaseResult, Judgement, Submission
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._report.findings import conclusions, place_of
from judge._report.wording import VERDICT_WORDS, excerpt, one_line, say


def _run(data: bytes, expected: bytes, printed: bytes, errors: bytes) -> Iterator[str]:
    parts = [(Msg("Input"), data), (Msg("Expected"), expected), (Msg("Printed"), printed)]
    for title, text in parts + [(Msg("Standard error"), errors)] * bool(errors.strip()):
        yield f"{say(title)}:\n{excerpt(text)}"


def _account(submission: Submission) -> Iterator[Msg | str]:
    """What is known of the first failure."""
    if failure := submission.failure:
        yield Msg("First failure: {place}", place=place_of(failure))
        yield failure.reason
        yield from _run(failure.input, failure.expected, failure.printed, failure.errors)
    if finding := submission.finding:
        trial = finding.smallest
        if finding.steps:
            yield Msg("Smallest failing input")
            yield from _run(trial.input, trial.answer, trial.output, trial.outcome.run.errors)
        if finding.diagnosis:
            yield f"{say(Msg('Likely mistake:'))} {finding.diagnosis.mistake}"
            yield finding.diagnosis.advice
        yield from conclusions(finding)


def _test(suite: Element, name: str, ms: float = 0) -> Element:
    owner = suite.attrib["name"]
    return SubElement(suite, "testcase", name=name, classname=owner, time=f"{ms / 1000:.3f}")


def _fail(test: Element, verdict: Verdict | None, *details: Msg | str) -> None:
    """A failure is the program's fault, and an error is not."""
    tag = "error" if verdict in (Verdict.JE, None) else "failure"
    fault = SubElement(test, tag, type=str(verdict or "interrupted"))
    fault.set("message", say(VERDICT_WORDS[verdict]))
    fault.text = "\n".join(say(detail) for detail in details if detail)


def _add_case(suite: Element, submission: Submission, case: CaseResult) -> None:
    test = _test(suite, one_line(case.name), case.cpu_ms)
    if case.verdict is not Verdict.AC:
        is_first = submission.failure and submission.failure.case == case.name
        _fail(test, case.verdict, *(_account(submission) if is_first else ()))


def _add_totals(element: Element) -> None:
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for total, tag in tags.items():
        element.set(total, str(sum(1 for _ in element.iter(tag))))
    seconds = sum(float(test.attrib["time"]) for test in element.iter("testcase"))
    element.set("time", f"{seconds:.3f}")


def _suite(submission: Submission) -> Element:
    suite = Element("testsuite", name=one_line(submission.name))
    if submission.rejected:
        output = excerpt(submission.compiler_output)
        _fail(_test(suite, "(build)"), submission.rejected, submission.reason, output)
    for case in submission.cases:
        _add_case(suite, submission, case)
    left = submission.total - len(submission.cases)
    if submission.verdict is None:  # or an interrupted run would pass
        _fail(_test(suite, "(not run)"), None)
    elif left > 0 and not submission.rejected:
        message = say(Msg("{count:case|cases} not run", count=left))
        SubElement(_test(suite, "(not run)"), "skipped", message=message)
    if submission.notes:
        SubElement(suite, "system-out").text = "\n".join(map(say, submission.notes))
    _add_totals(suite)
    return suite


def judgement_junit(judgement: Judgement) -> bytes:
    root = Element("testsuites", name=one_line(judgement.problem.id))
    root.extend([_suite(submission) for submission in judgement.submissions])
    _add_totals(root)
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"
