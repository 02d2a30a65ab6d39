"""Finds the problem that one file is for, from what is in it, beside it, or in its path."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from judge._files.decoding import decode
from judge._files.reading import MAX_SOURCE_MB, read_bytes
from judge._formats import folder as bare_folder
from judge._formats import statement
from judge._formats.catalog import is_problem, known_problems
from judge._formats.listed import Listed
from judge._model.errors import UsageError, located
from judge._model.problem import Problem
from judge._model.text import Msg
from judge._programs.languages.table import language_of

Loader = Callable[[str], Problem]
_LINKS = {
    "boj": r"(?:acmicpc\.net/problem|boj\.kr|icpc\.me)/(\d+)\b",
    "programmers": r"programmers\.co\.kr/learn/courses/\d+/lessons/(\d+)",
}
_ANY_LINK = re.compile(r"https?://[^\s\"'<>)]+")
_FOLDERS_OF_SAMPLES = ("test", "tests", "sample", "samples", "cases", "data", "in", "out")
_HELPER = re.compile(r"(?i)brute|naive|gen|ref|right|friend|check|valid|slow|stress")
_FUNCTION = re.compile(r"\b(?:def|function|class)\s+[sS]olution\b|[>\w]\s+solution\s*\(")
_PROGRAM = re.compile(r"\bmain\s*\(|\binput\b|stdin|open\(0|readFileSync|readline")
_SWEA_LABEL = re.compile(r"""["']#(?:["'{%])""")
BY_PATH = Msg("by the file's path")
_NAMES_OF_A_PATH = 3  # the last ones, which are all that can be about the problem


@dataclass(frozen=True)
class Identity:
    """The problem that a file is for, and why it is taken to be."""

    name: str  # as `judge run` takes it
    reason: Msg


def _text_of(path: Path) -> str:
    """Reads a short text, or gives nothing if there is no such file."""
    return decode(read_bytes(path, MAX_SOURCE_MB)).text if path.is_file() else ""


def _linked(text: str) -> list[str]:
    """Lists the ids of the problems that a text links to."""
    found = (f"{site}-{n}" for site, link in _LINKS.items() for n in re.findall(link, text))
    return list(dict.fromkeys(found))


def _is_known(name: str, load: Loader) -> bool:
    """Says whether a name is that of a problem which can be loaded."""
    with suppress(UsageError):
        return bool(load(name))
    return False


def _by_link(path: Path, source: str) -> tuple[list[str], Msg]:
    """Gives the problems that the file links to, or else that a statement beside it does."""
    if found := _linked(source):
        return found, Msg("by the link in the file")
    for name in ("README.md", "problem.yaml"):
        # A repository's own README links to many, and a statement to its problem first.
        if len(found := _linked(_text_of(path.with_name(name))[:600])) == 1 and _is_alone(path):
            return found, Msg("by the link in {file}", file=name)
    return [], Msg("by the link in the file")


def _is_alone(path: Path) -> bool:
    """Says whether the sources beside a file are only its helpers, or other tries at the same."""
    sources = [each for each in path.parent.iterdir() if language_of(each.name)]
    stems = {each.stem.casefold() for each in sources if not _HELPER.match(each.stem)}
    own = path.stem.casefold()
    common = {"main", "solution", "sol", own}
    return all(stem in common or (stem.startswith(own) and not own[-1].isdigit()) for stem in stems)


def _by_path(path: Path) -> Listed | Msg:
    """Matches the end of a file's path, as `judge grade` would."""
    from judge._judging.discovery import readable
    from judge._judging.matching.index import ProblemIndex
    from judge._judging.matching.names import site_above
    from judge._judging.matching.problems import match_problems

    top = next((each for each in path.parents if (each / ".git").exists()), Path(path.anchor))
    names = [readable(name) for name in path.parts]
    own = min(_NAMES_OF_A_PATH, len(path.relative_to(top).parts))
    site = site_above(names[:-own])
    return match_problems(["/".join(names[-own:])], ProblemIndex(known_problems()), site)[0]


def _against_its_code(match: Listed, path: Path, source: str) -> Msg | None:
    """Objects to a problem whose number fits a path, if the code is written for another site."""
    from judge._judging.matching.sites import site_in_path

    if match.site not in ("boj", "swea"):
        return None
    if _FUNCTION.search(source) and not _PROGRAM.search(source):
        return Msg("it is a function, so it is not for {problem}", problem=match.id)
    if match.site == "boj" and _SWEA_LABEL.search(source) and site_in_path(path) != "boj":
        return Msg(
            "it prints labels as SWEA asks, so it may not be for {problem}", problem=match.id
        )
    return None


def _saved_for(path: Path, source: str) -> Iterator[Identity]:
    """Yields what `judge listen` or cph saved for a file, and any samples beside it."""
    links = set(_ANY_LINK.findall(source))
    for manifest in sorted(path.parent.glob("*/problem.yaml")):
        heading = _text_of(manifest).partition("\n")[0].removeprefix("# From ")
        if heading in links or manifest.parent.name.casefold() == path.stem.casefold():
            yield Identity(str(manifest.parent), Msg("as judge listen saved it"))
    for prob in sorted(path.parent.glob(f".cph/*{bare_folder.PROB_SUFFIX}")):
        if prob.name.startswith(f".{path.name}_"):
            yield Identity(str(prob), Msg("by the cases that cph saved for the file"))
    folders = [each for each in path.parent.iterdir() if each.is_dir()]
    others = [each for each in folders if each.name not in _FOLDERS_OF_SAMPLES]
    if _is_alone(path) and len(others) < 5 and not list(path.parent.glob(".cph")):
        cases = bare_folder.list_cases(path.parent, others).cases
        if (
            any(case.answer for case in cases)
            and cases == bare_folder.list_cases(path.parent).cases
        ):
            yield Identity(str(path.parent), Msg("by the samples beside the file"))


def _cannot_tell(path: Path, source: str, why: Msg, is_named: bool) -> UsageError:
    """Makes the error that names the one thing to supply."""
    if _FUNCTION.search(source) and not _PROGRAM.search(source):
        advice = Msg("Save its statement beside it, as README.md.")
    elif is_named:
        advice = Msg(
            "Add a collection that has it, with judge collection add URL (testcase.ac's has most "
            "of Baekjoon), or save its samples beside the file as 1.in and 1.out."
        )
    else:
        advice = Msg("Put the problem's link in a comment, or name it: judge fix PROBLEM FILE.")
    cause = Msg("cannot tell its problem: {why}. {advice}", why=why, advice=advice)
    return UsageError(located(path.name, None, cause))


def identify(file: Path, load: Loader, remembered: str = "") -> Identity:
    """Gives the problem that a file is for, or raises UsageError rather than guess.

    `remembered` is what its path was matched to last time, which saves matching it again.
    """
    path = Path(os.path.abspath(file))
    source = decode(read_bytes(file, MAX_SOURCE_MB)).text
    if statement.statement_in(path.parent):
        return Identity(str(path.parent), Msg("by the statement beside the file"))
    linked, reason = _by_link(path, source)
    if len(linked) > 1:
        raise _cannot_tell(path, source, Msg("it links to {problems}", problems=linked), False)
    if linked and _is_known(linked[0], load):
        return Identity(linked[0], reason)
    if is_problem(path.parent):
        return Identity(str(path.parent), Msg("by the folder that the file is in"))
    why: Msg = Msg("{problem} is not among the known problems", problem="".join(linked))
    if not linked:
        match = Listed(remembered, (), "") if remembered else _by_path(path)
        if isinstance(match, Listed) and not (objection := _against_its_code(match, path, source)):
            return Identity(match.id, BY_PATH)
        why = match if isinstance(match, Msg) else objection or why
    if saved := next(_saved_for(path, source), None):
        return saved
    raise _cannot_tell(path, source, why, is_named="not among" in why.template)
