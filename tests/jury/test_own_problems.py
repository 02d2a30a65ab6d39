"""Problems that users write, and judging with no problem at all."""

import re
import shlex
from dataclasses import replace

import pytest

from helpers import ROOT, c, judge, judge_json, submission, write
from judge._authoring.new_problem import start_problem
from judge._formats.catalog import load_folder
from judge._jury import programs as commands
from judge._jury.jury import Jury
from judge._model.errors import InputError, JudgeError, UsageError
from judge._model.problem import Command, Inputs, Problem

SUM = "input()\nprint(sum(map(int, input().split())))\n"
SKIPS_LARGE = "input()\nprint(sum(n for n in map(int, input().split()) if n < 90))\n"
UNSEEDED = """import random
n = random.randint(5, 12)
print(n)
print(*[random.randint(1, 99) for _ in range(n)])
"""


def problem_with(folder, files, **keys):
    keys = {"format": 1, "reference": "sum.py", "generators": "gen.py"} | keys
    for name, body in ({"sum.py": SUM, "gen.py": UNSEEDED} | files).items():
        write(folder / name, body)
    write(folder / "problem.yaml", "".join(f"{key}: {value}\n" for key, value in keys.items()))
    return folder


@pytest.mark.slow
def test_a_new_problem_works_at_once(tmp_path):
    told = judge("new", "fresh", cwd=tmp_path, status=0).stdout
    verify, strength, stress = (
        shlex.split(line) for line in re.findall(r"(?m)^ +judge (.*)", told)
    )
    assert "Every check passed" in judge(*verify, cwd=tmp_path, status=0).stdout
    assert strength == ["strength", "./fresh"]
    found = judge_json(*stress, "--seed", 1, cwd=tmp_path, status=1)
    assert found["counterexample"]["input"] == "1\n-1\n"
    with pytest.raises(UsageError, match="already exists"):
        start_problem(tmp_path / "fresh")


@pytest.mark.slow
def test_the_tutorial(tmp_path):
    page = (ROOT / "docs" / "quick.md").read_text().partition("## Rules by flag")[0]
    for name, body in re.findall(r"(?s)`([\w/.]+)`:\n\n```\w*\n(.*?)```", page):
        write(tmp_path / name, body)
    commands = re.findall(r"(?m)^\$ judge (.*)", page)
    done = [judge(*shlex.split(command), cwd=tmp_path) for command in commands]
    assert [each.returncode for each in done] == [1]
    shown = re.search(r"(?s)Smallest failing input\n.*?\n\n", page)[0]
    assert shown in done[0].stdout


def test_a_folder_of_cases_is_a_problem(tmp_path):
    files = {"2.in": "1\r\n4\r\n", "2.out": "4\r\n", "10.in": "1\n95", "10.ans": "95"}
    for name, body in (files | {"3.in": "1\n1\n", ".hidden.in": "", "2.in~": ""}).items():
        write(tmp_path / "test" / name, body)
    programs = write(tmp_path / "a.py", SUM), write(tmp_path / "b.py", SKIPS_LARGE)
    report = judge_json("run", "./test", *programs, cwd=tmp_path, status=1)
    right, wrong = report["submissions"]
    assert right["verdict"] == "AC"
    assert [(c["name"], c["verdict"]) for c in wrong["cases"]] == [("2", "AC"), ("10", "WA")]
    assert "no answer file" in report["warnings"][0]


def test_spaces_and_blank_lines_are_data_where_no_validator_says_otherwise(tmp_path):
    files = {"1.in": "a b \r\n\r\n", "1.out": "4 0", "2.in.txt": "abc\n", "2.out.txt": "3"}
    for name, body in files.items():
        write(tmp_path / "test" / name, body)
    lengths = write(tmp_path / "a.py", "print(*(len(line) - 1 for line in open(0)))")
    assert judge_json("run", tmp_path / "test", lengths, status=0)["submissions"][0]["passed"] == 2


