"""Stress, shrinking, explanation and diagnosis."""

import json
import shlex

import pytest

from helpers import ROOT, SHARED, judge, judge_json, needs_shared, submission, write
from judge._explain.diagnosis import agrees, predict
from judge._explain.investigation import investigate
from judge._formats.catalog import find_problem
from judge._judging.case_runs import describe_failure
from judge._judging.runner import Runner
from judge._judging.settings import Options, setup_for
from judge._jury.draws import cheap_boards, everyday_families
from judge._jury.jury import Jury
from judge._model.budget import Budget
from judge._model.problem import Case
from judge._programs.recipes import read_source
from judge._stress.draws import _boards
from judge._stress.schedule import Round

MAIN_PROBLEMS = ("swea-5656", "boj-13460")
WITNESSES = [
    path for name in MAIN_PROBLEMS for path in sorted(ROOT.glob(f"cases/{name}/pinned/*.in"))
]
BRICKS = submission("swea-5656", "queue_blast.c")
MARBLES = submission("boj-13460", "distance_bfs.c")
DRAWN = {}


def changed(source, folder, old, new):
    text = source.read_text()
    assert old in text
    return write(folder / source.name, text.replace(old, new, 1))


def cells(text):
    first, second, *_ = (line.split() for line in text.splitlines())
    return int(first[0]) * int(first[1]) if len(first) == 2 else int(second[1]) * int(second[2])


def stress(problem, source, *args, status=1):
    options = ("--seed", 5, "--count", 3000, "-j", 1)
    return judge_json("stress", problem, source, *options, *args, status=status)


@pytest.fixture
def _each_board_drawn_once(monkeypatch):
    """Shares a problem's boards among tests. Each follows from its arguments alone."""
    generate = Jury.generate

    def remembered(jury, *arguments):
        key = (jury.problem.id, *arguments)
        if key not in DRAWN:
            DRAWN[key] = generate(jury, *arguments)
        return DRAWN[key]

    monkeypatch.setattr(Jury, "generate", remembered)


@pytest.mark.usefixtures("_each_board_drawn_once")
@pytest.mark.parametrize("witness", WITNESSES, ids=lambda path: path.stem)
def test_each_known_mistake_is_found_shrunk_and_named(witness):
    """The failure starts large, and the pinned boards are withheld, so only steps can shrink it."""
    problem = find_problem(witness.parent.parent.name)
    problem = problem.with_inputs(
        groups=tuple(group for group in problem.inputs.groups if not group.folder)
    )
    source = read_source(submission(problem.id, witness.stem))
    runner = Runner(setup_for(problem, source, Options()))
    allowed = 1.5 * cells(witness.read_text()) + 8
    draws = cheap_boards(runner.jury, everyday_families(runner.jury), 20_000, largest=100)
    boards = (each.data for each in draws)
    trials = (runner.run_and_confirm(board) for board in boards if cells(board.decode()) > allowed)
    failure = next(trial for trial in trials if trial.verdict != "AC")
    case, described = (
        Case("", failure.input, failure.answer),
        describe_failure(runner.jury, "", failure),
    )
    _, finding = investigate(runner.setup, case, described, failure.outcome)
    runner.go_cold()
    assert finding.diagnosis.mistake == witness.stem and not finding.warnings
    assert cells(finding.smallest.input.decode()) <= allowed


@pytest.mark.parametrize("problem", MAIN_PROBLEMS)
def test_generated_cases_reject_each_wrong_program(problem):
    folder = ROOT / "cases" / problem / "submissions"
    paths = (folder / "wrong_answer", *folder.glob("run_time_error"))
    results = judge_json("run", problem, *paths, "--fail-fast", "--no-shrink", status=1)[
        "submissions"
    ]
    assert len(results) >= 13
    for result in results:
        assert result["verdict"] in ("WA", "RE") and not result["failure"]["case"].startswith(
            "pinned"
        )


@pytest.mark.parametrize("witness", WITNESSES, ids=lambda path: path.stem)
def test_a_model_of_each_mistake_is_wrong_on_its_board(witness):
    jury, board = Jury(find_problem(witness.parent.parent.name)), witness.read_bytes()
    [mistake] = [each for each in jury.mistakes if each.name == witness.stem]
    assert any(
        not agrees(jury, predict(jury, model, board), jury.solve(board)) for model in mistake.models
    )


