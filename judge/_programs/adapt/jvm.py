"""Java and Kotlin: any class, any package, and input from a file."""

import re
from collections.abc import Iterator

from judge._model.text import Msg
from judge._programs.adapt.attempts import STEM, Attempt, runtime_file
from judge._programs.adapt.lexing import calls, code_only, edit, top_level
from judge._programs.languages import Language

_PUBLIC = r"\bpublic(?=\s+(?:(?:final|abstract|strictfp)\s+)*(?:class|interface|enum|record)\b)"
_OPENERS = "FileInputStream|FileReader|RandomAccessFile|File"
_WRITERS = "FileOutputStream|FileWriter|PrintWriter|PrintStream"
_FOREIGN = r"\b(?:package\s[^;{]*+|import\s++(?!(?:static\s+)?javax?\.)[^;{]*+);"


def _first_argument_end(code: str, start: int, end: int) -> int:
    depth = 0
    for bracket in re.compile(r"[(),]").finditer(code, start, min(end, start + 2000)):
        if bracket[0] == "," and not depth:
            return bracket.start()
        depth += {"(": 1, ")": -1, ",": 0}[bracket[0]]
    return end


def _with_files_redirected(text: str, family: str) -> str:
    """Passes each path through BanryeFiles, which decides when it runs what the path means."""
    code = code_only(text, family)
    new = r"\bnew\s+(?:java\.io\.)?" if family == "java" else r"\b"
    own = set(re.findall(r"\b(?:class|record)\s+(\w+)", code))
    changes = []

    def wrap(start: int, end: int, method: str) -> None:
        if code[start:end].strip():
            changes.extend([(start, start, f"BanryeFiles.{method}("), (end, end, ")")])

    for match, end in calls(code, rf"{new}({_OPENERS}|{_WRITERS})\s*\("):
        first_end = _first_argument_end(code, match.end(), end)
        is_text = code[match.end() : first_end].lstrip().startswith('"')
        if match[1] in own:
            continue
        if match[1] == "File":
            wrap(match.end(), end, "name")
        elif re.fullmatch(_OPENERS, match[1]):
            wrap(match.end(), first_end, "read")
        elif is_text or match[1].startswith("File"):
            wrap(match.end(), first_end, "write")
    for match, end in calls(code, r"\b(?:Paths\s*\.\s*get|Path\s*\.\s*of)\s*\("):
        wrap(match.end(), end, "name")
    holder = r"(?:[\w.$]+\.class|(?:this\.)?getClass\(\))(?:\s*\.getClassLoader\(\))?"
    for match, _ in calls(code, rf"(?<![\w.$]){holder}\s*\.getResourceAsStream\s*\("):
        changes.append((match.start(), match.end(), "BanryeFiles.stream("))
    return edit(text, changes)


def _java_attempt(language: Language, text: str, *notes: Msg) -> Attempt:
    # Without `public`, a class may live in a file of any name.
    outside = top_level(code_only(text, "java"))
    text = edit(text, [(*match.span(), " " * 6) for match in re.finditer(_PUBLIC, outside)])
    redirected = _with_files_redirected(text, "java")
    if redirected != text:
        redirected += "\n" + runtime_file("BanryeFiles.java").decode()
    return Attempt(language, f"{STEM}.java", {f"{STEM}.java": redirected.encode()}, notes=notes)


def java_attempts(language: Language, text: str, errors: list[str]) -> Iterator[Attempt]:
    if not re.search(r"\bpackage\s+java\s*[.;]", text):  # the JVM keeps that one for itself
        yield _java_attempt(language, text)
    foreign = list(re.finditer(_FOREIGN, top_level(code_only(text, "java"))))
    imports = any(match[0].startswith("import") for match in foreign)
    note = Msg("Imports from outside the JDK were dropped; the site would refuse them.")
    if foreign:
        yield _java_attempt(
            language, edit(text, [(*m.span(), "") for m in foreign]), *[note] * imports
        )


def kotlin_attempts(language: Language, text: str, errors: list[str]) -> Iterator[Attempt]:
    redirected = _with_files_redirected(text, "kotlin")
    if redirected != text:
        redirected += "\n" + runtime_file("BanryeFiles.kt").decode()
    yield Attempt(language, f"{STEM}.kt", {f"{STEM}.kt": redirected.encode()})
