"""Defines what a problem is, whichever format it was loaded from."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import Any

from judge._model.data import Data, LongData
from judge._model.groups import Group, group_of
from judge._model.runs import Clock, Limits, Verdict
from judge._model.subtasks import Scoring
from judge._model.text import Msg

DEFAULT_LIMITS = Limits(seconds=2, memory_mb=512)


@dataclass(frozen=True)
class Function:
    """A Python object, named by `module:attribute` relative to the problem's root."""

    module: str
    attribute: str
    line: int | None = None  # of problem.yaml

    def __str__(self) -> str:
        return f"{self.module}:{self.attribute}"


class Shape(StrEnum):
    """What a statement shows a value to be, for a function that declares no types."""

    SINGLE = "single"
    LIST = "list"
    LINKED_LIST = "ListNode"
    TREE = "TreeNode"


@dataclass(frozen=True)
class Calls:
    """The protocol in which a function is called. An input is its arguments, a JSON value a line.

    The answer is the JSON of what it returns, or of its first argument if it returns nothing.
    """

    parameters: tuple[str, ...]
    shapes: tuple[Shape, ...]  # of the parameters
    result: Shape
    has_implicit_imports: bool = False  # the usual libraries are there unasked, as on LeetCode
    may_work_in_place: bool = False  # by the statement, for a function that declares no result


class Trap(StrEnum):
    """A fault at which a C or C++ reference can be built to stop."""

    OVERFLOW = "overflow"
    INDEX = "index"
    MISREADING = "misreading"  # cin met a word that is not of the type that it wanted


@dataclass(frozen=True)
class Command:
    """A program in any language: a file, or a folder of files."""

    path: Path
    args: tuple[str, ...] = ()
    dialect: str = "testlib"  # or "icpc": how a validator or checker is called and answers
    seconds: float | None = None  # for a checker or a validator, in place of the usual limit
    seeded: bool = False  # a generator whose clock and random numbers are made to follow its seed
    memory_mb: int | None = None  # for a checker, in place of the usual limit
    among_own_files: bool = False  # a validator that runs in a copy of its folder
    case_files: Path | None = None  # a folder whose files are added to that copy
    # The folders that it may read, besides what a submission may. None if it has all one's rights.
    confined_to: tuple[str, ...] | None = None
    language: str | None = None  # in place of the one that its name suggests
    flag_sets: tuple[tuple[str, ...], ...] = ()  # for its compiler; each is tried until one builds
    headers: tuple[Path, ...] = ()  # that it is built with, from outside its own folder
    site: "Site | None" = field(default=None, hash=False)  # it is built as a submission to this
    gets_trimmed_outputs: bool = False  # a checker that is shown no spaces at the ends of lines
    takes_size: bool = True  # a generator that is given SIZE after SEED
    calls: Calls | None = None  # it is a function, to be called so
    nickname: str = ""  # of somebody's accepted solution, such as friend:Solution.py
    traps: tuple[Trap, ...] = (Trap.OVERFLOW, Trap.INDEX)  # that spoil a reference's answer
    epilogue: bytes = b""  # code that is added to the end of its source

    def __str__(self) -> str:
        return self.nickname or self.path.name

    @property
    def is_accepted_program(self) -> bool:
        """Says whether it is from a repository of solutions, and not one of the problem's own."""
        return bool(self.nickname)

    @property
    def is_confined(self) -> bool:
        """Says whether it is kept from the user's files, as a submission is."""
        return self.confined_to is not None


Code = Function | Command


@dataclass(frozen=True)
class InputDescription:
    """The text of an input description, which is parsed when it is first used."""

    text: str
    path: Path | None = None  # None if the judge guessed it
    doubts: tuple[Msg, ...] = ()  # why one that was read from a statement is only a guess

    @property
    def is_guess(self) -> bool:
        """Says whether the judge drafted it, in which case it cannot say what is valid."""
        return self.path is None

    def where(self, *constraints: str) -> "InputDescription":
        """Gives the description with further constraints."""
        rows = self.text.split("\n")
        has_any = any(line.partition("#")[0].strip(": \t") == "where" for line in rows)
        lines = (self.text, *(() if has_any else ("where",)), *constraints, "")
        return replace(self, text="\n".join(lines))


@dataclass(frozen=True)
class Constraints:
    """What the inputs of one group must obey, besides the rules of the whole problem."""

    group: str
    validators: tuple[Code, ...] = ()
    description: InputDescription | None = None  # its inputs are made and shrunk from this
    stands_alone: bool = False  # its validators are in place of the problem's


