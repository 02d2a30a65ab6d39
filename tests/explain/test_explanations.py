"""What is said of a failure is true, and no step in saying it can cost the verdict."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doubling import write_cases
from helpers import c, judge, judge_json, submission, write
from judge._commands.run import judge_files
from judge._explain import smallest_failure
from judge._explain.patterns import Answered, find_pattern
from judge._formats.catalog import find_problem
from judge._inputs.shrink.shrinker import Shrinker, weight
from judge._inputs.structure import plain_order
from judge._judging.settings import Options, RunPlan
from judge._model.budget import Budget
from judge._pool.choose import Workers

BRICKS = submission("swea-5656", "queue_blast.c")
MARBLES = submission("boj-13460", "distance_bfs.c")
EMPTY_BOARD, WIDE_BOARD = "1 2 2\n0 0\n0 0\n", "1 3 2\n0 0 0\n0 0 0\n"
SEARCH = """
from collections import deque
n, m = map(int, input().split())
g = [input() for _ in range(n)]
at = {g[y][x]: (y, x) for y in range(n) for x in range(m)}
def roll(p, dy, dx):
    y, x, k = *p, 0
    while g[y][x] != "O" and g[y + dy][x + dx] != "#":
        y, x, k = y + dy, x + dx, k + 1
    return (y, x), k
def search():
    todo, seen = deque([(at["R"], at["B"], 0)]), {(at["R"], at["B"])}
    while todo:
        r0, b0, tilts = todo.popleft()
        if tilts >= 10: break
        for dy, dx in (-1, 0), (0, 1), (1, 0), (0, -1):
            (r, i), (b, j) = roll(r0, dy, dx), roll(b0, dy, dx)
            if b == at["O"]: continue
            if r == at["O"]: return tilts + 1
            if r == b and i > j: r = (r[0] - dy, r[1] - dx)
            elif r == b: b = (b[0] - dy, b[1] - dx)
            if (r, b) not in seen:
                seen.add((r, b)); todo.append((r, b, tilts + 1))
        pass
    return -1
