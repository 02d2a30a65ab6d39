"""Takes the problem out of each path, and leaves the labels that could name a member."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from judge._judging.matching.index import ProblemIndex, resembles
from judge._judging.matching.names import (
    GROUP,
    SITE_OF_WORD,
    TOPICS,
    is_clear_site_word,
    is_day_or_year,
    is_filler,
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
_CALLED_AN_ID = re.compile(r"(?<![a-z])(?:id|학번)[ _.-]?(\d+)")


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

    words: tuple[str, ...]  # the same for all its spellings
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
    if own is None:
        return False
    kin = [each for each in languages().values() if each.family == own.family]
    spellings = {key_of(text) for each in kin for text in (each.id, each.name, *each.extensions)}
    without_version = re.sub(r"\d+|\(.*\)", " ", plain(name))
    return not spellings.isdisjoint(words_of(without_version)[-1:]) and (
        len(without_version.split()) == 1 and "_" not in name and "-" not in name
    )


class _Reader:
    """Reads the labels of one tree's paths."""

    def __init__(self, files: Sequence[Placed], index: ProblemIndex) -> None:
        self._index = index
        self._names = names_like_words([file.path for file in files])
        self._id_places = {
            (file.path.count("/"), depth, len(digits))
            for file in files
            for depth, name in enumerate(names_in(file.path))
            for digits in _LONG_NUMBER.findall(name)
            if is_student_id(digits)
        }

    def _student_id(self, name: str, path: str, depth: int) -> str:
        """Finds an id in a name. One that looks like a date counts where other paths have ids."""
        for digits in _LONG_NUMBER.findall(name):
            if (path.count("/"), depth, len(digits)) in self._id_places:
                return str(digits)
        called = _CALLED_AN_ID.search(plain(name))
        return called[1] if called else ""

    def _words(self, name: str) -> list[str]:
        """Lists the words of a name other than its numbers, dates and sites."""
        phrases = read_name(name, is_file=False, not_sites=self._names).phrases
        return [word for phrase in phrases for word in phrase]

    def _is_telling(self, word: str) -> bool:
        """Says whether a word could name a member in this tree."""
        return word in self._names or not (_is_common(word) or word.isdecimal())

    def _form(self, words: Sequence[str]) -> Form:
        """Tells Korean names from other words."""
        return Form.PERSON if any(map(self._index.is_person, words)) else Form.WORD

    def _of_folder(self, name: str, path: str, parent: str) -> Label:
        """Reads a folder that does not give the problem."""
        text, words = plain(name), self._words(name)
        groups = [key_of(group) for group in GROUP.findall(text)]
        short = [word for word in words_of(text) if word in SITE_OF_WORD and word not in words]
        short = [word for word in short if not is_clear_site_word(word)]
        own = [word for word in words if self._is_telling(word)]
        if _names_language_of(name, path) or key_of(name) in TOPICS:
            form = Form.SUBJECT
        elif groups and self._form(own) is Form.WORD:
            form = Form.GROUP
        elif own:
            form = self._form(own)
        elif re.fullmatch(r"\d+|[1-6]-[1-9]\d?", text) and not is_day_or_year(text):
            form = Form.MARK
        elif (words or short) and all(word.isalpha() and word not in TOPICS for word in words):
            form = Form.COMMON
        else:
            form = Form.SUBJECT
        key = (*groups, *short, *words) if own or groups else (text,)
        return Label(key, name, form, parent)

    def _spare_words(self, name: str, titles: Sequence[str]) -> list[str]:
        """Lists the words of a name that are not about the problem, the date or the language."""
        keys = [key_of(title) for title in titles]
        title_words = {word for title in titles for word in words_of(plain(title))}

        def is_spare(word: str) -> bool:
            if not self._is_telling(word) or word in title_words or word in keys:
                return False
            return self._index.is_person(word) or not any(resembles(word, each) for each in titles)

        return list(filter(is_spare, self._words(name)))

    def _beside_problem(self, name: str, titles: Sequence[str]) -> Label | None:
        """Reads a file's name, or that of a folder that gives the problem."""
        text, keys = plain(name), [key_of(title) for title in titles]
        if key_of(name) in TOPICS or key_of(name) in keys:
            return None
        letters = re.findall(r"(?<![a-z])([a-z])[ _-]?\d{4}", text)
        groups = [key_of(group) for group in GROUP.findall(text)]
        spare = [word for word in self._spare_words(name, titles) if word not in letters + groups]
        if spare or groups:
            words = (*groups, *_LONG_NUMBER.findall(text), *spare)
            return Label(words, "_".join(words), self._form(spare) if spare else Form.GROUP)
        numbers = re.findall(r"(?<![^\W_])(?:\d{2,3}|\d{6,})(?![^\W_])", text)
        marks = (*letters, *(each for each in numbers if not any(each in key for key in keys)))
        return Label(marks, "_".join(marks), Form.MARK) if marks else None

    def labels(self, file: Placed) -> Iterator[Label]:
        """Yields the labels of a path, from the top down."""
        names = names_in(file.path)
        titles = [*file.names, *filter(None, map(title_after_number, names))]
        keys = {*map(key_of, titles), file.problem.rpartition("-")[2]} - {""}
        for depth, name in enumerate(names):
            has_number = title_after_number(name) or any(
                number.digits in keys or not (number.is_doubtful or name.isdecimal())
                for number in read_name(name, is_file=False).numbers
            )
            label: Label | None
            if depth == len(names) - 1 or has_number or key_of(name) in keys:
                label = self._beside_problem(name, titles)
            else:
                label = self._of_folder(name, file.path, "/".join(names[:depth]))
            if student := self._student_id(name, file.path, depth):
                label = label or Label((), student, Form.PERSON)
                label = replace(label, words=(student,), form=Form.PERSON)
            if label:
                yield label


