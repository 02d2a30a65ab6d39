"""What was released keeps working.

The records in data/release-1 were written by commit ca56d6b, and those in data/release-2 by
22f182a. In the second's club.json, STORED stands for the folder that held them.
"""

import json
import shutil
from contextlib import closing

import pytest

import surface
from doubling import write_cases
from helpers import ROOT, judge, judge_json, write
from judge import api
from judge._judging.resume import ResumeFile
from judge.kit import Unpredictable

RELEASE = ROOT / "tests" / "data" / "release-1"
SURFACE = json.loads((RELEASE / "surface.json").read_text())
RELEASE_2 = ROOT / "tests" / "data" / "release-2"
SURFACE_2 = json.loads((RELEASE_2 / "surface.json").read_text())
each_release = pytest.mark.parametrize("released", [SURFACE, SURFACE_2], ids=["1", "2"])


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(RELEASE, tmp_path / "stored")


@pytest.fixture
def stored_2(tmp_path):
    return shutil.copytree(RELEASE_2, tmp_path / "stored")


@each_release
def test_every_argument_is_still_taken_and_no_new_one_is_required(released):
    now, before = set(surface.commands()), set(released["commands"])
    # Any path is a text, so whatever takes a text takes a path.
    assert before <= now | {line.replace(" str ", " path ") for line in now}
    commands = {line.split(" ")[0] for line in before}
    added = [line for line in now - before if line.split(" ")[0] in commands]
    assert not [line for line in added if "required=True" in line]


@each_release
def test_the_kit_has_only_gained_optional_parameters(released):
    now = surface.kit_signatures()
    for name, parameters in released["kit"].items():
        assert now[name][: len(parameters)] == parameters, name
        assert all(added.endswith("?") for added in now[name][len(parameters) :]), name
    assert (Unpredictable.WRONG.value, Unpredictable.CRASH.value) == ("wrong", "crash")


def test_the_json_has_every_field_with_its_type(stored):
    # Naming the mistake takes many pairs on which it does no harm, which a function draws fastest.
    manifest = stored / "problem" / "problem.yaml"
    write(manifest, manifest.read_text().replace("generate.py --twice", '"harmless.py:pair"'))
    write(stored / "problem/harmless.py", r"def pair(rng, size): return f'1\n{rng.below(500)} 0\n'")
    ran = judge_json("run", "./problem", "class", cwd=stored, status=1)
    hunt = judge_json("stress", "./problem", "class/wrong.py", "--seed", 1, cwd=stored, status=1)
    assert set(SURFACE["run"]) <= surface.fields(ran)
    assert set(SURFACE["stress"]) <= surface.fields(hunt)
    assert ran["submissions"][1]["mistake"] == hunt["mistake"] == "first-only"


@pytest.mark.parametrize(
    ("call", "status"),
    [
        ("run ./problem class/right.py", 0),
        ("run ./problem class/wrong.py --no-shrink", 1),
        ("run ./problem missing.py", 2),
        ("run ./problem class --no-such-flag", 2),
        ("stress ./problem class/right.py --count 8", 0),
        ("stress ./problem class/right.py --against broken.py", 3),
        ("solve ./problem problem/sample/1.in", 0),
        ("solve ./problem problem/sample/1.ans", 2),
        ("gen ./problem --family program", 0),
        ("validate ./problem problem/sample/1.in", 0),
        ("validate ./problem problem/sample/1.ans", 1),
        ("export ./problem", 2),
        ("new problem", 2),
        ("verify ./problem", 0),
        ("list", 0),
        ("doctor", 0),
        ("--version", 0),
    ],
)
def test_exit_codes(stored, call, status):
    write(stored / "broken.py", "1 / 0")
    judge(*call.split(), cwd=stored, status=status)


def test_a_problem_builds_to_its_lock_file(stored):
    assert "changed" not in judge("cases", "./problem", cwd=stored, status=0).stdout
    lock = "problem/cases.lock"
    assert (stored / lock).read_bytes() == (RELEASE / lock).read_bytes()


