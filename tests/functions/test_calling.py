"""Functions in four languages, called on a statement's examples."""

# ruff: noqa: E501

import pytest

from helpers import judge, judge_json, write
from statements import leetcode, programmers


def result(problem, name, text, *flags):
    source = write(problem.parent / name, text)
    return judge_json("run", problem, source, *flags)["submissions"][0]


EVERY_TYPE = {
    "a.py": """class Solution:
    def helper(self, a, b, c, d, e, f): return f"{a}|{b * 2:.1f}|{int(c)}|{d}|{e}|{f}"
    def show(self, big: int, x: float, yes: bool, s: str, cs: List[str], rows: List[List[int]]):
        print("noise")
        return deque([self.helper(big, x, yes, s, cs[1], len(rows[1]) + rows[2][1])])
""",
    "a.java": """class Solution {
    public List<String> show(long big, double x, boolean yes, String s, char[] cs, List<List<Integer>> rows) {
        System.out.print("noise");
        return List.of(big + "|" + x * 2 + "|" + (yes ? 1 : 0) + "|" + s + "|" + cs[1] + "|" + (rows.get(1).size() + rows.get(2).get(1)));
    }
}""",
    "a.cpp": """typedef long long ll;
class Solution {
public:
    vector<string> show(ll big, double x, bool yes, string s, vector<char>& cs, vector<vector<int>>& rows) {
        ios::sync_with_stdio(false);
        cout << "noise";
        ostringstream out;
        out << big << "|" << fixed << setprecision(1) << x * 2 << "|" << yes << "|" << s << "|" << cs[1] << "|" << rows[1].size() + rows[2][1];
        auto count = [&](this auto&& self, int n) -> int { return n ? 1 + self(n - 1) : 0; };
        return vector<string>(count(1), out.str());
    }
};
int main() { return 1; }""",
    "a.js": """var show = function (big, x, yes, s, cs, rows) {
    console.log("noise");
    return [[big, (x * 2).toFixed(1), +yes, s, cs[1], rows[1].length + rows[2][1]].join("|")];
};""",
}


@pytest.mark.parametrize("name", EVERY_TYPE)
def test_values_of_every_type_go_in_and_come_out(tmp_path, name):
    given = r'big = -9000000000, x = 1.5, yes = true, s = "가, \"b\"", cs = ["p","q"], rows = [[1],[],[2,7]]'
    problem = leetcode(tmp_path / "p", [(given, r'["-9000000000|3.0|1|가, \"b\"|q|7"]')])
    got = result(problem, name, EVERY_TYPE[name])
    assert (got["verdict"], got["strict_verdict"]) == ("AC", None), got


NODES = {
    "a.py": """class Solution:
    def graft(self, root: Optional[TreeNode], head: Optional[ListNode]) -> None:
        if root: root.left, root.right = root.right, TreeNode(head.next.val)
""",
    "a.java": """class Solution { public void graft(TreeNode root, ListNode head) {
        if (root != null) { root.left = root.right; root.right = new TreeNode(head.next.val); } } }""",
    "a.cpp": """class Solution { public: void graft(TreeNode* root, ListNode* head) {
        if (root) { root->left = root->right; root->right = new TreeNode(head->next->val); } } };""",
    "a.js": """/**
 * @param {TreeNode} root
 * @param {ListNode} head
 * @return {void}
 */
const graft = (root, head) => {
    const queue = new MaxPriorityQueue();
    for (let node = head; node; node = node.next) queue.enqueue(node.val);
    if (root) { root.left = root.right; root.right = new TreeNode(queue.dequeue()); }
};""",
}


@pytest.mark.parametrize("name", NODES)
def test_nodes_are_built_and_a_change_in_place_is_the_answer(tmp_path, name):
    examples = [("root = [1,2,3,null,null,null,4], head = [8,9,5]", "[1,3,9,null,4]")]
    problem = leetcode(tmp_path / "p", [*examples, ("root = [], head = [1,2]", "[]")])
    assert result(problem, name, NODES[name])["verdict"] == "AC"


@pytest.fixture
def double(tmp_path):
    return programmers(tmp_path / "p", ["n"], [[2, 4], [5, 10]], ["1 ≤ n ≤ 100"])


