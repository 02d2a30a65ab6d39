"""Finds the level of a tree at which its members stand.

One person hands in a problem about once, and classmates hand in the same ones. So the members are
the labels between which problems repeat, and inside which they do not.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from judge._judging.matching.grouping import sets_by_key
from judge._judging.matching.labels import Form, Key, Label

# Shares of problems or of files. Fewer repeats than _SOME are taken for second tries.
_SOME, _MOST, _NEARLY_ALL = 0.2, 0.5, 0.75
_MANY_PROBLEMS = 15


@dataclass(frozen=True)
class Holder:
    """A label that holds members: a month, a topic, a team or a section."""

    label: Label
    has_rivals: bool  # most of its problems are beside it too, so it is no month or topic


@dataclass(frozen=True)
class TreeFile:
    """A file on its way down the tree."""

    position: int  # among all the files
    problem: str
    labels: tuple[Label, ...]  # those that are still below
    holders: tuple[Holder, ...] = ()
    member: Label | None = None
    has_rivals: bool = False  # somebody beside its member has one of the member's problems
    is_unclear: bool = False

    @property
    def names(self) -> list[Label]:
        """Lists the labels below that could be somebody's."""
        return [label for label in self.labels if label.is_name]


def share_of_repeats(handed_in: Iterable[tuple[str, Hashable]]) -> float:
    """Gives the share of problems that were handed in under more than one name."""
    names = sets_by_key(handed_in)
    return sum(len(each) > 1 for each in names.values()) / max(len(names), 1)


def _by_label(entries: Iterable[TreeFile]) -> dict[Key, list[TreeFile]]:
    """Groups the files that have a label left by their next one."""
    groups: dict[Key, list[TreeFile]] = defaultdict(list)
    for entry in entries:
        if entry.labels:
            groups[entry.labels[0].words].append(entry)
    return groups


def _below(entries: Iterable[TreeFile]) -> list[TreeFile]:
    """Takes the next label off each file."""
    return [replace(entry, labels=entry.labels[1:]) for entry in entries]


def _named_share(entries: Sequence[TreeFile]) -> float:
    """Gives the share of files that have a name left."""
    return sum(bool(entry.names) for entry in entries) / len(entries)


def _repeats_between(groups: Iterable[Sequence[TreeFile]]) -> float:
    """Gives the share of problems that are in more than one group."""
    return share_of_repeats(
        (entry.problem, place) for place, group in enumerate(groups) for entry in group
    )


def _odd_words(entries: Sequence[TreeFile], groups: dict[Key, list[TreeFile]]) -> set[Key]:
    """Finds the words on a few files among many bare ones, if problems hardly repeat there."""
    labelled = [entry for entry in entries if entry.labels]
    if 2 * len(labelled) >= len(entries) or _repeats_between(groups.values()) >= _SOME:
        return set()
    words = (entry.labels[0] for entry in labelled)
    return {label.words for label in words if label.form is Form.WORD and not label.is_folder}


def _idle_labels(entries: Sequence[TreeFile]) -> set[Key]:
    """Finds the labels of one level that tell nobody apart, by the company that they keep."""
    groups = _by_label(entries)
    first = {key: group[0].labels[0] for key, group in groups.items()}
    weak = {key for key in groups if not first[key].is_name}
    # Numbers are people if problems repeat between them. Those on files are often dates.
    marks = {key for key in weak if first[key].form is Form.MARK}
    enough = _SOME if all(first[key].is_folder for key in marks) else _MOST
    if _repeats_between(groups[key] for key in marks) > enough:
        weak -= marks
    subjects = {key for key in weak if first[key].form is Form.SUBJECT}
    folders = {key for key in groups if first[key].is_folder}
    others = folders - weak
    repeats = _repeats_between(groups[key] for key in folders - subjects)
    if others and repeats < _SOME and len(weak & folders) >= 2 * len(others):
        # An unknown folder among many tiers or topics is another of them.
        unknown = {key for key in others if first[key].form is Form.WORD}
        return weak | {key for key in unknown if _named_share(_below(groups[key])) <= _MOST}
    if others or repeats > _MOST:
        # Ruby/ is a member beside kim/, or where it has the same problems as Gold/.
        weak = subjects | (weak - folders)
    return weak or _odd_words(entries, groups)


