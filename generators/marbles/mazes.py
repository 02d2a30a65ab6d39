"""Random mazes, and starts in them that the solver has picked out."""

from collections.abc import Sequence
from functools import cache

from judge.kit import Rng
from reference.marbles.board import FLOOR, HOLE, SIDE, WALL, Board, Maze, State
from reference.marbles.solver import starts

WALL_PERCENTS = (10, 15, 20, 25, 30)
TRIES_BEFORE_GROWING = 8


@cache
def _cell_table(percent: int) -> bytes:
    return "".join(WALL if byte * 100 < percent * 256 else FLOOR for byte in range(256)).encode()


def random_maze(rng: Rng, height: int, width: int, percents: Sequence[int] = WALL_PERCENTS) -> Maze:
    cells = bytearray(rng.bytes(height * width).translate(_cell_table(rng.choice(percents))))
    cells[:width] = cells[-width:] = WALL.encode() * width
    cells[::width] = cells[width - 1 :: width] = WALL.encode() * height
    cells[rng.between(1, height - 2) * width + rng.between(1, width - 2)] = ord(HOLE)
    return Maze(cells.decode(), width)


def random_sides(rng: Rng, size: int) -> tuple[int, int]:
    longest = min(SIDE[1], 5 + size // 10)
    shortest = min(longest - 1, 4 + size // 25)
    return rng.between(shortest, longest), rng.between(shortest, longest)


def pick_start(rng: Rng, maze: Maze, low: int, high: int, needs: int = 0) -> Board | None:
    """One of the starts that take `low` to `high` tilts and have the traits in `needs`.

    Long plays are preferred: they are rarer, and more can go wrong in them.
    """
    if not (found := starts(maze, low, high, needs)):
        return None
    index = max((3 * rng.below(len(found) // 3) for _ in range(3)), key=lambda at: found[at + 2])
    return Board(maze, State(found[index], found[index + 1]))


def aimed_board(rng: Rng, sides: tuple[int, int], low: int, high: int, needs: int = 0) -> Board:
    """Searches mazes of these sides, and then ever larger ones, for such a start."""
    height, width = sides
    while True:
        for _ in range(TRIES_BEFORE_GROWING):
            if board := pick_start(rng, random_maze(rng, height, width), low, high, needs):
                return board
        if height < width:
            height += 1
        else:
            width = min(width + 1, SIDE[1])


def longest_play(maze: Maze) -> int:
    return max(starts(maze, 1, 254)[2::3], default=0)


def winding_maze(rng: Rng, maze: Maze, steps: int) -> Maze:
    """Puts up and takes down walls, keeping each change that leaves the longest play no shorter."""
    longest = longest_play(maze)
    for _ in range(steps):
        at = rng.between(1, maze.height - 2) * maze.width + rng.between(1, maze.width - 2)
        flipped = {WALL: FLOOR, FLOOR: WALL, HOLE: HOLE}[maze.cells[at]]
        changed = Maze(maze.cells[:at] + flipped + maze.cells[at + 1 :], maze.width)
        if (tilts := longest_play(changed)) >= longest:
            maze, longest = changed, tilts
    return maze
