"""The table of commands, and the quick reading of a command line that is plainly right."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from judge._api.flags import Given, flags_of
from judge._cli import authoring, collection, inputs, judging, listen


class Argument(NamedTuple):
    """A positional argument. Only the last of a command's may be repeated or left out."""

    name: str
    kind: type
    metavar: str
    help: str | None = None
    many: bool = False
    required: bool = True
    is_problem: bool = False  # so that a shell completes it


class Subcommand(NamedTuple):
    """A command. The docstring of `perform` is its help, and the result any exit code but 0."""

    perform: Callable[[Given], int | None]
    purpose: str  # the heading that help lists it under
    arguments: Sequence[Argument] = ()


_PROBLEM = Argument(
    "problem",
    str,
    "PROBLEM",
    "An id or alias from judge list, a folder, a zip or cph's .prob.",
    is_problem=True,
)
_PROBLEMS = Argument(
    "problems",
    str,
    "[PROBLEM]...",
    "All bundled ones by default.",
    many=True,
    required=False,
    is_problem=True,
)
_SEARCHED = Argument(
    "names",
    str,
    "[PROBLEM] FILE",
    "The problem may be left out with --input or --gen.",
    many=True,
    is_problem=True,
)
_RIGHT_SOLUTIONS = Argument(
    "files",
    Path,
    "[FILE]...",
    "Right solutions to make mutants of; the accepted ones by default.",
    many=True,
    required=False,
)
_SOURCES = Argument("files", Path, "PATH...", "Source files, or folders of them.", many=True)
_SAMPLES = Argument("files", Path, "PATH...", "Sample inputs, or folders of cases.", many=True)
_GRADED = Argument("folder", Path, "DIR", "A folder of solutions to several problems.")
_INBOX = Argument("folder", Path, "[DIR]", "The current folder by default.", required=False)
_INPUT = Argument("file", Path, "[FILE]", "Standard input by default.", required=False)
_PROGRAM = Argument("file", Path, "FILE", "A source file.")
_WORD = Argument(
    "word", str, "[WORD]", "Search ids and titles, in collections too.", required=False
)
_SOURCE = Argument("source", str, "SOURCE", "A folder or a git URL.")
_NAMES = Argument("names", str, "[NAME]...", "All of them by default.", many=True, required=False)

_FOR_STUDENTS, _FOR_COACHES = "Find my bug", "Grade a class"
_FOR_SETTERS, FOR_SET_UP = "Set a problem", "Set up"
_TRACED = (_PROGRAM, _INPUT._replace(name="input_file", metavar="[INPUT]"))
_INPUTS = Argument("files", Path, "FILE...", many=True)

# Help lists them in this order. Their flags are in `_api/flags.py`.
COMMANDS = {
    "check": Subcommand(judging.check, _FOR_STUDENTS, [_PROGRAM]),
    "run": Subcommand(judging.run, _FOR_STUDENTS, [_PROBLEM, _SOURCES]),
    "stress": Subcommand(judging.stress, _FOR_STUDENTS, [_SEARCHED]),
    "fix": Subcommand(judging.fix, _FOR_STUDENTS, [_SEARCHED]),
    "trace": Subcommand(inputs.trace, _FOR_STUDENTS, _TRACED),
    "solve": Subcommand(inputs.solve, _FOR_STUDENTS, [_PROBLEM, _INPUT]),
    "infer": Subcommand(inputs.infer, _FOR_STUDENTS, [_SAMPLES]),
    "grade": Subcommand(judging.grade, _FOR_COACHES, [_GRADED]),
    "new": Subcommand(
        authoring.new, _FOR_SETTERS, [Argument("folder", Path, "DIR", "A new or empty folder.")]
    ),
    "gen": Subcommand(inputs.gen, _FOR_SETTERS, [_PROBLEM]),
    "validate": Subcommand(inputs.validate, _FOR_SETTERS, [_PROBLEM, _INPUTS]),
    "cases": Subcommand(authoring.cases, _FOR_SETTERS, [_PROBLEMS]),
    "verify": Subcommand(authoring.verify, _FOR_SETTERS, [_PROBLEM]),
    "strength": Subcommand(authoring.strength, _FOR_SETTERS, [_PROBLEM, _RIGHT_SOLUTIONS]),
    "export": Subcommand(authoring.export, _FOR_SETTERS, [_PROBLEM]),
    "doctor": Subcommand(authoring.doctor, FOR_SET_UP),
    "list": Subcommand(collection.list_problems, FOR_SET_UP, [_WORD]),
    "listen": Subcommand(listen.listen, FOR_SET_UP, [_INBOX]),
    "lsp": Subcommand(judging.lsp, FOR_SET_UP),
    "collection/add": Subcommand(collection.add, FOR_SET_UP, [_SOURCE]),
    "collection/list": Subcommand(collection.list_collections, FOR_SET_UP),
    "collection/update": Subcommand(collection.update, FOR_SET_UP, [_NAMES]),
    "collection/remove": Subcommand(collection.remove, FOR_SET_UP, [Argument("name", str, "NAME")]),
}


def _unless_unreadable(value: Any) -> Any:
    """Raises ValueError for a path that is there and cannot be read, as Typer refuses those."""
    if isinstance(value, Path) and os.path.exists(value) and not os.access(value, os.R_OK):
        raise ValueError
    return value


def _read_flags(command: str, words: Iterator[str]) -> tuple[Given, list[str]]:
    """Gives the flags' values and the other words. Raises KeyError or the like at any oddity."""
    flags = {spelling: flag for flag in flags_of(command).values() for spelling in flag.spellings}
    given: Given = {}
    others = []
    for word in words:
        if not word.startswith("-"):
            others.append(word)
            continue
        flag = flags[word]
        value = flag.reader.kind is bool or _unless_unreadable(flag.reader.convert(next(words)))
        given[flag.name] = [*given.get(flag.name, ()), value] if flag.many else value
    return given, others


def read_plainly(words: Sequence[str]) -> tuple[str, Given] | None:
    """Reads a command with arguments and `--flag VALUE`, without the time that Typer takes to load.

    It gives None for anything else, such as a mistake, `--help` or `-j2`, which is left to Typer.
    """
    if not words or words[0] not in COMMANDS or "/" in words[0]:
        return None
    command = words[0]
    try:
        given, others = _read_flags(command, iter(words[1:]))
        for argument in COMMANDS[command].arguments:
            taken = len(others) if argument.many else 1
            values = [_unless_unreadable(argument.kind(word)) for word in others[:taken]]
            del others[:taken]
            if values:
                given[argument.name] = values if argument.many else values[0]
            elif argument.required:
                return None
    except (KeyError, ValueError, StopIteration):
        return None
    return None if others else (command, given)
