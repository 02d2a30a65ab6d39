"""Undoes what web pages, word processors and input methods leave in a source."""

import re
import unicodedata
from collections.abc import Iterator

from judge._files.decoding import decode, without_invisibles
from judge._model.text import Msg
from judge._programs.adapt.lexing import code_only, without_comments

# macOS's Korean input method leaves backspaces in some editors.
_CONTROLS = re.compile("[\0-\b\x0e-\x1a\x1c-\x1f\x7f]")
_ODD_BREAKS = re.compile("[\u0085\u2028\u2029]")
_JAMO = re.compile("[\u1100-\u11ff]+")
# A Shift JIS letter may end in the byte of a backslash, which would join two lines if misread.
_HALF_A_LETTER = re.compile(r"(?<=[^\0-\x7f])\\$", re.MULTILINE)
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2212\u20a9", "''\"\"--\\") | {
    0xFEE0 + code: code for code in range(0x21, 0x7F)
}
_ENTITIES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "#39": "'", "nbsp": " "}
_ENTITY = re.compile(f"&({'|'.join(_ENTITIES)});")
# Markdown's fences, and the credit that Tistory and Naver add to whatever is copied from them.
_FRAME = re.compile(
    r"^```[\w+#]*+[ \t]*+$|^[ \t]*+\[출처\].*|출처[ \t]*+:[ \t]*+https?://.*", re.MULTILINE
)

# Color Scripter, with which many blogs show code, signs it and may number its lines.
_SIGNATURE = re.compile(r"(?:Colored by Color Scripter\s*+|^|(?<=[\t};)]))cs\s*+\Z", re.MULTILINE)


def _without_scripter(text: str) -> str:
    """Removes Color Scripter's marks. In Python they compile, so they go before any attempt."""
    signature = _SIGNATURE.search(text)
    if not signature or re.search(r"\bcs\b", text[: signature.start()]):
        return text
    lines = text[: signature.start()].split("\n")
    for index, line in enumerate(lines):
        if line.strip() != str(index + 1):
            break
        lines[index] = ""
    return "\n".join(lines) + "\n"


def _visible(text: str) -> str:
    """Removes invisible and control characters."""
    # Among real line breaks an odd one is a stray, and must not end a comment or move a line.
    if len(_ODD_BREAKS.findall(text)) <= text.count("\n"):
        text = _ODD_BREAKS.sub(" ", text)
    return _CONTROLS.sub("", without_invisibles(text))


def _differ(one: str, other: str) -> bool:
    """Says whether two texts differ in more than spaces and line breaks."""
    return re.sub("[ \n]", "", one) != re.sub("[ \n]", "", other)


def _changes_code(adapted: str, text: str, kind: str) -> bool:
    """Says whether a repair touched anything outside comments and strings."""
    return adapted != text and _differ(code_only(adapted, kind), code_only(text, kind))


def source_text(data: bytes) -> str:
    """Decodes a source, and removes its invisible characters."""
    return _visible(decode(data).text)


def declared_as_utf8(text: str) -> str:
    """Corrects the `coding` line of Python text that is to be saved as UTF-8."""
    return re.sub(r"\A((?:.*\n)??[ \t\f]*+#.*?coding[:=][ \t]*+)[-\w.]+", r"\1utf-8", text)


def doubts_about_encoding(name: str, data: bytes, kind: str) -> tuple[Msg, ...]:
    """Warns of a source whose code, comments aside, holds text that may have been misread."""
    decoded = decode(data)
    if decoded.is_legacy and not without_comments(decoded.text, kind).isascii():
        return (decoded.doubt(name),)
    return ()


def versions(data: bytes, kind: str) -> Iterator[tuple[str, list[Msg]]]:
    """Yields the text with its notes, and then a bolder repair in case that does not compile."""
    decoded = decode(data)
    saved = _JAMO.sub(lambda run: unicodedata.normalize("NFC", run[0]), decoded.text)
    if decoded.is_legacy:
        saved = _HALF_A_LETTER.sub("", saved)
    text = _visible(saved)
    notes = []
    if decoded.encoding != "utf-8":
        notes.append(Msg("Read as {encoding}.", encoding=decoded.encoding_name))
    if text != saved and _differ(without_comments(text, kind), without_comments(saved, kind)):
        notes.append(
            Msg(
                "Invisible characters, as from a web page, were removed; on the site they can "
                "break the build or the output."
            )
        )
    note = Msg(
        "Curly quotes, dashes or markup from a web page were put right; the site would refuse them."
    )
    unsigned = _without_scripter(text)
    if _changes_code(unsigned, text, kind):
        text, notes = unsigned, [*notes, note]
    yield text, notes
    adapted = _ENTITY.sub(lambda entity: _ENTITIES[entity[1]], _FRAME.sub("", text))
    adapted = adapted.translate(_TYPOGRAPHY)
    if _changes_code(adapted, text, kind):
        yield adapted, notes if note in notes else [*notes, note]
