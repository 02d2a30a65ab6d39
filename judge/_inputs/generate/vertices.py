"""Finds the variables that may stand for vertices, although no constraint says so.

Most validators only ask that `1 <= a, b <= N`. A wrong guess costs nothing, since what is drawn is
still held to every constraint.
"""

from functools import lru_cache
from itertools import pairwise

from judge._inputs.analysis.derivation import rules_of
from judge._inputs.analysis.plan import Graph, VariablePlan
from judge._inputs.analysis.structures import is_end_of_edge
from judge._inputs.language.model import Description, Variable


def _bounding_names(rule: VariablePlan) -> list[str]:
    """Names the earlier variables that a variable's upper bounds are made of."""
    return [name for top in rule.limits.highs for name in top.names]


def _share_a_top(one: VariablePlan, other: VariablePlan) -> bool:
    """Says whether two whole numbers are held under the same earlier value, such as N."""
    are_whole = one.variable.kind == other.variable.kind == "whole"
    return are_whole and not set(_bounding_names(one)).isdisjoint(_bounding_names(other))


def _is_innermost(variable: Variable, description: Description) -> bool:
    """Says whether a variable is a column of a block that holds nothing longer, as edges are."""
    outer = {each.axes[:-1] for each in description.variables.values()}
    return bool(variable.axes) and not variable.dimensions and variable.axes not in outer


@lru_cache(maxsize=64)
def likely_graphs(description: Description) -> dict[str, Graph]:
    """Gives each graph by its second column: those stated, and any two alike columns of a block."""
    rules = rules_of(description).by_name
    graphs = {name: rule.graph for name, rule in rules.items() if rule.graph}
    for one, other in pairwise(rules.values()):
        first, second = one.variable, other.variable
        is_taken = first.name in graphs or any(is_end_of_edge(end, rules) for end in (one, other))
        are_columns = first.axes == second.axes and _is_innermost(first, description)
        are_values = description.counts.isdisjoint((first.name, second.name))
        if are_columns and are_values and not is_taken and _share_a_top(one, other):
            graphs[second.name] = Graph(first.name)
    return graphs


def lone_vertices(description: Description) -> list[str]:
    """Names the single values that have the range of a graph's vertices, as a start and a goal."""
    rules = rules_of(description).by_name
    ends = [rules[name] for name in likely_graphs(description)]
    return [
        name
        for name, rule in rules.items()
        if name not in description.counts
        and any(
            len(rule.variable.axes) < len(end.variable.axes) and _share_a_top(rule, end)
            for end in ends
        )
    ]


def vertex_counts(description: Description) -> list[str]:
    """Names the variables that bound a graph's vertices, as N does in `1 <= a, b <= N`."""
    rules = rules_of(description).by_name
    names = (name for end in likely_graphs(description) for name in _bounding_names(rules[end]))
    return list(dict.fromkeys(names))
