"""The one list of the files that a problem is made of, for suites, resume, clusters and export."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import file_digest, sha256
from pathlib import Path

from judge import __version__
from judge._files.folders import PACKAGE
from judge._model.problem import Code, Command, Function, Problem
from judge._programs.dependencies import (
    Dependencies,
    dependencies_of,
    library_stamps,
    module_files,
    stamps,
)
from judge._programs.languages.table import language_of

RESUME_MARK = b'{"banrye": "resume"'
_PASSED_OVER = ("__pycache__", "node_modules", "venv", "suite", "submissions", "locale")
# Reports, cases and statements gather in a problem's folder, and its code seldom reads them.
_SELDOM_READ = (
    *(".html", ".csv", ".xml", ".log", ".in", ".ans", ".out", ".zip", ".lock"),
    *(".tex", ".pdf", ".md", ".png", ".pyi"),
)


@dataclass(frozen=True)
class Contents:
    """What a problem's code is made of."""

    files: tuple[Path, ...]
    installed: tuple[Path, ...]  # the packages that it imports, which are not its own to copy


def codes_of(problem: Problem) -> list[Code]:
    """Lists every function and program that the problem names."""
    batch, generators = problem.inputs.batch, problem.inputs.generators
    codes = [
        problem.answers.reference,
        problem.answers.checker,
        problem.interactor,
        *problem.inputs.validators,
    ]
    codes += [
        problem.inputs.shrinker,
        problem.inputs.shrink_key,
        problem.teaching.explainer,
        problem.teaching.replayer,
    ]
    codes += [problem.teaching.mistakes, *problem.answers.other_references]
    codes += [each.source for each in problem.inputs.fixed if isinstance(each.source, Command)]
    codes += [code for each in problem.inputs.constraints for code in each.validators]
    codes += [batch.split, batch.cost] if batch else []
    codes += generators.values() if isinstance(generators, Mapping) else [generators]
    return [code for code in codes if code]


def _beneath(folder: Path, into_packages: bool = True) -> Iterator[Path]:
    """Lists a folder's files, apart from hidden ones and those of any other problem."""

    def is_entered(child: str) -> bool:
        name = os.path.basename(child)
        if name.startswith(".") or name in _PASSED_OVER:
            return False
        marks = ["problem.yaml", "pyvenv.cfg"] + ([] if into_packages else ["__init__.py"])
        return not any(os.path.exists(f"{child}/{mark}") for mark in marks)

    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if is_entered(f"{parent}/{name}")]
        yield from (Path(parent, name) for name in names if not name.startswith("."))


def _may_be_read(file: Path, reach: Dependencies) -> bool:
    """Says whether the code might open a file that lies near it.

    Any file might be, unless it is of a kind that comes and goes as people work, such as a report
    or a contestant's program, and the code never mentions that kind.
    """
    if not (os.path.isfile(file) and os.access(file, os.R_OK)):
        return False
    if file.suffix in _SELDOM_READ or language_of(file.name):
        return file.suffix in reach.suffixes
    with file.open("rb") as opened:
        return opened.read(len(RESUME_MARK)) != RESUME_MARK


def _installed_packages(names: Iterable[str]) -> list[Path]:
    """Finds the modules that are neither Python's nor the judge's, wherever they are installed."""
    folders = [Path(folder) for folder in sys.path if os.path.isabs(folder)]
    found = []
    for name in sorted(set(names) - sys.stdlib_module_names - {"judge"}):
        files = module_files(name, folders)
        found += [file.parent if file.name == "__init__.py" else file for file in files]
    return found


def contents_of(problem: Problem, codes: Iterable[Code]) -> Contents:
    """Lists the sources of some of a problem's code, all that they import, and their data."""
    homes = list(dict.fromkeys(home for home in (problem.folder, problem.root) if home))
    entries, folders, has_functions = [], list(homes), False
    for code in codes:
        if isinstance(code, Function):
            entries += module_files(code.module, homes)
            has_functions = True
        elif code.path.is_dir():
            entries += _beneath(code.path)
            folders.append(code.path)
        else:
            entries.append(code.path)
            folders.append(code.path.parent)
    reach = dependencies_of(list(dict.fromkeys(entries)), list(dict.fromkeys(folders)))
    sources = {file for file in reach.sources if not _is_engine(file)}
    nearby: list[Path] = []
    if has_functions and problem.folder:
        nearby += _beneath(problem.folder)
    for package in {file.parent for file in sources if file.suffix == ".py"} - set(homes):
        nearby += _beneath(package, into_packages=False)
    for path in reach.named_paths:
        if path.is_file():
            sources.add(path)
        elif any(home.parent in path.parents for home in homes):
            nearby += _beneath(path)
    # A ready-made case may have any name, such as input1.txt, and is still no data of the code's.
    cases = {file for case in problem.inputs.cases or () for file in (case.input, case.answer)}
    data = (file for file in nearby if file not in cases or file.suffix in reach.suffixes)
    files = sources | {file for file in data if _may_be_read(file, reach)}
    return Contents(tuple(sorted(files)), tuple(_installed_packages(reach.unfound_modules)))


def _is_engine(file: Path) -> bool:
    """Says whether the file is the judge's own, which its version stands for."""
    return file.is_relative_to(PACKAGE) and not file.is_relative_to(PACKAGE / "_bundled")


def description_files(problem: Problem) -> list[Path]:
    """Lists the files that hold the input descriptions of the problem and of its groups."""
    descriptions = [problem.inputs.description, *problem.inputs.wider_descriptions]
    descriptions += [each.description for each in problem.inputs.constraints]
    return [each.path for each in descriptions if each and each.path]


def problem_contents(problem: Problem) -> Contents:
    """Lists all that a problem is made of: its code, its manifest and its pinned cases."""
    contents = contents_of(problem, codes_of(problem))
    files = {*contents.files, *problem.package.other_files}
    for group in problem.inputs.groups:
        if group.folder:
            files.update(_beneath(group.folder))
            files.update(group.folder.glob("**/*.prob"))  # cph's files are hidden
    for fixed in problem.inputs.fixed:
        files.update(file for file in (fixed.source, fixed.answer) if isinstance(file, Path))
    for code in codes_of(problem):
        files.update(code.headers if isinstance(code, Command) else ())
    if problem.folder:
        files.add(problem.manifest)
    files.update(description_files(problem))
    return Contents(tuple(sorted(filter(os.path.isfile, files))), contents.installed)


def fingerprint(problem: Problem) -> str:
    """Hashes the problem's files, and the state of the libraries that its code uses."""
    contents = problem_contents(problem)
    digest = sha256(ascii((__version__, stamps(contents.installed))).encode())
    if (
        problem.provenance.doubts_inputs
    ):  # then its limits and its ways of building decide its cases too
        digest.update(
            ascii((problem.limits, problem.answers.checker_args, codes_of(problem))).encode()
        )
    for path in contents.files:
        with path.open("rb") as file:
            name = os.path.relpath(path, problem.folder or path.parent)
            digest.update(os.fsencode(name) + file_digest(file, "sha256").digest())
    # Many generator lines may run one program.
    for path in dict.fromkeys(code.path for code in codes_of(problem) if isinstance(code, Command)):
        for source in _beneath(path) if path.is_dir() else [path]:
            if language := language_of(source.name):
                libraries = library_stamps(language, (), [source.read_bytes()])
                digest.update(ascii((language, libraries)).encode())
    return digest.hexdigest()