@dataclass(frozen=True)
class Allowance:
    """What a site adds to the limits for a slower language."""

    time_factor: float = 1
    extra_seconds: float = 0
    memory_factor: float = 1
    extra_mb: int = 0

    def apply(self, limits: Limits) -> Limits:
        """Gives the limits with this allowance added."""
        return replace(
            limits,
            seconds=limits.seconds * self.time_factor + self.extra_seconds,
            memory_mb=int(limits.memory_mb * self.memory_factor) + self.extra_mb,
        )


@dataclass(frozen=True)
class Site:
    """The rules of the site that a problem comes from. Mappings are by language."""

    name: str = ""
    java_class: str | None = None
    flags: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    allowances: Mapping[str, Allowance] = field(default_factory=dict)
    refuses: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # name to pattern
    compare: tuple[str, ...] = ()  # flags for the comparison of a problem that gives none
    newest_cpp: int | None = None  # the newest C++ standard that it offers, such as 23
    clocks: Mapping[str, Clock] = field(default_factory=dict)  # for the standard machine
    files: tuple[str, ...] = ()  # that programs use there in place of standard input and output


@dataclass(frozen=True)
class Timing:
    """How a time limit relates to the times of the problem's labelled solutions."""

    is_derived: bool = False  # no limit is stated, so it is measured from them
    multiplier: float = 1  # the limit, over the slowest solution that must keep to it
    margin: float = 1  # the fastest solution that must exceed the limit, over the limit
    resolution: float = 1  # a derived limit is a multiple of this
    is_binding: bool = False  # it is an error to break the multiplier or the margin


@dataclass(frozen=True)
class Batch:
    """An input is a count and then that many boards, and each board has one line of answer."""

    split: Function | None  # None if the input description does it
    size: int = 50
    label: str = ""  # starts each answer line; {} is the board's number
    cost: Function | None = None  # the share of a fair file that a board uses up


@dataclass(frozen=True)
class Case:
    """One input with its answer, each either in memory or in a file."""

    name: str
    input: Path | bytes
    answer: Path | bytes | None
    checker_args: tuple[str, ...] = ()
    saved_answer: Path | bytes | None = None  # the answer file itself, where cleaning changed it
    doubts: tuple[Msg, ...] = ()  # why a failure on this case may not be the program's fault

    @property
    def group(self) -> str:
        """Names the innermost group that the case is in."""
        return group_of(self.name)


@dataclass(frozen=True)
class FixedInput:
    """An input that every suite of a problem holds: a file, or what a program always prints."""

    name: str  # of its case
    source: Path | Command
    answer: Path | None = None
    written_as: tuple[str, ...] = ()  # if its program writes files: the names that it may have


class Trust(IntEnum):
    """What a problem's code may do. Python functions run inside the judge, and so unconfined."""

    PROGRAMS = 0  # its programs run confined, and it may have no functions
    FUNCTIONS = 1  # its programs run confined, and its functions run
    ALL = 2  # nothing of it is confined


@dataclass(frozen=True)
class Origin:
    """The collection that a problem was found in."""

    name: str
    folder: Path
    commit: str | None


def content(data: Path | bytes | None) -> bytes:
    """Gives the bytes of a case's input or answer."""
    return data.read_bytes() if isinstance(data, Path) else data or b""


def opened(data: Path | bytes | None) -> Data:
    """Gives a case's input or answer without reading it."""
    return LongData(os.open(data, os.O_RDONLY)) if isinstance(data, Path) else data or b""


@dataclass(frozen=True)
class InputTest:
    """An input that a problem's validators must accept, or must refuse."""

    name: str
    input: Path
    validators: tuple[Code, ...]  # with this input's own arguments
    is_valid: bool


# A case, an output for it, and the verdict that the checker must give.
OutputTest = tuple[Case, bytes, Verdict]


@dataclass(frozen=True)
class Streams:
    """The usual protocol: a program reads standard input, and prints its answer."""


@dataclass(frozen=True)
class Interaction:
    """The protocol in which a program talks to an interactor, which alone sees the input."""

    interactor: Command


Protocol = Streams | Interaction | Calls


