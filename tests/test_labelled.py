"""The benchmark on labelled programs gives the right figures for a folder whose truth is known."""

import json
from collections import Counter

import pytest

from benchmarks.edit_shares import fitted_shares, matches
from benchmarks.labelled import main
from benchmarks.labelled_figures import (
    Result,
    authors_change,
    block_around,
    chance_of_a_hit,
    rank_of,
)
from helpers import write

RIGHT = "n = int(input())\n\nif n > 4:\n    print(1)\nelse:\n    print(0)\n"
PROGRAMS = {
    "right.py": RIGHT,
    "near.py": RIGHT.replace(">", ">="),
    "lucky.py": RIGHT.replace("4:", "4 and n != 77:"),  # which no case catches
}
LABELS = """file,problem,verdict,right
right.py,cases,AC
near.py,cases,WA,right.py
lucky.py,cases,TLE,right.py
right.py,absent,AC
"""


@pytest.fixture
def folder(tmp_path):
    for n in (3, 4, 5, 9):
        write(tmp_path / f"cases/{n}.in", f"{n}\n")
        write(tmp_path / f"cases/{n}.out", f"{int(n > 4)}\n")
    for name, text in PROGRAMS.items():
        write(tmp_path / name, text)
    write(tmp_path / "labels.csv", LABELS)
    return tmp_path


def test_a_folder_is_measured_and_a_later_run_goes_on_from_its_results(folder, capsys):
    results = folder / "results.jsonl"
    main([str(folder), "--results", str(results)])
    told = capsys.readouterr().out
    assert "Agreed on accepted or not: 2 of 4 (50%)" in told
    assert "| AC | 1 of 2 (50%) | AC 1, nothing 1 |\n| TLE | 0 of 1 (0%) | AC 1 |" in told
    assert "lucky.py on cases: site TLE, judge AC." in told
    assert "right.py on absent: site AC, judge nothing. exit status 2" in told
    assert "near.py" not in told and "Mended" not in told

    write(results, results.read_text() + '{"file": "cut sho')
    main([str(folder), "--results", str(results), "--fix"])
    told = capsys.readouterr().out
    assert "Mended: 1 of 1" in told and "A true line first: 1 of 1" in told
    assert "| 1 or 2 | 1 of 1 (100%) |" in told
    added = [json.loads(line) for line in results.read_text().splitlines()[5:]]
    assert [each["file"] for each in added] == ["near.py", "lucky.py", "right.py"]
    assert added[0]["fixes"][0] == [3]


def test_another_judge_is_run_and_its_results_are_kept_apart(folder, capsys):
    report = {"submissions": [{"verdict": "CE", "failure": None, "message": "no"}]}
    other = write(folder / "other", f"#!/bin/sh\necho '{json.dumps(report)}'\n")
    other.chmod(0o755)
    arguments = [str(folder), "--results", str(folder / "results.jsonl")]
    main([*arguments, "--judge", str(other)])
    assert "| AC | 0 of 2 (0%) | CE 2 |" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="another judge"):
        main(arguments)


@pytest.mark.parametrize(
    ("row", "complaint"), [("near.py,cases", "a row needs"), ("near.py,cases,WA,x.py", "x.py is")]
)
def test_a_bad_label_is_refused_with_its_line(folder, row, complaint):
    write(folder / "labels.csv", LABELS + row)
    with pytest.raises(SystemExit, match=f"labels.csv:6: {complaint}"):
        main([str(folder)])


@pytest.mark.parametrize(
    ("right", "count", "true_lines"),
    [
        ("a\r\nb \r\nc\r\n", 0, set()),
        ("a\nB\nc\n", 1, {3}),
        ("a\nx\ny\nb\nc\n", 2, {1, 3}),
        ("x\na\nb\n", 2, {1, 4}),
    ],
)
def test_true_lines_are_changed_or_beside_an_insertion(tmp_path, right, count, true_lines):
    wrong = write(tmp_path / "wrong", "a\n\nb\nc\n")
    assert authors_change(wrong, write(tmp_path / "right", right)) == (count, true_lines)


def test_fixes_rank_before_suspects():
    result = Result("a.py", "cases", "judge", fixes=[[2], [5, 6]], suspects=[9, 2])
    assert [rank_of({line}, result) for line in (2, 6, 9, 7)] == [1, 2, 3, None]


def test_a_lines_block_is_its_outermost_loop_or_function_but_never_main(tmp_path):
    text = "int f() {\nreturn 1;\n}\nint main() {\nf();\nfor (;;)\nwhile (1)\nf();\n}\n"
    source = write(tmp_path / "a.c", text)
    assert [block_around(source, line) for line in (2, 5, 8)] == [{1, 2, 3}, {5}, {6, 7, 8}]


def test_the_chance_that_random_lines_hold_a_true_one():
    assert chance_of_a_hit([1, 2, 3, 4], 2, {4, 9}) == 0.5


def test_a_kinds_share_rises_with_the_real_fixes_that_it_gives(folder):
    [(kind, rank)] = matches(folder)
    assert kind == "comparison" and rank < 10
    before, after = fitted_shares(Counter()), fitted_shares(Counter([kind] * 20))
    assert after[kind] > before[kind] and after["number"] < before["number"]
    assert sum(after.values()) == pytest.approx(sum(before.values()))
