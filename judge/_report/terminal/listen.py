"""Shows what judge listen receives."""

import shlex
from pathlib import Path

from judge._model.text import Msg
from judge._report.terminal.console import Console
from judge._report.wording import one_line
from judge._services.listen.saving import Saved
from judge._services.listen.server import EXTENSION_PORTS, Refused


def show_listening(console: Console, folder: Path, port: int) -> None:
    """Says where the judge listens, and what the user does next."""
    console.paragraph(
        Msg(
            "Listening on 127.0.0.1:{port}. Click Competitive Companion on a problem or a contest, "
            "and it is saved in {folder}. Ctrl-C stops.",
            port=port,
            folder=str(folder.absolute()),
        )
    )
    if port not in EXTENSION_PORTS:
        console.paragraph(Msg("Add {port} to the extension's custom ports first.", port=port))


def _show_saved(console: Console, saved: Saved) -> None:
    """Shows a problem that arrived, and the command that judges a program on it."""
    task = saved.task
    # With a slash it cannot be taken for a bundled problem's name.
    path = str(saved.folder) if saved.folder.is_absolute() else f"./{saved.folder}"
    if saved.is_new:
        summary = Msg(
            "{count:sample|samples}, {seconds:g} s, {mb} MB, saved in {folder}",
            count=len(task.samples),
            seconds=task.limits.seconds,
            mb=task.limits.memory_mb,
            folder=path,
        )
    else:
        summary = Msg("already in {folder}, which is left as it is", folder=path)
    console.heading(one_line(task.title or saved.folder.name) + ":", summary)
    for note in task.notes:
        console.paragraph(note, indent=2)
    if task.is_interactive:
        advice = Msg(
            "It is interactive, so its samples are saved as dialogues and not as cases. To judge "
            "a program, add inputs, and an 'interactor' to problem.yaml."
        )
        console.paragraph(advice, indent=2)
        return
    if unanswered := [str(n) for n, (_, it) in enumerate(task.samples, 1) if not it.strip()]:
        note = Msg("No answer came with sample {numbers}, so none was saved.", numbers=unanswered)
        console.paragraph(note, indent=2)
    if len(unanswered) == len(task.samples):
        console.paragraph(Msg("Add a case first, such as 1.in with 1.ans."), indent=2)
    console.block([one_line(shlex.join(["judge", "run", path, "FILE"]))], indent=2)


def show_received(console: Console, event: Saved | Refused) -> None:
    """Shows what became of one request."""
    if isinstance(event, Saved):
        _show_saved(console, event)
    else:
        console.paragraph(Msg("Nothing was saved from a request: {cause}", cause=event.cause))
