"""Finishes the lines that are one of several kinds, whose values are drawn for every kind."""

from typing import Any

from judge._inputs.language.evaluation import ABSENT
from judge._inputs.language.model import Choice, Item, Repeat, Values, variables_in


def _masked(values: Any, kinds: Any, depth: int, is_kept: list[bool], blank: Any) -> Any:
    """Blanks the values on the lines whose kinds are not kept."""
    if not depth:
        return values if is_kept[kinds] else blank
    return [_masked(*pair, depth - 1, is_kept, blank) for pair in zip(values, kinds, strict=True)]


def drop_unchosen(items: tuple[Item, ...], values: Values) -> None:
    """Takes out the values that were drawn for the kinds of line that were not chosen."""
    for item in items:
        if isinstance(item, Repeat):
            drop_unchosen(item.body, values)
        elif isinstance(item, Choice):
            for variable in dict.fromkeys(variables_in(item.lines)):
                is_kept = [variable in line.fields for line in item.lines]
                kinds, depth = values[item.chosen.name], len(item.chosen.axes)
                blanks: Values = {variable.name: "" if variable.is_word else ABSENT}
                if variable.is_word:
                    blanks[variable.axes[-1].value] = ABSENT
                for name, blank in blanks.items():
                    values[name] = _masked(values[name], kinds, depth, is_kept, blank)
