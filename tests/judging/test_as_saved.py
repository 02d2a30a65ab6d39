"""Adapting never hurts: what is AC under --strict is AC without it, and the rest is marked.

`saved_programs.check` holds the programs of the adapters' own tests to the same.
"""

import pytest

from doubling import write_cases
from helpers import ROOT, c, judge, judge_json, submission, write
from judge._formats.catalog import find_problem
from judge._programs.builds import build
from judge._programs.recipes import Recipe, read_source
from saved_programs import SCAN, cpp, java, judged, light_cpp, python

LOCAL_TEST = """import sys
try:
    sys.stdin = open("input.txt")
    print("debug")
except FileNotFoundError:
    pass
"""
# Each is right as it was saved, and adapting alone would break it.
HURT_BY_ADAPTING = {
    "local-test.py": LOCAL_TEST + python(),
    "pickle.py": "import pickle\ntry: pickle.load(open('t.pkl', 'rb'))\nexcept OSError: pass\n"
    + python(),
    "rebound.py": python("import yaml\nyaml = yaml.safe_load\nline = yaml(input())"),
    "odd-space.py": python("line = input()[: len('a\u200bb')]"),
    "declared.py": python("# coding: gbk\nline = input()[: 3 * (ord('无') == 26080)]").encode(
        "gbk"
    ),
    "local-test.cpp": light_cpp(f'if (fopen("in.txt", "r")) puts("debug"); {SCAN}'),
    "bytes.cpp": light_cpp(f'{SCAN} m += sizeof "구슬" - 5;').encode("cp949"),
    "local-test.js": "const fs = require('fs'); try { fs.readFileSync('in.txt'); console.log(0); }"
    "catch { console.log(1); }",
    "Main.java": java(
        'try { new FileReader("in"); System.out.println(0); } catch (IOException e) {}'
        "Scanner in = new Scanner(System.in);"
    ),
}


def verdicts(results):
    return {name: result["verdict"] for name, result in results.items()}


@pytest.mark.slow
def test_programs_that_adapting_would_break_are_accepted(tmp_path, one_case):
    accepted = dict.fromkeys(HURT_BY_ADAPTING, "AC")
    assert verdicts(judged(tmp_path / "a", HURT_BY_ADAPTING, one_case, "--strict")) == accepted
    results = judged(tmp_path / "a", HURT_BY_ADAPTING, one_case)
    assert verdicts(results) == accepted
    assert not any(each["notes"] or each["strict_verdict"] for each in results.values())


@pytest.mark.parametrize("problem", ["swea-5656", "boj-13460"])
@pytest.mark.slow
def test_every_bundled_program_that_strict_accepts_is_accepted(problem):
    folder = ROOT / "cases" / problem
    programs = [p for p in folder.glob("submissions/*/*") if p.suffix not in (".go", ".kt", ".rs")]
    options = ("--cases", folder / "rare", "--no-shrink", "--fail-fast", "-j", 1)
    # Adapted first, since --strict then shares the build of each source that was left as it is.
    adapted, strict = (
        judge_json("run", problem, *programs, *options, *flags)["submissions"]
        for flags in ([], ["--strict"])
    )
    accepted = [index for index, each in enumerate(strict) if each["verdict"] == "AC"]
    assert len(accepted) > 5 and {adapted[index]["verdict"] for index in accepted} == {"AC"}


def test_java_that_needs_no_adapting_is_built_once():
    source, site = read_source(submission("boj-13460", "Main.java")), find_problem("13460").site
    assert build(Recipe(source, site)).folder == build(Recipe(source, site, strict=True)).folder


def test_java_whose_main_is_in_another_class_is_marked(tmp_path, one_case):
    source = java(kind="public class Main {}\nclass Other")
    assert judged(tmp_path / "a", {"a.java": source}, one_case)["a.java"]["strict_verdict"] == "RE"


def test_being_right_by_luck_as_saved_does_not_mend_a_wrong_program(tmp_path):
    # As saved it prints 4 without reading, which is the one case that it gets wrong when adapted.
    code = (
        "try: n = int(open('in').read())\nexcept OSError: print(4)\nelse: print(2 * n * (n != 2))"
    )
    call = ("run", write_cases(tmp_path / "t", 4), write(tmp_path / "a.py", code))
    [result] = judge_json(*call, status=1)["submissions"]
    assert (result["passed"], result["failure"]["case"]) == (3, "2")


def test_a_real_bug_is_shown_without_the_harm_of_adapting(tmp_path):
    program = write(tmp_path / "a.py", LOCAL_TEST + "n = int(input())\nprint(2 * n * (n != 3))")
    [result] = judge_json("run", write_cases(tmp_path / "t", 4), program, status=1)["submissions"]
    assert (result["passed"], result["failure"]["output"]) == (3, "0\n")


