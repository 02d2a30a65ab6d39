"""What `fix` and `strength` share: running variants, and choosing how an input is shrunk."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from helpers import write
from judge._formats.catalog import load_folder
from judge._inputs.shrink import text_steps
from judge._jury.draws import MadeBy
from judge._jury.jury import Jury
from judge._model.budget import Budget
from judge._model.errors import Stalled
from judge._model.problem import Case, Command, InputDescription, Problem
from judge._model.runs import Outcome, Run, Stop, Verdict
from judge._model.text import Msg
from judge._search import shrink_steps, variants
from judge._search.shrinking import StillFails
from judge._search.variants import ENDLESS, Baseline, Effort, VariantRunner
from judge._source.instrument.slots import EVERYWHERE

CASE, MOST = Case("", b"1\n", b"2\n"), Effort(1000, 500)
TEXT = "N\nwhere\n    1 <= N <= 99\n"
WRITTEN, GUESSED = InputDescription(TEXT, Path("input.txt")), InputDescription(TEXT)
PROGRAM = Command(Path("never-run.c"))


def ended(verdict=Verdict.AC, steps=8, wall_ms=1, output=b"2\n"):
    errors = b"\x1esteps 1\n\x1eslot 4\n\x1esteps %d\n" % steps if steps else b""
    return Outcome(verdict, Run(Stop.NONE, 0, 0, wall_ms, 0, output=output, errors=errors))


@pytest.fixture
def runner(tmp_path, monkeypatch):
    """A runner whose runtime gives its `outcome`, and notes the seconds that it was allowed."""
    runtime = SimpleNamespace(prepare=lambda: None, close=lambda: None, seconds=[], outcome=None)
    runtime.run = lambda _, seconds: runtime.seconds.append(seconds) or runtime.outcome
    monkeypatch.setattr(variants, "WarmRuntime", lambda *_: runtime)
    build = SimpleNamespace(program=SimpleNamespace(folder=tmp_path), original=b"-")
    build.choices, build.places = {0: b"a"}, {0: {4}, 1: {5}}
    with VariantRunner(Problem("p"), build, Problem("p").limits) as opened:
        opened.runtime = runtime
        yield opened


def test_efforts_are_scaled_and_compared_figure_by_figure():
    assert Effort(10, 7).times(3, plus=Effort(5, 2)) == Effort(35, 23)
    assert Effort(ENDLESS, 1).times(2, plus=Effort(1, 0)) == Effort(ENDLESS, 2)
    assert Effort(10, 1).at_least(Effort(2, 5)) == Effort(10, 5)


def test_nominal_time_grows_with_the_steps_and_faster_in_python():
    def nominal(is_python, steps):
        language = SimpleNamespace(kind=SimpleNamespace(imports_modules=is_python))
        build = SimpleNamespace(program=SimpleNamespace(language=language))
        return variants.nominal_milliseconds(build, steps)

    assert 0 < nominal(False, 0) < nominal(False, 10**6) < nominal(True, 10**6) < 1000
    assert nominal(False, 0) < nominal(True, 0)


@pytest.mark.parametrize(
    ("outcome", "is_traced", "passes", "has_ended"),
    [
        (ended(), True, True, True),
        (ended(steps=999, wall_ms=900), True, True, True),
        (ended(output=b"3\n"), True, False, True),
        (ended(Verdict.RE), True, False, True),
        (ended(Verdict.RE), False, False, True),
        (ended(Verdict.RE, steps=500), True, False, True),
        (ended(Verdict.RE, steps=501), True, False, False),
        (ended(Verdict.RE, wall_ms=500), True, False, False),
        (None, True, False, False),
    ],
)
def test_a_crash_is_told_from_running_out(runner, outcome, is_traced, passes, has_ended):
    runner.runtime.outcome = outcome
    found = runner.baseline(CASE, MOST, is_traced)
    assert (found.passes, found.has_ended) == (passes, has_ended)


def test_a_trace_gives_the_last_count_of_steps_and_the_variants_that_are_reached(runner):
    runner.runtime.outcome = ended()
    traced, untraced = runner.baseline(CASE, MOST), runner.baseline(CASE, MOST, False)
    assert traced == Baseline(b"2\n", True, True, Effort(8, 1), frozenset({EVERYWHERE, 4}))
    assert runner.reaches(0, traced) and not runner.reaches(1, traced)
    assert runner.reaches(1, untraced) and untraced.effort.steps == ENDLESS
    runner.runtime.outcome = ended(steps=0)
    assert runner.baseline(CASE, MOST).effort.steps == 0


def test_a_variant_is_chosen_untraced_and_waited_for_a_little_longer_than_it_may_run(
    runner, tmp_path
):
    assert runner.output(0, CASE, MOST) is None
    runner.runtime.outcome = ended()
    assert runner.output(0, CASE, MOST) == b"2\n"
    assert (tmp_path / variants.CHOICE_FILE).read_bytes().split() == [b"1000", b"500", b"0", b"a"]
    assert all(0.5 < seconds < 30 for seconds in runner.runtime.seconds)


def test_only_rulings_on_short_outputs_are_remembered(runner, monkeypatch):
    checked = []
    monkeypatch.setattr(variants, "_REMEMBERED_BYTES", 2)
    monkeypatch.setattr(variants, "check", lambda *args: checked.append(args[3]) or (Verdict.AC,))
    assert all(runner.accepts(CASE, output) for output in (b"ab", b"abc", b"ab", b"abc"))
    unanswered = Case("", b"1\n", None)
    assert runner.accepts(unanswered, b"x") and not runner.accepts(unanswered, None)
    assert checked == [b"ab", b"abc", b"abc"]


def test_a_smaller_input_counts_if_it_is_valid_fails_and_is_not_doubted():
    jury = Jury(Problem("p").with_inputs(description=WRITTEN))
    oracle = SimpleNamespace(jury=jury, doubt_about=lambda it: it.made_by is not MadeBy.AUTHOR)
    failures = {b"5\n": "five", b"6\n": "six", b"100\n": "invalid"}
    fails = StillFails(oracle, failures.get, [b"5\n", b"7\n", b"100\n"])
    assert fails([b"5\n"])
    assert not any(fails([data]) for data in (b"6\n", b"7\n", b"100\n")) and fails.found == "five"


@pytest.mark.parametrize(
    ("inputs", "is_inferred", "is_blind"),
    [
        ({}, True, False),
        ({"validators": (PROGRAM,)}, True, True),
        ({"validators": (PROGRAM,), "narrowed_to": "g"}, True, False),
        ({"validators": (PROGRAM, PROGRAM), "narrowed_to": "g"}, True, True),
        ({"validators": (PROGRAM,), "description": WRITTEN}, False, False),
        ({"description": WRITTEN, "generators": PROGRAM}, False, False),
        ({"description": GUESSED}, False, False),
        ({"description": GUESSED, "generators": PROGRAM}, True, False),
    ],
)
def test_blind_steps_need_a_validator_and_no_whole_description(
    monkeypatch, inputs, is_inferred, is_blind
):
    monkeypatch.setattr(text_steps, "text_steps", lambda _: [b"blind"])
    examples = iter([b"50\n", b"3\n", b"17\n"])
    steps = shrink_steps.steps_like(Jury(Problem("p").with_inputs(**inputs)), examples)
    smaller = list(steps.smaller(b"50\n"))
    assert (not list(examples), b"blind" in smaller) == (is_inferred, is_blind)
    assert any(steps.order(each) < steps.order(b"50\n") for each in smaller if each != b"blind")


def test_fresh_boards_are_the_pinned_the_given_and_small_new_ones(tmp_path):
    write(tmp_path / "input.txt", TEXT.replace("99", "999999"))
    write(tmp_path / "ref.py", "def solve(text):\n    return text\n")
    write(tmp_path / "sample/1.in", "987654\n")
    manifest = "input: input.txt\nreference: ref.py:solve\ngroups:\n  sample: {folder: sample}\n"
    write(tmp_path / "problem.yaml", manifest)
    problem, given = load_folder(tmp_path), [b"876543\n"]
    steps = shrink_steps.steps_for(Jury(problem), [b"5\n"], [], given)
    assert {b"987654\n", *given} < set(steps.fresh) and steps.authors_inputs == given
    assert steps.fresh == sorted(steps.fresh, key=shrink_steps.weight)
    narrowed = Jury(problem.with_inputs(narrowed_to="other"))
    assert b"987654\n" not in shrink_steps.steps_for(narrowed, [b"5\n"], [], []).fresh


def test_a_collections_own_inputs_are_listed_until_they_stall_or_time_is_up(monkeypatch):
    def inputs(*_):
        yield b"1\n"
        raise Stalled(Msg("Shrinking"))

    monkeypatch.setattr(shrink_steps, "authors_inputs", inputs)
    doubted, budget = Jury(Problem("p").with_provenance(doubts_inputs=True)), Budget()
    assert shrink_steps.given_inputs(Jury(Problem("p")), budget) == [] and not budget.is_cut_short
    assert shrink_steps.given_inputs(doubted, budget) == [b"1\n"] and budget.is_cut_short
    assert shrink_steps.given_inputs(doubted, Budget(0)) == []
