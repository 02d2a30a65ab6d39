"""Reads a list of the characters, words or numbers that a value may be."""

import re

from judge._inputs.language.syntax import quoted

_QUOTED = re.compile(r"'([^']+|')'|\"([^\"]+)\"")
_RANGE = re.compile(
    r"['\"](\w)['\"] ?(?:-|~|to|through|부터) ?['\"](\w)['\"]"
    r"|\b([A-Za-z\d])(?:~|부터 | to | ?과 (?=\d 사이))([A-Za-z\d])(?![A-Za-z\d])"
)
# These take their words first, so that "lowercase letters" is not read as all letters.
_CLASSES = {
    r"lower[- ]?case|소문자": "a-z",
    r"upper[- ]?case|capital|대문자": "A-Z",
    r"digits?|숫자": "0-9",
    r"spaces?|공백": " ",
    r"binary": "01",
    r"printable|ASCII": " -~",
}
_ANY_LETTER = r"letters?|alphabets?|알파벳|영문자?|영어"
_BARE_LETTER = re.compile(
    r"(?<![\w'\"~])(?<!to )([A-Z\d#.*])(?=,| or| and|[와과로](?! \d 사이)| 또는|$)"
)


def _letters_in(text: str) -> tuple[str, str]:
    """Gives the characters that a text lists, as a description writes them, and its other words."""
    ranges = "".join("-".join(filter(None, found)) for found in _RANGE.findall(text))
    text = _RANGE.sub(" ", text.replace("대소문자", "대문자 소문자"))
    listed = "".join(single or double for single, double in _QUOTED.findall(text))
    text, classes = _QUOTED.sub(" ", text), ""
    for pattern, members in _CLASSES.items():
        text, count = re.subn(pattern, " ", text, flags=re.IGNORECASE)
        # "Digits from '2' to '9'" and "the capitals 'A' and 'E'" are only those.
        if count and not re.search(f"[{members}]", listed + ranges):
            classes += members
    text, count = re.subn(_ANY_LETTER, " ", text, flags=re.IGNORECASE)
    if count and not re.search("[a-zA-Z]", ranges + classes + listed):
        classes += "a-zA-Z"
    return ranges + classes + in_safe_order(listed), text


def in_safe_order(letters: str) -> str:
    """Gives some characters once each, with a dash last, where it makes no range."""
    return "".join(sorted(set(letters), key=lambda each: (each == "-", each)))


def listed_values(reference: str, text: str, is_text: bool) -> tuple[str | None, str]:
    """Gives the fact that a value is among those that a text lists, and the text's other words."""
    if not is_text:
        numbers = re.findall(r"(?<![\w^])-?\d+", text)
        fact = f"{reference} in ({', '.join(numbers)})" if len(numbers) > 1 else None
        return fact, re.sub(r"-?\d+", " ", text)
    words = [single or double for single, double in _QUOTED.findall(text)]
    if len(words) > 1 and any(len(word) > 1 for word in words):
        return f"{reference} in ({', '.join(map(quoted, words))})", _QUOTED.sub(" ", text)
    letters, rest = _letters_in(text if words else _BARE_LETTER.sub(r"'\1'", text.rstrip(". ")))
    return f"{reference} in {quoted(letters)}" if letters else None, rest
