"""Which files a problem's code is made of, for whoever must copy it or notice it change."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from judge._model.problem import Code, Command, Function, Problem
from judge._problems.catalog import siblings_of

_MODULES = (".py", ".so")
_COMPANIONS = (".py", ".h", ".hpp")
_NOT_CODE = ("__pycache__", "node_modules", "venv")
_NOT_DATA = ("suite", "submissions")
_MOST_DATA_BYTES = 4 * 1024 * 1024


def codes_of(problem: Problem) -> list[Code]:
    batch, generators = problem.batch, problem.generators
    codes = [problem.reference, problem.checker, *problem.validators]
    codes += [problem.shrinker, problem.explainer, problem.mistakes]
    codes += [batch.split, batch.cost] if batch else []
    codes += generators.values() if isinstance(generators, Mapping) else [generators]
    return [code for code in codes if code]


def _beneath(folder: Path, skipped: tuple[str, ...] = ()) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [n for n in folders if n[0] != "." and n not in _NOT_CODE + skipped]
        yield from (Path(parent, name) for name in names if name[0] != ".")


def _own_files(problem: Problem) -> Iterator[Path]:
    codes = codes_of(problem)
    for path in {code.path for code in codes if isinstance(code, Command)}:
        beside = (each for each in path.parent.iterdir() if each.suffix in _COMPANIONS)
        yield from _beneath(path) if path.is_dir() else (path, *beside)
    if named := {code.module.partition(".")[0] for code in codes if isinstance(code, Function)}:
        for entry in (e for base in {problem.folder, problem.root} if base for e in base.iterdir()):
            is_package = entry.name in named or os.path.isfile(entry / "__init__.py")
            if entry.suffix in _MODULES:
                yield entry
            elif is_package and entry.name != "judge":
                yield from _beneath(entry)
    for group in problem.groups:
        if group.folder:
            yield from _beneath(group.folder)
    if problem.folder:
        yield problem.manifest


def code_files(problem: Problem) -> list[Path]:
    """Its manifest, programs, modules and pinned inputs, and those of its siblings."""
    files = {path for each in (problem, *siblings_of(problem)) for path in _own_files(each)}
    return sorted(filter(os.path.isfile, files))


def data_files(problem: Problem) -> list[Path]:
    """The small files in its folder, any of which its Python code might read."""
    if not problem.folder or not any(isinstance(code, Function) for code in codes_of(problem)):
        return []
    files = filter(os.path.isfile, _beneath(problem.folder, _NOT_DATA))
    return [p for p in files if p.stat().st_size <= _MOST_DATA_BYTES and os.access(p, os.R_OK)]
