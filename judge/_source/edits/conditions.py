"""Proposes a condition more or less."""

import re
from collections.abc import Iterator
from itertools import islice

from judge._source.edit import Change
from judge._source.edits.dialects import COMPARISONS, CONJUNCTIONS, LOOPS
from judge._source.edits.layout import guarded, statements_of
from judge._source.edits.parts import SyntaxNode
from judge._source.edits.program import Offers, ParsedSource
from judge._source.edits.variables import WHOLE

# The tests of one value that are added with `and`, and with `or`, and how often.
_NARROWING = (
    ("!=", "0", 1),
    (">", "0", 1),
    (">=", "0", 0.4),
    (">", "1", 0.4),
    ("!=", "1", 0.4),
    ("==", "0", 0.4),
    ("==", "1", 0.15),
)
_WIDENING = (("==", "0", 1), ("==", "1", 0.7), ("<", "0", 0.25), (">", "0", 0.1))
_NARROWING_PAIRS = (("!=", 0.5), ("<", 0.5), ("<=", 0.4), (">", 0.3), (">=", 0.3), ("==", 0.3))
_WIDENING_PAIRS = (("==", 0.6), ("<", 0.2), (">", 0.25), (">=", 0.15), ("<=", 0.1))
_OPPOSITES = dict(zip(COMPARISONS, (">=", ">", "<=", "<", "!=", "=="), strict=True))
_NOT_VARIABLES = ("function", "name", "attribute", "field")
_END_OF_A_CONTAINER = re.compile(r"(\w+)\.(?:top|front|back|peek\w*|pop\w*|poll\w*)\(\)")
_MOST_SITES = 80


def _subjects(program: ParsedSource, code: SyntaxNode) -> list[tuple[str, float]]:
    """Lists the values that a new test of some code may be about, with their weights."""
    weights = dict(program.integers(code)[:8])
    for part in islice(code.walk(), 60):
        is_element = part.kind == "index" and part.parent.kind != "index"
        is_variable = part.kind == "name" and part.role not in _NOT_VARIABLES
        is_whole = (is_variable or is_element) and program.type_of(part) in WHOLE
        if is_whole and program.can_move(part, code):
            weights[part.text] = max(weights.get(part.text, 0) * 1.2, 0.25 if is_element else 0.3)
    ranked = sorted(weights.items(), key=lambda item: -item[1])[:8]
    total = sum(weight for _, weight in ranked)
    return [(text, weight / total) for text, weight in ranked]


def _unmarked(program: ParsedSource, condition: SyntaxNode) -> Iterator[tuple[str, float]]:
    """Yields tests of the elements that a branch sets, as it does when it marks a visit."""
    branch = condition.inside("if", "elif", "while")
    for part in islice(branch.walk(), 150) if branch else ():
        is_set = part.kind == "index" and part.role == "left" and part.parent.sign == "="
        if not is_set or not program.can_move(part, condition) or part.compact in condition.compact:
            continue
        value, rough = part.parent.children[-1], program.type_of(part)
        if rough == "bool" or value.kind == "truth":
            yield program.dialect.negation + part.text, 1.5
        elif rough in WHOLE:
            yield part.text + program.spaced("==") + "0", 0.6
            yield part.text + program.spaced("==") + "-1", 0.2
            yield part.text + program.spaced(">") + value.operand("+"), 0.2


def _tests(
    program: ParsedSource, code: SyntaxNode, is_narrowing: bool
) -> Iterator[tuple[str, float]]:
    """Yields new tests, made of the values in scope and of 0 and 1, with their weights."""
    subjects = _subjects(program, code)
    for rank, (subject, weight) in enumerate(subjects):
        for sign, number, share in _NARROWING if is_narrowing else _WIDENING:
            yield subject + program.spaced(sign) + number, weight * share
        for other, other_weight in subjects[rank + 1 : 6]:
            for sign, share in _NARROWING_PAIRS if is_narrowing else _WIDENING_PAIRS:
                yield subject + program.spaced(sign) + other, 2.5 * weight * other_weight * share


def _borrowed(program: ParsedSource, code: SyntaxNode) -> Iterator[tuple[str, float]]:
    """Yields the program's own tests that can stand at some code, and their opposites."""
    near = sorted(program.tests, key=lambda test: abs(test.start - code.start))[:8]
    for test in near:
        if test.compact not in code.compact and program.can_move(test, code):
            weight = 0.03 if test.parent.kind == "for" else 0.2
            yield test.text, weight
            if test.sign in _OPPOSITES and len(test.children) == 2:
                left, right = test.children
                yield left.text + program.spaced(_OPPOSITES[test.sign]) + right.text, weight
            elif test.kind in ("name", "index", "call"):
                yield program.dialect.negation + test.text, weight
    for variable, closeness in program.candidates(code):
        if variable.type == "bool":
            yield variable.name, 0.2 * closeness
            yield program.dialect.negation + variable.name, 0.2 * closeness


