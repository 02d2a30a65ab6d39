"""`judge check`: finding the problem, the order of the report, and what is kept between saves."""

import json
import shutil
import subprocess
import threading

import pytest

from collected import GENERATOR, METADATA, PLAIN_SAMPLE, SKIPS_SEVENS, SUM, problem_in
from helpers import JUDGE, ROOT, judge, judge_json, write
from judge import api
from judge._commands.identify import identify
from judge._formats.catalog import find_problem
from judge._model.errors import UsageError

ADDS = {"metadata.yaml": METADATA.format("합"), "generator.c": GENERATOR, "correct.c": SUM}
PROGRAM = "print(input())\n"
LINK = "# https://www.acmicpc.net/problem/{}\n"


def identified(tmp_path, name, source=PROGRAM):
    (tmp_path / ".git").mkdir(exist_ok=True)
    return identify(write(tmp_path / name, source), find_problem)


@pytest.mark.parametrize(
    ("name", "source", "problem"),
    [
        ("백준 풀이/13460.py", PROGRAM, "boj-13460"),
        ("SWEA/D4/5656. 벽돌 깨기/Solution.py", PROGRAM, "swea-5656"),
        ("main.py", LINK.format(13459) + PROGRAM, "boj-13459"),
        ("13460.py", LINK.format(13459) + PROGRAM, "boj-13459"),
    ],
)
def test_the_problem_is_found_by_its_path_or_a_link(tmp_path, name, source, problem):
    assert identified(tmp_path, name, source).name == problem


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("main.py", PROGRAM, "link in a comment"),
        ("a.py", LINK.format(13459) + LINK.format(13460), "boj-13459, boj-13460"),
        ("13460.py", "def solution(n):\n    return n\n", "README.md"),
        ("13460.py", 'print(f"#{1} 0")\n', "as SWEA asks"),
        ("13460.py", LINK.format(99999) + PROGRAM, "boj-99999 is not among"),
        ("프로그래머스/13460.py", PROGRAM, "programmers-13460"),
    ],
)
def test_it_never_guesses(tmp_path, name, source, words):
    with pytest.raises(UsageError, match=words):
        identified(tmp_path, name, source)


def test_samples_beside_a_file_count_only_if_they_can_be_nobody_elses(tmp_path):
    for name in ("1.in", "1.out", "brute.py"):
        write(tmp_path / name, "1\n")
    assert identified(tmp_path, "sol.py").name == str(tmp_path)
    write(tmp_path / "other.py", PROGRAM)
    with pytest.raises(UsageError):
        identified(tmp_path, "sol.py")


def test_what_listen_or_cph_saved_is_found(tmp_path):
    link = "https://codeforces.com/problemset/problem/4/A"
    saved = write(tmp_path / "A-Watermelon" / "problem.yaml", f"# From {link}\nformat: 1\n").parent
    assert identified(tmp_path, "w.py", f"# {link}\n").name == str(saved)
    prob = write(tmp_path / ".cph" / f".b.py_{'0' * 32}.prob", "{}")
    assert identified(tmp_path, "b.py").name == str(prob)


def test_a_file_of_no_known_problem_is_a_usage_error(tmp_path):
    assert "cannot tell" in judge("check", write(tmp_path / "a.py", PROGRAM), status=2).stderr


@pytest.fixture
def collected(tmp_path):
    problem_in(tmp_path / "c", 1234, ADDS | PLAIN_SAMPLE)
    env = {"XDG_DATA_HOME": tmp_path / "data"}
    judge("collection", "add", tmp_path / "c", env=env, status=0)
    return env


def test_the_report_fits_a_screen_and_the_counterexample_is_tried_first(tmp_path, collected):
    program = write(tmp_path / "내 풀이" / "boj1234.c", SKIPS_SEVENS)
    shown = judge("check", program, env=collected, status=1).stdout
    order = ("Problem: boj-1234 (합), by the file's path", "WA", "Smallest failing", "boj1234.c:5:")
    places = [shown.index(words) for words in order]
    assert places == sorted(places) and len(shown.splitlines()) <= 24
    assert "generator" not in shown.partition("Smallest")[2]
    again = judge("check", program, "--json", env=collected, status=1)
    assert "still fails the last counterexample: WA" in again.stderr
    assert json.loads(again.stdout)["fixes"]
    write(program, SUM)
    shown = judge("check", program, "--count", "50", env=collected, status=0).stdout
    assert "now passes the last" in shown and "AC Accepted - fair evidence" in shown


def test_a_function_is_checked_by_its_statement_and_weak_evidence_is_called_so(tmp_path):
    folder = shutil.copytree(ROOT / "docs" / "stairs", tmp_path / "s")
    shown = judge("check", folder / "friend.py", "--count", "5", status=0).stdout
    assert "by the statement beside" in shown and "weak evidence" in shown


def test_strangers_code_does_not_run_unconfined_unless_it_is_trusted(tmp_path, collected):
    program, env = write(tmp_path / "1234.c", SUM), collected | {"BANRYE_DISABLE": "landlock"}
    assert "--trust" in judge("check", program, env=env, status=2).stderr
    assert "--trust" in judge("run", "13460", tmp_path, env=env, status=2).stderr
    assert not judge_json("check", program, "--trust", "--count", "5", env=env, status=0)["found"]


def with_samples(tmp_path, source):
    write(tmp_path / "1.in", "4\n")
    write(tmp_path / "1.out", "8\n")
    return write(tmp_path / "sol.py", source)


def test_the_api_streams_its_results(tmp_path):
    events = []
    report = api.check(with_samples(tmp_path, "print(int(input()) * 3)\n"), on_event=events.append)
    assert [each.kind for each in events if each.kind != "progress"] == ["problem", "failure"]
    early = next(each.report for each in events if each.report)
    assert early.counterexample.output == "12\n" and not early.fixes and report.fixes


def test_another_thread_can_cancel_a_check(tmp_path):
    cancel, program = threading.Event(), with_samples(tmp_path, "while True: 0\n")
    with pytest.raises(api.Cancelled):
        api.check(program, time_limit=600, cancel=cancel, on_event=lambda _: cancel.set())


def test_a_save_stops_a_check_that_is_watched_and_starts_the_next(tmp_path):
    program = with_samples(tmp_path, "while True: 0\n")
    command = [*JUDGE, "check", "sol.py", "--watch", "--time-limit", "600", "--count", "3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as watching:
        try:
            assert "Problem:" in watching.stdout.readline()
            write(program, "print(int(input()) * 2)\n")
            assert "AC Accepted" in next(line for line in watching.stdout if "sol.py:" in line)
        finally:
            watching.terminate()


def test_help_leads_with_check_and_groups_the_rest():
    shown = judge("--help", status=0).stdout
    assert shown.partition("Find my bug:\n")[2].split()[0] == "check"
    assert shown.index("Grade a class:") < shown.index("grade ") < shown.index("Set a problem:")
