"""Figures about a submission that every kind of report gives."""

from judge._model.results import Submission
from judge._model.runs import Verdict
from judge._model.text import Msg


def slowest_ms(submission: Submission) -> float:
    return max((case.cpu_ms for case in submission.cases), default=0)


def peak_kb(submission: Submission) -> int:
    return max((case.memory_kb for case in submission.cases), default=0)


def boards_of(submission: Submission) -> tuple[int, int]:
    """Passed, and run."""
    return sum(case.boards_passed for case in submission.cases), sum(
        case.boards for case in submission.cases
    )


def score(submission: Submission) -> Msg:
    passed, boards = boards_of(submission)
    cases = Msg(
        "{passed:,} of {total:case|cases}", passed=submission.passed, total=submission.total
    )
    if boards == len(submission.cases):
        return cases
    return Msg(
        "{passed:,} of {boards:board|boards} ({cases})", passed=passed, boards=boards, cases=cases
    )


def by_group(submission: Submission) -> dict[str, tuple[int, int, Verdict]]:
    """Boards passed, boards run, and the verdict of the group's first failing case."""
    groups: dict[str, tuple[int, int, Verdict]] = {}
    for case in submission.cases:
        passed, total, verdict = groups.get(case.group, (0, 0, Verdict.AC))
        groups[case.group] = (
            passed + case.boards_passed,
            total + case.boards,
            case.verdict if verdict is Verdict.AC else verdict,
        )
    return groups


def cause_of(submission: Submission) -> Msg | str:
    """A few words on why it failed, where they are known."""
    if not (finding := submission.finding):
        return ""
    if finding.sibling and not finding.diagnosis:
        return Msg("solves {sibling}", sibling=finding.sibling)
    return submission.mistake or (Msg("output format") if finding.slip else "")
