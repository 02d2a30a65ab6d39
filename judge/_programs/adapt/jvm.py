"""Adapts Java and Kotlin: any class, any package, any form of main, and input from a file."""

import re
from dataclasses import replace

from judge._model.problem import Site
from judge._model.text import Msg
from judge._programs.adapt.attempts import MARK, Attempt, Attempts, plain, runtime_file
from judge._programs.adapt.guards import insists_on_its_file
from judge._programs.adapt.lexing import (
    Change,
    code_only,
    edit,
    first_arguments,
    line_starts,
    top_level,
    wrapped_argument,
)
from judge._programs.languages.table import Language

_MODIFIERS = r"(?:(?:final|abstract|strictfp|sealed)\s++){0,3}"
_PUBLIC = rf"\bpublic(?=\s++{_MODIFIERS}(?:class|@?interface|enum|record)\b)"
_TYPE = r"\b(?:class|interface|enum|record)\s++([\w$]+)"
_NEW = r"\bnew\s++(?:java\s*+\.\s*+(?:io|util)\s*+\.\s*+)?"
_READ = "readAllLines|readAllBytes|readString|lines|newBufferedReader|newInputStream|size"
_WRITE = "write|writeString|newBufferedWriter|newOutputStream"
_STREAM = r"(?!\s*+(?:new\b|System\b|(?:java\.io\.)?FileDescriptor\b))"
# What takes a path first, and the method of BanryeFiles that the path is passed through.
_JAVA_CALLS = {
    rf"{_NEW}(FileInputStream|FileReader|RandomAccessFile)\s*+\((?!\s*+FileDescriptor)": "read",
    rf"{_NEW}(FileOutputStream|FileWriter|PrintWriter|PrintStream)\s*+\({_STREAM}": "write",
    rf"{_NEW}(Scanner)\s*+\((?!\s*+System\b)": "scan",
    rf"\b(Files)\s*+\.\s*+(?:{_READ}|newByteChannel)\s*+\(": "read",
    r"\b(FileChannel)\s*+\.\s*+open\s*+\(": "read",
    rf"\b(Files)\s*+\.\s*+(?:{_WRITE})\s*+\(": "write",
    r"\b(Files)\s*+\.\s*+(?:exists|notExists|isRegularFile|isReadable)\s*+\(": "probe",
}
_KOTLIN_CALLS = {
    pattern.replace(_NEW, r"\b").replace(_STREAM, r"(?!\s*+(?:System\b|[A-Z]\w*+\())"): method
    for pattern, method in _JAVA_CALLS.items()
}
_KOTLIN_METHODS = {
    "readLines|readText|readBytes|bufferedReader|reader|inputStream|forEachLine|useLines": "Read",
    "writeText|appendText|writeBytes|bufferedWriter|printWriter|writer|outputStream": "Write",
    "exists|isFile|canRead": "Probe",
}
_RESOURCE = (
    r"(?<![\w.$])(?:(?:[\w.$]+\.class|(?:this\.)?getClass\(\))(?:\s*+\.getClassLoader\(\))?"
    r"|Thread\.currentThread\(\)\s*+\.getContextClassLoader\(\)|ClassLoader)"
    r"\s*+\.get(?:System)?Resource(AsStream)?\s*+\("
)
_NAMES_FILES = r"\b(?:File\w*|Paths?|RandomAccessFile|Print(?:Writer|Stream))\b"
_MAIN = r"((?:\b(?:public|private|protected|static|final)\s++){0,4})\bvoid\s++(main)\s*+\(\s*+(\))?"
_PREAMBLE = r"\b(?:package|import)\s[^;{]{0,500}+;"
_JAVA = ".java"  # javac takes no other, whatever the table says
_PAIR_IMPORTS = ("javafx.util.Pair", "javafx.util.*")
_COMPACT_IMPORTS = ("util", "util.function", "util.stream", "io", "nio.file", "math")


