"""Traces of the user's own program, and the few steps that a failure came from."""

import pytest

from helpers import judge, judge_json, write
from judge import api

GRID = {
    "a.py": """def fill(g, k):
    g[k][k] = k + 5
    return k + 1
g = [[0] * 1001 for _ in range(1001)]
n = int(input())
q = []
for i in range(n):
    q.append((i, fill(g, i)))
print(len(q))
""",
    "a.c": """#include <stdio.h>
int g[1001][1001]; int fill(int k) { g[k][k] = k + 5;
    return k + 1; }
struct P { int x, y; } q[50];
int main(void) { int n; scanf("%d", &n);

    for (int i = 0; i < n; i++)
        q[i] = (struct P){i, fill(i)};
    printf("%d\\n", n);
}
""",
    "a.cpp": """#include <iostream>
#include <queue>
int g[1001][1001]; int fill(int k) { g[k][k] = k + 5; return k + 1; }
struct P { int x, y; }; std::queue<P> q;
int main() { int n; std::cin >> n;
    std::ios::sync_with_stdio(false);
    for (int i = 0; i < n; i++)
        q.push({i, fill(i)});
    std::cout << q.size() << '\\n';
}
""",
    "Main.java": """import java.util.*;
public class Main { static int[][] g = new int[1001][1001];
static int fill(int k) { g[k][k] = k + 5; return k + 1; }
static class P { int x, y; P(int a, int b) { x = a; y = b; } }
public static void main(String[] z) { int n = new Scanner(System.in).nextInt();
    Deque<P> q = new ArrayDeque<>();
    for (int i = 0; i < n; i++)
        q.add(new P(i, fill(i)));
    System.out.println(q.size());
} }
""",
}


def changes_of(name, steps):
    return [step["changes"][name] for step in steps if name in step["changes"]]


@pytest.mark.parametrize("name", GRID)
def test_each_language_shows_lines_values_calls_and_output(tmp_path, name):
    program, data = write(tmp_path / name, GRID[name]), write(tmp_path / "in", "2\n")
    trace = judge_json("trace", program, data, status=0)
    steps = trace["steps"]
    assert not trace["cut_short"] and not trace["notes"]
    assert changes_of("n", steps) == ["2"] and changes_of("i", steps)[:2] == ["0", "1"]
    assert changes_of("g", steps)[-1] == "[[5, 0...], [0, 6, 0...], [0...]...]"
    last_item = "(1, 2)" if name == "a.py" else "{x: 1, y: 2}"
    assert last_item in changes_of("q", steps)[-1]
    calls = [step for step in steps if (step["kind"], step["function"]) == ("call", "fill")]
    assert [step["changes"]["k"] for step in calls] == ["0", "1"]
    assert [(step["line"], step["printed"]) for step in steps if step["printed"]] == [(9, "2\n")]


CPP_FORMS = """#include <bits/stdc++.h>
#define int long long
#define rep(i, n) for (int i = 0; i < (n); i++)
using namespace std;
int memo[40]; map<string, set<int>> names;
int f(int n) { int &ret = memo[n]; if (n < 2) return n; else if (ret) return ret;
    return ret = f(n - 1) + f(n - 2); }
signed main() { int n; cin >> n; int a[n][2]; vector<bool> on(3); tuple<int, char> t{1, 'x'};
    rep(i, n) a[i][0] = a[i][1] = i;
    auto [u, v] = t;
    auto twice = [&](int x) { on[1] = true; return 2 * x; };
    switch (n) { case 3: names["k"].insert(u); break; default: ; }
    do n--; while (n > 3);
    priority_queue<pair<int, int>> heap; heap.push({twice(2), f(4)});
    cout << v << endl;
}
"""


def test_the_usual_forms_of_contest_cpp_are_traced(tmp_path):
    trace = api.trace(write(tmp_path / "a.cpp", CPP_FORMS), "3\n")
    last = {name: text for step in trace.steps for name, text in step.changes.items()}
    assert last["a"] == "[[0, 0], [1, 1], [2, 2]]" and last["names"] == '[("k", [1])]'
    assert last["on"] == "[false, true, false]" and last["heap"] == "[(4, 3)]"
    assert last["v"] == "'x'" and not trace.notes


