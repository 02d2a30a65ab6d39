"""C++ standards, missing libraries, and the flags that reach a user's generator."""

import pytest

from doubling import write_cases
from helpers import c, judge, judge_json, write
from judge._programs.dependencies import modules_named_in
from judge._programs.libraries import missing_header, missing_module

TWICE = '#include <cstdio>\n%s\nint main() { int n; scanf("%%d", &n); printf("%%d", %s); }\n'
CPP23 = TWICE % ("#include <string_view>", 'std::string_view("ab").contains("b") * 2 * n')
NEWEST = TWICE % ("", "(__cplusplus > 202002L) * 2 * n")
ONLY_CPP17 = TWICE % ("int concept = 2;", "concept * n")


def judged(tmp_path, source, *flags):
    cases, program = write_cases(tmp_path / "t", 1), write(tmp_path / "a.cpp", source)
    result = judge_json("run", cases, program, "--no-shrink", *flags)["submissions"][0]
    return result["verdict"], result["strict_verdict"], " ".join(result["notes"])


@pytest.mark.parametrize("site", ["baekjoon", "codeforces", "atcoder"])
@pytest.mark.parametrize("source", [NEWEST, ONLY_CPP17], ids=["newest", "older"])
def test_a_site_builds_with_its_newest_standard_or_else_cpp17(tmp_path, site, source):
    assert judged(tmp_path, source, "--site", site, "--strict") == ("AC", None, "")


def test_only_a_site_without_a_newer_standard_holds_it_against_a_program(tmp_path):
    assert judged(tmp_path, CPP23) == ("AC", None, "")
    note = "Built as C++23, since it is not C++17."
    assert judged(tmp_path, CPP23, "--site", "swea") == ("AC", "CE", note)


@pytest.mark.parametrize("source", [CPP23, ONLY_CPP17], ids=["newest", "older"])
def test_edits_are_built_with_the_programs_own_standard(tmp_path, source):
    program = write(tmp_path / "a.cpp", source.replace("* n)", "* n + 1)"))
    cases = write_cases(tmp_path / "t", 3)
    assert judge_json("fix", cases, program, "--site", "baekjoon")["fixes"]


def test_a_missing_library_is_named_with_its_package(tmp_path):
    cases, program = write_cases(tmp_path / "t", 1), write(tmp_path / "a.py", "print(2)")
    source = write(tmp_path / "b.cpp", "#include <boost/none_such.hpp>\nint main() {}")
    assert "apt install libboost-dev" in judge("run", cases, source, status=1).stdout
    done = judge("run", cases, program, "--validator", source, status=3)
    assert "apt install libboost-dev" in done.stderr
    assert missing_header("a.c:1:10: fatal error: stdio.hh: No such file or directory") is None
    assert "pip install numpy" in str(
        missing_module(b"ModuleNotFoundError: No module named 'numpy'")
    )
    assert missing_module(b"ModuleNotFoundError: No module named 'colections'") is None


@pytest.mark.parametrize("confined", [(), ("--require-sandbox",)])
def test_include_and_define_reach_the_generator(tmp_path, confined):
    write(tmp_path / "common/bounds.h", "#define MOST 7\n")
    gen = write(tmp_path / "gen/gen.c", '#include "bounds.h"\n' + c("say(MOST * TIMES);"))
    echo, zero = write(tmp_path / "a.c", c("say(next());")), write(tmp_path / "b.c", c("say(0);"))
    flags = ("-I", tmp_path / "common", "-D", "TIMES=3", "--no-shrink", *confined)
    found = judge_json("stress", "--gen", gen, "--against", echo, zero, *flags)
    assert found["counterexample"]["input"] == "21\n"


def test_an_import_ends_at_a_semicolon_or_a_comment():
    assert modules_named_in("import sys; print(sum(map(int, a)), max(a))") == {"sys"}
    assert modules_named_in("from os import read; import re, io # and, sum") == {
        *("os", "os.read", "re", "io")
    }
