"""Gives the answer to an input, and is the one place that says whether that answer counts.

It counts if the input is valid and the reference ends well on it. More is asked in two cases:

- A stranger's C or C++ reference, and any whose answer will be stored as a new case, must not
  overflow, index out of bounds or meet another of its `traps`. It was accepted on tests that may
  be gentler than this input.
- In a problem that `doubts_inputs`, the validator may allow more than the site's tests did. So
  every reference must pass within the limits, with time to spare if the judge made the input up,
  and they must agree, on something other than a stand-in for infinity.

A stranger's reference is run in the build that stops at an overflow. The plain build is made only
if that one fails, which saves a first run a compile.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache

from judge._jury.checkers.check import check
from judge._jury.draws import Draw, MadeBy
from judge._jury.functions import SECONDS
from judge._jury.jury import Jury
from judge._jury.programs import LIMITS, error_for, failure_of, jury_program, output_of
from judge._jury.validators import own_validation
from judge._model.errors import InputError, JudgeError, Overflowed, Stalled, Unsure
from judge._model.problem import Allowance, Command
from judge._model.runs import Limits, Stop, Verdict
from judge._model.text import Msg
from judge._programs.languages.table import language_named
from judge._programs.outcomes import execute
from judge._programs.sanitizers import FLAGS_BY_TRAP, TRAP_EPILOGUE, TRAP_FLAGS

# A right program may be slower than the reference, and the site's tests gentler than ours.
_SHARE_OF_THE_LIMIT = 0.6
_INFINITIES = [
    b"%d" % number
    for number in (10**9 + 7, 10**9 + 9, 987654321, 0x3F3F3F3F, 0x7F7F7F7F, 2**31 - 1, 2**63 - 1)
]
_WIDE_TYPE = re.compile(rb"long|int64|int128|double|size_t")
MADE_UP_GROUP = "extreme"  # of a suite
MAY_BE_HARSH = Msg(
    "The judge made this input up, as far as the problem's validator allows, and the reference "
    "passes it. The site's own tests may be gentler."
)
# Another program that gives answers. It takes an input, whether a warm run will do, and seconds.
StandIn = Callable[[bytes, bool, float], bytes]


@cache
def _trapping_build(reference: Command) -> Command | None:
    """Builds a reference to stop at each of its traps, if its language needs that."""
    added = [*TRAP_FLAGS, *(flag for trap in reference.traps for flag in FLAGS_BY_TRAP[trap])]
    flag_sets = tuple((*flags, *added) for flags in reference.flag_sets or [()])
    trapping = replace(reference, flag_sets=flag_sets, epilogue=TRAP_EPILOGUE)
    try:
        named = language_named(reference.language) if reference.language else None
        if not (named or jury_program(reference).language).kind.has_sanitizers:
            return None
        jury_program(trapping)
    except JudgeError:  # the plain build is the one to be blamed, if it fails too
        return None
    return trapping


def first_build(reference: Command) -> Command:
    """Gives the build of a stranger's reference that is run first, and is often the only one."""
    return _trapping_build(reference) or reference


def _clean_output(reference: Command, data: bytes, limits: Limits) -> bytes | None:
    """Gives the output of the build that stops at an overflow, if there is one and it ends well."""
    if not (trapping := _trapping_build(reference)):
        return None
    outcome = execute(jury_program(trapping), data, limits, reference.args, role="checked")
    return outcome.run.output if outcome.verdict is Verdict.AC else None


def overflows(reference: Command, data: bytes) -> bool:
    """Says whether a reference overflows on an input, or meets another of its traps."""
    trapping = _trapping_build(reference)
    if not trapping:
        return False
    outcome = execute(jury_program(trapping), data, LIMITS, reference.args, role="checked")
    return outcome.verdict is Verdict.RE and not outcome.is_stack_overflow


def prints_infinity(data: bytes, answer: bytes) -> bool:
    """Says whether an answer holds a number that programs use for "none", and its input does not.

    The input then breaks a promise of the statement, such as that there is always a path.
    """
    printed = (each for each in _INFINITIES if each in answer)
    return any(re.search(rb"\b%b\b" % each, answer) and each not in data for each in printed)


