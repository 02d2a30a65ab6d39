"""Makes the suite of a problem that `doubts_inputs`. An input with no sure answer is left out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from judge._files.decoding import typed_data
from judge._inputs.generate.patterns import InputPattern, setters_patterns
from judge._inputs.generate.sizes import FULL_SIZE
from judge._inputs.generate.stretching import SHAPES, stretched
from judge._jury.bounds import CUT_SHORT, with_bounds
from judge._jury.checkers.check import check
from judge._jury.described import BOUNDS_FAMILY
from judge._jury.draws import EVERYDAY_SIZE, SHORT_BYTES, Draw, MadeBy, authors_inputs, made_by
from judge._jury.given_inputs import fixed_data
from judge._jury.jury import Jury, NoValidInput
from judge._jury.oracle import MADE_UP_GROUP, Oracle
from judge._jury.patterns import description_of, draw_pattern
from judge._jury.programs import output_of
from judge._jury.validators import is_valid
from judge._model.errors import JudgeError, Overflowed, Unsure, UsageError
from judge._model.problem import Case, FixedInput, Problem, content, size_of
from judge._model.progress import Progress
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._pool.base import Pool
from judge._suites.generated import Generated, generated

_GENERATED, _LEAST_OF_EACH = 100, 40  # cases from the problem's generators
_SMALL_CASES, _LARGE_CASES = 24, 4
_CASES_PER_TASK, _INPUTS_TO_STRETCH = 20, 8
_SURE_SIZE = 90  # tried if the reference or the validator cannot take the very largest

Maker = tuple[str, Callable[[Jury], Case | None]]
Made = tuple[str, Case | JudgeError | None]  # a name, with its case or why that is left out


def _fixed_case(jury: Jury, fixed: FixedInput) -> Case:
    """Answers a fixed input, and holds the reference to any saved answer."""
    data = fixed_data(fixed)
    try:
        answer = Oracle(jury).sure_answer(Draw(data, MadeBy.AUTHOR))
    except Overflowed:
        if not fixed.answer:
            raise
        return Case(fixed.name, data, typed_data(content(fixed.answer)))  # which owes it nothing
    if fixed.answer:
        verdict, reason = check(jury, data, typed_data(content(fixed.answer)), answer)
        if verdict is not Verdict.AC:
            raise Unsure(Msg("the reference does not give this answer: {reason}", reason=reason))
    return Case(fixed.name, data, answer)


def _generated_case(jury: Jury, name: str, family: str, seed: int) -> Case:
    """Answers what one of the problem's generators makes of a seed."""
    data = output_of(jury.families[family], b"", (str(seed),))
    return Case(name, data, Oracle(jury).sure_answer(Draw(data, MadeBy.AUTHOR)))


def _made_up_case(jury: Jury, name: str, family: str, index: int, size: int) -> Case:
    """Answers an input of the description that was inferred."""
    try:
        data = jury.generate(family, "suite", index, size)
        return Case(name, data, Oracle(jury).sure_answer(Draw(data, made_by(jury, family))))
    except (Unsure, NoValidInput):
        if size <= _SURE_SIZE or index > 2:
            raise
    return _made_up_case(jury, name.replace("full-size", "large"), family, index, _SURE_SIZE)


def _pattern_case(jury: Jury, name: str, pattern: InputPattern) -> Case | None:
    """Answers a pattern at full size, if the validator accepts it."""
    drawn = draw_pattern(jury, pattern, FULL_SIZE)
    return Case(name, drawn.data, Oracle(jury).sure_answer(drawn)) if drawn else None


def _stretched_case(jury: Jury, name: str, shape: str, longest: int) -> Case | None:
    """Answers an input with one word made long, if that beats the `longest` that was made."""
    inputs = list(islice(authors_inputs(jury, range(1, 4)), _INPUTS_TO_STRETCH))
    data = stretched(inputs, shape, partial(is_valid, jury.functions))
    if not data or len(data) < 2 * longest:
        return None
    return Case(name, data, Oracle(jury).sure_answer(Draw(data, MadeBy.GUESS)))