def test_a_generators_blank_line_is_kept_and_a_persons_is_not(tmp_path):
    files = {"gen.py": "print(0)\nprint()", "v.py": "def check(text): assert text.split()"}
    jury = Jury(load_folder(problem_with(tmp_path, files, validator="v.py:check")))
    assert jury.generate("random", 1, 0, 1) == b"0\n\n"
    assert jury.clean_file(b"0 \n\n", "typed.in") == b"0\n"


def test_the_output_limit_leaves_room_for_the_answer(tmp_path):
    write(tmp_path / "test/1.in", "1\n")
    write(tmp_path / "test/1.out", "x" * (9 << 20))
    judge("run", tmp_path / "test", write(tmp_path / "a.py", "print('x' * (9 << 20))"), status=0)


def test_a_sample_that_contradicts_the_reference_stops_the_build(tmp_path):
    files = {"sample/1.in": "2\n1 2\n", "sample/1.ans": "4\n"}
    folder = problem_with(tmp_path, files, groups="{sample: {folder: sample}}")
    assert "1.ans: the reference does not give" in judge("cases", folder, status=3).stderr
    write(folder / "sample/1.ans", "3\r\n")
    judge("cases", folder, status=0)


@pytest.mark.parametrize(
    ("name", "source", "warning"),
    [
        ("gen.py", "print(1)\nprint(5)", "only 1 different input"),
        (
            "gen.js",
            "console.log(`1\\n${90 + (Math.random() * 1e9 | 0)}`)",
            "ignores its seed",
        ),
    ],
    ids=["repeats", "unseeded"],
)
def test_a_generator_that_would_mislead_is_reported(tmp_path, name, source, warning):
    for file, body in {name: source, "brute.py": SUM, "sol.py": SKIPS_LARGE}.items():
        write(tmp_path / file, body)
    command = ("stress", "--gen", name, "--against", "brute.py", "sol.py", "--count", 4)
    [said] = judge_json(*command, "--no-shrink", cwd=tmp_path)["warnings"]
    assert warning in said


@pytest.mark.slow
def test_stress_needs_no_problem(tmp_path):
    gen = c("""int n = 5 + rand() % 8;
        for (say(n); n--;) printf("%d%c", 1 + rand() % 99, n ? ' ' : '\\n');""")
    for name, body in {"gen.c": gen, "brute.py": SUM, "sol.py": SKIPS_LARGE}.items():
        write(tmp_path / name, body)
    command = ("stress", "--gen", "gen.c", "--against", "brute.py", "sol.py", "--seed", 5, "-j", 1)
    told = judge(*command, cwd=tmp_path, status=1).stdout
    # The generator never makes fewer than five numbers, so the shrunk input has as many.
    assert re.search(r"\n +5 +94 +4\n +1 1 1 1 90\n", told) and "outside the constraints" in told
    hint = re.search("alone with: judge (.*) FILE", told)[1]
    judge(*shlex.split(hint), "sol.py", cwd=tmp_path, status=1)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("gen.py", "from random import *\nprint(random(), Random().random())"),
        ("gen.py", "import random, time\nrandom.seed(time.time())\nprint(random.random())"),
        (
            "gen.c",
            "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"
            'int main() { srand(time(0)); printf("%d", rand()); }',
        ),
        (
            "gen.cpp",
            "#include <chrono>\n#include <cstdio>\n#include <random>\n"
            'int main() { printf("%u %ld", std::random_device()(),'
            " (long)std::chrono::steady_clock::now().time_since_epoch().count()); }",
        ),
    ],
    ids=["random", "time", "srand", "chrono"],
)
def test_a_generator_that_ignores_its_seed_follows_it(tmp_path, name, source):
    jury = Jury(
        Problem("", inputs=Inputs(generators=Command(write(tmp_path / name, source), seeded=True)))
    )
    first, other, again = (jury.generate("random", seed, 0, 1).split() for seed in (1, 2, 1))
    assert first == again and not set(first) & set(other)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"validater": "sum.py"}, r"line 4: unknown key 'validater'. Did you mean 'validator'"),
        ({"format": 2, "novelty": 1}, "line 1: .*newer"),
        ({"reference": "gone.cpp"}, "line 2: there is no file"),
        ({"compare": "float_tolerance"}, "line 4: .*needs a number"),
        ({"interactor": "sum.py:talk"}, "must be a program"),
        ({"site": "{flags: {pyhton: -O}}"}, "line 4: .*Did you mean 'python'"),
        ({"site": "baekjun"}, "line 4: 'site' cannot be 'baekjun'. Did you mean 'baekjoon'"),
        ({"reference": "random.py:solve"}, "line 2: .*rename the file"),
    ],
)
def test_mistakes_in_the_manifest(tmp_path, keys, message):
    with pytest.raises(UsageError, match=message):
        load_folder(problem_with(tmp_path, {}, **keys))


