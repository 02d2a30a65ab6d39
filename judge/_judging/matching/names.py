"""Reads one name of a path, a folder's or a file's, for sites, numbers and words."""

import re
import unicodedata
from dataclasses import dataclass

from judge._judging.matching import words

FILLERS = frozenset(words.FILLERS.split())
TOPICS = frozenset(words.TOPICS.split())
MONTHS = frozenset(words.MONTHS.split())
SITE_OF_WORD = {word: site for site, all_ in words.SITE_WORDS.items() for word in all_.split()}

_MONTH, _DAY = r"(?:0?[1-9]|1[0-2])", r"(?:0?[1-9]|[12]\d|3[01])"
_MONTH_AND_DAY = r"(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
_YEAR = r"20[12]\d|203[0-5]"
_COUNTED = "week|wk|day|class|team|group|round|season|step|ch|chapter|ver|version|try|id|학번"
_UNITS = "주차|일차|회차|학년도|학년|학기|년도|번째|주|년|월|일|기|반|조|팀|회|차|점"
_TIERS = "bronze|silver|gold|platinum|diamond|ruby|브론즈|실버|골드|플래티넘"
GROUP = re.compile(
    r"(?<![a-z\d])(?:\d+|[a-z])(?:분반|학년|반|조|팀|기)(?![가-힣])"
    r"|(?<![a-z])(?:team|class|group|section)[ _.-]?(?:\d{1,3}|[a-z])(?![a-z\d])"
)
# Digits that are no problem's number, with the words that say so.
_NOT_NUMBERS = re.compile(
    "|".join(
        (
            rf"(?<!\d)(?:{_YEAR})([-_. ]){_MONTH}\1{_DAY}(?!\d)",
            rf"(?<!\d)(?:{_YEAR})[-_. ]0\d{{1,3}}(?!\d)",
            rf"(?<!\d){_MONTH}([-.]){_DAY}\2(?:{_YEAR})(?!\d)",
            rf"(?<![a-z])(?:{_COUNTED})[ _.-]?\d{{1,3}}(?!\d)",
            rf"(?<![a-z])(?:{_COUNTED}|v|w)\d+",
            r"(?<![a-z])(?:id|학번)[ _.-]\d+",
            rf"(?<!\d)\d+(?:{_UNITS})(?![가-힣])",
            r"(?<!\d)\d+ ?(?:ms|kb|mb|th|st|nd|rd)(?![a-z])",
            r"(?<![a-z])(?:main|solution|sol)\d{1,2}(?!\d)",
            r"(?<![a-z])[bsgp][1-5](?!\d)",
            rf"(?<![a-z])(?:{_TIERS})(?:[1-5](?!\d)|[ _-]?(?:iv|v|i{{1,3}})(?![a-z\d]))",
            r"(?<![a-z\d])\d+x{2,}(?![a-z])",
            r"sw ?_?역량 ?_?(?:테스트)?",
        )
    )
)
_LATIN_SITE_WORDS = "|".join(sorted(filter(str.isascii, SITE_OF_WORD), key=len, reverse=True))
_KOREAN_SITE_WORDS = "|".join(word for word in SITE_OF_WORD if not word.isascii())
_SITE_WORD = re.compile(rf"(?<![a-z])(?:{_LATIN_SITE_WORDS})(?![a-z])|{_KOREAN_SITE_WORDS}")
_HABITS = {site: re.compile(rf"(?<![a-z])(?:{each})") for site, each in words.SITE_HABITS.items()}
_BEFORE_A_NUMBER = re.compile(
    rf"(?:{_SITE_WORD.pattern}|(?<![a-z])(?:{'|'.join(words.NUMBER_WORDS.split())}))[\W_]*$"
)
_NUMBER = re.compile(r"(\d{4,})(번?)")
_LETTERS_AND_DIGITS = re.compile(r"([a-z]{2,})(\d{4,})")
_WORD = re.compile(r"[^\W_]+")
_BREAK = "/"  # stands for what has been taken out of a name, in which it cannot occur


@dataclass(frozen=True)
class Number:
    """Digits that may be a problem's number."""

    digits: str
    is_marked: bool  # a word such as BOJ or 번 stands beside it
    is_doubtful: bool  # it could as well be a date or a year


@dataclass(frozen=True)
class Name:
    """What the name of a folder or a file says."""

    text: str  # in its plain form
    sites: frozenset[str]
    likely_sites: frozenset[str]  # by habit only
    abbreviation: str  # the capitals that it starts with, which may be some other site's
    numbers: tuple[Number, ...]
    has_date: bool  # such as 0812, which can be no problem's number
    phrases: tuple[tuple[str, ...], ...]  # the runs of words that are left between all those

    @property
    def words(self) -> list[str]:
        """Lists its words other than problems' numbers, dates and sites."""
        return [word for phrase in self.phrases for word in phrase]


def plain(text: str) -> str:
    """Undoes case, and the special spaces, wide signs and split syllables that tools write."""
    return unicodedata.normalize("NFKC", text).lower()


def words_of(text: str) -> list[str]:
    """Splits text at everything but letters and digits."""
    return _WORD.findall(text)


def key_of(text: str) -> str:
    """Gives what all spellings of a title have in common: its letters and digits."""
    return "".join(words_of(plain(text)))


def korean_in(text: str) -> str:
    """Gives the Korean syllables of a text."""
    return "".join(re.findall("[가-힣]", text))


