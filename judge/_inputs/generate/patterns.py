"""Lists the patterns that a search for a worst case tries. Each can be drawn at any size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from judge._inputs.generate.families import families_of
from judge._inputs.generate.numbers import Style
from judge._inputs.generate.sizes import sizes_of
from judge._inputs.language.model import Description

_NOT_FOR_SPEED = ("small", "near-largest", "corners", "many-tests")
# The top or the bottom of every value gives open grids, and one query again and again.
_OF_VALUES: tuple[Style, ...] = ("top", "bottom", "rising", "falling", "equal", "few")
_OF_COUNTS: tuple[Style, ...] = ("bottom", "random")


@dataclass(frozen=True)
class InputPattern:
    """A family, in which some variables are drawn in styles of their own."""

    family: str
    styles: tuple[tuple[str, Style], ...] = ()
    ceilings: tuple[tuple[str, int], ...] = ()  # that some are held under, where they can be

    def with_style(self, name: str, style: Style) -> "InputPattern":
        """Gives the pattern with one variable drawn in another style."""
        return replace(self, styles=tuple({**dict(self.styles), name: style}.items()))


def plain_patterns(description: Description) -> list[InputPattern]:
    """Lists each family with its counts at their tops. The random one comes first."""
    tops: tuple[tuple[str, Style], ...] = tuple((n, "top") for n in sizes_of(description).counts)
    names = families_of(description, for_speed=True)
    return [InputPattern(name, tops) for name in names if name not in _NOT_FOR_SPEED]


def changes_of_style(description: Description) -> Iterator[tuple[str, Style]]:
    """Yields each variable with each style that it could have, the most telling styles first."""
    counts = sizes_of(description).counts
    values = [name for name in description.variables if name not in counts]
    for place, style in enumerate(_OF_VALUES):
        is_for_any = style in ("top", "bottom")
        yield from ((n, style) for n in values if is_for_any or description.variables[n].axes)
        if len(counts) > 1:
            yield from ((name, each) for each in _OF_COUNTS[place - 1 : place] for name in counts)
