"""Turns a validator or checker into a folder with `build` and `run`, which needs no Banrye."""

import shlex
from pathlib import Path

import judge
from judge._authoring.export.testlib_scripts import FROM_TESTLIB
from judge._inputs.text import exported
from judge._jury import standalone
from judge._jury.contents import contents_of
from judge._model.errors import UsageError, located
from judge._model.problem import Code, Command, Function, InputDescription, Problem
from judge._model.text import Msg
from judge._programs.dependencies import dependencies_of, module_files
from judge._programs.recipes import read_project

Files = dict[str, bytes]
_ENGINE = Path(judge.__file__).parent.parent


def _engine_files(*modules: str) -> Files:
    """Gives `standalone.py`, `judge.kit`, any further modules, and all that they import."""
    entries = [file for name in ("judge.kit", *modules) for file in module_files(name, [_ENGINE])]
    sources = dependencies_of(entries, [_ENGINE]).sources
    files = {str(path.relative_to(_ENGINE)): path.read_bytes() for path in sources}
    return files | {"standalone.py": Path(standalone.__file__).read_bytes()}


def _calling(function: Function, role: str) -> str:
    """Writes the command that calls a function in a role."""
    words = shlex.join([role, function.module, function.attribute])
    return f'exec python3 -B "$here/standalone.py" {words} "$@"'


def _from_function(problem: Problem, function: Function, role: str) -> tuple[Files, str, str]:
    """Gives the files, build command and run command for a Python function, kit included."""
    files = _engine_files()
    for path in contents_of(problem, [function]).files:
        homes = [home for home in (problem.folder, problem.root) if home and home in path.parents]
        if not homes:
            cause = Msg("it lies outside the problem's folder, so it cannot be exported")
            raise UsageError(located(path, None, cause))
        if path.suffix != ".so":  # built for this machine alone
            files[str(path.relative_to(homes[0]))] = path.read_bytes()
    return files, ":", _calling(function, role)


def _from_command(command: Command, role: str) -> tuple[Files, str, str]:
    """Gives the files, build command and run command for a program, in the ICPC dialect."""
    source = read_project(command.path)
    language = source.language
    companions = dict(source.companions)
    commands = language.kind.export(language.id, source.name, source.data, companions)
    if not commands:
        cause = Msg(
            "unsupported: exporting {name} ({language})", name=str(command), language=language.name
        )
        raise UsageError(cause)
    files = {source.name: source.data, **companions}
    values = {
        "sources": shlex.join(name for name in files if name.endswith(language.extensions)),
        "main": shlex.quote(source.name),
        "stem": shlex.quote(Path(source.name).stem),
    }
    if command.dialect == "testlib":
        run = FROM_TESTLIB[role]
    elif role == "validator":
        run = 'exec {start} {args} "$@"'
    else:
        run = 'i=$1 a=$2 f=$3\nshift 3\nexec {start} "$i" "$a" "$f" {args} "$@"'
    run = run.format(start=commands.start.format(**values), args=shlex.join(command.args))
    return files, commands.build.format(**values), run


def _folder(files: Files, build: str, run: str) -> Files:
    """Lays out a program's sources with its two scripts."""
    return {f"source/{name}": data for name, data in files.items()} | {
        "build": f'#!/bin/sh\nset -e\ncd "$(dirname "$0")/source"\n{build}\n'.encode(),
        "run": f'#!/bin/sh\nhere=$(dirname "$0")/source\n{run}\n'.encode(),
    }


def program_files(problem: Problem, code: Code, role: str) -> Files:
    """Gives the files of the exported folder. `role` is validator, checker or interactor."""
    if isinstance(code, Function):
        return _folder(*_from_function(problem, code, role))
    return _folder(*_from_command(code, role))


def description_files(description: InputDescription) -> Files:
    """Gives the files of a validator that holds inputs to a description."""
    files = _engine_files(exported.__name__)
    files[str(exported.DESCRIPTION.relative_to(_ENGINE))] = description.text.encode()
    return _folder(files, ":", _calling(Function(exported.__name__, "validate"), "validator"))
