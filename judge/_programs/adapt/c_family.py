"""Adapts C and C++: the wrong extension, other compilers' habits, and input from a file."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace

from judge._model.problem import Site
from judge._model.text import Msg
from judge._programs.adapt import c_names, missing_returns, visual_studio
from judge._programs.adapt.attempts import STEM, Attempt, Attempts, runtime_file
from judge._programs.adapt.lexing import code_only
from judge._programs.adapt.pasted import source_text
from judge._programs.adapt.preprocessor import compiled_code
from judge._programs.languages.table import Language, languages
from judge._programs.own_files import OwnFiles

_OPENS_FILES = re.compile(
    r"\b_?(?:f|fre|fs)?open(?:64|at|_s)?\b|fstream\b|filebuf\b|\btmpfile\b|\bmko?stemp"
)
_WRAPPED = (
    *("fopen", "fopen64", "freopen", "freopen64", "open", "open64", "openat"),
    *("tmpfile", "mkstemp", "mkstemps", "mkostemp"),
)
_LOOKS_LIKE_CPP = re.compile(
    r"\busing\s++namespace\b|\w::\w|^[ \t]*+#[ \t]*+include[ \t]*+<(?:\w++|bits/stdc\+\+\.h)>",
    re.MULTILINE,
)
# -fpermissive also passes real mistakes, so it is given only for what Visual Studio takes.
_TOLERATED = re.compile(
    r"extra qualification|address of (?:temporary|rvalue)|jump to |with no type"
    r"|no arguments to .* that depend|point of instantiation|changes meaning"
)
_OLD_C = ("implicit-int", "implicit-function-declaration", "incompatible-pointer-types")
_MOST_REPAIRS = 6


@dataclass(frozen=True)
class _Draft:
    """A source with the repairs made so far."""

    language: Language
    text: str
    site: Site
    own_headers: tuple[str, ...] = ()  # as the source names them
    header_code: str = ""  # of those and all that they include
    misnamed: bool = False  # C++ in a .c file
    names: frozenset[str] = frozenset()  # to rename, because the library has them too
    lenient: bool = False  # with Visual Studio's headers and names
    permissive: bool = False  # with -fpermissive

    def code(self, text: str) -> str:
        """Blanks the parts of `text` that the compiler would not see as code."""
        flags = (*self.language.flags, *self.site.flags.get(self.language.id, ()))
        return compiled_code(text, flags, self.language.is_cpp)


def _notes(draft: _Draft, habits: list[str]) -> Iterator[Msg]:
    """Yields a note for each repair that the draft has had."""
    if draft.misnamed:
        yield Msg("This .c file is C++, and was built as C++. Submit it as C++.")
    if habits:
        yield Msg(
            "Visual Studio's {habits} had to be adapted; on the site that can stop the build "
            "or crash the program.",
            habits=habits,
        )
    elif draft.lenient or draft.permissive:
        yield Msg(
            "Built with the missing #include lines and looser rules that Visual Studio allows; "
            "the site's compiler would refuse it."
        )
    if draft.names:
        yield Msg(
            "Renamed {names}: the library here uses the same name, and the site's may too.",
            names=sorted(draft.names),
        )


def _attempt(draft: _Draft) -> Attempt:
    """Makes the files and flags that carry out a draft's repairs."""
    extension, is_cpp = draft.language.extension, draft.language.is_cpp
    code = draft.code(draft.text)
    text, habits = visual_studio.with_portable_spelling(draft.text, code, is_cpp)
    text = c_names.renamed(text, set(draft.names))
    files: dict[str, bytes] = {}
    sources: tuple[str, ...] = ()
    flags = []
    if draft.permissive:
        flags.append("-fpermissive")
    if draft.lenient:
        text, headers = visual_studio.with_portable_includes(text, draft.own_headers)
        has_windows_h = "windows.h" in map(str.lower, headers)
        files["_banrye.h"], supplied = visual_studio.header_for(
            draft.code(text), is_cpp, has_windows_h
        )
        habits += headers + supplied
        flags += ["-include", "_banrye.h", "-Uunix", "-Ulinux"]
        if not is_cpp:
            flags += ["-fgnu89-inline", *(f"-Wno-error={name}" for name in _OLD_C)]
    if sys.platform == "linux" and _OPENS_FILES.search(code + draft.header_code):
        sources = (f"_banrye{extension}",)
        files[sources[0]] = runtime_file("open_files.c")
        flags.append("-Wl," + ",".join(f"--wrap={name}" for name in _WRAPPED))
        if is_cpp:
            flags.append("-static-libstdc++")
    files[STEM + extension] = text.encode()
    notes = tuple(_notes(draft, habits))
    return Attempt(draft.language, STEM + extension, files, sources, tuple(flags), notes)


def _repaired(draft: _Draft, message: str) -> _Draft | None:
    """Chooses the next repair by what the compiler said of `draft`, or returns None."""
    names = c_names.reported_clashes(message) - draft.names
    if names:
        return replace(draft, names=draft.names | names)
    lax = [line for line in message.split("\n") if "error: " in line and "[-fpermissive]" in line]
    if lax and not draft.permissive and all(map(_TOLERATED.search, lax)):
        return replace(draft, permissive=True)
    if not draft.lenient:
        return replace(draft, lenient=True)
    return None


def attempts(language: Language, text: str, site: Site, own: OwnFiles | None = None) -> Attempts:
    """Tries the source as C and as C++ where each is likely, with more repairs each time."""
    own = own or OwnFiles()
    header_code = "\n".join(code_only(source_text(data), "c") for _, data in own.files)
    as_named = _Draft(language, text, site, (*own.beside, *own.from_libraries), header_code)
    as_cpp = replace(as_named, language=languages()["cpp"], misnamed=not as_named.language.is_cpp)
    code = as_named.code(text)
    starts = (
        [as_cpp] if as_named.language.is_cpp or _LOOKS_LIKE_CPP.search(code) else [as_named, as_cpp]
    )
    message = ""
    for start in starts:
        if start.misnamed and "multiple definition" in message:
            return  # it is C, and as C++ its function would only be renamed and never called
        draft = replace(start, names=frozenset(c_names.silent_clashes(code, start.language.is_cpp)))
        for _ in range(_MOST_REPAIRS):
            message = yield _attempt(draft)
            repaired = _repaired(draft, message)
            if not repaired:
                break
            draft = repaired


def with_returns(attempt: Attempt, warnings: str) -> Attempt | None:
    """Adds the returns that `warnings` say are missing. Returns None if there are none."""
    if not attempt.language.is_cpp or "-Wreturn-type" not in warnings:
        return None
    text, lines = missing_returns.with_returns(attempt.files[attempt.main].decode(), warnings)
    if not lines:
        return None
    note = Msg(
        "A function can end without returning a value (line {lines}), so a return was added; "
        "built with g++ -O2, as on the site, it may crash or loop there.",
        lines=[str(line) for line in lines],
    )
    files = {**attempt.files, attempt.main: text.encode()}
    return replace(attempt, files=files, notes=(*attempt.notes, note))
