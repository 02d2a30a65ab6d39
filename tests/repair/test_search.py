"""Screening, confirming and searching, in this process and on a few chosen edits."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from helpers import write
from judge._judging.session import Session
from judge._judging.settings import Options, RunPlan, setup_for
from judge._model.budget import Budget
from judge._model.problem import Case, InputDescription, Problem
from judge._model.progress import unwatched
from judge._pool.choose import Workers
from judge._programs.recipes import read_source
from judge._repair import screening, search
from judge._repair.confirmation import AcceptanceTests, Passed, Refuted, confirm, with_source
from judge._repair.screening import EditBatch, Probes, passes_alone, screen, still_passing
from judge._source.edit import Change, Edit, Hints
from judge._stress.search import StressPlan

# The right program prints 2 * x, or 0 from 50 on.
SOURCE = """#include <stdio.h>
#define LIMIT 50
int main(void) {
    int x;
    scanf("%d", &x);
    int y = x * 2;
    if (x >= LIMIT) y = 0;
    printf("%d\\n", y);
}
"""


def cases(*numbers):
    return [Case(f"n{x}", b"%d\n" % x, b"%d\n" % (2 * x * (x < 50))) for x in numbers]


def edits_of(text, *changes):
    """Makes an edit of each (old, new), with the likeliest first."""
    found = []
    for rank, (old, new) in enumerate(changes, 1):
        start = text.index(old)
        line = text.count("\n", 0, start) + 1
        found.append(Edit((Change(start, start + len(old), new),), "number", 1 / rank, line))
    return found


@pytest.fixture
def set_up(tmp_path):
    def make(text, problem=None):
        source = read_source(write(tmp_path / "a.c", text))
        return setup_for(problem or Problem("p"), source, Options())

    return make


@pytest.fixture
def session():
    with Workers(1).open() as pool:
        yield Session(RunPlan(), pool, unwatched, resume=None)


@pytest.fixture
def searched(set_up, session, monkeypatch):
    def run(text, changes, probes, others=(), most_fixes=1, budget=None):
        monkeypatch.setattr(search, "edits_for", lambda *_: edits_of(text, *changes))
        tests = AcceptanceTests([*probes, *others], probes[:1], (), None)
        target = search.Target(set_up(text), "c", probes, Hints(), tests, most_fixes)
        return search.search(session, target, budget or Budget())

    return run


@pytest.fixture
def screened(set_up):
    def run(text, changes, probes, first_probe=None, budget=None):
        batch = EditBatch(dict(enumerate(edits_of(text, *changes))), first_probe)
        probes = probes if isinstance(probes, Probes) else Probes(probes)
        return screen(set_up(text), text, "c", batch, probes, budget or Budget())

    return run


def added(repair):
    lines = (line for fix in repair.fixes for line in fix.diff.split("\n"))
    return [line[1:].strip() for line in lines if line.startswith("+") and line[1] != "+"]


PLUS = SOURCE.replace("x * 2", "x + 2")


def test_screening_scores_the_edits_that_pass_the_first_failing_probe(screened):
    changes = [("x + 2", "x - 2"), ("x + 2", "x + 1"), ("y = 0", "y = 2"), ("x + 2", "x * 2")]
    found = screened(PLUS, changes, cases(1, 2, 60, 7))
    assert {n: each.passes for n, each in found.baselines.items()} == {
        0: False,
        1: True,
        2: True,
        3: False,
    }
    scores = {n: (set(each.passed), set(each.missed)) for n, each in found.scores.items()}
    assert scores == {1: ({0, 2}, {1, 3}), 3: ({0, 1, 2, 3}, set())} and not found.rest.edits
    assert list(screened(PLUS, changes, cases(1, 2, 60, 7), first_probe=3).scores) == [3]
    assert screened(PLUS, changes, cases(2, 60)) is None


def test_a_hopeless_edit_is_given_up_after_three_misses_and_a_near_one_after_six(screened):
    changes = [("x + 2", "x + 1"), ("x + 2", "x * 2 + (x > 29)")]
    scores = screened(PLUS, changes, cases(1, *range(10, 45))).scores
    assert (len(scores[0].passed), len(scores[0].missed)) == (1, 3)
    assert (len(scores[1].passed), len(scores[1].missed)) == (21, 6)


def test_screening_ends_a_little_after_a_candidate_or_when_time_is_up(screened, monkeypatch):
    monkeypatch.setattr(screening, "_RIVALS", 2)
    changes = [("x + 2", text) for text in ("x", "x * 2", "x + x", "x - 1", "x << 1", "1")]
    found = screened(PLUS, changes, cases(1, 7))
    assert list(found.scores) == [1, 2] and list(found.rest.edits) == [4, 5]
    late = screened(PLUS, changes, cases(1, 7), budget=Budget(0))
    assert len(late.rest.edits) == 6 and list(late.baselines) == [0]


def test_tracing_stops_at_its_work_but_takes_every_refuting_probe(screened, monkeypatch):
    monkeypatch.setattr(screening, "_TRACING_WORK", 2)
    probes = Probes(cases(*range(3, 12)), refuting=frozenset({7}))
    first = screened(PLUS, [("x + 2", "x")], probes)
    assert list(first.baselines) == [0, 1, 2, 7]
    known = replace(probes, refuting=frozenset({8}), baselines=first.baselines)
    assert list(screened(PLUS, [("x + 2", "x")], known).baselines) == [0, 1, 2, 7, 8]


def test_an_edit_may_take_some_times_the_originals_steps_and_a_promising_one_more(screened):
    loop = "    int k;\n    y += x == 1, k = 0;\n    while (k > 0) k--;\n"
    text = SOURCE.replace("    if (x >=", f"{loop}    if (x >=")
    loops = ((1, 5000), (1, 50_000), (9, 50_000), (9, 9_000_000))
    changes = [("y += x == 1, k = 0", f"k = (x == {x}) * {count}") for x, count in loops]
    scores = screened(text, changes, cases(1, 3, 4, 5, 9)).scores
    assert {n: len(each.missed) for n, each in scores.items()} == {0: 0, 2: 0, 3: 1}


def test_a_program_that_hangs_is_mended_on_the_probes_that_it_ends_on(screened):
    text = SOURCE.replace("    if (x >=", "    while (x == 7 || x == 8) y++;\n    if (x >=")
    found = screened(text, [("x == 7 || x == 8", "x == 8")], cases(7, 1, 8, 2))
    assert [each.has_ended for each in found.baselines.values()] == [False, True, False]
    assert found.scores[0].passed == {0, 1} and not found.scores[0].missed


def test_a_refuting_case_drops_the_candidates_that_print_something_wrong(screened, set_up):
    changes = [("x + 2", text) for text in ("x * 2", "x + 1", "x * 2 / (x != 9)")]
    built = screened(PLUS, changes, cases(1)).rest.build
    assert still_passing(set_up(PLUS), built, [0, 1, 2], cases(9)[0]) == [0, 2]


def test_a_standalone_edit_has_to_build_and_to_pass_every_probe(set_up):
    setup = set_up(PLUS)
    probes = [*cases(1, 70), Case("", b"5\n", None)]

    def passes(text):
        return passes_alone(setup, with_source(setup, text.encode()), probes)

    assert passes(SOURCE) and not passes(SOURCE + "}") and not passes(SOURCE.replace("50", "80"))
    assert not passes(SOURCE.replace("x * 2", "x * 2; if (x == 5) return 1"))


def test_a_macro_is_mended_by_a_build_of_its_own(searched):
    text = SOURCE.replace("LIMIT 50", "LIMIT 51")
    repair = searched(text, [("51", "52"), ("51", "50")], cases(50, 49))
    assert added(repair) == ["#define LIMIT 50"] and repair.fixes[0].cases == 2


def test_a_fault_on_two_lines_is_mended_by_a_pair_of_edits(searched):
    text = PLUS.replace("y = 0", "y = 1")
    changes = [("x + 2", "x - 2"), ("x + 2", "x * 2"), ("y = 1", "y = 0")]
    probes = cases(1, 60, 3, 4, 5, 6, 7, 8, 2, 70)
    repair = searched(text, changes, probes)
    assert repair.fixes[0].lines == (6, 7) and not repair.notes
    few = searched(text, changes, probes[:9])
    assert not few.fixes and str(few.notes[0]).startswith("None of the small edits")


def test_one_refutation_serves_for_every_candidate(searched, monkeypatch):
    confirmed = []
    monkeypatch.setattr(search, "confirm", lambda *args: confirmed.append(args) or confirm(*args))
    changes = [("x + 2", text) for text in ("2", "x + 1", "x * x + 1", "x * 2")]
    repair = searched(PLUS, changes, cases(1), others=cases(9))
    assert added(repair) == ["int y = x * 2;"] and len(confirmed) == 2
    assert [each.input for each in confirmed[1][2].failing] == [b"1\n", b"9\n"]


def test_the_rest_of_a_batch_is_tried_on_the_refuting_case_too(searched, monkeypatch):
    monkeypatch.setattr(screening, "_RIVALS", 0)
    confirmed = []
    monkeypatch.setattr(search, "confirm", lambda *args: confirmed.append(args) or confirm(*args))
    changes = [("x + 2", text) for text in ("2", "x + 1", "x * 2")]
    assert added(searched(PLUS, changes, cases(1), others=cases(9))) == ["int y = x * 2;"]
    assert len(confirmed) == 2


def test_further_fixes_are_each_on_a_line_of_their_own(searched):
    text = SOURCE.replace("x * 2", "x * 1")
    changes = [("x * 1", "x * 2"), ("x * 1", "x + x"), (", y);", ", y * 2);")]
    assert [fix.lines for fix in searched(text, changes, cases(1, 3), most_fixes=3).fixes] == [
        (6,),
        (8,),
    ]
    assert len(searched(text, changes, cases(1, 3)).fixes) == 1


def test_edits_are_built_one_by_one_where_their_shared_build_fails(searched, monkeypatch):
    monkeypatch.setattr(screening, "build_variants", lambda *_: None)
    assert added(searched(PLUS, [("x + 2", "x"), ("x + 2", "x * 2")], cases(1))) == [
        "int y = x * 2;"
    ]
    assert "could not be tried" in str(searched(PLUS, [("x + 2", "x")], cases(1)).notes[0])


def test_what_the_clock_cut_short_is_said(searched):
    repair = searched(PLUS, [("x + 2", "x * 2")], cases(1), budget=Budget(0))
    assert [str(note)[:18] for note in repair.notes] == ["No fix was found, "]


STRAY = """#include <stdio.h>
struct { int a[2], after[4]; } s = {{0}, {0}};
int main(void) { int i; scanf("%d", &i);
printf("%d\\n", s.a[i]); }
"""


@pytest.mark.parametrize(
    ("failed", "passed", "changed", "is_fix"),
    [(1, 1, [2], True), (3, 1, [2], False), (3, 3, [2], True), (3, 3, [4], False)],
)
def test_a_fix_that_passes_by_a_bad_index_is_refuted(
    set_up, session, failed, passed, changed, is_fix
):
    before = ([Case("", b"%d\n" % n, b"0\n")] for n in (failed, passed))
    outcome = confirm(session, set_up(STRAY), AcceptanceTests([], *before, None), changed)
    assert type(outcome) is (Passed if is_fix else Refuted)


def test_a_fix_has_to_build_and_to_last_a_stress_run(set_up, session, tmp_path):
    description = InputDescription("x\nwhere\n 1 <= x <= 99\n", tmp_path / "input.txt")
    problem = Problem("p").with_inputs(description=description)
    right = set_up(SOURCE, problem)
    right = replace(right, against=right.recipe)
    tests = AcceptanceTests(cases(1), [], [], StressPlan(1, count=20, families=["random"]))
    passed = confirm(session, right, tests, ())
    assert (passed.cases, passed.inputs) == (1, 20)
    assert confirm(session, with_source(right, b"}"), tests, ()) == Refuted()
    wrong = with_source(right, SOURCE.replace("y = 0", "y = 1").encode())
    refuting = confirm(session, wrong, tests, ()).case
    assert int(refuting.input) >= 50 and refuting.answer == b"0\n"


@pytest.mark.parametrize("room", [1, 2, 9])
def test_jobs_start_while_there_is_room_and_are_taken_in_order_however_they_end(set_up, room):
    running, loads = [], []

    class LastFirst:
        has_room = property(lambda _: len(running) < room)

        def submit(self, key, task):
            running.append(key)
            loads.append(len(running))

        def result(self):
            return running.pop(), None

    session = SimpleNamespace(pool=LastFirst(), progress=unwatched)
    target = search.Target(
        set_up(PLUS), "c", cases(1), Hints(), AcceptanceTests([], [], [], None), 1
    )
    searching = search._FixSearch(session, target, Budget())
    searching._jobs.extend(EditBatch({}, number) for number in range(4))
    assert [job.first_probe for job, _ in iter(searching._next_result, None)] == [0, 1, 2, 3]
    assert len(loads) == 4 and max(loads) == min(room, 4)


def test_a_batch_that_is_left_unfinished_counts_as_cut_short(searched):
    repair = searched(PLUS, [("x + 2", "x"), ("x + 2", "x * 2")], cases(1), budget=Budget(work=1))
    assert not repair.fixes and "could not be tried" in str(repair.notes[0])


def test_a_fix_is_refuted_by_the_first_case_that_it_fails(set_up, session, monkeypatch):
    judged, judge = [], session.judge

    def watched(*args, **options):
        judged.append(options)
        return judge(*args, **options)

    monkeypatch.setattr(session, "judge", watched)
    outcome = confirm(session, set_up(PLUS), AcceptanceTests(cases(2, 3, 4), [], [], None), ())
    assert outcome.case.name == "n3" and judged == [{"fail_fast": True}]
