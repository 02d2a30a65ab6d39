"""Subtasks and generator lines, from problem.yaml to each report and to a package."""

import csv
import json
import re
from xml.etree import ElementTree

import pytest

from helpers import c, judge, judge_json, write
from judge._formats.catalog import load_folder
from judge._model.errors import UsageError

GEN = c("for (int i = 1; i < argc; i++) puts(argv[i]);")
RIGHT = c("say(2 * next());")
SMALL_ONLY = c("int n = next(); say(n <= 10 ? 2 * n : 0);")
NEARLY = c("int n = next(); say(2 * n + (n > 10));")
WRONG_ON_THREE = c("int n = next(); say(n == 3 ? 0 : 2 * n);")
CODE = """
def solve(text): return f"{2 * int(text)}\\n"
def is_large(text): return int(text) >= 500
def check(text, answer, output):
    return {0: 1, 1: 0.5}.get(abs(int(answer) - int(output)), "far off")
"""
MANIFEST = """input: input.txt
reference: own.py:solve
checker: own.py:check
groups:
  small: {points: 20, where: N <= 10, script: [gen 3, "gen.c 10 > $"]}
  both: {points: 30, script: [gen 10, gen 11]}
  large: {points: 50, needs: small, validator: own.py:is_large, script: [gen 900]}
"""


def problem_in(folder, manifest=MANIFEST):
    files = {"problem.yaml": manifest, "gen.c": GEN, "own.py": CODE, "statement.tex": "Double."}
    files["input.txt"] = "N\nwhere\n  1 <= N <= 1000\n"
    files["submissions/accepted/right.c"] = RIGHT
    files["submissions/partially_accepted/nearly.c"] = NEARLY
    files["submissions/wrong_answer/small.c"] = SMALL_ONLY
    files["submissions/wrong_answer/three.c"] = WRONG_ON_THREE
    for name, text in files.items():
        write(folder / name, text)
    return folder


@pytest.fixture(scope="module")
def double(tmp_path_factory):
    return problem_in(tmp_path_factory.mktemp("subtasks") / "double")


def scores(document):
    return sorted(each["score"] for each in document["submissions"])


def test_every_report_has_the_scores_and_resume_keeps_them(double, tmp_path):
    flags = [f"--{kind}={tmp_path / kind}" for kind in ("csv", "junit", "html", "resume")]
    words = ("run", double, double / "submissions", "--no-shrink", "-j1", *flags)
    first = judge_json(*words, status=1)
    assert scores(first) == [20, 30, 60, 100]
    assert [each["verdict"] for each in first["submissions"]].count("AC") == 1
    assert judge_json(*words, status=1)["submissions"] == first["submissions"]
    rows = list(csv.DictReader((tmp_path / "csv").read_text("utf-8-sig").splitlines()))
    assert sorted(row["large (points)"] for row in rows) == ["0", "0", "25", "50"]
    named = ElementTree.parse(tmp_path / "junit").findall(".//property[@name='score']")
    assert sorted(each.get("value") for each in named) == ["100", "20", "30", "60"]
    assert ">60/100<" in (tmp_path / "html").read_text()


def test_the_terminal_says_why_points_were_lost(double):
    three = double / "submissions/wrong_answer/three.c"
    said = judge("run", double, three, "--no-shrink", "-j1", status=1).stdout
    assert "30 of 100 points" in said and re.search(r"large +0/50 +needs small", said)


def test_cases_that_are_left_out_give_no_false_score(double):
    right = double / "submissions/accepted/right.c"
    [only] = judge_json("run", double, right, "--group", "small", "-j1")["submissions"]
    assert (only["score"], only["max_score"]) == (None, 100)
    assert [each["score"] for each in only["subtasks"]] == [20, None, None]


