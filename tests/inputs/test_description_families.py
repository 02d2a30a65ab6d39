"""Tests the inputs that are made from descriptions."""

from collections import Counter
from functools import cache
from hashlib import sha256

import pytest

from descriptions import DESCRIPTIONS, TREE, described
from judge._inputs.analysis.derivation import bounds_of
from judge._inputs.generate import generation
from judge._inputs.generate.allowance import RedrawAllowance
from judge._inputs.generate.generation import (
    LARGE_FAMILIES,
    check_feasible,
    families_of,
    generate,
)
from judge._inputs.language.parser import parse
from judge._inputs.text.validation import valid_values, validate
from judge._model.rng import Rng

parsed = cache(parse)
ARRAY = described("N / A[N]", "1 <= N <= 300", "-10^9 <= A <= 10^9")
SMALL_TREE = described(TREE, "1 <= N <= 100", "tree(N, u, v)")
WALLED = described("N M / G[N][M]", "3 <= N, M <= 21", 'G in ".#"', 'border(G) == "#"')


def drawn(text, family, size=100, index=0):
    """Gives the values of a generated input, which has to be valid."""
    description = parsed(text)
    return valid_values(description, generate(description, family, Rng(family, index), size))


@cache
def inputs_of(name):
    """Makes a few inputs of each family of a shared description."""
    description = parsed(DESCRIPTIONS[name])
    check_feasible(description)
    return [
        generate(description, family, Rng(family, index), size)
        for family in families_of(description)
        for index, size in enumerate((1, 9, 25, 45))
    ]


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_whatever_is_generated_is_valid_and_clean(name):
    inputs = inputs_of(name)
    assert [validate(parsed(DESCRIPTIONS[name]), text) for text in inputs] == inputs
    assert len(set(inputs)) > len(inputs) // 2


def test_the_same_seed_gives_the_same_bytes():
    inputs = [text for name in ("marbles", "tests", "weighted graph") for text in inputs_of(name)]
    inputs += [*inputs_of("circle"), generate(parsed(DESCRIPTIONS["tree"]), "path", Rng(1), 93)]
    assert sha256("".join(inputs).encode()).hexdigest()[:16] == "56ef1cd0c498f53c"


def test_only_families_that_make_sense_are_offered():
    plain = ["small", "random", "lowest", "largest", "near-largest", "extremes", "corners"]
    assert families_of(parsed(DESCRIPTIONS["two numbers"])) == plain
    assert families_of(parsed(SMALL_TREE)) == [*plain, "path", "star", "caterpillar"]
    offered = {family for text in DESCRIPTIONS.values() for family in families_of(parsed(text))}
    assert offered == {"small", *LARGE_FAMILIES}


def test_arrays_are_what_their_families_are_named():
    array = {family: drawn(ARRAY, family)["A"] for family in families_of(parsed(ARRAY))}
    assert array["largest"] == [10**9] * 300
    assert array["lowest"] == [-(10**9)] * 300
    assert set(array["extremes"]) == {-(10**9), 10**9}
    assert min(array["near-largest"]) > 0.97 * 10**9 and len(set(array["near-largest"])) > 290
    assert array["sorted"] == sorted(set(array["sorted"]))
    assert array["reversed"] == sorted(set(array["reversed"]), reverse=True)
    assert len(set(array["all-equal"])) == 1 < len(set(array["few-values"])) <= 3
    assert len(array["small"]) <= 8 and max(map(abs, array["small"])) <= 8


def test_corners_put_every_bound_at_each_end():
    text = described("N K", "1 <= N <= 50", "-7 <= K <= 10^9")
    corners = {tuple(drawn(text, "corners", index=index).values()) for index in range(16)}
    assert corners == {(1, -7), (1, 10**9), (50, -7), (50, 10**9)}


def test_trees_are_what_their_families_are_named():
    def degrees(family, without_leaves=False):
        tree = drawn(SMALL_TREE, family)
        found = Counter(tree["u"] + tree["v"])
        edges = zip(tree["u"], tree["v"], strict=True)
        inner = Counter(end for edge in edges if min(map(found.get, edge)) > 1 for end in edge)
        return (inner if without_leaves else found).values()

    assert max(degrees("path")) == 2
    assert max(degrees("star")) == 99
    assert max(degrees("caterpillar", without_leaves=True)) == 2 < max(degrees("caterpillar"))


def test_grids_are_what_their_families_are_named():
    def floor(family):
        rows = drawn(WALLED, family)["G"]
        return {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "."}

    assert len(floor("sparse")) > 0.8 * 19 * 19
    assert len(floor("full")) < 0.2 * 19 * 19
    maze = floor("maze")
    passages = sum(((r + 1, c) in maze) + ((r, c + 1) in maze) for r, c in maze)
    assert passages == len(maze) - 1 > 150


def test_many_tiny_tests_stand_against_one_huge_one():
    text = described(
        "T / repeat T: /   N /   A[N]",
        *("1 <= T <= 100", "1 <= N <= 2000", "0 <= A <= 9", "sum(N) <= 2000"),
    )
    assert drawn(text, "largest")["N"] == [2000]
    lengths = [drawn(text, "many-tests", index=index)["N"] for index in range(6)]
    assert {len(each) for each in lengths} == {100}
    assert min(map(max, lengths)) <= 4 and max(map(max, lengths)) > 1500


