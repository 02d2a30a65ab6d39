"""Reads a problem's number as that of the site which the programs' paths name."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from judge._model.errors import UsageError
from judge._model.problem import Problem
from judge._model.text import Msg


def _with_references_by_number(problem: Problem) -> Problem:
    """Gives a folder of samples such as swea/1234 the collections' solutions to that problem."""
    is_bare = problem.inputs.cases and not (
        problem.can_answer or problem.calls or problem.inputs.fixed
    )
    number = re.search(r"(?<!\d)\d{4,5}(?!\d)", problem.id)
    if not (is_bare and number and problem.folder and not problem.manifest.exists()):
        return problem
    from judge._formats.accepted import with_accepted_programs
    from judge._judging.matching.sites import site_in_path

    return with_accepted_programs(problem, f"{site_in_path(problem.folder / 'input')}-{number[0]}")


def problem_for(name: str, paths: Sequence[Path], load: Callable[[str], Problem]) -> Problem:
    """Loads the problem that is named for some programs.

    Sites share their numbers. Raises UsageError if a bare one is known only as another site's.
    """
    problem = _with_references_by_number(load(name))
    own_site, _, number = problem.id.rpartition("-")
    if not name.isdecimal() or number != name:
        return problem
    from judge._judging.matching.sites import site_in_path

    sites = {site_in_path(path) for path in paths}
    if not own_site or len(sites) != 1 or (site := sites.pop()) in (None, own_site):
        return problem
    with suppress(UsageError):
        return load(f"{site}-{name}")
    raise UsageError(
        Msg(
            "{problem} ({title}) is the only {number} that is known, and the path {path} says "
            "{wanted}, which is another problem. If you do mean {problem}, write that.",
            problem=problem.id,
            title=problem.title,
            number=name,
            path=str(paths[0]),
            wanted=f"{site}-{name}",
        )
    )
