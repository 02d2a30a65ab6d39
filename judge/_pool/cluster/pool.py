"""Runs tasks on other machines' workers, reached through a Dask scheduler."""

import logging
import os
import pickle
import queue
import threading
import time
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from judge import __version__
from judge._model.errors import JudgeError, UsageError
from judge._model.text import Msg, clip
from judge._pool.base import Pool, T, Task
from judge._pool.cluster.dask_worker import end_session, relay
from judge._pool.cluster.task_process import Order, Reply
from judge._pool.cluster.transfer import PackedTask, Packer
from judge._pool.identity import worker_name

_CONNECT_SECONDS = 4
_FIRST_WORKER_SECONDS = 5
_NEXT_WORKER_SECONDS = 30  # long enough for Dask to restart one that died
_RECOUNT_SECONDS = 1
_MOST_SENDINGS = 20
_log = logging.getLogger(__name__)


def _cause(error: BaseException) -> str:
    """Sums up an error in one line: the last line of its root cause."""
    while error.__cause__:
        error = error.__cause__
    return clip(str(error).strip().rpartition("\n")[2], 200) or type(error).__name__


def _connect(address: str) -> Any:
    """Connects to a scheduler and returns Dask's client, with Dask's own logging silenced."""
    try:
        import distributed
    except ImportError:
        raise UsageError(Msg("--cluster needs Dask: pip install 'banrye[cluster]'")) from None
    # Dask reports with tracebacks what this module puts in one sentence.
    dask_loggers = ("distributed", "distributed.client", "distributed.gc")
    for name in (*dask_loggers, "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", module="distributed")
    # The pool closes its client. Dask's finalizer hangs on one that never connected.
    client = type("Client", (distributed.Client,), {"__del__": lambda _: None})
    try:
        return client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        kind = UsageError if isinstance(error, ValueError | TypeError) else JudgeError
        message = Msg(
            "cannot reach a Dask scheduler at {address}: {cause}",
            address=address,
            cause=_cause(error),
        )
        raise kind(message) from None


def _run_if_no_new_gaps(surveys: Sequence[tuple[Task, list[Any]]], task: Task) -> Any:
    """Runs a task, unless this worker has gaps in its confinement that the user was not told of.

    `surveys` holds each task that was run on every machine, with the results. A worker that joined
    later has not been asked yet.
    """
    for survey, known in surveys:
        gaps = survey()
        if gaps and gaps not in known:
            message = Msg(
                "the worker {worker} joined late, and does not stop a program from: {gaps}",
                worker=worker_name(),
                gaps=gaps,
            )
            raise JudgeError(message)
    return task()


@dataclass(eq=False)
class _RemoteJob:
    """A submitted task, with the hashes of the blobs that workers have asked for."""

    key: Any
    packed: PackedTask
    asked_for: set[str] = field(default_factory=set)
    sendings: int = 0
    future: Any = None


