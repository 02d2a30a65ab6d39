"""Recognizes the constraints that an input can be built to meet, such as trees and borders."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from math import inf

from judge._inputs.analysis.inequalities import ONE, ZERO, at_most, may_be_empty
from judge._inputs.analysis.intervals import Box, length_of, span_of
from judge._inputs.analysis.plan import Graph, VariablePlan
from judge._inputs.analysis.remainders import Remainder, constant_coding, remainder_in
from judge._inputs.language.expressions import (
    build,
    combined,
    constant,
    each_of,
    indexed,
    variable_in,
)
from judge._inputs.language.model import Expr

_Rules = Mapping[str, VariablePlan]
_TWO, _ANY_NUMBER = constant(2), constant(1 << 40)


def row_rule(items: Expr, rules: _Rules) -> VariablePlan | None:
    """Gives the rule of the variable that an expression is one whole row of, if it is."""
    rule = rules.get(variable_in(items) or "")
    return rule if rule and items.rank and len(items.axes) == rule.depth else None


def _columns(args: Sequence[Expr], rules: _Rules) -> list[VariablePlan]:
    """Gives the rules of rows that stand side by side, in the order that they are drawn in."""
    found = [rule for arg in args if (rule := row_rule(arg, rules))]
    names = {rule.variable.name for rule in found}
    if len(names) < len(args) or len({rule.variable.axes for rule in found}) > 1:
        return []
    return [rule for name, rule in rules.items() if name in names]


def _note_pin(condition: Expr, rules: _Rules, latest: str) -> bool:
    """Notes a cell that has to hold a value, if its place is known before it is drawn."""
    for cell, value in (condition.args, condition.args[::-1]):
        array, indexes = indexed(cell)
        rule = row_rule(array, rules)
        if not rule or len(indexes) != array.rank or rule.variable.name != latest:
            continue
        if condition.names.count(latest) == 1 and len(condition.axes) == rule.depth:
            rule.pins.append((indexes, value))
            return True
    return False


def _note_graph(condition: Expr, rules: _Rules, latest: str) -> bool:
    """Notes that two columns are the edges of a graph."""
    columns = _columns(condition.args[-2:], rules)
    if not columns or columns[1].variable.name != latest:
        return False
    if any(rule.variable.options for rule in columns):
        return False
    count, known = condition.args[0], columns[1].graph
    is_known_first = len(condition.axes) == columns[1].depth and {
        rule.variable.name for rule in columns
    }.isdisjoint(count.names)
    if len(condition.args) > 2 and (not is_known_first or (known and known.vertices)):
        return False
    graph = columns[1].graph = columns[1].graph or Graph(columns[0].variable.name)
    if graph.first != columns[0].variable.name:
        return False
    if condition.op == "acyclic":  # which is checked too, as it may be at odds with the rest
        graph.is_acyclic, graph.has_loops = True, False
        return True
    if condition.op == "simple":
        graph.is_simple, graph.has_loops = True, False
    else:
        graph.vertices, graph.is_connected = count, True
        graph.is_tree |= condition.op == "tree"
    graph.conditions.append(condition)
    return True


def note_structure(condition: Expr, rules: _Rules, latest: str) -> bool:
    """Adds a condition to the rules, and says so, if values can be built to meet it."""
    op, args = condition.op, condition.args
    if op in ("tree", "connected", "simple", "acyclic"):
        return _note_graph(condition, rules, latest)
    if op == "==":
        return _note_pin(condition, rules, latest)
    if op in ("border", "ends", "diagonal", "symmetric", "joined"):
        rule = row_rule(args[0], rules)
        if not rule or rule.variable.name != latest or len(condition.axes) != rule.depth:
            return False
        if op != "symmetric" and latest in args[1].names:
            return False
        rule.patterns[op] = args[-1]
        return True
    if op not in ("distinct", "permutation", "sorted", "descending"):
        return False
    is_of_words = rules[latest].variable.is_word and len(condition.axes) < rules[latest].depth
    if len(args) == 1 and variable_in(args[0]) == latest and is_of_words:
        rules[latest].word_conditions.add(op)
        return True
    if not (columns := _columns(args, rules)):
        return False
    if op in ("sorted", "descending"):
        columns[-1].order = tuple(arg.names[0] for arg in args)
        columns[-1].is_descending = op == "descending"
    else:
        columns[-1].distinct.append(tuple(rule.variable.name for rule in columns))
    return True


def note_ends(rule: VariablePlan, conditions: Sequence[Expr], rules: _Rules) -> None:
    """Notes how the ends of an edge compare. Distinct pairs of unequal ends are a graph too."""
    name = rule.variable.name
    pairs = [names for names in rule.distinct if len(names) == 2]
    first = rule.graph.first if rule.graph else pairs[0][0] if pairs else None
    if not first or rule.variable.kind != "whole" or rule.variable.options:
        return
    ends = {each_of(rules[first].variable), each_of(rule.variable)}
    compared = [c for c in conditions if c.op in ("<", "<=", "!=") and set(c.args) == ends]
    is_unequal = any(each.op != "<=" for each in compared)
    if not rule.graph and not is_unequal:
        return
    graph = rule.graph = rule.graph or Graph(first)
    graph.lesser = next((each.args[0].value for each in compared if each.op != "!="), None)
    graph.has_loops &= not is_unequal
    graph.child = next((each for each in (name, first) if rules[each].is_distinct), None)
    if (first, name) in pairs and not graph.is_simple:
        graph.is_simple, graph.is_directed = True, not (graph.lesser or graph.is_acyclic)


def _rarity(remainder: Remainder) -> tuple[bool, float]:
    """Gives a key by which the remainder that is seldom met by chance is the greatest."""
    divisor = remainder.divisor.value if remainder.divisor.op == "constant" else inf
    return remainder.is_equal, divisor if remainder.is_equal else -divisor


def note_remainders(rule: VariablePlan, conditions: Sequence[Expr], rules: _Rules) -> None:
    """Notes the remainders that some conditions ask of a variable, the rarest first."""
    if not is_end_of_edge(rule, rules):
        found = (remainder_in(condition, rule.variable) for condition in conditions)
        rule.remainders = sorted(filter(None, found), key=_rarity, reverse=True)


def is_end_of_edge(rule: VariablePlan, rules: _Rules) -> bool:
    """Says whether a variable is drawn as one end of a graph's edges."""
    firsts = (other.graph.first for other in rules.values() if other.graph)
    return bool(rule.graph) or rule.variable.name in firsts


