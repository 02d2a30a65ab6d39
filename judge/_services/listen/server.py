"""Receives problems over HTTP on loopback, from a browser extension and never from a web page."""

import errno
import logging
import re
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.message import Message
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from queue import SimpleQueue
from socketserver import ThreadingTCPServer
from typing import Any

from judge._formats.companion import read_task
from judge._model.errors import JudgeError, UsageError
from judge._model.runs import MB
from judge._model.text import Msg, clip
from judge._services.listen.saving import Saved, save

# The extension posts each problem to all of these, and to any that its user adds.
EXTENSION_PORTS = (1327, 4244, 6174, 10042, 10043, 10045, 27121)
MAX_REQUEST_MB = 8
REQUEST_SECONDS = 10.0
_MOST_CONNECTIONS = 16
_POLL_SECONDS = 0.05
_LOOPBACK_HOST = re.compile(r"(?:localhost|127\.0\.0\.1)(?::\d+)?", re.IGNORECASE)
_EXTENSION_ORIGIN = re.compile(r"(?:chrome|moz|safari-web)-extension://[\w-]+")
_log = logging.getLogger("judge")


@dataclass(frozen=True)
class Refused:
    """A request from which nothing was saved."""

    status: HTTPStatus
    cause: Msg


def _refusal(method: str, headers: Message) -> Refused | None:
    """Says why a request is not the extension's, if its headers show that.

    A browser names a page in Origin, and lets it post JSON elsewhere only if an OPTIONS request
    was granted. A page whose own name was made to resolve to this machine shows in Host.
    """
    host, origin = headers.get("Host", ""), headers.get("Origin")
    if origin is not None and not _EXTENSION_ORIGIN.fullmatch(str(origin)):
        cause = Msg("it came from a web page ({origin})", origin=clip(str(origin), 80))
        return Refused(HTTPStatus.FORBIDDEN, cause)
    if not _LOOPBACK_HOST.fullmatch(str(host)):
        cause = Msg("it was addressed to '{host}', not to localhost", host=clip(str(host), 80))
        return Refused(HTTPStatus.FORBIDDEN, cause)
    if method != "POST":
        return Refused(HTTPStatus.METHOD_NOT_ALLOWED, Msg("only POST is accepted"))
    if headers.get_content_type() != "application/json":
        return Refused(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, Msg("its type is not application/json"))
    length = str(headers.get("Content-Length", ""))
    if not re.fullmatch(r"[0-9]{1,18}", length) or "Transfer-Encoding" in headers:
        return Refused(HTTPStatus.LENGTH_REQUIRED, Msg("it does not state its length"))
    if int(length) > MAX_REQUEST_MB * MB:
        cause = Msg("larger than the limit of {mb} MB", mb=MAX_REQUEST_MB)
        return Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause)
    return None


class _Handler(BaseHTTPRequestHandler):
    """Answers the one request of a connection."""

    server: "Listener"

    def handle(self) -> None:
        """Serves the connection, and cuts it off at the time limit however slowly it sends."""
        deadline = threading.Timer(REQUEST_SECONDS, self._cut_off)
        deadline.daemon = True
        deadline.start()
        try:
            with suppress(OSError):  # the extension waits only half a second for a reply
                self.handle_one_request()
                self.connection.shutdown(socket.SHUT_WR)
                # Closing with a refused body unread would lose the reply.
                while self.connection.recv(1 << 16):
                    pass
        finally:
            deadline.cancel()

    def _cut_off(self) -> None:
        """Ends the connection, which wakes the thread that reads it."""
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)

    def _receive(self) -> Saved | Refused:
        """Checks the request, and saves its problem."""
        if refused := _refusal(self.command, self.headers):
            return refused
        length = int(self.headers["Content-Length"])
        body = self.rfile.read(length)
        if len(body) < length:
            return Refused(HTTPStatus.BAD_REQUEST, Msg("it was cut short, or sent too slowly"))
        try:
            with self.server.saving:
                return save(read_task(body), self.server.folder)
        except UsageError as error:
            return Refused(HTTPStatus.BAD_REQUEST, error.message)
        except JudgeError as error:
            return Refused(HTTPStatus.INTERNAL_SERVER_ERROR, error.message)

    def _answer(self) -> None:
        """Replies with a status alone, so that the sender learns nothing of this machine."""
        event = self._receive()
        self.server.events.put(event)
        self.send_response_only(event.status if isinstance(event, Refused) else HTTPStatus.OK)
        self.send_header("Content-Length", "0")
        self.end_headers()

    do_POST = do_GET = do_OPTIONS = _answer

    def log_message(self, format: str, *args: Any) -> None:
        """Sends http.server's own complaints to the log, in place of standard error."""
        _log.info(format, *args)


class Listener(ThreadingTCPServer):
    """A server with a thread for each connection, so that an idle one holds up no problem.

    It is not an HTTPServer, which looks up the machine's name as it starts.
    """

    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = _MOST_CONNECTIONS

    def __init__(self, folder: Path, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.folder = folder
        self.port = self.server_address[1]
        self.events: SimpleQueue[Saved | Refused] = SimpleQueue()
        self.saving = threading.Lock()
        self._places = threading.Semaphore(_MOST_CONNECTIONS)

    def verify_request(self, request: Any, client_address: Any) -> bool:
        """Takes a connection unless too many are open."""
        return self._places.acquire(blocking=False)

    def finish_request(self, request: Any, client_address: Any) -> None:
        """Serves a connection, and gives up its place."""
        try:
            super().finish_request(request, client_address)
        finally:
            self._places.release()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Reports a fault of the judge's own with no traceback, and goes on listening."""
        _log.exception("internal error")
        cause = Msg("the judge failed on it; -v shows where")
        self.events.put(Refused(HTTPStatus.INTERNAL_SERVER_ERROR, cause))


def _bound(folder: Path, port: int) -> Listener:
    """Opens the port, or raises UsageError with the reason that it cannot be opened."""
    try:
        return Listener(folder, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = Msg(
                "port {port} is in use; give --port another that the extension sends to: {ports}",
                port=port,
                ports=[each for each in EXTENSION_PORTS if each != port],
            )
        else:
            cause = Msg("cannot listen on port {port}: {cause}", port=port, cause=error.strerror)
        raise UsageError(cause) from None


@contextmanager
def listening(folder: Path, port: int) -> Iterator[Listener]:
    """Saves the problems that arrive during the block. Each request's result is put in `events`."""
    with _bound(folder, port) as listener:
        threading.Thread(target=listener.serve_forever, args=(_POLL_SECONDS,), daemon=True).start()
        try:
            yield listener
        finally:
            listener.shutdown()
            # Never released: a save that has begun is finished, and no other begins.
            listener.saving.acquire()
