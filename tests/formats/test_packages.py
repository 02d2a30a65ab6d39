"""ICPC packages: reading, verifying, unpacking and exporting them."""

import os
import re
import stat
import subprocess
import zipfile

import pytest

from helpers import MARBLES_BOARD, judge, judge_json, write
from judge._authoring.export.package import export
from judge._authoring.export.programs import program_files
from judge._authoring.new_problem import start_problem
from judge._authoring.verify import verify
from judge._formats import archives
from judge._formats.catalog import find_problem, load_folder
from judge._formats.icpc.labels import matches
from judge._judging import time_limits
from judge._model.errors import UsageError
from judge._model.progress import unwatched
from judge._pool.choose import Workers

DOUBLE = "print(2 * int(input()))\n"
CURRENT = "problem_format_version: 2025-09\nname: Double\nuuid: 1\n"
BASE = {
    "problem.yaml": "name: Double\n",
    "problem_statement/problem.en.tex": "",
    "statement/problem.en.md": "",
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "2\n",
    "data/secret/10.in": "2\n",
    "data/secret/10.ans": "4\n",
    "data/secret/9.in": "3\n",
    "data/secret/9.ans": "6\n",
    "input_validators/small.py": "exit(42 if int(input()) < 10 else 43)\n",
    "submissions/accepted/a.py": DOUBLE,
}


def package(folder, files):
    for name, body in (BASE | files).items():
        write(folder / name, body)
    return folder


def audit_of(folder):
    return verify(load_folder(folder), Workers(1), unwatched)


def labels(audit):
    return {label.name: label.agrees for label in audit.labels}


def faults(audit):
    return [str(fault) for step in audit.steps for fault in step.faults]


def zipped(path, files, links=()):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, body in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFLNK if name in links else stat.S_IFREG) << 16
            archive.writestr(entry, body, zipfile.ZIP_DEFLATED)
    return path


def test_a_legacy_zip_is_judged_in_order_with_its_flags(tmp_path):
    files = BASE | {
        "problem.yaml": "validator_flags: float_absolute_tolerance 0.5\n",
        "data/secret/testdata.yaml": "output_validator_flags: space_change_sensitive\n",
        "data/secret/z.in": "9.in",
        "data/secret/z.ans": "6\n",
    }
    path = zipped(
        tmp_path / "p.zip", {f"two/{k}": v for k, v in files.items()}, ["two/data/secret/z.in"]
    )
    program = write(tmp_path / "b.py", "print('', 2.1 * int(input()))")
    report = judge_json("run", path, program, status=1)
    assert report["problem"] == "two"
    assert [(case["name"], case["verdict"]) for case in report["submissions"][0]["cases"]] == [
        ("sample/1", "AC"),
        *((f"secret/{name}", "WA") for name in ("10", "9", "z")),
    ]


def test_the_time_limit_is_derived_once(tmp_path, monkeypatch):
    files = {
        "problem.yaml": "limits: {time_multiplier: 20}",
        "submissions/accepted/a.py": "import time\nwhile time.process_time() < 0.11: pass",
    }
    problem = load_folder(package(tmp_path, files))
    seconds = time_limits.derive_limits(problem, Workers(1), unwatched).limits.seconds
    assert seconds >= 3 and seconds == int(seconds) and seconds != problem.limits.seconds
    monkeypatch.delattr(time_limits, "measure")
    assert time_limits.derive_limits(problem, Workers(1), unwatched).limits.seconds == seconds


@pytest.mark.parametrize(("version", "lenient"), [("", True), (CURRENT, False)])
def test_labels_by_version(tmp_path, version, lenient):
    files = {
        "problem.yaml": version + "limits: {time_limit: 0.4, memory: 64}",
        "submissions/accepted/wrong.py": "print(2)",
        "submissions/accepted/parts/__main__.py": "import helper\nhelper.main()",
        "submissions/accepted/parts/helper.py": f"def main(): {DOUBLE}",
        "submissions/accepted/old.py": "print 2 * input()",
        "submissions/accepted/other.hs": "",
        "submissions/run_time_error/greedy.py": "b'x' * 200_000_000",
        "submissions/time_limit_exceeded/mixed.py": "n = input()\nwhile n == '3': pass",
    }
    assert labels(audit_of(package(tmp_path, files))) == {
        "accepted/a.py": True,
        "accepted/wrong.py": False,
        "accepted/parts": True,
        "accepted/old.py": None,
        "accepted/other.hs": None,
        "run_time_error/greedy.py": True,
        "time_limit_exceeded/mixed.py": lenient,
    }


