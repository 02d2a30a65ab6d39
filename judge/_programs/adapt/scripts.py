"""Adapts Python and JavaScript. Their bootstraps redirect files as they run."""

import re
import sys
import textwrap
import warnings
from collections import Counter
from dataclasses import replace

from judge._model.problem import Site
from judge._model.text import Msg
from judge._programs.adapt.attempts import Attempt, Attempts, plain
from judge._programs.adapt.guards import insists_on_its_file
from judge._programs.adapt.lexing import code_only, edit, without_comments
from judge._programs.adapt.pasted import declared_as_utf8
from judge._programs.languages.table import Language
from judge._programs.own_files import OwnFiles

# In the standard library, but only on Windows or on a desktop.
_SELDOM_THERE = {"tkinter", "turtle", "turtledemo", "idlelib", "msvcrt", "winreg", "winsound"}
_SELDOM_THERE |= {"msilib", "nt", "curses", "lib2to3", "distutils"}
_ALWAYS_THERE = sys.stdlib_module_names - _SELDOM_THERE
_LONGEST_PARSED = 200_000
_JS_IMPORT = re.compile(
    r"^(?:(?:const|let|var)[ \t]*+([^=;\n]{1,200})=[ \t]*+require\(|import\b([^;\n]{1,200}?)from)"
    r"""[ \t]*+["']([^"'\n]++)["']\)?;?[ \t]*+$""",
    re.MULTILINE,
)
_IN_NODE = ("node:", "fs", "readline", "path", "os", "util", "process", "console", "assert")


def _attempt(language: Language, text: str, *notes: Msg, extension: str = "") -> Attempt:
    """Makes an attempt, and marks it for the bootstrap if it needs its file to seem to exist."""
    attempt = plain(language, text.encode(), *notes, extension=extension)
    if insists_on_its_file(code_only(text, language.family)) and "/dev/stdin" not in text:
        return replace(attempt, files={**attempt.files, "_banrye.insists": b""})
    return attempt


def _globals_in_use(text: str) -> set[str]:
    """Finds the global names that the source reads and never assigns, in any scope."""
    import symtable

    read, assigned = set(), set()
    scopes = [symtable.symtable(text, "source", "exec")]
    for scope in scopes:
        scopes += scope.get_children()
        for symbol in scope.get_symbols():
            if scope is scopes[0] or symbol.is_global():
                if symbol.is_referenced():
                    read.add(symbol.get_name())
                if symbol.is_assigned():
                    assigned.add(symbol.get_name())
    return read - assigned


def _unused_imports(text: str, own_modules: tuple[str, ...]) -> dict[int, list[str]]:
    """Lists the modules of unused imports, by line. Editors add them as a name is typed.

    A plain `import` of one of the program's own modules is taken to be there for its effect.
    """
    if "import" not in text or len(text) > _LONGEST_PARSED:
        return {}
    import ast

    try:
        with warnings.catch_warnings(action="ignore"):
            tree, used = ast.parse(text), _globals_in_use(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {}
    lines = text.split("\n")
    unused = {}
    for node in tree.body:
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        named = [alias.name for alias in node.names]
        packages = {name.partition(".")[0] for name in named}
        if isinstance(node, ast.Import) and not packages.isdisjoint(own_modules):
            continue
        modules = [node.module] if isinstance(node, ast.ImportFrom) and node.module else named
        names = {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
        is_alone = node.lineno == node.end_lineno and ";" not in lines[node.lineno - 1]
        if is_alone and "*" not in names and not names & used:
            unused[node.lineno] = modules
    return unused


def _without_imports(text: str, imports: dict[int, list[str]]) -> tuple[str, list[Msg]]:
    """Comments out the imports on the given lines. Returns the text, and a note of them."""
    lines = text.split("\n")
    for number in imports:
        lines[number - 1] = "# " + lines[number - 1]
    return "\n".join(lines), _dropped([name for names in imports.values() for name in names])


def _dropped(names: list[str]) -> list[Msg]:
    """Words the note for dropped imports, if there are any."""
    note = Msg("Dropped the unused import of {names}; the site may not have it.", names=names)
    return [note] if names else []


def python_attempts(
    language: Language, text: str, site: Site, own: OwnFiles | None = None
) -> Attempts:
    """Tries the source without unused imports that may fail, then with even indentation."""
    saved = declared_as_utf8(text)
    unused = _unused_imports(saved, own.beside if own else ())
    lines = saved.split("\n")
    stray = {
        line: modules
        for line, modules in unused.items()
        if not any(module.partition(".")[0] in _ALWAYS_THERE for module in modules)
    }
    text, notes = _without_imports(saved, stray)
    # Only the interpreter knows whether the others can be imported, so the build tries them.
    doubtful = "".join(f"{n} {lines[n - 1]}\n" for n in unused if n not in stray).encode()
    first = _attempt(language, text, *notes)
    message = yield replace(first, files={**first.files, "_banrye.unused": doubtful})
    if failed := re.findall(r"(?m)^unused import fails: (\d+)$", message):
        text, notes = _without_imports(saved, stray | {n: unused[n] for n in map(int, failed)})
        message = yield _attempt(language, text, *notes)
    if "TabError" in message or "IndentationError" in message:
        note = Msg(
            "Tabs or a margin in the indentation were evened out; the site would refuse them."
        )
        for adapted in dict.fromkeys(textwrap.dedent(text.expandtabs(size)) for size in (4, 8)):
            if adapted != text:
                yield _attempt(language, adapted, *notes, note)


def _unused_packages(text: str, code: str) -> list[re.Match[str]]:
    """Finds the lines that import a package that Node lacks and the source never uses."""
    words = Counter(re.findall(r"[\w$]+", without_comments(text, "javascript")))
    unused = []
    for match in _JS_IMPORT.finditer(text):
        in_line = Counter(re.findall(r"[\w$]+", match[0]))
        names = set(re.findall(r"[\w$]+(?![\w$]|\s*:)", match[1] or match[2])) - {"as"}
        is_code = code[match.start()] != " "
        is_built_in = match[3].startswith(_IN_NODE)
        if is_code and not is_built_in and all(words[name] == in_line[name] for name in names):
            unused.append(match)
    return unused


def javascript_attempts(language: Language, text: str, site: Site) -> Attempts:
    """Tries the source without unused packages, as CommonJS or as a module."""
    unused = _unused_packages(text, code_only(text, "javascript"))
    text = edit(text, [(*match.span(), "") for match in unused])
    code = code_only(text, "javascript")
    notes = _dropped([match[3] for match in unused])
    splits = re.finditer(r"""\.split\(\s*+((["'`])\\r\\n\2|/\\r\\n/)""", text)
    changes = [(*match.span(1), r"/\r?\n/") for match in splits if code[match.start()] == "."]
    note = Msg("It splits lines at \\r\\n, which was widened to \\n; the site's input has no \\r.")
    if changes:
        notes.append(note)
    is_module = re.search(r"^[ \t]*+(?:import\s*+[\w{*'\"]|export\s)", code, re.MULTILINE)
    widened = edit(text, changes)
    if not is_module:
        yield _attempt(language, widened, *notes, extension=".cjs")
    if is_module or "await" in code:  # only a module may await at its top level
        yield _attempt(language, widened, *notes, extension=".mjs")
