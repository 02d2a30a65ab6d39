"""Rewrites a C, C++ or Java source to report each statement, and the variables that it names.

No line is moved. `x += a[i];` on line 7 becomes, in outline:

    step(7); x += a[i]; if (after(7)) { report(x); report(a); report(i); }
"""

import re
from collections.abc import Iterable, Iterator

from judge._source.edit import Change, applied
from judge._source.edits.dialects import LOOPS
from judge._source.edits.layout import can_finish
from judge._source.edits.parts import SyntaxNode
from judge._source.edits.program import ParsedSource
from judge._source.edits.variables import SourceVariable

_STEP, _AFTER, _CALL = range(3)  # as runtime/trace.c and BanryeTrace.java number them
_SEQUENCES = ("block", "case_statement", "switch_block_statement_group")
_SIMPLE = ("statement", "declaration")
_COMPOUND = ("if", *LOOPS)
_OTHERS = (
    *("return", "break", "continue", "goto_statement", "throw_statement", "labeled_statement"),
    *("switch_statement", "switch_expression", "try_statement"),
)
_BODIES = ("body", "consequence", "alternative")
_STRUCT = re.compile(r"(?s)(?:typedef\s+)?struct\s*(\w*)\s*\{.*\}\s*(\w*)")
_MOST_VARIABLES = 12


def name_of_function(function: SyntaxNode) -> str:
    """Gives the name that stands before a function's parameters."""
    head = function.data[function.start : (function.child("body") or function).start]
    found = re.search(rb"(\w+)\s*\(", head) if function.kind == "function" else None
    return found[1].decode() if found else "lambda"


