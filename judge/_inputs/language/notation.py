"""Parses one line of a description into expressions whose names are not yet looked up.

It takes numbers and signs as a statement writes them. Nothing in a line is run as code.
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import NoReturn

from judge._inputs.language.model import MOST_DIGITS, Expr
from judge._model.errors import InputError
from judge._model.text import Msg, clip

_MOST_DEPTH = 30
_SPELLINGS = {
    r"\\leq?(?:slant)?(?![a-z])|[\u2264\u2266\u2a7d]|=<": "<=",
    r"\\geq?(?:slant)?(?![a-z])|[\u2265\u2267\u2a7e]": ">=",
    r"\\neq?(?![a-z])|\u2260": "!=",
    r"\\lt(?![a-z])": "<",
    r"\\gt(?![a-z])": ">",
    r"\\times|\\cdot(?!s)|[\u00d7\u00b7\u22c5\u2217]": "*",
    r"\\[cl]?dots|[\u2026\u22ef]": " ... ",
    r"[\u2212\u2013]": "-",
    r"\*\*": "^",
    r"&&": " and ",
    r"\|\|": " or ",
    r"\u2208": " in ",
    r"\\,|\{,\}": ",",
    r"\$": "",
    r"(?<![<>=!])=(?!=)": "==",
    r"[\u1d62\u2c7c]+": "_i",
}
_SUPERSCRIPTS = "\u2070\u00b9\u00b2\u00b3\u2074\u2075\u2076\u2077\u2078\u2079"
_USUAL_WIDTH = {
    **{0xFEE0 + code: chr(code) for code in range(0x21, 0x7F) if chr(code) not in "\"'#"},
    **dict.fromkeys((0x200B, 0x2060, 0xFEFF), ""),  # which cannot be seen
}
_PART = re.compile(
    r"""(["\u201c\u201d](?:\\.|[^"\u201c\u201d\\])*["\u201c\u201d]|'[^']*')|(\#.*)"""
)
_TOKEN = re.compile(
    r"[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|[^\W\d]\w*(?:(?<=_)\{[^{}]*\})?|[<>=!]=|\.\.\.|\S"
)
_ORDERS = ("<", "<=", ">", ">=")
_COMPARISONS = (*_ORDERS, "==", "!=")
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
KEYWORDS = ("and", "or", "not", "in", "repeat", "until", "where")


@dataclass(frozen=True)
class Token:
    """A word, number, sign or quoted text of a line."""

    text: str
    is_quoted: bool = False
    is_spaced: bool = False  # a space comes before it

    @property
    def is_number(self) -> bool:
        """Says whether it is a number."""
        return not self.is_quoted and "0" <= self.text[:1] <= "9"

    @property
    def is_name(self) -> bool:
        """Says whether it could name a variable or a function."""
        starts_well = self.text[:1].isalpha() or self.text[:1] == "_"
        return not self.is_quoted and starts_well and self.text not in KEYWORDS


def without_comment(line: str) -> str:
    """Removes a comment, and gives full-width signs outside quotations their usual form."""
    pieces = _PART.split(line)  # plain text, a quotation and a comment, in turn
    kept = (
        (piece or "") if place % 3 else piece.translate(_USUAL_WIDTH)
        for place, piece in enumerate(pieces)
        if place % 3 != 2
    )
    return "".join(kept).rstrip()


def _plain_tokens(text: str) -> list[Token]:
    """Splits text that has no quotation into tokens, in the usual spelling of each sign."""
    for pattern, usual in _SPELLINGS.items():
        text = re.sub(pattern, usual, text)
    digits = str.maketrans(_SUPERSCRIPTS, "0123456789")
    text = re.sub(f"[{_SUPERSCRIPTS}]+", lambda match: "^" + match[0].translate(digits), text)
    return [
        Token(match[0], is_spaced=text[match.start() - 1 : match.start()].isspace())
        for match in _TOKEN.finditer(text)
    ]


