"""Names, encodings and pasted text, and what a site says of a file."""

import unicodedata

import pytest

from helpers import judge, write
from judge._formats.catalog import find_problem
from judge._programs.adapt.refusals import refusals
from judge._programs.languages.table import languages
from judge._programs.recipes import Recipe, Source
from saved_programs import check, check_strict, java, judged, python

C = """#include <stdio.h>
// 구슬
int main() {
  int n;
  scanf("%d", &n);
  printf("%d \\n", n - 2);
}
"""
BRICKS_C = (
    "#include <stdio.h>\n#include <string.h>\n"
    "int main() { %s volatile char big[SIZE << 19]; int n; "
    'memset((char *)big, 0, sizeof big); scanf("%%d", &n); printf("#%%d %%d\\n", n, big[n]); }\n'
)
SAVED = {
    "#13460 구슬 [탈출] (2).c": (C.replace("\n", "\r\n"),),
    unicodedata.normalize("NFD", "-맥 $x 'a' @b.py"): (python(),),
    "notepad.PY.txt": (python().encode("utf-8-sig"), "UTF-8 BOM"),
    "utf-16.c": (C.encode("utf-16"), "UTF-16"),
    "utf-16.py": (python("# 구슬\nline = input()").encode("utf-16-be"), "UTF-16"),
    "cp949.py": (python("# 구슬\nline = input()").encode("cp949"), "CP949"),
    "blog.c": (C.replace(" ", "\xa0").replace("int", "i\u200bnt").replace(";", ";\b"), "Invisible"),
    "blog.py": (python("if 1:\n\xa0\u3000line = input()\u200b"), "Invisible"),
    "comment.py": (python("# a\u2028b\xa0“c”\nline = input()"),),
    "word.py": (python().replace("'", "\u2019"), "Curly"),
    "scripter.c": (f"1\n2\n3\n{C}Colored by Color Scripter\ncs\n", "markup"),
    "scripter.py": ("1\n2\n" + python().rstrip() + "\tcs", "markup"),
    "own-cs.py": (python("cs = line = input()") + "cs\n",),
    "markup.c": (f"```c\n{C}```\n".replace("<", "&lt;").replace(">", "&gt;"), "markup"),
}


@pytest.mark.slow
def test_names_encodings_and_pasted_text_in_any_locale(tmp_path, one_case):
    check(tmp_path / "내 폴더 #1", SAVED, one_case, env={"LC_ALL": "C"})


def test_strict_takes_the_bytes_as_they_are(tmp_path, one_case):
    verdicts = dict.fromkeys(("utf-16.c", "blog.c", "blog.py", "word.py"), "CE")
    check_strict(tmp_path / "a", SAVED, verdicts | {"#13460 구슬 [탈출] (2).c": "AC"}, one_case)


def test_a_traceback_keeps_the_users_name_and_line(tmp_path, one_case):
    source = "# 구슬\r\nimport sys\r\nx = input()\r\nopen(x, x)\r\n".encode("cp949")
    [result] = judged(tmp_path / "a", {"내 풀이.py": source}, one_case).values()
    assert 'File "내 풀이.py", line 4' in (shown := result["failure"]["stderr"])
    assert "open(x, x)" in shown and "banrye" not in shown
    assert result["notes"] == ["Read as CP949."]


def test_adapting_touches_no_real_file_even_unconfined(tmp_path, one_case):
    real = write(tmp_path / "mine" / "real.txt", "9 9\n")
    roundabout = f"/proc/self/root{real}"
    sources = {
        "a.py": python(f"[line] = {{open(p).read() for p in ('{real}', '{roundabout}')}}")
        + f"open('{real}', 'w')",
        "a.c": C.replace(
            "int n;", f'int n; freopen("{roundabout}", "r", stdin); fopen("{real}", "w");'
        ),
        "a.js": f"const fs = require('fs'); console.log(fs.readFileSync('{roundabout}')[0] - 50);"
        f"fs.writeFileSync('{real}', '');",
        "a.java": java(f'Scanner in = new Scanner(new File("{real}")); new FileWriter("{real}");'),
    }
    results = judged(tmp_path / "a", sources, one_case, env={"BANRYE_DISABLE": "landlock"})
    assert [result["verdict"] for result in results.values()] == ["AC"] * 4
    assert real.read_text() == "9 9\n"


@pytest.fixture
def one_bricks_case(tmp_path):
    typed = "\r\n1 \r\n1\t2 2 \r\n0 0 \r\n1 0".encode("utf-16")
    write(tmp_path / "bricks" / "1.ans", "#1\xa00\r\n".encode("utf-8-sig"))
    return write(tmp_path / "bricks" / "1.in", typed).parent


def test_swea_notes_become_verdicts_under_strict(tmp_path, one_bricks_case):
    clean = r"assert [input() for _ in 'abcd'] == ['1', '1 2 2', '0 0', '1 0']; print('#1 0')"
    table = {
        "clean.py": (clean,),
        "sys.py": (f"import sys\n{clean}", "SWEA refuses import sys (line 1)"),
        "file.c": (
            (BRICKS_C % 'freopen("in.txt", "r", stdin);').replace("SIZE", "1"),
            "SWEA refuses file input (line 3)",
            "reads the file in.txt",
        ),
        "half-megabyte.c": ((BRICKS_C % "").replace("SIZE", "1"),),
        "two-megabytes.c": ((BRICKS_C % "").replace("SIZE", "4"),),
        "Main.java": (
            "package swea;\nclass Main {"
            'public static void main(String[] a) { System.out.println("#1 0"); } }',
            "SWEA refuses a package line (line 1)",
            "SWEA needs it to be Solution",
        ),
    }
    check(tmp_path / "a", table, one_bricks_case, problem="5656")
    verdicts = dict(zip(table, ("AC", "CE", "CE", "AC", "RE", "CE"), strict=True))
    check_strict(tmp_path / "a", table, verdicts, one_bricks_case, problem="5656")


@pytest.mark.parametrize(
    ("language", "text", "refused"),
    [
        ("python", "import os, sys", "import sys"),
        ("python", "x = 1; from sys import stdin", "import sys"),
        ("python", "import system, my.sys_x\n# import sys\n'''\nopen('a')\n'''", None),
        ("python", "import io\nio.open('a')", "file input (line 2)"),
        ("python", "opened(1); door.open(); ast.literal_eval('1')", None),
        ("pypy", "eval(input())", "eval"),
        ("java", '// package a;\nclass A { String s = "new FileReader("; }', None),
        ("java", "new FileInputStream(FileDescriptor.in)", None),
        ("java", 'Files.lines(Paths.get("a"))', "file input"),
        ("cpp", '#include <fstream>\n/* freopen("a", "r", stdin); */', None),
        ("cpp", '#ifdef _DEBUG\nfreopen("a", "r", stdin);\n#endif', None),
        ("cpp", '#define LOCAL\n#ifdef LOCAL\nstd::ifstream in("a");\n#endif', "(line 3)"),
        ("c", '#define FROM_FILE freopen("a", "r", stdin)', None),
    ],
)
def test_swea_refuses_only_what_it_would_compile(language, text, refused):
    source = Source("a", text.encode(), languages()[language])
    found = [str(note) for note in refusals(Recipe(source, find_problem("5656").site))]
    assert [refused in note for note in found] == [True] if refused else not found


def test_a_source_past_the_limit_is_refused(tmp_path, one_case):
    source = write(tmp_path / "huge.py", b"#" * (4 * 2**20 + 1))
    assert "limit of 4 MB" in judge("run", "13460", source, "--cases", one_case, status=2).stderr
