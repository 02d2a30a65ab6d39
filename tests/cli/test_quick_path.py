"""Judging and stress on a problem that has no set-up, with flags for its rules."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import JUDGE, c, judge, judge_json, write

ECHO = """#include <unistd.h>
char b[1 << 16];
int main() {
    for (int k; (k = read(0, b, sizeof b)) > 0; write(1, b, k))
        for (int i = 0; i < k; i++) b[i] = b[i] == '\\n' ? ' ' : b[i];
}
"""
ADDS_UP = """import sys
n = int(open(sys.argv[1]).read())
sys.exit(0 if sum(map(int, open(sys.argv[2]).read().split())) == n else 1)
"""


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def save(tmp_path):
    return lambda files: [write(tmp_path / name, text) for name, text in files.items()]


def judged(*args):
    [submission] = judge_json("run", "./t", *args)["submissions"]
    return submission["verdict"], " ".join(submission["notes"])


def test_case_counts_and_layout_is_noted_until_a_flag_says_otherwise(save):
    save({"t/1.in": "aB\n", "t/1.ans": " Ab\n", "a.py": "print(input())"})
    save({"b.py": "print(input().swapcase())"})
    verdict, notes = judged("a.py")
    assert verdict == "WA" and "--compare tokens" in notes
    verdict, notes = judged("b.py")
    assert verdict == "AC" and "spaces or line breaks" in notes and "--compare lines" in notes
    assert judged("a.py", "--tolerance", "1e-6")[0] == "WA"
    assert judged("a.py", "--site", "codeforces")[0] == "AC"
    assert judged("a.py", "--compare", "tokens") == ("AC", "")
    verdict, notes = judged("a.py", "--site", "baekjoon")
    assert verdict == "WA" and "--compare tokens" in notes
    save({"t/problem.yaml": "site: baekjoon\n"})
    assert judged("a.py")[0] == "WA"


def test_last_digits_name_the_tolerance(save):
    save({"t/1.in": "1 3\n", "t/1.ans": "0.333333333\n", "gen.c": c('puts("1 2");')})
    save({"d.py": "a, b = map(int, input().split())\nprint(a / b)"})
    save({"ok.py": "a, b = map(int, input().split())\nprint('%.9f' % (a / b))"})
    verdict, notes = judged("d.py")
    assert verdict == "WA" and "--tolerance 1e-6" in notes
    assert judged("d.py", "--tolerance", "1e-6") == ("AC", "")
    stress = ("stress", "--gen", "gen.c", "--against", "ok.py", "d.py", "--count", 2, "-j", 1)
    assert "--tolerance 1e-6" in judge(*stress, status=1).stdout
    judge(*stress, "--tolerance", "1e-6", status=0)


def test_a_checker_and_a_generator_with_its_own_arguments(save):
    save({"ok.py": "print(1, int(input()) - 1)", "also.py": "print(int(input()) - 1, 1)"})
    save({"check.py": ADDS_UP, "valid.py": "assert int(input()) < 40"})
    save({"gen.py": "import random, sys\n[top] = sys.argv[1:]\nprint(random.randint(3, int(top)))"})
    stress = ("stress", "--against", "ok.py", "also.py", "--count", 3, "--checker", "check.py")
    judge(*stress, "--gen", "python3 gen.py 30", "--validator", "valid.py", status=0)
    said = judge(*stress, "--gen", "gen.py 9999999", "--validator", "valid.py", status=3).stderr
    assert "invalid input" in said
    assert "do not apply" in judge(*stress, "--gen", "gen.py 9", "--tolerance", 1, status=2).stderr


def test_size_is_the_only_size(save):
    save(
        {
            "gen.py": "import sys\nprint(sys.argv[-1])",
            "ok.py": "print(input())",
            "a.py": "print(37)",
        }
    )
    found = judge_json(
        "stress", "--gen", "gen.py", "--against", "ok.py", "a.py", "--size", 37, "--count", 2
    )
    assert (found["found"], found["largest_size"], found["tried"]) == (False, 37, 2)


def test_the_other_program_may_print_much(save):
    save({"gen.py": "print(1)", "a.py": "print('x' * 9_000_000)"})
    judge("stress", "--gen", "gen.py", "--against", "a.py", "a.py", "--count", 1, status=0)


@pytest.mark.parametrize("count", [100_000, 400_000])
def test_a_long_failure_shows_its_line_and_true_counts(save, count):
    answer = "\ufeff" + "".join(f"{number}\r\n" for number in range(count))
    save({"t/1.in": f"{count}", "t/1.ans": answer})
    save({"a.py": "print('\\n'.join(str(i + (i == 90000)) for i in range(int(input()))))"})
    shown = judge("run", "./t", "a.py", status=1).stdout
    assert "> 90,001 | 90000" in shown and "> 90,001 | 90001" in shown
    assert "89,997 lines above" in shown and f"{count - 90_004:,} more lines" in shown


@pytest.mark.slow
def test_memory_does_not_grow_with_the_cases(save, tmp_path):
    [text, _] = save({"text": "123456\n" * 1_500_000, "a.c": ECHO})
    (tmp_path / "t").mkdir()
    for number in range(6):
        os.link(text, f"t/{number}.in")
        os.link(text, f"t/{number}.ans")
    judge("run", "./t", "a.c", "--fail-fast", "--compare", "exact", status=1)  # compiles
    measure = (
        "import resource, subprocess, sys\nsubprocess.run(sys.argv[1:], check=True)\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", measure, *JUDGE, "run", "./t", "a.c", "-j", "1"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "6 of 6" in said and int(said.split()[-1]) < 60_000  # the cases come to 126 MB


@pytest.mark.parametrize("saved", ["ab", "ab\r\n", "\ufeffab\n", "ab \n\n"])
def test_strict_gives_a_program_its_input_as_saved(save, saved):
    count = c("int n = 0; while (getchar() != EOF) n++; say(n);")
    save({"t/1.in": saved, "t/1.ans": f"{len(saved.encode())}\n", "a.c": count})
    assert judged("a.c", "--strict")[0] == "AC"


def test_strict_takes_a_batch_as_saved_too(save):
    reads_a_mark = c('printf("#1 %d\\n", getchar() != 0xEF);')
    save({"t/1.in": "\ufeff1\r\n1 2 2\r\n0 0\r\n1 0", "t/1.ans": "#1 0\n", "a.c": reads_a_mark})
    judge("run", 5656, "a.c", "--cases", "t", "--strict", status=0)
    judge("run", 5656, "a.c", "--cases", "t", "--no-shrink", status=1)


def test_grade_minds_case_and_takes_compare(save):
    save({"t/1.in": "1\n", "t/1.ans": "YES\n", "class/a/yn.py": "print('yes')"})
    judge("grade", "class", "--match", "*.py=./t", status=1)
    judge("grade", "class", "--match", "*.py=./t", "--compare", "tokens", status=0)


def test_a_difference_that_only_a_guess_allows_is_no_verdict(save):
    save(
        {f"t/{n}.in": f"{2 * n}\n" for n in (1, 2, 3)} | {f"t/{n}.ans": f"{n}\n" for n in (1, 2, 3)}
    )
    save({"down.c": c("say(next() / 2);"), "up.c": c("say((next() + 1) / 2);")})
    command = ("stress", "./t", "--against", "down.c", "up.c", "--seed", 1, "--html", "page.html")
    said = judge(*command).stdout
    assert "only a guessed description allows" in said.split("\n")[0]
    assert "Wrong answer" not in said + Path("page.html").read_text()
    assert judge_json(*command)["guessed"]
    save({"input.txt": "N\nwhere\n 1 <= N <= 9\n"})
    assert "WA Wrong answer" in judge(*command, "--input", "input.txt", status=1).stdout


def test_deep_recursion_and_dev_stdin_work_from_any_python(save):
    deep = "import sys, functools\nsys.setrecursionlimit(10**6)\n@functools.cache\n"
    deep += "def f(n): return n and f(n - 1) + 1\nprint(f(int(open('/dev/stdin').read())))"
    save({"t/1.in": "400\n", "t/1.ans": "400\n", "a.py": deep})
    if sys.version_info[:2] != (3, 12):  # whose own limit on calls through C is far lower
        save({"t/2.in": "9000\n", "t/2.ans": "9000\n"})
    assert judged("a.py", "--strict")[0] == "AC"
