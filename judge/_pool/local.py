"""Worker processes on this machine.

Each has a pipe of its own. The standard pools share one queue, and wait for ever if a worker is
killed while it holds that; they also cannot end one running task.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, NoReturn

from judge._files.folders import join_session, session_folder
from judge._model.errors import JudgeError
from judge._model.text import Msg
from judge._pool.base import Pool, Task
from judge._pool.logs import LogChannel, send_logs_to
from judge._process.client import close_launchers

_ATTEMPTS = 5
_GRACE_SECONDS = 0.5
_INTERRUPTS = {signal.SIGINT, signal.SIGTERM}
_log = logging.getLogger(__name__)


def _leave(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise KeyboardInterrupt


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)  # the launchers see their sockets close, and end their runs


def _work(pipe: Connection, session: Path, log_queue: Any, log_level: int) -> None:
    # The thread starts while signals are blocked, so that they all interrupt the main one.
    signal.pthread_sigmask(signal.SIG_BLOCK, {*_INTERRUPTS, signal.SIGALRM})
    threading.Thread(target=_die_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C ends
    signal.signal(signal.SIGTERM, _leave)
    join_session(session)
    send_logs_to(log_queue, log_level)
    sys.stdout = sys.stderr  # a print in a problem's code must not land in a report
    with suppress(KeyboardInterrupt, EOFError, OSError):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {*_INTERRUPTS, signal.SIGALRM})
        while task := pipe.recv():
            try:
                reply: tuple[Any, Exception | None] = task(), None
            except Exception as error:
                reply = None, error
            pipe.send(reply)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    close_launchers()


@dataclass
class _Job:
    key: Any
    task: Task
    attempts: int = 0


class LocalPool(Pool):
    def __init__(self, size: int) -> None:
        self._size = size
        self._logs = LogChannel()
        self._processes: dict[Connection, BaseProcess] = {}
        self._jobs: dict[Connection, _Job] = {}

    @property
    def size(self) -> int:
        return self._size

    @property
    def busy(self) -> int:
        return len(self._jobs)

    def _start_worker(self) -> Connection:
        # Forking saves each worker its imports, but is only safe while there is one thread.
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
        pipe, theirs = multiprocessing.Pipe()
        args = (theirs, session_folder(), self._logs.queue, self._logs.level)
        process = context.Process(
            target=_work, args=args, name=f"worker-{len(self._processes) + 1}"
        )
        before = signal.pthread_sigmask(signal.SIG_BLOCK, _INTERRUPTS)
        try:
            process.start()
            self._processes[pipe] = process
        finally:
            theirs.close()
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
        return pipe

    def submit(self, key: Any, task: Task) -> None:
        self._assign(_Job(key, task))

    def _assign(self, job: _Job) -> None:
        if job.attempts == _ATTEMPTS:
            raise JudgeError(Msg("a worker died {count} times on the same task", count=_ATTEMPTS))
        job.attempts += 1
        pipe = (
            next((each for each in self._processes if each not in self._jobs), None)
            or self._start_worker()
        )
        self._jobs[pipe] = job
        with suppress(OSError):  # a dead worker is noticed when its result is awaited
            pipe.send(job.task)

    def result(self) -> tuple[Any, Any]:
        while True:
            pipe: Any = wait(list(self._jobs))[0]
            job = self._jobs.pop(pipe)
            try:
                value, error = pipe.recv()
            except (EOFError, OSError):
                _log.warning("a worker died; its task is run again")
                self._end([pipe])
                self._assign(job)
                continue
            if error:
                raise error
            return job.key, value

    def _end(self, pipes: list[Connection]) -> None:
        for pipe in pipes:
            if self._jobs.pop(pipe, None):
                self._processes[pipe].terminate()
            with suppress(OSError):
                pipe.send(None)
        for pipe in pipes:
            process = self._processes.pop(pipe)
            process.join(_GRACE_SECONDS)
            process.kill()
            process.join()
            process.close()
            pipe.close()

    def abandon(self) -> None:
        self._end(list(self._jobs))

    def close(self) -> None:
        self._end(list(self._processes))
        self._logs.close()
