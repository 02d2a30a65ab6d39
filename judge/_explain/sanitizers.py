"""Runs a C or C++ crash again under AddressSanitizer and UBSan, to find the line at fault."""

import re
from dataclasses import replace

from judge._explain.inquiry import Inquiry
from judge._judging.settings import SANITIZED, Setup
from judge._model.data import Data
from judge._model.problem import opened
from judge._model.results import FaultyLine, Trial
from judge._model.runs import Verdict
from judge._model.text import Msg, clip
from judge._programs.adapt.pasted import source_text
from judge._programs.builds import build
from judge._programs.outcomes import execute
from judge._programs.program import CompileError
from judge._programs.recipes import Source

# Contest programs often do these harmlessly, and they would stop the run short of its crash.
_HARMLESS = "-fno-sanitize=signed-integer-overflow,shift,alignment"
_REPORT = re.compile(r"runtime error: (.*)|ERROR: AddressSanitizer: (\S+.*)")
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


def _sanitized_errors(setup: Setup, trial: Trial, data: Data) -> bytes:
    """Gives what the program says on the trial's input when it is built with the sanitizers."""
    if setup.recipe.sanitize:
        return trial.outcome.run.errors
    site = setup.recipe.site
    flags = {name: (*site.flags.get(name, ()), _HARMLESS) for name in ("c", "cpp")}
    try:
        program = build(replace(setup.recipe, site=replace(site, flags=flags), sanitize=True))
    except CompileError:  # the sanitizers' libraries are not installed
        return b""
    limits = SANITIZED.apply(setup.limits)
    # The stack has to end before the memory does, or endless recursion gets no report.
    return execute(program, data, replace(limits, stack_mb=limits.memory_mb // 4)).run.errors


def _line_in_report(errors: str, start: int, source: Source) -> tuple[int, str] | None:
    """Finds the number and text of the user's first line in the report that begins at `start`."""
    first_stack = errors[errors.rfind("\n", 0, start) + 1 :].partition("\n\n")[0]
    place = re.search(rf"(?m)(?:^|[ /]){re.escape(source.name)}:(\d+)", first_stack)
    lines = source_text(source.data).split("\n")
    if not place or not 0 < int(place[1]) <= len(lines):
        return None
    return int(place[1]), clip(lines[int(place[1]) - 1].strip(), 200)


def find_faulty_line(inquiry: Inquiry) -> Inquiry:
    """Asks the sanitizers where a C or C++ program crashes."""
    runner, trial = inquiry.runner, inquiry.smallest
    is_c = runner.program.language.kind.has_sanitizers
    if not is_c or trial.verdict is not Verdict.RE or inquiry.problem.interactor:
        return inquiry
    data = opened(inquiry.case.input) if inquiry.finding.is_given_case else trial.input
    errors = _sanitized_errors(runner.setup, trial, data).decode(errors="replace")
    report = _REPORT.search(errors)
    place = report and _line_in_report(errors, report.start(), runner.setup.recipe.source)
    if not report or not place:
        return inquiry
    said = report[1] or report[2]
    overflowed = trial.outcome.is_stack_overflow
    sanitized_overflowed = said.startswith("stack-overflow")
    if sanitized_overflowed and not overflowed:
        return inquiry  # the sanitizers' own larger frames filled the stack
    inquiry = inquiry.found(faulty_line=FaultyLine(*place, _cause_of(said)))
    if overflowed and not sanitized_overflowed:
        # The stack ran out only because of what went wrong on that line.
        reason = Msg("crashed after a fault on line {line}", line=place[0])
        outcome = replace(trial.outcome, reason=reason, is_stack_overflow=False)
        inquiry = inquiry.found(smallest=replace(trial, outcome=outcome))
        return replace(inquiry, failure=replace(inquiry.failure, reason=reason))
    return inquiry
