"""Seeks a stock edit, or a few together, with which a right program keeps to its limits.

Such an edit changes nothing on a short input, so it cannot be screened as the others are. Each is
built alone, checked on some short cases, and timed on an input of middling size.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from judge._judging.runner import Runner
from judge._judging.session import Entry, Session
from judge._judging.settings import Options, Setup, setup_for
from judge._model.budget import Budget
from judge._model.costs import Cost, Resource
from judge._model.problem import Case
from judge._model.results import Fix, Repair
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._programs.adapt.pasted import source_text
from judge._programs.languages.table import languages
from judge._programs.program import CompileError
from judge._programs.toolchains import MissingToolchain, toolchain_for
from judge._repair.confirmation import Passed, confirm, with_source
from judge._repair.search import Target
from judge._source.edit import Edit, applied, joined
from judge._source.edits.table import speedups_for
from judge._source.instrument.building import parsed
from judge._source.patch import Patch, patched

_MOST_EDITS, _SHORT_CASES = 8, 6
_WORTH_KEEPING = 0.85  # of the original's time
_BEYOND_PYPY = 60  # times the limit, past which no compiler can help


@dataclass(frozen=True)
class _Effect:
    """What an edit that keeps a program right does to its cost."""

    is_quicker: bool
    passes: bool  # the case that the original failed


def _middling_ms(setup: Setup, data: bytes) -> float:
    """Times a program on an input that the original takes a fraction of a second over."""
    runner = Runner(replace(setup, cold=True))
    runs = [runner.run_unanswered(data).outcome for _ in range(2)]
    return min(each.run.cpu_ms if each.run.exit_code == 0 else math.inf for each in runs)


def _effect(
    mended: Setup, short: Sequence[Case], failing: Case, middling: bytes, original_ms: float
) -> _Effect | None:
    """Tries an edited program. Gives None if it does not build, or is wrong."""
    try:
        runner = Runner(replace(mended, cold=True))
    except CompileError:
        return None
    if any(runner.run_case(case).verdict is not Verdict.AC for case in short):
        return None
    if middling and _middling_ms(mended, middling) > _WORTH_KEEPING * original_ms:
        return _Effect(is_quicker=False, passes=False)
    verdict = runner.run_case(failing).verdict
    return None if verdict is Verdict.WA else _Effect(True, verdict is Verdict.AC)


def _passed_by(setup: Setup, cases: Sequence[Case]) -> list[Case]:
    """Keeps the first few short cases that the original passes at once."""
    runner = Runner(replace(setup, cold=True, limits=replace(setup.limits, seconds=0.5)))
    return [case for case in cases[:_SHORT_CASES] if runner.run_case(case).verdict is Verdict.AC]


class _SpeedupSearch:
    """Tries the stock edits one by one, and then all that help together."""

    def __init__(self, session: Session, target: Target, cost: Cost, budget: Budget) -> None:
        self._session, self._target, self._budget = session, target, budget
        self._text = source_text(target.setup.recipe.source.data)
        self._syntax = parsed(self._text, target.grammar)[0]
        hints = replace(target.hints, costly_lines=tuple(each.number for each in cost.lines))
        self.edits = speedups_for(self._syntax, hints, cost.resource)[:_MOST_EDITS]
        self._middling = cost.growth.middling_input if cost.growth else b""

    def _patch(self, edit: Edit) -> Patch:
        """Makes an edit in the user's file."""
        source = self._target.setup.recipe.source
        after = applied(self._syntax.data, edit.changes).decode()
        return patched(source.name, source.data, self._text, after)

    def _confirmed(self, edit: Edit) -> Fix | None:
        """Judges an edit as any fix is judged."""
        patch, session = self._patch(edit), self._session
        session.progress(Msg("Testing a fix"), 0, 1)
        tests = replace(self._target.tests, uses_sanitizers=False)
        outcome = confirm(session, with_source(self._target.setup, patch.data), tests, patch.lines)
        if not isinstance(outcome, Passed):
            return None
        return Fix(
            patch.lines,
            patch.diff,
            patch.data,
            outcome.cases,
            outcome.inputs,
            slowest_ms=outcome.slowest_ms,
        )

    def run(self) -> Fix | None:
        """Gives the likeliest edit that passes everything, or all the helpful ones together."""
        if not self.edits:
            return None
        setup, pool, (failing, *probes) = (
            self._target.setup,
            self._session.pool,
            self._target.probes,
        )
        short = pool.run(partial(_passed_by, setup, probes))
        original_ms = (
            pool.run(partial(_middling_ms, setup, self._middling)) if self._middling else 0
        )

        def effects(edits: Sequence[Edit]) -> list[_Effect | None]:
            sources = (with_source(setup, self._patch(edit).data) for edit in edits)
            tasks = [
                partial(_effect, it, short, failing, self._middling, original_ms) for it in sources
            ]
            return pool.in_order(tasks)

        helpful: list[Edit] = []
        for start in range(0, len(self.edits), pool.size):
            if not self._budget.has_time():
                return None
            self._session.progress(Msg("Trying fixes"), start, len(self.edits))
            edits = self.edits[start : start + pool.size]
            for edit, effect in zip(edits, effects(edits), strict=True):
                if effect and effect.passes and (fix := self._confirmed(edit)):
                    return fix
                helpful += [edit] if effect and effect.is_quicker else []
        together = helpful[0] if helpful else None
        for edit in helpful[1:]:
            together = together and (joined(together, edit) or together)
        if together and together is not helpful[0] and (effect := effects([together])[0]):
            return self._confirmed(together) if effect.passes else None
        return None


