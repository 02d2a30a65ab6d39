"""Says how unlikely a layout is, roughly in bits: the cheapest description of the inputs wins.

A layout pays for each of its parts, by how rare that part is in contest problems. Once it has read
the inputs it also pays for what it leaves unexplained, and for what it explains only by chance.
"""

import math
import re
from collections.abc import Sequence

from judge._inputs.infer.samples.columns import Column, Table
from judge._inputs.infer.samples.formulas import SAME
from judge._inputs.infer.samples.layout import ChoiceShape, LineShape, RepeatShape, Size, items_in
from judge._inputs.infer.samples.matching import repeats_in

REPEAT, ARRAY, CHOICE = 1.5, 1.5, 4.0
BEFORE_ARRAY, AFTER_ARRAY = 1.5, 4.0  # for each single value on an array's line
SHORT_ARRAY = 1.0  # for one whose first line is no wider than a pair
COUNT_ELSEWHERE = 2.0  # for an array that follows other values, none of which is its length
CONSTANT_ARRAY, CONSTANT_REPEAT, SQUARE = 5.0, 7.0, 2.8
LONG_BODY = 1.0  # for each line after the first, in a block that is not of test cases
AFTER_CHOICE = 4.0  # for a line that follows a query in its block
LINE_AGAIN = 1.0  # for a line of as many single values as the one before it
BLOCK_FIRST, THIRD_LEVEL, COUNT_FROM_OUTSIDE = 2.0, 2.0, 2.5  # for a block within another
ONE_REPEAT = 2.0  # for an outermost block that is passed once, and is not of test cases
OWN_COUNT = 3.0  # a block within another that has the same count
UNTIL_END, LATE_UNTIL = 5.0, 3.5  # the second is added if other lines come before it
UNTIL_LAST_LINE, NESTED_UNTIL = 1.5, 4.5
PROSE, NUMBERS_AS_TEXT = 4.5, 16.0

_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_FINAL_WORD = re.compile(r"(?:0|-1|-9+)(?:\.0+)?|[#*.$=]{1,3}")
_END = re.compile(r"\W*(?:END|EOI|EOF)\w*\W*", re.IGNORECASE)
_HUNDREDS = {str(100 * kind) for kind in range(1, 10)}  # as some problems number their queries
_LOOKED_AT = 200  # values of a column
_LARGEST_USUAL_COUNT = 30  # in a sample


def looks_final(words: Sequence[str]) -> bool:
    """Says whether a line looks like one that ends a block, as `0 0` and `END` do."""
    if not 0 < len(words) < 9:
        return False
    is_uniform = len(set(words[1:] or words)) == 1 and (len(words) > 2 or len(set(words)) == 1)
    is_plain = is_uniform and (words[0] == words[-1] or not _NUMBER.fullmatch(words[0]))
    return bool((is_plain and _FINAL_WORD.fullmatch(words[-1])) or _END.fullmatch(words[0]))


def of_single_values(count: int) -> float:
    """Gives the cost of a line of single values."""
    return 1 + 0.6 * count + 0.5 * max(count - 5, 0)


def is_numbers(words: Sequence[str]) -> bool:
    """Says whether a line holds nothing but numbers."""
    return all(map(_NUMBER.fullmatch, words[:_LOOKED_AT]))


def of_text(words: Sequence[str]) -> float:
    """Gives the cost of taking a line as free text."""
    return NUMBERS_AS_TEXT if is_numbers(words) else PROSE


def _of_mixed_values(column: Column) -> float:
    """Charges for a column whose values do not look alike."""
    words = column.words[:_LOOKED_AT]
    if column.field.is_text:
        numeric = sum(is_numbers(line.split()) for line in words)
        has_spaces = any(" " in line for line in words)
        ends_in_number = sum(is_numbers(line.split()[-1:]) for line in words)
        return 3 * min(numeric, 6) + min(ends_in_number, 4) + (0 if has_spaces else 5)
    if column.kind == "text":
        numeric = sum(bool(_NUMBER.fullmatch(word)) for word in words)
        is_mixed = 0 < numeric < len(words) and not column.width
        return 2 + min(numeric, len(words) - numeric, 4) if is_mixed else 0
    if column.kind == "real":
        return 1.5 if any("." not in word for word in words) else 0
    return 0


def _of_prose(column: Column) -> float:
    """Charges for a word that follows another, as those of a sentence do."""
    if column.kind != "text" or column.field.is_text or max(map(len, column.words), default=0) < 2:
        return 0
    if column.field.length:
        return 0 if column.field.length.formula else 4
    before = column.earlier[-1] if column.earlier else None
    return 0.9 if before and before.line is column.line and before.kind == "text" else 0


def _bounds_a_pair(column: Column, table: Table) -> bool:
    """Says whether a value could be the number of vertices, for two columns in a block."""
    within = [
        other
        for other in table.columns.values()
        if column in other.earlier
        and len(other.blocks) > len(column.blocks)
        and other.kind == "whole"
        and not other.field.length
        and all(0 <= int(each[other.key]) <= int(each[column.key]) for each in other.scopes)
    ]
    return len(within) >= 2