print(search())
"""


def changed(source, folder, *edits):
    text = source if isinstance(source, str) else source.read_text()
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    return write(folder / ("a.py" if isinstance(source, str) else source.name), text)


def explained(problem, source, *flags):
    call = ("run", problem, source, "--fail-fast", "-j", 1, *flags)
    [result] = judge_json(*call, status=1)["submissions"]
    return result


@pytest.mark.parametrize(
    ("source", "edit", "seen"),
    [
        (BRICKS, ('\\n", t, best', '\\n", t, 0'), "always prints 0"),
        (BRICKS, ("best = width * height;", "best = 99;"), "never prints more than 99"),
        (MARBLES, ("tilts >= 10", "tilts >= 12"), "wrong only where the answer is -1"),
    ],
)
def test_what_a_trivial_rival_explains_gets_no_name(tmp_path, source, edit, seen):
    result = explained(source.parents[2].name, changed(source, tmp_path, edit))
    assert (result["mistake"], result["solves"]) == (None, None)
    assert seen in result["counterexample"]["notes"][-1]


@pytest.mark.parametrize(
    ("edits", "mistake"),
    [
        ([("if tilts >= 10: break", ""), ("pass", "if tilts >= 10: break")], "eleven-moves"),
        ([("i > j", "(i > j) != (dy + dx > 0)")], "wrong-marble-steps-back"),
    ],
)
@pytest.mark.slow
def test_other_ways_to_make_a_known_mistake_are_named(tmp_path, edits, mistake):
    assert explained(13460, changed(SEARCH, tmp_path, *edits))["mistake"] == mistake


@pytest.mark.parametrize(
    ("program", "seen"),
    [
        (lambda n: n, None),
        (lambda n: max(n, 5), "never prints less than 5"),
        (lambda n: n - 1, "off by -1"),
        (lambda n: n * (n != 11), "only where the answer is 11"),
        (lambda n: n % 16, "at most 15, and wrong wherever it is at least 16"),
        (lambda n: n * (n % 7 > 0), None),
    ],
)
def test_patterns(program, seen):
    answers = [Answered(str(n), str(program(n)), n == program(n)) for n in range(20)] * 4
    pattern = find_pattern(answers, [])
    assert seen in str(pattern) if seen else pattern is None


def test_one_wrong_answer_is_no_pattern_however_often_it_is_met_nearby():
    spread = [Answered(str(n), str(n * (n != 11)), n != 11) for n in range(20)]
    assert find_pattern(spread, [Answered("11", "0", False)] * 50) is None


def test_a_pattern_is_seen_in_a_plain_folder_of_cases(tmp_path):
    result = explained(write_cases(tmp_path / "t", 5), write(tmp_path / "a.py", "print(2)"))
    assert "always prints 2" in result["notes"][0] and result["counterexample"] is None


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("s.cells[n + 3] = -1;\n  return deeper(0);", "index 4 is outside"),
        ("std::vector<int> v;\n  return v[n];", "null pointer"),
        ("return deeper(9);", "stack overflow"),
    ],
)
def test_a_crash_is_traced_to_its_line_unasked(tmp_path, body, cause):
    code = (
        "#include <cstdio>\n#include <vector>\n"
        "struct { int cells[4]; volatile int end, more; } s;\n"
        "int deeper(int d) { volatile int k[9] = {d}; "
        "return d == s.end ? 0 : deeper(d + 1) + k[0]; }\n"
        f'int main() {{ int n; scanf("%d", &n);\n  {body} }}\n'
    )
    source = write(tmp_path / "a.cpp", code)
    result = explained(write_cases(tmp_path / "t", 1), source, "--memory-limit", 32)
    assert result["faulty_line"]["line"] == {"i": 6, "n": 7, "s": 4}[cause[0]]
    assert cause in result["faulty_line"]["cause"]
    assert ("stack overflow" in result["failure"]["reason"]) == (cause == "stack overflow")


@pytest.mark.parametrize("stop", ["for (;;);", "*(volatile int *)0 = 1;"])
def test_a_wrong_answer_before_a_hang_or_crash_is_shown_though_never_flushed(tmp_path, stop):
    edits = ("search(board, 0);", f"if (width == 3) {{ {stop} }} search(board, 0); best += t == 2;")
    cases = write(tmp_path / "t/1.in", "4\n" + EMPTY_BOARD * 3 + WIDE_BOARD).parent
    call = ("run", 5656, changed(BRICKS, tmp_path, edits), "--cases", cases, "--time-limit", 0.1)
    shown = judge(*call, status=1).stdout
    before, _, earlier = shown.partition("had already given a wrong answer")
    assert "The reference's play" in before and "#2 1" in earlier


def test_output_that_was_wrong_before_a_crash_is_noted_on_any_problem(tmp_path):
    result = explained(write_cases(tmp_path / "t", 1), write(tmp_path / "a.py", "print(7)\n1 / 0"))
    assert "already wrong: word 1 is '7', not '2'" in result["notes"][0]


def test_a_hang_blames_no_board_when_shrinking_is_cut_short(tmp_path, monkeypatch):
    monkeypatch.setattr(smallest_failure, "_TRIES", 1)
    cases = write(tmp_path / "t/1.in", "9\n" + EMPTY_BOARD * 2 + WIDE_BOARD * 7).parent
    source = changed(
        BRICKS, tmp_path, ("search(board, 0);", "while (width == 3); search(board, 0);")
    )
    plan = RunPlan(Options(time_limit=0.1), Workers(1), cases)
    [result] = judge_files(find_problem("5656"), [source], plan).submissions
    assert (result.verdict, result.failure.board, result.finding.out_of_budget) == (
        "TLE",
        None,
        True,
    )


def test_a_programs_own_moves_are_replayed(tmp_path):
    cases = write(tmp_path / "t/1.in", "4 5\n#####\n#BRO#\n#.###\n#####\n").parent
    source = write(tmp_path / "a.py", "print('1\\nR')")
    shown = judge("run", 15644, source, "--cases", cases, status=1).stdout
    assert "blue falls in tilt 1" in shown
    assert (
        "red falls in; blue falls in" in shown.partition("own moves")[2].partition("reference")[0]
    )


def test_a_missing_main_is_put_into_words(tmp_path, one_case):
    result = explained(one_case, write(tmp_path / "a.cpp", "// int main() {}\n"))
    assert result["message"].startswith("It has no main function")


def own_problem(folder, code="", **keys):
    rules = "def solve(t): return 2 * int(t)\ndef gen(rng, size): return rng.between(100, 999)\n"
    write(folder / "rules.py", rules + code)
    keys = {"reference": "rules.py:solve", "generators": "rules.py:gen"} | keys
    keys["groups"] = "{random: {files: 1}}"
    return write(folder / "problem.yaml", "".join(f"{k}: {v}\n" for k, v in keys.items())).parent


@pytest.mark.parametrize(
    "rule", [{"compare": "float_tolerance 1e-3"}, {"checker": "rules.py:near"}]
)
def test_boards_are_compared_as_the_problem_says_and_shown_as_one(tmp_path, rule):
    code = """