@pytest.mark.parametrize(
    ("name", "source", "error"),
    [
        ("v.py", "assert input() == 'good'", InputError),
        ("v.py:check", "def check(text): assert text == 'good\\n'", InputError),
        ("v.py:check", "def check(text): return text == 'good\\n'", InputError),
        ("v.py:check", "def check(text): return text.count('good')", InputError),
        ("v.py:check", "def check(text): return text if 'good' in text else 'No'", InputError),
        ("v.py", "input() == 'good' or misspelt", JudgeError),
        ("v.py:check", "def check(text): text == 'good\\n' or misspelt", JudgeError),
        ("v.py", "import os\ninput() == 'good' or os.kill(os.getpid(), 11)", JudgeError),
        ("v.py", "word = input()\nwhile word != 'good': pass", JudgeError),
    ],
)
def test_a_validators_refusal_is_told_from_its_failure(tmp_path, monkeypatch, name, source, error):
    jury = Jury(load_folder(problem_with(tmp_path, {"v.py": source}, validator=name)))
    assert jury.clean_file(b"good \r\n", "typed.in") == b"good\n"
    if "while" in source:
        monkeypatch.setattr(commands, "LIMITS", replace(commands.LIMITS, seconds=0.3))
    with pytest.raises(error):
        jury.clean(b"bad\n")


@pytest.mark.parametrize(
    ("files", "keys", "message"),
    [
        ({"gen.py": "1 / 0"}, {}, "gen.py failed.*ZeroDivisionError"),
        ({"sum.py": "def ("}, {}, "sum.py does not compile"),
        ({"f.py": "def solve(text):\n    1 / 0"}, {"reference": "f.py:solve"}, "f.py, line 2"),
        ({"v.py": "exit(1)"}, {"validator": "v.py"}, "made an invalid input"),
        ({"c.py": "1 / 0"}, {"checker": "c.py"}, "c.py failed"),
    ],
)
def test_a_broken_jury_is_never_the_programs_fault(tmp_path, files, keys, message):
    folder = problem_with(tmp_path / "p", files, **keys)
    done = judge("stress", folder, write(tmp_path / "a.py", SUM), "--count", 2, "-j", 1, status=3)
    assert re.search(message, done.stderr)


def test_verify_finds_an_unsteady_generator_and_a_false_label(tmp_path):
    files = {"submissions/wrong_answer/right.py": SUM}
    told = judge("verify", problem_with(tmp_path, files, groups="{random: {files: 2}}"), status=1)
    assert "'random' is not deterministic" in told.stdout
    assert re.search(r"FAILED +wrong_answer/right.py +AC.*no case gave WA", told.stdout)
    assert "No validator was run" in told.stdout


def test_a_siblings_solution_is_told_so(tmp_path):
    write(tmp_path / "1.in", "3 5\n#####\n#RBO#\n#####\n")
    program = submission("boj-13459", "plain.py")
    assert "boj-13459" in judge(
        "run", "13460", program, "--cases", tmp_path, status=1
    ).stdout.replace(str(program), "")
