"""Nothing stale is trusted: suites, builds and resume files follow all that they depend on."""

import json
import os
import shutil
import signal

import pytest

from benchmarks.loopback import wait_until
from doubling import RIGHT, judge_in_background, write_cases
from helpers import judge, judge_json, write
from judge._authoring.export.programs import program_files
from judge._formats.catalog import load_folder
from judge._jury.contents import fingerprint
from judge._model.runs import Limits
from judge._programs import compiler
from judge._programs.builds import build
from judge._programs.outcomes import execute
from judge._programs.recipes import Recipe, read_source

MANIFEST = "reference: rules.py:solve\ngenerators: rules.py:gen\ngroups: {random: {files: 2}}\n"
RULES = "def solve(text): return K * int(text)\ndef gen(rng, size): return rng.between(1, 999)\n"
HERE = "from pathlib import Path\nHERE = Path(__file__).parent\n"
# How the rules come by K, and the file that holds it.
SOURCES_OF_K = {
    "package": ("from lib.k import K", "p/lib/k.py", "K = 2"),
    "computed-import": ("K = __import__('k' + '2').K", "p/k2.py", "K = 2"),
    "data": (HERE + "K = int((HERE / f'k{1}.txt').read_text())", "p/k1.txt", "2"),
    "table": (HERE + "K = int(next(HERE.glob('t/*.csv')).read_text())", "p/t/a.csv", "2"),
    "data-outside": (HERE + "K = int((HERE / '../k.txt').read_text())", "k.txt", "2"),
    "module-outside": (
        HERE + "import sys\nsys.path.append(str(HERE.parent / 'common'))\nfrom shared_k import K",
        "common/shared_k.py",
        "K = 2",
    ),
    "installed": ("from installed_k import K", "site/installed_k/__init__.py", "K = 2"),
}


def problem_with(folder, first_lines):
    write(folder / "rules.py", f"{first_lines}\n{RULES}")
    return write(folder / "problem.yaml", MANIFEST).parent


@pytest.mark.parametrize("way", SOURCES_OF_K)
def test_a_suite_follows_whatever_its_code_uses(tmp_path, way):
    first_lines, name, text = SOURCES_OF_K[way]
    problem, env = problem_with(tmp_path / "p", first_lines), {"PYTHONPATH": str(tmp_path / "site")}
    write(tmp_path / name, text)
    judge("cases", problem, "-j", 1, env=env, status=0)
    write(tmp_path / name, text.replace("2", "30"))
    program = write(tmp_path / "a.py", "print(30 * int(input()))")
    judge("run", problem, program, "-j", 1, env=env, status=0)


def test_a_reference_program_follows_a_header_in_a_subfolder(tmp_path):
    problem = problem_with(tmp_path, "")
    write(problem / "problem.yaml", MANIFEST.replace("rules.py:solve", "ref.c"))
    write(problem / "ref.c", '#include "lib/k.h"\n' + RIGHT.replace("2 * n", "K * n"))
    write(problem / "lib/k.h", "#define K 3\n")
    judge("cases", problem, status=0)
    write(problem / "lib/k.h", "#define K 2\n")
    judge("run", problem, write(tmp_path / "a.c", RIGHT), status=0)


def test_reports_and_contestants_in_the_folder_change_nothing(tmp_path):
    problem = problem_with(tmp_path, "K = 2")
    before = fingerprint(load_folder(problem))
    program = write(problem / "class" / "a.py", "print(0)")
    outputs = ("--csv", "a.csv", "--html", "a.html", "--resume", "progress", "--save", "found")
    judge("run", ".", program, *outputs, cwd=problem, status=1)
    assert fingerprint(load_folder(problem)) == before


def test_resume_and_export_follow_a_checkers_data(tmp_path):
    problem = problem_with(
        tmp_path / "p", HERE + "K = 2\ndef ok(*_): return (HERE / 'say').read_text() == 'y'"
    )
    write(problem / "problem.yaml", MANIFEST + "checker: rules.py:ok\n")
    call = ("run", problem, write(tmp_path / "a.py", "print(1)"), "--resume", tmp_path / "resume")
    for said, status in (("y", 0), ("n", 1)):
        write(problem / "say", said)
        judge(*call, "--no-shrink", status=status)
    loaded = load_folder(problem)
    assert program_files(loaded, loaded.answers.checker, "checker")["source/say"] == b"n"


def test_a_build_follows_its_headers(tmp_path):
    library = tmp_path / "lib"
    table = {"languages": {"c": {"flags": ["-I", str(library)], "readable": [str(library)]}}}
    env = {"BANRYE_LANGUAGES": str(write(tmp_path / "languages.yaml", json.dumps(table)))}
    source = write(tmp_path / "a.c", '#include "k.h"\n' + RIGHT.replace("2 * n", "K * n"))
    call = ("run", write_cases(tmp_path / "t", 1), source, "--resume", tmp_path / "resume")
    for k, status in ((2, 0), (3, 1)):
        os.utime(write(library / "k.h", f"#define K {k}\n"), (0, 0))
        judge(*call, env=env, status=status)


def test_watch_follows_the_problem_and_leaves_its_suite_sound(tmp_path):
    problem, log = problem_with(tmp_path / "p", "K = 2"), tmp_path / "log"
    program = write(tmp_path / "a.py", "print(3 * int(input()))")
    call = ("run", problem, program, "--no-shrink", "-j", 1)
    with judge_in_background(*call, "--watch", output=log) as process:
        wait_until(lambda: "Watching" in log.read_text())
        problem_with(problem, "K = 3")
        wait_until(lambda: "AC Accepted" in log.read_text())
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    judge(*call, status=0)


@pytest.mark.parametrize(("name", "code"), [("a.py", "print(2 * int(input()))"), ("a.c", RIGHT)])
def test_a_build_that_is_lost_in_mid_run_is_made_again(tmp_path, name, code):
    program = build(Recipe(read_source(write(tmp_path / f"lost-{name}", code))))
    for _ in range(2):
        assert execute(program, b"4\n", Limits(20, 256)).run.output == b"8\n"
        shutil.rmtree(program.folder)


def test_losing_the_cache_while_compiling_is_no_compile_error(tmp_path, monkeypatch):
    real, losses = compiler.run_compiler, [True]

    def losing_once(recipe, attempt, argv, folder, *rest):
        if losses and losses.pop():
            (folder / attempt.main).unlink()
        return real(recipe, attempt, argv, folder, *rest)

    monkeypatch.setattr(compiler, "run_compiler", losing_once)
    text = f"{RIGHT}\n// {os.urandom(8).hex()}\n"  # which no earlier run can have built
    program = build(Recipe(read_source(write(tmp_path / "lost-early.c", text)), strict=True))
    assert not losses and execute(program, b"4\n", Limits(20, 256)).run.output == b"8\n"


def test_deleting_the_whole_cache_in_mid_run_costs_no_verdict(tmp_path, monkeypatch):
    cache, log, resume = tmp_path / "cache", tmp_path / "log", tmp_path / "resume"
    monkeypatch.setenv("BANRYE_CACHE", str(cache))
    program = write(tmp_path / "a.py", "import time\ntime.sleep(0.05)\nprint(2 * int(input()))")
    call = ("run", write_cases(tmp_path / "t", 25), program, "--resume", resume)
    with judge_in_background(*call, output=log) as process:
        wait_until(lambda: resume.exists() and b"cpu_ms" in resume.read_bytes())
        shutil.rmtree(cache, ignore_errors=True)
        assert process.wait(120) == 0, log.read_text()
    assert judge_json(*call, status=0)["submissions"][0]["passed"] == 25
