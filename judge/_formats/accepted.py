"""Takes references from repositories of solved problems, and never a program as its own."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge._files.decoding import decode
from judge._files.reading import MAX_SOURCE_MB, read_bytes
from judge._formats.collections import Collection, readable_collections
from judge._formats.statement import statement_in
from judge._formats.testcase_ac import NO_REFERENCE
from judge._model.errors import UsageError
from judge._model.problem import Command, Problem, Trap
from judge._model.text import Msg
from judge._programs.languages.table import language_of

_MOST_REFERENCES = 3
# For a function, Python comes first: it needs no compiling, never overflows, and runs warm.
_OF_FUNCTIONS = ("python", "cpp", "java", "javascript")
_OF_STREAMS = ("c", "cpp", "java", "python")


def _sources(collection: Collection, problem_id: str) -> Iterator[Path]:
    """Yields a collection's solutions to a problem. A link may lead anywhere, so none counts."""
    top = collection.folder.resolve()
    files = [top / path for name, path in collection.solutions if name == problem_id]
    for folder in (top / each.path for each in collection.problems if each.id == problem_id):
        if statement_in(folder):
            files += sorted(folder.iterdir())
    yield from (file for file in files if file.resolve() == file and file.is_file())


def with_accepted_programs(problem: Problem, problem_id: str) -> Problem:
    """Adds to a problem's references every solution that the collections have, confined."""
    languages = _OF_FUNCTIONS if problem.calls else _OF_STREAMS
    site = problem.site if problem.calls else replace(problem.site, newest_cpp=None)
    found = [
        Command(
            file,
            confined_to=(),
            language=language.id,
            site=site,
            calls=problem.calls,
            nickname=f"{collection.name}:{file.name}",
            traps=tuple(Trap),
        )
        for collection in readable_collections()
        for file in _sources(collection, problem_id)
        if (language := language_of(file.name)) and language.id in languages
    ]
    if not found:
        return problem
    found.sort(key=lambda each: languages.index(each.language or ""))
    can_have_suite = problem.inputs.fixed or problem.inputs.generators
    if can_have_suite and not problem.answers.reference:
        seeks_bounds = bool(problem.inputs.validators)
        warnings = tuple(each for each in problem.warnings if each != NO_REFERENCE)
        problem = replace(problem, warnings=warnings).with_inputs(seeks_bounds=seeks_bounds)
        problem = problem.with_inputs(cases=None) if problem.can_generate else problem
    return problem.with_own_references([*problem.answers.references, *found]).with_provenance(
        doubts_inputs=True
    )


def _words(path: Path) -> tuple[str, ...]:
    """Reads a source without its layout, so that a copy is known however it was saved."""
    with suppress(UsageError):
        return tuple(decode(read_bytes(path, MAX_SOURCE_MB)).text.split())
    return ()


def apart_from(problem: Problem, judged: Iterable[Path]) -> Problem:
    """Leaves out the accepted programs that are being judged, and keeps a few of the others."""
    references = problem.answers.references
    accepted = [
        each for each in references if isinstance(each, Command) and each.is_accepted_program
    ]
    if not accepted:
        return problem
    seen, kept = set(map(_words, judged)), [each for each in references if each not in accepted]
    for each in accepted:
        if (words := _words(each.path)) not in seen and len(kept) < _MOST_REFERENCES:
            seen.add(words)
            kept.append(each)
    if not kept:
        warning = Msg("The collections have no solution to this problem but the one being judged.")
        problem = problem.with_warnings(warning)
        if problem.inputs.cases is None:
            problem = problem.with_only_fixed_cases()
    return problem.with_own_references(kept)
