"""What makes a collection's verdict the site's: the worst case, and the site's clock."""

from collections import Counter
from dataclasses import replace

import pytest

from collected import GENERATOR, METADATA, PLAIN_SAMPLE, SUM, VALIDATOR, problem_in
from helpers import c, judge, judge_json, write
from judge._inputs.generate.generation import families_of, in_pattern
from judge._inputs.generate.patterns import (
    InputPattern,
    hard_graphs,
    one_kind_of_line,
    plain_patterns,
    runs_of_commands,
)
from judge._inputs.generate.stretching import with_more_tests
from judge._inputs.infer.validator.complaints import Validator
from judge._inputs.infer.validator.widening import widened
from judge._inputs.language.parser import parse
from judge._inputs.text.validation import validate
from judge._judging.grading import notes_on_time
from judge._model.budget import Budget
from judge._model.problem import Problem, Site
from judge._model.rng import Rng
from judge._model.runs import Clock, Limits, Verdict
from judge._programs.builds import build
from judge._programs.outcomes import execute
from judge._programs.recipes import Recipe, read_source

ADDS = {
    "metadata.yaml": METADATA.format("합"),
    "generator.c": GENERATOR,
    "correct.c": SUM,
    **PLAIN_SAMPLE,
}
GRAPH = "N M\nrepeat M:\n    U V\nwhere\n    2 <= N <= 40\n    N - 1 <= M <= 70\n{}"


def outcome_of(path, data, clock, seconds=2, memory_mb=256):
    program = build(Recipe(read_source(path)))
    return execute(program, data, Limits(seconds, memory_mb, clock=clock))


def test_each_flush_is_charged(tmp_path):
    flushes = write(tmp_path / "a.c", c("for (int i = 0; i < 500; i++) say(i), fflush(stdout);"))
    buffers = write(tmp_path / "b.c", c("for (int i = 0; i < 500; i++) say(i);"))
    slow = outcome_of(flushes, b"", Clock(write_ms=10))
    assert slow.verdict is Verdict.TLE and "would take about 5." in str(slow.reason)
    assert outcome_of(buffers, b"", Clock(write_ms=10)).verdict is Verdict.AC


def test_each_call_of_input_is_charged_and_nothing_else_changes(tmp_path):
    source = "class A:\n    read = input\nprint(sum(int(A().read()) for _ in range(300)))\n"
    asks = write(tmp_path / "a.py", source)
    outcome = outcome_of(asks, b"1\n" * 300, Clock(input_ms=10))
    assert (outcome.verdict, outcome.run.inputs) == (Verdict.TLE, 300)
    assert (outcome.run.output, outcome.run.errors) == (b"300\n", b"")
    short = outcome_of(asks, b"1\n", Clock(input_ms=10)).run.errors
    assert b"EOFError" in short and b"banrye" not in short


def test_a_slow_machine_is_given_more_time(tmp_path):
    spins = write(tmp_path / "a.c", "#include <time.h>\n" + c("while (clock() < 300000);"))
    assert outcome_of(spins, b"", Clock(factor=0.2), seconds=0.1).verdict is Verdict.AC
    assert outcome_of(spins, b"", None, seconds=0.1).verdict is Verdict.TLE


def test_untouched_global_arrays_count_unless_a_limit_is_given(tmp_path):
    problem = problem_in(tmp_path, 1, ADDS)
    wasteful = write(tmp_path / "a.c", "char table[200000000];\n" + SUM)
    got = judge_json("run", problem, wasteful, "--fail-fast", "--no-shrink", status=1)
    assert "global arrays take 191 MB" in got["submissions"][0]["failure"]["reason"]
    judge("run", problem, wasteful, "--memory-limit", "128", status=0)


