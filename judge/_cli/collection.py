"""The commands `judge list` and `judge collection`."""

from judge._api.flags import Given
from judge._cli import shared


def list_problems(given: Given) -> None:
    """List the bundled problems, or search all.

    Example: judge list 연구소
    """
    from judge._formats.catalog import bundled_problems, search
    from judge._formats.collections import record_paths
    from judge._report.terminal.collections import show_found, show_problems

    word = given.get("word")
    if word is None:
        show_problems(shared.out(), bundled_problems(), [path.stem for path in record_paths()])
    else:
        show_found(shared.out(), word, search(word))


def add(given: Given) -> None:
    """Add a collection. Nothing in it is run.

    Example: judge collection add ./our-problems
    """
    from judge._commands import collection
    from judge._report.terminal.collections import show_indexed

    with shared.progress_bar() as progress:
        indexed = collection.add(given["source"], given.get("name"), "trust" in given, progress)
    show_indexed(shared.out(), indexed)


def list_collections(given: Given) -> None:
    """List the collections.

    Example: judge collection list
    """
    from judge._formats.collections import added_collections
    from judge._report.terminal.collections import show_collections

    show_collections(shared.out(), added_collections())


def update(given: Given) -> None:
    """Fetch collections again, or index their folders again.

    Example: judge collection update
    """
    from judge._commands import collection
    from judge._report.terminal.collections import show_collections, show_indexed

    names = given.get("names") or collection.names_of_collections()
    if not names:
        show_collections(shared.out(), [])
    for name in names:
        with shared.progress_bar() as progress:
            indexed = collection.update(name, progress)
        show_indexed(shared.out(), indexed)


def remove(given: Given) -> None:
    """Forget a collection. A folder of your own is left as it is.

    Example: judge collection remove testcase-ac
    """
    from judge._commands import collection
    from judge._report.terminal.collections import show_removed

    collection.remove(given["name"])
    show_removed(shared.out(), given["name"])
