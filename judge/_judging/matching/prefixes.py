"""Tells from all the paths together whether a few letters stand for a site or for a person."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from judge._judging.matching import words
from judge._judging.matching.grouping import sets_by_key
from judge._judging.matching.names import (
    MONTHS,
    SITE_OF_WORD,
    TOPICS,
    is_clear_site_word,
    is_filler,
    names_in,
    plain,
)

_LETTERS = re.compile("[a-z]+|[가-힣]+")
_NUMBER = re.compile(r"(?<!\d)[1-9]\d{3,4}(?!\d)")
_PREFIX_AND_NUMBER = re.compile(r"(?<![a-z])([a-z]+|[가-힣]+)[ _/-]?(\d{4,6})(?!\d)")

# The folder of a name, the name with a blank for one word, and the numbers of the whole path.
_Slot = tuple[str, str, tuple[str, ...]]


def _slots(path: str) -> Iterator[tuple[_Slot, str]]:
    """Yields each Latin word of a path, with the place where it stands."""
    names = names_in(plain(path))
    numbers = tuple(_NUMBER.findall("/".join(names)))
    for depth, name in enumerate(names):
        for word in re.finditer("[a-z]+", name):
            after = _LETTERS.findall(name[word.end() :])
            after = [each for each in after if len(each) > 1 and not is_filler(each)]
            blanked = " ".join((name[: word.start()], "*", *after))
            yield ("/".join(names[:depth]), blanked, numbers), word[0]


def _for_any_problem(slot: _Slot) -> _Slot:
    """Takes the numbers out of a slot."""
    return slot[0], re.sub(r"\d+", "#", slot[1]), ()


def _is_known(word: str) -> bool:
    """Says whether a word has a meaning of its own in paths."""
    return word in SITE_OF_WORD or word in MONTHS or is_filler(word)


def _may_be_a_name(word: str) -> bool:
    """Says whether a Latin word could be somebody's, in the right company."""
    is_about_problem = word in TOPICS or word in words.NUMBER_WORDS.split()
    return len(word) > 1 and not is_about_problem and not is_clear_site_word(word)


def names_like_words(paths: Sequence[str]) -> frozenset[str]:
    """Finds the fillers and short site words that are people here, as HW and SW are beside JY.

    Such a word mostly stands where somebody else's name does in a path for the same problem. If
    the path names its site more clearly, initials for any other problem are enough.
    """
    slots = [each for path in paths for each in _slots(path) if _may_be_a_name(each[1])]
    peers = sets_by_key([*slots, *((_for_any_problem(slot), word) for slot, word in slots)])

    def is_a_person(word: str, slot: _Slot) -> bool:
        if slot[2] and not all(map(_is_known, peers[slot])):
            return True
        around = _LETTERS.findall(f"{slot[0]}/{slot[1]}")
        named = {SITE_OF_WORD[each] for each in around if is_clear_site_word(each)}
        others = (each for each in peers[_for_any_problem(slot)] - {word} if len(each) == 2)
        has_initials = any(SITE_OF_WORD.get(each) not in named for each in others)
        return len(word) == 2 and bool(named) and has_initials

    votes: dict[str, list[bool]] = defaultdict(list)
    for slot, word in set(slots):
        if _is_known(word):
            votes[word].append(is_a_person(word, slot))
    return frozenset(word for word, each in votes.items() if 2 * sum(each) >= len(each))


def prefix_in(path: str) -> tuple[str, str]:
    """Gives the word that stands right before a path's last number, and that number."""
    found = _PREFIX_AND_NUMBER.findall("/".join(names_in(plain(path))))
    return found[-1] if found else ("", "")


def _site_of_prefix(prefix: str) -> str:
    """Gives the site that a word or a letter may stand for, or ""."""
    return words.SITE_LETTERS.get(prefix) or SITE_OF_WORD.get(prefix, "")


def site_letters_in(paths: Sequence[str]) -> dict[str, str]:
    """Maps the letters that stand for sites to their sites, as in B1753 beside P12904.

    Alone, P may as well mean "problem". A letter is a site's if it sets its numbers apart: the
    others are marked as another site's, or some of its own are too long for the usual site.
    Among letters that no site has, as in A_1753 and G1786, it is more likely an order or a tier.
    """
    numbers: dict[str, set[str]] = defaultdict(set)
    folders: dict[str, set[str]] = defaultdict(set)
    for path in paths:
        prefix, digits = prefix_in(path)
        if _site_of_prefix(prefix) or (len(prefix) == 1 and prefix.isascii()):
            numbers[prefix].add(digits)
            folders[prefix].add(path.rpartition("/")[0])
    counts = {prefix: len(numbers[prefix]) for prefix in numbers if len(prefix) == 1}
    strays = sum(count for letter, count in counts.items() if letter not in words.SITE_LETTERS)
    may_be_sites = 5 * strays < sum(counts.values())
    letters = {}
    for letter in counts.keys() & words.SITE_LETTERS.keys():
        site, own = words.SITE_LETTERS[letter], numbers[letter]
        others = [other for other in numbers if _site_of_prefix(other) not in (site, "")]
        # Members have their own habits, so a letter in another folder shows less. It shows nothing
        # against numbers of four digits, which Baekjoon has and Programmers hardly does.
        are_long = 5 * sum(len(digits) == 4 for digits in own) < len(own)
        has_contrast = any(
            folders[other] & folders[letter] or (len(other) == 1 and are_long) for other in others
        )
        is_too_long = max(map(len, own)) > 5
        shared = {digits for other in others for digits in numbers[other] & own}
        if ((may_be_sites and has_contrast) or is_too_long) and 2 * len(shared) < len(own):
            letters[letter] = site
    return letters
