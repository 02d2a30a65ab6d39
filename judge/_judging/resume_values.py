"""Turns results into JSON and back. Unlike a pickle, such a file can make nothing else."""

from dataclasses import fields, is_dataclass
from enum import Enum, EnumType
from typing import Any

from judge._judging import case_runs
from judge._model import costs, puzzle, results, runs, subtasks
from judge._model.text import Msg

# A record is stored under its class's name. These may change freely: a line that no longer reads
# is skipped, and its cases are judged again.
_KINDS: dict[str, Any] = {
    name: kind
    for module in (case_runs, costs, puzzle, results, runs, subtasks)
    for name, kind in vars(module).items()
    if (is_dataclass(kind) or isinstance(kind, EnumType)) and kind.__module__ == module.__name__
}
_COLLECTIONS: dict[str, Any] = {"list": list, "set": set, "frozenset": frozenset}


def to_json(value: Any) -> Any:
    """Writes a tuple as an array, and what JSON lacks as an object with its type as the one key."""
    kind = type(value).__name__
    is_known = _KINDS.get(kind) is type(value)
    if is_known and isinstance(value, Enum):
        return {kind: value.value}
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    if isinstance(value, bytes):
        return {"bytes": value.decode("latin-1")}
    if isinstance(value, Msg):
        return {"Msg": [value.template, _each(to_json, value.values)]}
    if isinstance(value, dict):
        return {"dict": to_json(tuple(value.items()))}
    if kind in _COLLECTIONS:
        return {kind: to_json(tuple(value))}
    if is_known:
        given = ((field, getattr(value, field.name)) for field in fields(value))
        return {kind: {f.name: to_json(held) for f, held in given if held != f.default}}
    return str(value)  # a value in a sentence, such as a path


def from_json(value: Any) -> Any:
    """Reads what `to_json` made. For anything else it raises ValueError, KeyError or the like."""
    if isinstance(value, list):
        return tuple(map(from_json, value))
    if not isinstance(value, dict):
        return value
    [(kind, body)] = value.items()
    if kind == "bytes":
        return body.encode("latin-1")
    if kind == "Msg":
        template, values = body
        return Msg(template, **_each(from_json, values))
    if kind == "dict":
        return dict(from_json(body))
    if kind in _COLLECTIONS:
        return _COLLECTIONS[kind](from_json(body))
    if isinstance(_KINDS[kind], EnumType):
        return _KINDS[kind](body)
    return _KINDS[kind](**_each(from_json, body))


def _each(convert: Any, values: dict[str, Any]) -> dict[str, Any]:
    """Converts each value of a dictionary."""
    return {name: convert(value) for name, value in values.items()}
