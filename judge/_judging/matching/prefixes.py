"""Tells from all the paths together whether a few letters stand for a site or for a person."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from judge._judging.matching import words
from judge._judging.matching.names import (
    SITE_OF_WORD,
    is_clear_site_word,
    is_filler,
    names_in,
    plain,
)

_LATIN_WORD = re.compile("[a-z]+")
_NUMBER = re.compile(r"(?<!\d)[1-9]\d{3,4}(?!\d)")
_PREFIX_AND_NUMBER = re.compile(r"(?<![a-z])([a-z]+|[가-힣]+)[ _/-]?(\d{4,6})(?!\d)")

# The folder of a name, the name with a blank for one word, and the numbers of the whole path.
_Slot = tuple[str, str, tuple[str, ...]]


def _slots(path: str) -> Iterator[tuple[_Slot, str]]:
    """Yields each Latin word of a path, with the place where it stands."""
    names = names_in(plain(path))
    numbers = tuple(_NUMBER.findall("/".join(names)))
    for depth, name in enumerate(names):
        for word in _LATIN_WORD.finditer(name):
            blanked = f"{name[: word.start()]}*{name[word.end() :]}"
            yield ("/".join(names[:depth]), blanked, numbers), word[0]


def _is_named_like_others(word: str, slot: _Slot, others: set[str]) -> bool:
    """Says whether a word stands among initials, in a path that names its site more clearly."""
    around = re.findall("[a-z]+|[가-힣]+", f"{slot[0]}/{slot[1]}")
    has_peers = any(len(other) == len(word) for other in others - {word})
    return has_peers and any(map(is_clear_site_word, around))


def initials_in(paths: Sequence[str]) -> frozenset[str]:
    """Finds the short words for sites that are people here, as SW_1753 is beside JY_1753."""
    on_problem: dict[_Slot, set[str]] = defaultdict(set)
    on_any_problem: dict[tuple[str, str], set[str]] = defaultdict(set)
    uses: dict[str, list[_Slot]] = defaultdict(list)
    for path in paths:
        for slot, word in _slots(path):
            if is_clear_site_word(word) or is_filler(word) or len(word) == 1:
                continue
            on_any_problem[slot[0], re.sub(r"\d+", "#", slot[1])].add(word)
            if word in SITE_OF_WORD:
                uses[word].append(slot)
            elif slot[2]:
                on_problem[slot].add(word)

    def is_a_person(word: str, slot: _Slot) -> bool:
        others = on_any_problem[slot[0], re.sub(r"\d+", "#", slot[1])]
        others = {other for other in others if SITE_OF_WORD.get(other) != SITE_OF_WORD[word]}
        return bool(on_problem[slot]) or _is_named_like_others(word, slot, others)

    return frozenset(
        word
        for word, slots in uses.items()
        if 2 * sum(is_a_person(word, slot) for slot in slots) >= len(slots)
    )


def prefix_in(path: str) -> tuple[str, str]:
    """Gives the word that stands right before a path's last number, and that number."""
    found = _PREFIX_AND_NUMBER.findall("/".join(names_in(plain(path))))
    return found[-1] if found else ("", "")


def _site_of_prefix(prefix: str) -> str:
    """Gives the site that a word names, or the best known one that starts with a letter."""
    if len(prefix) > 1 or not prefix.isascii():
        return SITE_OF_WORD.get(prefix, "")
    return next((site for site in words.SITE_WORDS if prefix and site[0] == prefix), "")


def site_letters_in(paths: Sequence[str]) -> dict[str, str]:
    """Maps the letters that stand for sites to their sites, as in B1753 beside P12904.

    Alone, P may as well mean "problem". A letter is a site's if it sets its numbers apart: the
    others are marked as another site's, or some of its own are too long for the usual site.
    """
    numbers: dict[str, set[str]] = defaultdict(set)
    folders: dict[str, set[str]] = defaultdict(set)
    for path in paths:
        prefix, digits = prefix_in(path)
        if _site_of_prefix(prefix):
            numbers[prefix].add(digits)
            folders[prefix].add(path.rpartition("/")[0])
    letters = {}
    for letter in (prefix for prefix in numbers if len(prefix) == 1):
        site, own = _site_of_prefix(letter), numbers[letter]
        others = [other for other in numbers if _site_of_prefix(other) != site]
        # Members have their own habits, so a site's word is a contrast only in the same folder.
        has_contrast = any(len(other) == 1 or folders[other] & folders[letter] for other in others)
        shared = {digits for other in others for digits in numbers[other] & own}
        if (has_contrast or max(map(len, own)) > 5) and 2 * len(shared) < len(own):
            letters[letter] = site
    return letters
