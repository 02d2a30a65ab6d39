"""Shows the result of judge run: one submission in full, or a row for each of many."""

from collections.abc import Sequence
from dataclasses import replace

from judge._judging.grading import by_group
from judge._model.problem import Problem
from judge._model.results import UNKNOWN_LANGUAGE, RunResult, SubmissionResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._report import points, summaries
from judge._report.explanations import Cause, cause_of, common_causes
from judge._report.terminal import findings, repairs
from judge._report.terminal.console import Console, aligned, first_few
from judge._report.wording import VERDICT_WORDS, duration, memory, one_line, say

_COLOURS = {Verdict.AC: "green", Verdict.JE: "yellow", None: "yellow"}


def verdict_badge(console: Console, verdict: Verdict | None) -> str:
    """Returns a verdict's code and words, in its colour."""
    words = say(VERDICT_WORDS[verdict])
    text = f"{verdict} {words}" if verdict else words
    return console.styled(text, "bold", _COLOURS.get(verdict, "red"))


def subject(problem: Problem, submission: SubmissionResult) -> Msg:
    """Returns the words that open a report on one program."""
    return Msg(
        "{file} on {problem}:", file=one_line(submission.name), problem=summaries.named(problem)
    )


def show_notes(console: Console, submission: SubmissionResult) -> None:
    """Shows each note on a program, such as what was adapted."""
    for note in submission.notes:
        console.paragraph(console.styled(Msg("Note:"), "yellow"), note, indent=2)


def show_rejection(console: Console, submission: SubmissionResult) -> None:
    """Shows why a program could not be run, if it could not."""
    if submission.reason and submission.reason not in submission.notes:
        console.paragraph(say(submission.reason), indent=2)
    if submission.compiler_output.strip():
        console.block(console.excerpt(submission.compiler_output, most=30))


def show_caveats(console: Console, caveats: Sequence[Msg]) -> None:
    """Shows whatever qualifies the whole result, set apart by an empty line."""
    if caveats:
        console.write()
    for caveat in caveats:
        console.paragraph(console.styled(caveat, "yellow"))


def verdict_tally(submissions: Sequence[SubmissionResult]) -> list[str]:
    """Words how many submissions have each verdict, such as "3 AC"."""
    counts = summaries.verdict_counts(submissions)
    return [f"{count} {verdict or say(VERDICT_WORDS[None])}" for verdict, count in counts]


def show_where_details_are(console: Console, submissions: Sequence[SubmissionResult]) -> None:
    """Says how to see what a table leaves out, if it leaves anything out."""
    if any(each.verdict is not Verdict.AC or each.notes for each in submissions):
        console.paragraph(Msg("For failing inputs and notes, judge one file, or add --html FILE."))


def _show_groups(console: Console, submission: SubmissionResult) -> None:
    """Shows how a submission did in each named group."""
    groups = []
    for name, group in by_group(submission).items():
        if name:
            words = one_line(say(summaries.group_summary(name, group)))
            groups.append(console.styled(words, "grey" if group.verdict is Verdict.AC else "red"))
    console.items(first_few(groups, summaries.MOST_GROUPS))


def _show_subtasks(console: Console, submission: SubmissionResult) -> None:
    """Shows the points of each subtask, and why any were lost."""
    rows = []
    for each in points.subtasks_of(submission):
        remark = one_line(say(points.remark(submission, each)))
        earned = console.styled(points.fraction(each), "red" if remark else "green")
        rows.append([one_line(each.name), earned, remark])
    if rows:
        console.block(first_few(aligned(rows, (1,)), summaries.MOST_GROUPS), indent=2)


def show_one(console: Console, problem: Problem, submission: SubmissionResult) -> None:
    """Shows a lone submission's verdict, figures and notes, and explains its failure."""
    badge = verdict_badge(console, submission.verdict)
    score = "" if submission.rejected else f"- {say(summaries.score(problem, submission))}"
    console.paragraph(subject(problem, submission), badge, score)
    if warning := summaries.adapted_warning(submission):
        console.paragraph(console.styled(warning, "yellow"), indent=2)
    show_rejection(console, submission)
    if submission.cases:
        console.paragraph(summaries.usage(submission), indent=2)
        _show_groups(console, submission)
        _show_subtasks(console, submission)
    show_notes(console, submission)
    failure, finding = submission.failure, submission.finding
    was_shrunk = finding and finding.steps and not finding.is_given_case
    if failure and finding and was_shrunk and finding.smallest.input != failure.input:
        # The program's own message is shown once, with the smaller input.
        findings.show_failure(console, problem, replace(failure, errors=b""), submission.function)
        findings.show_smallest(console, finding, submission.function)
    elif failure:
        findings.show_failure(console, problem, failure, submission.function)
    if finding:
        findings.show_explanation(console, problem, submission, finding)


