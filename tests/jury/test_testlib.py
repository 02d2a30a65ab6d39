"""Generators, checkers and interactors that behave as testlib.h's do."""

import pytest

from helpers import judge, write
from judge._authoring.export.package import export
from judge._authoring.verify import verify
from judge._commands.run import judge_files
from judge._formats.catalog import load_folder
from judge._judging.settings import Options, RunPlan
from judge._jury.checkers.check import check
from judge._jury.checkers.interactive import interact
from judge._jury.jury import Jury
from judge._jury.programs import output_of
from judge._jury.testlib import with_last_option_closed
from judge._model.errors import JudgeError, UsageError
from judge._model.problem import Answers, Command, Problem
from judge._model.progress import unwatched
from judge._model.runs import Limits
from judge._pool.choose import Workers
from judge._programs.builds import build
from judge._programs.recipes import Recipe, read_source

OPTIONS = """
import sys
if sys.argv[-3] in ("--trees", "-n10"):
    print("FAIL Opts: unused key", file=sys.stderr)
    sys.exit(3)
print(*sys.argv[1:])
"""
TALK = """
import sys
print(open(sys.argv[1]).read().strip(), flush=True)
said = input()
open(sys.argv[2], "w").write("" if said == "pass" else said)
"""
SUM = "print(sum(map(int, input().split())))\n"
INTERACTIVE = "generators: gen.py\ninteractor: talk.py\ngroups: {random: {files: 1}}\n"


@pytest.mark.parametrize(
    ("args", "seen"),
    [
        ("--trees", "--trees=true"),
        ("-n10", "-n=10"),
        ("--n 5", "--n 5"),
        ("-n=5", "-n=5"),
        ("--trees -n=5", "--trees -n=5"),
        ("--works-today", "--works-today"),
    ],
)
def test_a_flag_does_not_swallow_the_seed(tmp_path, args, seen):
    generator = Command(write(tmp_path / "gen.py", OPTIONS), tuple(args.split()))
    assert output_of(generator, b"", ("7", "50")).decode() == f"{seen} 7 50\n"


@pytest.mark.parametrize("args", [(), ("5",), ("-5",), ("--",), ("--n=5",)])
def test_only_a_bare_option_is_closed(args):
    assert with_last_option_closed(args) == args


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "own_srand.c",
            "#include <stdio.h>\n#include <stdlib.h>\nvoid srand(unsigned seed) { exit(3); }\n"
            "int main(int count, char **words) { puts(words[1]); }",
        ),
        (
            "newer.cpp",
            "#include <stdio.h>\n#include <stdlib.h>\ntemplate <class T> concept Any = true;\n"
            'int main() { printf("%d", rand()); }',
        ),
    ],
)
def test_a_generator_follows_its_seed(tmp_path, name, source):
    generator = Command(write(tmp_path / name, source), seeded=True)
    first, other, again = (output_of(generator, b"", (seed, "1")) for seed in "252")
    assert first == again != other


@pytest.mark.parametrize(
    ("said", "status", "verdict"),
    [
        ("partially correct (0) nothing", 0, "WA"),
        ("partially correct (0) nothing", 50, "WA"),
        ("debugging\npartially correct (0) nothing", 0, "WA"),
        ("partially correct (1) a little", 1, "JE"),
        ("partially correct (256) much", 0, "JE"),
        ("points 0.5", 7, "JE"),
        ("ok it said partially correct (0)", 0, "AC"),
        ("wrong answer path: line 3: edge 1-2 not found", 1, "WA"),
        ("path: line 3: edge 1-2 not found", 1, "WA"),
        ("found 'Exception in thread' and goroutine 1", 1, "WA"),
        ('Traceback (most recent call last):\n  File "theirs.py", line 1', 2, "WA"),
    ],
)
def test_what_a_checker_says(tmp_path, said, status, verdict):
    source = f"import sys\nprint({said!r}, file=sys.stderr)\nsys.exit({status})"
    checker = Command(write(tmp_path / "check.py", source))
    assert check(Jury(Problem("p", answers=Answers(checker=checker))), b"", b"", b"")[0] == verdict


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("echo 'path: line 3: edge not found' >&2; exit 1", "WA"),
        ("no-such-command || exit 1", "JE"),
        ("python3 -c '1 / 0'", "JE"),
    ],
)
def test_what_a_script_says(tmp_path, body, verdict):
    checker = Command(write(tmp_path / "check.sh", f"#!/bin/sh\n{body}\n"))
    assert check(Jury(Problem("p", answers=Answers(checker=checker))), b"", b"", b"")[0] == verdict