class _Instrumenter:
    """Collects what is inserted into one source."""

    def __init__(self, program: ParsedSource) -> None:
        self._program, self._insertions = program, list[tuple[int, str]]()
        self._c_structs: dict[str, str] = {}  # each type's name, with the function that shows it
        self._named = {use: each for each, uses in program.uses.items() for use in uses}
        self._named |= {each.place: each for each in program.variables.all}

    def _variables(self, parts: Iterable[SyntaxNode], at: int) -> list[SourceVariable]:
        """Lists the variables that some code names, and that are in scope at an offset."""
        found: dict[str, SourceVariable] = {}
        for name in (each for part in parts for each in part.walk()):
            variable = self._named.get(name)
            if not variable or variable.is_constant:
                continue
            is_unset = name is variable.place and name.inside("declaration") and not variable.value
            is_unset = is_unset and (self._program.dialect.is_java or "(" not in name.parent.text)
            if not is_unset and variable.scope.start <= at < variable.scope.end:
                found[variable.name] = variable
                # A reference changes the array that it was taken from.
                if variable.value and variable.place.parent.kind == "reference_declarator":
                    found |= {each.name: each for each in self._variables([variable.value], at)}
        return list(found.values())[:_MOST_VARIABLES]

    def _c_value(self, variable: SourceVariable, access: str) -> str:
        """Writes C that shows a variable or a field, which may be an array or a struct."""
        part, rank = variable.place.parent, 0
        while part.kind == "array_declarator":
            part, rank = part.parent, rank + 1
        is_parameter = variable.declaration and variable.declaration.kind == "parameter"
        if part.kind == "pointer_declarator" or (rank and is_parameter):
            return 'banrye_put("?");'
        written = variable.declaration and variable.declaration.child("type")
        own = self._c_structs.get((written.child("name") or written).text) if written else None
        sizes = ", ".join(f"sizeof({access}{'[0]' * axes})" for axes in range(rank + 1))
        show = own or f"BANRYE_SHOWER({access}{'[0]' * rank})"
        return f"banrye_array(&{access}, {show}, (banrye_size[]){{{sizes}}}, {rank}, {rank});"

    def _report(self, variable: SourceVariable) -> str:
        """Writes the statement that reports a variable. A caret marks one that is not local."""
        name, grammar = variable.name, self._program.grammar
        label = f'"{"^" if variable.scope.kind in ("root", "class") else ""}{name}"'
        if grammar == "java":
            return f"banrye.BanryeTrace.value({label}, {name});"
        is_of_any_length = variable.place.parent.kind == "array_declarator" and any(
            (size := self._named.get(each)) and not size.is_constant and size is not variable
            for each in [*variable.place.ancestors()][max(variable.type.count("[") - 1, 0)].walk()
        )
        if grammar == "cpp" and not is_of_any_length:
            return f"banrye_trace::report({label}, {name});"
        if grammar == "cpp":  # no template takes such an array, so it is shown by its first element
            return self._cpp_array_of_any_length(variable, label)
        return f"banrye_begin({label}); {self._c_value(variable, name)} banrye_end();"

    def _cpp_array_of_any_length(self, variable: SourceVariable, label: str) -> str:
        """Writes C++ that reports an array whose length is a variable's."""
        rank = sum(each.kind == "array_declarator" for each in variable.place.ancestors())
        elements = [variable.name + "[0]" * axes for axes in range(rank + 1)]
        sizes = ", ".join(f"sizeof({each})" for each in elements)
        show = "[](const void *at) { banrye_trace::show(*(const banrye_element *)at); }"
        return (
            f"{{ typedef std::decay<decltype({elements[-1]})>::type banrye_element; "
            f"std::size_t banrye_sizes[] = {{{sizes}}}; banrye_begin({label}); "
            f"banrye_array({variable.name}, {show}, banrye_sizes, {rank}, {rank}); banrye_end(); }}"
        )

    def _event(
        self, kind: int, part: SyntaxNode, variables: Iterable[SourceVariable] = (), name: str = ""
    ) -> str:
        """Writes the statement that reports an event on the line where a part starts."""
        line = self._program.syntax.line_at(part.start)
        call = "banrye.BanryeTrace.at" if self._program.dialect.is_java else "BANRYE_AT"
        reports = " ".join(map(self._report, variables))
        return f' if ({call}({kind}, {line}, "{name}")) {{ {reports} }} '

    def _body(self, owner: SyntaxNode, body: SyntaxNode) -> None:
        """Instruments the body of a branch or a loop, which gains braces if it has none."""
        if body.kind == "else_clause":
            body = body.children[-1]
        header = [each for each in owner.children if each.role not in _BODIES]
        opening = self._event(_AFTER, owner, self._variables(header, body.start))
        opening = "" if owner.kind == "do" or body.role == "alternative" else opening
        # A loop goes back to its head, where its counter is stepped and its test is made.
        closing = self._event(_STEP, owner) if owner.kind in LOOPS and can_finish(body) else ""
        self._insertions.append((body.start, "{" + opening))
        self._statement(body)
        self._insertions.append((body.end, closing + "}"))

    def _statement(self, part: SyntaxNode) -> None:
        """Instruments a statement that stands where several may."""
        if part.kind in (*_SIMPLE, *_COMPOUND, *_OTHERS):
            self._insertions.append((part.start, self._event(_STEP, part)))
        self._within(part)
        if part.kind in _SIMPLE and part.text.endswith(";"):
            self._insertions.append(
                (part.end, self._event(_AFTER, part, self._variables([part], part.end)))
            )

    def _function(self, function: SyntaxNode, body: SyntaxNode) -> None:
        """Reports a call with its arguments, and instruments the function's statements."""
        given = [each for each in self._program.variables.all if each.scope is function]
        event = self._event(_CALL, function, given, name_of_function(function))
        first = body.children[0] if body.children else None
        is_chained = first and first.kind == "explicit_constructor_invocation"
        self._insertions.append((first.end if first and is_chained else body.start + 1, event))
        self._within(body)

    def _within(self, part: SyntaxNode) -> None:
        """Instruments the statements that are inside a part."""
        body = part.child("body")
        if part.kind in ("function", "lambda") and body and body.kind == "block":
            if b"constexpr" not in part.data[part.start : body.start]:
                self._function(part, body)
            return
        for child in part.children:
            if part.kind in _COMPOUND and child.role in _BODIES:
                self._body(part, child)
            elif part.kind in _SEQUENCES and part.inside("function", "lambda"):
                self._statement(child)
            else:
                self._within(child)

    def _struct_showers(self) -> Iterator[tuple[int, str]]:
        """Yields, for each plain struct, a function to put after it that shows its fields."""
        is_cpp, data = self._program.grammar == "cpp", self._program.data
        for struct in self._program.all("struct_specifier"):
            whole = struct.parent if struct.parent.kind == "type_definition" else struct
            body, found = struct.child("body"), _STRUCT.match(whole.text)
            is_at_top = whole.parent.kind == "root" or whole.parent.parent.kind == "root"
            if (
                not (body and found and is_at_top and any(found.groups()))
                or re.search(r"\b(?:private|protected)\b", body.text)
                or whole.parent.kind == "template_declaration"
            ):
                continue
            name = found[2] or (found[1] if is_cpp else f"struct {found[1]}")
            fields = [each for each in self._program.variables.all if each.scope is body]
            shown = [
                f'banrye_put("{", " if place else ""}{each.name}: "); '
                + (
                    f"banrye_trace::show(at->{each.name});"
                    if is_cpp
                    else self._c_value(each, f"at->{each.name}")
                )
                for place, each in enumerate(fields)
            ]
            head = f"inline void banrye_fields(const {name} *at) {{"
            if not is_cpp:
                shower = f"banrye_show_{struct.start}"
                self._c_structs |= dict.fromkeys(filter(None, found.groups()), shower)
                head = f"static void {shower}(const void *given) {{ const {name} *at = given;"
            end = data.index(b";", whole.end - 1) + 1
            yield end, f' {head} banrye_put("{{"); {" ".join(shown)} banrye_put("}}"); }}'

    def text(self) -> bytes:
        """Gives the source with everything inserted."""
        self._insertions += list(self._struct_showers())
        self._within(self._program.parts[0])
        in_order = sorted(self._insertions, key=lambda insertion: insertion[0])
        return applied(self._program.data, (Change(at, at, text) for at, text in in_order))


def traced_source(program: ParsedSource) -> bytes:
    """Gives the source of a program that reports its own steps."""
    return _Instrumenter(program).text()
