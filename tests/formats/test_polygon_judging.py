"""The commands, on Polygon packages."""

import pytest

from helpers import c, judge, judge_json, write
from polygon_packages import (
    GENERATED,
    MANUAL,
    RIGHT,
    WRONG,
    descriptor,
    own_tests,
    package,
    solution,
    source,
)

FULL = {"tests/01.a": "6\r\n", "tests/02": "7\r\n", "tests/02.a": "14\r\n"}
STATEMENT = {
    "statement-sections/english/name.tex": "Twice",
    "statement-sections/english/legend.tex": "Double it.\r\n",
}
GROUPED = descriptor(
    [
        '<test method="manual" group="1" points="30"/>',
        '<test cmd="gen 4" group="2" points="25"/>',
        '<test cmd="gen 60" group="2" points="45"/>',
    ],
    groups='<group name="1" points-policy="complete-group"/>',
)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def line_about(name, done):
    [line] = [line for line in done.stdout.splitlines() if name in line]
    return line


def test_missing_tests_are_generated_outside_the_package(tmp_path):
    from_files = [f'<test cmd="gen" from-file="{number}"/>' for number in (3, 4)]
    xml = descriptor([MANUAL, GENERATED, *from_files, GENERATED])
    folder = package(tmp_path / "twice", xml, {"tests/02.a": "for another input"})
    before = files_in(folder)
    judge("cases", folder, "--out", tmp_path / "out", status=0)
    made = sorted((tmp_path / "out").rglob("*.in"), key=lambda path: path.name)
    assert [path.read_bytes() for path in made] == [b"3\n", b"21\n", b"41\n", b"42\n", b"21\n"]
    assert made[2].with_suffix(".ans").read_bytes() == b"82\n"
    assert files_in(folder) == before
    write(folder / "problem.xml", xml.replace('from-file="4"', 'from-file="5"'))
    assert "gen.c wrote no file named 5" in judge("cases", folder, status=3).stderr


def test_a_full_windows_package_is_judged_without_its_generator_or_main_solution(tmp_path):
    xml = descriptor().replace('main.c" type="c.gcc', 'main.c" type="pas.fpc')
    folder = package(tmp_path / "twice", xml, FULL | {"files/gen.c": "", "files/val.c": ""})
    strict = c("int n = next(); say(getchar() == 10 ? 2 * n : 0);")
    programs = write(tmp_path / "a.c", strict), write(tmp_path / "b.c", WRONG)
    result = judge_json("run", folder, *programs, status=1)
    assert [each["verdict"] for each in result["submissions"]] == ["AC", "WA"]


def test_verify_holds_solutions_validator_and_checker_to_their_tags(tmp_path):
    tags = {
        "wrong-answer": "wrong.c",
        "rejected": "wrong.c",
        "time-limit-exceeded-or-accepted": "main.c",
        "failed": "breaks.c",
        "do-not-run": "wrong.c",
        "brand-new": "wrong.c",
    }
    verdicts = [f'verdict="{each}"' for each in ("ok", "presentation-error", "crashed")]
    xml = descriptor(
        solutions="".join(solution(*each) for each in tags.items()),
        validator=own_tests(
            "v",
            'verdict="valid"',
            'verdict="invalid"',
            'verdict="invalid" group="1" testset="tests"',
        ),
        checker=own_tests("c", *verdicts),
    )
    files = {"solutions/wrong.c": WRONG, "solutions/breaks.c": c("say(-1);")}
    files |= {"files/v/01": "50\r\n", "files/v/02": "50 \r\n", "files/v/03": "50\r\n"}
    for number, output in enumerate(("6", "six", "-1"), 1):
        stem = f"files/c/0{number}"
        files |= {stem: "3\r\n", f"{stem}.o": output, f"{stem}.a": "6\r\n"}
    folder = package(tmp_path, xml, FULL | files)
    done = judge("verify", folder, status=0, env={"COLUMNS": "200"})
    assert "right about 5 inputs" in done.stdout and "right about 3 outputs" in done.stdout
    assert "says not to run it" in line_about("do_not_run/", done)
    assert "unsupported label" in line_about("brand_new/", done)

    write(folder / "problem.xml", xml.replace("wrong-answer", "memory-limit-exceeded"))
    write(folder / "files/v/02", "50\r\n")
    write(folder / "tests/02", "7 \r\n")
    done = judge("verify", folder, status=1, env={"COLUMNS": "200"})
    assert "WA on tests/02" in line_about("memory_limit_exceeded/", done)
    assert "validator-tests/02 should be refused" in done.stdout
    assert "tests/02 is invalid" in done.stdout


