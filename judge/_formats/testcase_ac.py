"""Reads a problem in the layout of testcase.ac, whose FORMAT.en.md is the specification."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from judge._files.yamlfile import Node, read_yaml
from judge._formats.folder import list_cases, natural_order
from judge._formats.keys import MOST_MB, SECONDS, Keys
from judge._formats.sites import site_named
from judge._model.problem import (
    DEFAULT_LIMITS,
    Answers,
    Case,
    Command,
    FixedInput,
    Inputs,
    Package,
    Problem,
    Provenance,
    Site,
    Trap,
)
from judge._model.runs import Clock, Limits
from judge._model.text import Msg
from judge._programs.languages.table import language_of

METADATA = "metadata.yaml"
NO_REFERENCE = Msg(
    "This problem has no reference, so only cases with saved answers can be judged. A repository "
    "of accepted programs would supply one: judge collection add URL"
)
_PROGRAMS = ("correct", "rejected", "generator", "singlegen")
_HEADER_PLACES = ("third_party/testlib/testlib.h", "testlib.h")
_VALIDATOR_SECONDS = 5  # some solve the problem by brute force, which a large input defeats
_MOST_LEVELS = 8  # between a problem and the top of its collection
# Each of the format's tags, with our language and its flags.
_TAGS: dict[str, tuple[str, tuple[str, ...]]] = {
    "cpp23": ("cpp", ("-std=gnu++2b",)),
    "cpp20": ("cpp", ("-std=gnu++20",)),
    "cpp17": ("cpp", ("-std=gnu++17",)),
    "cpp14": ("cpp", ("-std=gnu++14",)),
    "c11": ("c", ("-std=gnu11",)),
    "c99": ("c", ("-std=gnu99",)),
    "python3": ("python", ()),
    "pypy3": ("pypy", ()),
    "java": ("java", ()),
    "nodejs": ("javascript", ()),
    "golang": ("go", ()),
    "kotlin": ("kotlin", ()),
    "rust2021": ("rust", ()),
}
# Most of the time to build one of these goes on the parts of testlib.h that it does not use, and
# -O0 would keep them. A generator's output is small, but the others may read megabytes.
_QUICK_TO_BUILD, _QUICK_TO_RUN = ("-Og", "-fwhole-program"), ("-O1", "-fwhole-program")


# Fitted to the times that Baekjoon reported for accepted programs; see docs/figures.md.
_SYSTEM_CALL_MS = 0.03  # which a flush makes, and in CPython each input() too
_COMPILED = Clock(factor=1.3, write_ms=_SYSTEM_CALL_MS, counts_arrays=True)
_BAEKJOON_CLOCKS = {
    "c": _COMPILED,
    "cpp": _COMPILED,
    "java": Clock(factor=1, write_ms=0.003),
    "python": Clock(factor=1, write_ms=_SYSTEM_CALL_MS, input_ms=_SYSTEM_CALL_MS),
    "pypy": Clock(factor=1, write_ms=_SYSTEM_CALL_MS),
}


def _is_fixed_input(name: str) -> bool:
    """Says whether a file is a fixed input, by its name."""
    if name.startswith((".", *_PROGRAMS)) or ".out" in name or name.endswith(("~", ".ans")):
        return False
    return name.startswith("testcase") or ".in" in name


@cache
def _testlib_above(folder: Path) -> Path | None:
    """Finds the collection's own testlib.h."""
    tops = [folder, *folder.parents][:_MOST_LEVELS]
    places = (top / place for top in tops for place in _HEADER_PLACES)
    return next(filter(os.path.isfile, places), None)


@cache
def _is_kind_of_problem(folder: Path) -> bool:
    """Says whether a folder is one such as testcase/boj, which holds all of one site's problems."""
    is_marked = os.path.exists(folder / "type_metadata.yaml")
    return is_marked or folder.parent.name == "testcase" or folder.name == "boj"


def _names_of(folder: Path) -> tuple[str, ...]:
    """Gives the id of the problem in a folder, such as boj-1000, and then its aliases."""
    for top in list(folder.parents)[:_MOST_LEVELS]:
        if _is_kind_of_problem(top):
            parts = folder.relative_to(top.parent).parts
            return "-".join(parts), *(parts[1:] if len(parts) == 2 else ()), "/".join(parts)
    return (folder.name,)