def tokens_of(line: str) -> list[Token]:
    """Splits a line that has no comment into tokens."""
    tokens, start = [], 0
    for match in _PART.finditer(line):
        tokens += _plain_tokens(line[start : match.start()])
        tokens.append(Token(re.sub(r'\\(["\\])', r"\1", match[0][1:-1]), is_quoted=True))
        start = match.end()
    return tokens + _plain_tokens(line[start:])


def too_large(line: int) -> NoReturn:
    """Refuses a number that would take too long to work with."""
    digits = f"{MOST_DIGITS:,}"
    cause = Msg("a number is too large to compute. Keep to about {digits} digits.", digits=digits)
    raise InputError(line, cause)


class LineParser:
    """Reads the tokens of one line from left to right. Each method reads one form."""

    def __init__(self, text: str, line: int) -> None:
        self.line = line
        self._tokens, self._next = tokens_of(text), 0
        self._depth = 0
        self._in_list = False  # where a comma separates, and does not mark thousands

    def peek(self, ahead: int = 0) -> Token:
        """Gives a token that is still to be read, or an empty one at the end of the line."""
        position = self._next + ahead
        return self._tokens[position] if position < len(self._tokens) else Token("")

    def next(self) -> Token:
        """Reads one token."""
        self._next += 1
        return self.peek(-1)

    def sees(self, *signs: str, ahead: int = 0) -> bool:
        """Says whether one of the signs comes next. The empty sign is the end of the line."""
        return not self.peek(ahead).is_quoted and self.peek(ahead).text in signs

    def take(self, *signs: str) -> str:
        """Reads one of the signs if it comes next, and gives it."""
        return self.next().text if self.sees(*signs) else ""

    def fail(self, wanted: Msg | str) -> NoReturn:
        """Complains that something else was expected here."""
        if self.sees(""):
            raise InputError(
                self.line, Msg("the line ends where {wanted} should be", wanted=wanted)
            )
        found = clip(self.peek().text)
        raise InputError(
            self.line, Msg("expected {wanted}, not '{found}'", wanted=wanted, found=found)
        )

    def expect(self, sign: str) -> None:
        """Reads a sign that has to come next."""
        if not self.take(sign):
            self.fail(f"'{sign}'")

    def end(self) -> None:
        """Fails unless the whole line has been read."""
        if not self.sees(""):
            self.fail(Msg("the end of the line"))

    def _number(self) -> Expr:
        """Reads a number, with any groups of thousands that follow it."""
        text = self.next().text
        could_go_on = text.isdigit() and len(text) <= 3 and text != "0"
        while could_go_on:
            has_comma = self.sees(",") and not self._in_list and not self.peek(1).is_spaced
            group = self.peek(int(has_comma))
            if not group.is_number or not re.fullmatch(r"\d{3}(\.\d+)?", group.text):
                break
            self._next += 1 + has_comma
            text += group.text
        digits, _, exponent = text.lower().partition("e")
        if max(len(digits), abs(int(exponent or 0))) > MOST_DIGITS:
            too_large(self.line)
        value = Fraction(text)
        if value.denominator == 1 and (exponent or "." not in digits):
            return Expr("constant", value=int(value))
        return Expr("constant", value=value, kind="real")

    def _list(self, closer: str) -> tuple[Expr, ...]:
        """Reads expressions with commas between them, up to a closing bracket."""
        outer, self._in_list = self._in_list, True
        items = [self.condition()]
        while self.take(",") and not self.sees(closer):
            items.append(self.condition())
        self._in_list = outer
        self.expect(closer)
        return tuple(items)

    def _atom(self) -> Expr:
        """Reads a number, a text, a name, a call, or something in brackets."""
        token = self.peek()
        if token.is_quoted:
            return Expr("constant", value=self.next().text, kind="text")
        if token.is_number:
            return self._number()
        if token.is_name:
            self.next()
            if self.take("("):
                return Expr("call", self._list(")"), token.text)
            return Expr("name", value=token.text)
        if opener := self.take("(", "{", "|"):
            inner = self.sum() if opener == "|" else self.condition()
            self.expect(_CLOSERS.get(opener, opener))
            return Expr("call", (inner,), "|") if opener == "|" else inner
        self.fail(Msg("a number or a name"))

    def _factor(self) -> Expr:
        """Reads an atom with its sign, indexes and power."""
        self._depth += 1
        if self._depth > _MOST_DEPTH:
            raise InputError(self.line, Msg("it is nested too deeply. Write it more simply."))
        if self.take("-"):
            factor = Expr("neg", (self._factor(),))
        else:
            factor = self._atom()
            while self.take("["):
                for index in self._list("]"):
                    factor = Expr("element", (factor, index))
            if self.take("^"):
                factor = Expr("^", (factor, self._factor()))
        self._depth -= 1
        return factor

    def _product(self) -> Expr:
        """Reads factors that are multiplied or divided, as in `2*N` and `2N`."""
        product = self._factor()
        while True:
            is_adjacent = not self.peek().is_spaced and (self.peek().is_name or self.sees("("))
            sign = self.take("*", "/", "%") or ("*" if is_adjacent else "")
            if not sign:
                return product
            if sign == "/":
                self.take("/")
            product = Expr(sign, (product, self._factor()))

    def sum(self) -> Expr:
        """Reads an expression that has no comparison."""
        total = self._product()
        while sign := self.take("+", "-"):
            total = Expr(sign, (total, self._product()))
        return total

    def _several(self, is_last: bool) -> list[Expr]:
        """Reads one place in a chain of comparisons, where `u, v` stands for each of them."""
        items = [self.sum()]
        while self.sees(",") and not self._in_list and items[-1].op != "constant" and not is_last:
            if not (self.peek(1).is_name or self.sees("|", ahead=1)):
                break
            self.next()
            items.append(self.sum())
        return items

    def _membership(self, items: list[Expr]) -> list[Expr]:
        """Reads what follows `in`: a list of values, some letters, or an array."""
        if opener := self.take(*_CLOSERS):
            among = Expr("options", self._list(_CLOSERS[opener]))
        else:
            among = self.sum()
        return [Expr("in", (item, among)) for item in items]

    def _comparison(self) -> Expr:
        """Reads a chain of comparisons, as the conjunction of each neighbouring pair."""
        if self.take("not"):
            self._depth += 1
            return Expr("not", (self._comparison(),))
        left, found = self._several(is_last=False), []
        if self.sees("not") and self.sees("in", ahead=1):
            self._next += 2
            found = [Expr("not", (each,)) for each in self._membership(left)]
        elif self.take("in"):
            found = self._membership(left)
        while sign := self.take(*_COMPARISONS):
            right = self._several(is_last=sign not in _ORDERS)
            found += [Expr(sign, (one, other)) for one in left for other in right]
            left = right
        first, *others = found or left
        return Expr("and", (first, *others)) if others else first

    def condition(self) -> Expr:
        """Reads comparisons that are joined by `and` and `or`."""
        alternatives: list[Expr] = []
        while not alternatives or self.take("or"):
            conjuncts = [self._comparison()]
            while self.take("and"):
                conjuncts.append(self._comparison())
            alternatives.append(Expr("and", tuple(conjuncts)) if conjuncts[1:] else conjuncts[0])
        return Expr("or", tuple(alternatives)) if alternatives[1:] else alternatives[0]

    def conditions(self) -> list[Expr]:
        """Reads a whole line of constraints, and gives each thing that it asks for."""
        waiting = [self.condition()]
        while self.take(",", ";") and not self.sees(""):
            waiting.append(self.condition())
        self.end()
        found = []
        while waiting:
            first = waiting.pop(0)
            if first.op == "and":
                waiting[:0] = first.args
            else:
                found.append(first)
        return found
