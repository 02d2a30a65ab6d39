"""Rules with one thing taken away. A board depends on that thing if its best plays all suffer."""

from collections.abc import Iterator
from dataclasses import dataclass

from reference.bricks.board import Board
from reference.bricks.rules import Cell, Grid, Rules, remaining
from reference.bricks.solver import best_plays

MOST_PLAYS = 6


def depends_on(board: Board, without: Rules) -> bool:
    answer, plays = best_plays(board, MOST_PLAYS + 1)
    return len(plays) <= MOST_PLAYS and all(
        remaining(without.play(board.columns, play)) > answer for play in plays
    )


class TopRowUnbreakable(Rules):
    """A marble is spent on a full column."""

    def struck_row(self, column: bytes) -> int | None:
        return super().struck_row(column) or None


@dataclass(frozen=True)
class ShortFall(Rules):
    """A brick is lost in place if it would fall further than `rows`."""

    rows: int = 1

    def settle(self, column: bytes) -> bytes:
        return column if column.lstrip(b"\0").count(0) > self.rows else super().settle(column)


@dataclass(frozen=True)
class ShortReach(Rules):
    """In one direction, no brick reaches further than `cells`."""

    step: Cell = (0, 0)
    cells: int = 0

    def ray(self, grid: Grid, start: Cell, step: Cell, brick: int) -> Iterator[Cell]:
        return super().ray(
            grid, start, step, min(brick, self.cells + 1) if step == self.step else brick
        )


@dataclass(frozen=True)
class EdgeSpared(Rules):
    """Blasts towards one edge stop a cell short of it."""

    step: Cell = (0, 0)

    def ray(self, grid: Grid, start: Cell, step: Cell, brick: int) -> Iterator[Cell]:
        for cell in super().ray(grid, start, step, brick):
            if step != self.step or any(True for _ in super().ray(grid, cell, step, 2)):
                yield cell
