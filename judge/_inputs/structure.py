"""How an input divides into boards, and an output into their answers."""

import re
from collections.abc import Callable
from typing import Any

_NUMBER = re.compile(rb"\d{1,30}")
_COUNT_BYTES = 256


def plain_order(board: bytes) -> tuple[int, bytes]:
    """Orders boards of the same length: lower numbers first, and then alphabetically."""
    return sum(map(int, _NUMBER.findall(board))), board


class Structure:
    """The structure of an input that is one test, and the base of any other structure.

    A board is one test, written as a whole input of its own. `parse` splits an input into boards,
    and `dump` joins boards into an input. `order` is the sort key by which the shrinker compares
    boards of the same length.
    """

    boards_per_input = 1
    label = ""  # starts each board's line of output; {} is the board's number

    def __init__(self, order: Callable[[bytes], Any] = plain_order) -> None:
        self.order = order

    def count(self, data: bytes) -> int:
        """Counts the boards of an input."""
        return 1

    def parse(self, data: bytes) -> list[bytes]:
        """Splits an input into its boards."""
        return [data]

    def dump(self, boards: list[bytes]) -> bytes:
        """Joins boards into one input."""
        return boards[0]

    def cost(self, board: bytes) -> float:
        """Gives the share of a fair file that a board uses up, or 0 if that is not known."""
        return 0

    def label_of(self, number: int) -> bytes:
        """Gives the label of the board with this number, with its space; or nothing."""
        return self.label.replace("{}", str(number)).encode() + b" " if self.label else b""

    def outputs(self, count: int, output: bytes) -> list[bytes]:
        """Splits the output for `count` boards into what each would be on its own."""
        return [output]


class Batched(Structure):
    """An input that is a count and then that many boards, each with one line of answer."""

    def __init__(
        self,
        split: Callable[[bytes], list[bytes]],
        cost: Callable[[bytes], float] | None,
        size: int,
        label: str,
        order: Callable[[bytes], Any],
    ) -> None:
        super().__init__(order)
        self._split, self._cost = split, cost
        self.boards_per_input, self.label = size, label

    def count(self, data: bytes) -> int:
        # Under --strict an input is as it was saved, perhaps in UTF-16 or with a mark.
        first = _NUMBER.search(data[:_COUNT_BYTES].replace(b"\0", b""))
        return int(first[0]) if first else 1

    def parse(self, data: bytes) -> list[bytes]:
        return [data] if data.startswith(b"1\n") else self._split(data)

    def dump(self, boards: list[bytes]) -> bytes:
        return b"%d\n" % len(boards) + b"".join(board.partition(b"\n")[2] for board in boards)

    def cost(self, board: bytes) -> float:
        return self._cost(board) if self._cost else 0

    def outputs(self, count: int, output: bytes) -> list[bytes]:
        if count == 1:
            return [output]
        renumbered = []
        for number, line in enumerate(self._output_per_board(count, output), 1):
            if line.startswith(self.label_of(number)):
                line = self.label_of(1) + line.removeprefix(self.label_of(number))
            renumbered.append(line + b"\n" if line else b"")
        return renumbered

    def _output_per_board(self, count: int, output: bytes) -> list[bytes]:
        """Finds what was printed for each board: from its label to the next, or else its line."""
        lines = [b" ".join(line.split()) for line in output.splitlines() if line.strip()]
        if self.label:
            text = b" ".join(lines) + b" "
            starts = self._label_positions(count, text)
            # Labels decide if most are there, or if the lines do not match the boards one to one.
            if 2 * len(starts) > count or len(lines) != count:
                starts[0] = 0  # whatever comes first counts against the first board
                return _pieces(text, starts, count)
        lines = [*lines[: count - 1], b" ".join(lines[count - 1 :])]
        return lines + [b""] * (count - len(lines))

    def _label_positions(self, count: int, text: bytes) -> dict[int, int]:
        """Finds the labels that are in the text in the right order, by the board's index."""
        starts, offset = {}, 0
        for index in range(count):
            position = text.find(self.label_of(index + 1), offset)
            if position >= 0:
                starts[index] = offset = position
        return starts


def _pieces(text: bytes, starts: dict[int, int], count: int) -> list[bytes]:
    """Cuts the text at each start. A board that has none gets nothing."""
    pieces, end = [b""] * count, len(text)
    for index in sorted(starts, reverse=True):
        pieces[index] = text[starts[index] : end].strip()
        end = starts[index]
    return pieces
