"""Lists the counts and totals of an input that a validator may have a bound on."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from judge._inputs.language.evaluation import all_values
from judge._inputs.language.meaning import Resolver
from judge._inputs.language.model import Description, Expr, Values
from judge._inputs.language.syntax import call, named, node


@dataclass(frozen=True)
class Measure:
    """Something about an input that is a number."""

    subject: Expr  # as a description has it
    value: Expr  # the same, resolved
    is_size: bool  # it says how long the input is

    @property
    def is_total(self) -> bool:
        """Says whether it is made of several values."""
        return self.value.op != "name"

    def of(self, values: Values) -> int:
        """Gives the greatest that it is anywhere in an input."""
        return int(max(all_values(self.value, values), default=0))


def _subjects(description: Description) -> Iterator[tuple[Expr, bool]]:
    """Yields what is measured, each with whether it is a size."""
    counts, variables = [], description.variables
    lengths = {each.axes[-1].value for each in variables.values() if each.is_word}
    for name, variable in variables.items():
        is_number = variable.kind == "whole" and not variable.is_nameless and name not in lengths
        if not (is_number or variable.is_word):
            continue
        subject = call("len", named(name)) if variable.is_word else named(name)
        is_size = variable.is_word or name in description.counts
        yield subject, is_size
        if len(variable.axes) - variable.is_word == 1:
            yield call("sum", subject), is_size
        if name in description.counts and name != description.tests:
            counts.append(variable)
    for first, second in combinations(counts[:4], 2):
        for sign in "*+" if first.axes == second.axes else ():
            subject = node(sign, named(first.name), named(second.name))
            yield subject, True
            if len(first.axes) == 1:
                yield call("sum", subject), True


def measures_of(description: Description) -> list[Measure]:
    """Lists each number and each length, their sums, and what pairs of counts come to."""
    resolver = Resolver(description.variables, 0)
    return [Measure(raw, resolver.value(raw), is_size) for raw, is_size in _subjects(description)]
