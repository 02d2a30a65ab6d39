"""Gathers the inputs that edits are first tried on, and what a failure hints at."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge._judging.runner import Runner, runner_for
from judge._judging.settings import Setup
from judge._jury.certainty import doubt_about
from judge._jury.samples import everyday_families, sample_boards
from judge._model.errors import JudgeError
from judge._model.problem import Case, Command, Problem, content, size_of
from judge._model.results import Finding
from judge._source.edit import Hints

SHORT_BYTES = 32 * 1024
_MOST_CASES, _MOST_OF_A_BATCH = 120, 4
_DRAWS, _DRAW_SECONDS, _LARGEST_SIZE = 240, 0.25, 40
_SINGLE_BOARDS, _BOARDS_IN_A_PACK = 40, 8
_HINT_BYTES = 4096
_PYTHON_FRAME = r'File "(?:.*/)?{name}", line (\d+)'
_JAVA_FRAME = r"\bat (?!java\.|jdk\.|sun\.)[\w.$<>]+\(.+?\.java:(\d+)\)"


def _drawn_inputs(runner: Runner, families: Sequence[str]) -> Iterator[bytes]:
    """Yields small new inputs. Where an input may hold many boards, the later ones hold several."""
    jury, deadline = runner.jury, time.monotonic() + _DRAW_SECONDS
    most = min(_BOARDS_IN_A_PACK, jury.structure.boards_per_input)
    pack: list[bytes] = []
    boards = sample_boards(jury, families or everyday_families(jury), _DRAWS, _LARGEST_SIZE)
    for count, board in enumerate(boards):
        pack.append(board)
        if count < _SINGLE_BOARDS or len(pack) == most:
            yield jury.structure.dump(pack)
            pack = []
        if time.monotonic() > deadline and count > _SINGLE_BOARDS // 2:
            return


def drawn_probes(setup: Setup, families: Sequence[str]) -> list[Case]:
    """Makes small inputs with their answers. It stops at any that the reference fails on."""
    runner, probes = runner_for(setup), []
    with suppress(JudgeError):
        for data in _drawn_inputs(runner, families):
            if not doubt_about(runner.jury, data, is_made_up=True):
                probes.append(Case("", data, runner.answer(data, warm=True, seconds=1)))
    return probes


def in_memory(case: Case) -> Case:
    """Reads a case's files."""
    answer = None if case.answer is None else content(case.answer)
    return replace(case, input=content(case.input), answer=answer)


def short_cases(problem: Problem, cases: Sequence[Case]) -> list[Case]:
    """Picks short cases from all over a suite, the shortest first."""
    short = [c for c in cases if size_of(c.input) + size_of(c.answer or b"") < SHORT_BYTES]
    most = _MOST_OF_A_BATCH if problem.inputs.batch else _MOST_CASES
    picked = sorted(short, key=lambda case: size_of(case.input))
    return list(
        map(
            in_memory, picked[:most] if problem.inputs.batch else picked[:: len(picked) // most + 1]
        )
    )


def crash_line(finding: Finding, name: str) -> int | None:
    """Gives the line of the user's source at which a sanitizer or a traceback stops."""
    if finding.faulty_line:
        return finding.faulty_line.number
    errors = finding.smallest.outcome.run.errors.decode(errors="replace")
    in_python = re.findall(_PYTHON_FRAME.format(name=re.escape(name)), errors)[-1:]
    lines = in_python or re.findall(_JAVA_FRAME, errors)
    return int(lines[0]) if lines else None


def _text(data: Path | bytes | None) -> str:
    """Gives the start of an input or an output as text."""
    return content(data)[:_HINT_BYTES].decode(errors="replace")


def hints_from(setup: Setup, finding: Finding, probes: Sequence[Case]) -> Hints:
    """Collects what may suggest a new constant or string."""
    problem = setup.problem
    trials = filter(None, (finding.smallest, finding.first))
    codes = (problem.answers.reference, *problem.inputs.validators)
    texts = [
        code.path.read_bytes()
        for code in codes
        if isinstance(code, Command) and code.path.is_file()
    ]
    texts += [setup.against.source.data] if setup.against else []
    texts += [problem.inputs.description.text.encode()] if problem.inputs.description else []
    return Hints(
        verdict=finding.smallest.verdict.value,
        failures=tuple((_text(t.input), _text(t.answer), _text(t.output)) for t in trials),
        answers=tuple(dict.fromkeys(_text(probe.answer) for probe in probes)),
        texts=tuple(text[: 4 * _HINT_BYTES].decode(errors="replace") for text in texts),
        crash_line=crash_line(finding, setup.recipe.source.name),
    )
