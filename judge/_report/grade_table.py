"""Arranges the result of `judge grade` by member and problem, for each kind of report."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from judge._formats.folder import natural_order
from judge._model.errors import located
from judge._model.grades import GradeResult, Unjudged
from judge._model.problem import Problem
from judge._model.results import RunResult, SubmissionResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._report import points, summaries

MEMBER, SOLVED, NOT_JUDGED = Msg("Member"), Msg("Solved"), Msg("Not judged")
ADVICE = Msg(
    "Say what a file is for with --match 'GLOB=PROBLEM', or leave it out with --skip GLOB. For "
    "more problems, see judge collection add."
)
_MOST_COLUMNS = 12  # of problems, before a table with fewer members is turned on its side


@dataclass(frozen=True)
class MemberRow:
    """One member's line of the table."""

    member: str
    cells: Sequence[Sequence[SubmissionResult]]  # for each problem, all of the member's files
    unjudged: Sequence[Unjudged]

    @property
    def solved(self) -> int:
        """Counts the problems for which some file was accepted."""
        return sum(any(each.verdict is Verdict.AC for each in cell) for cell in self.cells)

    @property
    def unmatched(self) -> list[Unjudged]:
        """Lists the files whose problem is not known, any of which may be for an empty cell."""
        return [file for file in self.unjudged if not file.is_fault]

    @property
    def points(self) -> float | None:
        """Adds up the best points on each problem that has them, unless some are not known."""
        best = [best_points(cell) for cell in self.cells if any(each.score for each in cell)]
        return None if None in best else round(sum(each or 0 for each in best), 6)


def best_points(cell: Sequence[SubmissionResult]) -> float | None:
    """Gives the most that a member's files for one problem earned, unless that is not known."""
    scores = [each.score for each in cell if each.score]
    known = [score.points for score in scores if score.points is not None]
    is_unbeatable = any(score.points is not None and score.points == score.most for score in scores)
    return max(known, default=0) if len(known) == len(scores) or is_unbeatable else None


def is_scored(result: GradeResult) -> bool:
    """Says whether any of the problems has subtasks."""
    return any(run.problem.scoring for run in result.runs)


def member_rows(result: GradeResult) -> list[MemberRow]:
    """Makes a row for each member, in the order of their names."""
    cells: dict[str, list[list[SubmissionResult]]] = defaultdict(lambda: [[] for _ in result.runs])
    for column, run in enumerate(result.runs):
        for submission in run.submissions:
            cells[submission.member or ""][column].append(submission)
    unjudged = defaultdict(list)
    for file in result.unjudged:
        if file.member:
            unjudged[file.member].append(file)
    members = sorted({*cells, *unjudged}, key=lambda name: (natural_order(name), name))
    return [MemberRow(member, cells[member], unjudged[member]) for member in members]


def is_better_turned(result: GradeResult, rows: Sequence[MemberRow]) -> bool:
    """Says whether there are so many problems that each should be a row, not a column."""
    return len(result.runs) > max(_MOST_COLUMNS, len(rows))


def label(problem: Problem) -> str:
    """Names a problem by its id and its title."""
    return problem.id if problem.title in ("", problem.id) else f"{problem.id} {problem.title}"


def code(submission: SubmissionResult) -> str:
    """Gives a verdict's code, with an asterisk if it is owed to adapting, or else a ?."""
    return f"{submission.verdict or '?'}{'*' if submission.strict_verdict else ''}"


def code_and_points(submission: SubmissionResult) -> str:
    """Gives a verdict's code, followed by the points if the problem has subtasks."""
    score = submission.score
    return f"{code(submission)} {points.fraction(score)}" if score else code(submission)


def submissions_of(result: GradeResult) -> list[SubmissionResult]:
    """Lists the submissions of all the problems."""
    return [submission for run in result.runs for submission in run.submissions]


def headcount(result: GradeResult) -> Msg:
    """Says how much there was to judge."""
    return Msg(
        "{files:submission|submissions} on {problems:problem|problems}",
        files=len(submissions_of(result)),
        problems=len(result.runs),
    )


def unjudged_by_reason(result: GradeResult) -> dict[Msg, list[Unjudged]]:
    """Maps each reason why files were not judged to those files."""
    files = defaultdict(list)
    for file in result.unjudged:
        files[file.reason].append(file)
    return files


def caveats(result: GradeResult) -> list[Msg]:
    """Lists each problem's warnings under its id, and once what holds for them all."""
    found = list(result.warnings)
    for run in result.runs:
        found += [located(run.problem.id, None, warning) for warning in run.warnings]
    for run in result.runs:
        found += summaries.caveats(RunResult(run.problem, (), run.unenforced, run.interrupted))
    return list(dict.fromkeys(found))
