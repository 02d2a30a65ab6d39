"""Writes the description that some inputs suggest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge._inputs.generate.generation import check_feasible
from judge._inputs.infer.samples.columns import Table, lines_of
from judge._inputs.infer.samples.costs import is_numbers
from judge._inputs.infer.samples.guess import Fit, Guess, rendered
from judge._inputs.infer.samples.layout import ChoiceShape, items_in
from judge._inputs.infer.samples.matching import Sample
from judge._inputs.infer.samples.naming import names_of
from judge._inputs.infer.samples.ranges import column_bounds
from judge._inputs.infer.samples.relations import relations_of
from judge._inputs.infer.samples.search import as_free_lines, table_of
from judge._inputs.language.parser import parse
from judge._inputs.text.validation import valid_values
from judge._model.errors import InputError

_NO_LAYOUT = "# No layout was found for some lines of numbers. Replace their free text.\n"


def guess_of(table: Table, fit: Fit) -> Guess:
    """Names the values of a table, and finds their constraints."""
    names, columns = names_of(table), table.columns
    choices = (item for item in items_in(table.layout) if isinstance(item, ChoiceShape))
    return Guess(
        table.layout,
        names,
        widths={key: column.width for key, column in columns.items() if column.width},
        grids=frozenset(key for key, column in columns.items() if column.is_grid),
        kinds={choice.key: lines_of(choice, table.matcher) for choice in choices},
        bounds=tuple(
            b for each in columns.values() for b in column_bounds(each, table, names, fit)
        ),
        relations=tuple(relations_of(table, names, fit)),
    )


def _guesses(table: Table, *fits: Fit) -> Iterator[Guess]:
    """Yields a guess for each fit, and after each the same without its relations."""
    for fit in fits:
        guess = guess_of(table, fit)
        yield guess
        if guess.relations:
            yield replace(guess, relations=())


def hides_numbers(table: Table) -> bool:
    """Says whether lines of numbers are taken as free text, for want of a layout."""
    texts = (column.words for column in table.columns.values() if column.field.is_text)
    return any(2 * sum(is_numbers(line.split()) for line in lines) > len(lines) for lines in texts)


def _is_usable(text: str, inputs: Sequence[str], generates: bool) -> bool:
    """Says whether a description accepts the inputs and, if it `generates`, can make more."""
    try:
        description = parse(text)
        for each in inputs:
            valid_values(description, each)
        if generates:
            check_feasible(description)
    except InputError:
        return False
    return True


def draft(samples: Sequence[str]) -> str | None:
    """Drafts a description that accepts the samples and can generate, with its guesses marked."""
    distinct = list(dict.fromkeys(samples))
    split = [Sample(text) for text in distinct]
    if not any(sample.rows for sample in split):
        return None
    for read in (table_of, as_free_lines):
        table = read(split)
        heading = _NO_LAYOUT if hides_numbers(table) else ""
        for guess in _guesses(table, Fit.LIKELY, Fit.TIGHT):
            text = heading + rendered(guess, "guess")
            if _is_usable(text, distinct, generates=True):
                return text
    return None


def obeyed_by(inputs: Sequence[str], loose: bool = False) -> str | None:
    """Gives the tightest description that all the inputs obey, or if `loose`, their layout.

    Gives None if their numbers follow no layout, since shrinking those as text would break them.
    """
    distinct = list(dict.fromkeys(inputs))
    split = [Sample(text) for text in distinct]
    if not any(sample.rows for sample in split) or hides_numbers(table := table_of(split)):
        return None
    texts = map(rendered, _guesses(table, Fit.LOOSE if loose else Fit.TIGHT))
    return next((text for text in texts if _is_usable(text, distinct, generates=False)), None)
