"""Lists the formulas of earlier values that a length or a bound may be."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from judge._inputs.language.evaluation import evaluate
from judge._inputs.language.meaning import Resolver
from judge._inputs.language.model import Expr, Variable
from judge._inputs.language.notation import LineParser

_UNKNOWNS = {name: Variable(name, 0) for name in "xy"}


@dataclass(frozen=True, eq=False)
class Formula:
    """An expression of x, or of x and y."""

    expr: Expr
    cost: float = 0  # as a length: the rarer it is in contest problems, the higher

    @cached_property
    def resolved(self) -> Expr:
        """Gives the expression in the form that can be evaluated."""
        return Resolver(_UNKNOWNS, 0).value(self.expr)

    def of(self, *args: Expr) -> Expr:
        """Gives the expression with others in the places of x and y."""
        return _substituted(self.expr, dict(zip(_UNKNOWNS, args, strict=False)))


def _substituted(expr: Expr, args: dict[str, Expr]) -> Expr:
    """Replaces each name in an expression."""
    if expr.op == "name":
        return args[expr.value]
    return replace(expr, args=tuple(_substituted(arg, args) for arg in expr.args))


@lru_cache(maxsize=8192)  # the search asks about the same few counts again and again
def value_of(formula: Formula, *numbers: int) -> int:
    """Works out a formula. Gives -1, which no length is, if it is huge or is no whole number."""
    value = evaluate(formula.resolved, dict(zip(_UNKNOWNS, numbers, strict=False)))
    return value if isinstance(value, int) else -1


def _formula(text: str, cost: float = 0) -> Formula:
    """Parses a formula."""
    return Formula(LineParser(text, 0).sum(), cost)


SAME, ONE_LESS = _formula("x", 0.5), _formula("x - 1", 3)
GROWING = _formula("x", 1.5)  # what follows the first value in a triangle's row, from its index
DOUBLE, TRIPLE = _formula("2*x", 4.5), _formula("3*x", 7)
SQUARE, POWER, PAIRS = _formula("x*x", 6.5), _formula("2^x", 6), _formula("x*(x - 1)/2", 7.5)
PRODUCT, SUM = _formula("x*y", 6), _formula("x + y", 4.8)

LENGTHS_OF_ONE = (
    *(SAME, ONE_LESS, _formula("x + 1", 5), DOUBLE, POWER, SQUARE, TRIPLE),
    *(_formula("2^x - 1", 7.5), PAIRS),
    *(_formula(text, 8) for text in ("2*x - 1", "2*x + 1", "x - 2")),
)
LENGTHS_OF_TWO = (PRODUCT, SUM)
# Bounds are tried in this order, each with a small offset.
BOUNDS_OF_ONE = (
    *(SAME, _formula("-x"), PAIRS, _formula("x*(x + 1)/2"), _formula("x*(x - 1)"), SQUARE),
    *(DOUBLE, TRIPLE, _formula("x/2"), _formula("(x + 1)/2"), POWER),
)
BOUNDS_OF_TWO = (PRODUCT, SUM, *map(_formula, ("x - y", "min(x, y)", "max(x, y)", "min(x, y)/2")))