@dataclass(frozen=True)
class Inputs:
    """Where a problem's inputs come from, which of them are valid, and how one is shrunk."""

    generators: Code | Mapping[str, Code] | None = None
    validators: tuple[Code, ...] = ()
    description: InputDescription | None = None
    seeks_bounds: bool = False  # its description is to be found by asking its validator
    constraints: tuple[Constraints, ...] = ()  # of its groups; `within` puts them in force
    narrowed_to: str | None = None  # the group whose constraints are in force
    wider_descriptions: tuple[InputDescription, ...] = ()  # that a group's took the place of
    fixed: tuple[FixedInput, ...] = ()
    groups: tuple[Group, ...] = ()
    has_default_groups: bool = False  # those that it would have with no `groups` come first
    cases: tuple[Case, ...] | None = None  # ready-made; None if the suite is built from `groups`
    cases_are_exact: bool = False  # its cases and output limit stand as given, and are not shrunk
    batch: Batch | None = None
    shrinker: Function | None = None
    shrink_key: Function | None = None  # orders inputs of the same length


@dataclass(frozen=True)
class Answers:
    """What gives a problem's answers, and what compares an output with one."""

    reference: Code | None = None
    other_references: tuple[Command, ...] = ()
    checker: Code | None = None  # after an interaction, it judges the interactor's output file
    checker_args: tuple[str, ...] = ()

    @property
    def references(self) -> list[Code]:
        """Lists every reference, with the one that gives the answers first."""
        return [each for each in (self.reference, *self.other_references) if each]


@dataclass(frozen=True)
class Provenance:
    """Where a problem came from, and so how far it is trusted."""

    origin: Origin | None = None
    trust: Trust = Trust.FUNCTIONS
    is_read_only: bool = False  # nothing is written in its folder
    # Its code is little tested, so an input counts only if every reference passes it in time.
    doubts_inputs: bool = False


@dataclass(frozen=True)
class Teaching:
    """What a problem knows that helps to explain a failure."""

    explainer: Function | None = None
    replayer: Function | None = None  # draws the moves that a program printed
    mistakes: Function | None = None
    siblings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Package:
    """What a problem's format has for `judge verify` and `judge export`."""

    format: str | None = None  # an ICPC version; test the fields for what it implies
    other_files: tuple[Path, ...] = ()  # that it is made of, such as a manifest of another format
    defects: tuple[Msg, ...] = ()  # those of the warnings that its format calls errors
    rejected: tuple[Command, ...] = ()  # solutions that its cases must not accept
    unsupported_solutions: tuple[str, ...] = ()  # the names of those in no known language
    strict_solutions: bool = False  # its labelled solutions are judged with nothing adapted
    labels_cover_all_cases: bool = False  # or else a label speaks of the first failure only
    # Its own tests of its validators and its checker.
    read_input_tests: Callable[["Problem"], Iterable[InputTest]] | None = None
    read_output_tests: Callable[["Problem"], Iterable[OutputTest]] | None = None
    # For a format that lists its labelled solutions. It gives `Solution`s, of _formats/icpc/labels.
    read_solutions: Callable[["Problem"], Iterable[Any]] | None = None
    # For a format with statements of its own. It gives the files that `judge export` writes.
    read_statement: Callable[["Problem"], Mapping[str, bytes]] | None = None


