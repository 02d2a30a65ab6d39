"""Runs the command in a fork of an interpreter that has already imported it.

Importing and reading the language table are most of what a short command
costs. Each call is still a process of its own, which enters by `judge.__main__.main`, has pipes for
its three streams, and ends as any other does.
"""

import gc
import importlib
import json
import os
import pkgutil
import signal
import socket
import subprocess
import sys
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

# Every module directly in one of these is imported. None of them needs Dask or Jinja.
_PACKAGES = (
    *("_authoring", "_cli", "_commands", "_explain", "_formats", "_judging", "_pool", "_stress"),
    *("_inputs.language", "_inputs.text", "_inputs.analysis", "_inputs.generate", "_inputs.shrink"),
    *("_inputs.infer.samples", "_inputs.infer.validator", "_jury", "_jury.checkers", "_suites"),
    *("_programs", "_programs.adapt", "_programs.languages", "_report", "_report.terminal"),
)
# Nothing that a server does ahead of time depends on these, so each command may have its own.
_READ_LATE = {"BANRYE_CACHE", "BANRYE_DISABLE", "COLUMNS", "TMPDIR", "XDG_DATA_HOME"}
_STREAMS = 3
_MESSAGE_BYTES = 1 << 18
# Calls take turns, so that two in a row differ in their hash seeds, as two commands would.
_SERVERS = 2


def _read_early(env):
    """Gives the part of an environment that a command must share with its server."""
    free = {*_READ_LATE, "PYTEST_CURRENT_TEST"}
    return {name: value for name, value in env.items() if name not in free}


def _feed(descriptor, text):
    """Writes a command's input, which it need not read."""
    with suppress(BrokenPipeError), open(descriptor, "w", encoding="utf-8") as pipe:
        pipe.write(text)


def _drain(descriptor):
    """Reads a pipe to its end."""
    with open(descriptor, encoding="utf-8") as pipe:
        return pipe.read()


class _Server:
    """An interpreter that forks once for each command, one command at a time."""

    def __init__(self):
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            # Its stream objects are those of each command, so they must be made for pipes.
            self._process = subprocess.Popen(
                [sys.executable, __file__, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                env=dict(os.environ),  # without the COLUMNS that readline exports behind its back
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )

    def _number(self):
        """Waits for the server's next message, which is a process id or an exit status."""
        message = self._socket.recv(_MESSAGE_BYTES)
        assert message, self._process.communicate()
        return int(message)

    def run(self, args, stdin, cwd, env, timeout):
        """Runs a command to its end, and kills it if the wait is cut short."""
        (their_input, feed), (output, their_output), (errors, their_errors) = (
            os.pipe() for _ in range(_STREAMS)
        )
        theirs = (their_input, their_output, their_errors)
        request = json.dumps([args, os.path.abspath(cwd or os.curdir), env])
        socket.send_fds(self._socket, [request.encode()], theirs)
        for descriptor in theirs:
            os.close(descriptor)
        pid, threads = self._number(), ThreadPoolExecutor(_STREAMS)
        try:
            threads.submit(_feed, feed, stdin)
            readers = [threads.submit(_drain, each) for each in (output, errors)]
            printed = [reader.result(timeout) for reader in readers]
        except BaseException:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
            threads.shutdown(wait=False)
            self._number()
            raise
        threads.shutdown()  # so that a test which forks next has no threads
        return subprocess.CompletedProcess(args, self._number(), *printed)

    def close(self):
        """Ends the server."""
        self._socket.close()
        self._process.communicate()


class Preloaded:
    """The servers of one test session, started when they are first needed."""

    def __init__(self):
        self._settings = None
        self._servers = deque()

    def open(self):
        """Takes the present environment as that of the servers."""
        self._settings = _read_early(os.environ)

    def can_run(self, env):
        """Says whether a fork would behave as a new interpreter with this environment does."""
        return self._settings == _read_early(env) == _read_early(os.environ)

    def run(self, args, stdin, cwd, env, timeout):
        """Runs a command on the server whose turn it is, and gives a CompletedProcess."""
        if len(self._servers) < _SERVERS:
            self._servers.append(_Server())
        else:
            self._servers.rotate(-1)
        return self._servers[-1].run(args, stdin, cwd, env, timeout)

    def close(self):
        """Ends the servers."""
        while self._servers:
            self._servers.pop().close()


def _fork_for_each_request(connection):
    """Serves until the tests end. Returns only in a fork, with its request and its streams."""
    while True:
        request, streams, _, _ = socket.recv_fds(connection, _MESSAGE_BYTES, _STREAMS)
        if not request:
            sys.exit()
        pid = os.fork()
        if not pid:
            return json.loads(request), streams
        for descriptor in streams:
            os.close(descriptor)
        connection.send(b"%d" % pid)
        connection.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


def _prepare():
    """Does the work that is the same for every command."""
    from judge._files.folders import user_cache
    from judge._formats.sites import PRESETS, site_named
    from judge._programs.languages.table import languages

    for name in _PACKAGES:
        package = importlib.import_module(f"judge.{name}")
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            if not module.ispkg:
                importlib.import_module(module.name)
    languages()
    for name in PRESETS:
        site_named(name)
    user_cache.cache_clear()  # each command may have its own


def _serve():
    """Imports the command, and in each fork sets up what `python -m judge` would and runs it."""
    del sys.path[0]  # the tests' folder
    _prepare()
    entry = importlib.import_module("judge.__main__")
    gc.freeze()
    with socket.socket(fileno=int(sys.argv[1])) as connection:
        (args, cwd, env), streams = _fork_for_each_request(connection)
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.path.insert(0, cwd)
    sys.argv = [entry.__file__, *args]
    entry.main()


if __name__ == "__main__":
    _serve()
