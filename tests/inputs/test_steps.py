"""Shrinking by a description: every step is valid and smaller, and failures end at their least."""

from collections import Counter
from itertools import islice, pairwise
from random import Random

import pytest

from descriptions import DESCRIPTIONS
from judge._inputs.generate.generation import generate
from judge._inputs.language.parser import parse
from judge._inputs.shrink.shrinker import Shrinker, weight
from judge._inputs.shrink.steps import order, smaller
from judge._inputs.shrink.text_steps import text_steps
from judge._inputs.text.grid_view import grids_of
from judge._inputs.text.reading import read
from judge._inputs.text.validation import validate
from judge._model.budget import Budget
from judge._model.rng import Rng


def described(layout, constraints):
    """Parses a description that has a semicolon between its lines."""
    return parse("\n".join([*layout.split(";"), "where", *constraints.split(";")]))


def lines(*rows):
    return "".join(
        (row if isinstance(row, str) else " ".join(map(str, row))) + "\n" for row in rows
    )


def numbers(rng, count, low, high):
    return [rng.randint(low, high) for _ in range(count)]


def tree_edges(rng, count):
    names = rng.sample(range(1, count + 1), count)
    return [(names[rng.randrange(i)], names[i]) for i in range(1, count)]


def an_array(rng):
    return lines([12], numbers(rng, 12, -(10**9), 10**9))


def a_maze(rng):
    cells = [*"RBO", *rng.choices(".#", k=27)]
    rng.shuffle(cells)
    inner = ["#" + "".join(cells[i : i + 6]) + "#" for i in range(0, 30, 6)]
    return lines([7, 8], "#" * 8, *inner, "#" * 8)


def a_robot(rng):
    grid = [[1] * 7, *([1, *numbers(rng, 5, 0, 1), 1] for _ in range(4)), [1] * 7]
    row, column = rng.randint(1, 4), rng.randint(1, 5)
    grid[row][column] = 0
    return lines([6, 7], [row, column], *grid)


def some_squares(rng):
    rows = []
    for side in numbers(rng, 3, 4, 6):
        rows += [[side, rng.randint(1, 5)], *(numbers(rng, side, 1, 9) for _ in range(side))]
    return lines([3], *rows)


def a_tree(rng):
    return lines([14], *tree_edges(rng, 14))


def some_parents(rng):
    return lines([12], [rng.randint(1, i) for i in range(1, 12)])


def some_tests(rng):
    rows = []
    for count in numbers(rng, 5, 2, 7):
        rows += [[count, rng.randint(1, count)], rng.sample(range(-99, 100), count)]
    return lines([5], *rows)


def some_pairs(rng):
    return lines([6], *(numbers(rng, 2, 1, 20) for _ in range(6)))


def a_permutation(rng):
    return lines([12], rng.sample(range(1, 13), 12))


def a_graph(rng):
    edges = {tuple(sorted(edge)) for edge in tree_edges(rng, 9)}
    edges |= {tuple(sorted(rng.sample(range(1, 10), 2))) for _ in range(8)}
    return lines([9, len(edges)], *([*edge, rng.randint(1, 999)] for edge in sorted(edges)))


def some_queries(rng):
    queries = [
        ["set", rng.randint(1, 9), rng.randint(1, 99)]
        if rng.random() < 0.5
        else ["sum", *sorted(numbers(rng, 2, 1, 9))]
        for _ in range(10)
    ]
    return lines([9, 10], numbers(rng, 9, 1, 99), *queries)


def a_search(rng):
    row = sorted(rng.sample(range(1, 100), 12))
    return lines([12, rng.choice(row)], row)


def some_words(rng):
    return lines(*("".join(rng.choices("abcxyz", k=rng.randint(3, 9))) for _ in range(4)), "0")


def some_reals(rng):
    return lines([5], [f"{rng.uniform(0, 99):.2f}" for _ in range(5)])


