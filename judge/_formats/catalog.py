"""Finds the problem that a user means, by name or by path, and has its format load it."""

import os
import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Protocol

from judge._files.folders import BUNDLED_SET
from judge._files.reading import refuse_pointer
from judge._files.yamlfile import Node, read_yaml
from judge._formats import folder as bare_folder
from judge._formats import icpc, native, polygon, statement, testcase_ac
from judge._formats.keys import Keys
from judge._formats.listed import Listed
from judge._formats.pairing import is_dot_in
from judge._formats.rights import NO_FLAGS, Rights, refuse_unconfined, with_rights, with_trust
from judge._model.errors import UsageError, located, suggestion
from judge._model.problem import Origin, Problem, Trust
from judge._model.text import Msg

_TAG = re.compile(r"^\s*\[.*?\]")  # that a site puts before a title


class Format(Protocol):
    """A module that reads problems of one format. `manifest` is the folder's problem.yaml."""

    def detect(self, folder: Path, manifest: Node | None) -> bool:
        """Tells whether the folder is in this format. Every command asks, so it must be quick."""

    def load(self, folder: Path, manifest: Node | None) -> Problem:
        """Reads the problem, or raises UsageError at the file and line that are wrong."""


# The first to detect a folder loads it. `native` takes any problem.yaml, and the last any folder.
FORMATS: tuple[Format, ...] = (icpc, native, polygon, testcase_ac, statement, bare_folder)


def _format_of(folder: Path, manifest: Node | None) -> Format:
    """Finds the format that a folder is in."""
    return next(each for each in FORMATS if each.detect(folder, manifest))


def is_problem(folder: Path) -> bool:
    """Says whether a folder is a problem in some format, and not just a folder of cases."""
    return (folder / "problem.yaml").exists() or _format_of(folder, None) is not bare_folder


def _problem_inside(folder: Path) -> Path | None:
    """Finds a problem further down, which as plain cases would lose its checker and limits."""
    problems, has_own_cases = [], False
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        here = Path(parent)
        if is_problem(here):
            problems.append(here)
            folders.clear()
        elif any(map(is_dot_in, names)):
            has_own_cases = True
    if len(problems) > 1 or (problems and has_own_cases):
        names = sorted(str(path.relative_to(folder)) for path in problems)[:5]
        cause = Msg("it holds more than one problem; name one folder, such as {names}", names=names)
        raise UsageError(located(folder, None, cause))
    return problems[0] if problems else None


def _read_folder(folder: Path) -> Problem:
    """Reads the problem that is in a folder, or is the only one beneath it."""
    path = folder / "problem.yaml"
    manifest = read_yaml(path) if path.exists() else None
    found = _format_of(folder, manifest)
    if found is bare_folder and (inner := _problem_inside(folder)):
        return _read_folder(inner)
    problem = found.load(folder, manifest)
    files: list[object] = [
        file for case in problem.inputs.cases or () for file in (case.input, case.answer)
    ]
    files += [file for each in problem.inputs.fixed for file in (each.source, each.answer)]
    for file in files:
        if isinstance(file, Path):
            refuse_pointer(file)
    return problem


def load_folder(
    folder: Path, trust: Trust = Trust.FUNCTIONS, origin: Origin | None = None
) -> Problem:
    """Loads the problem in a folder, with its programs confined unless all of it is trusted."""
    return with_trust(_read_folder(folder), trust, origin)


@cache
def _bundled_folders() -> list[Path]:
    """Lists the folders of the problems that come with the judge."""
    return sorted(path.parent for path in BUNDLED_SET.glob("cases/*/problem.yaml"))


def bundled_problems() -> list[Problem]:
    """Loads every problem that comes with the judge."""
    return [load_folder(folder) for folder in _bundled_folders()]


def _bundled(name: str) -> Problem | None:
    """Finds a bundled problem by its id or an alias, or else by its title."""
    titled = None
    title = _plain(_TAG.sub("", name))
    # The likeliest first, so that usually one manifest is read.
    for folder in sorted(_bundled_folders(), key=lambda folder: not folder.name.endswith(name)):
        names = _names_in(folder)
        if name in (folder.name, *names["aliases"].texts()):
            return load_folder(folder)
        if title == _plain(names.text("title")):
            titled = folder
    return load_folder(titled) if titled else None


