"""An edit reaches the user's file, and leaves its other bytes alone."""

import codecs
import subprocess

import pytest

from judge._programs.adapt.pasted import source_text
from judge._source.patch import patched

# In UTF-16, the odd letters put the bytes of a line end astride two characters.
SOURCE = "// 구슬을 떨어뜨리고 벽돌을 깬다 {odd}\nint a = 1; // 첫 번째 값\nint b = 2;\nreturn a;\n"
ENCODINGS = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (b"", "cp949"),
]


def edited(saved, old, new, name="a.cpp"):
    before = source_text(saved)
    assert old in before
    return patched(name, saved, before, before.replace(old, new))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
def test_the_encoding_and_line_ends_are_kept(mark, encoding, end):
    source = SOURCE.format(odd="\u0a15가\u0a15" if "16" in encoding else "")

    def saved(text):
        return mark + text.replace("\n", end).encode(encoding)

    old, new = "1; // 첫 번째 값\n", "0; // 첫 번째 값\na++;\n"
    patch = edited(saved(source), old, new)
    assert patch.data == saved(source.replace(old, new))
    assert patch.lines == (2,)
    assert "\n-int a = 1; // 첫 번째 값\n+int a = 0; // 첫 번째 값\n+a++;\n int b" in patch.diff


@pytest.mark.parametrize(
    ("saved", "old", "new", "data", "lines"),
    [
        (b"a\r\nb\nc\rd\r\r\ne", "b\nc\nd", "B\nC\nD", b"a\r\nB\nC\rD\r\r\ne", (2, 3, 4)),
        (b"a\r\nb", "b", "B", b"a\r\nB", (2,)),
        (b"a\r\nb", "b", "b\nc", b"a\r\nb\r\nc", (2,)),
        (b"a\r\nb\r\n", "b", "new\nb", b"a\r\nnew\r\nb\r\n", (2,)),
        (b"a\nb\nc\n", "b\n", "", b"a\nc\n", (2,)),
        (b"a\nb\na\nb\n", "a", "A", b"A\nb\nA\nb\n", (1, 3)),
        (b"a\r\nb\x1a", "b", "B", b"a\r\nB\x1a", (2,)),
        (b"a\x0c\x08\nb\n", "b", "B", b"a\x0c\x08\nB\n", (2,)),
        ("\xa0a\u200b\nb\n".encode(), "b", "B", "\xa0a\u200b\nB\n".encode(), (2,)),
        ("a\u2028z\nb\n".encode(), "b", "B", "a\u2028z\nB\n".encode(), (2,)),
        ("a\u2028b\u2028c".encode(), "b", "B", "a\u2028B\u2028c".encode(), (2,)),
        (codecs.BOM_UTF8 + b"a\nb\n", "a", "A", codecs.BOM_UTF8 + b"A\nb\n", (1,)),
    ],
)
def test_only_the_changed_lines_are_touched(saved, old, new, data, lines):
    patch = edited(saved, old, new)
    assert (patch.data, patch.lines) == (data, lines)


@pytest.mark.parametrize("last", ["\n", ""])
@pytest.mark.parametrize(
    ("old", "new"), [("<1>", "new\n<1>"), ("2>", "two>\nmore"), ("<9>\n", ""), ("<30>", "end")]
)
def test_git_applies_the_diff(tmp_path, old, new, last):
    saved = ("\n".join(f"\xa0<{number}>" for number in range(1, 31)) + last).encode()
    (tmp_path / "my a.cpp").write_bytes(saved)
    patch = edited(saved, old, new, "my a.cpp")
    subprocess.run(["git", "apply"], input=patch.diff.encode(), cwd=tmp_path, check=True)
    assert (tmp_path / "my a.cpp").read_bytes() == patch.data != saved
