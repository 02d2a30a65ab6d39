"""Tests how descriptions are parsed, refused and held against inputs."""

import re

import pytest

from descriptions import DESCRIPTIONS, EDGES, described
from judge._inputs.analysis.derivation import bounds_of
from judge._inputs.generate.generation import check_feasible, families_of, generate
from judge._inputs.language.parser import parse
from judge._inputs.text.validation import validate
from judge._model.errors import InputError
from judge._model.rng import Rng

PIECES = (
    *("N", "M", "A", "G", "u", "v", "0", "1", "-1", "2.5", "10^18", "9^9^9", "<", "<=", "==", "!="),
    *("+", "-", "*", "/", "%", "^", "(", ")", "[", "]", ",", ":", "|", '"', '"a"', "\n", "\n  "),
    *("in", "or", "not", "repeat", "where", "sum", "min", "len", "count", "distinct", "\0", "가"),
)


def refusal(text):
    """Gives the complaint about a bad description."""
    with pytest.raises(InputError) as caught:
        check_feasible(parse(text))
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (described("N", "1 <= n <= 5"), "line 3: unknown name 'n'. Did you mean 'N'?"),
        (described("A[N]", "1 <= A <= 5"), "line 1: unknown name 'N'"),
        (described("A[3]", "distict(A)"), "line 3: unknown function 'distict'. Did you mean"),
        (described("N / A[N]", "1 <= N <= 5", "1 <= A"), "line 2: A has no upper bound. After"),
        (described("N / A[N]", "N <= 5", "1 <= A <= 5"), "line 1: N has no lower bound. After"),
        (described("S", 'S in "ab"'), "add one as in: 1 <= len(S) <= 100"),
        (described("N", "1 <= N <= 5", "N > 7"), "line 4: nothing meets N > 7 together"),
        (described("A[9]", "1 <= A <= 8", "distinct(A)"), "line 4: nothing meets distinct(A)"),
        (described("A[9]", "1 <= A <= 8", "sum(A) <= 8"), "nothing meets sum(A) <= 8"),
        (described("p", "24 <= p <= 28", "prime(p)"), "line 4: no input was found that meets"),
        (described("a b", "1 <= a, b <= 10^9", "a*a == 2*b*b"), "line 4: no input was found"),
        (described("a b", "1 <= a, b <= 10^9", "a < b", "b < a"), "together with the other"),
        (
            described(EDGES, "N == 4", "M == 7", "1 <= u, v <= N", "simple(u, v)"),
            "line 8: nothing meets simple(u, v)",
        ),
        (described("N / A[N]", "1 <= N <= 10^9", "0 <= A <= 1"), "line 2: A can take more than"),
        (described("N / G[N][N]", "1 <= N <= 10^5", 'G in "01"'), "the 64 MB that an input may"),
        (described("N", "1 <= N <= 9^9^9"), "line 3: a number is too large to compute"),
        (described("N", "1 <= N <= 1e99999"), "line 3: a number is too large to compute"),
        (described("N K", "1 <= N <= 10^9", "1 <= K <= 2^N"), "line 4: a number is too large"),
        (described("N", "1 <= N <= 5/0"), "line 3: it divides by zero"),
        (described("N", f"N < {'(' * 50}1{')' * 50}"), "line 3: it is nested too deeply"),
        (described("N", '__import__("os")'), "line 3: unknown function '__import__'"),
        ("N\n1 <= N <= 5\n", "line 2: expected a name, not '<='"),
        ("T\nrepeat T:\nN\n", "line 2: no lines are indented beneath it"),
        ("", "line 1: it has no lines of input"),
    ],
)
def test_a_bad_description_is_refused_with_its_line_and_cause(text, complaint):
    assert complaint in refusal(text)


