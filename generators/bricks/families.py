"""Families of bricks boards. Each searches with the fast solver for the property in its name."""

from collections.abc import Callable
from itertools import product

from generators.bricks.random_boards import (
    ANY_BOMBS,
    SMALL_BOMBS,
    Shape,
    random_board,
    random_shape,
    with_brick,
)
from generators.bricks.weakened import (
    EdgeSpared,
    ShortFall,
    ShortReach,
    TopRowUnbreakable,
    depends_on,
)
from judge.kit import Rng
from reference.bricks.board import HEIGHT, MARBLES, WIDTH, Board, stacked, write
from reference.bricks.mistakes import (
    ShortChain,
    StopsAtGapInQueue,
    TopRowStays,
)
from reference.bricks.rules import DOWN, LEFT, RIGHT, UP, Rules, remaining
from reference.bricks.solver import best_plays, fewest

DIRECTIONS = (UP, DOWN, LEFT, RIGHT)
LARGEST = Shape(MARBLES[1], WIDTH[1], HEIGHT[1])
EXTREMES = [Shape(*shape) for shape in product(MARBLES, WIDTH, HEIGHT) if shape != LARGEST]


def _find(make: Callable[[], Board], wanted: Callable[[Board], object]) -> Board:
    while not wanted(board := make()):
        pass
    return board


def _needing(without: Rules, make: Callable[[], Board]) -> str:
    return write(_find(make, lambda board: depends_on(board, without)))


def _telling(rng: Rng, shape: Shape) -> Board:
    """A board that cannot be cleared, if a few tries give one."""
    boards = (random_board(rng, shape, full=0.6) for _ in range(20))
    return next(filter(fewest, boards), None) or random_board(rng, shape)


def random(rng: Rng, size: int) -> str:
    return write(random_board(rng, random_shape(rng, size)))


def dense(rng: Rng, size: int) -> str:
    """Nearly every brick explodes, so that queues and recursion are at their longest."""
    shape = random_shape(rng, size)
    shape = shape._replace(marbles=min(shape.marbles, rng.choice((1, 1, 1, 2))))
    return write(
        random_board(rng, shape, bomb_percents=(60, 75, 90, 100), full=rng.choice((0.3, 1)))
    )


def top_row(rng: Rng, size: int) -> str:
    """Every best play strikes a brick in the top row."""
    return _needing(
        TopRowUnbreakable(), lambda: random_board(rng, random_shape(rng, size), full=0.6)
    )


def top_row_fall(rng: Rng, size: int) -> str:
    """Every best play needs a brick to fall from the top row."""
    least = Shape(2, 2, 2)
    return _needing(
        TopRowStays(), lambda: random_board(rng, random_shape(rng, size, least), full=0.7)
    )


def empty_columns(rng: Rng, size: int) -> str:
    def make() -> Board:
        shape = random_shape(rng, size)
        tallest = shape._replace(height=HEIGHT[1], marbles=min(shape.marbles, 2))
        return random_board(rng, tallest if size > 10 and rng.chance(0.4) else shape, empty=0.35)

    if rng.in_turn(range(25)) == 24:
        marbles, width, height = random_shape(rng, size)
        return write(stacked(marbles, height, [b""] * width))
    return write(_find(make, lambda board: not all(map(any, board.columns)) and fewest(board)))


def _clears_early(board: Board) -> bool:
    return fewest(board._replace(marbles=board.marbles - 1)) == 0 and any(map(any, board.columns))


def spare_marbles(rng: Rng, size: int) -> str:
    """The board can be cleared with a marble to spare."""

    def make() -> Board:
        shape = random_shape(rng, size, Shape(2, 2, 2))
        return random_board(rng, shape, bomb_percents=(50, 80, 100), bombs=ANY_BOMBS, empty=0.3)

    return write(_find(make, _clears_early))


