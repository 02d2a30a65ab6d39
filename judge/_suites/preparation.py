"""Builds the programs of a problem that `doubts_inputs`, and sets aside those that do not work."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from judge._files.decoding import typed_data
from judge._files.folders import cache_folder
from judge._files.writing import write_file
from judge._jury.bounds import with_bounds
from judge._jury.checkers.comparison import compare
from judge._jury.checkers.flags import SEVERAL_ANSWERS, tolerances_in
from judge._jury.contents import fingerprint
from judge._jury.oracle import first_build, overflows
from judge._jury.programs import jury_program, output_of
from judge._model.errors import JudgeError, UsageError
from judge._model.problem import Case, Command, Problem, Trap, content, size_of
from judge._model.progress import Progress
from judge._model.text import Msg, clip
from judge._pool.choose import Workers
from judge._programs.languages.table import language_named
from judge._programs.libraries import missing_header
from judge._programs.toolchains import MissingToolchain, toolchain_for

_BY_WORDS = ("case_sensitive",)
_MOST_SAMPLES, _SAMPLE_BYTES, _SAMPLE_SECONDS = 6, 4096, 20
_FAULT_ALLOWED = Msg(
    "The reference has a fault, such as an index out of bounds, even on a sample that it gets "
    "right. Its answers count in spite of that fault."
)


@dataclass(frozen=True)
class _Survey:
    """What trying a problem's programs showed. It is cached as JSON."""

    unbuilt: dict[str, str]  # each program's name, with the compiler's first complaint
    unsound: dict[str, str]  # each reference's name, with the sample that it fails
    layout_varies: bool  # right outputs differ in their spaces and line breaks
    harmless: str | None  # a trap that the references meet even on a sample which they get right


def _generators(problem: Problem) -> dict[str, Command]:
    """Gives the generators that are programs, by family."""
    given = problem.inputs.generators if isinstance(problem.inputs.generators, Mapping) else {}
    return {name: each for name, each in given.items() if isinstance(each, Command)}


def _references(problem: Problem) -> list[Command]:
    """Lists the references."""
    return [each for each in problem.answers.references if isinstance(each, Command)]


def _missing_toolchain(command: Command) -> Msg | None:
    """Says what has to be installed to run a program, if anything."""
    try:
        toolchain_for(language_named(command.language or ""))
    except MissingToolchain as error:
        return error.message
    return None


def _build(command: Command) -> None:
    """Builds a program into the cache."""
    jury_program(command)


def _try_build(command: Command) -> str | None:
    """Builds a program, and gives the compiler's first complaint if that fails."""
    try:
        jury_program(command)
    except JudgeError as error:
        if command.is_accepted_program and isinstance(error, UsageError):
            return str(error.message)
        if "output" not in error.message.values:  # no fault of the source's
            raise
        lines = str(error.message.values["output"]).splitlines() or [""]
        library = missing_header("\n".join(lines))
        return clip(
            str(library or next((line for line in lines if "error" in line), lines[0])), 200
        )
    return None


def _try_to_build_reference(reference: Command) -> str | None:
    """Builds a reference as the oracle will first run it."""
    return _try_build(first_build(reference))


def seek_bounds(problem: Problem) -> None:
    """Builds the validator and learns the bounds, which the suite would otherwise wait for."""
    problem = problem.as_loaded or problem
    validators = [each for each in problem.inputs.validators if isinstance(each, Command)]
    with suppress(JudgeError):  # the suite meets it again, and reports it
        if not any(map(_try_build, (*validators, *_generators(problem).values()))):
            with_bounds(problem)


def _samples(problem: Problem) -> list[Case]:
    """Lists the first few short cases that the problem comes with."""
    files = [
        Case(each.name, each.source, each.answer)
        for each in problem.inputs.fixed
        if isinstance(each.source, Path)
    ]
    given = files or problem.inputs.cases or ()
    return [case for case in given if size_of(case.input) < _SAMPLE_BYTES][:_MOST_SAMPLES]


def _output_on_sample(reference: Command, data: bytes) -> bytes:
    """Gives what a reference prints. One that overflows may still be right."""
    try:
        return output_of(first_build(reference), data, seconds=_SAMPLE_SECONDS)
    except JudgeError:
        return output_of(reference, data, seconds=_SAMPLE_SECONDS)


def _try_references(problem: Problem, references: Sequence[Command]) -> tuple[dict[str, str], bool]:
    """Runs the references on the samples. Gives those that fail, and whether layouts vary."""
    unsound: dict[str, str] = {}
    layout_varies, args = False, problem.answers.checker_args
    loosely = args if problem.calls else (*_BY_WORDS, *tolerances_in(args))
    for sample in _samples(problem) if not problem.answers.checker else ():
        answer = typed_data(content(sample.answer)) if sample.answer else None
        for reference in references:
            try:
                output = _output_on_sample(reference, content(sample.input))
            except JudgeError:
                if reference.is_accepted_program:
                    unsound.setdefault(str(reference), sample.name)
                continue  # the suite leaves that input out, and says so
            answer = output if answer is None else answer
            if not compare(answer, output, loosely).reason:
                layout_varies |= bool(compare(answer, output, problem.answers.checker_args).reason)
            elif sample.answer and SEVERAL_ANSWERS not in args:
                unsound.setdefault(str(reference), sample.name)
    return unsound, layout_varies


def _without_trap(reference: Command, trap: str) -> Command:
    """Gives a reference whose answers count although it has one kind of fault."""
    return replace(reference, traps=tuple(each for each in reference.traps if each != trap))


