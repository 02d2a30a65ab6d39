"""Reads a Polygon package, with or without its generated tests. docs/packages.md has the rules."""

import math
from dataclasses import replace
from pathlib import Path

from judge._formats.keys import MOST_MB, SECONDS, safe_name
from judge._formats.polygon import own_tests, programs, solutions, statement
from judge._formats.polygon.elements import Element, read_descriptor
from judge._formats.polygon.points import gives_points, read_scoring
from judge._formats.polygon.testset import (
    Generators,
    Test,
    as_fixed_input,
    judged_testset,
    read_tests,
)
from judge._formats.polygon.unsupported import refuse_unsupported, unused_parts
from judge._formats.sites import site_named
from judge._model.groups import Group
from judge._model.problem import (
    Case,
    Command,
    Constraints,
    Inputs,
    Interaction,
    Package,
    Problem,
    Provenance,
    Site,
)
from judge._model.runs import MB, Limits
from judge._model.text import Msg

_OUTPUT_MB = 64  # problem.xml gives no limit on output
_CHECKER_SECONDS = 30
_STANDARD_STREAMS = ("", "stdin", "stdout")


def _title(root: Element) -> str:
    """Gives the problem's English name, or else its first."""
    names = sorted(root.all("names/name"), key=lambda each: each.get("language") != "english")
    return names[0].get("value") if names else ""


def _limits(testset: Element) -> Limits:
    """Reads the limits, which are in milliseconds and in bytes."""
    milliseconds = testset.child("time-limit").value.integer(1, int(SECONDS[1] * 1000))
    memory = testset.child("memory-limit").value.integer(MB, MOST_MB * MB)
    return Limits(milliseconds / 1000, math.ceil(memory / MB), output_mb=_OUTPUT_MB)


def _site(judging: Element) -> Site:
    """Gives Codeforces' rules, with the files that programs use in place of standard streams."""
    names = (judging.get("input-file"), judging.get("output-file"))
    files = tuple(name for name in names if name not in _STANDARD_STREAMS)
    return replace(site_named("codeforces"), name="Polygon", files=files)


def _with_checkers(problem: Problem, root: Element) -> Problem:
    """Adds the checker, or the interactor together with the checker of its output file."""

    def program(asset: Element) -> Command:
        command = programs.tool(asset.child("source"), root, problem.site)
        return replace(command, seconds=_CHECKER_SECONDS)

    checker = program(root.child("assets").child("checker"))
    if interactor := root.first("assets/interactor"):
        return replace(problem, protocol=Interaction(program(interactor))).with_answers(
            checker=checker
        )
    return problem.with_answers(checker=checker)


def _with_validators(problem: Problem, root: Element, testset: str, tests: list[Test]) -> Problem:
    """Adds the validators, each called with a test's group. Warns of one that cannot be run."""
    commands, warnings = [], []
    for validator in own_tests.validators_in(root):
        source = validator.child("source")
        if obstacle := programs.obstacle_to(source, root):
            warnings.append(
                Msg("{name} is not used: {cause}", name=source.path.name, cause=obstacle)
            )
        else:
            commands.append(programs.tool(source, root, problem.site))

    def called_for(group: str) -> tuple[Command, ...]:
        args = own_tests.validator_arguments(testset, group)
        return tuple(replace(each, args=args) for each in commands)

    groups = {test.folder: test.group for test in tests}
    constraints = [
        Constraints(folder, called_for(group), stands_alone=True)
        for folder, group in groups.items()
    ]
    return replace(problem, warnings=(*problem.warnings, *warnings)).with_inputs(
        validators=called_for(tests[-1].group),
        constraints=tuple(constraints) if commands and any(groups.values()) else (),
    )


def _with_reference(problem: Problem, root: Element) -> Problem:
    """Adds the main solution. Only a package that holds every answer can do without it."""
    listed = root.all("assets/solutions/solution")
    main = next((each for each in listed if each.get("tag") == solutions.MAIN), None)
    if not main:
        if problem.inputs.cases is None:
            root.child("assets").fail(Msg("it has no main solution to make the missing answers"))
        return problem
    source = main.child("source")
    if obstacle := programs.obstacle_to(source, root):
        name = source.path.name
        if problem.inputs.cases is None:
            source.fail(
                Msg("{name} cannot make the missing answers: {cause}", name=name, cause=obstacle)
            )
        warning = Msg("{name} is not used: {cause}", name=name, cause=obstacle)
        return problem.with_warnings(warning)
    return problem.with_answers(reference=programs.reference(source, root, problem.site))


def read_package(descriptor: Path) -> Problem:
    """Reads a package from its problem.xml, with a warning for each part that is not supported."""
    root, folder = read_descriptor(descriptor), descriptor.parent
    judging, testset = root.child("judging"), judged_testset(root)
    refuse_unsupported(root)
    site, tests = _site(judging), read_tests(testset)
    generators = Generators(root, site)
    ready_made = tuple(Case(test.name, test.input, test.answer) for test in tests)
    problem = Problem(
        id=safe_name(root.attribute("short-name")) if root.get("short-name") else folder.name,
        folder=folder,
        title=_title(root),
        limits=_limits(testset),
        site=site,
        warnings=tuple(unused_parts(root, testset)),
        inputs=Inputs(
            fixed=tuple(as_fixed_input(test, generators) for test in tests),
            groups=tuple(map(Group, dict.fromkeys(test.folder for test in tests))),
            cases=ready_made if all(test.is_whole for test in tests) else None,
        ),
        package=Package(
            other_files=(descriptor,),
            read_input_tests=own_tests.read_input_tests,
            read_output_tests=own_tests.read_output_tests,
            read_solutions=solutions.read_solutions,
            read_statement=statement.read_statement,
        ),
        provenance=Provenance(is_read_only=True),
    )
    problem = _with_checkers(problem, root)
    awards = any(map(gives_points, (problem.answers.checker, problem.interactor)))
    problem = replace(problem, scoring=read_scoring(judging, testset, tests, awards))
    problem = _with_validators(problem, root, testset.get("name"), tests)
    problem = _with_reference(problem, root)
    return problem.with_inputs(
        seeks_bounds=bool(problem.answers.reference and problem.inputs.validators)
    )
