"""Tests that any bytes give a board, YAML or a located error, whatever the typing habits."""

import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import write
from judge._files import yamlfile
from judge._files.decoding import decode, typed_data, typed_text
from judge._files.reading import MAX_INPUT_MB, read_bytes
from judge._model.errors import InputError, UsageError
from reference.bricks import board as bricks
from reference.marbles import board as marbles

BRICKS = "2\n1 3 3\n0 1 0\n1 2 0\n1 1 9\n2 2 2\n1 0\n2 1\n"
MARBLES = "5 5\n#####\n#..B#\n#.#.#\n#RO.#\n#####\n"
YAML = "title: 구슬\nlimits: &l {time: 2, memory: 512}\nsite:\n    flags: [a, 'b c']\n    <<: *l\n"
PUZZLES = [
    pytest.param(bricks.read, lambda boards: bricks.write(*boards), BRICKS, id="bricks"),
    pytest.param(marbles.read, marbles.write, MARBLES, id="marbles"),
]
SCRAPS = st.binary(max_size=3) | st.sampled_from(
    [
        each.encode()
        for each in (*"0129 \n\r\t#.RBOr-+:&*[]{}'\"\\!|٣²\x1c\ufeff", "9" * 5000, "---\n")
    ]
)


@st.composite
def damaged(draw, text):
    """Draws the text's bytes with scraps put in at up to three places."""
    data = text.encode()
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(SCRAPS) + data[at + draw(st.integers(0, 2)) :]
    return data


@st.composite
def retyped(draw, text, spaces):
    """Draws the same text with other spaces, line ends and encoding."""
    text = text.replace(" ", draw(st.sampled_from(spaces)))
    ending = draw(st.sampled_from(["", " ", "\t", "\u200b"]))
    ending += draw(st.sampled_from(["\n", "\r\n", "\r", "\r\r\n"])) * draw(st.integers(1, 2))
    text = draw(st.sampled_from(["", ending])) + text.replace("\n", ending)
    text = text.rstrip() if draw(st.booleans()) else text
    codec = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]))
    return text.encode(codec)


@pytest.mark.parametrize(("read", "rewrite", "sample"), PUZZLES)
@settings(max_examples=200)
@given(data=st.data())
def test_any_bytes_give_a_board_or_a_located_error(read, rewrite, sample, data):
    text = typed_text(data.draw(st.binary() | damaged(sample)))
    try:
        clean = rewrite(read(text))
    except InputError as error:
        assert 1 <= error.line <= text.count("\n") + 1 and str(error).isprintable()
    else:  # nothing was skipped or made up
        assert rewrite(read(clean)) == clean
        assert _marks(text) == _marks(clean)


def _marks(text):
    """Reduces text to what it means, without spaces, case, signs or leading zeros."""
    return "".join(word.lstrip("-0") or "0" for word in text.upper().split())


@pytest.mark.parametrize(("read", "rewrite", "sample"), PUZZLES)
@given(data=st.data(), lower=st.booleans())
def test_typing_habits_give_the_same_board(read, rewrite, sample, data, lower):
    typed = data.draw(retyped(sample.lower() if lower else sample, [" ", "\t", "  ", "\xa0"]))
    assert rewrite(read(typed_text(typed))) == sample


@pytest.mark.parametrize(
    ("read", "text", "line", "cause"),
    [
        (bricks.read, BRICKS[2:], 1, "only T"),
        (bricks.read, BRICKS.replace("1 2 0\n", "\n1 2\n"), 5, "2 numbers, but W is 3"),
        (bricks.read, BRICKS.replace("1 2 0", "1 0 0"), 3, "row 1, column 2 floats"),
        (bricks.read, BRICKS.replace("1 1 9", "1 1 10"), 5, "a brick is 10"),
        (bricks.read, "3" + BRICKS[1:], 8, "board 3 is missing"),
        (bricks.read, "1" + BRICKS[1:], 6, "goes on after"),
        (bricks.read, "100001\n", 1, "from 1 to 100000"),
        (marbles.read, MARBLES.replace("#.#.#", "#R#.#"), 5, "second red marble"),
        (marbles.read, MARBLES.replace("#.#.#", "#.##"), 4, "4 cells, but M is 5"),
        (marbles.read, MARBLES.replace("#.#.#", "..#.#"), 4, "border"),
        (marbles.read, MARBLES.replace("O", "0"), 5, "not the digit 0"),
        (marbles.read, MARBLES.replace("B", "\b"), 3, r"'\x08'"),
        (marbles.read, MARBLES.replace("B", "."), 2, "no blue marble"),
        (marbles.read, MARBLES * 2, 7, "goes on after"),
    ],
)
def test_an_ambiguous_board_is_refused_by_line_and_cause(read, text, line, cause):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert refusal.value.line == line and cause in str(refusal.value)