def test_a_given_time_limit_is_final(tmp_path):
    files = ADDS | {"sample_1.in": "200000\n" + "1\n" * 200_000, "sample_1.out": "200000\n"}
    problem = problem_in(tmp_path, 1, files | {"generator.c": None})
    asks = write(tmp_path / "a.py", "print(sum(int(input()) for _ in range(int(input()))))\n")
    got = judge_json("run", problem, asks, "--no-shrink", status=1)["submissions"][0]
    assert got["verdict"] == "TLE" and "200,001 calls of input()" in got["failure"]["reason"]
    assert any("estimates for Baekjoon" in note for note in got["notes"])
    judge("run", problem, asks, "--time-limit", "5", status=0)


@pytest.mark.parametrize(
    ("slowest_ms", "words"),
    [(400, []), (2000, ["40%", "추가 시간"]), (6000, [])],
)
def test_a_program_near_the_limit_is_told_so(slowest_ms, words):
    problem = Problem("p", limits=Limits(1, 64), site=Site("Baekjoon"))
    notes = list(notes_on_time(slowest_ms, replace(problem.limits, seconds=5), problem))
    assert len(notes) == len(words)
    assert all(word in str(note) for word, note in zip(words, notes, strict=True))


@pytest.mark.parametrize("rule", ["connected(N, U, V)", "simple(U, V)", ""])
def test_every_pattern_of_a_graph_is_valid(rule):
    description = parse(GRAPH.format(f"    1 <= U, V <= N\n    {rule}\n"))
    patterns = plain_patterns(description)
    assert {"chain", "layers"} <= {each.family for each in patterns} - {*families_of(description)}
    for pattern in patterns:
        validate(description, in_pattern(description, pattern, Rng("t", 0), 100))


def test_layers_have_exponentially_many_shortest_paths():
    description = parse(GRAPH.format("    1 <= U, V <= N\n    connected(N, U, V)\n"))
    pattern = InputPattern("layers", (("N", "top"), ("M", "top")))
    lines = in_pattern(description, pattern, Rng("t", 0), 100).splitlines()[1:]
    paths = Counter({1: 1})
    for start, end in sorted(tuple(map(int, line.split())) for line in lines):
        paths[end] += paths[start]
    assert max(paths.values()) > 10_000


def test_the_longest_path_leads_from_the_start_to_the_goal_with_no_short_cut():
    description = parse(
        "N M\nrepeat M:\n    U V W\nS G\nwhere\n"
        "    1 <= N <= 40\n    1 <= M <= 500\n    1 <= U, V, S, G <= N\n    1 <= W <= 9\n"
    )
    first, *edges, last = in_pattern(
        description, hard_graphs(description)["longest-path"], Rng("t", 0), 100
    ).splitlines()
    assert (first, last) == ("40 39", "1 40")
    assert [edge.split()[:2] for edge in edges] == [[str(n), str(n + 1)] for n in range(1, 40)]
    assert not hard_graphs(parse("N\nrepeat N:\n    X Y\nwhere\n    1 <= N, X, Y <= 9\n"))


def test_a_graph_in_each_of_many_tests_has_its_own_start_and_goal():
    description = parse(
        "T\nrepeat T:\n    N M\n    S G\n    repeat M:\n        U V\nwhere\n    1 <= T <= 9\n"
        "    2 <= N <= 40\n    1 <= M <= 90\n    0 <= U, V, S, G <= N - 1\n    S != G\n"
    )
    text = in_pattern(description, hard_graphs(description)["equal-paths"], Rng("t", 0), 100)
    assert text.startswith("1\n40 90\n0 39\n")


def test_the_widest_range_is_among_the_first_patterns():
    description = parse(
        "N Q\nrepeat Q:\n    L R\nwhere\n    1 <= N <= 50\n    1 <= Q <= 3\n    1 <= L <= R <= N\n"
    )
    text = in_pattern(description, plain_patterns(description)[1], Rng("t", 0), 100)
    assert text == "50 3\n" + "1 50\n" * 3


