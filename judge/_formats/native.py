"""Reads problem.yaml. docs/problems.md describes the format."""

import os
import re
import sys
from dataclasses import replace
from pathlib import Path

from judge._files.yamlfile import Node
from judge._formats.description_file import read_description
from judge._formats.keys import MOST_MB, SECONDS, Keys, safe_name
from judge._formats.native_groups import with_groups
from judge._formats.ready_made import pinned_warnings, with_ready_made_cases
from judge._formats.sites import read_comparison, read_site
from judge._jury.checkers.flags import parse_flags
from judge._model.problem import (
    DEFAULT_LIMITS,
    Answers,
    Batch,
    Code,
    Command,
    Function,
    InputDescription,
    Inputs,
    Interaction,
    Problem,
    Streams,
    Teaching,
)
from judge._model.runs import Limits
from judge._model.text import Msg

FORMAT = 1
KEYS = (
    *("format", "id", "title", "aliases", "limits", "site", "reference", "generators"),
    *("validator", "checker", "interactor", "compare", "batch", "shrink", "explain", "mistakes"),
    *("shrink_key", "replay", "siblings", "groups", "default_groups", "input"),
)
_FUNCTION = re.compile(r"([\w./-]+):([\w.]+)")


def _limits(node: Node) -> Limits:
    """Reads `limits`."""
    keys = Keys(node, ("time", "memory", "stack", "output"))
    return Limits(
        seconds=keys.number("time", *SECONDS, default=DEFAULT_LIMITS.seconds),
        memory_mb=keys.integer("memory", 1, MOST_MB, default=DEFAULT_LIMITS.memory_mb),
        stack_mb=keys["stack"].integer(1, MOST_MB) if "stack" in keys else None,
        output_mb=keys.integer("output", 1, MOST_MB, default=DEFAULT_LIMITS.output_mb),
    )


