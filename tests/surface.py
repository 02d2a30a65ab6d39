"""Describes what scripts can rely on: the commands, the kit, the API and a document's fields."""

import dataclasses
import inspect
import typing

from typer.main import get_command

from judge import api, kit
from judge._cli.parser import make_app


def commands():
    """Lists each spelling of each argument, with the kind of value that it takes."""
    root = get_command(make_app([]))
    found = []
    named = {"": root, **root.commands}
    for group, command in root.commands.items():
        named |= {
            f"{group}/{name}": each for name, each in vars(command).get("commands", {}).items()
        }
    for name, command in named.items():
        for each in command.params:
            is_option = each.param_type_name == "option"
            kind = "flag" if getattr(each, "is_flag", False) else each.type.name
            facts = f"{kind} many={each.multiple or each.nargs < 0} required={each.required}"
            found += [f"{name} {word} {facts}" for word in (each.opts if is_option else ["ARG"])]
    return found


def kit_signatures():
    """Gives the parameters of each public class and method of the kit."""
    found = {}
    for name in kit.__all__:
        kind = getattr(kit, name)
        for member, value in vars(kind).items():
            if inspect.isfunction(value) and (member == "__init__" or member[0] != "_"):
                parameters = inspect.signature(value).parameters.values()
                found[f"{name}.{member}"] = [
                    each.name + "?" * (each.default is not each.empty) for each in parameters
                ]
    return found


def api_names():
    """Lists each public name of the API, and each parameter, keyword and field with its type."""
    found = []
    for name in api.__all__:
        value = getattr(api, name)
        found.append(name)
        hints = typing.get_type_hints(value)
        if inspect.isfunction(value):
            for place, each in enumerate(inspect.signature(value).parameters.values()):
                if each.kind is each.VAR_KEYWORD:
                    [keywords] = typing.get_args(hints.pop(each.name))
                    hints |= typing.get_type_hints(keywords)
                else:
                    where = "keyword" if each.kind is each.KEYWORD_ONLY else place
                    default = "required" if each.default is each.empty else repr(each.default)
                    found.append(f"{name}({each.name}) {where} {default}")
        elif not dataclasses.is_dataclass(value):
            hints = {}
        found += [f"{name}.{key}: {_type_name(hint)}" for key, hint in hints.items()]
    return found


def _type_name(hint):
    """Spells a type without the private modules that define its parts."""
    parts = [_type_name(each) for each in typing.get_args(hint)]
    if typing.get_origin(hint) in (typing.Union, type(int | str)):
        return " | ".join(sorted(parts))
    name = getattr(hint, "__name__", str(hint))
    return f"{name}[{', '.join(parts)}]" if parts else name


def fields(document, path=""):
    """Lists the path and type of each value in a JSON document."""
    if isinstance(document, dict):
        return {
            found for key, value in document.items() for found in fields(value, f"{path}.{key}")
        }
    if isinstance(document, list):
        return {f"{path}: list"}.union(*(fields(item, f"{path}[]") for item in document))
    return {f"{path}: {type(document).__name__}"}
