"""Proposes the stock edits that make a right program quicker, smaller or able to go deeper."""

import re
from collections.abc import Iterator

from judge._source.edit import Change
from judge._source.edits.constants import respelled
from judge._source.edits.dialects import LOOPS
from judge._source.edits.layout import (
    as_one_offer,
    at_top,
    contents_of,
    indent_of,
    inserted,
    removed,
    starts_line,
)
from judge._source.edits.parts import SyntaxNode, whole_number
from judge._source.edits.program import Offers, ParsedSource
from judge._source.edits.variables import SourceVariable, arguments_of, callee

_PUSHES = ("push", "emplace", "append", "add", "offer", "push_back", "heappush", "put")
_POPS = r"\.(?:pop\w*|poll\w*|top|front|get|remove)\(|heappop\("
_COSTLY_CALLS = ("strlen", "sum", "min", "max", "sorted", "set", "list", "count", "index", "sqrt")
_RECURSION_LIMIT = "sys.setrecursionlimit(10**6)"


def _method_calls(
    program: ParsedSource, variable: SourceVariable, name: str
) -> Iterator[SyntaxNode]:
    """Yields the calls of one method of a variable."""
    for use in program.uses.get(variable, []):
        call = use.parent if program.grammar == "java" else use.parent.parent
        if call.kind == "call" and call.start == use.start and callee(call).text == name:
            yield call


def _as_container(value: SyntaxNode, container: str) -> Change:
    """Gives the change that makes a Python list another container."""
    replaceable = ("list", "sorted") if container == "set" else ("list",)
    if value.kind == "call" and value.children[0].text in replaceable:
        return value.children[0].becomes(container)
    return value.becomes(f"{container}({'' if value.compact == '[]' else value.text})")


def _as_containers(program: ParsedSource, name: str, container: str) -> list[Change]:
    """Gives the changes that make every value which a Python name is given another container."""
    values = (right for _, left, right in program.operations("=") if left.text == name)
    return [_as_container(value, container) for value in values]


def _java_class_changes(variable: SourceVariable, old: str, new: str) -> list[Change]:
    """Gives the changes that declare a Java variable as of another collection."""
    declaration = variable.declaration
    found = (
        re.finditer(rf"\b(?:{old})\b".encode(), declaration.text.encode()) if declaration else ()
    )
    start = declaration.start if declaration else 0
    is_imported = b"java.util.*" in variable.place.data
    name = new if is_imported else f"java.util.{new}"
    return [Change(start + each.start(), start + each.end(), name) for each in found]


def set_for_list(program: ParsedSource) -> Offers:
    """Keeps in a set the items of a list that is searched."""
    for variable, uses in program.uses.items():
        if program.grammar == "java" and any(_method_calls(program, variable, "contains")):
            yield 1, *_java_class_changes(variable, "ArrayList|LinkedList|List", "LinkedHashSet")
        is_searched = any(
            use.parent.kind == "binary"
            and "in" in use.parent.sign
            and use is use.parent.children[-1]
            for use in uses
        )
        if program.is_python and is_searched and variable.value and variable.type.endswith("[]"):
            adds = (
                callee(call).becomes("add") for call in _method_calls(program, variable, "append")
            )
            yield as_one_offer(_as_containers(program, variable.name, "set"), adds)


def deque_for_list(program: ParsedSource) -> Offers:
    """Keeps in a deque the items of a list that is changed at its front."""
    for variable in program.uses:
        changes = []
        for old, new in (("pop", "popleft"), ("insert", "appendleft"), ("remove", "")):
            for call in _method_calls(program, variable, old):
                first, *rest = [each.text for each in arguments_of(call)] or [""]
                if first == "0" and program.is_python == bool(new):
                    changes.append(call.becomes(f"{variable.name}.{new}({', '.join(rest)})"))
        if changes and program.is_python and variable.value:
            importing = at_top(program, "from collections import deque")
            yield as_one_offer(
                [importing], _as_containers(program, variable.name, "deque"), changes
            )
        elif changes and program.grammar == "java":
            yield 1, *_java_class_changes(variable, "ArrayList", "LinkedList")
        elif program.grammar == "cpp" and variable.declaration:
            front = f"{variable.name}.begin()"
            calls = (
                *_method_calls(program, variable, "erase"),
                *_method_calls(program, variable, "insert"),
            )
            start = variable.declaration.text.find("vector")
            if start >= 0 and any(arguments_of(call)[0].compact == front for call in calls):
                start += variable.declaration.start
                has_it = re.search(rb"bits/stdc|<deque>|<queue>", program.data)
                yield (
                    1,
                    Change(0, 0, "" if has_it else "#include <deque>\n"),
                    Change(start, start + 6, "deque"),
                )


