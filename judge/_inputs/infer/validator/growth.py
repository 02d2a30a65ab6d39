"""Takes a description to its full size, and learns from the refusals that only length brings."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import prod
from operator import itemgetter

from judge._inputs.analysis.derivation import bounds_of
from judge._inputs.analysis.intervals import span_of
from judge._inputs.generate.sizes import FULL_SIZE
from judge._inputs.infer.validator.complaints import numbers_in, stated_range, wording
from judge._inputs.infer.validator.enforced import Survey
from judge._inputs.infer.validator.measures import Measure
from judge._inputs.infer.validator.suspects import Suspects
from judge._inputs.infer.validator.thresholds import highest
from judge._inputs.infer.validator.trials import Proposal, Trials, Validated
from judge._inputs.language.model import Description, Expr, Repeat
from judge._inputs.language.syntax import call, named, node, printed

# No statement has so large a count. It is a validator's way to say that there is no bound.
_ABSURD_COUNT = 100_000_000
_USUAL_TESTS, _USUAL_COUNT, _MOST_LONG_TESTS = 100, 100_000, 100
# Where a statement does not bound its number of tests, validators nearly always write this bound.
_MADE_UP_TESTS, _MOST_SHORT_TESTS = 100_000, 100
_NAME_OF_TESTS = re.compile(r"(?i)\bname=(?:t|tc|\w*(?:test|case)\w*)\b")
_MOST_WORDS = 100_000
_MOST_CLIMBED, _MOST_NUMBERS, _LETTERS_TO_A_NUMBER = 1_000_000, 500_000, 6
_MOST_ROUNDS, _MOST_HINTS, _MOST_RULES, _LEAST_TOTAL = 6, 4, 2, 1000


def _digits(number: int) -> int:
    """Counts the digits that make a bound, of which 1000, 999 and 2^31 - 1 have only one."""
    if any(near.bit_count() == 1 for near in (number, number + 1)):
        return 1
    return min(len(str(near).rstrip("0")) for near in (number, number + 1))


def _numbers_in(description: Description, outer_axes: int = 0) -> int:
    """Tells about how many numbers the longest input has, or one repeat of its outer block."""
    box, numbers = bounds_of(description), 0
    for variable in description.variables.values():
        places = prod(max(int(span_of(axis, box)[1]), 1) for axis in variable.axes[outer_axes:])
        numbers += places // _LETTERS_TO_A_NUMBER if variable.letters else places
    return numbers


def _counts_of_words(description: Description) -> set[str]:
    """Names the counts that say how many words there are, which are slow to draw."""
    words = (each for each in description.variables.values() if each.is_word)
    return {name for word in words for axis in word.axes[:-1] for name in axis.names}


def within_reason(proposal: Proposal, trials: Trials) -> Proposal:
    """Lowers the counts that have no real bound, or that make an input too long or too slow."""
    counts = [each for each in trials.measures if each.is_size and not each.is_total]
    while description := proposal.description:
        box = bounds_of(description)
        tops = {each: int(span_of(each.value, box)[1]) for each in counts}
        tops = {each: top for each, top in tops.items() if top > max(trials.reached(each), 1)}
        if not tops:
            break
        count = max(tops, key=tops.__getitem__)
        [name] = count.value.names
        if tops[count] >= _ABSURD_COUNT:
            top = _USUAL_TESTS if name == description.tests else _USUAL_COUNT
        elif not proposal.is_usable:
            top = tops[count] // 2
        elif tops[count] > _MOST_WORDS and name in _counts_of_words(description):
            top = _MOST_WORDS
        else:
            break
        proposal = proposal.with_tops({count.subject: max(top, trials.reached(count))})
    return proposal


def _has_long_tests(description: Description) -> bool:
    """Says whether an input is test cases of several lines each."""
    block = description.layout[-1]
    return bool(description.tests) and isinstance(block, Repeat) and len(block.body) > 1


def _with_usual_tests(proposal: Proposal, trials: Trials, labels: Mapping[Expr, str]) -> Proposal:
    """Lowers a bound on the number of tests that the statement is unlikely to have."""
    description = proposal.description
    for count in (each for each in trials.measures if each.is_size and not each.is_total):
        if not (description and _NAME_OF_TESTS.search(labels.get(count.subject, ""))):
            continue
        if span_of(count.value, bounds_of(description))[1] == _MADE_UP_TESTS:
            top = max(_MOST_SHORT_TESTS, trials.reached(count))
            return proposal.with_tops({count.subject: top})
    return proposal


def _affordable(proposal: Proposal, trials: Trials) -> Proposal:
    """Keeps an input cheap to make: it has one longest test case, but need not have many."""
    description = proposal.description
    if not description or not description.tests or not _has_long_tests(description):
        return proposal
    box = bounds_of(description)
    tests = min(int(box[description.tests][1]), _MOST_LONG_TESTS)
    longest = max(_MOST_NUMBERS // _numbers_in(description, outer_axes=1), 1)
    tops = {named(description.tests): tests}
    if longest < tests:
        for each in trials.measures:
            if each.is_size and not each.is_total:
                tops[call("sum", each.subject)] = longest * int(span_of(each.value, box)[1])
    sizes = (each for each in trials.measures if each.subject in tops)
    cheaper = proposal.with_tops(
        {m.subject: max(tops[m.subject], trials.reached(m)) for m in sizes}
    )
    return cheaper if cheaper.is_usable else proposal


class Growth:
    """Tightens a proposal until its longest input is accepted. `proposal` is the best so far."""

    def __init__(
        self, survey: Survey, trials: Trials, suspects: Suspects, labels: Mapping[Expr, str]
    ) -> None:
        self.proposal = survey.proposal
        self._trials, self._suspects, self._labels = trials, suspects, labels
        self._unexplained = survey.wordings  # which short inputs get too

    def _longest(self, proposal: Proposal, family: str = "near-largest") -> Validated | None:
        """Tries an input with its counts at their tops."""
        return self._trials.of(proposal, family, FULL_SIZE)

    def _climb(self, measure: Measure, most: int) -> None:
        """Raises the bound of a measure for as long as inputs that reach it are accepted."""

        others = self._trials.short_tops(1)
        others.pop(measure.subject, None)

        def allows(top: int) -> bool:
            raised = self.proposal.with_tops({measure.subject: top})
            if measure.is_total:
                first, least = raised.with_rules(node(">=", measure.subject, top)), top
            else:  # the other counts are kept low if they can be, and this one may have to be odd
                first, least = raised.with_tops(others), top - 1
            for proposal in (first, raised):
                trial = self._longest(proposal)
                if trial and measure.of(trial.values) >= least:
                    if trial.complaint is None:
                        self.proposal = raised
                    return trial.complaint is None
            return False

        highest(self._trials.reached(measure), most, allows)

    def _stated(self, trial: Validated) -> Iterator[Proposal]:
        """Yields the proposal with the tighter range that a complaint states."""
        if stated := stated_range(trial.complaint):
            for each in self._trials.measures:
                is_named = self._labels.get(each.subject) == stated.label
                if is_named and each.of(trial.values) >= stated.value > stated.high:
                    yield self.proposal.with_tops({each.subject: int(stated.high)})

    def _hinted(self, trial: Validated) -> Iterator[Proposal]:
        """Yields proposals that take a number in a complaint as the bound of a measure."""
        numbers, hints = numbers_in(trial.complaint or ""), []
        # A small number in a complaint that short inputs get too is likely to be a place.
        least = _LEAST_TOTAL if wording(trial.complaint) in self._unexplained else 0
        for measure in self._trials.measures if numbers else ():
            value, reached = measure.of(trial.values), self._trials.reached(measure)
            if measure.is_size or measure.is_total or value in numbers:
                tops = (top for top in numbers if reached <= top < value)
                for top in tops:
                    digits = _digits(top)
                    if value in numbers or (digits <= 2 and top >= least):
                        rank = value not in numbers, digits, value, printed(measure.subject), top
                        hints.append((rank, {measure.subject: top}))
        for _, tighter in sorted(hints, key=itemgetter(0))[:_MOST_HINTS]:
            yield self.proposal.with_tops(tighter)

    def _remedies(self, trial: Validated) -> Iterator[Proposal]:
        """Yields the changes that may answer a complaint, those that give up least first."""
        yield from self._stated(trial)
        yield from self._hinted(trial)
        for rule in islice(self._suspects.broken_by(trial.values), _MOST_RULES):
            yield self.proposal.with_rules(rule)

    def _blame_a_size(self, trial: Validated) -> bool:
        """Looks for the measure that is too large, when a complaint does not say."""
        sizes = (each for each in self._trials.measures if each.is_size)
        for measure in sorted(sizes, key=lambda each: not each.is_total):
            reached, refused = self._trials.reached(measure), measure.of(trial.values)
            held = self.proposal.with_tops({measure.subject: reached})
            shorter = self._longest(held) if reached < refused else None
            if shorter and shorter.complaint is None:
                self.proposal = held
                self._climb(measure, refused - 1)
                return True
        return False

    def _narrow_values(self) -> bool:
        """Keeps the values to what the given inputs have, if the longest input is accepted then."""
        values = (m for m in self._trials.measures if not m.is_size and not m.is_total)
        tops = {each.subject: max(map(each.of, self._trials.given)) for each in values}
        narrow = self.proposal.with_tops(tops)
        trial = self._longest(narrow) if tops else None
        if not trial or trial.complaint is not None:
            return False
        self.proposal = narrow
        return True

    def _answered(self, trial: Validated) -> Validated | None:
        """Takes the first remedy after which a complaint is gone, and gives its trial."""
        for remedy in self._remedies(trial):
            after = self._longest(remedy)
            if after and wording(after.complaint) != wording(trial.complaint):
                self.proposal = remedy
                return after
        return None

    def grow(self, unknown: Sequence[Expr]) -> None:
        """Finds the bounds of the `unknown` counts, and then any that hold all counts together."""
        sizes = [each for each in self._trials.measures if each.is_size]
        description = self.proposal.description
        tests = description.tests if description and _has_long_tests(description) else None
        for measure in sizes:
            if measure.subject in unknown:
                is_tests = measure.value.names == (tests,)
                self._climb(measure, _MOST_LONG_TESTS if is_tests else _MOST_CLIMBED)
        self.proposal = _with_usual_tests(self.proposal, self._trials, self._labels)
        self.proposal = _affordable(self.proposal, self._trials)
        description = self.proposal.description
        if not description or (len(sizes) == 1 and _numbers_in(description) > _MOST_NUMBERS):
            return  # one count has no total to go with it, and the trial would be dear
        trial = self._longest(self.proposal)
        for _ in range(_MOST_ROUNDS):
            if not trial or trial.complaint is None:
                return
            refused, trial = trial, self._answered(trial)
            if not trial:
                break
        else:
            return
        other = self._longest(self.proposal, "largest")
        if (other and other.complaint is None) or self._narrow_values():
            return
        if wording(refused.complaint) not in self._unexplained:
            self._blame_a_size(refused)
