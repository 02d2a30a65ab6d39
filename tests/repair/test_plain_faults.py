"""Faults whose line is plain to see, and fixes that only seem to be."""

import pytest

from helpers import judge_json, write
from judge._repair.reduction import reduced
from judge._source.edit import Change, Edit
from judge._source.syntax import Syntax

SQUARES = [("2\n3\n4\n", "#1 9\n#2 16\n"), ("1\n5\n", "#1 25\n")]
DOUBLES = [("1\n", "2\n"), ("20\n", "40\n")]
C = '#include <stdio.h>\nint main(void) {{\n    int x;\n    scanf("%d", &x);\n    {}\n}}\n'


def fixed(tmp_path, name, source, pairs, *flags):
    for number, (data, answer) in enumerate(pairs):
        write(tmp_path / "t" / f"{number}.in", data)
        write(tmp_path / "t" / f"{number}.out", answer)
    return judge_json("fix", tmp_path / "t", write(tmp_path / name, source), *flags, status=1)


@pytest.mark.parametrize(
    ("name", "source", "pairs", "added"),
    [
        (
            "a.py",
            "for t in range(int(input())):\n    print(int(input()) ** 2)\n",
            SQUARES,
            '+    print(f"#{t + 1}", int(input()) ** 2)',
        ),
        (
            "a.c",
            C.format('for (int t = 1, n; t <= x && scanf("%d", &n); t++) printf("%d\\n", n * n);'),
            SQUARES,
            'printf("#%d %d\\n", t, n * n);',
        ),
        ("a.c", C.format('return printf("%d\\n", 2 * x);'), DOUBLES, "+    return 0;"),
        ("a.py", "x = int(input())\n2 * x\n", DOUBLES, "+print(2 * x)"),
        (
            "a.c",
            C.format('printf("%d\\n%d.\\n", x, x);'),
            [("1\n", "1\n1\n"), ("7\n", "7\n7\n")],
            '+    printf("%d\\n%d\\n", x, x);',
        ),
    ],
)
def test_a_slip_in_printing_is_mended_with_the_layout_kept(tmp_path, name, source, pairs, added):
    got = fixed(tmp_path, name, source, pairs)
    assert added in got["fixes"][0]["diff"]
    assert "tolerance" not in " ".join(got["notes"])


def test_a_statement_may_move_although_its_global_is_first_set_below(tmp_path):
    source = """def visit(x):
    global best
    if x == 0:
        return
    best = max(best, 10 - x)
    visit(x - 1)
best = 0
visit(int(input()))
print(best)
"""
    pairs = [(f"{n}\n", "10\n") for n in range(3)]
    assert fixed(tmp_path, "a.py", source, pairs, "--seconds", "60")["fixes"]


@pytest.mark.slow
def test_a_loop_that_never_ends_is_the_suspect(tmp_path):
    source = "n = int(input())\nproduct = 0\nwhile n > 0:\n    product += n\nprint(product)\n"
    pairs = [("3\n", "6\n"), ("4\n", "24\n"), ("5\n", "120\n")]
    got = fixed(tmp_path, "a.py", source, pairs, "--time-limit", "0.3", "--seconds", "3")
    [suspect] = got["suspects"]
    assert suspect["line"] == 3 and "does not end" in suspect["reason"]


def test_arithmetic_that_only_fits_a_few_cases_is_no_fix(tmp_path):
    source = "a, b = map(int, input().split())\nprint(a)\n"
    got = fixed(tmp_path, "a.py", source, [("3 4\n", "12\n"), ("5 7\n", "35\n")])
    assert not got["fixes"] and not got["suspects"]


def test_a_type_that_saturates_is_not_called_a_minimum(tmp_path):
    source = C.replace("int x", "long x").replace("%d", "%ld").format('printf("%ld\\n", x);')
    pairs = [(f"{n}\n",) * 2 for n in (5, 10**20, 10**21, 7, 10**22)]
    notes = " ".join(fixed(tmp_path, "a.c", source, pairs, "--seconds", "2")["notes"])
    assert "largest 64-bit number" in notes and "minimum" not in notes


@pytest.mark.slow
def test_a_fix_says_so_if_the_reference_cannot_keep_up_at_full_size(tmp_path):
    description = write(tmp_path / "in.txt", "N\nA[N]\nwhere\n 1 <= N <= 200000\n 1 <= A <= 9\n")
    brute = "n = int(input())\nprint(sum(1 for i in range(n) for j in range(i)))\n"
    wrong = write(tmp_path / "a.py", "n = int(input())\nprint(n * (n + 1) // 2)\n")
    flags = ("--input", description, "--against", write(tmp_path / "r.py", brute), "--seed", "1")
    got = judge_json("fix", wrong, *flags, status=1)
    assert got["fixes"] and any("never compared" in note for note in got["notes"])


def test_an_edit_of_many_lines_is_cut_down_to_those_that_are_needed():
    syntax = Syntax("x = 1\n" * 13, "python")
    edit = Edit(tuple(Change(6 * n, 6 * n + 1, "y") for n in range(13)), "variable", 0.1, 1)

    def passing(edits):
        return [edit.changes[9] in each.changes for each in edits]

    assert reduced(edit, syntax, passing) == Edit(edit.changes[9:10], "variable", 0.1, 10)
    assert reduced(edit, syntax, lambda edits: [False] * len(edits)) == edit


@pytest.mark.parametrize(("crash", "suspects"), [("[][n]", []), ("n + 'a'", [2])])
def test_a_crash_is_a_suspect_only_if_its_kind_is_mended_on_its_line(tmp_path, crash, suspects):
    source = f"n = int(input())\nprint({crash})\n"
    got = fixed(tmp_path, "a.py", source, [("1\n", "x y\n"), ("2\n", "z\n")])
    assert got["faulty_line"]["line"] == 2
    assert [each["line"] for each in got["suspects"]] == suspects


def test_a_condition_is_not_made_up_to_fit_a_few_cases(tmp_path):
    source = "n = int(input())\nif n > 0:\n    n = 7\nprint(n)\n"
    pairs = [("1\n", "7\n"), ("5\n", "7\n"), ("2\n", "2\n"), ("3\n", "7\n")]
    assert not fixed(tmp_path, "a.py", source, pairs)["fixes"]


def test_a_line_that_prints_the_answers_is_no_suspect_for_one_too_many(tmp_path):
    source = "n = int(input())\nfor i in [*range(n), *dir(n)]:\n    print(i)\n"
    right = write(tmp_path / "r.py", "print(*range(int(input())), sep='\\n')\n")
    got = fixed(tmp_path, "a.py", source, [("2\n", "0\n1\n")], "--against", right, "--seconds", 3)
    assert "runs too often" in " ".join(got["counterexample"]["notes"])
    assert not got["suspects"] and not got["fixes"]


def test_a_program_that_first_fills_a_table_is_mended(tmp_path):
    source = """total = 0
for i in range(1500000):
    total += 1
n = int(input())
print(n - 1)
"""
    got = fixed(tmp_path, "a.py", source, [("5\n", "5\n"), ("7\n", "7\n")], "--seconds", "100")
    assert "+print(n)" in got["fixes"][0]["diff"]
