"""Makes inputs from a description. The same seed gives the same bytes on every machine."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, islice

from judge._inputs.analysis.derivation import rules_of
from judge._inputs.generate.aims import Aim
from judge._inputs.generate.allowance import RedrawAllowance
from judge._inputs.generate.families import LARGE_FAMILIES, families_of
from judge._inputs.generate.filling import Filling
from judge._inputs.generate.numbers import Stuck
from judge._inputs.generate.patterns import InputPattern
from judge._inputs.generate.sizes import FULL_SIZE, sizes_of
from judge._inputs.language.evaluation import holds
from judge._inputs.language.model import Constraint, Description, Values
from judge._inputs.text.writing import write
from judge._model.errors import InputError
from judge._model.rng import Rng
from judge._model.text import Msg

__all__ = ["LARGE_FAMILIES", "check_feasible", "drawn", "families_of", "generate"]

_FIRST_TRIES = (
    *(("random", size) for size in (1, 4, 12, 24, 40, 60)),
    *(("lowest", 1), ("largest", 8), ("sorted", 12), ("extremes", 12), ("few-values", 24)),
)
_MOST_FIRST_TRIES, _MOST_FIRST_WORK = 330, 400_000
_FEW_ATTEMPTS = 5
_SHORT_INPUT = 20_000  # places, up to which it is cheap to try a family again


@lru_cache(maxsize=64)
def _to_check(description: Description) -> list[Constraint]:
    """Lists the constraints that drawn values are checked against: all but the slow, sure ones."""
    rules = rules_of(description).by_name.values()
    graphs = [(rule.graph, rule) for rule in rules if rule.graph]
    ends = Counter(name for graph, rule in graphs for name in (graph.first, rule.variable.name))
    if any(uses > 1 for uses in ends.values()):  # one graph is drawn over another
        return list(description.constraints)
    built = {condition for graph, _ in graphs for condition in graph.conditions}
    return [each for each in description.constraints if each.condition not in built]


def _attempt(description: Description, filling: Filling) -> Values | Constraint | None:
    """Draws an input's values. Gives them, or else the constraint to blame if there is one."""
    try:
        values = filling.fill()
    except Stuck:
        rule = filling.rule
        assert rule
        naming = [c for c in description.constraints if rule.variable.name in c.condition.names]
        return next(iter((*rule.of_elements, *rule.of_rows, *naming[::-1])), None)
    broken = (each for each in _to_check(description) if not holds(each.condition, values))
    return next(broken, values)


@lru_cache(maxsize=64)
def _first_input(description: Description) -> str:
    """Finds some input that meets a description, or raises InputError."""
    blamed: Counter[tuple[int, str]] = Counter()
    work = 0
    for number, (family, size) in enumerate(islice(cycle(_FIRST_TRIES), _MOST_FIRST_TRIES)):
        rng = Rng("first", number)
        filling = Filling(description, Aim(description, family, rng, size), rng, RedrawAllowance())
        result = _attempt(description, filling)
        if isinstance(result, dict):
            return write(description, result)
        blamed[(result.line, result.text) if result else (1, "the constraints")] += 1
        work += filling.work
        if work > _MOST_FIRST_WORK:
            break
    [((line, text), _)] = blamed.most_common(1)
    cause = Msg(
        "no input was found that meets {constraint} together with the other constraints. "
        "If there is one, narrow the bounds to where it is.",
        constraint=text,
    )
    raise InputError(line, cause)


def check_feasible(description: Description) -> None:
    """Raises InputError, at a line of the description, unless inputs can be made from it."""
    sizes_of(description).check()
    _first_input(description)


def _fallbacks(size: int) -> Iterator[int]:
    """Yields the sizes at which plain inputs are tried, when none is valid at the size asked."""
    for percent in (95, 90, 80, 70, 60, 50, 40, 30, 20, 10):
        yield max(size * percent // 100, 1)
    yield from (min(size, 12) + more for more in range(20))


def _fillings(description: Description, family: str, rng: Rng, size: int) -> Iterator[Filling]:
    """Yields attempts at an input that are less and less like what was asked for."""
    allowance = RedrawAllowance()
    for number in range(5):
        aim = Aim(description, family, rng, size)
        if number > 2:
            aim.loosen()
        filling = Filling(description, aim, rng, allowance)
        yield filling
        if filling.work > _SHORT_INPUT:
            aim.loosen()
            yield Filling(description, aim, rng, allowance)
            break
    for _ in range(2):
        yield Filling(description, Aim(description, "random", rng, size), rng, allowance)
    allowance = RedrawAllowance()  # or else nothing but a tiny input could follow a hard one
    for smaller in _fallbacks(size):
        yield Filling(description, Aim(description, "random", rng, smaller), rng, allowance)


def drawn(description: Description, family: str, rng: Rng, size: int) -> tuple[Values | None, int]:
    """Draws an input's values if a few attempts are enough, and tells the work that it took."""
    work = 0
    for filling in islice(_fillings(description, family, rng, size), _FEW_ATTEMPTS):
        values = _attempt(description, filling)
        work += filling.work
        if isinstance(values, dict):
            return values, work
        if work > _MOST_FIRST_WORK:
            break
    return None, work


def in_pattern(description: Description, pattern: InputPattern, rng: Rng, size: int) -> str | None:
    """Makes an input of a pattern, or gives None if the constraints do not let it be."""
    aim = Aim(description, pattern.family, rng, size, pattern.styles, pattern.ceilings)
    values = _attempt(description, Filling(description, aim, rng, RedrawAllowance()))
    return write(description, values) if isinstance(values, dict) else None


def generate(description: Description, family: str, rng: Rng, size: int) -> str:
    """Makes a valid input of a family, at a size from 1 to 100.

    If the constraints leave none that can be found, it makes a plainer or a smaller one.
    """
    for filling in _fillings(description, family, rng, min(max(size, 1), FULL_SIZE)):
        values = _attempt(description, filling)
        if isinstance(values, dict):
            return write(description, values)
    return _first_input(description)
