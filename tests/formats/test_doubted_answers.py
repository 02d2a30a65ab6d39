"""No answer counts after an overflow, and nothing that the clock cut short is kept."""

import pytest

from collected import GENERATOR, OVERFLOWS, SKIPS_SEVENS, SUM, SUM_PROBLEM, VALIDATOR, problem_in
from helpers import judge, judge_json, write
from judge._formats.catalog import load_folder
from judge._jury import bounds
from judge._model.errors import Stalled
from judge._model.problem import content
from judge._model.progress import unwatched
from judge._model.text import Msg
from judge._pool.choose import Workers
from judge._suites.store import ensure_suite

LARGE = GENERATOR.replace("1 + rand() % 9", "1 + rand() % 1000000000")
WIDE = VALIDATOR.replace("1000000", "1000000000")
OUT_OF_BOUNDS = SUM.replace("long sum = 0;", "long sum = 0; static int a[4];").replace(
    "sum += x;", "{ a[n] = x; sum += n > 3 ? 0 : a[n]; }"
)
PLAIN = {name: SUM_PROBLEM[name] for name in ("metadata.yaml", "sample_1.in", "sample_1.out")}


def problem(tmp_path, reference, generator=LARGE, **more):
    files = {"correct_a.c": reference, "generator.c": generator, "validator.cpp": WIDE}
    return problem_in(tmp_path, 1, PLAIN | files | more)


@pytest.fixture
def right(tmp_path):
    return write(tmp_path / "right.c", SUM)


@pytest.mark.parametrize("reference", [OVERFLOWS, OUT_OF_BOUNDS], ids=["overflow", "index"])
def test_a_reference_that_is_wrong_on_its_own_generators_inputs(tmp_path, right, reference):
    folder = problem(tmp_path, reference)
    for _ in ("built", "cached"):
        assert "range is untested" in " ".join(
            judge_json("run", folder, right, status=0)["warnings"]
        )
    # A program with the same fault agrees with it, which must not pass for a test.
    for program in (right, write(tmp_path / "same.c", reference)):
        found = judge_json("stress", folder, program, "--count", 40, "--seed", 1, status=0)
        assert "range is untested" in " ".join(found["warnings"]) and found["tried"] < 40


def test_another_reference_or_a_saved_answer_stands_in(tmp_path, right):
    wrong = write(tmp_path / "wrong.c", OVERFLOWS)
    second = problem(tmp_path / "a", OVERFLOWS, **{"correct_b.c": SUM})
    saved = {"sample_2.in": "3\n1000000000 1000000000 1000000000\n", "sample_2.out": "3000000000\n"}
    for folder in (second, problem(tmp_path / "b", OVERFLOWS, **saved)):
        judge("run", folder, right, status=0)
        assert "failed" not in judge("run", folder, wrong, status=1).stdout


def test_a_fault_that_the_reference_has_on_the_sample_too_spoils_no_answer(tmp_path, right):
    # It reads the zero that ends the row before, on every input.
    reference = OVERFLOWS.replace("int n, x;", "static int table[2][3]; int n, x;")
    reference = reference.replace("sum += x", "sum += x + table[1][x / x - 2]")
    folder = problem(tmp_path, reference, GENERATOR)
    warnings = " ".join(judge_json("run", folder, right, status=0)["warnings"])
    assert "in spite of that fault" in warnings
    assert "range is untested" in warnings  # since its overflow is still not believed
    judge("run", folder, write(tmp_path / "wrong.c", SKIPS_SEVENS), status=1)


def test_an_input_that_cin_misreads_has_no_answer(tmp_path):
    reference = (
        "#include <iostream>\n#include <string>\n"
        "int main() { std::string s, t; int n = 0; std::cin >> s >> n >> t;"
        " std::cout << s.size() + n; }"
    )
    generator = "import sys\nn = int(sys.argv[1]) % 4\nprint('a' * n, n + 1, 'end', sep='\\n')\n"
    files = {"sample_1.in": "ab\n1\nend\n", "sample_1.out": "3\n", "generator.py": generator}
    folder = problem_in(tmp_path, 1, PLAIN | files | {"correct_a.cpp": reference})
    by_lines = write(tmp_path / "right.py", "print(len(input()) + int(input()))")
    assert "misreads" in " ".join(judge_json("run", folder, by_lines, status=0)["warnings"])
    judge("run", folder, write(tmp_path / "wrong.py", "print(3)"), status=1)


def native(folder):
    write(folder / "ref.c", OVERFLOWS)
    write(folder / "input.txt", "N\nA[N]\nwhere\n 1 <= N <= 5\n 1 <= A <= 10^9\n")
    return write(folder / "problem.yaml", "reference: ref.c\ninput: input.txt\n").parent


def test_ones_own_reference_is_blamed_and_a_collections_is_not_believed(tmp_path, right):
    [result] = judge_json("run", native(tmp_path / "own"), right, status=1)["submissions"]
    assert "ref.c, overflows" in " ".join(result["counterexample"]["notes"])
    env = {"XDG_DATA_HOME": tmp_path / "data"}
    judge("collection", "add", native(tmp_path / "theirs/sum").parent, env=env, status=0)
    assert "range is untested" in judge("run", "theirs:sum", right, env=env, status=0).stdout


def test_strength_stores_no_overflowed_answer(tmp_path):
    folder, out = problem(tmp_path, OVERFLOWS, GENERATOR), tmp_path / "hard"
    judge("strength", folder, "--out", out, "-j1", "--count", 200, "--group", "sample")
    inputs = list(out.glob("*.in"))
    assert inputs
    for file in inputs:
        total = sum(map(int, file.read_text().split()[1:]))
        assert int(file.with_suffix(".ans").read_text()) == total


def stall_once(monkeypatch):
    real, calls = bounds.complaint_about, iter(range(10**9))

    def complaint_about(validator, data):
        if next(calls) == 105:
            raise Stalled(Msg("it waited"))
        return real(validator, data)

    monkeypatch.setattr(bounds, "complaint_about", complaint_about)


def run_out_of_time(monkeypatch):
    monkeypatch.setattr(bounds, "_GUARD_SECONDS", -1)


@pytest.mark.parametrize("hindrance", [stall_once, run_out_of_time])
def test_bounds_that_the_clock_cut_short_are_told_and_not_kept(tmp_path, hindrance):
    loaded = load_folder(problem(tmp_path, SUM, GENERATOR))
    with pytest.MonkeyPatch.context() as patch:
        hindrance(patch)
        first = ensure_suite(loaded, Workers(1), unwatched)
    assert "too busy" in " ".join(map(str, first.warnings))
    second = ensure_suite(loaded, Workers(1), unwatched)
    assert second.rebuilt and not second.warnings
    assert max(int(content(case.answer)) for case in second.cases) > 2**40
