"""Python and JavaScript. Their bootstraps redirect files as they run."""

import re
import sys
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import replace

from judge._model.text import Msg
from judge._programs.adapt.attempts import Attempt, plain
from judge._programs.adapt.guards import insists_on_its_file
from judge._programs.adapt.lexing import code_only, edit
from judge._programs.languages import Language

_IMPORT = re.compile(r"^(?:from|import)[ \t]++(\w+)", re.MULTILINE)
# In the standard library, but only on Windows or on a desktop.
_SELDOM_THERE = {"tkinter", "turtle", "turtledemo", "idlelib", "msvcrt", "winreg", "winsound"}
_SELDOM_THERE |= {"msilib", "nt", "curses", "lib2to3", "distutils"}
_LONGEST_PARSED = 200_000


def _attempt(language: Language, text: str, *notes: Msg, extension: str = "") -> Attempt:
    attempt = plain(language, text.encode(), *notes, extension=extension)
    if insists_on_its_file(code_only(text, language.family)) and "/dev/stdin" not in text:
        return replace(attempt, files={**attempt.files, "_banrye.insists": b""})
    return attempt


def _without_stray_imports(text: str) -> tuple[str, list[Msg]]:
    """An editor imports whatever module offers a name that is being typed."""
    absent = set(_IMPORT.findall(text)) - (sys.stdlib_module_names - _SELDOM_THERE)
    if not absent or len(text) > _LONGEST_PARSED:
        return text, []
    import ast

    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return text, []
    used: set[str] = set()
    bound: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            (used if isinstance(node.ctx, ast.Load) else bound).add(node.id)
        elif isinstance(node, ast.arg | ast.FunctionDef | ast.ClassDef):
            bound.add(node.arg if isinstance(node, ast.arg) else node.name)
    lines, dropped = text.split("\n"), []
    for node in tree.body:
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        named = [alias.name for alias in node.names]
        modules = [node.module or ""] if isinstance(node, ast.ImportFrom) else named
        names = {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
        is_alone = node.lineno == node.end_lineno and ";" not in lines[node.lineno - 1]
        is_absent = all(module.partition(".")[0] in absent for module in modules)
        if is_alone and is_absent and "*" not in names and not (names & used) - bound:
            lines[node.lineno - 1] = "# " + lines[node.lineno - 1]
            dropped += modules
    note = Msg("Dropped the unused import of {names}; the site may not have it.", names=dropped)
    return "\n".join(lines), [note] * bool(dropped)


def python_attempts(language: Language, text: str, errors: list[str]) -> Iterator[Attempt]:
    # The text is UTF-8 now, whatever its first lines declare.
    text = re.sub(r"\A((?:.*\n)??[ \t\f]*+#.*?coding[:=][ \t]*+)[-\w.]+", r"\1utf-8", text)
    text, notes = _without_stray_imports(text)
    yield _attempt(language, text, *notes)
    if "TabError" in errors[-1] or "IndentationError" in errors[-1]:
        note = Msg(
            "Tabs or a margin in the indentation were evened out; the site would refuse them."
        )
        for mended in dict.fromkeys(textwrap.dedent(text.expandtabs(size)) for size in (4, 8)):
            if mended != text:
                yield _attempt(language, mended, *notes, note)


def javascript_attempts(language: Language, text: str, errors: list[str]) -> Iterator[Attempt]:
    code = code_only(text, "javascript")
    splits = re.finditer(r"""\.split\(\s*+((["'`])\\r\\n\2|/\\r\\n/)""", text)
    changes = [(*match.span(1), r"/\r?\n/") for match in splits if code[match.start()] == "."]
    note = Msg("It splits lines at \\r\\n, which was widened to \\n; the site's input has no \\r.")
    is_module = re.search(r"^[ \t]*+(?:import\s*+[\w{*'\"]|export\s)", code, re.MULTILINE)
    extensions = [".mjs"] if is_module else [".cjs", *[".mjs"] * ("await" in code)]
    for extension in extensions:
        yield _attempt(language, edit(text, changes), *[note] * bool(changes), extension=extension)
