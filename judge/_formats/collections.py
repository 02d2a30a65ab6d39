"""Keeps the record of each collection that has been added, with an index of its problems."""

import json
import os
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from judge._files.folders import user_data
from judge._files.writing import write_file
from judge._formats.listed import Listed
from judge._model.errors import UsageError, located
from judge._model.problem import Origin, Trust
from judge._model.text import Msg

FORMAT = 1
_GIT_SECONDS = 10


@dataclass(frozen=True)
class Collection:
    """A folder of problems that can be named by their ids."""

    name: str
    source: str  # the URL that it was cloned from, or its folder
    folder: Path
    is_cloned: bool
    is_trusted: bool
    commit: str | None  # when it was indexed
    problems: tuple[Listed, ...]
    solutions: tuple[tuple[str, str], ...] = ()  # a problem's id, with an accepted program's path

    @property
    def trust(self) -> Trust:
        """Says what its problems' code may do."""
        return Trust.FUNCTIONS if self.is_trusted else Trust.PROGRAMS

    def origin(self) -> Origin:
        """Says where its problems come from. A folder of the user's may have moved on since."""
        commit = self.commit if self.is_cloned else commit_of(self.folder)
        return Origin(self.name, self.folder, commit)


def git_environment() -> dict[str, str]:
    """Gives the environment for git, less whatever would point it at another repository."""
    elsewhere = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")
    kept = {name: value for name, value in os.environ.items() if name not in elsewhere}
    return kept | {"GIT_TERMINAL_PROMPT": "0", "GIT_LFS_SKIP_SMUDGE": "1", "LC_ALL": "C"}


def commit_of(folder: Path) -> str | None:
    """Gives the commit that a folder is checked out from, if it is in one.

    This command reads no index and may fetch nothing, so the repository's settings run nothing.
    """
    command = ["git", "-C", str(folder), "rev-parse", "HEAD", "HEAD:./"]
    env = git_environment() | {"GIT_ALLOW_PROTOCOL": ""}
    try:
        done = subprocess.run(command, capture_output=True, env=env, timeout=_GIT_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return None if done.returncode else done.stdout.split()[0].decode()


def collections_folder() -> Path:
    """Gives the folder that holds the records and the clones."""
    return user_data() / "collections"


def record_path(name: str) -> Path:
    """Gives the file that records a collection."""
    return collections_folder() / f"{name}.json"


def read_record(path: Path) -> Collection:
    """Reads one record, or raises UsageError."""
    try:
        record = json.loads(path.read_bytes())
        if record["format"] > FORMAT:
            cause = Msg("this file is from a newer Banrye; upgrade to read it")
            raise UsageError(located(path, None, cause))
        problems = tuple(
            Listed(name, tuple(aliases), title, path.stem, place)
            for name, aliases, title, place in record["problems"]
        )
        return Collection(
            name=path.stem,
            source=record["source"],
            folder=path.parent / record["folder"],
            is_cloned=record["cloned"],
            is_trusted=record["trusted"] is True,
            commit=record["commit"],
            problems=problems,
            solutions=tuple((name, place) for name, place in record.get("solutions", ())),
        )
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        cause = Msg(
            "this record is damaged; run judge collection remove {name}, and add it again",
            name=path.stem,
        )
        raise UsageError(located(path, None, cause)) from None


def record_paths() -> list[Path]:
    """Lists the records, by name."""
    return sorted(collections_folder().glob("[!.]*.json"))


def added_collections() -> list[Collection]:
    """Reads the record of every collection."""
    return list(map(read_record, record_paths()))


def readable_collections() -> list[Collection]:
    """Reads the records, apart from a damaged one, which must not stop work on other problems."""
    found = []
    for path in record_paths():
        with suppress(UsageError):
            found.append(read_record(path))
    return found


def write_record(collection: Collection) -> None:
    """Records a collection. This one step is what puts an add or an update into effect."""
    record = {
        "format": FORMAT,
        "source": collection.source,
        # A clone is named from here, so that the user's data folder can be moved.
        "folder": collection.folder.name if collection.is_cloned else str(collection.folder),
        "cloned": collection.is_cloned,
        "trusted": collection.is_trusted,
        "commit": collection.commit,
        "problems": [
            [each.id, each.aliases, each.title, each.path] for each in collection.problems
        ],
        "solutions": collection.solutions,
    }
    write_file(record_path(collection.name), json.dumps(record).encode())
