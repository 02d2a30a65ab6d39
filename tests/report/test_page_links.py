"""Links to a submission, when the page is made again with a late file."""

import pytest
from made_up import entry, run_result

from helpers import judge, write
from judge._report.html.pages import run_file

RIGHT, WRONG = "print(2 * int(input()))\n", "print(0)\n"


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "double/1.in", "3\n")
    write(tmp_path / "double/1.ans", "6\n")
    write(tmp_path / "week/kim/new.py", RIGHT)
    write(tmp_path / "week/kim/old.py", WRONG)
    return tmp_path


def page_from(folder, *command):
    judge(*command, "-j", 1, "--no-shrink", "--html", "made.html", cwd=folder, status=1)
    return (folder / "made.html").read_bytes()


def address_after_pressing(page, text):
    page.locator("tbody a", has_text=text).click()
    return page.evaluate("location.hash")


@pytest.mark.parametrize(
    ("command", "text"),
    [(["run", "./double", "week"], "old.py"), (["grade", "week", "--match=*.py=./double"], "WA")],
    ids=["run", "grade"],
)
def test_a_link_survives_a_late_file_that_sorts_first(show, folder, command, text):
    link = address_after_pressing(show(page_from(folder, *command)), text)
    write(folder / "week/ahn/late.py", RIGHT)
    page = show(page_from(folder, *command), link)
    assert page.locator(".submission .name").first.inner_text() == "ahn/late.py"
    assert page.locator(".submission[open] .name").all_inner_texts() == ["kim/old.py"]
    assert address_after_pressing(page, text) == link
    page.locator(".submission[open]").get_by_text("Back to the table").click()
    assert page.get_attribute("tbody a:target", "href") == link


def test_a_link_survives_a_move_of_the_graded_folder(show, folder):
    match = "--match=*.py=./double"
    link = address_after_pressing(show(page_from(folder, "grade", "week", match)), "WA")
    (folder / "week").rename(folder / "week (1)")
    page = show(page_from(folder, "grade", "week (1)", match), link)
    assert page.locator(".submission[open] .name").all_inner_texts() == ["kim/old.py"]


def test_a_file_that_is_named_twice_has_a_link_for_each(show):
    page = show(run_file(run_result(entry("a.c"), entry("b/../a.c"))))
    address_after_pressing(page, "b/../a.c")
    assert page.inner_text(".submission[open] .name") == "b/../a.c"
