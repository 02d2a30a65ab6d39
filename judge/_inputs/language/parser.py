"""Turns the text of a description into a Description, or raises InputError at the line at fault."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import NoReturn

from judge._inputs.language.ambiguity import refuse_dotted_thousands, refuse_mixed_indexes
from judge._inputs.language.arguments import as_layout
from judge._inputs.language.declarations import Stated, is_about_decimals, typed
from judge._inputs.language.expressions import build, combined, constant, each_of, starts_with
from judge._inputs.language.meaning import Resolver
from judge._inputs.language.model import (
    Axes,
    CallArgument,
    Choice,
    Constraint,
    Description,
    Expr,
    Item,
    Line,
    Repeat,
    Variable,
)
from judge._inputs.language.notation import LineParser, tokens_of, without_comment
from judge._inputs.language.syntax import named, node
from judge._inputs.text.reading import lines_of
from judge._model.errors import InputError
from judge._model.text import Msg, clip

_MOST_LINES, _MOST_TOKENS, _LONGEST_LINE = 200, 200, 2000
_MOST_NAMES, _MOST_CONDITIONS, _MOST_AXES = 100, 600, 6
_FIRST_OF_MANY = re.compile(r"(.+?)_?\{?1\}?")


@dataclass(frozen=True)
class _Row:
    """A line of the description that is not blank."""

    number: int
    indent: int
    text: str

    def fail(self, cause: Msg) -> NoReturn:
        """Refuses the line."""
        raise InputError(self.number, cause)


def _rows(text: str) -> list[_Row]:
    """Splits a description into its lines, without comments."""
    rows: list[_Row] = []
    for number, line in enumerate(lines_of(text), 1):
        if len(line) > _LONGEST_LINE or len(tokens_of(without_comment(line))) > _MOST_TOKENS:
            raise InputError(number, Msg("the line is too long. Split it into several."))
        line = without_comment(line).expandtabs(4)
        if line and len(rows) == _MOST_LINES:
            raise InputError(number, Msg("a description may have {count} lines", count=_MOST_LINES))
        if line:
            rows.append(_Row(number, len(line) - len(line.lstrip()), line.lstrip()))
    return rows


def _blocks(rows: Sequence[_Row]) -> list[tuple[_Row, list[_Row]]]:
    """Pairs each of the outermost lines with those that are indented beneath it."""
    blocks: list[tuple[_Row, list[_Row]]] = []
    for row in rows:
        if row.indent == rows[0].indent:
            blocks.append((row, []))
        elif row.indent > rows[0].indent and re.match(r"repeat\b|one of\b", blocks[-1][0].text):
            blocks[-1][1].append(row)
        else:
            row.fail(Msg("this line is not indented as those before it are"))
    return blocks


def _last_of_many(parser: LineParser, stem: str) -> str | None:
    """Reads the rest of `A_1 A_2 ... A_N` or `a1, a2, ..., an`, if that is next, and gives N."""
    ahead = 0
    while parser.sees(",", ahead=ahead) or re.fullmatch(
        re.escape(stem) + r"_?\{?[23]\}?", parser.peek(ahead).text
    ):
        ahead += 1
    if not parser.sees("...", ahead=ahead):
        return None
    ahead += 2 if parser.sees(",", ahead=ahead + 1) else 1
    last = parser.peek(ahead).text
    if not last.startswith(stem):
        return None
    for _ in range(ahead + 1):
        parser.next()
    return last.removeprefix(stem).lstrip("_")


class _Layout:
    """Reads the lines before `where`, and declares their variables in order."""

    def __init__(
        self, stated: Sequence[Stated], names: Sequence[str], is_json: bool = False
    ) -> None:
        """With `is_json`, a text may be empty or hold spaces, since it stands in quotes."""
        self._is_json = is_json
        self.variables: dict[str, Variable] = {}
        self.implied: list[Constraint] = []
        self._stated, self._names = stated, names

    def _declare(self, row: _Row, variable: Variable) -> Variable:
        """Adds a variable."""
        if variable.name in self.variables:
            row.fail(
                Msg("'{name}' is already in use. Give this one another name.", name=variable.name)
            )
        if len(variable.axes) > _MOST_AXES:
            row.fail(Msg("it is nested too deeply. Write it more simply."))
        if len(self.variables) == _MOST_NAMES:
            row.fail(Msg("a description may have {count} names", count=_MOST_NAMES))
        self.variables[variable.name] = variable
        return variable

    def _unwritten(self, row: _Row, name: str, axes: Axes, is_nameless: bool = False) -> Variable:
        """Adds a count that the input does not spell out."""
        count = Variable(name, row.number, axes, is_unwritten=True, is_nameless=is_nameless)
        return self._declare(row, count)

    def _count(self, row: _Row, raw: Expr, axes: Axes) -> Expr:
        """Resolves the length of an axis, which has one value for all that is within `axes`."""
        count = Resolver(self.variables, row.number).whole(raw)
        if not starts_with(axes, count.axes):
            row.fail(Msg("a count has to be one number, from this block or one around it"))
        return count

    def _dimensions(self, row: _Row, parser: LineParser, name: str) -> tuple[str, list[Expr]]:
        """Reads the lengths after a name: `[N][M]`, or the rest of `A_1 A_2 ... A_N`."""
        first = _FIRST_OF_MANY.fullmatch(name)
        if first and (last := _last_of_many(parser, first[1])):
            return first[1], [LineParser(last, row.number).sum()]
        lengths = []
        while parser.take("["):
            lengths.append(parser.sum())
            parser.expect("]")
        if len(lengths) > 2:
            row.fail(Msg("an array has one or two lengths. For more, put it in a repeat block."))
        return name, lengths

    def _field(self, row: _Row, parser: LineParser, axes: Axes, shared: set[str]) -> Variable | str:
        """Reads one field of a line. `shared` are the names that another kind of line has."""
        if parser.peek().is_quoted or parser.peek().is_number:
            return parser.next().text.strip()
        if parser.sees("-") and parser.peek(1).is_number:
            return parser.next().text + parser.next().text
        if not parser.peek().is_name:
            cause = Msg(
                "expected a name, not '{found}'. A line of input is names with spaces between, and "
                "an array is written a[n]. Constraints go after a line that says 'where'.",
                found=clip(parser.peek().text),
            )
            row.fail(cause)
        name, lengths = self._dimensions(row, parser, parser.next().text)
        if name in shared and not lengths:
            return self.variables[name]
        own = tuple(self._count(row, length, axes) for length in lengths)
        variable = typed(
            Variable(name, row.number, axes + own, len(own)),
            self._stated,
            self._names,
            self._is_json,
        )
        if variable.letters and not own:
            length = each_of(self._unwritten(row, f"len({name})", axes))
            least = constant(0 if self._is_json else 1)
            self.implied.append(Constraint(build("<=", least, length), row.text, row.number))
            variable = replace(variable, axes=(*axes, length), dimensions=1, is_word=True)
        return self._declare(row, variable)

    def _line(self, row: _Row, axes: Axes, shared: set[str]) -> Line:
        """Reads a line of values."""
        parser, fields = LineParser(row.text, row.number), []
        while not parser.sees(""):
            fields.append(self._field(row, parser, axes, shared))
        variables = [field for field in fields if isinstance(field, Variable)]
        if len(fields) > 1 and any(each.dimensions == 2 for each in variables):
            row.fail(Msg("a grid takes lines of its own. Move the other values to another line."))
        is_spaced = any(" " in each.letters and each is not fields[-1] for each in variables)
        if is_spaced and not self._is_json:
            row.fail(Msg("text with spaces has to be last on its line"))
        words: list[Variable | str] = []
        for field in fields:
            words += field.split() if isinstance(field, str) else [field]
        return Line(tuple(words), row.text)

    def _choice(self, row: _Row, rows: list[_Row], axes: Axes) -> Choice:
        """Reads `one of:` and the kinds of line beneath it."""
        chosen = self._unwritten(row, f"the kind of line {row.number}", axes, is_nameless=True)
        chosen = self.variables[chosen.name] = replace(chosen, options=tuple(range(len(rows))))
        earlier, lines = set(self.variables), list[Line]()
        for each in rows:
            line = self._line(each, axes, set(self.variables) - earlier)
            first = line.fields[:1]
            is_told_apart = first and isinstance(first[0], str)
            has_array = any(
                isinstance(field, Variable) and field.dimensions and not field.is_word
                for field in line.fields
            )
            if not is_told_apart or has_array or any(first == other.fields[:1] for other in lines):
                each.fail(
                    Msg('each kind of line has its own first word and no array, as in: "push" x')
                )
            lines.append(line)
        return Choice(chosen, tuple(lines))

    def _avoid(self, row: _Row, first: Item, last_line: str) -> None:
        """Asks that a block's first line is never the one that ends the repeats."""
        words = last_line.split()
        if not isinstance(first, Line) or len(first.fields) != len(words):
            return
        differences = []
        for field, word in zip(first.fields, words, strict=True):
            if isinstance(field, str) or field.dimensions > field.is_word or field.kind == "real":
                return
            if field.kind == "whole" and not re.fullmatch(r"-?[0-9]+", word):
                return
            raw = node("!=", named(field.name), word)
            differences.append(Resolver(self.variables, row.number).value(raw))
        self.implied.append(Constraint(combined("or", differences), row.text, row.number))

    def _repeat(self, row: _Row, rows: list[_Row], axes: Axes) -> Repeat:
        """Reads `repeat` and its block."""
        parser = LineParser(row.text, row.number)
        parser.expect("repeat")
        is_open, last_line = parser.sees("until") or parser.sees("until", ahead=1), None
        if is_open:
            is_nameless = not parser.peek().is_name
            name = f"the repeats of line {row.number}" if is_nameless else parser.next().text
            count = each_of(self._unwritten(row, name, axes, is_nameless))
            parser.expect("until")
            if parser.peek().is_quoted and parser.peek().text.strip():
                last_line = " ".join(parser.next().text.split())
            elif not parser.take("end", "EOF", "eof"):
                parser.fail(Msg("'end', or a last line such as \"0 0\""))
        else:
            count = self._count(row, parser.sum(), axes)
        parser.expect(":")
        parser.end()
        earlier = len(self.variables)
        body = self.items(rows, (*axes, count))
        if last_line:
            self._avoid(row, body[0], last_line)
        return Repeat(count, body, tuple(self.variables)[earlier:], is_open, last_line)

    def items(self, rows: Sequence[_Row], axes: Axes) -> tuple[Item, ...]:
        """Reads the lines of one block."""
        items: list[Item] = []
        for row, beneath in _blocks(rows):
            is_repeat, is_choice = (
                re.match(r"repeat\b", row.text),
                re.fullmatch("one of *:", row.text),
            )
            if (is_repeat or is_choice) and not beneath:
                row.fail(Msg("no lines are indented beneath it. Indent those that it is for."))
            if (
                items
                and isinstance(items[-1], Repeat)
                and items[-1].is_open
                and not items[-1].last_line
            ):
                row.fail(Msg("nothing can follow a block that runs to the end"))
            if is_repeat:
                items.append(self._repeat(row, beneath, axes))
            elif is_choice:
                items.append(self._choice(row, beneath, axes))
            else:
                items.append(self._line(row, axes, set()))
        return tuple(items)


