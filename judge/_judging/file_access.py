"""Decides which of the files that a submission includes or imports it may have."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from judge._formats.folder import read_cases
from judge._judging.members import Members
from judge._judging.settings import Options
from judge._jury.contents import codes_of
from judge._model.errors import UsageError
from judge._model.problem import Function, Problem
from judge._model.text import Msg
from judge._programs.dependencies import module_files
from judge._programs.given_drivers import pair_of
from judge._programs.own_files import FoundFiles, collect
from judge._programs.recipes import Source, read_source

_A_CASE = Msg("it is a case's input or answer")
_THE_PROBLEMS = Msg("it belongs to the problem")
_GIVES_ANSWERS = Msg("it belongs to the program that gives the answers")
_ANOTHERS = Msg("it belongs to another submission")

_Identity = tuple[int, int]


def _identity(path: Path) -> _Identity | None:
    """Gives what a file has in common with every link to it, or None if it is not there."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _without_suffix(path: Path) -> Path:
    """Gives what kim.c and kim.h, in one folder, have in common."""
    return path.parent.resolve() / Path(path.name.removesuffix(".txt")).stem


def _names_within(stem: Path) -> Iterator[Path]:
    """Yields a name and then each of its beginnings: kim_lib_2, kim_lib and kim."""
    yield stem
    for separator in reversed(list(re.finditer(r"(?<=.)[_ .-]", stem.name))):
        yield stem.parent / stem.name[: separator.start()]


