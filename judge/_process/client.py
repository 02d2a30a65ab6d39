"""Starts launchers and has them run programs. This is the judge's end of protocol.py."""

import array
import logging
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge._files.folders import empty_folder, remove_tree, session_folder
from judge._files.writing import cannot_write
from judge._model.data import Data, LongData
from judge._model.errors import JudgeError
from judge._model.runs import MB, Run, Stop
from judge._model.text import Msg
from judge._platform.signals import interrupts_held
from judge._process.activity import Activity, activity_beneath, threads_beneath
from judge._process.cores import keep_nearby, on_all_cores
from judge._process.protocol import GOODBYE, NO_BODY, Request, encode
from judge._process.sandbox import Mechanisms, switched_off
from judge._process.streams import (
    KEPT_BYTES,
    files_in,
    new_stream,
    read_ends,
    read_stream,
    require_space,
    sealed_stream,
)

_NATIVE = Path(__file__).with_name("banrye-launcher")
_PYTHON_LAUNCHER = Path(__file__).with_name("python_launcher.py")
_ATTEMPTS = 3
_GOODBYE_SECONDS = 0.4
_log = logging.getLogger(__name__)


class LauncherLost(JudgeError):
    """The launcher's process died, so nothing is known of the run that it had."""

    def __init__(self, message: Msg | None = None) -> None:
        super().__init__(message or Msg("the launcher keeps dying, so nothing can be run"))


class CannotExecute(JudgeError):
    """The program's file is not one that this machine can run."""


