"""Imports the engine once, and then forks for each job that its caller sends.

A job therefore starts in milliseconds, and with nothing left over from the one before.

Standard input is a socket. A request is a pickled (folder, environment, job's name, arguments).
Any events come first, each as it happens. The reply is then the job's result or its JudgeError,
sent once the job has cleaned up. If the caller hangs up first, by Ctrl-C, by cancelling or by
dying, the server ends the job and then itself.
"""

import atexit
import gc
import logging
import os
import pickle
import signal
import sys
import time
import traceback
from contextlib import suppress
from importlib import import_module
from multiprocessing import Pipe
from multiprocessing.connection import Connection, wait
from typing import Any, NoReturn

from judge._api.client import EVENT
from judge._model.errors import JudgeError, UsageError
from judge._model.text import Msg
from judge._platform.signals import interrupts_held, unblock_signals
from judge._pool.ending import ignore_sigterm, unwind_on_sigterm

_PRELOADED = (
    *("judge._api.calls", "judge._commands.grade", "judge._commands.stress"),
    *("judge._commands.overrides", "judge._explain.submissions", "judge._formats.catalog"),
    *("judge._pool.local", "platformdirs"),
)
_GRACE_SECONDS = 5
_REPEAT_SECONDS = 0.01


def _listen_again_if_lost(lost: "sys.UnraisableHookArgs") -> None:
    """Waits for the next SIGTERM if Python dropped the interrupt, as it does in a destructor."""
    if lost.exc_type is KeyboardInterrupt:
        unwind_on_sigterm()


def _outcome(folder: str, environment: dict[str, str], job: str, arguments: dict[str, Any]) -> Any:
    """Does a job, and gives its result or its error."""
    try:
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        from judge._api import calls, jobs

        jobs.begin(arguments)
        return getattr(calls, job)(arguments)
    except JudgeError as error:
        # As text, since a message's values may be objects that the caller cannot import.
        kind = UsageError if isinstance(error, UsageError) else JudgeError
        return kind(Msg("{reason}", reason=str(error)))
    except OSError as error:
        return JudgeError(Msg("the system refused: {cause}", cause=str(error)))
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        fault = JudgeError(Msg("internal error ({cause})", cause=cause))
        fault.add_note(traceback.format_exc())
        return fault


def _do_job(request: tuple[Any, ...], reply: Connection) -> NoReturn:
    """Does a job in the process that was forked for it, and exits as a command would."""
    try:
        try:
            sys.unraisablehook = _listen_again_if_lost
            unwind_on_sigterm()
            unblock_signals()
            request[-1]["send"] = lambda event: reply.send_bytes(EVENT + pickle.dumps(event))
            reply.send(_outcome(*request))
        finally:
            ignore_sigterm()
    finally:
        atexit._run_exitfuncs()  # they end the launchers and remove the scratch folder
        os._exit(0)


def _stop(child: int) -> None:
    """Interrupts a job until it has ended, and kills one that will not."""
    deadline = time.monotonic() + _GRACE_SECONDS
    while os.waitpid(child, os.WNOHANG) == (0, 0):
        os.kill(child, signal.SIGTERM if time.monotonic() < deadline else signal.SIGKILL)
        time.sleep(_REPEAT_SECONDS)


def _relay_events(job: Connection, caller: Connection) -> bytes:
    """Passes a job's events on until its reply comes, and gives that."""
    while caller not in wait([caller, job]):
        message = job.recv_bytes()
        if not message.startswith(EVENT):
            return message
        caller.send_bytes(message)
    raise EOFError


def _answer(caller: Connection) -> None:
    """Answers one request. Raises EOFError if the caller has hung up, or the job has died."""
    request = caller.recv()
    reply, theirs = Pipe(duplex=False)
    with interrupts_held():  # until the job can handle them
        child = os.fork()
        if child == 0:
            caller.close()
            reply.close()
            _do_job(request, theirs)
    theirs.close()
    try:
        with reply:
            answer = _relay_events(reply, caller)
    except BaseException:
        _stop(child)
        raise
    os.waitpid(child, 0)
    caller.send_bytes(answer)


def serve() -> NoReturn:
    """Answers requests until the caller hangs up."""
    caller = Connection(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.chdir("/")  # so as not to keep the caller's folder in use
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # if ignored, no child could be waited for
    logging.getLogger("judge").addHandler(logging.NullHandler())
    gc.set_threshold(50_000)  # as the command does
    with suppress(ImportError):  # the job will meet it again, and can tell the caller
        for name in _PRELOADED:
            import_module(name)
    gc.freeze()
    with suppress(EOFError, OSError):
        while True:
            _answer(caller)
    os._exit(0)