class _Reader:
    """Reads the values that name files, which are looked for in the problem's folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # A problem set keeps its shared modules beside cases/.
        self.root = folder.parent.parent if folder.parent.name == "cases" else folder

    def function(self, node: Node) -> Function:
        """Reads `file.py:name` or `package.module:name`, and checks that the module is there."""
        if not (match := _FUNCTION.fullmatch(node.text())):
            node.fail(
                Msg("'{key}' should name a Python function, as in file.py:name", key=node.name)
            )
        file = match[1]
        module = file.removesuffix(".py").removeprefix("./").replace("/", ".")
        is_dotted = file.endswith(".py") and "." in Path(file).stem
        if is_dotted or module.partition(".")[0] in sys.stdlib_module_names:
            node.fail(
                Msg("Python cannot import '{module}' by that name; rename the file", module=file)
            )
        stems = [base / module.replace(".", "/") for base in (self.folder, self.root)]
        if not any(os.path.isfile(f"{s}{end}") for s in stems for end in (".py", "/__init__.py")):
            node.fail(Msg("there is no Python file for '{module}'", module=file))
        return Function(module, match[2], node.line)

    def code(self, node: Node) -> Code:
        """Reads a function, a program with its arguments, or a map of `run` and `dialect`."""
        dialect = "testlib"
        if isinstance(node.value, dict):
            keys = Keys(node, ("run", "dialect"))
            dialect = keys["dialect"].choice(("testlib", "icpc")) if "dialect" in keys else dialect
            node = keys.required("run")
        if isinstance(node.value, str):
            if _FUNCTION.fullmatch(node.value):
                return self.function(node)
            if node.value and os.path.exists(self.folder / node.value):  # a name may hold spaces
                return Command(self.folder / node.value, (), dialect)
        name, *args = node.words() or ("",)
        if not name or not os.path.exists(self.folder / name):
            node.fail(Msg("there is no file '{name}' beside problem.yaml", name=name))
        return Command(self.folder / name, tuple(args), dialect)

    def interactor(self, node: Node) -> Command:
        """Reads the code of an interactor, which only a program can be."""
        code = self.code(node)
        if isinstance(code, Function):
            node.fail(Msg("an interactor must be a program, not a function"))
        return code

    def generators(self, node: Node) -> Code | dict[str, Code]:
        """Reads one generator, or a map from family names to generators."""
        if not isinstance(node.value, dict):
            return self.code(node)
        return {safe_name(code, name): self.code(code) for name, code in node.mapping().items()}

    def description(self, node: Node) -> InputDescription:
        """Reads the file that `input` names."""
        if not os.path.isfile(self.folder / node.text()):
            node.fail(Msg("there is no file '{name}' beside problem.yaml", name=node.text()))
        return read_description(self.folder / node.text())

    def batch(self, node: Node, is_described: bool) -> Batch:
        """Reads `batch`. A description can split an input without a function."""
        keys = Keys(node, ("split", "size", "label", "cost"))
        if not is_described:
            keys.required("split")
        return Batch(
            split=keys.read("split", self.function),
            size=keys.integer("size", 1, 100_000, default=Batch.size),
            label=keys.text("label"),
            cost=keys.read("cost", self.function),
        )


def _with_cases(problem: Problem, keys: Keys) -> Problem:
    """Leaves a problem to build its suite if it can, and otherwise gives it ready-made cases."""
    if problem.can_make_cases and (problem.answers.reference or problem.interactor):
        return replace(problem, warnings=pinned_warnings(problem))
    if not all(group.folder for group in problem.inputs.groups):
        if not problem.can_make_cases:
            keys.required("generators")
        keys.required("reference")
    problem = with_ready_made_cases(problem)
    if "generators" in keys and not problem.inputs.cases:
        keys.required("reference")
    return problem


def detect(folder: Path, manifest: Node | None) -> bool:
    """Takes any folder that has a problem.yaml."""
    return manifest is not None


def load(folder: Path, manifest: Node | None) -> Problem:
    """Reads the problem that a problem.yaml describes."""
    assert manifest
    # The version comes first: a newer file's unknown keys are not typing mistakes.
    version = manifest.mapping().get("format")
    if version and version.integer(1, 10**6) > FORMAT:
        version.fail(Msg("this file is from a newer Banrye; upgrade to read it"))
    keys, reader = Keys(manifest, KEYS), _Reader(folder.resolve())
    checker = keys.read("checker", reader.code)
    interactor = keys.read("interactor", reader.interactor)
    is_icpc_interactor = interactor is not None and interactor.dialect == "icpc"
    if checker and is_icpc_interactor:
        keys["checker"].fail(Msg("an ICPC interactor writes no output file for a checker to read"))
    site, compare = read_site(keys["site"]), keys["compare"].words()
    # A program takes whatever arguments it likes; only our own flags can be checked.
    if not (isinstance(checker, Command) or is_icpc_interactor):
        compare = read_comparison(keys["compare"])
    if not (checker or interactor or parse_flags(compare).is_chosen):
        compare = (*site.compare, *compare)
    batch = reader.batch(keys["batch"], "input" in keys) if "batch" in keys else None
    problem = Problem(
        id=keys.read("id", safe_name) or reader.folder.name,
        folder=reader.folder,
        root=reader.root,
        protocol=Interaction(interactor) if interactor else Streams(),
        title=keys.text("title"),
        aliases=keys["aliases"].texts(),
        limits=_limits(keys["limits"]),
        site=site,
        answers=Answers(
            reference=keys.read("reference", reader.code), checker=checker, checker_args=compare
        ),
        inputs=Inputs(
            generators=keys.read("generators", reader.generators),
            batch=batch,
            has_default_groups="default_groups" in keys and keys["default_groups"].flag(),
            validators=(reader.code(keys["validator"]),) if "validator" in keys else (),
            description=keys.read("input", reader.description),
            shrinker=keys.read("shrink", reader.function),
            shrink_key=keys.read("shrink_key", reader.function),
        ),
        teaching=Teaching(
            siblings=keys["siblings"].texts(),
            explainer=keys.read("explain", reader.function),
            replayer=keys.read("replay", reader.function),
            mistakes=keys.read("mistakes", reader.function),
        ),
    )
    return _with_cases(with_groups(problem, keys["groups"], reader.code), keys)
