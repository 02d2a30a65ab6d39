"""`judge strength` from end to end, on small problems with real compilers."""

import json
import subprocess

import pytest

from helpers import c, judge, judge_json, write

DESCRIPTION = "N\nA[N]\nwhere\n    1 <= N <= 300\n    -9 <= A <= 9\n"
REFERENCE = "def solve(text):\n    return max(map(int, text.split()[1:]))\n"
LARGEST = """#include <stdio.h>
int main(void) {
    int n, x, best = -10;
    scanf("%d", &n);
    while (n--) {
        scanf("%d", &x);
        if (x > best) best = x;
    }
    printf("%d\\n", best);
}
"""
FROM_ZERO = c("int b = 0; for (int n = next(); n--;) { int x = next(); if (x > b) b = x; } say(b);")
MANIFEST = (
    "# mine\ninput: input.txt\nreference: ref.py:solve\ngroups:\n  sample: {folder: sample} # ok\n"
)
QUICK = ("--count", 60)


def largest(folder, manifest=MANIFEST):
    for name, text in {
        "problem.yaml": manifest,
        "input.txt": DESCRIPTION,
        "ref.py": REFERENCE,
        "sample/1.in": "2\n1 5\n",
        "submissions/accepted/largest.c": LARGEST,
    }.items():
        write(folder / name, text)
    return folder


@pytest.fixture(scope="module")
def hardened(tmp_path_factory):
    folder = largest(tmp_path_factory.mktemp("largest"))
    write(folder / "submissions/wrong_answer/from_zero.c", FROM_ZERO)
    write(folder / "submissions/wrong_answer/first.c", c("next(); say(next());"))
    return folder, judge_json("strength", folder, "--harden", *QUICK, status=0)


def test_hardening_reports_each_gap_and_closes_it(hardened, tmp_path):
    folder, first = hardened
    assert first["mutants"]["missed"] == len(first["missed"]) > 0
    ends = {each["name"]: (each["low_reached"], each["high_reached"]) for each in first["bounds"]}
    assert ends == {"N": (False, False), "A": (False, False)}
    barely = {each["solution"]: each["case"] for each in first["weakly_caught"]}
    assert barely == {"wrong_answer/first.c": "sample/1", "wrong_answer/from_zero.c": None}
    assert 0 < len(first["added"]) < len(first["missed"]) / 2
    assert (folder / "problem.yaml").read_text() == MANIFEST + "  hardened: {folder: hardened}\n"
    judge("cases", folder, "--check", status=0)
    judge("verify", folder, status=0)
    second = judge_json("strength", folder, "--harden", *QUICK, status=0)
    assert second["added"] == [] and second["mutants"]["missed"] == 0
    assert all(each["low_reached"] and each["high_reached"] for each in second["bounds"])

    # A missed mutant, built by itself, really passes the old case and fails its own input.
    missed = next(each for each in first["missed"] if each["printed"] and each["line"] == 7)
    source = write(tmp_path / "largest.c", LARGEST)
    subprocess.run(["git", "apply"], input=missed["diff"].encode(), cwd=tmp_path, check=True)
    judge("run", folder, source, "--group", "sample", status=0)
    write(tmp_path / "own/1.in", missed["input"])
    failure = judge_json(
        "run", folder, source, "--cases", tmp_path / "own", "--no-shrink", status=1
    )
    assert failure["submissions"][0]["failure"]["output"] == missed["printed"]


def test_cases_alone_get_the_report_without_a_hunt(tmp_path):
    write(tmp_path / "t/1.in", "2\n1 5\n")
    write(tmp_path / "t/1.out", "5\n")
    source = write(tmp_path / "largest.c", LARGEST)
    report = judge_json("strength", tmp_path / "t", source, status=0)
    counts = report["mutants"]
    assert counts["caught"] and counts["undecided"] and not counts["missed"] and not counts["alike"]
    assert "no way to make inputs" in " ".join(report["warnings"])
    assert "--out DIR" in judge("strength", tmp_path / "t", "--harden", status=2).stderr


@pytest.mark.slow
def test_a_solution_that_fails_the_suite_is_not_studied(tmp_path):
    wrong = write(tmp_path / "first.c", c("next(); say(next());"))
    said = judge("strength", largest(tmp_path / "p"), wrong, *QUICK, status=2).stderr
    assert "first.c: it fails sample/1" in said


@pytest.mark.slow
def test_with_no_reference_an_accepted_solution_answers_and_points_are_warned_of(tmp_path):
    folder = largest(tmp_path, "input: input.txt\ngroups:\n  sample: {folder: sample, points: 9}\n")
    write(folder / "sample/1.ans", "5\n")
    write(folder / "submissions/wrong_answer/from_zero.c", FROM_ZERO)
    report = judge_json("strength", folder, "--harden", *QUICK, status=0)
    assert report["weakly_caught"][0]["input"] and "no subtask" in report["warnings"][-1]
    judge("verify", folder, status=0)


@pytest.mark.slow
def test_a_reference_function_is_mutated_and_default_groups_stay(tmp_path):
    folder = largest(tmp_path, "input: input.txt\nreference: ref.py:solve")
    (folder / "submissions/accepted/largest.c").unlink()
    write(folder / "ref.py", "from judge.kit import Rng\ndef unused(rng: Rng): pass\n" + REFERENCE)
    write(folder / "input.txt", DESCRIPTION + "    sum(A) <= 123\n")
    judge("cases", folder, status=0)
    before = json.loads((folder / "cases.lock").read_text())["cases"]
    write(tmp_path / "few/1.in", "2\n1 5\n")
    report = judge_json("strength", folder, "--harden", "--cases", tmp_path / "few", *QUICK)
    assert report["added"] and {each["line"] for each in report["missed"]} == {4}
    after = json.loads((folder / "cases.lock").read_text())["cases"]
    assert before.items() < after.items()


@pytest.mark.slow
def test_an_overflow_is_missed_until_a_large_case_is_added(tmp_path):
    folder = largest(tmp_path)
    write(folder / "input.txt", "N\nA[N]\nwhere\n    1 <= N <= 5000\n    0 <= A <= 10^6\n")
    write(folder / "ref.py", REFERENCE.replace("max", "sum"))
    source = c(
        'long long sum = 0; for (int n = next(); n--;) sum += next(); printf("%lld\\n", sum + 0LL);'
    )
    write(folder / "submissions/accepted/largest.c", source)
    report = judge_json("strength", folder, *QUICK, status=1)
    [overflow] = [each for each in report["missed"] if "{ int sum" in each["diff"]]
    assert int(overflow["expected"]) >= 2**31


@pytest.mark.slow
def test_a_testlib_validators_overview_gives_the_bounds(tmp_path):
    validator = c("""int n = next(); if (n < 1 || n > 7) return 1;
    if (argc == 3) { /* --testOverviewLogFileName FILE */
        FILE *log = fopen(argv[2], "w");
        fprintf(log, "\\"n\\":%s%s\\nconstant-bounds \\"n\\": 1 7\\n",
                n == 1 ? " min-value-hit" : "", n == 7 ? " max-value-hit" : "");
    }""")
    write(tmp_path / "val.c", validator)
    write(tmp_path / "problem.yaml", "validator: val.c\n")
    write(tmp_path / "1.in", "1\n")
    write(tmp_path / "1.ans", "1\n")
    assert "n: never 7" in judge("strength", tmp_path, status=1).stdout
