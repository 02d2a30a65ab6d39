"""Takes the problem out of each path, and leaves the labels that could name a member."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from judge._judging.matching.index import ProblemIndex, resembles
from judge._judging.matching.names import (
    GROUP,
    MONTHS,
    SITE_OF_WORD,
    TOPICS,
    is_clear_site_word,
    is_common,
    is_filler,
    is_like_a_date,
    is_student_id,
    key_of,
    names_in,
    plain,
    read_name,
    title_after_number,
    words_of,
)
from judge._judging.matching.prefixes import names_like_words
from judge._programs.languages.table import language_of, languages

_LONG_NUMBER = re.compile(r"(?<!\d)\d{6,}")
_BARE_NUMBER = re.compile(r"(?<![^\W_])(?<!\()(?:\d{1,3}|\d{6,})(?![^\W_])")
_NUMBERED = re.compile(r"(?:class ?)?\d+|[1-6]-[1-9]\d?")  # 07, or 1-2 for a school class
_CALLED_AN_ID = re.compile(r"(?<![a-z])(?:id|학번)[ _.-]?(\d+)")

Key = tuple[str, ...]


@dataclass(frozen=True)
class Placed:
    """A path, with the problem that it was matched to, if any."""

    path: str
    problem: str = ""
    names: Sequence[str] = ()  # the problem's title, id and aliases


class Form(Enum):
    """What a label looks like by itself. The shape of the tree has the last word."""

    PERSON = auto()  # a Korean name or a student's id
    WORD = auto()  # anything unknown: kim, May
    GROUP = auto()  # 1조, team2
    MARK = auto()  # a bare number or letter: 07, the K of K1753
    COMMON = auto()  # a word that seldom names anyone: Ruby, src
    SUBJECT = auto()  # a date, week, site, tier, topic or language, which never does


@dataclass(frozen=True)
class Label:
    """A folder's name, or what is left of a name that gives the problem."""

    words: Key  # the same for all its spellings
    text: str  # as a row would show it
    form: Form
    parent: str | None = None  # the folder that it lies in, if it is a folder's whole name
    is_unclear: bool = False  # it may be another label with something added

    @property
    def is_folder(self) -> bool:
        """Says whether it is a folder's whole name."""
        return self.parent is not None

    @property
    def is_name(self) -> bool:
        """Says whether it counts as somebody's without any help from the labels beside it."""
        return self.form in (Form.PERSON, Form.WORD, Form.GROUP)


def _names_language_of(name: str, path: str) -> bool:
    """Says whether a folder is named after the language of a file in it, as PyPy3 or C++17 is."""
    own = language_of(path.removesuffix(".txt"))
    kin = [each for each in languages().values() if own and each.family == own.family]
    spellings = {key_of(text) for each in kin for text in (each.id, each.name, *each.extensions)}
    without_version = re.sub(r"\d+|\(.*\)|^node\.?", "", plain(name))
    return key_of(without_version) in spellings


def _places_of_ids(files: Sequence[Placed]) -> set[tuple[int, int, int]]:
    """Finds where students' ids stand: the path's length, the name's depth and the id's length."""
    problems: dict[str, set[str]] = defaultdict(set)
    places = set()
    for file in files:
        for depth, name in enumerate(names_in(file.path)):
            for digits in filter(is_student_id, _LONG_NUMBER.findall(name)):
                problems[digits].add(file.problem)
                places.add((file.path.count("/"), depth, len(digits)))
    # Numbers that never come back on another problem are those of submissions.
    has_many_problems = len(set().union(*problems.values())) > 2
    return set() if has_many_problems and max(map(len, problems.values())) == 1 else places