def show_first_verdict(console: Console, result: RunResult) -> None:
    """Shows a lone submission's failure on a sample at once."""
    [submission] = result.submissions
    assert submission.failure
    console.paragraph(
        subject(result.problem, submission), verdict_badge(console, submission.verdict)
    )
    findings.show_failure(console, result.problem, submission.failure, submission.function)
    console.write()
    console.paragraph(Msg("That verdict is final. The full report follows; Ctrl-C stops here."))
    console.write()
    console.stream.flush()


def _cause_words(cause: Cause) -> str:
    """Returns a cause's name, followed by its title where the name is not in the locale."""
    return f"{one_line(say(cause.name))} {findings.translated_title(cause.title)}".rstrip()


def _verdict_cell(console: Console, submission: SubmissionResult, in_words: bool) -> str:
    """Returns the table's verdict, with an asterisk if it is owed to adapting."""
    verdict = submission.verdict
    if verdict is None:
        return verdict_badge(console, verdict)
    text, colour = str(verdict), _COLOURS.get(verdict, "red")
    if submission.strict_verdict:
        text, colour = f"{verdict}*", "yellow"
    if in_words:
        text += f" {say(VERDICT_WORDS[verdict])}"
    return console.styled(text, "bold", colour)


def _cells(console: Console, submission: SubmissionResult, in_words: bool) -> list[str]:
    """Returns a submission's row of the table."""
    cause = cause_of(submission)
    return [
        one_line(submission.name),
        _verdict_cell(console, submission, in_words),
        say(summaries.short_score(submission)),
        duration(summaries.slowest_ms(submission)) if submission.cases else "",
        memory(summaries.peak_kb(submission)) if submission.cases else "",
        _cause_words(cause) if cause else say(summaries.verdict_as_saved(submission)),
    ]


def _show_table(console: Console, submissions: Sequence[SubmissionResult]) -> None:
    """Shows a row for each submission.

    To fit a terminal, verdicts lose their words, then mistakes move to their own line, and last
    the table becomes a list.
    """
    header, right = summaries.TABLE_HEADER, summaries.FIGURE_COLUMNS
    titles = [console.styled(title, "grey") for title in header]
    rows = [_cells(console, each, in_words=True) for each in submissions]
    if not console.fits([titles, *rows]):
        rows = [_cells(console, each, in_words=False) for each in submissions]
    without_mistakes = [row[:-1] for row in (titles, *rows)]
    if console.fits([titles, *rows]) or not console.fits(without_mistakes):
        console.table(header, rows, right)
        return
    title_line, *lines = aligned(without_mistakes, right)
    console.write(title_line)
    for line, (*_, mistake) in zip(lines, rows, strict=True):
        console.write(line)
        if mistake:
            console.paragraph(mistake, indent=4)


def _show_common_causes(console: Console, submissions: Sequence[SubmissionResult]) -> None:
    """Lists the class's mistakes, commonest first, each with the submissions that make it."""
    causes = common_causes(submissions)
    if causes:
        console.paragraph(Msg("Most common mistakes:"))
    for cause, indexes in causes:
        names = ", ".join(one_line(submissions[index].name) for index in indexes)
        heading = console.styled(f"{_cause_words(cause)} ({len(indexes)}):", "bold")
        console.paragraph(heading, names, indent=2)


def _show_many(console: Console, problem: Problem, submissions: Sequence[SubmissionResult]) -> None:
    """Shows a class's table, its totals, its common mistakes, and why any was not judged."""
    if problem.title:
        console.paragraph(console.styled(summaries.named(problem), "bold"))
    _show_table(console, submissions)
    if any(each.strict_verdict for each in submissions):
        console.paragraph(summaries.ADAPTED_KEY)
    console.write()
    totals = Msg(
        "{count:submission|submissions} on {problem}: {verdicts}",
        count=len(submissions),
        problem=problem.id,
        verdicts=verdict_tally(submissions),
    )
    console.paragraph(totals)
    _show_common_causes(console, submissions)
    reasons = (
        each.failure.reason if each.failure else each.reason
        for each in submissions
        if each.verdict is Verdict.JE or each.language == UNKNOWN_LANGUAGE
    )
    for reason in dict.fromkeys(reasons):
        console.paragraph(console.styled(say(reason), "yellow"))
    show_where_details_are(console, submissions)


def show_run(console: Console, result: RunResult, fix_command: Sequence[str] = ()) -> None:
    """Shows the whole result of a run."""
    if len(result.submissions) == 1:
        [submission] = result.submissions
        show_one(console, result.problem, submission)
        repairs.show_repair(console, result.problem, submission)
        show_caveats(console, summaries.caveats(result))
        repairs.show_fix_command(console, result.problem, submission, fix_command)
    else:
        _show_many(console, result.problem, result.submissions)
        repairs.show_class_repairs(console, [result])
        show_caveats(console, summaries.caveats(result))
