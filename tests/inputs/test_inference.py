"""Descriptions that are inferred from samples, and from many generated inputs."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import judge, write
from judge._inputs.generate.generation import check_feasible
from judge._inputs.infer.samples.drafts import draft, obeyed_by
from judge._inputs.language.parser import parse
from judge._inputs.text.validation import validate
from judge._model.errors import InputError


def lines(text):
    return text.replace("/", "\n") + "\n"


def layout_of(text):
    return text.split("\nwhere")[0].replace("    ", ">").replace("\n", "/")


def constraints_of(text):
    return [line.split("  #")[0].strip() for line in text.split("where\n")[1].splitlines()]


def accepts(text, data):
    try:
        validate(parse(text), data)
    except InputError:
        return False
    return True


@pytest.mark.parametrize(
    ("samples", "layout"),
    [
        (["12 34"], "N M"),
        (["3/5 1 4"], "N/A[N]"),
        (["4/5 1 4", "2/7"], "N/A[N - 1]"),
        (["3/5 1 4 1 5 9"], "N/A[2*N]"),
        (["3/5 1 4 1 5 9 2 6", "1/4 4"], "N/A[2^N]"),
        (["2/1 2/3 4"], "N/repeat N:/>a b"),
        (["3 3/1 2/2 3/1 3"], "N M/repeat M:/>a b"),
        (["2 4/1 0 0 7/3 3 0 1"], "N M/G[N][M]"),
        (["2 4/#..#/.#.."], "N M/G[N][M]"),
        (["3/010/110/001"], "N/G[N][N]"),
        (["3/2 7 8/0/4 1 1 2 9"], "N/repeat N:/>M A[M]"),
        (["2/3/9 8 7/4/1 1 5 6"], "T/repeat T:/>N/>A[N]"),
        (["2/3 2/1 2/1 3/4 3/1 2/1 3/2 4"], "T/repeat T:/>N M/>repeat M:/>>a b"),
        (["41 52/33 64/75 16/87 98/50 50"], "repeat until end:/>a b"),
        (["3/9 8 7/4/1 1 5 6/0"], 'repeat until "0":/>N/>A[N]'),
        (["4/push 17/pop/push 2/top"], 'N/repeat N:/>one of:/>>"pop"/>>"push" a/>>"top"'),
        (["4/7/3 8/8 1 0/2 7 4 4"], "N/repeat N:/>a A[index(a)]"),
        (["2/ann 3.5/robert 10.25"], "N/repeat N:/>S a"),
        (["the quick brown fox jumps over it"], "S"),
    ],
)
def test_a_draft_has_the_layout_and_accepts_its_samples(samples, layout):
    samples = [lines(sample) for sample in samples]
    text = draft(samples)
    assert layout_of(text) == layout
    assert all(accepts(text, sample) for sample in samples)
    assert all(line.endswith("# guess") for line in text.split("where\n")[1].splitlines())


@pytest.mark.parametrize(
    ("sample", "wanted"),
    [
        ("5/31 4 15 92 65", ["2 <= N <= 10", "1 <= A <= 100"]),
        ("5/3 1 4 5 2", ["1 <= A <= N", "permutation(A)"]),
        ("5/1 2/1 3/3 4/5 3", ["1 <= a, b <= N", "tree(N, a, b)"]),
        ("4 5/#####/#R..#/#.#O#/#####", ['border(G) == "#"', 'count(G, "R") == 1']),
    ],
)
def test_a_draft_notes_what_the_sample_suggests(sample, wanted):
    assert set(wanted) <= set(constraints_of(draft([lines(sample)])))


def test_a_short_list_is_not_taken_to_be_sorted_or_distinct():
    assert accepts(draft([lines("3/10 40 70")]), lines("3/70 10 10"))


def many(make):
    rng = random.Random(1)
    return [lines(make(rng)) for _ in range(60)]


def spaced(values):
    return " ".join(map(str, values))


def sorted_evens(rng):
    n = rng.randint(3, 8)
    return f"{n} {rng.randint(1, n)}/{spaced(sorted(rng.sample(range(2, 42, 2), n)))}"


def graph(rng):
    n = rng.randint(3, 7)
    edges = {(rng.randint(1, v - 1), v) for v in [*range(2, n + 1), n, n, 3]}
    return "/".join([f"{n} {len(edges)}", *(spaced(rng.sample(edge, 2)) for edge in sorted(edges))])


def words_of_ab(rng):
    words = ["".join(rng.choices("ab", k=rng.randint(1, 9))) for _ in range(rng.randint(5, 9))]
    return "/".join([str(len(words)), *words])


@pytest.mark.parametrize(
    ("make", "obeying", "breaking"),
    [
        (
            sorted_evens,
            "3 3/2 4 6",
            ["3 4/2 4 6", "3 3/2 2 6", "3 3/4 2 6", "3 3/2 4 7", "2 1/2 4", "3 3/2 4 42"],
        ),
        (graph, "3 2/1 2/3 1", ["3 2/1 2/4 1", "3 3/1 2/2 1/1 3", "4 3/1 2/2 3/1 3"]),
        (words_of_ab, "1/a", ["1/c", "0"]),
    ],
)
def test_the_tightest_description_keeps_what_all_inputs_obey(make, obeying, breaking):
    inputs = many(make)
    text = obeyed_by(inputs)
    assert all(accepts(text, each) for each in [*inputs, lines(obeying)])
    assert [each for each in breaking if accepts(text, lines(each))] == []


def test_a_loose_description_keeps_only_the_layout():
    text = obeyed_by(many(sorted_evens), loose=True)
    assert accepts(text, lines("2 5/1 0"))
    assert not accepts(text, lines("2 1/2 4 6"))


def test_one_odd_input_among_many_changes_the_layout():
    inputs = [lines(f"2/{n} {n}") for n in range(40)] + [lines(f"500/{spaced(range(500))}")]
    assert layout_of(obeyed_by(inputs)) == "N/A[N]"


WORDS = st.sampled_from(["0", "1", "2", "3", "-1", "07", "1.5", "ab", '"', "\\", "#", "a-z", "가"])
INPUTS = st.lists(st.lists(WORDS, min_size=1, max_size=4).map(spaced), min_size=1, max_size=5)


@settings(max_examples=30)
@given(st.lists(INPUTS.map("\n".join), min_size=1, max_size=2))
def test_any_visible_text_gets_a_description_that_accepts_it(samples):
    drafted = draft(samples)
    check_feasible(parse(drafted))
    for text in filter(None, (drafted, obeyed_by(samples))):
        assert all(accepts(text, sample) for sample in samples)


def test_numbers_with_no_layout_are_flagged_in_a_draft_and_not_shrunk_as_text():
    samples = ["50 61 72\n", "83\n", "94 55\n"]
    assert draft(samples).startswith("# No layout was found")
    assert obeyed_by(samples) is None


def test_infer_reads_files_and_folders(tmp_path):
    write(tmp_path / "samples" / "input1.txt", "2\r\n5 6\r\n")
    write(tmp_path / "samples" / "output1.txt", "11\n")
    other = write(tmp_path / "other.txt", "4\n1 700 3 3\n")
    text = judge("infer", tmp_path / "samples", other, status=0).stdout
    assert layout_of(text) == "N/A[N]"
    assert "1 <= A <= 1000" in text


@pytest.mark.parametrize(
    ("data", "cause"), [(None, "no such file"), ("\n", "are empty"), ("a\x01\n", "no description")]
)
def test_infer_refuses_what_it_cannot_describe(tmp_path, data, cause):
    if data is not None:
        write(tmp_path / "1.in", data)
    assert cause in spaced(judge("infer", tmp_path / "1.in", status=2).stderr.split())
