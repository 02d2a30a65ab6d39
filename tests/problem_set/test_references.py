"""Tests the fast solvers against the plain rules, the samples and other people's programs."""

import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generators.bricks import families as brick_families
from generators.marbles import families as marble_families
from generators.marbles.mazes import random_maze
from helpers import SHARED, judge, needs_shared
from judge.kit import Rng
from reference.bricks import _kernel as bricks_kernel
from reference.bricks import board as bricks
from reference.bricks import solver as bricks_solver
from reference.bricks.rules import Rules as BrickRules
from reference.bricks.rules import remaining
from reference.marbles import _kernel as marbles_kernel
from reference.marbles import board as marbles
from reference.marbles import solver as marbles_solver
from reference.marbles import traits
from reference.marbles.questions import FEWEST
from reference.marbles.rules import FALLEN, TILTS, is_won, step_of
from reference.marbles.rules import Rules as MarbleRules


@st.composite
def brick_boards(draw):
    """Draws a bricks board, narrower for more marbles so that the plain rules stay quick."""
    marble_count = draw(st.integers(1, 4))
    width = draw(st.integers(2, {1: 12, 2: 12, 3: 6, 4: 4}[marble_count]))
    height = draw(st.integers(2, 15))
    brick = st.sampled_from([1] * 12 + [2] * 4 + [3, 3, 4, 5, 6, 7, 8, 9])
    lengths = draw(
        st.lists(st.integers(0, height) | st.just(height), min_size=width, max_size=width)
    )
    stacks = [bytes(draw(st.lists(brick, min_size=n, max_size=n))) for n in lengths]
    return bricks.stacked(marble_count, height, stacks)


@st.composite
def marble_boards(draw):
    """Draws a marbles board whose sides leave room for two marbles and a hole."""
    rng = Rng(draw(st.integers(0, 10**9)))
    sides = draw(st.tuples(st.integers(3, 10), st.integers(3, 10)).filter(lambda s: sum(s) > 7))
    return marble_families._random_board(rng, sides)


@settings(max_examples=150)
@given(brick_boards())
def test_bricks_kernel_equals_the_rules(board):
    answer, plays = bricks_solver.best_plays(board, 8)
    assert answer == BrickRules().fewest(board.columns, board.marbles)
    assert {remaining(BrickRules().play(board.columns, play)) for play in plays} == {answer}
    arguments = b"".join(board.columns), board.width, board.marbles, 8
    assert bricks_kernel.solve(*arguments) == bricks_solver.solve_in_python(*arguments)


@settings(max_examples=300)
@given(marble_boards())
def test_marbles_kernel_equals_the_rules(board):
    for limit in (None, 10, 3):
        assert marbles_solver.fewest(board, limit) == MarbleRules(limit).fewest(board)
    arguments = board.maze.cells.encode(), board.maze.width, *board.start
    assert marbles_kernel.solve(*arguments) == marbles_solver.solve_in_python(*arguments)


@given(marble_boards(), st.sampled_from(TILTS))
def test_rolling_the_front_marble_first_is_rolling_both_at_once(board, tilt):
    (maze, start), step = board, step_of(board.maze, tilt)
    now, before = list(start), None
    while now != before:
        before = list(now)
        walled = [at == FALLEN or maze.cells[at + step] == "#" for at in before]
        for me, at in enumerate(before):
            if not walled[me] and not (at + step == before[1 - me] and walled[1 - me]):
                now[me] = FALLEN if maze.cells[at + step] == "O" else at + step
    assert MarbleRules().tilt(maze, start, step) == tuple(now)


@pytest.mark.parametrize("bit", range(26))
def test_marbles_survey_equals_its_specification(bit):
    rng = Rng("survey", bit)
    maze = random_maze(rng, *((10, 5) if bit % 4 > 1 else (5, 10)))
    for needs in (0, 1 << bit):
        arguments = maze.cells.encode(), maze.width, 1, traits.UNWINNABLE, needs
        assert marbles_kernel.starts(*arguments) == traits.starts(*arguments)


@given(marble_boards())
def test_the_best_play_wins_in_the_fewest_tilts(board):
    play = marbles_solver.best_play(board)
    assert len(play) == (MarbleRules().fewest(board) or 0)
    assert not play or is_won(play[-1][1])


def test_kernels_refuse_what_would_overrun_their_arrays():
    with pytest.raises(ValueError, match="constraints"):
        bricks_kernel.solve(bytes(13 * 2), 13, 1, 0)
    with pytest.raises(ValueError, match="constraints"):
        marbles_kernel.solve(b"..O" * 3, 3, 0, 1)


@needs_shared
@pytest.mark.parametrize(
    "folder", ["samples/5656", "samples/13460", "mistakes/5656", "mistakes/13460"]
)
def test_known_answers(folder):
    solve = bricks_solver.solve if "5656" in folder else FEWEST.solve
    inputs = sorted((SHARED / folder).glob("*.in"))
    assert inputs
    for path in inputs:
        assert solve(path.read_text()).split() == path.with_suffix(".ans").read_text().split(), path


@needs_shared
def test_solve_prints_the_sample_answer():
    sample = SHARED / "samples/5656/1.in"
    expected = sample.with_suffix(".ans").read_text().split()
    assert judge("solve", "bricks", sample, status=0).stdout.split() == expected


def _compiled(name, folder):
    """Builds somebody's posted solution, and returns a function from its input to its output."""
    subprocess.run(
        ["g++", "-O2", "-static", SHARED / "posts" / name, "-o", folder / "post"], check=True
    )
    return lambda text: (
        subprocess.run([folder / "post"], input=text, capture_output=True, text=True).stdout
    )


@needs_shared
@pytest.mark.slow
def test_bricks_agrees_with_the_post_on_thousands_of_boards(tmp_path):
    slow = (brick_families.only_early_clear, brick_families.largest, brick_families.worst_case)
    families = [family for family in brick_families.FAMILIES.values() if family not in slow]
    texts = [families[i % len(families)](Rng("post", i), 30 + i % 71) for i in range(2000)]
    texts += [family(Rng("post", i), 100) for family in slow for i in range(10)]
    text = bricks.write(*(board for each in texts for board in bricks.read(each)))
    assert _compiled("bricks.cpp", tmp_path)(text) == bricks_solver.solve(text)


@needs_shared
@pytest.mark.slow
def test_marbles_agrees_with_the_post_on_thousands_of_boards(tmp_path):
    post, families = _compiled("marbles.cpp", tmp_path), list(marble_families.FAMILIES.values())
    for index in range(2000):
        text = families[index % len(families)](Rng("post", index), 1 + index % 99)
        assert post(text).split() == FEWEST.solve(text).split(), text
        assert marbles.write(marbles.read(text)) == text
