"""Keeps a built suite on disk, whole and up to date."""

import json
import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from judge._files.folders import INSTALLED_SET, cache_folder
from judge._files.writing import sole_writer
from judge._jury.contents import fingerprint
from judge._model.problem import Case, Problem, content
from judge._model.progress import Progress
from judge._model.text import Msg
from judge._pool.choose import Workers
from judge._suites.case_files import INDEX, refuse_unless_suite, short_hash, write_suite

_log = logging.getLogger(__name__)

Hashes = dict[str, str]  # a case's name to the hashes of its input and its answer


@dataclass(frozen=True)
class Suite:
    """A problem's built cases, and where they are kept."""

    problem: Problem
    folder: Path
    cases: list[Case]
    hashes: Hashes
    dropped: list[str]  # the cases that the reference could not answer
    has_overflowed: bool = False  # it did, on one of those
    is_cut_short: bool = False  # by the clock, so it is built again next time
    rebuilt: bool = False
    set_aside: Sequence[Path] = ()  # files of the last suite that had been edited or damaged

    @property
    def warnings(self) -> list[Msg]:
        """Tells of any cases that were left out, and of any files that were set aside."""
        warnings = []
        if self.dropped:
            warning = Msg(
                "Left out {count:case|cases} that the reference gave no sure answer to: {names}.",
                count=len(self.dropped),
                names=self.dropped[:5],
            )
            warnings.append(warning)
        if self.has_overflowed:
            from judge._model.errors import RANGE_UNTESTED

            warnings.append(RANGE_UNTESTED)
        if self.is_cut_short:
            warning = Msg(
                "The machine was too slow or too busy to finish the suite, so overflow and speed "
                "may be little tested. It will be built again next time."
            )
            warnings.append(warning)
        if self.set_aside:
            warning = Msg(
                "{count:file|files} of the suite had been changed, and had to be built again. What "
                "was there is kept, as in {path}.",
                count=len(self.set_aside),
                path=str(self.set_aside[0]),
            )
            warnings.append(warning)
        return warnings


def hashes_of(cases: list[Case]) -> Hashes:
    """Hashes each case's input and answer."""
    return {
        case.name: f"{short_hash(content(case.input))} {short_hash(content(case.answer))}"
        for case in cases
    }


def is_installed(problem: Problem) -> bool:
    """Says whether the problem's folder is not the user's to write in."""
    if problem.provenance.is_read_only:
        return True
    return problem.root == INSTALLED_SET or not os.access(problem.manifest.parent, os.W_OK)


def _suite_folder(problem: Problem) -> Path:
    """Says where a problem's suite is kept: beside it, or else in the cache."""
    if is_installed(problem):
        return (
            cache_folder("suites") / f"{problem.id}-{short_hash(os.fsencode(problem.manifest))[:8]}"
        )
    return problem.manifest.with_name("suite")


def was_built(problem: Problem) -> bool:
    """Says whether the problem has a suite, without asking if that is up to date."""
    return (_suite_folder(problem) / INDEX).exists()


def _load(problem: Problem, folder: Path, wanted: str) -> Suite | None:
    """Reads a suite whole, so that no rebuild can disturb it, unless it is stale or damaged."""
    try:
        index = json.loads((folder / INDEX).read_bytes())
        if index["fingerprint"] != wanted:
            return None
        cases = [
            Case(name, (folder / f"{name}.in").read_bytes(), (folder / f"{name}.ans").read_bytes())
            for name in index["cases"]
        ]
        whole = hashes_of(cases) == index["cases"] and index["seal"] == _seal(index["cases"])
        dropped = list(index.get("dropped", ()))
        suite = Suite(problem, folder, cases, index["cases"], dropped, "overflowed" in index)
        return suite if whole else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _seal(hashes: Hashes) -> str:
    """Hashes the list of cases, so that a damaged index cannot pass for a shorter suite."""
    return short_hash(json.dumps(hashes).encode())


def ensure_suite(
    problem: Problem, workers: Workers, progress: Progress, folder: Path | None = None
) -> Suite:
    """Gives the problem's suite, and builds it first unless it is up to date."""
    is_usual_place = folder is None
    folder, wanted = folder or _suite_folder(problem), fingerprint(problem)
    if suite := _load(problem, folder, wanted):
        return suite
    from judge._suites.generation import generate_suite

    with sole_writer(folder):
        if suite := _load(problem, folder, wanted):  # another judge has just built it
            return suite
        if not folder.is_relative_to(cache_folder("suites")):
            refuse_unless_suite(folder)
        _log.info("building the suite of %s in %s", problem.id, folder)
        with Workers(workers.jobs).open() as pool:
            generated = generate_suite(problem, pool, progress)
        cases, dropped = generated.cases, generated.dropped
        hashes = hashes_of(cases)
        # If it was edited meanwhile, the suite may be of either version.
        if generated.is_cut_short or fingerprint(problem) != wanted:
            wanted = ""
        index = {"fingerprint": wanted, "cases": hashes, "seal": _seal(hashes), "dropped": dropped}
        index |= {"overflowed": "yes"} if generated.has_overflowed else {}
        files = {f"{case.name}.in": content(case.input) for case in cases}
        files |= {f"{case.name}.ans": content(case.answer) for case in cases}
        kept = write_suite(folder, files, json.dumps(index).encode(), may_set_aside=is_usual_place)
    return Suite(
        problem,
        folder,
        cases,
        hashes,
        dropped,
        generated.has_overflowed,
        generated.is_cut_short,
        rebuilt=True,
        set_aside=kept,
    )
