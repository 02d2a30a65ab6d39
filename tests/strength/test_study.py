"""Mutants, their trials and the audit of a suite, in this process and on a few chosen mutants."""

import math
from dataclasses import replace

import pytest

from helpers import c, write
from judge._commands.strength import StrengthPlan, strength
from judge._formats.catalog import load_folder
from judge._jury.draws import Draw, MadeBy
from judge._jury.jury import Jury
from judge._jury.oracle import Oracle
from judge._model.budget import Budget
from judge._model.errors import UsageError
from judge._model.problem import Case
from judge._model.progress import unwatched
from judge._pool.choose import Workers
from judge._source.edit import Change, Edit, applied
from judge._strength import bounds, mutants, study, trials
from judge._strength.inputs import HuntInputs, new_case, with_ways_to_make_inputs
from judge._strength.subjects import named_subjects, own_subjects
from judge._strength.trials import (
    MutantBuild,
    probes_of,
    shrink_killing_inputs,
    try_mutants,
    wrong_outputs,
)
from judge._strength.wrong_solutions import catching_cases, find_killing_input, wrong_solutions

DESCRIPTION = "N\nA[N]\nwhere\n    1 <= N <= 1000\n    0 <= A <= 10^9\n"
REFERENCE = "def solve(text):\n    return sum(map(int, text.split()[1:]))\n"
MANIFEST = "input: input.txt\nreference: ref.py:solve\ngroups:\n  sample: {folder: sample}\n"
SUM = """#include <stdio.h>
int main(void) {
    int n, x;
    long long sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &x);
        if (x == 0) continue;
        sum += x;
    }
    printf("%lld\\n", sum);
}
"""
CAUGHT, ALIKE = ("sum += x", "sum -= x"), ("x == 0", "x <= 0")
ONLY_LAST, STOPS_AT_ZERO = ("sum += x", "sum = x"), ("continue", "break")
HANGS_ON_TWO = ("i++", "i += n != 2")
FIRST_ONLY = c("next(); say(next());")


@pytest.fixture
def problem(tmp_path):
    def make(files=None):
        usual = {"problem.yaml": MANIFEST, "input.txt": DESCRIPTION, "ref.py": REFERENCE}
        usual |= {"sample/1.in": "1\n5\n", "submissions/accepted/sum.c": SUM}
        for name, text in (usual | (files or {})).items():
            if text is not None:
                write(tmp_path / "p" / name, text)
        return load_folder(tmp_path / "p")

    return make


@pytest.fixture
def pool():
    with Workers(1).open() as opened:
        yield opened


def edits_of(text, changes, kind="number"):
    starts = [text.index(old) for old, _ in changes]
    return [
        Edit((Change(at, at + len(old), new),), kind, 1, text.count("\n", 0, at) + 1)
        for at, (old, new) in zip(starts, changes, strict=True)
    ]


def built(problem, *changes):
    [subject], _ = own_subjects(problem)
    build = mutants.build_mutants(subject, dict(enumerate(edits_of(subject.text, changes))))
    return MutantBuild(problem, subject.setup.limits, build)


def new(*inputs):
    return [Draw(data, MadeBy.DESCRIPTION) for data in inputs]


@pytest.fixture
def audited(monkeypatch):
    def run(problem, *changes, kind="number", **plan):
        monkeypatch.setattr(
            mutants, "edits_for", lambda s, _: edits_of(s.data.decode(), changes, kind)
        )
        monkeypatch.setattr(mutants, "_MOST_NARROWER", 0)
        plan = {"count": 30, "seconds": 600, "workers": Workers(1)} | plan
        return strength(problem, StrengthPlan(**plan), unwatched)

    return run


def said(result):
    return " ".join(map(str, result.warnings))


