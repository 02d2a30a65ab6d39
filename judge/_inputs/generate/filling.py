"""Draws the values of one input, a variable at a time and a row at a time."""

from math import prod
from typing import Any

from judge._inputs.analysis.codings import Coding
from judge._inputs.analysis.derivation import rules_of
from judge._inputs.analysis.plan import Graph, VariablePlan
from judge._inputs.analysis.structures import is_end_of_edge
from judge._inputs.generate.aims import Aim
from judge._inputs.generate.allowance import RedrawAllowance
from judge._inputs.generate.choices import drop_unchosen
from judge._inputs.generate.families import FAMILIES
from judge._inputs.generate.graphs import edges
from judge._inputs.generate.grids import shaped
from judge._inputs.generate.numbers import (
    Stuck,
    Style,
    clamped,
    sample,
    styled,
    styled_distinct,
    styled_each,
)
from judge._inputs.generate.resample import resample
from judge._inputs.generate.rows import Row, length_at
from judge._inputs.generate.vertices import likely_graphs
from judge._inputs.generate.words import arrange_words, keep_spaces_inside
from judge._inputs.language.evaluation import holds
from judge._inputs.language.model import Axes, Description, Path, Values, parts
from judge._model.rng import Rng

_MOST_TRIES, _MOST_REDRAWN = 40, 1_000_000  # of a row that breaks a condition, and of its places
_MOST_WORK = 200_000_000
_ROW_WORK, _ROUND_WORK = 10, 150  # what a row, and a round of resampling, cost besides the places
_MOST_GRID_CODES = 8


