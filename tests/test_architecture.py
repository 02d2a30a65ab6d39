"""Imports point one way, the engine knows no problem, and only reports print."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter

from helpers import ROOT

LAYERS = [
    *("_platform", "_model", "_files", "_process", "_programs", "_source", "_inputs", "_jury"),
    *(
        "_formats",
        "_pool",
        "_suites",
        "_judging",
        "_search",
        "_stress",
    ),
    *("_tracing", "_explain", "_repair", "_strength"),
    *("_services", "_commands", "_authoring", "_report", "_api", "_editor", "_cli"),
]
ENGINE = [
    path
    for path in ROOT.glob("judge/_*/**/*.py")
    if not {"runtime", "starter"} & set(path.relative_to(ROOT).parts)
]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (
                f"{node.module}.{alias.name}" for alias in node.names if node.module != "judge.kit"
            )
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_point_downwards():
    upwards = [
        (str(path), module)
        for path in ENGINE
        for module in imports_of(path)
        if re.match(r"judge\._[a-z]", module)
        and LAYERS.index(module.split(".")[1]) > LAYERS.index(path.relative_to(ROOT).parts[1])
    ]
    assert ENGINE and upwards == []


def test_no_modules_import_one_another_in_a_circle():
    names = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in ENGINE}
    graph = {name: set(imports_of(path)) & set(names) for name, path in names.items()}
    assert any(graph.values())
    TopologicalSorter(graph).prepare()  # raises CycleError, which names the modules


def test_the_problem_set_uses_only_the_public_kit():
    files = [*ROOT.glob("generators/**/*.py"), *ROOT.glob("reference/**/*.py")]
    assert {m for path in files for m in imports_of(path) if m.startswith("judge")} == {"judge.kit"}


def test_the_engine_names_no_problem_and_never_prints():
    for path in ENGINE:
        lines = [line for line in path.read_text().splitlines() if "Example:" not in line]
        assert not re.search(r"(?i)5656|13460|\bbricks?\b|\bmarbles?\b", "\n".join(lines)), path
        calls = (
            node.func
            for node in ast.walk(ast.parse(path.read_text()))
            if isinstance(node, ast.Call)
        )
        assert not any(isinstance(call, ast.Name) and call.id == "print" for call in calls), path


def test_posix_calls_have_one_home():
    posix = re.compile(r"\bfcntl\b|os\.p(?:read|write)|pthread_sigmask|setitimer|memfd_create")
    homes = {path.relative_to(ROOT).parts[1] for path in ENGINE if posix.search(path.read_text())}
    assert homes == {"_platform", "_process"}


def test_no_two_classes_have_one_name():
    names = Counter(
        node.name
        for path in ENGINE
        for node in ast.parse(path.read_text()).body
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []
