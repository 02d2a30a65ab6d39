"""Turns a statement in HTML, Markdown or plain text into lines, and divides those into parts."""

import re
import unicodedata
from dataclasses import dataclass

_HTML = re.compile(r"</(?:p|li|pre|table|div|h\d)>")
_MARKDOWN = re.compile(r"(?m)`|\*\*\w|^#+ |^\|")
_BLOCKS = ("p", "li", "pre", "tr", "div", "br", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6")
_RAISED = "\u2070\xb9\xb2\xb3\u2074\u2075\u2076\u2077\u2078\u2079"
_SIGNS = str.maketrans(
    {"\u2264": "<=", "\u2266": "<=", "\u2265": ">=", "\u2260": "!=", "\u2212": "-"}
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u200b\u2060\ufeff", "")
    | dict.fromkeys("\xa0\u2005\u3000", " ")
    | dict(zip(_RAISED, "0123456789", strict=True))
)
# What each part's heading is. The first part is not read, and only ends the one before it.
_HEADINGS = {
    "": r"입출력 ?예.*설명|예제.*설명|.*테스트 ?케이스 (?:구성|제한).*|출력 형식"
    r"|Follow[- ]?up.*|Seen this.*",
    "limits": r".{0,12}제한 ?(?:사항|조건)|입력 형식|매개변수 설명|조건|Constraints?",
    "examples": r"입출력 ?예[제시]?|예제 입출력|예[제시] ?\d*|Example ?\d*",
    "story": r"문제(?: 설명)?|Description",
}
# Copying from the site's page drops the exponents' places: 10^5 comes out as 105.
_FLATTENED = re.compile(r"(?<![\d^.,])(10(?=[3-9]\b|1[0-8]\b)|2(?=3[12]\b|63\b))(\d+)\b(?![,.]\d)")
_BULLET = re.compile(r"^[-*\u2022] +")
_SENTENCE_END = re.compile(r"(?<=[a-z)\]]\.) +(?=[A-Z가-힣])|(?<=[다요]\.) *")


@dataclass(frozen=True)
class StatementParts:
    """The sentences of a statement, and the lines of its examples. A tab ends each table cell."""

    story: list[str]
    examples: list[str]
    limits: list[str]


def _text_of(markup: str) -> str:
    """Gives the text of some HTML, with a line for each block."""
    from bs4 import BeautifulSoup

    page = BeautifulSoup(markup, "html.parser")
    for tag in page.find_all(["script", "style"]):
        tag.decompose()
    for tag in page.find_all(["sup", "sub"]):
        text = tag.get_text().strip("\u200b ")
        raised = text if re.fullmatch(r"\w+", text) else f"({text})"
        is_ordinal = text in ("", "st", "nd", "rd", "th")
        tag.replace_with(text if is_ordinal else f"^{raised}" if tag.name == "sup" else f"_{text}")
    for row in page.find_all("tr"):
        cells = (each.get_text().replace("\n", " ").strip() for each in row.find_all(["td", "th"]))
        row.string = "".join(f"{cell}\t" for cell in cells)
    for item in page.find_all("li"):
        for wrapped in item.find_all(string=re.compile(r"\S\n\S"), recursive=False):
            wrapped.replace_with(wrapped.replace("\n", " "))
    for tag in page.find_all(_BLOCKS):
        tag.insert_before("\n")
        tag.insert_after("\n")
    return page.get_text()


def plain_text(saved: str, site: str) -> str:
    """Gives a statement's text, however it was saved, without any solutions that follow it."""
    text = re.split(r"(?m)^## Solutions?\s*$|^> 출처", unicodedata.normalize("NFC", saved))[0]
    if is_html := _HTML.search(text):
        text = _text_of(text)
    elif _MARKDOWN.search(text):
        from markdown_it import MarkdownIt

        text = _text_of(MarkdownIt("commonmark", {"breaks": True}).enable("table").render(text))
    text = re.sub(f"[{_RAISED}]+", r"^\g<0>", text)
    if site == "leetcode" and "^" not in text and not is_html:
        before, heading, limits = text.partition("Constraints")
        text = before + heading + _FLATTENED.sub(r"\1^\2", limits)
    return text.translate(_SIGNS)


def _sentences(lines: list[str]) -> list[str]:
    """Splits lines into sentences, without their bullets. Tables are left out."""
    bare = (_BULLET.sub("", line.strip()) for line in lines if "\t" not in line.strip())
    pieces = (piece for line in bare for piece in _SENTENCE_END.split(line))
    return [" ".join(piece.split()) for piece in pieces if piece.strip()]


def parts_of(text: str) -> StatementParts:
    """Divides a statement's text by its headings."""
    parts: dict[str, list[str]] = {name: [] for name in _HEADINGS}
    current = "story"
    for line in text.split("\n"):
        start = line.strip("#[]: \t")[:40]
        headed = [name for name, words in _HEADINGS.items() if re.fullmatch(words, start)]
        if headed:
            current = headed[0]
        elif line.strip():
            parts[current].append(line)
    return StatementParts(
        _sentences(parts["story"]), parts["examples"], _sentences(parts["limits"])
    )
