"""Statements are read into examples and descriptions."""

import json
import random

import pytest

from helpers import judge, write
from judge._formats.catalog import is_problem, load_folder
from judge._inputs.text.trees import in_order, level_order
from judge._jury.jury import Jury
from judge._model.errors import InputError, UsageError
from statements import leetcode, programmers


def drawn(folder, family="random", size=30, count=20):
    jury = Jury(load_folder(folder))
    texts = (jury.clean(jury.generate(family, 1, index, size)) for index in range(count))
    return [list(map(json.loads, text.splitlines())) for text in texts]


def is_tree(n, edges):
    seen = {0}
    for _ in edges:
        seen |= {end for edge in edges if seen & set(edge) for end in edge}
    return len(edges) == n - 1 and seen == set(range(n))


@pytest.mark.parametrize(
    ("given", "limits", "holds"),
    [
        (
            "a = [1,2], b = [3,3], k = 2",
            [
                "1 <= k <= a.length == b.length <= 50",
                "1 <= a[i], b[i] <= 99",
                "All a[i] are unique.",
            ],
            lambda a, b, k: k <= len(a) == len(b) == len(set(a)),
        ),
        (
            's = "ab", w = ["x","yy"]',
            [
                *("1 <= s.length, w.length <= 9", "1 <= w[i].length <= 3"),
                *("s[i] is either 'a' or 'b'.", "w[i] consists of lowercase English letters."),
            ],
            lambda s, w: set(s) <= set("ab") and all(x.islower() and len(x) < 4 for x in w),
        ),
        (
            'g = [["#","."]]',
            ["m == g.length", "n == g[i].length", "1 <= m, n <= 9", "g[i][j] is '#' or '.'."],
            lambda g: len(set(map(len, g))) == 1 and all(c in ("#", ".") for r in g for c in r),
        ),
        (
            "p = [[1],[2,3]]",
            ["1 <= p.length, p[i].length <= 9", "0 <= p[i][j] <= 5"],
            lambda p: all(0 <= x <= 5 for row in p for x in row),
        ),
        (
            "n = 3, edges = [[0,1],[1,2]]",
            [
                *("2 <= n <= 30", "edges.length == n - 1", "edges[i] = [u_i, v_i]"),
                *("0 <= u_i, v_i < n", "edges represents a valid tree."),
            ],
            is_tree,
        ),
        (
            "root = [2,1,3]",
            [
                "The number of nodes in the tree is in the range [1, 40].",
                *("0 <= Node.val <= 99", "root is a binary search tree."),
            ],
            lambda root: in_order(root)[0] == sorted({x for x in root if x is not None}),
        ),
    ],
)
def test_english_constraints_are_built(tmp_path, given, limits, holds):
    folder = leetcode(tmp_path, [(given, "1")], limits)
    assert load_folder(folder).inputs.description.doubts == ()
    inputs = drawn(folder)
    assert all(holds(*each) for each in inputs) and len(set(map(str, inputs))) > 5


def test_korean_prose_is_built_up_to_its_bounds(tmp_path):
    story = "상자의 무게가 담긴 배열 weights와 상자의 가격이 담긴 배열 prices가 주어집니다."
    limits = [
        "weights의 길이는 1 이상 1,000 이하입니다.",
        "상자 무게는 1억 이하의 자연수입니다.",
        "상자 가격은 50 미만의 자연수입니다.",
        "code는 알파벳 대문자로만 이루어져 있으며, 길이는 2 이상 7 이하입니다.",
        "spans의 각 원소는 [s, e] 형태입니다.",
        "1 ≤ spans의 길이 ≤ 30",
        "0 ≤ s < e < weights의 길이",
        "없으면 -1을 return 합니다.",
    ]
    rows = [[[4, 2], [1, 1], "AB", [[0, 1]], 1], [[1, 2, 3], [9, 8, 7], "ZZZ", [[0, 2]], 1]]
    folder = programmers(tmp_path, ["weights", "prices", "code", "spans"], rows, limits, story)
    problem = load_folder(folder)
    assert (problem.id, problem.inputs.description.doubts) == ("programmers-900001", ())
    [[weights, prices, code, spans]] = drawn(folder, "largest", 100, 1)
    assert (weights, prices, code) == ([10**8] * 1000, [49] * 1000, "Z" * 7)
    assert len(spans) == 30 and all(0 <= s < e < 1000 for s, e in spans)


