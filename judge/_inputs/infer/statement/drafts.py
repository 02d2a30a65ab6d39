"""Puts a statement's facts together as a description, and holds each of them to the examples."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import ceil, floor

from judge._inputs.analysis.derivation import rules_of
from judge._inputs.generate.generation import check_feasible
from judge._inputs.infer.statement.english import English
from judge._inputs.infer.statement.korean import Korean
from judge._inputs.infer.statement.layout import ArgumentLayout, simple_facts
from judge._inputs.infer.statement.letters import in_safe_order
from judge._inputs.infer.statement.parameters import Parameter, Reading, columns_of
from judge._inputs.language.model import Description, Values, flat
from judge._inputs.language.parser import parse
from judge._inputs.language.syntax import quoted
from judge._inputs.text.calls import as_line
from judge._inputs.text.reading import read
from judge._inputs.text.validation import first_breach
from judge._model.errors import InputError
from judge._model.text import Msg, clip

_MOST_REPAIRS, _MOST_SENTENCES, _LONGEST_SENTENCE, _MOST_OPTIONS = 24, 80, 600, 40
_GUESSED_COUNT, _LONGEST_LIST = 20, 10**6
_WIDEST_CHANCE = 2


@dataclass(frozen=True)
class StatementDraft:
    """A description, and all that keeps it from being sure."""

    text: str
    doubts: tuple[Msg, ...]


def _facts_of(reading: Reading) -> list[str]:
    """Lists a sentence's simple facts."""
    return [each for fact in reading.facts for each in simple_facts(fact)]


def _holds_phrases(parameter: Parameter, facts: Sequence[str]) -> bool:
    """Says whether a list's texts have a form of their own, which random letters would lack."""
    if parameter.kind is not str or any(re.match(rf"{parameter.name}\S* in ", f) for f in facts):
        return False
    form = r"\w[ :]\S|\d\.\d" if parameter.depth else r"\d[:.]\d"
    return any(re.search(form, each) for each in parameter.leaves)


