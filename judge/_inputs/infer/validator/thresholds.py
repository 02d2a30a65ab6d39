"""Finds the greatest number that is allowed, in few questions if it is a round one."""

from collections.abc import Callable, Iterator


def _round_numbers(above: int, most: int) -> Iterator[int]:
    """Yields those of 0, 1, 2, 5, 10, 20, 50 and so on that are in a range, and then its end."""
    steps = (step * 10**power for power in range(len(str(most))) for step in (1, 2, 5))
    yield from (number for number in (0, *steps) if above < number < most)
    if above < most:
        yield most


def _roundest(low: int, high: int) -> int:
    """Gives the number with the most zeros that is strictly between two, nearest their middle."""
    unit: int = 10 ** len(str(high - low))
    while True:
        below = (low + high) // 2 // unit * unit
        for number in (below, below + unit):
            if low < number < high:
                return number
        unit //= 10


def highest(allowed: int, most: int, allows: Callable[[int], bool]) -> int:
    """Climbs from a number that is allowed to the last one that is, or to `most`.

    It gallops over round numbers, and then bisects at the roundest number between. For a bound of
    300 it asks about 200, 500, 499, 201, 300 and 301, after the round numbers below 200.
    """
    for refused in _round_numbers(allowed, most):
        if not allows(refused):
            break
        allowed = refused
    else:
        return allowed
    if refused - allowed > 1 and not allows(refused - 1):
        refused -= 1
    elif refused - allowed > 1:
        return refused - 1
    # A round number is likely to be the bound itself, which the one after it shows.
    while refused - allowed > 1 and allows(allowed + 1):
        allowed += 1
        while refused - allowed > 1:
            middle = _roundest(allowed, refused)
            if allows(middle):
                allowed = middle
                break
            refused = middle
    return allowed
