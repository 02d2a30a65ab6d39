"""Copying a fix from the page, in a real browser."""

import subprocess

import pytest
from made_up import MARKUP, diagnosed, run_result
from page_checks import LEAST_CONTRAST, OUT_OF_SIGHT

from helpers import judge, needs_tool, write
from judge._model.results import Fix, Repair
from judge._report.html.pages import run_file
from judge._source.patch import patched

RIGHT = """#include <stdio.h>
int main(void) {
\tint n, x, sum = 0; // 합계
\tscanf("%d", &n);
\twhile (n--) {
\t\tscanf("%d", &x);

\t\tif (x > 4) sum += x;
\t}
\tprintf("%d\\n", sum);
}
"""
WRONG = RIGHT.replace("x > 4", "x >= 4")
COPY = "Copy the fixed program"


def page_of(before=WRONG, after=RIGHT):
    patch = patched("a.c", before.encode(), before, after)
    fix = Fix(patch.lines, patch.diff, patch.data, 5, 100, after)
    return run_file(run_result(diagnosed("a.c", repair=Repair((fix,)))))


def pasted(page):
    """Pastes into a box on another page, as into a site, and returns what arrives."""
    page.goto("about:blank")
    page.set_content("<textarea></textarea>")
    page.press("textarea", "Control+V")
    return page.input_value("textarea")


def press_copy(page):
    """Presses the first Copy button, and returns what the page says to that."""
    page.get_by_role("button", name=COPY).first.click()
    return page.inner_text(".copy [role=status]:not(:empty)")


@pytest.fixture(autouse=True)
def _stale_clipboard(tab):
    """Fills the clipboard, so that no test passes on what an earlier one copied."""
    tab.goto("about:blank")
    tab.set_content("<textarea>stale</textarea>")
    tab.press("textarea", "Control+A")
    tab.press("textarea", "Control+C")


@needs_tool("gcc")
def test_a_copied_fix_compiles_and_is_right(show, tmp_path):
    problem = tmp_path / "large-sum"
    write(problem / "input.txt", "N\nA[N]\nwhere\n    1 <= N <= 8\n    1 <= A <= 9\n")
    reference = "def solve(text):\n    return sum(x for x in map(int, text.split()[1:]) if x > 4)\n"
    write(problem / "p.py", reference)
    keys = "input: input.txt\nreference: p.py:solve\ngroups: {random: {files: 6}}\n"
    write(problem / "problem.yaml", keys)
    # It is saved as on Korean Windows, with a space from a web page that gcc refuses.
    saved = WRONG.replace("int n", "int\u3000n").replace("\n", "\r\n").encode("cp949")
    source, path = write(tmp_path / "a.c", saved), tmp_path / "fix.html"
    flags = ("--seed", 1, "-j", 1, "--no-shrink", "--seconds", 100, "--html", path)
    judge("fix", problem, source, *flags, status=1)

    page = show(path.read_bytes())
    assert press_copy(page) == "Copied."
    program = pasted(page)
    assert program == RIGHT
    write(tmp_path / "pasted.c", program)
    subprocess.run(["gcc", "pasted.c", "-o", "pasted"], cwd=tmp_path, check=True)
    assert subprocess.check_output([tmp_path / "pasted"], input=b"4\n4 5 1 9\n") == b"14\n"


def test_a_fix_has_line_numbers_and_its_changed_part_is_marked(show):
    page = show(page_of(after=RIGHT.replace("\t}\n", "\t\tn += 0;\n\t}\n")))
    margins = page.locator(".changes > *").evaluate_all(
        "rows => rows.map((row) => getComputedStyle(row, '::before').content.slice(1, -1))"
    )
    assert margins == [
        " 5  5  ",
        " 6  6  ",
        " 7  7  ",
        " 8    -",
        "    8 +",
        "    9 +",
        " 9 10  ",
        "10 11  ",
        "11 12  ",
    ]
    assert page.locator("del mark").all_text_contents() == [">="]
    assert page.locator("ins mark").all_text_contents() == [">", "\t\tn += 0;"]


def test_dragging_over_a_fix_copies_only_the_fixed_lines(show):
    page = show(page_of())
    box = page.locator(".changes").bounding_box()
    page.mouse.move(box["x"] + 2, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 5, box["y"] + box["height"] - 5, steps=5)
    page.mouse.up()
    page.keyboard.press("Control+C")
    assert pasted(page).splitlines() == RIGHT.splitlines()[4:]


def test_the_button_works_where_the_page_may_not_use_the_clipboard(show):
    page = show(page_of())
    page.evaluate("delete Navigator.prototype.clipboard")  # as on a page served without HTTPS
    assert press_copy(page) == "Copied."
    assert pasted(page) == RIGHT


def test_if_the_browser_refuses_the_program_is_left_selected(show):
    page = show(page_of())
    page.evaluate("delete Navigator.prototype.clipboard; document.execCommand = () => false; null")
    assert press_copy(page).startswith("The browser refused.")
    page.keyboard.press("Control+C")
    assert pasted(page).splitlines() == RIGHT.splitlines()


def test_a_programs_markup_and_controls_stay_text_and_are_copied_exactly(show):
    line = f"// {MARKUP} ' \x1b[2J\u202e"
    after = RIGHT.replace("\n\n", f"\n{line}\n")
    page = show(page_of(before=RIGHT, after=after))
    assert page.locator("img").count() == 0
    assert page.text_content("ins") == f"// {MARKUP} ' \\x1b[2J\\u202e\n"
    assert press_copy(page) == "Copied."
    assert pasted(page) == after


def test_without_scripts_the_program_is_there_to_select(browser):
    page = browser.new_page(java_script_enabled=False, offline=True)
    page.set_content(page_of().decode())
    assert page.locator(".copy").is_hidden()
    page.get_by_text("Show the fixed program").click()
    assert page.inner_text(".program pre") == RIGHT
    page.close()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_fix_is_legible_on_a_phone(show, scheme):
    page = show(page_of(WRONG.replace("sum", "sum" * 30)), width=360, scheme=scheme)
    page.get_by_text("Show the fixed program").click()
    assert page.evaluate(OUT_OF_SIGHT) == []
    assert page.evaluate(LEAST_CONTRAST) >= 4.5
