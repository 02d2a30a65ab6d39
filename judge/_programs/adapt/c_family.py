"""C and C++: the wrong extension, other compilers' habits, and input from a file."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace

from judge._model.text import Msg
from judge._programs.adapt.attempts import STEM, Attempt, runtime_file
from judge._programs.adapt.lexing import code_only, edit
from judge._programs.languages import Language, languages

_OPENS_FILES = re.compile(r"\b_?(?:f|fre)?open(?:64|at|_s)?\b|fstream\b|\bfilebuf\b")
_WRAPPED = ("fopen", "fopen64", "freopen", "freopen64", "open", "open64")
_LOOKS_LIKE_CPP = re.compile(
    r"\busing\s+namespace\b|::|^[ \t]*#[ \t]*include[ \t]*<(?:\w+|bits/stdc\+\+\.h)>", re.MULTILINE
)
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*([<"])([^>"\n]+)[>"]', re.MULTILINE)
_WINDOWS_HEADERS = re.compile(
    r"(?:stdafx|pch|framework|targetver|conio|windows|tchar|io|intrin|crtdbg|process|direct"
    r"|sal|vld|corecrt\w*|vcruntime\w*|sdkddkver)\.h|x(?:string|utility|memory|functional)"
)
# Names that other libraries leave free, and that glibc, libstdc++ or the linker takes.
_TAKEN = (
    "y0|y1|yn|j0|j1|jn|index|rindex|link|read|write|pipe|time|clock|random|select|gamma|remove"
    "|visit|data|size|ssize|byte|end|begin|next|prev|count|move|left|right|rank|ref|hash|array"
    "|empty|sample|apply|any|distance|map|set|queue|stack|list|copy|min|max|minmax|find|search"
    "|fill|ws|dec|hex|fixed|div|exp|log|round|free|plus|minus|sync|access|_end|unix|linux|getline"
)
_CLASH = re.compile(
    rf"(?:reference to |conflicting types for |definition of |of )?[\u2018'](?:[^\u2019'\n]*[ *&])?({_TAKEN})"
    r"(?: ?\[[^\u2019'\n]*)?[\u2019'](?: is ambiguous| redeclared as different kind|;| *$)",
    re.MULTILINE,
)


def _attempt(language: Language, text: str, *notes: Msg) -> Attempt:
    extension = language.extensions[0]
    attempt = Attempt(language, STEM + extension, {STEM + extension: text.encode()}, notes=notes)
    if sys.platform != "linux" or not _OPENS_FILES.search(code_only(text, "c")):
        return attempt
    return replace(
        attempt,
        files={**attempt.files, f"_banrye{extension}": runtime_file("open_files.c")},
        sources=(f"_banrye{extension}",),
        flags=(
            "-Wl," + ",".join(f"--wrap={name}" for name in _WRAPPED),
            *(["-static-libstdc++"] if language.id == "cpp" else []),
        ),
    )


def _portable_includes(text: str) -> str:
    changes = []
    for match in _INCLUDE.finditer(text):
        header = match[2].strip().lower().replace("\\", "/")
        if _WINDOWS_HEADERS.fullmatch(header):
            changes.append((match.start(), match.end(), ""))
        elif match[1] == "<" or header.startswith("bits/"):
            header = re.sub(r"^(iostream|fstream|iomanip)\.h$", r"\1", header)
            changes.append((match.start(), match.end(), f"#include <{header}>"))
    return edit(text, changes)


def _with_void_main(text: str) -> str:
    """`void main` becomes a function that a real main calls, so that the exit status is 0."""
    match = re.search(r"\bvoid\s+((?:_t)?main)\s*\(\s*(void\s*)?(\))?", code_only(text, "c"))
    if not match:
        return text
    arguments = "" if match[3] else "argc, argv"
    renamed = edit(text, [(*match.span(1), "banrye_main")])
    return f"{renamed}\nint main(int argc, char **argv) {{ banrye_main({arguments}); return 0; }}\n"


def _lenient(language: Language, text: str, *notes: Msg) -> Attempt:
    note = Msg(
        "Built with Visual Studio's functions and headers supplied; the site's compiler would "
        "refuse it."
    )
    attempt = _attempt(language, _portable_includes(text), *notes, note)
    lax = ("-fpermissive",) if language.id == "cpp" else ("-Wno-error=implicit-int", "-fcommon")
    return replace(
        attempt,
        files={**attempt.files, "_banrye.h": runtime_file("visual_studio.h")},
        flags=(*attempt.flags, "-include", "_banrye.h", "-w", *lax),
    )


def _renamed(text: str, names: set[str]) -> str:
    """Renames the user's own `names`, leaving members, `std::` and header names alone."""
    pattern = rf"^[ \t]*#[ \t]*include.*|(?:std\s*::|\.|->)\s*\w+|\b({'|'.join(sorted(names))})\b"
    found = re.finditer(pattern, code_only(text, "c"), re.MULTILINE)
    return edit(text, [(*match.span(1), f"{match[1]}_own") for match in found if match[1]])


def attempts(language: Language, text: str, errors: list[str]) -> Iterator[Attempt]:
    """`errors` grows by the compiler's message each time that an attempt fails."""
    notes: list[Msg] = []
    portable = _with_void_main(re.sub(r"%(\d*)I64([diuxX])", r"%\1ll\2", text))
    if portable != text:
        notes.append(
            Msg("Visual Studio's void main or %I64d was rewritten; the site would not take it.")
        )
    as_cpp = Msg("This .c file is C++, and was built as C++. Submit it as C++.")
    if language.id == "c" and _LOOKS_LIKE_CPP.search(code_only(text, "c")):
        language = languages()["cpp"]
        notes.append(as_cpp)
    yield _attempt(language, portable, *notes)
    yield _lenient(language, portable, *notes)
    if names := set(
        _CLASH.findall("\n".join(line for e in errors for line in e.split("\n") if "error" in line))
    ):
        note = Msg(
            "Renamed {names}: the library here uses the same name, and the site's may too.",
            names=sorted(names),
        )
        yield _attempt(language, _renamed(portable, names), *notes, note)
        yield _lenient(language, _renamed(portable, names), *notes, note)
    if language.id == "c":
        yield _attempt(languages()["cpp"], portable, *notes, as_cpp)
        yield _lenient(languages()["cpp"], portable, *notes, as_cpp)
    elif re.search(
        r"\b(concept|requires|consteval|ranges|span|contains|numbers|popcount|ssize)\b|<=>", text
    ):
        newer = _attempt(language, portable, *notes, Msg("Built as C++20, since it is not C++17."))
        yield replace(newer, flags=(*newer.flags, "-std=gnu++20"))
