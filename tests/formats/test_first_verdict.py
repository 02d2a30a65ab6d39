"""A collection's verdicts: early on a sample, at full size, and from others' programs."""

import pytest

from collected import GENERATOR, METADATA, PLAIN_SAMPLE, SKIPS_SEVENS, SUM, problem_in
from helpers import c, judge, judge_json, write
from judge._inputs.generate.stretching import stretched

NO_REFERENCE = {"metadata.yaml": METADATA.format("합"), "generator.c": GENERATOR, **PLAIN_SAMPLE}
ADDS = NO_REFERENCE | {"correct.c": SUM}


def test_a_failed_sample_is_printed_before_the_suite_is_judged(tmp_path):
    problem, wrong = problem_in(tmp_path, 1, ADDS), write(tmp_path / "a.c", c("say(0);"))
    first, _, rest = judge("run", problem, wrong, status=1).stdout.partition(
        "That verdict is final"
    )
    assert "First failure: sample/sample_1" in first and "Smallest failing input" in rest
    assert "That verdict is final" not in judge("run", problem, wrong, status=1).stdout


def test_with_fail_fast_a_failed_sample_needs_none_of_the_problems_programs(tmp_path):
    problem = problem_in(tmp_path, 1, ADDS | {"validator.cpp": "this does not compile"})
    wrong = write(tmp_path / "a.c", c("say(0);"))
    got = judge_json("run", problem, wrong, "--fail-fast", "--no-shrink", status=1)
    assert got["submissions"][0]["failure"]["case"] == "sample/sample_1"


def is_balanced(data):
    count, word = data.split()
    depths = [2 * word[: n + 1].count(b"(") - n - 1 for n in range(min(len(word), 600))]
    return int(count) == len(word) <= 500 and min(depths) == depths[-1] == 0


@pytest.mark.parametrize(
    ("shape", "start"), [("repeated", b"500\n(())(())"), ("nested", b"500\n(((((")]
)
def test_a_word_is_stretched_as_far_as_it_is_valid(shape, start):
    assert stretched([b"4\n(())\n"], shape, is_balanced).startswith(start)


def test_the_suite_has_long_balanced_brackets(tmp_path):
    reading = 'static char s[2000000]; int n = 0, d = 0; scanf("%s", s);'
    files = {
        "metadata.yaml": METADATA.format("괄호"),
        "generator.c": c('puts(atoi(argv[1]) % 2 ? "(()())" : "()(())");'),
        "validator.cpp": c(
            reading + "for (; s[n]; n++) if ((d += s[n] == '(' ? 1 : -1) < 0 || s[n] / 2 != 20)"
            "return 1; return d || n > 100000;"
        ),
        "correct.c": c(reading + "while (s[n]) n++; say(n);"),
    }
    small_array = write(tmp_path / "a.c", c(reading + "while (s[n]) n++; say(n < 50000 ? n : 0);"))
    got = judge_json("run", problem_in(tmp_path, 1, files), small_array, "--no-shrink")
    assert got["submissions"][0]["verdict"] == "WA"


@pytest.fixture
def solved(tmp_path):
    env = {"XDG_DATA_HOME": tmp_path / "data"}

    def add(repository, files):
        for name, text in files.items():
            write(tmp_path / repository / name, text)
        judge("collection", "add", tmp_path / repository, env=env, status=0)
        return env

    return add


def test_an_accepted_program_is_the_reference_that_a_problem_lacks(tmp_path, solved):
    problem, wrong = problem_in(tmp_path, 1234, NO_REFERENCE), write(tmp_path / "a.c", SKIPS_SEVENS)
    assert "judge collection add" in judge("run", problem, wrong, status=0).stdout
    env = solved("Baekjoon", {"01xxx/01234.c": SUM, "01xxx/1234. 합/합.c": c("say(0);")})
    got = judge_json("run", problem, wrong, "--no-shrink", env=env, status=1)
    assert "Baekjoon:합.c is not used, since it fails sample/sample_1." in got["warnings"]


def test_a_second_opinion_is_outvoted(tmp_path, solved):
    env = solved("Baekjoon", {"a/1234.c": SUM + "\n// the same", "b/01234.c": SKIPS_SEVENS + "//"})
    problem, wrong = problem_in(tmp_path, 1234, ADDS), write(tmp_path / "a.c", SKIPS_SEVENS)
    judge("run", problem, wrong, "--no-shrink", env=env, status=1)


def test_one_against_one_drops_the_input(tmp_path, solved):
    env = solved("Baekjoon", {"1234.c": SKIPS_SEVENS + "//"})
    problem, wrong = problem_in(tmp_path, 1234, ADDS), write(tmp_path / "a.c", SKIPS_SEVENS)
    assert "Left out" in judge("run", problem, wrong, env=env, status=0).stdout


def test_a_folder_of_swea_samples_gets_a_reference(tmp_path, solved):
    env = solved("SWEA", {"D2/1234. 합/합.c": SUM})
    folder = tmp_path / "swea" / "1234"
    write(folder / "1.in", "3\n1 2 9\n"), write(folder / "1.out", "12\n")
    write(folder / "2.in", "2\n4 8\n"), write(folder / "2.out", "12\n")
    wrong = write(tmp_path / "a.c", SKIPS_SEVENS)
    got = judge_json("stress", folder, wrong, "--count", 300, "--seed", 1, env=env)
    assert got["found"] and "7" in got["counterexample"]["input"]


def test_an_output_that_a_checker_may_accept_is_no_early_failure(tmp_path):
    problem = problem_in(tmp_path, 1, ADDS | {"checker.cpp": "int main() {}"})
    judge("run", problem, write(tmp_path / "a.c", c("say(0);")), "--fail-fast", status=0)


def test_with_no_reference_a_run_builds_no_generator(tmp_path):
    problem = problem_in(tmp_path, 1, NO_REFERENCE | {"generator.c": "this does not compile"})
    assert (
        "does not compile"
        not in judge("run", problem, write(tmp_path / "a.c", SUM), status=0).stdout
    )


def test_an_accepted_program_serves_a_problem_that_has_no_sample(tmp_path, solved):
    files = {name: text for name, text in NO_REFERENCE.items() if not name.startswith("sample")}
    problem, wrong = problem_in(tmp_path, 1234, files), write(tmp_path / "a.c", SKIPS_SEVENS)
    judge("run", problem, wrong, "--no-shrink", env=solved("Baekjoon", {"1234.c": SUM}), status=1)