def test_shrinking_stays_within_the_subtask(double, tmp_path):
    wrong = write(tmp_path / "zero.c", c("say(0);"))
    [only] = judge_json("run", double, wrong, "--group", "large", "-j1")["submissions"]
    assert 500 <= int(only["counterexample"]["input"]) < 900


@pytest.mark.slow
def test_a_validator_of_one_bound_is_not_trusted_with_the_layout(tmp_path):
    group = "{points: 1, validator: own.py:is_long, script: [gen 3 5 6 7]}"
    problem_in(tmp_path, f"reference: own.py:solve\ngroups: {{a: {group}}}")
    code = "def solve(text): return '1'\ndef is_long(text): return text.startswith('3')"
    write(tmp_path / "own.py", code)
    wrong = write(tmp_path / "zero.c", c("say(0);"))
    [only] = judge_json("run", tmp_path, wrong, "-j1")["submissions"]
    assert len(only["counterexample"]["input"].split()) == 4


def test_a_described_subtask_reaches_its_own_bound(tmp_path):
    groups = "groups: {small: {points: 1, where: N <= 17, files: 4}}"
    folder = problem_in(tmp_path, f"input: input.txt\nreference: own.py:solve\n{groups}")
    judge("cases", folder, "-j1", status=0)
    assert max(int(path.read_text()) for path in folder.glob("suite/small/*.in")) == 17


def test_a_line_outside_its_subtask_is_named(tmp_path):
    folder = problem_in(tmp_path, MANIFEST.replace("gen 3", "gen 12"))
    said = judge("cases", folder, "-j1", status=3).stderr
    assert "small/01" in said and "gen.c 12" in said


@pytest.mark.parametrize(
    ("group", "cause"),
    [
        ("{points: -1}", "should be a number"),
        ("{points: 1, needs: smal}", "unknown group 'smal'"),
        ("{points: 1, needs: x}", "circle: x -> x"),
        ("{points: 1, optional: true}", "cannot be optional"),
        ("{script: [gen 1], family: max}", "takes no 'family'"),
        ("{script: [nothing 1]}", "no generator 'nothing'"),
        ("{script: ['gen 1 > {1-3}']}", "several cases"),
        ("{script: []}", "no cases"),
        ("{where: M <= 3}", "M"),
    ],
)
def test_a_faulty_group_is_refused_at_its_line(tmp_path, group, cause):
    with pytest.raises(UsageError, match=f"problem.yaml, line 8: .*{cause}"):
        load_folder(problem_in(tmp_path, f"{MANIFEST}  x: {group}\n"))


def test_the_gradebook_of_a_class_adds_up_points(double, tmp_path):
    write(tmp_path / "class/kim/a.c", NEARLY)
    flags = ("--match", f"*={double}", "--csv", tmp_path / "csv", "--html", tmp_path / "html")
    said = judge("grade", tmp_path / "class", *flags, "--no-shrink", "-j1", status=1).stdout
    [row] = csv.DictReader((tmp_path / "csv").read_text("utf-8-sig").splitlines())
    assert "WA 60/100" in said and row["Points"] == "60"


TESTLIB_CHECKER = c("""int out, ans;
fscanf(fopen(argv[2], "r"), "%d", &out); fscanf(fopen(argv[3], "r"), "%d", &ans);
if (out == ans) return fputs("points 1 exact", stderr), 7;
if (ans == 22 && out == 23) return fputs("partially correct (10) near", stderr), 10;
if (out == ans + 1) return fputs("points 0.25 near", stderr), 7;
return fputs("wrong answer", stderr), 1;""")


@pytest.mark.parametrize(("checker", "nearly"), [("check.c", 35.5), ("own.py:check", 60)])
def test_an_exported_package_scores_the_same(tmp_path, checker, nearly):
    folder = problem_in(tmp_path / "double", MANIFEST.replace("own.py:check", checker))
    write(folder / "check.c", TESTLIB_CHECKER)
    judge("export", folder, "--out", tmp_path / "package", "-j1", status=0)
    for problem in (folder, tmp_path / "package"):
        document = judge_json("run", problem, folder / "submissions", "--no-shrink", "-j1")
        assert scores(document) == [20, 30, nearly, 100]
    assert len(list(tmp_path.glob("package/submissions/partially_accepted/*"))) == 3


