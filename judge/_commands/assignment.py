"""Gives each file of a graded folder its problem and its member, by its path or as it is told."""

import os
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache, partial
from pathlib import Path

from judge._formats.catalog import known_problems
from judge._formats.listed import Listed
from judge._formats.statement import statement_in
from judge._judging.discovery import readable
from judge._judging.matching.index import ProblemIndex
from judge._judging.matching.labels import Placed
from judge._judging.matching.names import site_above
from judge._judging.matching.owners import Owner, find_owners
from judge._judging.matching.problems import match_problems
from judge._model.errors import JudgeError, UsageError
from judge._model.problem import Problem
from judge._model.text import Msg

Loader = Callable[[str], Problem]


@dataclass(frozen=True)
class MatchRules:
    """What the user says by hand. Each field is the flag of the same name."""

    match: Sequence[str] = ()
    member: Sequence[str] = ()
    only: Sequence[str] = ()
    skip: Sequence[str] = ()


@dataclass(frozen=True)
class Assigned:
    """A file, with its member and either its problem or the reason why it has none."""

    path: Path
    name: str  # its path inside the graded folder
    member: str
    problem: Problem | Msg
    is_fault: bool  # its problem is known, but could not be loaded
    is_member_unclear: bool


def _fitting(glob: str, names: Sequence[str], flag: str) -> set[str]:
    """Finds the paths in which a pattern fits one or more whole names. There must be some."""
    pattern = unicodedata.normalize("NFC", glob).removeprefix("./").strip("/")
    # Brackets are common in folders' names, so they are first taken as they are written.
    for spelling in (pattern.replace("[", "[[]"), pattern):
        if found := {name for name in names if fnmatchcase(f"/{name}/", f"*/{spelling}/*")}:
            return found
    raise UsageError(Msg("{flag}: no source file fits '{glob}'", flag=flag, glob=glob))


def _told(rules: Sequence[str], names: Sequence[str], flag: str, what: str) -> dict[str, str]:
    """Maps each path to the value of the first GLOB=VALUE that fits it."""
    values: dict[str, str] = {}
    for rule in rules:
        glob, _, value = rule.rpartition("=")
        if not glob or not value:
            raise UsageError(
                Msg("{flag} takes GLOB={what}, not '{rule}'", flag=flag, what=what, rule=rule)
            )
        values = dict.fromkeys(_fitting(glob, names, flag), value) | values
    return values


def _chosen(names: Sequence[str], rules: MatchRules) -> set[str]:
    """Applies --only and --skip."""
    wanted = {name for glob in rules.only for name in _fitting(glob, names, "--only")}
    skipped = {name for glob in rules.skip for name in _fitting(glob, names, "--skip")}
    chosen = (wanted or set(names)) - skipped
    if not chosen:
        raise UsageError(Msg("--skip leaves no file to judge"))
    return chosen


def _without_member(name: str, member: str | None) -> str:
    """Takes a member's name out of a path, where it could be read as a site or a title."""
    if not member:
        return name
    return re.sub(rf"(?<![^\W_]){re.escape(member)}(?![^\W_])", "_", name)


def folder_name(folder: Path) -> str:
    """Names a folder, even one that is given as a dot."""
    return readable(os.path.basename(os.path.abspath(folder))) or os.sep


def unusable(problem: str, error: JudgeError) -> Msg:
    """Makes the reason for the files of a problem that could not be loaded or built."""
    return Msg("{problem} cannot be used: {cause}", problem=problem, cause=error.message)


def _loaded(listed: Listed, load: Loader) -> Problem | Msg:
    """Loads a problem that a path names, or else says why it cannot."""
    try:
        # A bare id would load a folder of that name, which is likely to hold solutions.
        return load(f"{listed.collection}:{listed.id}" if listed.collection else listed.id)
    except JudgeError as error:
        return unusable(listed.id, error)


def _problem_of_statement(folder: Path, load: Loader) -> Problem | Msg | None:
    """Loads the problem whose statement lies in a folder, if one does."""
    try:
        return load(os.path.abspath(folder)) if statement_in(folder) else None
    except JudgeError as error:
        return error.message


def _placed(name: str, problem: Problem | Listed | Msg) -> Placed:
    """Pairs a path with all the names of its problem."""
    if isinstance(problem, Msg):
        return Placed(name)
    return Placed(name, problem.id, (problem.title, problem.id, *problem.aliases))


def assign(folder: Path, files: Sequence[Path], rules: MatchRules, load: Loader) -> list[Assigned]:
    """Assigns the files that the rules choose, and loads each problem once."""
    names = ["/".join(map(readable, path.relative_to(folder).parts)) for path in files]
    told_problems = _told(rules.match, names, "--match", "PROBLEM")
    told_members = _told(rules.member, names, "--member", "NAME")
    chosen = _chosen(names, rules)
    named = {name: load(name) for name in dict.fromkeys(told_problems.values())}
    index = ProblemIndex(known_problems())
    site = site_above([readable(name) for name in Path(os.path.abspath(folder)).parts])
    # The files that are not chosen still show how the folder is laid out.
    paths = [_without_member(name, told_members.get(name)) for name in names]
    beside = cache(partial(_problem_of_statement, load=load))
    matches = [
        named[told_problems[name]] if name in told_problems else beside(file.parent) or match
        for file, name, match in zip(files, names, match_problems(paths, index, site), strict=True)
    ]
    owners = find_owners(list(map(_placed, names, matches)), index, folder_name(folder))
    load_once = cache(partial(_loaded, load=load))
    assigned = []
    for path, name, match, owner in zip(files, names, matches, owners, strict=True):
        if name in chosen:
            problem = load_once(match) if isinstance(match, Listed) else match
            is_fault = isinstance(match, Listed) and isinstance(problem, Msg)
            member = Owner(told_members[name]) if name in told_members else owner
            assigned.append(Assigned(path, name, member.name, problem, is_fault, member.is_unclear))
    return assigned
