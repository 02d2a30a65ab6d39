"""Picks the right solutions whose mutants a suite is measured by."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge._formats.icpc.labels import read_solutions
from judge._judging.settings import Options, Setup, setup_for
from judge._judging.time_limits import with_flags_of
from judge._model.errors import JudgeError, UsageError, located
from judge._model.problem import Command, Function, Problem
from judge._model.text import Msg
from judge._programs.adapt.pasted import source_text
from judge._programs.dependencies import module_files
from judge._programs.recipes import Source, read_source
from judge._programs.toolchains import toolchain_for
from judge._source.syntax import grammar_of

_MOST_SOURCE_BYTES = 64 * 1024
_QUICKEST_FIRST = ("c", "cpp", "python", "java")


@dataclass(frozen=True)
class Subject:
    """A right solution that can be mutated."""

    name: str
    setup: Setup
    grammar: str
    text: str
    last_line: int | None = None  # of the user's own, if the judge added some
    is_named: bool = False  # on the command line, so it is an error if it cannot be used


def _as_program(problem: Problem, function: Function) -> tuple[Source, int] | None:
    """Makes a program of a reference function, and counts the lines that are the user's.

    Whatever the function does not use, such as generators, is blanked out, so that lines keep
    their numbers.
    """
    files = module_files(function.module, [each for each in (problem.folder, problem.root) if each])
    if not files:
        return None
    source = read_source(files[-1])
    text = source_text(source.data)
    try:
        statements = ast.parse(text).body
    except (SyntaxError, ValueError):
        return None
    wanted, lines = {function.attribute.partition(".")[0]}, text.split("\n")
    unused = [each for each in statements if isinstance(each, ast.FunctionDef | ast.Assign)]
    while used := [each for each in unused if wanted & _names_defined(each)]:
        unused = [each for each in unused if each not in used]
        wanted |= {n.id for each in used for n in ast.walk(each) if isinstance(n, ast.Name)}
    kit = [s for s in statements if isinstance(s, ast.ImportFrom) and s.module == "judge.kit"]
    for statement in (*unused, *kit):
        parts = [statement, *getattr(statement, "decorator_list", ())]
        for number in range(min(each.lineno for each in parts), (statement.end_lineno or 0) + 1):
            lines[number - 1] = ""
    call = f"print(str({function.attribute}(__import__('sys').stdin.read())).removesuffix('\\n'))"
    data = "\n".join([*lines, call, ""]).encode()
    return Source(source.name, data, source.language, source.companions), len(lines)


def _names_defined(statement: ast.stmt) -> set[str]:
    """Names what a function definition or an assignment defines."""
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    assert isinstance(statement, ast.Assign)
    nodes = (node for target in statement.targets for node in ast.walk(target))
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def _obstacle(source: Source) -> Msg | None:
    """Says why a solution cannot be mutated, if there is a reason."""
    if not grammar_of(source.language):
        return Msg("mutants are made only of C, C++, Java and Python")
    if len(source.data) > _MOST_SOURCE_BYTES:
        return Msg("mutants are made only of up to {kb} KB", kb=_MOST_SOURCE_BYTES // 1024)
    try:
        toolchain_for(source.language)
    except JudgeError as error:
        return error.message
    return None


def _accepted(problem: Problem) -> Iterator[tuple[str, Source, Problem]]:
    """Yields the accepted solutions and any reference program, each with its compiler's flags."""
    seen = set()
    for each in read_solutions(problem):
        if each.source and each.rules and all(rule.permitted == {"AC"} for rule in each.rules):
            seen.add(each.source.data)
            yield each.name, each.source, with_flags_of(problem, each)
    reference = problem.answers.reference
    if isinstance(reference, Command) and reference.path.is_file() and not reference.args:
        source = read_source(reference.path, reference.language)
        if source.data not in seen:
            yield str(reference), source, problem


def _subject(problem: Problem, name: str, source: Source, last_line: int | None = None) -> Subject:
    """Sets a solution up as a submission is."""
    setup, grammar = setup_for(problem, source, Options()), grammar_of(source.language)
    assert grammar
    return Subject(name, setup, grammar, source_text(source.data), last_line)


def named_subjects(problem: Problem, files: Sequence[Path]) -> list[Subject]:
    """Reads the solutions that the user named. Raises UsageError if one cannot be mutated."""
    subjects = []
    for file in files:
        source = read_source(file)
        if obstacle := _obstacle(source):
            raise UsageError(located(file, None, obstacle))
        subjects.append(replace(_subject(problem, str(file), source), is_named=True))
    return subjects


def own_subjects(problem: Problem) -> tuple[list[Subject], list[Msg]]:
    """Gives a problem's right solutions, the quickest to study first, and tells of any left out."""
    subjects, warnings = [], []
    for name, source, with_flags in _accepted(problem):
        if obstacle := _obstacle(source):
            warnings.append(Msg("{name} is not used: {cause}", name=name, cause=obstacle))
        else:
            subjects.append(_subject(with_flags, name, source))
    reference = problem.answers.reference
    if isinstance(reference, Function) and not subjects:
        program = _as_program(problem, reference)
        subjects = [_subject(problem, program[0].name, *program)] if program else []
    return sorted(subjects, key=lambda each: _QUICKEST_FIRST.index(each.grammar)), warnings