def test_wide_numbers_are_narrowed_and_precautions_are_no_mutants(problem):
    source = SUM.replace("sum += x", "sum += (long long)x * 1LL")
    [subject], _ = own_subjects(problem({"submissions/accepted/sum.c": source}))
    builds = mutants.mutants_of(subject)
    edits = [edit for _, edit in sorted(each for build in builds for each in build.items())]
    narrowed = [
        applied(source.encode(), e.changes).decode() for e in edits if e.kind == mutants.NARROWER
    ]
    assert (
        source.replace("(long long)", "(int)") in narrowed
        and source.replace("1LL", "1") in narrowed
    )
    assert len(builds) == 2 and 50 < len(edits) <= mutants.MOST_MUTANTS
    assert not {"wider variable", "exit status"} & {edit.kind for edit in edits}


def test_a_reference_function_becomes_a_program_of_only_what_it_uses(problem):
    module = "from judge.kit import Rng\nBASE = 0\ndef other():\n    return 1\n"
    module += "def total(x):\n    return BASE + sum(x)\n" + REFERENCE.replace("sum(", "total(")
    [subject], _ = own_subjects(problem({"submissions/accepted/sum.c": None, "ref.py": module}))
    lines = subject.text.split("\n")
    assert lines[:5] == ["", "BASE = 0", "", "", "def total(x):"] and subject.last_line == 9
    assert {edit.line for build in mutants.mutants_of(subject) for edit in build.values()} <= {
        2,
        5,
        6,
        7,
        8,
    }


def test_subjects_are_the_quickest_first_and_others_are_named_as_left_out(problem, tmp_path):
    files = {
        "submissions/accepted/a.py": "print(5)",
        "submissions/accepted/b.js": "1",
        "ref.c": SUM + "\n",
    }
    files["submissions/wrong_answer/w.c"] = FIRST_ONLY
    loaded = problem(files | {"problem.yaml": MANIFEST.replace("ref.py:solve", "ref.c")})
    subjects, warnings = own_subjects(loaded)
    assert [each.name for each in subjects] == ["accepted/sum.c", "ref.c", "accepted/a.py"]
    assert "accepted/b.js is not used" in str(*warnings)
    assert named_subjects(loaded, [tmp_path / "p/ref.c"])[0].is_named
    with pytest.raises(UsageError, match="up to 64 KB"):
        named_subjects(loaded, [write(tmp_path / "long.c", SUM + " " * 70_000)])


def test_the_original_is_a_probe_only_where_it_passes_within_its_steps(problem):
    build = built(problem(), CAUGHT)
    given = [Case("a", b"1\n5\n", b"5\n"), Case("b", b"1\n5\n", b"6\n")]
    given += new(b"2\n3 4\n", b"900\n" + b"1 " * 900)
    right, wrong, short, long = probes_of(build, given, most_steps=1000)
    assert not wrong and not long and not right.new and right.baseline.places
    assert short.case.answer == b"7\n" and short.new
    assert probes_of(build, given[3:], None)[0].baseline.places is None


def test_a_mutant_is_run_on_the_probes_that_reach_it_until_it_fails(problem):
    build = built(problem(), CAUGHT, ALIKE, ONLY_LAST, STOPS_AT_ZERO, HANGS_ON_TWO)
    probes = probes_of(build, new(b"1\n5\n", b"2\n3 4\n", b"3\n1 2 3\n"), 1000)
    tried = try_mutants(build, {0: 9, 1: 2, 2: 1, 4: math.inf}, probes, Budget())
    assert tried.runs == {1: 2, 2: 1} and not tried.disputed
    killers = {
        n: (each.case.input, each.case.answer, each.printed) for n, each in tried.failed.items()
    }
    assert killers == {0: (b"1\n5\n", b"5\n", b"-5\n"), 4: (b"2\n3 4\n", b"7\n", None)}
    assert try_mutants(build, {0: 9}, probes, Budget(0)).failed == {}


def test_a_mutant_that_is_right_but_slow_gets_few_runs(problem):
    source = SUM.replace("    printf", "    x = 0;\n    while (x > 0) x--;\n    printf")
    build = built(problem({"submissions/accepted/sum.c": source}), ("x = 0;", "x = 1500000;"))
    probes = probes_of(build, new(*(b"1\n%d\n" % n for n in range(1, 6))), 1000)
    assert try_mutants(build, {0: 50}, probes, Budget()).runs == {0: 50}


