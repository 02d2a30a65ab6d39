"""Judges a program that talks to an interactor."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge._jury.checkers.calls import checker_files, limits_of
from judge._jury.checkers.check import rule_on
from judge._jury.checkers.external import ruling
from judge._jury.interaction import interactor_arguments, talk, written_in
from judge._jury.jury import Jury
from judge._jury.programs import jury_program
from judge._model.problem import Command
from judge._model.runs import Limits, Outcome, Stop, Verdict
from judge._model.subtasks import Scoring
from judge._model.text import Msg
from judge._process.client import LauncherLost
from judge._programs.outcomes import interpret
from judge._programs.program import Program

_ATTEMPTS = 3


def _judge(
    program: Program,
    limits: Limits,
    checker: Command,
    folder: Path,
    args: Sequence[str],
    scoring: Scoring | None,
) -> Outcome:
    """Runs one conversation, and weighs the interactor's ruling against the program's ending."""
    runs = talk(program.request(limits), checker, folder, args)
    theirs = interpret(jury_program(checker), runs.interactor, limits_of(checker))
    ruled = ruling(checker, theirs, folder, scoring)
    outcome = interpret(program, runs.program, limits)
    run = replace(outcome.run, output=written_in(folder))
    outcome = replace(outcome, run=run, judge_message=ruled.judge_message)
    reason = ruled.reason
    if ruled.verdict is Verdict.WA and not reason:
        reason = Msg("{name} refuses it", name=str(checker))
    # A program earns nothing by a conversation that it does not end well.
    is_rejected = ruled.verdict is Verdict.WA and not (ruled.award and ruled.award.number)
    rejected_first = runs.interactor_ended_first and is_rejected
    cut_short = runs.program.stop is Stop.ASKED and outcome.verdict is not Verdict.TLE
    if ruled.verdict is Verdict.JE or rejected_first or cut_short or outcome.verdict is Verdict.AC:
        return replace(outcome, verdict=ruled.verdict, reason=reason, award=ruled.award)
    return outcome


def interact(
    program: Program,
    limits: Limits,
    checker: Command,
    data: bytes,
    answer: bytes,
    args: Sequence[str],
    scoring: Scoring | None = None,
) -> Outcome:
    """Runs a program against an interactor. The run's output is the interactor's output file."""
    for _ in range(_ATTEMPTS):
        with checker_files(data, answer, b"") as folder:
            try:
                return _judge(program, limits, checker, folder, args, scoring)
            except LauncherLost:
                continue
    raise LauncherLost


def _needs_checking(jury: Jury, data: bytes, answer: bytes, output: bytes) -> bool:
    """Tells whether the interactor's output file is left to be judged after it has accepted."""
    problem = jury.problem
    if problem.answers.checker:
        return True
    if output:
        return bool(answer or problem.answers.reference)  # with neither, the file can only be a log
    # An answer may be a hint for the interactor. It is an output if the reference leads to one.
    return (
        bool(answer) and isinstance(problem.answers.reference, Command) and bool(jury.solve(data))
    )


def judge_interaction(
    jury: Jury, program: Program, limits: Limits, data: bytes, answer: bytes, args: Sequence[str]
) -> Outcome:
    """Judges one case of an interactive problem: the conversation, and then its output file."""
    problem = jury.problem
    assert problem.interactor
    own_args = interactor_arguments(problem, args)
    outcome = interact(program, limits, problem.interactor, data, answer, own_args, problem.scoring)
    output = outcome.run.output
    has_credit = outcome.verdict is Verdict.AC or outcome.award
    if not has_credit or not _needs_checking(jury, data, answer, output):
        return outcome
    ruled = rule_on(jury, data, answer, output, args)
    if ruled.verdict is not Verdict.AC and not ruled.award:
        return ruled.applied_to(outcome)
    if not ruled.award or (outcome.award and outcome.award.number <= ruled.award.number):
        return outcome  # of two awards, the lower stands
    return ruled.applied_to(outcome)
