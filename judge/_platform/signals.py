"""Holds interrupts back where they would do harm, and interrupts code that runs too long."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

INTERRUPTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class TooSlow(BaseException):
    """Interrupts a function at its time limit. The function's `except Exception` cannot stop it."""


def block_signals() -> None:
    """Delays interrupts and alarms. Threads that start meanwhile leave them to the main one."""
    signal.pthread_sigmask(signal.SIG_BLOCK, {*INTERRUPTS, signal.SIGALRM})


def unblock_signals() -> None:
    """Lets every signal through."""
    signal.pthread_sigmask(signal.SIG_SETMASK, ())


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Delays any interrupt until the block ends. Threads started in the block never get one."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, ())
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, INTERRUPTS)
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _too_slow(*_: object) -> NoReturn:
    """Handles the alarm that marks a function's time limit."""
    raise TooSlow


def call_within(seconds: float, function: Callable[..., Any], *args: object) -> Any:
    """Calls a function, and raises TooSlow in it after so long. Only the main thread is timed."""
    if threading.current_thread() is not threading.main_thread():
        return function(*args)
    if signal.getsignal(signal.SIGALRM) is not _too_slow:
        signal.signal(signal.SIGALRM, _too_slow)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        return function(*args)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
