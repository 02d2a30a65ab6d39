"""Brings workers' log records to the one log of the main process."""

import logging
import multiprocessing
from typing import Any

_LOGGER = logging.getLogger("judge")


class _ToOwnLog(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _LOGGER.handle(record)


class LogChannel:
    """Does nothing, and starts no thread, unless somebody is listening."""

    def __init__(self) -> None:
        self.level = _LOGGER.getEffectiveLevel()
        self.queue: Any = None
        if _LOGGER.isEnabledFor(logging.INFO):
            from multiprocessing_logging import MultiProcessingHandler

            # Its install_mp_handler() needs fork, and its own thread makes fork unsafe. The queue
            # is made with the global start method, which must therefore match the workers'.
            multiprocessing.set_start_method("spawn", force=True)
            self._handler = MultiProcessingHandler("worker-logs", _ToOwnLog())
            self.queue = self._handler.queue

    def close(self) -> None:
        if self.queue is not None:
            self._handler.close()


def send_logs_to(queue: Any, level: int) -> None:
    """Called in a worker."""
    _LOGGER.propagate = False
    _LOGGER.handlers = [logging.NullHandler()]
    if queue is not None:
        from logging.handlers import QueueHandler

        _LOGGER.handlers = [QueueHandler(queue)]
        _LOGGER.setLevel(level)