def test_the_features_of_2025_09(tmp_path):
    files = {
        "problem.yaml": CURRENT + "limits: {time_limit: 20}\nconstants: {factor: 2, most: 2}",
        "input_validators/small.py": "import sys\nexit(42 + (int(input()) > int(sys.argv[1])))",
        "data/sample/test_group.yaml": "input_validator_args: ['1']",
        "data/secret/test_group.yaml": "input_validator_args: {small: [{{most}}]}",
        "data/invalid_input/test_group.yaml": "input_validator_args: ['5']",
        "data/invalid_input/large.in": "6\n",
        "data/invalid_input/fine.in": "5\n",
        "data/invalid_output/x.yaml": "input_validator_args: ['5']",
        **{f"data/invalid_output/x.{end}": "1\n" for end in ("in", "ans", "out")},
        "output_validator/build": '#!/bin/sh\ncp "$(dirname "$0")/text" run\n',
        "output_validator/text": '#!/bin/sh\ncmp -s - "$2" && exit 42\nexit 43\n',
        "submissions/accepted/a.py": "print({{factor}} * int(input()))",
        "submissions/some/one.py": "print(2)",
        "submissions/some/two.py": "print(4)",
        "submissions/submissions.yaml": "some/{one,two}.py:\n  sam*: {permitted: [AC]}\n",
    }
    audit = audit_of(package(tmp_path, files))
    assert labels(audit) == {"accepted/a.py": True, "some/one.py": True, "some/two.py": False}
    assert [fault.split(" should")[0].split(" is")[0] for fault in faults(audit)] == [
        "secret/9",
        "invalid_input/fine",
        "The known output of invalid_output/x",
    ]


def test_globs():
    assert matches("accepted", "accepted/a.py") and matches("*/a.{c,py}", "accepted/a.py")
    assert matches("a/{ 4 }{ 2, 3 }", "a/43")
    assert not matches("accept", "accepted/a.py") and not matches("*.py", "accepted/a.py")


def test_a_broken_checker_fails_verify_with_3(tmp_path):
    files = {"problem.yaml": "validation: custom", "output_validators/c/c.py": "exit(0)"}
    files |= {"data/secret/z.in": "1\n", "data/secret/z.ans": "2\n"}
    assert "JE" in judge("verify", package(tmp_path, files), status=3).stdout
    report = judge_json("run", tmp_path, tmp_path / "submissions" / "accepted", status=3)
    assert [case["verdict"] for case in report["submissions"][0]["cases"]] == ["JE"] * 3


@pytest.mark.parametrize(
    ("files", "word"),
    [
        ({"problem.yaml": "type: scoring", "data/testdata.yaml": "grading: custom"}, "scoring"),
        ({"problem.yaml": "limits: {memroy: 5}"}, "line 1: unknown key 'memroy'"),
        ({"input_validators/v.ctd": ""}, "v.ctd"),
        ({"input_validators/v.viva": ""}, "v.viva"),
        ({"include/cpp/a.h": ""}, "include/"),
        ({"output_validators/c.py": ""}, "not used"),
        ({"problem.yaml": CURRENT, "data/secret/9.files/a": ""}, "secret/9"),
        ({"problem.yaml": CURRENT, "data/secret/9.yaml": "args: [x]"}, "secret/9"),
    ],
)
def test_what_is_unsupported_is_reported(tmp_path, files, word):
    [warning] = load_folder(package(tmp_path, files)).warnings
    assert word in str(warning)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"problem.yaml": CURRENT + "type: [interactive, multi-pass]"}, "unsupported: multi-pass"),
        ({"problem.yaml": "problem_format_version: 2099-01"}, "line 1"),
        ({"problem.yaml": "validation: custom"}, "validator is missing"),
        ({"problem.yaml": "validator_flags: float_tolerence 1"}, "Did you mean"),
        ({"data/secret/lone.in": ""}, "no .ans file"),
    ],
)
def test_what_cannot_be_judged_is_refused(tmp_path, files, message):
    with pytest.raises(UsageError, match=message):
        load_folder(package(tmp_path, files))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"../out": ""}, "leads outside"),
        ({"a\\..\\..\\out": ""}, "leads outside"),
        ({"link": "../.."}, "leads outside"),
        ({"link": "..", "link/out": ""}, "both a file and a folder"),
        ({"large": "0" * 3_000_000}, "more than 1 MB"),
    ],
)
def test_a_zip_stays_within_bounds(tmp_path, monkeypatch, files, message):
    monkeypatch.setattr(archives, "MAX_MB", 1)
    monkeypatch.setattr(archives, "cache_folder", lambda kind: tmp_path / "cache")
    with pytest.raises(UsageError, match=message):
        archives.unpack(zipped(tmp_path / "p.zip", BASE | files, ["link"]))
    left = [path.name for path in tmp_path.rglob("*") if not path.name.endswith(".busy")]
    assert set(left) <= {"p.zip", "cache"}


