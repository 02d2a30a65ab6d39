"""Keeps a confined interpreter or JVM alive between inputs, so that each skips its start-up.

The runtime holds the same three streams as a cold run does, and two pipes: a byte on
descriptor 3 starts a run, and a line on 4 reports it. A warm result is a hint only. Callers
confirm it with a cold run before they report a failure.
"""

import os
import select
import time
from contextlib import suppress
from dataclasses import replace

from judge._model.errors import JudgeError
from judge._model.runs import MB, Limits, Outcome, Run, Stop
from judge._platform.files import replace_content
from judge._process.client import Launcher, launcher
from judge._process.protocol import Request
from judge._process.streams import new_stream, read_ends, read_stream
from judge._programs.adapt.attempts import runtime_file
from judge._programs.builds import build
from judge._programs.hosted_classes import HostedClasses, hosted_classes
from judge._programs.languages.table import languages
from judge._programs.outcomes import interpret
from judge._programs.program import CompileError, Program
from judge._programs.recipes import Recipe, Source

_SESSION_SECONDS = 3600
_RUNS_PER_SESSION = 20_000
_START_SECONDS = 10


def _jvm_host() -> Program:
    """Builds the Java program that runs a submission once for each input."""
    source = Source("WarmHost.java", runtime_file("WarmHost.java"), languages()["java"])
    return build(Recipe(source, strict=True))


def _forking_request(program: Program, session: Limits) -> Request:
    """Makes the request that starts a program which forks for each input, as Python does."""
    request = program.new_request(session)
    assert request.access
    access = replace(request.access, may_fork=True)
    return replace(request, argv=(*request.argv, "--warm"), access=access)


def _jvm_request(program: Program, session: Limits, classes: HostedClasses) -> Request:
    """Makes the request that starts a JVM for a whole session."""
    host = _jvm_host().folder
    classpath = os.pathsep.join(map(str, (host, program.folder / "program.jar")))
    between_inputs = "keep" if classes.can_be_kept else "reload"
    # The optimising compiler takes more from the workers' cores than a short search wins back.
    main = (
        "-XX:TieredStopAtLevel=1",
        "WarmHost",
        str(classes.folder),
        program.main,
        between_inputs,
    )
    request = program.new_request(session, classpath=classpath, main=main)
    assert request.access
    readable = (*request.access.readable, str(host), str(classes.folder))
    return replace(request, access=replace(request.access, readable=readable))


class WarmRuntime:
    """One program's runtime. `run` starts it whenever it is not running, and `close` ends it."""

    def __init__(self, program: Program, limits: Limits, role: str) -> None:
        self._program, self._limits = program, limits
        self._launcher: Launcher = launcher(f"warm {role}")
        self._request: Request | None = None
        self._shares_our_core = False
        self._fds: list[int] = []  # our ends of the runtime's descriptors 0 to 4
        self._runs = 0

    def _is_running(self) -> bool:
        """Says whether this process has a live runtime."""
        return bool(self._fds) and self._launcher.running  # a forked worker inherits no launcher

    def _new_request(self) -> Request:
        """Makes the request that starts the runtime, and decides where that may run."""
        session = replace(self._limits, seconds=_SESSION_SECONDS)
        if not self._program.language.kind.runs_on_jvm:
            return _forking_request(self._program, session)
        classes = hosted_classes(self._program)
        # The worker and the JVM take turns, and waking each other across cores is slow. But a
        # race between a program's own threads would seldom show on one core.
        self._shares_our_core = not classes.may_start_threads
        return _jvm_request(self._program, session, classes)

    def _start(self) -> bool:
        """Starts a new runtime. Returns True once it reports that it is ready."""
        self.close()
        self._request = self._request or self._new_request()
        their_orders, orders = os.pipe()
        reports, their_reports = os.pipe()
        self._fds = [new_stream(), new_stream(), new_stream(), orders, reports]
        self._runs = 0
        try:
            self._launcher.start(self._request, [*self._fds[:3], their_orders, their_reports])
        finally:
            os.close(their_orders)
            os.close(their_reports)
        is_ready = self._report(_START_SECONDS) == [b"ready"]
        if is_ready and self._shares_our_core:
            self._launcher.keep_run_nearby()
        return is_ready

    def prepare(self) -> None:
        """Starts the runtime ahead of its first run. A failure shows in that run instead."""
        with suppress(OSError, JudgeError, CompileError):
            if not self._is_running() and not self._start():
                self.close()

    def _report(self, seconds: float) -> list[bytes]:
        """Reads the words of the runtime's next report, or none if it does not come in time."""
        reports = self._fds[4]
        return os.read(reports, 100).split() if select.select([reports], [], [], seconds)[0] else []

    def run(self, data: bytes, seconds: float) -> Outcome | None:
        """Runs one input. Returns None if it took over `seconds` or the runtime died."""
        with suppress(OSError, ValueError, JudgeError, CompileError):
            if self._is_running() or self._start():
                outcome = self._run(data, seconds)
                if outcome:
                    return outcome
        self.close()
        return None

    def _run(self, data: bytes, seconds: float) -> Outcome | None:
        """Runs one input. Returns None if it left files or printed too much to be judged warm."""
        given, output, errors, orders, _ = self._fds
        for fd, content in ((given, data), (output, b""), (errors, b"")):
            replace_content(fd, content)
            os.lseek(fd, 0, os.SEEK_SET)
        start = time.perf_counter()
        os.write(orders, b"!")
        status, memory_kb, reusable = map(int, self._report(seconds))
        elapsed = (time.perf_counter() - start) * 1000
        printed = read_stream(output, self._limits.output_mb * MB + 1)
        if os.listdir(self._launcher.scratch) or len(printed) > self._limits.output_mb * MB:
            return None
        run = Run(
            Stop.NONE,
            status,
            cpu_ms=elapsed,
            wall_ms=elapsed,
            memory_kb=memory_kb,
            output=printed,
            errors=read_ends(errors),
        )
        self._runs += 1
        if not reusable or self._runs >= _RUNS_PER_SESSION:
            self.close()
        return interpret(self._program, run, self._limits)

    def close(self) -> None:
        """Ends the runtime and closes its streams."""
        self._launcher.close()
        while self._fds:
            os.close(self._fds.pop())