def problem_with(folder, keys, **files):
    for name, body in ({"gen": "print(1, 2)", "ref": SUM, "talk": TALK} | files).items():
        write(folder / f"{name}.py", body)
    write(folder / "statement.tex", "")
    write(folder / "submissions" / "accepted" / "sum.py", SUM)
    return load_folder(write(folder / "problem.yaml", keys).parent)


def verdicts(problem, folder, *printed):
    files = [write(folder / f"{n}.py", f"input()\nprint({t!r})") for n, t in enumerate(printed)]
    judgement = judge_files(problem, files, RunPlan(Options(no_shrink=True), Workers(1)))
    return [submission.verdict for submission in judgement.submissions]


NEAR = """
import sys
assert sys.argv[4:] == ["--group", "two words"]
sys.exit(abs(int(open(sys.argv[2]).read()) - int(open(sys.argv[3]).read())) > 1)
"""
CHECKED = "reference: ref.py\nchecker: near.py\ncompare: --group 'two words'\n"


@pytest.mark.parametrize(
    ("keys", "printed", "wanted"),
    [
        ("reference: ref.py", ("3", "-777", "pass"), ["AC", "WA", "WA"]),
        ("reference: ref.py\ncompare: float_tolerance 0.1", ("3.01", "4"), ["AC", "WA"]),
        (CHECKED, ("4", "5"), ["AC", "WA"]),
        ("", ("-777",), ["AC"]),
    ],
)
def test_an_interactors_output_file_is_checked(tmp_path, keys, printed, wanted):
    problem = problem_with(tmp_path / "p", INTERACTIVE + keys, near=NEAR)
    assert verdicts(problem, tmp_path, *printed) == wanted


def test_a_reference_that_the_interactor_refuses_is_the_jurys_fault(tmp_path):
    keys = INTERACTIVE + "reference: ref.py"
    problem = problem_with(tmp_path, keys, talk=TALK + "sys.exit('wrong answer no')")
    with pytest.raises(JudgeError, match=r"does not accept the reference ref\.py: wrong answer no"):
        Jury(problem).solve(b"1 2\n")


def test_an_icpc_interactor_takes_no_checker(tmp_path):
    keys = "generators: gen.py\ninteractor: {run: talk.py, dialect: icpc}\nchecker: ref.py"
    with pytest.raises(UsageError, match="no output file"):
        problem_with(tmp_path, keys)


@pytest.mark.parametrize(
    "keys",
    [
        INTERACTIVE + "reference: ref.py",
        CHECKED + "generators: gen.py\ngroups: {random: {files: 1}}",
    ],
    ids=["interactor", "checker"],
)
def test_an_export_judges_as_its_problem_does(tmp_path, keys):
    problem = problem_with(tmp_path / "p", keys, near=NEAR)
    labelled = tmp_path / "p" / "submissions"
    write(labelled / "wrong_answer" / "틀림.py", "input()\nprint(-777)")
    write(labelled / "accepted" / "files.py", "open('input.txt')\nprint(3)")
    exported = export(problem, tmp_path / "out", Workers(1), unwatched)
    assert any("accepted/files.py" in str(note) for note in exported.notes)
    audit = verify(load_folder(tmp_path / "out"), Workers(1), unwatched)
    assert audit.faults == 0 and [label.verdict for label in audit.labels] == ["AC", "WA"]


def test_an_interactor_with_a_checker_is_not_exported(tmp_path):
    problem_with(tmp_path / "p", INTERACTIVE + CHECKED, near=NEAR)
    told = judge("export", tmp_path / "p", "--out", tmp_path / "out", status=2).stderr
    assert "unsupported" in told and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("thinking", "program", "verdict"),
    [
        ("while time.process_time() < 1.3: pass", "input(); print(1)", "AC"),
        ("time.sleep(1.3)", "input(); print(1)", "AC"),
        ("pass", "import os; input(); print(1); os.read(0, 1)", "TLE"),
        ("pass", "import time; time.sleep(100)", "TLE"),
    ],
)
@pytest.mark.slow
def test_the_interactors_thinking_is_not_the_programs_time(tmp_path, thinking, program, verdict):
    source = f"import sys, time\n{thinking}\nprint(flush=True)\nsys.stdin.readline()\nexit(42)"
    interactor = Command(write(tmp_path / "jury" / "talk.py", source), (), "icpc", seconds=600)
    built = build(Recipe(read_source(write(tmp_path / "a.py", program))))
    outcome = interact(built, Limits(0.3, 256), interactor, b"", b"", ())
    assert outcome.verdict == verdict and outcome.run.wall_ms < 60_000
