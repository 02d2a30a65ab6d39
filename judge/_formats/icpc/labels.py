"""Reads the solutions under submissions/<label>/, and what their labels promise."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from judge._files.yamlfile import Node, read_yaml
from judge._formats.icpc.config import CURRENT, Config, entries
from judge._formats.icpc.package import foreign_language
from judge._formats.keys import Keys
from judge._model.problem import Command, Problem
from judge._model.text import Msg
from judge._programs.languages.table import languages
from judge._programs.recipes import Source, read_project, read_source

VERDICTS = frozenset(("AC", "WA", "TLE", "RTE"))
_KEYS = (
    *("language", "entrypoint", "authors", "model_solution", "permitted", "required", "score"),
    *("message", "use_for_time_limit"),
)
# The format's language codes, where they differ from ours.
_LANGUAGES = {"python3": "python", "python3numpy": "python", "cgmp": "c", "cppgmp": "cpp"}


def matches(pattern: str, path: str) -> bool:
    """Tells whether the glob, with its * and {a,b}, names the path or a folder above it."""
    if braces := re.search(r"\{([^{}]*)\}", pattern):
        before, after = pattern[: braces.start()], pattern[braces.end() :]
        return any(matches(before + each.strip() + after, path) for each in braces[1].split(","))
    expression = "[^/]*".join(map(re.escape, re.split(r"\*+", pattern.rstrip("/"))))
    return bool(re.match(f"{expression}(/|$)", path))


@dataclass(frozen=True)
class Expectation:
    """What a solution's verdicts must be, in the format's own words for them.

    Other formats may also say MLE or RE for those two kinds of RTE, and JE for a checker's failure.
    """

    permitted: frozenset[str] = VERDICTS  # every case gets one of these
    required: frozenset[str] = VERDICTS  # some case gets one of these
    cases: str = "*"  # a glob of the cases that it speaks of
    is_timed: bool = True  # it may bound the time limit
    message: str = ""  # the checker says this on some case
    score: tuple[float, float] | None = None  # the least and the most that `cases` may earn
    is_partial: bool = False  # it earns some points, and not all


def _rule(permitted: str, required: str, is_timed: bool = True) -> Expectation:
    """Makes a rule of two lists of verdicts, written with spaces between."""
    return Expectation(frozenset(permitted.split()), frozenset(required.split()), is_timed=is_timed)


_CURRENT_RULES = {
    "accepted": _rule("AC", "AC WA TLE RTE"),
    "rejected": _rule("AC WA TLE RTE", "WA TLE RTE"),
    "wrong_answer": _rule("AC WA", "WA"),
    "time_limit_exceeded": _rule("AC TLE", "TLE"),
    "run_time_error": _rule("AC RTE", "RTE"),
    "brute_force": _rule("AC TLE RTE", "TLE RTE"),
}
_LEGACY_RULES = _CURRENT_RULES | {
    "wrong_answer": _rule("AC WA", "WA", is_timed=False),
    "time_limit_exceeded": _rule("AC WA TLE", "TLE"),
    "run_time_error": _rule("AC WA TLE RTE", "RTE"),
}


@dataclass(frozen=True)
class Solution:
    """A program of the problem's own, with the rules that its label and submissions.yaml set."""

    name: str  # label/file
    path: Path
    rules: tuple[Expectation, ...]
    source: Source | None  # None if it cannot be checked
    obstacle: Msg | str = ""  # why it cannot
    flags: tuple[str, ...] = ()  # for its compiler, after the site's

    @property
    def label(self) -> str:
        """Gives the name of the folder that it is in, such as accepted."""
        return self.name.partition("/")[0]

    @property
    def lower_bounds(self) -> list[str]:
        """Gives the globs of the cases on which it must keep to the time limit."""
        return [rule.cases for rule in self.rules if rule.is_timed and "TLE" not in rule.permitted]

    @property
    def upper_bounds(self) -> list[str]:
        """Gives the globs in each of which it must exceed the time limit on some case."""
        return [rule.cases for rule in self.rules if rule.is_timed and rule.required == {"TLE"}]


def _verdicts(node: Node) -> frozenset[str]:
    """Reads a list of verdicts."""
    return frozenset(item.choice(sorted(VERDICTS)) for item in node.items())


def _score_range(node: Node) -> tuple[float, float]:
    """Reads one score, or the least and the most."""
    ends = [item.number(-math.inf, math.inf) for item in node.items()]
    if len(ends) not in (1, 2) or ends[0] > ends[-1]:
        node.fail(Msg("'{key}' should be two numbers, the lower first", key=node.name))
    return ends[0], ends[-1]