@needs_shared
def test_the_47_of_50_program():
    found = stress("5656", SHARED / "posts/bricks_47of50.cpp")
    assert found["counterexample"]["input"].startswith("1\n1 2 2\n")
    assert found["mistake"] == "top-row-skipped"


def test_a_clean_run_claims_no_more_than_it_tried():
    report = judge("stress", "5656", BRICKS, "--count", 300, status=0).stdout
    assert "no failure in 300 boards" in report and "correct" not in report.lower()
    found = judge_json("stress", "13460", MARBLES, "--count", 100, status=0)
    assert (found["found"], found["tried"], found["counterexample"], found["mistake"]) == (
        False,
        100,
        None,
        None,
    )


@pytest.mark.slow
def test_an_unlisted_mistake_gets_no_name_and_replays_on_any_number_of_workers(tmp_path):
    source = changed(MARBLES, tmp_path, "head < tail;", "head < tail && head < 60;")
    report = judge("stress", "13460", source, "-j", 1, "--count", 5000, status=1).stdout
    assert "No known mistake matches" in report
    replay = shlex.split(report.partition("Replay with: judge")[2].splitlines()[0])
    one = judge_json(*replay, "-j", 1, "--no-shrink", status=1)
    three = judge_json(*replay, "-j", 3, status=1)
    assert one["tried"] == three["tried"] > 16 and three["mistake"] is None
    saved = three["counterexample"]["saved"]  # named after the hash of its input
    assert saved in report
    judge("run", "13460", source, "--cases", saved, "--no-shrink", status=1)
    judge("run", "13460", MARBLES, "--cases", saved, status=0)


def test_two_mistakes_together_get_neither_name(tmp_path):
    source = changed(MARBLES, tmp_path, "tilts >= 10", "tilts >= 9")
    source = changed(source, tmp_path, "red_distance > blue_distance", "1")
    assert stress("13460", source)["mistake"] is None


def test_state_left_over_keeps_two_boards(tmp_path):
    source = changed(BRICKS, tmp_path, "best = width * height;", "if (t == 1) best = 999;")
    found = stress("5656", source)["counterexample"]
    assert found["input"].startswith("2\n") and "2 tests in a row" in found["notes"][0]


def test_output_that_changes_between_runs(tmp_path):
    source = write(
        tmp_path / "dice.py", "import os\nprint(100 + int.from_bytes(os.urandom(4), 'big'))"
    )
    found = stress("13460", source)
    assert "changes from run to run" in found["counterexample"]["notes"][0] and not found["mistake"]


@pytest.mark.parametrize(
    ("fault", "verdict"),
    [
        ("*(volatile int *)0 = 1;", "RE"),
        ("for (volatile long i = 0; i < 20000000000; i++);", "TLE"),
        (
            "static volatile char big[1 << 27]; for (int i = 0; i < 1 << 27; i += 512) big[i] = 1;",
            "MLE",
        ),
    ],
)
def test_crashes_hangs_and_blow_ups_are_found_and_shrunk(tmp_path, fault, verdict):
    source = changed(
        MARBLES, tmp_path, "push(red, blue, 0);", f"if (rows > 4) {{ {fault} }} push(red, blue, 0);"
    )
    found = stress("13460", source, "--time-limit", 0.3, "--memory-limit", 32)["counterexample"]
    assert found["verdict"] == verdict and found["input"].startswith("5 3\n")


def test_a_crash_partway_through_a_file_names_its_board(tmp_path):
    source = changed(
        BRICKS,
        tmp_path,
        "search(board, 0);",
        "if (width == 3) *(volatile int *)0 = 1; search(board, 0);",
    )
    write(
        tmp_path / "cases" / "1.in", "9\n" + "1 2 2\n0 0\n1 1\n" * 6 + "1 3 2\n0 0 0\n1 1 1\n" * 3
    )
    report = judge("run", "5656", source, "--cases", tmp_path / "cases", status=1).stdout
    assert "board 7 of 9" in report and "segmentation fault" in report


