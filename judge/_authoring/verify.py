"""Audits a problem: its inputs, its generators, its checker and its labelled solutions."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from judge._authoring.label_checks import LabelCheck, check_labels
from judge._jury.checkers.check import check, rule_on
from judge._jury.jury import Jury
from judge._model.errors import InputError, JudgeError, located
from judge._model.problem import Case, InputTest, OutputTest, Problem, content
from judge._model.progress import Progress
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._pool.choose import Workers
from judge._suites.lock import differences, read_lock
from judge._suites.preparation import prepared
from judge._suites.selection import select_cases
from judge._suites.store import hashes_of

_DRAWS = ((0, 5), (1, 40), (2, 70), (3, 100))  # index and size


@dataclass(frozen=True)
class Step:
    """One check of the audit, and the faults that it found."""

    passed: Msg | str  # what to say if there are no faults
    faults: list[Msg] = field(default_factory=list)
    checked: bool = True


@dataclass(frozen=True)
class Audit:
    """The result of `judge verify`."""

    problem: Problem  # with the time limit that was used
    steps: list[Step]
    labels: list[LabelCheck]
    derived: bool  # the time limit follows from the solutions
    warnings: tuple[Msg, ...]  # of what could not be checked

    @property
    def faults(self) -> int:
        """Counts the checks that failed."""
        wrong = sum(label.agrees is False for label in self.labels)
        return wrong + sum(len(step.faults) for step in self.steps)

    @property
    def jury_failed(self) -> bool:
        """Tells whether the checker or interactor itself failed on some solution."""
        return any(label.verdict is Verdict.JE and not label.agrees for label in self.labels)


def _draw_all(problem: Problem, backwards: bool) -> dict[tuple[str, int], bytes]:
    """Generates a few inputs of each family, by family and index."""
    jury = Jury(problem)
    wanted = [(family, *draw) for family in jury.families for draw in _DRAWS]
    return {
        (family, index): jury.generate(family, "verify", index, size)
        for family, index, size in (reversed(wanted) if backwards else wanted)
    }


def _generators(problem: Problem) -> Step:
    """Checks that each generator gives the same inputs twice.

    The second pass is in another order and another second, to show up state and the clock.
    """
    first = _draw_all(problem, backwards=False)
    time.sleep(1 - time.time() % 1)
    second = _draw_all(problem, backwards=True)
    unsteady = dict.fromkeys(key[0] for key in first if first[key] != second[key])
    faults = [
        Msg("The generator '{name}' is not deterministic: one seed gave two inputs.", name=name)
        for name in unsteady
    ]
    count = len(first) // len(_DRAWS)
    return Step(Msg("Generators are deterministic ({count:family|families}).", count=count), faults)


def _lock(problem: Problem, cases: list[Case]) -> Iterator[Step]:
    """Checks the cases against the lock file, if there is one."""
    if locked := read_lock(problem):
        different = differences(locked, hashes_of(cases))
        changed = [name for name in different if not problem.is_optional(name)]
        fault = Msg("These cases differ from the lock file: {names}", names=changed[:5])
        yield Step(Msg("The cases match the lock file."), [fault] if changed else [])


def _reference(problem: Problem, cases: list[Case]) -> Step:
    """Checks that the reference gives the answers of ready-made cases, which it did not write."""
    jury, faults = Jury(problem), []
    for case in cases:
        data = content(case.input)
        verdict, reason = check(jury, data, content(case.answer), jury.solve(data))
        if verdict is not Verdict.AC:
            cause = Msg("the reference does not give this answer: {reason}", reason=reason)
            faults.append(located(case.name, None, cause))
    return Step(Msg("The reference gives every saved answer."), faults)


def _input_fault(problem: Problem, test: InputTest) -> Msg | None:
    """Runs the validators on one input, and says what is amiss with their ruling, if anything."""
    complaint: Msg | str = ""
    data = content(test.input)
    if (
        not problem.inputs.cases_are_exact
    ):  # any other fault in its layout may be what is being tested
        data = data.replace(b"\r\n", b"\n")
    try:
        Jury(problem.with_inputs(validators=test.validators, cases_are_exact=True)).clean(data)
    except InputError as error:
        complaint = error.cause
    if complaint and test.is_valid:
        return Msg("{case} is invalid: {cause}", case=test.name, cause=complaint)
    if not complaint and not test.is_valid:
        return Msg("{case} should be refused, and is not.", case=test.name)
    return None


def _verify_validators(
    problem: Problem, cases: list[Case], workers: Workers, progress: Progress
) -> Step:
    """Checks that the validators accept every valid input, and refuse every invalid one."""
    if not problem.can_validate and not problem.inputs.constraints:
        return Step(Msg("No validator was run on the inputs."), checked=False)
    if not problem.package.read_input_tests:  # a suite is built from validated inputs only
        return Step(Msg("The validator accepts {count:input|inputs}.", count=len(cases)))
    lean = problem.with_inputs(cases=None)  # it travels with every task
    tasks = [
        partial(_input_fault, lean, test) for test in problem.package.read_input_tests(problem)
    ]
    with workers.open(len(tasks)) as pool:
        faults = pool.in_order(tasks, partial(progress, Msg("Validating")))
    count = len(tasks) + (len(cases) if problem.inputs.cases is None else 0)
    passed = Msg("The validators are right about {count:input|inputs}.", count=count)
    return Step(passed, [fault for fault in faults if fault])


def _output_tests(problem: Problem, cases: list[Case]) -> Iterable[OutputTest]:
    """Gives the problem's own tests of its checker, or else the answers, which it must accept."""
    if problem.package.read_output_tests:
        return problem.package.read_output_tests(problem)
    return [(case, content(case.answer), Verdict.AC) for case in cases] if problem.arbiter else []


