"""Makes drawn words distinct or sorted, and keeps spaces away from their ends."""

from judge._inputs.analysis.plan import VariablePlan
from judge._inputs.generate.allowance import RedrawAllowance
from judge._inputs.generate.numbers import Stuck, styled
from judge._inputs.generate.rows import Row
from judge._inputs.language.model import at
from judge._model.rng import Rng

_MOST_TRIES = 100
_FREE_TRIES = 5  # which are part of drawing a word, since short ones soon run out


def keep_spaces_inside(row: Row, codes: list[int]) -> None:
    """Replaces a space at either end of a line, where it would be lost."""
    space = row.rule.coding.code_of(" ")
    for start in range(0, row.length, row.width or 1):
        for place in (start, start + row.width - 1):
            if codes[place] == space:
                codes[place] = row.rule.high


def _redraw(rng: Rng, rule: VariablePlan, lengths: Row, index: int, is_longer: bool) -> None:
    """Draws one word of a block again, from all its letters."""
    if is_longer and lengths.codes[index] < lengths.rule.high:
        lengths.codes[index] += 1
        [length] = lengths.rule.coding.values_of([lengths.codes[index]])
        at(lengths.values[lengths.rule.variable.name], lengths.path)[index] = length
    word = Row(rule, lengths.values, (*lengths.path, index))
    codes = styled(rng, "random", word.length, rule.low, rule.high)
    if " " in rule.variable.letters:
        keep_spaces_inside(word, codes)
    word.put(codes)


def arrange_words(rng: Rng, rule: VariablePlan, lengths: Row, allowance: RedrawAllowance) -> None:
    """Makes the words of one block, whose lengths are given, meet the conditions among them."""
    words = at(lengths.values[rule.variable.name], lengths.path)
    seen: set[str] = set()
    for index in range(len(words)) if "distinct" in rule.word_conditions else ():
        tries = 0
        while words[index] in seen:
            if (tries := tries + 1) > _MOST_TRIES:
                raise Stuck
            if tries > _FREE_TRIES:
                allowance.spend(checked=len(words[index]), drawn=0)
            _redraw(rng, rule, lengths, index, is_longer=tries > 1)
        seen.add(words[index])
    if rule.word_conditions - {"distinct"}:
        words.sort(reverse="descending" in rule.word_conditions)
        at(lengths.values[lengths.rule.variable.name], lengths.path)[:] = map(len, words)
