"""A bricks board, and the input format."""

from collections.abc import Iterable
from typing import NamedTuple

from judge.kit import InputError, Lines, Msg

MARBLES = (1, 4)
WIDTH = (2, 12)
HEIGHT = (2, 15)
MAX_BOARDS = 100_000

_TO_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))
_TO_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


class Board(NamedTuple):
    marbles: int
    columns: tuple[bytes, ...]  # each from the top row down; 0 is empty

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def height(self) -> int:
        return len(self.columns[0])


def stacked(marbles: int, height: int, stacks: Iterable[bytes]) -> Board:
    """A settled board from each column's bricks, highest first."""
    return Board(marbles, tuple(stack.replace(b"\0", b"").rjust(height, b"\0") for stack in stacks))


def write(*boards: Board) -> str:
    return f"{len(boards)}\n" + "".join(map(_write_board, boards))


def _write_board(board: Board) -> str:
    width, height = board.width, board.height
    text = bytearray((b"0 " * (width - 1) + b"0\n") * height)
    for index, column in enumerate(board.columns):
        text[2 * index :: 2 * width] = column.translate(_TO_DIGITS)
    return f"{board.marbles} {width} {height}\n{text.decode()}"


def read(text: str) -> list[Board]:
    lines = Lines(text)
    first = lines.words(Msg("T, the number of boards"))
    if len(first) != 1:
        lines.fail(Msg("the first line should hold only T, the number of boards; is it missing?"))
    count = lines.integer(first[0], "T", 1, MAX_BOARDS)
    boards = [_read_board(lines, number, count) for number in range(1, count + 1)]
    lines.end(Msg("the {count:board|boards} that T announces", count=count))
    return boards


def _read_board(lines: Lines, number: int, count: int) -> Board:
    if lines.ended():
        lines.fail(Msg("T is {count}, but board {number} is missing", count=count, number=number))
    marbles, width, height = lines.integers(N=MARBLES, W=WIDTH, H=HEIGHT)
    what = Msg("the last row of board {number} (H is {height})", number=number, height=height)
    rows, row_lines = [], []
    for _ in range(height):
        words = lines.words(what)
        row = "".join(words)
        if not (len(row) == len(words) == width and row.isascii() and row.isdigit()):
            row = _read_odd_row(lines, words, width)
        rows.append(row)
        row_lines.append(lines.number)
    cells = "".join(rows).encode().translate(_TO_VALUES)
    columns = tuple(cells[index::width] for index in range(width))
    for index, column in enumerate(columns):
        if 0 in (stack := column.lstrip(b"\0")):
            above_gap = height - len(stack) + stack.index(0) - 1
            cause = Msg(
                "the brick at row {row}, column {column} floats over an empty cell, "
                "and solutions disagree on what that means",
                row=above_gap + 1,
                column=index + 1,
            )
            raise InputError(row_lines[above_gap], cause)
    return Board(marbles, columns)


def _read_odd_row(lines: Lines, words: list[str], width: int) -> str:
    if len(words) != width:
        lines.fail(
            Msg(
                "this row has {count:number|numbers}, but W is {width}",
                count=len(words),
                width=width,
            )
        )
    return "".join(str(lines.integer(word, Msg("a brick"), 0, 9)) for word in words)
