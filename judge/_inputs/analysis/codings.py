"""Numbers a variable's possible values in order, so that every kind is drawn as whole numbers.

The number that stands for a value is its *code*.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from math import ceil, isqrt, lcm
from typing import Any

from judge._inputs.language.evaluation import OPERATIONS

_SIEVED, _SIEVED_OF_MANY = 2_000_000, 2000
_SAMPLED_PRIMES = 200
_LONGEST_PATTERN = 20_000


@dataclass(frozen=True)
class Coding:
    """Values that are listed in order, or else follow a pattern that repeats at each step.

    The numbers with `x % 3 != 0` have the offset 1, the step 3 and the pattern (0, 1), so the
    codes 0, 1, 2, 3 stand for 1, 2, 4, 5.
    """

    options: tuple[Any, ...] = ()
    offset: int = 0
    step: Any = 1
    pattern: Sequence[int] = (0,)  # how far each value of a step is from its first

    @cached_property
    def is_plain(self) -> bool:
        """Says whether each value is its own code."""
        return not self.options and isinstance(self.step, int) and self.step == 1

    def at_least(self, value: Any) -> int:
        """Gives the first code whose value is no less than this."""
        if self.options:
            return bisect_left(self.options, value)
        if len(self.pattern) > 1:
            return self.at_most(ceil(value) - 1) + 1
        return int(-((self.offset - value) // self.step))

    def at_most(self, value: Any) -> int:
        """Gives the last code whose value is no more than this."""
        if self.options:
            return bisect_right(self.options, value) - 1
        steps, rest = divmod(value - self.offset, self.step)
        return int(steps) * len(self.pattern) + bisect_right(self.pattern, rest) - 1

    def code_of(self, value: Any) -> int | None:
        """Gives the code of a value, if it has one."""
        code = self.at_least(value)
        return code if code == self.at_most(value) else None

    def values_of(self, codes: list[int]) -> list[Any]:
        """Gives the values that some codes stand for. That may be the same list."""
        if self.options:
            return list(map(self.options.__getitem__, codes))
        if self.is_plain:
            return codes
        offset, step, pattern, count = self.offset, self.step, self.pattern, len(self.pattern)
        return [offset + step * (code // count) + pattern[code % count] for code in codes]

    def shared_with(self, other: "Coding") -> "Coding":
        """Keeps the whole numbers that another has too, unless they are none or too irregular."""
        step = lcm(self.step, other.step)
        count = step // self.step * len(self.pattern)
        own = self.values_of(list(range(count))) if count <= _LONGEST_PATTERN else []
        kept = [value for value in own if other.code_of(value) is not None]
        if not kept:
            return self
        return Coding(offset=kept[0], step=step, pattern=tuple(each - kept[0] for each in kept))


def _primes_up_to(limit: int) -> list[int]:
    """Lists primes by the sieve of Eratosthenes."""
    is_prime = bytearray(b"\0\0" + b"\1" * (limit - 1))
    for factor in range(2, isqrt(limit) + 1):
        if is_prime[factor]:
            is_prime[factor * factor :: factor] = bytes(limit // factor - factor + 1)
    return list(compress(range(limit + 1), is_prime))


def primes_between(low: int, high: int) -> tuple[int, ...]:
    """Lists the primes in a range. Of a long range it gives both ends, and a sample between."""
    if high <= _SIEVED:
        return tuple(prime for prime in _primes_up_to(max(high, 1)) if low <= prime <= high)
    found = {prime for prime in _primes_up_to(_SIEVED_OF_MANY) if prime >= low}
    count = max(_SAMPLED_PRIMES // max(high.bit_length() // 64, 1) ** 3, 1)
    starts = [low + (high - low) * step // count for step in range(count)]
    searches = [range(start, high + 1) for start in starts] + [range(high, low - 1, -1)]
    for search in searches:
        found.add(next(filter(OPERATIONS["prime"], search), 0))
    return tuple(sorted(found - {0}))