def fills_a_buffer(reference: Command, data: bytes) -> bool:
    """Says whether a word is just as long as a reference's buffer, with no room for its end.

    The library then cuts the word short or writes past the buffer, and no trap sees either.
    """
    lengths = set(re.findall(rb"\bchar\s+\w+\[(\d+)\]\s*[;,]", reference.path.read_bytes()))
    return bool(lengths) and b"%d" % max(map(len, data.split()), default=0) in lengths


def reads_too_narrowly(reference: Command, data: bytes) -> bool:
    """Says whether an input has a 64-bit number, and a C or C++ reference has no type for one.

    The library then reads another number in its place, and no trap sees that.
    """
    if not _trapping_build(reference) or _WIDE_TYPE.search(reference.path.read_bytes()):
        return False
    return any(int(each[0]) >= 2**32 for each in re.finditer(rb"\b[1-9]\d{9,18}\b", data))


class Oracle:
    """The problem's references, or a `stand_in` for them such as the program of --against."""

    def __init__(self, jury: Jury, stand_in: StandIn | None = None, stores: bool = False) -> None:
        """With `stores`, the answers are for new cases that will be kept."""
        self.jury, self._stand_in = jury, stand_in
        references = jury.problem.answers.references
        self._programs = [each for each in references if isinstance(each, Command)]
        self._checks_overflow = stores or jury.problem.doubts_reference
        self._is_strangers = bool(
            self._programs and jury.problem.doubts_reference and not jury.problem.interactor
        )

    @property
    def can_answer(self) -> bool:
        """Says whether anything can give the answer to a new input."""
        return bool(self._stand_in) or self.jury.problem.can_answer

    def prepare(self) -> None:
        """Builds what is needed, so that no budget is spent on that later."""
        self.jury.prepare()
        if self._stand_in or not self._programs:
            return
        first = first_build(self._programs[0]) if self._checks_overflow else self._programs[0]
        jury_program(first)
        if not self._is_strangers:
            jury_program(self._programs[0])

    def _first_without_overflow(self, data: bytes) -> Command:
        """Chooses the reference to believe on an input, or raises Overflowed."""
        for reference in self._programs:
            if not overflows(reference, data):
                return reference
        cause = Msg(
            "{name} overflows, indexes out of bounds or misreads the input",
            name=str(self._programs[0]),
        )
        raise Overflowed(cause)

    def answer(self, data: bytes, warm: bool = False, seconds: float = SECONDS) -> bytes:
        """Gives an answer that is good enough for a pass. A failure needs `doubt_about` too.

        Raises Unsure, OutOfResources if it takes too much, or JudgeError if the reference fails.
        """
        if self._stand_in:
            return self._stand_in(data, warm, seconds)
        if self._is_strangers:
            answer = _clean_output(self._programs[0], data, replace(LIMITS, seconds=seconds))
            if answer is not None:
                return answer
        answer = self.jury.solve(data, seconds)
        if not (self._checks_overflow and self._programs) or self.jury.problem.interactor:
            return answer
        reference = self._first_without_overflow(data)
        is_first = reference is self._programs[0]
        return answer if is_first else output_of(reference, data, seconds=seconds)

    def _limits_for(self, reference: Command, drawn: Draw) -> Limits:
        """Gives the limits that a submission in a reference's language would have."""
        problem, language = self.jury.problem, jury_program(first_build(reference)).language
        limits = problem.site.allowances.get(language.id, Allowance()).apply(problem.limits)
        share = 1 if drawn.made_by is MadeBy.AUTHOR else _SHARE_OF_THE_LIMIT
        return replace(limits, seconds=limits.seconds * share, output_mb=LIMITS.output_mb)

    def _within_limits(self, reference: Command, drawn: Draw) -> bytes:
        """Runs a reference as a submission would be, and raises unless it ends well."""
        limits = self._limits_for(reference, drawn)
        outcome = execute(jury_program(reference), drawn.data, limits, role=str(reference))
        if outcome.run.stop is Stop.WALL:
            raise error_for(reference, outcome)
        if outcome.verdict is not Verdict.AC:
            raise Unsure(failure_of(reference, outcome))
        return outcome.run.output

    def _validate(self, drawn: Draw) -> None:
        """Validates an author's input, which is put off until it matters. Raises Unsure."""
        for validator in self.jury.problem.inputs.validators:
            if isinstance(validator, Command):
                jury_program(validator)  # one that does not compile must not drop every failure
        try:
            if drawn.made_by is MadeBy.AUTHOR:
                own_validation(self.jury.functions, drawn.data)
        except InputError as error:
            raise Unsure(Msg("{reason}", reason=error.cause)) from None
        except Stalled:
            raise
        except JudgeError as error:  # it crashed, or took too long
            raise Unsure(error.message) from None

    def _agreed_answer(self, drawn: Draw) -> bytes:
        """Gives the answer that every reference has, or raises Unsure."""
        self._validate(drawn)
        if not self._programs:
            return b""
        jury, data, reference = self.jury, drawn.data, self._programs[0]
        answer = _clean_output(reference, data, self._limits_for(reference, drawn))
        if answer is None:  # it overflowed, or its checks made it too slow
            answer = self._within_limits(reference, drawn)
            reference = self._first_without_overflow(data)
            if reference is not self._programs[0]:
                answer = self._within_limits(reference, drawn)
        if jury.problem.answers.checker and check(jury, data, answer, answer)[0] is not Verdict.AC:
            raise Unsure(Msg("the checker does not accept {name}", name=str(reference)))
        if drawn.made_by is not MadeBy.AUTHOR and prints_infinity(data, answer):
            raise Unsure(Msg("{name} prints its stand-in for infinity", name=str(reference)))
        if drawn.made_by is not MadeBy.AUTHOR and fills_a_buffer(reference, data):
            raise Unsure(Msg("{name} has no room for the longest word", name=str(reference)))
        if drawn.made_by is not MadeBy.AUTHOR and reads_too_narrowly(reference, data):
            raise Unsure(Msg("{name} has no type for so large a number", name=str(reference)))
        self._require_agreement(drawn, reference, answer)
        return answer

    def _require_agreement(self, drawn: Draw, reference: Command, answer: bytes) -> None:
        """Raises Unsure unless the other references give the same answer.

        On streams, a second opinion from a repository of solutions may abstain, or be outvoted.
        """
        agreeing, outvoted = 1, []
        for other in (each for each in self._programs if each is not reference):
            is_opinion = other.is_accepted_program and not other.calls
            try:
                output = _clean_output(other, drawn.data, self._limits_for(other, drawn))
                output = self._within_limits(other, drawn) if output is None else output
            except Unsure:
                if is_opinion:
                    continue
                raise
            if check(self.jury, drawn.data, answer, output)[0] is Verdict.AC:
                agreeing += 1
            elif not overflows(other, drawn.data):
                outvoted.append(other)
        is_vetoed = any(each.calls or not each.is_accepted_program for each in outvoted)
        if outvoted and (is_vetoed or len(outvoted) >= agreeing):
            other = outvoted[-1]
            raise Unsure(Msg("{one} and {other} disagree", one=str(reference), other=str(other)))

    def sure_answer(self, drawn: Draw, seconds: float = SECONDS) -> bytes:
        """Gives an answer that a verdict can rest on. It raises as `answer` does."""
        if self.jury.problem.provenance.doubts_inputs and self._programs:
            return self._agreed_answer(drawn)
        return self.answer(drawn.data, seconds=seconds)

    def is_fair_on_time(self, drawn: Draw) -> bool:
        """Says whether a reference keeps to the limits on a valid input, whatever it prints."""
        for reference in self._programs:
            with suppress(Unsure, Stalled):
                self._within_limits(reference, drawn)
                return True
        return False

    def reference_ms(self, data: bytes) -> float | None:
        """Times the first reference on an input, if it is a program and ends well."""
        for reference in self._programs[:1]:
            limits = replace(LIMITS, seconds=self.jury.problem.limits.seconds)
            program = jury_program(first_build(reference) if self._is_strangers else reference)
            outcome = execute(program, data, limits, reference.args, role="checked")
            if outcome.verdict is Verdict.AC:
                return outcome.run.cpu_ms
        return None

    def doubt_about(self, drawn: Draw) -> Msg | None:
        """Says why a failure on an input should not count, although `answer` gave an answer."""
        try:
            if self.jury.problem.provenance.doubts_inputs:
                self._agreed_answer(drawn)
        except (Unsure, Stalled) as error:
            return error.message
        return None
