"""Confines a problem's programs, and refuses code that cannot be confined and is not trusted."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from judge._files.folders import BUNDLED_SET, session_folder, user_cache
from judge._jury.contents import codes_of
from judge._model.errors import JudgeError, UsageError, located
from judge._model.problem import (
    Answers,
    Command,
    Constraints,
    FixedInput,
    Function,
    Inputs,
    Interaction,
    Origin,
    Package,
    Problem,
    Trust,
)
from judge._model.text import Msg


@dataclass(frozen=True)
class Rights:
    """What the user has said of a problem's code. Each field is the flag of the same name."""

    trust: bool = False
    require_sandbox: bool = False


NO_FLAGS = Rights()
_HOLDERS = (Problem, Inputs, Answers, Interaction, Package, FixedInput, Constraints)


def has_functions(problem: Problem) -> bool:
    """Says whether any of a problem's code would run inside the judge."""
    return any(isinstance(code, Function) for code in codes_of(problem))


def _confined(value: Any, folder: str) -> Any:
    """Confines a program, or each one that is anywhere in a problem or a part of it."""
    if isinstance(value, Command):
        return replace(value, confined_to=(folder,))
    if isinstance(value, _HOLDERS):
        return replace(value, **_confined(vars(value), folder))
    if isinstance(value, Mapping):
        return {name: _confined(each, folder) for name, each in value.items()}
    if isinstance(value, tuple):
        return tuple(_confined(each, folder) for each in value)
    return value


def _paths_of(problem: Problem, folder: Path) -> Iterator[Path]:
    """Yields every path that the judge itself would read for a problem."""
    codes = [code for code in codes_of(problem) if isinstance(code, Command)]
    named = [
        folder,
        *(code.path for code in codes),
        *(each.folder for each in problem.inputs.groups),
    ]
    named += [problem.inputs.description.path] if problem.inputs.description else []
    for path in dict.fromkeys(filter(None, named)):
        yield path
        for parent, folders, names in os.walk(path if path.is_dir() else path.parent):
            yield from (Path(parent, name) for name in (*folders, *names))


def _refuse_links_out(problem: Problem, origin: Origin) -> None:
    """Raises UsageError if the judge would read outside a collection for one of its problems."""
    # The judge's own copies of a package's files are in its cache.
    tops = (origin.folder.resolve(), user_cache(), session_folder())
    headers = (h for c in codes_of(problem) if isinstance(c, Command) for h in c.headers)
    linked = (header for header in headers if header.is_symlink())
    for path in dict.fromkeys((*_paths_of(problem, problem.manifest.parent), *linked)):
        if not any(map(Path(os.path.realpath(path)).is_relative_to, tops)):
            raise UsageError(located(path, None, Msg("this leads out of the collection")))


def _refusal_of_functions(problem: Problem, origin: Origin | None) -> Msg:
    """Says that a problem has functions, and how to let them run."""
    if origin:
        return Msg(
            "{problem} has Python functions, which would run with all your rights. If you "
            "trust the collection '{name}', add it again with --trust.",
            problem=problem.id,
            name=origin.name,
        )
    return Msg(
        "{problem} has Python functions, which cannot be confined and would run with all your "
        "rights. If you trust it, add --trust.",
        problem=problem.id,
    )


def with_trust(problem: Problem, trust: Trust, origin: Origin | None = None) -> Problem:
    """Gives a problem that has just been read its rights. Raises UsageError if it needs more."""
    if problem.root == BUNDLED_SET:
        return problem.with_provenance(trust=Trust.ALL)
    if trust is Trust.PROGRAMS and has_functions(problem):
        raise UsageError(_refusal_of_functions(problem, origin))
    if origin:
        _refuse_links_out(problem, origin)
        problem = problem.with_provenance(origin=origin, is_read_only=True)
    if trust is not Trust.ALL:
        folder = str(problem.manifest.parent.resolve())
        problem = _confined(problem, folder)
    return problem.with_provenance(trust=trust)


def refuse_unconfined(whose: str) -> None:
    """Raises UsageError if this machine cannot confine other people's code, which `whose` names."""
    from judge._process.client import launcher

    if not launcher().mechanisms().protects_the_user:
        cause = Msg(
            "this machine cannot confine programs, so those of {whose} would run with all your "
            "rights. If you trust them, add --trust. judge doctor says what is missing.",
            whose=whose,
        )
        raise UsageError(cause)


def with_rights(
    problem: Problem, rights: Rights, usual: Trust | None, origin: Origin | None = None
) -> Problem:
    """Gives a problem the trust that the flags say, or else that of the place where it was found.

    `usual` is None for a plain folder, about which the user has said nothing.
    """
    if rights.trust:
        return with_trust(problem, Trust.ALL, origin)
    if usual is Trust.PROGRAMS and any(isinstance(code, Command) for code in codes_of(problem)):
        refuse_unconfined(problem.id)
    if usual is not None:
        return with_trust(problem, usual, origin)
    try:
        return with_trust(problem, Trust.PROGRAMS if rights.require_sandbox else Trust.FUNCTIONS)
    except UsageError as refusal:  # --require-sandbox has the same exit code whatever it lacks
        raise JudgeError(refusal.message) from None
