"""A real browser, for the tests of the pages."""

import shutil

import pytest

from helpers import write


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not shutil.which("chromium"):
        pytest.skip("chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def tab(browser):
    page = browser.new_page(offline=True)
    page.set_default_timeout(240_000)
    return page


@pytest.fixture
def show(tab, tmp_path):
    """Opens a page. Any script error, refusal by its policy or request fails the test."""
    complaints, path = [], tmp_path / "page.html"
    listeners = {
        "console": lambda message: complaints.append(message.text),
        "pageerror": lambda error: complaints.append(str(error)),
        "request": lambda sent: sent.url.startswith(path.as_uri()) or complaints.append(sent.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def opened(data, fragment="", width=1280, height=800, scheme="light"):
        tab.goto("about:blank")
        tab.set_viewport_size({"width": width, "height": height})
        tab.emulate_media(color_scheme=scheme, media="null")
        tab.goto(write(path, data).as_uri() + fragment)
        return tab

    yield opened
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not complaints
