"""Finds a program's variables, with their scopes and rough types."""

import re
from collections import defaultdict
from dataclasses import dataclass

from judge._source.edits.dialects import COMPARISONS, CONJUNCTIONS
from judge._source.edits.parts import SyntaxNode

NUMERIC = ("int", "long", "real", "char", "?")
WHOLE = ("int", "long", "?")
_TYPE_WORDS = (
    ("long", r"long|Long|ll|LL|ull|ULL|lli|lint|i64|\w*int64\w*"),
    ("real", r"double|float|Double|Float|ld"),
    ("char", r"char|Character"),
    ("bool", r"bool|boolean|Boolean|_Bool"),
    ("int", r"int|short|unsigned|signed|size_t|byte|Integer|u?int32_t"),
    ("string", r"string|String"),
)
_RESULTS = {
    **dict.fromkeys(("len", "int", "ord", "strlen", "size", "length", "count", "nextInt"), "int"),
    **dict.fromkeys(("float", "sqrt", "pow", "nextDouble"), "real"),
    **dict.fromkeys(("input", "str", "join", "strip", "rstrip", "readLine"), "string"),
    **dict.fromkeys(("list", "sorted", "split"), "?[]"),
    **{name: name for name in ("set", "dict", "deque", "defaultdict", "Counter")},
    "charAt": "char",
    "parseInt": "int",
    **dict.fromkeys(("nextLong", "parseLong"), "long"),
    **dict.fromkeys(("abs", "llabs", "fabs", "min", "max", "gcd", "__gcd", "indexOf"), "?"),
}
_MEMBERS = {"length": "int", "first": "?", "second": "?", "MAX_VALUE": "?", "MIN_VALUE": "?"}
_ACCESSORS = ("get", "top", "front", "back", "peek", "poll", "pop", "at")  # of an element
_SCOPES = ("block", "for", "each", "function", "lambda", "class", "root")
_COMPREHENSIONS = ("list_comprehension", "generator_expression", "set_comprehension")
_PATTERNS = ("pattern_list", "tuple_pattern", "list_pattern", "parameters", "lambda_parameters")
_BINDINGS = "structured_binding_declarator"
_MOST_NAMES = 40


@dataclass(eq=False)
class SourceVariable:
    """A declared name. Its type is a word such as `int`, with `[]` for each level of an array."""

    name: str
    type: str
    place: SyntaxNode  # its name, where it is declared
    scope: SyntaxNode
    value: SyntaxNode | None = None
    declaration: SyntaxNode | None = None
    is_constant: bool = False


def type_named(text: str) -> str:
    """Gives the rough type for a type as it is written.

    So `const vector<vector<ll>>` is `long[][]`, and `set<int>` stays as it is.
    """
    text = re.sub(r"\b(?:std::|const\b)", "", text).strip()
    levels = text.count("[")
    while vector := re.fullmatch(r"vector\s*<(.*)>", text):
        text, levels = vector[1].strip(), levels + 1
    if "<" not in text:
        for name, words in _TYPE_WORDS:
            if re.search(rf"\b(?:{words})\b", text):
                return name + "[]" * levels
    return re.sub(r"[\s\[\]]", "", text) + "[]" * levels


def callee(call: SyntaxNode) -> SyntaxNode:
    """Gives the last name of what a call calls, as `max` is of `Math.max`."""
    name = call.child("name") or call.child("function") or call
    is_dotted = name.kind in ("member", "qualified_identifier") and name.children
    return name.children[-1] if is_dotted else name


def arguments_of(call: SyntaxNode) -> list[SyntaxNode]:
    """Lists a call's arguments."""
    arguments = call.child("arguments")
    return arguments.children if arguments and arguments.kind == "arguments" else []


def _is_static(member: SyntaxNode) -> bool:
    """Says whether a field or a method is static."""
    return b"static" in member.data[member.start : member.children[0].end]


