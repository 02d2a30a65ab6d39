"""What the ICPC format calls an error, and what it promises a package's programs."""

import pytest

from helpers import judge, judge_json, needs_tool, write
from judge._authoring.new_problem import start_problem
from judge._authoring.verify import verify
from judge._formats.catalog import load_folder
from judge._formats.icpc.python_version import is_python_2
from judge._jury.checkers.calls import limits_of
from judge._model.progress import unwatched
from judge._pool.choose import Workers

HEAD = "problem_format_version: 2025-09\nname: Echo\nuuid: 1\n"
ECHO = "print(input())\n"
BASE = {
    "problem.yaml": HEAD + "limits: {time_limit: 5}",
    "statement/problem.en.md": "",
    "data/secret/1.in": "1\n",
    "data/secret/1.ans": "1\n",
    "input_validators/any.py": "exit(42)",
    "submissions/accepted/echo.py": ECHO,
}
LEGACY = {"problem.yaml": "name: Echo", "problem_statement/problem.tex": ""}


def package(folder, files):
    for name, body in (BASE | files).items():
        if body is not None:
            write(folder / name, body)
    return load_folder(folder)


def agreement(problem):
    audit = verify(problem, Workers(1), unwatched)
    assert not [fault for step in audit.steps for fault in step.faults]
    return {label.name.partition("/")[2]: label.agrees for label in audit.labels}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"problem.yaml": HEAD + "nmae: x"}, "unknown key 'nmae'"),
        ({"problem.yaml": HEAD + "limits: {time_multipliers: {ac: 2}}"}, "unknown key 'ac'"),
        ({"problem.yaml": HEAD + "credits: {author: Me}"}, "unknown key 'author'"),
        ({"problem.yaml": HEAD.replace("uuid", "version")}, "'uuid' is missing"),
        ({"problem.yaml": HEAD + "license: cc0"}, "'rights_owner' is missing"),
        ({"problem.yaml": HEAD + "license: mine"}, "cannot be 'mine'"),
        ({"problem.yaml": HEAD + "limits: {time_limit: 1.5}"}, "not a multiple"),
        ({"data/secret/test_group.yaml": "on_reject: break"}, "test_group.yaml, line 1: unknown"),
        ({"data/sample/test_group.yaml": "max_score: 1"}, "unknown key 'max_score'"),
        ({"data/secret/1.yaml": "hnit: x"}, "1.yaml, line 1: unknown key 'hnit'"),
        (LEGACY | {"data/testdata.yaml": "on_rejet: break"}, "unknown key 'on_rejet'"),
        ({"statement/problem.en.md": None}, "lacks a statement"),
        ({"statement/problem.sv.md": ""}, "languages of the statements"),
        ({"data/secret/1.in": None, "data/secret/1.ans": None}, "lacks a case"),
        ({"input_validators/any.py": None}, "lacks a validator"),
        ({"submissions/accepted/echo.py": None}, "lacks a solution"),
        ({"submissions/loose.py": ""}, "a label's folder"),
        ({"data/invalid_input/test_group.yaml": "[1, 2]"}, "key: value"),
        ({"data/secret/2.ans": ""}, "no .in file"),
        ({"data/invalid_output/1.in": "", "data/invalid_output/1.ans": ""}, "no .out file"),
        (
            {f"data/secret/g/{n}": "" for n in ("test_group.yaml", "1.in", "1.ans")},
            "must be in one",
        ),
    ],
)
def test_defects(tmp_path, files, words):
    problem = package(tmp_path, files)
    [defect] = problem.package.defects
    assert words in str(defect) and defect in problem.warnings


@pytest.mark.parametrize(
    "files",
    [
        {},
        LEGACY,
        {"problem.yaml": HEAD + "limits: {time_limit: 0.3, time_resolution: 0.1}"},
        {"data/secret/1.yaml": "hint: x", "data/secret/.gitkeep": "", "data/secret/._1.in": ""},
    ],
)
def test_a_sound_package_has_no_warnings(tmp_path, files):
    assert package(tmp_path, files).warnings == ()


def test_a_defect_fails_verify_and_only_warns_in_run(tmp_path):
    package(tmp_path, {"data/secret/1.yaml": "hnit: x"})
    assert judge("verify", tmp_path, status=1).stdout.count("hnit") == 1
    done = judge("run", tmp_path, tmp_path / "submissions/accepted/echo.py", status=0)
    assert "hnit" in done.stdout + done.stderr


def test_invalid_names_are_ignored_with_a_warning(tmp_path):
    files = {
        "data/secret/1 copy.in": "",
        "data/secret/old cases/2.in": "",
        "submissions/accepted/echo (1).py": "1 / 0",
        "submissions/accepted/parts/main.c": '#include <stdio.h>\nint main() { puts("1"); }',
        "submissions/accepted/parts/main copy.c": "int main() {}",
    }
    problem = package(tmp_path, files)
    [warning] = problem.warnings
    assert "4 files ignored" in str(warning) and "1 copy.in" in str(warning)
    assert agreement(problem) == {"echo.py": True, "parts": True}


