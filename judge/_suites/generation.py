"""Makes a suite's inputs and answers from its groups."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from judge._files.decoding import typed_data
from judge._files.reading import MAX_INPUT_MB, read_bytes
from judge._formats.folder import read_cases
from judge._inputs.structure import Batched
from judge._jury.checkers.check import check
from judge._jury.draws import EVERYDAY_SIZE
from judge._jury.functions import SECONDS
from judge._jury.jury import Jury, NoValidInput, silent_reference
from judge._jury.oracle import Oracle
from judge._model.errors import JudgeError, OutOfResources, Unsure, UsageError, located
from judge._model.groups import Group
from judge._model.problem import Case, Problem, content
from judge._model.progress import Progress
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._pool.base import Pool
from judge._suites.fixed import fixed_inputs
from judge._suites.generated import Generated, generated

Boards = list[bytes]  # boards that stay together, in order
_DRAWS_PER_TASK = 25
_REDRAWS = 30
_MOST_LARGE_CASES = 8
_DROPPABLE_SECONDS = 10


def _with_family(problem: Problem, group: Group) -> Group:
    """Checks a group's family, and leaves `may_mix` set only if it has to mix."""
    if group.folder or group.family is None:
        return group
    jury = Jury(problem.within(group.name))
    try:
        # A subtask called `small` does not mean the description's family of that name.
        if group.may_mix and jury.families and jury.is_described(group.family):
            is_described = (
                jury.problem.inputs.description != problem.inputs.description
                or not problem.inputs.generators
            )
            return replace(group, mixes_described=is_described)
        jury.check_family(group.family)
    except UsageError as error:
        raise UsageError(located(problem.manifest, group.line, error.message)) from None
    return replace(group, may_mix=False)


def _groups_of(jury: Jury) -> tuple[Group, ...]:
    """Gives the problem's groups, after any default ones that it has."""
    problem = jury.problem
    own = tuple(_with_family(problem, group) for group in problem.inputs.groups)
    if own and not problem.inputs.has_default_groups:
        return own
    names = {group.name for group in own}
    return (*(group for group in _default_groups(jury) if group.name not in names), *own)


def _default_groups(jury: Jury) -> tuple[Group, ...]:
    """Gives a group for each family."""
    problem = jury.problem
    if problem.inputs.fixed and (problem.inputs.cases_are_exact or not problem.can_generate):
        return ()
    boards = jury.structure.boards_per_input
    files = 2 if isinstance(jury.structure, Batched) else 20
    if not problem.inputs.generators:
        return _described_groups(jury)
    return tuple(Group(name, name, files=files, boards=boards) for name in jury.families)


def _described_groups(jury: Jury) -> tuple[Group, ...]:
    """Gives a few small cases of each family of a description, and then some at its bounds."""
    from judge._jury.described import BOUNDS_FAMILY

    boards = jury.structure.boards_per_input
    small = Group("", files=1 if boards > 1 else 6, boards=boards, is_droppable=True)
    small = replace(small, sizes=(1, EVERYDAY_SIZE))
    names = [name for name in jury.families if name != BOUNDS_FAMILY]
    count = min(len(jury.large_families), _MOST_LARGE_CASES)
    large = Group("large", BOUNDS_FAMILY, files=count, sizes=(100, 100), is_droppable=True)
    return (*(replace(small, name=name, family=name) for name in names), large)


def _mixed(jury: Jury, group: Group, index: int, size: int) -> tuple[str, int, int]:
    """Gives the family, the index and the size of an input of a group that takes each family.

    The last third of a described group lies at its bounds.
    """
    from judge._jury.described import BOUNDS_FAMILY

    described = [name for name in jury.families if jury.is_described(name)]
    own = [name for name in jury.families if name not in described]
    if not group.mixes_described:
        return own[index % len(own)], index // len(own), size
    first_large = group.files * group.boards * 2 // 3
    if index >= first_large and group.boards == 1:
        return BOUNDS_FAMILY, index - first_large, group.sizes[1]
    described.remove(BOUNDS_FAMILY)
    return described[index % len(described)], index // len(described), size


