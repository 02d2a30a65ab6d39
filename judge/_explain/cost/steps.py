"""The steps of an investigation that explain a lack of time, memory or stack."""

from dataclasses import replace

from judge._explain.cost.depth import depth_cost
from judge._explain.cost.growth import growth_on
from judge._explain.cost.ladders import ladders
from judge._explain.cost.memory import memory_cost
from judge._explain.cost.time import time_cost
from judge._explain.inquiry import Inquiry
from judge._judging.runner import Runner
from judge._jury.bounds import with_bounds
from judge._model.budget import Budget
from judge._model.costs import Cost, Resource, resource_of
from judge._model.problem import content
from judge._model.results import Trial
from judge._model.runs import Stop, Verdict
from judge._model.text import clip
from judge._programs.adapt.pasted import source_text
from judge._programs.profiles import can_profile

_GROWTH_SECONDS = 10  # as a guard
_LEAST_BYTES_OR_NUMBER = 6  # of an input whose size could be the cause


def _has_size(data: bytes) -> bool:
    """Says whether an input is long, or has a large number, so that a smaller one could differ."""
    words = data[:1000].split()
    numbers = (int(word[:20]) for word in words if word.isdigit())
    return max(len(data) // 4, *numbers, 0) >= _LEAST_BYTES_OR_NUMBER


def measure_growth(inquiry: Inquiry) -> Inquiry:
    """Times the program at several sizes. If they account for a time-out, nothing is shrunk."""
    trial = inquiry.original
    is_slow = trial.verdict is Verdict.TLE and trial.outcome.run.stop is not Stop.WALL
    if not (is_slow and _has_size(trial.input) and inquiry.is_one_board) or inquiry.is_settled:
        return inquiry
    setup, budget = inquiry.runner.setup, Budget(_GROWTH_SECONDS)
    runner = Runner(replace(setup, problem=with_bounds(setup.problem)))
    try:
        offered = ladders(runner, inquiry.case, trial.input)
        found = (growth_on(runner, ladder, budget) for ladder in offered)
        growth = next(filter(None, found), None)
    finally:
        runner.go_cold()
        inquiry.budget.refund(budget.elapsed)  # which is for shrinking
    return replace(inquiry.settled(), growth=growth) if growth else inquiry


def _whole(inquiry: Inquiry) -> Trial:
    """Gives the smallest failing trial. Of a long case that was given, only the start was read."""
    if inquiry.finding.is_given_case:
        return replace(inquiry.smallest, input=content(inquiry.case.input))
    return inquiry.smallest


def explain_cost(inquiry: Inquiry) -> Inquiry:
    """Finds the lines that the time, the memory or the stack went on."""
    runner, outcome = inquiry.runner, inquiry.smallest.outcome
    if not (resource := resource_of(outcome)):
        return inquiry
    if (
        not can_profile(runner.program)
        or inquiry.problem.interactor
        or outcome.run.stop is Stop.WALL
    ):
        return inquiry.found(cost=Cost(resource, (), growth=inquiry.growth))
    trial, source = _whole(inquiry), tuple(source_text(runner.setup.recipe.source.data).split("\n"))
    if resource is Resource.TIME:
        return inquiry.found(cost=time_cost(runner, trial, source, inquiry.growth))
    cost = (depth_cost if resource is Resource.DEPTH else memory_cost)(runner, trial, source)
    if not cost.lines:
        return inquiry.found(cost=cost)
    # A stack runs out anywhere in a function, and it is the call that matters.
    line = inquiry.finding.faulty_line
    if line and resource is Resource.DEPTH:
        number = cost.lines[0].number
        line = replace(line, number=number, text=clip(source[number - 1].strip(), 200))
    return inquiry.found(cost=cost, faulty_line=line)
