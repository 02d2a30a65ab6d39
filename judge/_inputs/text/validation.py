"""Holds an input to a description, and says which line, value and constraint are at odds."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from judge._inputs.language.evaluation import UNDEFINED, evaluate, failures, present
from judge._inputs.language.expressions import indexed, variable_in
from judge._inputs.language.model import Constraint, Description, Expr, Path, Values, at
from judge._inputs.language.predicates import FAULTS
from judge._inputs.text.calls import CallReader
from judge._inputs.text.reading import Reader, lines_of, printable, reader_for
from judge._inputs.text.writing import real_text, write
from judge._model.errors import InputError
from judge._model.text import Msg

_TOTALS = ("sum", "count", "min", "max")


def first_breach(description: Description, values: Values) -> tuple[Constraint, Path] | None:
    """Finds the first constraint that the values break, and where."""
    for constraint in description.constraints:
        for path in failures(constraint.condition, values):
            return constraint, path
    return None


def _spelled(value: Any) -> str:
    """Writes a value for a message."""
    if isinstance(value, str):
        return f"'{printable(value)}'"
    if isinstance(value, Fraction):
        return real_text(1, value)
    return printable(str(value)) if isinstance(value, int) and value.bit_length() < 9000 else "?"


class _Blame:
    """Collects the values that a broken condition looked at, and their lines in the input."""

    def __init__(self, description: Description, reader: Reader | CallReader) -> None:
        self._variables, self._reader, self._values = description.variables, reader, reader.values
        self.facts: list[str] = []
        self.rows: list[int] = []

    def _place(self, name: str, path: Path) -> None:
        """Notes the line that a part of a variable is on."""
        lines = self._reader.lines
        known = (path[:length] for length in range(len(path), -1, -1))
        self.rows += [lines[name, start] for start in known if (name, start) in lines][:1]

    def _element(self, name: str, path: Path) -> None:
        """Notes one element of a variable."""
        variable = self._variables[name]
        indexes = "".join(f"[{index}]" for index in path[len(variable.block_axes) :])
        self.facts.append(f"{name}{indexes} = {_spelled(at(self._values[name], path))}")
        self._place(name, path)

    def _last_line_of(self, name: str, path: Path) -> None:
        """Notes the last line that an array, a grid or a column is on."""
        part = at(self._values[name], path)
        self._place(name, (*path, len(part) - 1) if part else path)

    def _culprit(self, condition: Expr, path: Path) -> None:
        """Notes the element at which a condition on whole arrays first fails."""
        args = [evaluate(arg, self._values, path) for arg in condition.args]
        fault = FAULTS[condition.op](*map(present, args))
        for arg, items in zip(condition.args, args, strict=True):
            name, start = variable_in(arg), path[: len(arg.axes)]
            if not name or arg.op == "name":
                self.look(arg, path)
            elif not fault or len(present(items)) < len(items):
                self._last_line_of(name, start)
            elif arg.op == "cells":
                self._element(name, start + divmod(fault[0], len(at(self._values[name], start)[0])))
            else:
                self._element(name, start + fault)

    def look(self, expr: Expr, path: Path) -> None:
        """Notes all that an expression depends on at a path."""
        name = variable_in(expr)
        if name and not expr.rank:
            self._element(name, path[: len(expr.axes)])
        elif name:
            self._last_line_of(name, path[: len(expr.axes)])
        elif expr.op in FAULTS:
            self._culprit(expr, path)
        elif expr.op == "element" and evaluate(expr, self._values, path) is not UNDEFINED:
            self._cell(expr, path)
        elif expr.op in _TOTALS and expr.args[0].rank:
            names = ", ".join(dict.fromkeys(expr.args[0].names))
            counted = "".join(
                f", {_spelled(evaluate(a, self._values, path))}" for a in expr.args[1:]
            )
            total = _spelled(evaluate(expr, self._values, path))
            self.facts.append(f"{expr.op}({names}{counted}) = {total}")
            self._last_line_of(expr.names[0], path[: len(expr.axes)])
        elif expr.op != "list":
            for arg in expr.args:
                self.look(arg, path)

    def _cell(self, expr: Expr, path: Path) -> None:
        """Notes an element that is picked by its indexes, and what those depend on."""
        expr, indexes = indexed(expr)
        if name := variable_in(expr):
            picked = tuple(evaluate(index, self._values, path) for index in indexes)
            self._element(name, path[: len(expr.axes)] + picked)
        for index in indexes:
            self.look(index, path)


def _complaint(
    description: Description, reader: Reader | CallReader, constraint: Constraint, path: Path
) -> InputError:
    """Makes the error for a broken constraint."""
    blame = _Blame(description, reader)
    with suppress(TypeError, LookupError):  # a part of it is undefined
        blame.look(constraint.condition, path)
    line = reader.line_number(max(blame.rows, default=0))
    if not blame.facts:
        return InputError(line, Msg("the input breaks {constraint}", constraint=constraint.text))
    facts = list(dict.fromkeys(blame.facts))
    return InputError(
        line, Msg("{values} breaks {constraint}", values=facts, constraint=constraint.text)
    )


def _bad_counts(
    description: Description, reader: Reader | CallReader
) -> Iterator[tuple[Constraint, Path]]:
    """Yields the constraints that a half-read input breaks, which are the likelier cause."""
    for constraint in description.constraints:
        condition, path = constraint.condition, reader.path[: len(constraint.condition.axes)]
        is_read = all(
            (name, path[: len(description.variables[name].axes)]) in reader.lines
            for name in condition.names
        )
        is_simple = all(not arg.rank and arg.op not in _TOTALS for arg in condition.args)
        if is_read and is_simple and len(path) == len(condition.axes):
            with suppress(LookupError):
                if evaluate(condition, reader.values, path) is False:
                    yield constraint, path


def _explain(description: Description, text: str) -> InputError:
    """Reads an invalid input again, noting its lines, to say what is wrong with it."""
    reader = reader_for(description, text, notes_lines=True)
    try:
        breach = first_breach(description, reader.read())
    except InputError as error:
        breach = next(_bad_counts(description, reader), None)
        if not breach:
            return error
    assert breach
    return _complaint(description, reader, *breach)


def valid_values(description: Description, text: str) -> Values:
    """Reads an input's values, or raises InputError if it breaks the description."""
    with suppress(InputError):
        values = reader_for(description, text).read()
        if not first_breach(description, values):
            return values
    raise _explain(description, text)


def validate(description: Description, text: str) -> str:
    """Gives the clean form of an input, or raises InputError."""
    values = valid_values(description, text)
    if any(variable.kind == "real" for variable in description.variables.values()):
        # Writing the values again would change how many digits they have.
        return "".join(line.rstrip() + "\n" for line in lines_of(text.rstrip()))
    return write(description, values)
