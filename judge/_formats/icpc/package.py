"""Reads an ICPC/Kattis problem package, legacy or 2025-09. docs/packages.md says how much of it."""

from collections.abc import Iterator
from pathlib import Path

from judge._files.yamlfile import Node
from judge._formats.icpc import data
from judge._formats.icpc.config import (
    CURRENT,
    INPUT_VALIDATORS,
    LEGACY,
    Config,
    entries,
    has_script,
)
from judge._formats.icpc.python_version import is_python_2
from judge._formats.icpc.rules import defects_of, ignored_files
from judge._formats.icpc.scoring import read_scoring
from judge._jury.checkers.flags import parse_flags
from judge._model.errors import UsageError, located
from judge._model.problem import (
    Answers,
    Case,
    Command,
    Inputs,
    Interaction,
    Package,
    Problem,
    Streams,
)
from judge._model.runs import Limits
from judge._model.text import Msg
from judge._programs.languages.table import language_of

_FALLBACK_SECONDS = 10  # until a limit has been derived, and where none can be
_MEMORY_MB, _OUTPUT_MB, _CHECKER_SECONDS = 2048, 8, 30
_COMPILER_SECONDS = 60
_UNSUPPORTED_FOLDERS = {
    "include": Msg("Unsupported: include/. Submissions are built without those files."),
    "graders": Msg("Unsupported: graders/. A submission must pass every case."),
    "static_validator": Msg("Unsupported: static_validator/. It is not run."),
    "answer_validators": Msg("Unsupported: answer_validators/. They are not run."),
}


def foreign_language(program: Path) -> str | None:
    """Names what a file or folder is written in, if that is nothing which the judge can run."""
    if has_script(program):
        return None
    files = [path for path in entries(program) or [program] if path.is_file()]
    sources = [path for path in files if language_of(path.name)]
    if not sources:
        return next((path.suffix for path in files if path.suffix), "?")
    if any(is_python_2(path.read_bytes()) for path in sources if path.suffix == ".py"):
        return "Python 2"
    return None


def _programs(folder: Path) -> list[Path]:
    """Lists the programs in a folder of validators, less their headers and notes."""
    paths = (path for path in entries(folder) if path.name != "README")
    return [path for path in paths if path.suffix not in (".h", ".hpp", ".md", ".txt")]


def _checker(config: Config) -> tuple[Command | None, list[Msg]]:
    """Finds the output validator, if one is to be used. Warns of one that is not."""
    folder = config.folder
    inside = _programs(folder / "output_validator")
    found = [folder / "output_validator"] if inside else _programs(folder / "output_validators")
    if len(inside) == 1 and inside[0].is_dir():  # drafts of 2025-09 put it one folder further down
        found = inside
    is_declared = bool(config.traits & {"custom", "interactive"})
    if not found:
        if is_declared:
            raise UsageError(located(folder, None, Msg("its output validator is missing")))
        return None, []
    if config.version == LEGACY and not is_declared:
        unused = Msg("The output validator is not used: problem.yaml lacks 'validation: custom'.")
        return None, [unused]
    if len(found) > 1:
        raise UsageError(located(folder, None, Msg("unsupported: more than one output validator")))
    if language := foreign_language(found[0]):
        cause = Msg("unsupported: an output validator in {language}", language=language)
        raise UsageError(located(found[0], None, cause))
    seconds = config.seconds("validation_time", default=_CHECKER_SECONDS)
    # The package's figure is the least that the validator may count on.
    memory_mb = max(config.megabytes("validation_memory"), _MEMORY_MB)
    return Command(config.filled(found[0]), (), "icpc", seconds, memory_mb=memory_mb), []


