"""Reads YAML as nodes that remember their line.

Scalars stay text until the reader asks for a type, because PyYAML's own guesses turn `010` into 8
and `no` into False. PyYAML is imported only where it is used, since it is slow to load and the
judge's own files are read from the cache.
"""

import json
import math
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, NoReturn

from judge import __version__
from judge._files.decoding import typed_text
from judge._files.folders import BUNDLED_SET, PACKAGE, user_cache
from judge._files.reading import MAX_YAML_MB, read_bytes
from judge._files.writing import write_file
from judge._model.errors import JudgeError, UsageError, located, suggestion
from judge._model.text import Msg, clip

MAX_DEPTH = 32
MAX_NODES = 100_000
_MARKDOWN_FENCE = re.compile(r"^```\w*+ *+$", re.MULTILINE)


@dataclass(frozen=True)
class Node:
    """A value in a YAML file, with its place and the key that it stands under.

    Each method that reads it as a type raises UsageError, naming the line, if it is not one.
    """

    file: Path
    line: int
    value: "str | list[Node] | dict[str, Node] | None"
    name: str = ""
    weight: int = 1  # nodes beneath it, with aliases expanded

    def fail(self, cause: Msg | str) -> NoReturn:
        """Raises a UsageError that points at this node's line."""
        raise UsageError(located(self.file, self.line, cause))

    def _expected(self, kind: Msg) -> NoReturn:
        """Fails, saying what kind of value should have been here."""
        if isinstance(self.value, str):
            found = clip(self.value)
            self.fail(
                Msg("{key} should be {kind}, not '{found}'", key=self._key, kind=kind, found=found)
            )
        self.fail(Msg("{key} should be {kind}", key=self._key, kind=kind))

    @property
    def _key(self) -> Msg | str:
        """Names this node in a message."""
        return f"'{self.name}'" if self.name else Msg("the file")

    def text(self) -> str:
        """Reads a single value as it was written."""
        if not isinstance(self.value, str):
            self._expected(Msg("a single value"))
        return self.value

    def number(self, low: float, high: float) -> float:
        """Reads a number from `low` to `high`."""
        try:
            value = float(self.text())
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            self._expected(Msg("a number from {low} to {high}", low=low, high=high))
        return value

    def integer(self, low: int, high: int) -> int:
        """Reads a whole number from `low` to `high`."""
        value = self.number(low, high)
        if value != int(value):
            self._expected(Msg("a whole number"))
        return int(value)

    def flag(self) -> bool:
        """Reads true or false, in any of YAML's spellings."""
        word = self.text().lower()
        if word not in ("true", "false", "yes", "no", "on", "off"):
            self._expected(Msg("true or false"))
        return word in ("true", "yes", "on")

    def choice(self, options: Collection[str]) -> str:
        """Reads a word that must be one of `options`."""
        if (word := self.text()) not in options:
            hint = suggestion(word, options)
            self.fail(Msg("{key} cannot be '{word}'. {hint}", key=self._key, word=word, hint=hint))
        return word

    def items(self) -> "list[Node]":
        """Reads a list. One value stands for a list of one."""
        if self.value is None:
            return []
        return self.value if isinstance(self.value, list) else [self]

    def texts(self) -> tuple[str, ...]:
        """Reads a list of single values."""
        return tuple(item.text() for item in self.items())

    def words(self) -> tuple[str, ...]:
        """Reads a list, or one line split as a shell would."""
        import shlex

        try:
            return tuple(shlex.split(self.value)) if isinstance(self.value, str) else self.texts()
        except ValueError as error:
            self.fail(str(error))

    def mapping(self, keys: Collection[str] | None = None) -> "dict[str, Node]":
        """Reads entries by key.

        With `keys`, any other key is an error, and empty entries are dropped.
        """
        if self.value is None:
            return {}
        if not isinstance(self.value, dict):
            self._expected(Msg("lines of 'key: value'"))
        if keys is None:
            return self.value
        for key, node in self.value.items():
            if key not in keys:
                node.fail(Msg("unknown key '{key}'. {hint}", key=key, hint=suggestion(key, keys)))
        return {key: node for key, node in self.value.items() if node.value is not None}


def _from_json(file: Path, line: int, value: Any, name: str, weight: int) -> Node:
    """Builds a node from what `_as_json` gave."""
    if isinstance(value, list):
        value = [_from_json(file, *item) for item in value]
    elif isinstance(value, dict):
        value = {key: _from_json(file, *item) for key, item in value.items()}
    return Node(file, line, value, name, weight)


def _as_json(node: Node) -> list[object]:
    """Gives the fields of a node, less its file."""
    return [node.line, node.value, node.name, node.weight]


def read_yaml(path: Path) -> Node:
    """Reads a YAML file. One that comes with the judge is parsed once, and kept by its content."""
    text = typed_text(read_bytes(path, MAX_YAML_MB))
    if not path.is_relative_to(PACKAGE) and not path.is_relative_to(BUNDLED_SET / "cases"):
        return parse_yaml(path, text)
    kept = user_cache() / "yaml" / sha256(f"{__version__} {text}".encode()).hexdigest()[:32]
    with suppress(OSError, ValueError, TypeError):  # it is missing or damaged
        return _from_json(path, *json.loads(kept.read_bytes()))
    node = parse_yaml(path, text)
    with suppress(JudgeError):
        write_file(kept, json.dumps(node, default=_as_json).encode())
    return node


