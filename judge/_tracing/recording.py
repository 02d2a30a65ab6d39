"""Runs a program so that it reports its steps, confined as any run is."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from judge._model.runs import Limits, Outcome
from judge._programs.adapt.attempts import runtime_file
from judge._programs.builds import build
from judge._programs.observing import observed, on_cpython
from judge._programs.program import CompileError, Program
from judge._source.edits.program import ParsedSource
from judge._source.instrument.tracing import traced_source

# A variable with no first value is shown as such where the compiler can mark it. A program may
# count on finding 0 there, though, and an old compiler can do neither.
_FIRST_VALUES = (("-ftrivial-auto-var-init=pattern",), ("-ftrivial-auto-var-init=zero",), ())
_C_FLAGS = ("-O0", "-w", "-include", "_banrye_trace.h")


def _rebuilt(
    program: Program, text: bytes, files: dict[str, str], flags: tuple[str, ...] = ()
) -> Program:
    """Builds another text of a program, with some files from runtime/ under new names."""
    recipe = program.recipe
    companions = tuple((name, runtime_file(original)) for name, original in files.items())
    source = replace(recipe.source, data=text, companions=companions, language=program.language)
    flags = (*recipe.extra_flags, *flags)
    return build(
        replace(recipe, source=source, extra_flags=flags, sanitize=False, is_temporary=True)
    )


def traced_builds(program: Program, parsed: ParsedSource) -> Iterator[Program]:
    """Yields the builds of a program that report their steps, the most telling first."""
    if parsed.is_python:
        yield on_cpython(program)
        return
    text = traced_source(parsed)
    if parsed.dialect.is_java:
        with suppress(CompileError):
            yield _rebuilt(program, text, {"BanryeTrace.java": "BanryeTrace.java"})
        return
    files = {"_banrye_trace.h": "trace.h", f"_banrye_trace{program.language.extension}": "trace.c"}
    for flags in _FIRST_VALUES:
        try:
            yield _rebuilt(program, text, files, (*_C_FLAGS, *flags))
        except CompileError as error:
            if "auto-var-init" not in error.output:
                return


def recorded(traced: Program, data: bytes, limits: Limits, quota: int) -> tuple[Outcome, str]:
    """Runs a traced build, and gives its report. `quota` is the most steps of any one line."""
    request = traced.request(limits)
    if traced.language.family == "python":
        return observed(traced, request, data, "tracer.py", str(quota))
    request = replace(request, env=(*request.env, ("BANRYE_OBSERVE", str(quota))))
    return observed(traced, request, data)