def string_builder(program: ParsedSource) -> Offers:
    """Adds to a string in place, where each addition would copy it."""
    for variable, uses in program.uses.items() if not program.is_python else ():
        grown = re.compile(
            rf"{re.escape(variable.name)}\s*(\+=|=\s*{re.escape(variable.name)}\s*\+)\s*(.*)", re.S
        )
        additions = {
            use.parent: found for use in uses if (found := grown.fullmatch(use.parent.text))
        }
        if variable.type != "string" or not any(each.inside(*LOOPS) for each in additions):
            continue
        if program.grammar == "cpp":
            yield (
                1,
                *(part.becomes(f"{variable.name} += {it[2]}") for part, it in additions.items()),
            )
        elif (
            variable.value
            and variable.declaration
            and (written := variable.declaration.child("type"))
        ):
            changes = [
                written.becomes("StringBuilder"),
                variable.value.becomes(f"new StringBuilder({variable.value.text})"),
            ]
            changes += [
                part.becomes(f"{variable.name}.append({it[2]})") for part, it in additions.items()
            ]
            others = (use for use in uses if not any(part.holds(use) for part in additions))
            yield as_one_offer(changes, (use.after(".toString()") for use in others))


def reference_for_copy(program: ParsedSource) -> Offers:
    """Passes a container of C++ by reference."""
    changes = []
    for parameter in program.all("parameter") if program.grammar == "cpp" else ():
        is_container = re.match(
            r"(?:const\s+)?(?:std::)?(?:vector|string|\w*map|\w*set|deque|v\w{1,3})\b",
            parameter.text,
        )
        if is_container and parameter.children[-1].kind == "name":
            changes.append(parameter.children[-1].before("&"))
    yield from ((0.5, change) for change in changes)
    yield 1, *changes


def _changes_within(loop: SyntaxNode, name: str) -> bool:
    """Says whether a loop seems to give a variable a new value, or to change its length."""
    name = re.escape(name)
    after = r"[-+*/%]*=(?!=)|\+\+|--|\.(?:append|pop|push|remove|add|insert|sort)|in\b"
    return bool(re.search(rf"\b{name}\b\s*(?:{after})|(?:>>|\+\+|--)\s*{name}\b", loop.text))


def hoisted_call(program: ParsedSource) -> Offers:
    """Makes before a loop a call that gives the same on each round."""
    for call, _ in program.calls(*_COSTLY_CALLS):
        names = [
            each.text
            for each in call.walk()
            if each.kind == "name" and program.variables.named(each)
        ]
        function, outermost = call.inside("function"), None
        for loop in (each for each in call.ancestors() if each.kind in LOOPS):
            if loop.inside("function") is not function or any(
                _changes_within(loop, n) for n in names
            ):
                break
            outermost = loop
        is_iterated = (
            outermost
            and outermost.kind == "each"
            and (it := outermost.child("right"))
            and it.holds(call)
        )
        if (
            not (outermost and names)
            or is_iterated
            or program.is_reading(call)
            or not starts_line(outermost)
        ):
            continue
        name = f"{names[0]}_{callee(call).text}"
        written = {"python": "", "c": "int ", "cpp": "auto ", "java": "var "}[program.grammar]
        code = written + name + program.spaced("=") + call.text + program.dialect.end
        same = [each for each in outermost.walk() if each.kind == "call" and each.text == call.text]
        hoisted = inserted(program, outermost, code, is_after=False)
        yield as_one_offer(hoisted, (each.becomes(name) for each in same))


def _search_loops(program: ParsedSource) -> Iterator[SyntaxNode]:
    """Yields the loops that take from a queue and add to it."""
    for loop in program.all("while"):
        if re.search(_POPS, loop.text) and any(
            loop.holds(call) for call, _ in program.calls(*_PUSHES)
        ):
            yield loop


def _array_of(element: SyntaxNode) -> str:
    """Names the array of an element such as `seen[x][y]`."""
    return element.text.partition("[")[0].strip()