class _Drafter:
    """Adds conditions to a layout, as long as the examples obey them."""

    def __init__(self, parameters: Sequence[Parameter], readings: Sequence[Reading]) -> None:
        self._parameters, self._readings = parameters, readings
        rows = zip(*(each.examples for each in parameters), strict=True)
        self._examples = ["".join(map(as_line, row)) for row in rows]
        facts = [fact for reading in readings for fact in _facts_of(reading)]
        facts += [f"{each.name} in ()" for each in parameters if _holds_phrases(each, facts)]
        self._layout = ArgumentLayout(parameters, facts)
        self._types: dict[str, str] = {}  # each variable's condition that gives its type
        self._conditions: dict[str, str] = {}  # each with the sentence that it is from
        self._unread: list[str] = []
        self._guessed: list[str] = []  # variables

    def _text(self, conditions: Sequence[str]) -> str:
        """Writes the description with some conditions."""
        lines = (f"    {each}" for each in (*self._types.values(), *conditions))
        return "\n".join((*self._layout.lines(), "where", *lines, ""))

    def _parsed(self, *conditions: str) -> tuple[Description, list[Values]]:
        """Parses the description and reads the examples. Raises InputError if either fails."""
        description = parse(self._text(conditions))
        return description, [read(description, each) for each in self._examples]

    def _holds(self, condition: str) -> bool:
        """Says whether a condition makes sense, and every example obeys it."""
        try:
            description, examples = self._parsed(condition)
        except InputError:
            return False
        return not any(first_breach(description, values) for values in examples)

    def _guess_types(self) -> None:
        """Gives each variable that is no whole number the type that its examples have."""
        for each in self._parameters:
            columns = self._layout.columns[each.name]
            for place, name in enumerate(columns or [each.name]):
                texts = sorted(set(each.leaves[place :: len(columns) or 1]))
                if each.kind is float:
                    self._types[name] = f"decimals({name}) == 2"
                elif each.kind is str and self._layout.is_listed(each.name):
                    listed = ", ".join(map(quoted, texts[:_MOST_OPTIONS]))
                    self._types[name] = f"{name} in ({listed})"
                elif each.kind is str:
                    self._types[name] = f"{name} in {quoted(in_safe_order(''.join(texts)) or 'a')}"
                self._guessed += [name] if each.kind is str else []

    def _add(self, condition: str, sentence: str) -> bool:
        """Adds a condition if it holds. One that lists a text's values replaces the guess."""
        name = condition.partition(" in ")[0]
        if name not in self._guessed:
            is_added = condition in self._types.values() or self._holds(condition)
            if is_added and condition not in self._types.values() and name not in self._types:
                self._conditions.setdefault(condition, sentence)
            return is_added
        guess, self._types[name] = self._types[name], condition
        if self._holds(condition):
            self._guessed.remove(name)
            return True
        self._types[name] = guess
        return False

    def _take(self, reading: Reading) -> None:
        """Adds what a sentence says, and notes it if any of that is lost."""
        conditions = [each for fact in _facts_of(reading) for each in self._layout.conditions(fact)]
        added = [self._add(each, reading.sentence) for each in conditions]
        is_taken = any(added) if reading.needs_one else all(added)
        if not (is_taken and reading.is_understood):
            self._unread.append(reading.sentence)

    def _range_in_examples(self, name: str) -> tuple[int, int]:
        """Gives the least and the greatest value that a variable has in the examples."""
        description, examples = self._parsed()
        depth = len(description.variables[name].axes)
        values = [value for each in examples for value in flat(each[name], depth)] or [1]
        return floor(min(values)), ceil(max(values))

    def _keep_lists_from_being_empty(self) -> None:
        """Starts each count at 1, unless the statement or an example says that it may be 0."""
        for name in sorted(self._parsed()[0].counts):
            has_least = re.compile(rf"^\S+ <=? {re.escape(name)}$|^{re.escape(name)} [>=]")
            if not any(map(has_least.search, self._conditions)):
                self._add(f"1 <= {name}", "")

    def _guess_upper_bound(self, name: str) -> None:
        """Bounds a variable by the examples. A list may be somewhat longer than theirs."""
        is_count = name in self._parsed()[0].counts and not name.startswith("len(")
        most = max(self._range_in_examples(name)[1], _GUESSED_COUNT if is_count else 1)
        self._conditions[f"{name} <= {most}"] = ""
        self._guessed.append(name)

    def _bound_huge_counts(self) -> None:
        """Guesses at a count that only some other rule limits, as `distinct` does."""
        description = parse(self._text(list(self._conditions)))
        for name in sorted(description.counts):
            is_stated = any(
                re.search(rf"(?<!\w){re.escape(name)}(?!\w).*(?:<|==)", each)
                for each in self._conditions
            )
            if rules_of(description).box[name][1] > _LONGEST_LIST and not is_stated:
                self._guess_upper_bound(name)

    def _repair(self, error: InputError) -> None:
        """Supplies the bound that an error asks for, or drops the condition that it blames."""
        if not isinstance(cause := error.cause, Msg):
            raise error
        name = str(cause.values.get("name"))
        blamed = self._text(list(self._conditions)).split("\n")[(error.line or 1) - 1].strip()
        if "no lower bound" in cause.template:
            self._conditions[f"{min(self._range_in_examples(name)[0], 1)} <= {name}"] = ""
        elif "no upper bound" in cause.template:
            self._guess_upper_bound(name)
        elif blamed in self._conditions:
            self._unread.append(self._conditions.pop(blamed))
        elif "limit" in cause.values:  # the statement allows more than an input may hold
            counts = self._parsed()[0].variables[name].axes[0].names
            self._conditions.update({f"{each} <= {_LONGEST_LIST}": "" for each in counts})
        else:
            raise error

    def _make_feasible(self) -> None:
        """Repairs the description until an input can be made of it, or raises InputError."""
        for _ in range(_MOST_REPAIRS):
            try:
                return check_feasible(parse(self._text(list(self._conditions))))
            except InputError as error:
                self._repair(error)
        raise InputError(None, "")

    def draft(self) -> StatementDraft:
        """Makes the description, or raises InputError if its layout is not the examples'."""
        self._guess_types()
        self._parsed()
        for reading in self._readings:
            self._take(reading)
        self._keep_lists_from_being_empty()
        self._make_feasible()
        self._bound_huge_counts()
        unread = [clip(each, 200) for each in dict.fromkeys(self._unread) if each]
        doubts = [Msg("Not understood: {sentence}", sentence=each) for each in unread]
        if guessed := list(dict.fromkeys(self._guessed)):
            doubts.append(Msg("Guessed from the examples: the range of {names}.", names=guessed))
        return StatementDraft(self._text(_chained(list(self._conditions))), tuple(doubts))


