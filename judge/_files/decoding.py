"""Turns the bytes of a file into text, whatever editor saved it."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from judge._model.data import Data, chunks_of
from judge._model.text import Msg

_WIDE_UTFS = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_UTFS = ("utf-8", "utf-8-sig", *_WIDE_UTFS)
# Given a second legacy encoding to choose from, chardet often takes a few Korean words for it.
_ENCODINGS = (*_UTFS, "cp949")
# UTF-32's marks come first, since one of them starts with one of UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_CTRL_Z = "\x1a"  # ends a file that was typed on Windows
LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\n")
# These patterns are slow to compile and seldom needed, so that is left to their first use.
_ODD_SPACES = "[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000\u3164\uffa0]"
_ODD_BREAKS = "[\u0085\u2028\u2029]"
# These are removed, unless one is a whole literal, as in replace("<mark>", ""), or in an emoji.
_ZERO_WIDTH = (
    "[\0\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\ufffc]"
)
_EMOJI = "[\u2600-\u27bf\U0001f300-\U0001faff][\ufe0f\u200d]{1,2}"
_STRAY_ZERO_WIDTH = f"(([\"']){_ZERO_WIDTH}\\2|{_EMOJI})|{_ZERO_WIDTH}"


class Decoded(NamedTuple):
    """The text of a file, with LF line ends, and how it was saved: as `mark + body + stop`."""

    text: str
    encoding: str
    mark: bytes  # of byte order, if there is one
    body: bytes
    stop: bytes  # Ctrl-Z, if there is one

    @property
    def codec(self) -> str:
        """Names the codec of the body, which neither expects a mark nor writes one."""
        return _MARKS.get(self.mark, self.encoding)

    def encode(self, text: str) -> bytes:
        """Writes text as it would stand in the body."""
        return text.encode(self.codec, "replace")

    @property
    def is_legacy(self) -> bool:
        """Says whether it was read in an encoding that is not a UTF."""
        return self.encoding not in _UTFS

    @property
    def encoding_name(self) -> str:
        """Names the encoding as an editor's "Save as" does."""
        name = self.encoding.removesuffix("-le").removesuffix("-be")
        return name.replace("-sig", " BOM").upper()

    def doubt(self, file: str) -> Msg:
        """Says that the file may have been misread, and how to save it."""
        return Msg(
            "{file} is not UTF-8, and was read as {encoding}. That may be why it fails: save the "
            "file as UTF-8 and judge again.",
            file=file,
            encoding=self.encoding_name,
        )


def _is_plain_utf8(data: bytes) -> bool:
    """Says whether the bytes are already what the judge uses: UTF-8 with no mark and no NUL."""
    unmarked = data.decode("utf-8-sig", "ignore").encode()
    return unmarked == data and b"\0" not in data


def _encoding_of(data: bytes) -> str:
    """Asks chardet what the encoding is. Plain UTF-8 is not sent: chardet takes 0.1 s to load."""
    if _is_plain_utf8(data):
        return "utf-8"
    import chardet

    found = chardet.detect(
        data,
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
        max_bytes=len(data),
    )
    return found["encoding"] or "cp1252"  # in which almost any byte is a letter


def with_unix_line_ends(data: bytes) -> bytes:
    """Turns each kind of line end into LF."""
    return re.sub(rb"\r\r?\n|\r", b"\n", data) if b"\r" in data else data


def decode(data: bytes) -> Decoded:
    """Reads the bytes of a user's file as text."""
    encoding = _encoding_of(data)
    marks = (mark for mark in _MARKS if data.startswith(mark) and encoding in _UTFS)
    mark = next(marks, b"")
    codec = _MARKS.get(mark, encoding)
    body = data.removeprefix(mark)
    stop = _CTRL_Z.encode(codec) if body.endswith(_CTRL_Z.encode(codec)) else b""
    body = body.removesuffix(stop)
    text = with_unix_line_ends(body.decode(codec, "replace").encode()).decode()
    return Decoded(text, encoding, mark, body, stop)


def _after_mark(data: Data) -> Iterator[bytes]:
    """Yields the chunks of a long file, less any mark of UTF-8."""
    length = len(codecs.BOM_UTF8)
    yield from chunks_of(data, length if data[:length] == codecs.BOM_UTF8 else 0)


def pieces_need_cleaning(data: Data) -> bool | None:
    """Says whether `decode` would change a long ASCII file. Gives None for any other file."""
    is_changed = data[: len(codecs.BOM_UTF8)] == codecs.BOM_UTF8
    for chunk in _after_mark(data):
        if not chunk.isascii() or b"\0" in chunk:
            return None
        is_changed = is_changed or b"\r" in chunk
    return None if data[-1:] == _CTRL_Z.encode() else is_changed


def cleaned_pieces(data: Data) -> Iterator[bytes]:
    """Yields what `decode` would make of a long ASCII file, without holding all of it."""
    held = b""  # a CR may be half of a line end
    for chunk in _after_mark(data):
        text = held + chunk
        body = text.rstrip(b"\r")
        held = text[len(body) :]
        yield with_unix_line_ends(body)
    yield with_unix_line_ends(held)


def without_invisibles(text: str) -> str:
    """Undoes what web pages and word processors put in copied text."""
    if text.isascii():
        return text
    text = re.sub(_ODD_BREAKS, "\n", re.sub(_ODD_SPACES, " ", text))
    return re.sub(_STRAY_ZERO_WIDTH, lambda match: match[1] or "", text)


def typed_data(data: bytes) -> bytes:
    """Converts an input or an answer that a person saved to UTF-8.

    Invisible characters are removed unless it has other scripts or emoji, among which an odd space
    may be part of the data.
    """
    text = decode(data).text
    visible = without_invisibles(text)
    return (visible if visible.isascii() else text).encode()


def typed_text(data: bytes) -> str:
    """Gives the text of a settings file that a person saved, without invisible characters."""
    return without_invisibles(decode(data).text)
