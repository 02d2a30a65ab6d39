"""Runs a C or C++ crash again under AddressSanitizer and UBSan, to find the line at fault."""

import re
from dataclasses import replace

from judge._explain.inquiry import Inquiry
from judge._model.problem import opened
from judge._model.results import FaultyLine
from judge._model.runs import Verdict
from judge._model.text import Msg, clip
from judge._programs.adapt.pasted import source_text
from judge._programs.sanitizers import CRASH_FLAGS, fault_in, first_fault

_BAD_INDEX = re.compile(r"index (-?\d+) out of bounds for type '(.*?)'")
_CAUSES = {
    "stack-overflow": Msg("stack overflow: recursion too deep, or a local array too large"),
    "overflow|underflow|insufficient space": Msg("it reads or writes outside an array"),
    "use-after|double-free": Msg("it uses memory that has been freed or is out of scope"),
    "division by zero|^FPE": Msg("arithmetic fault, such as division by zero"),
    "reached the end of a value-returning": Msg("the function ends without returning a value"),
    "null pointer|^SEGV on unknown address 0x0{9}": Msg(
        "it uses a null pointer, as with an empty container or a scanf without &"
    ),
    "^SEGV": Msg("segmentation fault: a bad index or pointer"),
    "^ABRT": Msg("aborted: a failed assertion, an uncaught exception or a damaged heap"),
}


def _cause_of(report: str) -> Msg | str:
    """Puts the first line of a sanitizer's report into plain words."""
    if index := _BAD_INDEX.search(report):
        return Msg("index {index} is outside the array ({kind})", index=index[1], kind=index[2])
    known = (cause for pattern, cause in _CAUSES.items() if re.search(pattern, report))
    return next(known, clip(report, 200))


def find_faulty_line(inquiry: Inquiry) -> Inquiry:
    """Asks the sanitizers where a C or C++ program crashes."""
    runner, trial = inquiry.runner, inquiry.smallest
    is_c = runner.program.language.kind.has_sanitizers
    if not is_c or trial.verdict is not Verdict.RE or inquiry.problem.interactor:
        return inquiry
    recipe = runner.setup.recipe
    data = opened(inquiry.case.input) if inquiry.finding.is_given_case else trial.input
    if recipe.sanitize:
        fault = fault_in(trial.outcome.run.errors, recipe.source.name)
    else:
        fault = first_fault(recipe, CRASH_FLAGS, data, runner.setup.limits)
    lines = source_text(recipe.source.data).split("\n")
    if not fault or not fault.line or fault.line > len(lines):
        return inquiry
    overflowed = trial.outcome.is_stack_overflow
    sanitized_overflowed = fault.said.startswith("stack-overflow")
    if sanitized_overflowed and not overflowed:
        return inquiry  # the sanitizers' own larger frames filled the stack
    text = clip(lines[fault.line - 1].strip(), 200)
    inquiry = inquiry.found(faulty_line=FaultyLine(fault.line, text, _cause_of(fault.said)))
    if overflowed and not sanitized_overflowed:
        # The stack ran out only because of what went wrong on that line.
        reason = Msg("crashed after a fault on line {line}", line=fault.line)
        outcome = replace(trial.outcome, reason=reason, is_stack_overflow=False)
        inquiry = inquiry.found(smallest=replace(trial, outcome=outcome))
        return replace(inquiry, failure=replace(inquiry.failure, reason=reason))
    return inquiry
