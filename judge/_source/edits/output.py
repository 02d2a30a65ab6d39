"""Proposes edits of what is printed, and of the forms in which Python reads and prints."""

import re
from collections.abc import Iterator

from judge._source.edit import Change
from judge._source.edits.dialects import LOOPS, PRINTING
from judge._source.edits.layout import indent_of, inserted, starts_line
from judge._source.edits.parts import SyntaxNode
from judge._source.edits.program import Offers, ParsedSource
from judge._source.edits.variables import arguments_of, callee


def _missing_labels(program: ParsedSource) -> Iterator[tuple[str, str]]:
    """Yields what stands before and after the test's number, in a label that was not printed."""
    for _, expected, printed in program.hints.failures[:1]:
        wanted, given = expected.partition("\n")[0].rstrip(), printed.partition("\n")[0].rstrip()
        label = re.fullmatch(r'([^\d"{}%\\]+)1([^\d"{}%\\]+)', wanted.removesuffix(given))
        if label and given and wanted.endswith(given):
            yield label[1], label[2]


def _labelled(
    program: ParsedSource, statement: SyntaxNode, label: tuple[str, str], number: str
) -> Change | None:
    """Gives the change that has a statement print a label first."""
    before, after = label
    if cout := re.match(r"(?:std::)?cout\s*<<", statement.text):
        end = statement.start + cout.end()
        return Change(end, end, f' "{before}" << {number} << "{after}" <<')
    call = statement.children[0]
    arguments = arguments_of(call) if call.kind == "call" else []
    if not arguments:
        return None
    if program.is_python:
        return arguments[0].before(f'f"{before}{{{number}}}{after.removesuffix(" ")}", ')
    if callee(call).text == "printf" and arguments[0].kind == "string":
        return arguments[0].becomes(f'"{before}%d{after}{arguments[0].text[1:]}, {number}')
    number = f"({number})" if " " in number else number
    return arguments[0].becomes(f'"{before}" + {number} + "{after}" + {arguments[0].operand("*")}')


def label(program: ParsedSource) -> Offers:
    """Prints the label, such as `#1`, that each answer starts with."""
    for missing in _missing_labels(program):
        for statement in program.all("statement"):
            counters = [
                c for c, loops in program.counters.items() if any(n.holds(statement) for n in loops)
            ]
            if not (counters and re.search(PRINTING, statement.text)):
                continue
            name = min(counters, key=lambda counter: counter.place.start).name
            for number in (name, f"{name} + 1"):
                if change := _labelled(program, statement, missing, number):
                    yield 3, change


def stray_characters(program: ParsedSource) -> Offers:
    """Drops from a printed string what the output has beyond the answer's word."""
    for expected, printed in program.clues.differences:
        stray = printed.replace(expected, "", 1) if expected else ""
        if stray and stray != printed and not stray.isdigit():
            for part in program.all("string"):
                if program.is_output(part) and (place := part.text.rfind(stray)) > 0:
                    yield 3, part.becomes(part.text[:place] + part.text[place + len(stray) :])


def unprinted_result(program: ParsedSource) -> Offers:
    """Prints a Python value that is worked out and dropped, or calls an unused function."""
    statements = program.parts[0].children if program.is_python else []
    for statement in program.all("statement") if statements else ():
        value = statement.children[0]
        if value.kind in ("call", "name", "binary", "index") and not re.search(
            PRINTING, value.text
        ):
            yield (
                (3 if statement.end == statements[-1].end else 0.1),
                value.becomes(f"print({value.text})"),
            )
    for function in (each for each in statements if each.kind == "function"):
        name = function.children[0].text
        if function.children[1].text == "()" and not any(program.calls(name)):
            yield 3, statements[-1].after(f"\n\n\n{name}()")


def returned_call(program: ParsedSource) -> Offers:
    """Has C's `main` return 0, and not whatever its last call gave."""
    for part in program.all("return") if program.dialect.is_c else ():
        if part.children and part.children[0].kind == "call" and program.is_in_main(part):
            gap = "\n" + indent_of(part) if starts_line(part) else " "
            code = f"{part.children[0].text};{gap}return 0;"
            yield 3, part.becomes(code if part.parent.kind == "block" else f"{{ {code} }}")


def python_conversion(program: ParsedSource) -> Offers:
    """Adds what Python programs often leave out around a list, a line of input or a number."""
    if not program.is_python:
        return
    for _, arguments in program.calls("print"):
        for each in arguments:
            if each.kind in ("name", "index", "call") and program.type_of(each) not in (
                "int",
                "string",
            ):
                yield 1, each.before("*")
                yield 0.3, each.becomes(f"int({each.text})")
    for call, _ in program.calls("input", "readline"):
        if call.parent.kind != "member" and not call.parent.parent.text.startswith("int("):
            yield 1, call.becomes(f"int({call.text})")
            yield 1, call.after(".strip()")
            yield 0.3, call.after(".split()")
        if call.parent.kind == "list":
            yield 1, call.before("*")
        if (statement := call.inside("statement")) and not statement.inside(*LOOPS):
            yield 0.3, *inserted(program, statement, "input()", is_after=False)
    for call, arguments in program.calls("max", "min"):
        if len(arguments) == 1 and arguments[0].kind == "name":
            for default in ("0", "-1"):
                yield 1, Change(call.end - 1, call.end - 1, f"{program.comma}default={default}")
    for loop in program.all("each"):
        if (items := loop.child("right")) and items.kind == "name":
            yield 0.3, items.becomes(f"sorted({items.text})")
    yield from _numbers_for_words(program)


def _numbers_for_words(program: ParsedSource) -> Offers:
    """Makes numbers of words that were read, since as text "10" sorts before "9"."""
    for call, _ in program.calls("split"):
        if call.parent.kind == "assign":
            yield 0.7, call.becomes(f"list(map(int{program.comma}{call.text}))")
    for part in program.all("index"):
        if part.parent.kind in ("lambda", "list") or program.place_of(part) == "compared":
            yield (1 if part.inside("lambda") else 0.2), part.becomes(f"int({part.text})")
    for call, arguments in program.calls("sort", "sorted", "max", "min"):
        if "key" not in call.text and len(arguments) <= 1 and b"split" in program.data:
            gap = program.comma if arguments else ""
            yield 0.5, Change(call.end - 1, call.end - 1, f"{gap}key=int")
