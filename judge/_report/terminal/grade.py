"""Shows the result of judge grade: a table of members and problems, and what was left out."""

from collections.abc import Sequence

from judge._model.grades import GradeResult
from judge._model.results import SubmissionResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._report import grade_table, points, summaries
from judge._report.explanations import cause_of
from judge._report.terminal.console import Console, aligned
from judge._report.terminal.repairs import show_class_repairs
from judge._report.terminal.run import show_caveats, show_where_details_are, verdict_tally
from judge._report.wording import one_line, say


def _code(console: Console, submission: SubmissionResult) -> str:
    """Returns a submission's verdict, in its colour."""
    colour = "green" if submission.verdict is Verdict.AC else "red"
    if submission.strict_verdict or submission.verdict in (Verdict.JE, None):
        colour = "yellow"
    return console.styled(grade_table.code_and_points(submission), "bold", colour)


def _show_in_pieces(console: Console, table: Sequence[Sequence[str]]) -> None:
    """Shows a table. Columns that do not fit go beneath, with the first column repeated."""
    start, columns = 1, len(table[0])
    while start < columns:
        end = start + 1
        while end < columns and console.fits([[row[0], *row[start : end + 1]] for row in table]):
            end += 1
        console.block(aligned([[row[0], *row[start:end]] for row in table]), indent=0)
        console.write()
        start = end


def _show_table(console: Console, result: GradeResult) -> None:
    """Shows each member's verdicts on each problem."""
    rows = grade_table.member_rows(result)
    is_turned = grade_table.is_better_turned(result, rows)
    corner = Msg("Problem") if is_turned else grade_table.MEMBER
    ids = [one_line(run.problem.id) for run in result.runs]
    titles = [say(corner), *ids, say(grade_table.SOLVED)]
    is_scored = grade_table.is_scored(result)
    titles += [say(points.POINTS)] if is_scored else []
    table = [[console.styled(title, "grey") for title in titles]]
    for row in rows:
        cells = [" ".join(_code(console, each) for each in cell) or "-" for cell in row.cells]
        total = [points.number(row.points)] if is_scored else []
        table.append([one_line(row.member), *cells, f"{row.solved}/{len(cells)}", *total])
    _show_in_pieces(console, list(zip(*table, strict=True)) if is_turned else table)


def _remark(submission: SubmissionResult) -> Msg | str:
    """Says in a few words what is wrong with a submission, if anything is known."""
    if cause := cause_of(submission):
        return cause.name
    if submission.verdict is Verdict.JE and submission.failure:
        return submission.failure.reason
    if submission.failure:
        return Msg("first fails {case}", case=submission.failure.case)
    return submission.reason or summaries.verdict_as_saved(submission)


def _show_problems(console: Console, result: GradeResult) -> None:
    """Shows each problem's title and totals, and its files that were not simply accepted."""
    for run in result.runs:
        counts = ", ".join(verdict_tally(run.submissions))
        title = one_line(grade_table.label(run.problem))
        console.paragraph(console.styled(f"{title}:", "bold"), counts)
        for each in run.submissions:
            if each.strict_verdict or each.verdict not in (Verdict.AC, None):
                remark = say(_remark(each))
                name = one_line(each.name) + (":" if remark else "")
                console.paragraph(_code(console, each), name, remark, indent=2)


def _show_unjudged(console: Console, result: GradeResult) -> None:
    """Lists the files that were not judged, beneath each reason."""
    heading = Msg("{count:file was|files were} not judged:", count=len(result.unjudged))
    console.heading(heading, colour="yellow")
    for reason, files in grade_table.unjudged_by_reason(result).items():
        console.block([one_line(file.name) for file in files], indent=2)
        console.paragraph(console.styled(reason, "grey"), indent=6)
    if not all(file.is_fault for file in result.unjudged):
        console.paragraph(grade_table.ADVICE)


def show_grades(console: Console, result: GradeResult) -> None:
    """Shows the whole result of grading."""
    submissions = grade_table.submissions_of(result)
    if submissions:
        _show_table(console, result)
        _show_problems(console, result)
    if any(each.strict_verdict for each in submissions):
        console.paragraph(summaries.ADAPTED_KEY)
    show_where_details_are(console, submissions)
    show_class_repairs(console, result.runs)
    if result.unjudged:
        _show_unjudged(console, result)
    show_caveats(console, grade_table.caveats(result))
