"""Reads a package's tagged solutions, and what each tag promises."""

from dataclasses import replace

from judge._files.reading import MAX_SOURCE_MB, read_bytes
from judge._formats.icpc.labels import Expectation, Solution
from judge._formats.polygon.elements import Element, descriptor_of
from judge._formats.polygon.programs import headers_of, language_in, obstacle_to, standard_flags
from judge._model.problem import Problem
from judge._model.text import Msg, clip
from judge._programs.recipes import Source, read_source

MAIN = "main"
_NOT_RUN = "do-not-run"
# For each tag: the verdicts that its cases may get besides AC, and those of which one must get one.
# A presentation error is a WA here.
_TAGS = {
    MAIN: ("", "AC"),
    "accepted": ("", "AC"),
    "rejected": ("WA TLE RTE", "WA TLE RTE"),
    "wrong-answer": ("WA", "WA"),
    "presentation-error": ("WA", "WA"),
    "time-limit-exceeded": ("TLE", "TLE"),
    "time-limit-exceeded-or-accepted": ("TLE", "AC TLE"),
    "time-limit-exceeded-or-memory-limit-exceeded": ("TLE MLE", "TLE MLE"),
    "memory-limit-exceeded": ("MLE", "MLE"),
    "runtime-error": ("RE", "RE"),
    "failed": ("RE JE", "RE JE"),
}


def _source(element: Element, root: Element) -> Source:
    """Reads a solution, with the package's headers if it names any of them."""
    source, headers = read_source(element.path, language_in(element)), headers_of(root)
    is_named = any(path.name.encode() in source.data for path in headers)
    if not (is_named and source.language.kind.has_preprocessor):
        return source
    files = tuple((path.name, read_bytes(path, MAX_SOURCE_MB)) for path in headers)
    return replace(source, companions=files)


def _solution(element: Element, root: Element) -> Solution:
    """Reads one <solution>. Its label is its tag, spelt as ICPC's labels are."""
    tag, source = element.attribute("tag").text(), element.child("source")
    label = "accepted" if tag == MAIN else clip(tag, 60).replace("-", "_")
    skipped = Solution(f"{label}/{source.path.name}", source.path, (), None)
    if tag == _NOT_RUN:
        return replace(skipped, obstacle=Msg("its tag says not to run it"))
    if tag not in _TAGS:
        return replace(skipped, obstacle=Msg("unsupported label ({label})", label=clip(tag, 60)))
    if obstacle := obstacle_to(source, root):
        return replace(skipped, obstacle=obstacle)
    permitted, required = _TAGS[tag]
    rule = Expectation(frozenset(("AC", *permitted.split())), frozenset(required.split()))
    flags = standard_flags(source)
    return replace(skipped, rules=(rule,), source=_source(source, root), flags=flags)


def read_solutions(problem: Problem) -> list[Solution]:
    """Reads every tagged solution, the main one first."""
    root = descriptor_of(problem)
    listed = sorted(root.all("assets/solutions/solution"), key=lambda each: each.get("tag") != MAIN)
    return [_solution(each, root) for each in listed]
