"""Reads a problem as the Competitive Companion extension sends it, and as cph saves it."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from judge._files.decoding import decode
from judge._files.reading import MAX_INPUT_MB, read_bytes
from judge._formats.keys import MOST_MB, SECONDS
from judge._formats.sites import PRESETS, site_named
from judge._model.errors import UsageError, located
from judge._model.problem import DEFAULT_LIMITS, Case, Inputs, Problem, Site
from judge._model.runs import Limits
from judge._model.text import Msg, clip

MOST_SAMPLES = 1000
_LONGEST_TITLE, _LONGEST_URL = 200, 500
_SITES_BY_DOMAIN = {
    "acmicpc.net": "baekjoon",
    "swexpertacademy.com": "swea",
    "atcoder.jp": "atcoder",
    **dict.fromkeys(
        ("codeforces.com", "codeforces.ml", "codeforces.net", "codeforc.es"), "codeforces"
    ),
}


@dataclass(frozen=True)
class Task:
    """One problem's samples and limits. Its texts are printable, and one line each."""

    title: str
    url: str
    limits: Limits
    samples: tuple[tuple[bytes, bytes], ...]  # each input with its answer
    is_interactive: bool
    notes: tuple[Msg, ...]  # where the judge will not do as the site does

    @property
    def site(self) -> str | None:
        """Names the preset of the site that the address is on, if there is one."""
        address = re.match(r"https?://([\w.-]+)(?::\d+)?(?:[/?#]|$)", self.url.lower())
        domain = ".".join(address[1].split(".")[-2:]) if address else ""
        name = _SITES_BY_DOMAIN.get(domain)
        return name if name in PRESETS else None


def _line(value: object, longest: int) -> str:
    """Gives a JSON string as one printable line, or "" for any other value."""
    text = clip(value, longest) if isinstance(value, str) else ""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


def _is_between(value: object, low: float, high: float) -> bool:
    """Tells whether a JSON value is a number from `low` to `high`."""
    return isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high


def _limits(fields: dict[str, Any]) -> tuple[Limits, list[Msg]]:
    """Reads the limits. One that the extension could not find on the page keeps its default."""
    limits, notes = DEFAULT_LIMITS, []
    if _is_between(fields.get("timeLimit"), SECONDS[0] * 1000, SECONDS[1] * 1000):
        limits = replace(limits, seconds=fields["timeLimit"] / 1000)
    else:
        notes.append(Msg("It gives no usable time limit, so {n} s is used.", n=limits.seconds))
    if _is_between(fields.get("memoryLimit"), 1, MOST_MB):
        limits = replace(limits, memory_mb=int(fields["memoryLimit"]))
    else:
        notes.append(Msg("It gives no usable memory limit, so {n} MB is used.", n=limits.memory_mb))
    return limits, notes


def _samples(tests: object) -> tuple[tuple[bytes, bytes], ...]:
    """Reads `tests`."""
    if not isinstance(tests, list):
        raise UsageError(Msg("it has no list of 'tests'"))
    if len(tests) > MOST_SAMPLES:
        raise UsageError(Msg("it has more than {count:,} tests", count=MOST_SAMPLES))
    samples = []
    for number, test in enumerate(tests, 1):
        match test:
            case {"input": str(given), "output": str(answer)}:
                samples.append((given.encode(errors="replace"), answer.encode(errors="replace")))
            case _:
                raise UsageError(Msg("test {n} needs the texts 'input' and 'output'", n=number))
    return tuple(samples)


def _unsupported(fields: dict[str, Any]) -> list[Msg]:
    """Tells of files in place of the standard streams, and of a checker set in cph."""
    notes, files = [], []
    for side in (fields.get("input"), fields.get("output")):
        if isinstance(side, dict) and side.get("type") in ("file", "regex"):
            files.append(_line(side.get("fileName") or side.get("pattern"), _LONGEST_TITLE))
    if files:
        note = Msg(
            "The site wants a program to use files ({files}). The judge uses standard input and "
            "output, and does not check the files' names.",
            files=files,
        )
        notes.append(note)
    if fields.get("customCheckerPath"):
        notes.append(Msg("Its cph checker is not run: outputs are compared with the answers."))
    return notes


def read_task(text: str | bytes) -> Task:
    """Reads the extension's JSON, or raises UsageError with what is wrong in it."""
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(Msg("not valid JSON: {cause}", cause=str(error))) from None
    if not isinstance(fields, dict):
        raise UsageError(Msg("it has no list of 'tests'"))
    limits, notes = _limits(fields)
    return Task(
        title=_line(fields.get("name"), _LONGEST_TITLE),
        url=_line(fields.get("url"), _LONGEST_URL),
        limits=limits,
        samples=_samples(fields.get("tests")),
        is_interactive=fields.get("interactive") is True,
        notes=(*notes, *_unsupported(fields)),
    )


def load_prob(path: Path) -> Problem:
    """Reads a .prob file, in which cph keeps the cases of one source."""
    text = decode(read_bytes(path, MAX_INPUT_MB)).text
    try:
        task = read_task(text)
    except UsageError as error:
        raise UsageError(located(path, None, error.message)) from None
    if task.is_interactive:
        cause = Msg("the problem is interactive, so its samples cannot judge a program")
        raise UsageError(located(path, None, cause))
    # cph starts a new case with both boxes empty, and people leave an unknown answer empty.
    cases = tuple(
        Case(str(number), given, answer or None)
        for number, (given, answer) in enumerate(task.samples, 1)
        if given or answer
    )
    if not cases:
        raise UsageError(located(path, None, Msg("it holds no cases")))
    return Problem(
        id=re.sub(r"_[0-9a-f]{32}$", "", path.stem).lstrip(".") or path.name,
        folder=path.resolve().parent,
        title=task.title,
        limits=task.limits,
        site=site_named(task.site) if task.site else Site(),
        warnings=tuple(located(path.name, None, note) for note in task.notes),
        inputs=Inputs(cases=cases),
    )
