"""The HTML page, in a real browser."""

import shutil
from dataclasses import replace

import pytest
from made_up import (
    HOSTILE,
    HOSTILE_SHOWN,
    diagnosed,
    entry,
    hostile_judgement,
    judgement_of,
)

from helpers import judge, submission, write
from judge._model.results import Hunt
from judge._model.runs import Limits, Verdict
from judge._report.pages import hunt_page, judgement_page

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")

# The least contrast between any text and what is behind it, as WCAG defines it.
LEAST_CONTRAST = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
    .map((c) => (c /= 255) <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  const pairs = [...document.querySelectorAll("body *:not(svg *, script)")]
    .map((element) => [getComputedStyle(element).color, behind(element)]);
  for (const tile of document.querySelectorAll(".tile"))
    pairs.push([...tile.children].map((part) => getComputedStyle(part).fill));
  return Math.min(...pairs.map((pair) => pair.map(light)).map(([a, b]) => Math.max(a / b, b / a)));
}"""


@pytest.fixture(scope="module")
def browser():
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

    def opened(data, fragment="", width=1280, scheme="light"):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(color_scheme=scheme)
        tab.goto(write(path, data).as_uri() + fragment)
        return tab

    yield opened
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not complaints


def class_page():
    return judgement_page(
        judgement_of(
            entry("s10.c", ms=900),
            diagnosed("s9.c", ms=80),
            entry("첫째조/Main.java", "AC TLE", ms=2100),
            entry("broken.c", "", total=2, rejected=Verdict.CE, compiler_output="oops"),
            interrupted=True,
        )
    )


def board(page):
    return "".join(page.locator(".tile text").all_text_contents())


def test_columns_sort_by_value_with_blanks_last(show):
    page = show(class_page())

    def sorted_by(title):
        page.get_by_role("button", name=title, exact=True).press("Enter")
        return page.locator("tbody th").all_inner_texts()

    assert sorted_by("Time") == ["s9.c", "s10.c", "첫째조/Main.java", "broken.c"]
    assert sorted_by("Time") == ["첫째조/Main.java", "s10.c", "s9.c", "broken.c"]
    assert page.locator("[aria-sort=descending]").all_inner_texts() == ["Time"]
    assert sorted_by("File")[:3] == ["broken.c", "s9.c", "s10.c"]
    assert sorted_by("a") == ["s9.c", "첫째조/Main.java", "s10.c", "broken.c"]
    # Words and signs, so that no verdict is told by colour alone.
    assert page.locator("td.group").all_inner_texts() == ["WA\n1/2", "TLE\n1/2", "✓", ""]


def test_the_keyboard_alone_reaches_a_failure_and_steps_through_it(show):
    page = show(class_page())
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == "s9.c":
            break
    page.keyboard.press("Enter")
    page.wait_for_selector("#s2 > summary:focus")
    seen = [board(page)]
    for key in ("Left", "Right", "Right", "Right", "Left"):
        page.keyboard.press(f"Arrow{key}")
        seen.append(board(page))
    assert seen == ["#R.#.B", "#R.#.B", "#.R#.B", "#..#.B", "#..#.B", "#.R#.B"]
    assert page.locator(".play li:visible").all_inner_texts() == ["second"]


def test_buttons_step_and_marked_cells_are_outlined(show):
    page = show(class_page())
    page.click("#s2 > summary")
    page.get_by_role("button", name="Next").click()
    assert (board(page), page.inner_text(".position")) == ("#.R#.B", "2 / 3")
    outlined = page.locator(".tile rect").evaluate_all(
        "all => all.map((rect) => getComputedStyle(rect).stroke !== 'none')"
    )
    assert outlined == [False, False, True, False, False, False]
    page.get_by_role("button", name="Back").click()
    assert board(page) == "#R.#.B"
    picture, words = (page.locator(f"#s2 {part}").bounding_box() for part in (".play", ".words"))
    assert picture["y"] == words["y"] and "off-by-one" in page.inner_text("#s2 .words")


def test_the_plot_measures_each_submission_against_its_own_limit(show):
    lenient = replace(entry("lenient", ms=3000), limits=Limits(30, 256))
    waits, over = entry("waits", "TLE", ms=1), entry("over", "TLE", ms=3000)
    page = show(judgement_page(judgement_of(entry("tenth", ms=200), lenient, waits, over)))
    rows = page.locator(".strip:not(.axis)").evaluate_all(
        """all => all.map((row) => [row.firstElementChild.textContent, Math.max(
             ...[...row.querySelectorAll('.passed, .failed')].map((marks) => marks.getBBox().x)
           ) - row.querySelector('.limit').getBBox().x])"""
    )
    past_limit = dict(rows)
    assert list(past_limit)[:2] == ["over", "waits"]
    assert past_limit["tenth"] == past_limit["lenient"] < past_limit["waits"] == 0
    assert past_limit["over"] > 0


def test_it_is_legible_in_light_and_dark_and_fits_a_phone(show):
    page = show(class_page(), "#s2", width=320)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    backgrounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert page.evaluate(LEAST_CONTRAST) >= 4.5
    assert len(backgrounds) == 2


@pytest.mark.parametrize("command", ["run", "stress"])
def test_hostile_text_stays_text(show, command):
    judgement = hostile_judgement()
    hunt = Hunt(judgement.problem, 1, judgement.submissions[0])
    data = judgement_page(judgement) if command == "run" else hunt_page(hunt, [HOSTILE])
    page = show(data, "#s1", width=320)
    assert page.locator("img").count() == 0 and page.title().startswith(HOSTILE_SHOWN)
    for place in (".name", ".play li", ".tile text", ".diagnosis code", ".listing pre"):
        assert page.locator(place).first.text_content() == HOSTILE_SHOWN
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_without_scripts_it_still_tells_the_failure(browser):
    page = browser.new_page(java_script_enabled=False, offline=True)
    page.set_content(judgement_page(judgement_of(diagnosed("a.c"))).decode())
    assert page.locator(".play li:visible").all_inner_texts() == ["first", "second", "third"]
    assert page.locator(".controls").is_hidden()
    page.close()


def test_a_large_class_stays_light(show):
    members = [diagnosed(f"{number}.c") for number in range(200)]
    for each in members:
        each.cases = [
            replace(each.cases[index % 2], name=f"g{index // 13}/{index}", cpu_ms=1 + index / 9)
            for index in range(250)
        ]
    data = judgement_page(judgement_of(*members))
    page = show(data)
    assert page.locator("tbody tr").count() == 200 and page.locator(".tile").count() == 0
    assert len(data) < 2_000_000


def test_a_real_hunt_is_drawn_in_korean(show, tmp_path):
    source, path = submission("swea-5656", "top-row-skipped"), tmp_path / "hunt.html"
    options = ("--family", "top-row", "--seed", 1, "--count", 500, "-j", 1)
    judge("stress", 5656, source, *options, "--html", path, "--lang", "ko", status=1)
    page = show(path.read_bytes())
    assert page.get_attribute("html", "lang") == "ko"
    assert "틀렸습니다" in page.inner_text("header")
    assert page.inner_text(".diagnosis code") == "top-row-skipped"
    assert "맨 윗줄" in page.inner_text(".diagnosis")
    _, _, *rows = page.locator("pre").first.inner_text().splitlines()
    before = board(page)
    assert before == "".join(rows).replace(" ", "").replace("0", ".")
    page.keyboard.press("ArrowRight")
    assert board(page) != before
