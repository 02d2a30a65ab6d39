"""Notices a C or C++ reference that overflows, or indexes out of bounds, on its way to an answer.

A collection's reference was accepted on the site's tests, which may be gentler than its own
generator. It is run a second time, from a build that stops at such a fault.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from judge._jury.programs import LIMITS, jury_program
from judge._model.errors import JudgeError, Unsure
from judge._model.problem import Command, Problem
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._programs.outcomes import execute

_TRAPS = (
    "-fsanitize=signed-integer-overflow,shift-exponent,bounds,object-size",
    "-fsanitize=integer-divide-by-zero,float-cast-overflow",
    "-fsanitize-undefined-trap-on-error",
    "-D_GLIBCXX_ASSERTIONS",
    "-O1",
)
RANGE_UNTESTED = Msg(
    "The reference overflows, or indexes out of bounds, on some valid inputs. Its answers to those "
    "do not count, so that part of the range is untested."
)


class Overflowed(Unsure):
    """Every reference overflows on an input, or indexes out of bounds."""


@cache
def checked_build(reference: Command) -> Command | None:
    """Builds a reference to stop at an overflow or a bad index, if its language needs that."""
    checked = replace(
        reference, flag_sets=tuple((*flags, *_TRAPS) for flags in reference.flag_sets or [()])
    )
    try:
        if not jury_program(reference).language.kind.has_sanitizers:
            return None
        jury_program(checked)
    except JudgeError:  # the plain build is the one to be blamed, if it fails too
        return None
    return checked


def overflows(reference: Command, data: bytes) -> bool:
    """Says whether a reference overflows on an input, or indexes out of bounds."""
    checked = checked_build(reference)
    if not checked:
        return False
    outcome = execute(jury_program(checked), data, LIMITS, reference.args, role="checked")
    return outcome.verdict is Verdict.RE and not outcome.is_stack_overflow


def references_of(problem: Problem) -> Iterator[Command]:
    """Yields the problem's references that are programs, the main one first."""
    for reference in (problem.answers.reference, *problem.answers.other_references):
        if isinstance(reference, Command):
            yield reference


def overflow_of(reference: object) -> Overflowed:
    """Makes the error for an input on which the reference cannot be believed."""
    return Overflowed(Msg("{name} overflows, or indexes out of bounds", name=str(reference)))
