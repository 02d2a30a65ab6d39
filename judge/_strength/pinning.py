"""Adds cases to a problem as a pinned group, and leaves all else in its problem.yaml as it was."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from judge._files.folders import user_cache
from judge._files.guard import claim_to_edit, write_guarded
from judge._files.yamlfile import Node, parse_yaml
from judge._model.errors import UsageError, located
from judge._model.problem import Case, Problem, content
from judge._model.text import Msg
from judge._platform.signals import interrupts_held
from judge._programs.adapt.pasted import source_text
from judge._source.patch import patched
from judge._suites.store import is_installed

GROUP = "hardened"
_END_OF_DOCUMENT = re.compile(r"(?m)^(?:\.\.\.|```)\s*\Z")


@dataclass(frozen=True)
class PinTarget:
    """Where new cases go, and what else has to be written for them to count."""

    folder: Path
    group: str  # "" for a folder outside the problem
    needs_answers: bool
    manifest: Path | None = None  # if the group has to be added to it


def is_hardened(case: Case) -> bool:
    """Says whether a case is one that an earlier hardening added."""
    return case.group.startswith(GROUP)


def counts_for_points(problem: Problem) -> bool:
    """Says whether failing a hardened case can cost points, where the problem has any."""
    if not problem.scoring:
        return True
    subtasks = [each for each in problem.scoring.whole.walk() if each.points]
    return any(name.startswith(GROUP) for each in subtasks for name in (each.name, *each.needs))


def _plain(node: Node) -> object:
    """Gives a node's value without its lines."""
    if isinstance(node.value, dict):
        return {key: _plain(each) for key, each in node.value.items()}
    return list(map(_plain, node.value)) if isinstance(node.value, list) else node.value


def _insertions(text: str, entry: str, flag: str) -> Iterator[str]:
    """Yields the text with a last group added, in each way that might suit how it is written."""
    end = found.start() if (found := _END_OF_DOCUMENT.search(text)) else len(text)
    body, tail = text[:end], text[end:]
    body += "" if body.endswith("\n") or not body else "\n"
    indents = list(dict.fromkeys([*re.findall(r"(?m)^[ \t]+(?=[^\s#])", body), "  "]))
    flag_line, flag_entry = (f"{flag}\n", f"{flag}, ") if flag else ("", "")
    yield f"{body}{flag_line}groups:\n{indents[0]}{entry}\n{tail}"
    for line in re.finditer(r"(?m)^[ \t]*[^\s#].*\n", body):
        before, after = body[: line.end()], body[line.end() :]
        for indent in indents:
            yield f"{before}{indent}{entry}\n{after}{flag_line}{tail}"
    for brace in re.finditer(r"\s*\}", body):
        before, after = body[: brace.start()], body[brace.start() :]
        comma = "" if before.endswith(("{", ",")) else ","
        yield f"{before}{comma} {entry}{after}{flag_line}{tail}"
        yield f"{before}{comma} {flag_entry}groups: {{{entry}}}{after}{tail}"


def _with_group(path: Path, saved: bytes, name: str) -> bytes:
    """Gives problem.yaml with one more group. Each way of adding it is checked by reading it."""
    text = source_text(saved)
    wanted = {key: _plain(node) for key, node in parse_yaml(path, text).mapping().items()}
    groups = wanted.get("groups")
    wanted["groups"] = {**(groups if isinstance(groups, dict) else {}), name: {"folder": name}}
    flag = ""
    if not groups and "default_groups" not in wanted:
        # Naming one group would put an end to those that the problem has by default.
        flag, wanted["default_groups"] = "default_groups: true", "true"
    for after in _insertions(text, f"{name}: {{folder: {name}}}", flag):
        try:
            root = parse_yaml(path, after)
        except UsageError:
            continue
        if _plain(root) == wanted and list(root.mapping()["groups"].mapping())[-1] == name:
            return patched(path.name, saved, text, after).data
    cause = Msg("add the group '{name}: {{folder: {name}}}' yourself, and that folder", name=name)
    raise UsageError(located(path, None, cause))


def can_pin(problem: Problem) -> bool:
    """Says whether a problem has a problem.yaml of ours that is the user's to change."""
    if not problem.folder or not problem.manifest.is_file() or is_installed(problem):
        return False
    return not problem.package.format and not problem.folder.is_relative_to(user_cache())


def place_for(problem: Problem, out: Path | None) -> PinTarget:
    """Decides where new cases go. Raises UsageError, before any work, if they can go nowhere."""
    if out:
        return PinTarget(out, "", needs_answers=True)
    if not can_pin(problem):
        raise UsageError(
            Msg(
                "{problem} has no problem.yaml of your own to add a group to. Give --out DIR to "
                "get the new cases as files.",
                problem=problem.id,
            )
        )
    is_ready_made, home = problem.inputs.cases is not None, problem.manifest.parent
    for group in problem.inputs.groups:
        if group.name.startswith(GROUP) and group.folder and not group.optional:
            return PinTarget(group.folder, group.name, is_ready_made)
    if is_ready_made and not problem.inputs.groups:  # then every case in its folder counts
        return PinTarget(home / GROUP, GROUP, needs_answers=True)
    taken = {group.name for group in problem.inputs.groups}
    names = (GROUP if number == 1 else f"{GROUP}-{number}" for number in count(1))
    name = next(each for each in names if each not in taken and not os.path.lexists(home / each))
    _with_group(problem.manifest, problem.manifest.read_bytes(), name)  # raises if it cannot
    return PinTarget(home / name, name, is_ready_made, problem.manifest)


def pin(place: PinTarget, cases: Sequence[Case]) -> list[str]:
    """Writes the cases that are not there yet, under new numbers, and names them."""
    files = list(place.folder.glob("*"))
    there = {path.read_bytes() for path in files if path.suffix == ".in" and path.is_file()}
    stems = {path.name.partition(".")[0] for path in files}
    free = (f"{number:02}" for number in count(1) if f"{number:02}" not in stems)
    names = []
    with interrupts_held():
        for case in cases:
            if content(case.input) not in there:
                stem = next(free)
                if place.needs_answers:
                    write_guarded(place.folder / f"{stem}.ans", content(case.answer))
                write_guarded(place.folder / f"{stem}.in", content(case.input))
                names.append(f"{place.group}/{stem}" if place.group else stem)
        if names and place.manifest:
            # It is read only now, since its author may have gone on editing it.
            manifest, saved = claim_to_edit(place.manifest)
            manifest.write(_with_group(place.manifest, saved, place.group))
    return names