def test_an_input_on_which_the_original_is_wrong_or_that_is_invalid_kills_nothing(problem):
    source = SUM.replace("sum += x", "sum += x + (x == 7)")
    build = built(problem({"submissions/accepted/sum.c": source}), CAUGHT)
    tried = try_mutants(build, {0: 9}, probes_of(build, new(b"1\n7\n", b"1\n-3\n"), 1000), Budget())
    assert not tried.failed and tried.disputed == [b"1\n7\n"]


def test_a_killing_input_is_shrunk_for_all_its_mutants_together(problem):
    build = built(problem(), CAUGHT, ONLY_LAST, ALIKE)
    case = Case("", b"4\n9 8 7 6\n", b"30\n")
    assert wrong_outputs(build, [0, 1, 2], [case], Budget()) == {
        case.input: {0: b"-30\n", 1: b"6\n"}
    }
    smaller = shrink_killing_inputs(build, [(case, [0, 1])], Budget())
    assert smaller[0].case == smaller[1].case == Case("", b"2\n1 1\n", b"2\n")
    assert (smaller[0].printed, smaller[1].printed) == (b"-2\n", b"1\n")


def test_a_new_case_is_valid_clean_and_answered(problem):
    oracle = Oracle(Jury(problem()), stores=True)
    found = [new_case(oracle, each) for each in new(b"1\n4\n", b"1\n4 \n", b"1\n-4\n")]
    assert found == [Case("", b"1\n4\n", b"4\n"), None, None]


def test_the_hunt_has_small_inputs_tiny_ones_at_the_bounds_and_large_ones(problem, pool):
    hunt = HuntInputs(with_ways_to_make_inputs(problem(), []), pool, count=150)
    first, second = ([each.data for each in hunt.small(round)] for round in range(2))
    assert hunt.rounds == 2 and not hunt.small(2) and len(second) <= 50 < len(first)
    assert len({*first, *second}) == len(first) + len(second)
    assert max(map(len, first + second)) <= 2000
    assert any(each.count(b"1000000000") >= 2 and int(each.split()[0]) <= 4 for each in first)
    large = [each.data for each in hunt.large()]
    assert large == sorted(large, key=len) and large[-1].startswith(b"1000\n") and len(large) == 7


def test_a_faulty_generator_is_told_of_and_the_description_still_serves(problem, pool):
    manifest = MANIFEST + "generators: ref.py:bad\n"
    module = REFERENCE + "def bad(rng, size):\n    return '0' if size > 9 else '1\\n77'\n"
    loaded = with_ways_to_make_inputs(problem({"problem.yaml": manifest, "ref.py": module}), [])
    hunt = HuntInputs(loaded, pool, count=40)
    assert {each.made_by for each in hunt.small(0)} == {MadeBy.AUTHOR, MadeBy.DESCRIPTION}
    assert "made an invalid input" in str(hunt.faults[0])


def test_each_bound_is_reached_by_an_input_that_is_made_for_it(problem, pool):
    loaded = with_ways_to_make_inputs(problem(), [])
    found = bounds.summed_up(bounds.survey(loaded, pool, [b"1\n5\n", b"2\n0 1234\n"]))
    assert [
        (each.name, each.low, each.high, each.least_seen, each.most_seen) for each in found
    ] == [*[("N", "1", "1,000", "1", "2"), ("A", "0", "1,000,000,000", "0", "1,234")]]
    wanted = bounds.ends_of(found, reached=False)
    assert wanted == {("N", True), ("A", True)}
    assert list(bounds._forcing_constraints(loaded, {("A", True)})) == [
        "max(A) == 1000000000",
        "A == 1000000000",
    ]
    assert bounds._forced(loaded, "N == 1000").data.startswith(b"1000\n")
    reaching = bounds.inputs_for(HuntInputs(loaded, pool, 10), pool, wanted, Budget())
    assert set().union(*reaching.values()) == wanted


LOGGING_VALIDATOR = c("""
    /* It takes --testOverviewLogFileName, as testlib's do. */
    int n = next();
    if (argc > 2) fprintf(fopen(argv[2], "w"), "\\"n\\":%s\\nconstant-bounds \\"n\\": 1 ?\\n",
        n == 1 ? " min-value-hit" : n == 9 ? " max-value-hit" : "");
    return n > 9;
""")


