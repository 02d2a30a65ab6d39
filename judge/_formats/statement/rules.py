"""Reads what kind of problem a statement is, and how its answers are compared."""

import re
from collections.abc import Sequence
from typing import Any

from judge._jury.checkers.flags import ANY_INNER_ORDER, ANY_ORDER, JSON, SEVERAL_ANSWERS
from judge._model.text import Msg

# Each kind that is not judged, with what gives it away.
_OTHER_KINDS = (
    (Msg("an SQL problem"), r"SQL ?문|(?m:^Table:? |^\s*- Database$)|Column [Nn]ame"),
    # A notice of a change, "old wording => new wording", may quote an instruction.
    (
        Msg("a fill-in problem"),
        r"(?m)^(?!.*=>).*(?:빈칸을 채워|빈칸 채우기|[1한] ?줄[만을] 수정)",
    ),
    (
        Msg("a problem for pandas, the shell or threads"),
        r"DataFrame|(?m:- (?:Shell|Concurrency|多线程)$)",
    ),
    (Msg("a problem about JavaScript itself"), r"(?m:^\s*- JavaScript$)"),
    (Msg("a class-design problem"), r'Input:?\s*\["[A-Z]\w*" ?, ?"\w+"|Implement the \w+ class'),
    (
        Msg("a problem with a judge of its own"),
        r"(?i:custom (?:judge|testing))|interactive problem|\bAPI\b"
        r"|not passed as a param|submit 함수",
    ),
)
_ANY_ORDER = re.compile(
    r"(?i)\bany order|order (?:of .{0,40})?does(?: not|n't) matter|순서는 상관 ?없"
)
_SEVERAL = re.compile(
    r"(?i)\b(?:return|output|print)\b(?: \w+)? any\b(?! order| number of)"
    r"|\bany (?:\w+ ){0,4}(?:will be|is|are) (?:accepted|acceptable|considered correct)"
    r"|(?:is|are|be) also (?:an? )?(?:accepted|acceptable|valid answer|correct answer)"
    r"|also be accepted|other (?:accepted|possible) (?:answers?|outputs?)"
    r"|(?:아무거나|아무 것이나|그중 (?:아무|하나를)).{0,20}(?:return|리턴)"
)
_TOLERANCE = re.compile(r"(?:within|오차\D{0,20}) ?10\^\(?-(\d+)")


def other_kind(text: str) -> Msg | None:
    """Names the kind of a problem that is not a single function, if it is one."""
    return next((kind for kind, mark in _OTHER_KINDS if re.search(mark, text)), None)


def _has_reals(value: Any) -> bool:
    """Says whether a value holds a number with a point."""
    return any(map(_has_reals, value)) if isinstance(value, list) else isinstance(value, float)


def _are_sets(answers: Sequence[Any]) -> bool:
    """Says whether the inner lists of the answers are all sorted, as examples write sets."""
    inner = [each for answer in answers for each in answer]
    try:
        return all(isinstance(each, list) and each == sorted(each) for each in inner)
    except TypeError:
        return False


def comparison_of(text: str, answers: Sequence[Any]) -> tuple[str, ...]:
    """Gives the flags by which a result is compared with the answer."""
    flags = [JSON]
    is_unordered = _ANY_ORDER.search(text) and all(isinstance(each, list) for each in answers)
    if is_unordered:
        flags += [ANY_ORDER, ANY_INNER_ORDER] if _are_sets(answers) else [ANY_ORDER]
    # With any order allowed, that is what "is also accepted" means.
    is_explained = is_unordered and not re.search(r"(?i)\bany of\b", text)
    if _SEVERAL.search(text) and not is_explained and not isinstance(answers[0], bool):
        flags.append(SEVERAL_ANSWERS)
    stated = _TOLERANCE.search(text)
    if stated or any(map(_has_reals, answers)):
        flags += ["float_tolerance", f"1e-{stated[1] if stated else 5}"]
    return tuple(flags)
