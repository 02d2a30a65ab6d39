"""What `judge.api` does to the program that calls it."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from helpers import write

pytestmark = pytest.mark.usefixtures("desk")

PATIENCE = 60
# Its generator leaves a file, to say that the work is under way.
BUSY_PROBLEM = """
def generate(rng, size):
    open("busy", "w").close()
    return rng.between(1, 20)
"""
ENDLESS_CALL = "api.stress('double', 'endless.py', time_limit=600, seconds=600, jobs={})".format


@contextmanager
def host(*arguments):
    """Starts Python, with a temporary folder that also marks every process that it starts."""
    Path("scratch").mkdir()
    with open("double/problem.py", "a") as problem:
        problem.write(BUSY_PROBLEM)
    with subprocess.Popen(
        [sys.executable, "-W", "error", *arguments],
        env=os.environ | {"TMPDIR": str(Path("scratch").absolute())},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def finish(process, stdin=""):
    """Gives what a host printed, once it has ended well and nothing else holds its streams."""
    printed, errors = process.communicate(stdin, timeout=PATIENCE)
    assert (process.returncode, errors) == (0, "")
    return printed


def processes():
    """The processes that have the host's temporary folder in their environment, or work in it."""
    mark, found = str(Path("scratch").absolute()), set()
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            has_mark = mark.encode() in (folder / "environ").read_bytes()
            if has_mark or mark in os.readlink(folder / "cwd"):
                found.add(int(folder.name))
    return found


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("way", ["script", "-c", "stdin"])
def test_a_host_needs_no_guard_and_nothing_is_printed_or_left(way):
    code = (
        "from judge import api\n"
        "print(api.run('cases', 'right.py', jobs=2).submissions[0].verdict)\n"
        "api.solve('double', '1')\n"
    )
    write(Path("main.py"), code)
    arguments = {"script": ["main.py"], "-c": ["-c", code], "stdin": ["-"]}[way]
    with host(*arguments) as process:
        assert finish(process, code) == "AC\n"
    assert processes() == set() and os.listdir("scratch") == []


def test_the_host_is_left_as_it_was():
    code = """
import logging, multiprocessing, os, signal, sys, threading

def state():
    loggers = [logging.getLogger(), logging.getLogger("judge")]
    return (
        [signal.getsignal(number) for number in signal.valid_signals()],
        signal.pthread_sigmask(signal.SIG_BLOCK, ()),
        (list(sys.path), list(sys.path_hooks), sys.stdout, sys.stderr, sys.unraisablehook),
        [(each.level, list(each.handlers), each.propagate) for each in loggers],
        multiprocessing.get_start_method(allow_none=True),
        (dict(os.environ), os.getcwd(), threading.active_count()),
    )

logging.basicConfig(level=logging.DEBUG)
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM, signal.SIGALRM])
before = state()
from judge import api
assert api.stress("double", "wrong.py", jobs=2, no_shrink=True).found
assert state() == before
print(sorted({"problem", "rich", "typer", "yaml", "judge._judging"} & set(sys.modules)))
"""
    with host("-c", code) as process:
        assert finish(process) == "[]\n"  # the engine is not even imported


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reaches_the_caller_and_leaves_nothing(jobs):
    code = f"""
import signal
from judge import api
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
try:
    {ENDLESS_CALL(jobs)}
except KeyboardInterrupt:
    print("interrupted", flush=True)
input()
print(api.solve("double", "4"), end="")
"""
    with host("-c", code) as process:
        wait_until(Path("busy").exists)
        assert len(processes()) > 2 and os.listdir("scratch")
        process.send_signal(signal.SIGINT)
        assert process.stdout.readline() == "interrupted\n"
        assert processes() == {process.pid} and os.listdir("scratch") == []
        assert finish(process, "\n") == "8\n"


@pytest.mark.slow
def test_a_host_may_fork_and_exit_while_a_thread_is_in_a_call():
    code = f"""
import os, sys, threading, time, warnings
from judge import api
warnings.simplefilter("ignore", DeprecationWarning)  # of forking with threads
threading.Thread(target=lambda: {ENDLESS_CALL(2)}, daemon=True).start()
api.solve("double", "1")
while not os.path.exists("busy"):
    time.sleep(0.01)
if os.fork() == 0:
    sys.exit(api.solve("double", "2") != "4\\n")
assert os.wait()[1] == 0
assert api.solve("double", "3") == "6\\n"
if child := os.fork():
    print(child, flush=True)
else:
    sys.stdin.read()
"""
    with host("-c", code) as process:
        child = int(process.stdout.readline())
        process.wait(PATIENCE)
        wait_until(lambda: processes() == {child})  # which must not keep the work going
        assert os.listdir("scratch") == []
        finish(process)
