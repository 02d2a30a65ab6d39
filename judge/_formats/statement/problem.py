"""Makes a problem of a statement. Its examples are the cases, and its constraints a description."""

import json
import os
import re
from pathlib import Path
from typing import Any

from judge._formats import folder as bare_folder
from judge._formats.sites import site_named
from judge._formats.statement.examples import Examples, from_lines, from_table
from judge._formats.statement.names import names_of
from judge._formats.statement.rules import comparison_of, other_kind
from judge._formats.statement.text import parts_of, plain_text
from judge._inputs.infer.statement.drafts import draft_from
from judge._inputs.infer.statement.parameters import Parameter
from judge._inputs.text.calls import as_line
from judge._model.errors import UsageError, located
from judge._model.problem import (
    Answers,
    Calls,
    Case,
    InputDescription,
    Inputs,
    Package,
    Problem,
    Shape,
    content,
)
from judge._model.runs import Limits
from judge._model.text import Msg

_LIMITS = {"programmers": Limits(10, 2048), "leetcode": Limits(2, 1024)}


def _shape_of(name: str, values: list[Any], text: str) -> Shape:
    """Tells what a parameter is, by its values and by the names that LeetCode gives to nodes."""
    if not all(isinstance(each, list) for each in values):
        return Shape.SINGLE
    is_flat = not any(isinstance(item, list | str) for each in values for item in each)
    is_tree_name = re.fullmatch(r"(?i)\w*root\w*|[pq]|t\d|tree\d?|original|cloned", name)
    if is_flat and is_tree_name and re.search(r"(?i)\btrees?\b|BST", text):
        return Shape.TREE
    is_list_name = re.fullmatch(r"head\w*|l\d|list\d|lists", name)
    return Shape.LINKED_LIST if is_list_name and re.search("(?i)linked.list", text) else Shape.LIST


def _is_call(case: Case, examples: Examples) -> bool:
    """Says whether a saved case has arguments like the examples'."""
    try:
        values = [json.loads(line) for line in content(case.input).splitlines() if line.strip()]
    except (ValueError, RecursionError):
        return False
    ours, theirs = ([isinstance(v, list) for v in row] for row in (values, examples.rows[0][:-1]))
    return ours == theirs


def read_problem(path: Path, site: str, saved: str) -> Problem:
    """Reads the statement at `path`. Cases that are saved beside it are judged too."""
    folder = Path(os.path.abspath(path.parent))
    text = plain_text(saved, site)
    parts, kind = parts_of(text), other_kind(text)
    examples = from_table(parts.examples) if site == "programmers" else from_lines(text)
    beside = bare_folder.list_cases(folder).cases
    if beside and (kind or not examples or not all(_is_call(each, examples) for each in beside)):
        return bare_folder.load(path.parent, None)  # its programs read these as their input
    if kind:
        raise UsageError(located(path, None, Msg("unsupported: this is {kind}", kind=kind)))
    if not examples or len(set(examples.names)) < len(examples.names):
        cause = Msg("no examples were found that give a function's arguments and result as JSON")
        raise UsageError(located(path, None, cause))
    *columns, answers = map(list, zip(*examples.rows, strict=True))
    parameters = [
        Parameter(name, _shape_of(name, values, text), tuple(values))
        for name, values in zip(examples.names, columns, strict=True)
    ]
    cases = [
        Case(f"example/{number}", "".join(map(as_line, given)).encode(), as_line(answer).encode())
        for number, (*given, answer) in enumerate(examples.rows, 1)
    ]
    calls = Calls(
        examples.names,
        tuple(each.shape for each in parameters),
        Shape.LIST if any(isinstance(each, list) for each in answers) else Shape.SINGLE,
        has_implicit_imports=site == "leetcode",
        may_work_in_place=bool(re.search(r"(?i)in[- ]place|do not return anything", text)),
    )
    description = None
    if draft := draft_from(parameters, parts.story, parts.limits):
        # Any doubt makes it a guess, on whose inputs a difference is no verdict.
        description = InputDescription(draft.text, None if draft.doubts else path, draft.doubts)
    listed = names_of(folder, site, saved)
    return Problem(
        id=listed.id,
        folder=folder,
        title=listed.title,
        aliases=listed.aliases,
        limits=_LIMITS[site],
        site=site_named(site),
        protocol=calls,
        inputs=Inputs(description=description, cases=(*cases, *beside)),
        answers=Answers(checker_args=comparison_of(text, answers)),
        package=Package(other_files=(path,)),
    )