class Filling:
    """One attempt at an input. It raises Stuck at `rule` if it cannot go on."""

    def __init__(
        self, description: Description, aim: Aim, rng: Rng, allowance: RedrawAllowance
    ) -> None:
        self._description, self._aim, self._rng = description, aim, rng
        self._allowance = allowance
        self._places = 0
        self._rules = rules_of(description).by_name
        self._graphs = {name: rule.graph for name, rule in self._rules.items() if rule.graph}
        if FAMILIES[aim.family].is_for_speed:
            self._graphs = likely_graphs(description)
        self._rows: dict[tuple[str, Path], Row] = {}
        self.values: Values = {}
        self.rule: VariablePlan | None = None
        self.work = 0  # about how many places have been drawn

    def _frame(self, axes: Axes, path: Path, found: list[Path]) -> Any:
        """Makes the nested lists that rows are put in, and notes the path to each row."""
        if len(path) == len(axes):
            found.append(path)
            return None
        length = length_at(axes[len(path)], self.values, path)
        self._spend(length * _ROW_WORK)
        return [self._frame(axes, (*path, index), found) for index in range(length)]

    def _spend(self, work: int) -> None:
        """Counts work, and gives up on an input that has become far too long."""
        self.work += work
        if self.work > _MOST_WORK:
            raise Stuck

    def _empty_rows(self, rule: VariablePlan) -> list[Row]:
        """Makes all the rows of a variable."""
        name, paths = rule.variable.name, list[Path]()
        self.values[name] = self._frame(rule.variable.axes[: rule.depth], (), paths)
        rows = [Row(rule, self.values, path) for path in paths]
        for row in rows:
            self._rows[name, row.path] = row
            self._spend(row.length)
        self._places += sum(row.length + _ROW_WORK for row in rows)
        self._allowance.allow_for(self._places)
        return rows

    def _terrain(self, row: Row, low: int, high: int) -> list[int]:
        """Lists a grid's codes, with those that look like its floor and its wall first."""
        rule = row.rule
        counted = {row.code_of(value) for value, limits in rule.tallies.items() if limits.highs}
        codes = [*range(low, min(high, low + _MOST_GRID_CODES)), high]
        codes = sorted(codes, key=counted.__contains__)
        border = row.code_of(rule.patterns["border"]) if "border" in rule.patterns else None
        usual = [rule.coding.code_of(sign) if rule.variable.letters else None for sign in ".#"]
        floor = next(c for c in (usual[0], *codes) if c in codes and c != border)
        walls = (border, usual[1], *([high] if high - low > _MOST_GRID_CODES else []), *codes)
        wall = next(code for code in walls if code in codes and code != floor)
        assert floor is not None and wall is not None
        return [floor, wall, *(code for code in codes if code not in (floor, wall, *counted))]

    def _within_shared(self, row: Row, style: Style) -> list[int]:
        """Draws the codes of a row whose places all have the same bounds."""
        rule, aim = row.rule, self._aim
        least, most = row.shared_bounds()
        if least > most:
            raise Stuck
        is_huge = aim.has_huge_test and aim.is_count(rule) and bool(rule.variable.axes)
        if is_huge and row.path == (0,) * len(row.path) and row.path:
            return [aim.window(rule, least, most, is_huge=True)[1]] * row.length
        low, high = aim.window(rule, least, most)
        if rule.is_distinct:
            # Values that were moved to leave a remainder would no longer differ.
            coding = row.remainder_coding() or Coding()
            least, low = coding.at_least(least), coding.at_least(low)
            most, high = coding.at_most(most), coding.at_most(high)
            high = min(most, max(high, low + row.length))
            low = max(least, min(low, high - row.length))
            return coding.values_of(styled_distinct(self._rng, style, row.length, low, high))
        if row.is_grid and aim.family in ("sparse", "full", "maze") and low < high:
            codes, has_border = self._terrain(row, low, high), "border" in rule.patterns
            return shaped(self._rng, aim.family, row.height, row.width, codes, has_border)
        codes = styled(self._rng, style, row.length, low, high)
        if is_huge and not row.path:
            codes[0] = aim.window(rule, least, most, is_huge=True)[1]
        return codes

    def _within_each(self, row: Row, style: Style) -> tuple[list[int], set[int]]:
        """Draws the codes of a row whose places have their own bounds, and finds any with none."""
        lows, highs = row.bounds_of_each()
        cramped = set()
        if any(map(int.__gt__, lows, highs)):
            cramped = {place for place, low in enumerate(lows) if low > highs[place]}
            highs = list(map(max, lows, highs))
        least, most = min(lows), max(highs)
        low, high = self._aim.window(row.rule, least, most)
        if high < most:  # a place whose own range is above the window keeps a little room
            room = min(high - low, 2)
            highs = clamped([max(high, each + room) for each in lows], lows, highs)
        if low > least:
            lows = clamped([low] * row.length, lows, highs)
        return styled_each(self._rng, style, lows, highs), cramped

    def _beside(self, row: Row) -> dict[str, Row]:
        """Gives the rows that stand side by side with one and share a condition with it."""
        rule = row.rule
        exprs = (*rule.limits.lows, *rule.limits.highs, *(c.condition for c in rule.of_elements))
        names = {name for expr in exprs for name in expr.names}.union(rule.order, *rule.distinct)
        return {
            name: self._rows[name, row.path]
            for name, other in self._rules.items()
            if other is rule or (name in names and other.variable.axes == rule.variable.axes)
            if other.depth == rule.depth
        }

    def _is_loose(self, rule: VariablePlan) -> bool:
        """Says whether single places of a finished row may be drawn again."""
        is_built = rule.has_cells or rule.has_total or rule.order or rule.of_rows
        is_end = is_end_of_edge(rule, self._rules)
        return not (is_built or is_end or rule.distinct or self._aim.is_count(rule))

    def _spread_tuples(self, columns: list[Row]) -> None:
        """Draws columns again so that they are distinct together, if they are free to be any."""
        rules = [each.rule for each in columns]
        if any(rule.varies for rule in rules) or not all(map(self._is_loose, rules[:-1])):
            return
        count = columns[0].length
        if len(set(zip(*(each.codes for each in columns), strict=True))) == count:
            return
        ranges = [each.shared_bounds() for each in columns]
        windows = [self._aim.window(rule, *ends) for rule, ends in zip(rules, ranges, strict=True)]
        if prod(high - low + 1 for low, high in windows) < count:
            windows = [
                (max(least, low - count), min(most, high + count))
                for (least, most), (low, high) in zip(ranges, windows, strict=True)
            ]
        codes = sample(self._rng, count, 0, prod(high - low + 1 for low, high in windows) - 1)
        for column, (low, high) in zip(columns, windows, strict=True):
            column.put([low + code % (high - low + 1) for code in codes])
            codes = [code // (high - low + 1) for code in codes]

    def _mend(self, row: Row, cramped: set[int]) -> None:
        """Makes a row meet its conditions on each element, and be distinct where it has to."""
        beside = self._beside(row)
        for names in row.rule.distinct:
            if len(names) > 1:
                self._spread_tuples([beside[name] for name in names])
        loose = [each for each in beside.values() if each is not row and self._is_loose(each.rule)]
        for drawn in resample(self._rng, row, beside, loose, cramped):
            self._allowance.spend(row.length * (1 + len(row.rule.distinct)), drawn)
            self._spend(row.length + _ROUND_WORK)

    def _sort(self, row: Row) -> None:
        """Sorts a row, and moves the rows that it is tied to along with it."""
        beside = self._beside(row)
        for name, other in self._rules.items():  # the ends of an edge stay together
            if other.graph and beside.keys() & (ends := (other.graph.first, name)):
                drawn = [end for end in ends if (end, row.path) in self._rows]
                beside.update({end: self._rows[end, row.path] for end in drawn})
        keys = list(zip(*(beside[name].codes for name in row.rule.order), strict=True))
        order = sorted(range(row.length), key=keys.__getitem__, reverse=row.rule.is_descending)
        for each in beside.values():
            each.put([each.codes[place] for place in order])

    def _draw(self, row: Row, style: Style) -> None:
        """Draws a row once."""
        rule, cramped = row.rule, set[int]()
        if not row.length:
            return row.put([])
        if rule.varies:
            codes, cramped = self._within_each(row, style)
        else:
            codes = self._within_shared(row, style)
        if rule.has_total:
            codes = row.within_total(self._rng, codes)
        if rule.order == (rule.variable.name,) and not rule.varies:
            codes.sort(reverse=rule.is_descending)
        if rule.has_cells:
            row.arrange(self._rng, codes)
        if " " in rule.variable.letters:
            keep_spaces_inside(row, codes)
        row.put(codes)
        is_built = rule.distinct == [(rule.variable.name,)] and not (rule.varies or rule.has_total)
        if cramped or rule.of_elements or (rule.distinct and not is_built):
            self._mend(row, cramped)
        if rule.order:
            self._sort(row)
        return None

    def _draw_until_right(self, row: Row, style: Style) -> None:
        """Draws a row again and again, until it meets the conditions on the whole of it."""
        for _ in range(min(_MOST_TRIES, 2 + _MOST_REDRAWN // (row.length + 1))):
            self._draw(row, style)
            if all(holds(each.condition, self.values, row.path) for each in row.rule.of_rows):
                return
            self._allowance.spend(checked=2 * row.length, drawn=0)  # a whole row is quick to draw
            self._spend(row.length + _ROUND_WORK)
            style = self._rng.choice(("random", "random", "few", "ends"))
        raise Stuck

    def _draw_graph(self, row: Row, graph: Graph) -> None:
        """Draws both ends of a graph's edges."""
        first = self._rows[graph.first, row.path]
        if graph.vertices:
            vertices = range(1, length_at(graph.vertices, self.values, row.path) + 1)
        else:
            lows, highs = zip(first.shared_bounds(), row.shared_bounds(), strict=True)
            vertices = range(min(lows), max(highs) + 1)
        shape = self._aim.family if FAMILIES[self._aim.family].needs == "graph" else ""
        starts, ends = edges(self._rng, graph, shape, vertices, row.length)
        is_turned = graph.lesser == row.rule.variable.name or graph.child == graph.first
        first.put(ends if is_turned else starts)
        row.put(starts if is_turned else ends)
        if order := row.rule.order or first.rule.order:
            self._sort(row if order is row.rule.order else first)

    def fill(self) -> Values:
        """Draws all the values."""
        self._allowance.begin_attempt()
        rules = list(self._rules.values())
        for rule, following in zip(rules, [*rules[1:], None], strict=False):
            self.rule, style = rule, self._aim.style(rule)
            rows = self._empty_rows(rule)
            graph = self._graphs.get(rule.variable.name)
            later_graph = self._graphs.get(following.variable.name) if following else None
            if later_graph and later_graph.first == rule.variable.name and not graph:
                continue  # it is drawn with that graph
            for row in rows:
                if graph:
                    self._draw_graph(row, graph)
                elif rule.of_rows:
                    self._draw_until_right(row, style)
                else:
                    self._draw(row, style)
            if rule.word_conditions:
                for path, _ in parts(self.values[rule.variable.name], rule.depth - 1):
                    lengths = self._rows[rule.variable.axes[-1].value, path]
                    arrange_words(self._rng, rule, lengths, self._allowance)
        drop_unchosen(self._description.layout, self.values)
        return self.values