def _names_in(folder: Path) -> Keys:
    """Reads a bundled manifest without loading its problem."""
    return Keys(read_yaml(folder / "problem.yaml"))


def _is_reserved(name: str, problem: Problem) -> bool:
    """Says whether a name means a bundled problem even where a folder has that name too."""
    reserved = (BUNDLED_SET / "cases" / "reserved.txt").read_text("utf-8").splitlines()
    return problem.id in reserved and name in (problem.id, *problem.aliases)


def _holds_a_problem(path: Path) -> bool:
    """Says whether a path is a folder with a problem or cases, and not just with solutions."""
    if not os.path.isdir(path):
        return False
    return bool(is_problem(path) or _problem_inside(path) or bare_folder.list_cases(path).cases)


def _with_namesake(problem: Problem, name: str, other: Listed | Problem | None) -> Problem:
    """Warns that a name, as sites share their numbers, could have meant another problem."""
    if not other:
        return problem
    warning = Msg(
        "'{name}' is taken to mean {taken}. For {title}, write {other}.",
        name=name,
        taken=f"{problem.id} ({problem.title})" if problem.title else f"./{name}",
        title=other.title,
        other=other.id,
    )
    return problem.with_warnings(warning)


def _bundled_or_folder(name: str, bundled: Problem, rights: Rights) -> Problem:
    """Chooses between a bundled problem and whatever else has its name."""
    if _is_reserved(name.lower(), bundled):
        return bundled
    if _holds_a_problem(path := Path(name)):
        own = _found_at(path, _read_folder(path), rights)
        return own if name == bundled.id else _with_namesake(own, name, bundled)
    if name.lower() == bundled.id:
        return bundled
    from judge._formats.collections import added_collections

    collected = (each for collection in added_collections() for each in collection.problems)
    others = (each for each in collected if name in (*each.aliases, each.title))
    return _with_namesake(bundled, name, next((e for e in others if e.id != bundled.id), None))


def known_problems() -> list[Listed]:
    """Lists the problems that can be named: the bundled ones, and then those of collections."""
    from judge._formats.collections import added_collections

    bundled = [Listed(each.id, each.aliases, each.title) for each in bundled_problems()]
    taken, listed = {each.id for each in bundled}, bundled
    for collection in added_collections():
        listed += [each for each in collection.problems if each.id not in taken]
        taken.update(each.id for each in collection.problems)
    return listed


def _plain(text: str) -> str:
    """Gives the form in which names are compared, without case or spaces."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def search(word: str) -> list[Listed]:
    """Lists the problems whose id or title holds a word. Those that it names in full come first."""
    wanted, whole, partial = _plain(word), [], []
    for each in known_problems():
        names = [_plain(name) for name in (each.id, *each.aliases, each.title)]
        if wanted in names:
            whole.append(each)
        elif any(wanted in name for name in names):
            partial.append(each)
    return whole + partial


def _collected(name: str, rights: Rights) -> Problem | None:
    """Finds a collection's problem by its id, an alias or its title, perhaps after `NAME:`."""
    from judge._formats.collections import added_collections

    collections = {each.name: each for each in added_collections()}
    start, _, rest = name.partition(":")
    chosen, name = ([collections[start]], rest) if start in collections and rest else (None, name)
    problems = [each for one in chosen or collections.values() for each in one.problems]
    found = [each for each in problems if name in (each.id, *each.aliases)]
    if not found:
        wanted = _plain(name)
        found = [each for each in problems if wanted in (_plain(each.id), _plain(each.title))]
    if len(found) > 1:
        names = [f"{each.collection}:{each.id}" for each in found[:5]]
        if len({each.id for each in found}) > 1:
            raise UsageError(Msg("'{name}' could be any of {names}", name=name, names=names))
    if not found:
        return None
    collection = collections[found[0].collection]
    folder = collection.folder / found[0].path
    if not os.path.isdir(folder):
        cause = Msg("this problem is gone; run judge collection update")
        raise UsageError(located(folder, None, cause))
    return with_rights(_read_folder(folder), rights, collection.trust, collection.origin())


