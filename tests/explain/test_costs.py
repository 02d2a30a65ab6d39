"""Why a program runs out of time, memory or stack, and the stock edits that mend that."""

from collections import Counter

import pytest

from helpers import judge, judge_json, write
from judge._explain.cost.ladders import _from_the_failure, _tops
from judge._explain.cost.memory import _apart_from_bystanders
from judge._formats.catalog import load_folder
from judge._inputs.language.parser import parse
from judge._jury.jury import Jury
from judge._model.costs import Resource
from judge._source.edit import Hints, applied
from judge._source.edits.table import speedups_for
from judge._source.syntax import Syntax

NUMBERS = "N\nA[N]\nwhere\n    1 <= N <= 200000\n    1 <= A <= 10^9\n"
DISTINCT = "input()\nprint(len(set(input().split())))\n"
SEARCHES = {
    "a.py": """n = int(input())
seen = []
for x in input().split():
    if x not in seen:
        seen.append(x)
print(len(seen))
""",
    "a.cpp": """#include <algorithm>
#include <cstdio>
#include <vector>
int main() { int n, x; std::vector<int> seen;
    for (scanf("%d", &n); n-- && scanf("%d", &x);)
        if (std::find(seen.begin(), seen.end(), x) == seen.end())
            seen.push_back(x);
    printf("%zu\\n", seen.size());
}
""",
    "Main.java": """import java.util.*;
public class Main { public static void main(String[] z) {
    String[] words = new Scanner(System.in).skip(".*\\\\n").nextLine().split(" ");
    List<String> seen = new ArrayList<>();
    for (String x : words)
        if (!seen.contains(x))
            seen.add(x);
    System.out.println(seen.size());
} }
""",
}


@pytest.fixture
def distinct(tmp_path):
    description, right = write(tmp_path / "in.txt", NUMBERS), write(tmp_path / "r.py", DISTINCT)
    return "--input", description, "--against", right, "--family", "sorted", "--seed", "1"


def one_case(tmp_path, data, answer="0\n"):
    write(tmp_path / "t" / "1.ans", answer)
    return write(tmp_path / "t" / "1.in", data).parent


def judged(tmp_path, name, source, data, *flags):
    folder, program = one_case(tmp_path, data), write(tmp_path / name, source)
    return judge_json("run", folder, program, *flags, status=1)["submissions"][0]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "line"), [("a.py", 4), ("a.cpp", 6), ("Main.java", 6)])
def test_a_search_of_a_list_is_named_with_its_growth(tmp_path, distinct, name, line):
    program = write(tmp_path / name, SEARCHES[name])
    flags = (*distinct, "--size", "100", "--time-limit", "1")
    cost = judge_json("stress", program, *flags, status=1)["cost"]
    assert (cost["kind"], cost["lines"][0]["line"]) == ("time", line)
    assert "item by item" in cost["lines"][0]["remark"]
    # A busy machine may leave no steady power, but must not give a false one.
    assert cost["exponent"] is None or 1.4 < cost["exponent"] < 2.9


@pytest.mark.slow
def test_a_list_becomes_a_set_and_the_page_shades_its_line(tmp_path, distinct):
    program, page = write(tmp_path / "a.py", SEARCHES["a.py"]), tmp_path / "a.html"
    flags = (*distinct, "--time-limit", "1", "--seconds", "60", "--html", page)
    shown = judge("fix", program, *flags, status=1).stdout
    assert "a.py:4:" in shown and "+seen = set()" in shown and "the slowest in" in shown
    assert "Printed" not in shown
    assert 'data-shade="4"><code>    if x not in seen:' in page.read_text()


def test_a_loop_that_never_ends_gets_its_line(tmp_path):
    source = "n = int(input())\nwhile n != 0:\n    n = n % 7 + 1\nprint(n)\n"
    cost = judged(tmp_path, "a.py", source, "3\n", "--time-limit", "0.3")["cost"]
    assert cost["cause"] == "endless" and cost["lines"][0]["line"] in (2, 3)


def test_the_endless_loop_is_named_although_the_time_goes_on_what_it_calls(tmp_path):
    source = "def f():\n    return sum(range(99))\nwhile f():\n    for _ in range(9): f()\n"
    cost = judged(tmp_path, "a.py", source, "3\n", "--time-limit", "0.3")["cost"]
    assert "The loop on line 3" in " ".join(cost["notes"])


def test_counted_work_on_a_tiny_input_is_not_called_endless(tmp_path):
    source = "total = 0\nfor i in range(10**9):\n    total += i\nprint(total)\n"
    cost = judged(tmp_path, "a.py", source, "3\n", "--time-limit", "0.3")["cost"]
    assert cost["cause"] is None and "the same for every input" in " ".join(cost["notes"])


