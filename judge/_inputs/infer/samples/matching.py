"""Reads inputs by a layout that is being tried, looking only at the shape of their lines."""

from collections import defaultdict
from collections.abc import Sequence

from judge._inputs.infer.samples.layout import ChoiceShape, Layout, LineShape, RepeatShape, Scope

Rows = Sequence[tuple[str, ...]]  # the words of each line that is not blank

_MOST_KINDS = 10


class Mismatch(Exception):
    """An input does not have the layout."""


class Sample:
    """An input, split into lines and words."""

    def __init__(self, text: str) -> None:
        self.lines = list(filter(None, map(str.strip, text.split("\n"))))
        self.rows: Rows = [tuple(line.split()) for line in self.lines]
        self.words = sum(map(len, self.rows))


def repeats_in(scope: Scope, block: RepeatShape) -> list[Scope]:
    """Gives what a recording matcher has read in each repeat of a block."""
    repeats: list[Scope] = scope[f"{block.key} repeats"]
    return repeats


class Matcher:
    """Follows a layout through inputs. If it `records`, it keeps the scope of each value."""

    def __init__(self, records: bool = False) -> None:
        self.steps = 0  # a measure of the work done
        self.kinds: dict[str, dict[str, int]] = defaultdict(dict)  # widths, by key and first word
        self.scopes: dict[str, list[Scope]] = defaultdict(list)  # of each field and each block
        self._records = records

    def _line(self, line: LineShape, words: tuple[str, ...], scope: Scope) -> bool:
        """Reads the fields of a line, and says whether they took it. An empty array does not."""
        used = 0
        for field in line.fields:
            if field.length:
                length = field.length.within(scope)
                if length < 0 or used + length > len(words):
                    raise Mismatch
                scope[field.key] = words[used : used + length]
                used += length
            elif used < len(words):
                scope[field.key] = words[used]
                used += 1
            else:
                raise Mismatch
            if self._records:
                self.scopes[field.key].append(scope)
        if used and used != len(words):
            raise Mismatch
        return used > 0

    def _choice(self, choice: ChoiceShape, words: tuple[str, ...], scope: Scope) -> None:
        """Reads a line that has to be as wide as the others that start with its word."""
        widths = self.kinds[choice.key]
        if widths.setdefault(words[0], len(words)) != len(words) or len(widths) > _MOST_KINDS:
            raise Mismatch
        if self._records:
            self.scopes[choice.key].append(scope)
            self._line(choice.line(words[0], len(words)), words[1:], scope)

    def _repeat(self, block: RepeatShape, sample: Sample, row: int, scope: Scope) -> int:
        """Reads all the repeats of a block, and gives the row after them."""
        rows, index, repeats = sample.rows, 0, list[Scope]()
        count = block.count.within(scope) if block.count else None
        if count is not None and not 0 <= count <= len(rows) - row + 1:
            raise Mismatch
        while index != count:
            if count is None and row == len(rows):
                if block.last_line:
                    raise Mismatch
                break
            if block.last_line and rows[row] == block.last_line:
                row += 1
                break
            inner = dict(scope) if self._records else scope
            inner[block.key] = str(index)
            before, row = row, self.follow(block.body, sample, row, inner)
            if count is None and row == before:
                raise Mismatch
            repeats.append(inner)
            index += 1
        if self._records:
            scope[f"{block.key} repeats"] = repeats
            self.scopes[block.key].append(scope)
        return row

    def follow(self, layout: Layout, sample: Sample, row: int, scope: Scope) -> int:
        """Reads some items from a row on, and gives the row after them. Raises Mismatch."""
        for item in layout:
            self.steps += 1
            words = sample.rows[row] if row < len(sample.rows) else ()
            if isinstance(item, RepeatShape):
                row = self._repeat(item, sample, row, scope)
            elif isinstance(item, LineShape) and not item.fields[0].is_text:
                row += self._line(item, words, scope)
            elif not words:
                raise Mismatch
            elif isinstance(item, ChoiceShape):
                self._choice(item, words, scope)
                row += 1
            else:
                row += self._line(item, (sample.lines[row],), scope)
        return row

    def reads(self, layout: Layout, sample: Sample) -> bool:
        """Says whether a whole input has the layout."""
        try:
            return self.follow(layout, sample, 0, {}) == len(sample.rows)
        except Mismatch:
            return False


def recorded(layout: Layout, samples: Sequence[Sample]) -> Matcher | None:
    """Reads all the inputs and keeps their values, or gives None if one has another layout."""
    matcher = Matcher(records=True)
    return matcher if all(matcher.reads(layout, sample) for sample in samples) else None
