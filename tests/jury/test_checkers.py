"""The default validator, checkers in each dialect, and interactive problems."""

import pytest

from helpers import SHARED, judge_json, needs_shared, submission, write
from judge._formats.catalog import find_problem
from judge._jury.checkers import check as dispatch
from judge._jury.checkers.check import check
from judge._jury.checkers.comparison import difference
from judge._jury.checkers.flags import parse_flags
from judge._jury.checkers.interactive import interact
from judge._jury.jury import Jury
from judge._model.problem import Answers, Command, Function, Problem
from judge._model.runs import Limits
from judge._programs.builds import build
from judge._programs.recipes import Recipe, read_source


@needs_shared
def test_the_published_vectors():
    vectors = [path for path in (SHARED / "validator-vectors").iterdir() if path.is_dir()]
    assert len(vectors) == 24
    for vector in vectors:
        args = (vector / "args.txt").read_text().split() if (vector / "args.txt").exists() else []
        answer, output = ((vector / name).read_bytes() for name in ("judge.ans", "user.out"))
        status = 43 if difference(answer, output, tuple(args)) else 42
        assert status == int((vector / "expected_exit_code.txt").read_text()), vector.name


@pytest.mark.parametrize(
    ("answer", "output", "flags", "right"),
    [
        ("Yes\n", " yES", "", True),
        ("Yes", "yes", "case_sensitive", False),
        ("É", "é", "", False),
        ("a b", "a\x0b\x0cb", "", True),
        ("a b", "a\x1cb", "", False),
        ("a b\n", "a b", "space_change_sensitive", False),
        ("1.0", "1", "", False),
        ("100", "111", "float_relative_tolerance 0.1", False),
        ("111", "100", "float_relative_tolerance 0.1", True),
        ("0", "1e-7", "float_relative_tolerance 1e-6", False),
        ("0", "1e-7", "float_tolerance 1e-6", True),
        *(("10", odd, "float_tolerance 1e300", False) for odd in ("nan", "inf", "1_0", "0xA")),
    ],
)
def test_default_validator(answer, output, flags, right):
    assert (difference(answer.encode(), output.encode(), tuple(flags.split())) is None) == right


@pytest.mark.parametrize(
    "flags", ["float_tolerance", "case_sensitiv", "float_tolerance 1 float_relative_tolerance 1"]
)
def test_bad_flags(flags):
    with pytest.raises(ValueError):
        parse_flags(tuple(flags.split()))


@pytest.mark.parametrize(
    ("dialect", "body", "verdict"),
    [
        ("icpc", "exit(42 if read(1) + read(2) + input() == 'inansout' else 43)", "AC"),
        ("icpc", "exit(43)", "WA"),
        ("icpc", "exit(0)", "JE"),
        ("icpc", "while True: pass", "JE"),
        ("testlib", "exit(read(1) + read(2) + read(3) != 'inoutans')", "AC"),
        ("testlib", "exit(1)", "WA"),
        ("testlib", "exit(2)", "WA"),
        ("testlib", "exit(3)", "JE"),
        ("testlib", "exit(7)", "JE"),
        ("testlib", "1 / 0", "JE"),
        ("testlib", "import os; os.abort()", "JE"),
    ],
)
def test_checker_programs(tmp_path, dialect, body, verdict):
    source = f"import sys\nread = lambda n: open(sys.argv[n]).read()\n{body}\n"
    seconds = 0.3 if "while" in body else None
    checker = Command(write(tmp_path / "checker.py", source), (), dialect, seconds)
    assert (
        check(Jury(Problem("p", answers=Answers(checker=checker))), b"in", b"ans", b"out")[0]
        == verdict
    )


@pytest.mark.parametrize(("body", "verdict"), [("if then", "JE"), ("exit 2", "WA")])
def test_a_shell_checkers_own_error_is_not_a_rejection(tmp_path, body, verdict):
    checker = Command(write(tmp_path / "check.sh", f"#!/bin/sh\n{body}\n"))
    assert check(Jury(Problem("", answers=Answers(checker=checker))), b"", b"", b"")[0] == verdict


