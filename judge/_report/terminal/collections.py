"""Shows the results of judge list and judge collection."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from judge._formats.collections import Collection
from judge._formats.listed import Listed
from judge._model.problem import Problem
from judge._model.text import Msg
from judge._report.summaries import SHORT_COMMIT
from judge._report.terminal.console import Console
from judge._report.wording import limits_of, one_line, say
from judge._services.cloning import shown_source

if TYPE_CHECKING:
    from judge._commands.collection import Indexed

_MOST_FOUND, _MOST_FAULTS = 100, 5


def show_problems(console: Console, problems: list[Problem], collections: Sequence[str]) -> None:
    """Shows a table of the bundled problems, and says where there are more."""
    rows = [(each.id, ", ".join(each.aliases), each.title, limits_of(each)) for each in problems]
    header = [Msg("Problem"), Msg("Also"), Msg("Title"), Msg("Limits")]
    console.table(header, [list(map(one_line, row)) for row in rows])
    if collections:
        console.write()
        console.paragraph(Msg("judge list WORD also searches: {names}", names=list(collections)))


def show_found(console: Console, word: str, found: Sequence[Listed]) -> None:
    """Shows the problems that a search found."""
    if not found:
        console.paragraph(
            Msg("No problem matches '{word}'. judge collection add brings more.", word=word)
        )
        return
    rows = [(each.id, each.title, each.collection) for each in found[:_MOST_FOUND]]
    header = [Msg("Problem"), Msg("Title"), Msg("Collection")]
    console.table(header, [list(map(one_line, row)) for row in rows])
    if len(found) > _MOST_FOUND:
        console.paragraph(Msg("and {count:,} more", count=len(found) - _MOST_FOUND))


def show_collections(console: Console, collections: Sequence[Collection]) -> None:
    """Shows a table of the collections."""
    if not collections:
        console.paragraph(
            Msg("There are no collections. Add one with: judge collection add SOURCE")
        )
        return
    rows = [
        (
            each.name,
            f"{len(each.problems):,}",
            (each.commit or "")[:SHORT_COMMIT],
            say(Msg("yes") if each.is_trusted else Msg("no")),
            shown_source(each.source),
        )
        for each in collections
    ]
    header = [Msg("Collection"), Msg("Problems"), Msg("Commit"), Msg("Trusted"), Msg("Source")]
    console.table(header, [list(map(one_line, row)) for row in rows], right=(1,))


def show_indexed(console: Console, indexed: "Indexed") -> None:
    """Says what an added or updated collection holds, and what of it cannot be used."""
    collection = indexed.collection
    size = Msg(
        "{name}: {count:problem|problems}", name=collection.name, count=len(collection.problems)
    )
    commit = f"({collection.commit[:SHORT_COMMIT]})" if collection.commit else ""
    console.paragraph(size, commit)
    if indexed.faults:
        console.paragraph(
            Msg("Left out, as they could not be read: {count:,}", count=len(indexed.faults))
        )
    for fault in indexed.faults[:_MOST_FAULTS]:
        console.paragraph(fault, indent=2)
    if indexed.submodules:
        warning = Msg(
            "Submodules are not fetched, so these are left out: {names}. Add each as a collection "
            "of its own.",
            names=list(indexed.submodules[:_MOST_FAULTS]),
        )
        console.paragraph(console.styled(warning, "yellow"))
    if indexed.with_functions and not collection.is_trusted:
        warning = Msg(
            "Python functions would run with all your rights, so {count:problem|problems} that "
            "have them cannot be used. If you trust the collection, add it again with --trust.",
            count=indexed.with_functions,
        )
        console.paragraph(console.styled(warning, "yellow"))
    if solved := {name for name, _ in collection.solutions}:
        console.paragraph(
            Msg("Its programs serve as references for {count:problem|problems}.", count=len(solved))
        )
    if collection.problems:
        first = collection.problems[0].id
        console.paragraph(Msg("Try: judge stress {problem} FILE", problem=first))


def show_removed(console: Console, name: str) -> None:
    """Says that a collection is gone."""
    console.paragraph(Msg("Removed the collection '{name}'.", name=name))
