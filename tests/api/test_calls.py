"""What the functions of `judge.api` take and give."""

import dataclasses
import json
import os
import re
import shutil
import typing
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest

from helpers import ROOT, judge, judge_json, submission, write
from judge import api
from judge._api.flags import flags_of

pytestmark = pytest.mark.usefixtures("desk")

PROMISED_EXAMPLE = """
from judge import api

result = api.run("13460", ["a.py", "b.cpp"])
result.submissions[0].verdict == "AC"
hunt = api.stress("13460", "a.py", seconds=5, seed=1)
hunt.found, hunt.counterexample.input, hunt.mistake
api.solve("5656", api.generate("5656", seed=1))
"""
MEASURED = {"cpu_ms", "wall_ms", "memory_kb", "seconds", "tried", "largest_size"}


def comparable(document):
    """A JSON document with only the type of each figure that varies from run to run."""

    def steady(fields):
        assert fields.pop("host", "") == ""
        return {name: type(value) if name in MEASURED else value for name, value in fields.items()}

    return json.loads(json.dumps(document), object_hook=steady)


def assert_is(value, hint):
    """Checks a value against its annotation, and that all of it is frozen and public."""
    if typing.get_origin(hint) is tuple:
        assert type(value) is tuple
        for item in value:
            assert_is(item, typing.get_args(hint)[0])
        return
    if typing.get_origin(hint) is dict:
        assert all(type(text) is str for pair in value.items() for text in pair)
        return
    assert type(value) in (typing.get_args(hint) or (hint,))
    if dataclasses.is_dataclass(value):
        assert type(value).__name__ in api.__all__
        for name, inner in typing.get_type_hints(type(value)).items():
            assert_is(getattr(value, name), inner)
            with pytest.raises(dataclasses.FrozenInstanceError):
                setattr(value, name, None)


@pytest.mark.slow
def test_the_promised_example_runs():
    write(Path("a.py"), "print(-1)\n")
    shutil.copy(submission("boj-13460", "level_bfs"), "b.cpp")
    names = {}
    exec(PROMISED_EXAMPLE, names)
    assert [each.verdict for each in names["result"].submissions] == ["WA", "AC"]
    assert names["hunt"].found
    assert api.solve(13460, names["hunt"].counterexample.input) == "1\n"


