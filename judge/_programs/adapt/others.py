"""Go and Rust: each path is passed through a helper that is appended to the source."""

import re
from collections.abc import Iterator
from dataclasses import replace

from judge._model.text import Msg
from judge._programs.adapt.attempts import Attempt, plain, runtime_file
from judge._programs.adapt.lexing import code_only, edit, first_arguments
from judge._programs.languages import Language

_GO_CALLS = {
    r"\b(?:os\.Open|(?:os|ioutil)\.ReadFile)\(": "banryeRead(",
    r"\bos\.OpenFile\((?![^\n]{0,200}O_(?:CREATE|WRONLY))": "banryeRead(",
    r"\bos\.OpenFile\((?=[^\n]{0,200}O_(?:CREATE|WRONLY))": "banryeWrite(",
    r"\b(?:os\.Create|(?:os|ioutil)\.WriteFile)\(": "banryeWrite(",
}
_OPTIONS = r"\b(?:OpenOptions::new|File::options)\(\)"
_RUST_CALLS = {
    r"\b(?:File::open|fs::read|fs::read_to_string)\(": "crate::banrye_read(",
    r"(?<![.\w:])(?<!fn )read_to_string\((?!\s*+(?:std::)?(?:io::)?stdin)": "crate::banrye_read(",
    rf"{_OPTIONS}\s*+\.read\(true\)\s*+\.open\(": "crate::banrye_read(",
    rf"{_OPTIONS}[^;]{{0,200}}?\.create\(true\)[^;]{{0,200}}?\.open\(": "crate::banrye_write(",
    r"\b(?:File::create|fs::write)\(": "crate::banrye_write(",
}


def _wrapped_paths(code: str, calls: dict[str, str]) -> list[tuple[int, int, str]]:
    return [
        change
        for pattern, wrapper in calls.items()
        for match, end in first_arguments(code, pattern)
        for change in ((match.end(), match.end(), wrapper), (end, end, ")"))
    ]


def go_attempts(language: Language, text: str, errors: list[str]) -> Iterator[Attempt]:
    notes = []
    package = re.search(r"^package[ \t]++(\w+)", code_only(text, "go"), re.MULTILINE)
    if package and package[1] != "main":
        text = edit(text, [(*package.span(1), "main")])
        notes.append(Msg("The package is {name}; the site needs it to be main.", name=package[1]))
    if changes := _wrapped_paths(code_only(text, "go"), _GO_CALLS):
        attempt, helper = plain(language, edit(text, changes).encode(), *notes), "banrye_files.go"
        files = {**attempt.files, helper: runtime_file("files.go")}
        yield replace(attempt, files=files, sources=(helper,))
    else:
        yield plain(language, text.encode(), *notes)


def rust_attempts(language: Language, text: str, errors: list[str]) -> Iterator[Attempt]:
    code = code_only(text, "rust")
    changes = _wrapped_paths(code, _RUST_CALLS)
    changes += [(*m.span(), "crate::banrye_text(") for m in re.finditer(r"\binclude_str!\(", code)]
    if changes:
        yield plain(language, f"{edit(text, changes)}\n".encode() + runtime_file("files.rs"))
    yield plain(language, text.encode())
