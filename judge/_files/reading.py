"""Reads users' files, whatever editor saved them."""

import codecs
import os
import re
import stat
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from judge._model.errors import UsageError, located
from judge._model.runs import MB
from judge._model.text import Msg

MAX_SOURCE_MB = 4
MAX_INPUT_MB = 64
MAX_YAML_MB = 1

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le", "UTF-32"),
    (codecs.BOM_UTF32_BE, "utf-32-be", "UTF-32"),
    (codecs.BOM_UTF16_LE, "utf-16-le", "UTF-16"),
    (codecs.BOM_UTF16_BE, "utf-16-be", "UTF-16"),
)
# Shift JIS and GBK come before the one-byte guess: their second byte may be a backslash.
_LEGACY = ("cp949", "cp932", "gbk", "cp1252")
_ODD_SPACES = re.compile("[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000\u3164\uffa0]")
_ODD_BREAKS = re.compile("[\u0085\u2028\u2029]")
# One that is a whole literal, as in text.replace("<mark>", ""), or part of an emoji, is meant.
_ZERO_WIDTH = (
    "[\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\ufffc]"
)
_EMOJI = "[\u2600-\u27bf\U0001f300-\U0001faff][\ufe0f\u200d]{1,2}"
_STRAY_ZERO_WIDTH = re.compile(f"(([\"']){_ZERO_WIDTH}\\2|{_EMOJI})|{_ZERO_WIDTH}")


def read_bytes(path: Path, limit_mb: int) -> bytes:
    try:
        with open(path, "rb") as file:
            return read_stream(file, path, limit_mb)
    except FileNotFoundError:
        raise UsageError(located(path, None, Msg("no such file"))) from None
    except IsADirectoryError:
        raise UsageError(located(path, None, Msg("this is a folder, not a file"))) from None
    except OSError as error:
        raise UsageError(located(path, None, error.strerror or str(error))) from None


def read_stream(file: BinaryIO, name: object, limit_mb: int) -> bytes:
    status = os.fstat(file.fileno())
    known = status.st_size if stat.S_ISREG(status.st_mode) else 0
    data = file.read((known or limit_mb * MB) + 1) if known <= limit_mb * MB else b""
    if max(known, len(data)) > limit_mb * MB:
        raise UsageError(located(name, None, Msg("larger than the limit of {mb} MB", mb=limit_mb)))
    return data


def decode(data: bytes) -> tuple[str, str | None]:
    """The text with LF line ends, and the name of its encoding unless that is plain UTF-8."""
    text, encoding = _decode(data)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\x1a"), encoding  # Ctrl-Z ends a file typed at a Windows prompt


def _decode(data: bytes) -> tuple[str, str | None]:
    for mark, codec, name in _MARKS:
        if data.startswith(mark):
            return data[len(mark) :].decode(codec, "replace"), name
    head = data[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) // 8 and len(data) % 2 == 0:
        return data.decode("utf-16-le" if odd > even else "utf-16-be", "replace"), "UTF-16"
    body = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return body.decode(), None if body == data else "UTF-8 BOM"
    # Line by line, because a file edited in two editors mixes encodings.
    lines = [_decode_line(line) for line in body.split(b"\n")]
    counts = Counter(codec for line, codec in lines if not line.isascii())
    encoding = next(codec for codec, _ in counts.most_common() if codec != "utf-8")
    if counts["utf-8"] * 2 < counts.total():  # a short line may pass for another by chance
        with suppress(UnicodeDecodeError):
            return body.decode(encoding), encoding.upper()
    return "\n".join(line for line, _ in lines), encoding.upper()


def _decode_line(line: bytes) -> tuple[str, str]:
    for codec in ("utf-8", *_LEGACY):
        with suppress(UnicodeDecodeError):
            return line.decode(codec), codec
    return line.decode("latin-1"), "latin-1"


def without_invisibles(text: str) -> str:
    """Undoes what web pages and word processors put in copied text."""
    if text.isascii():
        return text
    text = _ODD_BREAKS.sub("\n", _ODD_SPACES.sub(" ", text))
    return _STRAY_ZERO_WIDTH.sub(lambda match: match[1] or "", text)


def typed_answer(data: bytes) -> bytes:
    """Among other scripts or emoji, an odd space may be part of the answer."""
    text = decode(data)[0]
    return (plain if (plain := without_invisibles(text)).isascii() else text).encode()


def typed_text(data: bytes) -> str:
    return without_invisibles(decode(data)[0])