def test_the_manuals_examples_print_what_they_say(monkeypatch, capfd):
    monkeypatch.chdir(ROOT)
    code = "".join(re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/api.md").read_text()))
    exec(code + "test_my_solution()", {})
    assert capfd.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", code) != []


@pytest.mark.slow
def test_a_run_is_the_commands_json():
    files = ["right.py", "wrong.py", write(Path("broken.py"), "print(")]
    result = api.run("double", iter(files), cases="cases")
    assert [each.verdict for each in result.submissions] == ["AC", "WA", "CE"]
    assert_is(result, api.RunReport)
    document = judge_json("run", "double", *files, "--cases", "cases")
    assert comparable(dataclasses.asdict(result)) == comparable(document)


def test_a_stress_run_with_no_problem_is_the_commands_json():
    hunt = api.stress("wrong.py", gen="gen.py", against="right.py", seed=1, jobs=1, no_shrink=True)
    assert hunt.found
    assert_is(hunt, api.StressReport)
    words = ["wrong.py", "--gen", "gen.py", "--against", "right.py", "--seed", 1, "--jobs", 1]
    document = judge_json("stress", *words, "--no-shrink")
    assert comparable(dataclasses.asdict(hunt)) == comparable(document)


def test_generate_is_the_commands_input():
    printed = judge("gen", "5656", "--family", "top-row", "--seed", 7, "--size", 9).stdout
    assert api.generate("5656", family="top-row", seed=7, size=9) == printed


def test_the_public_names():
    functions = {name for name in api.__all__ if name.islower()}
    assert functions == {"check", "run", "grade", "stress", "fix", "trace", "solve", "generate"}
    assert all(getattr(api, name).__doc__ for name in api.__all__)


@pytest.mark.parametrize("name", ["run", "grade", "stress", "fix"])
def test_every_flag_is_a_keyword_of_its_type(name):
    function, flags = getattr(api, name), flags_of(name)
    [keywords] = typing.get_args(typing.get_type_hints(function)["flags"])
    hints = typing.get_type_hints(keywords)
    assert flags.keys() - {"json", "verbose", "watch"} == hints.keys()
    names = ["double"] if name == "grade" else ["double", "right.py"]
    for keyword, hint in hints.items():
        kind, kinds = flags[keyword].reader.kind, typing.get_args(hint) or [hint]
        assert (os.PathLike[str] if kind is Path else kind) in kinds, keyword
        assert flags[keyword].many == ("Iterable" in str(hint)), keyword
        with pytest.raises(api.UsageError, match=f"^{keyword} cannot be <object"):
            function(*names, **{keyword: object()})


def test_keywords_take_effect():
    reports = {kind: Path(f"out.{kind}") for kind in ("csv", "junit", "html", "log_file", "resume")}
    limits = {"time_limit": Fraction(3, 2), "memory_limit": 99, "jobs": 2, "language": None}
    result = api.run("cases", ["right.py", "wrong.py"], lang="ko", **limits, **reports)
    first = result.submissions[0]
    assert (first.time_limit_ms, first.memory_limit_kb) == (1500, 99 * 1024)
    assert all(path.stat().st_size for path in reports.values())
    assert "틀렸습니다" in reports["html"].read_text()
    assert "worker-" in reports["log_file"].read_text()


def test_a_stress_page_has_the_command_that_replays_it():
    hunt = api.stress("double", file="wrong.py", html="hunt.html", save="found", jobs=1)
    assert hunt.counterexample.input == "5\n" and "found" in hunt.counterexample.saved
    replay = f"judge stress double wrong.py --save found --jobs 1 --seed {hunt.seed}"
    assert replay in Path("hunt.html").read_text()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("run('1346', 'right.py')", "unknown problem '1346'. Add a collection that has it"),
        ("run(Path('5656'), 'right.py')", "5656: no such folder"),
        ("run(None, 'right.py')", "problem cannot be None"),
        ("run('cases', 'absent.py')", "absent.py: no such file"),
        ("run('cases', [])", "'files' is missing"),
        ("run('cases', '')", "files cannot be ''"),
        ("run('cases', 'a\\0.py')", "files cannot be 'a\\x00.py'"),
        ("run('cases', 'right.py', job=1)", "unknown keyword 'job'. Did you mean 'jobs'?"),
        ("run('cases', 'right.py', seed=1)", "unknown keyword 'seed'"),
        ("run('cases', 'right.py', jobs=0)", "jobs cannot be 0"),
        ("run('cases', 'right.py', strict='no')", "strict cannot be 'no'"),
        ("run('cases', 'right.py', time_limit=float('nan'))", "time_limit cannot be nan"),
        ("run('cases', 'right.py', html='wrong.py')", "wrong.py: this is a program"),
        ("run('double', 'right.py', group='big')", "unknown group 'big'"),
        ("stress()", "file cannot be None"),
        ("stress('right.py')", "give a problem and a file"),
        ("stress('double', 'right.py', family=['odd'])", "unknown family 'odd'"),
        ("solve('double', '21')", "the input: "),
        ("solve('double', None)", "text cannot be None"),
        ("generate('cases')", "cases has no generator"),
        ("generate('double', size=101)", "size cannot be 101"),
        ("generate('double', family=['a', 'b'])", "family cannot be ['a', 'b']"),
    ],
)
def test_bad_input_is_a_usage_error(call, message):
    with pytest.raises(api.UsageError) as caught:
        eval(f"api.{call}")
    assert str(caught.value).startswith(message)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("1 / 0", r"problem\.py, line 2: .*ZeroDivisionError"),
        ("__import__('os')._exit(1)", "ended without a result"),
    ],
)
def test_a_fault_in_the_problem_is_a_judge_error(fault, message):
    write(Path("double/problem.py"), f"def solve(text):\n    {fault}\nvalidate = len\n")
    with pytest.raises(api.JudgeError, match=message) as caught:
        api.solve("double", "1")
    assert type(caught.value) is api.JudgeError


def test_an_edited_problem_is_read_again():
    assert api.solve("double", "3") == "6\n"
    code = Path("double/problem.py")
    before = code.stat()
    code.write_text(code.read_text().replace("2 *", "3 *"))
    os.utime(code, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert api.solve("double", "3") == "9\n"


def test_each_call_has_the_callers_folder_environment_and_umask(desk, monkeypatch):
    api.solve("double", "1")
    shutil.copytree("double", "inner/double")
    monkeypatch.chdir("inner")
    solve = "import os\nvalidate = len\nsolve = lambda text: str({})\n".format
    write(Path("double/problem.py"), solve("os.getenv('ANSWER')"))
    monkeypatch.setenv("ANSWER", "42")
    assert api.solve("double", "1") == "42\n"
    monkeypatch.delenv("ANSWER")
    assert api.solve("double", "1") == "None\n"

    write(desk / "library/shared.py", "ANSWER = 7\n")
    write(Path("double/problem.py"), solve("(__import__('shared').ANSWER, os.umask(0))"))
    monkeypatch.setenv("PYTHONPATH", str(desk / "library"))
    assert api.solve("double", "1").startswith("(7, ")
    before = os.umask(0o17)
    try:
        assert api.solve("double", "1") == f"(7, {0o17})\n"
    finally:
        os.umask(before)


def test_threads_may_call_at_once():
    def work(number):
        file = ("right.py", "wrong.py")[number % 2]
        result = api.run("cases", file, no_shrink=True)
        return result.submissions[0].verdict, api.solve("double", str(number))

    with ThreadPoolExecutor(3) as threads:
        results = list(threads.map(work, [1, 2, 3, 4]))
    assert results == [("WA", "2\n"), ("AC", "4\n"), ("WA", "6\n"), ("AC", "8\n")]