def test_a_failure_has_the_call_and_what_was_printed(double):
    got = result(double, "a.py", "def solution(n):\n    print('n is', n)\n    return n * n\n")
    wanted = {"call": "solution(5)", "input": "5\n", "expected": "10\n", "output": "25\n"}
    assert wanted.items() <= got["failure"].items() and got["failure"]["stderr"] == "n is 5\n"


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("a.py", "def solution(n):\n\n    return [][n]\n", '"a.py", line 3'),
        (
            "a.java",
            "class Solution {\n int solution(int n) {\n return 1 / (n - n); } }",
            "a.java:3",
        ),
        ("a.js", "function solution(n) {\n\n    return n.a.b;\n}", "a.js:3"),
    ],
)
def test_a_crash_keeps_its_line_and_shows_no_driver(double, name, text, place):
    got = result(double, name, text)
    assert got["verdict"] == "RE" and place in got["failure"]["stderr"]
    assert name == "a.js" or "anrye" not in got["failure"]["stderr"]


def test_the_sanitizer_names_the_users_line(double):
    text = "int solution(int n) {\n    volatile int *p = 0;\n    return p[n];\n}\n"
    assert result(double, "a.cpp", text)["faulty_line"]["line"] == 3


def test_a_missing_function_is_a_compile_error_that_names_it(double):
    got = result(double, "a.py", "def solve(n):\n    return 2 * n\n")
    assert (got["verdict"], got["message"]) == ("CE", "It has no function solution(n).")


def test_programmers_imports_nothing_unasked(double):
    assert result(double, "a.py", "def solution(n):\n    return 2 * gcd(n, n)\n")["verdict"] == "RE"


def test_another_language_gets_no_verdict(double):
    got = result(double, "a.go", "package main\nfunc solution(n int) int { return 2 * n }\n")
    assert got["verdict"] == "JE"


@pytest.mark.parametrize(
    ("story", "answer", "returned", "verdict"),
    [
        ("Do it.", "[1,2]", "[2, 1]", "WA"),
        ("Return them in any order.", "[1,2]", "[2, 1]", "AC"),
        ("Return them in any order.", "[1,2]", "[2, 2]", "WA"),
        ("Return them in any order.", "[[1,2],[3]]", "[[3], [2, 1]]", "AC"),
        ("Return them in any order.", "[[2,1],[3]]", "[[3], [1, 2]]", "WA"),
        ("Do it.", "0.50000", "0.500001", "AC"),
        ("Answers within 10<sup>-9</sup> count.", "0.50000", "0.500001", "WA"),
        ("Do it.", "true", "1", "WA"),
        ("Do it.", "1", "'1'", "WA"),
        ("If there are several, return any of them.", "1", "2", "JE"),
    ],
)
def test_results_are_compared_as_the_statement_says(tmp_path, story, answer, returned, verdict):
    problem = leetcode(tmp_path / "p", [("n = 1", answer)], story=story)
    text = f"class Solution:\n    def f(self, n):\n        return {returned}\n"
    assert result(problem, "a.py", text)["verdict"] == verdict


GIVEN_DRIVERS = {
    "cpp": {
        "main.cpp": '#include <stdio.h>\nint twice(int);\nint main() { int n; freopen("sample_input.txt", "r", stdin); scanf("%d", &n); printf("%d\\n", twice(n)); }',
        "user.cpp": "int twice(int n) { return 2 * n; }",
    },
    "java": {
        "Solution.java": "class Solution { public static void main(String[] a) { System.out.println(new UserSolution().twice(new java.util.Scanner(System.in).nextInt())); } }",
        "UserSolution.java": "class UserSolution { int twice(int n) { return 2 * n; } }",
    },
}


@pytest.mark.parametrize("language", GIVEN_DRIVERS)
def test_a_given_driver_and_the_users_file_are_one_submission(tmp_path, language):
    write(tmp_path / "t/1.in", "4\n"), write(tmp_path / "t/1.out", "8\n")
    given, own = (write(tmp_path / "s" / n, text) for n, text in GIVEN_DRIVERS[language].items())
    for paths in ([given], [own], [given, own], [own.parent]):
        [got] = judge_json("run", tmp_path / "t", *paths)["submissions"]
        assert (got["file"], got["verdict"]) == (str(own), "AC")


def test_a_class_on_a_problem_of_streams_is_explained(tmp_path):
    write(tmp_path / "t/1.in", "4\n"), write(tmp_path / "t/1.out", "8\n")
    source = write(tmp_path / "a.py", "class Solution:\n    def f(self, n):\n        return 8\n")
    assert "only defines a function" in judge("run", tmp_path / "t", source, status=1).stdout
