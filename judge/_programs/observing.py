"""Runs a program, confined as ever, with an observer from runtime/ that writes a report."""

import os
from dataclasses import replace

from judge._files.folders import scratch_folder
from judge._model.data import Data
from judge._model.runs import Limits, Outcome
from judge._process.client import launcher
from judge._process.protocol import Request
from judge._programs.adapt.attempts import runtime_file
from judge._programs.builds import build
from judge._programs.languages.table import languages
from judge._programs.outcomes import interpret
from judge._programs.program import Program
from judge._programs.recipes import Recipe, Source

_REPORT, _PYTHON_OBSERVER = "banrye-report", "banrye-observer"
_MOST_REPORT_BYTES = 8_000_000


def on_cpython(program: Program) -> Program:
    """Builds a PyPy program for CPython, whose lines can be observed exactly."""
    if program.language.id != "pypy":
        return program
    source = replace(program.recipe.source, language=languages()["python"])
    return build(replace(program.recipe, source=source))


def linked_with(program: Program, observer: str, flags: tuple[str, ...]) -> Program:
    """Builds a C or C++ program again, with a file from runtime/ and further flags."""
    recipe, name = program.recipe, f"_banrye_observer{program.recipe.source.language.extension}"
    source = replace(recipe.source, companions=((name, runtime_file(observer)),))
    flags = (*recipe.extra_flags, *flags)
    return build(
        replace(recipe, source=source, extra_flags=flags, sanitize=False, is_temporary=True)
    )


def beneath_java_class(
    program: Program, observer: str, limits: Limits, mode: str, options: tuple[str, ...] = ()
) -> Request:
    """Makes the request that starts a class from runtime/, which is told the program's class."""
    source = Source(f"{observer}.java", runtime_file(f"{observer}.java"), languages()["java"])
    host = build(Recipe(source, strict=True)).folder
    classpath = os.pathsep.join(map(str, (host, program.folder)))
    main = (*options, observer, program.main, mode)
    request = program.new_request(limits, classpath=classpath, main=main)
    assert request.access
    access = replace(request.access, readable=(*request.access.readable, str(host)))
    return replace(request, access=access)


def observed(
    program: Program, request: Request, data: Data, python_observer: str = "", mode: str = ""
) -> tuple[Outcome, str]:
    """Runs a request, and gives its outcome with the report. A run that is stopped has one too."""
    with scratch_folder() as folder:
        if python_observer:
            (folder / _PYTHON_OBSERVER).write_bytes(runtime_file(python_observer))
            request = replace(request, env=(*request.env, ("BANRYE_OBSERVE", mode)))
        run = launcher("observed").run(replace(request, folder=folder), data)
        report, text = folder / _REPORT, b""
        if report.is_file() and not report.is_symlink():  # the program may have put anything there
            with report.open("rb") as file:
                text = file.read(_MOST_REPORT_BYTES)
    return interpret(program, run, request.limits), text.decode(errors="replace")