def _index_bounds(expr: Expr, rules: _Rules, is_inside: bool = False) -> Iterator[Expr]:
    """Yields the bounds that keep an index within its array, or `is_inside` its border."""
    array, indexes = indexed(expr)
    if indexes and (rule := row_rule(array, rules)):
        for index, axis in zip(indexes, rule.variable.axes[rule.depth :], strict=False):
            yield at_most(ONE if is_inside else ZERO, index)
            yield at_most(index, build("-", axis, _TWO if is_inside else ONE))


def _is_other_than_border(value: Expr, rule: VariablePlan | None) -> bool:
    """Says whether a value is sure not to be that of a grid's border."""
    border = rule.patterns.get("border") if rule else None
    return bool(border and border.op == value.op == "constant" and border != value)


def implied_by(condition: Expr, rules: _Rules) -> Iterator[Expr]:
    """Yields the comparisons that follow from a condition on arrays, grids or graphs."""
    op, args = condition.op, condition.args
    if op in ("tree", "connected", "simple", "acyclic", "distinct", "sorted", "descending"):
        lists = [arg for arg in args if arg.rank]
        yield from (build("==", length_of(lists[0]), length_of(each)) for each in lists[1:])
    if op in ("tree", "connected"):
        yield build("==" if op == "tree" else "<=", build("-", args[0], ONE), length_of(args[1]))
    if op in ("tree", "connected", "permutation"):
        most = length_of(args[0]) if op == "permutation" else args[0]
        for rule in filter(None, (row_rule(arg, rules) for arg in args)):
            yield at_most(ONE, each_of(rule.variable))
            yield at_most(each_of(rule.variable), most)
    if op in ("symmetric", "diagonal") and (grid := row_rule(args[0], rules)):
        yield build("==" if op == "symmetric" else "<=", *grid.variable.axes[-2:])
    if op in ("==", "!=", "<", "<="):
        for cell, value in (args, args[::-1]):
            differs = _is_other_than_border(value, row_rule(indexed(cell)[0], rules))
            yield from _index_bounds(cell, rules, is_inside=op == "==" and differs)


def bounds_for_inequality(condition: Expr, inequalities: Collection[Expr]) -> Iterator[Expr]:
    """Yields what `u != v` needs if both have the same bounds: two values, or else no rows.

    That is written as `rows <= (high - low) * 2^40`, so that it can be solved like any other.
    """
    if condition.op != "!=" or any(arg.op != "name" for arg in condition.args):
        return
    one, other = condition.args
    pairs = [each.args for each in inequalities]
    lows = [low for low, name in pairs if name == one and (low, other) in pairs]
    highs = [high for name, high in pairs if name == one and (other, high) in pairs]
    for low, high in product(lows[:2], highs[:2]) if one.axes == other.axes else ():
        if not one.axes or max(len(low.axes), len(high.axes)) < len(one.axes):
            rows = one.axes[-1] if one.axes else ONE
            yield at_most(rows, build("*", build("-", high, low), _ANY_NUMBER))


