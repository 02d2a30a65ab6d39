"""The VS Code extension, built as `make vsix` builds it, in a real code-server and Chromium."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from helpers import ROOT, needs_tool, write

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
pytestmark = [
    pytest.mark.slow,
    needs_tool("code-server"),
    needs_tool("npm"),
    needs_tool("chromium"),
]
WRONG = "n = int(input())\ntotal = 0\nfor i in range(1, n):\n    total += i\nprint(total)\n"


@contextmanager
def code_server(home, settings):
    """Starts a server on a loopback port, with the extension installed, and gives its address."""
    subprocess.run(["make", "-s", "vsix"], cwd=ROOT, check=True, capture_output=True)
    for scope in ("User", "Machine"):  # a server takes a program's path only from its own
        write(home / "data" / scope / "settings.json", json.dumps(settings))
    command = ["code-server", "--config", write(home / "config.yaml", "auth: none\n")]
    command += ["--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    # It runs the first Node.js on the path, and needs the one that came with it.
    path = f"{Path(shutil.which('code-server')).parent}:{os.environ['PATH']}"
    env = os.environ | {"HOME": str(home), "EXTENSIONS_GALLERY": "{}", "PATH": path}
    installing = [*command, "--install-extension", ROOT / "build" / "banrye.vsix"]
    subprocess.run(installing, env=env, check=True, capture_output=True)
    command += ["--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check"]
    options = {"env": env, "stdout": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen([*command, "--disable-workspace-trust"], **options) as server:
        try:
            lines = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)
            yield next(filter(None, lines))[0]
        finally:
            os.killpg(server.pid, signal.SIGKILL)


def test_a_wrong_program_is_checked_marked_fixed_and_accepted(tmp_path):
    folder, command = tmp_path / "합 구하기", tmp_path / "bin" / "judge"
    for n in (1, 3, 10):
        write(folder / f"{n}.in", f"{n}\n")
        write(folder / f"{n}.out", f"{n * (n + 1) // 2}\n")
    write(folder / "sol.py", WRONG)
    settings = {"banrye.command": str(command), "workbench.startupEditor": "none"}
    settings |= {"workbench.secondarySideBar.defaultVisibility": "hidden"}
    settings |= {"telemetry.telemetryLevel": "off", "extensions.autoCheckUpdates": False}
    with (
        code_server(tmp_path / "home", settings) as address,
        playwright.sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 620})
        page.set_default_timeout(60_000)
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page.goto(f"{address}/?folder={folder}")
        page.get_by_role("treeitem", name="sol.py").dblclick()
        button = page.get_by_role("button", name=re.compile("Check This File"))
        button.click()
        page.locator(".notification-toast", has_text="could not run").wait_for()
        command.parent.mkdir()
        command.symlink_to(Path(sys.executable).with_name("judge"))
        page.keyboard.press("Escape")
        button.click()
        page.locator(".squiggly-error").wait_for()
        report = page.frame_locator("iframe.webview").frame_locator("iframe#active-frame")
        report.get_by_text("A fix, on line 3").wait_for()
        page.locator(".view-line", has_text="range").click()
        if picture := os.environ.get("EDITOR_PICTURE"):  # which is how docs/editor.png is made
            page.keyboard.press("F8")
            page.wait_for_timeout(1500)
            page.screenshot(path=picture)
            page.keyboard.press("Escape")
        page.keyboard.press("Control+.")
        page.locator(".action-widget", has_text="A fix, on line 3").wait_for()
        page.keyboard.press("Enter")
        page.locator(".squiggly-error").wait_for(state="detached")
        page.keyboard.press("Control+Alt+J")
        page.locator(".notification-toast", has_text="AC Accepted").wait_for()
    assert (folder / "sol.py").read_text() != WRONG
