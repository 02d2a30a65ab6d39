"""Looks up the names in a parsed line, and checks that its parts fit together."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NoReturn

from judge._inputs.language.expressions import Unaligned, build, constant, each_of, listed
from judge._inputs.language.model import Expr, Variable
from judge._inputs.language.notation import too_large
from judge._model.errors import InputError, suggestion
from judge._model.text import Msg

_MOST_LETTERS = 20_000
# Each function's number of arguments, or None if it takes any, and an example of a call.
FUNCTIONS = {
    "abs": (1, "abs(x)"),
    "min": (None, "min(A)"),
    "max": (None, "max(A)"),
    "gcd": (2, "gcd(a, b)"),
    "prime": (1, "prime(p)"),
    "sum": (1, "sum(A)"),
    "len": (1, "len(S)"),
    "count": (2, "count(G, 0)"),
    "index": (1, "index(A)"),
    "distinct": (None, "distinct(A)"),
    "sorted": (None, "sorted(A)"),
    "descending": (None, "descending(A)"),
    "permutation": (1, "permutation(A)"),
    "tree": (3, "tree(N, u, v)"),
    "connected": (3, "connected(N, u, v)"),
    "simple": (2, "simple(u, v)"),
    "acyclic": (2, "acyclic(u, v)"),
    "symmetric": (1, "symmetric(G)"),
    "border": (1, "border(G) == 0"),
    "diagonal": (1, "diagonal(G) == 0"),
    "decimals": (1, "decimals(x) == 3"),
}
_TURNED_ROUND = {">": "<", ">=": "<="}


def declared_name(name: str, known: Collection[str]) -> str | None:
    """Finds the variable that a name means. A statement's `A_i` and `Ai` mean A."""
    if name in known:
        return name
    bare = re.sub(r"(?<=.)_?[ijk]{1,2}$|_\{[ijk ,]+\}$", "", name)
    return next((each for each in (bare, f"{bare}_i", f"{name}_i") if each in known), None)


def letters_of(text: str, line: int) -> str:
    """Spells out ranges such as a-z. Any other dash, as in +-*/, stands for itself."""

    def spelled(match: re.Match[str]) -> str:
        if not 0 <= ord(match[2]) - ord(match[1]) <= _MOST_LETTERS:
            raise InputError(
                line, Msg("'{range}' is not a range. Write it as in a-z.", range=match[0])
            )
        return "".join(map(chr, range(ord(match[1]), ord(match[2]) + 1)))

    letters = "".join(dict.fromkeys(re.sub(r"([^\W_]|[ !])-([^\W_]|~)", spelled, text)))
    if not letters.strip() or not letters.isprintable() or len(letters) > _MOST_LETTERS:
        raise InputError(line, Msg('it needs characters that can be seen, as in "a-z"'))
    return letters


