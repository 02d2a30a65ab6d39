"""Proposes edits of strings, characters and formats."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from judge._source.edit import Change
from judge._source.edits.parts import SyntaxNode
from judge._source.edits.program import Offers, ParsedSource
from judge._source.edits.variables import arguments_of, callee

CONVERSION = re.compile(r"%(?!%)([-+0*]*\d*)(\.\d*)?(I64|i64|ll|l|L|hh?)?([a-zA-Z])")
_PADDED = re.compile(r"((?:\s|\\[nt])*)(.*?)((?:\s|\\[nt]){0,9})", re.DOTALL)
_OPPOSITES = {"yes": "no", "no": "yes", "true": "false", "false": "true", "-1": "0", "0": "-1"}
_CONVERSIONS = {"long": "%lld", "int": "%d", "char": "%c", "char[]": "%s"}
_MOST_STRINGS = 150


def _strings(program: ParsedSource) -> Iterator[tuple[SyntaxNode, str]]:
    """Yields each short plain string, followed by what is between its quotes."""
    for part in program.all("string")[:_MOST_STRINGS]:
        quoted = re.fullmatch(r"""f?(["'])(?!\1\1)(.{0,120})\1""", part.text)
        if quoted and part.parent.kind != "preproc_include":
            yield part, quoted[2]


def _refilled(part: SyntaxNode, content: str) -> Change:
    """Gives the change of what is between a string's quotes."""
    return Change(part.start + 1 + part.text.startswith("f"), part.end - 1, content)


def _is_scanned(part: SyntaxNode) -> bool:
    """Says whether a string is the format of a `scanf`."""
    return "scanf" in part.parent.parent.text[:8]


def _cased_like(model: str, word: str) -> str:
    """Gives a word in the case of another."""
    return word.upper() if model.isupper() else word.title() if model.istitle() else word


def wording(program: ParsedSource) -> Offers:
    """Changes a string's words, to those of the answers or of another string.

    Where an answer has `Impossible`, `"Imposible\\n"` becomes `"Impossible\\n"`.
    """
    clues = program.clues
    strings = [
        (part, padded[1], padded[2], padded[3])
        for part, content in _strings(program)
        if not _is_scanned(part) and (padded := _PADDED.fullmatch(content))
    ]
    own = [*dict.fromkeys(words for _, _, words, _ in strings if words and "%" not in words)][:12]
    phrases = [text for text in clues.phrases if not re.search(r"""["\\%]""", text)]
    respellings: dict[SyntaxNode, Change] = {}
    for part, before, words, after in strings:
        others: dict[str, float] = {}
        if words and "%" not in words:
            others |= dict.fromkeys(own, 1 / len(own))
            others |= dict.fromkeys(clues.stock_answers, 0.3)
            others |= {words.upper(): 0.15, words.lower(): 0.1, words.capitalize(): 0.15}
            if words.lower() in _OPPOSITES:
                others[_cased_like(words, _OPPOSITES[words.lower()])] = 0.6
            if re.fullmatch(r"\d{1,9}", words):
                others |= {str(int(words) + 1): 0.4, str(int(words) - 1): 0.4}
        if words not in phrases and re.search("[A-Za-z]{2}", words):
            lowered = {text.lower(): text for text in phrases}
            for close in get_close_matches(words.lower(), lowered, 2, 0.6):
                if "%" not in words:
                    others[lowered[close]] = 1 if lowered[close] in own else 10
                if close == words.lower():
                    respellings[part] = _refilled(part, before + lowered[close] + after)
        for expected, printed in clues.differences:
            is_word = expected in phrases and (expected in clues.stock_answers or printed == words)
            if is_word and printed and printed in words and expected not in own:
                others.setdefault(words.replace(printed, expected), 3)
        for other, weight in others.items():
            is_valid = part.text[-1] not in other and not re.search(r"\\[^nt]", other)
            if other != words and is_valid:
                yield weight, _refilled(part, before + other + after)
    for restyle in (str.upper, str.capitalize):
        verdicts = [each for each in strings if each[2].lower() in ("yes", "no")]
        yield 0.5, *(_refilled(p, start + restyle(word) + end) for p, start, word, end in verdicts)
    if len(respellings) > 1:
        yield 20, *respellings.values()


def spacing(program: ParsedSource) -> Offers:
    """Adds or drops a space, a line end or a label in what is printed."""
    for part, content in _strings(program):
        if _is_scanned(part):
            if "%c" in content:
                yield 1, _refilled(part, re.sub(r"(?<! )%c", " %c", content))
            yield 0.2, _refilled(part, content.replace("\\n", "").strip())
        elif program.is_output(part) or not content.strip():
            stem = content.removesuffix("\\n").rstrip(" ")
            context = 1 if part.inside("for", "each", "while") else 0.4
            for other in (stem + "\\n", stem + " ", stem, content.lstrip(" ")):
                if other != content:
                    yield context * (1 if stem == content else 0.3), _refilled(part, other)
            yield 1, _refilled(part, re.sub(r"(%l*[dsf])(?=%)", r"\1 ", content))
            yield 0.2, _refilled(part, content.replace(" ", ""))
            yield 0.2, _refilled(part, content.replace("\\n", " "))
            yield 0.2, _refilled(part, content.replace(" ", "\\n"))
            if formats := [found[0] for found in CONVERSION.finditer(content)]:
                yield 1.5, _refilled(part, " ".join(formats) + content[len(stem) :])
    for call, arguments in program.calls("print", "println"):
        name = callee(call)
        if program.grammar == "java" and arguments:
            yield 1, name.becomes("print" if name.text == "println" else "println")
        elif program.is_python and len(arguments) == 1 and arguments[0].kind != "list_splat":
            is_list = program.type_of(arguments[0]).endswith("]")
            yield (2 if is_list else 0.2), arguments[0].before("*")


def formats(program: ParsedSource) -> Offers:
    """Changes a conversion's type, width or precision.

    So `%d` becomes `%lld` for a `long long`, and `%f` becomes `%.2f` if the answers are like 1.50.
    """
    decimals = program.clues.decimals
    for part, content in _strings(program):
        is_format = part.parent.kind == "arguments" and not program.dialect.is_java
        values = [v for v in arguments_of(part.parent.parent) if v.start > part.start]
        for number, found in enumerate(CONVERSION.finditer(content)):
            others: dict[str, float] = {}
            if is_format and number < len(values) and not program.is_python:
                value = values[number]
                is_address = value.text.startswith("&") and value.children
                rough = program.type_of(value.children[0] if is_address else value)
                if rough in _CONVERSIONS:
                    is_fitting = bool(found[3]) == (rough == "long") and found[4] != "f"
                    others[_CONVERSIONS[rough]] = 0.5 if is_fitting else 4
                if _is_scanned(part) and not is_address and rough in ("int", "long", "real"):
                    yield 20, value.before("&")
                elif is_address and program.is_output(value):
                    yield 20, Change(value.start, value.start + 1, "")
            if found[4] in "fg" and not _is_scanned(part):
                digits = {0: 0.2, 6: 0.3, 10: 1} | ({decimals: 3} if decimals else {})
                others |= {f"%.{n}{found[3] or ''}f": weight for n, weight in digits.items()}
            elif found[4] == "d" and not _is_scanned(part):
                others[f"%02{found[3] or ''}d"] = 0.1
            for other, weight in others.items():
                text = content[: found.start()] + other + content[found.end() :]
                yield weight, _refilled(part, text)
        if not _is_scanned(part):
            yield 0.3, _refilled(part, re.sub(r"%2?d", "%02d", content))
            yield 2, _refilled(part, re.sub(r"%[.\d]*(l?f)", rf"%.{decimals or 10}\1", content))
        yield 20, _refilled(part, re.sub(r"%(?:[il1]64d?|ll4d|[I1]{2}d)", "%lld", content))
        yield 1, _refilled(part, re.sub(r"(?<=:)\.\d+f", f".{decimals or 10}f", content))


def character(program: ParsedSource) -> Offers:
    """Changes a character, to another of the program or to its neighbour."""
    found = [part for part in program.all("char", "string") if len(part.text) == 3][:_MOST_STRINGS]
    own = [*dict.fromkeys(part.text[1] for part in found)][:12]
    for part in found:
        letter = part.text[1]
        others = dict.fromkeys(own, 1.5 / len(own))
        if letter.isascii() and letter.isalnum():
            others |= {chr(ord(letter) + step): 0.2 for step in (1, -1)}
            others |= {letter.swapcase(): 0.4}
        others |= {"0": {"O": 0.3}, "o": {"0": 0.3}, "O": {"0": 0.3}}.get(letter, {})
        for other, weight in others.items():
            if other not in "'\"\\":
                yield weight, _refilled(part, other)