def _harmless_trap(problem: Problem, references: Sequence[Command]) -> Trap | None:
    """Finds a trap that would leave no reference to believe, even on the site's own samples.

    The site accepted them with that fault, as with a read just outside a zeroed table.
    """
    samples = [content(each.input) for each in _samples(problem) if each.answer]

    def is_clean(reference: Command) -> bool:
        return not any(overflows(reference, data) for data in samples)

    if not references or any(map(is_clean, references)):
        return None
    first = references[0]
    return next((trap for trap in first.traps if is_clean(_without_trap(first, trap))), None)


def _survey(
    problem: Problem,
    programs: Sequence[Command],
    workers: Workers,
    progress: Progress,
    also: Sequence[Callable[[], object]],
) -> _Survey:
    """Builds the programs, and tries the references."""
    # The first of the others takes longest, and may wait for a generator.
    references = _references(problem)
    builds = [
        partial(_try_to_build_reference if each in references else _try_build, each)
        for each in programs
    ]
    tasks: list[Callable[[], object]] = [*also[:1], *builds, *also[1:]]
    first = len(also[:1])
    unbuilt = {}
    progress(Msg("Compiling"), 0, len(tasks))
    with Workers(workers.jobs).open(len(tasks)) as pool:
        for done, (position, said) in enumerate(pool.each(tasks), 1):
            if first <= position < first + len(programs) and said is not None:
                unbuilt[str(programs[position - first])] = str(said)
            progress(Msg("Compiling"), done, len(tasks))
    references = [each for each in references if str(each) not in unbuilt]
    unsound, layout_varies = _try_references(problem, references)
    sound = [each for each in references if str(each) not in unsound]
    return _Survey(unbuilt, unsound, layout_varies, _harmless_trap(problem, sound))


def _warnings(survey: _Survey) -> Iterator[Msg]:
    """Tells of each program that was set aside."""
    for name, said in survey.unbuilt.items():
        yield Msg("{name} is not used, since it does not compile: {said}", name=name, said=said)
    for name, case in survey.unsound.items():
        yield Msg("{name} is not used, since it fails {case}.", name=name, case=case)


def _without(problem: Problem, names: Sequence[str], warnings: Sequence[Msg]) -> Problem:
    """Gives the problem without some of its references, generators and fixed inputs."""
    if not names:
        return problem
    references = [each for each in _references(problem) if str(each) not in names]
    generators = {key: each for key, each in _generators(problem).items() if str(each) not in names}
    inputs = problem.inputs
    loaded = problem.as_loaded and _without(problem.as_loaded, names, ())
    problem = replace(problem.with_references(references), as_loaded=loaded)
    problem = problem.with_warnings(*warnings).with_inputs(
        generators=generators or None
        if isinstance(inputs.generators, Mapping)
        else inputs.generators,
        fixed=tuple(each for each in inputs.fixed if str(each.source) not in names),
    )
    has_suite = references and problem.can_generate
    return problem if has_suite or problem.inputs.cases else problem.with_only_fixed_cases()


def _compared_by_words(problem: Problem) -> Problem:
    """Stops counting spaces and line breaks, unless another way of comparing was chosen."""
    loaded = problem.as_loaded and _compared_by_words(problem.as_loaded)
    if not {"lines", "baekjoon"} & set(problem.answers.checker_args):
        return replace(problem, as_loaded=loaded)
    warning = Msg(
        "This problem's own right outputs differ in their spaces and line breaks, so those are "
        "not compared."
    )
    return replace(problem, warnings=(*problem.warnings, warning), as_loaded=loaded).with_answers(
        checker_args=(*_BY_WORDS, *tolerances_in(problem.answers.checker_args))
    )


def prepared(
    problem: Problem,
    workers: Workers,
    progress: Progress,
    also: Sequence[Callable[[], object]] = (),
) -> Problem:
    """Gives the problem with only the programs that work here, and warnings about the others.

    If they have to be built, the tasks in `also` are run beside them.
    """
    if not problem.provenance.doubts_inputs:
        return problem
    printed = [each.source for each in problem.inputs.fixed if isinstance(each.source, Command)]
    for command in (*_references(problem), *_generators(problem).values(), *printed):
        if missing := _missing_toolchain(command):
            warning = Msg("{name} is not used: {cause}", name=str(command), cause=missing)
            problem = _without(problem, [str(command)], [warning])
    programs = [*_generators(problem).values(), *_references(problem)]
    if isinstance(
        problem.answers.checker, Command
    ):  # nothing can be judged without it, so it may raise
        also = (*also, partial(_build, problem.answers.checker))
    toolchains = [toolchain_for(language_named(each.language or "")) for each in programs]
    key = sha256(ascii((fingerprint(problem), toolchains)).encode()).hexdigest()[:32]
    record = cache_folder("surveys") / key
    try:
        survey = _Survey(**json.loads(record.read_bytes()))
    except (OSError, ValueError, TypeError):
        survey = _survey(problem, programs, workers, progress, also)
        with suppress(JudgeError):
            write_file(record, json.dumps(asdict(survey)).encode())
    problem = _without(problem, [*survey.unbuilt, *survey.unsound], list(_warnings(survey)))
    if trap := survey.harmless:
        references = [_without_trap(each, trap) for each in _references(problem)]
        problem = problem.with_own_references(references).with_warnings(_FAULT_ALLOWED)
    return _compared_by_words(problem) if survey.layout_varies else problem
