"""Holds the one test that a smaller input has to pass, whatever it is shrunk for."""

from collections.abc import Callable, Collection
from typing import Generic, TypeVar

from judge._inputs.shrink.shrinker import Boards
from judge._jury.draws import Draw, MadeBy
from judge._jury.oracle import Oracle
from judge._model.errors import InputError, JudgeError

Found = TypeVar("Found")
ANSWER_SECONDS = 5


class StillFails(Generic[Found]):
    """Says whether some boards are valid, have an answer that counts, and still show a failure.

    `run` takes an input and gives its failure, or None. It asks the oracle for the answer, and
    lets any error from that through. The last failure that counted is kept in `found`.
    """

    def __init__(
        self,
        oracle: Oracle,
        run: Callable[[bytes], Found | None],
        authors_inputs: Collection[bytes] = (),
    ) -> None:
        self._oracle, self._run, self._authors_inputs = oracle, run, set(authors_inputs)
        self.found: Found | None = None

    def __call__(self, boards: Boards) -> bool:
        jury = self._oracle.jury
        try:
            data = jury.clean(jury.structure.dump(boards))
            found = self._run(data)
        except (InputError, JudgeError):  # invalid, or beyond the reference
            return False
        maker = MadeBy.AUTHOR if data in self._authors_inputs else MadeBy.SHRINKING
        if found is None or self._oracle.doubt_about(Draw(data, maker)):
            return False
        self.found = found
        return True
