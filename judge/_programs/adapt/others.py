"""Python, JavaScript, Go and Rust. The first two have their files redirected as they run."""

import re
import textwrap
from collections.abc import Iterator

from judge._model.text import Msg
from judge._programs.adapt.attempts import STEM, Attempt, runtime_file
from judge._programs.adapt.lexing import calls, code_only, edit, replace_code
from judge._programs.languages import Language


def plain(language: Language, data: bytes, *notes: Msg, extension: str = "") -> Attempt:
    main = STEM + (extension or next(iter(language.extensions), ""))
    return Attempt(language, main, {main: data}, notes=notes)


def python_attempts(language: Language, text: str, errors: list[str]) -> Iterator[Attempt]:
    # The text is UTF-8 now, whatever its first lines declare.
    text = re.sub(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", text)
    yield plain(language, text.encode())
    if "TabError" in errors[-1] or "IndentationError" in errors[-1]:
        mended = textwrap.dedent(text.expandtabs(4))
        note = Msg(
            "Tabs or a margin in the indentation were evened out; the site would refuse them."
        )
        yield plain(language, mended.encode(), note)


def javascript_attempts(language: Language, text: str, errors: list[str]) -> Iterator[Attempt]:
    is_module = re.search(r"^[ \t]*import\s+[\w{*'\"]", code_only(text, "javascript"), re.MULTILINE)
    yield plain(language, text.encode(), extension=".mjs" if is_module else ".cjs")


def _with_paths_wrapped(text: str, family: str, pattern: str, wrapper: str, helper: str) -> str:
    changes = []
    for match, end in calls(code_only(text, family), pattern):
        changes += [(match.end(), match.end(), f"{wrapper}("), (end, end, ")")]
    return edit(text, changes) + "\n" + runtime_file(helper).decode() if changes else text


def go_attempts(language: Language, text: str, errors: list[str]) -> Iterator[Attempt]:
    text = replace_code(text, "go", r"^package\s+\w+", lambda _: "package main")
    pattern = r"\b(?:os\.Open|os\.ReadFile|ioutil\.ReadFile)\("
    yield plain(
        language, _with_paths_wrapped(text, "go", pattern, "banryeRead", "read.go").encode()
    )


def rust_attempts(language: Language, text: str, errors: list[str]) -> Iterator[Attempt]:
    pattern = r"(?:\bFile::open|\bfs::read|(?<![.\w])(?<!io::)read_to_string)\("
    yield plain(
        language,
        _with_paths_wrapped(text, "rust", pattern, "crate::banrye_read", "read.rs").encode(),
    )
