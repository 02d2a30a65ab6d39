"""Reads the `groups` of problem.yaml: their cases, their own constraints and their points."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from judge._files.yamlfile import Node
from judge._formats.description_file import read_description
from judge._formats.keys import Keys, safe_name
from judge._model.errors import InputError, suggestion
from judge._model.groups import Group
from judge._model.problem import Code, Command, Constraints, FixedInput, InputDescription, Problem
from judge._model.subtasks import Scoring, Subtask, total_of
from judge._model.text import Msg
from judge._programs.languages.table import language_of

_DRAWING_KEYS = ("family", "files", "boards", "sizes")
_SUBTASK_KEYS = ("points", "validator", "where", "needs")
_KEYS = (*_DRAWING_KEYS, *_SUBTASK_KEYS, "folder", "script", "optional", "tests")
_MOST_POINTS = 1_000_000
_TEST_NUMBER = re.compile(r"\s+>\s*(\$|\d+)\s*$")  # which Polygon puts at the end of a line

_SEVERAL_TESTS = re.compile(r"\s>\s*\{[\d\s,-]*\}\s*$")


def _sizes(node: Node) -> tuple[int, int]:
    """Reads a group's smallest and largest size."""
    sizes = [size.integer(1, 100) for size in node.items()]
    if len(sizes) not in (1, 2) or sizes[0] > sizes[-1]:
        node.fail(Msg("'sizes' should be one size, or [smallest, largest]"))
    return sizes[0], sizes[-1]


def _group(problem: Problem, name: str, keys: Keys) -> Group:
    """Reads where a group's cases come from."""
    batch = problem.inputs.batch
    most_boards = batch.size if batch else 1
    folder = problem.manifest.parent / keys.text("folder") if "folder" in keys else None
    if folder and not folder.is_dir():
        keys["folder"].fail(Msg("there is no folder '{name}'", name=keys.text("folder")))
    for key in (*_DRAWING_KEYS, "folder") if "script" in keys else ():
        if key in keys:
            keys[key].fail(Msg("a group with 'script' takes no '{key}'", key=key))
    return Group(
        name=safe_name(keys.node, name),
        family=None if "script" in keys else keys.text("family", default=name),
        folder=folder,
        files=keys.integer("files", 1, 100_000, default=1 if batch else Group.files),
        boards=keys.integer("boards", 1, most_boards, default=most_boards),
        sizes=keys.read("sizes", _sizes) or Group.sizes,
        optional="optional" in keys and keys["optional"].flag(),
        tests=keys.text("tests"),
        line=keys.node.line,
        may_mix="family" not in keys and any(key in keys for key in _SUBTASK_KEYS),
    )


def _lines(node: Node) -> list[Node]:
    """Reads a list, or a text with an item on each line. Blank lines and comments are left out."""
    if not isinstance(node.value, str):
        return node.items()
    first = node.line + ("\n" in node.value)  # a block starts beneath its key
    lines = enumerate(map(str.strip, node.value.split("\n")), first)
    return [replace(node, line=at, value=text) for at, text in lines if text[:1] not in ("", "#")]


def _generator(problem: Problem, name: str, line: Node) -> Command:
    """Finds the program that the first word of a generator line names."""
    named = problem.inputs.generators if isinstance(problem.inputs.generators, Mapping) else {}
    if generator := named.get(name):
        if not isinstance(generator, Command):
            line.fail(Msg("'{name}' is a function, and only a program takes arguments", name=name))
        return generator
    path = problem.manifest.parent / name
    beside = sorted(path.parent.iterdir()) if os.path.isdir(path.parent) else []
    # A source comes before a file with the bare name, which is likely an old build of it.
    sources = [each for each in beside if each.stem == path.name and language_of(each.name)]
    if len(sources) > 1:
        names = [each.name for each in sources]
        line.fail(Msg("'{name}' could be any of {names}; say which", name=name, names=names))
    if not sources and not (name and os.path.exists(path)):
        line.fail(Msg("there is no generator '{name}' beside problem.yaml", name=name))
    return Command(sources[0] if sources else path)


