"""Families of marbles boards. Each searches with the fast solver for the property in its name."""

from itertools import groupby

from generators.marbles.mazes import (
    aimed_board,
    longest_play,
    pick_start,
    random_maze,
    random_sides,
    winding_maze,
)
from judge.kit import Rng
from reference.marbles.board import FLOOR, SIDE, Board, State, write
from reference.marbles.questions import LIMIT
from reference.marbles.rules import TILTS
from reference.marbles.solver import best_play, search
from reference.marbles.traits import UNWINNABLE, Trait, towards

ONE = int(Trait.ONE_BEST_PLAY)
LARGEST = (SIDE[1], SIDE[1])
# 3 x 3 and 3 x 4 have no room for two marbles and a hole.
EXTREMES = [(3, 5), (5, 3), (4, 4), (3, 10), (10, 3), (4, 10), (10, 4), (10, 10)]
COLLISIONS = [
    towards(t, tilt) for t in (Trait.BLUE_STOPS_RED, Trait.RED_STOPS_BLUE) for tilt in TILTS
]
LONG_ROLLS = [(t, tilt) for t in (Trait.RED_ROLLS_FAR, Trait.BLUE_ROLLS_FAR) for tilt in TILTS]


def _aimed(rng: Rng, size: int, low: int, high: int, needs: int = 0) -> str:
    return write(aimed_board(rng, random_sides(rng, size), low, high, needs))


def _winnable(rng: Rng, size: int, needs: int) -> str:
    return _aimed(rng, size, min(2 + size // 20, 6), LIMIT, needs)


def _random_board(rng: Rng, sides: tuple[int, int]) -> Board:
    while (maze := random_maze(rng, *sides, percents=(0, 10, 20, 35))).cells.count(FLOOR) < 2:
        pass
    floor = [index for index, cell in enumerate(maze.cells) if cell == FLOOR]
    return Board(maze, State(floor.pop(rng.below(len(floor))), rng.choice(floor)))


def random(rng: Rng, size: int) -> str:
    return write(_random_board(rng, random_sides(rng, size)))


def each_answer(rng: Rng, size: int) -> str:
    """Every answer from 1 to 10 in turn."""
    tilts = rng.in_turn(range(1, LIMIT + 1))
    return _aimed(rng, size, tilts, tilts, ONE)


def ten(rng: Rng, size: int) -> str:
    return _aimed(rng, size, LIMIT, LIMIT, ONE * (size > 20))


def eleven(rng: Rng, size: int) -> str:
    return _aimed(rng, size, LIMIT + 1, LIMIT + 1)


def over_eleven(rng: Rng, size: int) -> str:
    return _aimed(rng, size, LIMIT + 2, rng.in_turn((LIMIT + 2, UNWINNABLE - 1)))


def far_past_ten(rng: Rng, size: int) -> str:
    """The longest play that a maze can be made to need, and at least 15 tilts."""
    while True:
        maze = aimed_board(rng, random_sides(rng, size), 15, UNWINNABLE - 1).maze
        maze = winding_maze(rng, maze, steps=size * size // 25)
        if board := pick_start(rng, maze, longest_play(maze), UNWINNABLE - 1):
            return write(board)


def no_solution(rng: Rng, size: int) -> str:
    """No win at any length; of a few such boards, the one with most to search."""
    boards = [aimed_board(rng, random_sides(rng, size), UNWINNABLE, UNWINNABLE) for _ in range(3)]
    return write(max(boards, key=lambda board: search(board)[1]))


def hole_mid_roll(rng: Rng, size: int) -> str:
    return _winnable(rng, size, Trait.HOLE_MID_ROLL)


def both_fall(rng: Rng, size: int) -> str:
    """A tilt sinks both, red or blue first in turn: on the way to a win, or with no win at all."""
    order, winnable = rng.in_turn(
        [
            (o, w)
            for w in (True, False)
            for o in (Trait.BOTH_FALL_RED_FIRST, Trait.BOTH_FALL_BLUE_FIRST)
        ]
    )
    return (
        _winnable(rng, size, order)
        if winnable
        else _aimed(rng, size, UNWINNABLE, UNWINNABLE, order)
    )


def collisions(rng: Rng, size: int) -> str:
    """The one best play has a collision; each direction and each marble in front, in turn."""
    return _winnable(rng, size, rng.in_turn(COLLISIONS) | ONE)


def red_pinned(rng: Rng, size: int) -> str:
    """Red has walls on three sides and blue on the fourth, as in `#RB.`."""
    return _winnable(rng, size, Trait.RED_PINNED)


def only_blue_moves(rng: Rng, size: int) -> str:
    return _winnable(rng, size, Trait.ONLY_BLUE_MOVES)


def red_returns(rng: Rng, size: int) -> str:
    """In the one best play, red leaves a cell and comes back to it with blue elsewhere."""
    while True:
        board = aimed_board(rng, random_sides(rng, size), 5, LIMIT, ONE)
        reds = [board.start.red, *(state.red for _, state in best_play(board))]
        if len(list(groupby(reds))) > len(set(reds)):
            return write(board)


def long_roll(rng: Rng, size: int) -> str:
    """The one best play rolls a marble from border to border; each marble and way in turn."""
    trait, tilt = rng.in_turn(LONG_ROLLS)
    height, width = random_sides(rng, size)
    sides = (height, SIDE[1]) if tilt in "LR" else (SIDE[1], width)
    return write(aimed_board(rng, sides, 2, LIMIT, towards(trait, tilt) | ONE))


def all_borders(rng: Rng, size: int) -> str:
    """The one best play takes red to all four borders."""
    return _winnable(rng, size, sum(towards(Trait.RED_AT_BORDER, tilt) for tilt in TILTS) | ONE)


def one_best_play(rng: Rng, size: int) -> str:
    return _aimed(rng, size, min(4 + size // 15, LIMIT - 1), LIMIT, ONE)


def many_states(rng: Rng, size: int) -> str:
    """Of several long wins with one best play, the one whose search meets most states."""
    sides = LARGEST if size > 50 else random_sides(rng, size)
    # Only the very largest sizes pay for a long search, which keeps stress runs quick.
    tries = 80 if size == 100 else 2
    boards = [aimed_board(rng, sides, LIMIT - 1, LIMIT, ONE) for _ in range(tries)]
    return write(max(boards, key=lambda board: search(board)[1]))


def wide_tall(rng: Rng, size: int) -> str:
    """One best play on a board about twice as wide as tall, or the other way round."""
    long = min(SIDE[1], 7 + size // 15)
    sides = rng.between(4, long // 2 + 1), long
    sides = rng.in_turn((sides, (long, sides[0])))
    while not (board := pick_start(rng, random_maze(rng, *sides), 4 + size // 30, LIMIT, ONE)):
        pass
    return write(board)


def extremes(rng: Rng, size: int) -> str:
    """Each corner of the constraints in turn, with a win where one is found quickly."""
    board = _random_board(rng, rng.in_turn(EXTREMES))
    return write((rng.chance(0.8) and pick_start(rng, board.maze, 1, LIMIT)) or board)


FAMILIES = {
    family.__name__.replace("_", "-"): family
    for family in (
        random,
        each_answer,
        ten,
        eleven,
        over_eleven,
        no_solution,
        hole_mid_roll,
        both_fall,
        collisions,
        red_pinned,
        only_blue_moves,
        red_returns,
        long_roll,
        all_borders,
        one_best_play,
        many_states,
        wide_tall,
        extremes,
    )
}
UNLIMITED_FAMILIES = FAMILIES | {"far-past-ten": far_past_ten}
