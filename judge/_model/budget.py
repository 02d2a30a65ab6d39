"""Says when a search stops: once its counted work is done, with the clock as a guard.

Work is the same on every machine, so a search that it ends has the same result everywhere. What
the clock ends has not. That is told to the user, and is never cached.
"""

import math
from time import monotonic


class Budget:
    """Some work, such as a number of tries, and the seconds that it may take.

        budget = Budget(seconds=15, work=4000)
        while budget.spend():
            try_one_more()
        if budget.is_cut_short:
            warn()

    A worker gets a copy that has the time which is left. What the copy spends is its own.
    """

    def __init__(self, seconds: float = math.inf, work: float = math.inf) -> None:
        self.seconds, self._work = seconds, work
        self._start = monotonic()
        self._whole: Budget | None = None  # that this is a part of
        self.is_cut_short = False  # the clock has stopped some work, here or in a part

    def __reduce__(self) -> tuple[type["Budget"], tuple[float, float]]:
        return Budget, (self.seconds_left, self._work)  # another machine has another clock

    @property
    def elapsed(self) -> float:
        """Gives the seconds since it began."""
        return monotonic() - self._start

    @property
    def seconds_left(self) -> float:
        """Gives the seconds until its guard, which are negative once that has passed."""
        return self.seconds - self.elapsed

    def refund(self, seconds: float) -> None:
        """Gives back time that went on something else, such as compiling."""
        self._start += seconds

    def has_time(self) -> bool:
        """Says whether work may go on. Ask only if there is more, since a no counts as a cut."""
        if self.seconds_left > 0:
            return True
        self.cut_short()
        return False

    def cut_short(self) -> None:
        """Notes that the clock has stopped some of the work."""
        self.is_cut_short = True
        if self._whole:
            self._whole.cut_short()

    def spend(self, work: float = 1) -> bool:
        """Counts some work that is about to be done, or says that there is no room for it."""
        if self._work <= 0 or not self.has_time():
            return False
        self._work -= work
        return True

    def part(self, seconds: float = math.inf, work: float = math.inf) -> "Budget":
        """Gives the budget of one step, which begins now and ends no later than this."""
        part = Budget(min(seconds, self.seconds_left), work)
        part._whole = self
        return part

    def share(self, fraction: float, work: float = math.inf) -> "Budget":
        """Gives a step a fraction of the whole time."""
        return self.part(self.seconds * fraction, work)

    def until(self, fraction: float) -> "Budget":
        """Gives a step the time until a fraction of the whole has gone."""
        return self.part(self.seconds * fraction - self.elapsed)
