"""Traces a Python submission beneath bootstrap.py, in the rows that ../../_tracing/ reads."""

import os
import sys
from collections import deque
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_EVENTS, MOST_TEXT, SHORT_LIST = 12000, 3000, 12
MOST_ITEMS = (1100, 1100, 32, 10, 5)  # that are looked at along each axis, by the number of axes
CO_NEWLOCALS = 2  # a flag of a function's code, which a class's body lacks
REPORT = os.open("banrye-report", os.O_WRONLY | os.O_CREAT | os.O_APPEND)


def say(*words: object) -> None:
    """Writes a row of the report."""
    os.write(REPORT, ("\t".join(map(str, words)) + "\n").encode(errors="replace"))


def rank_of(value: "Any") -> int:
    """Counts the axes of a table, by its last row."""
    rank = 0
    while isinstance(value, list) and value and rank < len(MOST_ITEMS) - 1:
        value, rank = value[-1], rank + 1
    return rank


def listed(texts: "list[str]", length: int) -> str:
    """Joins items. If the rest of a long list is all alike, it is one item and an ellipsis."""
    kept = len(texts)
    while length > SHORT_LIST and kept > 1 and texts[kept - 1] == texts[kept - 2]:
        kept -= 1
    return ", ".join(texts[:kept]) + ("..." if kept < len(texts) else ", ..." * (kept < length))


def shown(value: "Any", rank: int, level: int = 0) -> str:
    """Shows a value, and runs none of the program's own code to do so. Gives "?" if it cannot."""
    kind, most = type(value), MOST_ITEMS[max(rank, min(level + 1, 3))]
    if kind in (str, bytes):
        return repr(value[:200]) + "..." * (len(value) > 200)
    if kind in (int, float, bool, range, complex) or value is None:
        return repr(value) if kind is not int or value.bit_length() < 1000 else "(a huge number)"
    if level > 4:
        return "..."
    if isinstance(value, dict):
        pairs = islice(dict.items(value), most)
        texts = [f"{shown(k, 1, level + 1)}: {shown(v, 1, level + 1)}" for k, v in pairs]
        return "{" + listed(texts, len(value)) + "}"
    if isinstance(value, (list, deque, tuple, set, frozenset, bytearray)):
        brackets = "()" if isinstance(value, tuple) else "{}" if kind in (set, frozenset) else "[]"
        texts = [shown(each, rank, level + 1) for each in islice(value, most)]
        return brackets[0] + listed(texts, len(value)) + brackets[1]
    if kind.__module__ in ("__main__", "__solution__", "_banrye_call") and hasattr(
        value, "__dict__"
    ):
        fields = (f"{name}: {shown(each, 2, level + 2)}" for name, each in vars(value).items())
        return "{" + ", ".join(fields) + "}"
    return "?"


class Tracer:
    """Follows the code of one file."""

    def __init__(self, file: str, quota: int) -> None:
        self.file, self.quota, self.events = file, quota, 0
        self.counts: dict[tuple[str, int], int] = {}
        self.lines: list[int] = []  # the last that each running function ran
        self.texts: list[dict[str, str]] = [{}]  # of the globals, and then of each one's locals

    def event(self, kind: str, line: int, function: str = "") -> bool:
        """Writes a step, a call or what follows a line, unless that has had its share of them."""
        count = self.counts[kind, line] = self.counts.get((kind, line), 0) + 1
        if count > self.quota:
            if count == self.quota + 1:
                say("folded", line)
            return False
        self.events += 1
        if self.events > MOST_EVENTS:
            say("cut")
            sys.settrace(None)
            return False
        if sys.stdout and not getattr(sys.stdout, "closed", True):
            sys.stdout.flush()
        say(kind, line, len(self.lines), os.lseek(1, 0, os.SEEK_CUR), function)
        return True

    def report_changes(self, frame: "Any") -> None:
        """Writes the variables that this code names, and that differ from when last seen."""
        code, local = frame.f_code, frame.f_locals
        is_function = local is not frame.f_globals
        names = (*code.co_varnames, *code.co_cellvars, *code.co_freevars, *code.co_names)
        for name in dict.fromkeys(names):
            is_local = is_function and name in local
            values, texts = (
                (local, self.texts[-1]) if is_local else (frame.f_globals, self.texts[0])
            )
            if name in values and not name.startswith("__"):
                text = shown(values[name], rank_of(values[name]))[:MOST_TEXT]
                if text != texts.get(name, "?"):
                    texts[name] = text
                    say("value", name if is_local else f"^{name}", text)

    def on_call(self, frame: "Any", _: str, __: object) -> "Any":
        """Follows a function or the module, though not a comprehension or a class's body."""
        code = frame.f_code
        is_function = code.co_flags & CO_NEWLOCALS and not code.co_name.startswith("<")
        if code.co_filename != self.file or not (is_function or code.co_name == "<module>"):
            return None
        self.lines.append(0)
        self.texts.append({})
        if is_function and self.event("call", frame.f_lineno, code.co_name):
            self.report_changes(frame)
        return self.on_line

    def on_line(self, frame: "Any", event: str, result: object) -> "Any":
        """Reports what the last line did, and which comes next."""
        if self.events > MOST_EVENTS:
            return None
        if event != "exception" and self.lines[-1] and self.event("after", self.lines[-1]):
            self.report_changes(frame)
            if event == "return" and result is not None:
                say("value", "return", shown(result, rank_of(result))[:MOST_TEXT])
        if event == "line":
            self.lines[-1] = frame.f_lineno
            self.event("step", frame.f_lineno)
        elif event == "return":
            del self.lines[-1], self.texts[-1]
        return self.on_line


def observe(file: str, quota: str) -> None:
    """Starts to trace, with at most so many steps of any one line."""
    tracer = Tracer(file, int(quota))
    __import__("threading").settrace(tracer.on_call)
    sys.settrace(tracer.on_call)
