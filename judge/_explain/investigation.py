"""Looks into a failure, step by step. No step's fault takes anything from the verdict."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

from judge._explain import (
    crashes,
    diagnosis,
    earlier_mistakes,
    grids,
    output_format,
    patterns,
    sanitizers,
    siblings,
    smallest_failure,
)
from judge._explain.cost.steps import explain_cost, measure_growth
from judge._explain.inquiry import Inquiry, step_failed
from judge._judging.case_runs import describe_failure
from judge._judging.runner import KEPT_BYTES, cut_short, runner_for
from judge._judging.settings import Setup
from judge._jury.checkers.check import check
from judge._jury.checkers.excerpts import excerpts_of
from judge._jury.oracle import Oracle, overflows
from judge._model.budget import Budget
from judge._model.errors import Unsure
from judge._model.problem import Case, Command, Streams, content, opened
from judge._model.results import Failure, Finding, Trial
from judge._model.runs import Outcome, Verdict
from judge._model.text import Msg

_log = logging.getLogger(__name__)


def _run_again(inquiry: Inquiry) -> Inquiry:
    """Gets the failure's whole output, and sees that it fails the same way a second time."""
    if inquiry.original.verdict is Verdict.TLE:  # not worth its time a third time over
        return inquiry
    trial = inquiry.runner.run_case(inquiry.case, whole=not inquiry.finding.is_given_case)
    if trial.verdict is not inquiry.original.verdict:
        return inquiry.settled(smallest_failure.UNSTEADY)
    return replace(inquiry.found(smallest=trial), original=trial)


def _reference_disagrees(inquiry: Inquiry) -> bool:
    """Says whether the expected output, from a file or another program, is not the reference's."""
    if not inquiry.is_open or not inquiry.problem.answers.reference or inquiry.problem.interactor:
        return False
    if not inquiry.smallest.is_answered:
        return False
    jury, trial = inquiry.jury, inquiry.smallest
    try:
        return (
            check(jury, trial.input, Oracle(jury).answer(trial.input), trial.answer)[0]
            is Verdict.WA
        )
    except Unsure:
        return False


def _check_answer_file(inquiry: Inquiry) -> Inquiry:
    """Stops at an answer file that the reference contradicts."""
    name = inquiry.case.name
    if name and inquiry.original.verdict is Verdict.WA and _reference_disagrees(inquiry):
        return inquiry.settled(
            Msg(
                "The answer file of {case} is not what the reference gives; check it first.",
                case=name,
            )
        )
    return inquiry


def _check_for_overflow(inquiry: Inquiry) -> Inquiry:
    """Stops at an expected output that the problem's own reference overflowed to get."""
    reference, trial = inquiry.problem.answers.reference, inquiry.smallest
    is_references = not inquiry.runner.setup.against and not inquiry.problem.doubts_reference
    if not (is_references and inquiry.is_open and trial.verdict is Verdict.WA):
        return inquiry
    if inquiry.problem.interactor or not isinstance(reference, Command):
        return inquiry
    if not overflows(reference, trial.input):
        return inquiry
    note = Msg(
        "The reference, {name}, overflows or indexes out of bounds on this input, so the expected "
        "output may be wrong; check that first.",
        name=str(reference),
    )
    return inquiry.settled(note)


def _stop_at_near_miss(inquiry: Inquiry) -> Inquiry:
    """Looks no further at an output that another way of comparing would accept."""
    return inquiry.settled() if inquiry.smallest.outcome.hint else inquiry


def _check_other_program(inquiry: Inquiry) -> Inquiry:
    """Stops if it is the --against program that is at odds with the reference."""
    if inquiry.runner.setup.against and _reference_disagrees(inquiry):
        return inquiry.settled(
            Msg(
                "The problem's own reference disagrees with the expected output here; check that "
                "first."
            )
        )
    return inquiry


def _find_earlier_mistake(inquiry: Inquiry) -> Inquiry:
    """Looks for a wrong answer that came before a crash or a hang, and investigates that too."""
    problem, original = inquiry.problem, inquiry.original
    if (
        original.verdict in (Verdict.WA, Verdict.OLE)
        or problem.protocol != Streams()
        or not original.is_answered
    ):
        return inquiry
    if not inquiry.finding.is_given_case and inquiry.jury.structure.count(original.input) > 1:
        wrong = earlier_mistakes.wrong_prefix(inquiry.runner, original)
        if not wrong:
            return inquiry
        case, failure = (
            Case("", wrong.input, wrong.answer),
            describe_failure(inquiry.jury, "", wrong),
        )
        _, earlier = investigate(inquiry.runner.setup, case, failure, wrong.outcome)
        earlier = replace(earlier, first=None)
        return inquiry.found(earlier=earlier).warned(*earlier.warnings)
    if problem.answers.checker or original.excerpts:
        return inquiry
    flags = (*problem.answers.checker_args, *inquiry.case.checker_args)
    for trial in (inquiry.smallest, original):
        if note := earlier_mistakes.wrong_so_far(trial, flags):
            return inquiry.noted(note)
    return inquiry


