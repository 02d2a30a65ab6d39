"""Lists the patterns that a search for a worst case tries. Each can be drawn at any size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from judge._inputs.analysis.derivation import rules_of
from judge._inputs.generate.families import FAMILIES, families_of
from judge._inputs.generate.numbers import Style
from judge._inputs.generate.sizes import sizes_of
from judge._inputs.generate.vertices import likely_graphs, lone_vertices, vertex_counts
from judge._inputs.language.expressions import variable_in
from judge._inputs.language.model import Description

_NOT_FOR_SPEED = ("small", "near-largest", "corners", "many-tests")
# The top or the bottom of every value gives open grids, and one query again and again.
_OF_VALUES: tuple[Style, ...] = ("top", "bottom", "rising", "falling", "equal", "few", "palindrome")
_OF_START_AND_GOAL: tuple[Style, ...] = ("bottom", "top")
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


def _widest_ranges(description: Description) -> dict[str, Style]:
    """Puts the two ends of each query's range, as in `a <= b`, as far apart as they can be."""
    styles: dict[str, Style] = {}
    rules = rules_of(description).by_name
    for name, rule in rules.items():
        for start in (each for low in rule.limits.lows for each in low.names):
            is_beside = rule.variable.axes and rule.variable.axes == rules[start].variable.axes
            if is_beside and description.counts.isdisjoint((start, name)):
                styles.setdefault(start, "bottom")
                styles[name] = "top"
    if styles:  # and what bounds the ends, such as N, is at its top too
        tops = (top for name in styles for top in rules[name].limits.highs)
        bounding = [name for top in tops for name in top.names if name not in styles]
        styles.update(dict.fromkeys(bounding, "top"))
    return styles


def plain_patterns(description: Description) -> list[InputPattern]:
    """Lists each family with its counts at their tops. The random one comes first.

    Where a graph's vertices are in order, any start and goal are at its two ends.
    """
    tops: tuple[tuple[str, Style], ...] = tuple((n, "top") for n in sizes_of(description).counts)
    of_graph: dict[str, Style] = dict.fromkeys(vertex_counts(description), "top")
    of_graph.update(zip(lone_vertices(description), _OF_START_AND_GOAL, strict=False))
    patterns = [
        InputPattern(name, (*tops, *of_graph.items()) if FAMILIES[name].is_for_speed else tops)
        for name in families_of(description, for_speed=True)
        if name not in _NOT_FOR_SPEED
    ]
    if widest := _widest_ranges(description):
        patterns.insert(1, InputPattern("random", (*tops, *widest.items())))
    return patterns


def _kinds_of_line(description: Description) -> list[str]:
    """Names the variables that say which of several commands each line is."""
    unwritten = (each.name for each in description.variables.values() if each.is_unwritten)
    return [name for name in unwritten if name not in description.counts]


def one_kind_of_line(description: Description) -> list[InputPattern]:
    """Lists the random pattern with only the first, or only the last, of its kinds of line."""
    random, kinds = plain_patterns(description)[0], _kinds_of_line(description)
    return [random.with_style(name, style) for name in kinds for style in ("bottom", "top")]


def runs_of_commands(description: Description) -> dict[str, InputPattern]:
    """Names the pattern with each kind of command in one long run, the last kind first.

    The family "sorted" has the other order. In one of them all the pushes come before any pop.
    """
    if not (kinds := _kinds_of_line(description)):
        return {}
    return {"runs-of-commands": plain_patterns(description)[0].with_style(kinds[0], "falling")}


def hard_graphs(description: Description) -> dict[str, InputPattern]:
    """Names the graphs that setters always include, each as a single test, if the input has one.

    A chain with no short cut is longer than a small stand-in for infinity. Layers have so many
    shortest paths that a search which follows each one never ends.
    """
    rules, tests = rules_of(description).by_name, sizes_of(description).tests
    end = next(map(rules.__getitem__, likely_graphs(description)), None)
    if not end:
        return {}
    patterns = {
        each.family: each.with_style(tests, "bottom") if tests else each
        for each in plain_patterns(description)
    }
    chain = patterns["chain"]
    if edge_count := variable_in(end.variable.axes[-1]):
        chain = replace(chain, ceilings=((edge_count, end.high - end.low),))
    return {"longest-path": chain, "equal-paths": patterns["layers"]}


def setters_patterns(description: Description) -> dict[str, InputPattern]:
    """Names the patterns that a setter would put in the suite, whatever the program."""
    return hard_graphs(description) | runs_of_commands(description)


def changes_of_style(description: Description) -> Iterator[tuple[str, Style]]:
    """Yields each variable with each style that it could have, the most telling styles first."""
    counts = sizes_of(description).counts
    values = [name for name in description.variables if name not in counts]
    for place, style in enumerate(_OF_VALUES):
        is_for_any = style in ("top", "bottom")
        yield from ((n, style) for n in values if is_for_any or description.variables[n].axes)
        if len(counts) > 1:
            yield from ((name, each) for each in _OF_COUNTS[place - 1 : place] for name in counts)