def test_a_testlib_validator_says_which_bounds_an_input_is_at(problem, pool):
    manifest = MANIFEST.replace("input: input.txt", "validator: v.c")
    loaded = problem({"problem.yaml": manifest, "v.c": LOGGING_VALIDATOR})
    assert bounds.has_bounds(loaded) and not bounds.has_bounds(loaded.with_inputs(validators=()))
    low, high, invalid = bounds.survey(loaded, pool, [b"1\n", b"9\n", b"12\n"])
    assert [(each.bound.low_reached, each.bound.high_reached) for each in low + high] == [
        (True, False),
        (False, True),
    ]
    assert invalid == [] and (low[0].bound.low, low[0].bound.high) == ("1", None)


def test_a_wrong_solution_is_judged_until_two_cases_catch_it_and_is_hunted_for(problem):
    loaded = problem({"submissions/wrong_answer/w.c": FIRST_ONLY})
    [(name, setup)] = wrong_solutions(loaded).items()
    cases = [Case(str(n), b"%d\n" % n + b"1 " * n, b"%d\n" % n) for n in (4, 3, 2, 1)]
    assert name == "wrong_answer/w.c" and catching_cases(setup, cases, Budget()) == ["2", "3"]
    assert catching_cases(setup, cases, Budget(0)) is None
    killer = find_killing_input(setup, None, new(b"1\n4\n", b"3\n5 6 7\n"), Budget())
    assert (killer.case.input, killer.case.answer, killer.printed) == (b"2\n0 1\n", b"1\n", b"0\n")
    assert find_killing_input(setup, None, new(b"1\n4\n"), Budget()) is None


def test_each_mutant_is_caught_missed_or_alike_and_few_cases_are_wanted(problem, audited):
    result = audited(problem(), CAUGHT, ALIKE, ONLY_LAST, ("i < n", "i < 1"), STOPS_AT_ZERO)
    [solution] = result.solutions
    assert solution.caught == 1 and [each.line for each in solution.missed] == [6, 8, 9]
    assert [each.line for each in solution.alike] == [8] and not solution.undecided
    assert solution.cases_run == 1 and solution.hunted >= 20
    assert not solution.is_cut_short and not solution.is_thinned and not result.warnings
    assert 1 <= len(result.wanted) <= 2 and all(len(each.input) < 12 for each in result.wanted)
    assert "+        sum = x;" in solution.missed[2].diff


def test_a_mutant_that_only_a_costly_case_catches_is_not_called_missed(
    problem, audited, monkeypatch
):
    monkeypatch.setattr(study, "_CHEAP_STEPS", 100)
    result = audited(problem({"sample/2.in": "500\n" + "1 " * 499 + "1\n"}), ONLY_LAST, ALIKE)
    [solution] = result.solutions
    assert (solution.caught, solution.missed, len(solution.alike), solution.cases_run) == (
        1,
        (),
        1,
        2,
    )


@pytest.mark.parametrize(("kind", "is_missed"), [("magnitude", True), ("number", False)])
def test_only_some_kinds_of_mutant_are_tried_on_large_inputs(problem, audited, kind, is_missed):
    [solution] = audited(problem(), ("i < n", "i < n && i < 999"), kind=kind).solutions
    assert bool(solution.missed) is is_missed


def test_a_slow_solution_gets_fewer_runs_by_its_steps(problem, audited):
    slow = SUM.replace("    printf", "    for (int k = 0; k < 3000000; k++) x = k;\n    printf")
    result = audited(problem({"submissions/accepted/sum.c": slow}), CAUGHT, count=1)
    assert result.solutions[0].is_thinned and result.solutions[0].caught == 1


def test_a_solution_that_is_not_right_is_told_of(problem, audited):
    files = {"submissions/accepted/sum.c": SUM.replace("sum += x", "sum += x + (n == 2)")}
    files["submissions/accepted/b.c"] = SUM.replace("sum += x", "sum += x + 1")
    files["submissions/accepted/c.c"] = SUM.replace("sum += x", "sum += x; if (n == 3) return 1")
    warnings = said(audited(problem(files), ("i < n", "i < 1"), ("x == 0", "x == 0 || n == 2")))
    assert "accepted/b.c is not used: it fails sample/1" in warnings
    assert "accepted/sum.c and the reference disagree on a valid input" in warnings
    assert "accepted/c.c gets RE on an input that nothing refuses" in warnings