def test_a_language_table_still_applies(stored):
    write(stored / "a.sh", "read n; echo $((n * FACTOR))")
    write(stored / "a.c", '#include <stdio.h>\nint main() { printf("%d", 1 + OWN_FLAG); }')
    env = {"BANRYE_LANGUAGES": "languages.yaml"}
    judge("run", write_cases(stored / "t", 1), "a.sh", "a.c", cwd=stored, env=env, status=0)


def test_a_saved_case_still_tells_right_from_wrong(stored):
    report = judge_json("run", "./problem", "class", "--cases", "saved", "--no-shrink", cwd=stored)
    assert [each["verdict"] for each in report["submissions"]] == ["AC", "WA"]


def test_a_resume_file_goes_on_and_its_lines_that_no_longer_read_are_skipped(stored):
    _, *lines = (stored / "resume.jsonl").read_text().splitlines()
    keys = dict.fromkeys(json.loads(line)["key"] for line in lines)
    with closing(ResumeFile(stored / "resume.jsonl")) as resume:
        assert len([value for key in keys for value in resume.values(key)]) < len(lines)
    call = ("run", "./problem", "class", "--resume", "resume.jsonl", "--no-shrink")
    judge(*call, cwd=stored, status=1)
    assert (
        (stored / "resume.jsonl").read_bytes().startswith((RELEASE / "resume.jsonl").read_bytes())
    )


def test_the_api_has_every_name_and_type_and_no_new_required_parameter():
    now, before = set(surface.api_names()), set(SURFACE_2["api"])
    assert before <= now
    added = [line for line in now - before if line.partition("(")[0] in before]
    assert not [line for line in added if line.endswith(" required")]


@pytest.mark.parametrize("command", ["run", "grade", "stress", "fix"])
def test_each_commands_json_has_every_field_with_its_type(stored_2, command):
    released = SURFACE_2["documents"][command]
    document = judge_json(*released["call"].split(), cwd=stored_2, status=1)
    assert set(released["fields"]) <= surface.fields(document)


def test_hardening_adds_the_same_group_and_its_json_has_every_field(stored_2):
    problem, released = stored_2 / "set/larger", SURFACE_2["documents"]["strength"]
    hardened = (problem / "problem.yaml").read_text()
    shutil.rmtree(problem / "hardened")
    (problem / "cases.lock").unlink()
    (stored_2 / "unhardened.yaml").replace(problem / "problem.yaml")
    document = judge_json(*released["call"].split(), cwd=stored_2, status=0)
    assert set(released["fields"]) <= surface.fields(document)
    assert (problem / "problem.yaml").read_text() == hardened


def test_a_hardened_problem_builds_to_its_lock_file(stored_2):
    lock = "set/larger/cases.lock"
    assert "changed" not in judge("cases", "./set/larger", cwd=stored_2, status=0).stdout
    assert (stored_2 / lock).read_bytes() == (RELEASE_2 / lock).read_bytes()


@pytest.mark.parametrize("name", sorted(each.name for each in RELEASE_2.glob("descriptions/*")))
def test_a_description_generates_the_same_bytes(stored_2, name):
    problem = stored_2 / "descriptions" / name
    released = json.loads((problem / "generated.json").read_text())
    now = {family: api.generate(problem, family=family, seed=7, size=12) for family in released}
    assert now == released != {}


def test_a_collections_record_still_names_its_problems(stored_2):
    record = (stored_2 / "club.json").read_text().replace("STORED", str(stored_2))
    write(stored_2 / "data/banrye/collections/club.json", record)
    env = {"XDG_DATA_HOME": stored_2 / "data"}
    report = judge_json("run", "larger", "class/kim", cwd=stored_2, env=env, status=0)
    assert report["collection"]["name"] == "club"


def test_the_second_releases_resume_file_goes_on(stored_2):
    report = judge_json(*SURFACE_2["documents"]["run"]["call"].split(), cwd=stored_2, status=1)
    assert [each["verdict"] for each in report["submissions"]] == ["AC", "WA"]
    before, after = ((each / "resume.jsonl").read_bytes() for each in (RELEASE_2, stored_2))
    assert after.startswith(before) and after != before