@pytest.mark.parametrize(
    ("source", "old", "new", "words"),
    [
        (
            BRICKS,
            "search(board, 0);",
            'search(board, 0); printf("n=%d\\n", marbles);',
            "debug prints",
        ),
        (
            MARBLES,
            "push(red, blue, 0);",
            'push(red, blue, 0); printf("%d\\n", red.row);',
            "debug prints",
        ),
        (BRICKS, '"#%d %d\\n", t, best', '"%d\\n", best', "must start with its label"),
        (BRICKS, '%d\\n", t, best', '%d", t, best', "line breaks are missing"),
        (BRICKS, '\\n", t, best', '\\n", t - 1, best', "'#0 "),
    ],
)
def test_slips_have_their_own_messages(tmp_path, source, old, new, words):
    found = stress(source.parents[2].name, changed(source, tmp_path, old, new))
    assert words in found["counterexample"]["notes"][0] and found["mistake"] is None


def test_a_fixed_number_of_boards_is_not_called_left_over_state(tmp_path):
    source = changed(BRICKS, tmp_path, '\\n", t, best);', '\\n", t, best); if (t == 5) break;')
    [note] = stress("5656", source)["counterexample"]["notes"]
    assert "It takes 6 tests" in note and "left over" not in note


def test_guessing_every_answer_is_not_a_slip(tmp_path):
    code = '#include <stdio.h>\nint main() { for (int i = -1; i < 11; i++) printf("%d\\n", i); }'
    source = write(tmp_path / "all.c", code)
    [note] = stress("13460", source)["counterexample"]["notes"]
    assert note.startswith("It always prints -1 0 1")


def test_sanitize_shows_the_offending_line(tmp_path):
    source = changed(
        BRICKS, tmp_path, "r < height && next[r][c] == 0", "next[r][c] == 0 && r < height"
    )
    line = 1 + source.read_text().partition("while (next[r][c]")[0].count("\n")
    report = judge(
        "run", "5656", source, "--sanitize", "--group", "empty-columns", "--no-shrink", status=1
    ).stdout
    assert "RE" in report and f"queue_blast.c:{line}" in report


def test_against_another_program(tmp_path):
    wrong = submission("boj-13460", "eleven-moves")
    stress("13460", wrong, "--against", wrong, "--count", 60, status=0)
    assert stress("13460", wrong, "--against", MARBLES)["mistake"] == "eleven-moves"
    blamed = stress("13460", MARBLES, "--against", wrong)
    assert (
        blamed["mistake"] is None and "reference disagrees" in blamed["counterexample"]["notes"][-1]
    )
    failing = write(tmp_path / "brute.py", "raise ValueError('oops')")
    done = judge("stress", "13460", MARBLES, "--against", failing, status=3)
    assert "brute.py failed" in done.stderr and "oops" in done.stderr


@pytest.mark.parametrize("problem", MAIN_PROBLEMS)
def test_stress_draws_from_every_family_and_every_step_is_valid(problem):
    jury = Jury(find_problem(problem))
    drawn = list(_boards(jury, everyday_families(jury), 1, Round(0, range(2000, 2800)), Budget()))
    assert {group[0].families[0] for group in drawn} == set(jury.families) - {"worst-case"}
    boards = [board.data for group in drawn for board in group]
    assert len(set(boards)) == len(boards) == 800
    for board in boards[:5]:
        assert all(jury.clean(step) == step for step in jury.smaller(board))


def test_solve_explains_move_by_move():
    bricks = judge("solve", "5656", "--explain", stdin="1\n2 2 2\n0 1\n1 2\n", status=0).stdout
    assert (
        bricks.startswith("#1 0\n")
        and "Marble 2: column 2 strikes the 2" in bricks
        and "[1][2]" in bricks
    )
    marbles = judge("solve", "13460", "--explain", stdin="4 5\n#####\n#.R.#\n#B.O#\n#####\n").stdout
    assert marbles.startswith("3\n")
    assert "Tilt 1, " in marbles and "red falls in" in marbles.partition("Tilt 3, ")[2]


def test_json_is_the_only_thing_on_standard_output(tmp_path):
    write(
        tmp_path / "p" / "code_.py",
        "print('loading')\ndef make(rng, size):\n    print('noise')\n    return size\ndef "
        "solve(text):\n    return text\n",
    )
    problem = write(
        tmp_path / "p" / "problem.yaml", "reference: code_.py:solve\ngenerators: code_.py:make\n"
    )
    done = judge(
        "stress",
        problem.parent,
        write(tmp_path / "a.py", "print(input())"),
        "--count",
        40,
        "--json",
        "-v",
        status=0,
    )
    assert json.loads(done.stdout)["tried"] == 40 and "noise" in done.stderr
