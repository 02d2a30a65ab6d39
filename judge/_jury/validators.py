"""Asks a problem's validators, whether functions or programs, for the clean form of an input."""

import re
from collections.abc import Callable
from contextlib import suppress

from judge._files.decoding import typed_data, with_unix_line_ends, without_invisibles
from judge._jury.functions import Functions, as_bytes
from judge._jury.standalone import refuses
from judge._model.errors import InputError
from judge._model.problem import Command, Function
from judge._model.text import Msg

_LINE_NUMBER = re.compile(r"\bline (\d+)|^(\d+):\d+:")


def _as_saved(data: bytes) -> bytes:
    """Ends each line with LF. Spaces and blank lines stay, since they may be data."""
    data = with_unix_line_ends(data)
    return data if data.endswith(b"\n") else data + b"\n"


def _trimmed(data: bytes) -> bytes:
    """Removes spaces at the ends of lines, blank lines at the end, and invisible characters."""
    text = without_invisibles(with_unix_line_ends(data).decode(errors="surrogateescape"))
    lines = [line.rstrip(" \t") for line in text.split("\n")]
    return ("\n".join(lines).rstrip("\n") + "\n").encode(errors="surrogateescape")


def _asserting(validator: Callable[[str], object], text: str) -> object:
    """Calls a validator. Most people write one with `assert`, so that refuses the input."""
    try:
        return validator(text)
    except AssertionError as error:
        from traceback import extract_tb

        cause = Msg("it fails '{check}'", check=extract_tb(error.__traceback__)[-1].line)
        raise InputError(None, str(error) or cause) from None


def _ask_function(functions: Functions, validator: Function, data: bytes) -> bytes:
    """Gives the input as a validator function returns it, or raises InputError."""
    text = data.decode(errors="replace")
    said = functions.guard(validator, _asserting, functions.resolve(validator), text)
    if refuses(said, text):
        reason = said if isinstance(said, str | Msg) else ""
        raise InputError(None, reason or Msg("{name} refuses it", name=str(validator)))
    return as_bytes(validator, said) if isinstance(said, str) else data


def _ask_program(validator: Command, data: bytes) -> None:
    """Raises InputError if a validator program refuses the input."""
    from judge._jury.programs import complaint_about

    if complaint := complaint_about(validator, data):
        line = _LINE_NUMBER.search(str(complaint))
        raise InputError(int(line[1] or line[2]) if line else None, complaint)


def is_valid(functions: Functions, data: bytes) -> bool:
    """Says whether the problem's own validators accept an input."""
    try:
        own_validation(functions, data)
    except InputError:
        return False
    return True


def own_validation(functions: Functions, data: bytes) -> bytes:
    """Passes an input through every check that the problem has besides its description."""
    for wider in functions.problem.inputs.wider_descriptions:
        from judge._jury.described import described

        described(wider).clean(data)
    for validator in functions.problem.inputs.validators:
        if isinstance(validator, Command):
            _ask_program(validator, data)
        else:
            data = _ask_function(functions, validator, data)
    return data


def _validated(functions: Functions, data: bytes) -> bytes:
    """Holds an input to a written description, and then to every validator."""
    description = functions.problem.inputs.description
    if description and not description.is_guess:
        from judge._jury.described import described

        data = described(description).clean(data)
    return own_validation(functions, data)


def clean_input(functions: Functions, data: bytes, typed: bool) -> bytes:
    """Gives the form that programs are fed. Raises InputError if the input breaks the statement.

    Only a validator can tell stray spaces from data. Those of an input that a person `typed` are
    taken to be stray, and a generator's to be meant, unless the validator refuses that.
    """
    if functions.problem.inputs.cases_are_exact:
        return _validated(functions, data)
    if typed:
        data = typed_data(data)
    if not functions.problem.can_validate:
        return _as_saved(data)
    likelier, other = (_trimmed, _as_saved) if typed else (_as_saved, _trimmed)
    first = likelier(data)
    try:
        return _validated(functions, first)
    except InputError:
        if other(data) != first:
            with suppress(InputError):
                return _validated(functions, other(data))
        raise
