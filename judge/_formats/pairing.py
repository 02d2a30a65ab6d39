"""Pairs inputs with answers by their paths alone. docs/quick.md gives the rule.

Two files belong together if their paths are the same once the words for "input" and "answer" are
taken out. Paths here are relative, with / between their parts.
"""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

from judge._files.decoding import decode
from judge._programs.languages.table import language_of

# Notepad adds .txt to whatever it saves.
_DOT_IN, _DOT_ANSWERS = (".in", ".in.txt"), (".ans", ".out", ".ans.txt", ".out.txt")
# A short word must stand alone, so that "main" holds no "in".
_ROLE_WORD = re.compile(
    r"(?P<input>inputs?|입력|(?<![a-z])(?:in|inp|stdin)(?![a-z]))"
    r"|outputs?|answers?|expected|출력|정답|(?<![a-z])(?:out|ans|exp|stdout)(?![a-z])"
)
# A single letter counts only beside a number, as in I.1, O.1 and 01.a.
_ROLE_LETTER = re.compile(r"(?P<input>^i(?=[._ -]?\d))|^o(?=[._ -]?\d)|(?<=\d)\.a$")
_PLAIN_ENDING = re.compile(r"\.(?:txt|dat)$", re.IGNORECASE)
_WORD = re.compile(r"\d+|[^\d\s._-]+")
_TOOL_FOLDERS = frozenset(("__pycache__", "node_modules", "venv", "CMakeFiles"))

_Key = tuple[tuple[str, ...], ...]  # the words of each part of a path, without the role words


class _Role(Enum):
    """What a word in a path says that the file is."""

    INPUT = "input"
    ANSWER = "answer"


@dataclass(frozen=True)
class Pair:
    """A case's name and the paths of its files."""

    name: str
    input: str
    answer: str | None


@dataclass(frozen=True)
class Pairing:
    """What a list of paths turned out to hold."""

    pairs: list[Pair]
    unused: list[str]  # named as an input or an answer, yet in no pair
    ambiguous: list[list[str]]  # each is the files that could make one case in several ways


@dataclass(frozen=True)
class _File:
    """A path, taken apart into its role words and the rest."""

    path: str
    key: _Key
    roles: tuple[_Role, ...]


def _is_hidden(name: str) -> bool:
    """Tells whether a file is hidden, or is an editor's copy of another."""
    return name.startswith((".", "#", "~")) or name.endswith("~")


def is_dot_in(name: str) -> bool:
    """Tells whether a file is named NAME.in, and is no hidden or backup copy."""
    return name.lower().endswith(_DOT_IN) and not _is_hidden(name)


def _folded(path: str) -> str:
    """Gives a path in lower case, with Korean spelled one way whichever system saved it."""
    try:
        path.encode()
    except UnicodeEncodeError:  # a zip made on Korean Windows unpacks to names in CP949
        path = decode(os.fsencode(path)).text
    return unicodedata.normalize("NFC", path).lower()


def has_role_word(name: str) -> bool:
    """Tells whether a file's or a folder's name has a word for "input" or "answer" in it."""
    return bool(_ROLE_WORD.search(_folded(name)))


def _may_be_data(path: str) -> bool:
    """Tells a file that may be a case's from a program, a picture or a backup."""
    *folders, name = path.split("/")
    if _is_hidden(name) or not _TOOL_FOLDERS.isdisjoint(folders):
        return False
    name = _folded(name)
    if _PLAIN_ENDING.search(name):
        stem = _PLAIN_ENDING.sub("", name)
        return "." not in stem or language_of(stem) is None
    _, dot, ending = name.rpartition(".")
    return not dot or ending == "a" or ending[:1].isdigit() or bool(_ROLE_WORD.match(ending))


def _taken_apart(path: str) -> _File:
    """Separates a path's role words from the words that say which case it is."""
    *folders, name = _PLAIN_ENDING.sub("", _folded(path)).split("/")
    parts = [(folder, _ROLE_WORD) for folder in folders]
    parts.append((name, _ROLE_WORD if _ROLE_WORD.search(name) else _ROLE_LETTER))
    roles, key = [], []
    for part, pattern in parts:
        for word in pattern.finditer(part):
            roles.append(_Role.INPUT if word["input"] else _Role.ANSWER)
        if words := _WORD.findall(pattern.sub(" ", part)):
            key.append(tuple(words))
    return _File(path, tuple(key), tuple(roles))