class ClusterPool(Pool):
    """A pool of Dask workers, which share no files with this machine.

    A task is sent without its files, and sent again with those that the worker says it lacks. Dask
    runs the task of a lost worker again elsewhere, and delivers one result for it.
    """

    def __init__(self, address: str, jobs: int | None) -> None:
        self._address = address
        self._most_jobs = jobs
        self._session = os.urandom(8).hex()
        self._packer = Packer()
        self._jobs: set[_RemoteJob] = set()
        self._ended: queue.SimpleQueue[tuple[_RemoteJob, Any]] = queue.SimpleQueue()
        self._surveys: list[tuple[Task, list[Any]]] = []
        self._threads: dict[str, int] = {}
        self._counted_at = 0.0
        self._client = _connect(address)
        try:
            self._count_workers(_FIRST_WORKER_SECONDS)
        except BaseException:
            self.close()
            raise

    def _count_workers(self, patience: float) -> None:
        """Asks for each worker's number of threads, waiting up to `patience` seconds for any."""
        deadline = time.monotonic() + patience
        while True:
            try:
                self._threads = self._client.nthreads(callback_timeout=_NEXT_WORKER_SECONDS)
            except Exception:
                raise self._lost() from None
            self._counted_at = time.monotonic()
            if self._threads:
                return
            if self._counted_at > deadline:
                message = Msg(
                    "the scheduler at {address} has no workers; start one with dask worker",
                    address=self._address,
                )
                raise JudgeError(message)
            time.sleep(0.1)

    def _lost(self) -> JudgeError:
        """Builds the error for a scheduler that no longer answers."""
        return JudgeError(Msg("lost the scheduler at {address}", address=self._address))

    @property
    def size(self) -> int:
        threads = sum(self._threads.values())
        return min(threads, self._most_jobs or threads)

    @property
    def busy(self) -> int:
        return len(self._jobs)

    def submit(self, key: Any, task: Task, worker: str | None = None) -> None:
        """Starts a task, on `worker` if one is named and is still there."""
        packed = self._packer.pack(partial(_run_if_no_new_gaps, self._surveys, task))
        self._send(_RemoteJob(key, packed), worker)

    def _send(self, job: _RemoteJob, worker: str | None) -> None:
        """Submits a job to Dask, along with the blobs that have been asked for."""
        if job.sendings == _MOST_SENDINGS:
            raise JudgeError(Msg("a file kept changing on its way to the workers"))
        job.sendings += 1
        blobs = {digest: self._packer.blob(digest) for digest in job.asked_for}
        order = pickle.dumps(Order(job.packed, blobs, _log.getEffectiveLevel()), protocol=5)
        where = {"workers": [worker], "allow_other_workers": True} if worker else {}
        try:
            job.future = self._client.submit(
                relay, __version__, self._session, order, pure=False, **where
            )
        except Exception:
            raise self._lost() from None
        self._jobs.add(job)
        threading.Thread(target=self._fetch, args=(job,), daemon=True).start()

    def _fetch(self, job: _RemoteJob) -> None:
        """Waits for a job's outcome and queues it.

        It runs in a thread, since it waits for as long as a lost worker is being replaced.
        """
        try:
            self._ended.put((job, job.future.result()))
        except BaseException as error:
            self._ended.put((job, error))

    def _next_ended(self) -> tuple[_RemoteJob, Any]:
        """Waits for a job to end, checking meanwhile that the cluster still has workers."""
        while True:
            if time.monotonic() > self._counted_at + _RECOUNT_SECONDS:
                self._count_workers(_NEXT_WORKER_SECONDS)
            with suppress(queue.Empty):
                job, outcome = self._ended.get(timeout=_RECOUNT_SECONDS)
                if job in self._jobs:  # not abandoned
                    self._jobs.remove(job)
                    job.future.release()
                    return job, outcome

    def result(self) -> tuple[Any, Any]:
        while True:
            job, outcome = self._next_ended()
            if isinstance(outcome, BaseException):
                raise self._failure(outcome)
            worker, pickled = outcome
            reply: Reply = pickle.loads(pickled)
            for level, line in reply.log:
                _log.log(level, "%s", line)
            if reply.error:
                raise reply.error
            if not reply.lacking:
                return job.key, reply.value
            _log.info("sending %d files to %s", len(reply.lacking), worker)
            job.asked_for |= reply.lacking
            self._send(job, worker)

    def _failure(self, error: BaseException) -> JudgeError:
        """Words an error that came from Dask itself, and not from the task."""
        if self._client.status != "running" or "Cancelled" in type(error).__name__:
            return self._lost()
        message = Msg(
            "the cluster could not run a task: {cause}. "
            "The scheduler and every worker need the same versions of Banrye and Dask.",
            cause=_cause(error),
        )
        return JudgeError(message)

    def on_each_machine(self, task: Callable[[], T]) -> list[T]:
        for worker in self._threads:
            self.submit(None, task, worker)
        found = [self.result()[1] for _ in range(self.busy)]
        self._surveys.append((task, found))
        return found

    def abandon(self) -> None:
        jobs, self._jobs = self._jobs, set()
        for job in jobs:
            job.future.release()  # its worker sees that nobody wants it, and ends the run

    def close(self) -> None:
        self.abandon()
        if self._client.status == "running":
            with suppress(Exception):
                self._client.run(
                    end_session, self._session, on_error="ignore", callback_timeout=_CONNECT_SECONDS
                )
        with suppress(Exception):
            self._client.close(timeout=_CONNECT_SECONDS)