def mutated(rng):
    """Changes a few tokens of a shared description."""
    tokens = re.findall(r'"[^"\n]*"|\w+|[<>=!]=|\s+|.', rng.choice(list(DESCRIPTIONS.values())))
    for _ in range(rng.between(1, 2)):
        place = rng.below(len(tokens))
        alike = [each for each in (*tokens, *PIECES) if each.isalnum() == tokens[place].isalnum()]
        tokens[place : place + rng.below(4) // 3 + 1] = [rng.choice(alike)]
    return "".join(tokens)


def is_usable(text, rng):
    """Says whether a text is a description, after checking its inputs or else its refusal."""
    try:
        description = parse(text)
        check_feasible(description)
    except InputError as error:
        assert 1 <= error.line <= text.count("\n") + 1, text
        return False
    for family in rng.shuffled(families_of(description))[:3]:
        validate(description, generate(description, family, rng, rng.between(1, 30)))
    return True


def test_any_text_gives_valid_inputs_or_a_located_error():
    rng = Rng("descriptions")
    usable = [is_usable(mutated(rng), rng) for _ in range(400)]
    assert 10 < sum(usable) < 390
    for _ in range(200):
        noise = " ".join(rng.choice(PIECES) for _ in range(rng.between(1, 8)))
        is_usable(rng.choice(("", "N M\nA[N]\nwhere\n")) + noise, rng)


@pytest.mark.parametrize(
    "pasted",
    [
        "1 \u2264 A_i \u2264 2\u00d710^5",
        "1 <= A[i] <= 200,000",
        "1 <= Ai <= 2e5",
        r"$1 \le A_{i} \le 2 \times 10^{5}$",
        "0 < A\u1d62 \u2266 2\u00b710\u2075",
        "200 000 >= A >= 1",
        "\uff11\u3000\uff1c\uff1d\u00a0\uff21 <= 2*10**5\u200b  # as in the statement",
    ],
)
def test_notation_may_be_pasted_from_a_statement(pasted):
    description = parse(described("N / A_1 A_2 ... A_N", "1 <= N <= 9", pasted))
    assert bounds_of(description)["A"] == (1, 200000)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text.rstrip(),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace(" ", "\u3000").replace("\n", " \n\n"),
    ],
)
def test_it_does_not_matter_how_a_description_or_an_input_was_saved(saved):
    text = "2\n2 1\n4 5\n1 1\n-3\n"
    assert validate(parse(saved(DESCRIPTIONS["tests"])), saved(text)) == text


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("numbers", "2 3\n1 2", "line 1: K = 3, N = 2 breaks 1 <= K <= N <= 200000"),
        ("numbers", "2 1\n\n1 2000000000", "line 3: A[1] = 2000000000 breaks -10^9 <= A <= 10^9"),
        ("numbers", "2 1\n1 2 3", "line 2: the line 'A[N]' should have 2 values, not 3"),
        ("numbers", "2 1\n1 02", "line 2: A should be a whole number, not '02'"),
        ("numbers", "1 1\n1\n1", "line 3: the input goes on after its last line"),
        ("numbers", "999999999 1\n1", "line 1: N = 999999999 breaks 1 <= K <= N <= 200000"),
        ("tests", "2\n1 1\n7\n3 1\n4 5 4", "line 5: A[2] = 4 breaks distinct(A)"),
        ("marbles", "3 5\n#####\n.ORB#\n#####", "line 3: G[1][0] = '.' breaks border(G) == \"#\""),
        ("marbles", "3 5\n#####\n#ORR#\n#####", "line 4: count(G, 'R') = 2 breaks count(G, \"R\")"),
        ("tree", "4\n1 2\n2 1\n3 4", "line 3: N = 4, u = 2, v = 1 breaks tree(N, u, v)"),
        ("tree", "3\n1 2\n", "line 3: the input ends before the line 'u v'"),
        ("weighted graph", "3 2\n1 2 5\n2 1 1", "line 3: u = 2, v = 1 breaks simple(u, v)"),
        ("weighted graph", "4 3\n1 2 5\n2 3 1\n1 3 1", "line 4: N = 4 breaks connected(N, u, v)"),
        ("queries", "2\npop\npush 0", "line 3: x = 0 breaks 1 <= x <= 10^9"),
        ("queries", "1\npeek", "line 2: expected push, pop, add, not 'peek'"),
        ("circle", "1\n0.9 0.5", "line 2: x = 0.9, y = 0.5 breaks x*x + y*y <= 1"),
        ("words", "2\nab\nab", "line 3: S = 'ab' breaks distinct(S)"),
    ],
)
def test_a_complaint_names_the_line_the_value_and_the_constraint(name, text, complaint):
    with pytest.raises(InputError) as caught:
        validate(parse(DESCRIPTIONS[name]), text)
    assert str(caught.value).startswith(complaint)


@pytest.mark.parametrize(
    ("name", "valid", "invalid", "line"),
    [
        ("orders", "3 3/2 1/3 1/2 3", "3 3/2 1/1 3/3 2", 4),
        ("roads", "3 3/.X./.X./...", "3 3/XX./.XX/XXX", 3),
    ],
)
def test_cycles_and_cut_off_cells_are_refused(name, valid, invalid, line):
    description = parse(DESCRIPTIONS[name])
    assert validate(description, valid.replace("/", "\n"))
    with pytest.raises(InputError) as refusal:
        validate(description, invalid.replace("/", "\n"))
    assert refusal.value.line == line


PAIR = "N\nA[N]\nB[N]\nG[N][N]\nwhere\n 1 <= N <= 5\n 1 <= A, B, G <= 9\n "


@pytest.mark.parametrize(
    "line",
    ["A_i ≤ B_j", "A[i] != A[j]", "Ai + Bj <= 9", "G_{i,j} == G_{j,i}", "|A_i - A_j| <= 3"],
)
def test_a_rule_about_every_pair_is_refused(line):
    assert "different indexes" in refusal(PAIR + line)


@pytest.mark.parametrize(
    "line", ["A_i ≤ B_i", "1 ≤ A_i, B_j ≤ 8", "max(A_i) <= B_j", "A_i <= G_ij"]
)
def test_indexes_that_can_mean_one_thing_are_read(line):
    assert len(parse(PAIR + line).constraints) > len(parse(PAIR).constraints)


@pytest.mark.parametrize("bound", ["100.000", "1.000.000", "2.500"])
def test_a_dot_that_may_mark_thousands_is_refused(bound):
    assert "whole number or a real one" in refusal(f"x\nwhere\n 1 <= x <= {bound}")
    assert parse("x\nwhere\n 0.001 <= x <= 100.000").variables["x"].kind == "real"


@pytest.mark.parametrize("line", ["a1,a2,…,an", "a_1, a_2, a_3, ..., a_n", "a_1 ... a_n"])
def test_an_array_is_read_as_a_statement_lists_it(line):
    assert parse(f"n\n{line}\nwhere\n 1≤n≤50\n 1≤ai≤100").variables["a"].dimensions == 1