def _draw(jury: Jury, group: Group, index: int, attempt: int = 0) -> Boards:
    """Makes a group's input at `index`. Its seed is the group's name, so no other group matters."""
    low, high = group.sizes
    size = low + (high - low) * index // max(1, group.files * group.boards - 1)
    size = min(size + attempt // 3, high)  # small sizes soon run out of new inputs
    seed = f"{group.name}/{attempt}"
    family = group.family or ""
    if group.may_mix:
        family, index, size = _mixed(jury, group, index, size)
    try:
        return jury.structure.parse(jury.generate(family, seed, index, size))
    except NoValidInput as error:
        if group.is_droppable:
            return []
        if not jury.problem.inputs.narrowed_to:
            raise
        cause = Msg(
            "{cause}\nTo keep the group '{name}' within its constraints, give it 'where', lower "
            "'sizes' or a 'script'.",
            cause=error.message,
            name=group.name,
        )
        raise JudgeError(located(jury.problem.manifest, group.line, cause)) from None


def _draw_many(problem: Problem, group: Group, indexes: range) -> list[Boards]:
    """Makes several inputs, as one task."""
    jury = Jury(problem.within(group.name))
    return [_draw(jury, group, index) for index in indexes]


def _solve_many(problem: Problem, inputs: list[tuple[bytes, bool]]) -> list[bytes | JudgeError]:
    """Solves several inputs, as one task. An input that is left out gets the reason."""
    oracle, too_long = Oracle(Jury(problem)), math.inf
    answers: list[bytes | JudgeError] = []
    for data, is_droppable in inputs:
        if is_droppable and len(data) >= too_long:
            answers.append(next(each for each in answers if isinstance(each, OutOfResources)))
            continue
        try:
            seconds = _DROPPABLE_SECONDS if is_droppable else SECONDS
            answers.append(oracle.answer(data, seconds=seconds))
        except Unsure as error:
            answers.append(error)
        except OutOfResources as error:
            if not is_droppable:
                raise
            answers.append(error)
            too_long = len(data) / 2
    return answers


def _read_pinned(group: Group, case: Case, data: Path | bytes) -> tuple[bytes, object]:
    """Gives a pinned input or answer, with the name to blame. One from a .prob has no file."""
    if isinstance(data, Path):
        return read_bytes(data, MAX_INPUT_MB), data
    return data, f"{group.name}/{case.name}"


def pinned_cases(jury: Jury, group: Group) -> Iterator[tuple[Case, bytes]]:
    """Reads each case in a group's folder, and gives it with its clean input."""
    if group.folder:
        for case in read_cases(group.folder).cases:
            yield case, jury.clean_file(*_read_pinned(group, case, case.input))


def _check_saved_answer(jury: Jury, data: bytes, output: bytes, saved: bytes, name: object) -> None:
    """Holds the reference to a pinned case's answer, the only outside word on what is right."""
    if saved != output:
        verdict, reason = check(jury, data, typed_data(saved), output)
        if verdict is not Verdict.AC:
            cause = Msg("the reference does not give this answer: {reason}", reason=reason)
            raise JudgeError(located(name, None, cause))


def _check_fixed_answers(jury: Jury, cases: list[Case]) -> None:
    """Holds the reference to the answers that are saved with fixed inputs."""
    saved = {each.name: each.answer for each in jury.problem.inputs.fixed}
    for case in cases:
        if (file := saved.get(case.name)) and not jury.problem.interactor:
            answer = read_bytes(file, MAX_INPUT_MB)
            _check_saved_answer(jury, content(case.input), content(case.answer), answer, file)


def _unseen_draw(jury: Jury, group: Group, index: int, first: Boards, seen: set[bytes]) -> Boards:
    """Draws again until no board is a repeat. Gives nothing if the family has no new one."""
    for attempt in range(_REDRAWS):
        draw = _draw(jury, group, index, attempt) if attempt else first
        if seen.isdisjoint(draw) and len(set(draw)) == len(draw):
            return draw
    return []


def _files(
    jury: Jury, group: Group, draws: list[Boards], earlier: set[bytes]
) -> dict[str, list[bytes]]:
    """Packs a group's draws into files, by name, with none of the `earlier` boards."""
    digits, seen, files = max(2, len(str(group.files))), set(earlier), {}
    for number in range(group.files):
        start = number * group.boards
        # Where each draw is several boards, fewer are taken, spread over the file's sizes.
        wanted = group.boards // (len(draws[start]) or 1) or 1
        boards: list[bytes] = []
        for place in range(wanted):
            index = start + place * group.boards // wanted
            draw = _unseen_draw(jury, group, index, draws[index], seen)
            if not boards or len(boards) + len(draw) <= group.boards:
                seen.update(draw)
                boards += draw
        if boards:
            files[f"{number + 1:0{digits}}"] = boards
    return files


def _group_inputs(
    jury: Jury, group: Group, draws: list[Boards], earlier: dict[str, bytes], seen: set[bytes]
) -> dict[str, bytes]:
    """Gives a group's pinned or drawn inputs. Repeats are left out, and `seen` is added to."""
    inputs: dict[str, bytes] = {}
    for case, data in pinned_cases(jury, group):
        if case.answer is not None and not jury.problem.interactor:
            saved, name = _read_pinned(group, case, case.answer)
            with suppress(Unsure):  # the case is left out, once it is solved
                _check_saved_answer(jury, data, Oracle(jury).answer(data), saved, name)
        if data not in earlier.values() and data not in inputs.values():
            inputs[f"{group.name}/{case.name}"] = data
            seen.update(jury.structure.parse(data))
    if draws:
        for number, boards in _files(jury, group, draws, seen).items():
            inputs[f"{group.name}/{number}"] = jury.structure.dump(boards)
            seen.update(boards)
    return inputs


def _inputs(
    problem: Problem, groups: tuple[Group, ...], pool: Pool, progress: Progress
) -> dict[str, bytes]:
    """Makes every input of a suite, by name and in order."""
    fixed = fixed_inputs(problem, pool, progress)
    counts = {
        group: 0 if group.folder or group.family is None else group.files * group.boards
        for group in groups
    }
    draw_tasks = [
        partial(_draw_many, problem, group, range(first, min(first + _DRAWS_PER_TASK, count)))
        for group, count in counts.items()
        for first in range(0, count, _DRAWS_PER_TASK)
    ]
    generating = Msg("Generating {problem}", problem=problem.id)
    drawn = chain(*pool.in_order(draw_tasks, partial(progress, generating)))
    inputs: dict[str, bytes] = {}
    seen: set[bytes] = set()
    for group, count in counts.items():
        # Fixed inputs keep their own order, even where their groups are interleaved.
        last = max((place for place, name in enumerate(fixed) if group.holds(name)), default=-1)
        inputs.update(list(fixed.items())[: last + 1])
        jury, draws = Jury(problem.within(group.name)), [next(drawn) for _ in range(count)]
        if problem.scoring:  # a subtask is scored by itself, so another's case is no repeat
            inputs |= _group_inputs(jury, group, draws, {}, set())
        else:
            inputs |= _group_inputs(jury, group, draws, inputs, seen)
    return inputs | fixed


def generate_suite(problem: Problem, pool: Pool, progress: Progress) -> Generated:
    """Makes every case of a problem, in order. The bytes do not depend on the pool."""
    if problem.provenance.doubts_inputs:
        from judge._suites.doubted import doubted_suite

        return doubted_suite(problem, pool, progress)
    jury = Jury(problem)
    groups = _groups_of(jury)
    inputs = _inputs(problem, groups, pool, progress)
    droppable = [group for group in groups if group.is_droppable]
    bodies = [(data, any(each.holds(name) for each in droppable)) for name, data in inputs.items()]
    # Four tasks for each worker even out the load.
    step = max(1, min(_DRAWS_PER_TASK, len(bodies) // (4 * pool.size)))
    starts = range(0, len(bodies), step)
    tasks = [partial(_solve_many, problem, bodies[start : start + step]) for start in starts]
    answers = chain(
        *pool.in_order(tasks, partial(progress, Msg("Solving {problem}", problem=problem.id)))
    )
    solved = dict(zip(inputs, answers, strict=True))
    cases = [Case(name, inputs[name], it) for name, it in solved.items() if isinstance(it, bytes)]
    _check_fixed_answers(jury, cases)
    if cases and jury.needs_answers and not any(content(case.answer).strip() for case in cases):
        raise silent_reference(problem.answers.reference)
    return generated(cases, {n: it for n, it in solved.items() if isinstance(it, JudgeError)})