def _make(problem: Problem, makers: list[Maker]) -> list[Made]:
    """Makes several cases, as one task."""
    jury, made = Jury(problem), list[Made]()
    for name, maker in makers:
        try:
            made.append((name, maker(jury)))
        except NoValidInput:  # the guess was wrong, which is nobody's fault and no news
            made.append((name, None))
        except UsageError:
            raise
        except JudgeError as error:
            made.append((name, error))
    return made


def _own_tasks(problem: Problem) -> Iterator[Callable[[], list[Made]]]:
    """Yields the tasks for the inputs of the problem's authors."""
    for fixed in problem.inputs.fixed:
        yield partial(_make, problem, [(fixed.name, partial(_fixed_case, fixed=fixed))])
    families = list(Jury(problem).families)
    for family in families:
        seeds = range(1, 1 + max(_GENERATED // len(families), _LEAST_OF_EACH))
        names = [(f"{family}/{seed:03}", seed) for seed in seeds]
        makers = [(n, partial(_generated_case, name=n, family=family, seed=s)) for n, s in names]
        for start in range(0, len(makers), _CASES_PER_TASK):
            yield partial(_make, problem, list(makers[start : start + _CASES_PER_TASK]))


def _made_up_tasks(problem: Problem) -> Iterator[Callable[[], list[Made]]]:
    """Yields the tasks for small inputs with extreme values, and for those at the bounds."""
    jury = Jury(problem)
    families = [name for name in jury.families if jury.is_described(name) and name != BOUNDS_FAMILY]
    small: list[Maker] = []
    for index in range(_SMALL_CASES if families else 0):
        family, size = families[index % len(families)], 1 + index * EVERYDAY_SIZE // _SMALL_CASES
        name = f"{MADE_UP_GROUP}/{index + 1:02}-{family}"
        small.append(
            (name, partial(_made_up_case, name=name, family=family, index=index, size=size))
        )
    yield partial(_make, problem, small)
    for index, family in enumerate(jury.large_families[:_LARGE_CASES]):
        name = f"{MADE_UP_GROUP}/full-size-{family}"
        maker = partial(_made_up_case, name=name, family=family, index=index, size=FULL_SIZE)
        yield partial(_make, problem, [(name, maker)])
    description = description_of(jury)
    for shape, pattern in setters_patterns(description).items() if description else ():
        name = f"{MADE_UP_GROUP}/{shape}"
        yield partial(_make, problem, [(name, partial(_pattern_case, name=name, pattern=pattern))])


def _stretching_tasks(problem: Problem, made: list[Made]) -> Iterator[Callable[[], list[Made]]]:
    """Yields the tasks for long inputs whose text no description could make."""
    longest = max((size_of(case.input) for _, case in made if isinstance(case, Case)), default=0)
    for shape in SHAPES if problem.inputs.validators and longest < SHORT_BYTES else ():
        name = f"{MADE_UP_GROUP}/full-size-{shape}"
        maker = partial(_stretched_case, name=name, shape=shape, longest=longest)
        yield partial(_make, problem, [(name, maker)])


def doubted_suite(problem: Problem, pool: Pool, progress: Progress) -> Generated:
    """Makes the cases in order, with no input twice."""
    generating = Msg("Generating {problem}", problem=problem.id)
    progress(generating, 0, 1)
    tasks: list[Callable[[], Any]] = [partial(with_bounds, problem), *_own_tasks(problem)]
    described, *parts = pool.in_order(tasks, partial(progress, generating))
    # A worker on another machine has other paths, so only what it found is taken.
    problem = problem.with_inputs(description=described.inputs.description)
    parts += pool.in_order(list(_made_up_tasks(problem)), partial(progress, generating))
    made = [each for part in parts for each in part]
    parts = pool.in_order(list(_stretching_tasks(problem, made)), partial(progress, generating))
    made += [each for part in parts for each in part]
    cases = {case.input: case for _, case in reversed(made) if isinstance(case, Case)}
    left_out = {name: error for name, error in made if isinstance(error, JudgeError)}
    if not cases:
        reasons = (error.message for error in left_out.values())
        raise JudgeError(
            next(reasons, Msg("{problem} has no cases to judge on", problem=problem.id))
        )
    kept = [case for _, case in made if isinstance(case, Case) and cases[case.input] is case]
    suite = generated(kept, left_out)
    return replace(suite, is_cut_short=True) if CUT_SHORT in described.warnings else suite
