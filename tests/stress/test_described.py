"""Stress from an input description, from samples alone, and from a generator's inferred layout."""

import json
import re
import subprocess

import pytest

from helpers import c, judge, judge_json, write
from judge._commands.stress import stress, with_inputs
from judge._judging.settings import Options
from judge._pool.choose import Workers
from judge._stress import rounds
from judge._stress.search import StressPlan

NUMBERS = "N\nA[N]\nwhere\n    1 <= N <= 200,000\n    1 <= A <= 20,000\n"
FEW_NUMBERS = NUMBERS.replace("200,000", "50")
C_MAIN = """#include <stdio.h>
int n, a[200000];
int main(void) {
    scanf("%%d", &n);
    for (int i = 0; i < n; i++) scanf("%%d", &a[i]);
    %s
}
"""
LONG_SUM = C_MAIN % 'long s = 0; while (n--) s += a[n]; printf("%ld\\n", s);'
QUADRATIC = C_MAIN % (
    "volatile long s = 0; for (int i = 0; i < n; i++) for (int j = 0; j < n; j++)"
    ' s += i == j ? a[i] : 0; printf("%ld\\n", s);'
)


def hunt(folder, description, right, wrong, *flags, status=1, end=".c"):
    write(folder / "input.txt", description)
    files = write(folder / f"right{end}", right), write(folder / f"wrong{end}", wrong)
    call = ("stress", "--input", "input.txt", "--against", *files, "--seed", 1, "-j", 1)
    return judge(*call, *flags, cwd=folder, status=status)


def found(*args, **options):
    return json.loads(hunt(*args, "--json", **options).stdout)


def test_an_overflow_that_needs_the_bounds_is_found_early(tmp_path):
    wrong = LONG_SUM.replace("long", "int").replace("%ld", "%d")
    result = found(tmp_path, NUMBERS, LONG_SUM, wrong, "--no-shrink")
    assert result["largest_size"] == 100 and result["tried"] < 300
    assert result["counterexample"]["valid"] is True
    assert int(result["counterexample"]["expected"]) >= 2**31


def test_a_slow_reference_limits_the_answers_but_not_the_time_outs(tmp_path, monkeypatch):
    monkeypatch.setattr(rounds, "ANSWER_SECONDS", 0.2)
    problem = with_inputs(None, None, write(tmp_path / "input.txt", NUMBERS), Options())
    brute = write(tmp_path / "brute.c", QUADRATIC)
    options = Options(time_limit=0.2, save=tmp_path / "saved")
    plan = StressPlan(1, options, Workers(1), count=30, against=brute)
    right = stress(problem, write(tmp_path / "right.c", LONG_SUM), plan)
    assert not right.submission.failure and "cannot keep up" in str(right.warnings[0])
    assert right.largest_compared < right.largest_size == 100
    finding = stress(problem, brute, plan).submission.finding
    assert finding.smallest.verdict == "TLE" and not finding.smallest.is_answered
    assert [path.suffix for path in (tmp_path / "saved").iterdir()] == [".in"]


def test_a_grid_shrinks_within_its_walls_and_is_drawn(tmp_path):
    description = """N M
G[N][M]
where
    3 <= N, M <= 10
    G in ".#R"
    border(G) == "#"
    count(G, "R") == 1
"""
    right = c("int k = 0; for (int c; (c = getchar()) > 0;) k += c == '.'; say(k);")
    wrong = right.replace("k +=", "k |=")
    shown = hunt(tmp_path, description, right, wrong, "--save", "s", "--html", "p.html").stdout
    [smallest] = (tmp_path / "s").glob("*.in")
    _, _, *rows = smallest.read_text().split()
    assert sorted("".join(rows)) == sorted("#" * 12 + "..R")
    assert "The input, drawn" in shown and "The input, drawn" in (tmp_path / "p.html").read_text()


def test_state_left_between_tests_is_named(tmp_path):
    description = "T\nrepeat T:\n    x\nwhere\n    1 <= T <= 100\n    1 <= x <= 100\n"
    right = "for _ in range(int(input())): print(input())"
    wrong = "s = 0\nfor _ in range(int(input())): s += int(input()); print(s)"
    counterexample = found(tmp_path, description, right, wrong, end=".py")["counterexample"]
    assert counterexample["input"] == "2\n1\n1\n"
    assert "left over from one test to the next" in counterexample["notes"][0]


@pytest.mark.slow
def test_a_validator_applies_as_well(tmp_path):
    write(tmp_path / "valid.c", C_MAIN % "return n == 2;")
    wrong = C_MAIN % 'printf("%d\\n", a[0]);'
    result = found(tmp_path, FEW_NUMBERS, LONG_SUM, wrong, "--validator", "valid.c")
    assert result["counterexample"]["input"] == "3\n1 1 1\n"


def test_a_bad_description_is_refused_at_its_line(tmp_path):
    done = hunt(tmp_path, NUMBERS.replace("<= A <=", "<= B <="), LONG_SUM, LONG_SUM, status=2)
    assert "input.txt, line 5: unknown name 'B'" in done.stderr