class Resolver:
    """Gives the expressions of one line their meaning, from the variables known so far."""

    def __init__(self, variables: Mapping[str, Variable], line: int) -> None:
        self._variables, self._line = variables, line

    def _fail(self, cause: Msg) -> NoReturn:
        """Refuses the line."""
        raise InputError(self._line, cause)

    def _misused(self, function: str) -> NoReturn:
        """Refuses a call, and shows one that is right."""
        _, example = FUNCTIONS[function]
        self._fail(Msg("'{name}' is used as in {example}", name=function, example=example))

    def variable(self, name: str) -> Variable:
        """Looks up a name."""
        if found := declared_name(name, self._variables):
            return self._variables[found]
        known = [each.name for each in self._variables.values() if not each.is_unwritten]
        same_but_case = [each for each in known if each.lower() == name.lower()]
        hint = suggestion(same_but_case[0] if same_but_case else name, known)
        self._fail(Msg("unknown name '{name}'. {hint}", name=name, hint=hint))

    def build(self, op: str, *args: Expr, rank: int = 0) -> Expr:
        """Makes an operation, or says why it cannot be made."""
        try:
            return build(op, *args, rank=rank)
        except Unaligned:
            names = list(dict.fromkeys(name for arg in args for name in arg.names))
            self._fail(
                Msg(
                    "{names} are not listed side by side, so they cannot be taken one by one. "
                    "Use min, max or sum on one of them.",
                    names=names,
                )
            )
        except OverflowError:
            too_large(self._line)
        except ZeroDivisionError:
            self._fail(Msg("it divides by zero"))
        except (TypeError, AttributeError):  # such as the gcd of a real number
            self._fail(Msg("a whole number is needed here"))

    def _number(self, raw: Expr) -> Expr:
        """Resolves an expression that has to be a number."""
        expr = self.value(raw)
        if expr.kind == "text":
            self._fail(Msg("text is used as a number. For a word's length, write len(S)."))
        return expr

    def whole(self, raw: Expr) -> Expr:
        """Resolves an expression that has to be a whole number."""
        expr = self._number(raw)
        if expr.kind != "whole":
            self._fail(Msg("a whole number is needed here"))
        return expr

    def condition(self, raw: Expr) -> Expr:
        """Resolves an expression that has to be true or false."""
        expr = self.value(raw)
        if expr.kind != "truth":
            self._fail(Msg("this is not a condition. Write one such as 1 <= N <= 100."))
        return expr

    def _array(self, raw: Expr, by_letters: bool = True) -> Expr:
        """Resolves an argument that is taken whole: an array, or a value over a block's repeats."""
        if raw.op == "name":
            variable = self.variable(raw.value)
            if variable.dimensions and (by_letters or not variable.is_word):
                return listed(each_of(variable), variable.dimensions)
        expr = self._element(raw) if raw.op == "element" else self.value(raw)
        if expr.rank and (by_letters or raw.op == "element"):
            return expr
        if not expr.axes:
            self._fail(Msg("an array, or a name in a repeat block, is needed here"))
        return listed(expr)

    def _items(self, raw: Expr, by_letters: bool = True) -> Expr:
        """Resolves an argument that is taken as one list, even if it is a grid."""
        array = self._array(raw, by_letters)
        return self.build("cells", array, rank=1) if array.rank == 2 else array

    def _element(self, raw: Expr) -> Expr:
        """Resolves an index. A statement's `A[i]` stands for each element."""
        base, index = raw.args
        if index.op == "name" and index.value in ("i", "j") and index.value not in self._variables:
            return self.value(base)
        array = self._array(base)
        return self.build("element", array, self.whole(index), rank=array.rank - 1)

    def _like(self, expr: Expr, other: Expr) -> Expr:
        """Reads a constant as the other side's kind, so that 1 and "1" are the same cell."""
        if expr.op == "constant" and other.kind == "text" and other.op != "constant":
            return constant(str(expr.value))
        is_digits = expr.op == "constant" and re.fullmatch(r"-?[0-9]+", str(expr.value))
        return constant(int(expr.value)) if is_digits and other.kind == "whole" else expr

    def _pair(self, one: Expr, other: Expr) -> tuple[Expr, Expr]:
        """Makes two sides comparable, or refuses them."""
        one = self._like(one, other)
        other = self._like(other, one)
        if (one.kind == "text") != (other.kind == "text"):
            self._fail(Msg("text is compared with a number. For a word's length, write len(S)."))
        return one, other

    def _cells_equal(self, call: Expr, raw: Expr) -> Expr:
        """Resolves `border(G) == v` or `diagonal(G) == v`."""
        grid = self._array(call.args[0])
        if len(call.args) > 1 or (call.value == "diagonal" and grid.rank != 2):
            self._misused(call.value)
        op = call.value if grid.rank == 2 else "ends"
        return self.build(op, *self._pair(grid, self.value(raw)))

    def _comparison(self, raw: Expr) -> Expr:
        """Resolves a comparison. The lesser side of an order always comes first."""
        for one, other in (raw.args, raw.args[::-1]):
            if raw.op == "==" and one.op == "call" and one.value in ("border", "diagonal"):
                return self._cells_equal(one, other)
        one, other = self._pair(*map(self.value, raw.args))
        if raw.op in _TURNED_ROUND:
            return self.build(_TURNED_ROUND[raw.op], other, one)
        return self.build(raw.op, one, other)

    def _membership(self, raw: Expr) -> Expr:
        """Resolves `in`, with letters, a list of values or an array after it."""
        item, among = self.value(raw.args[0]), raw.args[1]
        if among.op == "constant" and among.kind == "text" and item.kind == "text":
            letters = constant(letters_of(among.value, self._line))
            is_each_letter = item.op == "name" and self._variables[item.value].letters
            return self.build("letters", listed(item) if is_each_letter else item, letters)
        if among.op != "options":
            return self.build("in", *self._pair(item, self._items(among, by_letters=False)))
        options = [self._pair(item, self.value(option))[1] for option in among.args]
        if all(option.op == "constant" for option in options):
            return self.build("in", item, constant(frozenset(option.value for option in options)))
        return self.value(Expr("or", tuple(Expr("==", (raw.args[0], each)) for each in among.args)))

    def _length(self, raw: Expr) -> Expr:
        """Resolves `len(S)`, which is the length of the last axis."""
        if raw.op == "name" and (variable := self.variable(raw.value)).dimensions:
            return variable.axes[-variable.dimensions]
        word = self.value(raw)
        return self.build("len", word) if word.kind == "text" else self._misused("len")

    def _grid_or_graph(self, name: str, args: tuple[Expr, ...]) -> Expr:
        """Resolves a condition on a grid, or on the edges of a graph."""
        if name == "symmetric":
            grid = self._array(args[0])
            return self.build(name, grid) if grid.rank == 2 else self._misused(name)
        *count, starts, ends = args
        edges = self._items(starts), self._items(ends)
        if any(each.kind != "whole" for each in edges):
            self._misused(name)
        return self.build(name, *map(self.whole, count), *edges)

    def _call(self, name: str, args: tuple[Expr, ...]) -> Expr:
        """Resolves a call of a function. A variable before a bracket is multiplied by it."""
        if name == "|":
            name = "len" if self.value(args[0]).kind == "text" else "abs"
        if name not in FUNCTIONS:
            if name in self._variables and len(args) == 1:
                return self.value(Expr("*", (Expr("name", value=name), args[0])))
            hint = suggestion(name, FUNCTIONS)
            self._fail(Msg("unknown function '{name}'. {hint}", name=name, hint=hint))
        if name == "connected" and len(args) == 2 and (grid := self._array(args[0])).rank == 2:
            return self.build("joined", *self._pair(grid, self.value(args[1])))
        arity, _ = FUNCTIONS[name]
        if arity not in (None, len(args)):
            self._misused(name)
        if name in ("gcd", "prime"):
            return self.build(name, *map(self.whole, args))
        if name == "abs" or (name in ("min", "max") and len(args) > 1):
            return self.build(name, *map(self._number, args))
        if name == "len":
            return self._length(args[0])
        if name == "index" and (axes := self.value(args[0]).axes):
            return Expr("index", axes=axes)
        if name == "count":
            return self.build(name, *self._pair(self._items(args[0]), self.value(args[1])))
        if name in ("distinct", "sorted", "descending"):
            return self.build(name, *(self._items(arg, by_letters=False) for arg in args))
        if name in ("min", "max", "sum", "permutation") and self._items(args[0]).kind != "text":
            return self.build(name, self._items(args[0]))
        if name in ("tree", "connected", "simple", "acyclic", "symmetric"):
            return self._grid_or_graph(name, args)
        self._misused(name)

    def value(self, raw: Expr) -> Expr:
        """Resolves an expression that has one number, text or truth at each place."""
        if raw.op == "constant":
            return raw
        if raw.op == "name":
            variable = self.variable(raw.value)
            each = each_of(variable)
            return replace(listed(each), rank=0) if variable.is_word else each
        if raw.op == "call":
            return self._call(raw.value, raw.args)
        if raw.op == "element":
            element = self._element(raw)
            if element.rank and element.kind != "text":
                self._fail(Msg("a cell of a grid needs two indexes, as in G[0][0]"))
            return replace(element, rank=0)
        if raw.op == "in":
            return self._membership(raw)
        if raw.op in ("<", "<=", ">", ">=", "==", "!="):
            return self._comparison(raw)
        if raw.op in ("and", "or", "not"):
            first, *others = map(self.condition, raw.args)
            for other in others:
                first = self.build(raw.op, first, other)
            return self.build("not", first) if raw.op == "not" else first
        return self.build(raw.op, *map(self._number, raw.args))