def _validators(config: Config) -> tuple[list[Command], list[Msg]]:
    """Finds the input validators, and warns of each that cannot be run."""
    secret = data.group_settings(config, "secret")
    validators, warnings = [], []
    for path in (path for name in INPUT_VALIDATORS for path in _programs(config.folder / name)):
        if language := foreign_language(path):
            warning = Msg(
                "Unsupported: the input validator {name} ({language}). It is not run.",
                name=path.name,
                language=language,
            )
            warnings.append(warning)
        else:
            args = data.arguments_for(secret, "input", path)
            validators.append(Command(config.filled(path), args, "icpc", among_own_files=True))
    return validators, warnings


def _unsupported(config: Config, cases: list[data.PackageCase]) -> Iterator[Msg]:
    """Yields a warning for each feature that the package uses and the judge lacks."""
    yield from (say for name, say in _UNSUPPORTED_FOLDERS.items() if entries(config.folder / name))
    if "languages" in config.keys and config.keys["languages"].texts() != ("all",):
        yield Msg("Unsupported: 'languages'. Every language is allowed.")
    if "code" in config.limits:
        yield Msg("Unsupported: the limit on the size of source code.")
    compile_seconds = config.seconds("compilation_time")
    compile_mb = config.megabytes("compilation_memory")
    if compile_seconds > _COMPILER_SECONDS or compile_mb > _MEMORY_MB:
        yield Msg(
            "Unsupported: more than {seconds} s or {mb} MB for a compiler.",
            seconds=_COMPILER_SECONDS,
            mb=_MEMORY_MB,
        )
    if left_out := [case.name for case in cases if case.needs_more_than_stdin]:
        yield Msg(
            "Unsupported: 'args' and .files. {count:case|cases} not judged: {names}.",
            count=len(left_out),
            names=left_out[:5],
        )


def _check_flags(config: Config, flags: tuple[str, ...], case: Case) -> None:
    """Refuses a case whose flags the default comparison does not know."""
    try:
        parse_flags(flags + case.checker_args)
    except ValueError as error:
        raise UsageError(located(config.folder / "data" / case.name, None, error.args[0])) from None


def read_package(folder: Path, manifest: Node | None) -> Problem:
    """Reads a package, with a warning for each part of it that is wrong or is not supported."""
    config = Config(folder, manifest)
    # A verdict on either type would mean nothing, so a warning is not enough.
    if refused := config.traits & {"multi-pass", "submit-answer"}:
        cause = Msg("unsupported: {kind} problems", kind=min(refused))
        raise UsageError(located(folder, None, cause))
    config.refuse_outside_links()
    checker, unused = _checker(config)
    is_interactive = "interactive" in config.traits
    validators, not_run = _validators(config)
    found = list(data.read_data(config, *data.JUDGED))
    cases = tuple(case.as_case(checker) for case in found if not case.needs_more_than_stdin)
    flags = tuple(" ".join(config.keys["validator_flags"].texts()).split())
    if not checker:
        for case in cases:
            _check_flags(config, flags, case)
    scored = read_scoring(config, [case.name for case in cases], len(cases) == len(found))
    defects = (*defects_of(config, found), *scored.defects)
    notices = (*ignored_files(folder), *scored.warnings, *_unsupported(config, found))
    return Problem(
        id=folder.name,
        folder=folder,
        root=folder,
        title=config.title,
        limits=Limits(
            config.time_limit or _FALLBACK_SECONDS,
            config.megabytes("memory", _MEMORY_MB),
            output_mb=config.megabytes("output", _OUTPUT_MB),
            errors_are_output=config.version == CURRENT,
        ),
        timing=config.timing,
        protocol=Interaction(checker) if checker and is_interactive else Streams(),
        scoring=scored.scoring,
        warnings=(*defects, *unused, *not_run, *notices),
        inputs=Inputs(validators=tuple(validators), cases=cases, cases_are_exact=True),
        answers=Answers(checker=None if is_interactive else checker, checker_args=flags),
        package=Package(
            format=config.version,
            defects=defects,
            strict_solutions=True,
            labels_cover_all_cases=config.version == CURRENT,
            read_input_tests=data.read_input_tests,
            read_output_tests=data.read_output_tests,
        ),
    )
