"""Adds to an attempt at a build the code that calls its function. No line of the source moves.

Each driver in runtime/ reads the arguments, makes the call, and ends with the line that
`outcomes.py` looks for: a mark, the milliseconds that went on its own work, and the result.
"""

import builtins
import json
import re
from dataclasses import replace
from importlib import import_module

from judge._model.errors import UsageError
from judge._model.problem import Calls, Shape
from judge._model.text import Msg
from judge._programs.adapt.attempts import Attempt, runtime_file
from judge._programs.adapt.lexing import code_only
from judge._programs.calls.lambdas import with_self_passed
from judge._programs.calls.signatures import READERS, Signature, entry_among, signatures_in
from judge._programs.program import CompileError

JAVA_DRIVER = "BanryeCall"
_NODES = (Shape.LINKED_LIST, Shape.TREE)
_KNOWN_TYPES = {
    *("List", "ArrayList", "LinkedList", "Optional", "None", "Sequence", "Tuple", "Set", "Union"),
    *("String", "Integer", "Long", "Double", "Float", "Boolean", "Character", "Short", "Byte"),
    *("Array", "Number", "Any", "Deque", *_NODES),
}
# Every name of these is there unasked. Of two that share a name, the later has it.
_PYTHON_MODULES = (
    *("string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math", "random"),
    *("statistics", "itertools", "functools", "operator", "io", "sys", "json", "typing"),
    "sortedcontainers",
)
_JAVA_PACKAGES = (
    *("util", "util.function", "util.stream", "util.regex", "util.concurrent"),
    *("util.concurrent.atomic", "math", "io"),
)
_JAVA_CLASSES = ("ListNode", "TreeNode", "Pair")


def _grammar(attempt: Attempt) -> str:
    """Names the grammar of an attempt, or raises UsageError if it cannot be called."""
    language = attempt.language
    grammar = "cpp" if language.is_cpp else language.family
    if grammar not in READERS:
        raise UsageError(
            Msg(
                "unsupported: a function in {language}. It can be in Python, Java, C++ or "
                "JavaScript.",
                language=language.name,
            )
        )
    return grammar


def _node_in(declared: str, shape: Shape) -> str:
    """Names the kind of node that a type is made of, if any. With no type, the statement says."""
    return next((node.value for node in _NODES if node in (declared or shape)), "")


def _in_place(entry: Signature, calls: Calls) -> str:
    """Says when the first argument is the answer: "always", "never", or "if nothing" comes back."""
    if entry.result in ("void", "None"):
        return "always"
    return "if nothing" if calls.may_work_in_place and not entry.result else "never"


def _plan(entry: Signature, calls: Calls) -> dict[str, object]:
    """Tells a script's driver what to call, and which values are made of nodes."""
    types = (*entry.types, *[""] * len(calls.shapes))
    nodes = [_node_in(kind, shape) for kind, shape in zip(types, calls.shapes, strict=False)]
    is_node_result = _node_in(entry.result, calls.result) or (not entry.result and any(nodes))
    return {
        "owner": entry.owner,
        "name": entry.name,
        "nodes": nodes,
        "in_place": _in_place(entry, calls),
        "nothing": "[]" if is_node_result else "null",
    }


def _python_imports(code: str) -> str:
    """Imports the names that a source uses of those that LeetCode has. All would take 60 ms."""
    words = set(re.findall(r"\w+", code)) - set(dir(builtins))
    lines = {}
    for module in _PYTHON_MODULES:
        imported = import_module(module)
        for name in words.intersection(getattr(imported, "__all__", dir(imported))):
            # typing's Counter and OrderedDict are only aliases.
            if not name.startswith("_") and not (module == "typing" and name in lines):
                lines[name] = f"from {module} import {name}\n"
    lines |= {name: f"import {name}\n" for name in words.intersection(_PYTHON_MODULES)}
    return "".join(sorted(lines.values()))


def _python(attempt: Attempt, code: str, entry: Signature | None, calls: Calls) -> Attempt:
    """Adds the modules that bootstrap.py looks for."""
    site = f"_PLAN = {_plan(entry, calls) if entry else None!r}\n"
    if calls.has_implicit_imports:
        site += "__import__('sys').setrecursionlimit(550_000)\n"
        site += "from _banrye_call import ListNode, TreeNode\n" + _python_imports(code)
    files = {"_banrye_call.py": runtime_file("call.py"), "_banrye_site.py": site.encode()}
    return replace(attempt, files={**attempt.files, **files})


def _javascript(attempt: Attempt, code: str, entry: Signature | None, calls: Calls) -> Attempt:
    """Ends the source with the call, which is a function that bootstrap.cjs loads."""
    if not entry:
        return attempt
    if calls.has_implicit_imports and re.search(r"(?<![\w$.])_\.\w+\(", code):
        raise UsageError(Msg("unsupported: {what}", what="lodash"))
    function = f"new {entry.owner}().{entry.name}" if entry.owner else entry.name
    plan = json.dumps(_plan(entry, calls))
    ending = f"\n;banryeCall((...banryeGiven) => {function}(...banryeGiven), {plan});\n"
    files = {
        attempt.main: attempt.files[attempt.main] + ending.encode(),
        "_banrye_call.cjs": runtime_file("call.cjs"),
    }
    if calls.has_implicit_imports:
        files["_banrye_site.cjs"] = runtime_file("queues.cjs")
    return replace(attempt, files={**attempt.files, **files})


