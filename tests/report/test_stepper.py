"""The page's stepper through a trace, in a real browser."""

import pytest
from page_checks import OUT_OF_SIGHT

from helpers import judge, write

WIPES = """n = int(input())
grid = [[1] * n for _ in range(n)]
for row in range(n):
    grid[row][0] = 0  # </script><b>
print(sum(map(sum, grid)))
"""


def page_of(tmp_path, language):
    write(tmp_path / "t" / "1.in", "2\n")
    write(tmp_path / "t" / "1.out", "4\n")
    program, page = write(tmp_path / "a.py", WIPES), tmp_path / "run.html"
    judge("run", tmp_path / "t", program, "--html", page, "--lang", language, status=1)
    return page.read_bytes()


def current_line(page):
    return int(page.locator(".stepper .current").get_attribute("data-margin"))


def test_the_keyboard_and_the_mouse_step_through_with_the_changed_cell_marked(show, tmp_path):
    page = show(page_of(tmp_path, "en"))
    assert current_line(page) == 5 and page.locator(".printed").inner_text().strip() == "2"
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    assert current_line(page) == 4
    assert page.locator(".stepper .tile text").all_text_contents() == ["0", "1", "0", "1"]
    assert page.locator(".stepper .tile.marked").count() == 1
    assert page.locator(".printed").inner_text() == ""
    page.locator(".stepper .source > *").nth(1).click()
    assert current_line(page) == 2 and page.locator(".stepper .tile.marked").count() == 0
    page.locator(".telling button").last.click()
    assert current_line(page) == 5


@pytest.mark.parametrize(("language", "back"), [("en", "Back"), ("ko", "이전")])
def test_it_fits_a_phone_and_answers_to_touch(browser, tmp_path, language, back):
    phone = browser.new_page(viewport={"width": 390, "height": 720}, has_touch=True, offline=True)
    phone.goto(write(tmp_path / "page.html", page_of(tmp_path, language)).as_uri())
    phone.locator(".stepper").get_by_role("button", name=back).tap()
    assert current_line(phone) == 3
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    assert not phone.evaluate(OUT_OF_SIGHT)
    phone.close()


def test_judge_trace_writes_a_page_of_its_own(show, tmp_path):
    program, data = write(tmp_path / "a.py", WIPES), write(tmp_path / "in", "3\n")
    judge("trace", program, data, "--html", tmp_path / "t.html", status=0)
    page = show((tmp_path / "t.html").read_bytes())
    page.get_by_role("button", name="Next").click()
    assert current_line(page) == 2 and page.locator(".stepper .tile").count() == 9
