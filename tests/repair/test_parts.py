"""The parts of the search for a fix that need no search: evidence, batches and suspects."""

from dataclasses import replace

import pytest

from helpers import write
from judge._formats.catalog import load_folder
from judge._judging.settings import Options, setup_for
from judge._model.budget import Budget
from judge._model.problem import Batch, Case, Problem
from judge._model.results import Finding, Trial
from judge._model.runs import Outcome, Run, Stop, Verdict
from judge._programs.recipes import read_source
from judge._repair.batches import StandaloneEdit, batches_of
from judge._repair.evidence import drawn_probes, hints_from, in_memory, short_cases
from judge._repair.screening import Probes, ProbeScore, _Screen
from judge._repair.suspects import EditEffect, effect_of, near_fixes, suspect_at
from judge._search.variants import Baseline, Effort
from judge._source.edit import Change, Edit
from judge._source.instrument.building import parsed

TEXT = "\n".join(f"  line {number}" for number in range(1, 7))


def edit(line, likelihood=0.01, changes=()):
    return Edit(changes, "comparison", likelihood, line)


def ran(passes, *places, has_ended=True):
    return Baseline(None, passes, has_ended, Effort(1, 1), frozenset(places))


def suspects(effects):
    def describe(effect, reason):
        return suspect_at(TEXT, effect.edit.line, reason)

    failing = [replace(each, still_failing=0) for each in effects]
    return [(each.line, str(each.reason)) for each in near_fixes(failing, describe)]


def test_an_edits_effect_is_set_against_the_original():
    baselines = dict(enumerate([ran(False), ran(False), ran(False), ran(True), ran(True)]))
    effect = effect_of(edit(1), ProbeScore(frozenset({0, 1, 3, 9}), frozenset({2, 4})), baselines)
    assert (effect.mended, effect.failing, effect.broken, effect.passing) == (2, 3, 1, 2)
    assert effect.share == pytest.approx(2 / 3.5 * (2 / 3) ** 3)


@pytest.mark.parametrize(
    ("counts", "is_named"),
    [
        ((4, 6, 0, 4), True),
        ((4, 6, 0, 3), False),
        ((2, 3, 0, 9), False),
        ((4, 9, 0, 9), False),
        ((29, 30, 1, 30), False),
    ],
)
def test_an_edit_points_to_its_line_if_it_mends_half_and_spoils_none(counts, is_named):
    assert bool(suspects([EditEffect(edit(2), *counts)])) is is_named


def test_lines_are_ranked_by_the_good_done_and_their_likelihood():
    effects = [EditEffect(edit(line), mended, 8, 0, 5) for line, mended in ((1, 5), (2, 7), (2, 5))]
    effects += [EditEffect(edit(3, 0.02), 5, 8, 0, 5), EditEffect(edit(4, 1e-6), 7, 8, 0, 5)]
    found = suspects(effects)
    assert [line for line, _ in found] == [2, 3, 1]
    assert "mends 7 of the 8 failing inputs tried, and spoils none of the 5" in found[0][1]


def test_batches_grow_and_the_likeliest_edits_come_first():
    edits = {number: edit(1, likelihood=number) for number in range(3000)}
    batches = list(batches_of(edits, None, "python"))
    assert [len(each) for each in batches] == [200, 300, 450, 675, 800, 575]
    assert list(batches[0]) == list(range(2800, 3000))


def test_an_edit_that_cannot_share_a_build_follows_the_batch_that_it_earned_a_place_in():
    source = "int a[10];\nint main() { return a[0] + 1; }\n"
    _, slots = parsed(source, "c")

    def at(text, likelihood):
        return edit(1, likelihood, (Change(source.index(text), source.index(text) + 1, "2"),))

    edits = {0: at("10]", 0.5), 1: at("1; }", 0.1)} | {n: at("10]", 0.01) for n in range(2, 30)}
    batch, *standalone = batches_of(edits, slots, "c")
    assert list(batch) == [1] and standalone == [StandaloneEdit(n) for n in (0, *range(2, 17))]


def failing(errors=b"", data=b"1\n"):
    run = Run(Stop.NONE, 1, 0, 0, 0, output=b"7\n", errors=errors)
    return Trial(data, b"2\n", Outcome(Verdict.RE, run))


