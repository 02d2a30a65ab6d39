"""Runs tasks in worker processes on this machine.

Each has a pipe of its own. The standard pools share one queue, and wait for ever if a worker is
killed while it holds that; they also cannot end one running task.
"""

import atexit
import logging
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from judge._files.folders import join_session, session_folder
from judge._model.errors import JudgeError
from judge._model.text import Msg
from judge._platform.signals import interrupts_held, unblock_signals
from judge._pool.base import Pool, Task
from judge._pool.ending import become_worker, ignore_sigterm
from judge._pool.logs import LogChannel, anyone_listening, send_logs_to
from judge._process.client import close_launchers
from judge._process.cores import allowed_cores, keep_to

_ATTEMPTS = 5
_GRACE_SECONDS = 0.5
_LAST_RECORDS_SECONDS = 5
_log = logging.getLogger(__name__)


def _exit_if_interrupt_lost(lost: "sys.UnraisableHookArgs") -> None:
    """Ends the worker if Python had to drop the interrupt that was meant to end it."""
    if lost.exc_type is KeyboardInterrupt:  # raised in a destructor, where Python drops it
        os._exit(1)
    sys.__unraisablehook__(lost)


def _die_with_parent() -> None:
    """Waits for the judge's process to end, and then ends this worker."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)  # the launchers see their sockets close, and end their runs


def _reply_to(task: Task) -> bytes:
    """Runs a task and pickles (result, error). An error that cannot travel is sent as text."""
    try:
        return pickle.dumps((task(), None))
    except Exception as error:
        with suppress(Exception):
            reply = pickle.dumps((None, error))
            pickle.loads(reply)  # some errors can be pickled but not unpickled
            return reply
        return pickle.dumps((None, RuntimeError(f"{type(error).__name__}: {error}")))


def _work(
    pipe: Connection, session: Path, core: int | None, log_queue: Any, log_level: int
) -> None:
    """Sets up a worker process, then answers tasks until it is sent None or is interrupted."""
    become_worker(_die_with_parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C ends
    sys.unraisablehook = _exit_if_interrupt_lost
    join_session(session)
    if core is not None:
        keep_to(core)
    send_logs_to(log_queue, log_level)
    sys.stdout = sys.stderr  # a print in a problem's code must not land in a report
    with suppress(KeyboardInterrupt, EOFError, OSError):
        unblock_signals()
        while task := pipe.recv():
            pipe.send_bytes(_reply_to(task))
    ignore_sigterm()
    close_launchers()


@dataclass
class _Job:
    """A submitted task, and how many workers have been given it."""

    key: Any
    task: Task
    attempts: int = 0


class LocalPool(Pool):
    """A pool of processes, started as they are needed. The task of one that dies is run again."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._started = 0
        self._workers: dict[Connection, tuple[BaseProcess, LogChannel]] = {}
        self._jobs: dict[Connection, _Job] = {}
        cores = allowed_cores()
        # Workers keep to a core each, unless some are spare: the system knows which are free.
        self._core_holders: dict[int, Connection | None] = {}
        if len(cores) == size:
            self._core_holders = dict.fromkeys(cores)

    @property
    def size(self) -> int:
        return self._size

    @property
    def busy(self) -> int:
        return len(self._jobs)

    def _start_worker(self) -> Connection:
        """Starts a worker process, and returns the pipe to it."""
        # Forking saves each worker its imports, but is only safe while there is one thread.
        can_fork = (
            sys.platform == "linux" and threading.active_count() == 1 and not anyone_listening()
        )
        context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
        if not can_fork:
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # now, because starting it lets interrupts through
        self._started += 1
        with interrupts_held():
            pipe, theirs = multiprocessing.Pipe()
            logs = LogChannel()
            free = (core for core, held in self._core_holders.items() if held not in self._workers)
            core = next(free, None)
            if core is not None:
                self._core_holders[core] = pipe
            args = (theirs, session_folder(), core, logs.queue, logs.level)
            process = context.Process(target=_work, args=args, name=f"worker-{self._started}")
            with theirs:
                process.start()
            self._workers[pipe] = process, logs
            # If an interrupt skipped close(), Python would wait for the workers for ever.
            atexit.register(self.close)
        return pipe

    def submit(self, key: Any, task: Task) -> None:
        self._assign(_Job(key, task))

    def _assign(self, job: _Job) -> None:
        """Sends a job to an idle worker or a new one. Gives up on a job that keeps killing them."""
        if job.attempts == _ATTEMPTS:
            raise JudgeError(Msg("a worker died {count} times on the same task", count=_ATTEMPTS))
        job.attempts += 1
        idle = [pipe for pipe in self._workers if pipe not in self._jobs]
        pipe = idle[0] if idle else self._start_worker()
        self._jobs[pipe] = job
        with suppress(OSError):  # a dead worker is noticed when its result is awaited
            pipe.send(job.task)

    def result(self) -> tuple[Any, Any]:
        while True:
            pipe: Any = wait(list(self._jobs))[0]
            job = self._jobs[pipe]
            try:
                value, error = pipe.recv()
            except (EOFError, OSError):
                _log.warning("a worker died; its task is run again")
                self._end([pipe])
                self._assign(job)
                continue
            del self._jobs[pipe]
            if error:
                raise error
            return job.key, value

    def _end(self, pipes: list[Connection]) -> None:
        """Ends these workers: interrupts the busy, asks the idle to go, and kills the slow.

        After a clean finish, they get longer, to deliver their last log records.
        """
        unhurried = anyone_listening() and not self._jobs and not sys.exception()
        deadline = time.monotonic() + (_LAST_RECORDS_SECONDS if unhurried else _GRACE_SECONDS)
        with interrupts_held():
            for pipe in pipes:
                if self._jobs.pop(pipe, None):
                    self._workers[pipe][0].terminate()
                else:
                    with suppress(OSError):
                        pipe.send(None)
            for pipe in pipes:
                process, logs = self._workers.pop(pipe)
                process.join(max(0, deadline - time.monotonic()))
                process.kill()
                process.join()
                logs.close(intact=process.exitcode == 0)
                process.close()
                pipe.close()

    def abandon(self) -> None:
        self._end(list(self._jobs))

    def close(self) -> None:
        self._end(list(self._workers))
        atexit.unregister(self.close)
