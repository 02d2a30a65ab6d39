"""The table of `judge grade --html`, in a real browser."""

from dataclasses import replace

import pytest
from made_up import HOSTILE, HOSTILE_SHOWN, entry
from page_checks import LEAST_CONTRAST, OUT_OF_SIGHT

from judge._model.grades import GradeResult, Unjudged
from judge._model.problem import Problem
from judge._model.results import RunResult, Score
from judge._model.runs import Verdict
from judge._model.subtasks import Scoring, summed
from judge._model.text import Msg
from judge._report import wording
from judge._report.html.pages import grade_file

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
DASH = "\N{EN DASH}"
FOUR = [
    Problem("boj-13460", title="구슬 탈출 2"),
    Problem("boj-14499", title="주사위 굴리기"),
    Problem("koi-2023-2-high-2", title="Longest Increasing Subsequence"),
    Problem("swea-5656", title="벽돌 깨기"),
]
MEMBERS = ["김민준", "alexandra_kim2004", *(f"member{number}" for number in range(60))]

# Says whether a cell is on the screen, with nothing drawn over it.
IS_IN_VIEW = """(cell) => {
  const box = cell.getBoundingClientRect();
  return cell.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""


def numbered(count):
    return [Problem(f"boj-{1000 + number}") for number in range(count)]


def handed_in(member, problem, verdicts="AC", **fields):
    score = Score(100, 100) if problem.scoring else None
    return entry(f"{member}/{problem.id}.c", verdicts, member=member, score=score, **fields)


def left_out(member, name="lab.c", is_fault=False):
    path = f"{member}/{name}"
    return Unjudged(path, path, member, Msg("no such folder"), is_fault)


def week(problems):
    """Makes the page of a long class, with each of the widest cells in every column."""
    runs = []
    for problem in problems:
        files = [handed_in(member, problem, "TLE") for member in MEMBERS]
        files.append(replace(handed_in(MEMBERS[0], problem), file=f"again/{problem.id}-2.c"))
        files.append(handed_in("adapted", problem, strict_verdict=Verdict.CE))
        files.append(handed_in("interrupted", problem, "", total=2, finished=False))
        runs.append(RunResult(problem, files))
    return grade_file(GradeResult("week3", runs, [left_out("late")]))


def table_of(page):
    rows = page.locator("tbody tr").all()
    return [row.locator("th, td").all_inner_texts() for row in rows]


def test_a_file_that_was_not_judged_differs_from_none(show):
    first, second = numbered(2)
    runs = [
        RunResult(first, [handed_in(member, first) for member in ("ahn", "kim", "lee", "park")]),
        RunResult(second, [handed_in("park", second, "WA")]),
    ]
    unjudged = [left_out("kim"), left_out("lee", is_fault=True)]
    page = show(grade_file(GradeResult("week3", runs, unjudged)))
    assert table_of(page) == [
        ["ahn", "AC", DASH, "1/2"],
        ["kim\n1 not judged", "AC", "not judged?", "1/2"],
        ["lee\n1 not judged", "AC", DASH, "1/2"],  # that file is known to be for a third problem
        ["park", "AC", "WA", "1/2"],
    ]
    page.get_by_role("link", name="not judged?").click()
    assert page.inner_text("dt:target") == "kim/lab.c"
    for _ in ("ascending", "descending"):
        page.get_by_role("button", name=second.id).click()
        assert [row[2] for row in table_of(page)[2:]] == [DASH, DASH]


def test_a_table_on_its_side_also_shows_what_was_not_judged(show):
    runs = [RunResult(problem, [handed_in("ahn", problem)]) for problem in numbered(13)]
    page = show(grade_file(GradeResult("week3", runs, [left_out("kim")])))
    headings = page.locator("thead th").all_inner_texts()
    assert headings == ["Problem", "ahn (13)", "kim (0)\n1 not judged"]
    assert table_of(page)[0] == ["boj-1000", "AC", "not judged?"]


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("ko", "dark")])
@pytest.mark.parametrize("scoring", [None, Scoring(summed("", {}))], ids=["plain", "points"])
def test_four_problems_fit_a_phone(show, monkeypatch, language, scheme, scoring):
    monkeypatch.setattr(wording, "_locale", language)
    problems = [replace(problem, scoring=scoring) for problem in FOUR]
    page = show(week(problems), scheme=scheme, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate(OUT_OF_SIGHT) == []
    assert page.locator("thead .problem-title:visible").all_inner_texts() == [
        problem.title for problem in FOUR
    ]
    assert page.evaluate(LEAST_CONTRAST) >= 4.5


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_headings_stay_in_view_down_a_long_class(show, screen):
    page = show(week(FOUR), **screen)
    page.get_by_role("rowheader", name="member50").scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > screen["height"]
    headings = page.locator("thead th").all()
    assert [heading.evaluate(IS_IN_VIEW) for heading in headings] == [True] * 6


def test_a_table_too_wide_for_a_phone_keeps_its_headings_and_names_in_view(show):
    page = show(week(numbered(10)), **PHONE)
    row = page.locator("tbody tr", has_text="member50")
    row.locator("td").last.scroll_into_view_if_needed()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    headings = page.locator("thead th")
    for cell in (headings.first, headings.last, row.locator("th"), row.locator("td").last):
        assert cell.evaluate(IS_IN_VIEW)


@pytest.mark.parametrize("problems", [FOUR, numbered(10)], ids=["fitting", "too-wide"])
def test_the_way_back_to_the_table_does_not_end_beneath_the_headings(show, problems):
    page = show(week(problems), **PHONE)
    link = page.locator("tbody tr", has_text="member30").locator("a").first
    link.click()
    page.locator(".submission[open]").get_by_text("Back to the table").click()
    assert link.evaluate(IS_IN_VIEW)


def test_names_and_titles_stay_text(show):
    problem = Problem("a", title=HOSTILE)
    runs = [RunResult(problem, [handed_in("kim", problem)])]
    page = show(grade_file(GradeResult(HOSTILE, runs, [left_out(HOSTILE)])), **PHONE)
    assert page.locator("img").count() == 0
    assert page.locator(".problem-title").all_text_contents() == [HOSTILE_SHOWN] * 2
    assert page.text_content("tbody th") == f"{HOSTILE_SHOWN} 1 not judged"