def _amended(rule: Expectation, keys: Keys) -> Expectation:
    """Gives a rule with the changes that an entry of submissions.yaml makes to it."""
    rule = replace(
        rule,
        permitted=_verdicts(keys["permitted"]) or rule.permitted,
        required=_verdicts(keys["required"]) or rule.required,
        message=keys.text("message"),
        score=keys.read("score", _score_range),
    )
    use = keys.get("use_for_time_limit")
    if not use:
        return rule
    if use.text() == "lower":
        return replace(rule, permitted=rule.permitted - {"TLE"})
    if use.text() == "upper":
        return replace(rule, required=frozenset({"TLE"}))
    return replace(rule, is_timed=use.flag())


def _rules(
    label: str, defaults: Mapping[str, Expectation], globs: Mapping[str, Keys]
) -> Iterator[Expectation]:
    """Yields a solution's rules: its label's, and those of the globs that name it."""
    default = defaults.get(label, Expectation())
    if label not in globs:
        yield default
    for glob, keys in globs.items():
        yield _amended(default if glob == label else Expectation(), keys)
        for cases, inner in keys.items():
            if cases not in _KEYS:
                if not isinstance(inner.value, dict):  # a mistyped key, which this refuses
                    keys.node.mapping([*_KEYS, *(key for key in keys if key != cases)])
                yield _amended(Expectation(cases=cases), Keys(inner, _KEYS))


def _source(path: Path, keys: Mapping[str, Node]) -> Source | Msg:
    """Reads a solution in the language and from the entry point given, or says why it cannot."""
    code = keys["language"].text() if "language" in keys else ""
    language = _LANGUAGES.get(code, code) or None
    foreign = code or foreign_language(path)
    if foreign and language not in languages():
        return Msg("unsupported language ({language})", language=foreign)
    if not path.is_dir():
        return read_source(path, language)
    source = read_project(path)
    files = {source.name: source.data, **dict(source.companions)}
    entry = keys["entrypoint"].text() if "entrypoint" in keys else ""
    for name, data in files.items():
        if entry in (name, name.rpartition(".")[0] or name):
            companions = tuple(file for file in files.items() if file[0] != name)
            return Source(name, data, source.language, companions)
    return source


def _has_included_files(folder: Path, source: Source) -> bool:
    """Tells whether include/ holds files that the format would add to this source."""
    codes = [code for code, ours in _LANGUAGES.items() if ours == source.language.id]
    return any(entries(folder / "include" / n) for n in ("default", source.language.id, *codes))


def _own_entries(folder: Path) -> list[Path]:
    """Lists a folder of a user's own problem, where any name goes but a hidden or backup file's."""
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    visible = (path for path in paths if path.name[0] not in ".-#" and path.name[-1] != "~")
    return [path for path in visible if path.name != "__pycache__"]


def _named_solutions(problem: Problem) -> Iterator[Solution]:
    """Yields the solutions of a problem that names them itself, as right or as rejected."""
    right = problem.answers.references
    for label, commands in (("accepted", right), ("rejected", problem.package.rejected)):
        for each in commands:
            if isinstance(each, Command):
                source = read_source(each.path, each.language)
                yield Solution(f"{label}/{each}", each.path, (_CURRENT_RULES[label],), source)
    for name in problem.package.unsupported_solutions:
        obstacle = Msg("unsupported language ({language})", language=Path(name).suffix)
        yield Solution(name, problem.manifest.with_name(name), (), None, obstacle)


def read_solutions(problem: Problem) -> list[Solution]:
    """Reads a problem's labelled solutions. One that is no package has the legacy labels."""
    if problem.package.read_solutions:
        return list(problem.package.read_solutions(problem))
    if not problem.folder or problem.provenance.doubts_inputs:
        return list(_named_solutions(problem)) if problem.folder else []
    folder = problem.folder / "submissions"
    config = Config(problem.folder) if problem.package.format else None
    defaults = _CURRENT_RULES if problem.package.format == CURRENT else _LEGACY_RULES
    if problem.scoring:
        defaults = defaults | {"partially_accepted": Expectation(is_partial=True)}
    listing = folder / "submissions.yaml"
    globs = Keys(read_yaml(listing)) if listing.is_file() else {}
    found = []
    listed = entries if config else _own_entries
    for path in (path for label in listed(folder) for path in listed(label)):
        name = f"{path.parent.name}/{path.name}"
        own = {glob: Keys(node) for glob, node in globs.items() if matches(glob, name)}
        rules = tuple(
            rule for rule in _rules(path.parent.name, defaults, own) if rule != Expectation()
        )
        keys = {key: node for each in own.values() for key, node in each.items()}
        source = _source(config.filled(path) if config else path, keys)
        if not rules:
            source = Msg("unsupported label ({label})", label=path.parent.name)
        elif isinstance(source, Source) and _has_included_files(problem.folder, source):
            source = Msg("it may need the files in include/")
        if isinstance(source, Source):
            found.append(Solution(name, path, rules, source))
        else:
            found.append(Solution(name, path, rules, None, obstacle=source))
    return found
