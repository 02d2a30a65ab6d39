"""Finds the shapes of the arguments in a statement's facts, and gives each reference its name.

Lengths that are said to be equal share one count, which is how a description builds them so.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, product

from judge._inputs.infer.statement.parameters import INDEXES, Parameter, base_of, reference_pattern
from judge._inputs.language.meaning import FUNCTIONS
from judge._inputs.language.notation import KEYWORDS
from judge._model.problem import Shape

_MOST_COLUMNS = 8
_NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_QUOTED = r"(\"(?:\\.|[^\"\\])*\"|'[^']*')"
_GRAPH = re.compile(r"(tree|connected|simple|acyclic)\((\w+)\)")
_SIGN = re.compile(r"(<=|>=|!=|===?|[<>=])")
_RULES_OF_PAIRS = {"!=": ["distinct"], "<=": ["sorted"], "<": ["sorted", "distinct"]}
Level = tuple[str, int]  # a parameter, and how far down in it some lists are
Group = set[Level | str]  # of equal lengths, with their names


def _listed(text: str) -> list[str]:
    """Splits a text wherever a comma stands outside all brackets."""
    pieces, depth = [""], 0
    for letter in text:
        depth += (letter in "([") - (letter in ")]")
        if letter == "," and not depth:
            pieces.append("")
        else:
            pieces[-1] += letter
    return [piece.strip() for piece in pieces]


def simple_facts(fact: str) -> list[str]:
    """Splits a chain such as `1 <= a, b <= n` into comparisons of two things."""
    if re.search(r" in | or |\|\||[\"']", fact) or not _SIGN.search(fact):
        return [fact]
    fact = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", fact)
    pieces = _SIGN.split(re.sub(r"\(([^()]*=[^()]*)\)", r"\1", fact))
    # After a whole chain, as in `0 < a < m, 0 < b < n`, a comma starts another.
    for place in range(4, len(pieces) - 1, 2):
        first, *others = _listed(pieces[place])
        if len(others) == 1 and not pieces[place - 1].startswith("=") and pieces[place - 3] != "==":
            is_new = others[0][:1].isdigit() or first[:1].isdigit() or pieces[place + 1] == "!="
            if is_new:
                rest = "".join([others[0], *pieces[place + 1 :]])
                return simple_facts("".join([*pieces[:place], first])) + simple_facts(rest)
    if " and " in fact:
        return [each for part in fact.split(" and ") for each in simple_facts(part)]
    facts = []
    for place in range(1, len(pieces), 2):
        sign = "==" if pieces[place].startswith("=") else pieces[place]
        sides = product(_listed(pieces[place - 1]), _listed(pieces[place + 1]))
        facts += [f"{one} {sign} {other}" for one, other in sides]
    return facts


class ArgumentLayout:
    """The layout of some parameters, given the simple facts about them."""

    def __init__(self, parameters: Sequence[Parameter], facts: Iterable[str]) -> None:
        self._parameters = {each.name: each for each in parameters}
        self._reference = re.compile(reference_pattern(parameters))
        self._facts = list(facts)
        self._taken = {*self._parameters, *KEYWORDS, *FUNCTIONS}
        self.columns = {each.name: self._columns_of(each) for each in parameters}
        self.lengths: dict[Level, str] = {}  # "" for that of a word
        self._aliases: dict[str, str] = {}  # the statement's own names for lengths
        self._find_lengths()

    def _is_stated(self, pattern: str) -> bool:
        """Says whether any fact holds a pattern."""
        return any(re.search(pattern, fact) for fact in self._facts)

    def _fresh(self, *wishes: str) -> str:
        """Gives the first of some names that is free, or else the last with a number."""
        names = chain(wishes, (f"{wishes[-1]}{number}" for number in count(2)))
        name = next(each for each in names if each not in self._taken and re.fullmatch(_NAME, each))
        self._taken.add(name)
        return name

    def _columns_of(self, parameter: Parameter) -> list[str]:
        """Names the variables of a table whose rows are records, or gives none."""
        name, named = parameter.name, parameter.columns
        width = parameter.fixed_length(1) if parameter.depth == 2 else len(named)
        has_columns = self._is_stated(rf"\b{name}\[\w\](?:\.length == \d+$|\[\d\])|^tree\({name}\)")
        may_be_grid = self._is_stated(rf"\b{name}\[\w\]\.length") or re.search(
            "grid|board|ma[tp]", name
        )
        is_table = (
            parameter.depth == 2 and parameter.kind is int and (has_columns or not may_be_grid)
        )
        if not width or width > _MOST_COLUMNS or not (named or is_table):
            return []
        wishes = [re.sub(r"_[ij]$", "", each) for each in named]
        return [
            self._fresh(*wishes[place : place + 1], f"{name}_{place}") for place in range(width)
        ]

    def is_listed(self, name: str) -> bool:
        """Says whether a parameter's texts are among some listed words."""
        return self._is_stated(rf"^{name}{INDEXES} in \(")

    def _is_string(self, name: str) -> bool:
        """Says whether a parameter's texts have lengths, and are not single or listed letters."""
        parameter = self._parameters[name]
        if parameter.kind is not str or self.is_listed(name) or self.columns[name]:
            return False
        has_length = self._is_stated(rf"\b{name}(?:\[\w\]){{{parameter.depth}}}\.length")
        return has_length or not parameter.depth or parameter.fixed_length(parameter.depth) != 1

    def _levels(self, name: str) -> range:
        """Gives the levels of a parameter that have a length."""
        return range(
            self._parameters[name].depth + self._is_string(name) - bool(self.columns[name])
        )

    def _level_of(self, text: str) -> Level | None:
        """Gives the level whose length a text is, if it is just that."""
        found = re.fullmatch(rf"(\w+)({INDEXES})\.length", text)
        if not found or found[1] not in self._parameters or re.search("[-+]", text):
            return None
        level = found[2].count("[")
        return (found[1], level) if level in self._levels(found[1]) else None

    def _varies(self, name: str, level: int) -> bool:
        """Says whether each list or word at a level has a length of its own."""
        parameter = self._parameters[name]
        is_compared = self._is_stated(rf"(?:distinct|sorted)\({name}\b")
        is_tied = self._is_stated(rf"== {name}\[\w\]\.length$|^{name}\[\w\]\.length ==")
        is_grid = any(len(own) > 2 and len(own[0]) > 1 for own in parameter.parts(level))
        is_free = level == parameter.depth and (is_compared or not (is_tied or is_grid))
        return bool(level and (parameter.is_ragged(level) or is_free))

    def _may_count(self, name: str) -> bool:
        """Says whether a name could be a length's: a new one, or a parameter that is a number."""
        if parameter := self._parameters.get(name):
            return not parameter.depth and parameter.kind is int
        return bool(re.fullmatch(_NAME, name)) and not self._reference.fullmatch(name)

    def _find_lengths(self) -> None:
        """Gives each level its length: a count, or a formula that the statement gives."""
        groups: dict[Level | str, Group] = {}
        for name, parameter in self._parameters.items():
            for level in self._levels(name):
                if not self._varies(name, level):
                    groups[name, level] = {(name, level)}
                elif level == parameter.depth:
                    self.lengths[name, level] = ""
                else:
                    self.lengths[name, level] = self._fresh("k", f"{name}_k") + "_i"
        levels, formulas = list(groups), dict[Level | str, str]()
        for sides in (fact.split(" == ") for fact in self._facts if fact.count(" == ") == 1):
            keys = [self._level_of(side) or side for side in sides]
            for name in filter(self._may_count, sides):
                groups.setdefault(name, {name})
            if all(key in groups for key in keys):
                joined = groups[keys[0]] | groups[keys[1]]
                groups.update(dict.fromkeys(joined, joined))
            for key, other in zip(keys, reversed(sides), strict=True):
                if key in levels and re.fullmatch(r"\d+|[\w.]+ ?[-+] ?\d+|2 ?\* ?\w", other):
                    formulas.setdefault(key, other)
        self._name_groups([groups[each] for each in levels], formulas)

    def _name_groups(self, groups: list[Group], formulas: dict[Level | str, str]) -> None:
        """Gives each group of equal lengths one count. Those with a formula come last."""
        self._taken.update(each for group in groups for each in group if isinstance(each, str))
        mentioned = re.findall(r"(?<![\w\[.'\"])[nmNM]\b", " ".join(self._facts))
        loose = sorted(set(mentioned) - self._taken)
        self._taken.update(loose)
        # A name that only a formula has, as in `edges.length == n - 1`, is counted by that.
        loose = [name for name in loose if not any(name in each for each in formulas.values())]
        has_loose_names = len(loose) == len(groups)
        for group in sorted(groups, key=lambda each: not formulas.keys().isdisjoint(each)):
            levels = sorted(each for each in group if isinstance(each, tuple))
            if levels[0] in self.lengths:
                continue
            names = sorted(each for each in group if isinstance(each, str))
            own = [name for name in names if name in self._parameters]
            stated = [self._renamed(formulas[each])[0] for each in levels if each in formulas]
            if stated and not own and ".length" not in stated[0]:
                length = stated[0]
            elif names or has_loose_names:
                length = (own or names or [loose.pop(0)])[0]
            else:
                length = self._fresh("n", "m", f"{levels[0][0]}_length")
            self.lengths.update(dict.fromkeys(levels, length))
            self._aliases.update(dict.fromkeys(set(names) - set(own), length))

    def _cells(self, name: str) -> list[str]:
        """Gives the value of each column of a table. A description's vertices start at 1."""
        columns = self.columns[name]
        is_graph = self._parameters[name].depth == 2 and self._is_stated(
            rf"^(?:tree|connected)\({name}\)"
        )
        rows = chain.from_iterable(self._parameters[name].examples) if is_graph else ()
        ends = 2 if any(0 in row[:2] for row in rows) else 0
        return [f"({each} - 1)" for each in columns[:ends]] + columns[ends:]

    def _meanings(self, reference: str) -> list[str]:
        """Gives what a reference stands for in the description. It may be several columns."""
        name, indexes = base_of(reference), re.findall(r"\[(.*?)\]", reference)
        is_length = reference.endswith(".length")
        if level := self._level_of(reference):
            length = self.lengths.get(level, reference) or f"len({name})"
            return [length if re.fullmatch(r"\w+|len\(\w+\)", length) else f"({length})"]
        if name in self._parameters and not self.columns[name]:
            is_each = all(re.fullmatch("[a-z]|row|col", each) for each in indexes)
            return [name if is_each and not is_length else reference]
        if name in self._parameters:
            cells, depth = self._cells(name), self._parameters[name].depth
            if is_length and len(indexes) < depth:
                return [str(len(cells))]
            if len(indexes) == depth and indexes[-1].isdecimal():
                cells = cells[int(indexes[-1]) :][:1]
        else:
            tables = [
                t for t in self._parameters.values() if name in t.columns and self.columns[t.name]
            ]
            cells = [self._cells(table.name)[table.columns.index(name)] for table in tables]
        return [f"len({each})" if is_length else each for each in cells]

    def _renamed(self, text: str) -> list[str]:
        """Rewrites a text with the description's names, once for each column that it is about."""
        pieces: list[list[str]] = []
        token = rf"{_QUOTED}|({self._reference.pattern})|({_NAME})|(.)"
        for quotation, reference, word, sign in re.findall(token, text):
            if reference:
                pieces.append(self._meanings(reference) or [reference])
            elif length := self._aliases.get(word):
                pieces.append([length if length.isalnum() else f"({length})"])
            else:
                pieces.append([quotation or word or sign])
        turns = range(max(map(len, pieces), default=0))
        return ["".join(piece[turn % len(piece)] for piece in pieces) for turn in turns]

    def _graph_condition(self, rule: str, name: str) -> str:
        """Writes a condition on the graph whose edges a table holds."""
        edges, length = ", ".join(self.columns.get(name, [])[:2]), self.lengths.get((name, 0), "")
        if rule == "tree":
            vertices = re.fullmatch(r"(\w+) ?- ?1", length)
            return f"tree({vertices[1] if vertices else length + ' + 1'}, {edges})"
        return f"connected(n, {edges})" if rule == "connected" else f"{rule}({edges})"

    def conditions(self, fact: str) -> list[str]:
        """Writes a simple fact as lines of the description. The layout may hold it already."""
        if graph := _GRAPH.fullmatch(fact):
            return [self._graph_condition(graph[1], graph[2])]
        whole = re.fullmatch(r"(distinct|sorted)\((\w+)(?:\[\w\])?\)", fact)
        if whole and self.columns.get(whole[2]):
            return [f"{whole[1]}({', '.join(self.columns[whole[2]])})"]
        if pair := re.fullmatch(r"(\w+)\[i\](\S*) (!=|<=?) \1\[(?:j|i ?\+ ?1)\]\2", fact):
            rules = (f"{rule}({pair[1]}[i]{pair[2]})" for rule in _RULES_OF_PAIRS[pair[3]])
            return [each for rule in rules for each in self.conditions(rule)]
        if mirror := re.fullmatch(r"(\w+)\[i\]\[j\] == \1\[j\]\[i\]", fact):
            return [f"symmetric({mirror[1]})"]
        if diagonal := re.fullmatch(r"(\w+)\[i\]\[i\] == (\S+)", fact):
            return [f"diagonal({diagonal[1]}) == {diagonal[2]}"]
        if re.fullmatch(r"\w+(?:\[\w\])? == \[.*\]", fact) and self.columns.get(base_of(fact)):
            return []
        if re.search(r"[\[_]i\b.*[<>=].*[\[_]j\b(?<!\]\[j)", fact):
            return [f"every pair: {fact}"]  # which no description can say, so it is refused
        lines = self._renamed(fact)
        return [line for line in lines if not re.fullmatch(r"\(?(.+?)\)? == \(?\1\)?", line)]

    def lines(self) -> Iterator[str]:
        """Yields the layout."""
        yield "arguments:"
        for name, parameter in self._parameters.items():
            form = "string " if self._is_string(name) else "bool " if parameter.kind is bool else ""
            form = "tree " if parameter.shape is Shape.TREE else form
            lengths = "".join(f"[{self.lengths[name, level]}]" for level in self._levels(name))
            cells = ", ".join(each.strip("()") for each in self._cells(name))
            yield f"    {form}{name}{lengths}" + (f" = {cells}" if cells else "")
