"""Gathers the inputs that edits are first tried on, and what a failure hints at."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from judge._judging.runner import runner_for
from judge._judging.settings import Setup
from judge._jury.draws import SHORT_BYTES, cheap_boards, packed
from judge._model.budget import Budget
from judge._model.errors import JudgeError, Unsure
from judge._model.problem import Case, Command, Function, Problem, content, size_of
from judge._model.results import Finding
from judge._source.edit import Hints

_MOST_CASES, _MOST_OF_A_BATCH = 120, 4
_DRAWS, _LARGEST_SIZE = 160, 40
_SINGLE_BOARDS, _BOARDS_IN_A_PACK = 40, 8
_HINT_BYTES = 4096


def drawn_probes(setup: Setup, families: Sequence[str], budget: Budget) -> list[Case]:
    """Makes small inputs with their answers. Where one may hold many boards, the later ones do."""
    runner, probes = runner_for(setup), []
    jury, oracle = runner.jury, runner.oracle
    is_quick = isinstance(setup.problem.answers.reference, Function) and not setup.against
    boards = cheap_boards(jury, families, _DRAWS if is_quick else _DRAWS // 4, _LARGEST_SIZE)
    packs = packed(jury, ([each] for each in boards), _BOARDS_IN_A_PACK)
    with suppress(JudgeError):  # it stops at any that the reference fails on
        for drawn in chain(islice(boards, _SINGLE_BOARDS), packs):
            if not budget.has_time():
                break
            with suppress(Unsure):
                if not oracle.doubt_about(drawn):
                    probes.append(Case("", drawn.data, oracle.answer(drawn.data, True, seconds=1)))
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
    undefined = re.search(rb"NameError: name '(\w+)'", finding.smallest.outcome.run.errors)
    return Hints(
        verdict=finding.smallest.verdict.value,
        failures=tuple((_text(t.input), _text(t.answer), _text(t.output)) for t in trials),
        answers=tuple(dict.fromkeys(_text(probe.answer) for probe in probes)),
        texts=tuple(text[: 4 * _HINT_BYTES].decode(errors="replace") for text in texts),
        crash_line=finding.faulty_line.number if finding.faulty_line else None,
        undefined_name=undefined[1].decode() if undefined else "",
    )
