"""Sums up a result in the figures and sentences that several kinds of report share."""

from collections import Counter
from collections.abc import Sequence

from judge._judging.grading import GroupResult
from judge._model.problem import Problem
from judge._model.results import RunResult, StressResult, SubmissionResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._report import points
from judge._report.wording import VERDICT_WORDS, duration, memory, one_line, unit_of

ADAPTED_KEY = Msg(
    "* Accepted only because the judge adapted it. As saved, the site would not accept it."
)
FROM_COLLECTION = Msg("The problem is from the collection {name}.")
DRAFT_HEADING = Msg("Inputs were made from this draft, which is a guess")
TABLE_HEADER = (
    Msg("File"),
    Msg("Verdict"),
    Msg("Score"),
    Msg("Time"),
    Msg("Memory"),
    Msg("Likely mistake"),
)
FIGURE_COLUMNS = (2, 3, 4)  # those of the table that are aligned right
_FULL_SIZE = 100
SHORT_COMMIT = 10  # digits
MOST_GROUPS = 40  # that a report lists


def slowest_ms(submission: SubmissionResult) -> float:
    """Gives the most CPU time that any case took."""
    return max((case.cpu_ms for case in submission.cases), default=0)


def peak_kb(submission: SubmissionResult) -> int:
    """Gives the most memory that any case took."""
    return max((case.memory_kb for case in submission.cases), default=0)


def usage(submission: SubmissionResult) -> Msg:
    """Sets a submission's most time and memory against its limits."""
    return Msg(
        "Slowest {time} of {seconds:g} s, peak memory {memory} of {mb} MB ({language})",
        time=duration(slowest_ms(submission)),
        seconds=submission.limits.seconds,
        memory=memory(peak_kb(submission)),
        mb=submission.limits.memory_mb,
        language=submission.language,
    )


def boards_of(submission: SubmissionResult) -> tuple[int, int]:
    """Counts the boards that passed, and those that were run."""
    cases = submission.cases
    return sum(case.boards_passed for case in cases), sum(case.boards for case in cases)


def score(problem: Problem, submission: SubmissionResult) -> Msg:
    """Says what a submission earned, if the problem has subtasks, and how much passed."""
    passed = cases_passed(problem, submission)
    if not submission.score:
        return passed
    return Msg("{points}; {remark}", points=points.in_words(submission.score), remark=passed)


def cases_passed(problem: Problem, submission: SubmissionResult) -> Msg:
    """Says how much passed or, if cases were left out, only how far judging went."""
    if submission.stopped_early:
        run = len(submission.cases)
        return Msg(
            "stopped after {run:case|cases}, with {left:,} not run",
            run=run,
            left=submission.total - run,
        )
    passed, boards = boards_of(submission)
    cases = Msg(
        "{passed:,} of {total:case|cases}", passed=submission.passed, total=submission.total
    )
    if boards == len(submission.cases):
        return cases
    return Msg(
        "{passed:,} of {count:,} {units} ({cases})",
        passed=passed,
        count=boards,
        units=unit_of(problem, boards),
        cases=cases,
    )


def short_score(submission: SubmissionResult) -> Msg | str:
    """Returns the score in the form that fits a table's cell."""
    if submission.score:
        return points.fraction(submission.score)
    if submission.stopped_early:
        return Msg("stopped after {run:,}", run=len(submission.cases))
    return f"{submission.passed}/{submission.total}"


def rank(submission: SubmissionResult) -> float:
    """Gives the number by which scores are sorted. It is -1 if there is no score."""
    if submission.score:
        return -1 if submission.score.points is None else submission.score.points
    return -1 if submission.stopped_early else submission.passed


def adapted_warning(submission: SubmissionResult) -> Msg | None:
    """Returns the warning for a submission that is accepted only because it was adapted."""
    if submission.strict_verdict is None:
        return None
    return Msg(
        "Accepted only because the judge adapted it. As saved, under --strict, it gets"
        " {verdict} ({words}), so the site would not accept it.",
        verdict=submission.strict_verdict,
        words=submission.strict_reason or VERDICT_WORDS[submission.strict_verdict],
    )


def verdict_as_saved(submission: SubmissionResult) -> Msg | str:
    """Says in a few words what an adapted submission gets without adapting, or else nothing."""
    if submission.strict_verdict is None:
        return ""
    return Msg("{verdict} as saved", verdict=submission.strict_verdict)


def group_summary(name: str, group: GroupResult) -> Msg | str:
    """Puts a group's result into a few words, such as "top-row WA (3 of 4 passed)"."""
    verdict = "" if group.verdict is Verdict.AC else f" {group.verdict}"
    if group.cut_short:
        return Msg("{group} (stopped)", group=name + verdict)
    if group.verdict is Verdict.AC:
        return f"{name} {group.passed}/{group.boards}"
    # Beside a failing verdict, a bare 199/200 would read as 199 failures.
    return Msg(
        "{group} ({passed:,} of {count:,} passed)",
        group=name + verdict,
        passed=group.passed,
        count=group.boards,
    )


