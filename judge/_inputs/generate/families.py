"""Names the kinds of input that are made from a description."""

from dataclasses import dataclass
from typing import Literal

from judge._inputs.analysis.derivation import rules_of
from judge._inputs.analysis.structures import is_end_of_edge
from judge._inputs.generate.numbers import Style
from judge._inputs.generate.vertices import likely_graphs
from judge._inputs.language.model import Description


@dataclass(frozen=True)
class Family:
    """A way of drawing counts and values. The constraints come before any of it."""

    counts: Style = "upper"  # which is the very top at full size
    values: Style = "random"
    needs: Literal["", "list", "graph", "grid", "tests"] = ""
    is_for_speed: bool = False  # a shape of graph that is drawn only as a pattern


FAMILIES = {
    "small": Family(counts="random"),
    "random": Family(counts="random"),
    "few-values": Family(values="few", needs="list"),
    "all-equal": Family(values="equal", needs="list"),
    "sorted": Family(values="rising", needs="list"),
    "reversed": Family(values="falling", needs="list"),
    "lowest": Family(values="bottom"),
    "largest": Family(counts="top", values="top"),
    "near-largest": Family(counts="top", values="near-top"),
    "extremes": Family(values="ends"),
    "corners": Family(),
    "path": Family(needs="graph"),
    "star": Family(needs="graph"),
    "caterpillar": Family(needs="graph"),
    "sparse": Family(needs="grid"),
    "full": Family(needs="grid"),
    "maze": Family(needs="grid"),
    "many-tests": Family(needs="tests"),
    "chain": Family(needs="graph", is_for_speed=True),
    "reversed-chain": Family(needs="graph", is_for_speed=True),
    "layers": Family(values="bottom", needs="graph", is_for_speed=True),
}
LARGE_FAMILIES = (
    *("largest", "near-largest", "random", "path", "sparse", "many-tests", "sorted", "reversed"),
    *("extremes", "star", "maze", "lowest", "few-values", "caterpillar", "full", "all-equal"),
    "corners",
)


def tests_in(description: Description) -> str | None:
    """Names the number of test cases, if each has counts of its own."""
    variables = description.variables
    has_counts = any(variables[name].axes for name in description.counts)
    return description.tests if has_counts else None


def families_of(description: Description, for_speed: bool = False) -> list[str]:
    """Names the families that make sense for a description."""
    by_name = rules_of(description).by_name
    rules = by_name.values()
    ends = {name for name, rule in by_name.items() if is_end_of_edge(rule, by_name)}
    lists = [rule.variable.name for rule in rules if rule.variable.axes]
    has = {
        "": True,
        "list": bool(set(lists) - ends - description.counts),
        "graph": bool(ends),
        "grid": any(rule.variable.dimensions == 2 and rule.low < rule.high for rule in rules),
        "tests": bool(tests_in(description)),
    }
    names = [name for name, each in FAMILIES.items() if has[each.needs] and not each.is_for_speed]
    if for_speed and likely_graphs(description):
        names += [name for name, each in FAMILIES.items() if each.is_for_speed]
    return names