def _found_at(place: Path, problem: Problem, rights: Rights, usual: Trust | None = None) -> Problem:
    """Gives a problem its rights. A collection's has no more for being named by a path."""
    from judge._formats.collections import collections_folder, read_record, record_paths

    places = [each.resolve() for each in (place, problem.folder) if each]
    for path in record_paths():
        try:
            collection = read_record(path)
        except UsageError:  # which must not stop work on one's own problems
            if any(each.is_relative_to(collections_folder().resolve()) for each in places):
                raise
            continue
        if any(each.is_relative_to(collection.folder.resolve()) for each in places):
            return with_rights(problem, rights, collection.trust, collection.origin())
    return with_rights(problem, rights, usual)


def _unknown(name: str) -> UsageError:
    """Makes the error for a name that is no problem's."""
    from judge._formats.collections import added_collections

    is_numbered = name.rpartition("-")[2].isdecimal()  # one digit off is another problem
    if is_numbered and (added := [each.name for each in added_collections()]):
        return UsageError(
            Msg(
                "unknown problem '{name}': none of your collections ({collections}) has it. To "
                "judge on its samples, save them in a folder and run: judge run FOLDER FILE. Or "
                "describe its input, and run: judge stress --input FILE --against RIGHT FILE.",
                name=name,
                collections=added,
            )
        )
    if is_numbered:
        return UsageError(
            Msg(
                "unknown problem '{name}'. Add a collection that has it, with: judge collection "
                "add URL (testcase.ac's has most of Baekjoon). Or describe its input, and run: "
                "judge stress --input FILE --against RIGHT FILE. judge list shows what is known.",
                name=name,
            )
        )
    similar = search(name)[:5]
    if similar:
        names = [f"{each.id} ({each.title})" for each in similar]
        hint = Msg("Choose from: {names}.", names=names)
    else:
        known = [each for problem in bundled_problems() for each in (problem.id, *problem.aliases)]
        hint = suggestion(name, known)
    return UsageError(Msg("unknown problem '{name}'. {hint}", name=name, hint=hint))


def find_problem(name: str, rights: Rights = NO_FLAGS) -> Problem:
    """Loads a problem. Unless it is a setter's own, accepted programs are its references too."""
    problem = _named(name, rights)
    if not (problem.calls or problem.provenance.doubts_inputs):
        return problem
    from judge._formats.accepted import with_accepted_programs

    extended = with_accepted_programs(problem, problem.id)
    if extended.answers.references != problem.answers.references and not rights.trust:
        refuse_unconfined(problem.id)
    return extended


def _named(name: str, rights: Rights) -> Problem:
    """Loads a problem by a bundled name, a path, or a name in a collection, in that order."""
    path = Path(name)
    if os.sep not in name and (problem := _bundled(name.lower())):
        return _bundled_or_folder(name, problem, rights)
    if os.path.isdir(path):
        return _found_at(path, _read_folder(path), rights)
    if os.path.isfile(path):
        if path.name in ("problem.yaml", testcase_ac.METADATA, *statement.FILE_NAMES):
            return _found_at(path, _read_folder(path.parent), rights)
        if path.name == polygon.DESCRIPTOR:
            return _found_at(path, polygon.load(path.parent, None), rights)
        if path.suffix == bare_folder.PROB_SUFFIX:
            return bare_folder.load(path, None)
        if path.suffix.lower() in icpc.ARCHIVE_SUFFIXES:
            from judge._formats.archives import unpack

            return _found_at(path, _read_folder(unpack(path)), rights, Trust.PROGRAMS)
        raise UsageError(located(path, None, Msg("this is not a problem; name the problem first")))
    if problem := _collected(name, rights):
        return problem
    if path.suffix.lower() in icpc.ARCHIVE_SUFFIXES:
        raise UsageError(located(path, None, Msg("no such file")))
    if os.sep in name:
        raise UsageError(located(path, None, Msg("no such folder")))
    raise _unknown(name)


def siblings_of(problem: Problem) -> list[Problem]:
    """Loads the neighbouring problems that this one says have the same input."""
    folders = (problem.manifest.parent.parent / name for name in problem.teaching.siblings)
    present = (folder for folder in folders if (folder / "problem.yaml").is_file())
    return [
        load_folder(folder, problem.provenance.trust, problem.provenance.origin)
        for folder in present
    ]