SHAPES = {
    an_array: described("N;A[N]", "1 <= N <= 200000;-10^9 <= A <= 10^9"),
    a_maze: described(
        "N M;G[N][M]",
        '3 <= N, M <= 10;G in ".#ORB";border(G) == "#";'
        'count(G, "R") == 1;count(G, "B") == 1;count(G, "O") == 1',
    ),
    a_robot: described(
        "N M;r c;G[N][M]",
        "3 <= N, M <= 50;0 <= r < N;0 <= c < M;G in (0, 1);border(G) == 1;G[r][c] == 0",
    ),
    some_squares: described(
        "T;repeat T:; N K; G[N][N]", "1 <= T <= 9;2 <= N <= 9;1 <= K <= 5;1 <= G <= 9"
    ),
    a_tree: described("N;repeat N-1:; u v", "1 <= N <= 200000;1 <= u, v <= N;tree(N, u, v)"),
    some_parents: described("N;P[N-1]", "2 <= N <= 99;1 <= P <= index(P) + 1"),
    some_tests: described(
        "T;repeat T:; N K; A[N]",
        "1 <= T <= 99;1 <= K <= N <= 99;-99 <= A <= 99;distinct(A);sum(N) <= 200",
    ),
    some_pairs: described("T;repeat T:; a b", "1 <= T <= 9;1 <= a, b <= 20"),
    a_permutation: described("N;P[N]", "1 <= N <= 99;permutation(P)"),
    a_graph: described(
        "N M;repeat M:; u v w",
        "2 <= N <= 99;N - 1 <= M <= 999;1 <= u, v <= N;1 <= w <= 999;"
        "simple(u, v);connected(N, u, v)",
    ),
    some_queries: described(
        'N Q;A[N];repeat Q:; one of:;  "set" p x;  "sum" l r',
        "1 <= N, Q <= 99;1 <= A, x <= 99;1 <= p <= N;1 <= l <= r <= N",
    ),
    a_search: described("N x;A[N]", "1 <= N <= 99;1 <= A, x <= 99;sorted(A);distinct(A);x in A"),
    some_words: described('repeat K until "0":; S', '1 <= K <= 9;S in "a-z";1 <= len(S) <= 9'),
    some_reals: described("N;X[N]", "1 <= N <= 9;0.0 <= X <= 99.0"),
}


def shrunk(description, text, fails, tries=4000):
    def steps(board):
        return (step.encode() for step in smaller(description, board.decode()))

    shrinker = Shrinker(
        [text.encode()],
        lambda boards: fails(read(description, boards[0].decode())),
        Budget(work=tries),
        lambda board: order(description, board.decode()),
    )
    shrinker.shrink(steps, [], False)
    return shrinker.boards[0].decode()


def key(description, text):
    return weight(text.encode()), order(description, text)


def walk_down(description, text, rng, most=30):
    """Checks the steps of an input and of a few that follow from it. Gives how many there were."""
    count = 0
    for _ in range(2):
        steps, own = list(islice(smaller(description, text), most)), key(description, text)
        assert len(set(steps)) == len(steps)
        for step in steps:
            validate(description, step)
            assert key(description, step) < own
        count += len(steps)
        text = rng.choice(steps or [text])
    return count


@pytest.mark.parametrize("draw", SHAPES)
def test_every_step_is_valid_and_smaller(draw):
    rng = Random(1)
    assert walk_down(SHAPES[draw], draw(rng), rng) > 10


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_the_steps_of_generated_inputs_are_valid_and_smaller(name):
    description = parse(DESCRIPTIONS[name])
    text = generate(description, "near-largest", Rng(name), 12)
    assert walk_down(description, text, Random(1), most=6)


def has_a_fork(v):
    return max(Counter(v["u"] + v["v"]).values(), default=0) >= 3


def has_a_long_path(v):
    degrees = Counter(v["u"] + v["v"])
    return sum(degree > 1 for degree in degrees.values()) >= 3


