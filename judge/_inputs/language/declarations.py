"""Finds what the constraints say of each variable's type: its letters, options or decimals."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from judge._inputs.language.meaning import Resolver, declared_name, letters_of
from judge._inputs.language.model import Expr, Variable
from judge._model.errors import InputError
from judge._model.text import Msg

MOST_DECIMALS = 18
_USUAL_DECIMALS = 2
Stated = tuple[Expr, str, int]  # a parsed condition, with the text and number of its line


def decimals_in(value: Fraction | int) -> int:
    """Counts the digits that a number needs after its point, up to the most that are allowed."""
    enough = (d for d in range(MOST_DECIMALS) if (value * 10**d).denominator == 1)
    return next(enough, MOST_DECIMALS)


def is_about_decimals(condition: Expr) -> bool:
    """Says whether a parsed condition is `decimals(x) == 3` or `decimals(x) <= 3`."""
    if condition.op not in ("==", "<="):
        return False
    call, number = condition.args
    is_number = number.op == "constant" and number.kind == "whole"
    return call.op == "call" and call.value == "decimals" and is_number


def _is_variable(expr: Expr, name: str, known: Sequence[str]) -> bool:
    """Says whether a parsed expression is this variable, as `A`, `A_i` or `A[i]`."""
    while expr.op == "element" and expr.args[1].value in ("i", "j"):
        expr = expr.args[0]
    return expr.op == "name" and declared_name(expr.value, known) == name


def _constants(exprs: Iterable[Expr], line: int) -> list[Expr]:
    """Works out those of some parsed expressions that are constants."""
    constant = (expr for expr in exprs if not expr.names and expr.op != "call")
    return [Resolver({}, line).value(expr) for expr in constant]


def _with_options(variable: Variable, among: Expr, line: int, is_json: bool) -> Variable:
    """Applies `x in ...` to a variable."""
    if among.op == "constant" and among.kind == "text":
        return replace(variable, kind="text", letters=letters_of(among.value, line), options=())
    options = _constants(among.args, line) if among.op == "options" else []
    if not options or len(options) < len(among.args) or variable.letters:
        return variable
    if all(option.kind == "whole" for option in options):
        return replace(variable, options=tuple(sorted({option.value for option in options})))
    words = tuple(dict.fromkeys(str(option.value) for option in options))
    is_spaced = any(word.split() != [word] for word in words)
    if any(option.kind != "text" for option in options) or (is_spaced and not is_json):
        raise InputError(line, Msg('list whole numbers or single words, as in ("up", "down")'))
    return replace(variable, kind="text", options=words)


def typed(
    variable: Variable, stated: Sequence[Stated], known: Sequence[str], is_json: bool = False
) -> Variable:
    """Gives a variable with the type that the constraints imply. It is whole unless they do."""
    real_bounds, decimals = [], None
    for condition, _, line in stated:
        if is_about_decimals(condition):
            call, number = condition.args
            if any(_is_variable(arg, variable.name, known) for arg in call.args):
                decimals = min(number.value, MOST_DECIMALS)
        elif condition.op == "in" and _is_variable(condition.args[0], variable.name, known):
            variable = _with_options(variable, condition.args[1], line, is_json)
        elif condition.op in ("<", "<=", ">", ">=") and any(
            _is_variable(arg, variable.name, known) for arg in condition.args
        ):
            real_bounds += [c.value for c in _constants(condition.args, line) if c.kind == "real"]
    if variable.kind == "text" or variable.options or not (real_bounds or decimals):
        return variable
    if decimals is None:
        decimals = max(_USUAL_DECIMALS, *map(decimals_in, real_bounds))
    return replace(variable, kind="real", decimals=decimals)