def _stated(rows: Sequence[_Row]) -> list[Stated]:
    """Parses the lines after `where`."""
    stated: list[Stated] = []
    has_decimals = any("decimals" in row.text for row in rows)
    for row in rows:
        if not has_decimals:
            refuse_dotted_thousands(row.text, row.number)
        conditions = LineParser(row.text, row.number).conditions()
        stated += [(condition, row.text, row.number) for condition in conditions]
        if len(stated) > _MOST_CONDITIONS:
            row.fail(Msg("a description may have {count} conditions", count=_MOST_CONDITIONS))
    return stated


def parse(text: str) -> Description:
    """Parses a description. Whether any input meets it is for `generation` to find."""
    rows = _rows(text)
    where = next((i for i, row in enumerate(rows) if row.text.rstrip(": ") == "where"), len(rows))
    if not where:
        cause = Msg("it has no lines of input. Start with the first, such as: N M")
        raise InputError(rows[0].number if rows else 1, cause)
    lines, conditions = rows[:where], rows[where + 1 :]
    arguments: tuple[CallArgument, ...] = ()
    if where > 1 and re.fullmatch("arguments *:", lines[0].text):
        arguments, rewritten, implied = as_layout([astuple(row) for row in lines[1:]])
        lines = [_Row(*row) for row in rewritten]
        conditions += [_Row(*row) for row in implied]
    stated = _stated(conditions)
    # A name's type decides how it is declared, and the names decide what `A_i` means.
    words = [token.text for row in lines for token in tokens_of(row.text)]
    draft = _Layout(stated, words, bool(arguments))
    draft.items(lines, ())
    layout = _Layout(stated, list(draft.variables), bool(arguments))
    items = layout.items(lines, ())
    constraints = []
    for raw, line_text, line in stated:
        refuse_mixed_indexes(raw, layout.variables, line)
        resolver = Resolver(layout.variables, line)
        if is_about_decimals(raw):
            resolver.value(raw.args[0].args[0])
        else:
            constraints.append(Constraint(resolver.condition(raw), line_text, line))
    return Description(items, layout.variables, (*constraints, *layout.implied), arguments)