def _without_idle_labels(entries: Sequence[TreeFile]) -> Sequence[TreeFile]:
    """Takes labels off the files until the next one of each may be a member's or a holder's."""

    def without(entry: TreeFile, idle: set[Key]) -> TreeFile:
        if not entry.labels or entry.labels[0].words not in idle:
            return entry
        label = entry.labels[0]
        # A folder such as 07 may be a student's, if there is no name below it.
        is_last_number = label.is_folder and label.text.isdecimal() and not entry.names
        is_a_code = is_last_number and label.form is Form.MARK and len(label.text) > 1
        is_unclear = entry.is_unclear or label.is_name or is_a_code
        return replace(entry, labels=entry.labels[1:], is_unclear=is_unclear)

    while idle := _idle_labels(entries):
        entries = [without(entry, idle) for entry in entries]
    return entries


@dataclass(frozen=True, eq=False)
class _Branch:
    """A label with the files beneath it."""

    label: Label
    inside: Sequence[TreeFile]  # without that label
    beside: Sequence[TreeFile]  # the files of the other labels, likewise
    rivalry: float  # the share of its problems that a label beside it has too

    @property
    def folders(self) -> set[Key]:
        """Gives the folders in it that could be people's, if most of its files lie in them."""
        tops = [entry.names[0] for entry in self.inside if entry.names]
        found = [label.words for label in tops if label.is_folder]
        return set(found) if len(found) > _MOST * len(self.inside) else set()

    def _share_with(self, names: Collection[Key]) -> float:
        """Gives the share of its files that bear one of some names."""
        bearing = [any(each.words in names for each in entry.names) for entry in self.inside]
        return sum(bearing) / len(bearing)

    def _has_usual_words(self) -> bool:
        """Says whether most names in it are used beside it too, as topics and suffixes are."""
        elsewhere = {each.words for entry in self.beside for each in entry.names}
        return self._share_with(elsewhere) > _MOST

    def repeats(self, with_files: bool) -> float:
        """Gives the share of its problems that come under several folders, or several names."""
        handed_in = []
        for entry in self.inside:
            labels = [each for each in entry.labels if each.is_name or each.form is Form.MARK]
            if names := tuple(each.words for each in labels if with_files or each.is_folder):
                handed_in.append((entry.problem, names))
        return share_of_repeats(handed_in) if len(handed_in) > _MOST * len(self.inside) else 0

    def _holds_people(self, people: Collection[Key]) -> bool:
        """Says whether most of its files bear Korean names or ids, which are no mere suffixes."""
        if self._share_with(people) <= _MOST:
            return False
        found = [each for entry in self.inside for each in entry.names if each.words in people]
        are_several = len({each.words for each in found}) > 1
        return are_several or found[0].is_folder or (len(people) > 1 and not self.rivalry)

    def _is_signed(self) -> bool:
        """Says whether nearly all its files end with one of several words that keep coming back."""
        endings = [(entry.names[-1], entry.problem) for entry in self.inside if entry.names]
        problems = sets_by_key(
            (label.words, each) for label, each in endings if not label.is_folder
        )
        signatures = {key for key, own in problems.items() if len(own) > 1}
        return len(signatures) > 1 and self._share_with(signatures) >= _NEARLY_ALL

    def _has_names_on_files(self, enough: float) -> bool:
        """Says whether the words on its files are people's, and no suffixes such as _fast.

        Suffixes come and go, and different people use the same ones.
        """
        has_repeats = self.repeats(with_files=True) >= enough
        if self.label.form is not Form.WORD and (has_repeats or self._is_signed()):
            return True
        if _named_share(self.inside) < _NEARLY_ALL:
            return False
        if self.label.form is Form.GROUP and not self._has_usual_words():
            return True
        is_every_file_named = _named_share([*self.inside, *self.beside]) >= _NEARLY_ALL
        are_its_own = is_every_file_named and not self._has_usual_words()
        return are_its_own and (has_repeats or self._is_signed())

    def holds_members(self, people: Collection[Key], members: Collection[Key]) -> bool:
        """Says whether the label is a team's, a month's or the like, and not one member's."""
        if self._holds_people(people):
            return True
        known = [key for key in self.folders if key in members and key != self.label.words]
        has_members = bool(known) or self._share_with(members) > _MOST
        if len(known) > 1 or (has_members and self.label.words not in members):
            return True
        if self.label.form is Form.PERSON:
            # A team's name, such as 고구마, may have the form of a person's.
            is_signed = self._is_signed() and not self._has_usual_words()
            return self.repeats(with_files=is_signed) >= _MOST
        if self.label.form is not Form.WORD and self.folders:
            has_one_name = len(self.folders) == 1 and _named_share(self.inside) == 1
            if has_one_name or not self._has_usual_words():
                return True
        # Among a few problems, one second try is a large share.
        is_large = len({entry.problem for entry in self.inside}) >= _MANY_PROBLEMS
        enough = _SOME if is_large else min(max(self.rivalry, _SOME), _MOST)
        return self.repeats(with_files=False) >= enough or self._has_names_on_files(enough)


