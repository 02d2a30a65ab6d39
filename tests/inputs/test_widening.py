"""Tests that a description is taken to the bounds that a validator has."""

import re
from dataclasses import dataclass

import pytest

from judge._inputs.analysis.derivation import bounds_of
from judge._inputs.generate.generation import families_of, generate
from judge._inputs.infer.samples.drafts import guess_of
from judge._inputs.infer.samples.guess import Fit
from judge._inputs.infer.samples.matching import Sample
from judge._inputs.infer.samples.search import table_of
from judge._inputs.infer.validator.complaints import Validator
from judge._inputs.infer.validator.growth import within_reason
from judge._inputs.infer.validator.thresholds import highest
from judge._inputs.infer.validator.trials import Proposal, Trials
from judge._inputs.infer.validator.widening import widened
from judge._inputs.language.parser import parse
from judge._inputs.language.syntax import named
from judge._model.budget import Budget
from judge._model.rng import Rng


class Refused(Exception):
    pass


class Source:
    """Reads an input for a validator, which complains as testlib does, in prose, or not at all."""

    def __init__(self, text, manner):
        self.words, self.manner = iter(text.split()), manner

    def need(self, condition, complaint):
        if not condition:
            raise Refused("" if self.manner == "silent" else complaint)

    def word(self, name, pattern=r"\S+"):
        word = next(self.words, None)
        self.need(word, "FAIL Unexpected end of file")
        stated = f'equals to "{word[:20]}", doesn\'t correspond to pattern "{pattern}"'
        self.need(
            re.fullmatch(pattern, word),
            f"FAIL Token [name={name}] {stated}" if self.manner == "testlib" else f"bad {name}",
        )
        return word

    def whole(self, name, low, high):
        word = self.word(name)
        self.need(re.fullmatch(r"-?\d+", word), "FAIL Expected integer")
        if not low <= int(word) <= high:
            ends = f"[{low}, {high}]".replace("1000000000]", "10^9]")
            stated = f"FAIL Integer [name={name}] equals to {word}, violates the range {ends}"
            self.need(False, stated if self.manner == "testlib" else f"{name} is out of range")
        return int(word)


@dataclass
class Problem:
    habits: str  # describes what its generators make
    check: object
    manner: str = "testlib"

    def complaint(self, text):
        source = Source(text, self.manner)
        try:
            self.check(source)
            source.need(next(source.words, None) is None, "FAIL Expected EOF")
        except Refused as refusal:
            return str(refusal)
        return None

    def inputs(self):
        habits = parse(self.habits)
        inputs = [generate(habits, "random", Rng("habit", index), 100) for index in range(25)]
        assert not any(self.complaint(text) is not None for text in inputs)
        return inputs

    def widened(self):
        """Gives the description, having seen that the validator accepts what it makes."""
        text = widened(self.inputs(), Validator(self.complaint, Budget()))
        description = parse(text)
        asked = [(family, 30) for family in families_of(description)] + [("largest", 100)]
        for family, size in asked:
            assert self.complaint(generate(description, family, Rng(family), size)) is None, text
        return text


def ranges(text):
    return list(bounds_of(parse(text)).values())


def array(source):
    count = source.whole("n", 1, 300)
    source.whole("k", 1, count)
    for _ in range(count):
        source.whole("a", -1234, 10**9)


ARRAY = "N K\nA[N]\nwhere\n 1 <= K <= N <= 8\n 1 <= A <= 30\n sorted(A)\n distinct(A)"


@pytest.mark.parametrize("manner", ["testlib", "prose", "silent"])
def test_finds_the_bounds_and_drops_the_habits(manner):
    text = Problem(ARRAY, array, manner).widened()
    assert ranges(text) == [(1, 300), (1, 300), (-1234, 10**9)]
    assert "sorted" not in text and "distinct" not in text


def test_keeps_a_rule_that_is_enforced():
    def check(source):
        count = source.whole("n", 1, 200)
        source.whole("k", 1, count)
        values = [source.whole("a", 1, 10**18) for _ in range(count)]
        source.need(len(set(values)) == count, "FAIL a value is there twice")

    text = Problem(ARRAY, check).widened()
    assert "distinct(A)" in text and "sorted" not in text
    assert ranges(text)[2] == (1, 10**18)


def test_finds_a_bound_that_small_inputs_hide_behind_a_formula():
    def check(source):
        vertices = source.whole("n", 2, 100)
        count = source.whole("m", 1, min(400, vertices * (vertices - 1) // 2))
        edges = {frozenset(source.whole(end, 1, vertices) for end in "uv") for _ in range(count)}
        source.need(len(edges) == count and set(map(len, edges)) == {2}, "FAIL not simple")

    habits = (
        "N M\nrepeat M:\n u v\nwhere\n 2 <= N <= 9\n 1 <= M <= 12\n 1 <= u, v <= N\n simple(u, v)"
    )
    assert ranges(Problem(habits, check).widened())[:2] == [(2, 100), (1, 400)]


@pytest.mark.parametrize("manner", ["testlib", "silent"])
def test_finds_a_bound_on_the_sum_over_tests(manner):
    def check(source):
        total = 0
        for _ in range(source.whole("t", 1, 20)):
            total += (count := source.whole("n", 1, 500))
            source.need(total <= 700, "FAIL the sum of n exceeds 700")
            for _ in range(count):
                source.whole("a", 1, 100)

    habits = "T\nrepeat T:\n N\n A[N]\nwhere\n 1 <= T <= 4\n 1 <= N <= 6\n 1 <= A <= 20"
    text = Problem(habits, check, manner).widened()
    assert "sum(N) <= 700" in text
    assert ranges(text)[1] == (1, 500)


def test_finds_a_bound_on_the_cells_of_a_grid_and_its_letters():
    def check(source):
        height, width = source.whole("h", 1, 900), source.whole("w", 1, 900)
        source.need(height * width <= 2000, f"FAIL h*w is {height * width}, more than 2,000")
        for _ in range(height):
            source.need(len(source.word("row", "[a-e]+")) == width, "FAIL a row's length")

    text = Problem('N M\nG[N][M]\nwhere\n 1 <= N, M <= 6\n G in "ab"', check).widened()
    assert "N*M <= 2000" in text and '"abcde"' in text


@pytest.mark.parametrize("manner", ["testlib", "prose"])
def test_finds_the_length_of_a_word(manner):
    habits = 'S\nwhere\n S in "a-z"\n 1 <= len(S) <= 9'
    text = Problem(habits, lambda source: source.word("s", "[a-z]{1,2500}"), manner).widened()
    assert "1 <= len(S) <= 2500" in text


def test_gives_each_kind_of_query_its_own_ranges():
    def check(source):
        size = source.whole("n", 1, 200)
        for _ in range(source.whole("q", 1, 150)):
            is_update = source.whole("kind", 1, 2) == 1
            source.whole("x", 1, 10**9 if is_update else size)

    habits = "N Q\nrepeat Q:\n k x\nwhere\n 1 <= N, Q <= 9\n 1 <= k <= 2\n 1 <= x <= N"
    text = Problem(habits, check).widened()
    assert "one of:" in text and (1, 10**9) in ranges(text)


def test_caps_a_count_of_tests_that_has_no_real_bound():
    def check(source):
        for _ in range(source.whole("t", 1, 10**9)):
            source.whole("x", 0, 50)

    text = Problem("T\nrepeat T:\n x\nwhere\n 1 <= T <= 5\n 0 <= x <= 9", check).widened()
    assert ranges(text) == [(1, 100), (0, 50)]


def test_keeps_to_the_inputs_when_there_is_no_time():
    problem = Problem(ARRAY, array)
    budget = Budget(-1)
    validator = Validator(problem.complaint, budget)
    assert ranges(widened(problem.inputs(), validator))[0][1] <= 8
    assert budget.is_cut_short


@pytest.mark.parametrize("inputs", [[], ["", "\n"]])
def test_gives_nothing_without_a_layout(inputs):
    assert widened(inputs, Validator(lambda text: None, Budget())) is None


@pytest.mark.parametrize("bound", [3, 4, 99, 100, 101, 1234, 300_000, 2**31 - 1, 10**12])
def test_climbs_to_any_bound_in_few_questions(bound):
    asked = []
    assert highest(3, 10**12, lambda number: asked.append(number) or number <= bound) == bound
    assert len(asked) < 100


def test_finds_a_bound_that_follows_the_place_in_an_array():
    def check(source):
        for child in range(2, source.whole("n", 2, 400) + 1):
            source.whole("parent", 1, child - 1)

    habits = "N\nP[N - 1]\nwhere\n 2 <= N <= 9\n 1 <= P <= index(P) + 1"
    assert "1 <= A <= index(A) + 1" in Problem(habits, check).widened()


def test_finds_a_multiple_of_a_count_and_a_total_that_has_to_fit_32_bits():
    def check(source):
        count = source.whole("n", 1, 100)
        source.whole("budget", 1000 * count, 5000 * count)
        total = sum(source.whole("a", 1, 10**9) for _ in range(count))
        source.need(total < 2**31, "FAIL the total exceeds 2147483647")

    habits = "N X\nA[N]\nwhere\n 1 <= N <= 9\n 1000*N <= X <= 5000*N\n 1 <= A <= 50"
    text = Problem(habits, check).widened()
    assert "1000*N <= M <= 5000*N" in text and "sum(A) <= 2147483647" in text


def test_caps_a_count_of_words_that_would_be_slow_to_draw():
    def check(source):
        for _ in range(source.whole("n", 1, 10**6)):
            source.word("name", "[a-z]{1,5}")

    problem = Problem(
        'N\nrepeat N:\n S\nwhere\n 1 <= N <= 9\n S in "a-z"\n 1 <= len(S) <= 5', check
    )
    validator = Validator(problem.complaint, Budget())
    wide = Proposal(guess_of(table_of(list(map(Sample, problem.inputs()))), Fit.TIGHT))
    trials = Trials(wide.description, problem.inputs(), validator)
    count = named("N")
    assert within_reason(wide.with_tops({count: 10**6}), trials).tops == {count: 10**5}
