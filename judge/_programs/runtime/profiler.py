"""Samples a Python submission, beneath bootstrap.py. See ../profiles.py, which reads the report.

A handler in Python runs only between some instructions, and would charge a search of a list to the
next line. So `faulthandler` writes the stack at once, and the handler then adds the rest.
"""

import faulthandler
import os
import resource
import signal
import sys
from collections import deque
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PERIOD_SECONDS, SAMPLES_BETWEEN_LOOKS = 0.002, 8
MOST_ITEMS, MOST_DEPTH = 1000, 300_000
CONTAINERS = (list, tuple, set, dict, deque, str)
REPORT = os.open("banrye-report", os.O_WRONLY | os.O_CREAT | os.O_APPEND)


def say(*words: object) -> None:
    """Writes a row of the report."""
    os.write(REPORT, ("\t".join(map(str, words)) + "\n").encode(errors="replace"))


def last_items(value: "Any", count: int) -> "list[Any]":
    """Gives a container's newest items."""
    items = value.values() if isinstance(value, dict) else value
    return list(islice(items if isinstance(value, set) else reversed(items), count))


def size_of(value: "Any", levels: int = 3) -> int:
    """Estimates the bytes that a value holds, from a few of its items."""
    if isinstance(value, int) and -5 <= value <= 256:  # Python shares these
        return 0
    size = sys.getsizeof(value)
    if levels and isinstance(value, CONTAINERS) and value and not isinstance(value, str):
        items = last_items(value, 8)
        distinct = {id(item): item for item in items}
        if len(distinct) > 1 or len(value) == 1:
            size += len(value) * sum(size_of(each, levels - 1) for each in items) // len(items)
    return size


def has_repeats(value: "Any") -> bool:
    """Says whether a list or a queue of cells or states holds most of its newest many times."""
    items = last_items(value, MOST_ITEMS) if isinstance(value, (list, deque)) else []
    is_of_states = all(isinstance(each, (tuple, list)) and len(each) < 6 for each in items)
    if len(items) < MOST_ITEMS or not (is_of_states or isinstance(value, deque)):
        return False
    return 4 * len(set(map(repr, items))) < len(items)


class Profiler:
    """Watches the code of one file."""

    def __init__(self, file: str) -> None:
        self.file, self.samples, self.depth, self.deepest = file, 0, 0, 0

    def after_sample(self, _: int, frame: "Any") -> None:
        """Reports the peak memory, and now and then the containers that are in sight."""
        say("peak", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
        self.samples += 1
        if self.samples % SAMPLES_BETWEEN_LOOKS != 1:
            return
        signal.setitimer(signal.ITIMER_PROF, 0)
        for _ in range(4):
            if frame and frame.f_code.co_filename == self.file:
                self.report_containers({**frame.f_globals, **frame.f_locals})
            frame = frame and frame.f_back
        signal.setitimer(signal.ITIMER_PROF, PERIOD_SECONDS, PERIOD_SECONDS)

    def report_containers(self, names: "dict[str, Any]") -> None:
        """Reports each long container: its type, size, length, a row's length, and any repeats."""
        for name, value in names.items():
            if isinstance(value, CONTAINERS) and len(value) > 20 and name.isidentifier():
                [item] = last_items(value, 1)
                width = len(item) if isinstance(item, list) else 0
                facts = size_of(value) // 1024, len(value), width, int(has_repeats(value))
                say("value", name, type(value).__name__, *facts)

    def on_call(self, frame: "Any", event: str, _: object) -> None:
        """Counts how deep the calls go, and reports each time that has grown by a tenth."""
        self.depth += (event == "call") - (event == "return")
        if event == "call" and self.depth > self.deepest * 1.1:
            caller = frame.f_back
            if frame.f_code.co_filename == self.file == caller.f_code.co_filename:
                self.deepest = self.depth
                say("depth", self.depth, caller.f_lineno, frame.f_code.co_name)
            if self.depth > MOST_DEPTH:
                os._exit(1)


def observe(file: str, mode: str) -> None:
    """Starts to watch: for depth with the recursion limit lifted, or else by sampling."""
    profiler = Profiler(file)
    if mode == "depth":
        sys.setrecursionlimit(2 * MOST_DEPTH)
        sys.setrecursionlimit = lambda limit: None
        sys.setprofile(profiler.on_call)
        return
    signal.signal(signal.SIGPROF, profiler.after_sample)
    faulthandler.register(signal.SIGPROF, REPORT, all_threads=False, chain=True)
    signal.setitimer(signal.ITIMER_PROF, PERIOD_SECONDS, PERIOD_SECONDS)
    __import__("atexit").register(signal.setitimer, signal.ITIMER_PROF, 0)