class _LabelReader:
    """Reads the labels of one tree's paths."""

    def __init__(self, files: Sequence[Placed], index: ProblemIndex) -> None:
        self._index = index
        self._names = names_like_words([file.path for file in files])
        self._id_places = _places_of_ids(files)

    def _student_id(self, name: str, path: str, depth: int) -> str:
        """Finds an id in a name. One that looks like a date counts where other paths have ids."""
        for digits in _LONG_NUMBER.findall(name):
            if (path.count("/"), depth, len(digits)) in self._id_places:
                return str(digits)
        called = _CALLED_AN_ID.search(plain(name))
        return called[1] if called else ""

    def _is_telling(self, word: str) -> bool:
        """Says whether a word could name a member in this tree."""
        is_a_letter = len(word) == 1 and word.isascii()  # as in a.py and b.py, which are tries
        return word in self._names or not (is_common(word) or word.isdecimal() or is_a_letter)

    def _form(self, words: Sequence[str]) -> Form:
        """Tells Korean names from other words."""
        return Form.PERSON if any(map(self._index.is_person, words)) else Form.WORD

    def _of_folder(self, name: str, path: str, parent: str) -> Label:
        """Reads a folder that does not give the problem."""
        read = read_name(name, is_file=False, not_sites=self._names)
        text, words = read.text, read.words
        groups = [key_of(group) for group in GROUP.findall(text)]
        codes = [number.digits for number in read.numbers if not number.is_doubtful]
        short = [word for word in words_of(text) if word in SITE_OF_WORD and word not in words]
        short = [word for word in short if not is_clear_site_word(word)]
        own = words if len(text) == 1 else list(filter(self._is_telling, words))
        if _names_language_of(name, path) or key_of(name) in TOPICS:
            form = Form.SUBJECT
        elif is_like_a_date(text):
            form = Form.SUBJECT if len(text) == 4 else Form.COMMON  # a longer one may be an id
        elif words and set(words) <= MONTHS - self._names:
            form = Form.COMMON
        elif _NUMBERED.fullmatch(text) or (codes and not own):
            form = Form.MARK
        elif own or groups:
            form = Form.GROUP if groups and self._form(own) is Form.WORD else self._form(own)
            return Label((*groups, *codes, *short, *words), name, form, parent)
        elif text in short or re.fullmatch(r"[a-z]\d", text):
            form = Form.COMMON
        else:
            form = Form.COMMON if words and all(map(is_filler, words)) else Form.SUBJECT
        return Label((text,), name, form, parent)

    def _is_spare(self, word: str, titles: Sequence[str]) -> bool:
        """Says whether a word could name a member, and is no careless spelling of a title."""
        is_like_title = any(resembles(word, title) for title in titles)
        return self._is_telling(word) and (self._index.is_person(word) or not is_like_title)

    def _beside_problem(self, name: str, titles: Sequence[str]) -> Label | None:
        """Reads a file's name, or that of a folder that gives the problem."""
        text, keys = plain(name), [key_of(title) for title in titles]
        if key_of(name) in TOPICS or key_of(name) in keys:
            return None
        title_words = {word for title in titles for word in words_of(plain(title))}
        numbers = [each for each in _BARE_NUMBER.findall(text) if each not in title_words]
        letters = re.findall(r"(?<![a-z])([a-z])[ _-]?\d{4}", text)
        groups = [key_of(group) for group in GROUP.findall(text)]
        if not any(key in key_of(name) for key in keys):
            title_words -= self._names
        taken = {*title_words, *keys, *letters, *groups}
        words_left = read_name(name, is_file=True, not_sites=self._names).words
        spare = [word for word in words_left if word not in taken and self._is_spare(word, titles)]
        if groups or spare:
            ids = [each for each in numbers if len(each) > 3]
            counts = [each for each in numbers if len(each) <= 3 and not groups]
            words = (*groups, *ids, *spare, *counts)
            return Label(words, "_".join(words), self._form(spare) if spare else Form.GROUP)
        marks = (*letters, *(each for each in numbers if len(each) > 1))  # _2 is a second try
        return Label(marks, "_".join(marks), Form.MARK) if marks else None

    def labels(self, file: Placed) -> Iterator[Label]:
        """Yields the labels of a path, from the top down."""
        names = names_in(file.path)
        titles = [*file.names, *filter(None, map(title_after_number, names))]
        keys = {key_of(title) for title in titles}
        numbers = [read_name(name, is_file=False).numbers for name in names]
        sure = [number.digits for each in numbers for number in each if not number.is_doubtful]
        own_number = file.problem.rpartition("-")[2]
        if not own_number.isdecimal():
            own_number = sure[-1] if sure else ""
        for depth, name in enumerate(names):
            has_number = any(number.digits == own_number for number in numbers[depth])
            is_file = depth == len(names) - 1
            label: Label | None
            if is_file or has_number or title_after_number(name) or key_of(name) in keys:
                label = self._beside_problem(name, titles)
            else:
                label = self._of_folder(name, file.path, "/".join(names[:depth]))
            if student := self._student_id(name, file.path, depth):
                text = label.text if label and student in label.text else student
                label = Label((student,), text, Form.PERSON, label.parent if label else None)
            if label:
                yield label


def read_labels(files: Sequence[Placed], index: ProblemIndex) -> list[tuple[Label, ...]]:
    """Gives the labels of each path, from the top down."""
    reader = _LabelReader(files, index)
    return [tuple(reader.labels(file)) for file in files]
