"""Reads a testset's points, with the policies and dependencies of its groups."""

import re

from judge._files.reading import MAX_SOURCE_MB, read_bytes
from judge._formats.polygon.elements import Element
from judge._formats.polygon.testset import Test
from judge._model.errors import suggestion
from judge._model.problem import Code, Command
from judge._model.subtasks import Combine, Scoring, Subtask, Unit, summed, total_of
from judge._model.text import Msg, clip

_AWARDS = re.compile(rb"""\bquitp\b|\b_points\b|["']points\b|\bexit\w*\s*\(\s*7\s*\)""")
_MOST_POINTS = 10**9
_WHOLE_GROUP, _EACH_TEST = "complete-group", "each-test"


def _points(element: Element) -> float:
    """Reads the points of a test or a group, which are 0 unless they are given."""
    return element.attribute("points").number(0, _MOST_POINTS) if element.get("points") else 0


def _case_points(tests: list[Test], group: str) -> dict[str, float]:
    """Gives the points of each test in a group, by the name of its case."""
    return {test.name: _points(test.element) for test in tests if test.group == group}


def _needed_by(name: str, declared: dict[str, Element], known: set[str]) -> set[str]:
    """Names the groups that one depends on, and those that they depend on in turn."""
    needed: set[str] = set()
    waiting = [name]
    while waiting:
        group = declared.get(waiting.pop())
        for dependency in group.all("dependencies/dependency") if group else ():
            other = dependency.attribute("group").text()
            if other not in known:
                hint = suggestion(other, sorted(known))
                dependency.fail(Msg("unknown group '{name}'. {hint}", name=clip(other), hint=hint))
            if other == name:
                dependency.fail(Msg("the group '{name}' depends on itself", name=clip(name)))
            if other not in needed:
                needed.add(other)
                waiting.append(other)
    return needed


def _subtask(
    folder: str, group: Element | None, case_points: dict[str, float], needs: tuple[str, ...]
) -> Subtask:
    """Makes a group's subtask. One with no policy is scored test by test."""
    if not group or not group.get("points-policy"):
        return summed(folder, case_points, needs)
    if group.attribute("points-policy").choice((_WHOLE_GROUP, _EACH_TEST)) == _EACH_TEST:
        return summed(folder, case_points, needs)
    return Subtask(folder, sum(case_points.values()) or _points(group), needs=needs)


def read_scoring(
    judging: Element, testset: Element, tests: list[Test], checker_gives_points: bool
) -> Scoring | None:
    """Reads how the tests add up to a score. Gives None if nothing has points."""
    declared = {each.attribute("name").text(): each for each in testset.all("groups/group")}
    folders = {test.group: test.folder for test in tests if test.group}
    known, parts = {*declared, *folders}, []
    for name, folder in folders.items():
        needed = _needed_by(name, declared, known)
        needs = tuple(folders[other] for other in folders if other in needed)
        parts.append(_subtask(folder, declared.get(name), _case_points(tests, name), needs))
    whole = total_of(tuple(parts), _case_points(tests, ""))
    is_percent = judging.is_set("treat-points-from-checker-as-percent")
    if whole.points:
        return Scoring(whole, Unit.PERCENT if is_percent else Unit.POINTS)
    if not checker_gives_points:
        return None
    # No test says what it is worth, so the score is whatever the checker awards, added up.
    return Scoring(Subtask("", None, Combine.SUM, has_open_cases=True), Unit.POINTS)


def gives_points(checker: Code | None) -> bool:
    """Says whether a checker's source shows that it may award points."""
    if not isinstance(checker, Command) or not checker.path.is_file():
        return False
    return bool(_AWARDS.search(read_bytes(checker.path, MAX_SOURCE_MB)))