def test_a_failing_input_is_scaled_down_with_its_shape_kept(tmp_path):
    text = "N\nrepeat N:\n    a b\nwhere\n    1 <= N <= 20\n    1 <= a <= b <= 10^6\n"
    write(tmp_path / "input.txt", text)
    write(tmp_path / "problem.yaml", "input: input.txt\n")
    jury = Jury(load_folder(tmp_path))
    [ladder] = _from_the_failure(jury, jury.described.description, b"2\n3000 9000\n10 800\n")
    assert (ladder.variable, ladder.sizes[-1]) == ("b", 9000)
    assert ladder.input_at(900) == b"2\n300 900\n1 80\n"


@pytest.mark.parametrize(("most", "varied"), [(10**5, "N"), (100, "len(S)")])
def test_many_words_are_varied_by_their_number_and_a_few_tests_by_their_length(most, varied):
    rules = f'    1 <= N <= {most}\n    S in "a-z"\n    1 <= len(S) <= 1000\n'
    counts = _tops(parse("N\nrepeat N:\n    S\nwhere\n" + rules))[0]
    assert max(counts, key=counts.get) == varied


def test_a_line_that_only_reads_is_not_charged_for_what_another_adds():
    source = ["cin >> text;", "", "", "while (x != 0) {", "cin >> x;", "v.push_back(x);"]
    assert _apart_from_bystanders(Counter({1: 10, 4: 5, 5: 85}), source) == {1: 10, 6: 90}


def test_a_search_that_a_tiny_input_swamps_is_not_called_endless(tmp_path):
    source = (
        "def f(n):\n    while n:\n        return sum(f(n - 1) for _ in range(99))\n    return 1\n"
    )
    cost = judged(
        tmp_path, "a.py", source + "print(f(int(input())))\n", "5\n", "--time-limit", "0.3"
    )
    assert cost["cost"]["lines"] and cost["cost"]["cause"] is None


def test_a_long_loop_on_a_large_number_is_not_called_endless(tmp_path):
    source = "print(sum(i % 2 for i in range(int(input()))))\n"
    cost = judged(tmp_path, "a.py", source, "10000000000\n", "--time-limit", "0.3")["cost"]
    assert cost["cause"] is None and cost["exponent"] is None


@pytest.mark.parametrize(
    ("name", "source", "line", "words"),
    [
        (
            "a.py",
            "from collections import deque\nq = deque([(0, 0)])\nwhile q:\n"
            "    x, y = q.popleft()\n    for k in range(3): q.append((x % 5, k))\n",
            5,
            "the same ones again and again",
        ),
        (
            "a.py",
            "t = []\nfor i in range(9000):\n    t.append([0] * 9000)\n",
            3,
            "t is a table of",
        ),
        (
            "a.cpp",
            "#include <deque>\nint main() {\nstd::deque<long> q;\nfor (;;)\nq.push_back(1);\n}\n",
            5,
            "q grew by",
        ),
        (
            "a.c",
            "#include <string.h>\nint few[9];\nint dp[6000][6000];\n"
            "int main() { memset(dp, 1, sizeof dp); return dp[few[1]][5] == 0; }\n",
            3,
            "dp[6000][6000] takes 137 MB",
        ),
        (
            "Main.java",
            "public class Main { public static void main(String[] z) {\n"
            "int[][] dp = new int[9000][9000];\nSystem.out.println(dp[0][0]); } }\n",
            2,
            "here",
        ),
    ],
)
def test_memory_is_traced_to_its_structure(tmp_path, name, source, line, words):
    got = judged(tmp_path, name, source, "1\n", "--memory-limit", "100", "--time-limit", "9")
    assert (got["cost"]["kind"], got["cost"]["lines"][0]["line"]) == ("memory", line)
    assert words in got["cost"]["lines"][0]["remark"]


DOWN = "def down(n):\n    if n == 0:\n        return 0\n    return down(n - {})\n"
DOWN += "print(down(int(input())))\n"


def test_a_limit_that_is_too_low_is_raised(tmp_path):
    got = judged(tmp_path, "a.py", DOWN.format(1), "5000\n", "--fix")
    assert got["cost"]["kind"] == "depth" and got["cost"]["lines"][0]["line"] == 4
    assert "does end" in got["cost"]["notes"][0]
    assert "+sys.setrecursionlimit" in got["fixes"][0]["diff"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", DOWN.format(2)),
        (
            "a.c",
            "#include <stdio.h>\nint down(int n) {\nif (!n) return 0;\nint r = down(n - 2);\n"
            'putchar(r); return r; }\nint main() { int n; scanf("%d", &n); return down(n); }\n',
        ),
        (
            "Main.java",
            "public class Main {\nstatic int down(int n) {\nif (n == 0) return 0;\n"
            "return 1 + down(n - 2); }\npublic static void main(String[] z) { down(3); } }\n",
        ),
    ],
)
def test_a_base_case_that_is_never_met_is_told_from_a_low_limit(tmp_path, name, source):
    cost = judged(tmp_path, name, source, "3\n", "--memory-limit", "64")["cost"]
    assert cost["lines"][0]["line"] == 4 and "down" in cost["lines"][0]["remark"]
    assert "base case" in cost["notes"][0]


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.py", "a = {}\nprint(a[input()])\n", "the key '3' is not in the dictionary"),
        ("a.py", "input()\ninput()\n", "it reads past the end of the input"),
        (
            "Main.java",
            "public class Main { public static void main(String[] z) {\nz[2] = null; } }\n",
            "index 2 is outside an array or a list of length 0",
        ),
    ],
)
def test_a_crash_gets_its_line_and_a_plain_cause(tmp_path, name, source, cause):
    line = judged(tmp_path, name, source, "3\n")["faulty_line"]
    assert line["line"] == 2 and cause in line["cause"]


