"""A program and an interactor, each reading what the other writes."""

import os
import select
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge._checkers import external
from judge._model.problem import Command
from judge._model.runs import Limits, Outcome, Run, Stop, Verdict
from judge._model.text import Msg
from judge._problems.commands import jury_program
from judge._process.client import LauncherLost, launcher
from judge._process.streams import new_stream
from judge._programs.outcomes import interpret
from judge._programs.program import Program

_ATTEMPTS = 3


def _converse(
    program: Program, limits: Limits, checker: Command, args: Sequence[str]
) -> tuple[Run, Run, bool]:
    """Both runs, and whether the interactor ended first."""
    interactor, allowed = jury_program(checker.path), external.limits_of(checker)
    patient = replace(allowed, seconds=allowed.seconds + limits.seconds * 2)
    sides = (launcher("program"), launcher("checker"))
    pipes, errors = (os.pipe(), os.pipe()), (new_stream(), new_stream())
    held = {*pipes[0], *pipes[1], *errors}
    runs: dict[int, Run] = {}
    try:
        sides[0].start(program.request(limits), [pipes[1][0], pipes[0][1], errors[0]])
        sides[1].start(interactor.request(patient, args), [pipes[0][0], pipes[1][1], errors[1]])
        while waiting := [side for index, side in enumerate(sides) if index not in runs]:
            # What is written to a side that has ended is dropped, or the writer would block.
            unread = [pipes[1 - index][0] for index in runs]
            ready = select.select([side.fileno() for side in waiting] + unread, [], [])[0]
            if not (ended := [index for index, side in enumerate(sides) if side.fileno() in ready]):
                os.read(unread[0], 1 << 16)
                continue
            index = ended[-1]
            runs[index] = sides[index].finish(errors=errors[index])
            # Only now may the other side see the end of its input, so the order of exits is known.
            # Read ends stay open, which spares either side a SIGPIPE for the other's exit.
            os.close(pipes[index][1])
            held.remove(pipes[index][1])
            if index == 1 and 0 not in runs and not external.accepts(checker, runs[1].exit_code):
                sides[0].stop()
        return runs[0], runs[1], next(iter(runs)) == 1
    finally:
        for fd in held:
            os.close(fd)


def _judge(
    program: Program, limits: Limits, checker: Command, folder: Path, args: Sequence[str]
) -> Outcome:
    interactor = jury_program(checker.path)
    own, theirs, ended_first = _converse(
        program, limits, checker, external.arguments(checker, folder, args)
    )
    outcome = interpret(program, own, limits)
    verdict, reason = external.ruling(
        checker, interpret(interactor, theirs, external.limits_of(checker)), folder
    )
    if verdict is Verdict.WA and not reason:
        reason = Msg("{name} refuses it", name=str(checker))
    cut_short = own.stop is Stop.ASKED and outcome.verdict is not Verdict.TLE
    if verdict is Verdict.JE or (ended_first and verdict is Verdict.WA) or cut_short:
        return replace(outcome, verdict=verdict, reason=reason)
    return (
        outcome
        if outcome.verdict is not Verdict.AC
        else replace(outcome, verdict=verdict, reason=reason)
    )


def interact(
    program: Program,
    limits: Limits,
    checker: Command,
    data: bytes,
    answer: bytes,
    args: Sequence[str],
) -> Outcome:
    for _ in range(_ATTEMPTS):
        with external.checker_files(data, answer, b"") as folder:
            try:
                return _judge(program, limits, checker, folder, args)
            except LauncherLost:
                continue
    raise LauncherLost
