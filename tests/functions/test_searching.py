"""Stress, fix, grade and collections, on problems whose solutions are functions."""

import shutil

import pytest

from helpers import ROOT, judge, judge_json, write
from judge import api
from statements import programmers

STAIRS = ROOT / "docs" / "stairs"
LIMITS = ["1 ≤ xs의 길이 ≤ 50", "-9 ≤ xs의 원소 ≤ 9"]
RIGHT = "def solution(xs):\n    return max(xs)\n"
WRONG = "def solution(xs):\n    return max(xs + [0])\n"
QUICK = ("--count", 80, "--seed", 1)


def largest(folder, *more_limits):
    return programmers(folder, ["xs"], [[[1, 3], 3]], [*LIMITS, *more_limits])


def test_the_manuals_example(tmp_path):
    words = ["fix", "docs/stairs", "docs/stairs/mine.java", "--against", "docs/stairs/friend.py"]
    page = tmp_path / "page.html"
    shown = judge(*words, "--seed", 1, "--seconds", 90, "--html", page, cwd=ROOT, status=1).stdout
    manual = (ROOT / "docs/functions.md").read_text()
    example = manual.partition(" ".join(words) + "\n")[2].partition("```")[0]
    lines = [line for line in example.splitlines() if "..." not in line]
    assert len(lines) > 3 and all(line in shown for line in lines), shown
    assert "solution([0, 0])" in page.read_text()


def test_globals_are_fresh_for_each_call(tmp_path):
    text = "seen = []\ndef solution(xs):\n    seen.extend(xs)\n    return max(seen)\n"
    files = write(tmp_path / "a.py", text), "--against", write(tmp_path / "b.py", RIGHT)
    got = judge_json("stress", largest(tmp_path / "p"), *files, *QUICK, status=0)
    assert got["tried"] == 80 and not got["notes"]


def test_a_difference_is_no_verdict_until_the_statement_is_settled(tmp_path):
    problem = largest(tmp_path / "p", "답이 없는 경우는 주어지지 않습니다.")
    files = write(tmp_path / "a.py", WRONG), "--against", write(tmp_path / "b.py", RIGHT)
    shown = judge("stress", problem, *files, *QUICK).stdout
    assert "Wrong answer" not in shown and "Not understood: 답이 없는" in shown
    settled = write(tmp_path / "input.txt", judge("infer", problem / "README.md").stdout)
    got = judge_json("stress", problem, *files, *QUICK, "--input", settled)
    assert not got["guessed"] and got["counterexample"]["call"] == "solution([-1])"


def test_a_crash_is_found_and_shrunk_with_no_second_program(tmp_path):
    source = write(tmp_path / "a.py", "def solution(xs):\n    return 1 // (len(xs) < 3)\n")
    got = api.stress(largest(tmp_path / "p"), source, count=200, seed=1).counterexample
    assert (got.verdict, got.call, got.answered) == ("RE", "solution([0, 0, 0])", False)


@pytest.fixture
def collected(tmp_path):
    env = {"XDG_DATA_HOME": tmp_path / "data"}

    def add(**sources):
        folder = largest(tmp_path / "solved" / "프로그래머스" / "1" / "900001.\u2005우리\u2005문제")
        write(tmp_path / "solved" / "README.md", "풀이마다 입출력 예와 solution 파일이 있습니다.")
        for name, text in sources.items():
            write(folder / f"{name}.py", text)
        judge("collection", "add", tmp_path / "solved", env=env, status=0)
        return lambda name, text: judge_json(
            "stress", name, write(tmp_path / "mine.py", text), *QUICK, env=env
        )

    return add


@pytest.mark.parametrize("name", ["900001", "programmers-900001", "우리 문제"])
def test_a_solved_problem_is_named_by_number_or_title(collected, name):
    got = collected(a="def solution(xs):\n    return 0\n", b=RIGHT)(name, WRONG)
    assert got["counterexample"]["call"] == "solution([-1])"
    assert "solved:a.py is not used, since it fails example/1." in got["warnings"]


def test_a_program_is_never_its_own_reference(collected):
    got = collected(a=WRONG)("900001", WRONG.replace("\n", "\r\n"))
    assert got["largest_compared"] is None and not got["found"]
    assert any("judge collection add URL" in each for each in got["warnings"])


def test_an_input_on_which_two_solutions_differ_is_dropped(collected):
    got = collected(a=WRONG, b=RIGHT)("900001", "def solution(xs):\n    return sorted(xs)[-1]\n")
    assert not got["found"] and any("disagree" in each for each in got["warnings"])


def test_grade_takes_each_problem_from_the_statement_beside_it(tmp_path):
    for member, text in (("kim", RIGHT), ("lee", "def solution(xs):\n    return 0\n")):
        write(
            largest(tmp_path / member / "프로그래머스/1/900001. 우리 문제") / "우리 문제.py", text
        )
    shutil.copytree(STAIRS, tmp_path / "kim/stairs", ignore=shutil.ignore_patterns("*.java"))
    got = judge_json("grade", tmp_path)
    rows = {
        (p["problem"], s["member"], s["verdict"]) for p in got["problems"] for s in p["submissions"]
    }
    assert len(got["problems"]) == 2
    assert rows == {
        ("programmers-900001", "kim", "AC"),
        ("programmers-900001", "lee", "WA"),
        ("stairs", "kim", "AC"),
    }
