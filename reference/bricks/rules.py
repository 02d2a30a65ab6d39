"""The statement's rules, written plainly. The kernel is tested against these.

They are methods so that a mistake can be written as a change to one of them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

Columns = tuple[bytes, ...]  # each from the top row down; 0 is empty
Grid = list[bytearray]
Cell = tuple[int, int]  # column, row

UP, DOWN, LEFT, RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)


def remaining(columns: Columns) -> int:
    return sum(len(column) - column.count(0) for column in columns)


@dataclass(frozen=True)
class Rules:
    directions: tuple[Cell, ...] = (UP, DOWN, LEFT, RIGHT)

    def struck_row(self, column: bytes) -> int | None:
        """A marble strikes the highest brick, which may be in the top row."""
        return next((row for row, brick in enumerate(column) if brick), None)

    def ray(self, grid: Grid, start: Cell, step: Cell, brick: int) -> Iterator[Cell]:
        """A brick numbered v reaches v - 1 cells, across gaps."""
        for distance in range(1, brick):
            column, row = start[0] + step[0] * distance, start[1] + step[1] * distance
            if 0 <= column < len(grid) and 0 <= row < len(grid[0]):
                yield column, row

    def explode(self, grid: Grid, cell: Cell) -> None:
        """A struck brick disappears, and strikes every brick that it reaches."""
        brick, grid[cell[0]][cell[1]] = grid[cell[0]][cell[1]], 0
        for step in self.directions if brick > 1 else ():
            for column, row in self.ray(grid, cell, step, brick):
                if grid[column][row]:
                    self.explode(grid, (column, row))

    def settle(self, column: bytes) -> bytes:
        """When the chain has ended, bricks fall straight down."""
        return column.replace(b"\0", b"").rjust(len(column), b"\0")

    def blast(self, columns: Columns, aim: int) -> Columns:
        """The board after a marble, before anything falls. In an empty column it is spent."""
        grid = list(map(bytearray, columns))
        if (row := self.struck_row(columns[aim])) is not None:
            self.explode(grid, (aim, row))
        return tuple(map(bytes, grid))

    def drop(self, columns: Columns, aim: int) -> Columns:
        return tuple(map(self.settle, self.blast(columns, aim)))

    def play(self, columns: Columns, aims: Iterable[int]) -> Columns:
        for aim in aims:
            columns = self.drop(columns, aim)
        return columns

    def fewest(self, columns: Columns, marbles: int) -> int | None:
        """The fewest bricks that can remain. Only a mistaken search comes back with None."""
        boards = {columns}
        for _ in range(marbles):
            boards = {self.drop(board, aim) for board in boards for aim in range(len(columns))}
        return min(map(remaining, boards))
