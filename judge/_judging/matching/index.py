"""Looks problems up by the numbers, titles and ids that a path may hold."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set

from judge._formats.listed import Listed
from judge._judging.matching import words
from judge._judging.matching.names import (
    FILLERS,
    TOPICS,
    Name,
    is_common,
    is_filler,
    key_of,
    korean_in,
    plain,
    words_of,
)

_SEQUEL_WORDS = frozenset(words.SEQUEL_WORDS.split())


def resembles(text: str, title: str) -> bool:
    """Says whether Korean text could be a careless spelling of a title, or a part of it."""
    mine, theirs = korean_in(text), korean_in(plain(title))
    shared = sum(syllable in theirs for syllable in mine)
    return shared > 0 and 2 * shared >= min(len(mine), len(theirs))


class ProblemIndex:
    """The known problems, by all that they may be called. Of two with one id, the first counts."""

    def __init__(self, problems: Iterable[Listed]) -> None:
        self._by_number: dict[str, list[Listed]] = defaultdict(list)
        self._by_title: dict[str, list[Listed]] = defaultdict(list)
        self._by_alias: dict[str, list[Listed]] = defaultdict(list)
        self._title_words: set[str] = set()
        seen = set()
        for problem in problems:
            if problem.id not in seen:
                seen.add(problem.id)
                self._add(problem)

    def _add(self, problem: Listed) -> None:
        """Files a problem under each thing that it may be called."""
        aliases = (" ".join(words_of(plain(each))) for each in (problem.id, *problem.aliases))
        # An id such as boj-1000 is only a number with its site, and may be as mistyped as one.
        for alias in dict.fromkeys(re.sub(r"^[a-z]+ ?(?=\d{4,5}$)", "", each) for each in aliases):
            if alias.isdecimal():
                self._by_number[alias].append(problem)
            else:
                self._by_alias[alias].append(problem)
        title_words = words_of(plain(problem.title))
        self._by_title["".join(title_words)].append(problem)
        self._title_words.update(title_words)

    def numbered(self, digits: str) -> list[Listed]:
        """Lists the problems that have a number, on any site."""
        return self._by_number.get(digits, [])

    def is_title(self, text: str) -> bool:
        """Says whether a text is the whole title of some problem."""
        return key_of(text) in self._by_title

    def is_person(self, word: str) -> bool:
        """Says whether a word has the form of a Korean name, and occurs in no title."""
        has_form = len(word) == 3 and korean_in(word) == word and word[0] in words.SURNAMES
        is_a_thing = word in self._title_words or is_common(word) or word.endswith(("반", "팀"))
        return has_form and not is_a_thing

    def _is_aside(self, word: str, rest: Sequence[str]) -> bool:
        """Says whether a word at an end of a phrase is no part of a title that the rest spells."""
        if is_filler(word) or self.is_person(word):
            return True
        is_nickname = word.isascii() and len(word) > 2 and word[0].isalpha()
        return is_nickname and word not in _SEQUEL_WORDS and bool(korean_in("".join(rest)))

    def _readings(self, phrase: Sequence[str]) -> Iterator[Sequence[str]]:
        """Yields a phrase, and then what is left as names and fillers are taken off its ends."""
        while phrase:
            yield phrase
            if self._is_aside(phrase[-1], phrase[:-1]):
                phrase = phrase[:-1]
            elif self._is_aside(phrase[0], phrase[1:]):
                phrase = phrase[1:]
            else:
                return

    def titles_in(self, name: Name) -> Iterator[tuple[Sequence[str], list[Listed]]]:
        """Yields each whole title in a name, as its words there and the problems that have it."""
        whole = words_of(name.text)
        # A title may hold what looks like a number or a date.
        phrases = [whole] if "".join(whole) in self._by_title else name.phrases
        for phrase in phrases:
            for reading in self._readings(phrase):
                key = "".join(reading)
                if key in self._by_title:
                    problems = self._by_title[key]
                    # A second download of a file is called "name (2)".
                    is_copy = re.search(r"\(\d\)", name.text) and "(" not in problems[0].title
                    if not (is_copy or key in TOPICS or key in FILLERS or key.isdecimal()):
                        yield reading, problems
                    break

    def aliases_in(self, name: Name) -> list[list[Listed]]:
        """Lists the problems of each id or alias in a name, other than numbers."""
        found, remaining = [], words_of(name.text)
        while remaining:
            runs = (" ".join(remaining[:end]) for end in range(len(remaining), 0, -1))
            longest = next((run for run in runs if run in self._by_alias), "")
            if longest:
                found.append(self._by_alias[longest])
            remaining = remaining[longest.count(" ") + 1 :]
        return found

    def strange_title(self, name: Name, digits: str, problem: Listed, signatures: Set[str]) -> str:
        """Gives the Korean words after a number, if they seem to be some other problem's title.

        `signatures` holds words that are on many problems. One that is in no title is somebody's.
        """
        after = words_of(name.text.partition(digits)[2].removeprefix("번"))
        unmarked = set(name.words) - TOPICS
        title = [word for word in after if word in unmarked and not self.is_person(word)]
        title = [word for word in title if not is_filler(word)]
        title = [word for word in title if word not in signatures or word in self._title_words]
        text = " ".join(title)
        # Two syllables may well be a given name.
        if len(korean_in(text)) < 3 or key_of(text) in TOPICS or resembles(text, problem.title):
            return ""
        return text