def _bounds_of_rows(rule: VariablePlan, box: Box) -> tuple[list[Expr], list[Expr]]:
    """Gives the lower and the upper bounds that are the same all along a row."""
    low, high = box[rule.variable.name]
    lows, highs = (
        [bound for bound in bounds if len(bound.axes) <= rule.depth]
        for bounds in (rule.limits.lows, rule.limits.highs)
    )
    return [constant(low), *lows], [constant(high), *highs]


def _varieties(rule: VariablePlan, box: Box) -> list[Expr]:
    """Gives upper bounds on the number of different values in a row."""
    variable = rule.variable
    if variable.kind != "whole" or variable.options:
        scale = 10**variable.decimals
        low, high = box.get(variable.name, (0, 0))
        return [
            constant(len(variable.letters or variable.options) or int((high - low) * scale) + 1)
        ]
    lows, highs = _bounds_of_rows(rule, box)
    widths = [build("-", high, build("-", low, ONE)) for low in lows for high in highs]
    if not (coding := constant_coding(rule.remainders)):
        return widths
    # Only the first range is constant. Of the others, a step that is begun counts in full.
    low, high = box[variable.name]
    step, each = constant(coding.step), constant(len(coding.pattern))
    steps = [build("/", build("+", width, build("-", step, ONE)), step) for width in widths[1:]]
    exact = constant(coding.at_most(high) - coding.at_least(low) + 1)
    return [exact, *(build("*", count, each) for count in steps)]


def room_for_remainder(rule: VariablePlan, box: Box) -> Iterator[Expr]:
    """Yields what `x % k == r` needs of k and r, if they are not constants.

    N different positive multiples of K that are at most M need `N*K <= M`.
    """
    remainder, axes = rule.remainder, rule.variable.axes
    if not remainder or not remainder.is_equal or remainder.is_constant:
        return
    if span_of(remainder.divisor, box)[0] < 1 or may_be_empty(axes[remainder.depth :], box):
        return
    yield at_most(ZERO, remainder.rest)
    yield at_most(build("+", remainder.rest, ONE), remainder.divisor)
    least = box[rule.variable.name][0]
    is_spread = rule.is_distinct and remainder.depth <= rule.depth
    count = combined("*", axes[rule.depth :]) if is_spread else ONE
    for high in _bounds_of_rows(rule, box)[1]:
        if least > 0 and remainder.rest == ZERO:
            yield at_most(build("*", count, remainder.divisor), high)
        elif is_spread:
            width = build("*", build("-", count, ONE), remainder.divisor)
            yield at_most(width, build("-", high, constant(least)))


def _room_for_edges(rule: VariablePlan, graph: Graph, box: Box) -> Iterator[Expr]:
    """Yields upper bounds on the number of edges."""
    least = min(box[graph.first][0], box[rule.variable.name][0])
    counts = [build("-", high, constant(least - 1)) for high in _bounds_of_rows(rule, box)[1]]
    if graph.lesser == rule.variable.name:  # it never reaches the last vertex
        counts = [build("+", count, ONE) for count in counts]
    for count in [graph.vertices] if graph.vertices else counts:
        pairs = build("*", count, build("-", count, ONE))
        if graph.is_simple:
            yield pairs if graph.is_directed else build("/", pairs, _TWO)
        elif not graph.has_loops:
            yield build("*", pairs, _ANY_NUMBER)  # given two vertices


def needs_of(rule: VariablePlan, rules: _Rules, box: Box) -> Iterator[Expr]:
    """Yields what earlier variables have to allow, for a row to have room for its structure."""
    variable = rule.variable
    if not variable.axes:
        return
    length = combined("*", variable.axes[rule.depth :])
    if rule.graph:
        yield from (at_most(length, most) for most in _room_for_edges(rule, rule.graph, box))
    for names in rule.distinct:
        each_column = [_varieties(rules[name], box)[-2:] for name in names[:4]]
        for varieties in product(*each_column) if len(names) <= 4 else ():
            yield at_most(length, combined("*", varieties))
    if rule.word_conditions & {"distinct"} and (longest := box[variable.axes[-1].value][1]) < 30:
        shortest = max(box[variable.axes[-1].value][0], 0)
        words = sum(len(variable.letters) ** each for each in range(shortest, longest + 1))
        yield at_most(variable.axes[-2], constant(words))
    needed = {value: limits.lows[-1] for value, limits in rule.tallies.items() if limits.lows}
    inside = [low for value, low in needed.items() if _is_other_than_border(value, rule)]
    if inside and any(low.op == "constant" and low.value > 0 for low in inside):
        sides = [build("-", axis, _TWO) for axis in variable.axes[-2:]]
        yield from (at_most(ONE, side) for side in sides)
        yield at_most(combined("+", inside), combined("*", sides))
    elif needed and all(value.op == "constant" for value in needed):
        yield at_most(combined("+", needed.values()), length)
    for limits in rule.tallies.values():
        yield from (at_most(ZERO, high) for high in limits.highs)