def only_early_clear(rng: Rng, size: int) -> str:
    """One marble of two can clear the board; any other first strike spoils it for the second.

    Such boards are too rare to draw, so this changes one brick at a time towards them.
    """

    def flaws(board: Board) -> int:
        answer, plays = best_plays(board, 64)
        at_once = sum(len(play) == 1 for play in plays)
        if answer or at_once in (0, sum(map(any, board.columns))):
            return 100
        return len(plays) - at_once

    while True:
        shape = Shape(2, rng.between(3, 4 + size // 40), rng.between(3, 4 + size // 40))
        board = random_board(rng, shape, bomb_percents=(65, 80), bombs=(2, 2, 3, 3, 4))
        least = flaws(board)
        for _ in range(150 if least < 100 else 0):
            cell = rng.below(shape.width), rng.below(shape.height)
            changed = with_brick(board, *cell, rng.choice((0, 1, 1, 2, 2, 3, 4)))
            if (found := flaws(changed)) <= least:
                board, least = changed, found
            if not least:
                return write(board)


def long_chain(rng: Rng, size: int) -> str:
    """Every best play needs a chain of more links than a small board has room for."""
    links = 2 + rng.below(1 + size // 8)
    least = Shape(1, min(2 + links // 2, 9), min(2 + links // 2, 9))

    def make() -> Board:
        shape = random_shape(rng, size, least)
        return random_board(
            rng, shape, bomb_percents=(55, 65), bombs=(2, 2, 2, 2, 3), full=0.6, empty=0
        )

    return _needing(ShortChain(links=links), make)


def snake(rng: Rng, size: int) -> str:
    """One chain of 2s winds through a full board of 1s, along rows or columns in turn."""
    width, height = (
        rng.between(min(4 + size // 15, most), min(5 + size // 8, most))
        for most in (WIDTH[1], HEIGHT[1])
    )
    along_rows = rng.in_turn((True, False))
    length, lanes = (width, height) if along_rows else (height, width)
    path = set()
    for lane in range(0, lanes, 2):
        turn = length - 1 if lane % 4 == 0 else 0
        path |= {(place, lane) for place in range(length)} | {(turn, lane + 1)}
    columns = tuple(
        bytes(1 + (((c, r) if along_rows else (r, c)) in path) for r in range(height))
        for c in range(width)
    )
    board = Board(1, columns[:: rng.choice((1, -1))])
    # A cut or a short cut somewhere, so that the sides alone do not give the answer.
    return write(with_brick(board, rng.below(width), rng.below(height), rng.between(1, 3)))


def across_gap(rng: Rng, size: int) -> str:
    """Every best play needs a blast to cross an empty cell."""

    def make() -> Board:
        return random_board(
            rng, random_shape(rng, size, Shape(1, 3, 2)), bombs=ANY_BOMBS, empty=0.25
        )

    return _needing(StopsAtGapInQueue(clears="afterwards"), make)


def long_fall(rng: Rng, size: int) -> str:
    """Every best play needs a brick to fall a long way before a later marble."""
    rows = 1 + rng.below(1 + size // 15)
    least = Shape(2, 3, rows + 4)

    def make() -> Board:
        shape = random_shape(rng, size, least)
        return random_board(rng, shape, bomb_percents=(20, 30), bombs=ANY_BOMBS)

    return _needing(ShortFall(rows=rows), make)


def long_reach(rng: Rng, size: int) -> str:
    """Every best play needs the last cell of a large brick's reach, in each direction in turn."""
    step = rng.in_turn(DIRECTIONS)
    brick = 9 if size > 30 and rng.chance(0.5) else rng.between(3, min(9, 3 + size // 5))
    least = Shape(1, brick, 2) if step[0] else Shape(1, 2, brick)

    def make() -> Board:
        board = random_board(rng, random_shape(rng, size, least), bomb_percents=(10, 25), full=0.5)
        column, row = (
            rng.between((brick - 1) * (along < 0), length - 1 - (brick - 1) * (along > 0))
            for along, length in zip(step, (board.width, board.height), strict=True)
        )
        return with_brick(board, column, row, brick)

    return _needing(ShortReach(step=step, cells=brick - 2), make)


def one_direction(rng: Rng, size: int) -> str:
    """Every best play needs a blast in one direction, each in turn."""
    without = ShortReach(step=rng.in_turn(DIRECTIONS))
    return _needing(without, lambda: random_board(rng, random_shape(rng, size)))


def edges(rng: Rng, size: int) -> str:
    """Every best play needs a blast to reach the first or last row or column, each in turn."""
    step = rng.in_turn(DIRECTIONS)
    least = Shape(1, 2, 2)
    if size > 50 and rng.chance(0.5):
        least = Shape(1, WIDTH[1], 2) if step[0] else Shape(1, 2, HEIGHT[1])
    return _needing(
        EdgeSpared(step=step), lambda: random_board(rng, random_shape(rng, size, least))
    )


def one_best_play(rng: Rng, size: int) -> str:
    """One best play only, whose first marble is not the one that breaks most."""

    def wanted(board: Board) -> bool:
        answer, plays = best_plays(board, 2)
        if not answer or len(plays) > 1:
            return False
        first = Rules().drop(board.columns, plays[0][0])
        return remaining(first) > fewest(board._replace(marbles=1))

    least = Shape(rng.in_turn((2, 3, 4)) if size > 10 else 2, 2, 2)
    return write(_find(lambda: random_board(rng, random_shape(rng, size, least)), wanted))


def wide_tall(rng: Rng, size: int) -> str:
    """Much wider than tall, and the other way round, in turn."""
    long, short = min(5 + size // 6, 12), rng.between(2, 2 + min(2, size // 20))
    wide = Shape(rng.between(1, 2), rng.between(2 * short + 1, max(long, 2 * short + 1)), short)
    tall = Shape(rng.between(1, 4), short, rng.between(wide.width, wide.width + 3))
    return write(_telling(rng, rng.in_turn((wide, tall))))


def extremes(rng: Rng, size: int) -> str:
    """Each corner of the constraints in turn, but for the costly one, which `largest` has."""
    return write(_telling(rng, rng.in_turn(EXTREMES)))


def _at_the_limits(rng: Rng, filled: int) -> str:
    def make() -> Board:
        board = random_board(
            rng, LARGEST, bomb_percents=(15, 25), bombs=SMALL_BOMBS, full=0.8, empty=0
        )
        bare = rng.shuffled(range(1, board.width - 1))[: board.width - filled]
        stacks = (b"" if index in bare else each for index, each in enumerate(board.columns))
        return stacked(board.marbles, board.height, stacks)

    return write(_find(make, lambda board: fewest(board) and len(best_plays(board, 3)[1]) < 3))


def largest(rng: Rng, size: int) -> str:
    """N, W and H at their limits. Some columns are bare, or right programs would time out."""
    return _at_the_limits(rng, filled=7)


def worst_case(rng: Rng, size: int) -> str:
    """N, W and H at their limits, with no column to skip and no early end to the search."""
    return _at_the_limits(rng, filled=LARGEST.width)


def large_then_small(rng: Rng, size: int) -> str:
    """Two boards, the second smaller both ways, for whatever the first leaves behind."""
    large = random_shape(rng, size, Shape(1, 4, 4))
    small = Shape(
        rng.between(1, 2), rng.between(2, large.width - 1), rng.between(2, large.height - 1)
    )
    return write(random_board(rng, large, full=0.8), _telling(rng, small))


FAMILIES = {
    family.__name__.replace("_", "-"): family
    for family in (
        random,
        top_row,
        empty_columns,
        spare_marbles,
        only_early_clear,
        top_row_fall,
        long_chain,
        snake,
        across_gap,
        long_fall,
        long_reach,
        one_direction,
        edges,
        one_best_play,
        wide_tall,
        dense,
        large_then_small,
        extremes,
        largest,
        worst_case,
    )
}