def test_what_the_site_charges_for_reading_is_not_laid_on_a_line_that_prints(tmp_path):
    files = ADDS | {"sample_1.in": "300000\n" + "1\n" * 300_000, "sample_1.out": "300000\n"}
    source = "a = [int(input()) for _ in range(int(input()))]\nprint(sum(sorted(a * 20)) // 20)\n"
    problem = problem_in(tmp_path, 1, files | {"generator.c": None})
    shown = judge("run", problem, write(tmp_path / "a.py", source), status=1).stdout
    assert shown.count("charges dearly") == 1 and "a.py:1: 9" in shown


def test_a_word_can_be_a_palindrome_of_several_letters():
    description = parse('S\nwhere\n    S in "a-z"\n    1 <= len(S) <= 51\n')
    pattern = plain_patterns(description)[0].with_style("S", "palindrome")
    word = in_pattern(description, pattern, Rng("t", 0), 100).strip()
    assert word == word[::-1] and len(word) == 51 and len(set(word)) > 5


def test_commands_can_be_all_of_one_kind():
    description = parse(
        'N\nrepeat N:\n    one of:\n        "push" X\n        "pop"\nwhere\n    1 <= N, X <= 30\n'
    )
    texts = [in_pattern(description, it, Rng("t", 0), 100) for it in one_kind_of_line(description)]
    assert [(text.count("push"), text.count("pop")) for text in texts] == [(30, 0), (0, 30)]


# It is quick unless all the numbers are equal, and not at their top, which no case of a suite is.
SLOW_ON_ONES = c(
    'static int a[3000]; int n; long sum = 0; scanf("%d", &n);'
    'for (int i = 0; i < n; i++) scanf("%d", a + i), sum += a[i];'
    "if (sum == n) for (volatile long k = 0; k < (long)n * n * n / 4; k++);"
    'printf("%ld\\n", sum);'
)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["run", "stress", "fix"])
def test_the_worst_case_is_found_before_a_program_is_accepted(tmp_path, command):
    problem = problem_in(tmp_path, 1, ADDS | {"validator.cpp": VALIDATOR})
    slow = write(tmp_path / "a.c", SLOW_ON_ONES)
    # With --count, it is not the stress run that finds it.
    flags = {"run": [], "stress": ["--seconds", "60"], "fix": ["--count", "1", "--seconds", "1"]}
    flags = ["--no-shrink", *flags[command]]
    got = judge_json(command, problem, slow, *flags, status=1)
    if command == "run":
        assert got["submissions"][0]["failure"]["case"].startswith("worst-case/")
    else:
        assert got["cost"]["kind"] == "time"


@pytest.mark.parametrize(("name", "top"), [("T", 100), ("N", "10^5")])
def test_only_the_usual_made_up_bound_on_tests_is_lowered(name, top):
    def complaint(text):
        count, *values = map(int, text.split())
        for label, value, most in ((name, count, 100_000), *(("x", each, 9) for each in values)):
            if not 1 <= value <= most:
                return f"parameter [name={label}] equals to {value}, violates the range [1, {most}]"
        return None if len(values) == count else "the count is wrong"

    inputs = ["1\n5\n", "2\n1\n9\n", "3\n4\n4\n2\n", "4\n7\n3\n8\n6\n"]
    assert f"<= {top}\n" in widened(inputs, Validator(complaint, Budget()))


def test_tests_are_repeated_in_each_way_that_an_input_can_end():
    assert list(with_more_tests(b"1\n7\n0\n", 2)) == [
        b"2\n7\n0\n7\n0\n",
        b"1\n7\n1\n7\n0\n",
        b"1\n7\n0\n1\n7\n0\n",
    ]