def test_an_interactor_awards_nothing_to_a_program_that_crashes(tmp_path):
    interactor = c('say(1); fflush(stdout); next(); fputs("points 0.5", stderr); return 7;')
    write(tmp_path / "talk.c", interactor)
    write(tmp_path / "a/1.in", "1\n")
    write(tmp_path / "problem.yaml", "interactor: talk.c\ngroups: {a: {folder: a, points: 8}}")
    crash = write(
        tmp_path / "crash.c", c("say(next()); fflush(stdout); getchar(); getchar(); abort();")
    )
    files = (write(tmp_path / "half.c", RIGHT), crash)
    document = judge_json("run", tmp_path, *files, "--no-shrink", "-j1", status=1)
    assert sorted((s["score"], s["verdict"]) for s in document["submissions"]) == [
        (0, "RE"),
        (4, "WA"),
    ]


CURRENT = "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}"
LEGACY = {
    "problem.yaml": "type: scoring",
    ".timelimit": "2",
    "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample",
    "data/secret/testdata.yaml": "grader_flags: always_accept",
    "data/secret/a/testdata.yaml": "accept_score: 30\ngrader_flags: min",
}


def package_in(folder, files):
    for name, number in {
        "sample/1": 20,
        "secret/a/1": 3,
        "secret/b/1": 4,
        "secret/b/2": 20,
    }.items():
        write(folder / f"data/{name}.in", f"{number}\n")
        write(folder / f"data/{name}.ans", f"{2 * number}\n")
    write(folder / "submissions/partially_accepted/small.c", SMALL_ONLY)
    for name, text in files.items():
        write(folder / name, text)
    return folder


def current(group_b):
    return {
        "problem.yaml": CURRENT,
        "data/secret/a/test_group.yaml": "max_score: 30",
        "data/secret/b/test_group.yaml": group_b,
    }


@pytest.mark.parametrize(
    ("files", "points", "most"),
    [
        (LEGACY | {"data/secret/b/testdata.yaml": "accept_score: 35"}, 65, 100),
        (LEGACY | {"data/secret/b/testdata.yaml": "accept_score: 35\ngrader_flags: sum"}, 30, 100),
        (LEGACY | {"data/secret/b/testdata.yaml": "grading: custom"}, None, None),
        (current("max_score: 70"), 30, 100),
        (current("max_score: 70\nscore_aggregation: sum"), 65, 100),
        (current("max_score: 70\nscore_aggregation: sum\nrequire_pass: sample"), 30, 100),
        (current("scoring: {score: 70, aggregation: min}"), 30, 100),
        (current("max_score: 71"), None, None),
    ],
)
def test_a_package_is_scored_by_its_format(tmp_path, files, points, most):
    folder = package_in(tmp_path, files)
    document = judge_json("run", folder, folder / "submissions", "--no-shrink", "-j1", status=1)
    [only] = document["submissions"]
    assert (only["score"], only["max_score"]) == (points, most)
    assert ("No score is given" in json.dumps(document["warnings"])) == (points is None)


@pytest.mark.parametrize(
    ("promise", "mark"),
    [("score: [25, 30]", "ok"), ("score: 31", "FAILED"), ("secret/b: {score: 70}", "FAILED")],
)
def test_verify_holds_a_solution_to_its_score(tmp_path, promise, mark):
    listing = {"submissions/submissions.yaml": f"partially_accepted/*: {{{promise}}}"}
    said = judge("verify", package_in(tmp_path, current("max_score: 70") | listing), "-j1").stdout
    assert re.search(rf"{mark} +partially_accepted/small.c .* 30 points", said), said
