"""What every bundled problem has to be. A new folder in cases/ is tested with no change here."""

import json
import shutil

import problem_list
import pytest

from helpers import ROOT, judge, judge_json, write
from judge._formats.catalog import bundled_problems, find_problem
from judge._jury.contents import problem_contents
from judge._jury.jury import Jury
from judge._model.problem import Function

PROBLEMS = {problem.id: problem for problem in bundled_problems()}
DESCRIBED = [name for name, problem in PROBLEMS.items() if problem.inputs.description]
every_problem = pytest.mark.parametrize("name", PROBLEMS)


def labelled(name, label):
    return sorted((PROBLEMS[name].folder / "submissions" / label).glob("*.*"))


@every_problem
def test_it_is_found_by_id_number_and_title(name):
    problem = PROBLEMS[name]
    for each in (name, name.partition("-")[2], problem.title, problem.title.replace(" ", "")):
        assert find_problem(each).id == name
    assert (problem.folder / "statement.tex").read_text().startswith("\\problemname{")
    assert problem.site.name and problem.can_validate and labelled(name, "accepted")


@every_problem
def test_its_suite_rebuilds_to_its_lock_file_and_has_no_repeats(name, tmp_path):
    # A copy is built, because building brings the lock file beside it up to date.
    for folder in ("generators", "reference", "cases"):
        litter = shutil.ignore_patterns("*suite*", "*.lock")
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=litter)
    judge("cases", tmp_path / "cases" / name, "-j", 2, status=0)
    built, locked = (
        json.loads((top / "cases" / name / "cases.lock").read_text()) for top in (tmp_path, ROOT)
    )
    assert built == locked, "run make cases, and commit the lock file"
    assert len(set(built["cases"].values())) == len(built["cases"])


@every_problem
def test_each_family_makes_valid_inputs_that_follow_the_seed(name):
    jury = Jury(PROBLEMS[name])
    for family in jury.families:
        for size in (1, 30):
            data = jury.generate(family, "contract", size, size)
            assert data == jury.clean(data) == jury.generate(family, "contract", size, size)


@every_problem
def test_its_labelled_solutions_get_their_labels(name):
    judge("verify", name, status=0)


@pytest.mark.parametrize("name", DESCRIBED)
def test_a_described_problem_is_a_page_of_code_of_its_own(name):
    problem = PROBLEMS[name]
    modules = {
        each.module
        for each in (problem.answers.reference, problem.inputs.generators)
        if isinstance(each, Function)
    }
    own = [
        problem.inputs.description.path,
        *(ROOT / f"{each.replace('.', '/')}.py" for each in modules),
    ]
    assert sum(len(path.read_text().splitlines()) for path in own) <= 155
    for other in PROBLEMS.values():
        assert other is problem or not set(own) & set(problem_contents(other).files)
    assert len(labelled(name, "accepted")) >= 2 and len(labelled(name, "wrong_answer")) >= 2
    assert problem.inputs.batch.size == 50 and (problem.folder / "statement.ko.md").is_file()
    assert [group.name for group in problem.inputs.groups if group.optional] == ["heavy"]


def test_the_manual_lists_the_problems_as_they_are():
    assert problem_list.PAGE.read_text() == problem_list.page(), "run python tests/problem_list.py"


def test_a_users_folder_keeps_its_name_unless_that_is_reserved(tmp_path):
    for number in ("5658", "5656"):
        write(tmp_path / number / "1.in", "1\n")
        write(tmp_path / number / "1.out", "1\n")
    write(tmp_path / "echo.py", "print(input())")
    own = judge_json("run", "5658", "echo.py", cwd=tmp_path, status=0)
    assert own["problem"] == "5658" and "write swea-5658" in own["warnings"][0]
    assert judge("gen", "5656", cwd=tmp_path, status=0).stdout.startswith("1\n")
    for name in ("1.in", "1.out"):
        (tmp_path / "5658" / name).unlink()
    assert judge("gen", "5658", cwd=tmp_path, status=0).stdout.startswith("1\n")


def test_a_number_that_a_collection_has_too_gets_a_warning(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    folder = tmp_path / "collection/testcase/boj/5658"
    write(folder / "metadata.yaml", "title: Other\ntimeLimitMs: 1000\n")
    write(folder / "correct.py", "print(1)")
    judge("collection", "add", tmp_path / "collection", status=0)
    [warning] = find_problem("5658").warnings
    assert "swea-5658" in str(warning) and "write boj-5658" in str(warning)
    assert find_problem("swea-5658").warnings == () and find_problem("boj-5658").title == "Other"
