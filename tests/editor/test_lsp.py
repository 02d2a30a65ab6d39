"""`judge lsp`, driven by pygls's own client."""

import asyncio
from contextlib import asynccontextmanager

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.workspace import TextDocument

from helpers import JUDGE, write

WRONG = "n = int(input())\r\nprint(n * 3)  # 두 배\r\n"


class Editor:
    def __init__(self, client, path):
        self.client, self.path, self.uri = client, path, path.as_uri()
        self.diagnostics, self.messages, self.progress = [], [], asyncio.Queue()
        handlers = {
            types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: lambda it: self.diagnostics.append(it),
            types.WINDOW_SHOW_MESSAGE: lambda it: self.messages.append(it.message),
            types.WINDOW_WORK_DONE_PROGRESS_CREATE: lambda it: None,
            types.PROGRESS: lambda it: self.progress.put_nowait(it),
        }
        for method, handler in handlers.items():
            client.feature(method)(handler)

    def check(self):
        asked = types.ExecuteCommandParams("banrye.check", [self.uri])
        return asyncio.ensure_future(self.client.workspace_execute_command_async(asked))

    def change(self, text):
        document = types.VersionedTextDocumentIdentifier(2, self.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def actions(self, line):
        place = types.Range(types.Position(line, 0), types.Position(line, 0))
        document, context = types.TextDocumentIdentifier(self.uri), types.CodeActionContext([])
        asked = types.CodeActionParams(document, place, context)
        return self.client.text_document_code_action_async(asked)


@asynccontextmanager
async def editing(tmp_path, source, locale="en"):
    folder = tmp_path / "내 풀이"
    for number in (1, 2):
        write(folder / f"{number}.in", f"{number}\n")
        write(folder / f"{number}.out", f"{2 * number}\n")
    client = LanguageClient("test", "1")
    editor = Editor(client, write(folder / "sol.py", source))
    await client.start_io(*JUDGE, "lsp")
    window = types.WindowClientCapabilities(work_done_progress=True)
    capabilities = types.ClientCapabilities(window=window)
    await client.initialize_async(types.InitializeParams(capabilities, locale=locale))
    client.initialized(types.InitializedParams())
    opened = types.TextDocumentItem(editor.uri, "python", 1, source)
    client.text_document_did_open(types.DidOpenTextDocumentParams(opened))
    try:
        yield editor
    finally:
        await client.shutdown_async(None)
        client.exit(None)
        await client.stop()


def play(scene):
    asyncio.run(asyncio.wait_for(scene, 200))


def test_a_wrong_line_is_marked_and_its_quick_fix_is_accepted(tmp_path):
    async def scene():
        async with editing(tmp_path, WRONG) as editor:
            assert [each.title for each in await editor.actions(1)] == ["Banrye: check this file"]
            assert not editor.diagnostics and editor.progress.empty()  # opening ran nothing
            assert (await editor.check())["verdict"] == "WA"
            [mark] = editor.diagnostics[-1].diagnostics
            assert mark.range.start.line == 1 and "Input:\n1\nExpected:\n2" in mark.message
            [edit] = (await editor.actions(1))[0].edit.changes[editor.uri]
            document = TextDocument(editor.uri, WRONG)
            change = types.TextDocumentContentChangePartial(edit.range, edit.new_text)
            document.apply_change(change)
            assert document.source == WRONG.replace("3", "2")
            editor.change(document.source)
            assert await editor.check() is None and "Save the file" in editor.messages[-1]
            assert not editor.diagnostics[-1].diagnostics
            write(editor.path, document.source)
            assert (await editor.check())["verdict"] == "AC"

    play(scene())


def test_a_check_is_dropped_when_it_is_cancelled_or_its_text_changes(tmp_path):
    async def scene():
        async with editing(tmp_path, "while True: 0\n") as editor:
            checking = editor.check()
            cancel = types.WorkDoneProgressCancelParams((await editor.progress.get()).token)
            editor.client.window_work_done_progress_cancel(cancel)
            assert await checking is None
            while not editor.progress.empty():
                editor.progress.get_nowait()
            checking = editor.check()
            await editor.progress.get()
            editor.change("print(2)\n")
            assert await checking is None and not editor.diagnostics

    play(scene())


def test_it_speaks_the_editors_language(tmp_path):
    async def scene():
        async with editing(tmp_path, WRONG, locale="ko-KR") as editor:
            await editor.check()
            assert "입력:" in editor.diagnostics[-1].diagnostics[0].message

    play(scene())
