"""Matches paths to problems. A path that leaves any doubt gets a reason in place of a problem."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from judge._formats.listed import Listed
from judge._judging.matching.grouping import sets_by_key
from judge._judging.matching.index import ProblemIndex
from judge._judging.matching.names import (
    TOPICS,
    Name,
    is_common,
    is_filler,
    key_of,
    korean_in,
    names_in,
    plain,
    read_name,
    site_words_in,
    title_after_number,
    words_of,
)
from judge._judging.matching.prefixes import names_like_words, prefix_in, site_letters_in
from judge._model.text import Msg

_MOST_NAMED = 4  # problems, in a reason


@dataclass(frozen=True)
class _Part:
    """One name of a path, with its place."""

    name: Name
    place: str  # the path down to it
    is_file: bool

    @property
    def shape(self) -> tuple[int, bool, str]:
        """Gives what names such as kim_1012 and kim_1753, at one depth, have in common."""
        return self.place.count("/"), self.is_file, re.sub(r"\d+", "#", self.name.text)

    @property
    def sure_numbers(self) -> set[str]:
        """Gives its numbers that can be nothing but a problem's."""
        return {number.digits for number in self.name.numbers if not number.is_doubtful}


def _site_words_of_title(name: str, titles: Sequence[str]) -> set[str]:
    """Finds the words for sites that a name has only because it spells one of some titles."""
    found = site_words_in(name)
    spelled = (title for title in titles if key_of(title) in key_of(name))
    in_title = [site_words_in(title) for title in spelled]
    return {word for each in in_title for word in each if found.count(word) <= each.count(word)}


def _parts_of(path: str, index: ProblemIndex, people: frozenset[str]) -> list[_Part]:
    """Reads each name of a path. Neither initials nor the words of a title name a site."""
    names = names_in(path)
    numbered = (each for digits in re.findall(r"\d{4,}", path) for each in index.numbered(digits))
    titles = [problem.title for problem in numbered]
    titles += [name for name in names if len(words_of(name)) > 1 and index.is_title(name)]
    if names[-1] in map(title_after_number, names):
        titles.append(names[-1])
    parts = []
    for depth, name in enumerate(names, 1):
        is_file = depth == len(names)
        not_sites = people | _site_words_of_title(name, titles)
        parts.append(_Part(read_name(name, is_file, not_sites), "/".join(names[:depth]), is_file))
    return parts


def _labels(problems: Sequence[Listed]) -> list[str]:
    """Names the first few of some problems."""
    labels = [f"{problem.id} {problem.title}".strip() for problem in problems]
    return labels if len(labels) <= _MOST_NAMED else [*labels[:_MOST_NAMED], "..."]


def _ambiguous(problems: Sequence[Listed]) -> Msg:
    """Makes the reason for a path that fits several problems."""
    return Msg("it could be for any of: {problems}", problems=_labels(problems))


def _words_with_rest(name: Name) -> Iterator[tuple[str, str]]:
    """Yields each word of a name, with what else the name says: its number, or its Korean words."""
    found = [word for word in name.words if not is_filler(word)]
    numbers = "".join(number.digits for number in name.numbers)
    for word in found:
        yield word, numbers or korean_in("".join(other for other in found if other != word))


class _Habits:
    """What all the paths together show about the way that they are named."""

    def __init__(self, paths: Sequence[Sequence[_Part]], index: ProblemIndex) -> None:
        parts = [part for path in paths for part in path]
        pairs = [pair for part in parts for pair in _words_with_rest(part.name)]
        self._companions = sets_by_key(pairs)
        self._bearers = sets_by_key((rest, word) for word, rest in pairs)
        self.signatures = {word for word, rests in self._companions.items() if len(rests) > 2}
        signed = [path for path in paths if any(map(index.is_person, words_of(path[-1].name.text)))]
        self.has_names_on_most = 2 * len(signed) > len(paths)
        self._numbered_shapes = {part.shape for part in parts if part.sure_numbers}
        self._dated_shapes = {part.shape for part in parts if part.name.has_date}
        self._sure_numbers = {digits for part in parts for digits in part.sure_numbers}
        self._numbers_beneath: dict[str, set[str]] = defaultdict(set)
        for path in paths:
            beneath: set[str] = set()
            for part in reversed(path):
                self._numbers_beneath[part.place] |= beneath
                beneath = beneath or part.sure_numbers

    def holds_many(self, part: _Part) -> bool:
        """Says whether a folder holds several problems but not its own, so that it names none."""
        beneath = self._numbers_beneath[part.place]
        return not part.is_file and len(beneath) > 1 and beneath.isdisjoint(part.sure_numbers)

    def is_a_name(self, word: str, name: Name) -> bool:
        """Says whether other paths show a word to be somebody's, and so no part of a title.

        It then stands alone or with other problems too, or others stand in its place.
        """
        rest = dict(_words_with_rest(name)).get(word, "")
        peers = (other for other in self._bearers[rest] if other.isascii() == word.isascii())
        return len(self._companions[word]) > 1 or any(other != word for other in peers)

    def vouches_for(self, part: _Part, digits: str, has_site: bool) -> bool:
        """Says whether digits that could be a date are, by the other paths, a problem's number."""
        if part.shape in self._dated_shapes:
            return False
        if part.shape in self._numbered_shapes:
            return True
        is_bare = has_site and part.name.text == digits
        return part.is_file and (is_bare or digits in self._sure_numbers)


