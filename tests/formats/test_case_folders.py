"""Cases are found however people keep them, with or without a problem.yaml."""

import json
import os
import unicodedata
import zipfile

import pytest

from helpers import judge, judge_json, write
from judge._commands.destinations import claim_outputs
from judge._formats.catalog import find_problem
from judge._formats.folder import read_cases
from judge._judging.settings import Options
from judge._jury.contents import fingerprint
from judge._model.errors import UsageError
from judge._model.progress import unwatched
from judge._pool.choose import Workers
from judge._services.watch import Watcher
from judge._suites.selection import select_cases

DOUBLE = "def solve(text): return f'{2 * int(text)}\\n'\ndef make(rng, size): return f'{size}\\n'\n"
PROB = ".cph/.a.py_0123456789abcdef0123456789abcdef.prob"


def folder_of(folder, files):
    """Writes a map of files, or some names that each hold their own name."""
    files = files if isinstance(files, dict) else {name: name for name in files.split()}
    for name, text in files.items():
        write(folder / name, os.fsencode(text))
    return folder


def pairs_of(folder):
    listing = read_cases(folder)
    return [(case.name, case.answer and case.answer.read_text()) for case in listing.cases]


def selected(folder, cases=None, groups=()):
    return select_cases(find_problem(str(folder)), cases, groups, Workers(1), unwatched)


def prob(*tests, **fields):
    tests = [{"input": given, "output": answer, "id": 1} for given, answer in tests]
    return json.dumps({"name": "A", "timeLimit": 1500, "memoryLimit": 64, "tests": tests} | fields)


@pytest.mark.parametrize(
    ("given", "answer", "name"),
    [
        ("0#", "0#.a", "0#"),
        ("#.txt", "#.ans", "#"),
        ("input/input#.txt", "output/output#.txt", "input/input#"),
        ("in/#.txt", "out/#.txt", "in/#"),
        ("in/#", "out/#", "in/#"),
        ("big/in/#.in", "big/out/#.out", "big/in/#"),
        ("inputs/out_of_range#.txt", "outputs/out_of_range#.txt", "inputs/out_of_range#"),
        ("I.#", "O.#", "I.#"),
        ("x.in.#", "x.out.#", "x.in.#"),
        ("t#/sample_input.txt", "t#/sample_output.txt", "t#/sample_input"),
        ("in#.txt", "ans#.txt", "in#"),
        ("Input#.TXT", "expected_output_#.txt", "Input#"),
        ("main#.inp", "main#.out", "main#.inp"),
        ("sample-#.in", "sample-#.out", "sample-#"),
        ("#.in", "#.expected", "#"),
        ("A#.IN.txt", "a#.ans", "A#"),
        ("예제입력#.txt", unicodedata.normalize("NFD", "예제출력#.txt"), "예제입력#"),
    ],
)
def test_a_layout_is_paired_in_order_without_opening_a_file(tmp_path, given, answer, name):
    folder_of(
        tmp_path, "input.py answer.cpp answer.cpp.txt a.out README notes.txt in1.txt~ 1.in.bak"
    )
    wanted = []
    for number in ("1", "2", "10"):
        files = [tmp_path / each.replace("#", number) for each in (given, answer)]
        for file in files:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.symlink_to("nowhere")  # opening it would fail
        wanted.append((name.replace("#", number), *files))
    listing = read_cases(tmp_path)
    assert [(case.name, case.input, case.answer) for case in listing.cases] == wanted
    assert listing.warnings == ()


def test_korean_names_from_a_windows_zip_are_paired(tmp_path):
    given, answer = (os.fsdecode(name.encode("cp949")) for name in ("입력1.txt", "출력1.txt"))
    [case] = read_cases(folder_of(tmp_path, f"{given} {answer}")).cases
    assert case.answer.name == answer


@pytest.mark.parametrize("files", ["ans1.txt in1.txt out1.txt", "in1.txt input1.txt out1.txt"])
def test_an_ambiguous_folder_is_refused_with_the_names(tmp_path, files):
    with pytest.raises(UsageError, match=files.replace(" ", ", ")):
        read_cases(folder_of(tmp_path, f"{files} in2.txt out2.txt"))


def test_a_folder_with_no_cases_says_what_it_holds(tmp_path):
    with pytest.raises(UsageError, match=r"no cases here.*first\.txt, output\.txt"):
        read_cases(folder_of(tmp_path, "first.txt output.txt"))


def test_nothing_unpaired_is_dropped_silently(tmp_path):
    cases, warnings = selected(folder_of(tmp_path, "01 01.a 02 03.a"), cases=tmp_path)
    assert [case.name for case in cases] == ["01"]
    assert "not judged: 02" in str(warnings[0]) and "03.a" in str(warnings[1])
    assert "03.a" in str(find_problem(str(tmp_path)).warnings[0])


def test_dot_in_files_stay_the_only_cases(tmp_path):
    folder_of(tmp_path, "1.in 1.ans 1.out 1-2.in 1_2.in 1_2.out input.txt output.txt")
    assert pairs_of(tmp_path) == [("1", "1.ans"), ("1-2", None), ("1_2", "1_2.out")]
    assert str(read_cases(tmp_path).warnings[0]).endswith(": 1.out, input.txt, output.txt")


def test_a_zip_may_have_any_layout(tmp_path):
    with zipfile.ZipFile(tmp_path / "data.zip", "w") as archive:
        archive.writestr("I.1", "1")
        archive.writestr("O.1", "2")
    assert [case.name for case in find_problem(str(tmp_path / "data.zip")).inputs.cases] == ["I.1"]


