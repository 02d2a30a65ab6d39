"""judge run: verdicts, the report, JSON, languages and bad calls."""

import os
import pty
import re
import shutil
import subprocess
from contextlib import suppress

import pytest

from helpers import (
    JUDGE,
    MARBLES_BOARD,
    SHARED,
    judge,
    judge_json,
    needs_shared,
    needs_tool,
    submission,
    write,
)

TOP_ROW_BUG = submission("swea-5656", "top-row-skipped")
PRINTS_ONE = '#include <stdio.h>\nint main(void) { puts("1"); }\n'


def on_a_terminal(*args, env=None):
    ours, theirs = pty.openpty()
    settings = os.environ | {"TERM": "xterm"} | (env or {})
    with subprocess.Popen([*JUDGE, *map(str, args)], stdout=theirs, stderr=theirs, env=settings):
        os.close(theirs)
        screen = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                screen += chunk
    os.close(ours)
    return screen.decode()


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("distance_bfs.c", "c"),
        ("level_bfs.cpp", "cpp"),
        ("Main.java", "java"),
        ("plain.py", "python"),
        ("plain.js", "javascript"),
        pytest.param("plain.py", "pypy", marks=needs_tool("pypy3")),
        pytest.param("bfs.go", "go", marks=needs_tool("go")),
        pytest.param("bfs.rs", "rust", marks=needs_tool("rustc")),
        pytest.param("bfs.kt", "kotlin", marks=needs_tool("kotlinc")),
    ],
)
def test_a_right_solution_in_each_language(name, language):
    chosen = ("--language", "pypy") if language == "pypy" else ()
    document = judge_json(
        "run",
        "marbles",
        submission("boj-13460", name),
        "--group",
        "eleven",
        "--group",
        "red-pinned",
        *chosen,
        status=0,
    )
    [result] = document["submissions"]
    assert (document["format"], document["problem"]) == (1, "boj-13460")
    assert (result["language"], result["verdict"], result["notes"]) == (language, "AC", [])
    assert result["passed"] == result["total"] == len(result["cases"]) == 10
    assert result["cases"][0].keys() == {"name", "verdict", "cpu_ms", "wall_ms", "memory_kb"}


def test_a_ready_built_executable(tmp_path, one_case):
    subprocess.run(
        ["gcc", write(tmp_path / "a.c", PRINTS_ONE), "-o", tmp_path / "built"], check=True
    )
    [result] = judge_json("run", "13460", tmp_path / "built", "--cases", one_case)["submissions"]
    assert (result["language"], result["verdict"]) == ("executable", "AC")


@needs_shared
@pytest.mark.slow
def test_the_posts():
    judge("run", "5656", SHARED / "posts/bricks.cpp", status=0)
    judge("run", "13460", SHARED / "posts/marbles.cpp", status=0)
    call = ("run", "5656", SHARED / "posts/bricks_47of50.cpp", "--fail-fast", "--no-shrink")
    [result] = judge_json(*call, status=1)["submissions"]
    assert result["verdict"] == "WA" and result["failure"]["case"].startswith("top-row/")
    assert set(result["failure"]["input"].splitlines()[2].split()) != {"0"}


def test_the_report_counts_boards_and_shows_only_the_failing_one(tmp_path):
    passes, fails = "1 2 2\n0 0\n1 1\n", "1 3 2\n1 0 0\n2 0 0\n"
    write(tmp_path / "site" / "1.in", "50\n" + passes * 20 + fails * 3 + passes * 27)
    report = judge("run", "5656", TOP_ROW_BUG, "--cases", tmp_path / "site", status=1).stdout
    assert "47 of 50 boards" in report and "board 21 of 50" in report
    assert re.search(r"#1 1 +#1 0", report) and report.count("1 3 2") == 1
    assert "top-row-skipped" in report and "\x1b" not in report
    assert len(report.splitlines()) < 32


def test_results_do_not_depend_on_the_number_of_workers():
    def verdicts(jobs):
        [result] = judge_json("run", "5656", TOP_ROW_BUG, "-j", jobs, "--no-shrink")["submissions"]
        return result["failure"], [(case["name"], case["verdict"]) for case in result["cases"]]

    assert verdicts(1) == verdicts(3)


def test_colour_and_progress_are_for_terminals_only():
    args = ("run", "5656", TOP_ROW_BUG, "--group", "top-row", "--no-shrink")
    coloured, plain = on_a_terminal(*args), on_a_terminal(*args, env={"NO_COLOR": "1"})
    assert "\x1b[1;31mWA" in coloured and "Compiling" in coloured
    assert "WA Wrong answer" in plain and not re.search(r"\x1b\[[\d;]*3\dm", plain)
    assert judge(*args).stderr == ""


def test_a_narrow_terminal():
    report = judge("run", "5656", TOP_ROW_BUG, "--group", "top-row", env={"COLUMNS": "36"}).stdout
    commands = ("--cases", "judge fix")  # which stay on one line, to be copied
    assert all(len(line) <= 36 or any(c in line for c in commands) for line in report.splitlines())