@pytest.mark.parametrize(("bug", "output"), [("", None), (" * (n < 7)", "0\n")])
def test_stress_judges_it_as_saved_too(tmp_path, bug, output):
    write(tmp_path / "gen.c", c("say(atoi(argv[1]) % 9);"))
    write(tmp_path / "ok.c", c("say(next());"))
    write(tmp_path / "a.py", f"{LOCAL_TEST}n = int(input())\nprint(n{bug})")
    call = ("stress", "--gen", "gen.c", "--against", "ok.c", "a.py", "--count", 24, "--seed", 1)
    found = judge_json(*call, "--no-shrink", cwd=tmp_path, status=int(bool(bug)))["counterexample"]
    assert (found and found["output"]) == output


def test_the_class_table_marks_a_stack_that_the_site_lacks(tmp_path):
    write(tmp_path / "t/1.in", "1\n1 2 2\n0 0\n0 0\n")
    for name, size in (("deep.c", 1 << 21), ("flat.c", 9)):
        body = f'volatile char a[{size}]; for (int i = 0; i < {size}; i++) a[i] = 0; puts("#1 0");'
        write(tmp_path / "class" / name, f"#include <stdio.h>\nint main() {{ {body} }}")
    deep, flat = judge("run", 5656, "class", "--cases", "t", cwd=tmp_path, status=0).stdout.split(
        "\n"
    )[2:4]
    assert "AC*" in deep and "RE as saved" in deep and "*" not in flat


def test_a_program_may_bring_its_own_entry_point_or_temporary_file(tmp_path, one_case):
    sources = {
        "entry.c": "#include <unistd.h>\nint main() {}\n"
        'int __libc_start_main() { write(1, "1", 1); _exit(0); }',
        "start.c": "#include <unistd.h>\nint main() {}\n"
        'void _start() { write(1, "1", 1); _exit(0); }',
        "temporary.cpp": cpp(
            'char t[] = "/tmp/aXXXXXX"; fputs("3 5", fdopen(mkstemp(t), "w")); fflush(0);'
            "ifstream(t) >> n >> m;"
        ),
    }
    assert list(verdicts(judged(tmp_path / "a", sources, one_case)).values()) == ["AC", "CE", "AC"]


def test_python_has_the_judges_packages_and_a_local_name_hides_no_import(tmp_path, one_case):
    code = python("import polib as po\ndef f(po): return po\nline = po.unescape(open('in').read())")
    assert judged(tmp_path / "a", {"a.py": code}, one_case)["a.py"]["verdict"] == "AC"


@pytest.mark.parametrize(
    ("problem", "name", "board", "printed"),
    [
        (13460, "Main", "3 5\n#####\n#ROB#\n#####", "1,1"),
        (5656, "Solution", "1\n1 2 2\n0 0\n0 0", "null,null"),
    ],
)
def test_java_has_the_sites_properties(tmp_path, problem, name, board, printed):
    body = 'System.out.print(System.getProperty("ONLINE_JUDGE") + "," + System.getProperty("BOJ"));'
    code = f"public class {name} {{ public static void main(String[] a) {{ {body} }} }}"
    cases = write(tmp_path / "t/1.in", board).parent
    [result] = judged(tmp_path / "a", {"a.java": code}, cases, "--strict", problem=problem).values()
    assert result["failure"]["output"] == printed


@pytest.mark.parametrize(
    "answer", [b"caf\xe9\n", "짝수\n".encode("cp949"), "a\xa0b".encode(), b"1\x1a"]
)
def test_an_output_that_equals_the_answer_file_is_accepted(tmp_path, answer):
    write(tmp_path / "t/1.in", "1\n")
    write(tmp_path / "t/1.ans", answer)
    program = write(tmp_path / "a.py", f"import os\nos.write(1, {answer!r})")
    judge("run", tmp_path / "t", program, status=0)


@pytest.mark.parametrize("doubted", ["a.py", "1.ans"])
def test_a_failure_on_text_that_may_be_misread_says_how_to_save_it(tmp_path, doubted):
    texts = {"1.in": "1\n", "1.ans": "无解\n", "a.py": "print('无解')\n"}
    for name, text in texts.items():
        write(tmp_path / name, text.encode("gbk" if name == doubted else "utf-8"))
    shown = judge("run", tmp_path, tmp_path / "a.py", status=1).stdout
    assert f"{doubted} is not UTF-8" in shown and "save the file as UTF-8" in shown


def test_comments_in_any_encoding_change_nothing(tmp_path, one_case):
    comments = {"sjis": "表".encode("cp932"), "gbk": "无解".encode("gbk"), "latin": b"caf\xe9"}
    comments["mixed"] = "구슬\n// ".encode() + "탈출".encode("cp949")
    code = b'#include <stdio.h>\nint main() { // %b\nputs("1"); }'
    sources = {f"{name}.c": code % comment for name, comment in comments.items()}
    assert set(verdicts(judged(tmp_path / "a", sources, one_case)).values()) == {"AC"}
