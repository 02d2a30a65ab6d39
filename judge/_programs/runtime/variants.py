"""Runs the edited Python source that is in the choice file. See ../../_source/instrument/.

It takes the place of a submission beneath bootstrap.py, which forks it for each input.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

posix: "Any" = __import__("posix")
signal: "Any" = __import__("_signal")
SOURCE = "banrye_source.py"
OUT_OF_STEPS = 97
seen: "set[int]" = set()
steps = most_steps = 0


def trace(frame: "Any", event: str, argument: object) -> "Any":
    """Reports each line of the source when it is first run, and now and then the steps."""
    global steps
    if frame.f_code.co_filename != SOURCE:
        return None
    if event == "line" and frame.f_lineno not in seen:
        seen.add(frame.f_lineno)
        posix.write(2, b"\036slot %d\n" % frame.f_lineno)
    steps += 1
    if steps & (steps - 1) == 0:
        posix.write(2, b"\036steps %d\n" % steps)
    if steps > most_steps:
        posix._exit(OUT_OF_STEPS)
    return trace


def run_choice() -> None:
    """Reads most steps, most milliseconds, whether to trace, and the source, and then runs that."""
    global most_steps
    bootstrap = sys.modules["_banrye"]
    with open(bootstrap.BUILD + "/choice", "rb") as choice:
        most, milliseconds, is_traced, source = choice.read().split(b" ", 3)
    most_steps = int(most)
    code = compile(source, SOURCE, "exec", dont_inherit=True)
    signal.setitimer(signal.ITIMER_PROF, int(milliseconds) / 1000)
    if is_traced == b"1":
        sys.settrace(trace)
    bootstrap.run_and_exit(code)


run_choice()
