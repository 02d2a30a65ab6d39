"""The `judge` command: how any sub-command starts and ends."""

import io
import logging
import os
import sys
from contextlib import suppress
from typing import NoReturn

from judge._api import jobs
from judge._cli import shared
from judge._cli.commands import COMMANDS, read_plainly
from judge._cli.shared import CLOSED_PIPE, INTERRUPTED
from judge._cli.signals import catch_interrupts, ignore_interrupts, interrupted
from judge._files.writing import cannot_write
from judge._model.errors import JudgeError
from judge._model.text import Msg
from judge._platform.signals import block_signals
from judge._report.terminal.console import ClosedPipe
from judge._report.wording import choose_language


def _perform(words: list[str]) -> int:
    """Reads the command line, does what it says, and gives the exit code."""
    read = read_plainly(words)
    if read is None:
        from judge._cli.parser import read_fully

        read = read_fully(words)
    command, given = read
    sys.stdout = sys.stderr  # from now on, what a problem's code prints is no report
    jobs.begin(given)
    return COMMANDS[command].perform(given) or 0


def _fail(message: Msg, status: int = JudgeError.exit_code) -> int:
    """Prints an error, and gives the exit code to end with."""
    if interrupted():  # the interrupt came out as some other error
        return INTERRUPTED
    with suppress(OSError, ClosedPipe):
        console = shared.err()
        console.paragraph(console.styled("judge:", "bold", "red"), message)
    return status


def _report_lost_logs() -> None:
    """Says so if the log file could not be written, which logging itself keeps quiet about."""
    for handler in logging.getLogger("judge").handlers:
        if isinstance(handler, logging.FileHandler):
            try:
                handler.flush()
            except OSError as error:
                _fail(cannot_write(handler.baseFilename, error).message)


def _dispatch() -> int:
    """Runs the command, and turns however it ends into an exit code, with no traceback."""
    try:
        try:
            return _perform(sys.argv[1:])
        finally:
            shared.report_stream.flush()
    except SystemExit as request:
        return request.code if isinstance(request.code, int) else 0
    except JudgeError as error:
        return _fail(error.message, error.exit_code)
    except (ClosedPipe, BrokenPipeError):
        return CLOSED_PIPE
    except OSError as error:
        return _fail(Msg("the system refused: {cause}", cause=str(error)))
    except Exception as error:
        logging.getLogger("judge").exception("internal error")
        cause = f"{type(error).__name__}: {error}"
        return _fail(Msg("internal error ({cause}); -v shows where", cause=cause))


def main() -> NoReturn:
    """Sets up streams, logging and interrupts, runs the command, and exits."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    logging.getLogger("judge").addHandler(logging.NullHandler())
    logging.raiseExceptions = False  # a full disk would bring a traceback for each record
    choose_language(None)
    try:
        catch_interrupts()
        status = _dispatch()
        _report_lost_logs()
        ignore_interrupts()
    except KeyboardInterrupt:
        status = INTERRUPTED
    # Python restores the default handlers as it shuts down.
    block_signals()
    for descriptor, stream in enumerate((shared.report_stream, sys.stderr), 1):
        try:
            stream.flush()
        except OSError:  # discard it, or the interpreter would try again, and change the status
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    sys.exit(INTERRUPTED if interrupted() else status)
