"""The HTML page, in a real browser."""

from dataclasses import replace

import pytest
from made_up import (
    FRAMES,
    HOSTILE,
    HOSTILE_SHOWN,
    crashed,
    diagnosed,
    entry,
    given_case,
    hostile_run,
    run_result,
    with_finding,
)
from page_checks import LEAST_CONTRAST, OUT_OF_SIGHT

from helpers import judge, submission
from judge._model.problem import Problem
from judge._model.results import RunResult, StressResult
from judge._model.runs import Limits, Verdict
from judge._model.text import Msg
from judge._report import wording
from judge._report.html import anchors
from judge._report.html.pages import run_file as run_page
from judge._report.html.pages import stress_page

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")

UNFOLD = "document.querySelectorAll('details').forEach((details) => (details.open = true))"
PHONE = {"width": 390, "height": 720}
NAMES = [f"서울_15반_알고리즘_스터디_{number:02}_김민준/Solution.java" for number in range(1, 14)]
LONG_MESSAGE = "java.lang.ArrayIndexOutOfBoundsException: " * 4 + "\n\tat Solution.main" * 40


def link_to(name):
    """Gives the end of a link to a submission, which also selects it."""
    return "#" + anchors.of_run(run_result(entry(name)))[name]


S9 = link_to("s9.c")
NINTH = link_to(NAMES[8])


