"""Clones a repository with git, in a way that runs nothing of the repository's."""

import os
import re
import subprocess
from pathlib import Path

from judge._formats.collections import git_environment
from judge._model.errors import JudgeError, UsageError
from judge._model.progress import Progress
from judge._model.text import Msg, clip

_PERCENT = re.compile(r"(Receiving objects|Updating files): +(\d+)%")
_CHATTER = re.compile(r"^(?:Cloning into|hint:|remote: (?:Enum|Total))|(?i:^warning:)|\d%")
_SUBMODULE_PATH = re.compile(r"(?m)^\s*path\s*=\s*(.*\S)")
_MOST_LINES = 4
_PROTOCOLS = "https:http:ssh:git:file"  # not ext, which runs a command


def shown_source(source: str) -> str:
    """Gives a URL without any password or token in it."""
    return re.sub(r"(?<=://)[^/@\s]*@", "", source)


def clone(url: str, folder: Path, progress: Progress) -> None:
    """Fetches the newest commit into a new folder, or raises UsageError in git's words."""
    command = ["git", "-c", "core.hooksPath=/dev/null", "clone", "--progress", "--depth", "1"]
    command += ["--no-recurse-submodules", "--", url, str(folder)]
    steps = {"Receiving objects": Msg("Downloading"), "Updating files": Msg("Unpacking")}
    progress(steps["Receiving objects"], 0, 100)
    try:
        git = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=git_environment() | {"GIT_ALLOW_PROTOCOL": _PROTOCOLS},
            encoding="utf-8",
            errors="replace",
        )
    except FileNotFoundError:
        raise JudgeError(Msg("git is needed to clone a collection; install it")) from None
    assert git.stderr
    complaints = []
    with git:
        try:
            for line in git.stderr:  # each update of a percentage counts as a line
                if found := _PERCENT.search(line):
                    progress(steps[found[1]], int(found[2]), 100)
                elif line.strip() and not _CHATTER.search(line):
                    complaints.append(line.strip())
        except BaseException:
            git.terminate()
            raise
    if git.returncode:
        # What ssh or the server said comes before git's own summary, and is the cause.
        ends = (n for n, line in enumerate(complaints, 1) if line.startswith("fatal:"))
        lines = complaints[: next(ends, len(complaints))][-_MOST_LINES:]
        said = clip(shown_source(" ".join(lines)), 600) or f"git: {git.returncode}"
        raise UsageError(Msg("cannot clone {url}: {cause}", url=shown_source(url), cause=said))


def empty_submodules(folder: Path) -> list[str]:
    """Lists the submodules of a repository that have not been fetched."""
    listing = folder / ".gitmodules"
    if not listing.is_file():
        return []
    paths = _SUBMODULE_PATH.findall(listing.read_text("utf-8", "replace"))
    return [path for path in paths if not os.path.exists(folder / path / ".git")]