@dataclass(frozen=True)
class Problem:
    """Everything that the engine knows of a problem. A loader fills in what its format has."""

    id: str
    folder: Path | None = None
    root: Path | None = None  # where its Python modules are imported from
    title: str = ""
    aliases: tuple[str, ...] = ()
    limits: Limits = DEFAULT_LIMITS
    timing: Timing = Timing()
    site: Site = field(default_factory=Site)
    scoring: Scoring | None = None  # None if it has no subtasks
    protocol: Protocol = Streams()
    inputs: Inputs = Inputs()
    answers: Answers = Answers()
    provenance: Provenance = Provenance()
    teaching: Teaching = Teaching()
    package: Package = Package()
    warnings: tuple[Msg, ...] = ()  # what loading found to be unsupported or amiss
    as_loaded: "Problem | None" = None  # before flags changed it; its suite is built from this

    def with_inputs(self, **changes: Any) -> "Problem":
        """Gives the problem with some fields of its `inputs` changed."""
        return replace(self, inputs=replace(self.inputs, **changes))

    def with_answers(self, **changes: Any) -> "Problem":
        """Gives the problem with some fields of its `answers` changed."""
        return replace(self, answers=replace(self.answers, **changes))

    def with_references(self, references: Sequence[Any]) -> "Problem":
        """Gives the problem with these references, of which the first gives the answers."""
        first = references[0] if references else None
        return self.with_answers(reference=first, other_references=tuple(references[1:]))

    def with_own_references(self, references: Sequence[Any]) -> "Problem":
        """Gives the problem with these references, from which its suite is built too."""
        loaded = self.as_loaded and self.as_loaded.with_own_references(references)
        return replace(self, as_loaded=loaded).with_references(references)

    def with_provenance(self, **changes: Any) -> "Problem":
        """Gives the problem with some fields of its `provenance` changed."""
        return replace(self, provenance=replace(self.provenance, **changes))

    def with_warnings(self, *warnings: Msg) -> "Problem":
        """Gives the problem with further warnings."""
        return replace(self, warnings=(*self.warnings, *warnings))

    def only_described(self, *constraints: str) -> "Problem":
        """Gives the problem with its description, further constrained, as its only generator."""
        assert self.inputs.description
        description = self.inputs.description.where(*constraints)
        return self.with_inputs(description=description, generators=None, groups=())

    @property
    def interactor(self) -> Command | None:
        """Gives the program that a submission talks to, if the problem is interactive."""
        return self.protocol.interactor if isinstance(self.protocol, Interaction) else None

    @property
    def calls(self) -> Calls | None:
        """Gives the way that a submission's function is called, if the problem asks for one."""
        return self.protocol if isinstance(self.protocol, Calls) else None

    @property
    def arbiter(self) -> Code | None:
        """Gives the code that rules on a submission, or None if its output is only compared."""
        return self.interactor or self.answers.checker

    def within(self, name: str) -> "Problem":
        """Gives the problem with the constraints of a group, or of a case's groups, in force."""
        problem = self
        for each in self.inputs.constraints:
            if f"{name}/".startswith(f"{each.group}/"):
                problem = problem._narrowed(each)
        return problem

    def _narrowed(self, constraints: Constraints) -> "Problem":
        """Gives the problem with one group's constraints in force, and no longer in its list."""
        own, wider = self.inputs.description, self.inputs.wider_descriptions
        if constraints.description and own and not own.is_guess:
            wider = (*wider, own)
        kept = () if constraints.stands_alone else self.inputs.validators
        return self.with_inputs(
            validators=(*kept, *constraints.validators),
            description=constraints.description or own,
            wider_descriptions=wider,
            constraints=tuple(each for each in self.inputs.constraints if each is not constraints),
            narrowed_to=constraints.group,
        )

    def with_only_fixed_cases(self) -> "Problem":
        """Gives the problem with its fixed files as ready-made cases, for want of a suite."""
        files = [(each, each.source) for each in self.inputs.fixed]
        cases = (
            Case(each.name, file, each.answer) for each, file in files if isinstance(file, Path)
        )
        return self.with_inputs(cases=tuple(cases), seeks_bounds=False)

    def is_optional(self, case_name: str) -> bool:
        """Says whether a case is judged only when its group is asked for."""
        return any(group.optional and group.holds(case_name) for group in self.inputs.groups)

    @property
    def doubts_reference(self) -> bool:
        """Says whether the reference is a stranger's, whose answer counts only with no overflow."""
        return self.provenance.doubts_inputs or self.provenance.origin is not None

    @property
    def can_answer(self) -> bool:
        """Says whether a program can be judged on a new input. An interactor needs no answer."""
        return bool(self.answers.reference or self.interactor)

    @property
    def can_validate(self) -> bool:
        """Says whether a validator or a written description can tell which inputs are valid."""
        return bool(
            self.inputs.validators
            or (self.inputs.description and not self.inputs.description.is_guess)
        )

    @property
    def can_generate(self) -> bool:
        """Says whether it has any way to make inputs."""
        return bool(self.inputs.generators or self.inputs.description or self.inputs.seeks_bounds)

    @property
    def can_make_cases(self) -> bool:
        """Says whether it has inputs to build a suite of: fixed, generated or a group's own."""
        is_described = any(each.description for each in self.inputs.constraints)
        return self.can_generate or bool(self.inputs.fixed) or is_described

    @property
    def manifest(self) -> Path:
        """Gives the path of the problem's problem.yaml."""
        return (self.folder or Path()) / "problem.yaml"


def size_of(data: Path | bytes) -> int:
    """Gives the length of a case's input or answer, without reading it."""
    return data.stat().st_size if isinstance(data, Path) else len(data)