def marked_when_queued(program: ParsedSource) -> Offers:
    """Marks a cell when it is added to a queue, so that it cannot be added twice."""
    marks = {
        _array_of(left): right.text
        for _, left, right in program.operations("=")
        if left.kind == "index" and right.kind in ("number", "truth")
    }
    for loop in _search_loops(program):
        by_array: dict[str, list[Change]] = {}
        for call, _ in program.calls(*_PUSHES):
            statement = call.inside("statement")
            if not (statement and loop.holds(call)):
                continue
            tests = [each for each in program.tests if loop.holds(each) and each.end <= call.start]
            tests.sort(key=lambda each: each.start)  # so that the nearest is the one that counts
            indexed = (part for test in tests for part in test.walk() if part.kind == "index")
            elements = {_array_of(part): part for part in indexed if part.parent.kind != "index"}
            for array in elements.keys() & marks.keys():
                code = (
                    elements[array].text + program.spaced("=") + marks[array] + program.dialect.end
                )
                by_array.setdefault(array, []).extend(
                    inserted(program, statement, code, is_after=False)
                )
        for array, changes in sorted(by_array.items()):
            yield 1, *changes
            # A test of the mark on taking a cell out would now pass over every cell.
            for guard in contents_of(loop.children[-1]):
                if guard.kind == "if" and re.search(
                    rf"\b{array}\[[^;]*\bcontinue\b", guard.text, re.S
                ):
                    yield as_one_offer(changes, [removed(program, guard)])


def skipped_stale_entry(program: ParsedSource) -> Offers:
    """Passes over a heap's entry for a vertex that has since been reached more cheaply."""
    for loop in _search_loops(program):
        inner = next((each for each in contents_of(loop.children[-1]) if each.kind in LOOPS), None)
        if not inner:
            continue
        head = program.data[inner.start : inner.children[-1].start].decode()
        taken = [
            each.name
            for each in program.variables.all
            if loop.start < each.place.start < inner.start
        ]
        written = (left for _, left, _ in program.operations("=") if inner.holds(left))
        arrays = {_array_of(left) for left in written if left.kind == "index"}
        for vertex in (name for name in taken if f"[{name}]" in head or f"({name})" in head):
            for cost, array in ((c, a) for c in taken if c != vertex for a in sorted(arrays)):
                code = program.guard(cost + program.spaced(">") + f"{array}[{vertex}]")
                yield (
                    1,
                    *inserted(
                        program, inner, f"{code}continue{program.dialect.end}", is_after=False
                    ),
                )


def _recursive_functions(program: ParsedSource) -> Iterator[SyntaxNode]:
    """Yields the Python functions that call themselves."""
    for function in program.all("function") if program.is_python else ():
        if any(function.holds(call) for call, _ in program.calls(function.children[0].text)):
            yield function


def memoised(program: ParsedSource) -> Offers:
    """Has a recursive Python function remember its results."""
    for function in _recursive_functions(program):
        if re.search(r"\breturn\s+\S", function.text) and starts_line(function):
            decorator = function.before(f"@lru_cache(maxsize=None)\n{indent_of(function)}")
            importing = at_top(program, "from functools import lru_cache")
            deeper = at_top(program, "import sys", _RECURSION_LIMIT)
            for weight, top in ((1, importing.text), (0.5, importing.text + deeper.text)):
                if importing.start == decorator.start:  # two insertions at one place have no order
                    yield weight, function.before(top + decorator.text)
                else:
                    yield weight, Change(importing.start, importing.start, top), decorator


def recursion_limit(program: ParsedSource) -> Offers:
    """Raises Python's limit on the depth of calls."""
    calls = list(program.calls("setrecursionlimit"))
    yield from ((1, arguments[0].becomes("10**6")) for _, arguments in calls if arguments)
    if program.is_python and not calls and program.parts[0].children:
        yield 1, at_top(program, "import sys", _RECURSION_LIMIT)


def smaller_array(program: ParsedSource) -> Offers:
    """Brings an array's size down to a bound of the problem's."""
    for part in program.all("number"):
        size = whole_number(part) if program.place_of(part) == "size" else None
        bounds = sorted(
            (n for n in program.clues.numbers if size and 10 <= n < size * 0.9), reverse=True
        )
        yield from (
            (1 / (1 + rank), respelled(program, part, n + 5)) for rank, n in enumerate(bounds[:3])
        )