def _branches(entries: Sequence[TreeFile]) -> Iterator[_Branch]:
    """Yields each label of a level with its files."""
    groups = _by_label(entries)
    keys = sets_by_key((entry.problem, key) for key in groups for entry in groups[key])
    below = {key: _below(group) for key, group in groups.items()}
    for key, group in groups.items():
        problems = {entry.problem for entry in group}
        rivalry = sum(len(keys[problem]) > 1 for problem in problems) / len(problems)
        beside = [entry for other, each in below.items() if other != key for entry in each]
        yield _Branch(group[0].labels[0], below[key], beside, rivalry)


def _descend(
    entries: Sequence[TreeFile], people: set[Key], members: set[Key]
) -> Iterator[TreeFile]:
    """Yields each file with the label that is its member's, if it has one."""
    entries = _without_idle_labels(entries)
    yield from (entry for entry in entries if not entry.labels)
    tops = {entry.position: entry.labels[0] for entry in entries if entry.labels}
    branches = list(_branches(entries))
    holding = [branch for branch in branches if branch.holds_members(people, members)]
    # Beside teams, a folder of several folders is a team too, even if nothing repeats in it.
    is_level_of_holders = 2 * sum(len(branch.inside) for branch in holding) > len(entries)
    for branch in branches:
        may_be_a_team = branch.label.form is not Form.PERSON and len(branch.folders) > 1
        if branch in holding or (is_level_of_holders and may_be_a_team):
            holder = Holder(branch.label, branch.rivalry > _MOST)
            inside = [replace(each, holders=(*each.holders, holder)) for each in branch.inside]
            yield from _descend(inside, people, members)
            continue
        is_mixed = branch.repeats(with_files=True) >= _MOST
        for entry in branch.inside:
            yield replace(
                entry,
                member=tops[entry.position],
                has_rivals=branch.rivalry > 0,
                is_unclear=entry.is_unclear or is_mixed,
            )


def find_members(entries: Sequence[TreeFile]) -> list[TreeFile]:
    """Gives each file the label that is its member's, if it has one, and the holders above it."""
    people = {each.words for entry in entries for each in entry.labels if each.form is Form.PERSON}
    # A first pass finds those who are members beyond doubt. They are members wherever else they
    # turn up, as in a month in which no two of them chose the same problem.
    first = _descend(entries, people, set())
    members = {entry.member.words for entry in first if entry.member and entry.has_rivals}
    return list(_descend(entries, people, members))