def _verify_checker(problem: Problem, cases: list[Case]) -> Iterator[Step]:
    """Checks the checker on each output whose verdict is known, if there are any."""
    jury, faults, count = Jury(problem), [], 0
    for case, output, wanted in _output_tests(problem, cases):
        data, answer = content(case.input), content(case.answer)
        ruled = rule_on(jury, data, answer, output, case.checker_args)
        verdict, reason = ruled.verdict, ruled.reason
        if ruled.award and problem.scoring and problem.scoring.awards_pass:
            verdict = Verdict.AC
        count += 1
        if verdict is Verdict.JE and wanted is not Verdict.JE:
            raise JudgeError(Msg("{reason}", reason=reason))
        if verdict is not wanted:
            fault = Msg(
                "The known output of {case} should be {wanted}, and is {verdict}. {reason}",
                case=case.name,
                wanted=wanted.value,
                verdict=verdict.value,
                reason=reason,
            )
            faults.append(fault)
    if count:
        yield Step(Msg("The checker is right about {count:output|outputs}.", count=count), faults)


def verify(problem: Problem, workers: Workers, progress: Progress) -> Audit:
    """Runs every check that applies to the problem."""
    problem = prepared(problem, workers, progress)
    steps = [_generators(problem)] if Jury(problem).families else []
    if problem.package.defects:
        steps.append(Step("", list(problem.package.defects)))
    cases, notes = select_cases(problem, None, (), workers, progress)
    steps.append(_verify_validators(problem, cases, workers, progress))
    if problem.inputs.cases is None:
        steps += _lock(problem, cases)
    elif problem.answers.reference and not (problem.package.read_input_tests or problem.interactor):
        steps.append(_reference(problem, cases))
    if not problem.interactor or (problem.answers.checker and problem.answers.reference):
        steps += _verify_checker(problem, cases)
    labels = check_labels(problem, cases, workers, progress)
    accepted = [label for label in labels.checks if label.name.startswith("accepted/")]
    if not any(label.agrees is not None for label in accepted):
        steps.append(Step(Msg("No solution in submissions/accepted/ was run."), checked=False))
    if labels.faults:
        steps.append(Step("", labels.faults))
    unsupported = [each for each in problem.warnings if each not in problem.package.defects]
    return Audit(
        problem=replace(problem, limits=labels.limits),
        steps=steps,
        labels=labels.checks,
        derived=problem.timing.is_derived and not labels.warnings,
        warnings=(*unsupported, *labels.warnings, *notes),
    )
