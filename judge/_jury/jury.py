"""Calls a problem's generators, validators and reference, whether functions or programs."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from judge._inputs.structure import Batched, Structure, plain_order
from judge._jury.functions import SECONDS, Functions, as_bytes
from judge._jury.validators import clean_input, own_validation
from judge._model.errors import InputError, JudgeError, UsageError, located, suggestion
from judge._model.problem import Command, Function, Problem
from judge._model.puzzle import Frame, Mistake
from judge._model.rng import Rng
from judge._model.text import Msg

if TYPE_CHECKING:
    from judge._jury.described import Described

DEFAULT_FAMILY = "random"
_REDRAWS = 40  # of a described input, for one that the problem's own validator accepts too


class NoValidInput(JudgeError):
    """The problem's own validator refuses all that a family of its description makes.

    Within a group, it may also be that the group's constraints refuse what a generator made.
    """


def silent_reference(name: object) -> JudgeError:
    """Makes the error for a reference that gives no answers, and so passes any silent program."""
    return JudgeError(
        Msg(
            "{name} printed nothing on any input, so there is nothing to compare with. It must "
            "read standard input and print the answer.",
            name=str(name),
        )
    )


def _structure_of(jury: "Jury") -> Structure:
    """Describes a problem's inputs, calling its own functions where it has them."""
    functions, batch, key = (
        jury.functions,
        jury.problem.inputs.batch,
        jury.problem.inputs.shrink_key,
    )
    order = partial(functions.call, key) if key else plain_order
    if not batch:
        return Structure(order)

    def split(data: bytes) -> list[bytes]:
        if batch.split:
            return [board.encode() for board in functions.call(batch.split, data)]
        assert jury.described
        return jury.described.tests(data)

    cost = partial(functions.call, batch.cost) if batch.cost else None
    return Batched(split, cost, batch.size, batch.label, order)