class Variables:
    """The table of a program's variables."""

    def __init__(self, parts: list[SyntaxNode], grammar: str) -> None:
        self.all: list[SourceVariable] = []
        self._grammar = grammar
        self._named: dict[str, list[SourceVariable]] = defaultdict(list)
        self._scoped: dict[SyntaxNode, list[SourceVariable]] = defaultdict(list)
        self._types: dict[SyntaxNode, str] = {}
        # In a typed language, what is not known to be a number is left alone, lest it not compile.
        self._unknown = "?" if grammar == "python" else "unknown"
        self._results, self._members = dict(_RESULTS), dict(_MEMBERS)
        for part in parts:
            if part.kind == "function" and (result := part.child("type")):
                named = re.match(rb"\s*(\w+)\s*\(", part.data[result.end : result.end + 60])
                if named:
                    self._results[named[1].decode()] = type_named(result.text)
            if grammar == "python":
                self._bind(part)
            elif part.kind in ("declaration", "parameter", "each"):
                self._declare(part)
            elif part.kind == "define" and len(part.children) == 2:
                name, value = part.children
                if re.fullmatch(r"[\d\s()+*<-]+(//.*)?", value.text):
                    self._add(SourceVariable(name.text, "int", name, parts[0], value, None, True))
        self._types.clear()

    def _add(self, variable: SourceVariable) -> None:
        """Enters a variable in the table."""
        self.all.append(variable)
        self._named[variable.name].append(variable)
        self._scoped[variable.scope].append(variable)
        if variable.scope.kind == "class":
            self._members[variable.name] = variable.type

    def _declare(self, part: SyntaxNode) -> None:
        """Enters the variables of a declaration in C, C++ or Java.

        So `int n = 3, *p, g[9][9];` gives an `int`, an `int[]` and an `int[][]`.
        """
        written = part.child("type")
        scope = part if part.kind == "each" else part.inside(*_SCOPES)
        if not scope:
            return
        if not written:
            head = part.child("condition")
            names = (name for name in head.walk() if name.kind == "name") if head else iter(())
            if counter := next(names, None):  # of a loop that is a macro
                self._add(SourceVariable(counter.text, "int", counter, scope))
            return
        if part.kind == "parameter" and scope.kind not in ("function", "lambda"):
            return
        is_constant = bool(re.search(rb"const|final", part.data[part.start : written.start]))
        for name in [child for child in part.children if child.role in ("declarator", "name")]:
            rough, value = type_named(written.text), name.child("value")
            if bound := [each for each in name.walk() if each.parent.kind == _BINDINGS]:
                for each in bound:  # auto [x, y]
                    self._add(SourceVariable(each.text, "auto", each, scope, value, part))
                continue
            while name.children and name.kind != "function_declarator":
                is_array = name.kind in ("array_declarator", "pointer_declarator")
                dimensions = name.child("dimensions")
                rough += "[]" * (dimensions.text.count("[") if dimensions else is_array)
                name = name.child("declarator") or name.children[0]
            if rough in ("auto", "var") and value:
                rough = self.type_of(value).replace("?", "auto")
            if name.kind in ("name", "field_identifier"):
                self._add(SourceVariable(name.text, rough, name, scope, value, part, is_constant))

    def _bind(self, name: SyntaxNode) -> None:
        """Enters a Python name, if this is where its scope first gives it a value.

        So `a, b = 1, 2` gives two of the type `?`, and `s = input()` a `string`.
        """
        target = name
        while target.parent.kind in _PATTERNS:
            target = target.parent
        binder = target.parent
        is_bound = target.role == "left" and binder.kind in ("assign", "each", "for_in_clause")
        if name.kind != "name" or not (is_bound or target.role == "parameters"):
            return
        scope = name.inside("function", "lambda", *_COMPREHENSIONS) or [*name.ancestors()][-1]
        if any(other.scope is scope for other in self._named[name.text][-_MOST_NAMES:]):
            return
        value = binder.child("right") if binder.kind == "assign" and target is name else None
        rough = self.type_of(value) if value else "?"
        self._add(SourceVariable(name.text, rough, name, scope, value, binder))

    def _is_visible(self, variable: SourceVariable, at: SyntaxNode) -> bool:
        """Says whether a variable, whose scope holds some part, is declared in time for it."""
        if variable.scope.kind == "class" and variable.declaration:
            function = at.inside("function")
            return not (function and _is_static(function)) or _is_static(variable.declaration)
        if variable.scope.kind in _COMPREHENSIONS:
            return True
        if self._grammar == "python" and not variable.scope.above and at.inside("function"):
            return True
        return (variable.value or variable.place).end <= at.start or variable.place is at

    def named(self, name: SyntaxNode) -> SourceVariable | None:
        """Gives the variable that a name stands for."""
        for variable in reversed(self._named.get(name.text, [])[-_MOST_NAMES:]):
            if variable.scope.holds(name) and self._is_visible(variable, name):
                return variable
        return None

    def visible(self, at: SyntaxNode) -> list[SourceVariable]:
        """Lists the variables that code in the place of some part may use, innermost first."""
        found: dict[str, SourceVariable] = {}
        for scope in at.ancestors():
            for variable in self._scoped.get(scope, [])[:_MOST_NAMES]:
                if self._is_visible(variable, at):
                    found.setdefault(variable.name, variable)
        return list(found.values())[:_MOST_NAMES]

    def type_of(self, part: SyntaxNode) -> str:
        """Gives an expression's rough type, or `?`."""
        if part not in self._types:
            self._types[part] = self._inferred(part.bare)
        return self._types[part]

    def _inferred(self, part: SyntaxNode) -> str:
        """Works out an expression's rough type from those of its parts."""
        kind, children = part.kind, part.children
        if kind == "name":
            variable = self.named(part)
            return variable.type if variable else self._unknown
        if kind == "number":
            if re.search(r"^[\d]*[.eE]", part.text):
                return "real"
            return "long" if part.text[-1] in "lL" else "int"
        if kind in ("string", "char"):
            return kind
        if kind == "truth" or part.sign in (*COMPARISONS, *CONJUNCTIONS, "!", "not", "in"):
            return "bool"
        if kind in ("list", "list_comprehension"):
            return "?[]"
        if not children:
            return "?"
        if kind == "cast":
            return type_named(children[0].text)
        if kind == "index":
            whole = self.type_of(children[0])
            if children[-1].kind == "slice":
                return whole
            if whole == "string":
                return "string" if self._grammar == "python" else "char"
            if whole.endswith("[]"):
                return whole[:-2]
            return "?" if re.search(r"(?:int|long|ll)>$", whole) else self._unknown
        if kind == "call":
            if callee(part).text in ("min", "max", "abs") and len(arguments_of(part)) > 1:
                return self._widest(arguments_of(part))
            return self._result(part)
        if kind == "member":
            return self._members.get(children[-1].text, self._unknown)
        if kind in ("binary", "unary", "update"):
            return self._widest(children)
        return self.type_of(children[-1]) if kind in ("assign", "ternary") else self._unknown

    def _result(self, call: SyntaxNode) -> str:
        """Gives the type of what a call gives."""
        name, function = callee(call).text, call.children[0]
        if name in _ACCESSORS and self._grammar != "python":
            holder = self.type_of(function.children[0] if function.kind == "member" else function)
            if element := re.fullmatch(r"\w+<(?:\w+,)?(\w+)>|(\w+)\[\]", holder):
                return type_named(element[1] or element[2])
        return self._results.get(name, self._unknown)

    def _widest(self, operands: list[SyntaxNode]) -> str:
        """Gives the type of an operation on some operands."""
        types = [self.type_of(operand) for operand in operands]
        for rough in types:
            if rough not in (*NUMERIC, "bool"):
                return rough
        return next((rough for rough in ("real", "long", "?") if rough in types), "int")
