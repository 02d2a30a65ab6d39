"""Gives each value its type and its bounds."""

import string
from collections.abc import Iterator, Sequence
from decimal import Decimal

from judge._inputs.infer.samples.columns import Column, Table
from judge._inputs.infer.samples.guess import Claim, Fit, Range
from judge._inputs.infer.samples.layout import Names
from judge._inputs.language.model import Expr
from judge._inputs.language.syntax import among, call, node

_ALPHABETS = {"a-z": string.ascii_lowercase, "A-Z": string.ascii_uppercase, "0-9": string.digits}
_FEW = 6  # different values, which are then taken to be all that there are
_LONGEST_OPTION = 20


def rounded_up(number: int) -> int:
    """Gives the first of 10, 20, 50, 100, 200 and so on that is not less than a number."""
    power = 10 ** max(len(str(max(number, 1))) - 1, 1)
    return int(next(step * power for step in (1, 2, 5, 10) if step * power >= number))


def _likely_ends(numbers: Sequence[int]) -> tuple[int, int]:
    """Rounds the range of some values outward, but not across zero."""
    low, high = min(numbers), max(numbers)
    is_code = high < 10 and len(numbers) >= 3 * (high - low + 1) >= 6
    if is_code:
        return low, high
    high = rounded_up(high) if high > 0 else high
    if low < -1:
        widest = max(rounded_up(-low), high)
        return -widest, widest if high > 0 else high
    return min(low, 1), high


def _count_ends(column: Column, table: Table) -> tuple[int, int]:
    """Guesses the range of a count. Statements often rule out 1, so it has to be seen."""
    low, high = min(column.numbers), max(column.numbers)
    formulas = (size.formula for size in table.sizes if column.key in size.keys)
    is_exponent = any(part.op == "^" for each in formulas if each for part in each.expr.walk())
    return min(low, 2), high if is_exponent else rounded_up(high)


def whole_ends(column: Column, table: Table, fit: Fit) -> tuple[int, int]:
    """Gives the least and the greatest that a whole number may be."""
    low, high = min(column.numbers), max(column.numbers)
    is_count = column.key in table.counts
    if fit is Fit.LIKELY:
        low, high = _count_ends(column, table) if is_count else _likely_ends(column.numbers)
    elif fit is Fit.LOOSE and is_count:
        low = min(low, 1)
    elif fit is Fit.LOOSE:
        low, high = -rounded_up(-low) if low < 0 else 0, rounded_up(high)
    return min(low, 1) if table.is_test_count(column) else low, high


def _index_bound(column: Column, table: Table, names: Names) -> Expr | None:
    """Finds the size that the values look like indexes into, from 1 or from 0."""
    numbers = column.numbers
    if column.is_grid or column.key in table.counts or len(numbers) < 3 or max(numbers) < 2:
        return None
    own = column.blocks[-1].count if column.blocks and not column.field.length else None
    found = []
    for other in column.earlier:
        is_size = other.key in table.counts or other.field is other.line.fields[0]
        is_outside = column.field.length or len(other.blocks) < len(column.blocks)
        is_tests = table.is_test_count(other) and table.tests and len(table.tests.body) > 1
        if other.kind != "whole" or not is_size or not is_outside or is_tests:
            continue
        room = min(gaps(column, other))
        if min(numbers) >= 0 and 0 <= room <= max(numbers) // 2 + 1:
            is_from_zero = min(numbers) == 0 and room > 0
            is_own = bool(own and other.key in own.keys)
            size = names[other.key]
            found.append((is_own, room, node("-", size, 1) if is_from_zero else size))
    return min(found, key=lambda each: each[:2])[2] if found else None


def gaps(column: Column, other: Column, from_least: bool = False) -> Iterator[int]:
    """Yields how far an earlier value is above each value, or above an array's greatest."""
    pick = min if from_least else max
    for scope in column.scopes:
        value = scope[column.key]
        if value:
            own = pick(map(int, value)) if column.field.length else int(value)
            yield int(scope[other.key]) - own


def _whole(column: Column, table: Table, names: Names, fit: Fit) -> Claim:
    """Bounds a whole number."""
    name, seen = names[column.key], set(column.numbers)
    low, high = whole_ends(column, table, fit)
    if fit is Fit.LIKELY and (size := _index_bound(column, table, names)):
        return Range(name, min(low, 1), size)
    has_gaps = len(seen) <= min(_FEW, max(seen) - min(seen))
    is_listed = has_gaps and len(column.numbers) >= 8 * len(seen) and column.key not in table.counts
    if is_listed and fit is not Fit.LOOSE:
        return among(name, sorted(seen))
    return Range(name, low, high)


def _real(column: Column, name: Expr, fit: Fit) -> Iterator[Claim]:
    """Bounds a real number, and says how many decimals it has."""
    values = list(map(Decimal, column.words))
    low, high = min(values), max(values)
    decimals = max(len(word.partition(".")[2]) for word in column.words)
    if fit is not Fit.TIGHT:
        least = Decimal(1).scaleb(-decimals) if low > 0 else Decimal(0)
        low = Decimal(-rounded_up(1 - int(low))) if low < 0 else least
        high = Decimal(1 if high <= 1 else rounded_up(int(high) + (high != int(high))))
    yield Range(name, low, high)
    yield node("<=", call("decimals", name), decimals)


def spelled(letters: set[str], widens: bool) -> str:
    """Spells some characters, with a whole alphabet for many of its letters if it `widens`."""
    ranges = ""
    for short, alphabet in _ALPHABETS.items():
        seen = len(letters.intersection(alphabet))
        if seen == len(alphabet) or (widens and seen > 4):
            ranges, letters = ranges + short, letters.difference(alphabet)
    # A dash comes first, where it cannot be read as a range.
    return "-" * ("-" in letters) + ranges + "".join(sorted(letters - {"-"}))


def _text(column: Column, name: Expr, fit: Fit) -> Iterator[Claim]:
    """Lists the words that a value may be, or gives its characters and its length."""
    words, lengths = set(column.words), set(map(len, column.words))
    is_few = len(words) <= _FEW and len(column.words) >= 2 * len(words)
    is_listed = is_few and 1 < max(lengths) <= _LONGEST_OPTION and not column.field.is_text
    if column.field.length or (is_listed and not column.width):
        # The notation has no array of free words, so those of an array are always listed.
        yield among(name, sorted(words))
        return
    letters = set("".join(words)) | ({" "} if column.field.is_text else set())
    yield node("in", name, spelled(letters, fit is Fit.LIKELY and not column.is_grid))
    if not column.width:
        low, high = min(lengths), max(lengths)
        is_fixed = low == high and len(column.words) > 2
        if fit is Fit.LOOSE or (fit is Fit.LIKELY and not is_fixed):
            low, high = 1, rounded_up(high)
        yield Range(call("len", name), low, high)


def column_bounds(column: Column, table: Table, names: Names, fit: Fit) -> Iterator[Claim]:
    """Yields the constraints that give one value its type and its range."""
    if column.kind == "whole":
        yield _whole(column, table, names, fit)
    elif column.kind == "real":
        yield from _real(column, names[column.key], fit)
    else:
        yield from _text(column, names[column.key], fit)