def test_bounds_that_exclude_each_other_are_reached_in_turn():
    text = described("N M / G[N][M]", "1 <= N, M <= 400", "N*M <= 400", "0 <= G <= 1")
    shapes = [drawn(text, "largest", index=index) for index in range(3)]
    assert {(each["N"], each["M"]) for each in shapes} == {(20, 20), (400, 1), (1, 400)}


@pytest.mark.parametrize(
    ("constraints", "bounds"),
    [
        (["1 <= K < N <= 2*10^5"], {"N": (2, 200000), "K": (1, 199999)}),
        (["1 <= N <= 50", "N <= K <= N*(N-1)/2"], {"N": (3, 50), "K": (3, 1225)}),
        (["2 <= N, K", "N*K <= 10^6"], {"N": (2, 500000), "K": (2, 500000)}),
        (["0 <= N <= 500", "1 <= K <= min(N, 100)"], {"N": (1, 500), "K": (1, 100)}),
        (["0 <= N", "N*N <= 99", "|K - N| <= 1"], {"N": (0, 9), "K": (-1, 10)}),
    ],
)
def test_bounds_follow_through_chains_and_are_reached(constraints, bounds):
    text = described("N K", *constraints)
    assert bounds_of(parsed(text)) == bounds
    assert drawn(text, "largest")["N"] == bounds["N"][1]
    assert drawn(text, "lowest")["N"] == bounds["N"][0]


@pytest.mark.parametrize(
    ("text", "name", "length"),
    [
        (described("N / A[N]", "1 <= N <= 10^6", "1 <= A <= 3000", "distinct(A)"), "A", 3000),
        (described("N / A[N]", "1 <= N <= 3000", "1 <= A <= 10^9", "A % 10 != A % 7"), "A", 3000),
        (described("N / A[N]", "1 <= N <= 3000", "1 <= A <= 10^6", "prime(A)"), "A", 3000),
        (described("N / A[N]", "1 <= N <= 3000", "1 <= A <= 9", "sum(A) == 5000"), "A", 3000),
        (DESCRIPTIONS["directed graph"], "u", 9900),
        (DESCRIPTIONS["points"].replace("300", "40"), "x", 1600),
    ],
)
def test_tight_constraints_do_not_keep_an_input_from_its_full_size(text, name, length):
    assert len(drawn(text, "largest")[name]) == length


@pytest.fixture
def allowances(monkeypatch):
    """Collects the allowance of each input that is drawn."""
    made = []

    def recorded():
        made.append(RedrawAllowance())
        return made[-1]

    monkeypatch.setattr(generation, "RedrawAllowance", recorded)
    return made


@pytest.mark.parametrize(
    ("conditions", "right"),
    [
        (["A % 2 == 0"], range(2, 3001, 2)),
        (["7 == A % 100"], range(7, 3001, 100)),
        (["A % 3 != 1"], [a for a in range(1, 3001) if a % 3 != 1]),
        (["A % 2 != 0", "A % 3 != 0"], [a for a in range(1, 3001) if a % 2 and a % 3]),
        (["A % 10 == 3", "A % 7 == 2"], range(23, 3001, 70)),
        (["K == 6", "A % K == 0"], range(6, 3001, 6)),
    ],
)
def test_distinct_values_with_a_remainder_are_built(conditions, right, allowances):
    bounds = "1 <= N <= 3000", "1 <= K <= 9", "1 <= A <= 3000", "distinct(A)"
    values = drawn(described("N K / A[N]", *bounds, *conditions), "largest")
    assert sorted(values["A"]) == list(right)
    assert [each.spent for each in allowances] == [0]


@pytest.mark.parametrize("family", ["random", "largest", "lowest", "extremes", "sorted"])
@pytest.mark.parametrize(
    "condition",
    ["B % K == 0", "B % K == K - 1", "B % K != 0", "B % A == 0", "B % A != 1", "B % 997 == 5"],
)
def test_a_remainder_by_earlier_values_is_built(condition, family, allowances):
    bounds = "200 <= N <= 300", "2 <= K, A <= 10^4", "-10^6 <= B <= 10^9"
    values = drawn(described("N K / A[N] / B[N]", *bounds, condition), family)
    assert len(set(values["B"])) > 100 or family not in ("random", "sorted")
    assert [each.spent for each in allowances] == [0]


def test_a_divisor_leaves_room_for_a_multiple():
    text = described("K X", "1 <= K <= 10^9", "1 <= X <= 100", "X % K == 0")
    assert drawn(text, "largest") == {"K": 100, "X": 100}


def test_a_condition_that_cannot_be_built_gives_a_smaller_input_for_bounded_work(allowances):
    bounds = "1 <= N <= 20000", "1 <= A <= 20000", "distinct(A)"
    values = drawn(described("N / A[N]", *bounds, "gcd(A, 6) == 1"), "largest")
    assert 1000 < values["N"] < 20000
    assert 1_000_000 < sum(each.spent for each in allowances) < 3_000_000