def _site_of(names: tuple[str, ...]) -> Site:
    """Gives Baekjoon's rules, which the format follows. Only its own problems have allowances."""
    kind, is_listed, _ = names[-1].partition("/")
    site = site_named("baekjoon")
    if kind == "boj":
        return replace(site, clocks=_BAEKJOON_CLOCKS)
    return replace(site, allowances={}) if is_listed else site


class _Folder:
    """Sorts the files of one problem by their roles, and notes what cannot be used."""

    def __init__(self, folder: Path, keys: Keys) -> None:
        self._folder, self._tags = folder, Keys(keys["codes"])
        self._names = sorted(name for name in os.listdir(folder) if (folder / name).is_file())
        self._testlib = _testlib_above(folder.parent)
        self.unsupported: list[str] = []

    def _command(self, name: str, speed: tuple[str, ...]) -> Command | None:
        """Describes one program, or notes that its language is not supported."""
        path, known = self._folder / name, language_of(name)
        tag = self._tags.text(name)
        language, flags = _TAGS.get(tag, (known.id if known and not tag else "", ()))
        if not language:
            self.unsupported.append(name)
            return None
        command = Command(path, language=language, takes_size=False)
        if language == "cpp" and speed:
            flags += (*speed, "-I.")
        return replace(command, flag_sets=(flags,))

    def _named(self, start: str) -> Iterator[str]:
        """Yields the names of the sources that start so."""
        for name in self._names:
            if name.startswith(start) and not name.endswith((".out", ".h", ".hpp", ".txt", "~")):
                yield name

    def programs(self, start: str, speed: tuple[str, ...] = _QUICK_TO_RUN) -> list[Command]:
        """Lists the programs of one role, which are built with testlib.h."""
        commands = filter(None, (self._command(name, speed) for name in self._named(start)))
        headers = (self._testlib,) if self._testlib else ()
        return [
            replace(each, headers=headers if each.language == "cpp" else ()) for each in commands
        ]

    def solutions(self, start: str) -> list[Command]:
        """Lists the right or the wrong solutions, which are built as submissions are."""
        commands = filter(None, (self._command(name, ()) for name in self._named(start)))
        # C++23 is the format's default, but most programs need only C++17, which builds sooner.
        site = replace(site_named("baekjoon"), newest_cpp=None)
        return [replace(each, site=site, traps=tuple(Trap)) for each in commands]

    def _answer(self, name: str) -> Path | None:
        """Gives the path of an answer file, if the problem has it."""
        return self._folder / name if name in self._names else None

    def fixed(self) -> Iterator[FixedInput]:
        """Yields the samples, the other fixed inputs, and those that programs print."""
        names = sorted(filter(_is_fixed_input, self._names), key=natural_order)
        stems = [name.removesuffix(".txt").removesuffix(".in") for name in names]
        found = []
        for name, stem in zip(names, stems, strict=True):
            group = "sample" if name.startswith("sample") else "fixed"
            answer = self._answer(name.replace(".in", ".out", 1)) if ".in" in name else None
            case = f"{group}/{stem if stems.count(stem) == 1 else name}"
            found.append(FixedInput(case, self._folder / name, answer))
        yield from sorted(found, key=lambda each: not each.name.startswith("sample/"))
        for command in self.programs("singlegen"):
            yield FixedInput(f"fixed/{command}", command, self._answer(f"{command}.out"))

    def lacks_testlib(self) -> bool:
        """Says whether a program includes testlib.h, and the collection does not have it."""
        if self._testlib or "testlib.h" in self._names:
            return False
        sources = (self._folder / name for name in self._names if name.endswith(".cpp"))
        return any(b"testlib.h" in path.read_bytes() for path in sources)


def _limits(keys: Keys) -> Limits:
    """Reads the limits. A limit of 0 stands for one that is not known."""
    milliseconds = keys.number("timeLimitMs", 0, SECONDS[1] * 1000, default=0)
    memory_mb = keys.integer("memoryLimitMb", 0, MOST_MB, default=0)
    return Limits(
        milliseconds / 1000 or DEFAULT_LIMITS.seconds, memory_mb or DEFAULT_LIMITS.memory_mb
    )


