"""Refuses what a statement may mean in one way, and the notation would read in another."""

import re
from collections.abc import Collection, Iterator

from judge._inputs.language.meaning import declared_name
from judge._inputs.language.model import Expr
from judge._inputs.language.notation import tokens_of
from judge._model.errors import InputError
from judge._model.text import Msg

_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d\d0")
_INDEXES = re.compile(r"(?:[ijk]{1,2}|\{[ijk ,]+\})$")
_OF_EACH_ELEMENT = ("abs", "|", "prime", "len")  # the functions that take elements one by one


def refuse_dotted_thousands(text: str, line: int) -> None:
    """Refuses 100.000, which is 100,000 in many countries, unless the line has plainer reals."""
    dotted = [token.text for token in tokens_of(text) if token.is_number and "." in token.text]
    if dotted and all(map(_DOTTED_THOUSANDS.fullmatch, dotted)):
        cause = Msg(
            "'{number}' could be a whole number or a real one. Write {whole} or {real}.",
            number=dotted[0],
            whole=dotted[0].replace(".", ""),
            real=str(float(dotted[0])),
        )
        raise InputError(line, cause)


def _indexes_in(raw: Expr, known: Collection[str]) -> Iterator[str]:
    """Yields the free indexes of each element in an expression: "i" for A_i, "ij" for G[i][j]."""
    letters = ""
    while (
        raw.op == "element" and raw.args[1].value in ("i", "j") and raw.args[1].value not in known
    ):
        raw, letters = raw.args[0], raw.args[1].value + letters
    if raw.op == "name" and raw.value not in known and declared_name(raw.value, known):
        stem = (declared_name(raw.value, known) or "").removesuffix("_i")
        if suffix := _INDEXES.search(raw.value.removeprefix(stem)):
            letters = re.sub(r"\W", "", suffix[0]) + letters
    if letters:
        yield letters
    elif raw.op != "call" or raw.value in _OF_EACH_ELEMENT or len(raw.args) > 1:
        for arg in raw.args:
            yield from _indexes_in(arg, known)


def refuse_mixed_indexes(condition: Expr, known: Collection[str], line: int) -> None:
    """Refuses A_i <= B_j, which speaks of every pair. Elements are only ever taken side by side."""
    indexes = set(_indexes_in(condition, known))
    longest = max(indexes, key=len, default="")
    if not all(map(longest.startswith, indexes)):
        cause = Msg(
            "it has different indexes, and only elements at the same place can be compared. For "
            "every pair, write such as max(A) <= min(B), distinct(A) or sorted(A)."
        )
        raise InputError(line, cause)
