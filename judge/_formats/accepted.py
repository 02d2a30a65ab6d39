"""Takes references from repositories of solved problems, and never a program as its own."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from judge._files.decoding import decode
from judge._files.reading import MAX_SOURCE_MB, read_bytes
from judge._formats.collections import Collection
from judge._model.errors import UsageError
from judge._model.problem import Command, Problem
from judge._model.text import Msg
from judge._programs.languages.table import language_of

_MOST_REFERENCES = 3
# Python needs no compiling and never overflows, and runs warm.
_LANGUAGES = ("python", "cpp", "java", "javascript")


def _sources(collection: Collection, problem_id: str) -> Iterator[Path]:
    """Yields a collection's solutions to a problem. A link may lead anywhere, so none counts."""
    for listed in collection.problems:
        folder = collection.folder / listed.path
        is_inside = listed.id == problem_id and folder.resolve().is_relative_to(
            collection.folder.resolve()
        )
        if is_inside and os.path.isdir(folder):
            yield from (file for file in sorted(folder.iterdir()) if not file.is_symlink())


def _with_references(problem: Problem, references: Sequence[Command]) -> Problem:
    """Gives a problem these references, and no others."""
    first = references[0] if references else None
    return problem.with_answers(reference=first, other_references=tuple(references[1:]))


def with_accepted_programs(problem: Problem, collections: Iterable[Collection]) -> Problem:
    """Gives a function's problem every solution to it that the collections have, confined."""
    found = [
        Command(
            file,
            confined_to=(),
            language=language.id,
            site=problem.site,
            calls=problem.calls,
            nickname=f"{collection.name}:{file.name}",
        )
        for collection in collections
        for file in _sources(collection, problem.id)
        if (language := language_of(file.name)) and language.id in _LANGUAGES and file.is_file()
    ]
    if not found:
        return problem
    found.sort(key=lambda each: _LANGUAGES.index(each.language or ""))
    return _with_references(problem, found).with_provenance(doubts_inputs=True)


def _words(path: Path) -> tuple[str, ...]:
    """Reads a source without its layout, so that a copy is known however it was saved."""
    with suppress(UsageError):
        return tuple(decode(read_bytes(path, MAX_SOURCE_MB)).text.split())
    return ()


def apart_from(problem: Problem, judged: Iterable[Path]) -> Problem:
    """Leaves out the accepted programs that are being judged, and keeps a few of the others."""
    references = [problem.answers.reference, *problem.answers.other_references]
    accepted = [
        each for each in references if isinstance(each, Command) and each.is_accepted_program
    ]
    if not accepted:
        return problem
    seen, kept = set(map(_words, judged)), []
    for each in accepted:
        if (words := _words(each.path)) not in seen:
            seen.add(words)
            kept.append(each)
    if not kept:
        warning = Msg("The collections have no solution to this problem but the one being judged.")
        problem = problem.with_warnings(warning)
    return _with_references(problem, kept[:_MOST_REFERENCES])
