"""Building suites, their lock files, and the proof of their strength."""

import json
import os
import shutil

import pytest

from generators.bricks.inputs import cost, split
from helpers import ROOT, judge, judge_json, submission, write

SUM_CODE = """
def numbers(rng, size):
    return f"{rng.between(1, size * 100)} {rng.between(1, size * 100)}\\n"

def solve(text):
    return f"{sum(map(int, text.split()))}\\n"
"""
SUM_MANIFEST = "format: 1\nreference: sums.py:solve\ngenerators: sums.py:numbers\n"


def files_of(folder):
    return {
        path.relative_to(folder): path.read_bytes()
        for path in folder.rglob("*.*")
        if path.suffix in (".in", ".ans")
    }


@pytest.fixture
def sums(tmp_path):
    write(tmp_path / "sums" / "sums.py", SUM_CODE)
    return write(tmp_path / "sums" / "problem.yaml", SUM_MANIFEST).parent


def test_the_bricks_suite_is_distinct_and_fair(tmp_path):
    judge("cases", "5656", "--out", tmp_path, status=0)
    files = {path: split(path.read_text()) for path in (tmp_path / "swea-5656").rglob("*.in")}
    assert max(map(len, files.values())) == 50
    generated = [
        board for path, boards in files.items() if path.parent.name != "pinned" for board in boards
    ]
    assert len(set(generated)) == len(generated)
    costs = [
        sum(map(cost, boards)) for path, boards in files.items() if path.parent.name != "heavy"
    ]
    assert max(costs) < 1.25 and sum(costs) < 10


@pytest.mark.parametrize(("problem", "mistakes"), [("5656", 14), ("13460", 13)])
@pytest.mark.slow
def test_one_worker_builds_the_same_suite_and_three_boards_catch_each_mistake(problem, mistakes):
    """--check builds afresh and compares with the lock file, which two workers' suite matches."""
    lines = judge("cases", problem, "--check", "-j", 1, status=0).stdout.splitlines()
    counts = [
        int(line.split()[-1]) for line in lines if line[:3].count(" ") == 2 and line[-1].isdigit()
    ]
    assert len(counts) == mistakes and min(counts) >= 3


def test_check_fails_on_a_weak_suite(tmp_path):
    for name in ("generators", "reference"):
        shutil.copytree(ROOT / name, tmp_path / name)
    manifest = (ROOT / "cases/boj-13460/problem.yaml").read_text().partition("groups:")[0]
    problem = write(
        tmp_path / "cases/weak/problem.yaml", manifest + "groups: {random: {files: 5}}"
    ).parent
    judge("cases", problem, status=0)
    last_line = judge("cases", problem, "--check", status=1).stdout.splitlines()[-1]
    assert "fewer than 3" in last_line and "eleven-moves" in last_line


def test_a_suite_is_rebuilt_when_its_contents_change_and_only_then(sums):
    assert " built " in judge("cases", sums, status=0).stdout
    lock = json.loads((sums / "cases.lock").read_text())
    assert lock["format"] == 1 and len(lock["cases"]) == 20
    (sums / "sums.py").touch()
    assert "up to date" in judge("cases", sums, status=0).stdout

    # The same size and time, which is all that Python's bytecode cache looks at.
    saved = (sums / "sums.py").stat().st_mtime_ns
    os.utime(write(sums / "sums.py", SUM_CODE.replace("sum(", "max(")), ns=(saved, saved))
    assert "differ from the lock file" in judge("cases", sums, "--check", status=1).stdout
    solution = write(sums.parent / "max.py", "print(max(map(int, input().split())))")
    judge("run", sums, solution, status=0)
    assert "20 cases changed" in judge("cases", sums, status=0).stdout
    judge("cases", sums, "--check", status=0)


def test_adding_a_group_changes_no_other(sums):
    write(sums / "problem.yaml", SUM_MANIFEST + "groups:\n  a: {family: random}\n")
    judge("cases", sums, status=0)
    before = files_of(sums / "suite" / "a")
    write(
        sums / "problem.yaml",
        SUM_MANIFEST + "groups:\n  b: {family: random}\n  a: {family: random}\n",
    )
    judge("cases", sums, status=0)
    assert files_of(sums / "suite" / "a") == before


def test_out_never_replaces_a_folder_of_the_users(sums, tmp_path):
    precious = write(tmp_path / "out" / "sums" / "notes.txt", "mine")
    assert "will not replace" in judge("cases", sums, "--out", tmp_path / "out", status=2).stderr
    assert precious.read_text() == "mine"


def test_the_heavy_group_is_opt_in():
    solution = submission("swea-5656", "column_stacks.c")

    def groups(*args):
        [result] = judge_json("run", "5656", solution, *args, status=0)["submissions"]
        return {case["name"].partition("/")[0] for case in result["cases"]}

    assert "heavy" not in groups() and groups("--group", "heavy") == {"heavy"}


def test_gen_is_seeded_and_valid(tmp_path):
    first, again, other = (
        judge("gen", "5656", "--family", "top-row", "--seed", n).stdout for n in (7, 7, 8)
    )
    assert first == again != other
    judge("validate", "5656", write(tmp_path / "board.in", first), status=0)
