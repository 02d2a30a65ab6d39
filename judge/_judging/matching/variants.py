"""Joins the labels that are one name with something added, such as kim and kim_fast."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge._judging.matching.grouping import sets_by_key
from judge._judging.matching.index import ProblemIndex
from judge._judging.matching.labels import Key, Label
from judge._judging.matching.levels import TreeFile, share_of_repeats
from judge._judging.matching.names import GROUP, is_common


def _core(label: Label, alone: set[str], index: ProblemIndex) -> Key:
    """Gives the words of a label that are the name, if the others may be an addition to it."""
    if any(map(GROUP.fullmatch, label.words)):
        return label.words
    if label.is_folder:
        return tuple(word for word in label.words if not is_common(word)) or label.words
    words = [word for word in label.words if not word.isdecimal()]
    known = [word for word in words if word in alone] or list(filter(index.is_person, words))
    return tuple(known[:1] or words or label.words)


def _changes(core: Key, family: set[tuple[str, Label]]) -> Iterator[tuple[Label, Label]]:
    """Yields each longer label of one name with what it becomes. `family` gives their problems."""
    repeats = share_of_repeats((problem, label.words) for problem, label in family)
    labels = {label for _, label in family}
    is_ever_bare = any(label.words == core for label in labels)
    for label in labels:
        added = [word for word in label.words if word not in core]
        if not added:
            continue
        is_second_try = is_ever_bare and all(len(word) == 1 and word.isdecimal() for word in added)
        if repeats > 0.5 and not is_second_try:
            yield label, replace(label, is_unclear=True)
        else:
            text = label.text if label.is_folder else "_".join(core)
            is_unclear = repeats > 0 and not is_ever_bare
            yield label, replace(label, words=core, text=text, is_unclear=is_unclear)


def without_variants(entries: Sequence[TreeFile], index: ProblemIndex) -> list[TreeFile]:
    """Cuts each label down to its name, unless problems repeat as they do between two people."""
    uses = [(entry.problem, label) for entry in entries for label in entry.names]
    alone = {label.words[0] for _, label in uses if len(label.words) == 1}
    families = sets_by_key((_core(label, alone, index), (each, label)) for each, label in uses)
    changed: dict[Label, Label] = {}
    for core, family in families.items():
        changed.update(_changes(core, family))
    return [
        replace(entry, labels=tuple(changed.get(label, label) for label in entry.labels))
        for entry in entries
    ]