def _command(problem: Problem, line: Node) -> Command:
    """Reads one generator line."""
    if isinstance(line.value, str):
        if _SEVERAL_TESTS.search(line.value):
            line.fail(Msg("unsupported: a generator line that writes several cases"))
        line = replace(line, value=_TEST_NUMBER.sub("", line.value))
    name, *args = line.words() or ("",)
    generator = _generator(problem, name, line)
    return replace(generator, args=(*generator.args, *args))


def _script(problem: Problem, group: str, node: Node) -> Iterator[FixedInput]:
    """Reads a group's `script`. Its cases are numbered by their places in it."""
    lines = _lines(node)
    if not lines:
        node.fail(Msg("this group has no cases"))
    digits = max(2, len(str(len(lines))))
    for number, line in enumerate(lines, 1):
        yield FixedInput(f"{group}/{number:0{digits}}", _command(problem, line))


def _with_lines(description: InputDescription | None, where: Node) -> InputDescription:
    """Adds the lines of `where` to a description, and checks each of them."""
    from judge._inputs.language.parser import parse
    from judge._jury.described import described

    if not description:
        where.fail(Msg("'where' adds to an input description, so the problem needs 'input'"))
    described(description)  # so that a fault of its own is not blamed on these lines
    for line in _lines(where):
        description = description.where(line.text())
        try:
            parse(description.text)
        except InputError as error:
            line.fail(error.cause)
    return description


def _constraints(
    problem: Problem, group: str, keys: Keys, read_code: Callable[[Node], Code]
) -> Constraints:
    """Reads a group's `validator` and `where`."""
    validator, description = keys.get("validator"), None
    if validator and isinstance(validator.value, str) and validator.value.endswith(".txt"):
        path: Path = problem.manifest.parent / validator.value
        if os.path.isfile(path):
            validator, description = None, read_description(path)
    if "where" in keys:
        description = _with_lines(description or problem.inputs.description, keys["where"])
    return Constraints(group, (read_code(validator),) if validator else (), description)


def _check_needs(groups: Mapping[str, Keys]) -> None:
    """Refuses `needs` that name no group, or that lead back to where they began."""
    for keys in groups.values():
        for need in keys["needs"].items():
            if need.text() not in groups:
                hint = suggestion(need.text(), groups)
                need.fail(Msg("unknown group '{name}'. {hint}", name=need.text(), hint=hint))
    try:
        TopologicalSorter({name: keys["needs"].texts() for name, keys in groups.items()}).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        cause = Msg("'needs' goes in a circle: {names}", names=" -> ".join(circle))
        groups[circle[0]]["needs"].fail(cause)


def _scoring(groups: Mapping[str, Keys]) -> Scoring | None:
    """Reads the groups' `points` and `needs`. Gives None if no group has points."""
    _check_needs(groups)
    is_scored = any("points" in keys for keys in groups.values())
    needed = {name for keys in groups.values() for name in keys["needs"].texts()}
    parts = []
    for name, keys in groups.items():
        if "needs" in keys and not is_scored:
            keys["needs"].fail(Msg("'needs' decides points, but no group has 'points'"))
        if "points" in keys or "needs" in keys or name in needed:
            if "optional" in keys and keys["optional"].flag():
                keys["optional"].fail(Msg("a group that decides points cannot be optional"))
            points = keys.number("points", 0, _MOST_POINTS, default=0)
            parts.append(Subtask(name, points, needs=keys["needs"].texts()))
    return Scoring(total_of(tuple(parts))) if is_scored else None


def with_groups(problem: Problem, node: Node, read_code: Callable[[Node], Code]) -> Problem:
    """Gives the problem with all that its `groups` say."""
    entries = {name: Keys(entry, _KEYS) for name, entry in node.mapping().items()}
    groups, fixed, constraints = [], list[FixedInput](), []
    for name, keys in entries.items():
        groups.append(_group(problem, name, keys))
        if "script" in keys:
            fixed += _script(problem, name, keys["script"])
        if "validator" in keys or "where" in keys:
            constraints.append(_constraints(problem, name, keys, read_code))
    return replace(problem, scoring=_scoring(entries)).with_inputs(
        groups=tuple(groups), fixed=tuple(fixed), constraints=tuple(constraints)
    )