def _is_common(word: str) -> bool:
    """Says whether a word is one of those that say nothing about the member."""
    return is_filler(word) or word in TOPICS


def _core(label: Label, alone: set[str], index: ProblemIndex) -> tuple[str, ...]:
    """Gives the words of a label that are the name, if the others may be an addition to it."""
    if any(map(GROUP.fullmatch, label.words)):
        return label.words
    if label.is_folder:
        return tuple(word for word in label.words if not _is_common(word)) or label.words
    known = [word for word in label.words if word in alone]
    people = known or [word for word in label.words if index.is_person(word)]
    return tuple(people[:1] or (word for word in label.words if not word.isdecimal()))


def _without_additions(
    files: Sequence[Placed], paths: Sequence[Sequence[Label]], index: ProblemIndex
) -> dict[Label, Label]:
    """Maps labels such as kim_fast to kim, unless they hand in problems as another person would."""
    problems: dict[Label, set[str]] = defaultdict(set)
    for file, path in zip(files, paths, strict=True):
        for label in path:
            if file.problem and label.is_name:
                problems[label].add(file.problem)
    alone = {label.words[0] for label in problems if len(label.words) == 1}
    cores = {label: _core(label, alone, index) for label in problems}
    variants: dict[tuple[str, ...], dict[tuple[str, ...], set[str]]] = defaultdict(dict)
    for label, core in cores.items():
        variants[core].setdefault(label.words, set()).update(problems[label])
    shorter = {}
    for label, core in cores.items():
        if core != label.words:
            own = variants[core][label.words]
            rest = [each for words, each in variants[core].items() if words != label.words]
            others: set[str] = set().union(*rest)
            if 2 * len(own & others) > len(own | others):
                shorter[label] = replace(label, is_unclear=True)
            else:
                text = label.text if label.is_folder else "_".join(core)
                shorter[label] = replace(label, words=core, text=text)
    return shorter


def read_labels(files: Sequence[Placed], index: ProblemIndex) -> list[tuple[Label, ...]]:
    """Gives the labels of each path, from the top down."""
    reader = _Reader(files, index)
    paths = [list(reader.labels(file)) for file in files]
    shorter = _without_additions(files, paths, index)
    return [tuple(shorter.get(label, label) for label in path) for path in paths]
