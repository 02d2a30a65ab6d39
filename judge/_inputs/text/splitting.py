"""Splits an input that is a count and then that many tests into inputs of one test each."""

from judge._inputs.language.model import Description, Repeat
from judge._inputs.text.reading import read
from judge._inputs.text.writing import write


def tests_of(description: Description, text: str) -> list[str]:
    """Writes each test as a whole input. An input of any other layout is one test."""
    block, count = description.layout[-1], description.tests
    if not count or not isinstance(block, Repeat):
        return [text]
    values = read(description, text)
    tests = []
    for index in range(values[count]):
        own = {name: [values[name][index]] for name in block.names}
        tests.append(write(description, {count: 1, **own}))
    return tests
