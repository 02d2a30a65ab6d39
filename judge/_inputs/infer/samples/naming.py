"""Names the values of a layout as a statement might."""

from collections.abc import Iterable
from itertools import chain, count

from judge._inputs.infer.samples.columns import Column, Table
from judge._inputs.infer.samples.layout import Names
from judge._inputs.language.model import Expr
from judge._inputs.language.syntax import call, named


def _usual_names(column: Column, table: Table) -> Iterable[str]:
    """Gives the names that suit a value, the best first."""
    if column.is_grid:
        return "GH"
    if column.kind == "text":
        return "SWPR"
    if column.field.length:
        return "ABCDEF"
    if table.is_test_count(column) and table.tests and len(table.tests.body) > 1:
        return "T"
    has_counts = any(field.key in table.counts for field in column.line.fields)
    return "NMKQL" if has_counts or not column.blocks else "abcdefgh"


def names_of(table: Table) -> Names:
    """Gives a name for each key. A block's key stands for the index of its repeat."""
    names: dict[str, Expr] = {}
    for key, column in table.columns.items():
        usual = list(_usual_names(column, table))
        numbered = (f"{usual[0]}{number}" for number in count(2))
        taken = {each.value for each in names.values()}
        names[key] = named(next(name for name in chain(usual, numbered) if name not in taken))
    for key, column in table.columns.items():
        if column.blocks and not column.field.length:
            names.setdefault(column.blocks[-1].key, call("index", names[key]))
    return names