def test_a_report_is_not_written_over_a_case(tmp_path):
    folder_of(tmp_path, "input1.txt output1.txt in/2.txt out/2.txt out/report.txt output.txt")
    scratch = {
        "csv": write(tmp_path / "out/report.txt", ""),
        "html": write(tmp_path / "output.txt", ""),
    }
    assert claim_outputs(scratch).keys() == scratch.keys()
    for name in ("output1.txt", "out/2.txt"):
        with pytest.raises(UsageError, match="will not be written over"):
            claim_outputs({"csv": write(tmp_path / name, "")})


@pytest.mark.parametrize("named", [PROB, ".cph", "."])
def test_a_prob_gives_its_cases_limits_and_site(tmp_path, named):
    text = prob(("1", "2"), ("", ""), ("3", ""), url="https://www.acmicpc.net/problem/1")
    folder_of(tmp_path, {PROB: "\ufeff" + text, "input.txt": "scratch"})
    problem = find_problem(str(tmp_path / named))
    assert [(c.name, c.input, c.answer) for c in problem.inputs.cases] == [
        ("1", b"1", b"2"),
        ("3", b"3", None),
    ]
    assert (problem.id, problem.site.name) == ("a.py", "Baekjoon")
    assert (problem.limits.seconds, problem.limits.memory_mb) == (1.5, 64)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({PROB: "{"}, "not valid JSON"),
        ({PROB: "[]"}, "no list of 'tests'"),
        ({PROB: prob((1, "2"))}, "test 1 needs"),
        ({PROB: prob(("", ""))}, "holds no cases"),
        ({PROB: prob(("1", "2"), interactive=True)}, "is interactive"),
        ({PROB: "", ".cph/.b.prob": ""}, r"several problems.*\.a\.py_.*\.b\.prob"),
        ({"problem.yaml": ""}, "no 'generators', and no cases"),
        ({"problem.yaml": "generators: a.py", "a.py": ""}, "'reference' is missing"),
        ({"problem.yaml": "groups: {big: {files: 2}}", "1.in": ""}, "'generators' is missing"),
        ({"input.txt": ""}, "no answer was found for any input: input"),
    ],
)
def test_what_a_folder_lacks_is_named(tmp_path, files, message):
    with pytest.raises(UsageError, match=message):
        selected(folder_of(tmp_path, files))


def test_pinned_groups_take_any_layout_and_follow_a_prob(tmp_path):
    manifest = (
        "reference: d.py:solve\ngenerators: d.py:make\ngroups: {a: {folder: a}, b: {folder: b}}"
    )
    files = {"a/I.1": "1\n", "a/O.1": "2\n", "a/O.2": "", f"b/{PROB}": prob(("2\n", "4\n"))}
    folder_of(tmp_path, {"problem.yaml": manifest, "d.py": DOUBLE, **files})
    assert [case.name for case in selected(tmp_path)[0]] == ["a/I.1", "b/1"]
    problem = find_problem(str(tmp_path))
    assert "O.2" in str(problem.warnings[0])
    before = fingerprint(problem)
    write(tmp_path / "b" / PROB, prob(("3\n", "6\n")))
    assert fingerprint(problem) != before


def test_groups_of_ready_made_cases_may_be_optional(tmp_path):
    folder_of(tmp_path, "x/1.in x/1.out y/1.in y/1.out stray.in")
    write(tmp_path / "problem.yaml", "groups: {a: {folder: x}, b: {folder: y, optional: true}}")
    assert [case.name for case in selected(tmp_path)[0]] == ["a/1"]
    assert [case.name for case in selected(tmp_path, groups=["b"])[0]] == ["b/1"]


@pytest.mark.parametrize(
    "manifest", ["compare: case_sensitive", "limits: {time: 3}", "validator: v.py"]
)
def test_our_settings_beside_secret_data_are_no_package(tmp_path, manifest):
    folder_of(tmp_path, "data/secret/1.in data/secret/1.ans submissions/input.in v.py")
    write(tmp_path / "problem.yaml", manifest)
    problem = find_problem(str(tmp_path))
    assert problem.package.format is None
    assert [case.name for case in problem.inputs.cases] == ["data/secret/1"]


@pytest.mark.parametrize(("first", "added"), [("problem.yaml", "input1.txt"), (PROB, PROB)])
def test_watch_sees_a_new_case(tmp_path, first, added):
    folder_of(tmp_path, {first: prob(("1", "2")) if first == PROB else ""})
    watcher = Watcher(str(tmp_path), [], None, Options())
    write(tmp_path / added, "changed")
    assert watcher._snapshot() != watcher._before


def test_settings_beside_cases_apply_to_run_and_stress(tmp_path):
    files = {
        "y/problem.yaml": "compare: float_tolerance 1e-6\nlimits: {time: 3}",
        "y/1.in": "3\n",
        "y/1.ans": "0.333333333\n",
        "a.py": "print(1 / int(input()))",
        "brute.py": "print('%.9f' % (1 / int(input())))",
        "gen.py": "import random; print(random.randint(1, 99))",
    }
    folder_of(tmp_path, files)
    [result] = judge_json("run", "./y", "a.py", cwd=tmp_path, status=0)["submissions"]
    assert result["time_limit_ms"] == 3000
    flags = ("--gen", "gen.py", "--against", "brute.py", "--seconds", "0.3", "-j1")
    assert judge_json("stress", "./y", "a.py", *flags, cwd=tmp_path, status=0)["tried"]


def test_a_reference_supplies_missing_answers_and_verify_holds_it_to_the_others(tmp_path):
    files = {"in1.txt": "1\n", "in2.txt": "2\n", "out2.txt": "5\n"}
    folder_of(tmp_path, {"problem.yaml": "reference: d.py:solve", "d.py": DOUBLE, **files})
    printed = judge("verify", tmp_path, status=1).stdout
    assert "in2: the reference does not give this answer" in printed and "in1" not in printed
