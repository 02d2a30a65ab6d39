"""Reads a site's rules, from a map in problem.yaml or from a preset.

Each NAME.yaml in this folder is the preset NAME, and holds the same map as problem.yaml may.
"""

import re
from functools import cache
from pathlib import Path

from judge._files.yamlfile import Node, read_yaml
from judge._formats.keys import MOST_MB, Keys, safe_name
from judge._jury.checkers.flags import parse_flags
from judge._model.errors import UsageError, suggestion
from judge._model.problem import Allowance, Site
from judge._model.text import Msg
from judge._programs.languages.table import languages

PRESETS = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.yaml"))}


def _allowance(node: Node) -> Allowance:
    """Reads what one language is given beyond the problem's limits."""
    keys = Keys(node, ("time_factor", "extra_seconds", "memory_factor", "extra_mb"))
    return Allowance(
        time_factor=keys.number("time_factor", 1, 100, default=1),
        extra_seconds=keys.number("extra_seconds", 0, 100, default=0),
        memory_factor=keys.number("memory_factor", 1, 100, default=1),
        extra_mb=keys.integer("extra_mb", 0, MOST_MB, default=0),
    )


def _pattern(node: Node) -> str:
    """Reads a regular expression."""
    try:
        return re.compile(node.text()).pattern
    except re.error as error:
        node.fail(Msg("not a regular expression: {cause}", cause=error.msg))


def read_comparison(node: Node) -> tuple[str, ...]:
    """Reads flags for the built-in comparison."""
    try:
        parse_flags(node.words())
    except ValueError as error:
        node.fail(error.args[0])
    return node.words()


def read_site(node: Node) -> Site:
    """Reads the value of `site`, which is a preset's name or a map of rules."""
    if isinstance(node.value, str):
        return site_named(node.choice(PRESETS))
    known = ("name", "java_class", "flags", "allowances", "refuses", "compare", "newest_cpp")
    keys, ids = Keys(node, known), languages()
    return Site(
        compare=read_comparison(keys["compare"]),
        name=keys.text("name"),
        newest_cpp=keys.integer("newest_cpp", 17, 23, default=0) or None,
        java_class=keys.read("java_class", safe_name),
        flags={id: flags.words() for id, flags in Keys(keys["flags"], ids).items()},
        allowances={id: _allowance(each) for id, each in Keys(keys["allowances"], ids).items()},
        refuses={
            id: {what: _pattern(pattern) for what, pattern in rules.mapping().items()}
            for id, rules in Keys(keys["refuses"], ids).items()
        },
    )


@cache
def site_named(name: str) -> Site:
    """Gives a preset, or raises UsageError with a suggestion."""
    if name not in PRESETS:
        hint = suggestion(name, PRESETS)
        raise UsageError(Msg("unknown site '{name}'. {hint}", name=name, hint=hint))
    return read_site(read_yaml(PRESETS[name]))
