"""Checks an input and gives its clean form."""

from reference.marbles.board import read, write


def validate(text: str) -> str:
    return write(read(text))