def test_each_test_is_validated_with_its_own_group(tmp_path):
    folder = package(tmp_path, GROUPED.replace('"gen 60" group="2"', '"gen 60" group="1"'))
    said = judge("cases", folder, status=3).stderr
    assert "1/03" in said and "[1, 9]" in " ".join(said.split())


def test_groups_and_points_give_a_score(tmp_path):
    folder = package(tmp_path / "twice", GROUPED)
    [result] = judge_json("run", folder, write(tmp_path / "b.c", WRONG), status=1)["submissions"]
    assert (result["score"], result["max_score"]) == (55, 100)


def test_the_checker_rules_on_what_the_interactor_writes(tmp_path):
    interactor = c("""
        int n;
        fscanf(fopen(argv[1], "r"), "%d", &n);
        say(n), fflush(stdout);
        fprintf(fopen(argv[2], "w"), "%d", next());
    """)
    xml = descriptor(
        solutions=solution("wrong-answer", "wrong.c"),
        assets=f"<interactor>{source('files/talk.c')}</interactor>",
    )
    folder = package(tmp_path, xml, {"files/talk.c": interactor, "solutions/wrong.c": WRONG})
    assert " WA " in line_about("wrong.c", judge("verify", folder, status=0))


def test_programs_may_use_the_files_that_the_package_names(tmp_path):
    files = 'freopen("twice.in", "r", stdin); freopen("twice.out", "w", stdout);'
    program = c(files + "say(2 * next());")
    xml = descriptor(judging='input-file="twice.in" output-file="twice.out"')
    folder = package(tmp_path / "twice", xml, {"solutions/main.c": program})
    submission = write(tmp_path / "a.c", program)
    done = judge("run", folder, submission, status=0)
    assert "--strict" not in done.stdout and "standard" not in done.stdout
    assert "twice.in" in judge("run", folder, submission, "--strict", status=2).stderr


def test_a_collection_of_packages_works_confined(tmp_path):
    package(tmp_path / "contest" / "a", descriptor([MANUAL, '<test cmd="gen" from-file="3"/>']))
    env = {"XDG_DATA_HOME": tmp_path / "data"}
    judge("collection", "add", tmp_path / "contest", status=0, env=env)
    judge("run", "twice", write(tmp_path / "a.c", RIGHT), status=0, env=env)


@pytest.mark.slow
def test_a_solution_is_built_to_its_own_standard(tmp_path):
    old = c("say(__cplusplus == 201402 ? 2 * next() : 0);")
    xml = descriptor(solutions=solution("accepted", "old.cpp", "cpp.g++14"))
    judge("verify", package(tmp_path, xml, {"solutions/old.cpp": old}), status=0)


@pytest.mark.slow
def test_an_exported_package_gives_the_same_verdicts(tmp_path):
    xml = descriptor(solutions=solution("wrong-answer", "wrong.c"))
    folder = package(tmp_path / "twice", xml, STATEMENT | {"solutions/wrong.c": WRONG})
    judge("export", folder, "--out", tmp_path / "out", status=0)
    statement = (tmp_path / "out/problem_statement/problem.en.tex").read_text()
    assert statement == "\\problemname{Twice}\n\nDouble it.\n"
    assert " WA " in line_about("wrong.c", judge("verify", tmp_path / "out", status=0))


@pytest.mark.slow
def test_stress_goes_as_far_as_the_validator_allows(tmp_path):
    program = write(tmp_path / "a.c", c("int n = next(); say(n < 90 ? 2 * n : 0);"))
    hunt = judge_json("stress", package(tmp_path / "twice"), program, status=1)
    assert 90 <= int(hunt["counterexample"]["input"]) <= 100


def test_a_checkers_points_are_the_score_where_no_test_has_any(tmp_path):
    checker = c("""
        int printed = 0;
        fscanf(fopen(argv[2], "r"), "%d", &printed);
        fprintf(stderr, "points %d", printed);
        return 7;
    """)
    xml = descriptor(['<test method="manual" points="0.0"/>'])
    folder = package(tmp_path / "twice", xml, {"files/check.c": checker})
    for printed, verdict in ((6, "AC"), (0, "WA")):
        program = write(tmp_path / "a.c", c(f"say({printed});"))
        [result] = judge_json("run", folder, program, "--no-shrink")["submissions"]
        assert (result["verdict"], result["score"], result["max_score"]) == (verdict, printed, None)
