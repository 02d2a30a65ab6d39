"""Says what it is on a line that takes the time."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from judge._model.text import Msg
from judge._programs.profiles import Container, StackSample

_SEARCHES = Msg("It searches a list item by item. A set or a map finds an item at once.")
_SHIFTS = Msg("It moves all the other items along each time. A deque does not, at either end.")
_BUILDS_TEXT = Msg("It copies the whole string each time that it adds to it.")
_WALKS_ALL = Msg("It goes through a whole list or string each time that it runs.")
_FLUSHES = Msg("Output is flushed here each time.")

# By the function of the C, C++ or Java library that a line calls.
_BY_LIBRARY = {
    r"strlen": Msg("strlen walks the whole string each time that it is called."),
    r"std::(?:endl|flush|.*ostream::flush)|fflush": _FLUSHES,
    r"std::(?:vector::vector|basic_string::basic_string|map::map|set::set)$": Msg(
        "A whole container is made or copied here each time. If it is an argument, pass it by "
        "reference."
    ),
    r"std::(?:find|count)$|(?:ArrayList|LinkedList|ArrayDeque)\.(?:contains|indexOf)": _SEARCHES,
    r"std::vector::(?:erase|insert)|ArrayList\.remove": _SHIFTS,
    r"memset|std::fill|Arrays\.fill": Msg("A whole array is filled here each time."),
    r"std::operator\+$|StringBuilder\.toString|String\.concat": _BUILDS_TEXT,
    r"LinkedList\.get": Msg("A LinkedList is walked from its end for each get."),
    r"Scanner\.": Msg("Scanner is slow on a long input."),
    r"PrintStream\.": Msg("System.out is flushed by each call."),
}
_TOO_SMALL_TO_NAME = re.compile(r"operator|^_|::_|\$")
# By a Python line's text. The name that a pattern finds has to hold a long value of these types.
_BY_PYTHON_TEXT = {
    r"^(?!.*\bfor\b).*\bin\s+(\w+)\b(?![.(\[])": (("list", "deque", "tuple"), _SEARCHES),
    r"\bif\b.*\bin\s+(\w+)\b(?![.(\[])": (("list", "deque", "tuple"), _SEARCHES),
    r"(\w+)\.(?:index|remove)\(": (("list", "deque"), _SEARCHES),
    r"(\w+)\.(?:pop\(\s*0\s*\)|insert\(\s*0\s*,)": (("list",), _SHIFTS),
    r"(\w+)\s*(?:\+=|=\s*\1\s*\+)": (("str",), _BUILDS_TEXT),
    r"(\w+)\.(?:count|sort|replace)\(": (("list", "deque", "str"), _WALKS_ALL),
    r"\b(?:sum|min|max|sorted|list|set|deepcopy)\(\s*(\w+)\s*(?:\.\w+\(\))?\s*\)": (
        ("list", "deque", "set", "dict", "str"),
        _WALKS_ALL,
    ),
}


def remark_on(
    text: str, samples: Sequence[StackSample], containers: Mapping[str, Container]
) -> Msg | None:
    """Explains the time on a line, from its text and the samples that fell on it."""
    for pattern, (types, remark) in _BY_PYTHON_TEXT.items():
        held = filter(None, map(containers.get, re.findall(pattern, text)))
        if any(each.type in types for each in held):
            return remark
    [(library, count)] = Counter(each.library for each in samples).most_common(1)
    if not library or 2 * count < len(samples):
        return None
    for pattern, remark in _BY_LIBRARY.items():
        if re.search(pattern, library):
            return remark
    if _TOO_SMALL_TO_NAME.search(library):
        return None
    return Msg("Most of that is in {function}.", function=library)