def _gaps(problem: Problem, keys: Keys, files: _Folder) -> Iterator[Msg]:
    """Tells of whatever the problem lacks."""
    if files.unsupported:
        yield Msg("Not used, as their language is not supported: {files}.", files=files.unsupported)
    if files.lacks_testlib():
        yield Msg("testlib.h was not found. It belongs in third_party/testlib/ of the collection.")
    if not keys.number("timeLimitMs", 0, SECONDS[1] * 1000, default=0):
        yield Msg(
            "No time limit is given, so {seconds:g} s is used.", seconds=problem.limits.seconds
        )
    if "isSpecialJudge" in keys and keys["isSpecialJudge"].flag() and not problem.answers.checker:
        yield Msg(
            "This problem has several right answers but no checker, so a WA here may be a right "
            "answer. Give --checker or --tolerance."
        )
    if "outputOnly" in keys and keys["outputOnly"].flag():
        return
    if not problem.answers.reference:
        yield NO_REFERENCE
    if not problem.inputs.generators:
        yield Msg("This problem has no generator, so little is tested.")
    if not problem.inputs.validators:
        yield Msg("This problem has no validator, so no input is made up to reach its bounds.")


def detect(folder: Path, manifest: Node | None) -> bool:
    """Takes a folder with the format's metadata, or with a reference and its companions."""
    if manifest or not os.access(folder, os.R_OK):
        return False
    names = os.listdir(folder)
    if METADATA in names:
        with (folder / METADATA).open("rb") as file:
            if any(line.startswith((b"timeLimitMs:", b"externalLink:")) for line in file):
                return True
    sources = [name for name in names if language_of(name)]
    if not any(name.startswith("correct") for name in sources):
        return False
    if METADATA in names:
        return True
    if not any(name.startswith(("generator", "validator.cpp")) for name in sources):
        return False
    # A folder whose cases are kept in some other way is somebody's own.
    inputs = (case.input for case in list_cases(folder).cases)
    return all(isinstance(each, Path) and _is_fixed_input(each.name) for each in inputs)


def load(folder: Path, manifest: Node | None) -> Problem:
    """Reads the problem."""
    folder = Path(os.path.abspath(folder))  # a link names the problem that it is listed as
    path = folder / METADATA
    keys = Keys(read_yaml(path) if path.exists() else Node(path, 1, None))
    name, *aliases = _names_of(folder)
    files, site = _Folder(folder, keys), _site_of((name, *aliases))
    references, checkers = files.solutions("correct"), files.programs("checker.cpp")
    validators = files.programs("validator.cpp")
    generators = files.programs("generator", _QUICK_TO_BUILD)
    stems = [each.path.stem for each in generators]
    families = {
        stem if stems.count(stem) == 1 else str(each): each
        for stem, each in zip(stems, generators, strict=True)
    }
    problem = Problem(
        id=name,
        folder=folder,
        aliases=tuple(aliases),
        title=keys.text("title"),
        limits=_limits(keys),
        site=site,
        answers=Answers(
            reference=references[0] if references else None,
            other_references=tuple(references[1:]),
            checker=replace(checkers[0], gets_trimmed_outputs=True) if checkers else None,
            checker_args=() if checkers else site.compare,
        ),
        package=Package(rejected=tuple(files.solutions("rejected"))),
        inputs=Inputs(
            generators=families or None,
            validators=tuple(replace(each, seconds=_VALIDATOR_SECONDS) for each in validators),
            fixed=tuple(files.fixed()),
        ),
        provenance=Provenance(doubts_inputs=True, is_read_only=True),
    )
    solutions = [each for each in files.unsupported if each.startswith(("correct", "rejected"))]
    problem = replace(
        problem,
        warnings=tuple(_gaps(problem, keys, files)),
        package=replace(problem.package, unsupported_solutions=tuple(solutions)),
    ).with_inputs(seeks_bounds=bool(references and problem.inputs.validators))
    if "outputOnly" in keys and keys["outputOnly"].flag():
        return problem.with_inputs(cases=(Case("empty", b"", None),))
    return problem if references and problem.can_generate else problem.with_only_fixed_cases()