def test_hardening_adds_cases_for_mutants_bounds_and_wrong_solutions(problem, audited, tmp_path):
    files = {"submissions/wrong_answer/first.c": FIRST_ONLY, "submissions/wrong_answer/same.c": SUM}
    files |= {"submissions/wrong_answer/zero.c": c("say(0);"), "submissions/wrong_answer/no.c": "}"}
    result = audited(problem(files), CAUGHT, out=tmp_path / "out")
    weak = {each.name[13:]: (each.case, bool(each.killing_input)) for each in result.weakly_caught}
    assert weak == {"first.c": (None, True), "same.c": (None, False), "zero.c": ("sample/1", False)}
    assert result.hardening.uncaught == ("wrong_answer/same.c",) and not result.hardening.unreached
    assert "for want of time or of a build: wrong_answer/no.c" in said(result)
    assert max(int(each.input.split()[0]) for each in result.wanted) == 1000
    assert len(result.hardening.added) == len(result.wanted) <= 4


def test_an_input_at_the_bounds_that_a_right_solution_fails_is_not_added(
    problem, audited, tmp_path
):
    files = {"submissions/accepted/sum.c": SUM.replace("i < n", "i < n && i < 999")}
    files["input.txt"] = DESCRIPTION.replace("0 <= A", "1 <= A")
    result = audited(problem(files), CAUGHT, out=tmp_path / "out")
    assert "N" in result.hardening.unreached and "not added, since sum.c gets WA" in said(result)


def test_with_no_time_or_no_inputs_mutants_stay_undecided(problem, audited):
    files = {"submissions/accepted/b.c": SUM + "\n"}
    late = audited(problem(files), ALIKE, seconds=1e-6)
    assert late.solutions[0].is_cut_short and len(late.solutions[0].undecided) == 1
    assert "Not mutated, for want of time: accepted/sum.c" in said(late)
    bare = replace(problem().with_inputs(description=None, cases=(Case("1", b"1\n5\n", b"5\n"),)))
    result = audited(bare, ALIKE, CAUGHT)
    assert (result.solutions[0].caught, len(result.solutions[0].undecided)) == (1, 1)
    assert not result.solutions[0].is_cut_short and "No bound was checked" in said(result)


def test_without_a_reference_the_original_answers_the_new_inputs(problem):
    build = built(problem(), CAUGHT)
    build = replace(build, problem=build.problem.with_answers(reference=None))
    tried = try_mutants(build, {0: 9}, probes_of(build, new(b"2\n3 4\n"), 1000), Budget())
    assert tried.failed[0].case == Case("", b"2\n3 4\n", b"7\n")


def test_new_inputs_are_given_up_once_the_original_keeps_hanging(problem, monkeypatch):
    build, ran = built(problem(), CAUGHT), []

    def hang(_, case, most, is_traced):
        ran.append(case)
        return trials.Baseline(None, False, False, most, None)

    monkeypatch.setattr(trials._Trials, "baseline", hang)
    monkeypatch.setattr(trials, "_MOST_HANGS", 2)
    given = [Case("a", b"1\n5\n", b"5\n")] * 3 + new(*[b"1\n5\n"] * 4)
    assert probes_of(build, given, None) == [None] * 7 and len(ran) == 5


def test_killing_inputs_share_the_time_that_is_left_for_shrinking(problem, monkeypatch):
    build, seconds = built(problem(), CAUGHT), []
    monkeypatch.setattr("judge._model.budget.monotonic", lambda: 0)
    budget = Budget(60)
    monkeypatch.setattr(budget, "part", lambda share, _: seconds.append(share) or Budget(0))
    shrink_killing_inputs(build, [(Case("", b"1\n5\n", b"5\n"), [0])] * 3, budget)
    assert seconds == [20, 30, 60]
