"""Shows `judge check` on one screen: the verdict, the smallest input, the cause, and the fix."""

from collections.abc import Iterator
from dataclasses import replace

from judge._model.events import News
from judge._model.results import Finding, StressResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._report import explanations, summaries
from judge._report.terminal import findings, repairs, run
from judge._report.terminal.console import Console
from judge._report.wording import one_line

_MORE = Msg("-v shows more, and --html FILE writes a page.")


def _brief(finding: Finding) -> Finding:
    """Leaves out what the page has room for, and the trace, which comes only if no fix does."""
    return replace(finding, frames=(), own_frames=(), saved=None, earlier=None, trace=None)


def _warnings(result: StressResult) -> Iterator[Msg]:
    """Yields the caveats that bear on the verdict. With a sure failure, few do."""
    is_sure = result.submission.failure and not result.is_guessed
    for caveat in summaries.caveats(replace(result, warnings=() if is_sure else result.warnings)):
        if caveat.template != summaries.FROM_COLLECTION.template:
            yield caveat
    if is_sure:
        yield from (each for each in result.warnings if summaries.casts_doubt(each))


class CheckReport:
    """Prints each part of the report once, as soon as it is known."""

    def __init__(self, console: Console) -> None:
        self._console, self._has_shown_failure = console, False

    def tell(self, news: News) -> None:
        """Prints a result that has just arrived."""
        if news.result:
            self._show_failure(news.result)
        else:
            self._console.paragraph(self._console.styled(news.message, "grey"))
        self._console.stream.flush()

    def _show_failure(self, result: StressResult) -> None:
        """Prints the verdict, the smallest input and the cause."""
        console, submission = self._console, result.submission
        failure, finding = submission.failure, submission.finding
        if self._has_shown_failure or not failure:
            return
        self._has_shown_failure = True
        badge = run.verdict_badge(console, failure.verdict)
        if guess := summaries.guessed_finding(result):
            badge = console.styled(guess, "bold", "yellow")
        where = (
            Msg("({case})", case=failure.case) if failure.case else summaries.search_summary(result)
        )
        console.paragraph(f"{one_line(submission.file)}:", badge, where)
        run.show_notes(console, submission)
        if finding and not finding.is_given_case:
            findings.show_smallest(console, finding, submission.function)
        else:
            findings.show_failure(console, result.problem, failure, submission.function)
        if finding:
            findings.show_explanation(console, result.problem, submission, _brief(finding))

    def finish(self, result: StressResult) -> None:
        """Prints a fix or the steps that the failure came from, or else a clean result."""
        console, submission = self._console, result.submission
        finding, place = submission.finding, f"{one_line(submission.file)}:"
        self._show_failure(result)
        if submission.rejected:
            console.paragraph(place, run.verdict_badge(console, submission.rejected))
            run.show_rejection(console, submission)
        elif not submission.failure and not result.interrupted:
            console.paragraph(
                place, run.verdict_badge(console, Verdict.AC), summaries.evidence(result)
            )
            if warning := summaries.adapted_warning(submission):
                console.paragraph(console.styled(warning, "yellow"), indent=2)
            run.show_notes(console, submission)
        if finding and finding.trace and not (finding.diagnosis or finding.sibling):
            from judge._report.terminal.traces import show_telling_steps

            show_telling_steps(console, finding.trace)
        repairs.show_repair(console, result.problem, submission)
        run.show_caveats(console, list(_warnings(result)))
        if finding and (explanations.plays(finding) or finding.earlier):
            console.paragraph(console.styled(_MORE, "grey"))