def verdict_counts(submissions: Sequence[SubmissionResult]) -> list[tuple[Verdict | None, int]]:
    """Counts the submissions with each verdict, commonest first."""
    return Counter(each.verdict for each in submissions).most_common()


def failed_a_case(result: StressResult) -> bool:
    """Says whether `fix` found its failure among the problem's cases, and so made no search."""
    failure = result.submission.failure
    return bool(failure and failure.case and not result.tried)


def guessed_finding(result: StressResult) -> Msg | None:
    """Gives what stands in place of a verdict, if only a guess allows the failing input."""
    failure = result.submission.failure
    if not (failure and result.is_guessed):
        return None
    if failure.verdict is Verdict.WA:
        return Msg("the two programs differ on an input that only a guessed description allows,")
    return Msg("it does not end well on an input that only a guessed description allows,")


def named(problem: Problem) -> str:
    """Names a problem by its id, with its title if it has one."""
    has_title = problem.title and problem.title != problem.id
    return one_line(f"{problem.id} ({problem.title})" if has_title else problem.id)


def search_summary(result: StressResult) -> Msg:
    """Says how much a stress run tried, before it found a failure or without finding one."""
    if failed_a_case(result):
        return score(result.problem, result.submission)
    effort = Msg(
        "{count:,} {units} ({seconds:.1f} s, seed {seed})",
        count=result.tried,
        units=unit_of(result.problem, result.tried),
        seconds=result.seconds,
        seed=result.seed,
    )
    size = result.largest_size
    if result.submission.failure and result.problem.inputs.description and size:
        return Msg("after {effort}, up to size {size} of 100", effort=effort, size=size)
    if result.submission.failure:
        return Msg("after {effort}", effort=effort)
    if result.submission.cases:
        cases = Msg("{count:case|cases}", count=result.submission.passed)
        both = Msg("{cases} and {inputs}", cases=cases, inputs=effort)
        effort = both if result.tried else cases
    if size is None:
        return Msg("no failure in {effort}", effort=effort)
    if not result.largest_compared:
        return Msg(
            "no crash or time-out in {effort}, up to size {size} of 100", effort=effort, size=size
        )
    if size != result.largest_compared:
        return Msg(
            "no failure in {effort}, up to size {compared} of 100, and no crash or time-out up to "
            "size {size}",
            effort=effort,
            compared=result.largest_compared,
            size=size,
        )
    return Msg("no failure in {effort}, up to size {size} of 100", effort=effort, size=size)


def evidence(result: StressResult) -> Msg:
    """Says in one line how much a clean result is worth."""
    cases, compared = result.submission.passed, result.largest_compared or 0
    counts = {"cases": cases, "inputs": result.tried}
    is_answered = result.problem.can_answer or compared
    if not (is_answered and result.tried) or draft_of(result):
        return Msg(
            "- weak evidence: only {cases:case|cases} had a sure answer to compare.", **counts
        )
    has_full_size = any("/full-size-" in case.name for case in result.submission.cases)
    if compared == _FULL_SIZE or has_full_size:
        return Msg(
            "- strong evidence: {cases:case|cases} and {inputs:,} new inputs, up to full size.",
            **counts,
        )
    return Msg(
        "- fair evidence: {cases:case|cases} and {inputs:,} new inputs, perhaps none at full size.",
        **counts,
    )


def casts_doubt(warning: Msg) -> bool:
    """Says whether a warning is that a failure may not be the program's fault."""
    return any(words in warning.template for words in ("may be a right", "may be gentler", "guess"))


def draft_of(result: StressResult) -> str | None:
    """Gives the description that was drafted from samples, if the inputs were made of one."""
    description = result.problem.inputs.description
    is_draft = description and description.is_guess and not result.problem.inputs.generators
    return description.text if description and is_draft else None


def caveats(result: RunResult | StressResult) -> list[Msg]:
    """Lists a result's warnings, its collection, what was not enforced, and any interruption."""
    found = list(result.warnings)
    if origin := result.problem.provenance.origin:
        place = f"{origin.name} {(origin.commit or '')[:SHORT_COMMIT]}".rstrip()
        found.append(Msg(FROM_COLLECTION.template, name=place))
    if gaps := result.unenforced:
        found.append(Msg("Not enforced here, so run only code that you trust: {gaps}.", gaps=gaps))
    if result.interrupted:
        found.append(Msg("Interrupted: this is only what was known so far."))
    return found
