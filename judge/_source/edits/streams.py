"""Proposes faster ways to read and print."""

import re

from judge._source.edit import Change
from judge._source.edits.layout import (
    as_one_offer,
    at_top,
    indent_of,
    inserted,
)
from judge._source.edits.parts import SyntaxNode
from judge._source.edits.program import Offers, ParsedSource
from judge._source.edits.variables import callee

_JAVA_READER = """static java.io.StreamTokenizer tokens = new java.io.StreamTokenizer(
        new java.io.BufferedReader(new java.io.InputStreamReader(System.in)));
static int nextInt() {
    try {
        tokens.nextToken();
    } catch (java.io.IOException error) {
        throw new RuntimeException(error);
    }
    return (int) tokens.nval;
}"""
_JAVA_WRITER = """static java.io.PrintWriter printer = new java.io.PrintWriter(
        new java.io.BufferedOutputStream(System.out));"""


def _main_body(program: ParsedSource) -> list[SyntaxNode]:
    """Lists the statements of `main`."""
    bodies = (each.child("body") for each in program.all("function"))
    return next((body.children for body in bodies if body and program.is_in_main(body)), [])


def _before_main(main_body: list[SyntaxNode], members: str) -> Change:
    """Gives the change that puts some members of a Java class before its `main`."""
    main = main_body[0].parent.parent
    return main.before(
        f"{members}\n\n".replace("\n", "\n" + indent_of(main)).replace(
            f"\n{indent_of(main)}\n", "\n\n"
        )
    )


def _python_streams(program: ParsedSource) -> Offers:
    """Reads through sys.stdin in place of input()."""
    calls = [call for call, _ in program.calls("input")]
    if not calls or re.search(rb"(?m)^\s*(?:input\s*=|def input\b)", program.data):
        return
    # The line break that readline keeps does no harm to int() or to split().
    is_harmless = r"(?:int|float)\(input\(\)\)|input\(\)\.(?:split|r?strip)\(\)"
    if len(re.findall(is_harmless, program.data.decode())) == len(calls):
        yield 1, at_top(program, "import sys", "input = sys.stdin.readline")
    else:
        yield (
            1,
            at_top(program, "import sys", 'input = lambda: sys.stdin.readline().rstrip("\\n")'),
        )


def _cpp_streams(program: ParsedSource) -> Offers:
    """Unties cin from cout and from C's streams, and prints a line break in place of endl."""
    body, data = _main_body(program), program.data
    std = "" if b"using namespace std" in data else "std::"
    endings = re.finditer(rb"<<\s*((?:std::)?endl)\b", data)
    changes = [Change(*found.span(1), "'\\n'") for found in endings]
    settings = []
    mixes_streams = re.search(rb"\b(?:scanf|printf|puts|getchar|putchar|f?gets)\s*\(", data)
    if b"sync_with_stdio" not in data and not mixes_streams:
        settings.append(f"{std}ios::sync_with_stdio(false);")
    if not re.search(rb"cin\s*\.\s*tie", data):
        settings.append(f"{std}cin.tie(nullptr);")
    if body and settings and re.search(rb"\bcin\b", data):
        changes += inserted(program, body[0], " ".join(settings), is_after=False)
    yield 1, *changes


def _java_streams(program: ParsedSource) -> Offers:
    """Buffers System.out, and reads whole numbers without a Scanner."""
    body, data = _main_body(program), program.data
    prints = [
        Change(*found.span(), "printer") for found in re.finditer(rb"System\.out(?=\.print)", data)
    ]
    if body and prints:
        flush = inserted(program, body[-1], "printer.flush();", is_after=body[-1].kind != "return")
        yield as_one_offer([_before_main(body, _JAVA_WRITER)], prints, flush)
    scanners = {each.name for each in program.variables.all if each.type == "Scanner"}
    uses = [call for call in program.all("call") if call.children[0].text in scanners]
    reads = [call for call in uses if callee(call).text != "close"]
    if body and reads and all(callee(call).text == "nextInt" for call in reads):
        opening = body[0].parent.parent.parent.tokens[0]
        indent = indent_of(body[0].parent.parent)
        reader = opening.after(("\n" + _JAVA_READER).replace("\n", "\n" + indent) + "\n")
        yield as_one_offer([reader], (call.becomes("nextInt()") for call in reads))


def fast_streams(program: ParsedSource) -> Offers:
    """Reads and prints in the quick way."""
    by_grammar = {"python": _python_streams, "cpp": _cpp_streams, "java": _java_streams}
    if program.grammar in by_grammar:
        yield from by_grammar[program.grammar](program)
