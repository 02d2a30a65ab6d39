"""Makes a problem that has been loaded ready to judge on."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from judge._model.problem import Problem
from judge._model.progress import Progress
from judge._pool.choose import Workers


def ready(
    problem: Problem,
    workers: Workers,
    progress: Progress,
    time_limit: float | None = None,
    also: Sequence[Callable[[], object]] = (),
    judged: Iterable[Path] = (),
) -> Problem:
    """Sets aside a collection's programs that do not work, and derives any missing time limit.

    The tasks in `also` are run beside the builds, if there are any. `judged` are the sources
    that it is wanted for.
    """
    if problem.provenance.doubts_inputs:
        from judge._formats.accepted import apart_from
        from judge._suites.preparation import prepared

        problem = prepared(apart_from(problem, judged), workers, progress, also)
    if problem.timing.is_derived and not time_limit:
        from judge._judging.time_limits import with_derived_limits

        problem = with_derived_limits(problem, workers, progress)
    return problem
