"""Has a job done in another process, so that the caller's process is left alone.

Jobs fork workers, set alarms, and import a problem's code, none of which a host program should
have to allow. So they are sent to a server, whose module describes the protocol. A server does one
job at a time, and is kept for the next call.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from multiprocessing import Pipe
from pathlib import Path
from typing import Any

import judge
from judge._api.flags import Given, checked
from judge._model.errors import JudgeError
from judge._model.text import Msg

OnEvent = Callable[[Any], object]
EVENT = b"event:"  # starts a message that is not the reply
_MOST_IDLE, _CANCEL_SECONDS = 4, 0.05
_CLEAN_UP_SECONDS = 10  # longer than a server gives its job
# The host may have found this package by a path of its own, and another copy may be installed.
_START = """\
import importlib.util, os, sys
found = importlib.util.find_spec("judge")
if not found or found.origin != os.path.join(sys.argv[1], "judge", "__init__.py"):
    sys.path.insert(0, sys.argv[1])
from judge._api.server import serve
serve()
"""
_PACKAGE_PARENT = Path(judge.__file__).absolute().parent.parent


class Cancelled(Exception):
    """The caller asked for a job to stop, and it has."""


def _inheritance() -> list[object]:
    """Lists what a server takes from its caller as it starts, and a job cannot bring along."""
    read_at_start = ("PYTHON", "LANG", "LC_", "LD_", "TZ")
    facts: list[object] = [
        (name, value) for name, value in os.environ.copy().items() if name.startswith(read_at_start)
    ]
    with suppress(OSError):
        lines = Path("/proc/thread-self/status").read_bytes().splitlines()
        facts += [line for line in lines if line.startswith((b"Umask", b"Uid", b"Gid", b"Cpus"))]
    return facts


class _Server:
    """The caller's end of one server."""

    def __init__(self, inheritance: list[object]) -> None:
        self.inheritance = inheritance
        self.connection, theirs = Pipe()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, _PACKAGE_PARENT],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # so that Ctrl-C reaches only the caller
            )


class _Servers:
    """The servers that this process has started. Each is idle, or taken by one thread."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._all: set[_Server] = set()
        self._idle: list[_Server] = []

    def take(self) -> _Server:
        """Gives an idle server that is as good as a new one, or else starts one."""
        inheritance = _inheritance()
        with self.lock:
            while self._idle:
                server = self._idle.pop()
                if server.inheritance == inheritance and server.process.poll() is None:
                    return server
                self.end(server)
            server = _Server(inheritance)
            self._all.add(server)
            return server

    def put_back(self, server: _Server) -> None:
        """Keeps a server for a later call, unless enough are waiting already."""
        with self.lock:
            self._idle.append(server)
            if len(self._idle) > _MOST_IDLE:
                self.end(self._idle.pop(0))

    def end(self, server: _Server) -> None:
        """Hangs up on a server, and waits while it ends any job and then itself."""
        with self.lock:
            self._all.discard(server)
            server.connection.close()
        with suppress(subprocess.TimeoutExpired):
            server.process.wait(_CLEAN_UP_SECONDS)

    def end_idle(self) -> None:
        """Ends the servers that have no job. The others end when this process does."""
        with self.lock:
            while self._idle:
                self.end(self._idle.pop())

    def disown(self) -> None:
        """Lets go of the parent's servers in a forked child, so that the parent can hang up."""
        for server in self._all:
            server.connection.close()
            server.process.returncode = 0  # the parent's to wait for
        self._all.clear()
        self._idle.clear()
        self.lock = threading.RLock()


_servers = _Servers()
atexit.register(_servers.end_idle)
# A fork waits for the lock, or its child could inherit a socket that is not on the list yet.
os.register_at_fork(
    before=lambda: _servers.lock.acquire(),
    after_in_parent=lambda: _servers.lock.release(),
    after_in_child=_servers.disown,
)


def _reply(server: _Server, on_event: OnEvent | None, cancel: threading.Event | None) -> Any:
    """Waits for a job's reply, and hands on its events meanwhile."""
    while not (cancel and cancel.is_set()):
        if server.connection.poll(_CANCEL_SECONDS if cancel else None):
            message = server.connection.recv_bytes()
            if not message.startswith(EVENT):
                return pickle.loads(message)
            if on_event:
                on_event(pickle.loads(message.removeprefix(EVENT)))
    raise Cancelled


def _exchange(request: object, on_event: OnEvent | None, cancel: threading.Event | None) -> Any:
    """Sends a request and waits for its reply. Any exception, such as Ctrl-C, ends the job."""
    server = _servers.take()
    try:
        server.connection.send(request)
        reply = _reply(server, on_event, cancel)
    except BaseException:
        _servers.end(server)
        raise
    _servers.put_back(server)
    return reply


def call(command: str, keywords: Mapping[str, object], **required: object) -> Any:
    """Calls a command's function in `calls`, in the caller's folder and environment."""
    return perform(command, checked(command, keywords, **required))


def perform(
    job: str, given: Given, on_event: OnEvent | None = None, cancel: threading.Event | None = None
) -> Any:
    """Calls any function in `calls`, with arguments that have been checked."""
    try:
        result = _exchange((os.getcwd(), os.environ.copy(), job, given), on_event, cancel)
    except (EOFError, ConnectionError):
        raise JudgeError(Msg("the judge's own process ended without a result")) from None
    except TimeoutError:  # the host's own, raised by its alarm
        raise
    except OSError as error:
        raise JudgeError(Msg("the system refused: {cause}", cause=str(error))) from error
    if isinstance(result, JudgeError):
        raise result
    return result