@pytest.mark.slow
def test_a_failure_that_needs_very_many_tests_is_only_a_warning(tmp_path):
    each = 'int t, n, x; for (scanf("%d", &t); t--;) {{ long sum = 0; {} '
    each += 'for (scanf("%d", &n); n-- && scanf("%d", &x);) sum += x; say(sum); }}'
    files = {
        "metadata.yaml": METADATA.format("합들"),
        "generator.c": c(
            'srand(atoi(argv[1])); int t = 1 + rand() % 3; printf("%d\\n", t); while (t--) {'
            'int n = 1 + rand() % 4; printf("%d\\n", n);'
            "while (n--) printf(\"%d%c\", 1 + rand() % 9, n ? ' ' : '\\n'); }"
        ),
        "validator.cpp": '#include "testlib.h"\nint main() { char more;'
        "for (long t = between(1, 100000); t--;) for (long n = between(1, 5); n--;) between(1, 9);"
        'return scanf(" %c", &more) == 1; }',
        "correct.c": c(each.format("")),
    }
    delay = "for (long end = clock() + 1500; clock() < end;);"
    slow = write(tmp_path / "a.c", "#include <time.h>\n" + c(each.format(delay)))
    got = judge_json("run", problem_in(tmp_path, 1, files), slow, status=0)["submissions"][0]
    assert any("TLE on an input of very many tests" in note for note in got["notes"])


@pytest.mark.parametrize(("site", "status"), [("baekjoon", 0), ("atcoder", 1)])
def test_baekjoons_python_converts_numbers_of_any_length(tmp_path, site, status):
    write(tmp_path / "cases/1.in", "7" * 5000 + "\n"), write(tmp_path / "cases/1.out", "0\n")
    program = write(tmp_path / "a.py", "print(int(input()) % 7)\n")
    judge("run", tmp_path / "cases", program, "--site", site, "--no-shrink", status=status)


def test_a_pattern_that_the_validator_refuses_is_passed_over(tmp_path):
    rule = "for (long n = between(1, 3000); n--;) between(1, 1000000);"
    stricter = "long n = between(1, 3000), sum = 0; while (n--) sum += between(1, 1000000) % 7;"
    validator = VALIDATOR.replace(rule, stricter + " if (sum > 300 && sum % 3 == 0) return 3;")
    problem = problem_in(tmp_path, 1, ADDS | {"validator.cpp": validator})
    got = judge_json("run", problem, write(tmp_path / "a.c", SUM + "// mine"), status=0)
    assert "InputError" not in str(got)


def test_graphs_that_share_an_end_leave_no_column_undrawn():
    text = "repeat 3:\n    a b c\nwhere\n 0 <= a, b, c <= 8\n simple(b, c)\n simple(a, b)\n"
    description = parse(text)
    drawn = [in_pattern(description, InputPattern("random"), Rng("t", n), 50) for n in range(9)]
    assert {len(each.split()) for each in drawn if each} == {9}


def test_commands_come_in_runs_so_that_a_queue_grows_long():
    layout = 'N\nrepeat N:\n    one of:\n        "pop"\n        "push" a\n'
    description = parse(layout + "where\n    1 <= N <= 1000\n    1 <= a <= 9\n")
    [pattern] = runs_of_commands(description).values()
    lines = in_pattern(description, pattern, Rng("t", 0), 100).splitlines()
    commands = [line.split()[0] for line in lines[1:]]
    assert commands == sorted(commands, reverse=True) and 300 < commands.count("pop") < 700
    assert not runs_of_commands(parse("N\nwhere\n    1 <= N <= 9\n"))


@pytest.mark.slow
def test_a_function_with_no_return_fails_as_on_the_site_and_is_mended(tmp_path):
    source = """#include <cstdio>
long sum;
int add() { int x; scanf("%d", &x); sum += x; }
int main() { int n; for (scanf("%d", &n); n--;) add(); printf("%ld\\n", sum); }
"""
    found = judge_json(
        "fix", problem_in(tmp_path, 1, ADDS), write(tmp_path / "a.cpp", source), status=1
    )
    assert "+void add()" in found["fixes"][0]["diff"]
