"""Makes generators, a validator and shrinking steps of an input description."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from typing import Any

from judge._inputs.language.parser import parse
from judge._inputs.text.splitting import tests_of
from judge._inputs.text.validation import validate
from judge._model.errors import InputError, UsageError, located
from judge._model.problem import InputDescription
from judge._model.rng import Rng
from judge._model.text import Msg

BOUNDS_FAMILY = "bounds"  # takes each of the large families in turn


def _text(data: bytes) -> str:
    """Gives an input as text."""
    return data.decode(errors="replace")


class Described:
    """A parsed description, working on inputs as bytes.

    The generators and the steps are imported only when they are used, which keeps start-up short.
    """

    def __init__(self, source: InputDescription) -> None:
        self._source = source
        try:
            self.description = parse(source.text)
        except InputError as error:
            raise self._refusal(error) from None

    def _refusal(self, error: InputError) -> UsageError:
        """Blames a line of the description."""
        name = self._source.path or "the drafted description"
        return UsageError(located(name, error.line, error.cause))

    @cached_property
    def families(self) -> dict[str, Callable[[Rng, int], str]]:
        """Gives the generators by name, or raises UsageError if no input can be made."""
        from judge._inputs.generate.generation import check_feasible, families_of, generate

        try:
            check_feasible(self.description)
        except InputError as error:
            raise self._refusal(error) from None
        names = families_of(self.description)
        families = {name: partial(generate, self.description, name) for name in names}
        return {**families, BOUNDS_FAMILY: self._at_the_bounds}

    @cached_property
    def large_families(self) -> list[str]:
        """Names the families that are worth running at full size, the most telling first."""
        from judge._inputs.generate.generation import LARGE_FAMILIES

        return [name for name in LARGE_FAMILIES if name in self.families]

    def _at_the_bounds(self, rng: Rng, size: int) -> str:
        """Makes an input of the next of the large families."""
        return self.families[rng.in_turn(self.large_families)](rng, size)

    @cached_property
    def one_test(self) -> "Described":
        """Gives the description of an input that holds a single test."""
        count = self.description.tests
        if not count:
            cause = Msg("'batch' needs a layout that is a count T, and then 'repeat T:'")
            raise self._refusal(InputError(None, cause))
        text = f"{self._source.text}\n{count} == 1\n"
        return Described(InputDescription(text, self._source.path))

    def clean(self, data: bytes) -> bytes:
        """Gives the clean form of an input, or raises InputError."""
        return validate(self.description, _text(data)).encode()

    def tests(self, data: bytes) -> list[bytes]:
        """Splits an input into inputs of one test each."""
        return [test.encode() for test in tests_of(self.description, _text(data))]

    def smaller(self, data: bytes) -> Iterator[bytes]:
        """Yields smaller inputs that the description allows."""
        from judge._inputs.shrink.steps import smaller

        return (step.encode() for step in smaller(self.description, _text(data)))

    def order(self, data: bytes) -> Any:
        """Gives the sort key among inputs of the same length."""
        from judge._inputs.shrink.steps import order

        return order(self.description, _text(data))

    def grids(self, data: bytes) -> list[tuple[str, list[list[str]]]]:
        """Gives the name and the cells of each grid in an input's last test."""
        from judge._inputs.text.grid_view import grids_of

        return grids_of(self.description, _text(data))


@lru_cache(maxsize=32)
def described(source: InputDescription) -> Described:
    """Parses a description once for each process. Raises UsageError if it is malformed."""
    return Described(source)