def class_page():
    return run_page(
        run_result(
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
    page.wait_for_selector(f"{S9} > summary:focus")
    seen = [board(page)]
    for key in ("Left", "Right", "Right", "Right", "Left"):
        page.keyboard.press(f"Arrow{key}")
        seen.append(board(page))
    assert seen == ["#R.#.B", "#R.#.B", "#.R#.B", "#..#.B", "#..#.B", "#.R#.B"]
    assert page.locator(".play li:visible").all_inner_texts() == ["second"]


def test_buttons_step_and_marked_cells_are_outlined(show):
    page = show(class_page())
    page.click(f"{S9} > summary")
    page.get_by_role("button", name="Next").click()
    assert (board(page), page.inner_text(".position")) == ("#.R#.B", "2 / 3")
    outlined = page.locator(".tile rect").evaluate_all(
        "all => all.map((rect) => getComputedStyle(rect).stroke !== 'none')"
    )
    assert outlined == [False, False, True, False, False, False]
    page.get_by_role("button", name="Back").click()
    assert board(page) == "#R.#.B"
    picture, words = (page.locator(f"{S9} {part}").bounding_box() for part in (".play", ".words"))
    assert picture["y"] == words["y"] and "off-by-one" in page.inner_text(f"{S9} .words")


def test_the_plot_measures_each_submission_against_its_own_limit(show):
    lenient = replace(entry("lenient", ms=3000), limits=Limits(30, 256))
    waits, over = entry("waits", "TLE", ms=1), entry("over", "TLE", ms=3000)
    page = show(run_page(run_result(entry("tenth", ms=200), lenient, waits, over)))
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
    page = show(class_page(), S9, width=320)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    backgrounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert page.evaluate(LEAST_CONTRAST) >= 4.5
    assert len(backgrounds) == 2


@pytest.mark.parametrize("command", ["run", "stress"])
def test_hostile_text_stays_text(show, command):
    result = hostile_run()
    stressed = StressResult(result.problem, 1, result.submissions[0], warnings=result.warnings)
    data = run_page(result) if command == "run" else stress_page(stressed, [HOSTILE])
    page = show(data, link_to(HOSTILE), width=320)
    assert page.locator("img").count() == 0 and page.title().startswith(HOSTILE_SHOWN)
    for place in (".name", ".play li", ".tile text", ".diagnosis code", ".listing pre"):
        assert page.locator(place).first.text_content() == HOSTILE_SHOWN
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_without_scripts_it_still_tells_the_failure(browser):
    page = browser.new_page(java_script_enabled=False, offline=True)
    page.set_content(run_page(run_result(diagnosed("a.c"))).decode())
    assert page.locator(".play li:visible").all_inner_texts() == ["first", "second", "third"]
    assert page.locator(".controls").is_hidden()
    page.close()


def test_a_large_class_stays_light(show):
    members = [diagnosed(f"{number}.c") for number in range(200)]
    cases = [
        replace(members[0].cases[index % 2], name=f"g{index // 13}/{index}", cpu_ms=1 + index / 9)
        for index in range(250)
    ]
    members = [replace(each, cases=cases) for each in members]
    data = run_page(run_result(*members))
    page = show(data)
    assert page.locator("tbody tr").count() == 200 and page.locator(".tile").count() == 0
    assert len(data) < 2_000_000


def test_a_real_stress_run_is_drawn_in_korean(show, tmp_path):
    source, path = submission("swea-5656", "top-row-skipped"), tmp_path / "stress.html"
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


def thirteen():
    """Returns the page of a class with long names, long messages and twenty groups."""
    members = [diagnosed(name) for name in NAMES]
    cases = [replace(members[0].cases[1], name=f"group-{index}/1") for index in range(20)]
    members = [replace(each, cases=cases, total=20) for each in members]
    titled = replace(members[0].finding.diagnosis, mistake="eleven-moves", title=Msg("Input"))
    members[0] = with_finding(members[0], diagnosis=titled)
    members[1] = with_finding(members[1], diagnosis=None, slip=Msg("A label is missing."))
    members[2] = with_finding(members[2], diagnosis=None, slip=Msg("A label is extra."))
    members[3] = with_finding(members[3], diagnosis=None, sibling="other")
    members[4] = entry(NAMES[4], "", total=20, rejected=Verdict.CE, compiler_output=LONG_MESSAGE)
    members[5] = diagnosed(NAMES[5], "long", LONG_MESSAGE)
    members[6] = crashed(NAMES[6])
    return run_page(run_result(*members))


def top_of(page, selector):
    return page.locator(selector).bounding_box()["y"]


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("width", [320, 390, 720, 1000, 1280])
def test_nothing_is_behind_an_inner_scroll_or_cut_off(show, monkeypatch, language, width):
    monkeypatch.setattr(wording, "_locale", language)
    page = show(thirteen(), width=width, height=720)
    page.evaluate(UNFOLD)
    page.wait_for_selector(f"{link_to(NAMES[12])} .tile")
    assert page.evaluate(OUT_OF_SIGHT) == []
    assert page.locator("tbody th:visible").all_inner_texts() == NAMES
    assert page.locator("tbody .cause").last.inner_text() == "off-by-one"
    assert page.locator("tbody .cause").last.is_visible()
    assert len(page.locator(".strip .name:visible").all_inner_texts()) == 12
    assert page.inner_text(f"{link_to(NAMES[4])} pre") == LONG_MESSAGE


def test_groups_that_do_not_fit_the_table_are_with_the_submission(show):
    page = show(thirteen(), NINTH, **PHONE)
    assert page.locator("td.group:visible").count() == 0
    assert "group-19 WA (0 of 1 passed)" in page.inner_text(f"{NINTH} .groups")
    page.set_viewport_size({"width": 1280, "height": 800})
    playwright.expect(page.locator("td.group").last).to_be_visible()


def test_a_stress_page_on_a_phone_shows_its_whole_replay_command(show):
    replay = ["judge", "stress", "5656", NAMES[0], "--seed", "1234567890", "--family", "top-row"]
    page = show(stress_page(StressResult(run_result().problem, 1, crashed("a.c")), replay), **PHONE)
    assert page.evaluate(OUT_OF_SIGHT) == []
    assert page.locator("pre").last.inner_text().endswith("--family top-row")


def test_a_long_input_is_folded_and_loses_nothing(show):
    text = "\n".join(map(str, range(200)))
    page = show(run_page(run_result(diagnosed("a.c", text=text))), **PHONE)
    listing = page.locator(".listing").first
    assert "199" not in listing.inner_text()
    listing.get_by_text("Show the rest").click()
    assert "\n".join(listing.locator("pre").all_inner_texts()) == text


def test_arrow_keys_work_as_soon_as_a_link_to_a_submission_is_opened(show):
    page = show(thirteen(), NINTH, **PHONE)
    page.keyboard.press("ArrowRight")
    assert page.inner_text(f"{NINTH} .position") == "2 / 3"
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("ArrowRight")
    assert page.inner_text(f"{NINTH} .position") == "3 / 3"


def test_a_reload_lands_on_the_linked_submission(show):
    page = show(thirteen(), NINTH, **PHONE)
    for number in range(3):
        page.click(f"{link_to(NAMES[number])} > summary")
    page.locator(f"{NINTH} .return").scroll_into_view_if_needed()
    page.reload()
    page.wait_for_timeout(300)  # a browser restores the old position late
    assert 0 <= top_of(page, NINTH) < 40


def test_printing_opens_every_submission_and_closes_it_again(show):
    page = show(thirteen(), NINTH, **PHONE)
    page.evaluate(
        """addEventListener("beforeprint", () => {
             window.printed = document.querySelectorAll(".submission[open]").length;
             window.undrawn = document.querySelectorAll(".board:empty").length;
           })"""
    )
    page.pdf()
    assert page.evaluate("[printed, undrawn]") == [13, 0]
    assert page.locator("details[open]").count() == 1
    page.emulate_media(media="print")
    assert page.locator(f"{NINTH} li:visible").all_inner_texts() == ["first", "second", "third"]


def test_outlined_tiles_have_a_key(show):
    unmarked = diagnosed("b.c", frames=FRAMES[2:])
    page = show(run_page(run_result(diagnosed("a.c"), unmarked)), link_to("a.c"), **PHONE)
    assert page.locator(link_to("a.c")).get_by_text("Outlined tiles are").is_visible()
    assert page.locator(f"{link_to('b.c')} .key").count() == 0


def test_common_mistakes_include_slips_and_siblings_and_link_to_their_makers(show):
    page = show(thirteen(), **PHONE)
    names = page.locator("dt > span").all_inner_texts()
    makers = dict(zip(names, page.locator("dd.names").all(), strict=True))
    assert names[:2] == ["off-by-one", "output format"]
    assert makers["output format"].locator("a").all_inner_texts() == NAMES[1:3]
    makers["solves other"].get_by_role("link", name=NAMES[3]).click()
    page.wait_for_selector(f"{link_to(NAMES[3])}[open] > summary:focus")
    assert 0 <= top_of(page, link_to(NAMES[3])) < 40


def test_the_korean_page_gives_a_mistakes_title_wherever_it_gives_its_id(show, monkeypatch):
    monkeypatch.setattr(wording, "_locale", "ko")
    page = show(thirteen(), link_to(NAMES[0]), **PHONE)
    text = page.inner_text("body")
    assert text.count("eleven-moves") == text.count("입력 eleven-moves") == 3


def test_the_table_marks_adapted_and_stopped_submissions(show):
    adapted = entry("a.c", "AC AC AC AC", strict_verdict=Verdict.RE)
    stopped = entry("b.c", "AC AC WA", total=4)
    page = show(run_page(run_result(adapted, stopped)), link_to("a.c"))
    assert page.locator("td.verdict").all_inner_texts() == ["AC* Accepted", "WA Wrong answer"]
    assert page.locator("td.score").all_inner_texts() == ["4/4", "stopped after 3"]
    assert page.locator("td.group").all_inner_texts() == ["✓", "✓", "✓", "WA\n?"]
    text = page.inner_text("body")
    assert "* Accepted only because" in text and "under --strict, it gets RE" in text
    assert "stopped after 3 cases" in text and "2 of 4" not in text


def test_each_play_of_a_submission_steps_by_itself(show):
    wrong = with_finding(crashed("kim/main.c"), own_frames=FRAMES[:2], out_of_budget=True)
    page = show(run_page(run_result(wrong)), **PHONE)
    assert page.locator("h3").all_inner_texts() == [
        "main.c:12",
        "Smaller failing input",
        "The program's own moves",
        "The reference's play",
        "Before it stopped, it had already given a wrong answer",
        "Likely mistake: earlier-mistake",
        "Smallest failing input",
        "The reference's play",
    ]
    assert page.inner_text(".faulty pre") == "seen[row][11] = 1;"
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Next").nth(1).click()
    page.keyboard.press("ArrowRight")
    assert page.locator(".position").all_inner_texts() == ["2 / 2", "3 / 3", "1 / 3"]
    assert page.evaluate(LEAST_CONTRAST) >= 4.5


def test_a_given_case_is_shown_once(show):
    page = show(run_page(run_result(given_case("a.c"))), **PHONE)
    assert page.locator(".listings").count() == page.locator(".listings:visible").count() == 1
    assert page.locator(".diagnosis").all_inner_texts() == ["A note.", "It always prints 0."]
    assert page.inner_text(".faulty h3") == "a.c:3"


def test_a_failed_group_says_that_its_figure_counts_passes(show):
    wrong = entry("a.c", "WA")
    dense = replace(wrong.cases[0], name="dense/1", boards_passed=199, boards=200)
    page = show(run_page(run_result(replace(wrong, cases=[dense]))))
    assert page.inner_text(".groups") == "Groups that failed: dense WA (199 of 200 passed)"
    assert page.get_attribute("td.group", "title") == "dense WA (199 of 200 passed)"


@pytest.mark.parametrize(
    ("title", "named"),
    [("Lab", "boj-14502 Lab"), ("", "boj-14502"), ("boj-14502", "boj-14502")],
)
def test_a_page_is_headed_by_its_problems_id_and_title(show, title, named):
    problem = Problem("boj-14502", title=title)
    run = run_page(RunResult(problem, [entry("a.c")]))
    stress = stress_page(StressResult(problem, 1, entry("a.c")), ["judge"])
    for data in (run, stress):
        page = show(data)
        assert (page.inner_text("h1"), page.title()) == (named, f"{named}: a.c")
