"""Reads the ready-made cases in a folder: pairs of files, or a .prob file that cph saved."""

import os
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from judge._files.yamlfile import Node
from judge._formats.pairing import Pairing, has_role_word, is_dot_in, pair_files
from judge._jury.checkers.flags import CASE_COUNTS
from judge._model.errors import UsageError, located
from judge._model.problem import Case, Inputs, Problem
from judge._model.text import Msg

PROB_SUFFIX = ".prob"
_MOST_NAMED = 6  # files in one message


@dataclass(frozen=True)
class Listing:
    """The cases in a folder."""

    cases: tuple[Case, ...]  # one with no answer file has the answer None
    warnings: tuple[Msg, ...] = ()  # of files that were left out
    prob: Problem | None = None  # what cph saved, if the cases come from that


def natural_order(name: str) -> list[tuple[int, str]]:
    """Gives a sort key that puts 2 before 10, by comparing numbers by their length first."""
    parts = re.split(r"(\d+)", name)
    return [(len(p.lstrip("0")), p.lstrip("0")) if p.isdigit() else (0, p) for p in parts]


def _some(names: Iterable[str]) -> list[str | Msg]:
    """Gives the first few names for a message, and a count of the others."""
    ordered = sorted(names, key=natural_order)
    more = len(ordered) - _MOST_NAMED
    return [*ordered[:_MOST_NAMED], *([Msg("and {count:,} more", count=more)] if more > 0 else [])]


def _paths_beneath(folder: Path, apart_from: Collection[Path] = ()) -> list[str]:
    """Lists the files in and beneath a folder by their paths from it, outside hidden folders."""
    paths = []
    for parent, folders, names in os.walk(folder):
        here = Path(parent)
        folders[:] = [n for n in folders if not n.startswith(".") and here / n not in apart_from]
        prefix = "" if here == folder else f"{here.relative_to(folder).as_posix()}/"
        paths += [prefix + name for name in names if here / name not in apart_from]
    return paths


def _probs_in(folder: Path) -> list[Path]:
    """Lists cph's files, which it keeps in .cph unless it is given another folder."""
    return [*folder.glob(f"*{PROB_SUFFIX}"), *folder.glob(f".cph/*{PROB_SUFFIX}")]


def _prob_listing(path: Path) -> Listing:
    """Reads the cases of a .prob file. Its reader is imported only for those who have one."""
    from judge._formats.companion import load_prob

    problem = load_prob(path)
    return Listing(problem.inputs.cases or (), problem.warnings, problem)


def _left_out(folder: Path, names: list[str]) -> tuple[Msg, ...]:
    """Gives the warning about files that are named as a case's and are not judged on, if any."""
    if not names:
        return ()
    cause = Msg(
        "left out, for lack of an input or because other files are the cases: {files}",
        files=_some(names),
    )
    return (located(folder, None, cause),)


def _only_prob(folder: Path, probs: list[Path], passed_over: Pairing) -> Listing:
    """Reads the folder's .prob file, or refuses a folder that has several."""
    if len(probs) > 1:
        names = _some(map(str, probs))
        cause = Msg("cph has saved several problems here; name one of {files}", files=names)
        raise UsageError(located(folder, None, cause))
    listing = _prob_listing(probs[0])
    others = passed_over.unused + [pair.input for pair in passed_over.pairs]
    return replace(listing, warnings=(*listing.warnings, *_left_out(folder, others)))


def list_cases(folder: Path, apart_from: Collection[Path] = ()) -> Listing:
    """Lists the cases in and beneath a folder, which may be none. No pair of files is opened.

    Raises UsageError if files could be paired in more than one way.
    """
    found, probs = pair_files(_paths_beneath(folder, apart_from)), _probs_in(folder)
    if found.ambiguous:
        cause = Msg(
            "cannot tell which is the input and which the answer among {files}; keep one of each",
            files=_some(min(found.ambiguous)),
        )
        raise UsageError(located(folder, None, cause))
    # A lone input.txt beside cph's cases is scratch.
    if probs and not any(pair.answer or is_dot_in(Path(pair.input).name) for pair in found.pairs):
        return _only_prob(folder, probs, found)
    cases = tuple(
        Case(pair.name, folder / pair.input, folder / pair.answer if pair.answer else None)
        for pair in sorted(found.pairs, key=lambda pair: (natural_order(pair.name), pair.input))
    )
    unused = found.unused + [str(path.relative_to(folder)) for path in probs]
    return Listing(cases, _left_out(folder, unused))


def no_cases_among(paths: Iterable[str]) -> Msg:
    """Says that some files hold no case, and names them."""
    files = _some(path for path in paths if not path.startswith("."))
    cause = Msg("no cases here, such as 1.in with 1.out, or input1.txt with output1.txt")
    return Msg("{cause}; it holds {files}", cause=cause, files=files) if files else cause


def read_cases(place: Path) -> Listing:
    """Lists the cases of a folder or a .prob file, and raises UsageError if there are none."""
    if place.suffix == PROB_SUFFIX and place.is_file():
        return _prob_listing(place)
    if not place.is_dir():
        raise UsageError(located(place, None, Msg("no such folder")))
    listing = list_cases(place)
    if not listing.cases:
        raise UsageError(located(place, None, no_cases_among(_paths_beneath(place))))
    return listing


def case_files(place: Path) -> list[Path]:
    """Lists the files that the cases of a folder or a .prob file may come from."""
    if not place.is_dir():
        return [place]
    pairs = pair_files(_paths_beneath(place)).pairs
    paths = (path for pair in pairs for path in (pair.input, pair.answer) if path)
    return [*(place / path for path in paths), *_probs_in(place)]


def is_paired(file: Path) -> bool:
    """Tells whether a file is one of a pair in its folder, or in folders such as in/ and out/."""
    file = file.absolute()
    top = file.parent.parent if has_role_word(file.parent.name) else file.parent
    elsewhere = {each for each in top.glob("*/") if not has_role_word(each.name)}
    pairs = pair_files(_paths_beneath(top, elsewhere)).pairs
    path = file.relative_to(top).as_posix()
    return any(pair.answer and path in (pair.input, pair.answer) for pair in pairs)


def detect(folder: Path, manifest: Node | None) -> bool:
    """Takes any folder, so that `load` can say what it lacks."""
    return True


def load(folder: Path, manifest: Node | None) -> Problem:
    """Makes a problem of a folder's or a .prob file's cases. Only the latter states limits."""
    listing, home = read_cases(folder), folder.resolve()
    problem = listing.prob or Problem(id=home.name, folder=home, inputs=Inputs(cases=listing.cases))
    args = problem.answers.checker_args or (() if problem.site.name else (CASE_COUNTS,))
    return replace(problem, warnings=listing.warnings).with_answers(checker_args=args)