def _draw(inquiry: Inquiry) -> Inquiry:
    """Draws the reference's play on the failing board, and the program's own if it printed one."""
    jury, problem, finding, trial = inquiry.jury, inquiry.problem, inquiry.finding, inquiry.smallest
    last_board_fails = inquiry.is_one_board or (finding.steps and not finding.out_of_budget)
    if finding.slip or not last_board_fails:
        return inquiry
    board = jury.structure.parse(trial.input)[-1]
    inquiry = inquiry.found(frames=jury.frames(problem.teaching.explainer, board))
    if inquiry.is_one_board and trial.verdict is Verdict.WA:
        return inquiry.found(own_frames=jury.frames(problem.teaching.replayer, board, trial.output))
    return inquiry


_DIAGNOSIS = Msg("Diagnosis")
# Each step has the name that a warning gives it. A step that has nothing to add changes nothing.
_STEPS: tuple[tuple[Msg, Callable[[Inquiry], Inquiry]], ...] = (
    (_DIAGNOSIS, _run_again),
    (_DIAGNOSIS, _check_answer_file),
    (_DIAGNOSIS, measure_growth),
    (Msg("Shrinking"), smallest_failure.shrink),
    (_DIAGNOSIS, _check_for_overflow),
    (_DIAGNOSIS, _stop_at_near_miss),
    (_DIAGNOSIS, sanitizers.find_faulty_line),
    (_DIAGNOSIS, crashes.find_crash_line),
    (_DIAGNOSIS, explain_cost),
    (_DIAGNOSIS, _find_earlier_mistake),
    (_DIAGNOSIS, output_format.find_format_slip),
    (_DIAGNOSIS, smallest_failure.explain_several_boards),
    (Msg("Drawing"), _draw),
    (Msg("Drawing"), grids.draw_grids),
    (_DIAGNOSIS, _check_other_program),
    (_DIAGNOSIS, siblings.find_sibling),
    (_DIAGNOSIS, patterns.survey),
    (_DIAGNOSIS, diagnosis.name_mistake),
    (_DIAGNOSIS, patterns.describe_outputs),
)


def investigate(
    setup: Setup, case: Case, failure: Failure, outcome: Outcome, other_cases: Sequence[Case] = ()
) -> tuple[Failure, Finding]:
    """Takes every step on a case that failed with `outcome`. The failure may gain its board."""
    problem, runner = setup.problem, runner_for(setup)
    needs_answers = bool(case.name) and not runner.oracle.can_answer
    is_given_case = needs_answers or problem.inputs.cases_are_exact
    if is_given_case and runner.is_long(case):  # it will not be shrunk, so it need not be read
        starts = opened(case.input)[:KEPT_BYTES], opened(case.answer)[:KEPT_BYTES]
        trial = Trial(*starts, outcome, failure.excerpts)
    else:
        trial = Trial(
            content(case.input), content(case.answer), outcome, is_answered=failure.is_answered
        )
    finding = Finding(trial, is_given_case=is_given_case, is_valid=problem.can_validate or None)
    budget = Budget(setup.explain_seconds)
    inquiry = Inquiry(runner, case, trial, failure, finding, budget, other_cases)
    for name, step in _STEPS:
        if step is siblings.find_sibling and inquiry.is_open and not budget.has_time():
            break  # the steps from here on run the program hundreds of times
        try:
            inquiry = step(inquiry)
        except Exception as error:
            _log.warning("a step in looking into a failure failed", exc_info=error)
            inquiry = inquiry.warned(step_failed(name, error))
    if budget.is_cut_short and not inquiry.finding.out_of_budget:
        inquiry = inquiry.noted(Msg("The clock cut the diagnosis short, so it may say less."))
    trial, excerpts = inquiry.smallest, failure.excerpts
    if inquiry.finding.steps or failure.board:
        excerpts = excerpts_of(
            problem, trial.input, trial.answer, trial.output, verdict=trial.verdict
        )
    trial = replace(trial, outcome=cut_short(trial.outcome), excerpts=excerpts)
    if is_given_case:  # otherwise it is saved, and has to be whole
        trial = replace(trial, input=trial.input[:KEPT_BYTES], answer=trial.answer[:KEPT_BYTES])
    first = None
    if inquiry.finding.steps and not case.name:
        first = replace(inquiry.original, outcome=cut_short(inquiry.original.outcome))
    return inquiry.failure, replace(inquiry.finding, smallest=trial, first=first)
