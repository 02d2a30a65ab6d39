"""Notices when files are saved. Polling works on every file system, and through renames."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from judge._formats.catalog import find_problem
from judge._formats.folder import case_files
from judge._formats.rights import Rights
from judge._judging.discovery import find_sources
from judge._judging.file_access import FileAccess
from judge._judging.members import Members
from judge._judging.settings import Options
from judge._jury.contents import problem_contents
from judge._model.errors import JudgeError
from judge._model.problem import Problem
from judge._programs.dependencies import stamps
from judge._programs.recipes import read_source

POLL_SECONDS = 0.04


def _problem_files(name: str) -> tuple[list[Path], Path | None]:
    """Lists the problem's code and its ready-made cases, and gives where more may appear."""
    path = Path(name)
    try:
        problem = find_problem(name, Rights(trust=True))  # it is only listed, and none of it is run
    except (JudgeError, OSError):  # it is being edited
        return [path / "problem.yaml"], path
    cases = (file for case in problem.inputs.cases or () for file in (case.input, case.answer))
    files = [*problem_contents(problem).files, *(file for file in cases if isinstance(file, Path))]
    if problem.inputs.cases is None:
        return files, None
    return files, path.parent if path.name == "problem.yaml" else path


def _own_files(paths: Sequence[Path], options: Options) -> set[Path]:
    """Lists where the programs' headers and modules are, or would be if they were written."""
    sought: set[Path] = set()
    sources: list[Path] = []
    with suppress(JudgeError):
        sources = find_sources(paths)
    access = FileAccess(Problem(id=""), Members(paths, sources), options)
    for path in sources:
        with suppress(JudgeError):
            sought |= access.collect(path, read_source(path)).sought
    return {path for path in sought if not os.path.isdir(path)}


class Watcher:
    """Remembers the state of the files that a run depends on, from when it is made."""

    def __init__(
        self, problem: str | None, paths: Sequence[Path], cases: Path | None, options: Options
    ) -> None:
        self._problem_files, own_cases = _problem_files(problem) if problem else ([], None)
        self._paths, self._cases = paths, cases or own_cases
        self._own_files = _own_files(paths, options)
        self._before = self._snapshot()

    def _snapshot(self) -> object:
        """Describes the files as they are now, new programs and cases included."""
        files = [*self._problem_files, *self._own_files]
        with suppress(JudgeError):
            files += find_sources(self._paths)
        if self._cases:
            files += case_files(self._cases)
        return stamps(files)

    def has_changed(self) -> bool:
        """Says whether the files differ from what they were."""
        return self._snapshot() != self._before

    def wait_for_change(self) -> None:
        """Returns once the files have changed, and have stopped changing."""
        last = self._before
        while (now := self._snapshot()) == self._before or now != last:
            last = now
            time.sleep(POLL_SECONDS)
