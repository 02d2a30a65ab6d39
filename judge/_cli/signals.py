"""Turns Ctrl-C, SIGTERM and a closed terminal into one KeyboardInterrupt."""

import signal
import sys
import threading
from typing import NoReturn

from judge._platform.signals import INTERRUPTS, unblock_signals

_RETRY_SECONDS = 0.01
_arrived = False


class _Interrupt(KeyboardInterrupt):
    """Our own interrupt. Python would die of SIGINT at exit if a plain one had passed an exec()."""


def interrupted() -> bool:
    """Says whether an interrupt has arrived."""
    return _arrived


def ignore_interrupts() -> None:
    """Makes any further interrupt do nothing."""
    # With SIG_IGN, Python would complain of a signal that had already arrived.
    for number in INTERRUPTS:
        signal.signal(number, lambda *_: None)


def _interrupt(*_: object) -> NoReturn:
    """Handles the first interrupt."""
    global _arrived
    _arrived = True
    ignore_interrupts()  # a second would cut short the clean-up
    raise _Interrupt


def _repeat_if_lost(lost: "sys.UnraisableHookArgs") -> None:
    """Sends an interrupt again if Python dropped it, as it does in a destructor or a callback."""
    if lost.exc_type is not _Interrupt:
        sys.__unraisablehook__(lost)
        return
    again = threading.Timer(
        _RETRY_SECONDS, signal.pthread_kill, (threading.get_ident(), signal.SIGINT)
    )
    signal.signal(signal.SIGINT, _interrupt)
    again.start()


def catch_interrupts() -> None:
    """Installs the handlers, and lets through any interrupt held since the process started."""
    sys.unraisablehook = _repeat_if_lost
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # if ignored, no child could be waited for
    for number in INTERRUPTS:
        under_nohup = number == signal.SIGHUP and signal.getsignal(number) == signal.SIG_IGN
        if not under_nohup:
            signal.signal(number, _interrupt)
    unblock_signals()