def parse_yaml(path: Path, text: str) -> Node:
    """Parses a file's text, even one pasted with its Markdown fence or indented with tabs."""
    return _parse(path, _without_tabs(path, _MARKDOWN_FENCE.sub("", text)))


def _without_tabs(path: Path, text: str) -> str:
    """Turns each tab into one level of indentation: YAML forbids tabs, and editors insert them.

    A level is as wide as the narrowest indent that is made of spaces. A key indented with spaces
    is refused if the next line is indented with one tab, which could be its child or its sibling.
    """
    level = min(map(len, re.findall(r"(?m)^\t*+( ++)[^\s#]", text)), default=4)
    if unclear := re.search(r"(?m)^ ++[^\s#].*:[ \t]*+\n\t(?![ \t])", text):
        line = text.count("\n", 0, unclear.end()) + 1
        cause = Msg("tabs and spaces are mixed, so the nesting is unclear; indent with spaces")
        raise UsageError(located(path, line, cause))
    expanded = re.sub(r"(?m)^[ \t]++", lambda indent: indent[0].expandtabs(level), text)
    return expanded.replace("\t", " ")


def _parse(path: Path, text: str) -> Node:
    """Parses YAML text. Turns PyYAML's errors into UsageErrors that name the line."""
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        return _Composer(path, yaml.parse(text, loader)).document()
    except yaml.MarkedYAMLError as error:
        unclosed = error.context_mark if "while scanning" in (error.context or "") else None
        last = text.rstrip().count("\n")
        mark: Any = unclosed or error.problem_mark
        line = min(getattr(mark, "line", last), last) + 1
        cause = Msg("not valid YAML: {cause}", cause=error.problem)
        raise UsageError(located(path, line, cause)) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, max(0, text.find(chr(error.character)))) + 1
        raise UsageError(located(path, line, Msg("a control character is not allowed"))) from None
    except (ValueError, OverflowError) as error:  # an escape that is no character
        cause = Msg("not valid YAML: {cause}", cause=str(error))
        raise UsageError(located(path, None, cause)) from None


def _line_of(event: Any) -> int:
    """Returns the line, from 1, on which a parser event starts."""
    return int(event.start_mark.line) + 1


class _Composer:
    """Builds nodes from the parser's events.

    Working from events meets a limit before a hostile file has cost anything.
    """

    def __init__(self, file: Path, events: Iterator[Any]) -> None:
        self._file = file
        self._events = events
        self._anchors: dict[str, Node] = {}
        self._node_count = 0

    def document(self) -> Node:
        """Returns the root of the file's only document, or an empty node if it has none."""
        import yaml

        roots = [
            self._node(event, "", _line_of(event), 0)
            for event in self._events
            if isinstance(event, yaml.NodeEvent)
        ]
        roots = [root for root in roots if root.value is not None]
        if len(roots) > 1:
            roots[1].fail(Msg("a second YAML document starts here"))
        return roots[0] if roots else Node(self._file, 1, None)

    def _node(self, event: Any, name: str, line: int, depth: int) -> Node:
        """Builds the node that starts at `event`, taking the events of all that is in it."""
        import yaml

        here = Node(self._file, line, None)
        before = self._node_count
        self._node_count += 1
        value: str | list[Node] | dict[str, Node] | None
        if depth > MAX_DEPTH:
            here.fail(Msg("nested more than {depth} levels deep", depth=MAX_DEPTH))
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                here.fail(Msg("the alias '{name}' is not defined above", name=event.anchor))
            value = self._anchors[event.anchor].value
            self._node_count += self._anchors[event.anchor].weight
        elif isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in ("", "~", "null") else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._node(e, name, _line_of(e), depth + 1) for e in self._child_events()]
        else:
            value = self._entries(depth + 1)
        if self._node_count > MAX_NODES:
            here.fail(Msg("more than {count:,} values once aliases are expanded", count=MAX_NODES))
        node = Node(self._file, line, value, name, self._node_count - before)
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self._anchors[event.anchor] = node
        return node

    def _child_events(self) -> Iterator[Any]:
        """Yields the first event of each child, until the current list or mapping ends."""
        import yaml

        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _entries(self, depth: int) -> dict[str, Node]:
        """Builds the current mapping. Refuses a repeated key, and merges in what `<<` names."""
        entries: dict[str, Node] = {}
        for event in self._child_events():
            key = self._node(event, "key", _line_of(event), depth)
            if (name := key.text()) in entries:
                first = entries[name].line
                key.fail(Msg("'{key}' was already given on line {line}", key=name, line=first))
            entries[name] = self._node(next(self._events), name, key.line, depth)
        if merged := entries.pop("<<", None):
            for other in merged.items():
                for name, node in other.mapping().items():
                    entries.setdefault(name, node)
        return entries