def test_samples_alone_are_enough_and_the_guess_is_owned_up_to(tmp_path):
    write(tmp_path / "samples/1.in", "5\n3 1 4 1 5\n")
    write(tmp_path / "samples/1.out", "14\n")
    write(tmp_path / "friend.c", LONG_SUM)
    write(tmp_path / "sol.c", C_MAIN % 'printf("%d\\n", a[0] + a[1]);')
    call = ("stress", "./samples", "--against", "friend.c", "sol.c", "--seed", 1, "-j", 1)
    result = judge_json(*call, cwd=tmp_path, status=1)
    assert "A[N]" in result["draft"] and "may break a rule" in result["warnings"][0]
    assert result["counterexample"]["valid"] is None
    assert result["counterexample"]["input"].startswith("3\n")


def test_a_generators_layout_is_kept_and_the_first_input_saved(tmp_path):
    write(
        tmp_path / "gen.c",
        """#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int tests = 2 + rand() % 3;
    printf("%d\\n", tests);
    while (tests--) {
        int n = 2 + rand() % 4;
        printf("%d\\n", n);
        for (int i = 1; i <= n * n; i++) printf("%d%c", 1 + rand() % 9, i % n ? ' ' : '\\n');
    }
}
""",
    )
    reading = "for (int t = next(); t--;) { int n = next(); for (int i = n * n; i--;) next(); %s }"
    write(tmp_path / "ok.c", c(reading % "say(n);"))
    write(tmp_path / "bad.c", c(reading % "say(n < 2 ? n : 2);"))
    call = ("stress", "--gen", "gen.c", "--against", "ok.c", "bad.c", "--save", "s", "-j", 1)
    shown = judge(*call, "--seed", 1, cwd=tmp_path, status=1).stdout
    [smallest], [first] = (tmp_path / "s").glob("*.in"), (tmp_path / "s/first").glob("*.in")
    assert smallest.read_text() == "1\n3\n1 1 1\n1 1 1\n1 1 1\n"
    assert first.read_text().splitlines()[2] in shown and "as it was first found" in shown


@pytest.fixture
def started(tmp_path):
    judge("new", tmp_path / "p", status=0)
    return tmp_path / "p"


def test_a_described_problem_validates_and_rebuilds_when_its_description_changes(started):
    bad = write(started.parent / "bad.in", "2\n5 1001\n")
    said = judge("validate", started, bad, status=1).stdout
    assert re.search(r"line 2:\s+A\[1\] = 1001 breaks\s+-1000 <= A <= 1000", said)
    assert "built" in judge("cases", started, status=0).stdout
    write(started / "input.txt", (started / "input.txt").read_text().replace("100\n", "9\n"))
    assert "changed in the lock file" in judge("cases", started, status=0).stdout


def test_the_exported_validator_needs_nothing_installed(started):
    judge("export", started, "--out", started.parent / "out", status=0)
    run = started.parent / "out/input_validators/description/run"
    codes = [
        subprocess.run([run], input=data, capture_output=True, cwd="/").returncode
        for data in (b"2\n5 1000\n", b"2\n5 1001\n", b"2\n5  1000\n")
    ]
    assert codes == [42, 43, 43]


def test_a_description_splits_a_batch_by_itself(tmp_path):
    write(
        tmp_path / "input.txt", "T\nrepeat T:\n    x\nwhere\n    1 <= T <= 50\n    1 <= x <= 999\n"
    )
    write(tmp_path / "ok.py", "for t in range(int(input())): print(f'#{t + 1}', input())")
    manifest = "input: input.txt\nreference: ok.py\nbatch: {label: '#{}'}\n"
    write(tmp_path / "problem.yaml", manifest + "groups: {random: {sizes: [100]}}\n")
    wrong = "for t in range(int(input())): print(f'#{t + 1}', min(499, int(input())))"
    result = judge_json("run", tmp_path, write(tmp_path / "submissions/a.py", wrong), status=1)
    [submission] = result["submissions"]
    assert 0 < submission["boards_passed"] < submission["boards_run"] == 50
    assert submission["counterexample"]["input"] == "1\n500\n"


def test_a_value_that_is_always_in_the_array_stays_in_it(tmp_path):
    gen = c("""int a[12], n = 1 + rand() % 12;
        for (int v = 1, k = 0; k < n; v++) if (rand() % (100 - v) < n - k) a[k++] = v;
        printf("%d %d\\n", n, a[rand() % n]);
        for (int i = 0; i < n; i++) printf("%d%c", a[i], i < n - 1 ? ' ' : '\\n');""")
    counting = "int n = next(), x = next(), k = 0; for (int i = 0; i < n; i++) k += next() < x;"
    right = c(f"{counting} say(k);")
    wrong = c(f"{counting} if (k > n - 1) k = n - 1; say(k < 6 ? k : 6);")
    files = [write(tmp_path / f"{n}.c", text) for n, text in enumerate((gen, right, wrong))]
    call = ("stress", "--gen", files[0], "--against", *files[1:], "--seed", 1, "-j", 1)
    assert judge_json(*call, status=1)["counterexample"]["input"] == "8 8\n1 2 3 4 5 6 7 8\n"