def has_a_deep_vertex(v):
    depths = [0]
    for parent in v["P"]:
        depths.append(depths[parent - 1] + 1)
    return max(depths) >= 3


def sums_what_was_set(v):
    changed = set()
    for place, low, high in zip(v["p"], v["l"], v["r"], strict=True):
        if isinstance(place, int):
            changed.add(place)
        elif any(low < each <= high for each in changed):
            return True
    return False


def has_red_above_blue(v):
    return any(pair == ("R", "B") for rows in pairwise(v["G"]) for pair in zip(*rows, strict=True))


def has_its_peak_on_top(v):
    return any(max(grid[0]) > max(map(max, grid[1:])) for grid in v["G"])


def compares_as_text(v):
    return any((a < b) != (str(a) < str(b)) for a, b in zip(v["a"], v["b"], strict=True))


def falls_twice(v):
    return any(a > b > c for a, b, c in zip(v["P"], v["P"][1:], v["P"][2:], strict=False))


FAILURES = [
    (an_array, lambda v: sum(v["A"]) >= 2**31, "3\n147483648 999999999 999999999\n"),
    (an_array, lambda v: max(v["A"][:2]) < 0 and v["N"] > 1, "2\n-1 -1\n"),
    (a_maze, lambda v: True, "3 5\n#####\n#ORB#\n#####\n"),
    (a_maze, has_red_above_blue, "5 3\n###\n#O#\n#R#\n#B#\n###\n"),
    (a_robot, lambda v: v["G"][v["r"] + 1][v["c"]] == 0, "4 3\n1 1\n1 1 1\n1 0 1\n1 0 1\n1 1 1\n"),
    (some_squares, has_its_peak_on_top, "1\n2 1\n1 2\n1 1\n"),
    (a_tree, has_a_fork, "4\n1 2\n1 3\n1 4\n"),
    (a_tree, has_a_long_path, "5\n1 2\n1 3\n2 4\n3 5\n"),
    (some_parents, has_a_deep_vertex, "4\n1 2 3\n"),
    (some_tests, lambda v: any(k > 2 for k in v["K"]), "1\n3 3\n0 1 2\n"),
    (some_tests, lambda v: any(a > b for a, b in pairwise(v["N"])), "2\n2 1\n0 1\n1 1\n0\n"),
    (some_pairs, compares_as_text, "1\n2 10\n"),
    (a_permutation, falls_twice, "3\n3 2 1\n"),
    (a_graph, lambda v: v["M"] >= v["N"], "3 3\n1 2 1\n1 3 1\n2 3 1\n"),
    (some_queries, sums_what_was_set, "2 2\n1 1\nset 2 1\nsum 1 2\n"),
    (a_search, lambda v: v["A"].index(v["x"]) > 6, "8 8\n1 2 3 4 5 6 7 8\n"),
    (some_words, lambda v: any(a == b for s in v["S"] for a, b in pairwise(s)), "aa\n0\n"),
    (some_reals, lambda v: max(v["X"]) > 2, "1\n3.00\n"),
]


def failing_input(draw, fails, seed):
    rng = Random(seed)
    texts = iter(lambda: draw(rng), None)
    return next(text for text in texts if fails(read(SHAPES[draw], text)))


@pytest.mark.parametrize(("draw", "fails", "least"), FAILURES)
def test_a_failure_shrinks_to_the_least_valid_size(draw, fails, least):
    result = shrunk(SHAPES[draw], failing_input(draw, fails, 1), fails)
    assert len(result) == len(least), result


def test_equal_values_are_lowered_together():
    text = "4\n5 123456 7 123456\n"
    assert shrunk(SHAPES[an_array], text, lambda v: len(set(v["A"])) < v["N"]) == "2\n0 0\n"


def test_a_value_is_lowered_with_its_bound():
    description = described("a b", "1 <= a <= b <= 10^9")
    assert shrunk(description, "70001 70004\n", lambda v: v["b"] - v["a"] == 3) == "1 4\n"