def is_filler(word: str) -> bool:
    """Says whether a word says nothing, even with a count or an ending, as retry2 and 최종본 do."""
    return word in FILLERS or re.sub(r"[본판용]?\d?$", "", word) in FILLERS


def is_common(word: str) -> bool:
    """Says whether a word is a filler or a topic, and so names neither a problem nor a member."""
    return is_filler(word) or word in TOPICS


def title_after_number(name: str) -> str:
    """Gives the title in a name such as "1753. 최단경로", as BaekjoonHub calls a folder, or ""."""
    found = re.match(r"\d{4,}\.\s(.*)", name)
    return found[1] if found else ""


def is_like_a_date(digits: str) -> bool:
    """Says whether digits could be a year, a month with a day, or both."""
    pattern = rf"{_YEAR}|(?:{_YEAR}|[12]\d|3[0-5])?{_MONTH_AND_DAY}"
    return re.fullmatch(pattern, digits) is not None


def is_clear_site_word(word: str) -> bool:
    """Says whether a word names a site, and is too full to be somebody's initials or surname."""
    if word not in SITE_OF_WORD:
        return False
    return word == SITE_OF_WORD[word] or len(word) > 4 or not word.isascii()


def is_student_id(name: str) -> bool:
    """Says whether a name is a number that is too long for a problem's, and is no date."""
    return name.isdecimal() and len(name) >= 7 and not is_like_a_date(name)


def _number(found: re.Match[str], is_file: bool) -> Number | None:
    """Reads a run of digits, unless it is too long or has the form of a date."""
    digits = found[1]
    is_marked = bool(found[2] or _BEFORE_A_NUMBER.search(found.string[: found.start()]))
    if len(digits) == 5 and is_marked:
        digits = digits.removeprefix("0")
    if digits[0] == "0" or len(digits) > 5:
        return None
    # A folder such as BOJ_2024 may hold a year's work.
    is_sure = bool(found[2]) or (is_marked and is_file)
    return Number(digits, is_marked, is_like_a_date(digits) and not is_sure)


def _nicknames(text: str, is_file: bool) -> list[str]:
    """Lists the words such as kim1601, whose digits are no problem's number."""
    return [
        letters + digits
        for letters, digits in _LETTERS_AND_DIGITS.findall(text)
        if not (_BEFORE_A_NUMBER.search(letters) or letters in FILLERS or letters in TOPICS)
        and not (is_file and len(digits) == 5)
    ]


def _sites(text: str, not_sites: frozenset[str]) -> frozenset[str]:
    """Finds the sites that a name gives. One before a number outweighs any in the title after."""
    before_number = set(_SITE_WORD.findall(_NUMBER.split(text)[0])) - not_sites
    found = before_number or set(_SITE_WORD.findall(text)) - not_sites
    return frozenset(SITE_OF_WORD[word] for word in found)


def site_words_in(text: str) -> list[str]:
    """Lists the words of a text that could name a site."""
    return _SITE_WORD.findall(plain(text))


def read_name(name: str, is_file: bool, not_sites: frozenset[str] = frozenset()) -> Name:
    """Reads a folder's name, or a file's without its extension.

    `not_sites` holds the words for sites that are known to mean something else here.
    """
    text = plain(name)
    rest = _NOT_NUMBERS.sub(_BREAK, text)
    # SweaMain is two words, but LeetCode is one.
    humps = plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    sites = _sites(rest, not_sites) or _sites(_NOT_NUMBERS.sub(_BREAK, humps), not_sites)
    nicknames = _nicknames(humps, is_file)
    for nickname in nicknames:
        rest = rest.replace(nickname, _BREAK)
    capitals = re.match(r"\W*([A-Z]{2,6})[\]_ -]", name)
    numbers = [_number(found, is_file) for found in _NUMBER.finditer(rest)]
    rest = _SITE_WORD.sub(lambda word: word[0] if word[0] in not_sites else _BREAK, rest)
    for pattern in (*_HABITS.values(), _NUMBER):
        rest = pattern.sub(_BREAK, rest)
    phrases = (tuple(words_of(phrase)) for phrase in rest.split(_BREAK))
    return Name(
        text=text,
        sites=sites,
        likely_sites=frozenset(site for site, habit in _HABITS.items() if habit.search(text)),
        abbreviation=capitals[1] if capitals else "",
        numbers=tuple(filter(None, numbers)),
        has_date=re.search(rf"(?<!\d)(?=0){_MONTH_AND_DAY}(?!\d)", text) is not None,
        phrases=(*filter(None, phrases), *((nickname,) for nickname in nicknames)),
    )


def names_in(path: str) -> list[str]:
    """Splits a path into its folders' names and, last, the file's without its extension."""
    *folders, file = path.removesuffix(".txt").split("/")
    return [*folders, file.rpartition(".")[0] or file]


def site_above(folders: list[str]) -> str:
    """Gives the site that the graded folder, the last of these, or one above it is named after."""
    sites = read_name(folders[-1], is_file=False).sites
    if len(sites) == 1:
        return min(sites)
    for folder in reversed(folders):
        # A short word in lower case is more likely to be the user's own name.
        if key_of(folder) in SITE_OF_WORD and (len(folder) > 2 or not folder.islower()):
            return SITE_OF_WORD[key_of(folder)]
    return ""