def test_a_trace_is_bounded_and_says_so(tmp_path):
    program = write(tmp_path / "a.py", "n = 0\nwhile True:\n    n += 1\n")
    trace = api.trace(program)
    assert trace.cut_short and 1000 < len(trace.steps) < 13_000


def test_a_traced_program_is_confined(tmp_path):
    secret = write(tmp_path / "secret.txt", "hidden")
    program = write(tmp_path / "a.py", f"import os\ns = os.listdir({str(tmp_path)!r})\n")
    shown = judge("trace", program, secret, status=0).stdout
    assert "secret.txt" not in shown and "RE:" in shown


def test_a_language_that_is_not_traced_is_refused(tmp_path):
    program, data = write(tmp_path / "a.js", "1"), write(tmp_path / "in", "1")
    assert "are traced" in judge("trace", program, data, status=2).stderr


CARRIES_OVER = """t = int(input())
count = 0
unused = [i * i for i in range(9)]
for _ in range(t):
    for x in input().split():
        unused.append(x)
        if x == "1":
            count += 1
    print(count)
"""


def cases(tmp_path, pairs):
    for number, (data, answer) in enumerate(pairs):
        write(tmp_path / "t" / f"{number}.in", data)
        write(tmp_path / "t" / f"{number}.out", answer)
    return tmp_path / "t"


def test_a_failure_shows_the_steps_that_its_first_wrong_value_came_from(tmp_path):
    folder, program = cases(tmp_path, [("2\n1 1\n0 1\n", "2\n1\n")]), tmp_path / "a.py"
    write(program, CARRIES_OVER)
    trace = judge_json("run", folder, program, status=1)["submissions"][0]["trace"]
    telling = [trace["steps"][index] for index in trace["telling"]]
    assert telling[-1]["printed"] == "3\n" and len(telling) <= 12
    lines = {step["line"] for step in telling}
    assert {2, 7, 8} <= lines and not {3, 6} & lines
    assert "count = 3" in judge("run", folder, program, status=1).stdout


def test_a_long_loop_of_set_up_does_not_use_up_the_trace_of_a_failure(tmp_path):
    source = "a = []\nfor i in range(50000):\n    a.append(i)\nprint(a[int(input())] + 1)\n"
    folder = cases(tmp_path, [("7\n", "7\n")])
    trace = judge_json("run", folder, write(tmp_path / "a.py", source))["submissions"][0]["trace"]
    assert trace["folded_lines"] == [2, 3] and not trace["cut_short"]
    assert trace["steps"][-1]["printed"] == "8\n"


def test_a_nearly_equal_input_that_passes_is_shown_with_the_decision(tmp_path):
    source = "a, b = map(int, input().split())\nif a > 4:\n    a = 0\nprint(a + b)\n"
    description = write(tmp_path / "in.txt", "A B\nwhere\n    1 <= A, B <= 9\n")
    right = write(tmp_path / "r.py", "print(sum(map(int, input().split())))\n")
    flags = ("--input", description, "--against", right, "--seed", "1")
    trace = judge_json("stress", write(tmp_path / "a.py", source), *flags, status=1)["trace"]
    assert "part after line 2: the failing one goes to line 3" in trace["notes"][0]


def test_a_function_is_traced_by_the_statement_beside_it():
    trace = api.trace("docs/stairs/mine.java", "[1, 2]\n")
    assert trace.steps[0].function == "solution"
    assert trace.steps[0].changes == {"heights": "[1, 2]"}


def test_a_program_that_stops_too_soon_shows_the_decision_that_stopped_it(tmp_path):
    source = "for word in input().split():\n    if word == 'b':\n        break\n    print(word)\n"
    folder = cases(tmp_path, [("a b\n", "a\nb\n")])
    trace = judge_json("run", folder, write(tmp_path / "a.py", source), status=1)
    trace = trace["submissions"][0]["trace"]
    assert {2, 3} <= {trace["steps"][index]["line"] for index in trace["telling"]}


def test_an_empty_source_is_called_so(tmp_path):
    assert "is empty" in judge("trace", write(tmp_path / "a.py", "\n"), status=2).stderr
