"""The validator of an exported package, which holds a copy of the description beside this file."""

from pathlib import Path

from judge._inputs.language.parser import parse
from judge._inputs.text import validation

DESCRIPTION = Path(__file__).with_name("input.txt")


def validate(text: str) -> str:
    """Gives the clean form of an input, or raises InputError."""
    return validation.validate(parse(DESCRIPTION.read_text("utf-8")), text)
