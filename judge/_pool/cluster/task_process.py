"""Runs one judge's tasks for a Dask worker, in a process of their own.

Dask runs tasks in threads of a process that outlives any judge. There a problem's code could be
neither timed out nor stopped, and its modules would be left behind for the next problem.
"""

import logging
import os
import pickle
import signal
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import Any

from judge._platform.signals import unblock_signals
from judge._pool.cluster.transfer import PackedTask, forget_old_blobs, lacking, store, unpack
from judge._pool.ending import become_worker, ignore_sigterm
from judge._pool.identity import set_worker_name, worker_name

GRACE_SECONDS = 2


@dataclass(frozen=True)
class Order:
    """A task to run, with any blobs that its worker asked for, by hash."""

    packed: PackedTask
    blobs: Mapping[str, bytes]
    log_level: int


@dataclass
class Reply:
    """The outcome of an order: a value, an error or the hashes of missing blobs, and the log."""

    value: Any = None
    error: Exception | None = None
    lacking: set[str] = field(default_factory=set)  # if any, the task was not run
    log: list[tuple[int, str]] = field(default_factory=list)


class _ToReply(logging.Handler):
    """A handler that puts log records in a reply, each marked with the worker's name."""

    def __init__(self, reply: Reply) -> None:
        super().__init__()
        self._reply = reply

    def emit(self, record: logging.LogRecord) -> None:
        self._reply.log.append((record.levelno, f"{worker_name()}: {self.format(record)}"))


def _carry_out(order: Order) -> Reply:
    """Stores an order's blobs, and runs its task unless some are still missing."""
    reply = Reply()
    logger = logging.getLogger("judge")
    logger.handlers = [_ToReply(reply)]
    logger.setLevel(order.log_level)
    try:
        store(order.blobs)
        reply.lacking = lacking(order.packed)
        if not reply.lacking:
            reply.value = unpack(order.packed)()
    except Exception as error:
        reply.error = error
    return reply


def _exit_when_closed(lifeline: int) -> None:
    """Ends this process once the worker closes the lifeline, which its death also does."""
    os.read(lifeline, 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os._exit(1)  # the launchers see their sockets close, and end their runs


def main(orders: str, lifeline: str, name: str) -> None:
    """Answers orders until it is ended. `orders` and `lifeline` are descriptors' numbers."""
    set_worker_name(name)
    for fd in (orders, lifeline):
        os.set_inheritable(int(fd), False)
    pipe = Connection(int(orders))
    become_worker(lambda: _exit_when_closed(int(lifeline)))
    forget_old_blobs()
    with suppress(KeyboardInterrupt):
        with suppress(EOFError, OSError):
            unblock_signals()
            while True:
                pipe.send_bytes(pickle.dumps(_carry_out(pipe.recv())))
        ignore_sigterm()


def command(orders: int, lifeline: int, name: str) -> list[str]:
    """Gives the command line that runs `main` in a new process."""
    # With -m, Reply would be pickled as a class of __main__.
    start = f"import sys, {__name__} as task_process; task_process.main(*sys.argv[1:])"
    return [sys.executable, "-P", "-c", start, str(orders), str(lifeline), name]