def gen(rng, size): return f"1\\n{rng.between(100, 999)}"
def solve(t): return "".join(f"#{i} {int(x) / 3:.6f}\\n" for i, x in enumerate(t.split()[1:], 1))
def split(t): return [f"1\\n{x}\\n" for x in t.split()[1:]]
def near(t, a, b):
    return all(abs(float(x) - float(y)) < 1e-3 for x, y in zip(a.split()[1::2], b.split()[1::2]))
"""
    problem = own_problem(
        tmp_path, code, batch='{split: "rules.py:split", size: 9, label: "#{}"}', **rule
    )
    program = (
        "for i in range(1, int(input()) + 1): print(f'#{i} {int(input()) / 3 + (i == 7):.4f}')"
    )
    result = explained(problem, write(tmp_path / "a.py", program), "--no-shrink")
    failure = result["failure"]
    assert (result["boards_passed"], failure["board"]) == (8, 7)
    assert (
        failure["input"][:2] == "1\n" and failure["expected"][:3] == failure["output"][:3] == "#1 "
    )
    assert "word 14" not in failure["reason"]


@pytest.mark.parametrize(
    ("key", "code", "step"),
    [
        ("shrink", "def f(t): yield [t]", "Shrinking"),
        ("shrink", "def f(t): return 1 / 0", "Shrinking"),
        ("explain", "def f(t): yield 'no frame'", "Drawing"),
        ("mistakes", "f = [None]", "Diagnosis"),
    ],
)
def test_a_fault_in_an_optional_step_is_only_a_warning(tmp_path, key, code, step):
    problem = own_problem(tmp_path, code, **{key: "rules.py:f"})
    program, reports = (
        write(tmp_path / "a.c", c("say(0);")),
        ("--html", tmp_path / "a.html", "-j", 1),
    )
    ran = judge_json("run", problem, program, "--csv", tmp_path / "a.csv", *reports, status=1)
    hunt = judge_json("stress", problem, program, *reports, status=1)
    assert ran["submissions"][0]["counterexample"] and hunt["counterexample"]
    assert ran["warnings"][0].startswith(step) and hunt["warnings"][0].startswith(step)
    assert '"WA"' in (tmp_path / "a.csv").read_text()


def test_a_step_that_kills_its_worker_is_only_a_warning(tmp_path):
    problem = own_problem(tmp_path, "import os\ndef f(t): os._exit(1)", shrink="rules.py:f")
    hunt = judge_json("stress", problem, write(tmp_path / "a.py", "print(0)"), "-j", 2, status=1)
    assert hunt["counterexample"] and "a worker died" in hunt["warnings"][0]


@given(st.integers(0, 10**4), st.lists(st.integers(-50, 50), max_size=5))
def test_whatever_steps_are_offered_each_one_taken_is_smaller(start, changes):
    adopted = [b"%d" % start]

    def fails(boards):
        adopted.extend(boards)
        return True

    def steps(board):
        return [b"%d" % abs(int(board) + change) for change in changes]

    Shrinker(adopted[:], fails, Budget(work=200)).shrink(steps, [], False)
    keys = [(weight(board), plain_order(board)) for board in adopted]
    assert keys == sorted(set(keys), reverse=True)


SUM_GENERATOR = c(
    "for (int n = 1 + rand() % 5; n--;) printf(\"%d%c\", rand() % 19 - 9, n ? ' ' : '\\n');"
)
SUMS = 'int a[99], n = 0, sum = 0; while (scanf("%d", a + n) > 0) sum += a[n++];'


@pytest.mark.parametrize(
    ("printed", "is_constant"), [("0", True), ("n > 2 ? sum - a[0] - a[n - 1] : 0", False)]
)
def test_a_pattern_under_against_is_tried_on_fresh_inputs(tmp_path, printed, is_constant):
    gen = write(tmp_path / "gen.c", SUM_GENERATOR)
    right = write(tmp_path / "r.c", c(f"{SUMS} say(sum);"))
    wrong = write(tmp_path / "w.c", c(f"{SUMS} say({printed});"))
    call = ("stress", "--gen", gen, "--against", right, wrong, "--seed", 1, "-j", 1)
    shown = judge(*call, status=1).stdout
    assert ("always prints 0" in shown) is is_constant


def test_shrinking_stays_where_the_checker_accepts_the_reference(tmp_path):
    write(
        tmp_path / "split/p.py",
        "def generate(rng, size): return rng.between(40, 90)\n"
        "def solve(text): return f'1 {int(text) - 1}'\n"
        "def valid(text): return int(text) > 0\n"
        "def check(text, answer, output):\n"
        "    x, y = map(int, output.split())\n"
        "    return x + y == int(text) and min(x, y) > 0\n",
    )
    manifest = "generators: p.py:generate\nreference: p.py:solve\nchecker: p.py:check\n"
    manifest += "validator: p.py:valid\n"
    write(tmp_path / "split/problem.yaml", manifest + "groups: {random: {files: 2}}\n")
    wrong = write(tmp_path / "w.py", "n = int(input())\nprint(n - (n < 30), 1)\n")
    assert explained(tmp_path / "split", wrong)["counterexample"]["input"] == "30\n"


def test_arrays_too_large_to_link_are_named_as_the_cause(tmp_path, one_case):
    source = write(tmp_path / "a.c", "int d[20000][100001];\nint main(int n) { return d[n][n]; }\n")
    assert "global arrays" in judge("run", one_case, source, status=1).stdout


def test_a_short_case_stands_in_for_a_large_one_that_there_is_no_time_to_shrink(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(smallest_failure, "_TRIES", 0)
    monkeypatch.setattr(smallest_failure, "_SLOW_TRIES", 0)
    write(tmp_path / "problem.yaml", "reference: ref.py:solve\n")
    write(tmp_path / "ref.py", "def solve(text):\n    return max(map(int, text.split()))\n")
    inputs = {"1": "9 10 " * 5000 + "9\n", "2": "3 4\n", "3": "9 10\n"}
    for name, data in inputs.items():
        write(tmp_path / f"{name}.in", data)
    source = write(tmp_path / "sol/a.py", "print(max(input().split()))\n")
    plan = RunPlan(Options(), Workers(1), fail_fast=True)
    [result] = judge_files(find_problem(str(tmp_path)), [source], plan).submissions
    assert (result.failure.case, result.finding.smallest.input) == ("1", b"9 10\n")
