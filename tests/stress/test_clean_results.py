"""A result with no failure says what was tried."""

import shlex

import pytest

from helpers import judge, judge_json, submission, write
from judge._commands.stress import stress
from judge._formats.catalog import load_folder
from judge._pool.choose import Workers
from judge._stress import rounds as stress_rounds
from judge._stress.search import StressPlan

SIZE = "import sys\nprint(sys.argv[2], sys.argv[1])\n"
ECHO = "print(input())"


def quick_stress(folder, gen, against, program, *flags, status):
    for name, code in {"gen.py": gen, "ok.py": against, "a.py": program}.items():
        write(folder / name, code)
    call = ("stress", "--gen", "gen.py", "--against", "ok.py", "a.py", "--seed", 1, "--no-shrink")
    return judge(*call, *flags, cwd=folder, status=status)


def problem_in(folder, solve="return text", **keys):
    write(folder / "p.py", f"def gen(rng, size): return size\ndef solve(text):\n    {solve}\n")
    keys = {"generators": "p.py:gen", "reference": "p.py:solve"} | keys
    return write(folder / "problem.yaml", "".join(f"{k}: {v}\n" for k, v in keys.items())).parent


def test_building_the_jury_is_not_search_time(tmp_path):
    write(tmp_path / "v/build", f"#!/bin/sh\nsleep 2\n# {tmp_path}\n")
    write(tmp_path / "v/run", "#!/bin/sh\n")
    call = ("stress", problem_in(tmp_path, validator="v"), write(tmp_path / "a.py", ECHO))
    assert judge_json(*call, "--count", 1, status=0)["seconds"] < 2


@pytest.mark.parametrize("length", [("--seconds", 0.3), ("--count", 3)])
def test_every_search_reaches_full_size(tmp_path, length):
    gen = f"import time\ntime.sleep(0.2)\n{SIZE}"
    wrong_at_100 = "line = input()\nprint(line * (not line.startswith('100 ')))"
    shown = quick_stress(tmp_path, gen, ECHO, wrong_at_100, *length, "--json", status=1).stdout
    assert '"largest_size": 100' in shown and '"input": "100 ' in shown


def test_a_reference_that_cannot_keep_up_limits_the_size_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(stress_rounds, "ANSWER_SECONDS", 0.2)
    problem = load_folder(
        problem_in(tmp_path, "while int(text) > 60: pass\n    return text", limits="{time: 0.2}")
    )
    hunt = stress(
        problem, write(tmp_path / "a.py", ECHO), StressPlan(1, workers=Workers(1), count=40)
    )
    assert hunt.largest_compared == 50 and hunt.largest_size == 100 and not hunt.submission.failure
    assert "cannot keep up from size 62 on" in str(hunt.warnings[0])


@pytest.mark.parametrize("program", ["pass", ECHO])
def test_a_reference_that_prints_nothing_neither_passes_nor_blames_anyone(tmp_path, program):
    done = quick_stress(
        tmp_path, SIZE, "def solution(a): return a", program, "--count", 4, status=3
    )
    assert "ok.py printed nothing on any input" in done.stderr


def test_a_suite_of_empty_answers_is_not_built(tmp_path):
    assert "printed nothing" in judge("cases", problem_in(tmp_path, "return ''"), status=3).stderr


def test_one_answer_for_every_input_is_pointed_out(tmp_path):
    shown = quick_stress(tmp_path, SIZE, "print(0)", "print(0)", "--count", 20, status=0).stdout
    assert "same on every input" in shown


def test_an_ac_names_the_optional_group_that_it_was_not_judged_on():
    program = submission("swea-5656", "column_stacks.c")
    [warning] = judge_json("run", 5656, program, status=0)["warnings"]
    assert "worst-case speed" in warning and "--group heavy" in warning
    assert judge_json("run", 5656, program, "--group", "heavy", status=0)["warnings"] == []


def test_a_run_that_was_cut_short_shows_no_score():
    call = ("run", 5656, submission("swea-5656", "top-row-skipped"), "--fail-fast", "--no-shrink")
    headline = judge(*call, status=1).stdout.partition("\n")[0]
    assert "stopped after 1 case" in headline and " of " not in headline
    assert judge_json(*call)["submissions"][0]["stopped_early"]


def test_the_replay_command_writes_over_no_report(tmp_path):
    shown = quick_stress(
        tmp_path, SIZE, ECHO, "print(0)", "--html", "a.html", "--log-file=log", status=1
    )
    replay = shlex.split(shown.stdout.partition("Replay with: ")[2].splitlines()[0])
    assert replay[-1] == "--no-shrink" and "--seed" in replay
