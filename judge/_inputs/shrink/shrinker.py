"""Makes a failing input smaller. It sees only a test, steps to try, and a budget."""

import string
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from judge._inputs.structure import plain_order
from judge._model.budget import Budget

Boards = list[bytes]
_SPACES = string.whitespace.encode()
_KEPT_ORDERS = 4  # enough that the present board's is not worked out again for each step


class _OutOfBudget(Exception):
    """Ends shrinking from however deep in a step the budget runs out."""


def weight(board: bytes) -> int:
    """Counts the characters of a board, spaces aside."""
    return len(board.translate(None, _SPACES))


class Shrinker:
    """Adopts each step that still fails and is smaller by a sort key, so it never grows."""

    def __init__(
        self,
        boards: Boards,
        fails: Callable[[Boards], bool],
        budget: Budget,
        order: Callable[[bytes], Any] = plain_order,
        best_first: bool = False,
    ) -> None:
        """With `best_first`, the steps are tried from their start after each one that is taken."""
        self._best_first = best_first
        self.boards = boards
        self.steps = 0
        self.exhausted = False
        self._fails, self._budget = fails, budget
        self._order = lru_cache(_KEPT_ORDERS)(order)
        self._place = 0  # among the steps, of the one that was last taken
        self._tried = {hash(tuple(boards))}

    def _is_smaller(self, boards: Boards) -> bool:
        """Compares by a sort key: the number of boards, their weight, and then their order."""
        new, old = ((len(each), sum(map(weight, each))) for each in (boards, self.boards))
        if new != old:
            return new < old
        return list(map(self._order, boards)) < list(map(self._order, self.boards))

    def _spend(self, tries: int) -> None:
        """Counts some tries, or ends shrinking if the budget is used up."""
        if not self._budget.spend(tries):
            self.exhausted = True
            raise _OutOfBudget

    def _adopt(self, boards: Boards) -> bool:
        """Takes the boards as the new smallest failure, if that is what they are."""
        self._spend(0)
        if (key := hash(tuple(boards))) in self._tried or not self._is_smaller(boards):
            return False
        self._tried.add(key)
        self._spend(1)
        if not self._fails(boards):
            return False
        self.boards = boards
        self.steps += 1
        return True

    def shortest_prefix(self) -> int | None:
        """Drops the boards after the one at which it first fails, and says how many are left.

        Returns None if the budget ran out before that board was found.
        """
        passing = 0
        with suppress(_OutOfBudget):
            while passing + 1 < len(self.boards):
                # Short files are tried first, because a file that fails may be slow to do so.
                length = min(2 * passing + 1, (passing + len(self.boards)) // 2)
                if not self._adopt(self.boards[:length]):
                    passing = length
            return len(self.boards)
        return None

    def _drop_boards(self) -> bool:
        """Tries the last board alone, then with each other one, then all but one board."""
        boards = self.boards
        if len(boards) == 1:
            return False
        *earlier, last = boards
        pairs = ([other, last] for other in reversed(earlier) if len(earlier) > 1)
        without_one = (boards[:index] + boards[index + 1 :] for index in range(len(boards)))
        return (
            self._adopt([last])
            or any(map(self._adopt, pairs))
            or any(map(self._adopt, without_one))
        )

    def _step_a_board(self, steps: Callable[[bytes], Iterable[bytes]]) -> bool:
        """Tries the steps from the place of the last one taken, and then those before it.

        The steps before that place have just been tried on much the same boards, so they are the
        least likely to work.
        """
        first, self._place = 0 if self._best_first else self._place, 0
        for place, boards in enumerate(self._stepped(steps)):
            self._spend(0)
            if place >= first and self._adopt(boards):
                self._place = place
                return True
        for place, boards in enumerate(islice(self._stepped(steps), first)):
            if self._adopt(boards):
                self._place = place
                return True
        return False

    def _stepped(self, steps: Callable[[bytes], Iterable[bytes]]) -> Iterator[Boards]:
        """Yields the boards after each step of each one, starting with the last."""
        boards = self.boards
        for index in reversed(range(len(boards))):
            for step in steps(boards[index]):
                yield [*boards[:index], step, *boards[index + 1 :]]

    def _start_over(self, fresh: Iterator[bytes]) -> bool:
        """Tries the unrelated boards that are lighter than the present ones."""
        size = sum(map(weight, self.boards))
        return any(self._adopt([board]) for board in fresh if weight(board) < size)

    def shrink(
        self, steps: Callable[[bytes], Iterable[bytes]], fresh: Iterable[bytes], fresh_first: bool
    ) -> None:
        """Takes steps until none leads on. `fresh` are unrelated small boards, lightest first."""
        others = iter(fresh)
        with suppress(_OutOfBudget):
            if fresh_first:
                self._start_over(others)
            while self._drop_boards() or self._step_a_board(steps) or self._start_over(others):
                pass
