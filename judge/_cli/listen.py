"""The command `judge listen`."""

from pathlib import Path

from judge._api.flags import Given
from judge._cli import shared
from judge._commands.destinations import check_folder

# The extension sends to it unasked, and neither cph (27121) nor CP Editor (10045) holds it.
_DEFAULT_PORT = 10043


def listen(given: Given) -> None:
    """Receive problems from the Competitive Companion extension.

    Example: judge listen contest
    """
    from judge._report.terminal.listen import show_listening, show_received
    from judge._services.listen.server import Refused, listening

    folder, port = given.get("folder", Path()), given.get("port", _DEFAULT_PORT)
    check_folder(folder)
    console, previous = shared.out(), None
    with listening(folder, port) as listener:
        show_listening(console, folder, listener.port)
        while True:
            console.stream.flush()
            event = listener.events.get()
            # A page that keeps trying would fill the screen.
            if not (isinstance(event, Refused) and event == previous):
                show_received(console, event)
            previous = event
