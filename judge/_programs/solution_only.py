"""Recognises a source that is only a function, on a problem whose programs read input."""

import re

from judge._model.text import Msg
from judge._programs.adapt.lexing import code_only, without_comments
from judge._programs.adapt.pasted import source_text
from judge._programs.recipes import Source

_READS_NO_INPUT = Msg(
    "It only defines a function, as on Programmers or LeetCode, and reads no input. Save the "
    "statement as README.md in a folder, and name that folder as the problem."
)
_SOLUTION = re.compile(r"\bsolution\s*+\(|\bclass\s++Solution\b")
_SOLUTION_IN_SCRIPT = re.compile(
    r"(?m)^(?:(?:def|function)\s++solution|(?:const|let|var)\s++solution\s*+=\s*+(?:function\s*+)?)"
    r"\s*+(?:\(([^)]{0,500}+)|(\w++)\s*+=>)|^class\s++Solution\b"
)
# Every way to standard input in Python and JavaScript goes through one of these words.
_WAYS_TO_READ = {
    *("input", "raw_input", "stdin", "__stdin__", "open", "fileinput", "FileIO", "fdopen", "read"),
    *("require", "process", "readline", "readFileSync", "readSync", "fs", "exec", "eval"),
}


def without_main(source: Source) -> Msg | None:
    """Explains a compiled source that is known to lack a main function, if it has `solution`."""
    code = code_only(source_text(source.data), source.language.family)
    return _READS_NO_INPUT if _SOLUTION.search(code) else None


def script_notes(source: Source) -> list[Msg]:
    """Gives a note for a script that defines `solution` and has no way to read its input."""
    if not source.language.kind.adapts_as_it_runs or source.own.files:
        return []
    text = source_text(source.data)
    if "olution" not in text:
        return []
    defined = _SOLUTION_IN_SCRIPT.search(code_only(text, source.language.family))
    if not defined:
        return []
    parameters = set(re.findall(r"\w+", defined[1] or defined[2] or ""))
    # Strings are searched too, since an f-string or a template may hold the call.
    words = re.findall(r"\w+", without_comments(text, source.language.family))
    is_called = max(words.count("solution"), words.count("Solution")) > 1
    if is_called and not parameters:  # the problem may have no input
        return []
    ways = _WAYS_TO_READ if is_called else _WAYS_TO_READ - parameters
    return [_READS_NO_INPUT] if ways.isdisjoint(words) else []
