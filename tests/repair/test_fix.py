"""`judge fix` from end to end, with real compilers and runtimes."""

import pytest

from helpers import judge, judge_json, write

DESCRIPTION = "N\nA[N]\nwhere\n    1 <= N <= 8\n    1 <= A <= 9\n"
REFERENCE = "def solve(text):\n    return sum(int(x) for x in text.split()[1:] if int(x) > 4)\n"
C = r"""#include <stdio.h>
#define rep(i, n) for (int i = 0; i < (n); i++)
int main(void) {
    int n, x, sum = 0;
    scanf("%d", &n);
    rep(i, n) {
        scanf("%d", &x);
        if (x > 4) sum += x;
    }
    printf("%d\n", sum);
}
"""
CPP = r"""#include <cstdio>
int weights[2] = {0, 1};
int main() {
    int n, x, sum = 0;
    for (scanf("%d", &n); n > 0; n--) {
        scanf("%d", &x);
        sum += x * weights[x > 4];
    }
    printf("%d\n", sum);
}
"""
JAVA = """import java.util.Scanner;
public class Main {
    static int worth(int x) {
        int result;
        if (x > 4) result = x; else result = 0;
        return result;
    }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int sum = 0;
        for (int n = in.nextInt(); n > 0; n--) sum += worth(in.nextInt());
        System.out.println(sum);
    }
}
"""
PYTHON = """n = int(input())
values = list(map(int, input().split()))
total = i = 0
while i < n:
    if values[i] > 4:
        total += values[i]
    i += 1
print(total)
"""


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large-sum")
    write(folder / "input.txt", DESCRIPTION)
    write(folder / "p.py", REFERENCE)
    keys = "input: input.txt\nreference: p.py:solve\ngroups: {random: {files: 6}}\n"
    write(folder / "problem.yaml", keys)
    return folder


def cases_in(folder, pairs):
    for number, (given, answer) in enumerate(pairs):
        write(folder / f"{number}.in", f"{given}\n")
        write(folder / f"{number}.out", f"{answer}\n")
    return folder


@pytest.mark.parametrize(
    ("name", "right", "old", "new", "line"),
    [
        ("a.c", C, "x > 4", "x >= 4", 8),
        ("a.cpp", CPP, "{0, 1}", "{1, 1}", 2),
        ("Main.java", JAVA, "x > 4", "x < 4", 5),
        ("a.py", PYTHON, "i += 1", "i += 0", 7),  # which never ends
    ],
    ids=["c", "cpp", "java", "python"],
)
def test_a_planted_edit_is_mended_on_its_line(problem, tmp_path, name, right, old, new, line):
    saved = right.replace(old, new).replace("\n", "\r\n").encode()
    wrong, out = write(tmp_path / name, saved), tmp_path / "mended" / name
    flags = ("--out", out, "--seed", 1, "-j", 1, "--no-shrink", "--time-limit", 0.5)
    found = judge_json("fix", problem, wrong, *flags, "--seconds", 100, status=1)
    best = found["fixes"][0]
    assert (best["lines"], best["cases"], found["suspects"]) == ([line], 6, [])
    assert best["inputs"] > 0 and wrong.read_bytes() == saved
    assert out.read_bytes() == right.replace("\n", "\r\n").encode()


def test_a_right_program_gets_no_fix_and_no_suspect(problem, tmp_path):
    found = judge_json("fix", problem, write(tmp_path / "a.c", C), "--count", 50, status=0)
    assert (found["fixes"], found["suspects"]) == ([], [])


def test_a_fix_for_cases_alone_says_so_and_leaves_no_build_behind(tmp_path):
    cases = cases_in(tmp_path / "t", [("2\n4 5", 5), ("1\n9", 9), ("3\n3 4 1", 0)])
    wrong, cache = write(tmp_path / "a.c", C.replace("x > 4", "x >= 4")), tmp_path / "cache"
    report = judge_json("run", cases, wrong, "--fix", "-j", 1, env={"BANRYE_CACHE": str(cache)})
    [result] = report["submissions"]
    assert result["fixes"][0]["lines"] == [8] and result["fixes"][0]["inputs"] == 0
    assert "may fit only the 3 cases" in " ".join(result["notes"])
    assert len(list(cache.glob("builds/*/program"))) == 1


def test_an_edit_that_fits_the_cases_but_not_the_reference_is_not_shown(tmp_path):
    # Both `>= 500` and a smaller bound pass the one case, and only stress tells them apart.
    cases = cases_in(tmp_path / "t", [(500, 1)])
    source = (
        '#include <stdio.h>\nint main(void) { int x; scanf("%%d", &x);\nputs(%s ? "1" : "0"); }\n'
    )
    right = write(tmp_path / "right.c", source % "x >= 500 && x % 7")
    wrong = write(tmp_path / "wrong.c", source % "x > 500")
    description = write(tmp_path / "input.txt", "x\nwhere\n    480 <= x <= 520\n")
    flags = ("--against", right, "--input", description, "-j", 1, "--no-shrink")
    assert judge_json("fix", cases, wrong, *flags, status=1)["fixes"] == []


def test_with_no_fix_the_line_of_a_traceback_is_shown(tmp_path):
    cases = cases_in(tmp_path / "t", [(1, 1), (7, 5040)])
    wrong = write(tmp_path / "a.py", "table = {1: 1}\nprint(table[int(input())])\n")
    found = judge_json("fix", cases, wrong, "-j", 1, status=1)
    assert found["fixes"] == [] and found["faulty_line"]["line"] == 2


def test_another_language_still_gets_its_failure(tmp_path):
    cases = cases_in(tmp_path / "t", [(1, 1)])
    told = judge("fix", cases, write(tmp_path / "a.js", "console.log(2)"), status=1).stdout
    assert "only for C, C++, Java and Python" in told and "Expected" in told


def test_a_fault_that_ends_the_program_early_does_not_starve_its_fix(tmp_path):
    program = """#include <stdio.h>
int main(void) {
    int n, count = 0;
    scanf("%d", &n);
    for (int i = 1; i >= n; i++) count += i % 7 == 3;
    printf("%d\\n", count);
}
"""
    for n in (3, 10, 17, 2, 24, 90_000, 100_000):
        write(tmp_path / "cases" / f"{n}.in", f"{n}\n")
        write(tmp_path / "cases" / f"{n}.out", f"{(n + 4) // 7}\n")
    found = judge_json("fix", tmp_path / "cases", write(tmp_path / "a.c", program), status=1)
    assert "+    for (int i = 1; i <= n; i++)" in found["fixes"][0]["diff"]


def test_the_result_is_the_same_on_any_number_of_workers(problem, tmp_path):
    wrong = write(tmp_path / "a.c", C.replace("sum += x", "sum = x"))
    flags = ("--seed", 1, "--seconds", 200)
    one, three = (judge_json("fix", problem, wrong, *flags, "-j", jobs) for jobs in (1, 3))
    assert one["fixes"] and one == three
