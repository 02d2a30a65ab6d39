"""Reads the tests that a package has of its own validator and checker, for `judge verify`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from judge._files.reading import MAX_INPUT_MB, read_bytes
from judge._formats.polygon.elements import Element, descriptor_of
from judge._formats.polygon.testset import numbered_file
from judge._model.errors import UsageError, located
from judge._model.problem import Case, Command, InputTest, OutputTest, Problem
from judge._model.runs import Verdict
from judge._model.text import Msg

_CHECKER_VERDICTS = {
    "ok": Verdict.AC,
    "wrong-answer": Verdict.WA,
    "presentation-error": Verdict.WA,
    "crashed": Verdict.JE,
}


def validator_arguments(testset: str, group: str) -> tuple[str, ...]:
    """Gives what Polygon tells a validator of the test that it is reading."""
    named = {"--testset": testset, "--group": group}
    return tuple(word for option, name in named.items() if name for word in (option, name))


def _file(testset: Element, role: str, number: int) -> bytes:
    """Reads a test's file. Only Windows' line ends are changed, as any other fault may be meant."""
    data = read_bytes(numbered_file(testset, role, number), MAX_INPUT_MB)
    return data.replace(b"\r\n", b"\n")


def validators_in(root: Element) -> list[Element]:
    """Lists the <validator> elements, which old packages keep directly in <assets>."""
    return [*root.all("assets/validators/validator"), *root.all("assets/validator")]


def _validator_tests(validator: Element, command: Command) -> Iterator[InputTest]:
    """Yields the inputs that one validator must accept or must refuse."""
    for testset in validator.all("testset"):
        for number, test in enumerate(testset.all("tests/test"), 1):
            args = validator_arguments(test.get("testset"), test.get("group"))
            file = numbered_file(testset, "input", number)
            if not file.is_file():
                raise UsageError(located(file, None, Msg("no such file")))
            is_valid = test.attribute("verdict").choice(("valid", "invalid")) == "valid"
            called = replace(command, args=args)
            yield InputTest(f"validator-tests/{number:02}", file, (called,), is_valid)


def read_input_tests(problem: Problem) -> Iterator[InputTest]:
    """Yields the inputs of any ready-made cases, and then each validator's own tests."""
    for case in problem.inputs.cases or ():
        assert isinstance(case.input, Path)
        yield InputTest(case.name, case.input, problem.within(case.name).inputs.validators, True)
    commands = {each.path: each for each in problem.inputs.validators if isinstance(each, Command)}
    for validator in validators_in(descriptor_of(problem)):
        if command := commands.get(validator.child("source").path):
            yield from _validator_tests(validator, command)


def read_output_tests(problem: Problem) -> Iterator[OutputTest]:
    """Yields the checker's tests, each with the verdict that it must give."""
    for testset in descriptor_of(problem).all("assets/checker/testset"):
        for number, test in enumerate(testset.all("tests/test"), 1):
            verdict = _CHECKER_VERDICTS[test.attribute("verdict").choice(_CHECKER_VERDICTS)]
            data, output, answer = (
                _file(testset, role, number) for role in ("input", "output", "answer")
            )
            yield Case(f"checker-tests/{number:02}", data, answer), output, verdict