def _wrapped_paths(code: str, calls: dict[str, str]) -> list[Change]:
    """Passes each call's path through BanryeFiles, unless the class called is the user's own."""
    own = set(re.findall(_TYPE, code))
    if not re.search(r"\b(?:File|Paths?)\b", code):
        own.add("Scanner")  # it has nothing but streams and strings to scan
    changes = []
    for pattern, method in calls.items():
        for match, end in first_arguments(code, pattern):
            if match[1] not in own:
                changes += wrapped_argument(match.end(), end, f"BanryeFiles.{method}")
    return changes


def _with_helper(text: str, code: str, changes: list[Change], helper: str) -> str:
    """Makes the changes, if there are any, and appends the helper class that they call."""
    if not changes:
        return text
    insists = str(insists_on_its_file(code)).lower()
    return f"{edit(text, changes)}\n{runtime_file(helper).decode().replace('@INSISTS@', insists)}"


def _with_files_redirected(text: str) -> str:
    """Rewrites a Java source so that a file that it reads is the case."""
    code = code_only(text, "java")
    changes = _wrapped_paths(code, _JAVA_CALLS) if re.search(_NAMES_FILES, code) else []
    if "File" not in re.findall(_TYPE, code):
        changes += [
            (*m.span(), "BanryeFiles.file(") for m in re.finditer(rf"{_NEW}File\s*+\(", code)
        ]
    for match in re.finditer(_RESOURCE, code):
        changes.append((*match.span(), f"BanryeFiles.{'stream' if match[1] else 'resource'}("))
    return _with_helper(text, code, changes, "BanryeFiles.java")


def _with_classic_main(text: str) -> tuple[str, list[Msg]]:
    """Adds a classic main that calls one of Java 25's: not public, not static, or in no class."""
    code = code_only(text, "java")
    outside, mains = top_level(code), list(re.finditer(_MAIN, code))
    is_classic = any({"public", "static"} <= set(main[1].split()) and not main[3] for main in mains)
    if not mains or is_classic or re.search(r"\binterface\b[^{]{0,200}+\{\s*+static", code):
        return text, []
    main = mains[0]
    changes = []
    ending = ""
    owners = re.findall(_TYPE, outside[: main.start()])
    if outside[main.start(2)] != " ":  # it is in no class
        preamble = max((match.end() for match in re.finditer(_PREAMBLE, outside)), default=0)
        imports = "".join(f"import java.{name}.*; " for name in _COMPACT_IMPORTS)
        owners, ending = ["Main"], "\n}"
        changes.append((preamble, preamble, f" {imports}class Main {{ "))
    if not owners:
        return text, []
    receiver = "" if "static" in main[1] else f"new {owners[-1]}()."
    call = f"{receiver}main{MARK}({'' if main[3] else 'a'})"
    classic = f"public static void main(String[] a) throws Throwable {{ {call}; }} "
    changes += [(main.start(), main.start(), classic), (main.end(2), main.end(2), MARK)]
    note = Msg("Its main is not public static void main(String[]), which the site needs.")
    return edit(text, changes) + ending, [note]


def _without_failed_imports(text: str, message: str) -> tuple[str, list[str]]:
    """Drops the package and import lines that javac complained of, as an editor added them.

    Returns the text, and the names whose imports were dropped.
    """
    code, starts = code_only(text, "java"), line_starts(text)
    failed = [
        starts[int(line) - 1] + len(margin)
        for line, margin in re.findall(r":(\d+): error.*\n.*\n([ \t]*+)\^", message)
        if int(line) <= len(starts)
    ]
    changes = [
        (*match.span(), "")
        for match in re.finditer(_PREAMBLE, top_level(code))
        if any(match.start() <= at < match.end() for at in failed)
    ]
    names = [text[start:end].split()[-1][:-1] for start, end, _ in changes if text[start] == "i"]
    # Annotations such as an IDE's @NotNull go with their imports.
    simple = {name.rpartition(".")[2] for name in names}
    annotations = re.finditer(r"@([\w$]++)(?:\([^()]{0,200}+\))?", code)
    changes += [(*match.span(), "") for match in annotations if match[1] in simple]
    return edit(text, changes), names


def _dropped(names: list[str]) -> Msg:
    """Words the note for imports that were dropped."""
    return Msg(
        "Dropped the import of {names}, which the JDK here lacks; the site may refuse it.",
        names=names,
    )