class FileAccess:
    """The rules for one command's programs.

    A program may have the files in its own folder and in those of -I. It may not have the cases,
    the problem's code or another program, nor a file in a folder of theirs that lies beneath.
    """

    def __init__(
        self,
        problem: Problem,
        members: Members,
        options: Options,
        cases: Path | None = None,
        against: Path | None = None,
    ) -> None:
        self._problem, self._members = problem, members
        self._cases, self._against = cases, against
        self._include_folders = [folder.resolve() for folder in options.include or ()]
        self._defines = options.define or ()
        self._parts: set[Path] = set()

    def collect(self, path: Path, source: Source) -> FoundFiles:
        """Collects the files that the source at `path` refers to and may have."""
        objection = partial(self._objection, path)
        return collect(
            path, source.data, source.language, objection, self._include_folders, self._defines
        )

    def with_own_files(self, path: Path, source: Source) -> Source:
        """Adds its own files to a source."""
        collection = self.collect(path, source)
        if collection.taken and path in self._members.programs:
            home = self._members.home_of(path) or path.parent.resolve()
            taken = map(Path.resolve, collection.taken)
            self._parts.update(file for file in taken if home in file.parents)
        pair = pair_of(path)
        driver = read_source(pair[0]) if pair and not self._problem.calls else None
        return replace(source, own=collection.own, driver=driver)

    def is_part_of_another(self, path: Path) -> bool:
        """Says whether `with_own_files` has found a source to be a part of its owner's program."""
        if not self._parts or path in self._members.programs:
            return False
        return Path(os.path.realpath(path)) in self._parts

    def _case_files(self) -> Iterator[Path]:
        """Lists the ready-made inputs and answers."""
        cases = list(self._problem.inputs.cases or ())
        with suppress(UsageError):  # it is reported when the cases are chosen
            cases += read_cases(self._cases).cases if self._cases else ()
        files = (file for case in cases for file in (case.input, case.answer))
        return (file for file in files if isinstance(file, Path))

    def _problem_code(self) -> Iterator[Path]:
        """Lists the files and folders of the problem's programs, and its labelled solutions."""
        problem = self._problem
        homes = [home for home in (problem.folder, problem.root) if home]
        for code in codes_of(problem):
            yield from (
                module_files(code.module, homes) if isinstance(code, Function) else [code.path]
            )
        if problem.folder and problem.manifest.exists():
            yield problem.folder / "submissions"

    @cached_property
    def _barred(self) -> dict[_Identity | None, Msg]:
        """Maps the files and folders that are closed wherever they are to the reason."""
        reasons = dict.fromkeys(self._members.programs, _ANOTHERS)
        reasons |= dict.fromkeys(self._problem_code(), _THE_PROBLEMS)
        reasons |= dict.fromkeys(self._case_files(), _A_CASE)
        if self._against:
            reasons[self._against] = _GIVES_ANSWERS
        return {key: reason for path, reason in reasons.items() if (key := _identity(path))}

    @cached_property
    def _namesakes(self) -> dict[Path, Msg]:
        """Maps each program's name, less its suffix, to the reason why it is nobody else's."""
        reasons = dict.fromkeys(map(_without_suffix, self._members.programs), _ANOTHERS)
        reasons |= dict.fromkeys(map(_without_suffix, self._problem_code()), _THE_PROBLEMS)
        if self._against:
            reasons[_without_suffix(self._against)] = _GIVES_ANSWERS
        return reasons

    @cached_property
    def _others_folders(self) -> dict[Path, Msg]:
        """Maps the folders that cannot be entered from above to the reason."""
        reasons = dict.fromkeys(self._members.homes(), _ANOTHERS)
        if self._against:
            reasons.setdefault(self._against.parent.resolve(), _GIVES_ANSWERS)
        return reasons

    def _obstacle(self, source: Path, root: Path, file: Path) -> Msg | None:
        """Says whose folder lies on the way from `root` down to a file, if anyone's does."""
        home = self._members.home_of(source)
        if root != home and self._members.may_be_handed_in(file, root):
            return _ANOTHERS
        own_folders = set((source.parent.resolve() / source.name).parents)
        problem_folder = self._problem.folder and self._problem.folder.resolve()
        for folder in file.parents:
            if folder not in own_folders:
                if reason := self._barred.get(_identity(folder)):
                    return reason
                if folder == problem_folder:
                    return _THE_PROBLEMS
            if folder == root:
                break
            if folder in self._others_folders and folder != home:
                return self._others_folders[folder]
        return None

    def _objection(self, source: Path, path: Path) -> Msg | None:
        """Says why the program at `source` may not have a file, or returns None if it may."""
        file = path.resolve()
        if _identity(file) == _identity(source):
            return None
        if reason := self._barred.get(_identity(file)):
            return reason
        # kim_lib.py is named after kim.py, unless some program has a longer part of its name.
        for name in _names_within(_without_suffix(file)):
            if name == _without_suffix(source):
                return None
            if reason := self._namesakes.get(name):
                return reason
            if self._members.home_of(source):  # where main_lib.py may serve sol.py too
                break
        home = self._members.home_of(source)
        roots = [root for root in (home, *self._include_folders) if root in file.parents]
        obstacles = [self._obstacle(source, root, file) for root in roots if root]
        if obstacles:
            return obstacles[0] if all(obstacles) else None
        return self._why_out_of_reach(source, path, home)

    def _why_out_of_reach(self, source: Path, path: Path, home: Path | None) -> Msg:
        """Explains a file that is neither in the program's own folder nor in one of -I."""
        file, own_folders = path.resolve(), (source.parent.resolve() / source.name).parents
        for folder in file.parents:
            if folder in self._others_folders and folder not in own_folders:
                return self._others_folders[folder]
        is_header = path.suffix != ".py"
        if not home and own_folders[0] in file.parents:
            if is_header:
                return Msg(
                    "several submissions share its folder, so it may be another's work; -I with "
                    "that folder shares its headers"
                )
            return Msg(
                "several submissions share its folder, so it may be another's work; give each a "
                "folder of its own"
            )
        if is_header:
            return Msg(
                "it is outside the program's own folder; -I {folder} allows it",
                folder=str(file.parent),
            )
        return Msg("it is a link that leads out of the program's own folder")


def access_for_one(
    problem: Problem, path: Path, options: Options, against: Path | None = None
) -> FileAccess:
    """Gives the rules for a program that is judged alone."""
    return FileAccess(problem, Members([path], [path]), options, against=against)