def test_short_cases_are_spread_over_a_suite_and_a_batch_has_few(tmp_path):
    cases = [Case(str(n), b"x" * n, b"") for n in range(300, 0, -1)]
    cases.append(Case("long", b"x" * 40_000, b"y" * 40_000))
    assert [len(each.input) for each in short_cases(Problem("p"), cases)] == [*range(1, 300, 3)]
    batched = Problem("p").with_inputs(batch=Batch(None))
    assert [each.name for each in short_cases(batched, cases)] == ["1", "2", "3", "4"]
    assert in_memory(Case("a", write(tmp_path / "1.in", "5"), None)) == Case("a", b"5", None)


@pytest.fixture
def setup(tmp_path):
    write(tmp_path / "input.txt", "T\nrepeat T:\n A[6]\nwhere\n 1 <= T <= 50\n 1 <= A <= 99\n")
    write(tmp_path / "p.py", "def solve(text):\n    return '\\n'.join(text.split()[1:])\n")
    write(tmp_path / "problem.yaml", "input: input.txt\nreference: p.py:solve\nbatch: {size: 50}\n")
    source = read_source(write(tmp_path / "s/a.c", "int main() {}"))
    return setup_for(load_folder(tmp_path), source, Options())


def test_drawn_probes_are_single_boards_and_then_packs_with_their_answers(setup):
    probes = drawn_probes(setup, ["random"], Budget())
    counts = [int(each.input.split()[0]) for each in probes]
    assert counts[:41] == [1] * 40 + [8] and sum(counts) > 60
    assert all(each.answer.split() == each.input.split()[1:] for each in probes)
    assert drawn_probes(setup, ["random"], Budget(0)) == []


def test_hints_hold_the_failures_the_answers_and_the_problems_texts(setup):
    finding = Finding(failing(), first=failing(data=b"11\n"))
    probes = [Case("", b"", answer) for answer in (b"5", b"6", b"5")]
    hints = hints_from(replace(setup, against=setup.recipe), finding, probes)
    assert hints.failures == (("1\n", "2\n", "7\n"), ("11\n", "2\n", "7\n"))
    assert (hints.verdict, hints.answers) == ("RE", ("5", "6"))
    assert hints.texts == ("int main() {}", setup.problem.inputs.description.text)


def screen_of(*probes):
    """Makes a screen from each probe's length, steps, whether it passes and whether it ends."""
    cases = [Case("", b"x" * length, b"") for length, *_ in probes]
    baselines = [Baseline(None, *rest, Effort(n, n / 1000), None) for _, n, *rest in probes]
    return _Screen(None, Probes(cases, baselines=dict(enumerate(baselines))))


def test_probes_go_cheap_first_failing_and_passing_in_turn_without_those_that_hang():
    screen = screen_of(
        *[(1, 1, False, False), (1, 9000, False, True), (1, 500, False, True)],
        *[(5, 1, True, True), (2, 9, True, True), (1, 1, False, False)],
    )
    assert screen.order(None) == screen.order(5) == [2, 4, 1, 3, 0]
    assert screen.order(1) == [1, 2, 4, 3, 0]
    passing = [(length, 1, True, True) for length in range(1, 8)]
    assert screen_of(*passing).order(None) == []
    assert screen_of(*passing, (1, 1, False, True)).order(None) == [7, 0, 3, 6, 1, 4, 2, 5]


def test_an_allowance_follows_what_the_original_takes_on_probes_of_a_like_length():
    def allowance(*probes):
        return screen_of(*probes)._allowance(0)

    hung = (10, 10**9, False, False)
    light, heavy = (10, 10**5, True, True), (20, 10**6, True, True)
    usual, more = allowance(light), allowance(heavy)
    assert 10**5 < usual.steps < more.steps and 100 < usual.milliseconds < more.milliseconds
    assert allowance(hung, light) == allowance(hung, light, (999, 10**7, True, True)) == usual
    assert allowance(hung, light, light, heavy) == usual
    assert allowance(hung, light, heavy, heavy) == allowance(heavy, light, light) == more


def test_a_program_as_the_reference_is_asked_for_fewer_probes(setup):
    quick = drawn_probes(setup, ["random"], Budget())
    slow = drawn_probes(replace(setup, against=setup.recipe), ["random"], Budget())
    assert 0 < sum(len(each.input) for each in slow) < sum(len(each.input) for each in quick)
