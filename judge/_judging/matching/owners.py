"""Works out whose each file is, and names the rows so that no two people share one."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from judge._judging.matching.grouping import sets_by_key
from judge._judging.matching.index import ProblemIndex
from judge._judging.matching.labels import Form, Key, Label, Placed, read_labels
from judge._judging.matching.levels import Holder, TreeFile, find_members
from judge._judging.matching.variants import without_variants

_Person = tuple[tuple[Key, ...], Key]  # the sections that they are in, and their own words


@dataclass(frozen=True)
class Owner:
    """The member whose row a file goes in."""

    name: str  # or "" for a file that has neither a problem nor a member
    is_unclear: bool = False  # the row may be no person, or the same person as another row


def _strangers(entries: Sequence[TreeFile]) -> set[tuple[Holder, ...]]:
    """Finds the places whose members are mostly in no other place, unlike those of a month."""
    rosters = sets_by_key((entry.holders, entry.member.words) for entry in entries if entry.member)

    def is_like_another(place: tuple[Holder, ...]) -> bool:
        own = rosters[place]
        others = (roster for other, roster in rosters.items() if other != place)
        return any(2 * len(own & roster) >= min(len(own), len(roster)) for roster in others)

    return {place for place in rosters if not is_like_another(place)}


def _people(entries: Sequence[TreeFile]) -> dict[_Person, list[TreeFile]]:
    """Groups the files by person. A name in two months is one person, and in two sections two."""
    strangers = _strangers(entries)
    people: dict[_Person, list[TreeFile]] = defaultdict(list)
    for entry in entries:
        sections = tuple(
            holder.label.words
            for holder in entry.holders
            if holder.has_rivals or holder.label.form is Form.GROUP or entry.holders in strangers
        )
        # A student's id is one person's in the whole school.
        key = entry.member.words if entry.member else ()
        is_id = entry.member and entry.member.form is Form.PERSON and key[0].isdecimal()
        people[() if is_id else sections, key].append(entry)
    return people


def _row_name(person: _Person, files: Sequence[TreeFile], has_namesake: bool) -> str:
    """Names a row after its member, with the team or section before it where that tells more."""
    sections, key = person
    spellings = {file.member.text for file in files if file.member}
    own = spellings.pop() if len(spellings) == 1 else "_".join(key)
    above = [
        holder.label.text
        for holder in files[0].holders
        if holder.label.words in sections
        and (has_namesake or not key or (holder.has_rivals and holder.label.form is Form.WORD))
    ]
    return "/".join(filter(None, (*above, own)))


def _is_unclear(files: Sequence[TreeFile], has_company: bool, shared: set[str]) -> bool:
    """Says whether the tree fails to show that some files are one person's.

    `shared` holds the problems that are in more than one row.
    """
    if any(file.is_unclear or (file.member and file.member.is_unclear) for file in files):
        return True
    member = files[0].member
    if member is None:
        return has_company
    if member.form is Form.PERSON and member.is_folder:
        return False
    # One problem cannot tell team/1000_kim.py from kim/1000_fast.py.
    is_in_a_word = any(holder.label.form is Form.WORD for holder in files[0].holders)
    if is_in_a_word and len({file.problem for file in files}) == 1:
        return True
    if member.form is Form.PERSON:
        return False
    if any(file.problem in shared for file in files):
        return not member.is_name
    below = {label.words for file in files for label in file.names if label.is_folder}
    return has_company or len(below) > 1


def _unmatched_owner(labels: Sequence[Label], rows: dict[_Person, str], homes: set[str]) -> Owner:
    """Names the member of a file with no problem, in whose name any word may be of a title.

    That is a member of the table, or else a folder that lies beside such a member's.
    """
    keys = [label.words for label in labels]
    keys += [(word,) for label in labels if not label.is_folder for word in label.words]
    for key in keys:
        namesakes = [person for person in rows if person[1] == key]
        fitting = [person for person in namesakes if set(person[0]) <= set(keys)]
        if fitting or (len(namesakes) == 1 and not any(each.form is Form.GROUP for each in labels)):
            return Owner(rows[max(fitting or namesakes, key=lambda person: len(person[0]))])
    beside = [label for label in labels if label.is_name and label.parent in homes]
    if not rows:
        beside = [label for label in labels if label.is_name and label.is_folder][:1]
    if not beside:
        return Owner("")
    folder = beside[-1]
    name = f"{folder.parent}/{folder.text}" if folder.text in rows.values() else folder.text
    return Owner(name, is_unclear=bool(rows) and folder.form is not Form.PERSON)


def find_owners(files: Sequence[Placed], index: ProblemIndex, default: str) -> list[Owner]:
    """Gives the member of each file. It is `default` for a matched file whose path names nobody."""
    paths = read_labels(files, index)
    matched = [position for position, file in enumerate(files) if file.problem]
    entries = [TreeFile(each, files[each].problem, paths[each]) for each in matched]
    entries = find_members(without_variants(entries, index))
    people = _people(entries)
    bearers = Counter(key for _, key in people)
    takers = sets_by_key((file.problem, person) for person in people for file in people[person])
    shared = {problem for problem in takers if len(takers[problem]) > 1}
    rows: dict[_Person, str] = {}
    owners: dict[int, Owner] = {}
    for person, own in people.items():
        has_namesake = bearers[person[1]] > 1
        name = _row_name(person, own, has_namesake) or default
        while name in rows.values():
            name += "'"  # DIR may have a member's name
        rows[person] = name
        owner = Owner(name, has_namesake or _is_unclear(own, len(people) > 1, shared))
        owners |= {entry.position: owner for entry in own}
    parents = (entry.member.parent for entry in entries if entry.member)
    homes = {parent for parent in parents if parent is not None}
    return [
        owners.get(position) or _unmatched_owner(labels, rows, homes)
        for position, labels in enumerate(paths)
    ]