def _fits_site(code: str, site: Site) -> bool:
    """Says whether a source has no package, and no public class but the one that the site wants."""
    outside = top_level(code)
    if not site.java_class or re.search(r"\bpackage\b", outside):
        return False
    other_public = rf"\bpublic\b(?!\s++class\s++{re.escape(site.java_class)}[\s{{])"
    return not re.search(other_public, outside)


def java_attempts(language: Language, text: str, site: Site) -> Attempts:
    """Tries the source with its files redirected, then repairs what javac complains of."""
    text, notes = _with_classic_main(text)
    whole, code = text, code_only(text, "java")
    # Without `public` a class may live in a file of any name. The JVM keeps `java` for itself.
    unwanted = re.finditer(rf"{_PUBLIC}|\bpackage\s++java\b[^;]{{0,500}}+;", top_level(code))
    text = edit(text, [(*match.span(), " " * len(match[0])) for match in unwanted])
    if re.search(r"\bIO\.(?:print|readln)", code) and "IO" not in re.findall(_TYPE, code):
        text += "\n" + runtime_file("IO.java").decode()
        notes.append(Msg("Java 25's IO class was supplied; the site would refuse it."))
    redirected = _with_files_redirected(text)
    if redirected == text and not notes and _fits_site(code, site):
        # This is what --strict builds, so one run of javac serves both ways of judging.
        name = f"{site.java_class}{_JAVA}"
        message = yield Attempt(language, name, {name: whole.encode()})
    else:
        message = yield plain(language, redirected.encode(), *notes, extension=_JAVA)
    for _ in range(2):  # javac looks at no import until the package line is right
        adapted, imports = _without_failed_imports(text, message)
        if adapted == text:
            break
        text = adapted
        if imports:
            notes.append(_dropped(imports))
        if any(name.startswith(_PAIR_IMPORTS) for name in imports) and "class Pair" not in code:
            text += "\n" + runtime_file("Pair.java").decode()
        redirected = _with_files_redirected(text)
        message = yield plain(language, redirected.encode(), *notes, extension=_JAVA)
    if re.search(r"as of release \d+, .*(?:keyword|restricted)|restricted identifier", message):
        older = Msg("Built as Java 8, since it uses a name that later versions reserve.")
        attempt = plain(language, redirected.encode(), *notes, older, extension=_JAVA)
        yield replace(attempt, flags=("-source", "8"))
    if redirected != text:  # so that a mistake is quoted as the user wrote it
        yield plain(language, text.encode(), *notes, extension=_JAVA)


def _with_labelled_loops(text: str) -> str:
    """Labels every loop, since before Kotlin 1.4 a break inside `when` has to name its own."""
    pattern = r"}[ \t]*+while\b|@\s*+\w+|\b(for|while|do)\b|\b(break|continue)\b(?!@)"
    found = list(re.finditer(pattern, code_only(text, "kotlin")))
    labels = [(m.start(), m.start(), f"loop{MARK}@ ") for m in found if m[1]]
    return edit(text, labels + [(m.end(), m.end(), f"@loop{MARK}") for m in found if m[2]])


def kotlin_attempts(language: Language, text: str, site: Site) -> Attempts:
    """Tries the source with its files redirected and then without, with labels if asked for."""
    code = code_only(text, "kotlin")
    changes = _wrapped_paths(code, _KOTLIN_CALLS) if re.search(_NAMES_FILES, code) else []
    if re.search(r"\b(?:File|Paths?)\b", code):
        for methods, use in _KOTLIN_METHODS.items():
            for match in re.finditer(rf"(\??\.)(?:{methods})\b", code):
                changes.append((match.start(), match.start(), f"{match[1]}banrye{use}()"))
    for version in dict.fromkeys([_with_helper(text, code, changes, "BanryeFiles.kt"), text]):
        message = yield plain(language, version.encode(), extension=".kt")
        if "are not allowed in 'when' statements" in message:
            yield plain(language, _with_labelled_loops(version).encode(), extension=".kt")
