"""Tests the headers and modules of a submission: what it is given, and what it is not."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

from helpers import judge, write
from judge._commands.run import judge_files
from judge._formats.catalog import find_problem
from judge._formats.sites import site_named
from judge._judging.file_access import FileAccess, access_for_one
from judge._judging.members import Members
from judge._judging.settings import Options, RunPlan
from judge._model.errors import UsageError
from judge._pool.choose import Workers
from judge._programs.recipes import read_source
from judge._programs.solution_only import script_notes

ADDS = '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", SUM); }\n'
SUM = "#define SUM (a + b)\n"
ADDS_IN_PYTHON = "print(add(*map(int, input().split())))\n"
ADD = "def add(a, b):\n    return a + b\n"
ONE_FILE = "a site takes only one file"


@pytest.fixture(autouse=True)
def _in_a_folder_with_cases(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save({"test/1.in": "1 2\n", "test/1.ans": "3\n"})


def save(files):
    for name, content in files.items():
        write(Path(name), content)


def including(*names):
    return "".join(f'#include "{name}"\n' for name in names) + ADDS


def judged(*paths, site=None, resume=None, **options):
    problem = find_problem("./test")
    if site:
        problem = replace(problem, site=site_named(site))
    plan = RunPlan(Options(no_shrink=True, **options), Workers(1), resume=resume)
    return judge_files(problem, [Path(path) for path in paths], plan).submissions


def said(result):
    reason = result.failure.reason if result.failure else result.reason
    return " ".join(map(str, (reason, *result.notes)))


def withheld(path, problem="./test", against=None, **options):
    access = access_for_one(find_problem(problem), Path(path), Options(**options), against)
    own = access.collect(Path(path), read_source(Path(path))).own
    return {name: str(reason) for name, reason in own.withheld}


def test_a_debug_header_that_the_site_would_skip_needs_no_note():
    guarded = '#ifndef ONLINE_JUDGE\n#include "debug.h"\n#else\n#define dbg(x)\n#endif\n'
    code = guarded + ADDS.replace("printf(", "dbg(a); printf(").replace("SUM", "a + b")
    save({"localhdr.c": code, "debug.h": '#define dbg(x) fprintf(stderr, "%d\\n", x)\n'})
    for strict in (False, True):
        [result] = judged("localhdr.c", strict=strict)
        assert (result.verdict, result.notes, result.strict_verdict) == ("AC", (), None)
    os.remove("debug.h")
    assert judged("localhdr.c", site="codeforces")[0].verdict == "AC"


def test_headers_are_followed_and_the_site_would_refuse_them():
    save({"a.c": including("lib/One.h"), "lib/One.h": '#include "../other/two.h"\n'})
    save({"other/two.h": ("// 합\r\n" + SUM).encode("utf-16")})
    [result] = judged("a.c")
    assert (result.verdict, result.strict_verdict) == ("AC", "CE")
    assert "lib/One.h" in said(result) and ONE_FILE in said(result)


def test_an_error_in_a_header_has_the_users_name_for_it():
    save({"a.c": including("lib/bad.h"), "lib/bad.h": "\n#error no\n"})
    [result] = judged("a.c")
    assert "\nlib/bad.h:2:" in result.compiler_output and "banrye" not in result.compiler_output


def test_a_library_and_macros_count_in_what_is_resumed():
    save({"src/a.c": "#include HEADER\n" + including("../lib/k.h"), "lib/k.h": "#define K 0\n"})
    save({"lib/acl/sum": '#include "acl/sum.hpp"\n', "lib/acl/sum.hpp": "#define SUM a+b+K+MORE\n"})

    def verdict(more):
        define = ["HEADER=<acl/sum>", f"MORE={more}"]
        return judged("src/a.c", include=[Path("lib")], define=define, resume=Path("r"))[0].verdict

    assert [verdict(0), verdict(1)] == ["AC", "WA"]
    save({"lib/k.h": "#define K -1\n"})
    assert verdict(1) == "AC"


def test_a_file_opened_in_a_header_is_given_the_case():
    save({"io.hh": SUM + '#define scanf freopen("in.txt", "r", stdin); scanf\n'})
    save({"a.c": "#include <stdio.h>\n" + including("io.hh")})
    assert judged("a.c")[0].verdict == "AC"


def test_modules_and_packages_are_imported():
    save({"a.py": "import run\n", "run.py": "import queue\nfrom lib import add\n" + ADDS_IN_PYTHON})
    save({"lib/__init__.py": "from .sums import add\n", "queue.py": "raise SystemExit(1)\n"})
    save({"lib/sums.py": ("# 두 수를 더해서 돌려준다\r\n" + ADD).encode("cp949")})
    [result] = judged("a.py")
    assert (result.verdict, result.strict_verdict) == ("AC", "RE")
    assert ONE_FILE in said(result) and ONE_FILE in str(result.strict_reason)


def test_an_import_that_an_editor_added_does_not_run_the_program_beside_it():
    save({"a.py": "from other import n\n" + ADD + ADDS_IN_PYTHON, "other.py": "n = input()\n"})
    assert judged("a.py")[0].verdict == "AC"


def test_an_answer_cannot_be_compiled_in():
    prints = '#include <stdio.h>\nint main() {{ printf("%d",\n#include "{}"\n); }}\n'
    incbin = f'asm(".incbin \\"{Path("test/1.ans").resolve()}\\"");\n' + SUM + ADDS
    save({"a.c": prints.format("test/1.ans"), "b.c": incbin})
    included, assembled = judged("a.c", "b.c", include=[Path(), Path("test")])
    assert (included.verdict, assembled.verdict) == ("CE", "CE")
    assert "test/1.ans was withheld: it is a case's" in said(included)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("1.out", "not a header"),
        ("01", "not a header"),
        ("soft.h", "a case's"),
        ("hard.h", "a case's"),
        ("data.h", "not a header"),
        ("away.h", "outside the program's own folder"),
        ("../lib/x.h", "outside the program's own folder"),
        ("other.c", "a program of its own"),
        ("brute.c", "gives the answers"),
        ("brute.h", "gives the answers"),
        ("large.h", "larger than the limit"),
    ],
)
def test_what_is_not_a_header_of_its_own_is_withheld(name, reason):
    save({"src/a.c": including(name), "src/1.out": "3\n", "src/01": "3\n", "lib/x.h": SUM})
    save({"src/other.c": ADDS, "src/brute.c": ADDS, "src/brute.h": SUM, "src/large.h": ""})
    os.truncate("src/large.h", 5 << 20)
    os.link("test/1.ans", "src/hard.h")
    for link, target in {"soft": "../test/1.ans", "data": "1.out", "away": "../lib/x.h"}.items():
        os.symlink(target, f"src/{link}.h")
    assert reason in withheld("src/a.c", against=Path("src/brute.c"))[name]


def test_the_problems_code_is_withheld_from_a_folder_above_it():
    save({"p/problem.yaml": "reference: ref.c\ngenerators: gen.py\n", "p/gen.py": "print(1, 2)"})
    save({"p/ref.c": including("sum.h"), "p/sum.h": SUM, "p/include/k.h": ""})
    save({"a.c": including("p/ref.c", "p/sum.h", "k.h"), "a.py": "import p.gen"})
    reasons = withheld("a.c", "./p", include=[Path(), Path("p/include")]) | withheld("a.py", "./p")
    assert reasons == dict.fromkeys(("p/ref.c", "p/sum.h", "p.gen"), "it belongs to the problem")


@pytest.mark.parametrize("include", [None, [Path("class")]])
@pytest.mark.parametrize("named", [["class"], None])
def test_a_member_has_their_own_headers_and_nobody_elses(include, named):
    others = ["kim/a.c", "kim/sum.h", "lee.c", "lee.h", "unfinished.c"]
    save({"class/kim/a.c": ADDS, "class/lee.c": ADDS, "class/unfinished.c": SUM})
    save({f"class/{name}.h": SUM for name in ("kim/sum", "lee", "park", "cho/own", "shared")})
    save({"class/park.c": including(*others, "park.h", "shared.h")})
    save({"class/cho/a.c": including(*(f"../{name}" for name in others), "own.h", "../shared.h")})
    sources = sorted(Path("class").rglob("*.c"))
    members = Members([Path("class")] if named else sources, sources)
    access = FileAccess(find_problem("./test"), members, Options(include=include))
    for source, own in (("class/park.c", "park.h"), ("class/cho/a.c", "own.h")):
        taken = access.collect(Path(source), read_source(Path(source))).taken
        assert {file.name for file in taken} == ({own, "shared.h"} if include else {own})


def test_a_class_cannot_import_from_one_another():
    save({"class/kim/a.py": "from sums import add\n" + ADDS_IN_PYTHON, "class/kim/sums.py": ADD})
    save({"class/lee.py": ADD + ADDS_IN_PYTHON, "class/park.py": "import lee\nlee.add\n"})
    save({"class/cho.py": "from kim.sums import add\n" + ADDS_IN_PYTHON})
    results = {result.name: result for result in judged("class")}
    verdicts = {name: result.verdict for name, result in results.items()}
    assert verdicts == {"cho.py": "RE", "kim/a.py": "AC", "lee.py": "AC", "park.py": "RE"}
    assert "kim.sums was withheld: it belongs to another submission" in said(results["cho.py"])
    assert "lee was withheld" in said(results["park.py"])


def test_the_other_program_of_a_stress_run_has_its_files_and_keeps_them():
    save({"gen.py": "print(1, 2)", "brute.c": including("sum.h"), "a.c": including("sum.h") + "\n"})
    save({"lib/sum.h": "#define SUM (a OP b)\n"})
    words = ("stress", "--gen", "gen.py", "--count", 2, "-j", 1, "--no-shrink", "--against")
    judge(*words, "brute.c", "a.c", "-Ilib", "-D", "OP=+", status=0)
    save({"brute.py": "from sums import add\n" + ADDS_IN_PYTHON, "sums.py": ADD})
    save({"a.py": "from brute import *\n"})
    assert "brute was withheld" in judge(*words, "brute.py", "a.py", status=1).stdout


@pytest.mark.parametrize(
    "options", [{"include": [Path("nowhere")]}, {"define": ["-o x"]}, {"define": ["A=1\n#if"]}]
)
def test_a_bad_folder_or_macro_is_refused(options):
    with pytest.raises(UsageError):
        Options(**options)


@pytest.mark.parametrize(
    ("name", "code", "verdict"),
    [
        ("a.py", "def solution(a, b):\n    return a + b\n", "WA"),
        ("a.c", "int solution(int a, int b) { return a + b; }\n", "CE"),
        ("Solution.java", "class Solution { int solution(int a) { return a; } }\n", "CE"),
    ],
)
def test_a_lone_solution_function_is_told_that_it_reads_no_input(name, code, verdict):
    save({name: code})
    [result] = judged(name)
    assert result.verdict == verdict and "reads no input" in said(result)


@pytest.mark.parametrize(
    ("name", "code", "is_told"),
    [
        ("a.py", "def solution(input):\n    return input\n", True),
        ("a.py", "def solution(a):\n    return a\nprint(solution(3))\n", True),
        ("a.py", "def solution(a):\n    return a\nprint(f'{solution(input())}')\n", False),
        ("a.py", "def solution():\n    print('Hello')\nsolution()\n", False),
        ("a.js", "function solution(a, b) { return a + b; }\n", True),
        ("a.js", "const solution = (a, b) => a + b;\n", True),
        ("a.js", "const solution = a => a;\nsolution(require('fs').readFileSync(0));\n", False),
    ],
)
def test_only_a_script_that_cannot_read_is_told_so(name, code, is_told):
    save({name: code})
    assert bool(script_notes(read_source(Path(name)))) == is_told


@pytest.mark.parametrize(
    ("site", "macros"), [("atcoder", "ONLINE_JUDGE && ATCODER"), ("codeforces", "ONLINE_JUDGE")]
)
def test_a_sites_flags_build_c_and_cpp(site, macros):
    save({"a.c": f"#if {macros}\n{SUM}#endif\n{ADDS}"})
    save({"a.cpp": f"#if {macros} && __cplusplus >= 202002L\n{SUM}#endif\n{ADDS}"})
    assert [each.verdict for each in judged("a.c", "a.cpp", site=site, strict=True)] == ["AC", "AC"]


def test_a_site_gives_java_its_properties():
    body = 'System.out.println(Boolean.getBoolean("ONLINE_JUDGE") ? 3 : 0);'
    save({"Any.java": f"public class Any {{ public static void main(String[] a) {{ {body} }} }}"})
    assert judged("Any.java", site="codeforces", strict=True)[0].verdict == "AC"


@pytest.mark.parametrize("section", ["A반", "morning"])
def test_people_in_one_section_do_not_share_modules(section):
    uses = "from {} import add\n" + ADDS_IN_PYTHON
    save({f"class/{section}/{name}.py": uses.format("kim_lib") for name in ("kim", "lee")})
    save({f"class/{section}/cho.py": uses.format("sums"), f"class/{section}/sums.py": ADD})
    save({f"class/{section}/kim_lib.py": ADD, "class/B반/park/sums.py": ADD})
    save({f"class/B반/park/{name}.py": uses.format("sums") for name in ("a", "b")})
    verdicts = {Path(each.file).stem: each.verdict for each in judged("class")}
    accepted = {name for name, verdict in verdicts.items() if verdict == "AC"}
    assert accepted == {"kim", "a", "b"} and verdicts["lee"] == verdicts["cho"] == "RE"
    assert "kim_lib" not in verdicts
