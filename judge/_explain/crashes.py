"""Reads the line and the cause of a Python or Java crash from what the runtime printed."""

import re

from judge._explain.inquiry import Inquiry
from judge._model.results import FaultyLine, Trial
from judge._model.runs import Verdict
from judge._model.text import Msg, clip
from judge._programs.adapt.pasted import source_text
from judge._programs.program import Program

_JAVA_FRAME = r"\bat (?!java\.|jdk\.|sun\.|Banrye)[\w.$<>]+\(.+?\.java:(\d+)\)"
_EXCEPTION = re.compile(
    r"(?m)^(?:Exception in thread \".*\" |Caused by: )?(?:\w+\.)*(\w+(?:Error|Exception)\b.*)"
)
_INPUT_ENDED = Msg("it reads past the end of the input")
# The first pattern that matches an exception's line gives the cause. Its groups fill in the cause.
_CAUSES = {
    r"OutOfBoundsException: Index (?P<index>-?\d+) out of bounds for length (?P<length>\d+)": Msg(
        "index {index} is outside an array or a list of length {length}"
    ),
    r"IndexError: pop|EmptyStack|(?:arg is an empty sequence|iterable argument is empty)": Msg(
        "it takes an item from something that is empty"
    ),
    r"IndexError|OutOfBoundsException": Msg("an index is outside the list or the string"),
    r"KeyError: (?P<key>.*)": Msg("the key {key} is not in the dictionary or the set"),
    r"ZeroDivisionError|/ by zero": Msg("it divides by zero"),
    r"EOFError|base 10: b?''|NumberFormatException: (?:Cannot parse )?null": _INPUT_ENDED,
    r"(?:int\(\) with base 10|string to float|For input string): (?P<text>.*)": Msg(
        "it reads {text} as a number of a kind that it is not"
    ),
    r"InputMismatchException": Msg("the next word of the input is not of the type that it reads"),
    r"NoSuchElementException": Msg(
        "it reads past the end of a line or of the input, or from an empty queue"
    ),
    r"(?:not enough|too many) values to unpack": Msg(
        "the number of values differs from the number of names"
    ),
    r"UnboundLocalError: .*?'(?P<name>\w+)'": Msg(
        "{name} is used before this function sets it; if it is the outer one, declare it global"
    ),
    r"NameError: name '(?P<name>\w+)'": Msg("the name {name} has no value here"),
    r"NullPointerException|'NoneType' object": Msg("it uses a value that is null or None"),
    r"ValueError: .*not (?:in list|found)": Msg("it looks for an item that is not there"),
    r"TypeError: (?P<said>.*)": Msg("a value has the wrong type ({said})"),
    r"Exceeds the limit \(\d+ digits\)": Msg(
        "the number has more digits than Python converts; sys.set_int_max_str_digits(0) lifts that"
    ),
    r"NegativeArraySize": Msg("it makes an array of a negative size"),
    r"ConcurrentModification|changed size during|mutated during": Msg(
        "it changes a collection while it loops over it"
    ),
    r"Comparison method violates": Msg("its comparison for sorting contradicts itself"),
    r"RecursionError|StackOverflowError": Msg("the recursion goes too deep"),
}


def line_in_traceback(trial: Trial, program: Program) -> int | None:
    """Gives the line of the user's source at which a Python or a Java traceback stops."""
    errors = trial.outcome.run.errors.decode(errors="replace")
    if program.language.family == "python":
        name = re.escape(program.recipe.source.name)
        lines = re.findall(rf'File "(?:.*/)?{name}", line (\d+)', errors)[-1:]
    else:
        lines = re.findall(_JAVA_FRAME, errors.rpartition("Caused by: ")[2])
    return int(lines[0]) if lines else None


def _cause_of(exception: str) -> Msg | str:
    """Puts an exception into plain words."""
    for pattern, cause in _CAUSES.items():
        if found := re.search(pattern, exception):
            return Msg(
                cause.template, **{name: clip(it, 80) for name, it in found.groupdict().items()}
            )
    return clip(exception, 200)


def crash_line(trial: Trial, program: Program) -> FaultyLine | None:
    """Gives the line and the cause of a Python or a Java crash."""
    if trial.verdict is not Verdict.RE or program.language.family not in ("python", "java"):
        return None
    line, lines = (
        line_in_traceback(trial, program),
        source_text(program.recipe.source.data).split("\n"),
    )
    exceptions = _EXCEPTION.findall(trial.outcome.run.errors.decode(errors="replace"))
    if not (line and exceptions) or line > len(lines):
        return None
    return FaultyLine(line, clip(lines[line - 1].strip(), 200), _cause_of(exceptions[-1]))


def is_fault_of_its_line(trial: Trial) -> bool:
    """Says whether a crash is of a kind that is mended where it happens.

    A bad index or a missing name is usually mended where the array or the name is made.
    """
    kinds = rb"TypeError|ValueError|ZeroDivision|AttributeError|NumberFormat|Mismatch|Arithmetic"
    return bool(re.search(kinds, trial.outcome.run.errors))


def find_crash_line(inquiry: Inquiry) -> Inquiry:
    """Adds the line of a Python or a Java crash to a finding."""
    line = crash_line(inquiry.smallest, inquiry.runner.program)
    return inquiry.found(faulty_line=line) if line else inquiry
