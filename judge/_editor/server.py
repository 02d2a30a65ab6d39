"""Serves `judge check` to editors. Nothing is run until the command `banrye.check` is given.

Each check is done in the API's own process, on the file as it is saved.
"""

import asyncio
import threading
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.workspace import TextDocument

from judge import __version__
from judge._api.client import Cancelled, perform
from judge._files.decoding import decode
from judge._model.errors import JudgeError
from judge._model.text import Msg
from judge._report.documents import Event
from judge._report.editor import EditorReport, LineEdit, MarkedLine
from judge._report.wording import LANGUAGES, choose_language, locale, say

CHECK = "banrye.check"
_SOURCE = "Banrye"


@dataclass(frozen=True)
class _Checked:
    """A report, and the text that it is true of."""

    text: str
    report: EditorReport


class BanryeServer(LanguageServer):
    """Keeps the last report of each file, and a way to cancel the check that is running."""

    def __init__(self) -> None:
        super().__init__("banrye", __version__)
        self.checked: dict[str, _Checked] = {}
        self.running: dict[str, threading.Event] = {}

    def publish(self, uri: str, diagnostics: list[types.Diagnostic]) -> None:
        """Replaces the marks in a file."""
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics))

    def forget(self, uri: str) -> None:
        """Stops any check of a file, and drops what was found in its earlier text."""
        if cancel := self.running.pop(uri, None):
            cancel.set()
        if self.checked.pop(uri, None):
            self.publish(uri, [])

    def show(self, message: str, kind: types.MessageType) -> None:
        """Shows the user a message."""
        self.window_show_message(types.ShowMessageParams(kind, message))


server = BanryeServer()


def _diagnostic(document: TextDocument, mark: MarkedLine) -> types.Diagnostic:
    """Underlines a line, without its indentation."""
    lines = document.lines or [""]
    number = min(mark.line, len(lines)) - 1
    text = lines[number].rstrip()
    start = types.Position(number, len(text) - len(text.lstrip()))
    end = types.Position(number, document.position_codec.client_num_units(text))
    severity = types.DiagnosticSeverity.Error if mark.is_sure else types.DiagnosticSeverity.Warning
    return types.Diagnostic(types.Range(start, end), mark.message, severity, source=_SOURCE)


def _text_edit(document: TextDocument, edit: LineEdit) -> types.TextEdit:
    """Makes an edit of whole lines, with the file's own line ends."""
    ending = "\r\n" if "\r\n" in document.source else "\n"
    place = types.Range(types.Position(edit.start, 0), types.Position(edit.stop, 0))
    return types.TextEdit(place, "".join(line + ending for line in edit.lines))


def _is_saved(document: TextDocument) -> bool:
    """Says whether the editor's text is the file's. Only ASCII counts, as encodings may differ."""
    try:
        saved = decode(Path(document.path).read_bytes()).text
    except OSError:
        return False
    return (
        saved.encode("ascii", "ignore").split() == document.source.encode("ascii", "ignore").split()
    )


class _ProgressBar:
    """The editor's own progress bar for one check, if it has such a thing."""

    def __init__(self, cancel: threading.Event) -> None:
        self._token, self._cancel, self._is_shown = str(uuid4()), cancel, False

    async def begin(self) -> None:
        """Shows the bar, with a button that cancels."""
        window = server.client_capabilities.window
        if window and window.work_done_progress:
            progress = server.work_done_progress
            await progress.create_async(self._token)
            progress.begin(self._token, types.WorkDoneProgressBegin(_SOURCE, cancellable=True))
            progress.tokens[self._token].add_done_callback(lambda _: self._cancel.set())
            self._is_shown = True

    def tell(self, event: Event) -> None:
        """Shows what the check is doing, or has just found."""
        if self._is_shown:
            report = types.WorkDoneProgressReport(message=event.message, cancellable=True)
            server.work_done_progress.report(self._token, report)

    def end(self) -> None:
        """Takes the bar away."""
        if self._is_shown:
            self._is_shown = False
            server.work_done_progress.end(self._token, types.WorkDoneProgressEnd())


async def _report_on(document: TextDocument, cancel: threading.Event) -> EditorReport:
    """Checks a file in another process, and shows the progress."""
    loop, bar = asyncio.get_running_loop(), _ProgressBar(cancel)
    await bar.begin()
    given = {"file": Path(document.path), "lang": locale()}

    def on_event(event: Event) -> None:
        loop.call_soon_threadsafe(bar.tell, event)

    try:
        job = partial(perform, "check_for_editor", given, on_event, cancel)
        report: EditorReport = await asyncio.to_thread(job)
        return report
    finally:
        cancel.set()  # in case it is the request that was cancelled
        bar.end()


@server.command(CHECK)
async def check(uri: str) -> dict[str, Any] | None:
    """Checks a file. Gives its verdict and its page, or None if there is no result for its text."""
    document = server.workspace.get_text_document(uri)
    if not _is_saved(document):
        server.show(say(Msg("Save the file first, and then check it.")), types.MessageType.Warning)
        return None
    server.forget(uri)
    cancel = server.running[uri] = threading.Event()
    text = document.source
    try:
        report = await _report_on(document, cancel)
    except Cancelled:
        return None
    except JudgeError as error:
        server.show(str(error), types.MessageType.Error)
        return None
    if server.running.get(uri) is not cancel:  # the text has changed since
        return None
    server.checked[uri] = _Checked(text, report)
    server.publish(uri, [_diagnostic(document, mark) for mark in report.marks])
    is_right = report.verdict == "AC"
    server.show(report.summary, types.MessageType.Info if is_right else types.MessageType.Warning)
    return {name: asdict(report)[name] for name in ("verdict", "summary", "page")}


@server.feature(types.INITIALIZE)
def use_editors_language(params: types.InitializeParams) -> None:
    """Speaks Korean to an editor that does."""
    if (language := (params.locale or "")[:2]) in LANGUAGES:
        choose_language(language)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def on_change(params: types.DidChangeTextDocumentParams) -> None:
    """Drops what no longer holds."""
    server.forget(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def on_close(params: types.DidCloseTextDocumentParams) -> None:
    """Stops work that nobody is waiting for."""
    server.forget(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION)
def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    """Offers the tested fixes on any marked line, and the check itself anywhere."""
    uri, asked = params.text_document.uri, params.range
    title = say(Msg("Banrye: check this file"))
    command = types.Command(title, CHECK, arguments=[uri])
    actions = [types.CodeAction(title, types.CodeActionKind.Source, command=command)]
    checked, document = server.checked.get(uri), server.workspace.get_text_document(uri)
    if not checked or checked.text != document.source:
        return actions
    marks = [
        each for each in checked.report.marks if asked.start.line < each.line <= asked.end.line + 1
    ]
    diagnostics = [_diagnostic(document, mark) for mark in marks]
    for place, fix in enumerate(checked.report.fixes if marks else ()):
        edit = types.WorkspaceEdit({uri: [_text_edit(document, each) for each in fix.edits]})
        kind = types.CodeActionKind.QuickFix
        actions.insert(
            place, types.CodeAction(fix.title, kind, diagnostics, is_preferred=not place, edit=edit)
        )
    return actions