def _under_pypy(session: Session, target: Target, cost: Cost) -> Msg | None:
    """Says that a Python program passes as it is under PyPy, if that has been seen."""
    setup, pypy = target.setup, languages()["pypy"]
    allowances = setup.problem.site.allowances
    is_hopeless = cost.growth and cost.growth.full_ms > _BEYOND_PYPY * setup.limits.seconds * 1000
    is_offered = not setup.problem.calls and ("pypy" in allowances or "python" not in allowances)
    if setup.recipe.source.language.id != "python" or is_hopeless or not is_offered:
        return None
    try:
        toolchain_for(pypy)
    except MissingToolchain:
        return None
    source = replace(setup.recipe.source, language=pypy)
    limits = (
        setup_for(setup.problem, source, Options()).limits if setup.limits.clock else setup.limits
    )
    other = replace(setup, recipe=replace(setup.recipe, source=source), limits=limits)
    cases = [replace(target.probes[0], name="failing"), *target.tests.cases]
    [judged] = session.judge([Entry("", "", other, cases)], fail_fast=True)
    if judged.result.verdict is not Verdict.AC:
        return None
    return Msg(
        "As it is, it passes under PyPy: {count:case|cases}, the slowest in {seconds:.2g} s. "
        "Choose PyPy3 when you submit it.",
        count=max(len(target.tests.cases), 1),
        seconds=max(case.cpu_ms for case in judged.result.cases) / 1000,
    )


def seek_speedup(session: Session, target: Target, cost: Cost, budget: Budget) -> Repair:
    """Looks for a stock edit that mends a lack of time, memory or stack, or else tries PyPy."""
    search, fix, pypy = _SpeedupSearch(session, target, cost, budget), None, None
    with session.until_interrupted():
        fix = search.run()
        if not fix and cost.resource is Resource.TIME:
            pypy = _under_pypy(session, target, cost)
    if fix or pypy:
        return Repair((fix,)) if fix else Repair(other_runtime=pypy)
    if budget.is_cut_short:
        return Repair(
            notes=(Msg("No fix was found, and some edits could not be tried in the time."),)
        )
    note = Msg("None of the usual remedies, such as faster input or a set for a list, mends it.")
    return Repair(notes=(note,))
