"""Bounds the work that one input may spend on drawing values again.

Work is counted and not timed, so a seed gives the same bytes on every machine. The unit is one
value that is checked against a condition, of which a few million take a second.
"""

from judge._inputs.generate.numbers import Stuck

_SHARED, _OF_EACH_ATTEMPT, _OF_EACH_PLACE = 1_200_000, 25_000, 12
_OF_A_ROUND, _OF_A_DRAWN_VALUE = 150, 8


class RedrawAllowance:
    """The redrawing that several attempts at one input share. A longer input is given more."""

    def __init__(self) -> None:
        self.spent = 0
        self._most = _SHARED

    def begin_attempt(self) -> None:
        """Leaves enough for a small input, however much the earlier attempts have spent."""
        self._most = max(self._most, self.spent + _OF_EACH_ATTEMPT)

    def allow_for(self, places: int) -> None:
        """Raises the allowance to suit an input with so many values."""
        self._most = max(self._most, _SHARED + _OF_EACH_PLACE * places)

    def spend(self, checked: int, drawn: int) -> None:
        """Counts a round that is about to check and draw some values, or raises Stuck."""
        work = _OF_A_ROUND + checked + _OF_A_DRAWN_VALUE * drawn
        if self.spent + work > self._most:
            raise Stuck
        self.spent += work
