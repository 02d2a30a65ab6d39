"""Reads an ICPC package's test cases, each with the settings that it inherits."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from judge._files.yamlfile import Node, read_yaml
from judge._formats.icpc.config import CURRENT, LEGACY, Config, entries
from judge._formats.keys import Keys
from judge._model.errors import UsageError, located
from judge._model.problem import Case, Code, Command, InputTest, OutputTest, Problem, content
from judge._model.runs import Verdict
from judge._model.text import Msg

JUDGED = ("sample", "secret")
_WITH_VALID_INPUTS = (*JUDGED, "valid_output", "invalid_output")
Settings = Mapping[str, Node]
GROUP_FILES = ("testdata.yaml", "test_group.yaml")


def _arguments(node: Node) -> tuple[str, ...]:
    """Reads a list, or one line split at its spaces."""
    return tuple(node.value.split()) if isinstance(node.value, str) else node.texts()


def arguments_for(settings: Settings, role: str, program: Path | None) -> tuple[str, ...]:
    """Gives what a case passes to a validator whose `role` is "input" or "output"."""
    node = settings.get(f"{role}_validator_args") or settings.get(f"{role}_validator_flags")
    if node and isinstance(node.value, dict):
        names, keys = (program.name, program.stem) if program else (), Keys(node)
        if "name" in keys and set(keys) <= {"name", "flags"}:  # the legacy way to name one
            node = keys.get("flags") if not program or keys["name"].text() in names else None
        else:
            node = next((keys[name] for name in names if name in keys), None)
    return _arguments(node) if node else ()


@dataclass(frozen=True)
class PackageCase:
    """An input file beneath data/, with the settings of its groups and its own."""

    name: str
    input: Path
    settings: Settings

    def beside(self, suffix: str) -> Path:
        """Gives the path of another of the case's files."""
        return self.input.with_suffix(suffix)

    @property
    def program_arguments(self) -> tuple[str, ...]:
        """Returns the case's `args`, which the input validators are given too."""
        return _arguments(self.settings["args"]) if "args" in self.settings else ()

    @property
    def needs_more_than_stdin(self) -> bool:
        """Tells whether a solution is to be given arguments or files, which is unsupported."""
        return self.beside(".files").is_dir() or bool(self.program_arguments)

    def as_case(self, checker: Code | None) -> Case:
        """Makes the case to judge on, or refuses one that has no answer."""
        answer = self.beside(".ans")
        if not answer.is_file():
            raise UsageError(located(self.input, None, Msg("no .ans file is beside it")))
        program = checker.path if isinstance(checker, Command) else None
        return Case(self.name, self.input, answer, arguments_for(self.settings, "output", program))


def with_files(config: Config, inherited: Settings, *paths: Path) -> Settings:
    """Lays the settings of whichever of these files exist over the inherited ones."""
    for path in filter(Path.is_file, paths):
        inherited = {**inherited, **Keys(read_yaml(config.filled(path)))}
    return inherited


def group_settings(config: Config, group: str) -> Settings:
    """Reads the settings of a folder that is directly in data/."""
    folders = (config.folder / "data", config.folder / "data" / group)
    return with_files(config, {}, *(folder / name for folder in folders for name in GROUP_FILES))


def _walk(
    config: Config, folder: Path, settings: Settings, above: tuple[Path, ...]
) -> Iterator[PackageCase]:
    """Yields the cases beneath a folder. `above` holds its parents, to catch a loop of links."""
    real = folder.resolve()
    if real in above:
        raise UsageError(located(folder, None, Msg("this link leads back to itself")))
    for path in sorted(entries(folder), key=lambda each: each.name.removesuffix(".in")):
        if path.is_dir() and path.suffix != ".files":
            own = with_files(config, settings, *(path / name for name in GROUP_FILES))
            yield from _walk(config, path, own, (*above, real))
        elif path.suffix == ".in":
            if not path.is_file():
                raise UsageError(located(path, None, Msg("no such file")))
            files = () if config.version == LEGACY else (path.with_suffix(".yaml"),)
            name = path.relative_to(config.folder / "data").as_posix().removesuffix(".in")
            yield PackageCase(name, path, with_files(config, settings, *files))


def read_data(config: Config, *groups: str) -> Iterator[PackageCase]:
    """Yields the cases in some of the folders of data/, in the format's order."""
    for group in groups:
        yield from _walk(config, config.folder / "data" / group, group_settings(config, group), ())


def read_input_tests(problem: Problem) -> Iterator[InputTest]:
    """Yields every input beneath data/, with the validators as its settings call them."""
    config = Config(problem.manifest.parent)
    for case in read_data(config, *_WITH_VALID_INPUTS, "invalid_input", "invalid_inputs"):
        files = case.beside(".files")
        validators = tuple(
            replace(
                each,
                args=arguments_for(case.settings, "input", each.path) + case.program_arguments,
                case_files=files if files.is_dir() else None,
            )
            for each in problem.inputs.validators
            if isinstance(each, Command)
        )
        is_valid = not case.name.startswith("invalid_input")
        yield InputTest(case.name, case.input, validators, is_valid)


def read_output_tests(problem: Problem) -> Iterator[OutputTest]:
    """Yields the outputs whose verdict 2025-09 fixes: .out files, and the samples' answers."""
    config = Config(problem.manifest.parent)
    for case in read_data(config, *_WITH_VALID_INPUTS):
        has_output = case.beside(".out").is_file()
        # Any other answer file may hold hints for the checker in place of an output.
        is_shown = case.name.startswith("sample/") and not case.beside(".ans.statement").exists()
        if config.version == CURRENT and (has_output or is_shown):
            output = case.beside(".out" if has_output else ".ans")
            wanted = Verdict.WA if case.name.startswith("invalid") else Verdict.AC
            yield case.as_case(problem.arbiter), content(output), wanted
