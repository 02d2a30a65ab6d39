"""A budget counts work, and its clock is a guard that tells when it was needed."""

import math
import pickle

import pytest

from judge._model import budget as budgets
from judge._model.budget import Budget


@pytest.fixture
def clock(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(budgets, "monotonic", lambda: now[0])

    def wait(seconds):
        now[0] += seconds

    return wait


def test_work_ends_a_search_and_that_is_no_cut(clock):
    budget = Budget(seconds=1, work=3)
    assert [budget.spend() for _ in range(5)] == [True, True, True, False, False]
    clock(2)
    assert not budget.spend() and not budget.is_cut_short
    larger = Budget(work=10)
    assert [larger.spend(work) for work in (0, 9, 5, 0)] == [True, True, True, False]


def test_the_clock_ends_a_search_and_that_is_a_cut(clock):
    budget = Budget(seconds=2)
    clock(1.5)
    assert budget.spend() and not budget.is_cut_short
    assert (budget.elapsed, budget.seconds_left) == (1.5, 0.5)
    clock(0.5)
    assert not budget.is_cut_short and not budget.spend() and budget.is_cut_short


def test_a_part_ends_with_the_whole_and_tells_it_of_a_cut(clock):
    whole = Budget(10)
    clock(4)
    parts = whole.part(1), whole.part(60), whole.share(0.25), whole.until(0.75), whole.share(1)
    assert [each.seconds for each in parts] == [1, 6, 2.5, 3.5, 6]
    inner = parts[0].part(work=1)
    assert inner.spend() and not inner.spend() and not whole.is_cut_short
    clock(1)
    assert not parts[0].part().has_time() and whole.is_cut_short and whole.has_time()
    assert Budget().until(0.5).seconds == math.inf
    assert not whole.share(0.5, work=0).spend()


def test_a_worker_gets_what_is_left_and_a_refund_gives_time_back(clock):
    budget = Budget(10, work=2)
    clock(7)
    budget.spend()
    copy = pickle.loads(pickle.dumps(budget))
    assert copy.seconds == 3 and [copy.spend(), copy.spend(), budget.spend()] == [True, False, True]
    budget.refund(5)
    assert budget.seconds_left == 8
