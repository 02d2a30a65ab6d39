"""Baekjoon's way of comparing, and answers that were saved in CP949."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import judge, judge_json, write
from judge._jury.checkers import pieces
from judge._jury.checkers.comparison import compare


def is_right(answer, output, *args):
    return compare(answer, output, args).reason is None


@pytest.mark.parametrize(
    ("answer", "output", "wanted"),
    [
        (b"1\n2\n3\n", b"1 2 3 ", True),
        (b"1 2\n3\n", b"1\n2 3\n\n\n", True),
        (b"1 2\n3\n", b"1 2 \n3 \n", True),
        (b"1 2 \n3\n", b"1 2\r\n3", True),
        (b"1 2", b"1 \n2", False),
        (b"1 2", b"1  2", False),
        (b"1\n2", b"1\n\n2", False),
        (b"*\n*", b" *\n*", False),
        (b"YES", b"yes", False),
    ],
)
def test_a_line_break_stands_for_one_space(answer, output, wanted):
    assert is_right(answer, output, "baekjoon") is wanted
    assert is_right(output, answer, "baekjoon") is wanted


def test_lines_keeps_its_meaning_and_a_tolerance_still_applies():
    assert not is_right(b"1\n2\n", b"1 2\n", "lines")
    assert is_right(b"1.0\n2\n", b"1.01 2", "baekjoon", "float_tolerance", "0.1")
    assert not is_right(b"1.0\n2\n", b"1.01  2", "baekjoon", "float_tolerance", "0.1")


gaps = st.lists(st.sampled_from([b" ", b"\n", b" \n", b"  ", b"\n\n"]), min_size=6, max_size=6)


@given(gaps, st.integers(0, 5), st.sampled_from([b" ", b"\n", b" \n", b"\n ", b"  \n"]))
def test_long_outputs_are_compared_as_short_ones_are(between, place, other):
    changed = [*between[:place], other, *between[place + 1 :]]
    answer, output = (b"".join(b"ab" + gap for gap in each) for each in (between, changed))
    one, two = answer.rstrip(), output.rstrip()
    readings = ((b"\n", b" "), (b" \n", b"\n"))
    wanted = any(one.replace(*each) == two.replace(*each) for each in readings)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pieces, "CHUNK_BYTES", 5)
        assert is_right(answer, output, "baekjoon") is wanted


def test_the_site_accepts_spaces_for_line_breaks(tmp_path):
    write(tmp_path / "t/1.in", "3\n")
    write(tmp_path / "t/1.out", "1\n2\n3\n")
    program = write(tmp_path / "a.py", "print(*range(1, int(input()) + 1))")
    judge("run", tmp_path / "t", program, "--site", "baekjoon", status=0)
    judge("run", tmp_path / "t", program, "--site", "baekjoon", "--compare", "lines", status=1)


@pytest.mark.parametrize("encoding", ["cp949", "utf-8"])
def test_an_answer_in_cp949_that_is_valid_utf8_too(tmp_path, encoding):
    for number, word in enumerate(("짝", "홀"), 2):
        write(tmp_path / f"t/{number}.in", f"{number}\n")
        write(tmp_path / f"t/{number}.out", f"{word}\r\n".encode(encoding))
    write(tmp_path / "class/right.py", "print('짝홀'[int(input()) % 2])")
    write(tmp_path / "class/wrong.py", "print('홀짝'[int(input()) % 2])")
    right, wrong = judge_json("run", tmp_path / "t", tmp_path / "class")["submissions"]
    assert (right["passed"], right["notes"], wrong["passed"]) == (2, [], 0)
