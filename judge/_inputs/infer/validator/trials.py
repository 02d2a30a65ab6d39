"""Makes inputs from a description that is being widened, and puts them to the validator."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from judge._inputs.analysis.derivation import rules_of
from judge._inputs.generate.generation import drawn
from judge._inputs.generate.sizes import sizes_of
from judge._inputs.infer.samples.guess import Claim, Guess, Range, rendered
from judge._inputs.infer.validator.complaints import Validator
from judge._inputs.infer.validator.measures import Measure, measures_of
from judge._inputs.language.model import Description, Expr, Values
from judge._inputs.language.parser import parse
from judge._inputs.language.syntax import node
from judge._inputs.text.reading import read
from judge._inputs.text.writing import write
from judge._model.errors import InputError
from judge._model.rng import Rng

_WORK_OF_A_DRAW = 2000


@dataclass(frozen=True)
class Proposal:
    """The ranges that probing gave, with what has been learned since."""

    guess: Guess
    rules: tuple[Claim, ...] = ()
    tops: Mapping[Expr, int] = field(default_factory=dict)  # which replace upper bounds, by subject

    def with_tops(self, tops: Mapping[Expr, int]) -> "Proposal":
        """Gives the same with other upper bounds on some measures."""
        return replace(self, tops={**self.tops, **tops})

    def with_rules(self, *rules: Expr) -> "Proposal":
        """Gives the same with further conditions."""
        return replace(self, rules=(*self.rules, *rules))

    @cached_property
    def text(self) -> str:
        """Writes the description."""
        tops, bounds = dict(self.tops), list[Claim]()
        for each in self.guess.bounds:
            if isinstance(each, Range) and isinstance(each.high, int):
                bounds.append(replace(each, high=tops.pop(each.subject, each.high)))
            else:
                bounds.append(each)
        relations = (*self.rules, *(node("<=", subject, top) for subject, top in tops.items()))
        return rendered(replace(self.guess, bounds=tuple(bounds), relations=relations))

    @cached_property
    def description(self) -> Description | None:
        """Parses the description, unless its constraints are seen to be at odds."""
        with suppress(InputError):
            description = parse(self.text)
            rules_of(description)
            return description
        return None

    @cached_property
    def is_usable(self) -> bool:
        """Says whether it can be parsed, and no input of it is longer than one may be."""
        with suppress(InputError):
            if self.description:
                sizes_of(self.description).check()
                return True
        return False


@dataclass(frozen=True)
class Validated:
    """An input that was made, and what the validator said."""

    values: Values
    complaint: str | None


class Trials:
    """Tries the proposals for one layout, and keeps what was accepted."""

    def __init__(self, first: Description, inputs: Sequence[str], validator: Validator) -> None:
        self._validator = validator
        self.given = [read(first, text) for text in inputs]  # the shortest first
        self.accepted = list(self.given)
        self.measures = measures_of(first)

    def reached(self, measure: Measure) -> int:
        """Gives the most that a measure has been in an accepted input."""
        return max(map(measure.of, self.accepted))

    def short_tops(self, most: int) -> dict[Expr, int]:
        """Gives bounds that keep each count to `most`, or to what the shortest input needs."""
        tops = {}
        for measure in self.measures:
            if measure.is_size and not measure.is_total:
                seen = [measure.of(values) for values in self.given]
                tops[measure.subject] = max(next(filter(None, seen), 0), min(max(seen), most))
        return tops

    def of(self, proposal: Proposal, family: str, size: int, index: int = 0) -> Validated | None:
        """Makes an input and has it validated. Gives None if none can be made."""
        self._validator.spend(_WORK_OF_A_DRAW)
        if not proposal.description or not proposal.is_usable:
            return None
        values, work = drawn(proposal.description, family, Rng("trial", index), size)
        if values is None:
            self._validator.spend(10 * work)
            return None
        complaint = self._validator.complaint(write(proposal.description, values))
        if complaint is None:
            self.accepted.append(values)
        return Validated(values, complaint)