def test_a_package_is_found_among_other_files_and_never_read_as_plain_cases(tmp_path):
    files = {f"contest/double/{name}": body for name, body in BASE.items()}
    strays = {"README.txt": "", "__MACOSX/contest/double/problem.yaml": ""}
    assert find_problem(str(zipped(tmp_path / "a.zip", files | strays))).package.format
    for name in ("one", "two"):
        package(tmp_path / "contest" / name, {})
    with pytest.raises(UsageError, match=r"more than one problem.*one, two"):
        load_folder(tmp_path / "contest")


def test_a_damaged_zip(tmp_path):
    whole = zipped(tmp_path / "p.zip", BASE).read_bytes()
    for data in (whole[:100], whole[:45] + b"\xff" * 8 + whole[53:]):
        with pytest.raises(UsageError, match="not a readable zip"):
            find_problem(str(write(tmp_path / "p.zip", data)))


@pytest.mark.slow
def test_an_exported_zip_verifies(tmp_path):
    start_problem(tmp_path / "own")
    judge("export", "./own", "--out", "out.zip", cwd=tmp_path, status=0)
    told = judge("verify", "out.zip", cwd=tmp_path, status=0).stdout
    assert "22 inputs" in told and len(re.findall(r"ok +\w+/\w+\.py", told)) == 2
    with pytest.raises(UsageError, match="already exists"):
        export(load_folder(tmp_path / "own"), tmp_path / "out.zip", Workers(1), unwatched)


def exported(folder, problem, code, role):
    """A function that runs the exported program, where Banrye cannot be imported."""
    for name, data in program_files(problem, code, role).items():
        write(folder / name, data).chmod(0o755)
    python = subprocess.check_output(["python3", "-c", "import sys; print(sys.executable)"])
    shim = write(folder / "bin" / "python3", b'#!/bin/sh\nexec %b -S "$@"\n' % python.strip())
    shim.chmod(0o755)
    env = {"PATH": f"{shim.parent}:{os.environ['PATH']}"}
    subprocess.run([folder / "build"], check=True, env=env)

    def run(text, *args):
        command = [folder / "run", *args]
        return subprocess.run(command, input=text.encode(), env=env, cwd="/").returncode

    return run


def test_exported_functions_stand_alone(tmp_path):
    problem = find_problem("15644")
    validate = exported(tmp_path / "v", problem, problem.inputs.validators[0], "validator")
    boards = (MARBLES_BOARD, MARBLES_BOARD.replace("B", "R"), MARBLES_BOARD + " ")
    assert [validate(board) for board in boards] == [42, 43, 43]
    check = exported(tmp_path / "c", problem, problem.answers.checker, "checker")
    files = write(tmp_path / "in", MARBLES_BOARD), write(tmp_path / "ans", "1\nR\n"), tmp_path
    assert [check(output, *files) for output in ("1\nR", "1\nL")] == [42, 43]


def test_exported_testlib_programs_change_dialect(tmp_path):
    write(tmp_path / "v.c", "#include <stdio.h>\nint main() { return getchar() != 49; }")
    write(tmp_path / "c.py", "import sys\nsys.exit(int(open(sys.argv[2]).read()))")
    keys = "reference: c.py\ngenerators: c.py\nvalidator: v.c\nchecker: c.py\n"
    problem = load_folder(write(tmp_path / "problem.yaml", keys).parent)
    validate = exported(tmp_path / "v", problem, problem.inputs.validators[0], "validator")
    assert (validate("1"), validate("2")) == (42, 43)
    check = exported(tmp_path / "c", problem, problem.answers.checker, "checker")
    assert [check(text, "in", "ans", tmp_path) for text in "013x"] == [42, 43, 1, 1]
