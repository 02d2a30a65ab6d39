"""The quick reading of a command line agrees with Typer's, and spares a plain run its import."""

from pathlib import Path

import pytest

from doubling import RIGHT, write_cases
from helpers import judge, write
from judge._api import jobs
from judge._api.flags import FLAGS, flags_of
from judge._cli.commands import COMMANDS, read_plainly
from judge._cli.parser import read_fully

CHOSEN = {"compare": "lines", "lang": "ko"}


def test_each_row_names_real_commands_and_no_command_has_a_flag_twice():
    pairs = [(flag.name, command) for flag in FLAGS for command in flag.commands.split()]
    assert {command for _, command in pairs} <= {*COMMANDS, "judge", "*"}
    assert len(pairs) == len(set(pairs))


@pytest.mark.parametrize("name", [name for name in COMMANDS if "/" not in name])
def test_both_readings_agree(name):
    arguments = COMMANDS[name].arguments
    least = [name, *("a" for each in arguments if each.required)]
    most = [name, *(word for each in arguments for word in ["./a", "b"][: 1 + each.many])]
    for flag in flags_of(name).values():
        for number, spelling in enumerate(flag.spellings * 2, 1):
            is_switch = flag.reader.kind is bool
            most += [spelling] if is_switch else [spelling, CHOSEN.get(flag.name, str(number))]
    for words in (least, most):
        assert read_plainly(words) == read_fully(words)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("run a", "Missing argument"),
        ("new a b", "unexpected extra argument"),
        ("run a b --jobs", "requires an argument"),
        ("run a b --jobs 0", "not in the range 1<=x<=1024"),
        ("run a b --time-limit nan", "must be a number above 0"),
        ("run a b --compare words", "choose from tokens"),
        ("run a b --seed 1", "No such option"),
        ("collection/list", "No such command"),
    ],
)
def test_a_mistake_is_explained(line, complaint):
    assert complaint in judge(*line.split(), status=2).stderr


def test_other_spellings_are_read_too():
    given = {"lang": "ko", "jobs": 2, "site": "x", "problem": "a", "files": [Path("-b")]}
    assert read_fully(["--lang", "ko", "run", "-j2", "--site=x", "a", "--", "-b"]) == ("run", given)


def test_a_plain_run_loads_no_library_that_it_can_do_without(tmp_path):
    words = ("run", write_cases(tmp_path / "cases", 1), write(tmp_path / "a.c", RIGHT), "-j", 1)
    judge(*words, env={"PYTHONPROFILEIMPORTTIME": "1"}, status=0)  # fills the cache
    imports = judge(*words, env={"PYTHONPROFILEIMPORTTIME": "1"}, status=0).stderr
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in imports.splitlines()}
    assert "judge" in packages and not packages & {"typer", "rich", "chardet", "yaml"}


def test_a_report_is_written_even_if_showing_the_result_fails(tmp_path):
    given = {
        "problem": str(write_cases(tmp_path / "cases", 1)),
        "files": [write(tmp_path / "a.c", RIGHT)],
        "csv": tmp_path / "grades.csv",
    }
    with pytest.raises(ValueError, match="showing"), jobs.run(given):
        raise ValueError("a fault in showing it")
    assert "a.c" in given["csv"].read_text()