def test_a_time_out_is_not_blamed_on_the_encoding_or_on_where_the_output_ends(tmp_path):
    program = tmp_path / "a.py"
    program.write_bytes("# 무한\nprint('1\\n' * 99, flush=True)\nwhile 1: 0\n".encode("cp949"))
    folder = one_case(tmp_path, "1\n", "1\n" * 200)
    shown = judge("run", folder, program, "--time-limit", "0.3", status=1).stdout
    assert "may be why" not in shown and "Printed" not in shown


BFS = """while q:
    x = q.popleft()
    if seen[x]:
        continue
    seen[x] = True
    for y in near[x]:
        if not seen[y]:
            q.append(y)
"""
DIJKSTRA = """while heap:
    cost, x = heappop(heap)
    for y, w in near[x]:
        if cost + w < best[y]:
            best[y] = cost + w
            heappush(heap, (best[y], y))
"""
JAVA = "import java.util.*;\nclass Main {{\n    public static void main(String[] z) {{\n{}\n}}\n}}"


STOCK_EDITS = {
    "python": {
        "n = int(input())\n": "import sys\ninput = sys.stdin.readline\nn =",
        "import sys\ns = input()\n": "import sys\ninput = lambda: sys.stdin.readline().rstrip(",
        "a = list(b)\nprint(1 in a)\n": "a = set(b)",
        "a = []\na = list(b)\nprint(1 in a)\n": "a = set()\na = set(b)",
        "q = [1]\nq.pop(0)\n": "import deque\nq = deque([1])\nq.popleft()",
        "a = f()\nfor x in a:\n    g(max(a))\n": "a_max = max(a)\nfor x in a:\n    g(a_max)",
        "def f(n):\n    return f(n - 1)\n": "lru_cache\n@lru_cache(maxsize=None)\ndef f",
        BFS: "popleft()\n    seen[x] = True\n    for y in near[x]:\n        if not seen[y]:\n"
        "            seen[y] = True",
        DIJKSTRA: "    if cost > best[x]: continue\n    for y",
    },
    "c": {"int main() {\nchar s[9];\nfor (int i = 0; i < strlen(s); i++) f();\n}": "i < s_strlen;"},
    "cpp": {
        "int main() {\ncin >> n;\ncout << endl;\n}": "tie(nullptr);\ncin >> n;\ncout << '\\n'",
        "int f(vector<int> a) { return a[0]; }": "vector<int> &a",
        "int main() { string s; for (;;) s = s + 'a'; }": "s += 'a';",
        "int main() { vector<int> a; a.erase(a.begin()); }": "deque<int> a",
    },
    "java": {
        JAVA.format('String s = ""; for (;;) s += 1; f(s);'): "s.append(1); f(s.toString())",
        JAVA.format("System.out.println(1);"): "printer.println(1);\nprinter.flush();",
        JAVA.format("Scanner in = f(); g(in.nextInt());"): "g(nextInt());",
        JAVA.format("List<Long> a = new ArrayList<>(); a.contains(1);"): "new LinkedHashSet<>",
        JAVA.format("List<Long> a = new ArrayList<>(); a.remove(0);"): "new LinkedList<>",
    },
}


@pytest.mark.parametrize("grammar", STOCK_EDITS)
def test_each_stock_edit_is_offered(grammar):
    for before, after in STOCK_EDITS[grammar].items():
        syntax = Syntax(before, grammar)
        edits = speedups_for(syntax, Hints(), Resource.TIME)
        edited = [applied(syntax.data, edit.changes).decode() for edit in edits]
        assert any(after in text for text in edited), edited


def test_a_power_names_the_other_counts_that_rose_with_its_variable(tmp_path):
    layout = "N M\nA[N]\nB[M]\nwhere\n    1 <= N, M <= 100000\n    1 <= A, B <= 10^9\n"
    source = "input()\na = input().split()\nprint(sum(b in a for b in input().split()))\n"
    write(tmp_path / "p/problem.yaml", "input: input.txt\nreference: ref.py\n")
    write(tmp_path / "p/input.txt", layout)
    write(tmp_path / "p/ref.py", source.replace("a = input().split()", "a = set(input().split())"))
    call = ("run", tmp_path / "p", write(tmp_path / "a.py", source), "--time-limit", 0.5)
    shown = " ".join(judge(*call, "--fail-fast", status=1).stdout.split())
    assert "The time grows as N^" in shown and "That is with M rising in proportion." in shown