class Jury:
    """Makes, validates and solves a problem's inputs. Callers need not know what code does it.

    Inputs and answers are bytes. The code for programs is imported only if one is used, which keeps
    start-up short for the problems that are all functions.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.functions = Functions(problem)
        self.structure = _structure_of(self)

    @cached_property
    def described(self) -> "Described | None":
        """Gives the problem's input description, parsed, if it has one."""
        if not self.problem.inputs.description:
            return None
        from judge._jury.described import described

        return described(self.problem.inputs.description)

    @property
    def needs_answers(self) -> bool:
        """Says whether verdicts rest on the answers alone. A checker may do without them."""
        return not self.problem.arbiter

    def prepare(self) -> None:
        """Compiles and imports the code that makes, checks and solves inputs."""
        from judge._jury.programs import jury_program

        problem = self.problem
        for code in (
            *self.families.values(),
            *(
                () if problem.provenance.doubts_inputs else problem.inputs.validators
            ),  # it is asked only later
            None if problem.doubts_reference else problem.answers.reference,  # left to the oracle
            problem.answers.checker,
            problem.interactor,
        ):
            if isinstance(code, Command):
                jury_program(code)
            elif isinstance(code, Function):
                self.functions.resolve(code)

    def clean(self, data: bytes, typed: bool = False) -> bytes:
        """Gives the form of an input that programs are fed, or raises InputError."""
        return clean_input(self.functions, data, typed)

    def clean_file(self, data: bytes, name: object) -> bytes:
        """Cleans an input that a person saved, and blames the file `name` if it is invalid."""
        try:
            return self.clean(data, typed=True)
        except InputError as error:
            raise UsageError(located(name, error.line, error.cause)) from None

    def solve(self, data: bytes, seconds: float = SECONDS) -> bytes:
        """Runs the first reference. Whether its output counts is for `Oracle` to say."""
        reference = self.problem.answers.reference
        if self.problem.interactor and not isinstance(reference, Function):
            from judge._jury.interaction import interactive_answer

            return interactive_answer(self.problem, data)
        if reference is None:
            raise UsageError(Msg("{problem} has no reference solution", problem=self.problem.id))
        if isinstance(reference, Command):
            from judge._jury.programs import output_of

            return output_of(reference, data, seconds=seconds)
        try:
            return as_bytes(reference, self.functions.call(reference, data, seconds=seconds))
        except InputError as error:
            cause = Msg("{name} failed: {error}", name=str(reference), error=str(error))
            raise JudgeError(cause) from None

    @cached_property
    def _own_families(self) -> Mapping[str, Any]:
        """Gives the problem's own generators. Each is a Function, a Command or a plain callable."""
        given = self.problem.inputs.generators
        if given is None:
            return {}
        named = self.functions.resolve(given) if isinstance(given, Function) else given
        return named if isinstance(named, Mapping) else {DEFAULT_FAMILY: given}

    @cached_property
    def _generating(self) -> "Described | None":
        """Gives the description that makes inputs. Under `batch` it makes a test at a time."""
        return (
            self.described.one_test
            if self.described and self.problem.inputs.batch
            else self.described
        )

    @cached_property
    def families(self) -> Mapping[str, Any]:
        """Gives the generators by name.

        A problem with generators of its own takes from a written description only what a group
        names.
        """
        own, inputs = self._own_families, self.problem.inputs
        if inputs.narrowed_to and self._generating:
            return {**own, **self._generating.families}
        if inputs.seeks_bounds and self._generating:
            return {**own, **self._generating.families, **own}  # a name that both have is its own
        named = {group.family for group in self.problem.inputs.groups if not group.folder} - set(
            own
        )
        if (own and not named) or not self._generating:
            return own
        described = self._generating.families
        return {**own, **{name: described[name] for name in described if name in named or not own}}

    @property
    def large_families(self) -> list[str]:
        """Names the description's families that are worth running at full size."""
        described = list(filter(self.is_described, self.families))
        large = self._generating.large_families if described and self._generating else []
        return [name for name in large if name in described]

    def is_described(self, family: str) -> bool:
        """Says whether a family comes from the description, and not from the problem's code."""
        return family not in self._own_families

    def has_sizes(self, family: str) -> bool:
        """Says whether the size that a family is given makes any difference to its inputs."""
        generator = self.families[family]
        return not isinstance(generator, Command) or generator.takes_size

    def check_family(self, name: str) -> None:
        """Raises UsageError unless the problem has a generator of this name."""
        if not self.families:
            raise UsageError(Msg("{problem} has no generator", problem=self.problem.id))
        if name not in self.families:
            hint = suggestion(name, self.families)
            raise UsageError(Msg("unknown family '{name}'. {hint}", name=name, hint=hint))

    def generate(self, family: str, seed: object, index: int, size: int) -> bytes:
        """Makes one input of a family, and has the validators check it."""
        generator, rng = self.families[family], Rng(f"{seed}/{family}", index)
        if self.is_described(family):
            return self._described_input(family, rng, size)
        if isinstance(generator, Command):
            from judge._jury.programs import output_of

            words = (str(rng.below(2**31)), str(size))
            data = output_of(generator, b"", words if generator.takes_size else words[:1])
            if not generator.takes_size:  # a collection's: it is validated if it comes to matter
                return data
        else:
            name: object = family
            if isinstance(generator, Function):
                name, generator = generator, self.functions.resolve(generator)
            data = as_bytes(name, self.functions.guard(name, generator, rng, size))
        try:
            return self.clean(data)
        except InputError as error:
            # A generator serves the whole problem, so it may well stray outside one group.
            raise (NoValidInput if self.problem.inputs.narrowed_to else JudgeError)(
                Msg(
                    "the generator '{name}' made an invalid input: {cause}",
                    name=family,
                    cause=str(error),
                )
            ) from None

    def _described_input(self, family: str, rng: Rng, size: int) -> bytes:
        """Draws from the description until the problem's own validators accept the input too."""
        # A large input is costly to draw, and the more likely to break a rule each time.
        for _ in range(_REDRAWS if size < 90 else 2):
            data: bytes = self.families[family](rng, size).encode()
            try:
                return own_validation(self.functions, data)
            except InputError as error:
                refusal = error
        raise NoValidInput(
            Msg(
                "the validator refuses every input that '{name}' makes of the description: {cause}",
                name=family,
                cause=str(refusal),
            )
        )

    def smaller(self, board: bytes) -> Iterator[bytes]:
        """Offers the smaller boards that the problem's own `shrink` function gives."""
        shrinker, guard = self.problem.inputs.shrinker, self.functions.guard
        assert shrinker
        steps = guard(shrinker, iter, self.functions.call(shrinker, board))
        next_step = partial(guard, shrinker, next, steps, None)
        return (as_bytes(shrinker, step) for step in iter(next_step, None))

    def frames(self, function: Function | None, *texts: bytes) -> tuple[Frame, ...]:
        """Calls the problem's `explain` or `replay` function, if it has that one."""
        if not function:
            return ()
        drawn = self.functions.call(function, *texts)
        return tuple(self.functions.guard(function, _plain_frames, drawn))

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """Lists the problem's known mistakes."""
        return (
            list(self.functions.resolve(self.problem.teaching.mistakes))
            if self.problem.teaching.mistakes
            else []
        )


def _plain_frames(frames: Iterable[Frame]) -> list[Frame]:
    """Copies frames into plain text and tuples, so that a malformed one fails before any report."""
    copies = []
    for frame in frames:
        caption = str(frame.caption)
        copy = Frame(
            frame.caption if isinstance(frame.caption, Msg) else caption,
            tuple(tuple(map(str, row)) for row in frame.cells),
            tuple((int(row), int(column)) for row, column in frame.marked),
            {str(cell): str(colour) for cell, colour in frame.colors.items()},
        )
        copies.append(copy)
    return copies