def dropped_condition(program: ParsedSource) -> Offers:
    """Drops one side of an `and` or an `or`."""
    for part, left, right in program.operations(*CONJUNCTIONS):
        yield 1, Change(left.end, part.end, "")
        yield (0.3 if left.sign == part.sign else 1), Change(part.start, right.start, "")


def added_condition(program: ParsedSource) -> Offers:
    """Adds a test to a condition, with `and` or with `or`.

    So `if (ok(x)) seen[x] = true;` is offered `&& !seen[x]`, `&& x > 0` and `|| x == 0`.
    """
    both, either = program.dialect.both, program.dialect.either
    least = max(0.002, len(program.conditions[:_MOST_SITES]) / 3000)  # so that late ones get a turn
    for condition in program.conditions[:_MOST_SITES]:
        if program.is_reading(condition) or condition.text in ("1", "true", "True"):
            continue
        is_counted = condition.parent.kind == "for"
        is_loop = is_counted or "while" in (condition.parent.kind, condition.parent.parent.kind)
        context = 0.08 if is_counted else 1
        borrowed = [*_borrowed(program, condition), *_unmarked(program, condition)]
        for test, weight in [*_tests(program, condition, True), *borrowed]:
            if weight * context < least:
                continue
            yield weight * context, program.extended(condition, both, test)
            # A test of an index has to come before its use.
            is_of_index = re.search(rf"\[[^\]]*\b{re.escape(test[0])}", condition.text)
            if is_of_index and condition.sign != either:
                yield weight * context * 0.3, condition.before(test + program.spaced(both))
        if is_counted:
            continue
        for test, weight in [*_tests(program, condition, False), *borrowed]:
            if weight >= least:
                yield weight * (0.2 if is_loop else 0.7), program.extended(condition, either, test)


def _holds_item(program: ParsedSource, use: SyntaxNode) -> str | None:
    """Gives the test that a container has the item which some code looks at, if it does look."""
    if program.is_python and use.kind == "index":
        holder, index = use.children[0].text, use.children[-1]
        if index.text in ("0", "-1"):
            return holder
        return None if index.kind == "slice" else f"len({holder}){program.spaced('>')}{index.text}"
    if use.kind == "call" and (end := _END_OF_A_CONTAINER.fullmatch(use.text)):
        if program.is_python:
            return end[1]
        return f"!{end[1]}.isEmpty()" if program.dialect.is_java else f"!{end[1]}.empty()"
    return None


def item_check(program: ParsedSource) -> Offers:
    """Checks that an item is there before a condition looks at it.

    So `if (s.top() == x)` becomes `if (!s.empty() && s.top() == x)`.
    """
    for test in program.tests[:_MOST_SITES]:
        for check in filter(None, (_holds_item(program, use) for use in test.walk())):
            checked = check + program.spaced(program.dialect.both) + test.text
            is_alternative = test.parent.sign == program.dialect.either
            yield 1, test.becomes(f"({checked})" if is_alternative else checked)


def references_condition(program: ParsedSource) -> Offers:
    """Takes a comparison from the reference, where this program has variables of the same names."""
    for test in program.tests[:_MOST_SITES]:
        names = {variable.name for variable, _ in program.candidates(test)}
        own = set(re.findall(r"\w+", test.text))
        for left, sign, right in program.clues.comparisons:
            words = set(re.findall(r"[A-Za-z_]\w*", f"{left} {right}"))
            if words and words <= names:
                borrowed = left + program.spaced(sign) + right
                if words & own:
                    yield 1, test.becomes(borrowed)
                if test.parent.kind != "for":
                    yield 0.3, program.extended(test, program.dialect.both, borrowed)
                    yield 0.2, program.extended(test, program.dialect.either, borrowed)


def added_guard(program: ParsedSource) -> Offers:
    """Makes a statement depend on a test."""
    plain = [
        part for part in statements_of(program) if part.kind in ("statement", "break", "continue")
    ]
    for statement in plain[:_MOST_SITES]:
        if program.is_reading(statement) or statement.parent.kind != "block":
            continue
        context = 1 if statement.inside(*LOOPS) else 0.4
        tests = [*_tests(program, statement, True), *_borrowed(program, statement)]
        for test, weight in sorted(tests, key=lambda test: -test[1])[:24]:
            yield weight * context, *guarded(program, statement, test)