def _of_unused_value(column: Column, table: Table) -> float:
    """Charges for a small number that heads other lines and yet is the count of nothing."""
    block = column.blocks[-1].body if column.blocks else table.layout
    is_heading = column.line is not block[-1] and not column.is_in_choice
    if not is_heading or column.field.length or column.key in table.counts:
        return 0
    if column.kind != "whole" or not all(0 <= n <= _LARGEST_USUAL_COUNT for n in column.numbers):
        return 0
    if len(column.line.fields) == 1:
        return 4 if column.line is block[0] else 2
    if column.field is column.line.fields[0]:
        return 0.3 if _bounds_a_pair(column, table) else 1.3
    return 1


def _looks_like_a_grid(words: Sequence[str]) -> bool:
    """Says whether three rows of three have few values, or one value all down their diagonal."""
    return len(set(words)) <= 2 or (len(set(words[:9:4])) == 1 and len(words) % 9 == 0)


def _of_chance_length(column: Column) -> float:
    """Charges for an array that is always so short that it may as well be single values."""
    size = column.field.length
    if not size:
        return 0
    if not size.formula:
        return 3 if size.constant < 7 and not column.is_grid else 0
    lengths = {len(scope[column.key]) for scope in column.scopes}
    if len(lengths) != 1:
        return 0
    length = lengths.pop()
    if len(column.line.fields) > 1:
        return 4 if length < 3 else 2.5
    if not column.is_grid or not (height := column.blocks[-1].count):
        return {0: 6.0, 1: 2.0}.get(length, 0)
    if length == 3 and _looks_like_a_grid(column.words):
        return 0
    places = [int(key) for key in (*height.keys, *size.keys)]
    are_apart = max(places) - min(places) > 1
    return {0: 6.0, 1: 3.0, 2: 1.5, 3: 1.3}.get(length, 0) + 2.5 * are_apart


def _of_borrowed_count(column: Column) -> float:
    """Charges for a row that is as long as the number of test cases that it is in."""
    size = column.field.length or column.width
    around = column.blocks[:-1] if column.is_grid else column.blocks
    counts = (block.count for block in around if block.count)
    return 3 if size and any(size.keys == count.keys != () for count in counts) else 0


def _of_chance_count(block: RepeatShape, table: Table) -> float:
    """Charges for a block that is never seen to repeat, or has no count and yet never varies."""
    numbers = [len(repeats_in(scope, block)) for scope in table.matcher.scopes[block.key]]
    if max(numbers, default=0) < 2:
        return 0.5 if block.count or block.last_line else 3
    is_fixed = len(numbers) > 1 and len(set(numbers)) == 1
    return 4 if is_fixed and not block.count else 0


def _of_final_line(table: Table) -> float:
    """Charges for taking a last line such as `0 0` as values."""
    last = table.layout[-1]
    if (
        len(table.layout) < 2
        or not isinstance(last, LineShape)
        or any(f.length for f in last.fields)
    ):
        return 0
    lines = zip(*(table.columns[field.key].words for field in last.fields), strict=True)
    return 2.5 if all(map(looks_final, lines)) else 0


def _of_kinds(choice: ChoiceShape, table: Table) -> float:
    """Charges for each kind of line. Kinds that are all of one width explain nothing."""
    widths = table.matcher.kinds[choice.key]
    has_data_first = any(_NUMBER.fullmatch(first) and len(first) > 1 for first in widths)
    if len(set(widths.values())) < 2 or (has_data_first and not set(widths) <= _HUNDREDS):
        return math.inf
    is_usual = [not _NUMBER.fullmatch(first) or first[0] in "01234" for first in widths]
    has_one_each = len(table.matcher.scopes[choice.key]) == len(widths)
    return 2 * has_one_each + sum(0.5 if each else 2.5 for each in is_usual)


def _of_order(sizes: Sequence[Size]) -> float:
    """Charges a little for counts that are not first used in the order in which they are given."""
    keys = [size.keys[0] for size in sizes if size.formula is SAME]
    places = [int(key) for key in dict.fromkeys(keys)]
    return 0 if places == sorted(places) else 0.2


def of_values(table: Table) -> float:
    """Gives what a layout pays once it has read all the inputs."""
    cost, sizes = 0.0, list[Size | None]()
    for item in items_in(table.layout):
        if isinstance(item, RepeatShape):
            cost += _of_chance_count(item, table)
            sizes.append(item.count)
        elif isinstance(item, LineShape):
            sizes += [field.length for field in item.fields]
        else:
            cost += _of_kinds(item, table)
    for column in table.columns.values():
        if not column.words or (column.key in table.counts and column.kind != "whole"):
            return math.inf
        cost += _of_mixed_values(column) + _of_prose(column)
        cost += _of_unused_value(column, table) + _of_chance_length(column)
        cost += _of_borrowed_count(column)
    return cost + _of_final_line(table) + _of_order([size for size in sizes if size])