class Launcher:
    """Runs one program at a time, through a process that is started on demand.

    Call `run`, or else `start` and then `finish`, with `stop` between them to end the program
    early. If the process dies, those raise LauncherLost and `run` tries again with a new one.
    """

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._last: Request | None = None
        self.running = False
        self.scratch = Path()

    def _connect(self) -> None:
        """Starts the launcher's process, and learns from its greeting what it can enforce."""
        off = switched_off()
        native = os.access(_NATIVE, os.X_OK) and "launcher" not in off
        try:
            self.scratch = Path(tempfile.mkdtemp(prefix="scratch-", dir=session_folder()))
        except OSError as error:
            raise cannot_write(session_folder(), error) from None
        self._socket, theirs = socket.socketpair()
        with theirs, interrupts_held(), on_all_cores():
            # Its own session keeps the terminal, and Ctrl-C, away from programs.
            self._process = subprocess.Popen(
                [_NATIVE] if native else [sys.executable, "-ISB", _PYTHON_LAUNCHER],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={},
                start_new_session=True,
            )
        _, landlock, seccomp = self._reply()
        if native:
            keep_nearby(self._process.pid)
        self._mechanisms = Mechanisms(
            landlock=0 if "landlock" in off else int(landlock),
            seccomp=seccomp == "1" and "seccomp" not in off,
            native=native,
        )

    def mechanisms(self) -> Mechanisms:
        """Says what this launcher confines programs with, starting it if need be."""
        for _ in range(_ATTEMPTS):
            with suppress(LauncherLost):
                if not self._process:
                    self._connect()
                return self._mechanisms
        raise LauncherLost

    def fileno(self) -> int:
        """Returns a descriptor that becomes readable once the run has ended."""
        return self._socket.fileno()

    def start(self, request: Request, fds: Sequence[int]) -> None:
        """Starts a run with `fds` as its descriptors 0, 1, 2 and so on."""
        if self.running:  # interrupted in the middle of the last one
            self.close()
        mechanisms = self.mechanisms()
        repeated = request is self._last
        message = NO_BODY
        if not repeated:
            message = encode(request, request.folder or self.scratch, mechanisms)
        rights = [(socket.SOL_SOCKET, socket.SCM_RIGHTS, array.array("i", fds))]
        self._last, self.running = request, True
        try:
            # The descriptors travel with the length, which is all that NO_BODY is.
            self._socket.sendmsg([message[: len(NO_BODY)]], rights)
            if not repeated:
                self._socket.sendall(message[len(NO_BODY) :])
        except OSError:
            self.close()
            raise LauncherLost from None

    def activity(self) -> Activity:
        """Looks at what the current run is doing. With no run, nothing is."""
        return activity_beneath(self._process.pid) if self._process else Activity()

    def keep_run_nearby(self) -> None:
        """Keeps the current run's threads on this process's core, if it keeps to one."""
        if self._process:
            for thread in threads_beneath(self._process.pid):
                keep_nearby(int(thread.name))

    def stop(self) -> None:
        """Asks the launcher to end the current run. `finish` must still be called."""
        with suppress(OSError):
            self._socket.sendall(NO_BODY)

    def finish(
        self, output: int | None = None, errors: int | None = None, unread: bool = False
    ) -> Run:
        """Waits for the run, and reads what it wrote to the given streams.

        With `unread`, only the start of the output is read, and the run keeps its stream.
        """
        assert self._last
        word, *facts = self._reply()
        self.running = False
        if word == "failed":
            step, error_number = facts
            message = Msg(
                "cannot start {program}: {step}: {cause}",
                program=self._last.argv[0],
                step=step,
                cause=os.strerror(int(error_number)),
            )
            raise CannotExecute(message) if step == "exec" else JudgeError(message)
        status, cpu_us, wall_us, memory_kb, stack_kb, left_files = map(int, facts)
        limits = self._last.limits
        if limits.errors_are_output and word != Stop.ASKED:
            written = sum(os.fstat(fd).st_size for fd in (output, errors) if fd is not None)
            if written > limits.output_mb * MB:
                word = Stop.OUTPUT
        most = limits.output_mb * MB if word == Stop.NONE else KEPT_BYTES
        run = Run(
            Stop(word),
            os.waitstatus_to_exitcode(status),
            cpu_us / 1000,
            wall_us / 1000,
            memory_kb,
            stack_kb,
            b"" if output is None else read_stream(output, KEPT_BYTES if unread else most),
            b"" if errors is None else read_ends(errors),
        )
        if unread and output is not None:
            run = replace(run, long_output=LongData(os.dup(output)))
        try:
            if left_files and run.stop is Stop.NONE:
                silent = not run.output and not self._last.folder
                # A full disk may be why it failed or printed nothing.
                if run.exit_code or silent:
                    require_space(self._last.folder or self.scratch)
                if silent:  # its answer may be in a file
                    run = replace(run, files=files_in(self.scratch, most))
        finally:
            if left_files and not self._last.folder:
                empty_folder(self.scratch)
        return run

    def run(self, request: Request, data: Data = b"", unread: bool = False) -> Run:
        """Runs a program to its end with `data` as its input, and again if the launcher dies."""
        for _ in range(_ATTEMPTS):
            fds = [sealed_stream(data), new_stream(), new_stream()]
            try:
                before = self._writes() if request.limits.clock else 0
                self.start(request, fds)
                run = self.finish(fds[1], fds[2], unread)
                return replace(run, writes=self._writes() - before) if request.limits.clock else run
            except LauncherLost:
                _log.warning("the launcher died; running %s again", request.argv[0])
            finally:
                if self.running:  # interrupted: end it before its folder is removed
                    self.close()
                for fd in fds:
                    os.close(fd)
        raise LauncherLost

    def _writes(self) -> int:
        """Counts the writes of all the runs so far, which Linux adds to their launcher's."""
        self.mechanisms()
        assert self._process
        with suppress(OSError, IndexError):
            facts = Path(f"/proc/{self._process.pid}/io").read_bytes()
            return int(facts.split(b"syscw:")[1].split()[0])
        return 0

    def _reply(self) -> list[str]:
        """Reads the launcher's next line as words. Raises LauncherLost if it has died."""
        with suppress(OSError):
            if reply := self._socket.recv(256):
                return reply.decode().split()
        self.close()
        raise LauncherLost

    def _hang_up(self) -> bool:
        """Asks the launcher to stop.

        Returns True if it confirms that all its children have ended.
        """
        heard = b""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_WR)  # forked workers may hold a copy
            self._socket.settimeout(_GOODBYE_SECONDS)
            while not heard.endswith(GOODBYE) and (part := self._socket.recv(256)):
                heard += part
        return heard.endswith(GOODBYE)

    def close(self) -> None:
        """Ends the launcher, and with it any run."""
        if not self._process:
            return
        with interrupts_held():
            if not self._hang_up():
                _kill_session(self._process.pid)
            self._socket.close()
            self._process.wait()
            remove_tree(self.scratch)
            self._process, self._last, self.running = None, None, False


def _kill_session(session: int) -> None:
    """Ends a launcher and what it left. It is not reaped yet, so the number is still its own."""
    with suppress(OSError):
        os.kill(session, signal.SIGKILL)
    with suppress(FileNotFoundError):
        for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
            with suppress(OSError):
                if os.getsid(pid) == session:
                    os.killpg(os.getpgid(pid), signal.SIGKILL)  # so that no fork outruns this


class _Launchers(threading.local):
    """The launchers of one thread, by role."""

    def __init__(self) -> None:
        self.by_role: dict[str, Launcher] = {}


_this_thread = _Launchers()


def launcher(role: str = "program") -> Launcher:
    """Returns this thread's launcher for a role. Each keeps its last request ready to repeat."""
    if role not in _this_thread.by_role:
        import atexit

        session_folder()  # first, so that it is removed after the launcher has ended
        _this_thread.by_role[role] = Launcher()
        atexit.register(_this_thread.by_role[role].close)
    return _this_thread.by_role[role]


def close_launchers() -> None:
    """Ends this thread's launchers."""
    for each in _this_thread.by_role.values():
        each.close()


def _forget_launchers() -> None:
    """Lets go of the parent's launchers in a forked child, without ending them."""
    for each in _this_thread.by_role.values():
        if each._process:
            each._socket.close()
            each._process.returncode = 0  # the parent's to wait for
        each._process, each._last, each.running = None, None, False


os.register_at_fork(after_in_child=_forget_launchers)
