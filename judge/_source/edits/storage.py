"""Proposes wider types and larger arrays."""

import re
from collections.abc import Iterator

from judge._source.edit import Change
from judge._source.edits.constants import respelled
from judge._source.edits.parts import SyntaxNode, whole_number
from judge._source.edits.program import Offers, ParsedSource
from judge._source.edits.texts import CONVERSION
from judge._source.edits.variables import SourceVariable, callee

_NARROW = ("int", "long", "long int", "short", "short int", "unsigned", "unsigned int")
_TYPES = ("primitive_type", "sized_type_specifier", "integral_type", "floating_point_type")
_JAVA_READERS = {"nextInt": "nextLong", "Integer.parseInt": "Long.parseLong"}


def _conversions(program: ParsedSource) -> Iterator[tuple[SyntaxNode, Change]]:
    """Yields each value that `%d` reads or prints, followed by the change to `%lld`."""
    for _, arguments in program.calls("scanf", "printf") if program.dialect.is_c else ():
        if arguments and arguments[0].kind == "string":
            start = arguments[0].start
            text = program.data[start : arguments[0].end].decode("latin-1")  # so that offsets hold
            for found, value in zip(CONVERSION.finditer(text), arguments[1:], strict=False):
                if found[4] in "diu" and found[3] in (None, "l", "h"):
                    end = start + found.start(4)
                    yield value, Change(end - len(found[3] or ""), end, "ll")


def _mentions(program: ParsedSource, value: SyntaxNode, variables: list[SourceVariable]) -> bool:
    """Says whether a value's type follows that of one of some variables."""
    if value.kind == "name":
        return program.variables.named(value) in variables
    operands = {"index": value.children[:1], "call": [], "cast": []}.get(value.kind, value.children)
    return any(_mentions(program, operand, variables) for operand in operands)


def _narrow_types(program: ParsedSource, top: SyntaxNode) -> list[SyntaxNode]:
    """Lists the names of 32-bit integer types within a part."""
    narrow = ("int", "short") if program.dialect.is_java else _NARROW
    return [
        part
        for part in top.walk()
        if part.kind in _TYPES and part.parent.kind not in _TYPES and part.text in narrow
    ]


def _java_widening(program: ParsedSource, variables: list[SourceVariable]) -> list[Change] | None:
    """Gives what else changes when Java variables become `long`, or None if they cannot.

    So `int n = in.nextInt()` needs `nextLong`, and an `n` that is used in `a[n]` cannot change.
    """
    changes = []
    for variable in variables:
        values = [variable.value] if variable.value else []
        for use in program.uses.get(variable, []):
            while use.parent.kind in ("binary", "parens", "unary") or use.role == "array":
                use = use.parent
            place = program.place_of(use)
            is_number = program.type_of(use) in ("int", "?")
            if use.role == "left" and use.parent.sign == "=":
                values.append(use.parent.children[-1])
            elif is_number and place in ("index", "size", "start", "returned"):
                return None
            elif is_number and place == "assigned" and use.parent.sign in ("=", ""):
                target = use.parent.children[0]
                if program.type_of(target) == "int" and not _mentions(program, target, variables):
                    return None
        for value in values:
            if value.kind == "array_creation_expression":
                changes += [
                    part.becomes("long") for part in _narrow_types(program, value.children[0])
                ]
            for old, new in _JAVA_READERS.items():
                start = program.data.find(old.encode(), value.start, value.end)
                # A reader of the user's own may have no nextLong.
                lacks_long = b"int nextInt" in program.data and b"nextLong" not in program.data
                if start >= 0 and not (old == "nextInt" and lacks_long):
                    changes.append(Change(start, start + len(old), new))
    return changes


def _all_widened(program: ParsedSource) -> Iterator[Change]:
    """Yields the changes that make every integer of a C or C++ program a `long long`."""
    for part in _narrow_types(program, program.parts[0]):
        is_of_main = re.match(rb"\s*(?:main|argc)\b", program.data[part.end : part.end + 12])
        head = program.data[part.end : part.parent.children[-1].start]
        if not is_of_main and not (part.parent.kind == "function" and b"void" in head):
            yield part.becomes(program.dialect.wide)
    # C++'s min and max want two of one type.
    for _, arguments in program.calls("min", "max") if program.grammar == "cpp" else ():
        yield from (each.after("LL") for each in arguments if each.text.isdecimal())