def _roles_of(files: Sequence[_File]) -> Sequence[_Role | None]:
    """Gives the role of each file of one case: that of its last role word, or None.

    A word that all the files share is passed over, as "out" is in input/out_of_range.txt and
    output/out_of_range.txt.
    """
    for roles in zip(*(reversed(file.roles) for file in files), strict=False):
        if len(set(roles)) > 1:
            return roles
    return [file.roles[-1] if file.roles else None for file in files]


def _shape(path: str) -> str:
    """Gives a path without its numbers, which is the same for 01 and 02."""
    return re.sub(r"\d+", "0", path)


def _pair(path: str, answer: str | None) -> Pair:
    """Names a case for its input, without the ending .in or .txt."""
    if path.lower().endswith(_DOT_IN):
        return Pair(path[: path.lower().rindex(".in")], path, answer)
    return Pair(_PLAIN_ENDING.sub("", path), path, answer)


def _pair_by_words(paths: Iterable[str]) -> Pairing:
    """Pairs files by the general rule."""
    alike: dict[_Key, list[_File]] = defaultdict(list)
    for file in map(_taken_apart, filter(_may_be_data, paths)):
        alike[file.key].append(file)
    pairs, unused, ambiguous = [], [], []
    unmarked_inputs, unmarked_others = [], []
    for files in alike.values():
        by_role: dict[_Role | None, list[str]] = defaultdict(list)
        for file, role in zip(files, _roles_of(files), strict=True):
            by_role[role].append(file.path)
        inputs, answers = by_role[_Role.INPUT], by_role[_Role.ANSWER]
        if answers and not inputs:
            # The number keeps a built program `sol` from being the input of `sol.out`.
            inputs = [path for path in by_role[None] if re.search(r"\d[^/]*$", path)]
            unmarked_inputs += inputs
        if not inputs:
            unused += answers
            unmarked_others += by_role[None]
        elif len(inputs) > 1 or len(answers) > 1:
            ambiguous.append(sorted(inputs + answers))
        else:
            pairs.append(_pair(inputs[0], answers[0] if answers else None))
    # Beside 01 and 01.a, a lone 02 is an input that lacks its answer.
    shapes = set(map(_shape, unmarked_inputs))
    pairs += [_pair(path, None) for path in unmarked_others if _shape(path) in shapes]
    return Pairing(pairs, unused, ambiguous)


def _pair_by_ending(paths: Sequence[str]) -> list[Pair]:
    """Pairs each NAME.in with the NAME.ans, or else the NAME.out, that is beside it."""
    # Windows users' files differ in case; a name as it is spelled still comes first.
    spelled = {_with_lower_name(path): path for path in paths} | {path: path for path in paths}
    pairs = []
    for path in paths:
        is_notepad_copy = path.lower().endswith(".txt") and path[: -len(".txt")] in spelled
        if is_dot_in(path.rpartition("/")[2]) and not is_notepad_copy:
            stem = _pair(path, None).name
            stems = (stem, _with_lower_name(stem))
            wanted = (each + ending for ending in _DOT_ANSWERS for each in stems)
            pairs.append(_pair(path, next((spelled[w] for w in wanted if w in spelled), None)))
    return pairs


def _with_lower_name(path: str) -> str:
    """Puts the last part of a path in lower case."""
    folder, slash, name = path.rpartition("/")
    return folder + slash + name.lower()


def _complete_dot_in(pairs: list[Pair], paths: Sequence[str]) -> Pairing:
    """Seeks the answers that are not beside their .in files, and lists the files left over."""
    taken = {path for pair in pairs if pair.answer for path in (pair.input, pair.answer)}
    others = _pair_by_words(path for path in paths if path not in taken)
    answers = {pair.input: pair.answer for pair in others.pairs}
    pairs = [pair if pair.answer else _pair(pair.input, answers.get(pair.input)) for pair in pairs]
    used = {path for pair in pairs for path in (pair.input, pair.answer)}
    named = [path for pair in others.pairs for path in (pair.input, pair.answer) if path]
    named += others.unused + [path for files in others.ambiguous for path in files]
    return Pairing(pairs, [path for path in named if path not in used], ambiguous=[])


def pair_files(paths: Sequence[str]) -> Pairing:
    """Finds the cases among some files.

    Where there are .in files, only they are inputs: an input.txt among them is usually scratch.
    """
    dot_in = _pair_by_ending(paths)
    found = _complete_dot_in(dot_in, paths) if dot_in else _pair_by_words(paths)
    # A compiler writes a.out, so one with no input is no lost answer.
    unused = [path for path in found.unused if path.rpartition("/")[2] != "a.out"]
    return Pairing(found.pairs, unused, found.ambiguous)