def test_only_a_packages_solutions_are_judged_as_they_are(tmp_path):
    reads_a_file = "import sys\nsys.stdin = open('input.txt')\n"
    files = {"submissions/accepted/files.py": reads_a_file + ECHO}
    assert agreement(package(tmp_path / "p", files)) == {"echo.py": True, "files.py": False}
    start_problem(tmp_path / "own")
    accepted = tmp_path / "own" / "submissions" / "accepted"
    write(accepted / "파일 읽기.py", reads_a_file + next(accepted.glob("*.py")).read_text())
    assert agreement(load_folder(tmp_path / "own"))["파일 읽기.py"]


@needs_tool("javac")
def test_java_builds_as_the_format_says(tmp_path):
    main = "public class {} {{ public static void main(String[] a) {{ System.out.println({}); }} }}"
    files = {
        "submissions/accepted/Echo.java": main.format("Echo", 1),
        "submissions/accepted/parts/Main.java": main.format("Main", "Help.one"),
        "submissions/accepted/parts/Help.java": "class Help { static int one = 1; }",
    }
    assert agreement(package(tmp_path, files)) == dict.fromkeys(
        ("Echo.java", "echo.py", "parts"), True
    )


SAYS = """
import sys
said, wanted = input(), open(sys.argv[2]).read().strip()
open(sys.argv[3] + "judgemessage.txt", "w").write("." * 400 + f"got {said} for {wanted}")
sys.exit(42 if said == wanted else 43)
"""


@pytest.mark.parametrize("kind", ["pass-fail", "interactive"])
def test_a_message_is_looked_for_on_all_cases(tmp_path, kind):
    files = {
        "problem.yaml": BASE["problem.yaml"] + f"\ntype: {kind}",
        "output_validator/says.py": SAYS,
        "data/secret/2.in": "2\n",
        "data/secret/2.ans": "2\n",
        "submissions/accepted/echo.py": None,
        "submissions/accepted/old.hs": "",
        "submissions/wrong_answer/later.py": "print(0)",
        "submissions/wrong_answer/passing.py": "print(1)",
        "submissions/wrong_answer/never.py": "print(0)",
        "submissions/submissions.yaml": "'*/later.py': {message: got 0 for 2}\n"
        "'*/passing.py': {message: got 1 for 1}\n"
        "'*/never.py': {secret/1: {message: got 0 for 2}}\n",
    }
    found = agreement(package(tmp_path, files))
    assert found == {"old.hs": None, "later.py": True, "passing.py": True, "never.py": False}


def test_time_margins_bind(tmp_path):
    spin = "import time\nwhile time.process_time() < {}: pass\nprint(1)"
    files = {
        "problem.yaml": HEAD + "limits: {time_limit: 0.5, time_resolution: 0.5,\n"
        "  time_multipliers: {ac_to_time_limit: 4, time_limit_to_tle: 4}}",
        "submissions/accepted/echo.py": spin.format(0.2),
        "submissions/time_limit_exceeded/barely.py": spin.format(0.6),
    }
    assert agreement(package(tmp_path, files)) == {"echo.py": False, "barely.py": False}


def test_an_input_validator_runs_among_its_own_files_and_the_cases(tmp_path):
    files = {
        "input_validators/any.py": None,
        "input_validators/script/run": "#!/bin/sh\ntouch litter\nexec python3 check.py\n",
        "input_validators/script/check.py": "exit(42)",
        "input_validators/plain/__main__.py": "import os, sys\nopen('table.txt')\n"
        "exit(42 if sys.argv[1:] == ['x'] * os.path.exists('extra') else 43)",
        "input_validators/plain/table.txt": "",
        "data/secret/2.in": "2\n",
        "data/secret/2.ans": "2\n",
        "data/secret/2.yaml": "args: [x]",
        "data/secret/2.files/extra": "",
    }
    assert agreement(package(tmp_path, files)) == {"echo.py": True}


def test_the_output_validator_gets_its_memory(tmp_path):
    files = {
        "problem.yaml": HEAD + "limits: {validation_memory: 4096}",
        "output_validator/c.py": "exit(42)",
    }
    assert limits_of(package(tmp_path, files).answers.checker).memory_mb == 4096


@pytest.mark.parametrize(("head", "verdict"), [(HEAD, "OLE"), ("", "AC")])
def test_standard_error_counts_as_output_in_2025_09(tmp_path, head, verdict):
    package(tmp_path / "p", {"problem.yaml": head + "limits: {time_limit: 5, output: 1}"})
    noisy = "import sys\nsys.stderr.write('x' * 600_000)\nprint('1' + ' ' * 600_000)"
    report = judge_json("run", tmp_path / "p", write(tmp_path / "noisy.py", noisy))
    assert report["submissions"][0]["verdict"] == verdict


@pytest.mark.parametrize(
    ("source", "is_old"),
    [
        ('"""Read it and\nprint the sum.\n"""\nprint(1)', False),
        ("# not xrange(5)\nprint('raw_input()')", False),
        ("xrange = range\nprint(xrange(2))", False),
        ("try: raw_input()\nexcept NameError: input()", False),
        ("print(1", False),
        ("#!/usr/bin/env python3\nprint 1", False),
        ("#!/usr/bin/python2\nprint(1)", True),
        ("if 1: print 'x'", True),
        ("try: pass\nexcept ValueError, e: pass", True),
        ("print(raw_input())", True),
    ],
)
def test_python_2_is_told_from_3(source, is_old):
    assert is_python_2(source.encode()) == is_old