def wider_variable(program: ParsedSource) -> Offers:
    """Makes one declaration, or all of them, 64 bits wide, with the formats that go with it."""
    wide, conversions = program.dialect.wide, list(_conversions(program))
    declarations: dict[SyntaxNode, list[SourceVariable]] = {}
    for variable in program.variables.all if not program.is_python else ():
        if variable.declaration and variable.declaration.kind == "declaration":
            declarations.setdefault(variable.declaration, []).append(variable)
    together: list[Change] = []
    for declaration, variables in [*declarations.items()][:60]:
        written = declaration.child("type")
        changes = (
            [part.becomes(wide) for part in _narrow_types(program, written)] if written else []
        )
        others = _java_widening(program, variables) if program.dialect.is_java else []
        if not changes or others is None or declaration.parent.kind == "for":
            continue
        others += [change for value, change in conversions if _mentions(program, value, variables)]
        uses = [use for variable in variables for use in program.uses.get(variable, [])]
        grows = any(use.parent.sign in ("+=", "*=", "*") for use in uses)
        is_mixed = program.grammar == "cpp" and any(
            use.parent.kind == "arguments" and callee(use.parent.parent).text in ("min", "max")
            for use in uses
        )
        if not is_mixed:
            yield (1 if grows else 0.3), *(changes + others)
        together += changes + others
    if program.dialect.is_java:
        yield 1.5, *together
    elif program.dialect.is_c:
        everywhere = [*_all_widened(program), *(change for _, change in conversions)]
        yield 2, *everywhere


def wider_product(program: ParsedSource) -> Offers:
    """Works out a product, a sum or a shift in 64 bits, with any format that prints it."""
    conversions, is_java = list(_conversions(program)), program.dialect.is_java
    for part, left, _ in program.operations("*", "<<", "+") if not program.is_python else ():
        is_index = part.inside("index", "array_declarator")
        if program.type_of(part) != "int" or left.sign == part.sign or is_index:
            continue
        whole = part
        while whole.parent.kind in ("binary", "parens"):
            whole = whole.parent
        place = program.place_of(whole)
        is_narrowed = place == "assigned" and program.type_of(whole.parent.children[0]) == "int"
        if is_java and (is_narrowed or place in ("size", "argument", "start")):
            continue  # which would not compile
        widening = left.before(f"({program.dialect.wide})")
        if left.text.isdecimal():
            widening = left.after("L" if is_java else "LL")
        changes = [widening, *(change for value, change in conversions if value.holds(part))]
        yield (0.1 if part.sign == "+" else 1), *changes


def real_numbers(program: ParsedSource) -> Offers:
    """Changes `float` to `double`, and divides without dropping the fraction."""
    floats = [part.becomes("double") for part in program.all(*_TYPES) if part.text == "float"]
    for _, arguments in program.calls("scanf") if floats else ():
        floats += [text.becomes(text.text.replace("%f", "%lf")) for text in arguments[:1]]
    yield 5, *floats
    has_reals = bool(re.search(rb"double|float|ceil", program.data)) and not program.is_python
    for part, left, right in program.operations("/") if has_reals else ():
        must_be_whole = part.inside("index") or part.parent.sign == "%"
        if program.type_of(part) in ("int", "long") and not must_be_whole:
            if right.text.isdecimal():
                yield 1, right.after(".0")
            else:
                yield 1, left.before("(double)")


def whole_power(program: ParsedSource) -> Offers:
    """Makes an integer of `pow`, whose real number is printed as `1e+06`, or garbled by `%d`."""
    for call, _ in program.calls("pow") if not program.is_python else ():
        if call.parent.kind != "cast":
            yield 1, call.before(f"({program.dialect.wide})")


def array_size(program: ParsedSource) -> Offers:
    """Makes an array larger, or all those of one size."""
    sizes: dict[int, list[SyntaxNode]] = {}
    for part in program.all("number", "name"):
        is_size = program.place_of(part) == "size" or (
            part.parent.kind == "binary" and program.place_of(part.parent) == "size"
        )
        variable = program.variables.named(part) if is_size and part.kind == "name" else None
        number = variable.value if variable and variable.is_constant and variable.value else part
        if is_size and (value := whole_number(number)) and number not in sizes.get(value, []):
            sizes.setdefault(value, []).append(number)
    for value, parts in [*sizes.items()][:12]:
        is_square = any(b"][" in program.data[part.start - 2 : part.end + 2] for part in parts)
        larger = {value + 5: 1, value * 2 + 5 * (value % 10 == 0): 0.5, value * 10: 0.8}
        larger |= {
            limit + 5: 0.7 for limit in sorted(n for n in program.clues.numbers if n >= value)[:2]
        }
        if not is_square:
            larger[max(value * 100, 200_005)] = 0.4
        for size, weight in larger.items():
            if size <= (5_005 if is_square else 20_000_005):
                yield weight, *(respelled(program, part, size) for part in parts)