def test_the_checkers_message_is_the_reason(tmp_path):
    source = "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('too long')\nexit(43)"
    checker = Command(write(tmp_path / "checker.py", source), (), "icpc")
    assert check(Jury(Problem("p", answers=Answers(checker=checker))), b"", b"", b"") == (
        "WA",
        "too long",
    )


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("return None", "AC"),
        ("return 'no'", "WA"),
        ("return False", "WA"),
        ("return 3", "JE"),
        ("raise SystemExit(1)", "JE"),
        ("while True: pass", "JE"),
    ],
)
def test_checker_functions(tmp_path, monkeypatch, body, verdict):
    if "while" in body:
        monkeypatch.setattr(dispatch, "_SECONDS", 0.2)
    write(tmp_path / "rule.py", f"def check(text, answer, output):\n    {body}\n")
    problem = Problem("p", tmp_path, tmp_path, answers=Answers(checker=Function("rule", "check")))
    assert check(Jury(problem), b"", b"", b"")[0] == verdict


ASKS = """
import sys
print("ping", flush=True)
exit(42 if sys.stdin.readline() == "pong\\n" else 43)
"""
SPIN = "\nwhile True: pass"


@pytest.mark.parametrize(
    ("interactor", "program", "verdict"),
    [
        (ASKS, "input(); print('pong')", "AC"),
        (ASKS, "input(); print('no', flush=True)" + SPIN, "WA"),
        (ASKS, "input(); print('no', flush=True); input()", "WA"),
        (ASKS, "exit(1)", "RE"),
        (ASKS, "pass", "WA"),
        (ASKS, "input(); print('pong', flush=True); exit(1)", "RE"),
        (ASKS, "input(); print('pong', flush=True)" + SPIN, "TLE"),
        (ASKS, "import os; os.read(0, 9); print('pong'); os.read(0, 9)", "TLE"),
        ("1 / 0", SPIN, "JE"),
        ("exit(0)", SPIN, "JE"),
        ("print('x' * 500_000); exit(43)", "exit(1)", "RE"),
    ],
)
def test_interactive_verdicts(tmp_path, interactor, program, verdict):
    checker = Command(write(tmp_path / "jury" / "talk.py", interactor), (), "icpc")
    built = build(Recipe(read_source(write(tmp_path / "a.py", program))))
    limits = Limits(0.3 if verdict == "TLE" else 20, 256)
    assert interact(built, limits, checker, b"", b"", ()).verdict == verdict


@pytest.mark.parametrize(
    ("output", "verdict"),
    [("2\nRD", "AC"), ("2\nDR", "AC"), ("2\nRL", "WA"), ("2", "WA"), ("3\nLRD", "WA")],
)
def test_any_shortest_path_is_accepted(output, verdict):
    jury = Jury(find_problem("15644"))
    board = b"7 5\n#####\n#R..#\n#...#\n#..O#\n#####\n#B###\n#####\n"
    assert check(jury, board, jury.solve(board), output.encode())[0] == verdict


@needs_shared
@pytest.mark.parametrize("number", ["13459", "13460", "15644", "15653"])
def test_official_samples(number):
    jury, inputs = Jury(find_problem(number)), sorted((SHARED / "samples" / number).glob("*.in"))
    assert len(inputs) == 7
    for path in inputs:
        board, official = jury.clean(path.read_bytes()), path.with_suffix(".ans").read_bytes()
        assert check(jury, board, official, jury.solve(board))[0] == "AC"
        assert check(jury, board, jury.solve(board), official)[0] == "AC"
    program = submission(f"boj-{number}", "plain.py")
    judge_json("run", number, program, "--cases", inputs[0].parent, status=0)