@pytest.fixture(scope="module")
def read_yaml(tmp_path_factory):
    """Gives a function that reads YAML bytes as plain values."""
    path = tmp_path_factory.mktemp("yaml") / "problem.yaml"
    return lambda data: _values(yamlfile.read_yaml(write(path, data)))


def _values(node):
    """Turns a node into plain dicts, lists and strings."""
    if isinstance(node.value, dict):
        return {key: _values(each) for key, each in node.value.items()}
    return list(map(_values, node.value)) if isinstance(node.value, list) else node.value


@settings(max_examples=200)
@given(data=st.binary() | damaged(YAML))
def test_any_bytes_give_yaml_or_a_located_error(read_yaml, data):
    try:
        read_yaml(data)
    except UsageError as error:
        assert "problem.yaml, line " in str(error.message)


@given(data=retyped(YAML, [" ", "\xa0"]) | retyped(YAML.replace("    ", "\t"), [" ", "\t"]))
def test_typing_habits_give_the_same_yaml(read_yaml, data):
    limits = {"time": "2", "memory": "512"}
    site = {"flags": ["a", "b c"], **limits}
    assert read_yaml(data) == {"title": "구슬", "limits": limits, "site": site}


def test_yaml_scalars_stay_as_typed_and_an_alias_may_be_used_often(read_yaml):
    assert read_yaml("[010, no, 1e-6]") == ["010", "no", "1e-6"]
    assert read_yaml(f"[&a x{', *a' * 5000}]") == ["x"] * 5001


def test_yaml_as_pasted(read_yaml):
    assert read_yaml("```yaml\na:\n\tb: 👨\u200d🔬\n  c: 2\n```") == {
        "a": {"b": "👨\u200d🔬", "c": "2"}
    }
    with pytest.raises(UsageError, match="line 3: tabs and spaces"):
        read_yaml("a:\n  b:\n\tc: 1")


_DOUBLING = "a0: &a0 x\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(60))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 40, "line 1: nested more than 32"),
        ("[" * 500_000, "line 1: .*nest"),
        (_DOUBLING, "more than 100,000 values"),
        ("a: &a [*a]", "not defined above"),
        ("a: 1\nb: 2\na: 3", "line 3: 'a' was already given on line 1"),
        ("a: 1\n---\nb: 2", "line 3: a second YAML document"),
        ("a: 1\nb: 'open\nc: 2", "line 2: not valid YAML"),
        ("#" * (2**20 + 1), "limit of 1 MB"),
    ],
    ids=range(8),
)
def test_yaml_is_refused(read_yaml, text, cause):
    with pytest.raises(UsageError, match=cause):
        read_yaml(text)


def test_an_input_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge.in").open("wb") as file:
        file.truncate(2**34)  # sparse
    with pytest.raises(UsageError, match="limit of 64 MB"):
        read_bytes(tmp_path / "huge.in", MAX_INPUT_MB)


@pytest.mark.parametrize(
    ("data", "text", "encoding"),
    [
        ("구슬\r\n탈출\r\n처".encode("cp949"), "구슬\n탈출\n처", "CP949"),  # 처 is also UTF-8
        ('puts("예");'.encode("cp949"), 'puts("예");', "CP949"),  # it is also Windows-1252
        ("★☆\n".encode(), "★☆\n", "UTF-8"),
        ("3 5\n# 구슬\n".encode("utf-16-le"), "3 5\n# 구슬\n", "UTF-16"),
        ("구슬".encode("utf-32"), "구슬", "UTF-32"),
        ("// café\n".encode("cp1252"), "// café\n", "CP1252"),
        (codecs.BOM_UTF8 + b"x\x1a", "x", "UTF-8 BOM"),
    ],
)
def test_encodings(data, text, encoding):
    assert (decode(data).text, decode(data).encoding_name) == (text, encoding)


def test_a_pasted_answer_is_cleaned_unless_it_is_about_such_characters():
    assert typed_data("#1\xa012\u200b\r\n".encode("utf-16")) == b"#1 12\n"
    assert typed_data("가\u3000나".encode()) == "가\u3000나".encode()


@pytest.mark.parametrize("damage", [b"", b"[1, [", b"7", b"[1, [2], 3, 4]"])
def test_a_bundled_file_reads_the_same_from_the_cache_even_if_that_is_damaged(
    tmp_path, monkeypatch, damage
):
    monkeypatch.setattr(yamlfile, "user_cache", lambda: tmp_path)
    path = yamlfile.BUNDLED_SET / "cases/boj-13460/problem.yaml"
    parsed = yamlfile.read_yaml(path)
    [kept] = tmp_path.glob("yaml/*")
    assert yamlfile.read_yaml(path) == parsed
    kept.write_bytes(damage)
    assert yamlfile.read_yaml(path) == parsed and kept.read_bytes() != damage
