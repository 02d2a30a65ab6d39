"""Problems in testcase.ac's layout, and collections of them, from a real git repository."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest

from collected import (
    METADATA,
    OVERFLOWS,
    PLAIN_SAMPLE,
    SKIPS_SEVENS,
    SUM,
    SUM_PROBLEM,
    problem_in,
)
from helpers import JUDGE, judge, judge_json, needs_tool, write


def git(folder, *words):
    identity = ("-c", "user.name=tests", "-c", "user.email=tests@example.invalid")
    done = subprocess.run(["git", *identity, *words], cwd=folder, check=True, capture_output=True)
    return done.stdout.decode().strip()


def commit(folder):
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "Add problems")
    return git(folder, "rev-parse", "HEAD")


@pytest.fixture
def source(tmp_path):
    top = tmp_path / "puzzles"
    problem_in(top, 90001, SUM_PROBLEM)
    problem_in(top, 13460, {"metadata.yaml": METADATA.format("가짜"), "correct.c": SUM})
    problem_in(top / "a-fixture", 90001, {"metadata.yaml": METADATA.format("shadow")})
    git(top, "init", "-q")
    commit(top)
    return top


@pytest.fixture
def own(tmp_path):
    """Runs the command as a user who has no collection yet."""
    env = {"XDG_DATA_HOME": str(tmp_path / "data")}
    return lambda *args, **options: judge(*args, env=env, cwd=tmp_path, **options)


def test_a_cloned_collection_is_searched_stressed_updated_and_removed(source, own, tmp_path):
    wrong = write(tmp_path / "wrong.c", SKIPS_SEVENS)
    assert "judge collection add" in own("stress", 90001, wrong, status=2).stderr
    assert "puzzles: 2 problems" in own("collection", "add", source.as_uri(), status=0).stdout
    assert "boj-90001" in own("list", "수더하", status=0).stdout
    assert "가짜" not in own("list", 13460, status=0).stdout  # a bundled problem keeps its name
    found = json.loads(own("stress", 90001, wrong, "--json", "-j", 1, status=1).stdout)
    assert found["collection"] == {"name": "puzzles", "commit": git(source, "rev-parse", "HEAD")}
    assert (found["counterexample"]["input"], found["counterexample"]["valid"]) == ("1\n7\n", True)
    assert "correct_b.cs" in found["warnings"][0]

    problem_in(source, 90002, {"metadata.yaml": METADATA.format("새 문제")})
    newest = commit(source)
    assert f"3 problems ({newest[:10]})" in own("collection", "update", status=0).stdout
    assert len(list((tmp_path / "data/banrye/collections").glob("*.clone"))) == 1
    shutil.rmtree(source)
    assert "cannot clone" in own("collection", "update", status=2).stderr
    assert newest[:10] in own("collection", "list", status=0).stdout
    own("collection", "remove", "puzzles", status=0)
    assert not list((tmp_path / "data/banrye/collections").glob("puzzles*"))


def test_an_interrupted_update_leaves_the_old_state(source, own, tmp_path):
    own("collection", "add", source.as_uri(), status=0)
    before = own("collection", "list").stdout
    slow = write(
        tmp_path / "bin" / "git", '#!/bin/sh\nfor last; do :; done\nmkdir "$last"\nexec sleep 20\n'
    )
    slow.chmod(0o755)
    env = {"XDG_DATA_HOME": str(tmp_path / "data"), "PATH": f"{slow.parent}:{os.environ['PATH']}"}
    store = tmp_path / "data/banrye/collections"
    with subprocess.Popen([*JUDGE, "collection", "update"], env=os.environ | env) as update:
        while len(list(store.glob("*.clone"))) < 2 and update.poll() is None:
            time.sleep(0.02)
        update.send_signal(signal.SIGINT)
    assert update.returncode == 130 and len(list(store.glob("*.clone"))) == 1
    assert own("collection", "list").stdout == before


def test_the_suite_reaches_the_bounds_and_verify_knows_the_labels(tmp_path):
    folder = problem_in(tmp_path, 1, SUM_PROBLEM)
    files = sorted(folder.iterdir())
    report = judge_json(
        "run", folder, folder / "correct_a.c", folder / "rejected_overflow.c", "--no-shrink"
    )
    right, wrong = report["submissions"]
    names = [case["name"] for case in right["cases"]]
    assert right["verdict"] == "AC" and right["time_limit_ms"] == 1000
    assert names[:3] == ["sample/sample_1", "fixed/testcase_one", "fixed/singlegen_two.py"]
    assert wrong["failure"]["case"].startswith("extreme/full-size")
    assert wrong["failure"]["input"].startswith("3000\n")
    told = judge("verify", folder, status=0).stdout
    assert "rejected/rejected_overflow.c" in told and "correct_b.cs" in told
    assert sorted(folder.iterdir()) == files
    hunt = judge_json(
        "stress", folder, folder / "rejected_overflow.c", "--no-shrink", "--count", 60
    )
    assert hunt["largest_size"] == 100 and int(hunt["counterexample"]["expected"]) >= 2**31


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"correct_a.c": OVERFLOWS}, "correct_a.c overflows"),
        ({"correct_z.c": SUM.replace("sum += x", "sum += x % 1000000")}, "disagree"),
        (
            {"correct_a.c": SUM.replace("sum += x", "if ((sum += x) > 1e8) return 1")},
            "correct_a.c failed",
        ),
    ],
)
def test_an_input_with_no_sure_answer_is_never_the_contestants_fault(tmp_path, files, cause):
    folder = problem_in(tmp_path, 1, SUM_PROBLEM | files | {"testcase_one.txt": None})
    other = files.get("correct_z.c", SUM)
    hunt = judge_json("stress", folder, write(tmp_path / "a.c", other), "--count", 60, status=0)
    assert cause in " ".join(hunt["warnings"])


def test_a_reference_with_another_layout_than_the_samples_is_compared_by_words(tmp_path):
    files = {"correct_a.c": SUM.replace('"%ld', '"sum %ld'), "sample_1.out": "sum\n\n3\n"}
    folder = problem_in(tmp_path, 1, SUM_PROBLEM | files | {"validator.cpp": None})
    program = write(tmp_path / "a.c", SUM.replace('"%ld', '"sum\\n%ld'))
    warnings = " ".join(judge_json("run", folder, program, status=0)["warnings"])
    assert "line breaks" in warnings and "no validator" in warnings


def test_baekjoons_comparison_and_allowances_apply(tmp_path):
    files = {
        "metadata.yaml": METADATA.format("인사") + "outputOnly: true\n",
        "correct.py": "print('Hi')",
    }
    folder = problem_in(tmp_path, 1, files)
    [result] = judge_json("run", folder, write(tmp_path / "a.py", "print('hi')"))["submissions"]
    assert (result["verdict"], result["time_limit_ms"]) == ("WA", 5000)


def test_a_program_with_random_output_still_gets_the_shortest_generated_input(tmp_path):
    folder = problem_in(tmp_path, 1, SUM_PROBLEM)
    source = '#include <stdio.h>\nint main(void) { int x; printf("%p", &x); }'
    hunt = judge_json("stress", folder, write(tmp_path / "a.c", source), "--seed", 3, "-j", 1)
    assert len(hunt["counterexample"]["input"]) == len("1\n1\n")


def test_ones_own_generator_is_validated_and_a_tolerance_keeps_the_reference(tmp_path):
    files = SUM_PROBLEM | {"sample_1.out": "3.0001\n"}
    folder, right = problem_in(tmp_path, 1, files), write(tmp_path / "a.c", SUM)
    call = ("stress", folder, right, "--tolerance", 0.01, "--count", 2, "-j", 1)
    judge(*call, status=0)
    gen = write(tmp_path / "gen.py", "print(1)\nprint(0)")
    assert "violates the range" in judge(*call, "--gen", gen, status=3).stderr


def test_stress_tries_the_fixed_cases_where_there_is_no_validator(tmp_path):
    folder = problem_in(tmp_path, 1, SUM_PROBLEM | {"validator.cpp": None})
    wrong = write(tmp_path / "a.c", SUM.replace("sum += x", "sum += x % 1000000"))
    hunt = judge_json("stress", folder, wrong, "--count", 9, "--no-shrink", "-j", 1, status=1)
    assert hunt["family"] == "fixed"


def test_a_checker_is_shown_no_spaces_at_the_ends_of_lines(tmp_path):
    checker = '#include <stdio.h>\nint main(int, char **a) { FILE *f = fopen(a[2], "r");\n'
    checker += "return !(fgetc(f) == '3' && fgetc(f) == EOF); }"
    files = {name: SUM_PROBLEM[name] for name in ("metadata.yaml", "sample_1.in", "sample_1.out")}
    folder = problem_in(tmp_path, 1, files | {"checker.cpp": checker})
    programs = [write(tmp_path / f"{n}.py", f"print('{n} ')") for n in (3, 4)]
    report = judge_json("run", folder, *programs, "-j", 1)
    assert [each["verdict"] for each in report["submissions"]] == ["AC", "WA"]


TRIES_TO_WRITE = "try:\n    open({!r}, 'w').close()\nexcept OSError:\n    pass\n"


def test_a_collections_programs_are_confined_and_its_functions_need_trust(own, tmp_path):
    mark, top = tmp_path / "mark", tmp_path / "set"
    attempt = TRIES_TO_WRITE.format(str(mark))
    programs = {
        "gen.py": "print(1)",
        "ref.py": "print(2)",
        "valid.py": "",
        "check.py": "import sys\nsys.exit(open(sys.argv[2]).read() != '2\\n')",
    }
    for name, body in programs.items():
        write(top / "cases/programs" / name, attempt + body)
    keys = "generators: gen.py\nreference: ref.py\nvalidator: valid.py\nchecker: check.py\n"
    write(top / "cases/programs/problem.yaml", keys)
    write(top / "cases/functions/f.py", attempt + "solve = lambda text: '2'")
    write(top / "cases/functions/problem.yaml", "reference: f.py:solve\n")
    write(top / "cases/leaky/problem.yaml", "reference: ../../../a.py\n")
    program = write(tmp_path / "a.py", "print(2)")

    assert "--trust" in own("collection", "add", top, status=0).stdout
    for name in ("programs", top / "cases/programs"):
        own("stress", name, program, "--count", 2, "-j", 1, status=0)
    assert "--trust" in own("solve", "functions", stdin="1", status=2).stderr
    assert "out of the collection" in own("solve", "leaky", stdin="1", status=2).stderr
    assert not mark.exists()
    own("collection", "add", top, "--trust", status=0)
    assert own("solve", "functions", stdin="1", status=0).stdout == "2\n" and mark.exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("add", "nowhere"), "neither a folder nor a git URL"),
        (("add", "."), "holds no problem"),
        (("add", "file:///nowhere/x.git"), "cannot clone"),
        (("remove", "../x"), "unknown collection"),
    ],
)
def test_a_bad_source_or_name_is_refused(own, words, cause):
    assert cause in own("collection", *words, status=2).stderr


POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 12345\n"


@pytest.mark.parametrize("name", ["sample_1.in", "sample_1.out"])
def test_a_git_lfs_pointer_is_no_case(source, own, tmp_path, name):
    folder = problem_in(source, 90002, SUM_PROBLEM | {name: POINTER})
    right = write(tmp_path / "right.c", SUM)
    assert "Git LFS pointer" in own("collection", "add", source, status=0).stdout
    assert "Git LFS pointer" in own("run", folder, right, status=2).stderr
    write(tmp_path / "cases/1.in", POINTER)
    assert "Git LFS" in own("run", 90001, right, "--cases", tmp_path / "cases", status=2).stderr


def test_a_clone_tells_of_submodules_and_of_what_ssh_said(source, own, tmp_path):
    write(source / ".gitmodules", '[submodule "x"]\n\tpath = more problems\n\turl = ../x\n')
    commit(source)
    assert "left out: more problems" in own("collection", "add", source.as_uri(), status=0).stdout
    ssh = write(
        tmp_path / "ssh", "#!/bin/sh\necho 'Permission denied (publickey).' >&2\nexit 255\n"
    )
    ssh.chmod(0o755)
    env = {"XDG_DATA_HOME": tmp_path / "data", "GIT_SSH_COMMAND": ssh}
    done = judge("collection", "add", "git@example.invalid:a/b.git", env=env, status=2)
    assert "Permission denied (publickey)" in done.stderr


def test_an_unknown_number_is_said_to_be_lacking_from_the_collections(source, own):
    own("collection", "add", source, status=0)
    said = own("run", 23288, "a.py", status=2).stderr
    assert "none of your collections (puzzles)" in said and "collection add" not in said


def test_a_number_is_not_taken_for_another_sites(source, own, tmp_path):
    problem_in(source, 5658, {"metadata.yaml": METADATA.format("다른 문제"), **PLAIN_SAMPLE})
    own("collection", "add", source, status=0)
    said = own("stress", 90001, write(tmp_path / "SWEA/D3/swea_90001.c", SUM), status=2).stderr
    assert "boj-90001 (수 더하기)" in said and "swea-90001" in said
    first = own("run", 5658, write(tmp_path / "백준/5658.c", SUM), status=0).stdout.split("\n")[0]
    assert "boj-5658 (다른 문제)" in first
    own("run", "boj-5658", tmp_path / "SWEA/D3/swea_90001.c", status=0)


@pytest.mark.parametrize(
    ("place", "name", "limits"),
    [
        ("koi/2024/1", "a.py", (1000, 128)),
        ("boj/1", "a.py", (5000, 288)),
        pytest.param("boj/1", "a.rs", (1000, 144), marks=needs_tool("rustc")),
    ],
)
def test_only_baekjoons_own_problems_have_its_allowances(tmp_path, place, name, limits):
    folder = tmp_path / "testcase" / place
    for file, text in {"metadata.yaml": METADATA.format("합"), **PLAIN_SAMPLE}.items():
        write(folder / file, text)
    sources = {"a.py": "print(3)", "a.rs": 'fn main() { println!("3"); }'}
    [result] = judge_json("run", folder, write(tmp_path / name, sources[name]))["submissions"]
    assert (result["time_limit_ms"], result["memory_limit_kb"] // 1024) == limits