@dataclass(frozen=True)
class _Path:
    """One path that is being matched."""

    parts: Sequence[_Part]  # without the folders that hold many problems
    index: ProblemIndex
    habits: _Habits
    site: str  # that a word of the path names, or ""
    likely_sites: set[str]

    def _on_site(self, problems: Sequence[Listed]) -> list[Listed]:
        """Keeps the problems of the site that the path names, if it names one."""
        return [problem for problem in problems if self.site in ("", problem.site)]

    def _spells_title_of(self, problem: Listed, digits: str) -> bool:
        """Says whether a problem's title is anywhere in the path, apart from its number."""
        title = key_of(problem.title)
        texts = (key_of(part.name.text.replace(digits, "", 1)) for part in self.parts)
        # A few Latin letters turn up in any name.
        is_telling = bool(korean_in(title)) or len(title) > 3
        return any(title in text if is_telling else title == text for text in texts if title)

    def _titles(self) -> Iterator[tuple[_Part, Sequence[str], list[Listed]]]:
        """Yields each title of the path's site that is in it, with its part and its words."""
        for part in self.parts:
            for spelling, problems in self.index.titles_in(part.name):
                if on_site := self._on_site(problems):
                    yield part, spelling, on_site

    def _aliases(self) -> list[list[Listed]]:
        """Lists the problems of each id or alias in the path."""
        return [found for part in self.parts for found in self.index.aliases_in(part.name)]

    def _numbers(self) -> tuple[list[str], list[str]]:
        """Lists the numbers that are problems', and then those that may be dates."""
        sure, vouched, doubtful = [], [], []
        for part in self.parts:
            titles = ["".join(spelling) for spelling, _ in self.index.titles_in(part.name)]
            ids = [found[0].id for found in self.index.aliases_in(part.name)]
            ids = [each for each in ids if key_of(each) in key_of(part.name.text)]
            for number in part.name.numbers:
                digits = number.digits
                problems = self._on_site(self.index.numbered(digits))
                if any(digits in text for text in (*titles, *ids)):
                    continue
                is_titled = any(self._spells_title_of(problem, digits) for problem in problems)
                if is_titled or not number.is_doubtful:
                    sure.append(digits)
                elif self.habits.vouches_for(part, digits, bool(self.site)):
                    vouched.append(digits)
                elif problems:
                    doubtful.append(digits)
        numbers = list(dict.fromkeys(sure or vouched))
        return [each for each in numbers if not self._is_in_a_title(each, numbers)], doubtful

    def _is_in_a_title(self, digits: str, numbers: Sequence[str]) -> bool:
        """Says whether digits belong to the title of the problem that another number gives."""
        others = (other for other in numbers if other != digits)
        problems = (each for other in others for each in self.index.numbered(other))
        return any(digits in problem.title for problem in problems)

    def _against_habit(self, problem: Listed) -> Msg | None:
        """Objects to a problem if the path is named as another site's files are."""
        if self.site or not self.likely_sites or problem.site in self.likely_sites:
            return None
        return Msg(
            "it is named like a file for {site}, so it may not be for {problem}",
            site=min(self.likely_sites),
            problem=_labels([problem]),
        )

    def _objection(self, problem: Listed, digits: str) -> Msg | None:
        """Says what in the path speaks against the problem that its number gives."""
        own_title, is_korean = key_of(problem.title), bool(korean_in(plain(problem.title)))
        is_titled = self._spells_title_of(problem, digits)
        rivals = self._aliases()
        for _, spelling, problems in self._titles():
            title = "".join(spelling)
            # English words beside a Korean problem's number are a translation, or a nickname.
            is_english_aside = not korean_in(title) and (is_korean or len(spelling) == 1)
            if not is_english_aside and not (is_titled and title in own_title):
                rivals.append(problems)
        for problems in rivals:
            if problem not in problems:
                return _ambiguous([problem, *problems])
        if is_titled:
            return None
        for part in self.parts:
            title = self.index.strange_title(part.name, digits, problem, self.habits.signatures)
            if title:
                return Msg(
                    "its number is that of {problem}, but its name says '{title}'",
                    problem=_labels([problem]),
                    title=title,
                )
        return self._against_habit(problem)

    def _by_number(self, digits: str) -> Listed | Msg:
        """Matches a path that has one number."""
        problems = self._on_site(self.index.numbered(digits))
        if not problems:
            name = f"{self.site}-{digits}" if self.site else digits
            return Msg("{problem} is not among the known problems", problem=name)
        titled = [problem for problem in problems if self._spells_title_of(problem, digits)]
        likely = [problem for problem in problems if problem.site in self.likely_sites]
        problems = titled or likely or problems
        if len(problems) > 1:
            return _ambiguous(problems)
        return self._objection(problems[0], digits) or problems[0]

    def _is_cut_short(self, part: _Part, spelling: Sequence[str]) -> bool:
        """Says whether a known title may be only a piece of a longer one, as in 고정점 찾기."""
        phrases = (phrase for phrase in part.name.phrases if set(spelling) <= set(phrase))
        extra = [word for phrase in phrases for word in phrase if word not in spelling]
        above = (each.name for each in self.parts if each is not part and not each.is_file)
        has_member = not all(is_common(word) for name in above for word in name.words)
        for word in extra:
            if is_filler(word) or self.habits.is_a_name(word, part.name):
                continue
            is_spaced = f"{word} {spelling[0]}" in part.name.text
            is_out_of_place = has_member or not self.habits.has_names_on_most
            if is_spaced or (korean_in(word) and (is_out_of_place or f" {word}" in part.name.text)):
                return True
        return False

    def _whole_titles(self) -> Iterator[list[Listed]]:
        """Yields the problems of each title that is enough without a number."""
        for part, spelling, problems in self._titles():
            # One English word may be a class, a nickname or a translation.
            is_telling = korean_in("".join(spelling)) or len(spelling) > 1 or part.name.sites
            prefix = plain(part.name.abbreviation)
            may_be_elsewhere = prefix and not self.site and prefix not in (*spelling, *TOPICS)
            if is_telling and not may_be_elsewhere and not self._is_cut_short(part, spelling):
                yield problems

    def _by_title(self, doubtful: Sequence[str]) -> Listed | Msg:
        """Matches a path that has no sure number."""
        by_alias = [problem for each in self._aliases() for problem in each]
        by_title = [each for each in self._whole_titles() if set(each).isdisjoint(by_alias)]
        problems = list(dict.fromkeys(chain(by_alias, *by_title)))
        in_file = [number.digits for number in self.parts[-1].name.numbers]
        if len(problems) > 1:
            return _ambiguous(problems)
        if problems and (by_alias or set(in_file).isdisjoint(doubtful)):
            return self._against_habit(problems[0]) or problems[0]
        if doubtful:
            return Msg("{number} may be a date or a year", number=doubtful[-1])
        if self.site:
            return Msg("its path names no known problem of {site}", site=self.site)
        return Msg("its path has no problem's number or title")

    def match(self) -> Listed | Msg:
        """Gives the path's problem, or the reason why it has none."""
        numbers, doubtful = self._numbers()
        if len(numbers) > 1:
            return Msg("its path has several numbers: {numbers}", numbers=numbers)
        return self._by_number(numbers[0]) if numbers else self._by_title(doubtful)


def match_problems(paths: Sequence[str], index: ProblemIndex, site: str = "") -> list[Listed | Msg]:
    """Gives each path's problem, or the reason why it has none. Nothing is read from disk.

    The paths start inside the graded folder. `site` holds for those that name none themselves.
    """
    people, letters = names_like_words(paths), site_letters_in(paths)
    read = [_parts_of(path, index, people) for path in paths]
    habits = _Habits(read, index)
    matches: list[Listed | Msg] = []
    for path, parts in zip(paths, read, strict=True):
        # The site that is named nearest to the file counts.
        sites = next((part.name.sites for part in reversed(parts) if part.name.sites), {site})
        if len(sites) > 1:
            matches.append(Msg("its path names several sites: {sites}", sites=sorted(sites)))
            continue
        by_letter = letters.get(prefix_in(path)[0])
        by_habit = {each for part in parts for each in part.name.likely_sites}
        own_parts = [part for part in parts if not habits.holds_many(part)]
        likely_sites = {by_letter} if by_letter else by_habit
        matches.append(_Path(own_parts, index, habits, min(sites), likely_sites).match())
    return matches
