"""How `judge strength` shares out its work, with stand-ins for the programs that it would run."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from helpers import write
from judge._formats.catalog import load_folder
from judge._jury.draws import Draw, MadeBy
from judge._model.budget import Budget
from judge._model.errors import UsageError
from judge._model.problem import Case, Command, InputDescription, Problem
from judge._model.strength import Bound, KillingInput, SolutionStrength, StrengthResult
from judge._model.text import Msg
from judge._search.variants import Baseline, Effort
from judge._source.edit import applied
from judge._source.instrument.building import parsed
from judge._strength import audit, bounds, inputs, mutants, study
from judge._strength.inputs import HuntInputs
from judge._strength.pinning import (
    PinTarget,
    can_pin,
    counts_for_points,
    is_hardened,
    pin,
    place_for,
)
from judge._strength.trials import Probe

HEAD = "input: input.txt\nreference: ref.py:solve\n"
ONE = "N\nwhere\n    1 <= N <= 9\n"
MANY = "T\nrepeat T:\n    N\nwhere\n    1 <= T <= 50\n    1 <= N <= 999\n"
POOL = SimpleNamespace(
    size=1, run=lambda task: task(), in_order=lambda tasks, *_: [task() for task in tasks]
)


@pytest.fixture
def problem(tmp_path):
    def make(description=ONE, more=""):
        write(tmp_path / "input.txt", description)
        write(tmp_path / "ref.py", "def solve(text):\n    return text\n")
        write(tmp_path / "problem.yaml", HEAD + more)
        return load_folder(tmp_path)

    return make


def drawn(data):
    return Draw(data, MadeBy.DESCRIPTION)


def test_pinned_cases_take_free_numbers_and_get_answers_where_those_are_needed(tmp_path):
    write(tmp_path / "a/01.in", "1\n")
    write(tmp_path / "a/03.txt", "2\n")
    cases = [Case("", b"%d\n" % n, b"%d\n" % -n) for n in (1, 2, 3)]
    assert pin(place_for(Problem("p"), tmp_path / "a"), cases) == ["02", "04"]
    assert [(tmp_path / "a" / name).read_text() for name in ("04.in", "04.ans")] == ["3\n", "-3\n"]
    assert pin(PinTarget(tmp_path / "b", "g", needs_answers=False), cases[:1]) == ["g/01"]
    assert [path.name for path in (tmp_path / "b").iterdir()] == ["01.in"]


def test_the_hardened_group_is_reused_or_gets_a_name_that_is_free(problem, tmp_path):
    home, manifest = tmp_path / "hardened", tmp_path / "problem.yaml"
    assert place_for(problem(), None) == PinTarget(home, "hardened", False, manifest)
    assert pin(place_for(problem(), None), []) == [] and manifest.read_text() == HEAD
    ready = problem(more="groups: {small: {}}\n").with_inputs(cases=())
    assert place_for(ready, None) == PinTarget(home, "hardened", True, manifest)
    assert place_for(ready.with_inputs(groups=()), None) == PinTarget(home, "hardened", True)
    write(home / "01.in", "1\n")
    assert place_for(problem(), None).group == "hardened-2"
    grouped = problem(more="groups:\n  hardened: {folder: hardened}\n")
    assert place_for(grouped, None) == PinTarget(home, "hardened", False)
    optional = tuple(replace(each, optional=True) for each in grouped.inputs.groups)
    assert place_for(grouped.with_inputs(groups=optional), None).group == "hardened-2"
    assert is_hardened(Case("hardened-2/01", b"", b"")) and not is_hardened(Case("a/1", b"", b""))


def test_only_a_manifest_of_the_users_own_is_added_to(problem, tmp_path):
    own = problem()
    icpc = replace(own, package=replace(own.package, format="legacy"))
    assert can_pin(own)
    for other in (icpc, Problem("p"), replace(own, folder=tmp_path / "empty")):
        with pytest.raises(UsageError, match="Give --out DIR"):
            place_for(other, None)


@pytest.mark.parametrize(
    ("name", "needs", "points", "counts"),
    [("hardened", (), 5, True), ("a", ("hardened",), 5, True), ("hardened", (), 0, False)],
)
def test_hardened_cases_count_if_a_subtask_with_points_needs_them(name, needs, points, counts):
    subtask = SimpleNamespace(name=name, needs=needs, points=points)
    scoring = SimpleNamespace(whole=SimpleNamespace(walk=lambda: [subtask]))
    assert counts_for_points(Problem("p", scoring=scoring)) is counts
    assert counts_for_points(Problem("p"))


def test_the_count_of_a_batch_is_no_bound_and_an_invalid_input_shows_none(problem):
    def names(loaded):
        found = bounds.survey(loaded, POOL, [b"1\n5\n", b"x\n"])
        return [[each.bound.name for each in seen] for seen in found]

    assert names(problem(MANY)) == [["T", "N"], []]
    assert names(problem(MANY, "batch: {size: 50}\n")) == [["N"], []]


@pytest.mark.parametrize("count", [0, 1, 12, 200])
def test_a_survey_keeps_its_order_and_has_work_for_every_worker(problem, count):
    tasks, numbers = [], [n % 9 + 1 for n in range(count)]
    pool = SimpleNamespace(size=3, in_order=lambda some: tasks.extend(some) or POOL.in_order(some))
    found = bounds.survey(problem(), pool, [b"%d\n" % n for n in numbers])
    assert [seen.least for [seen] in found] == numbers and len(tasks) >= min(count, 6)


def test_a_bound_is_named_only_if_all_inputs_agree_on_it():
    seen = [[bounds.Seen(Bound("n", True, False, "1", high))] for high in ("5", "6")]
    assert bounds.summed_up(seen) == [Bound("n", True, False, "1", None)]


def test_a_validator_that_is_no_testlib_program_tells_of_no_bounds(problem, tmp_path):
    source = write(tmp_path / "v.c", "/* registerValidation */ int main(void) { return 42; }")
    others = (Command(source, dialect="icpc"), problem().answers.reference)
    guessed = Problem("p").with_inputs(validators=others, description=InputDescription(ONE))
    assert not bounds.has_bounds(guessed)
    assert list(bounds._forcing_constraints(guessed, set())) == ["N == 1", "N == 9"]
    assert list(bounds._forcing_constraints(problem(), {("N", False)})) == ["N == 1"]


@pytest.mark.parametrize(
    ("small", "large", "is_described", "seconds", "found"),
    [
        (b"9\n", b"09\n", True, 600, [b"9\n"]),
        (b"5\n", b"9\n", False, 600, [b"9\n"]),
        (b"5\n", b"6\n", True, 600, [b"9\n"]),
        (b"5\n", b"6\n", False, 600, []),
        (b"5\n", b"9\n", True, 0, []),
    ],
)
def test_a_bound_is_sought_in_small_then_large_then_forced_inputs(
    problem, small, large, is_described, seconds, found
):
    hunt = SimpleNamespace(problem=problem(), can_use_description=lambda: is_described)
    hunt.small, hunt.large = [[drawn(small)]].__getitem__, lambda: [drawn(large)]
    reaching = bounds.inputs_for(hunt, POOL, {("N", True)}, Budget(seconds))
    assert sorted({each.data for each in reaching}) == found


def test_boards_are_hunted_in_packs_which_take_fewer_runs(problem):
    single, none = HuntInputs(problem(), POOL, 40), HuntInputs(Problem("p"), POOL, 40)
    assert (single.runs, single.rounds, none.rounds) == (40, 1, 0)
    assert single.can_use_description() and not none.can_use_description()
    batched = HuntInputs(problem(MANY, "batch: {size: 50}\n"), POOL, 40)
    fullest = max(int(each.data.split()[0]) for each in batched.small(0))
    assert fullest > 1 and batched.runs == 40 // fullest


@pytest.mark.parametrize(("longest", "is_used"), [(100, True), (25, False), (0, False)])
def test_a_guessed_description_is_used_if_its_larger_inputs_prove_valid(
    monkeypatch, longest, is_used
):
    monkeypatch.setattr(inputs, "draw", lambda *args: drawn(b"1\n") if args[4] <= longest else None)
    guessed = Problem("p").with_inputs(description=InputDescription(ONE))
    assert inputs._largest_small_size(guessed, "random") == longest
    assert HuntInputs(guessed, POOL, 10).can_use_description() is is_used


def test_families_take_turns_at_sizes_up_to_their_largest_and_mostly_tiny(problem, monkeypatch):
    asked = []
    monkeypatch.setattr(inputs, "draw", lambda _, name, __, *rest: asked.append((name, *rest)))
    inputs._small_inputs(problem(), [{"own": 1}, {"a": 50, "b": 50}], range(400))
    assert [each[:2] for each in asked[:6]] == [
        *[("own", 0), ("a", 0), ("own", 1), ("b", 0), ("own", 2), ("a", 1)]
    ]
    sizes = sorted(size for name, _, size in asked if name != "own")
    assert sizes[0] == 1 and sizes[100] < 20 and 30 < sizes[-1] <= 50
    assert {size for name, _, size in asked if name == "own"} == {1}


def test_a_description_is_learned_from_short_inputs_and_only_of_testlib(monkeypatch, tmp_path):
    shown, guess = [], InputDescription(ONE)

    def learn(problem, _, examples):
        shown.append(examples)
        return problem.with_inputs(description=guess)

    def seeks(dialect):
        bare = Problem("p").with_inputs(validators=(Command(tmp_path / "v.c", dialect=dialect),))
        cases = [Case("", data, None) for data in (b"1\n", b"1" * 100_000)]
        return inputs.with_ways_to_make_inputs(bare, cases).inputs.seeks_bounds

    monkeypatch.setattr(inputs, "described_like", learn)
    assert seeks("testlib") and not seeks("icpc") and shown == [[b"1\n"]]


def test_each_wide_type_and_literal_is_narrowed_where_it_stands():
    text = "long long a;\nint64_t b = 5LL;\nlong c = 12345678901LL;\nshort d;\n"
    syntax, _ = parsed(text, "cpp")
    found = {
        (each.line, applied(syntax.data, each.changes).decode().split("\n")[each.line - 1])
        for each in mutants._narrowings(syntax)
    }
    assert found == {
        *[(1, "int a;"), (2, "int b = 5LL;"), (2, "int64_t b = 5;"), (3, "int c = 12345678901LL;")]
    }
    assert mutants._compiles(b"x = 1") and not mutants._compiles(b"break")


@pytest.mark.parametrize(
    ("allowed", "least", "count"), [(192, 1, 64), (191, 1, 32), (30, 1, 8), (0, 16, 16)]
)
def test_a_count_is_halved_until_it_is_affordable_or_least(allowed, least, count):
    assert study._halved(64, 3, allowed, least) == count


def calibrated(monkeypatch, steps, grammar="c"):
    """Fits a study of 200 mutants to an original that takes some steps, or never ends."""
    probe = steps and Probe(Case("", b"", b""), Baseline(None, True, True, Effort(steps, 1), None))
    monkeypatch.setattr(study, "probes_of", lambda *_: [probe])
    monkeypatch.setattr(study, "nominal_milliseconds", lambda _, steps: steps / 1000)
    session = SimpleNamespace(pool=POOL, progress=lambda *_: None)
    draws = SimpleNamespace(small=[[drawn(b"1\n")]].__getitem__, count=1000, runs=1000)
    made = study._Study(session, SimpleNamespace(name="a", grammar=grammar), draws, Budget())
    made._builds, made._edits = [SimpleNamespace(build=None)], dict.fromkeys(range(200))
    made._calibrate([])
    return made


def test_the_slower_a_solution_the_fewer_runs_and_then_mutants_it_gets(monkeypatch):
    quick, slow, slower, hung = (calibrated(monkeypatch, n) for n in (1, 10**4, 10**6, None))
    assert [each._is_thinned for each in (quick, slow, slower, hung)] == [False, True, True, True]
    assert 1000 > quick._most_runs > slow._most_runs > slower._most_runs >= 1
    assert 200 == len(quick._alive) == len(slow._alive) > len(slower._alive) > 0
    assert slower._alive == set(range(len(slower._alive)))
    assert slower._cheap_steps > 10**6 and hung._cheap_steps == study._CHEAP_STEPS
    assert calibrated(monkeypatch, 1, "python")._most_runs == quick._most_runs / 2


@pytest.fixture
def auditing(problem):
    def make(seconds=600, rounds=1):
        shown, loaded = [], problem()
        session = SimpleNamespace(pool=POOL, interrupted=False, shown=shown)
        session.progress = lambda what, done, total: shown.append((str(what), done / total))
        draws = SimpleNamespace(problem=loaded, rounds=rounds, large=lambda: [drawn(b"9\n")])
        draws.small, draws.can_use_description = lambda n: [drawn(b"%d\n" % (n + 2))], lambda: False
        budget = Budget(seconds)
        cases, result = [Case("1", b"1\n", b"1\n")], StrengthResult(loaded, 1, True)
        return audit.SuiteAudit(session, result, cases, draws, budget), shown

    return make


def test_an_audit_says_what_it_is_doing_and_wants_a_case_at_each_unreached_bound(auditing):
    made, shown = auditing()
    made.check_bounds()
    assert made.unreached == {("N", True)}
    made.reach_bounds([])
    made.reach_bounds([])
    assert [each.input for each in made.result.wanted] == [b"9\n"] and not made.unreached
    assert shown == [("Checking the bounds", 0), ("Reaching for the bounds", 0)]


@pytest.mark.parametrize(
    ("seconds", "will_harden", "shares"),
    [(900, False, [300, 450, 900]), (800, True, [233, 350, 700]), (40, False, [30, 30, 40])],
)
def test_solutions_share_the_time_that_is_left_but_each_gets_enough(
    auditing, monkeypatch, seconds, will_harden, shares
):
    given, studied = [], study.Studied(SolutionStrength("a"), None, None)
    monkeypatch.setattr("judge._model.budget.monotonic", lambda: 0)
    monkeypatch.setattr(audit, "study", lambda *args: given.append(args[-1].seconds) or studied)
    made, _ = auditing(seconds)
    made.check_bounds()
    made.study([SimpleNamespace(name="a")] * 3, will_harden)
    assert list(map(round, given)) == shares and len(made.result.solutions) == 3


def test_an_unusable_solution_is_an_error_only_if_the_user_named_it(auditing, monkeypatch):
    def unusable(*_):
        raise study.Unusable(Msg("it does not compile"))

    monkeypatch.setattr(audit, "study", unusable)
    made, _ = auditing()
    subjects = [SimpleNamespace(name=name, is_named=name == "b") for name in "ab"]
    with pytest.raises(UsageError, match="b: it does not compile"):
        made.study(subjects, will_harden=False)
    assert list(map(str, made.result.warnings)) == ["a is not used: it does not compile"]


def test_only_an_uncaught_wrong_solution_is_hunted_for_and_large_inputs_come_second(
    auditing, monkeypatch
):
    tried, killer = [], KillingInput(Case("", b"3\n", b"3\n"), b"0\n")

    def hunt(_, __, draws, ___):
        tried.append(draws[0].data)
        return killer if draws[0].data == killer.case.input else None

    catching = {"twice": ["1", "2"], "once": ["1"], "never": []}
    monkeypatch.setattr(audit, "wrong_solutions", lambda _: catching)
    monkeypatch.setattr(audit, "catching_cases", lambda cases, *_: cases)
    monkeypatch.setattr(audit, "find_killing_input", hunt)
    made, _ = auditing(rounds=3)
    made.check_wrong_solutions(None)
    weak = [(each.name, each.case, each.killing_input) for each in made.result.weakly_caught]
    assert weak == [("once", "1", None), ("never", None, killer)]
    assert tried == [b"2\n", b"9\n", b"3\n"] and made.result.wanted == (killer.case,)