@pytest.mark.parametrize("sentence", ["Each number appears twice.", "1 <= a[i] <= 2", "a[i] < b"])
def test_a_sentence_that_is_unread_or_that_an_example_breaks_is_shown(tmp_path, sentence):
    folder = leetcode(tmp_path, [("a = [3,3]", "1")], ["1 <= a.length, a[i] <= 9", sentence])
    assert load_folder(folder).inputs.description.is_guess
    assert f"# Not understood: {sentence}" in judge("infer", folder / "README.md", status=0).stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp949"])
def test_a_pasted_korean_statement_is_read(tmp_path, encoding):
    text = (
        "문제 설명\n수를 더해서 return 하세요.\n제한사항\n1 ≤ xs의 길이 ≤ 9\n1 ≤ xs의 원소 ≤ 9\n"
        "입출력 예\nxs\tresult\n[1, 2]\t3\n입출력 예 설명\n더하면 3입니다.\n"
    )
    write(tmp_path / "README.md", text.replace("\n", "\r\n").encode(encoding))
    inputs = load_folder(tmp_path).inputs
    assert [(each.input, each.answer) for each in inputs.cases] == [(b"[1,2]\n", b"3\n")]
    assert not inputs.description.is_guess


def test_a_pasted_exponent_is_put_back(tmp_path):
    text = "Halve it.\nExample 1:\nInput: n = 4\nOutput: 2\nConstraints:\n-231 <= n <= 105\n"
    write(tmp_path / "README.md", text)
    assert drawn(tmp_path, "largest", 100, 1) == [[10**5]]
    assert drawn(tmp_path, "lowest", 100, 1) == [[-(2**31)]]


@pytest.mark.parametrize(
    ("story", "kind"),
    [
        ("SQL문을 작성해주세요.", "SQL"),
        ("빈칸을 채워 주세요.", "fill-in"),
        ("Implement the Box class:", "class-design"),
    ],
)
def test_other_kinds_are_refused_by_name(tmp_path, story, kind):
    with pytest.raises(UsageError, match=kind):
        load_folder(programmers(tmp_path, ["n"], [[1, 1]], story=story))


def test_cases_of_streams_beside_a_statement_are_still_those(tmp_path):
    programmers(tmp_path, ["a", "b"], [[1, 2, 3]])
    write(tmp_path / "1.in", "1 2\n"), write(tmp_path / "1.out", "3\n")
    assert load_folder(tmp_path).calls is None


@pytest.mark.parametrize(
    ("text", "line"), [("[1,2]\n3\n", 2), ("[1,[2]]\n1\n", 1), ("[1,true]\n1\n", 1), ("[1\n1\n", 1)]
)
def test_a_bad_call_is_refused_at_its_line(tmp_path, text, line):
    folder = leetcode(
        tmp_path, [("a = [1], k = 1", "1")], ["1 <= k <= a.length <= 9", "0 <= a[i] <= 9"]
    )
    with pytest.raises(InputError) as refusal:
        Jury(load_folder(folder)).clean(text.encode())
    assert refusal.value.line == line


def test_any_two_lists_are_a_tree_that_reads_back():
    rng = random.Random(1)
    for count in range(40):
        array = level_order(range(count), [rng.randrange(5) for _ in range(count)])
        values, ranks = in_order(array)
        assert values == list(range(count)) and level_order(values, ranks) == array


def test_what_may_not_repeat_within_strings_is_not_guessed_at(tmp_path):
    limits = [
        "1 ≤ ws의 길이 ≤ 9",
        "ws의 원소는 길이가 1 이상 5 이하이며, 글자가 중복되지 않습니다.",
    ]
    folder = programmers(
        tmp_path, ["ws"], [[["ab", "c"], 1]], [*limits, "ws는 소문자로 구성됩니다."]
    )
    [doubt] = load_folder(folder).inputs.description.doubts
    assert "중복" in str(doubt)


def test_a_length_that_only_distinctness_limits_is_a_guess(tmp_path):
    limits = [
        "1 <= w[i].length <= 5",
        "w[i] consists of lowercase letters.",
        "All w[i] are unique.",
    ]
    folder = leetcode(tmp_path, [('w = ["ab","c"]', "1")], limits)
    assert load_folder(folder).inputs.description.is_guess
    assert len(drawn(folder, "largest", 100, 1)[0][0]) == 20


def test_a_baekjoon_statement_is_not_taken_for_a_functions(tmp_path):
    write(
        tmp_path / "README.md", "https://www.acmicpc.net/problem/1\n입출력 예\nanswer를 출력한다."
    )
    assert not is_problem(tmp_path)