def _chained(conditions: list[str]) -> list[str]:
    """Joins `1 <= n` and `n <= 9` again, for whoever reads the description."""
    joined: list[str] = []
    for condition in conditions:
        end = re.fullmatch(r"(\S+ <=?) (\w+)", condition)
        starts = [
            n for n, each in enumerate(joined) if end and re.fullmatch(rf"{end[2]} <=? \S+", each)
        ]
        if end and starts:
            joined[starts[0]] = f"{end[1]} {joined[starts[0]]}"
            continue
        start = re.fullmatch(r"([^<>=\"]+) (<=? [^<>=\"]+)", condition)
        last = joined[-1] if joined and " or " not in joined[-1] else ""
        if start and re.fullmatch(rf"[^>\"]+ <=? {re.escape(start[1])}", last):
            joined[-1] += f" {start[2]}"
        else:
            joined.append(condition)
    return joined


def _lengths_tied_in_examples(parameters: Sequence[Parameter], stated: str) -> Iterator[str]:
    """Yields that two lengths are equal, or that a number counts a list, as all examples show.

    If that is only chance, fewer inputs are made, but none that is invalid.
    """
    known = {
        each.name: list(each.examples) for each in parameters if not each.depth and each.kind is int
    }
    known |= {f"{name} - 1": [value - 1 for value in values] for name, values in known.items()}
    for each in parameters:
        for level in range(min(each.depth, 2)):
            length = f"{each.name}{'[i]' * level}.length"
            lists = each.parts(level)
            if each.is_ragged(level) or not all(lists) or (level and each.columns):
                continue
            lengths = [len(own[0]) for own in lists]
            ties = [other for other, values in known.items() if values == lengths]
            if length in stated:
                ties = [other for other in ties if not level and other.endswith(".length")]
            elif level and len(set(lengths)) == 1:  # it may be a table's width
                ties = [other for other in ties if lengths[0] > _WIDEST_CHANCE]
            yield from (f"{length} == {other}" for other in ties[:1])
            known[length] = lengths


def _readings(
    parameters: Sequence[Parameter], story: Sequence[str], limits: Sequence[str]
) -> list[Reading]:
    """Reads every sentence, in the statement's own language."""
    is_korean = any(re.search("[가-힣]", each) for each in (*story, *limits))
    reader = Korean(parameters, story) if is_korean else English(parameters)
    readings: list[Reading] = []
    for place, sentence in enumerate(limits):
        is_short = len(sentence) <= _LONGEST_SENTENCE and place < _MOST_SENTENCES
        readings += reader.constraint(sentence) if is_short else [Reading(sentence, (), False)]
    readings += [each for told in story for each in reader.story(told[:_LONGEST_SENTENCE])]
    if is_korean:  # LeetCode's constraints always say this
        stated = " ".join(fact for reading in readings for fact in reading.facts)
        readings.append(Reading("", tuple(_lengths_tied_in_examples(parameters, stated))))
    return readings


def _without_equations(reading: Reading) -> Reading:
    """Gives up a sentence that may have tied two lengths together wrongly."""
    has_equation = any(" == " in fact for fact in _facts_of(reading))
    return Reading(reading.sentence, (), False) if has_equation else reading


def draft_from(
    parameters: Sequence[Parameter], story: Sequence[str], limits: Sequence[str]
) -> StatementDraft | None:
    """Drafts a description from the sentences before the examples, and those of the constraints.

    Gives None if the arguments have a shape that no description has, such as lists of mixed types.
    """
    if not all(each.kind for each in parameters):
        return None
    parameters = [replace(each, columns=columns_of(each, (*limits, *story))) for each in parameters]
    readings = _readings(parameters, story, limits)
    for attempt in (readings, list(map(_without_equations, readings))):
        with suppress(InputError):
            return _Drafter(parameters, attempt).draft()
    return None