def _java(attempt: Attempt, code: str, entry: Signature | None, calls: Calls) -> Attempt:
    """Adds a class that calls the method by reflection, and what LeetCode supplies."""
    source, package = attempt.files[attempt.main], re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    files = {}
    if calls.has_implicit_imports and not package:
        source = "".join(f"import java.{name}.*; " for name in _JAVA_PACKAGES).encode() + source
        for name in _JAVA_CLASSES:
            is_own = re.search(rf"\b(?:class|record)\s+{name}\b", code)
            if re.search(rf"\b{name}\b", code) and not is_own:
                files[f"{name}.java"] = runtime_file(f"{name}.java")
    if entry:
        owner = f"{package[1]}.{entry.owner}" if package else entry.owner
        driver = runtime_file(f"{JAVA_DRIVER}.java").decode()
        driver = driver.replace("@CLASS@", owner).replace("@METHOD@", entry.name)
        driver = driver.replace("@COUNT@", str(len(entry.types)))
        files[f"{JAVA_DRIVER}.java"] = driver.encode()
    return replace(
        attempt,
        files={**attempt.files, **files, attempt.main: source},
        sources=(*attempt.sources, *files),
    )


def _cpp_call(entry: Signature, calls: Calls) -> str:
    """Writes the call. The compiler deduces its types, which sees through typedefs and macros."""
    names = [f"BanryeType{number}" for number in range(len(entry.types))]
    declared = "".join(f", class {name}" for name in names)
    listed = ", ".join(names)
    given = ", ".join(names[: len(calls.parameters)])
    forms = [f"(*)({listed})"]
    function = address = entry.name
    if entry.owner:
        forms += [f"({entry.owner}::*)({listed}){suffix}" for suffix in ("", " const")]
        function, address = f"(new {entry.owner}())->{entry.name}", f"{entry.owner}::{entry.name}"
    shapes = "".join(
        f"template <class BanryeResult{declared}> "
        f"banrye::Types<BanryeResult, {given}> banrye_types(BanryeResult {form});\n"
        for form in forms
    )
    # It runs last of the globals' initializers, so that a `main` of the user's never does.
    return (
        f"{shapes}static int banrye_called = banrye::call(decltype(banrye_types(&{address}))(), "
        f"[](auto&... banrye_given) {{ return {function}(banrye_given...); }});\n"
    )


def _cpp(attempt: Attempt, code: str, entry: Signature | None, calls: Calls) -> Attempt:
    """Puts the driver before the source, out of reach of its macros, and the call after it."""
    flags, source = ["-include", "_banrye_call.h"], attempt.files[attempt.main]
    if calls.has_implicit_imports:
        source = with_self_passed(source)
        flags = ["-include", "bits/stdc++.h", *flags, "-DBANRYE_USES_STD"]
        for node in _NODES:
            if not re.search(rf"\b(?:struct|class)\s+{node}\s*\{{", code):
                flags.append(f"-DBANRYE_{node.name}")
    ending = _cpp_call(entry, calls) if entry else ""
    if not re.search(r"\bmain\s*\(", code):
        ending += "#undef int\nint main() {}\n"
    files = {
        attempt.main: source + b'\n\n#include "_banrye_end.h"\n',
        "_banrye_call.h": runtime_file("call.h"),
        "_banrye_end.h": ending.encode(),
    }
    return replace(attempt, files={**attempt.files, **files}, flags=(*flags, *attempt.flags))


_DRIVERS = {"python": _python, "javascript": _javascript, "java": _java, "cpp": _cpp}


def _entry_of(attempt: Attempt, calls: Calls) -> Signature | None:
    """Finds the function to call."""
    grammar = _grammar(attempt)
    return entry_among(signatures_in(attempt.files[attempt.main], grammar), grammar, calls)


def _refuse_other_types(entry: Signature, calls: Calls) -> None:
    """Raises UsageError if the function takes or gives a value that JSON does not stand for."""
    pairs = [*zip(entry.types, calls.shapes, strict=False), (entry.result, calls.result)]
    for declared, shape in pairs:
        is_unknown = set(re.findall(r"\b_?[A-Z]+[a-z]\w*", declared)) - _KNOWN_TYPES
        # A single number then stands for one node of another argument.
        is_one_node = shape is Shape.SINGLE and _node_in(declared, shape)
        if is_unknown or is_one_node:
            raise UsageError(Msg("unsupported: a function with the type {type}", type=declared))


def with_driver(attempt: Attempt, calls: Calls) -> Attempt:
    """Adds the driver. A source that has no function to call is still built, for its errors."""
    entry = _entry_of(attempt, calls)
    if entry:
        _refuse_other_types(entry, calls)
    code = code_only(attempt.files[attempt.main].decode(errors="replace"), attempt.language.family)
    return _DRIVERS[_grammar(attempt)](attempt, code, entry, calls)


def function_of(built: Attempt, calls: Calls) -> Signature:
    """Gives the function that a build calls, or raises CompileError if it has none."""
    if entry := _entry_of(built, calls):
        return entry
    names = list(calls.parameters)
    if calls.has_implicit_imports:
        raise CompileError(Msg("It has no class Solution with a method of ({names}).", names=names))
    raise CompileError(Msg("It has no function solution({names}).", names=names))