def test_two_lengths_that_have_to_be_equal_fall_together():
    description = described("N M;A[N];B[M]", "1 <= N, M <= 9;1 <= A, B <= 9")
    text = "3 3\n7 8 9\n7 8 9\n"
    assert shrunk(description, text, lambda v: v["N"] == v["M"]) == "1 1\n1\n1\n"


def test_a_value_may_rise_as_an_element_goes():
    text = shrunk(SHAPES[an_array], "3\n0 0 0\n", lambda v: v["N"] + min(v["A"][0], v["N"]) == 3)
    assert text == "2\n1 0\n"


def test_a_fixed_sum_is_kept_as_elements_go():
    description = described("N;A[N]", "1 <= N <= 9;1 <= A <= 100;sum(A) == 100")
    assert shrunk(description, "4\n10 20 30 40\n", lambda v: True) == "1\n100\n"


def test_a_repair_gives_no_value_to_a_line_that_has_none():
    description = described("Q;repeat Q:; one of:;  1 x;  2", "1 <= Q, x <= 9;sum(x) == 7")
    assert walk_down(description, "3\n1 3\n1 4\n2\n", Random(1))


def test_a_bound_takes_as_few_tries_however_it_is_written():
    def tries(bound):
        asked = []
        description = described("N;A[N]", f"30 <= N <= 30;{bound};A <= 10^6")
        text = lines([30], range(900_000, 900_030))
        result = shrunk(description, text, lambda v: not asked.append(v))
        assert result == lines([30], [500] * 30)
        return len(asked)

    assert tries("499 <= A - 1") == tries("1000 <= 2*A") == tries("500 <= A") < 5


def test_the_bounds_that_there_are_count_even_if_one_is_missing():
    steps = smaller(described("N;A[N]", "2 <= N <= 2;499 <= A - 1"), "2\n9000 8000\n")
    assert next(steps) == "2\n500 500\n"


def test_a_huge_bound_does_not_use_up_the_tries():
    description = described("N x y", "1 <= x <= N <= 10^9;1 <= y <= 99")
    text = shrunk(description, "1000000000 1 99\n", lambda v: v["N"] == 10**9, tries=300)
    assert text == "1000000000 1 1\n"


def test_a_row_is_traded_for_a_column_if_that_takes_fewer_cells():
    text = shrunk(SHAPES[a_maze], "4 4\n####\n#.O#\n#RB#\n####\n", lambda v: True)
    assert text == "3 5\n#####\n#ORB#\n#####\n"


def test_a_long_input_that_needs_many_large_values_is_cut_in_few_tries():
    text = lines([4000], [10**9] * 4000)
    result = shrunk(SHAPES[an_array], text, lambda v: sum(v["A"]) > 1234 * 10**9, tries=60)
    assert result.startswith("1235\n")


@pytest.mark.parametrize("text", ["", "2\n1\n", "0\n\n", "1\nx\n"])
def test_an_invalid_input_has_no_steps(text):
    assert not list(smaller(SHAPES[an_array], text))


def test_the_grids_of_the_last_test_are_drawn():
    text = "2\n2 1\n1 2\n3 4\n2 1\n5 6\n7 8\n"
    assert grids_of(SHAPES[some_squares], text) == [("G", [["5", "6"], ["7", "8"]])]
    assert grids_of(SHAPES[some_squares], "2\n") == []


def test_steps_without_a_layout_drop_lines_words_and_letters_and_lower_numbers():
    steps = set(text_steps(b"2 ab\n70\n"))
    assert {b"70\n", b"ab\n70\n", b"2 a\n70\n", b"2 ab\n35\n"} <= steps


def test_a_fixed_number_of_pairs_stays_though_they_look_like_edges():
    description = described("N;repeat 3:;    a b", "0 <= N <= 9;0 <= a, b <= 9")
    steps = list(smaller(description, lines([3], [1, 2], [2, 3], [1, 3])))
    assert steps and all(step.count("\n") == 4 for step in steps)
