"""Lets a process that works for a judge be ended by SIGTERM, and clean up as it goes."""

import signal
import threading
from collections.abc import Callable
from typing import NoReturn

from judge._platform.signals import block_signals


def ignore_sigterm() -> None:
    """Makes SIGTERM do nothing, so that it cannot upset the clean-up."""
    # With SIG_IGN, Python would complain of a signal that had already arrived.
    signal.signal(signal.SIGTERM, lambda *_: None)


def _interrupt_once(*_: object) -> NoReturn:
    """Handles the first SIGTERM."""
    ignore_sigterm()
    raise KeyboardInterrupt


def unwind_on_sigterm() -> None:
    """Makes the next SIGTERM raise KeyboardInterrupt in the running task."""
    signal.signal(signal.SIGTERM, _interrupt_once)


def become_worker(watch_owner: Callable[[], None]) -> None:
    """Starts the thread that ends this process with its owner. Signals are left blocked."""
    # The thread starts while signals are blocked, so that they all interrupt the main one.
    block_signals()
    unwind_on_sigterm()
    threading.Thread(target=watch_owner, daemon=True).start()