def test_the_compilers_and_the_crashs_own_words(tmp_path, one_case):
    broken = write(tmp_path / "broken.cpp", "int main() {\n  return nowhere;\n}\n")
    report = judge("run", "13460", broken, "--cases", one_case, status=1).stdout
    assert "CE" in report and "broken.cpp:2" in report and "nowhere" in report
    crashing = write(tmp_path / "crash.py", "x = 1\nprint(x // 0)\n")
    report = judge("run", "13460", crashing, "--cases", one_case, status=1).stdout
    assert "RE" in report and '"crash.py", line 2' in report and "ZeroDivisionError" in report


def test_allowances_apply_unless_the_limits_are_given(tmp_path, one_case):
    def limits(*args):
        source = write(tmp_path / "a.py", "print(1)")
        [result] = judge_json("run", "13460", source, "--cases", one_case, *args)["submissions"]
        return result["time_limit_ms"], result["memory_limit_kb"] // 1024

    assert limits() == (8000, 1056)
    assert limits("--time-limit", 1.5, "--memory-limit", 100) == (1500, 100)


def test_each_run_has_an_empty_folder_and_a_clean_environment(tmp_path, one_case):
    write(one_case / "2.in", MARBLES_BOARD)
    code = "import os\nprint(1 + len(os.listdir()) + ('SECRET' in os.environ))\nos.mkdir('left')"
    judge(
        "run",
        "13460",
        write(tmp_path / "a.py", code),
        "--cases",
        one_case,
        "-j",
        1,
        env={"SECRET": "x"},
        status=0,
    )


def test_builds_are_cached_by_source_and_flags(tmp_path, one_case):
    source = write(
        tmp_path / "a.c", f"#include <stdio.h>\nint main(void) {{ puts(ANSWER); }} // {tmp_path}"
    )

    def compiles(answer, status):
        table = f'format: 1\nlanguages:\n  c:\n    flags: [-DANSWER="{answer}"]\n'
        env = {"BANRYE_LANGUAGES": str(write(tmp_path / "languages.yaml", table))}
        done = judge(
            "run", "13460", source, "--cases", one_case, "--no-shrink", "-v", env=env, status=status
        )
        return "compiling a.c" in done.stderr

    assert [compiles(1, 0), compiles(1, 0), compiles(2, 1)] == [True, False, True]
    source.write_text(source.read_text() + "!")
    assert compiles(1, 0)


@needs_tool("perl")
def test_a_user_can_add_a_language(tmp_path, one_case):
    table = "languages:\n  perl: {extensions: .pl, tool: perl, run: '{tool} {build}/{main}'}\n"
    write(tmp_path / "config" / "banrye" / "languages.yaml", table)
    source = write(tmp_path / "a.pl", "print 1;")
    judge(
        "run",
        "13460",
        source,
        "--cases",
        one_case,
        env={"XDG_CONFIG_HOME": str(tmp_path / "config")},
        status=0,
    )


def test_a_missing_compiler_is_not_a_compile_error(tmp_path, one_case):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "sh").symlink_to(shutil.which("sh"))
    done = judge(
        "run",
        "13460",
        write(tmp_path / "a.cpp", PRINTS_ONE),
        "--cases",
        one_case,
        env={"PATH": str(tmp_path / "bin")},
        status=3,
    )
    assert "apt install g++" in done.stdout + done.stderr and "CE" not in done.stdout


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("run", "5665", "a.c"), "judge collection add"),
        (("run", "swea5656", "a.c"), "Did you mean 'swea-5656'"),
        (("run", "5656", "missing.cpp"), "missing.cpp: no such file"),
        (("run", "5656", "board.txt"), "board.txt: cannot tell its language"),
        (("run", "5656", "a.c", "--group", "top-rw"), "Did you mean 'top-row'"),
        (("run", "5656", "a.c", "--cases", "bad"), "1.in, line 2: N is 5, but must be from 1 to 4"),
        (("run", "5656", "a.c", "--time-limit", "nan"), "above 0"),
        (("run", "./broken", "a.c"), "problem.yaml, line 2: unknown key 'limts'"),
        (("solve", "5656", "board.txt"), "board.txt, line 2: N is 5"),
        (("gen", "5656", "--family", "nope"), "unknown family 'nope'"),
    ],
)
def test_a_bad_call_gets_one_message(tmp_path, args, words):
    write(tmp_path / "a.c", PRINTS_ONE)
    for name in ("board.txt", "bad/1.in"):
        write(tmp_path / name, "1\n5 2 2\n0 0\n1 1\n")
    write(tmp_path / "broken" / "problem.yaml", "format: 1\nlimts: {time: 1}\n")
    done = judge(*args, cwd=tmp_path, status=2)
    assert words in done.stderr and done.stdout == ""


def test_validate_tells_valid_from_invalid(tmp_path):
    good, bad = write(tmp_path / "good.in", MARBLES_BOARD), write(tmp_path / "bad.in", "11 3\n")
    report = judge("validate", "13460", good, bad, status=1).stdout
    assert "good.in: valid" in report and "bad.in, line 1: N is 11" in report
